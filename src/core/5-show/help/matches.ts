/**
 * One way to read some neighbouring words. The lower its doubt, the likelier it is: a word that is left out of a name
 * costs 0.1 or 0.2, a shortened one 0.5, and free text 2 or more.
 */
export interface Match<T> {
  readonly value: T;
  readonly from: number;
  readonly to: number;
  readonly doubt: number;
}

export type Matches<T> = readonly Match<T>[];

/** A reading with this much doubt is listed, and Enter alone does not take it. */
export const OFFER = 100;

export const mapped = <A, T>(matches: Matches<A>, valueOf: (value: A, from: number) => T): Matches<T> =>
  matches.map((match) => ({ ...match, value: valueOf(match.value, match.from) }));

/** Splits each match of a list into one match for each of its values. */
export const each = <T>(matches: Matches<readonly T[]>): Matches<T> =>
  matches.flatMap((match) => match.value.map((value) => ({ ...match, value })));

/** The same matches, each with its value replaced by `value`. */
export const meaning = <T>(matches: Matches<unknown>, value: T): Matches<T> => mapped(matches, () => value);

export const doubted = <T>(matches: Matches<T>, more: number): Matches<T> =>
  matches.map((match) => ({ ...match, doubt: match.doubt + more }));

/** A thing with `at`, its place in the line. */
export type Placed<T> = T & { readonly at: number };

export const placed = <T extends object>(matches: Matches<T>): Matches<Placed<T>> =>
  mapped(matches, (value, at) => ({ ...value, at }));
