import { alike } from '../groups';
import { wordsOf } from '../markdown/words';
import type { Span } from '../problem';
import { lineEnd, linesOf, lineStart, oneLine, type SourceLine } from '../text';
import { readGrid } from './grid';
import { endsOf, isKey, readKeys } from './keys';
import { keyedItem, ListTable } from './list';
import { htmlRows, pipeRows } from './read';
import { wordsIn, type Cells } from './rows';
import type { Table } from './table';

/**
 * Tables that do not follow Markdown's blocks: lines or paragraphs that open with keys, lists inside lists, tables in
 * HTML, and tables that a page break has cut in two. Each is read from pieces whose keys run on.
 */

export interface Piece extends Span {
  /** A line and those that continue it, or some rows of a table. */
  readonly kind: 'line' | 'pipes' | 'html';
  readonly indent: number;
  /** The lowest total of the piece's first key, and the highest of its last. */
  readonly low: number;
  readonly high: number;
}

const OPENS_KEY = String.raw`[*_([]{0,4}(?:\d|[<>≤≥]|on an? |nat|roll|result)`;
const KEYED_LINE = new RegExp(String.raw`^[ \t>]*(?:[-*+] +|(#+) +)?(?=${OPENS_KEY})`, 'gim');
/** A line opens with a pipe, or the first line has one outside links and code. */
const HAS_ROWS = /\n[ \t>]*\||^[^|\n[`]*\|/;
const KEYED_ROW = /^[ \t>]*\|?([^|\n]{0,30}\d[^|\n]{0,30})\|/gm;
const KEYED_CELL = /<tr\b[^<>]*>[\s>]*<t[dh]\b[^<>]*>([^]{0,60}?)<\/?t[dhr]\b/gi;

function rowsPiece(kind: Piece['kind'], { from, text }: SourceLine, cells: RegExp): Piece {
  const keys = [...text.matchAll(cells)].map(([, cell = '']) => cell.trim());
  const endsAt = (key = '') => endsOf(readKeys(key));
  const [low, high] = [endsAt(keys.find(isKey))[0], endsAt(keys.findLast(isKey))[1]];
  return { kind, from, to: from + text.length, indent: 0, low, high };
}

/** A heading may be a row too. It counts as less indented than any line, and than any deeper heading. */
const headingIndent = (hashes: string) => 2 * (hashes.length - 7);

/** The pieces in a paragraph of `block`. A list's marker counts as part of its line. */
export function piecesIn(block: string, { from, to }: Span, holdsTable: boolean): readonly Piece[] | undefined {
  const start = from && lineStart(block, from);
  const text = block.slice(start, to);
  const top = holdsTable || (text.includes('|') && HAS_ROWS.test(text)) ? lineStart(text, text.indexOf('|')) : -1;
  const rows = top >= 0 && rowsPiece('pipes', { from: start + top, text: text.slice(top) }, KEYED_ROW);
  if (rows && rows.low <= rows.high) return [rows];
  if (holdsTable) return undefined;
  let pieces: Piece[] | undefined;
  for (let line; (line = KEYED_LINE.exec(text)); KEYED_LINE.lastIndex = lineEnd(text, line.index) + 1) {
    const { 0: before, 1: hashes, index } = line;
    const at = index + before.length;
    const key = keyedItem(text.slice(at, Math.min(at + 60, lineEnd(text, at))))?.key;
    if (key === undefined) continue;
    const [low, high] = endsOf(readKeys(key));
    const indent = hashes ? headingIndent(hashes) : before.replaceAll('\t', '    ').length;
    const above = pieces?.pop();
    pieces ??= [];
    // Where the keys start again, the line before them is the next table's caption.
    const end = start + index - 1;
    const caption = above && low < above.low ? lineStart(block, end) - 1 : end;
    if (above) pieces.push({ ...above, to: caption > above.from ? caption : end });
    pieces.push({ kind: 'line', from: start + at, to, indent, low, high });
  }
  return pieces;
}

const TABLE_TAG = /<(\/?)table\b[^<>]*>/gi;

/** The HTML tables that open within a span of the text, wherever they end. Of nested tables, the inner one is read. */
export function htmlPieces(text: string, { from, to }: Span): Piece[] {
  const pieces: Piece[] = [];
  let open: number | undefined;
  TABLE_TAG.lastIndex = from;
  for (let tag; (tag = TABLE_TAG.exec(text));) {
    if (tag[1] && open !== undefined)
      pieces.push(rowsPiece('html', { from: open, text: text.slice(open, TABLE_TAG.lastIndex) }, KEYED_CELL));
    if (tag.index >= to) break;
    open = tag[1] ? undefined : tag.index;
  }
  return pieces;
}

/** How much other text may stand between two pieces, such as a row's description or the marks of a page break. */
const MOST_BETWEEN = 3000;

/** Whether a piece goes on from those before it. Keys must run on exactly, except from one line to the very next. */
export function continues(text: string, run: readonly Piece[], { kind, from, low }: Piece): boolean {
  const [first, last] = [run[0], run.at(-1)];
  if (!first || last?.kind !== kind || from - last.to > MOST_BETWEEN) return false;
  const between = text.slice(last.to, from);
  if (kind !== 'line') return low === last.high + 1 && low < Infinity;
  if (/^[\s>*+-]*$/.test(between)) return low !== first.low || low === last.low;
  const headings = between.match(/(?<=\n)#+(?= .*\n)/g) ?? [];
  return low === last.high + 1 && headings.every((hashes) => headingIndent(hashes) > last.indent);
}

/** Reads pieces as one table. Their spans, and the table's, count from the start of `text`. */
export function readPieces(text: string, pieces: readonly Piece[]): readonly Table[] {
  const [from = 0, to = 0, kind] = [pieces[0]?.from, pieces.at(-1)?.to, pieces[0]?.kind];
  const sources = pieces.map((piece) => ({ from: piece.from, text: text.slice(piece.from, piece.to) }));
  if (kind !== 'line') {
    const lines = () => pieces.flatMap((piece) => linesOf(text, piece, true)).filter(({ text }) => text.includes('|'));
    const [header = [], ...body] = kind === 'html' ? sources.flatMap(htmlRows) : pipeRows(lines());
    const start = kind === 'html' ? from : (header[0]?.from ?? from);
    const caption = /<caption\b[^<>]*>(.{1,200}?)<\/caption>/is.exec(sources[0]?.text.slice(0, 600) ?? '')?.[1];
    const isHeader = (row: Cells) => pieces.length > 1 && alike(row.map(wordsIn), header.map(wordsIn));
    return readGrid(
      [header, ...body.filter((row) => !isHeader(row))],
      { from: start, to },
      caption && oneLine(wordsOf(caption)),
    ).tables;
  }
  const numbers = sources.map(({ text }) => /^(\d+)[.)] +/.exec(text));
  const items = sources.map((item, at) => {
    const [mark = '', number] = numbers.every(Boolean) ? (numbers[at] ?? []) : [];
    return { ...item, text: item.text.slice(mark.length), number: number ? Number(number) : undefined };
  });
  return [new ListTable(items, from, to)];
}
