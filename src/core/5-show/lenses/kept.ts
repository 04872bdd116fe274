import { alike } from '../../1-languages/groups';
import { headsBoxes } from '../../1-languages/markdown/passages';
import { difference } from '../../1-languages/text';
import { isRollable } from '../../2-model/notes/anchors';
import { fenceBelow } from '../../2-model/notes/answers';
import { editedParts, Note } from '../../2-model/notes/note';
import { printedIn } from '../../2-model/notes/printed';
import type { Destinations } from '../../3-play/actions/targets';
import { sharesLine } from './lens-groups';

/**
 * Which of a note's lenses can be reused after an edit. `groups` keeps each group, except those of prompts that link to
 * a table. `all` also keeps their lines, and the printed rolls.
 */
export function keptByEdit(last: Note, note: Note, { own, session }: Destinations): 'all' | 'groups' | 'nothing' {
  const [before, after] = editedParts(last, note);
  const same = (of: (part: Note) => readonly unknown[]) => alike(of(before), of(after));
  const promptsIn = (part: Note) =>
    part.prompts.flatMap(({ found, home }, at) => [
      found.text,
      found.words,
      fenceBelow(part, home),
      sharesLine(part, at),
    ]);
  const tablesIn = ({ tables }: Note) =>
    tables.flatMap((one) => (isRollable(one) ? [one.table, one.id, one.leads] : [one.id]));
  const holdsRows = ({ leaves }: Note) => leaves.some(({ leaf }) => leaf.prose.pieces ?? leaf.kind === 'HTMLBlock');
  const passagesIn = ({ passages }: Note) => passages.map(({ passage }) => passage.kind);
  const mayBeBoxed = ({ leaves }: Note) => leaves.some(({ leaf }) => leaf.isQuoted || /^[*_]/.test(leaf.text));
  const hasBoxes = ({ headings }: Note) => headings.some(({ leaf }) => headsBoxes(leaf.text));
  const sameHeadings = same(({ headings }) => headings.flatMap(({ leaf }) => [leaf.level, leaf.heading]));
  const sameGroups =
    same(promptsIn) &&
    same(tablesIn) &&
    // Rows near the edit may belong to a table that starts far above it.
    (!(holdsRows(before) || holdsRows(after)) || alike(tablesIn(last), tablesIn(note))) &&
    same(({ records }) => records.map(({ written }) => written)) &&
    // A heading far above a quote or a paragraph in italics may make boxed text of it.
    ((sameHeadings && ![before, after].some(mayBeBoxed)) || ![last, note].some(hasBoxes)
      ? same(passagesIn)
      : alike(passagesIn(last), passagesIn(note))) &&
    // A changed heading may change lenses, since it names the tables below it and other notes' records link to it.
    (sameHeadings || !(session ?? note.tables.some(isRollable)));
  if (!sameGroups) return 'nothing';
  const { from, to, text } = difference(last.text, note.text);
  const movesLines = (text + last.text.slice(from, to)).includes('\n');
  const samePrinted = () => same((part) => printedIn(part, own.world.campaign).map(({ words }) => words));
  return !movesLines && sameHeadings && samePrinted() ? 'all' : 'groups';
}
