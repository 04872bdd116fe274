import { msg, word, type Message } from '../../core/1-languages/message';
import { signed, sum } from '../../core/1-languages/text';
import { percent, reasons } from '../../core/2-model/cards/phrases';
import type { Forecast } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import type { Part } from '../../core/2-model/records/event';
import { attemptResults, chanceToRoll } from '../../tools/backgrounds/attempt';
import { bonusOf, type Roller } from '../../tools/backgrounds/roller';
import type { Conflict } from './conflict';
import { rolkornOptions } from './options';
import { conflictOdds, exchangeOdds, pressingOn, type WinTieLoss } from './rules';

interface Figures {
  readonly bonus: readonly Part[];
  readonly against: Message;
  /** The chance of this attempt alone. It is missing for a Tension roll. */
  readonly now?: number;
  readonly withReroll?: number;
  /** The chance to succeed in the end, for a hero who keeps trying while rounds remain. */
  readonly toEnd: () => number;
}

export function taskForecast(figures: Figures): Forecast & Figures {
  const { bonus, against, now, withReroll, toEnd } = figures;
  const brief = () =>
    now === undefined ? msg('{chance} to succeed in the end', { chance: percent(toEnd()) }) : word(percent(now));
  const atOnce = (chance: string, digits: number) =>
    withReroll === undefined
      ? msg('{chance} to succeed', { chance })
      : msg('{chance} now, {reroll} with a reroll', { chance, reroll: percent(withReroll, digits) });
  return {
    ...figures,
    brief,
    summary: () => (now === undefined ? brief() : msg('{chance} to succeed', { chance: percent(now) })),
    lines: (digits) => [
      msg('{sum} against {difficulty}', { sum: reasons(bonus, 'd20'), difficulty: against }),
      ...(now === undefined ? [] : [atOnce(percent(now, digits), digits)]),
      msg('{chance} if pressed to the end of Tension', { chance: percent(toEnd(), digits) }),
    ],
    results: () => attemptResults(now ?? toEnd()),
  };
}

export interface Hurdle {
  readonly difficulty: number;
  readonly rounds: number;
  /** A d20 is yet to be added to the difficulty. */
  readonly isRolled?: boolean;
  readonly against?: Message;
}

/** The odds of an attempt, and of pressing on to the end. `later` is the bonus of the attempts after this one. */
export function attemptForecast(
  world: World,
  bonus: readonly Part[],
  { difficulty, rounds, isRolled, against = word(String(difficulty)) }: Hurdle,
  { hasReroll = false, later = bonus },
): Forecast & Figures {
  const over = (chance: (difficulty: number) => number) =>
    isRolled ? sum(Array.from({ length: 20 }, (_, at) => chance(difficulty + at + 1))) / 20 : chance(difficulty);
  const miss = (one: number) => 1 - chanceToRoll(one - bonusOf(bonus));
  return taskForecast({
    bonus,
    against,
    now: over((one) => chanceToRoll(one - bonusOf(bonus))),
    withReroll: hasReroll ? over((one) => 1 - miss(one) ** 2) : undefined,
    toEnd() {
      const afterFailure = pressingOn(rolkornOptions(world).tensionCost);
      return over((one) => 1 - miss(one) * (1 - afterFailure(one - bonusOf(later), rounds)));
    },
  });
}

export function conflictForecast(
  world: World,
  sides: readonly [Roller, Roller],
  { rounds, played, tally, carried }: Pick<Conflict, 'rounds' | 'played' | 'tally' | 'carried'>,
): Forecast {
  const [first, second] = [sides[0].actor.name, sides[1].actor.name];
  const lead = bonusOf(sides[0].parts) - bonusOf(sides[1].parts);
  const round = exchangeOdds(lead + carried[0] - carried[1]);
  const standing = { lead, carried: carried[0] - carried[1], tally: tally[0] - tally[1], roundsLeft: rounds - played };
  const rollOf = (index: 0 | 1) =>
    `${sides[index].actor.name} d20 ${signed(bonusOf(sides[index].parts) + carried[index])}`;
  const shares = (odds: WinTieLoss, digits = 1) => {
    const [a = '', level = '', b = ''] = odds.map((chance) => percent(chance, digits));
    return { first, second, a, level, b };
  };
  return {
    brief: () => word(`${percent(round[0])} : ${percent(round[2])}`),
    summary: () => msg('{first} {a} · tie {level} · {second} {b}', shares(round)),
    lines(digits) {
      const overall = conflictOdds(standing, rolkornOptions(world));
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
