import { msg, type Message } from './message';
import { refuse } from './problem';

export const LIMITS = {
  noteSize: 10 * 1024 * 1024,
  noteBlocks: 150_000,
  promptLength: 4000,
  nameLength: 200,
  yamlSize: 1024 * 1024,
  yamlDepth: 64,
  dicePerTerm: 999,
  diceDepth: 4,
  draws: 10_000,
  oddsSteps: 2_000_000,
  outcomes: 50_000,
  formulaLength: 500,
  formulaDepth: 16,
  number: 1_000_000,
  pool: 100,
  rounds: 100,
  days: 100,
  parts: 100,
  foes: 1000,
  tableDepth: 32,
  tableDraws: 1000,
} as const;

type Limit = keyof typeof LIMITS;

const WORDING: Record<Limit, (max: number) => Message> = {
  noteSize: () => msg('The note is over the limit of 10 MB.'),
  noteBlocks: (max) => msg('The note is over the limit of {max} paragraphs and list items.', { max }),
  promptLength: (max) => msg('The prompt is over the limit of {max} characters.', { max }),
  nameLength: (max) => msg('A name is over the limit of {max} characters.', { max }),
  yamlSize: () => msg('The file is over the limit of 1 MB.'),
  yamlDepth: (max) => msg('The file nests deeper than the limit of {max} levels.', { max }),
  dicePerTerm: (max) => msg('The limit is {max} dice in one term.', { max }),
  diceDepth: (max) => msg('The limit is {max} levels of brackets in a roll.', { max }),
  draws: (max) => msg('The limit is {max} dice in one action.', { max }),
  oddsSteps: () => msg('It has too many outcomes to work out at once.'),
  outcomes: () => msg('It has too many outcomes to work out at once.'),
  formulaLength: (max) => msg('A formula is over the limit of {max} characters.', { max }),
  formulaDepth: (max) => msg('The limit is {max} levels of brackets, or of values that use each other.', { max }),
  number: (max) => msg('A number is over the limit of {max}.', { max }),
  pool: (max) => msg('The limit is {max} dice in a pool.', { max }),
  rounds: (max) => msg('The limit is {max} rounds.', { max }),
  days: (max) => msg('The limit is {max} days at once.', { max }),
  parts: (max) => msg('The limit is {max} parts in a box.', { max }),
  foes: (max) => msg('The limit is {max} foes in a combat.', { max }),
  tableDepth: (max) => msg('Tables roll each other past the limit of {max} levels. Is there a cycle?', { max }),
  tableDraws: (max) => msg('The limit is {max} table draws in one action.', { max }),
};

export function pastLimit(limit: Limit): Message {
  return WORDING[limit](LIMITS[limit]);
}

export function outsideLimits(text: string | number, min: number, max: number): Message {
  return msg('{text} is outside the limits: {min} to {max}.', { text, min, max });
}

export function withinLimit(limit: Limit, value: number): number {
  if (Math.abs(value) > LIMITS[limit]) refuse('limit', pastLimit(limit));
  return value;
}
