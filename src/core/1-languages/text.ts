import type { Span, Splice } from './problem';

/** The core counts offsets in text with no BOM and LF line ends; the editor maps them back by line and column. */
export function plainLines(text: string): string {
  const body = text.startsWith('\uFEFF') ? text.slice(1) : text;
  return body.includes('\r') ? body.replace(/\r\n?/g, '\n') : body;
}

export function plainSpaces(text: string): string {
  return text.replace(/[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g, ' ');
}

/** Typographic spaces, dashes and quotes as the plain ones. The length stays, so offsets carry over. */
export function plainMarks(text: string): string {
  if (!/[\u00A0-\u00BB\u2000-\u3000]/.test(text)) return text;
  return plainSpaces(text)
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[“”„«»]/g, '"')
    .replace(/[‘’]/g, "'");
}

export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]{2,}|[^\S ]|\u0085/g, ' ').trim();
}

export function shorten(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${[...text]
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`;
}

export function signed(value: number): string {
  return value < 0 ? String(value) : `+${value}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 || text[offset - 1] === '\n' ? offset : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** The line that holds an offset, counted from 1 as in messages. */
export function lineNumber(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export function spliced(text: string, { from, to, text: insert }: Splice): string {
  return text.slice(0, from) + insert + text.slice(to);
}

export function shifted({ from, to }: Span, by: number): Span {
  return { from: from + by, to: to + by };
}

export function covers({ from, to }: Span, offset: number): boolean {
  return offset >= from && offset <= to;
}

const STRIDE = 4096;

/** The one splice that turns `before` into `after`. Long equal runs are skipped in strides, since notes are large. */
export function difference(before: string, after: string): Splice {
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head + STRIDE <= shared && before.slice(head, head + STRIDE) === after.slice(head, head + STRIDE))
    head += STRIDE;
  while (head < shared && before[head] === after[head]) head++;
  let tail = 0;
  const stride = (text: string) => text.slice(text.length - tail - STRIDE, text.length - tail);
  while (head + tail + STRIDE <= shared && stride(before) === stride(after)) tail += STRIDE;
  while (head + tail < shared && before[before.length - tail - 1] === after[after.length - tail - 1]) tail++;
  // An edit must not start or end inside an emoji.
  if (/[\uD800-\uDBFF]/.test(before.charAt(head - 1))) head--;
  if (/[\uDC00-\uDFFF]/.test(before.charAt(before.length - tail))) tail--;
  return { from: head, to: before.length - tail, text: after.slice(head, after.length - tail) };
}

/** Gives line numbers as `lineNumber` does, without counting from the start again while the offsets rise. */
export function lineCounter(text: string): (offset: number) => number {
  let [line, counted] = [1, 0];
  return (offset) => {
    line = offset < counted ? lineNumber(text, offset) : line + lineNumber(text.slice(counted, offset), Infinity) - 1;
    counted = offset;
    return line;
  };
}

export interface SourceLine {
  /** Where `text` starts, which is after any indent and quote marks. */
  readonly from: number;
  readonly text: string;
}

const LINE_START = { plain: /\S/g, quoted: /[^\s>]/g };

/** The lines of a span that are not blank, each trimmed. With `quoted`, their quote marks are trimmed too. */
export function linesOf(text: string, { from, to }: Span, quoted: boolean): SourceLine[] {
  const lines: SourceLine[] = [];
  const start = quoted ? LINE_START.quoted : LINE_START.plain;
  for (start.lastIndex = from; start.test(text) && start.lastIndex <= to;) {
    const at = start.lastIndex - 1;
    start.lastIndex = Math.min(to, lineEnd(text, at));
    lines.push({ from: at, text: text.slice(at, start.lastIndex).trimEnd() });
  }
  return lines;
}
