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
function cellsOf({ from, text }: SourceLine): SourceLine[] {
  const cells: SourceLine[] = [];
  let start = text.startsWith('|') ? 1 : 0;
  const close = (end: number) => {
    const raw = text.slice(start, end);
    cells.push({ from: from + end - raw.trimStart().length, text: raw.trim() });
    start = end + 1;
  };
  for (const mark of text.matchAll(
    /\\.|`(?:dice|roll|rdm|draw)[^`]*`|\[\[[^[\]]*\]\]|\{[^{}\s|]+(?:\|[^{}\s|]+)+\}|\|/g,
  ))
    if (mark[0] === '|' && mark.index >= start) close(mark.index);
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

/** The tables in a block of HTML. A table with merged cells is skipped, since its columns may not line up. */
export function findHtmlTables({ from, text }: SourceLine): Table[] {
  return [...text.matchAll(/<table\b[^]*?(?:<\/table>|$)/gi)].flatMap(({ 0: table, index }) => {
    if (!/<\/table>$/i.test(table) || /(?:row|col)span\s*=|.<table/is.test(table)) return [];
    const rows: SourceLine[][] = [];
    for (const { 1: cell, index: at } of table.matchAll(/<tr\b|<t[dh]\b[^<>]*>([^]*?)(?=<\/?t(?:[dhr]|able|body)\b)/gi))
      if (cell === undefined) rows.push([]);
      else rows.at(-1)?.push({ from: from + index + at, text: cell.replace(/\s+/g, ' ').trim() });
    const [head, ...body] = rows.filter(({ length }) => length);
    return head ? readGrid(head, body, { from: from + index, to: from + index + table.length }).tables : [];
  });
}
