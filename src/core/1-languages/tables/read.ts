import type { Span } from '../problem';
import { oneLine, type SourceLine } from '../text';
import { readGrid } from './grid';
import { holdsKey } from './keys';
import { cellAt, type Cells } from './rows';
import { TRAILING_ID, type Table } from './table';

const DELIMITER = /^\|?\s*:?-+:?\s*(?:\|\s*:?-+:?\s*)*\|?$/;

export function blockId(line: string): string | undefined {
  return /^\^([\p{L}\d_-]+)$/u.exec(line)?.[1];
}

/** A Markdown table as it stands in a paragraph. */
export interface WrittenTable extends Span {
  readonly tables: readonly Table[];
  /** The rows whose cells may hold prompts. */
  readonly rows: readonly Cells[];
}

/** Pipes inside code spans, wikilinks and `{this|that}` do not split a row, since Obsidian's users rarely escape them. */
const CELL_MARKS = /\\.|`(?:dice|roll|rdm|draw)[^`]*`|\[\[[^[\]]*\]\]|\{[^{}\s|]+(?:\|[^{}\s|]+)+\}|\|/g;

function cellsOf({ from, text }: SourceLine): SourceLine[] {
  const cells: SourceLine[] = [];
  let start = text.startsWith('|') ? 1 : 0;
  const close = (end: number) => {
    const raw = text.slice(start, end);
    cells.push({ from: from + end - raw.trimStart().length, text: raw.trim() });
    start = end + 1;
  };
  for (let mark; (mark = CELL_MARKS.exec(text));) if (mark[0] === '|' && mark.index >= start) close(mark.index);
  if (text.slice(start).trim() || !cells.length) close(text.length);
  return cells;
}

/** Converters from PDF stack several rows in one, with a line break between their keys and between their results. */
function unstacked(row: Cells): Cells[] {
  if (!row[0]?.text.includes('<br')) return [row];
  const [keys = [], ...results] = row.map(({ from, text }) =>
    text.split(/<br ?\/?>/).map((own) => ({ from, text: own })),
  );
  const isStack = keys.every(holdsKey) && results.every(({ length }) => length === keys.length);
  return isStack ? keys.map((key, at) => [key, ...results.map((cells) => cellAt(cells, at))]) : [row];
}

/** The cells of a table's lines, without its rules and blank rows. */
export function pipeRows(lines: readonly SourceLine[]): Cells[] {
  const [header = [], ...body] = lines
    .filter(({ text }, at) => !at || !/^[\s|]*$|^[\s|:]*-[\s|:-]*$/.test(text))
    .map(cellsOf);
  // Cells beyond the header are not shown, but those of an indented row are its whole result.
  const indented = (row: Cells) => [
    ...row.slice(0, header.length - 1),
    {
      ...cellAt(row, header.length - 1),
      text: row
        .slice(header.length - 1)
        .map(({ text }) => text)
        .join(': '),
    },
  ];
  return [
    header,
    ...body.map((row) => (row.length > header.length && !row[0]?.text ? indented(row) : row)).flatMap(unstacked),
  ];
}

/** The tables among a paragraph's lines. A table ends at its block id or at the first line with no pipe. */
export function findTables(lines: readonly SourceLine[]): WrittenTable[] {
  const found: WrittenTable[] = [];
  for (let index = 0; index < lines.length - 1; index++) {
    const [head, rule] = [lines[index], lines[index + 1]];
    if (!head?.text.includes('|') || !rule?.text.includes('|') || !DELIMITER.test(rule.text)) continue;
    let end = index + 2;
    const isRow = (at: number) => lines[at]?.text.includes('|');
    while (isRow(end) || (isRow(end + 1) && /^\d/.test(lines[end]?.text ?? ''))) end++;
    const body = lines.slice(index + 2, end);
    const last = body.at(-1) ?? rule;
    const trailing = body.length ? TRAILING_ID.exec(last.text) : null;
    if (trailing)
      body[body.length - 1] = { from: last.from, text: last.text.slice(0, last.text.lastIndexOf('^')).trimEnd() };
    const id = trailing?.[1] ?? blockId(lines[end]?.text ?? '');
    const span = { from: head.from, to: last.from + last.text.length };
    found.push({ ...span, ...readGrid(pipeRows([head, ...body]), { ...span, id }) });
    index = end - 1;
  }
  return found;
}

const HTML_CELL = /<tr\b|<t[dh]\b([^<>]*)>([^]*?)(?=<\/?t(?:[dhr]|able|head|body|foot)\b)/gi;

const spanOf = (name: string, attributes: string) =>
  Math.min(Number(new RegExp(`${name}span\\W*([1-9]\\d*)`, 'i').exec(attributes)?.[1] ?? 1), 120);

/** The cells of an HTML table. One that spans rows stands in each of them, and one that spans columns in the first. */
export function htmlRows({ from, text }: SourceLine): Cells[] {
  const rows: SourceLine[][] = [];
  let [row, column] = [0, 0];
  for (const { 1: attributes = '', 2: cell, index } of text.matchAll(HTML_CELL)) {
    if (cell === undefined) {
      [row, column] = [row + Math.sign(column), 0];
      continue;
    }
    while (rows[row]?.[column]) column++;
    // A footnote's mark would run into the number before it.
    const words = oneLine(
      cell.replace(/<sup\b[^<>]*>[^<>]*<\/sup>|\n[ \t]*>/gi, ' ').replace(/<\/?(?:p|div|h\d|img)\b[^<>]*>/gi, ' '),
    );
    const [height, width] = attributes ? [spanOf('row', attributes), spanOf('col', attributes)] : [1, 1];
    for (let down = 0; down < height; down++)
      for (let across = 0; across < width && column + across <= 120; across++)
        (rows[row + down] ??= [])[column + across] = { from: from + index, text: across ? '' : words };
    column += width;
  }
  return rows.slice(0, row + 1).map((cells) => Array.from(cells, (_cell, at) => cellAt(cells, at)));
}
