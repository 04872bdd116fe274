import { cached } from '../../core/1-languages/cached';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { asKeyword, keyword } from '../../core/1-languages/keywords';
import { msg, word } from '../../core/1-languages/message';
import { refuse, unlessRefused, type Fault } from '../../core/1-languages/problem';
import { oneLine, plainMarks, shorten } from '../../core/1-languages/text';
import { integerIn, itemAt, itemOf, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Field } from '../../core/2-model/campaign/field';
import type { Setting } from '../../core/2-model/campaign/files';
import { SAY } from '../../core/2-model/module/line';
import { given, type Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { refuseAt, sheetValue } from '../../core/3-play/scene/values';
import { restsIn, type Lapse } from '../../tools/effects/effect';
import { dealDamage, healthMeter, untyped, watchingFall } from '../../tools/health/harm';
import type { HealthRules } from '../../tools/health/rules';
import { meterAt, setMeter, shiftMeter, type Meter, type Settable } from '../../tools/set/meter';
import { gamesOf } from './files';
import { findNamed, isHealth, sound, type DataGame, type GameValue, type Outcome, type Rule } from './game';
import { isForTheDown, openMoves } from './moves';
import { LAPSES } from './schema';
import { changeStatuses, endStatus, endSustained } from './statuses';
import { amountOf, definitionOf, hasStatus, holdsFor, isDead, isKeptAsHealth, numberFor, startOf } from './values';
import { hasScores, isAtTop, scoreScale, USES, valuesNamed, writtenOn } from './written';

/** The numbers that moves, `set:` and time change, and what follows when one fills, empties or no longer applies. */

/** The meters of the campaign's games. Of two with one name, the first game's counts. */
export const metersOf = cached((setting: Setting): GameValue[] => {
  const all = gamesOf(setting).flatMap(({ meters }) => meters);
  return all.filter((meter) => all.find(({ name }) => nameKey(name) === nameKey(meter.name)) === meter);
});

/** Any value of someone's as a meter. Refuses a value that is missing, or that is no whole number. */
export function changeable(world: World, who: Character, name: string, game: DataGame): Meter {
  const value = definitionOf(who, name, game);
  if (isKeptAsHealth(name, value && sound(value))) return healthMeter(world, who);
  const written = value ? writtenOn(who, value) : sheetValue(who, name);
  // A change to a score goes to the score, and not to the modifier that it gives.
  const get = (now: Character) => {
    const item = written && itemAt(now.root, written.path);
    return item ? (integerIn(item) ?? item.text ?? '') : amountOf(now, name, game);
  };
  const [held, scored] = [get(who), value?.kind === 'stat' ? value.game : undefined];
  if (!Number.isInteger(held) && !scoreScale(scored, held)) {
    const message =
      written && integerIn(written.item) !== undefined
        ? msg('This value cannot be changed alone, as the file is laid out. Write it as a plain “key: value” line.')
        : msg('“{text}” is not a whole number.', { text: shorten(written?.item.text ?? String(held), 40) });
    refuseAt(who, { ...(written?.item ?? who.root), severity: 'error', message });
  }
  // Undo finds the value by the name in the record, so that name must work without the game's file.
  const key = written && keyword(written.name) !== keyword(value?.name ?? '') ? written.name : (value?.name ?? name);
  const path = written?.path ?? (value?.kind === 'stat' || value?.kind === 'skill' ? [`${value.kind}s`, key] : [key]);
  const scale: Field['scale'] = (amount, now) => {
    const [min, max] = [value?.min, value?.max].map((rule) => rule && value && numberFor(now, value.game, rule));
    return { min: min ?? (value?.kind === 'meter' ? 0 : undefined), max, ...scoreScale(scored, amount) };
  };
  const own = { label: word(name), look: 'boxes', overrulable: 'both' } as const;
  const meter = meterAt(who, { key, field: { path: () => [...path], get, scale } }, own);
  return { ...meter, write: (recorder, to) => watchingFall(recorder, who, () => meter.write(recorder, to)) };
}

/** Changes a value as a game's rule says. A loss of health is dealt as damage, and so meets the defences. */
export function changeBy(
  recorder: Recorder,
  who: Character,
  name: string,
  game: DataGame,
  by: number,
  from?: Character,
) {
  if (by < 0 && isKeptAsHealth(name, definitionOf(who, name, game)))
    dealDamage(recorder, { victim: who, parts: untyped(-by), from });
  else shiftMeter(recorder, changeable(recorder.world, recorder.now(who), name, game), by);
}

export const SET_GAME_VALUE: Settable = {
  rank: 0,
  meter({ name, signed }, who, world) {
    const value = definitionOf(who, name);
    const use = findNamed(usesOf(who), name);
    if (!value || isKeptAsHealth(name, value)) return use && useMeter(who, name);
    const omitted = writtenOn(who, value) ? undefined : value.kind;
    // A missing value that would be asked for, or that a foe lacks, is left to `set:`, which gives it to the foe's kin.
    if ((who.path === undefined || value.asks) && !signed && omitted && omitted !== 'meter') return undefined;
    if (signed && omitted === 'stat' && hasScores(who, value.game)) {
      const said = { name: who.name, stat: value.name };
      refuse('incomplete', msg('{name} has no score for {stat}. Give it, as in “{stat} 12”.', said));
    }
    return changeable(world, who, name, value.game);
  },
  offers: (who, { campaign: { setting } }) => [
    ...gamesOf(setting)
      .flatMap(({ values }) => values.filter(({ name }) => !isHealth(name)))
      .map((value) => ({ name: value.name, isStepped: metersOf(setting).includes(value) })),
    ...(who ? usesOf(who) : []),
  ],
};

const healthIn = ({ setting }: Character) => metersOf(setting).find(({ name }) => isHealth(name));

const hasOwnMaximum = (who: Character) =>
  Boolean(sheetValue(who, 'max health') ?? itemAt(who.root, ['health', 'max'])) ||
  /\//.test(sheetValue(who, 'health')?.item.text ?? '');

export const GAME_HEALTH: HealthRules = {
  isDown(who) {
    const { game, down } = healthIn(who) ?? {};
    return game && down && unlessRefused(() => numberFor(who, game, down) !== 0);
  },
  given(who) {
    const health = healthIn(who);
    if (!health || hasOwnMaximum(who)) return health && {};
    const amount = (rule?: Rule) => rule && unlessRefused(() => numberFor(who, sound(health).game, rule));
    return { start: amount(health.start), max: amount(health.max) };
  },
  actsWhileDown: (who) => openMoves(who).some(isForTheDown),
};

/** Restores meters and uses at their rest. A hero whose value cannot be read is passed over, so that time goes on. */
export function refill(recorder: Recorder, lapse: Lapse, heroes: readonly Character[]): void {
  const { setting } = recorder.world.campaign;
  // Whatever a rest restores, a day restores too.
  const isDue = (rest = '') => [lapse, lapse === 'day' && 'rest'].includes(lapseNamed(setting, rest) ?? 'never');
  const living = heroes.filter((hero) => !isDead(hero));
  for (const hero of living)
    for (const value of metersOf(setting).filter(({ refill }) => isDue(refill?.name)))
      unlessRefused(() => {
        const [who, { game, name, start, max, refilled }] = [recorder.now(hero), value];
        const meter = changeable(recorder.world, who, name, game);
        const toFull = isHealth(name) && !(start && max && !hasOwnMaximum(who));
        const usual = () => (toFull ? (meter.max ?? meter.value) : Number(startOf(who, value)));
        setMeter(recorder, meter, refilled ? numberFor(who, game, refilled) : usual());
      });
  for (const hero of living)
    for (const { name, left = NaN, max = NaN, rest } of usesOf(recorder.now(hero)))
      if (left < max && isDue(rest)) recorder.set(hero, { field: USE_FIELD, key: name }, max);
}

/** Applies an outcome that no roll led to. Its amounts are worked out for `before`, with the names in `given`. */
export function befall(recorder: Recorder, before: Character, game: DataGame, outcome: Outcome, given = {}): void {
  if (outcome.say) recorder.note(SAY.of({ text: oneLine(outcome.say) }));
  // The dice are down by now, so a value that cannot be read or changed is passed over.
  for (const { name, amount } of outcome.change ?? [])
    unlessRefused(() => changeBy(recorder, before, name, game, numberFor(before, game, amount, given)));
  unlessRefused(() => changeStatuses(recorder, before, game, outcome));
}

/** How far outcomes may chain, as when full stress fills trauma. The cap stops a file from looping for ever. */
const MOST_STEPS = 4;

/** After every action, plays out the meters that it filled or emptied, and ends whatever no longer applies. */
export function settle(recorder: Recorder): void {
  const { setting } = recorder.world.campaign;
  for (const first of recorder.touched.filter((who) => who.setting === setting)) {
    for (let step = 0, before = first; step < MOST_STEPS && before !== recorder.now(first); step++) {
      const now = recorder.now(first);
      for (const meter of metersOf(setting)) reachBound(recorder, before, now, meter);
      before = now;
    }
    for (const game of gamesOf(setting)) endLapsed(recorder, first, game);
  }
}

function reachBound(recorder: Recorder, before: Character, now: Character, { game, name, full, empty }: GameValue) {
  const meterOf = (who: Character) => unlessRefused(() => changeable(recorder.world, who, name, game));
  const [was, meter] = (full ?? empty) ? [meterOf(before), meterOf(now)] : [];
  if (!was || !meter) return;
  if (full && meter.value > was.value && meter.value >= (meter.max ?? Infinity)) befall(recorder, now, game, full);
  if (empty && meter.value < was.value && meter.value <= (meter.min ?? 0)) befall(recorder, now, game, empty);
}

function endLapsed(recorder: Recorder, who: Character, game: DataGame): void {
  const now = () => recorder.now(who);
  for (const status of game.statuses)
    if (hasStatus(now(), status) && !holdsFor(now(), game, status.while)) endStatus(recorder, who, status);
  for (const status of game.statuses) if (status.own && !hasStatus(now(), status)) endSustained(recorder, who, status);
  for (const meter of game.meters)
    if (meter.while && writtenOn(now(), meter) && !holdsFor(now(), game, meter.while))
      unlessRefused(() =>
        setMeter(recorder, changeable(recorder.world, now(), meter.name, game), Number(startOf(now(), meter))),
      );
}

/** Reads `2/3 long rest`, `3 per day`, `1/day` or a bare `5`. One number before a rest is the maximum too. */
function readUse(item: Item): { left?: number; max?: number; rest: string } {
  const text = oneLine(plainMarks(item.text ?? ''));
  const [, first, second, rest = ''] =
    /^(\d{1,6})(?: ?(?:\/|of|из) ?(\d{1,6}))?(?:(?: ?[/,] ?| per | )\(?(\p{L}.*?)\)?)?$/u.exec(text) ?? [];
  const [left, max] = [first, second ?? (rest && first)].map((digits) => (digits ? Number(digits) : undefined));
  return { left, max, rest };
}

const usesIn = (who: Character) => valuesNamed(who, USES).find(isAtTop);

/** A sheet's own meters, which its actions spend: `uses: { slots 3: 2/2 long rest }`. */
export const usesOf = cached((who: Character) =>
  (pairsIn(usesIn(who)?.item ?? itemOf({})) ?? []).map(({ key, value }) => ({
    name: key,
    item: value,
    ...readUse(value),
  })),
);

export const USE_FIELD: Field = {
  word: 'uses',
  fleeting: true,
  path: (name, who) => [usesIn(who)?.name ?? USES.name, name],
  get: (who, name) => findNamed(usesOf(who), name)?.left ?? null,
  scale: (_value, who, name) => ({ min: 0, max: findNamed(usesOf(who), name)?.max }),
  text: ({ key, after }) => msg('{name}: {count} left', { name: key, count: after ?? 0 }),
  written: (item) => readUse(item).left,
  stored(value, old) {
    const { max, rest = '' } = old ? readUse(old) : {};
    return value === null || max === undefined ? value : `${value}/${max} ${rest}`.trim();
  },
};

const UNREADABLE = msg('Write what is left, the most, and the rest: “2/3 long rest”.');

export function useMeter(who: Character, typed: string): Meter {
  const { name, item, left } = given(findNamed(usesOf(who), typed));
  if (left === undefined) refuseAt(who, { ...item, severity: 'error', message: UNREADABLE });
  return meterAt(who, { field: USE_FIELD, key: name }, { look: 'pips', label: name, overrulable: 'max' });
}

/** How long a rest is, given as “rest”, as “day” or by a game's own word for it. */
function lapseNamed(setting: Setting, rest: string): 'rest' | 'day' | undefined {
  return findNamed(restsIn(setting), rest)?.lapse ?? asKeyword(rest, LAPSES);
}

export function useFaults(who: Character): Fault[] {
  return usesOf(who).flatMap(({ left, rest, item: { from, to } }): Fault | never[] => {
    if (left === undefined) return { from, to, severity: 'error', message: UNREADABLE };
    // A monster's recharge, such as `5-6`, is rolled by the GM, so it need not name a rest.
    if (!rest || lapseNamed(who.setting, rest) || /\d/.test(rest)) return [];
    const words = [...restsIn(who.setting).map(({ name }) => name), ...LAPSES];
    return { from, to, severity: 'warning', message: msg('“{text}” is not one of: {words}.', { text: rest, words }) };
  });
}
