import { withinLimit } from '../limits';
import { sum } from '../text';
import { Cases, certain, followedBy, rising, type Budget, type Case, type Throw } from './cases';
import {
  faceValues,
  keptPlaces,
  matches,
  measured,
  scoreOf,
  TOTAL,
  type KeptDie,
  type Measure,
  type Measured,
  type Pool,
  type Selection,
} from './term';

/**
 * The odds of a pool's measures, such as its total or its highest die. Only their running values are carried from die
 * to die.
 */

/** An explosion is followed until it is less likely than this, which keeps any roll's chances right to 1e-9. */
const UNLIKELY = 1e-14;

const evenly = (faces: readonly number[]): Throw[] =>
  faces.map((face) => ({ values: [face], chance: 1 / faces.length }));

/** The faces that a die showing `value` may end on, if it is rerolled on the faces that `again` picks. */
function afterReroll(pool: Pool, value: number, once: boolean, again: (face: number) => boolean): Throw[] {
  return evenly(again(value) ? faceValues(pool).filter((face) => once || !again(face)) : [value]);
}

/** What one die of a pool may come to. A die that explodes has several values. */
function chainsOf(pool: Pool, budget: Budget): Throw[] {
  const { reroll, min = -Infinity, max = Infinity } = pool;
  budget.spend(pool.sides * 4);
  const first = faceValues(pool).map((value) => Math.min(max, Math.max(min, value)));
  const chains = exploded(pool, first, budget);
  if (!reroll) return chains;
  const rerolled = ({ values, chance }: Throw) =>
    values.reduce<Throw[]>(
      (partial, value) => {
        const faces = afterReroll(pool, value, reroll.once, (face) => matches(reroll.on, face));
        budget.spend(partial.length * faces.length, [values]);
        return followedBy(partial, () => faces);
      },
      [{ values: [], chance }],
    );
  return new Cases(chains.flatMap(rerolled)).all;
}

function exploded(pool: Pool, first: readonly number[], budget: Budget): Throw[] {
  const { explode } = pool;
  if (!explode) return evenly(first);
  const later = faceValues(pool);
  const done = new Cases<number>();
  let open = certain<number>();
  for (let faces = first; sum(open.map(({ chance }) => chance)) > UNLIKELY; faces = later) {
    budget.spend(open.length * faces.length, [open[0]?.values ?? []]);
    const less = explode.penetrate && faces === later ? 1 : 0;
    const next = new Cases<number>();
    for (const { values, chance } of open)
      for (const face of faces) {
        const longer = rising([...values, face - less]);
        const goesOn = matches(explode.on, face) && !(explode.once && faces === later);
        (goesOn ? next : done).add(explode.compound ? [sum(longer)] : longer, chance / pool.sides);
      }
    open = next.all;
  }
  return done.all;
}

/** In a pool that explodes, outcomes less likely than this are dropped. */
const NEGLIGIBLE = 1e-18;

export function poolOutcomes(pool: Pool, measures: readonly Measure[], budget: Budget): Case[] {
  const chains = chainsOf(pool, budget);
  if (pool.unique || (pool.keep && chains.some(({ values }) => values.length > 1)))
    return byListing([pool], pool, measures, budget);
  return pool.keep ? byRank(pool, chains, measures, budget) : byDie(pool, chains, measures, budget);
}

function withDie(measures: readonly Measure[], values: readonly Measured[], die: KeptDie): Measured[] {
  return measures.map((measure, index) => measure.add(values[index] ?? measure.start, die));
}

/** The odds of a pool that keeps all its dice, found one die at a time. */
function byDie(pool: Pool, chains: readonly Throw[], measures: readonly Measure[], budget: Budget): Case[] {
  const start = measures.map((measure) => measure.start);
  // Faces with the same measures are merged: where successes are counted, a d10 has only two cases.
  const cases = new Map<string, { dice: KeptDie[]; chance: number }>();
  budget.spend(chains.length, [[]]);
  for (const { values, chance } of chains) {
    const each = values.map((value) => ({ value, score: scoreOf(pool, value) }));
    const dice = pool.apart ? each : [{ value: sum(values), score: sum(each.map(({ score }) => score)) }];
    const key = measures.map((measure) => measured(measure, dice)).join('|');
    cases.set(key, { dice, chance: chance + (cases.get(key)?.chance ?? 0) });
  }
  const scores = [...cases.values()].map(({ dice, chance }) => ({ score: Number(measured(TOTAL, dice)), chance }));
  if (measures.length === 1 && measures[0] === TOTAL && scores.every(({ score }) => Number.isInteger(score)))
    return bySum(pool, scores, budget);
  let outcomes = certain(start);
  for (let rolled = 0; rolled < pool.count; rolled++) {
    budget.spend(outcomes.length * cases.size, outcomes[0]?.values, pool.count - rolled - 1);
    const next = new Cases();
    for (const { dice, chance: share } of cases.values()) {
      for (const outcome of outcomes) {
        const chance = outcome.chance * share;
        if (pool.explode && chance < NEGLIGIBLE) continue;
        let { values } = outcome;
        for (const die of dice) values = withDie(measures, values, die);
        next.add(values, chance);
      }
    }
    outcomes = next.all;
  }
  return outcomes;
}

/** Adding in a plain array is about this much faster than merging cases. */
const ADDITIONS_IN_A_STEP = 20;

/** The odds of a pool's total alone. That is the usual case, and is faster in a plain array. */
function bySum({ count, explode }: Pool, scores: readonly { score: number; chance: number }[], budget: Budget): Case[] {
  const least = scores.reduce((low, { score }) => Math.min(low, score), Infinity);
  const reach = scores.reduce((high, { score }) => Math.max(high, score - least), 0);
  let totals = Float64Array.of(1);
  for (let rolled = 0; rolled < count; rolled++) {
    budget.spend((totals.length * scores.length + reach) / ADDITIONS_IN_A_STEP, [0], count - rolled - 1);
    const next = new Float64Array(withinLimit('outcomes', totals.length + reach));
    for (const { score, chance } of scores)
      for (let at = 0, to = score - least; at < totals.length; at++, to++)
        next[to] = (next[to] as number) + (totals[at] as number) * chance;
    totals = explode ? next.subarray(0, next.findLastIndex((chance) => chance > NEGLIGIBLE) + 1) : next;
  }
  return [...totals].flatMap((chance, at) => (chance ? [{ values: [at + least * count], chance }] : []));
}

/** The odds of a pool that keeps some dice. It takes the faces in order, and counts how many dice show each. */
function byRank(pool: Pool, chains: readonly Throw[], measures: readonly Measure[], budget: Budget): Case[] {
  const { count } = pool;
  const [low, high] = keptPlaces(pool.keep ?? [], count);
  const isRising = high <= count - low;
  const [from, to] = isRising ? [low, high] : [count - high, count - low];
  const faces = chains
    .map(({ values, chance }) => ({ value: sum(values), chance }))
    .sort((a, b) => (isRising ? a.value - b.value : b.value - a.value));
  const chanceFrom = faces.map(({ chance }) => chance);
  for (let at = faces.length - 2; at >= 0; at--) chanceFrom[at] = Number(chanceFrom[at]) + Number(chanceFrom[at + 1]);

  // The outcomes so far, indexed by how many of the dice have been given a face.
  let placed = [new Cases(certain(measures.map(({ start }) => start)))];
  const done = to === 0 ? (placed.pop() as Cases) : new Cases();
  faces.forEach(({ value, chance }, at) => {
    const die = { value, score: scoreOf(pool, value) };
    const next = Array.from({ length: to }, () => new Cases());
    placed.forEach(({ all }, before) => {
      if (!all.length) return;
      budget.spend(all.length * (to - before + 1) + count, all[0]?.values);
      const shares = binomial(count - before, chance / Number(chanceFrom[at]));
      shares.push(sum(shares.splice(to - before)));
      for (const outcome of all) {
        let { values } = outcome;
        shares.forEach((share, more) => {
          if (more && before + more > from) values = withDie(measures, values, die);
          if (share) (next[before + more] ?? done).add(values, outcome.chance * share);
        });
      }
    });
    placed = next;
  });
  return done.all;
}

/** The chance that exactly 0, 1, 2… of `count` dice show a face. */
function binomial(count: number, chance: number): number[] {
  let ways = 1;
  return Array.from({ length: count + 1 }, (_, hits) => {
    if (hits) ways *= (count - hits + 1) / hits;
    return ways * chance ** hits * (1 - chance) ** (count - hits);
  });
}

/** The odds of dice that differ or depend on each other. It lists their faces, and drops any that can no longer be kept. */
export function byListing(
  pools: readonly Pool[],
  rules: Selection,
  measures: readonly Measure[],
  budget: Budget,
): Case[] {
  const sure =
    pools.some(({ unique }) => unique) || rules.keep?.length !== 1 ? [] : rules.keep.filter(({ drops }) => !drops);
  let lists = certain<number>();
  for (const pool of pools) {
    const chains = chainsOf(pool, budget);
    // Exploding dice that must be unique get no odds: they depend on the order of rolling, which is not kept.
    if (pool.unique && chains.some(({ values }) => values.length > 1)) budget.spend(Infinity);
    const next = (list: Throw) => {
      const further = chains.flatMap((chain) => madeUnique(pool, chain, list.values));
      budget.spend(further.length * 2, [list.values]);
      return further.filter(({ chance }) => !pool.explode || list.chance * chance >= NEGLIGIBLE);
    };
    for (let rolled = 0; rolled < pool.count; rolled++)
      lists = followedBy(lists, next, (all) => all.slice(...keptPlaces(sure, all.length)));
  }
  return selected(lists, rules, measures);
}

function madeUnique(pool: Pool, chain: Throw, before: readonly number[]): Throw[] {
  const { unique } = pool;
  if (!unique) return [chain];
  const again = (face: number) => before.includes(face) && (!unique.on || matches(unique.on, face));
  const faces = afterReroll(pool, sum(chain.values), unique.once, again);
  return faces.map(({ values, chance }) => ({ values, chance: chain.chance * chance }));
}

/** Keeps and measures the dice in each sorted list. */
export function selected(lists: readonly Throw[], rules: Selection, measures: readonly Measure[]): Case[] {
  const measuredCases = lists.map(({ values, chance }) => {
    const kept = values.slice(...keptPlaces(rules.keep ?? [], values.length));
    const dice = kept.map((value) => ({ value, score: scoreOf(rules, value) }));
    return { values: measures.map((measure) => measured(measure, dice)), chance };
  });
  return new Cases(measuredCases).all;
}
