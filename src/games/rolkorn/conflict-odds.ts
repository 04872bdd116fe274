import { msg, word } from '../../core/1-languages/message';
import { signed } from '../../core/1-languages/text';
import { percent } from '../../core/2-model/cards/phrases';
import type { Forecast } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { bonusOf, type Roller } from '../../tools/backgrounds/roller';
import type { Conflict } from './conflict';
import { rolkornOptions } from './options';
import { conflictOdds, exchangeOdds, type WinTieLoss } from './rules/conflict';

export interface ConflictForecast extends Forecast {
  readonly round: WinTieLoss;
  whole(): WinTieLoss | undefined;
}

export function conflictForecast(
  world: World,
  sides: readonly [Roller, Roller],
  { rounds, played, tally, carried }: Pick<Conflict, 'rounds' | 'played' | 'tally' | 'carried'>,
): ConflictForecast {
  const [first, second] = [sides[0].actor.name, sides[1].actor.name];
  const lead = bonusOf(sides[0].parts) - bonusOf(sides[1].parts);
  const round = exchangeOdds(lead + carried[0] - carried[1]);
  const standing = { lead, carried: carried[0] - carried[1], tally: tally[0] - tally[1], roundsLeft: rounds - played };
  const toEnd = () => conflictOdds(standing, rolkornOptions(world));
  const rollOf = (index: 0 | 1) =>
    `${sides[index].actor.name} d20 ${signed(bonusOf(sides[index].parts) + carried[index])}`;
  const shares = ([a, level, b]: WinTieLoss, digits = 1) => ({
    first,
    second,
    a: percent(a, digits),
    level: percent(level, digits),
    b: percent(b, digits),
  });
  return {
    round,
    whole: toEnd,
    brief: () => word(`${percent(round[0])} : ${percent(round[2])}`),
    summary: () => msg('{first} {a} · tie {level} · {second} {b}', shares(round)),
    lines(digits) {
      const overall = toEnd();
      return [
        msg('{sum} against {difficulty}', { sum: rollOf(0), difficulty: rollOf(1) }),
        msg('This round: {first} {a}, tie {level}, {second} {b}', shares(round, digits)),
        ...(overall ? [msg('The conflict: {first} {a}, draw {level}, {second} {b}', shares(overall, digits))] : []),
      ];
    },
    results: () => [
      { name: first, chance: round[0], tone: 'good' },
      { name: 'tie', chance: round[1], tone: 'plain' },
      { name: second, chance: round[2], tone: 'mixed' },
    ],
  };
}
