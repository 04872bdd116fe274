import { linkedWordsOf } from '../../core/1-languages/markdown/words';
import { endsOf, hasKey } from '../../core/1-languages/tables/keys';
import { isBlankCell } from '../../core/1-languages/tables/rows';
import type { Cell, LinkedTable, Row, Table } from '../../core/1-languages/tables/table';
import { oneLine } from '../../core/1-languages/text';
import { findPrompts } from '../../core/2-model/notes/inline';
import { action, type Action } from '../../core/2-model/prompts/action';
import type { Rules } from '../../core/2-model/rules';

/** What a table's rows say, and which row a total gives. */

/** A roll written inside a table's result. */
export interface InnerRoll {
  readonly source: string;
  readonly action?: Action;
}

/** A result's text while it is put together. Dice in it are rolled last, after every row is known. */
export type ResultText = readonly (string | { readonly dice: string })[];

export const joinedBy = (results: readonly ResultText[], mark: string): ResultText =>
  results.flatMap((result, index) => (index ? [mark, ...result] : result));

export const asWritten = (result: ResultText) =>
  oneLine(result.map((piece) => (typeof piece === 'string' ? piece : piece.dice)).join(''));

/** Dice in braces, as Obsidian's Randomness writes them in a result. */
const BRACED = /\{(\d*d\d+(?:[+*-]\d+)?)\}/g;

/** A result as its words and the rolls among them. */
function readCell(cell: Cell, rules: Rules): (string | InnerRoll)[] {
  if (typeof cell === 'object')
    return [cell.rolled ? { source: cell.shown, action: action('roll', { table: cell.rolled }) } : cell.shown];
  const text = cell.replace(BRACED, '[[$1]]');
  const rolls = findPrompts(text, rules).filter(({ prompt }) => (prompt.action?.verb ?? 'roll') === 'roll');
  const wordsAfter = (index: number) => linkedWordsOf(text.slice(rolls[index]?.to ?? 0, rolls[index + 1]?.from));
  const pieces = rolls.flatMap(({ from, to, prompt }, at) => [
    { ...prompt, source: text.slice(from, to) },
    wordsAfter(at),
  ]);
  return [wordsAfter(-1), ...pieces].filter(Boolean);
}

/** Gives the text for one piece of a cell. `index` is its place in the cell, and `column` the column's name. */
type ShowPiece = (piece: string | InnerRoll, index: number, column: string) => ResultText;

/** Some cells of a row, each after its column's name where there are several. */
export function shownRow(
  table: Table,
  row: Row,
  columns: readonly number[],
  rules: Rules,
  show: ShowPiece,
): ResultText {
  const named = (column: number) => {
    const [cell = '', name = ''] = [row.cells[column], table.columns[column]];
    const heading = columns.length > 1 && name ? `${name}:${isBlankCell(cell) ? '' : ' '}` : '';
    return [heading, ...readCell(cell, rules).flatMap((piece, index) => show(piece, index, name))];
  };
  return joinedBy(columns.map(named), '; ');
}

/** A row's text, in which each roll stands as an ellipsis or as the words that `forRoll` gives. */
export function rowText(
  table: Table,
  row: Row,
  columns: readonly number[],
  rules: Rules,
  forRoll?: (roll: InnerRoll) => string,
) {
  return asWritten(
    shownRow(table, row, columns, rules, (piece) => [typeof piece === 'string' ? piece : (forRoll?.(piece) ?? '…')]),
  );
}

/** The columns that a link reads: the one that it names, or else all. */
export function columnsOf({ table, column }: Pick<LinkedTable, 'table' | 'column'>): number[] {
  return column === undefined ? [...table.columns.keys()] : [column];
}

/** The rows to pick from in a table with no die. Rows that are blank in these columns are left out. */
export function filledRows({ rows }: Table, columns: readonly number[]): Row[] {
  const filled = rows.filter(({ cells }) => columns.some((at) => !isBlankCell(cells[at])));
  return filled.length ? filled : [...rows];
}

/** The row for a total. With `held`, a total past either end gives the first or the last row. */
export function rowFor({ keyed, rows }: Table, total: number, held: boolean): Row | undefined {
  const [low, high] = !held ? [total, total] : keyed ? endsOf(rows.flatMap(({ keys }) => keys)) : [1, rows.length];
  const within = Math.min(high, Math.max(low, total));
  return keyed ? rows.find((row) => hasKey(row, within)) : rows[within - 1];
}
