import type { Span } from '../problem';
import { plainMarks } from '../text';
import { wordsOf } from './words';

/** A note as the lines that a reader sees, whether Markdown or simple HTML sets them. */

/** Stands in a line's text wherever bold begins or ends. */
export const BOLD = '\uE000';

/** In HTML, a table's row is one line however it is typed, and the end of any other block ends a line. */
const LINE =
  /<tr[\s>][^]{0,2000}?<\/tr>|(?:[^\n<]+|<(?!tr[\s>]|[bh]r\b|\/(?:p|div|li|h\d|d[dl]|summary|caption)>))+|<tr/gi;
const CLOSING_TAG = /^(?:[bh]r\b[^>]*|\/\w+)>/i;
const LONGEST = 4000;

export class Line implements Span {
  readonly to: number;
  private shown?: string;

  constructor(
    readonly source: string,
    readonly from: number,
    /** The depth of nested block quotes that the line is in. */
    readonly depth: number,
    /** Whether this line follows the previous line with no blank line between them. */
    readonly isJoined: boolean,
  ) {
    this.to = from + source.length;
  }

  /** A heading's level, or 0. */
  get level(): number {
    const [, marks, digit] = /^(?:(#{1,6})(?![#\d])|(?:<\w[^<>]*>\s*)*?<h([1-6]))/i.exec(this.source) ?? [];
    return marks?.length ?? Number(digit ?? 0);
  }

  /** The line's words, with `BOLD` for bold and `|` between a table's cells. */
  get marked(): string {
    return (this.shown ??= markedWords(this.source.slice(0, LONGEST)));
  }

  get text(): string {
    return unmarked(this.marked);
  }

  /** The bold words that the line starts with. */
  get lead(): string {
    return this.marked.startsWith(BOLD) ? (this.marked.split(BOLD, 2)[1] ?? '').trim() : '';
  }
}

export const unmarked = (marked: string) => marked.replaceAll(BOLD, '').replace(/ {2,}/g, ' ').trim();

function markedWords(source: string): string {
  // Strips the marks of a heading, list or callout, and the pipes of a one-column table, which is only a frame.
  let text = source.replace(/^(?:#+|[-*+•] |\[![^\]]*\][+-]?|:{1,2} |\|([^|]*)\|$)/, '$1');
  if (text.includes('<'))
    text = text
      .replace(/<\/?(?:b|strong|dt)\b[^<>]*>/gi, '**')
      .replace(/<\/t[dh]>/gi, '|')
      .replace(/<\/?[a-z][^<>]*>/gi, (tag) => (/^<\/?(?:em|i|a|span)\b/i.test(tag) ? '' : ' '));
  if (/[[&\\`]/.test(text))
    // Unwraps the dice in Obsidian's `dice:` spans, unless brackets repeat them, and drops pictures.
    text = wordsOf(
      text
        .replace(/`dice:[^`]*` (?=\()|`dice: *([^`|]*)[^`]*`|!\[\[?[^\]]*\]\]?(?:\([^()]*\))?/g, '$1')
        .replace(/[*_]{2,}/g, BOLD),
    );
  return plainMarks(text.replace(/[*_]{2,}/g, BOLD).replace(/[*_]|^\{\{\S*|\}\}$/g, ''))
    .replace(/\s{2,}|[\t\n]/g, ' ')
    .trim();
}

/** The lines that hold something. The rule under a table's head is left out. */
export function linesIn(text: string): Line[] {
  const lines: Line[] = [];
  let [depth, end] = [0, 0];
  for (const { 0: found, index } of text.matchAll(LINE)) {
    const isFirst = index === 0 || text[index - 1] === '\n';
    const marks = (isFirst ? /^[ \t>]*/.exec(found) : text[index - 1] === '<' && CLOSING_TAG.exec(found)) || [''];
    if (isFirst) depth = marks[0].includes('>') ? marks[0].split('>').length - 1 : 0;
    const source = found.slice(marks[0].length).trim();
    if (!source || /^(?:<\/?[a-z][^<>]*>\s*)+$/i.test(source)) continue;
    const isJoined = isFirst && text.indexOf('\n', end) === index - 1;
    if (!/^(?=.*\|)[-:| ]*$/.test(source))
      lines.push(new Line(source, index + found.indexOf(source, marks[0].length), depth, isJoined));
    end = index + found.length;
  }
  return lines;
}
