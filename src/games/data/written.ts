import { cached } from '../../core/1-languages/cached';
import { amountFrom, roundedDown, type Amount } from '../../core/1-languages/formulas/compile';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import { withSuggestion, type Fault } from '../../core/1-languages/problem';
import { plainMarks, signed } from '../../core/1-languages/text';
import { isBlank, itemAt, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Scale } from '../../core/2-model/campaign/field';
import { STATBLOCK_ROW } from '../../core/2-model/campaign/statblock';
import type { Value } from '../../core/2-model/records/change';
import { amountIn, scoreAndModifier, sheetValues, usableAmount, type SheetValue } from '../../core/3-play/scene/values';
import { gamesOf } from './files';
import { findNamed, keysOf, namesOf, type DataGame, type GameValue, type Named, type Scores } from './game';

/** Where a sheet has a game's values, under whichever of their names, and what is written there. */

export const statsOf = cached((game: DataGame) => game.values.filter(({ kind }) => kind === 'stat'));

/** What a sheet holds at its top and one map down, by name key. A list or a map is there too, with no amount. */
const valuesByKey = cached(({ root }: Character) => {
  const groups = (map: Item, path: string[]) =>
    (pairsIn(map) ?? []).flatMap(({ key, value: item }) =>
      item.text !== undefined || isBlank(item) ? [] : { name: key, path: [...path, key], item },
    );
  const inner = (pairsIn(root) ?? []).flatMap(({ key, value }) => groups(value, [key]));
  const byKey = new Map<string, SheetValue[]>();
  for (const value of [...sheetValues({ root }), ...groups(root, []), ...inner])
    byKey.set(nameKey(value.name), [...(byKey.get(nameKey(value.name)) ?? []), value]);
  return byKey;
});

export function valuesNamed(who: Character, named: Named): SheetValue[] {
  return keysOf(named).flatMap((key) => valuesByKey(who).get(key) ?? []);
}

const isUnder = ({ path }: SheetValue, map: Named) => path.length > 1 && keysOf(map).includes(nameKey(path[0] ?? ''));

const STATS = { name: 'stats' };
export const ACTIONS = { name: 'actions', otherNames: ['действия'] };
export const USES = { name: 'uses', otherNames: ['ресурсы'] };
export const SKILLS = { name: 'skills' };

const preferredMaps = cached(({ moves }: DataGame) => moves.flatMap(({ prefers }) => prefers ?? []));

/** Where the sheet has a value. A meter must be a top key, so that a track or item of its name is not taken for it. */
export function writtenOn(
  who: Character,
  value: Named & Partial<GameValue>,
  games = gamesOf(who.setting),
): SheetValue | undefined {
  // The `dex` of `saves: { dex: 5 }` is not the stat.
  const apart = [ACTIONS, USES, ...games.flatMap(preferredMaps)];
  const all = valuesNamed(who, value).filter(
    (one) =>
      !apart.some((map) => isUnder(one, map)) &&
      // `history: Born at sea` is prose, and no skill.
      (value.kind !== 'skill' || one.path.length > 1 || one.amount !== undefined),
  );
  // A change goes to a top key of any spelling, so `experience` must also be read as `xp`.
  const top =
    all.find(({ path }) => path.length === 1) ??
    sheetValues(who).find(
      ({ path, name, amount }) =>
        path.length === 1 && keyword(name) === keyword(value.name) && (value.kind !== 'skill' || amount !== undefined),
    );
  if (value.kind === 'meter') return top;
  return (
    all.find((one) => isUnder(one, STATS)) ?? top ?? inRow(who, value, games) ?? all[0] ?? withSuffix(who, value, apart)
  );
}

/** Finds a stat that is written as `str_mod` or `Strength Score`, as the templates of other tools have it. */
function withSuffix(who: Character, value: Named & Partial<GameValue>, apart: readonly Named[]) {
  if (value.kind !== 'stat') return undefined;
  return ['mod', 'modifier', 'score']
    .flatMap((suffix) => keysOf(value).flatMap((key) => valuesByKey(who).get(key + suffix) ?? []))
    .find((one) => !apart.some((map) => isUnder(one, map)));
}

export function writtenUnder(who: Character, map: Named, value: Named): SheetValue | undefined {
  return valuesNamed(who, value).find((one) => isUnder(one, map));
}

/** Whether a list such as `skills: [stealth, history]` names the value. */
export function isListed(who: Character, map: Named, value: Named): boolean {
  return valuesNamed(who, map).some(({ item }) =>
    (item.items?.map(({ text }) => text ?? '') ?? item.text?.split(',') ?? []).some((name) => findNamed([value], name)),
  );
}

/** The cells of `stats: [16, 12, 16, 7, 11, 10]`, with or without its brackets. */
const rowOf = cached(({ root }: Character) => {
  for (const key of ['stats', STATBLOCK_ROW]) {
    const item = itemAt(root, [key]);
    const cells = item?.items ?? item?.text?.split(/[\s,;|]+(?![\s(])/).map((text) => ({ ...item, text }));
    if (item && cells && !pairsIn(item)) return { key, item, cells };
  }
  return undefined;
});

/** A row lists a game's stats in the game's order. One of another length says nothing, and `statFault` tells why. */
function inRow(who: Character, value: Named, games: readonly DataGame[]): SheetValue | undefined {
  const row = rowOf(who);
  const stats = row && games.map(statsOf).find((all) => all.length === row.cells.length && findNamed(all, value.name));
  const item = stats && row.cells[stats.findIndex((one) => findNamed([one], value.name))];
  return item && { name: value.name, path: [row.key], item, amount: amountIn(item.text ?? '') };
}

function modifierOf({ modifier }: Scores, score: number): number {
  return roundedDown(Number(amountFrom(modifier, { amount: () => score })));
}

/** A change to `16 (+3)` goes to the score, and the modifier beside it moves as the game's rule says. */
export function scoreScale(game: DataGame | undefined, value: Value): Scale | undefined {
  const [text, scores] = [String(value), game?.scores];
  const stated = scoreAndModifier(text);
  if (!scores || !stated) return undefined;
  const modifierAt = (score: number) => stated.modifier + modifierOf(scores, score) - modifierOf(scores, stated.score);
  const valueAt = (score: number) =>
    plainMarks(text).replace(/([+-] ?)?\d+/g, (_, sign) => (sign ? signed(modifierAt(score)) : String(score)));
  return { value: stated.score, min: 0, valueAt };
}

const hasSign = ({ item }: SheetValue) => /^[+-]/.test(plainMarks(item.text ?? ''));

/** Whether a bare number is a score, as far as its size and the sheet's other stats tell. */
function isScore(who: Character, game: DataGame, { low, high }: Scores, number: number): boolean | undefined {
  if (number <= 0 || number > high) return number > 0;
  const all = statsOf(game).map((stat) => writtenOn(who, stat, [game]));
  const seen = all.flatMap((one) => {
    const size = scoreAndModifier(one?.item.text)?.score ?? (one && hasSign(one) ? 0 : one?.amount);
    return typeof size === 'number' ? size : [];
  });
  const most = Math.max(...seen);
  if (seen.some((size) => size <= 0)) return most < high || (most === high && number < high) ? false : undefined;
  if (most >= high) return number >= low || seen.length === all.length ? true : undefined;
  return number < low ? false : undefined;
}

/** What a stat comes to as it is written, or the fault that keeps it from being read. */
export function statAmount(who: Character, game: DataGame, written: SheetValue): Amount | Fault {
  const { scores } = game;
  const amount = usableAmount(who, written);
  if (!scores || typeof amount !== 'number' || hasSign(written)) return amount;
  const stated = scoreAndModifier(written.item.text)?.modifier;
  if (stated !== undefined) return stated;
  const [asScore, modifier] = [isScore(who, game, scores, amount), modifierOf(scores, amount)];
  if (asScore !== undefined) return asScore ? modifier : amount;
  const [first, second] = [signed(amount), `${amount} (${signed(modifier)})`];
  const message = msg('“{name}” may be a modifier or a score. Write “{first}” or “{second}”.', {
    name: written.name,
    first,
    second,
  });
  return { from: written.item.from, to: written.item.to, severity: 'error', message, suggestions: [first, second] };
}

/** Whether the sheet gives the game's stats as scores, among which a missing one cannot count as 0. */
export function hasScores(who: Character, game: DataGame): boolean {
  return statsOf(game).some((stat) => {
    const written = game.scores && writtenOn(who, stat, [game]);
    if (!written || written.amount === undefined) return false;
    return scoreAndModifier(written.item.text) !== undefined || statAmount(who, game, written) !== written.amount;
  });
}

/** Why a stat that was not found may be on the sheet all the same: a row of the wrong length, or a typo in its name. */
export function statFault(who: Character, game: DataGame, stat: GameValue): Fault | undefined {
  const [stats, row, games] = [itemAt(who.root, ['stats']), rowOf(who), gamesOf(who.setting)];
  if (row?.key === 'stats' && !games.some((one) => statsOf(one).length === row.cells.length)) {
    const message = msg('A row of stats lists these, in order: {names}.', {
      names: statsOf(game).map(({ name }) => name),
    });
    return { from: row.item.from, to: row.item.to, severity: 'error', message };
  }
  const slip = ((stats && pairsIn(stats)) ?? []).find(
    ({ key }) => !games.some(({ values }) => findNamed(values, key)) && nearest(key, namesOf(stat)).length,
  );
  const message = slip && withSuggestion(msg('The game has no stat named “{key}”.', { key: slip.key }), [stat.name]);
  return message && { from: slip.from, to: slip.to, severity: 'error', message, suggestions: [stat.name] };
}
