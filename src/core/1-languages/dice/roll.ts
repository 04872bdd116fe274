import type { Call, Dice, RolledDice, RolledSum } from './dice';
import type { Shown } from './expression';
import type { Expression } from './term';

/** `count` dice, or with no `sides` the number `count`. */
export interface SumTerm {
  readonly sign: 1 | -1;
  readonly count: number;
  readonly sides?: number;
  readonly d66?: boolean;
}

/** Notation that has been checked: whatever its dice show, it has a total that can be recorded. */
export interface Roll {
  readonly notation: string;
  /** Present for a plain sum. */
  readonly terms?: readonly SumTerm[];
  readonly total: Expression;
  /** Adds the dice that each term keeps to `shown`. */
  roll(dice: Dice, call?: Call, shown?: Shown): RolledSum | RolledDice;
}
