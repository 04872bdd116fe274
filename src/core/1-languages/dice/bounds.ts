import { keptPlaces, type Expression, type Pool, type RollTerm } from './term';

/** Finds notation that could have no total, such as `6/(d6-1)`, before any die is drawn. */

type Range = readonly [low: number, high: number];

const LARGEST = 1e15;
/** The dice library stops an exploding die after this many rolls. */
const LONGEST_EXPLOSION = 1001;

export function alwaysHasTotal(expression: Expression): boolean {
  return rangeOf(expression).every((end) => Math.abs(end) < LARGEST);
}

/** Bounds on an expression's value, which may be wider than the true range. NaN means that it may have no value. */
function rangeOf(expression: Expression): Range {
  if (typeof expression === 'number') return [expression, expression];
  if ('term' in expression) return rangeOfTerm(expression.term);
  const ranges = expression.args.map(rangeOf);
  const [first, second] = ranges;
  if (!first || ranges.flat().some((end) => !Number.isFinite(end))) return [NaN, NaN];
  if (expression.name === 'sin' || expression.name === 'cos') return [-1, 1];
  if (expression.name === 'tan') return [-1e9, 1e9];
  if (expression.name === '%' && second) return second[0] * second[1] > 0 ? span([0, ...second]) : [NaN, NaN];
  // A rolled exponent may be a fraction, and a negative number has no fractional power.
  if (/^(\*\*|pow)$/.test(expression.name) && first[0] < 0 && second?.[0] !== second?.[1]) return [NaN, NaN];
  if (ranges.length > 2)
    return [expression.run(...ranges.map(([low]) => low)), expression.run(...ranges.map(([, high]) => high))];
  // Other operations only rise or only fall on each side of zero, so their extremes lie at the ends or at zero.
  const turning = ([low, high]: Range) => (low < 0 && high > 0 ? [low, 0, high] : [low, high]);
  return span(
    turning(first).flatMap((a) => (second ? turning(second).map((b) => expression.run(a, b)) : [expression.run(a)])),
  );
}

function rangeOfTerm(term: RollTerm): Range {
  if (term.kind === 'mixture') {
    const range = rangeOf(term.inner);
    const dice = term.pools?.reduce((sum, { count }) => sum + count, 0) ?? 0;
    const [from, to] = keptPlaces(term.keep ?? [], dice);
    return span([Math.min(1, to - from), ...range]);
  }
  const each = term.kind === 'group' ? span(term.members.flatMap(rangeOf)) : rangeOfDie(term);
  const count = term.kind === 'group' ? term.members.length : term.count;
  const most = term.kind === 'pool' && term.explode ? count * LONGEST_EXPLOSION : count;
  const [from, to] = keptPlaces(term.keep ?? [], count);
  const [low, high] = term.target && each.every(Number.isFinite) ? [term.target.failure ? -1 : 0, 1] : each;
  const kept = [to - from, most === count ? to - from : most];
  return span(kept.flatMap((dice) => [dice * low, dice * high]));
}

function rangeOfDie({ sides, faces, min, max, explode }: Pool): Range {
  const ends = faces === 'fudge' ? [-1, 1] : [1, sides];
  const limits = [min, max].filter((limit) => limit !== undefined);
  return span([...ends, ...limits, ...(explode?.penetrate ? ends.map((end) => end - 1) : [])]);
}

function span(values: readonly number[]): Range {
  return [Math.min(...values), Math.max(...values)];
}
