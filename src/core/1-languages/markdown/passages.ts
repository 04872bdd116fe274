import type { Span } from '../problem';

/** What a note marks for the players: boxed text, story lines, and any picture. */

export interface Passage extends Span {
  readonly kind: 'read' | 'story' | 'picture';
  /** A picture's file, as written. */
  readonly link?: string;
}

/** The names that books give their boxed text, as a callout, a fence or a class. */
export const BOXED = String.raw`read(?:[-_ ]?aloud(?:[-_ ]?text)?)?|box(?:ed)?[-_ ]?text|boxed|descripti(?:ve|on)|narrat(?:ion|ive)|recite`;
const SAID = String.raw`(?:read[- ]aloud(?: text)?|boxed text|(?:про|за)чита(?:й|йте|ть)(?: вслух| игрокам))`;

export const CALLOUT = new RegExp(String.raw`^\s*\[!(story|${BOXED})(?:\|[^\]\n]*)?\][+-]?[ \t]*`, 'i');

/** What else opens boxed text: any callout titled “Read aloud”, those words, a `<div>`, an admonition, or Homebrewery's box. */
export const BOX = new RegExp(
  [
    String.raw`^\s*\[![^\]\n]*\][+-]? *[*_]*${SAID}[*_:.]*[ \t]*(?:\n|$)`,
    String.raw`^\s*[*_]*${SAID}(?: \([^()\n]*\))?[*_]*(?::[*_]*|\.?[*_]*$|(?<=[*_]) *(?=\n))`,
    String.raw`^\s*<(div|aside|blockquote|section) [^<>]*class=["'](?:[^"']* )?(?:${BOXED})(?: [^"']*)?["'][^<>]*>`,
    String.raw`^(\x60{3,}|~{3,})ad-(?:${BOXED})[ \t]*\n(?:(?:title|collapse|icon|color):.*\n)*`,
    String.raw`^(\{\{)(?:\w+,)*(?:${BOXED})\S*`,
  ].join('|'),
  'i',
);

const LEAD_IN =
  /(?<!\p{L})(?:read(?: (?:or paraphrase|aloud|out|this|the following)[^.:]{0,50})?|(?:про|за)чита(?:й|йте|ть)[^.:]{0,50}):[*_\s]*$/iu;

/** Whether a paragraph ends as “When they enter, read:” does, which makes boxed text of a quote below it. */
export const leadsIntoBox = (paragraph: string) => LEAD_IN.test(paragraph.slice(-100));

const BOX_HEADING = new RegExp(String.raw`(?<!\p{L}|(?:not|n['’]t|never|не)(?: to)? )${SAID}(?!\p{L})`, 'iu');

/** Whether a heading such as “The gate (read aloud)” makes boxed text of the quotes and the italics in its section. */
export const headsBoxes = (heading: string) => BOX_HEADING.test(heading);

const PICTURE_FILE = /\.(?:png|jpe?g|gif|webp|avif|svg|bmp)$/i;
/** Matches pictures. It also matches code and comments, so that a picture inside one is skipped. */
export const PICTURES =
  /`[^`\n]*`|<!--.*?(?:-->|$)|%%.*?%%|!\[\[([^[\]|#\n]+)(?:[|#][^[\]\n]*)?\]\]|!\[[^[\]]*\]\(\s*(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))[^()]*\)/gs;

export function isPicturePath(path: string): boolean {
  return PICTURE_FILE.test(path);
}

/** `quoted` says that the paragraph is in a quote, where a callout's mark must stand. */
export function findPassages(paragraph: string, from: number, quoted: boolean): Passage[] | undefined {
  const mark = quoted ? CALLOUT.exec(paragraph)?.[1]?.toLowerCase() : undefined;
  const kind = mark === 'story' ? mark : (mark ?? BOX.exec(paragraph)) ? 'read' : undefined;
  if (!kind && !paragraph.includes('![')) return undefined;
  const passages: Passage[] = kind ? [{ kind, from, to: from + paragraph.length }] : [];
  for (const { 0: whole, 1: embedded, 2: bracketed, 3: plain, index } of paragraph.matchAll(PICTURES)) {
    const link = (embedded ?? bracketed ?? plain)?.replace(/(?<![\s\\])[\s\\]+$|#[^/.]*$/, '');
    if (link && isPicturePath(link) && !/^(?:[a-z][\w+.-]*:|\/\/)/i.test(link))
      passages.push({ kind: 'picture', link, from: from + index, to: from + index + whole.length });
  }
  return passages;
}
