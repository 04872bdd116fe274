import { msg, word, type Message } from '../../core/1-languages/message';
import { percent, reasons } from '../../core/2-model/cards/phrases';
import type { Forecast } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import type { Part } from '../../core/2-model/records/event';
import { attemptResults, chanceToRoll, overD20 } from '../../tools/backgrounds/attempt';
import { bonusOf } from '../../tools/backgrounds/roller';
import { rolkornOptions } from './options';
import { pressingOn } from './rules/tension';

interface Figures {
  readonly bonus: readonly Part[];
  readonly against: Message;
  /** The chance of this attempt. Missing for a Tension roll, which is no attempt. */
  readonly now?: number;
  readonly withReroll?: number;
  /** The chance for a hero who always presses on. */
  readonly toEnd: () => number;
}

export interface TaskForecast extends Forecast, Figures {}

export function taskForecast(figures: Figures): TaskForecast {
  const { bonus, against, now, withReroll, toEnd } = figures;
  const brief = () =>
    now === undefined ? msg('{chance} to the end', { chance: percent(toEnd()) }) : word(percent(now));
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

export function attemptForecast(world: World, bonus: readonly Part[], hurdle: Hurdle, hasReroll = true): TaskForecast {
  const { difficulty, rounds, isRolled, against = word(String(difficulty)) } = hurdle;
  const need = difficulty - bonusOf(bonus);
  const over = (chance: (need: number) => number) => (isRolled ? overD20((face) => chance(need + face)) : chance(need));
  return taskForecast({
    bonus,
    against,
    now: over(chanceToRoll),
    withReroll: hasReroll ? over((one) => 1 - (1 - chanceToRoll(one)) ** 2) : undefined,
    toEnd() {
      const { fromAttempt } = pressingOn(rolkornOptions(world).tensionCost);
      return over((one) => fromAttempt(one, rounds));
    },
  });
}
