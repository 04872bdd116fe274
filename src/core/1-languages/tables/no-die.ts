import { alike } from '../groups';
import type { Span } from '../problem';
import { sum } from '../text';
import { diceNamedIn, headerDie, impliedDie, saysRoll } from './die';
import { endsOf, mostlyKeys, overlap, readKeys, unbroken } from './keys';
import { withKeys } from './list';
import {
  cellAt,
  isEmpty,
  keyedRows,
  keysOf,
  mayBeTotals,
  readingBelow,
  rowOf,
  rowsKeyedAt,
  unwrapped,
  wordsIn,
  type Cells,
  type WrittenRow,
} from './rows';
import { partName, type KeyRange, type Table } from './table';

/** Markdown tables whose header names no die. Their keys, and the words above them, may still imply one. */

/** A table with a column of keys for each of several occasions, such as Day and Night, is one table for each. */
export function withNoDie(header: Cells, body: readonly Cells[], place: Span): Table[] {
  const keysAt = (at: number) => runOf(body.map((row) => cellAt(row, at)).filter((cell) => !isEmpty(cell)));
  const first = keysAt(0);
  const count = first
    ? header.findIndex((cell, at) => !wordsIn(cell) || !alike(endsOf(keysAt(at) ?? []), endsOf(first)))
    : 0;
  const isRanged = (at: number) => keysAt(at)?.some(([low, high]) => low < high);
  if (count < 2 || !(isRanged(0) || isRanged(1))) return [asCrossed(header, body, asOneTable(header, body, place))];
  return header.slice(0, count).map((cell, index) => {
    const own = (row: Cells) => [cellAt(row, index), ...row.slice(count)];
    const part = { name: partName(wordsIn(cell).replace(/ roll$/i, '')), index, choice: true };
    return asOneTable(
      own(header),
      body.map(own).filter((row) => !isEmpty(cellAt(row, 0))),
      { ...place, part },
    );
  });
}

/** The header of a column of numbers that somebody has, and that nobody rolls. */
const MEASURE =
  /(?<!\p{L})(?:(?:level|lvl|score|rank|tier|rating|challenge|cr|dc|xp|age|size|distance|depth|player|character|pc)s?|уров\p{L}+|значение|ранг|опасность|возраст)(?!\p{L})/iu;

function asOneTable(header: Cells, body: readonly Cells[], place: Span & Pick<Table, 'part'>): Table {
  const columns = header.map(wordsIn);
  const plain: Table = { ...place, columns, rows: rowsKeyedAt(body, 0, [...columns.keys()]).map((row) => rowOf(row)) };
  if (columns.length === 1) return asList(plain, body);
  const hasKeys = (column: number) =>
    mostlyKeys(body.flatMap((row) => (isEmpty(cellAt(row, column)) ? [] : cellAt(row, column).text)));
  // A column after the first whose numbers go both up and down is a log of past rolls, and holds no keys.
  const isLog = (column: number) => {
    const lows = keysOf(rowsKeyedAt(body, column, [])).map(([low]) => low);
    return column > 0 && new Set(lows.slice(1).map((low, at) => low > (lows[at] ?? 0))).size > 1;
  };
  const rolled = columns.findIndex((name, column) => saysRoll(name) && hasKeys(column) && !isLog(column));
  if (rolled < 0 && !hasKeys(0)) return mayBeTotals(body.length) ? { ...plain, below: readingBelow(plain, {}) } : plain;
  const at = Math.max(0, rolled);
  const rowsOf = (width: number) => {
    const starts = [...columns.keys()].filter((column) => column % width === 0);
    const whole = starts.flatMap((start) => body.map((row) => row.slice(start, start + width)));
    return unwrapped(rowsKeyedAt(whole, at, [...Array(width).keys()].toSpliced(at, 1)));
  };
  // Halves that stand side by side repeat their header, and their keys do not overlap.
  const repeats = (width: number) => columns.every((name, column) => name === columns[column % width]);
  const half = [...columns.keys()].find((some) => some > Math.max(1, at) && repeats(some));
  const keys = half ? keysOf(rowsOf(half)) : [];
  const width = half && keys.length > body.length && !overlap(keys) ? half : columns.length;
  const clues = {
    keyed: () => byShares(rowsOf(width)),
    columns: columns.slice(0, width).toSpliced(at, 1),
    rolled: rolled >= 0,
    lookedUp: MEASURE.test(columns[at] ?? ''),
  };
  return { ...plain, below: readingBelow(plain, clues) };
}

/** Reads a table of one column as a list, with its header in the place of a heading. */
function asList(plain: Table, body: readonly Cells[]): Table {
  const [name = ''] = plain.columns;
  const whole = { ...plain, headed: headerDie(name)?.die?.replace(/^1?d/, '') === String(body.length) || undefined };
  const below = readingBelow(whole, { keyed: () => withKeys(body.map((row) => cellAt(row, 0))) });
  return { ...whole, below: (words) => below(`${name} ${words}`) };
}

/** Turns keys such as `50%`, `30%` and `20%` into ranges of a d100. */
function byShares(rows: readonly WrittenRow[]): readonly WrittenRow[] {
  const shares = rows.map(({ key }) => Number(/^(\d+) ?%$/.exec(wordsIn(key))?.[1]));
  if (sum(shares) !== 100) return rows;
  let taken = 0;
  return rows.map((row, at) => ({ ...row, key: { ...row.key, text: `${taken + 1}-${(taken += shares[at] ?? 0)}` } }));
}

/** The keys of some cells, if every cell holds keys and together they leave no gap. */
function runOf(cells: Cells): KeyRange[] | undefined {
  if (cells.length < 2 || !cells.every(({ text }) => readKeys(text).length)) return undefined;
  const keys = cells.flatMap(({ text }) => readKeys(text));
  return unbroken(keys) ? keys : undefined;
}

/**
 * A grid with one die down its side and another across its top, which together pick one cell. The corner or the words
 * above must name those dice, since columns headed 1, 2 and 3 may as well be levels. `plain` is its reading row by row.
 */
export function asCrossed([corner, ...tops]: Cells, body: readonly Cells[], plain: Table): Table {
  const dieOver = (cells: Cells) => impliedDie(runOf(cells) ?? [], true)?.die;
  const across = dieOver(tops);
  const down = across && dieOver(body.map((row) => cellAt(row, 0)));
  if (!across || !down) return plain;
  const spellings = [`${down} ${across}`, `${across} ${down}`, down + across.slice(1)];
  if (down === across) spellings.push(down, `2${down}`);
  const namesThem = (words: string) => spellings.includes(diceNamedIn(words).join(' '));

  const { from, to, id } = plain;
  const part = (die: string, rows: WrittenRow[]): Table => ({ from, to, columns: [''], ...keyedRows(rows, { die }) });
  const sides = part(
    down,
    body.map((row) => ({ key: cellAt(row, 0), results: [row.slice(1).map(wordsIn).join(' / ')] })),
  );
  const rows = sides.rows.map((row, index) => {
    const cells = tops.map((key, at) => ({ key, results: [body[index]?.[at + 1]?.text ?? ''] }));
    return { ...row, next: part(across, cells) };
  });
  const crossed = { ...sides, rows, id, headed: true, byRows: plain.below?.('') ?? plain };
  if (namesThem(corner?.text ?? '')) return crossed;
  const below = (words: string) => (namesThem(words) ? crossed : (plain.below?.(words) ?? plain));
  return plain.headed ? plain : { ...plain, below };
}
