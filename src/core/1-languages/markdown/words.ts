import { decodeHTMLStrict } from 'entities/lib/decode.js';
import { oneLine, shorten } from '../text';

const EMPHASIS = /(?<![\\\p{L}\d])(\*{1,3}|_{1,3}|~~|==)(?=\S)(.{1,400}?)(?<=[^\s\\])\1(?![\p{L}\d])/gsu;

/** Tags that only style their text. Any other, such as `<name>`, may be meant to be read. */
const STYLING = /<\/?(?:[abisu]|em|strong|span|sup|sub|small|mark|font|code|nobr|center)(?:\s[^<>]{0,400})?>/gi;
const BREAKS = /<\/?(?:br|p|div|[uo]l|li)\s*\/?>|&nbsp;/gi;
/** Zero-width spaces, and the marks that reverse the direction of text. */
const UNSEEN = /[\u200B\u202A-\u202E\u2066-\u2069]/g;

/** Markdown as the words that a reader sees. */
export function wordsOf(markdown: string): string {
  return linkedWordsOf(
    markdown.includes('[[') ? markdown.replace(/!?\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, '$1') : markdown,
  );
}

/** Markdown as the words that a reader sees, but with its wikilinks kept. */
export function linkedWordsOf(markdown: string): string {
  if (!/[<%&\u200B-\u2069[*_~=`\\]/.test(markdown)) return markdown;
  const words = markdown
    .replace(/<!--.*?(?:-->|$)|%%.*?%%/gs, '')
    .replace(BREAKS, ' ')
    .replace(STYLING, '')
    .replace(/!?\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g, '$1')
    .replace(EMPHASIS, '$2')
    .replace(EMPHASIS, '$2')
    // Bold may run across a prompt, which leaves an unpaired `**` at either end of this text.
    .replace(/^\*\*|\*\*$|`|\\(?=[^\p{L}\d\s])/gu, '');
  return decodeHTMLStrict(words).replace(UNSEEN, '');
}

export const SENTENCE_END = /[.!?…;]["”»)]?\s+/;
const LONG_SENTENCE = 12;
const LAST_WORDS = 8;

/** A label from the sentence just before a prompt. A long sentence gives only its last words. */
export function labelFrom(before: string): string {
  if (!before) return '';
  const words = oneLine(
    wordsOf(before.slice(-300).replace(/\n[ \t>]*/g, '\n')).replace(/^(?:#+|\[[ xX]\]|\[![\w-]+\][+-]?)/, ''),
  );
  const sentence =
    words
      .replace(/[\s.,:;!?…([\u2013\u2014-]+$/, '')
      .split(SENTENCE_END)
      .at(-1) ?? '';
  const all = sentence.split(' ');
  const cut = all.length > LONG_SENTENCE;
  const label = (cut ? all.slice(-LAST_WORDS).join(' ') : sentence).replace(/^[\s.,:;!?)\]\u2013\u2014-]+/, '');
  return /[\p{L}\d]/u.test(label) ? shorten(cut ? `…${label}` : label, 80) : '';
}
