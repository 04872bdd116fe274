import { once } from '../cached';
import type { Span } from '../problem';
import { diceNamedIn, headerDie, impliedDie, mayNameDie } from './die';
import { holdsKey, isEmpty, mostlyKeys, runOf } from './keys';
import { withKeys } from './list';
import { namesDie, readParts, sectionsOf } from './parts';
import {
  byPlace,
  cellAt,
  columnAt,
  keyedRows,
  lastResultOf,
  mayBeTotals,
  rowOf,
  rowsKeyedAt,
  wordsIn,
  type Cells,
  type WrittenRow,
} from './rows';
import type { Table } from './table';

/** Finds the random tables in a grid of cells. Unusual layouts are first rearranged into columns of keys. */

type Grid = readonly Cells[];

/** A wider table is not rolled on, since each column is compared with every other. A d100 across the top fits. */
const MOST_COLUMNS = 120;

/** The tables that a grid holds, and its rows that may hold prompts. The grid's first row is its header. */
export function readGrid(grid: Grid, place: Span & { readonly id?: string }, caption?: string) {
  if (grid.some(({ length }) => length > MOST_COLUMNS)) return { tables: [], rows: grid };
  const [header = [], ...body] = grid;
  const columns = header.map(wordsIn);
  const plain = once((): Table => ({
    ...place,
    columns,
    rows: rowsKeyedAt(body, 0, [...columns.keys()]).map((row) => rowOf(row)),
  }));
  const sections = sectionsOf(grid, caption);
  const read = (words: string): readonly Table[] => {
    // Most tables are not rolled on. Only one with keys in its first column may still be, through a link.
    const mayBeRolled =
      mayNameDie(words) || sections.some(({ title = '', header }) => mayNameDie(title) || header.some(namesDie));
    if (!mayBeRolled && !body.slice(0, 3).some(([first]) => /\d/.test(first?.text ?? ''))) return [plain()];
    const upright = readParts(sections, place, words);
    const crossed = upright.length < 2 && asCrossed(grid, words, () => upright[0] ?? plain());
    if (crossed) return [crossed];
    if (upright.some(({ headed, rows }) => headed && rows.some(({ keys }) => keys.length))) return upright;
    // A rearranged grid is only trusted where a die is named for it, or where it is a mere list.
    for (const rearrange of mayBeRolled || columns.length === 1 ? [turned, withKeysApart] : []) {
      const tables = readParts(sectionsOf(rearrange(grid), caption), place, words);
      if (tables.length && (columns.length === 1 || tables.every(({ headed }) => headed))) return tables;
    }
    const counted =
      !mostlyKeys(columnAt(body, 0)) && byPlace(plain(), `${mayBeTotals(body.length) ? words : ''}\n${columns[0]}`);
    return counted ? [counted] : upright.length ? upright : [plain()];
  };
  const own = sections.some(({ header }) => header.some(({ text }) => headerDie(text))) ? read('') : [];
  const below = lastResultOf(read);
  if (!own.some(({ headed }) => headed)) return { tables: [{ ...plain(), below }], rows: grid };
  // The words above may still tell how keys across the top are rolled.
  const tables = own.length === 1 && holdsKey(header[1]) ? own.map((table) => ({ ...table, below })) : own;
  return { tables, rows: sections.flatMap(({ rows }) => rows) };
}

/** A grid whose keys run along its rows, with rows and columns swapped. Any other grid gives no rows. */
function turned(grid: Grid): Grid {
  const rows = grid.filter((row) => row.filter((cell) => !isEmpty(cell)).length > 1);
  const [top = [], ...rest] = rows;
  const holdsRun = (row: Cells) => runOf(row.slice(holdsKey(row[0]) && row === top ? 0 : 1));
  if (top.length < 3 || !rest.length || rows.length > MOST_COLUMNS || !(holdsRun(top) ?? rest.every(holdsRun)))
    return [];
  return top.map((_cell, column) => rows.map((row) => cellAt(row, column)));
}

/** A grid whose cells open with their keys, as in `1. Noble`, with those keys in columns of their own. */
function withKeysApart([header = [], ...body]: Grid): Grid {
  const keyed = header
    .map((_cell, column) => withKeys(body.map((row) => cellAt(row, column))))
    .map((rows) => (rows?.length === body.length ? rows : undefined));
  if (!keyed[0]) return [];
  const top = header.flatMap((cell, column) => {
    const die = headerDie(cell.text);
    const texts = !keyed[column] ? [cell.text] : die ? [cell.text, die.name] : ['', cell.text];
    return texts.map((text) => ({ ...cell, text }));
  });
  const split = (row: Cells, index: number) =>
    header.flatMap((_cell, column) => {
      const own = keyed[column]?.[index];
      return own ? [own.key, { ...own.key, text: own.results[0] ?? '' }] : cellAt(row, column);
    });
  return [top, ...body.map(split)];
}

/**
 * A grid with one die down its side and another across its top, which together pick one cell. The corner or the words
 * above must name those dice, since columns headed 1, 2 and 3 may as well be levels. The top's die may go unnamed
 * where the columns are equal shares of a small die, such as `1-2`, `3-4` and `5-6`.
 */
function asCrossed([header = [], ...body]: Grid, words: string, byRows: () => Table): Table | undefined {
  const [corner, ...tops] = header;
  const dieOver = (cells: Cells) => (cells.length > 1 ? impliedDie(runOf(cells) ?? [], true)?.die : undefined);
  const across = dieOver(tops);
  const down =
    across && (dieOver(columnAt(body, 0)) ?? (mostlyKeys(columnAt(body, 0)) && diceNamedIn(corner?.text ?? '')[0]));
  if (!across || !down) return undefined;
  const spellings = [`${down} ${across}`, `${across} ${down}`, down + across.slice(1)];
  if (down === across) spellings.push(down, `2${down}`);
  const widths = new Set(runOf(tops)?.map(([low, high]) => high - low));
  const isShared = /^d(?:[468]|1[02])$/.test(across) && widths.size === 1 && !widths.has(0);
  if (isShared && !/level|lvl|tier|уров/i.test(`${corner?.text} ${words}`)) spellings.push(down);
  if (![corner?.text ?? '', words].some((text) => spellings.includes(diceNamedIn(text).join(' ')))) return undefined;

  const { from, to, id } = byRows();
  const part = (die: string, rows: WrittenRow[]): Table => ({ from, to, columns: [''], ...keyedRows(rows, { die }) });
  const sides = part(
    down,
    body.map((row) => ({ key: cellAt(row, 0), results: [row.slice(1).map(wordsIn).join(' / ')] })),
  );
  const rows = sides.rows.map((row, index) => {
    const cells = tops.map((key, at) => ({ key, results: [body[index]?.[at + 1]?.text ?? ''] }));
    return { ...row, next: part(across, cells) };
  });
  return { ...sides, rows, id, headed: true, byRows: byRows() };
}
