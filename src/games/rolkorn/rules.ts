import { onD4 } from '../../core/1-languages/dice/dice';
import { msg } from '../../core/1-languages/message';
import { sum } from '../../core/1-languages/text';
import type { Pair } from '../../core/2-model/records/event';
import { chanceToRoll } from '../../tools/backgrounds/attempt';
import type { RolkornOptions } from './options';

type TensionCost = RolkornOptions['tensionCost'];

const FACES = [1, 2, 3, 4];

export const TENSIONS = ['Getting Worse', 'Hard', 'Perseverance', 'Breakthrough'] as const;
export type TensionName = (typeof TENSIONS)[number];

export const TENSION_TABLE = {
  'Getting Worse': { shift: +3, lost: 3, tone: 'bad', meaning: msg('It goes badly: the next attempt is harder.') },
  Hard: { shift: -1, lost: 2, tone: 'mixed', meaning: msg('Slow going: the next attempt is a bit easier.') },
  Perseverance: { shift: -2, lost: 1, tone: 'mixed', meaning: msg('Effort tells: the next attempt is easier.') },
  Breakthrough: { shift: -3, lost: 0, tone: 'good', meaning: msg('An opening: the next attempt is far easier.') },
} as const;

type Pressure = Readonly<{ difficulty: number; rounds: number }>;

/** The difficulty and rounds after a Tension roll. Rounds stop at 0, so that adding one always reopens a defeat. */
export function afterTension({ difficulty, rounds }: Pressure, face: number, cost: TensionCost): Pressure {
  const { shift, lost } = TENSION_TABLE[onD4(TENSIONS, face)];
  return { difficulty: difficulty + shift, rounds: Math.max(0, rounds - (cost === 'flat' ? 1 : lost)) };
}

/** Needing more than this on the d20 would take 200 Breakthroughs, so it counts as no chance. That ends recursion. */
const HOPELESS = 3 * 200;

/** The chance to succeed in the end for a hero who has just failed, needs this roll on the d20, and always presses on. */
export function pressingOn(cost: TensionCost): (need: number, rounds: number) => number {
  const known = new Map<string, number>();
  return function afterFailure(need, rounds): number {
    const afterFace = (face: number) => {
      const next = afterTension({ difficulty: need, rounds }, face, cost);
      if (!next.rounds || next.difficulty > HOPELESS) return 0;
      const now = chanceToRoll(next.difficulty);
      return now === 1 ? 1 : now + (1 - now) * afterFailure(next.difficulty, next.rounds);
    };
    const chance = known.get(`${need} ${rounds}`) ?? sum(FACES.map(afterFace)) / 4;
    known.set(`${need} ${rounds}`, chance);
    return chance;
  };
}

/** The chances that the first side wins, that neither does, and that the second does. */
export type WinTieLoss = readonly [first: number, level: number, second: number];

/** What a Tension roll adds to a conflict loser's rolls. The table raises a difficulty, so its sign is flipped. */
export function tensionModifier(face: number): number {
  return -TENSION_TABLE[onD4(TENSIONS, face)].shift;
}

/** The index of the side with more, if either has. */
export function ahead([first, second]: Pair): 0 | 1 | undefined {
  return first === second ? undefined : first > second ? 0 : 1;
}

/** The odds of one exchange, where the first side's bonus is `lead` higher. */
export function exchangeOdds(lead: number): WinTieLoss {
  let [first, level] = [0, 0];
  for (let gap = -19; gap <= 19; gap++) {
    if (gap + lead > 0) first += 20 - Math.abs(gap);
    if (gap + lead === 0) level += 20 - Math.abs(gap);
  }
  return [first / 400, level / 400, (400 - first - level) / 400];
}

const LONGEST_FORECAST = 12;

/** Where a conflict stands. `lead`, `carried` and `tally` are each the first side's figure minus the second's. */
type Standing = Readonly<Record<'lead' | 'carried' | 'tally' | 'roundsLeft', number>>;

/** The odds of the whole conflict, if the backgrounds stay the same. A very long conflict is too slow to work out. */
export function conflictOdds(start: Standing, options: RolkornOptions): WinTieLoss | undefined {
  if (start.roundsLeft > LONGEST_FORECAST) return undefined;
  const known = new Map<string, WinTieLoss>();
  const mix = (...paths: (readonly [chance: number, odds: WinTieLoss])[]): WinTieLoss => {
    const total = (index: 0 | 1 | 2) => paths.reduce((all, [chance, odds]) => all + chance * odds[index], 0);
    return [total(0), total(1), total(2)];
  };
  const from = (carried: number, tally: number, left: number): WinTieLoss => {
    if (left === 0) return [Number(tally > 0), Number(tally === 0), Number(tally < 0)];
    const key = `${carried} ${tally} ${left}`;
    const cached = known.get(key);
    if (cached) return cached;
    const kept = options.conflictModifiers === 'sum' ? carried : 0;
    const won = (side: 1 | -1) =>
      mix(...FACES.map((face) => [1 / 4, from(kept - side * tensionModifier(face), tally + side, left - 1)] as const));
    const [first, level, second] = exchangeOdds(start.lead + carried);
    const spent = Number(options.conflictTies === 'stalemate');
    // A tie that changes nothing is rolled again until one side wins.
    const odds =
      !spent && kept === carried
        ? mix([first / (1 - level), won(1)], [second / (1 - level), won(-1)])
        : mix([first, won(1)], [second, won(-1)], [level, from(kept, tally, left - spent)]);
    known.set(key, odds);
    return odds;
  };
  return from(start.carried, start.tally, start.roundsLeft);
}
