import { groupBy } from '../../core/1-languages/groups';
import { msg, word } from '../../core/1-languages/message';
import { orRefusal, Refusal } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { line } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { NAME } from '../../core/2-model/records/codecs';
import { DEFENCE } from '../../tools/health/lines';
import type { HealthRules, Hit } from '../../tools/health/rules';
import { checkedHealth, healthOf } from '../../tools/health/sheet';
import { shiftMeter, type Meter } from '../../tools/set/meter';
import { gamesOf } from './files';
import { findNamed, isHealth, leading, sound, type DataGame, type Named } from './game';
import { befall, changeable } from './meters';
import { holdsFor, numberFor } from './values';
import { textIn, valuesNamed } from './written';

/** What a game's file makes of damage, whatever dealt it. */

/** A defence that the sheet lists with a condition, which only the GM can judge. */
export const MAY_RESIST = line<{ kind: 'mayResist'; who: string; list: string; type: string }>({
  kind: 'mayResist',
  template: '{who} may have {list} to {type}',
  fields: { who: NAME, list: NAME, type: NAME },
  text: ({ who, list, type }) =>
    msg('{name} may have {list} to {type}', { name: who, list: word(list), type: word(type) }),
});

/** The damage rules of the `dealer`'s game, or else of the first game that can take damage off this victim. */
function damageRules(who: Character, dealer?: string) {
  const all = gamesOf(who.setting).flatMap((game) => (game.damage ? { ...game.damage, game } : []));
  const fits = (meters: readonly Named[]) =>
    meters.some(({ name }) => isHealth(name)) || healthOf(who).now === undefined;
  return all.find(({ game }) => game.name === dealer) ?? all.find(({ meters }) => fits(meters));
}

/** The meter that damage comes off, or nothing if nobody has given its value. The damage is then only recorded. */
function meterFor(world: World, who: Character, name: string, game: DataGame): Meter | undefined {
  const meter = orRefusal(() => changeable(world, who, name, game));
  if (meter instanceof Refusal && meter.problem.code !== 'incomplete') throw meter;
  return meter instanceof Refusal ? undefined : meter;
}

/** Refuses before any die if the damage could not be written. */
export function checkVictim(who: Character, world: World, dealer?: string): void {
  checkedHealth(who);
  const rules = damageRules(who, dealer);
  if (!rules) return;
  const { game, less, meters } = sound(rules);
  if (less) numberFor(who, game, less);
  for (const { name } of meters) meterFor(world, who, name, game);
}

export const checkDamage: HealthRules['checkDamage'] = (action, world, victims) => {
  for (const victim of victims) checkVictim(victim, world);
  return { action };
};

/** Whether a list such as resistances names a damage type. `maybe` is for `slashing from nonmagical attacks`. */
function listing(who: Character, list: Named, type: Named): 'yes' | 'maybe' | undefined {
  for (const group of valuesNamed(who, list).flatMap(({ item }) => textIn(item).split(';'))) {
    const entries = group.split(/,|\sand\s|\sи\s/).map((entry) => entry.replace(/\b(?:and|damage)\b/g, '').trim());
    if (!entries.some((entry) => [entry, ...entry.split(' ')].some((one) => findNamed([type], one)))) continue;
    return entries.some((entry) => entry.split(' ').length > 2 || entry.includes('(')) ? 'maybe' : 'yes';
  }
  return undefined;
}

/** Whether the sheet is immune to a status, by a list such as immunities. If so, the record says it. */
export function meetsImmunity(recorder: Recorder, who: Character, text: string): boolean {
  const rules = damageRules(who);
  const status = leading(rules?.game.statuses, text)?.one;
  const list = status && rules?.lists.find((one) => one.amount?.text === '0' && listing(who, one, status) === 'yes');
  if (list) recorder.note(DEFENCE.of({ who: who.name, source: list.name, type: status.name }));
  return list !== undefined;
}

export function defend(recorder: Recorder, hit: Hit): Hit {
  const who = recorder.now(hit.victim);
  const rules = damageRules(who, hit.game);
  if (!rules) return hit;
  const { game, types, lists, less } = rules;
  let { amount } = hit;
  const change = (source: string, before: number, after: number, type?: string) => {
    if (after !== before) recorder.note(DEFENCE.of({ who: who.name, source, type, before, after }));
    amount = Math.max(0, amount + after - before);
    return after;
  };
  const typeOf = (name: string): Named => findNamed(types, name) ?? { name };
  for (const [type, parts] of groupBy(hit.parts, ({ name }) => (name ? [typeOf(name).name] : []))) {
    let damage = Math.max(0, sum(parts.map(({ value }) => value)));
    for (const list of lists) {
      const found = listing(who, list, typeOf(type));
      if (found === 'maybe') recorder.note(MAY_RESIST.of({ who: who.name, list: list.name, type }));
      if (found === 'yes' && list.amount)
        damage = change(list.name, damage, numberFor(who, game, list.amount, { damage }), type);
    }
  }
  if (less) change(less.names[0]?.name ?? 'armor', amount, Math.max(0, amount - numberFor(who, game, less)));
  return { ...hit, amount };
}

/** Takes damage off the game's meters in turn. A meter that starts at its minimum and has a maximum fills instead. */
export function suffer(recorder: Recorder, { victim, amount, isCritical, game: dealer }: Hit): boolean {
  const before = recorder.now(victim);
  const rules = damageRules(before, dealer);
  if (!rules) return false;
  const { game, meters, results } = rules;
  let left = amount;
  for (const { name } of meters) {
    const [now, value] = [recorder.now(victim), findNamed(game.values, name)];
    const meter = left && meterFor(recorder.world, now, name, game);
    if (!meter) break;
    const fills = !isHealth(name) && value?.max !== undefined && !value.start;
    const isCounted = isHealth(name) && healthOf(now).now === undefined;
    const room = isCounted ? left : fills ? Number(meter.max) - meter.value : meter.value - (meter.min ?? 0);
    const taken = Math.max(0, Math.min(left, room));
    if (taken) shiftMeter(recorder, meter, fills ? taken : -taken);
    left -= taken;
  }
  const given = { damage: amount, left, critical: Number(Boolean(isCritical)) };
  const result = results.find(({ when }) => holdsFor(before, game, when, given));
  if (result && recorder.keepsValues(victim)) befall(recorder, before, game, result, given);
  return true;
}
