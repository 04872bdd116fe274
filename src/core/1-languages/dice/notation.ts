import { withinLimit } from '../limits';
import { msg } from '../message';
import { refuse } from '../problem';
import { plainMarks, sum } from '../text';
import { addendValue, type Addend } from './dice';
import { added, negated } from './expression';
import type * as Library from './library';
import type { Roll, SumTerm } from './roll';
import { TOTAL, type Pool } from './term';

/** Dice notation as typed (`2D6 − 1`, `к20`, `d%`, `d4 x 10`) in the one spelling that the dice read. */
export function tidyNotation(typed: string): string {
  return tidySpelling(typed).replace(/(?<=\d) ?[xх] ?(?=\d)/g, '*');
}

/** The part of `tidyNotation` that is safe for other tools' rolls. It leaves `x` alone, which explodes a die in Foundry. */
export function tidySpelling(typed: string): string {
  return (
    plainMarks(typed)
      .toLowerCase()
      .replace(/[кд]/g, 'd')
      .replace(/×/g, '*')
      // A gap between digits stays, so that `2d6 3` is an error and never `2d63`.
      .replace(/(?<!\d)\s+|\s+(?!\d)/g, '')
      .replace(/d%/g, 'd100')
      .replace(/df/g, 'dF')
      .replace(/\+-|-\+/g, '-')
      .replace(/--/g, '+')
  );
}

const TERM = String.raw`(?:\d*d(?:\d+|\(66\))|\d+)`;
const SUM = new RegExp(`^[+-]?${TERM}(?:[+-]${TERM})*$`);

/** Whether notation is only dice and numbers that are added or subtracted. */
export function isSum(notation: string): boolean {
  return SUM.test(notation);
}

/** `d66` is two d6 read as tens and units, so a die that really has 66 faces is spelled apart. */
export const D66_FACES = 'd(66)';

// The bundler resolves this call. The library is large, so it is loaded by the first roll that is more than a sum.
declare const require: (id: './library') => typeof Library;

/** Checks notation and its limits without drawing a die. */
export function readNotation(typed: string): Roll {
  const notation = tidyNotation(typed);
  for (const [, count] of notation.matchAll(/(?<![\dd])(\d+)d[\dF(]/g)) withinLimit('dicePerTerm', Number(count));
  for (const [number] of notation.matchAll(/\d+/g)) withinLimit('number', Number(number));
  if (isSum(notation)) return readSum(notation);
  if (!/d[\dF(]/.test(notation))
    refuse('syntax', msg('“{text}” is not dice notation, such as 2d6+1.', { text: typed }), { culprit: typed });
  if (/d66(?!\d)/.test(notation)) {
    refuse('unsupported', msg('A d66 can only be added or subtracted. For a die with 66 faces, write d(66).'));
  }
  return require('./library').compile(notation, typed);
}

function readSum(notation: string): Roll {
  const terms = [...notation.matchAll(/([+-]?)(?:(\d*)d(\(?)(\d+)\)?|(\d+))/g)].map(
    ([text, mark, count, bracket, sides, number]): SumTerm => {
      const sign = mark === '-' ? -1 : 1;
      if (number !== undefined) return { sign, count: Number(number) };
      const term = { sign, count: Number(count || 1), sides: Number(sides) } as const;
      if (!term.count || !term.sides) refuse('syntax', msg('“{text}” has no dice or no faces.', { text }));
      return term.sides === 66 && !bracket ? { ...term, sides: 6, d66: true } : term;
    },
  );
  const drawn = ({ count, sides, d66 }: SumTerm) => (sides ? count * (d66 ? 2 : 1) : 0);
  withinLimit('draws', sum(terms.map(drawn)));
  const pools = terms.map(({ count, sides, d66 }): Pool | undefined =>
    sides ? { kind: 'pool', count, ...(d66 ? { sides: 36, faces: 'd66' } : { sides }) } : undefined,
  );
  const parts = terms.map(({ sign, count }, index) => {
    const term = pools[index];
    const part = term ? { term, measure: TOTAL } : count;
    return sign < 0 ? negated(part) : part;
  });
  return {
    notation,
    terms,
    total: added(...parts),
    roll(dice, call, shown) {
      const addends = terms.map((term, index): Addend => {
        const { sign, count, sides, d66 } = term;
        const pool = pools[index];
        if (!sides || !pool) return { sign, value: count };
        const faces = dice(drawn(term), sides, call);
        const values = d66 ? faces.flatMap((face, at) => (at % 2 ? [Number(faces[at - 1]) * 10 + face] : [])) : faces;
        shown?.set(
          pool,
          values.map((value) => ({ value, score: value })),
        );
        return { sign, draw: { sides, faces }, ...(d66 && { d66 }) };
      });
      return { addends, total: sum(addends.map(addendValue)) };
    },
  };
}
