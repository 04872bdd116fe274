import { BOX, CALLOUT, PICTURES } from '../../1-languages/markdown/passages';
import { wordsOf } from '../../1-languages/markdown/words';
import type { Span } from '../../1-languages/problem';
import { oneLine } from '../../1-languages/text';
import type { Note, PlacedLeaf, PlacedPassage } from '../../2-model/notes/note';

/** The words of boxed text or a `story` callout, as the players get them. */

export interface Callout {
  readonly from: number;
  readonly paragraphs: readonly string[];
  /** The link of the first picture in the callout. */
  readonly picture?: string;
}

/** A line shorter than this was ended on purpose, as a title or a verse is. A longer one was only wrapped. */
const WRAPPED = 50;
const LONGEST_BOX = 30;

export function calloutAt(note: Note, { home }: PlacedPassage): Callout {
  return { from: home.from, ...wordsIn(note.uncommented, leavesOfBox(note, home), home) };
}

/** The prose that the GM has selected, for a book that marks no boxed text. Records and comments stay out. */
export function selectedWords({ leaves, uncommented }: Note, { from, to }: Span): Omit<Callout, 'from'> {
  const own = leaves.filter((one) => one.from < to && from < one.to && /Paragraph|Heading/.test(one.leaf.kind));
  return { paragraphs: wordsIn(' '.repeat(from) + uncommented.slice(from, to), own).paragraphs };
}

function wordsIn(source: string, leaves: readonly PlacedLeaf[], home?: PlacedLeaf): Omit<Callout, 'from'> {
  const paragraphs = leaves.flatMap((leaf) => {
    const markdown = withoutPrompts(source, leaf)
      .replace(/\n[ \t>]*/g, '\n')
      .replace(CALLOUT, '')
      .replace(leaf === home ? BOX : /^/, '')
      .replace(END_OF_BOX, '')
      .replace(/<\/?(?:h\d|p)\b[^<>]*>/gi, '\n');
    const ended = (line: string) => (line.trim() ? oneLine(line) + (line.length < WRAPPED ? '\n' : ' ') : '');
    const text = wordsOf(markdown).split('\n').map(ended).join('').trim();
    return /[\p{L}\d]/u.test(text) ? text : [];
  });
  const picture = leaves.flatMap(({ leaf }) => leaf.passages ?? []).find(({ link }) => link)?.link;
  return { paragraphs, picture };
}

/** Boxed text ends at the next block tag or fence, since what follows may be for the GM alone. */
const END_OF_BOX = /(?:<\/?(?:div|aside|blockquote|section|details)\b|^[`~]{3}|\}\}|^\{\{)[^]*/im;

/** A `<div>` runs to its closing tag. “Read aloud:” alone on its line stands for the quote or the paragraph below it. */
function leavesOfBox(note: Note, first: PlacedLeaf): PlacedLeaf[] {
  const textOf = ({ from, to }: PlacedLeaf) => note.uncommented.slice(from, to);
  const [mark = '', tag, fence, braces] = BOX.exec(textOf(first)) ?? [];
  const isQuoted = ({ leaf }: PlacedLeaf) => leaf.prefix.includes('>');
  if (tag ?? braces) {
    const rest = note.leaves.slice(first.index, first.index + LONGEST_BOX);
    const ends = rest.map((one) => END_OF_BOX.exec(textOf(one).slice(one === first ? mark.length : 0))?.[0]);
    const last = ends.findIndex(Boolean);
    const own = /^(?:<\/|\})/.test(ends[last] ?? '') ? rest.slice(0, last + 1) : [first];
    return own.filter(({ leaf }) => /Paragraph|Heading|HTML/.test(leaf.kind));
  }
  if (isQuoted(first) && !fence) return leavesOfCallout(note, first);
  if (mark.length < textOf(first).length) return [first];
  const [below, further] = note.leaves.slice(first.index + 1, first.index + 3);
  // A direction such as “Read this slowly.” may stand between the label and its quote, and is for the GM.
  const isDirection = below && !isQuoted(below) && /^[*_(]*(?:read|читай)/i.test(textOf(below));
  const next = isDirection && further && isQuoted(further) ? further : below;
  if (next?.leaf.kind !== 'Paragraph' || textOf(next).startsWith('[!')) return [first];
  return isQuoted(next) ? leavesOfCallout(note, next) : [next];
}

/** The paragraphs and list items of a callout. Records, comments and inner quotes are left out, as they are the GM's. */
function leavesOfCallout({ leaves, uncommented }: Note, first: PlacedLeaf): PlacedLeaf[] {
  const depth = ({ leaf }: PlacedLeaf) => leaf.prefix.split('>').length;
  const own = [first];
  for (let last = first, next; (next = leaves[last.index + 1]); last = next) {
    const parted = /\n[^>\n]*\n/.test(uncommented.slice(last.to, next.from));
    if (parted || depth(next) < depth(first)) break;
    if (depth(next) > depth(first) || !/Paragraph|Heading/.test(next.leaf.kind)) continue;
    if (uncommented.startsWith('[!', next.from)) break;
    own.push(next);
  }
  return own;
}

const FOOTNOTES = /\s*\^\[(?:[^[\]]|\[\[[^[\]]*\]\]|\[[^[\]]*\])*\]|\[\^[^\s[\]]+\]/g;

function withoutPrompts(source: string, { from, to, leaf }: PlacedLeaf): string {
  const base = from - leaf.from;
  return (leaf.prompts ?? [])
    .reduceRight(
      (text, prompt) => text.slice(0, base + prompt.from - from) + text.slice(base + prompt.to - from),
      source.slice(from, to),
    )
    .replace(PICTURES, (whole) => (whole.startsWith('`') ? whole : ''))
    .replace(FOOTNOTES, '')
    .replace(/(?:%%|<!--)[^]*|^#+\s|\s\^[\w-]+\s*$/g, '');
}

/** A callout's title has no full stop, and must not run on into the sentence below it. */
const AFTER_TITLE = /(?<=^.*[\p{L}\d])\n(?=\p{Lu})/u;

export function storyLinesIn(note: Note): Callout[] {
  return note.passages
    .filter(({ passage }) => passage.kind === 'story')
    .map((placed) => calloutAt(note, placed))
    .map((callout) => ({ ...callout, paragraphs: callout.paragraphs.flatMap((text) => text.split(AFTER_TITLE)) }));
}

export function printCallout(kind: 'read' | 'story' | 'note', paragraphs: readonly string[]): string {
  return `[!${kind}] ${paragraphs.join('\n\n')}`.replace(/^/gm, '> ').replace(/ +$/gm, '');
}
