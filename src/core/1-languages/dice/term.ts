/** Dice notation as data: what is rolled as one term, and what can be asked of the dice that it leaves. */

export interface Comparison {
  readonly operator: string;
  readonly value: number;
}

export interface Keep {
  readonly drops: boolean;
  readonly highest: boolean;
  readonly count: number;
}

/** The rules that apply to dice after they are rolled: which are kept, and which count as successes. */
export interface Selection {
  readonly keep?: readonly Keep[];
  /** With a target, a die counts 1 for a success, -1 for a failure, and otherwise 0. */
  readonly target?: { readonly success: Comparison; readonly failure?: Comparison };
}

/** Dice of one size. Their rules apply in the order of these fields, as in the dice library. */
export interface Pool extends Selection {
  readonly kind: 'pool';
  readonly count: number;
  readonly sides: number;
  readonly faces?: 'd66' | 'fudge';
  readonly min?: number;
  readonly max?: number;
  readonly explode?: {
    readonly on: Comparison;
    readonly compound: boolean;
    readonly penetrate: boolean;
    readonly once: boolean;
  };
  readonly reroll?: { readonly on: Comparison; readonly once: boolean };
  readonly unique?: { readonly on?: Comparison; readonly once: boolean };
  /** Each face that an explosion adds counts as a die of its own, because the notation keeps, drops or compares dice. */
  readonly apart?: boolean;
}

/** `{2d6, d8}kh1`, in which each member counts as a die. */
interface DiceGroup extends Selection {
  readonly kind: 'group';
  readonly members: readonly Expression[];
}

/** `{4d6+2d8}kh3`, which keeps the best of all its dice. `pools` is missing where they are not simply added. */
interface Mixture extends Selection {
  readonly kind: 'mixture';
  readonly pools?: readonly Pool[];
  readonly inner: Expression;
}

export type RollTerm = Pool | DiceGroup | Mixture;

/** A kept die, and what it adds to its term: its value, or whether it is a success. */
export interface KeptDie {
  readonly value: number;
  readonly score: number;
}

export type Measured = number | readonly number[];

/** A figure taken from a term's kept dice, such as their sum. It is built up a die at a time, in any order. */
export interface Measure {
  readonly key: string;
  readonly start: Measured;
  add(soFar: Measured, die: KeptDie): Measured;
}

/** Arithmetic over dice, which can be evaluated for one roll or for all of them. */
export type Expression =
  | number
  | { readonly term: RollTerm; readonly measure: Measure }
  | { readonly name: string; readonly args: readonly Expression[]; run(...values: Measured[]): number };

export function matches({ operator, value }: Comparison, face: number): boolean {
  if (operator === '!=' || operator === '<>') return face !== value;
  return operator.includes(face < value ? '<' : face > value ? '>' : '=');
}

export function scoreOf({ target }: Selection, value: number): number {
  if (!target) return value;
  return matches(target.success, value) ? 1 : target.failure && matches(target.failure, value) ? -1 : 0;
}

/** The range of positions that are kept, among `length` dice sorted from the lowest. */
export function keptPlaces(keep: readonly Keep[], length: number): [from: number, to: number] {
  let [from, to] = [0, length];
  for (const { drops, highest, count } of keep) {
    if (drops === highest) to = Math.min(to, drops ? length - count : count);
    else from = Math.max(from, drops ? count : length - count);
  }
  return from < to ? [from, to] : [0, 0];
}

/** What each side of a pool's die shows. */
export function faceValues({ sides, faces }: Pool): number[] {
  return Array.from({ length: sides }, (_, side) => {
    if (faces === 'fudge') return side === 0 ? -1 : side === sides - 1 ? 1 : 0;
    return faces === 'd66' ? Math.floor(side / 6) * 10 + (side % 6) + 11 : side + 1;
  });
}

export const TOTAL: Measure = { key: 'total', start: 0, add: (total: number, { score }) => total + score };
export const HIGHEST: Measure = {
  key: 'highest',
  start: -Infinity,
  add: (most: number, { value }) => Math.max(most, value),
};
export const LOWEST: Measure = {
  key: 'lowest',
  start: Infinity,
  add: (least: number, { value }) => Math.min(least, value),
};

/** Measures the whole list of faces. It has the most outcomes, so it is used only where other dice bear on it. */
export const VALUES: Measure = {
  key: 'values',
  start: [],
  add: (values: readonly number[], { value }) => [...values, value].sort((a, b) => a - b),
};

export function counting(test: Comparison): Measure {
  return {
    key: `count${test.operator}${test.value}`,
    start: 0,
    add: (count: number, { value }) => count + Number(matches(test, value)),
  };
}

export function measured(measure: Measure, dice: readonly KeptDie[]): Measured {
  return dice.reduce((soFar, die) => measure.add(soFar, die), measure.start);
}
