import type { Addend, Draw } from '../../1-languages/dice/dice';
import { signed } from '../../1-languages/text';
import { BRACKETED, printLineName, quoted, QUOTED, readName, unescaped } from '../prompts/syntax';
import type { Pair, Part } from './event';
import { codec, type Codec } from './template';

/** How the usual kinds of value are written in a record's lines. */

const numbers = (text: string) => (text.match(/[+-]? ?\d+/g) ?? []).map((item) => Number(item.replace(' ', '')) + 0);

export const INT = codec<number>(String.raw`-?\d{1,15}`, Number, String);
export const DECIMAL = codec<number>(String.raw`-?\d{1,15}(?:\.\d{1,20})?`, Number, String);
export const SIGNED = codec<number>(String.raw`[+-]?\d{1,15}`, Number, signed);
export const NAME = codec<string>(String.raw`${BRACKETED}|\p{L}[^,;()"[\]{}:=→+]{0,199}?`, readName, printLineName);
export const TEXT = codec<string>(QUOTED, (source) => unescaped(source.slice(1, -1)), quoted);
export const JSON_TEXT = codec<string>(QUOTED, (source) => String(JSON.parse(source)), JSON.stringify);

/** Any number of bonuses and penalties: ` + 2 - 1`. */
export const BONUS = codec<readonly number[]>(String.raw`(?: ?[+-] ?\d{1,15})*`, numbers, (values) =>
  values.map((value) => (value < 0 ? ` - ${-value}` : ` + ${value}`)).join(''),
);

export function pairOf(half: Codec<number>, between: string): Codec<Pair> {
  return codec<Pair>(
    `(?:${half.pattern})${between}(?:${half.pattern})`,
    (source) => source.split(between).map(half.read) as [number, number],
    (values) => values.map(half.print).join(between),
  );
}

/** A number before and after a change: `3 → 2`. */
export const BEFORE_AFTER = pairOf(INT, ' → ');

const ONE_PART = new RegExp(String.raw`(?:^| ?([+-]) )(?:(${NAME.pattern}) )?(\d+)(?=$| [+-] )`, 'gu');
const readParts = (source: string): Part[] =>
  [...source.matchAll(ONE_PART)].map(([, sign, who = '', value]) => ({
    name: readName(who),
    value: Number(`${sign ?? ''}${value}`) + 0,
  }));
const printPart = ({ name, value }: Part) =>
  `${value < 0 ? ' - ' : ' + '}${name && `${printLineName(name)} `}${Math.abs(value)}`;

/** One named number that is added or taken off: ` + crowbar 2`. */
export const PART = codec<Part>(
  String.raw` [+-] (?:(?:${NAME.pattern}) )?\d{1,15}`,
  (source) => readParts(source)[0] ?? { name: '', value: 0 },
  printPart,
);

/** A sum of numbers, some with names: `rope 2 + 1`. */
export const PARTS = codec<readonly Part[]>(String.raw`(?:- )?[\p{L}\d[].*\d|\d`, readParts, (all) =>
  all
    .map(printPart)
    .join('')
    .replace(/^ (?:\+ )?/, ''),
);

/** Dice and the faces that they showed: `2d6 3 5`. */
export const DRAW = codec<Draw>(
  String.raw`\d*d\d+(?: \d+)+`,
  (source) => {
    const [die = '', ...faces] = source.trim().split(' ');
    return { sides: Number(die.split('d')[1]), faces: faces.map(Number) };
  },
  ({ sides, faces }) => `${faces.length > 1 ? faces.length : ''}d${sides} ${faces.join(' ')}`,
);

const FATE_SIGNS = '-0+';

/** Dice with their faces, Fate dice included: `2d6 3 5` or `4dF + - 0 +`. */
const ANY_DRAW = codec<Draw>(
  String.raw`(?:${DRAW.pattern}|\d*dF(?: [-0+])+)`,
  (source) => {
    const signs = source.split('dF ')[1]?.split(' ');
    return signs
      ? { sides: 3, faces: signs.map((sign) => FATE_SIGNS.indexOf(sign) + 1), fudge: true }
      : DRAW.read(source);
  },
  (draw) =>
    draw.fudge
      ? DRAW.print(draw)
          .replace('d3', 'dF')
          .replace(/(?<= )\d/g, (face) => FATE_SIGNS.charAt(Number(face) - 1))
      : DRAW.print(draw),
);

export const DRAWS = codec<readonly Draw[]>(
  `${ANY_DRAW.pattern}(?:, ${ANY_DRAW.pattern})*`,
  (source) => source.split(',').map(ANY_DRAW.read),
  (all) => all.map(ANY_DRAW.print).join(', '),
);

const ADDEND = String.raw`(?:${DRAW.pattern}(?: as d66)?|\d+)`;

const printAddend = ({ sign, draw, value, d66 }: Addend) =>
  `${sign < 0 ? '-' : '+'} ${draw ? DRAW.print(draw) : value}${d66 ? ' as d66' : ''}`;

/** The terms of a plain sum of dice: `2d6 3 5 + 1`. */
export const ADDENDS = codec<readonly Addend[]>(
  `(?:- )?${ADDEND}(?: [+-] ${ADDEND})*`,
  (source) =>
    source.split(/ (?=[+-] )/).map((item) => {
      const [sign, body] = [item.startsWith('-') ? -1 : 1, item.replace(/^[+-] | as d66$/g, '')] as const;
      return body.includes('d')
        ? { sign, draw: DRAW.read(body), ...(item.endsWith('as d66') && { d66: true }) }
        : { sign, value: Number(body) };
    }),
  (all) => all.map(printAddend).join(' ').replace(/^\+ /, ''),
);

/** Some of these words, with commas between them. */
export function listOf<T extends string>(words: readonly T[]): Codec<readonly T[]> {
  const one = `(?:${words.join('|')})`;
  return codec<readonly T[]>(
    `${one}(?:, ${one})*`,
    (source) => source.split(', ') as T[],
    (all) => all.join(', '),
  );
}
