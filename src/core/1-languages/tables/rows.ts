import { once } from '../cached';
import { linkedWordsOf, wordsOf } from '../markdown/words';
import { oneLine, type SourceLine } from '../text';
import { dieAbove, dieCalledFor, impliedDie, mayNameDie, reachOf, saysAtRandom, settleDigits } from './die';
import { endsOf, isEmpty, isLog, readKeyColumn, readKeys, unbroken } from './keys';
import type { Cell, KeyRange, Row, Table, TableDie } from './table';

/** A row as it is written: its key, and the Markdown of its results. */
export interface WrittenRow {
  readonly key: SourceLine;
  readonly results: readonly string[];
}

/** One line of a Markdown table. */
export type Cells = readonly SourceLine[];

export const wordsIn = (cell?: SourceLine) => oneLine(wordsOf(cell?.text ?? ''));
export const cellAt = (cells: Cells, index: number) => cells[index] ?? { from: cells[0]?.from ?? 0, text: '' };

/** The cells of a column that are not empty. */
export const columnAt = (rows: readonly Cells[], at: number) =>
  rows.map((row) => cellAt(row, at)).filter((cell) => !isEmpty(cell));

/** The rows with one column for their keys and some others for their results. */
export function rowsKeyedAt(body: readonly Cells[], at: number, columns: readonly number[]): WrittenRow[] {
  return body.map((row) => ({ key: cellAt(row, at), results: columns.map((column) => row[column]?.text ?? '') }));
}

/** A key in the middle of a result: after a line break or a stop, and a range, or bold, or followed by a mark. */
const RUN_IN_KEY =
  /(?:\n[ \t>]*|\s\|\s|(?<=[.;,:!)*_])\s)\s?(?=(\*\*)?(\d+(?: ?[–—-] ?\d+(?= )|(?: ?[–—-] ?\d+|\+)?(?=[.):] |\*\*)|(?<=\*\*\d+)(?= ))))/g;

/** Splits off rows that were run into the result above them, as in `1: Guard | 2: Smith`, if their keys come next. */
export function unmerged(rows: readonly WrittenRow[]): WrittenRow[] {
  const taken = once(() => new Set(keysOf(rows).map(([low]) => low)));
  return rows.flatMap((row) => {
    const [text = '', other] = row.results;
    if (other !== undefined || !/\d/.test(text)) return row;
    const split: WrittenRow[] = [];
    let [key, from, marks] = [row.key.text, 0, ''];
    for (const { 0: gap, 1: bold = '', 2: next = '', index } of text.matchAll(RUN_IN_KEY)) {
      const [[low], [, high]] = [endsOf(readKeys(next)), endsOf(readKeys(key))];
      // Only the first such key can start a row. After any other, the keys are those of a roll within the result.
      if (low !== high + 1 || taken().has(low)) break;
      split.push({ key: { ...row.key, text: key }, results: [marks + text.slice(from, index)] });
      const at = index + gap.length + bold.length + next.length;
      const [stop = ''] = /^[.):]?(?:\*\*)?[.):]? */.exec(text.slice(at, at + 8)) ?? [];
      [key, from, marks] = [next, at + stop.length, stop.includes('*') ? '' : bold];
    }
    return split.length ? [...split, { key: { ...row.key, text: key }, results: [marks + text.slice(from)] }] : row;
  });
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

const keysOfEach = (rows: readonly WrittenRow[], die?: string) =>
  readKeyColumn(
    rows.map(({ key }) => key),
    die,
  );

/** Reads the keys of rows that are rolled with this die. */
export function keyedRows(written: readonly WrittenRow[], { die, modifier, problem }: TableDie) {
  const keys = keysOfEach(written, die ?? '');
  const rows = written.map((row, index) => rowOf(row, keys[index]));
  return { keyed: true, die: die && settleDigits(die, () => keysOf(written, die)), modifier, problem, rows };
}

/** What the header of a column of keys says, where it names no die. */
export interface Clues {
  /** The header says that the table is rolled on. */
  readonly rolled?: boolean;
  /** The header says that the keys are looked up, as levels are. They then have no die. */
  readonly lookedUp?: boolean;
  /** The keys could be ordinary numbers, so they count only if the words above name their die. */
  readonly needsDie?: boolean;
}

/** Caches the last result of a table's `below` function, so that an edit elsewhere leaves the same objects. */
export function lastResultOf(read: (words: string) => readonly Table[]): (words: string) => readonly Table[] {
  let last: { words: string; tables: readonly Table[] } | undefined;
  return (words) => (last?.words === words ? last : (last = { words, tables: read(words) })).tables;
}

/** The die of keyed rows: the one that the words above name, or else the one that the keys imply. */
export function dieOfKeys(
  rows: readonly WrittenRow[],
  words: string,
  { rolled = false, lookedUp, needsDie }: Clues = {},
) {
  const keys = keysOf(rows);
  const [low, high] = endsOf(keys);
  const isDie = low === 1 && [4, 6, 8, 10, 12, 20, 100].includes(high) && !lookedUp && !needsDie;
  const isRolled = rolled || (isDie && saysAtRandom(words) && unbroken(keys));
  const usual = impliedDie(keys, isRolled);
  // A key such as "otherwise" may stand for any number of faces, so a table with one implies no certain die.
  const allKeyed = rows.every(({ key }) => readKeys(key.text).length);
  const implied = usual && (!lookedUp && allKeyed ? usual : {});
  // The keys need only cover most of the die's range, since a row may be missing or mistyped.
  const nearly = ([least, most]: KeyRange) =>
    Math.min(high, most) - Math.max(low, least) >= 0.7 * Math.max(high - low, most - least);
  const keysFor = (die?: string) => (allKeyed ? keysOf(rows, die) : keysOfEach(rows, die).flat());
  const named =
    lookedUp || !mayNameDie(words) || isLog(keysOfEach(rows).flat())
      ? undefined
      : (dieAbove(words, keysFor) ??
        (implied || rows.length > 6 ? dieCalledFor(words, nearly, implied !== undefined) : undefined));
  const die = named ?? (needsDie ? undefined : implied);
  return die && { ...die, headed: isRolled || named !== undefined };
}

/** Whether rows with no keys are as many as the totals of a usual die, or of 2d4, 2d6, 2d8, 3d6, 2d10 or 2d12. */
export const mayBeTotals = (rows: number) => [4, 6, 8, 10, 12, 20, 30, 50, 100, 7, 11, 15, 16, 19, 23].includes(rows);

/** Gives keys to rows that have none: eleven rows under "Road (2d6)" stand for the totals 2 to 12. */
export function byPlace({ from, to, id, columns, rows }: Table, words: string): Table | undefined {
  if (!mayNameDie(words)) return undefined;
  const called = dieCalledFor(words, ([least, most]) => most - least + 1 === rows.length);
  const [least] = reachOf(called?.die) ?? [];
  if (least === undefined || called?.modifier !== undefined) return undefined;
  const keyed = rows.map((row, place): Row => ({ ...row, keys: [[least + place, least + place]] }));
  return { from, to, id, columns, ...called, keyed: true, headed: true, rows: keyed };
}
