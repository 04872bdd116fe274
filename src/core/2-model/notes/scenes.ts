import { countBefore } from '../../1-languages/groups';
import { lineEnd } from '../../1-languages/text';
import { RESUME } from '../module/verb';
import { recordNumbered, type Note, type PlacedLeaf } from './note';

/** Finds the scene that is being played, where the next record goes. A scene is what stands under one heading. */

/** The place where the GM last typed, or that they chose. */
interface PlayMark {
  readonly offset: number;
  /** The number of the newest record at the time. */
  readonly after: number;
}

/**
 * Where the next record goes: at the mark or the newest record, whichever is more recent. A step that `follows` a
 * record stays in that record's scene, unless the mark is more recent. It gives undefined before play has begun.
 */
export function offsetOfPlay(note: Note, mark: PlayMark | undefined, follows?: number): number | undefined {
  const newest = note.entries.findLast(({ action: played }) => played?.verb !== RESUME)?.number;
  const since = (number = 0) => mark !== undefined && mark.after >= number;
  const latest = since(newest) ? mark?.offset : recordNumbered(note, newest ?? -1)?.from;
  const followed = follows === undefined || since(follows) ? undefined : recordNumbered(note, follows);
  if (!followed || followed.written.entry.action?.verb === RESUME) return latest;
  const isSameScene = latest !== undefined && headingAbove(note, latest) === headingAbove(note, followed.from);
  return isSameScene ? latest : followed.from;
}

/** The heading above an offset, or the note's last heading. */
export function headingAbove({ headings, text }: Note, offset = Infinity): PlacedLeaf | undefined {
  return headings[countBefore(headings, lineEnd(text, offset) + 1) - 1];
}

/**
 * A note's title and its scenes' headings. The first heading is the title if two of these hold: it opens the note, it
 * is level 1, it outranks the rest.
 */
export function headingsIn(note: Note): { title?: string; headings: PlacedLeaf[] } {
  const all = note.headings.filter(({ leaf }) => !leaf.prefix);
  const [first, ...rest] = all;
  const signs = [
    first?.index === 0,
    first?.leaf.level === 1,
    rest.every((one) => first && levelOf(one) > levelOf(first)),
  ];
  return signs.filter(Boolean).length > 1 ? { title: first?.leaf.heading, headings: rest } : { headings: all };
}

export const levelOf = ({ leaf }: PlacedLeaf) => leaf.level;

/** Each heading with what stands under it. `end` is an offset in the scene's last block. */
export function scenesIn({ headings, leaves }: Note): { heading: string; from: number; end: number }[] {
  return headings.map(({ leaf: { heading = '' }, from }, at) => {
    const last = leaves[(headings[at + 1]?.index ?? leaves.length) - 1];
    return { heading, from, end: last?.from ?? from };
  });
}
