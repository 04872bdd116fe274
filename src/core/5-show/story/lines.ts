import { msg } from '../../1-languages/message';
import { refuse, type Span, type Splice } from '../../1-languages/problem';
import { lineEnd, oneLine, spliced } from '../../1-languages/text';
import { findPrompts } from '../../2-model/notes/inline';
import { readNote, type Note } from '../../2-model/notes/note';
import { headingsIn, levelOf } from '../../2-model/notes/scenes';
import { printCallout } from '../../3-play/creating/callouts';

/** Writing a story line, a scene's heading or a line for the GM alone into a note. */

export type ProseKind = 'story' | 'scene' | 'note';

const PROSE_WORDS = { story: /^(?:story|история)$/i, scene: /^(?:scene|сцена)$/i, note: /^(?:note|заметка)$/i };

/** The words after `story:`, `scene:` or `note:`, where that is what the GM typed. */
export function proseTyped(typed: string): { kind: ProseKind; words: string } | undefined {
  const [, first = '', words = ''] = /^\s*(\p{L}+)\s*:(.*)$/su.exec(typed) ?? [];
  const kind = (['story', 'scene', 'note'] as const).find((one) => PROSE_WORDS[one].test(first));
  return kind && { kind, words: words.trim() };
}

export interface StoryEdit {
  readonly splice: Splice;
  readonly note: Note;
  /** Where the cursor goes: the blank line below the new text, so that the next record comes after it. */
  readonly cursor: number;
}

/**
 * Adds a line after the block at `offset` and its records, or at the end. A new scene starts where the current one
 * ends.
 */
export function addProse(note: Note, kind: ProseKind, words: string, offset = Infinity): StoryEdit {
  const { text, blocks } = note;
  const { headings } = headingsIn(note);
  const current = headings.findLast(({ from }) => from <= offset) ?? headings[0];
  const level = current ? levelOf(current) : 2;
  const end = headings.find((heading) => heading.from > offset && levelOf(heading) <= level)?.from ?? Infinity;
  let index = blocks.findLastIndex(({ from }) => (kind === 'scene' ? from < end : from <= offset));
  const belongs = (at: number) => blocks[at]?.leaves.every(({ fence, id }) => fence ?? id !== undefined);
  while (belongs(index + 1)) index++;
  const at = lineEnd(text, blocks[index]?.to ?? note.start);
  const block = kind === 'scene' ? `${'#'.repeat(level)} ${oneLine(words)}` : calloutOf(kind, words);
  return inserted(note, { from: at, to: at }, block);
}

/** Plain paragraphs become the story line where they stand. Words from anywhere else are copied into one. */
export function selectionAsStoryLine(note: Note, selection: Span): StoryEdit {
  const words = note.text.slice(selection.from, selection.to);
  const touched = note.leaves.filter(({ from, to }) => from < selection.to && to > selection.from);
  if (touched.some(({ leaf }) => leaf.fence))
    refuse('syntax', msg('A story line cannot hold a record. Select the words alone.'));
  // A paragraph with a prompt is copied and not converted, since its record must stay right below it.
  const plain = touched.every(
    ({ leaf }) => leaf.kind === 'Paragraph' && !leaf.prefix && !leaf.prompts?.length && !leaf.tables?.length,
  );
  if (plain && touched.length) return inserted(note, selection, calloutOf('story', words));
  const bare = words.replace(/^[ \t>]*(?:(?:[-*+]|\d+[.)]|#+)\s+)?(?:\[![\w-]+\][+-]?\s*)?/gm, '');
  const said = findPrompts(bare, note.rules).reduceRight(
    (rest, { from, to }) => rest.slice(0, from) + rest.slice(to),
    bare,
  );
  return addProse(note, 'story', said, selection.to - 1);
}

function calloutOf(kind: 'story' | 'note', words: string): string {
  if (!words.trim()) refuse('incomplete', msg('A story line needs some words.'));
  return printCallout(kind, words.trim().split(/\n\s*\n/));
}

function inserted(note: Note, span: Span, block: string): StoryEdit {
  const { text } = note;
  const from = text.slice(0, span.from).trimEnd().length;
  const rest = text.slice(span.to);
  // Blank space after the selection is replaced too, except for the indent of the next line.
  const to = rest.trim() ? span.to + (/^(?:\s*\n|[ \t]*)/.exec(rest)?.[0].length ?? 0) : text.length;
  const added = (from ? '\n\n' : '') + block;
  const splice = { from, to, text: added + (rest.trim() ? '\n\n\n\n' : '\n\n') };
  const after = readNote(spliced(text, splice), note);
  const isThere = after.leaves.some((placed) => placed.from >= from && placed.from < from + added.length);
  if (!isThere || after.records.length !== note.records.length)
    refuse('write', msg('A code fence or comment is never closed, so these words would be lost in it.'));
  return { splice, note: after, cursor: from + added.length + 2 };
}
