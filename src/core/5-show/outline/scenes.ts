import { groupBy } from '../../1-languages/groups';
import { wordsOf } from '../../1-languages/markdown/words';
import { lineCounter, lineEnd, lineStart, oneLine, shorten } from '../../1-languages/text';
import type { Character } from '../../2-model/campaign/campaign';
import type { World } from '../../2-model/module/world';
import type { Note } from '../../2-model/notes/note';
import { mentionsIn } from '../help/mentions';
import { namesInProse } from '../help/prose';

/** A stretch of a note under one heading that names a character. */
export interface SceneNaming {
  readonly heading?: string;
  /** Where the scene first names the character, counted from 1, and the words around that. */
  readonly line: number;
  readonly excerpt: string;
}

const EXCERPT = { before: 50, length: 160 };

/** The scenes of a note whose prose, prompts or records name each character, by their sheet's path, in the note's order. */
export function scenesByCharacter(note: Note, world: World): Map<string, SceneNaming[]> {
  const named = [
    ...namesInProse(note, world.campaign),
    ...mentionsIn(note, world).flatMap(({ from, topic }) => (topic.character ? [{ from, who: topic.character }] : [])),
  ].sort((a, b) => a.from - b.from);
  const headings = note.leaves.filter(({ leaf }) => leaf.heading !== undefined);
  const lineOf = lineCounter(note.text);
  const firsts = new Map<string, SceneNaming & { path: string }>();
  let scene = -1;
  for (const { from, who } of named) {
    while ((headings[scene + 1]?.from ?? Infinity) <= from) scene++;
    const path = sheetPathOf(who, world);
    const [key, heading] = [`${scene} ${path}`, headings[scene]?.leaf.heading];
    if (path && !firsts.has(key))
      firsts.set(key, { path, heading, line: lineOf(from), excerpt: excerptAt(note.text, from) });
  }
  return groupBy(firsts.values(), ({ path }) => [path]);
}

/** The path of a character's sheet. A copy such as Ghoul 2 gives the sheet that it was copied from. */
function sheetPathOf({ name, path }: Character, { campaign }: World): string | undefined {
  const [sheet, another] = path === undefined ? campaign.sheets.find(name.replace(/ \d+$/, '')) : [];
  return path ?? (another || sheet?.player ? undefined : sheet?.path);
}

function excerptAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  const from = offset - start > EXCERPT.before ? text.indexOf(' ', offset - EXCERPT.before) + 1 : start;
  const cut = from > start && from <= offset;
  const words = wordsOf(
    text.slice(cut ? from : start, lineEnd(text, offset)).replace(/^[\s>#*-]*(?:\[![\w-]+\])?/, ''),
  );
  return (cut ? '…' : '') + shorten(oneLine(words), EXCERPT.length);
}
