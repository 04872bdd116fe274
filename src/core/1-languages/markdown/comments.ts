/** Matches a `%%`, and also the text in which one opens no comment: a fence, a code span, an HTML comment or an escape. */
const MARKS =
  /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?![^`\n]*`)|~{3,})|(?<!`)(`+)(?!`)(?:.|\n(?![ \t>]*[\n`~]))+?\2|<!--|\\.|%%/gm;

/**
 * The note with the inside of each `%%` comment of several lines blanked, line breaks too. Such a comment opens and
 * closes anywhere, so Markdown must not see the blocks in it. Every offset stays as it is.
 */
export function blankComments(text: string, start: number): string {
  if (!text.includes('%%')) return text;
  const [last, lastHtml] = [text.lastIndexOf('%%'), text.lastIndexOf('-->')];
  let [blanked, copied] = ['', 0];
  MARKS.lastIndex = start;
  for (let mark; MARKS.lastIndex < last && (mark = MARKS.exec(text));) {
    const from = MARKS.lastIndex;
    if (mark[1]) MARKS.lastIndex = fenceEnd(text, mark[1], from);
    if (mark[0] === '<!--' && from <= lastHtml) MARKS.lastIndex = text.indexOf('-->', from) + 3;
    const to = mark[0] === '%%' ? text.indexOf('%%', from) : -1;
    if (to < 0) continue;
    const inside = text.slice(from, to);
    // A `%%` right after a digit, as in "100%%", is taken for a typo, and does not hide the paragraphs after it.
    if (/\d/.test(text.charAt(mark.index - 1)) && inside.includes('\n\n')) continue;
    MARKS.lastIndex = to + 2;
    if (!inside.includes('\n')) continue;
    blanked += text.slice(copied, from) + ' '.repeat(inside.length);
    copied = to;
  }
  return copied ? blanked + text.slice(copied) : text;
}

const CLOSER = /^[ \t>]*(`{3,}|~{3,})[ \t]*$/gm;

function fenceEnd(text: string, opener: string, from: number): number {
  CLOSER.lastIndex = from;
  for (let closer; (closer = CLOSER.exec(text));) if (closer[1]?.startsWith(opener)) return CLOSER.lastIndex;
  return text.length;
}
