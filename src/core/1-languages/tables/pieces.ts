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

const OPENS_KEY = String.raw`[*_([]{0,4}(?:[<>≤≥]=? ?|on an? (?:roll of |natural )?|nat(?:ural)? ?|(?:roll|result)(?:ed| of)? (?:an? )?)?\d`;
const KEYED_LINE = new RegExp(String.raw`[ \t>]*(?:[-*+] +|(#+) +)?(?=${OPENS_KEY})`, 'iy');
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

/** The rows in a paragraph that has a pipe, as one piece. A table with no keys gives no piece. */
export function pipePieces(block: string, { from, to }: Span, holdsTable: boolean): readonly Piece[] | undefined {
  const start = lineStart(block, block.indexOf('|', from));
  const rows = rowsPiece('pipes', { from: start, text: block.slice(start, to) }, KEYED_ROW);
  if (rows.low <= rows.high && (holdsTable || HAS_ROWS.test(block.slice(lineStart(block, from), to)))) return [rows];
  return holdsTable ? undefined : linePieces(block, { from, to });
}

/** The lines of a paragraph or a heading that open with a key. A list's marker counts as part of its line. */
export function linePieces(block: string, { from, to }: Span): readonly Piece[] | undefined {
  let pieces: Piece[] | undefined;
  for (let start = lineStart(block, from); start < to; start = lineEnd(block, start) + 1) {
    KEYED_LINE.lastIndex = start;
    const line = KEYED_LINE.exec(block);
    const at = KEYED_LINE.lastIndex;
    const key = line && keyedItem(block.slice(at, Math.min(at + 60, lineEnd(block, at))))?.key;
    if (!key) continue;
    const [low, high] = endsOf(readKeys(key));
    const indent = line[1] ? headingIndent(line[1]) : line[0].replaceAll('\t', '    ').length;
    pieces ??= [];
    const above = pieces.pop();
    // Where the keys start again, the line before them is the next table's caption.
    const caption = above && low < above.low ? lineStart(block, start - 1) : start;
    if (above) pieces.push({ ...above, to: (caption > above.from ? caption : start) - 1 });
    pieces.push({ kind: 'line', from: at, to, indent, low, high });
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
  const isNumbered = numbers.every(Boolean);
  const items = sources.map((item, at) => {
    const [mark = '', number] = isNumbered ? (numbers[at] ?? []) : [];
    return { ...item, text: item.text.slice(mark.length), number: number ? Number(number) : undefined };
  });
  return [new ListTable(items, from, to)];
}
