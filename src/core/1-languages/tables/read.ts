import type { Span } from '../problem';
import type { SourceLine } from '../text';
import { readGrid } from './grid';
import type { Cells } from './rows';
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

/** The tables among a paragraph's lines. A table ends at its block id or at the first line with no pipe. */
export function findTables(lines: readonly SourceLine[]): WrittenTable[] {
  const found: WrittenTable[] = [];
  for (let index = 0; index < lines.length - 1; index++) {
    const [head, rule] = [lines[index], lines[index + 1]];
    if (!head?.text.includes('|') || !rule?.text.includes('|') || !DELIMITER.test(rule.text)) continue;
    let end = index + 2;
    while (lines[end]?.text.includes('|')) end++;
    const body = lines.slice(index + 2, end);
    const last = body.at(-1) ?? rule;
    const trailing = body.length ? TRAILING_ID.exec(last.text) : null;
    if (trailing)
      body[body.length - 1] = { from: last.from, text: last.text.slice(0, last.text.lastIndexOf('^')).trimEnd() };
    const id = trailing?.[1] ?? blockId(lines[end]?.text ?? '');
    const rows = body.filter(({ text }) => !/^[\s|]*$|^[\s|:]*---[\s|:-]*$/.test(text)).map(cellsOf);
    const span = { from: head.from, to: last.from + last.text.length };
    found.push({ ...span, ...readGrid(cellsOf(head), rows, { ...span, id }) });
    index = end - 1;
  }
  return found;
}

const HTML_CELL = /<tr\b|<t[dh]\b([^<>]*)>([^]*?)(?=<\/?t(?:[dhr]|able|body|foot)\b)/gi;

/** The tables in a block of HTML. One with a cell that spans rows is skipped, since its columns may not line up. */
export function findHtmlTables({ from, text }: SourceLine): Table[] {
  return [...text.matchAll(/<table\b[^]*?(?:<\/table>|$)/gi)].flatMap(({ 0: table, index }) => {
    if (!/<\/table>$/i.test(table) || /rowspan\W*(?!1\b)\d|.<table/is.test(table)) return [];
    const all: SourceLine[][] = [];
    for (const { 1: attributes, 2: cell, index: at } of table.matchAll(HTML_CELL)) {
      const width = Math.min(Number(/colspan\W*(\d+)/i.exec(attributes ?? '')?.[1] ?? 1), 50);
      // A footnote's mark would run into the number before it.
      const words = cell
        ?.replace(/<sup\b[^<>]*>[^<>]*<\/sup>/gi, '')
        .replace(/\s+/g, ' ')
        .trim();
      if (words === undefined) all.push([]);
      else
        for (let part = 0; part < width; part++) all.at(-1)?.push({ from: from + index + at, text: part ? '' : words });
    }
    const [head, ...body] = all.filter(({ length }) => length);
    const isFootnote = ([first, ...rest]: Cells) => rest.length > 0 && !rest.some((cell) => cell.from !== first?.from);
    const rows = body.slice(0, body.findLastIndex((row) => !isFootnote(row)) + 1);
    return head ? readGrid(head, rows, { from: from + index, to: from + index + table.length }).tables : [];
  });
}
