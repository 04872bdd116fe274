import { namesIn } from '../../core/1-languages/formulas/formula';
import { groupBy } from '../../core/1-languages/groups';
import { orRefusal, Refusal, unlessRefused } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { DEFENCE } from '../../tools/health/lines';
import type { HealthRules, Hit } from '../../tools/health/rules';
import { checkedHealth, healthOf } from '../../tools/health/sheet';
import { shiftMeter, type Meter } from '../../tools/set/meter';
import { gamesOf } from './files';
import {
  findNamed,
  includesName,
  sound,
  type DamageRules,
  type DataGame,
  type GameMove,
  type Move,
  type Named,
} from './game';
import { MAY_RESIST } from './lines';
import { changeable } from './meters';
import { befall } from './outcomes';
import { leading } from './payload';
import { movesOf } from './request';
import { holdsFor, isHealth, numberFor, numberWith } from './values';
import { valuesNamed } from './written';

/** What a game's file makes of damage, whatever dealt it. */

type DamageGame = DataGame & { readonly damage: DamageRules };

/** The dealer's game, or else the first with damage rules. A victim with health skips any game without health. */
function damageGame(who: Character, dealer?: string): DamageGame | undefined {
  const all = gamesOf(who.setting).filter((game): game is DamageGame => game.damage !== undefined);
  const fits = ({ damage }: DamageGame) =>
    damage.meters.some(({ name }) => isHealth(name)) || healthOf(who).now === undefined;
  return all.find(({ name }) => name === dealer) ?? all.find(fits);
}

/** Gives nothing if the value is unknown. Damage that would come off that value is then only in the record. */
function meterFor(world: World, who: Character, name: string, game: DataGame): Meter | undefined {
  const meter = orRefusal(() => changeable(world, who, name, game));
  if (meter instanceof Refusal && meter.problem.code !== 'incomplete') throw meter;
  return meter instanceof Refusal ? undefined : meter;
}

/** Refuses before any die if the damage could not be written. */
export function checkVictim(who: Character, world: World, dealer?: string): void {
  checkedHealth(who);
  const game = damageGame(who, dealer);
  if (!game) return;
  const { less, meters } = sound(game.damage);
  if (less) numberFor(who, game, less);
  for (const { name } of meters) meterFor(world, who, name, game);
}

export const checkDamage: HealthRules['checkDamage'] = (action, world, victims) => {
  for (const victim of victims) checkVictim(victim, world);
  return { action };
};

/** The dying keep their turn while the game has a move for them. */
export function movesWhileDown(who: Character): GameMove[] {
  return movesOf(who.setting).filter(
    ({ game, move }) => !move.problem && !move.after && isForTheDown(move) && holdsFor(who, game, move.while),
  );
}

export function isForTheDown(move: Move): boolean {
  return move.while !== undefined && includesName(namesIn(move.while), 'down');
}

/** Whether one of a sheet's lists names a type. `maybe` is for `slashing from nonmagical attacks`. */
function listing(who: Character, list: Named, type: Named): 'yes' | 'maybe' | undefined {
  const texts = valuesNamed(who, list).map(
    ({ item }) => item.text ?? item.items?.map(({ text }) => text).join(', ') ?? '',
  );
  for (const group of texts.flatMap((text) => text.split(';'))) {
    const entries = group.split(/,|\sand\s|\sи\s/).map((entry) => entry.replace(/\b(?:and|damage)\b/g, '').trim());
    if (!entries.some((entry) => [entry, ...entry.split(' ')].some((one) => findNamed([type], one)))) continue;
    return entries.some((entry) => entry.split(' ').length > 2 || entry.includes('(')) ? 'maybe' : 'yes';
  }
  return undefined;
}

/** A list that cancels damage altogether also keeps off a status that it names. */
export function meetsImmunity(recorder: Recorder, who: Character, text: string): boolean {
  const game = damageGame(who);
  const status = leading(game?.statuses ?? [], text)?.one;
  const list = game?.damage.lists.find(
    (one) => status && one.amount?.text === '0' && listing(who, one, status) === 'yes',
  );
  if (list && status) recorder.note(DEFENCE.of({ who: who.name, source: list.name, type: status.name }));
  return list !== undefined;
}

export function defend(recorder: Recorder, hit: Hit): Hit {
  const who = recorder.now(hit.victim);
  const game = damageGame(who, hit.game);
  if (!game) return hit;
  let { amount } = hit;
  const change = (source: string, before: number, after: number, type?: string) => {
    if (after !== before) recorder.note(DEFENCE.of({ who: who.name, source, type, before, after }));
    amount = Math.max(0, amount + after - before);
    return after;
  };
  const typeOf = (name: string): Named => findNamed(game.damage.types, name) ?? { name };
  for (const [name, parts] of groupBy(hit.parts, (part) => (part.name ? [typeOf(part.name).name] : []))) {
    let value = Math.max(0, sum(parts.map((part) => part.value)));
    for (const list of game.damage.lists) {
      const found = listing(who, list, typeOf(name));
      if (found === 'maybe') recorder.note(MAY_RESIST.of({ who: who.name, list: list.name, type: name }));
      if (found === 'yes' && list.amount)
        value = change(list.name, value, numberWith(who, game, list.amount, { damage: value }), name);
    }
  }
  const { less } = game.damage;
  const source = less && (namesIn(less)[0]?.name ?? 'armor');
  if (less && source) change(source, amount, Math.max(0, amount - numberFor(who, game, less)));
  return { ...hit, amount };
}

/** Each of the game's meters takes what damage it can. A meter with a maximum that starts at its minimum fills up. */
export function suffer(recorder: Recorder, { victim, amount, isCritical, game: dealer }: Hit): boolean {
  const before = recorder.now(victim);
  const game = damageGame(before, dealer);
  if (!game) return false;
  let left = amount;
  for (const { name } of game.damage.meters) {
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
  const names = { damage: amount, left, critical: Number(Boolean(isCritical)) };
  const result = game.damage.results.find(
    ({ when }) => !when || unlessRefused(() => numberWith(before, game, when, names)),
  );
  if (result && recorder.keepsValues(victim)) befall(recorder, before, game, result, names);
  return true;
}
