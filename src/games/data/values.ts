import { cached } from '../../core/1-languages/cached';
import { amountFrom, roundedDown, type Amount } from '../../core/1-languages/formulas/compile';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import { orRefusal, Refusal, refuse, unlessRefused } from '../../core/1-languages/problem';
import { itemAt } from '../../core/1-languages/yaml/tree';
import { PRINTED } from '../../core/2-model/campaign/block-reader';
import type { Character } from '../../core/2-model/campaign/campaign';
import { problemIn } from '../../core/2-model/campaign/files';
import { STATBLOCK_ROW } from '../../core/2-model/campaign/statblock';
import {
  findValue,
  MissingValue,
  noSuchValue,
  refuseAt,
  scoreAndModifier,
  sheetValue,
  usableAmount,
  type SheetValue,
} from '../../core/3-play/scene/values';
import { effectsOf } from '../../tools/effects/sheet';
import { checkedHealth, isDown } from '../../tools/health/sheet';
import { gamesOf, scoredGames } from './files';
import {
  findNamed,
  sound,
  type DataGame,
  type Default,
  type GameValue,
  type Located,
  type Named,
  type Rule,
} from './game';
import { isListed, SKILLS, statAmount, statFault, writtenOn, writtenUnder } from './written';

/** A character's values as a game sees them. What the sheet says comes before the game's default. */

export interface Owned {
  readonly game: DataGame;
  readonly value: GameValue;
}

/** `game` is asked first, and then the campaign's other games. */
export function definitionOf(who: Character, name: string, game?: DataGame): Owned | undefined {
  for (const one of [game ?? [], gamesOf(who.setting)].flat()) {
    const value =
      findNamed(one.values, name) ?? (isHealth(name) ? one.values.find((other) => isHealth(other.name)) : undefined);
    if (value) return { game: one, value };
  }
  return undefined;
}

export function isHealth(name: string): boolean {
  return keyword(name) === 'health';
}

/** Whether the health tool keeps this value. A game may use the same word for a stat of its own. */
export function isKeptAsHealth(name: string, owned: Owned | undefined): boolean {
  return isHealth(name) && (!owned || owned.value.kind === 'meter');
}

const worked = cached<Character, Map<Rule, Amount | undefined>>(() => new Map());

function ruleFor(who: Character, game: DataGame, rule: Rule): Amount {
  const known = worked(who);
  // A cycle within one file is a fault when it loads. This stops a cycle through another game, or through `hp`.
  if (known.has(rule))
    return (
      known.get(rule) ??
      atLine(game, rule, () =>
        refuse('bad-file', msg('These values depend on each other: {names}.', { names: rule.text })),
      )
    );
  known.set(rule, undefined);
  try {
    const amount = atLine(game, rule, () => amountFrom(rule, { amount: ({ name }) => amountOf(who, name, game) }));
    known.set(rule, amount);
    return amount;
  } catch (error) {
    known.delete(rule);
    throw error;
  }
}

export function numberFor(who: Character, game: DataGame, rule: Rule): number {
  return wholeNumber(game, rule, ruleFor(who, game, rule));
}

function wholeNumber(game: DataGame, rule: Rule, amount: Amount): number {
  return typeof amount === 'number'
    ? roundedDown(amount)
    : atLine(game, rule, () => refuse('syntax', msg('“{text}” must be a number, not dice.', { text: rule.text })));
}

/** A value that a sheet omits and no formula gives: one of its stand-ins, or else a question. */
export function askedAmount(who: Character, { name, asks, standIns = [] }: Named & Default): Amount {
  const [standIn] = standIns.flatMap((other) => sheetValue(who, other) ?? []);
  if (!standIn) throw new MissingValue(who, name, asks);
  return usableAmount(who, standIn);
}

export function startOf(who: Character, { game, value }: Owned): Amount {
  if (sound(value).asks) return askedAmount(who, value);
  const rule = value.start ?? value.min;
  return rule ? defaultOf(who, value, () => (value.kind === 'meter' ? numberFor : ruleFor)(who, game, rule)) : 0;
}

/**
 * Works out a default. Where that needs a missing value, a hero is asked for that value. Anyone else is asked for the
 * result, as a stat block prints it: a monster has a bonus to hit, and no level.
 */
export function defaultOf(who: Character, { name, kind }: Named & Partial<GameValue>, work: () => Amount): Amount {
  const result = orRefusal(work);
  if (!(result instanceof Refusal)) return result;
  const isOwn = result instanceof MissingValue && result.asks && result.who === who;
  throw isOwn && who.role !== 'player' && kind !== 'meter' ? new MissingValue(who, name, result.asks) : result;
}

function readStat(who: Character, game: DataGame, written: SheetValue): Amount {
  const read = statAmount(who, game, written);
  return typeof read === 'object' ? refuseAt(who, read) : read;
}

/** Damage to unknown health is only counted, but a formula that reads health cannot do without it. */
function healthNow(who: Character): number {
  const { now } = checkedHealth(who);
  if (now === undefined) throw new MissingValue(who, 'health', 'number');
  return now;
}

export function ownValue(who: Character, owned: Owned): Amount {
  const { game, value } = owned;
  if (isKeptAsHealth(value.name, owned)) return healthNow(who);
  const written = writtenOn(who, value);
  const isRead = written && (game.scores !== undefined || written.path[0] !== STATBLOCK_ROW);
  const inStatblock = isRead ? undefined : statblockStat(who, value.name);
  if (inStatblock !== undefined) return inStatblock;
  if (written) return value.kind === 'stat' ? readStat(who, game, written) : usableAmount(who, written);
  const fault = value.kind === 'stat' && statFault(who, game, value);
  if (fault) refuseAt(who, fault);
  // A stat that a sheet leaves out is untrained. For a printed block, or a foe with no sheet at all, it is not known.
  const isUnknown = itemAt(who.root, [PRINTED]) !== undefined || (who.path === undefined && !who.text);
  if (value.kind === 'stat' && isUnknown) throw new MissingValue(who, value.name, 'number');
  const start = startOf(who, owned);
  return value.kind === 'skill' ? withTraining(who, game, SKILLS, value, start) : start;
}

function withTraining(who: Character, game: DataGame, map: Named, value: Named, amount: Amount): Amount {
  const isTrained = game.trained && typeof amount === 'number' && isListed(who, map, value);
  return isTrained ? amount + numberFor(who, game, game.trained) : amount;
}

/** A value for a move that looks in one of the sheet's maps first, as a Save does in `saves`. */
export function preferredAmount(who: Character, name: string, game: DataGame, map: Named | undefined): Amount {
  const value = findNamed(game.values, name) ?? { name };
  const written = map && writtenUnder(who, map, value);
  if (written) return scoreAndModifier(written.item.text)?.modifier ?? usableAmount(who, written);
  const amount = amountOf(who, name, game);
  return map ? withTraining(who, game, map, value, amount) : amount;
}

/** For formulas outside a move, such as `d20 + dex`. */
export function gameValue(who: Character, name: string): Amount | undefined {
  const owned = definitionOf(who, name);
  return owned ? ownValue(who, owned) : statblockStat(who, name);
}

/** A statblock's scores give modifiers even where the campaign's own games say nothing of scores. */
function statblockStat(who: Character, name: string): Amount | undefined {
  for (const game of itemAt(who.root, [STATBLOCK_ROW]) ? scoredGames() : []) {
    const stat = findNamed(game.values, name);
    const written = stat?.kind === 'stat' && writtenOn(who, stat, [game]);
    if (written && written.path[0] === STATBLOCK_ROW) return readStat(who, game, written);
  }
  return undefined;
}

export function findAmount(who: Character, name: string, game?: DataGame): Amount | undefined {
  const owned = definitionOf(who, name, game);
  if (owned) return ownValue(who, owned);
  if (isHealth(name)) return healthNow(who);
  const state = sheetValue(who, name)?.amount === undefined ? stateOf(who, name, game) : undefined;
  return state ?? findValue(who, name);
}

function stateOf(who: Character, name: string, game: DataGame | undefined): number | undefined {
  const key = nameKey(name);
  if (key === 'maxhealth') return checkedHealth(who).max;
  if (key === 'hero') return Number(who.role === 'player');
  if (key === 'down') return Number(isDown(who));
  const status = findNamed(game?.statuses, name) ?? (key === 'dead' ? { name } : undefined);
  return status && Number(sourceOf(who, status) !== undefined);
}

/** The key of the effect by which someone has a status, under any of its names. */
export function sourceOf(who: Character, status: Named): string | undefined {
  return [...effectsOf(who)].find(([source, effect]) => findNamed([status], effect.status ?? source))?.[0];
}

export function isDead(who: Character): boolean {
  return sourceOf(who, { name: 'dead' }) !== undefined;
}

/** A condition that cannot be worked out for someone does not hold for them. */
export function holdsFor(who: Character, game: DataGame, condition: Rule | undefined): boolean {
  return !condition || Boolean(unlessRefused(() => numberFor(who, game, condition)));
}

/** A formula about one character, with some names of its own. */
export function numberWith(
  who: Character,
  game: DataGame,
  rule: Rule,
  given: Readonly<Record<string, number>>,
): number {
  const own = new Map(Object.entries(given));
  const amount = atLine(game, rule, () =>
    amountFrom(rule, { amount: ({ name }) => own.get(name) ?? amountOf(who, name, game) }),
  );
  return wholeNumber(game, rule, amount);
}

export function amountOf(who: Character, name: string, game: DataGame): Amount {
  return (
    findAmount(who, name, game) ??
    noSuchValue(
      who,
      name,
      game.values.map((value) => value.name),
    )
  );
}

/** Says which line of the game's file a refusal comes from, unless it already names a file. */
export function atLine<T>(game: DataGame, { at }: Located, work: () => T): T {
  const result = orRefusal(work);
  if (!(result instanceof Refusal)) return result;
  if (result.problem.file || !game.path) throw result;
  const { code, message } = result.problem;
  // The refusal keeps its class, so that a missing value can still be asked for.
  throw Object.assign(result, { problem: { ...problemIn(game, { ...at, message, severity: 'error' }), code } });
}
