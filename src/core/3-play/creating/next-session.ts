import { escapeMarkdown } from '../../1-languages/markdown/markup';
import { wordsOf } from '../../1-languages/markdown/words';
import { msg, type Translate } from '../../1-languages/message';
import type { Span } from '../../1-languages/problem';
import { covers, oneLine } from '../../1-languages/text';
import type { Note } from '../../2-model/notes/note';
import { headingsIn, levelOf } from '../../2-model/notes/scenes';
import { printCallout, storyLinesIn, type Callout } from './callouts';

/** What the next session's note takes from the last one, besides its records. */

const LAST_LINES = 3;

/** The last story lines as a `read` callout. A `story` callout would make the recap tell them twice. */
export function previously(note: Note, t: Translate): string | undefined {
  const lines = storyLinesIn(note)
    .filter(isReached(note, note.records))
    .slice(-LAST_LINES)
    .flatMap(({ paragraphs }) => paragraphs);
  return lines.length ? printCallout('read', [t(msg('Previously…')), ...lines.map(escapeMarkdown)]) : undefined;
}

/**
 * Gives a test of whether the records show that play reached a story line. A scene with nothing to roll counts as
 * reached, unless it follows an unplayed scene after the last record.
 */
export function isReached(note: Note, records: readonly Span[]): (line: Callout) => boolean {
  const scenes = unplayedScenes(note, records);
  const stop = scenes.find(({ from }) => from > (records.at(-1)?.from ?? -1))?.from ?? Infinity;
  return ({ from }) => from < stop && !scenes.some((scene) => covers(scene, from));
}

export interface Leftover {
  readonly kind: 'task' | 'scene';
  readonly title: string;
  readonly markdown: string;
}

/** What a session left over: unticked task boxes, and scenes whose prompts were never rolled, with their boxes. */
export function leftoversIn(note: Note): Leftover[] {
  const scenes = unplayedScenes(note, note.records);
  const tasks = note.leaves.flatMap(({ from, to, leaf }): Leftover[] => {
    const [, words] = (leaf.inList && /^\s*\[\s\]\s+(\S.*)$/s.exec(note.text.slice(from, to))) || [];
    if (!words || scenes.some((scene) => covers(scene, from))) return [];
    return [{ kind: 'task', title: oneLine(wordsOf(words)), markdown: `- [ ] ${words.replace(/\n[ \t>]*/g, '\n  ')}` }];
  });
  const leftover = ({ from, to, title }: Scene): Leftover => ({
    kind: 'scene',
    title,
    markdown: note.text.slice(from, to).trimEnd(),
  });
  return [...tasks, ...scenes.map(leftover)];
}

type Scene = Span & { readonly title: string };

/** The scenes that have prompts but no records. A scene runs from its heading to the next one of its level or above. */
function unplayedScenes(note: Note, records: readonly Span[]): Scene[] {
  const { headings } = headingsIn(note);
  const scenes: Scene[] = [];
  headings.forEach((heading, index) => {
    if (heading.from < (scenes.at(-1)?.to ?? 0)) return;
    const next = headings.find((other, at) => at > index && levelOf(other) <= levelOf(heading));
    const scene = { from: heading.from, to: next?.from ?? note.text.length, title: heading.leaf.heading ?? '' };
    const within = ({ from }: Span) => from >= scene.from && from < scene.to;
    if (note.prompts.some((prompt) => within(prompt) && !prompt.found.inTable) && !records.some(within))
      scenes.push(scene);
  });
  return scenes;
}

/** Prints the task boxes as one list, and then the scenes. */
export function printLeftovers(leftovers: readonly Leftover[]): string {
  const of = (kind: Leftover['kind']) => leftovers.filter((one) => one.kind === kind).map(({ markdown }) => markdown);
  return [of('task').join('\n'), ...of('scene')].filter(Boolean).join('\n\n');
}
