import type { Call, Dice, RolledDice, RolledSum } from './dice';
import type { Shown } from './expression';
import type { Expression } from './term';

/** One term of a sum: `count` dice, or the plain number `count` if it has no `sides`. */
export interface SumTerm {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides?: number;
  readonly d66?: boolean;
}

/** Notation that has been checked: whatever its dice show, it has a total that can be recorded. */
export interface Roll {
  readonly notation: string;
  /** The dice and numbers of the roll, where they are only added or subtracted. */
  readonly terms?: readonly SumTerm[];
  readonly total: Expression;
  /** Rolls the dice. `shown` collects the dice that each term kept. */
  roll(dice: Dice, call?: Call, shown?: Shown): RolledSum | RolledDice;
}
