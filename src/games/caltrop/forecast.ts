import { onD4 } from '../../core/1-languages/dice/rows';
import { msg, word, type Message } from '../../core/1-languages/message';
import { shortName } from '../../core/1-languages/names';
import { listed, percent, reasons, whose } from '../../core/2-model/cards/phrases';
import type { Forecast } from '../../core/2-model/module/verb';
import { POOL_RESULTS } from './lines';
import type { BuiltPool } from './pool-size';

/** The chances that the highest of `size` d4 is 1, 2, 3 and 4. */
export function resultOdds(size: number): readonly [number, number, number, number] {
  const exactly = (highest: number) => (highest / 4) ** size - ((highest - 1) / 4) ** size;
  return [exactly(1), exactly(2), exactly(3), exactly(4)];
}

export function chanceOfFours(size: number, fours: number): number {
  let ways = 1;
  for (let picked = 0; picked < fours; picked++) ways = (ways * (size - picked)) / (picked + 1);
  return ways * (1 / 4) ** fours * (3 / 4) ** (size - fours);
}

/** The mean of anything that depends on the highest die and on the number of 4s. */
export function expected(size: number, value: (highest: number, fours: number) => number): number {
  const [one, two, three] = resultOdds(size);
  let mean = one * value(1, 0) + two * value(2, 0) + three * value(3, 0);
  for (let fours = 1; fours <= size; fours++) mean += chanceOfFours(size, fours) * value(4, fours);
  return mean;
}

export interface PoolForecast extends Forecast {
  readonly size: number;
  readonly meanDamage?: () => number;
}

const TONES = ['worst', 'bad', 'good', 'best'] as const;

export function successOf(size: number): number {
  const [, , three, four] = resultOdds(size);
  return three + four;
}

function poolText({ size, parts }: BuiltPool): Message {
  return parts.some(({ name }) => name)
    ? msg('{size}d4: {reasons}', { size, reasons: reasons(parts) })
    : word(`${size}d4`);
}

const toSucceed = (size: number, digits?: number) =>
  msg('{chance} to succeed', { chance: percent(successOf(size), digits) });

export function poolForecast(pool: BuiltPool, meanDamage?: () => number): PoolForecast {
  const { size } = pool;
  const results = () =>
    resultOdds(size).map((chance, index) => ({
      name: onD4(POOL_RESULTS, index + 1),
      chance,
      tone: onD4(TONES, index + 1),
    }));
  return {
    size,
    meanDamage,
    results,
    brief: () => word(`${size}d4, ${percent(successOf(size))}`),
    summary: () => msg('{title} · {odds}', { title: poolText(pool), odds: toSucceed(size) }),
    lines: (digits) => [
      poolText(pool),
      ...results().map(({ name, chance }) =>
        msg('{name} {value}', { name: word(name), value: percent(chance, digits) }),
      ),
      ...(meanDamage ? [msg('Mean damage {mean}', { mean: Number(meanDamage().toFixed(2)) })] : []),
    ],
  };
}

/** The odds of a group's roll, as each roller's chance of a 3 or a 4. */
export function groupForecast(pools: readonly { readonly name: string; readonly pool: BuiltPool }[]): Forecast {
  return {
    resultsOfEach: () => pools.map(({ name, pool }) => ({ who: name, results: poolForecast(pool).results?.() ?? [] })),
    brief: () =>
      listed(
        pools.map(({ name, pool }) => `${shortName(name)} ${percent(successOf(pool.size))}`),
        8,
      ),
    lines: (digits) =>
      pools.map(({ name, pool }) =>
        msg('{title} · {odds}', { title: whose(name, poolText(pool)), odds: toSucceed(pool.size, digits) }),
      ),
  };
}
