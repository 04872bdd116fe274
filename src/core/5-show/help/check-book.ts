import { msg } from '../../1-languages/message';
import { lineCounter } from '../../1-languages/text';
import type { Campaign } from '../../2-model/campaign/campaign';
import type { SheetNote } from '../../2-model/campaign/sheet-notes';
import type { Note } from '../../2-model/notes/note';
import { printedIn } from '../../2-model/notes/printed';
import { printedSummary } from '../lenses/printed';
import { checkBlocks } from './check-blocks';

/** What Check Campaign found printed in a note: the counts, and what to say of them, with lines counted from 0. */
export function checkBook(note: Note, sheet: SheetNote | undefined, campaign: Campaign) {
  const rolls = printedIn(note, campaign);
  const { count: blocks, partial } = checkBlocks(sheet, campaign);
  const lineOf = lineCounter(sheet?.text ?? '');
  // A note of one monster gets no counts, since hundreds of such notes would bury the real faults.
  const isOneMonster = blocks === 1 && rolls.every(({ from }) => from >= (sheet?.statblocks[0]?.span.from ?? 0));
  const counted = [
    ...(rolls.length ? [printedSummary(rolls)] : []),
    ...(blocks ? [msg('{count} stat {count:block|blocks}.', { count: blocks })] : []),
  ];
  const said = [
    ...(isOneMonster ? [] : counted).map((message) => ({ line: 0, message })),
    ...partial.map(({ from, message }) => ({ line: lineOf(from) - 1, message })),
  ];
  return { said, counts: { rolls: rolls.length, ...(blocks && { blocks, partial: partial.length }) } };
}
