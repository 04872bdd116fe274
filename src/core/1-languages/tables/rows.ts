import { linkedWordsOf, wordsOf } from '../markdown/words';
import { oneLine, type SourceLine } from '../text';
import { dieAbove, dieCalledFor, impliedDie, reachOf, settleDigits } from './die';
import { endsOf, readKeyColumn, readKeys } from './keys';
import type { Cell, KeyRange, Row, Table, TableDie } from './table';

/** A row as it is written: its key, and the Markdown of its results. */
export interface WrittenRow {
  readonly key: SourceLine;
  readonly results: readonly string[];
}

/** One line of a Markdown table. */
export type Cells = readonly SourceLine[];

export const wordsIn = (cell?: SourceLine) => oneLine(wordsOf(cell?.text ?? ''));
export const isEmpty = ({ text }: SourceLine) => /^[\s*_–—-]*$/.test(text);
export const cellAt = (cells: Cells, index: number) => cells[index] ?? { from: cells[0]?.from ?? 0, text: '' };

/** The rows with one column for their keys and some others for their results. */
export function rowsKeyedAt(body: readonly Cells[], at: number, columns: readonly number[]): WrittenRow[] {
  return body.map((row) => ({ key: cellAt(row, at), results: columns.map((column) => row[column]?.text ?? '') }));
}

/** Joins each row that has no key to the one above, as a table copied from a printed page needs. */
export function unwrapped(rows: readonly WrittenRow[]): WrittenRow[] {
  const whole: WrittenRow[] = [];
  for (const row of rows) {
    const above = isEmpty(row.key) ? whole.pop() : undefined;
    const joined = (text: string, column: number) => `${text} ${row.results[column] ?? ''}`.trim();
    whole.push(above ? { key: above.key, results: above.results.map(joined) } : row);
  }
  return whole;
}

export function isBlankCell(cell: Cell | undefined): boolean {
  return typeof cell !== 'object' && !linkedWordsOf(cell ?? '').trim();
}

export function rowOf({ key, results }: WrittenRow, keys: readonly KeyRange[] = []): Row {
  return { from: key.from, to: key.from + key.text.length, keys, cells: results };
}

export function keysOf(rows: readonly WrittenRow[], die?: string): KeyRange[] {
  return rows.flatMap(({ key }) => readKeys(key.text, die));
}

/** Reads the keys of rows that are rolled with this die. */
export function keyedRows(written: readonly WrittenRow[], { die, modifier, problem }: TableDie) {
  const keys = readKeyColumn(written, die);
  const rows = written.map((row, index) => rowOf(row, keys[index]));
  return { keyed: true, die: die && settleDigits(die, () => keysOf(written, die)), modifier, problem, rows };
}

/** Whether rows with no keys are as many as the totals of 2d4, 2d6, 2d8, 3d6, 2d10 or 2d12. */
export const mayBeTotals = (rows: number) => [7, 11, 15, 16, 19, 23].includes(rows);

/** The clues from which a die is inferred, for a table or a list whose header names none. */
interface Clues {
  /** The rows with their written keys. `columns` names the columns other than the keys'. */
  keyed?(): readonly WrittenRow[] | undefined;
  readonly columns?: readonly string[];
  /** The rows with the numbers of a numbered list. */
  numbered?(): readonly WrittenRow[] | undefined;
  /** The header says that the table is rolled on. */
  readonly rolled?: boolean;
  /** The header says that the keys are looked up, as levels are. They then imply no die. */
  readonly lookedUp?: boolean;
}

/** Makes a table's `below` function. Its last result is cached, so an edit elsewhere leaves the same object. */
export function readingBelow(plain: Table, clues: Clues): (words: string) => Table {
  const read = (words: string): Table => {
    const keyed = clues.keyed?.();
    const rows = keyed ?? clues.numbered?.();
    const reading = (rows && byKeys(rows, words, clues)) ?? (keyed ? undefined : byPlace(plain, words));
    const { from, to, id, part } = plain;
    return reading ? { from, to, id, part, columns: clues.columns ?? plain.columns, ...reading } : plain;
  };
  let last: { words: string; table: Table } | undefined;
  return (words) => (last?.words === words ? last : (last = { words, table: read(words) })).table;
}

/** Reads keyed rows with the die that the words above name, or else with the one that the keys imply. */
function byKeys(rows: readonly WrittenRow[], words: string, { rolled = false, lookedUp }: Clues) {
  const keys = keysOf(rows);
  const [low, high] = endsOf(keys);
  const usual = impliedDie(keys, rolled);
  // A key such as "otherwise" may stand for any number of faces, so a table with one implies no certain die.
  const implied = usual && (!lookedUp && rows.every(({ key }) => readKeys(key.text).length) ? usual : {});
  // The keys need only cover most of the die's range, since a row may be missing or mistyped.
  const nearly = ([least, most]: KeyRange) =>
    Math.min(high, most) - Math.max(low, least) >= 0.7 * Math.max(high - low, most - least);
  const isOpen = !Number.isFinite(high - low);
  const named =
    dieAbove(words, (die) => (isOpen ? readKeyColumn(rows, die).flat() : keysOf(rows, die))) ??
    (implied && dieCalledFor(words, nearly));
  const die = named ?? implied;
  return die && { headed: rolled || named !== undefined, ...keyedRows(rows, die) };
}

/** Gives keys to rows that have none: eleven rows under "Road (2d6)" stand for the totals 2 to 12. */
function byPlace(plain: Table, words: string) {
  const called = dieCalledFor(words, ([least, most]) => least > 1 && most - least + 1 === plain.rows.length);
  const [least] = reachOf(called?.die) ?? [];
  if (least === undefined) return undefined;
  const rows = plain.rows.map((row, place): Row => ({ ...row, keys: [[least + place, least + place]] }));
  return { ...called, keyed: true, rows };
}
