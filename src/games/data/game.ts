import type { YamlFile } from '../../core/2-model/campaign/files';
import { cached } from '../../core/1-languages/cached';
import { nameKey, type ValueName } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { Refusal, type Fault, type Problem } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import type { Term } from '../../core/2-model/prompts/action';
import type { ReadBy } from './forms';
import { GAME } from './schema';

/** A game as its schema reads it, and what can be told from its file alone. */

type Keys = ReadBy<typeof GAME>;

export type GameValue = Keys['stats'][number] & { readonly game: DataGame };
export type Move = Keys['moves'][number] & { readonly game: DataGame };
export type MoveOption = Move['options'][number];
export type MoveResult = NonNullable<Move['results']>[number];
export type Input = NonNullable<Move['inputs']>[number];
/** What happens to someone on a move's result, or when a meter fills or empties. */
export type Outcome = NonNullable<GameValue['full']>;
export type Rule = NonNullable<Move['total']>;
export type Named = Pick<Move, 'name' | 'otherNames' | 'nameKeys'>;
/** Something in the file that names values: a formula, some dice, or the key of a change. */
export type Mention = Pick<Rule, 'key' | 'names' | 'at'>;

export interface DataGame extends Keys {
  readonly name: string;
  /** The game's file. Its path is empty for a built-in game. */
  readonly file: YamlFile;
  readonly stats: GameValue[];
  readonly derived: GameValue[];
  readonly meters: GameValue[];
  /** The stats, skills, derived values and meters. */
  readonly values: GameValue[];
  readonly moves: Move[];
  readonly faults: readonly Fault[];
  /** Why the file could not be read at all. */
  readonly problem?: Problem;
}

/** What a move's formulas get from the prompt and the dice. */
export const GIVEN_NAMES = ['stat', 'bonus', 'target', 'total', 'dice'];

export function namesOf({ name, otherNames = [] }: Named): string[] {
  return [name, ...otherNames];
}

export const keysOf = (one: Named) => one.nameKeys ?? namesOf(one).map(nameKey);

export function findNamed<T extends Named>(all: readonly T[] | undefined, name: string): T | undefined {
  const key = nameKey(name);
  return all?.find((one) => keysOf(one).includes(key));
}

/** Finds the part whose name starts a text, trying the longest name first, and gives the words after it. */
export function leading<T extends Named>(all: readonly T[] | undefined, text: string) {
  const words = text.split(' ');
  for (let count = Math.min(words.length, 3); count; count--) {
    const one = findNamed(all, words.slice(0, count).join(' '));
    if (one) return { one, rest: words.slice(count).join(' ') };
  }
  return undefined;
}

/** A term as it was written, for terms whose words and numbers are read together. */
export function termText({ name, value, signed: isSigned, dice }: Term): string {
  return `${name} ${dice ?? (value === undefined ? '' : isSigned ? signed(value) : value)}`.trim();
}

/** The name of the option that a term such as `no advantage` takes away, or else an empty text. */
export function cancelledBy(term: string): string {
  return /^(?:no|без) (.+)$/i.exec(term)?.[1] ?? '';
}

export function isHealth(name: string): boolean {
  return keyword(name) === 'health';
}

export function takesDice({ start, asks }: Input): boolean {
  return asks === 'dice' || Boolean(start?.dice.length);
}

/** Refuses a part of the game that has a fault. */
export function sound<T extends { readonly problem?: Problem }>(part: T): T {
  if (part.problem) throw new Refusal(part.problem);
  return part;
}

/** A move with options applied. Their keys replace the move's, but inputs, bonuses and changes are added to its own. */
export function withOptions(move: Move, options: readonly MoveOption[]): Move {
  return options.reduce((rules: Move, option) => {
    const { inputs = [], bonus = [], change = [] } = rules;
    return {
      ...rules,
      ...option,
      inputs: [...(option.inputs ?? []), ...inputs.filter(({ name }) => !findNamed(option.inputs, name))],
      bonus: [...bonus, ...(option.bonus ?? [])],
      change: [...change, ...(option.change ?? [])],
    };
  }, move);
}

/** Every mention within a part, under whatever key. A move's options are parts of their own, and are left out. */
export function mentionsIn(part: unknown): Mention[] {
  if (typeof part !== 'object' || !part) return [];
  if ('names' in part && 'at' in part) return [part as Mention];
  return Object.entries(part).flatMap(([key, inner]) => (key === 'game' || key === 'options' ? [] : mentionsIn(inner)));
}

export function includesName(names: readonly ValueName[] | undefined, name: string): boolean {
  return Boolean(names?.some((one) => !one.owner && one.name === name));
}

/** What a move needs from its prompt, as its formulas show. */
export const needsOf = cached((rules: Move) => {
  const { results = [], dice = [], inputs = [] } = rules;
  const mentions = mentionsIn(rules);
  const under = (...keys: string[]) => mentions.flatMap(({ key, names }) => (keys.includes(key) ? names : []));
  const ofFoe = (...names: ValueName[]) => names.some(({ owner }) => owner);
  const deciding = under('dice', 'total', 'bonus', 'when');
  const all = [...deciding, ...under('change', 'damage', 'deals', 'takes')];
  const target = includesName(all, 'target');
  const inTarget = target ? under('target') : [];
  const ownChanges = [rules, ...results].flatMap(({ change = [] }) => change.filter(({ owner }) => !owner));
  const given = [...GIVEN_NAMES.map((name) => ({ name })), ...dice, ...inputs];
  return {
    stat: rules.stats?.length !== 0 && (!rules.total || includesName([...all, ...inTarget], 'stat')),
    target,
    /** The names that the move's dice are made from. */
    inDice: under('dice'),
    /** The inputs that are added to the roll, such as `to hit`. */
    bonusInputs: under('bonus').flatMap(({ name }) => findNamed(inputs, name) ?? []),
    /** The move's total cannot be worked out without a target. */
    targetInTotal: includesName(under('dice', 'total', 'bonus'), 'target'),
    /** The move cannot be rolled without a foe. */
    foe: ofFoe(...deciding, ...ownChanges.flatMap(({ amount }) => amount.names)),
    /** The number to reach can come from a named foe. */
    foeOrNumber: ofFoe(...inTarget),
    /** A foe would matter to the move in some way. */
    aimed: ofFoe(...all, ...inTarget, ...under('changed')) || results.some(({ deals }) => deals),
    /** The move is rolled to withstand something, so one character may force it on others. */
    resists: results.some(({ takes }) => takes),
    harms: results.some(({ deals, takes }) => deals ?? takes),
    /** The move reads and changes nothing of a character's, as an oracle does, so nobody is asked who rolls. */
    nobody:
      rules.stats?.length === 0 &&
      !mentions.some(({ key }) => key === 'while') &&
      !under('changed', 'inputs').length &&
      !inputs.some(({ asks }) => asks) &&
      !results.some(({ status, clear, takes, deals }) => status ?? clear ?? takes ?? deals) &&
      deciding.every(({ name, owner }) => !owner && findNamed(given, name)),
  };
});
