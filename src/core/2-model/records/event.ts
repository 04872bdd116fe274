import type { RolledDice, RolledSum } from '../../1-languages/dice/dice';
import type { Action } from '../prompts/action';
import type { Rules } from '../rules';

/** A number with its reason: `crowbar 2`. */
export interface Part {
  readonly name: string;
  readonly value: number;
}

export type Pair = readonly [number, number];

/** One indented line of a record. Its `Line` says which other fields it has. */
export interface Event {
  readonly kind: string;
  readonly who?: string;
}

export type SumEvent = Event & RolledSum & { readonly kind: 'sum' };
export type DiceEvent = Event & RolledDice & { readonly kind: 'dice' };

/** A numbered record. */
export interface Entry {
  /** The rules that the record was read or played by. */
  readonly rules: Rules;
  readonly number: number;
  /** The record's prompt. It is missing where the first line cannot be read. */
  readonly action?: Action;
  /** The record that this record continues. It is known even for most unreadable records. */
  readonly ref?: number;
  readonly events: readonly Event[];
  /** Whether one of the record's lines is unreadable, or another record has the same number. */
  readonly faulty?: boolean;
}

/** The pieces of state that a record reads and writes. It depends on the last record that wrote what it reads. */
export interface Touches {
  readonly reads?: readonly string[];
  readonly writes?: readonly string[];
}
