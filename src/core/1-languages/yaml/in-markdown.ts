import type { Span } from '../problem';
import { readTree, type Tree } from './document';

const FRONT_MATTER = /^(---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

/** The lines between the note's opening rules, with the last one's line break. */
export function frontMatterIn(text: string): Span | undefined {
  const [, opener, body] = FRONT_MATTER.exec(text) ?? [];
  return opener === undefined || body === undefined
    ? undefined
    : { from: opener.length, to: opener.length + body.length };
}

/** The lines inside each fence of this language. One that is shown inside another fence is an example, and is passed over. */
export function yamlFencesIn(text: string, language: string): Span[] {
  const found: Span[] = [];
  let open: { marks: string; wanted: boolean; from: number } | undefined;
  const start = frontMatterIn(text)?.to ?? 0;
  for (const { 0: line, 1: marks = '', 2: info = '', index } of text
    .slice(start)
    .matchAll(/^[ \t>]*(`{3,}|~{3,})([^`\n]*)$/gm)) {
    const at = start + index;
    // A fence in a quote ends with that quote, so it may never have been closed.
    if (open?.wanted && info.trim().toLowerCase() === language) {
      const unquoted = text.slice(open.from, at).search(/^(?![ \t]*>)/m);
      found.push({ from: open.from, to: unquoted > 0 ? open.from + unquoted : at });
      open = undefined;
    }
    if (!open) open = { marks, wanted: info.trim().toLowerCase() === language, from: at + line.length + 1 };
    else if (marks.startsWith(open.marks) && !info.trim()) {
      if (open.wanted) found.push({ from: open.from, to: at });
      open = undefined;
    }
  }
  if (open?.wanted) found.push({ from: Math.min(open.from, text.length), to: text.length });
  return found;
}

/** Reads a stretch of a note as YAML, with spans that count in the whole note. A callout's marks count as indent. */
export function readTreeAt(text: string, { from, to }: Span): Tree {
  const source = text.slice(from, to);
  const quote = /^(?:[ \t]*>)+/.exec(source)?.[0];
  const depth = quote?.split('>').length ?? 0;
  const marks = new RegExp(`^(?:[ \\t]*>){1,${depth - 1}}`, 'gm');
  return readTree(quote ? source.replace(marks, (found) => ' '.repeat(found.length)) : source, from);
}
