import { msg } from '../../1-languages/message';
import { refuse } from '../../1-languages/problem';
import { covers } from '../../1-languages/text';
import type { Note, PlacedPassage } from '../../2-model/notes/note';

/** Finds the passage that a Show lens, or the cursor, means. */

export interface ShowArguments {
  readonly uri: string;
  /** The passage's place among the note's passages, and how many there were then. */
  readonly index: number;
  readonly of: number;
}

/** Finds a lens's passage. It refuses if the note has changed, since the players must never be shown another one. */
export function passageNamed({ passages }: Note, { index, of }: ShowArguments): PlacedPassage | undefined {
  return passages.length === of ? passages[index] : refuse('stale', msg('The note has changed. Click Show again.'));
}

export function passageAt({ passages, blocks }: Note, offset: number): PlacedPassage | undefined {
  const block = blocks.find((one) => covers(one, offset));
  const near = passages.filter(({ from }) => block && covers(block, from));
  return near.findLast(({ from }) => from <= offset) ?? near[0];
}
