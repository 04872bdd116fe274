import { withinLimit } from '../limits';
import type { Measured } from './term';

export interface Case<V = Measured> {
  readonly values: readonly V[];
  chance: number;
}

/** Some dice's values in rising order, with the chance of rolling them. */
export type Throw = Case<number>;

/** Outcomes with their chances, in which equal outcomes are merged. */
export class Cases<V extends Measured = Measured> {
  private readonly byKey = new Map<number | string, Case<V>>();

  constructor(cases: readonly Case<V>[] = []) {
    for (const { values, chance } of cases) this.add(values, chance);
  }

  get all(): Case<V>[] {
    return [...this.byKey.values()];
  }

  add(values: readonly V[], chance: number): void {
    const key = values.length === 1 && typeof values[0] === 'number' ? values[0] : values.join('|');
    const known = this.byKey.get(key);
    if (known) known.chance += chance;
    else withinLimit('outcomes', this.byKey.set(key, { values, chance }).size);
  }
}

export const certain = <V>(values: readonly V[] = []): Case<V>[] => [{ values, chance: 1 }];

export const rising = (values: readonly number[]) => values.toSorted((a, b) => a - b);

/** Pairs each throw with every throw that may follow it. `needed` drops the values that can no longer count. */
export function followedBy(
  throws: readonly Throw[],
  next: (before: Throw) => readonly Throw[],
  needed = (values: number[]) => values,
): Throw[] {
  const all = new Cases<number>();
  for (const before of throws)
    for (const { values, chance } of next(before))
      all.add(needed(rising([...before.values, ...values])), before.chance * chance);
  return all.all;
}

/** Merging outcomes of several values is about this much slower than merging numbers. */
const STEPS_FOR_A_LIST = 8;

/** Counts the work of finding one roll's odds, and refuses before starting a step that would pass the limit. */
export class Budget {
  private spent = 0;

  /** `like` is a sample of the values that each step makes. `stillToCome` counts later rounds that will cost as much. */
  spend(steps: number, like: readonly Measured[] = [0], stillToCome = 0): void {
    const plain = like.length === 1 && typeof like[0] === 'number';
    const cost = plain ? steps : steps * Math.max(STEPS_FOR_A_LIST, like.flat().length);
    withinLimit('oddsSteps', (this.spent += cost) + (stillToCome && cost * stillToCome));
  }
}
