import { cached } from '../../core/1-languages/cached';
import { asKeyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Campaign, Character } from '../../core/2-model/campaign/campaign';
import { writtenValue, type Field } from '../../core/2-model/campaign/field';
import { option, type Recorder } from '../../core/2-model/module/verb';
import type { Scene, World } from '../../core/2-model/module/world';
import { changesIn, type Value } from '../../core/2-model/records/change';
import type { Part } from '../../core/2-model/records/event';
import { withTerms } from '../../core/3-play/scene/questions';
import { changeEffects, EFFECTS, effectsOf, setEffect } from '../effects/sheet';
import { meterAt, shiftMeter, wantedNumber, withinBounds, type Meter, type Settable } from '../set/meter';
import { DOWN, HEAL, HIT } from './lines';
import { HEALTH_RULES, usualHealth, type Hit } from './rules';
import { sharedParts } from './shares';
import {
  checkedHealth,
  DAMAGE_TAKEN,
  DOWN_STATUSES,
  halfNamed,
  HEALTH,
  HEALTH_FIELD,
  HEALTH_NAMES,
  healthOf,
  healthText,
  isDown,
  type Health,
} from './sheet';

/** The highest health that a note's records show for each character, by folded name. */
const peaksIn = cached(({ entries }: Scene) => {
  const peaks = new Map<string, number>();
  for (const { who, field, key, before } of entries.flatMap(({ events }) => changesIn(events)))
    if (!field && halfNamed(key) === 'now')
      peaks.set(fold(who), Math.max(Number(before) || 0, peaks.get(fold(who)) ?? 0));
  return peaks;
});

/** Fills in the health that the campaign's game gives everyone, where a sheet states none. */
export function withUsualHealth(campaign: Campaign, health: Health): Health {
  const usual = usualHealth(campaign);
  if (!usual || !health.maxIsImplied || health.isUnreadable || (health.now === undefined && health.taken))
    return health;
  return { ...health, now: health.now ?? usual, max: Math.max(health.max ?? 0, usual) };
}

/** Health for a roll. Where the sheet states no maximum, the highest health in the note's records is taken as one. */
export function healthIn({ scene, campaign }: World, who: Character): Health {
  const health = withUsualHealth(campaign, checkedHealth(who));
  if (!health.maxIsImplied || health.now === undefined) return health;
  return { ...health, max: Math.max(health.max ?? 0, peaksIn(scene).get(fold(who.name)) ?? 0) || undefined };
}

/**
 * Sets current or full health alone, ignoring that each is the other's default. `unwritten` is the value that the
 * record starts from if the sheet omits this one.
 */
function setHalf(recorder: Recorder, who: Character, key: string, value: number, unwritten: Value = null): void {
  const get: Field['get'] = (now) => writtenValue(now, { field: HEALTH_FIELD, key }) ?? unwritten;
  recorder.set(who, { field: { ...HEALTH_FIELD, get }, key }, value);
}

/** Makes a change, and notes it if the character goes down by it. */
export function watchingFall(recorder: Recorder, who: Character, change: () => void, isDead = false): void {
  const stood = !isDown(recorder.now(who));
  change();
  if (!stood || !isDown(recorder.now(who))) return;
  const fatal = isDead || HEALTH_RULES.played(recorder.world.campaign).some((rules) => rules.isFatal?.(who.setting));
  recorder.note(DOWN.of({ who: who.name, state: fatal ? 'is dead' : 'is down' }));
  for (const rules of HEALTH_RULES.played(recorder.world.campaign)) rules.onDown?.(recorder, who);
}

/** Sets the maximum, and lowers health to it. Damage counted while health was unknown is taken off it. */
export function setMaxHealth(recorder: Recorder, who: Character, max: number): void {
  const { now, taken } = healthIn(recorder.world, recorder.now(who));
  const old = healthIn(recorder.world, who).max ?? now;
  watchingFall(recorder, who, () => {
    setHalf(recorder, who, HEALTH_NAMES.max, max, old);
    if (now === undefined) setHalf(recorder, who, HEALTH_NAMES.now, Math.max(0, max - taken));
    else if (now > max) setHalf(recorder, who, HEALTH_NAMES.now, max, now);
    recorder.set(who, DAMAGE_TAKEN, 0);
  });
}

/** Sets health. If the old health stood for the maximum too, that is written first, so that healing can reach it. */
export function setHealth(recorder: Recorder, who: Character, health: number): void {
  const { now, max = 0, maxIsImplied } = healthIn(recorder.world, recorder.now(who));
  const least = Math.max(
    1,
    ...HEALTH_RULES.all(recorder.world.campaign.rules).map((rules) => rules.given?.(who)?.least ?? 0),
  );
  watchingFall(recorder, who, () => {
    if (maxIsImplied && health < (now ?? 0) && max > Math.max(health, least))
      setHalf(recorder, who, HEALTH_NAMES.max, max);
    setHalf(recorder, who, HEALTH_NAMES.now, health, now === undefined ? null : (healthOf(who).now ?? now));
    recorder.set(who, DAMAGE_TAKEN, 0);
  });
  if (health > (now ?? 0)) standUp(recorder, who);
}

/** While health is unknown, its meter is the count of damage taken, as a number below zero. */
export function healthMeter(
  world: World,
  who: Character,
  health: Pick<Health, 'now' | 'max' | 'taken'> = healthIn(world, who),
): Meter {
  const { now, max, taken } = health;
  const known: Partial<Meter> = { max, overrulable: 'max', write: (recorder, to) => setHealth(recorder, who, to) };
  const counted: Partial<Meter> = {
    min: undefined,
    max: 0,
    write(recorder, to) {
      recorder.set(who, DAMAGE_TAKEN, 0 - to);
      // A hero may be down with no damage counted, and any healing gets them up all the same.
      if (to > -taken || to === 0) standUp(recorder, who);
    },
  };
  const drawn = {
    look: 'pips',
    tone: 'bad',
    name: msg('Health of {name}', { name: who.name }),
    label: undefined,
  } as const;
  const slot = { field: HEALTH_FIELD, key: HEALTH_NAMES.now };
  return meterAt(who, slot, { ...drawn, ...(now === undefined ? counted : known) }, now ?? -taken);
}

function standUp(recorder: Recorder, who: Character, statuses: readonly string[] = ['down']): void {
  changeEffects(recorder, [who], (effect, source) => (asKeyword(source, statuses) ? null : effect));
}

/** Puts someone out of the fight: by 0 health where that is enough, and otherwise by a status. */
export function knockDown(recorder: Recorder, who: Character, status: 'down' | 'dead'): void {
  const { now } = healthIn(recorder.world, recorder.now(who));
  if (now !== undefined && status === 'down') setHealth(recorder, who, 0);
  if (status === 'dead' && isDown(recorder.now(who)) && !effectsOf(recorder.now(who)).has(status))
    recorder.note(DOWN.of({ who: who.name, state: 'is dead' }));
  if (status === 'dead' || !isDown(recorder.now(who)))
    watchingFall(recorder, who, () => setEffect(recorder, who, status, { status }), status === 'dead');
  if (now !== undefined) setHealth(recorder, who, 0);
}

/** The one way in which damage is dealt: it meets every game's defences, ends "until damage", and comes off health. */
export function dealDamage(recorder: Recorder, dealt: Omit<Hit, 'amount'>): void {
  const total = (parts: readonly Part[]) => Math.max(0, sum(parts.map(({ value }) => value)));
  const shared = sharedParts(recorder, dealt.victim, dealt.parts);
  const games = HEALTH_RULES.all(recorder.world.campaign.rules);
  const hit = games.reduce<Hit>((left, rules) => rules.defend?.(recorder, left) ?? left, {
    ...dealt,
    parts: shared,
    amount: total(shared),
  });
  const { victim, parts, amount } = hit;
  if (amount === 0) return;
  const isExplained = parts.length > 1 && amount === total(parts);
  recorder.note(HIT.of({ who: victim.name, amount, ...(isExplained && { parts }) }));
  changeEffects(recorder, [victim], (effect) => (effect.until === 'damage' ? null : effect));
  if (!games.some((rules) => rules.suffer?.(recorder, hit)))
    shiftMeter(recorder, healthMeter(recorder.world, recorder.now(victim)), -amount);
}

export function untyped(value: number): Part[] {
  return [{ name: '', value }];
}

export function heal(recorder: Recorder, who: Character, amount: number): void {
  const meter = healthMeter(recorder.world, recorder.now(who));
  const gained = recorder.keepsValues(who) ? withinBounds(meter, meter.value + amount) - meter.value : amount;
  recorder.note(HEAL.of({ who: who.name, amount: gained }));
  shiftMeter(recorder, meter, amount);
}

/** `set:` for health and its maximum, and for the words `down`, `dead` and `up`. */
export const SET_HEALTH: Settable = {
  edit({ name, value }, who, world, terms) {
    const state = value === undefined ? asKeyword(name, [...DOWN_STATUSES, 'up'] as const) : undefined;
    if (!state) return undefined;
    EFFECTS.need(who, 'effects');
    if (healthIn(world, who).now === 0 && state === 'up' && !terms.some((term) => halfNamed(term.name)))
      refuse('illegal', msg('{name} is at 0 health.', { name: who.name }));
    return (recorder) => (state === 'up' ? standUp(recorder, who, DOWN_STATUSES) : knockDown(recorder, who, state));
  },
  meter(term, who, world, terms) {
    const half = halfNamed(term.name);
    if (!half) return undefined;
    const [{ now, max }, meter] = [healthIn(world, who), healthMeter(world, who)];
    if (half === 'max') {
      const write: Meter['write'] = (recorder, to) => setMaxHealth(recorder, who, to);
      const value = max ?? (term.signed ? HEALTH.need(who).max : 1);
      return meterAt(who, { field: HEALTH_FIELD, key: HEALTH_NAMES.max }, { write }, value);
    }
    if (now === undefined) return term.signed ? meter : healthMeter(world, who, { now: 0, taken: 0 });
    // In one `set:`, health may rise to a maximum that a later term sets. An earlier term's is already written.
    const newMax = terms.find((other) => halfNamed(other.name) === 'max');
    if (newMax && max)
      return { ...meter, max: terms.indexOf(newMax) > terms.indexOf(term) ? wantedNumber(newMax, max) : max };
    return {
      ...meter,
      objection: (wanted) =>
        !term.signed &&
        wanted > (max ?? wanted) &&
        msg('Full health for {name} is {max}.', { name: who.name, max: max ?? 0 }),
    };
  },
  offers: (who) => [
    { name: HEALTH_NAMES.now, detail: who && healthText(who), isStepped: !who || healthOf(who).isStated },
    { name: HEALTH_NAMES.max },
  ],
  words: ['down'],
  options: (who) =>
    who && who.role !== 'player' && !isDown(who) ? [option(msg('down'), withTerms('who', { name: 'down' }))] : [],
};
