import { msg, type Translate } from '../../1-languages/message';
import type { Span } from '../../1-languages/problem';
import { lineEnd, lineStart, shorten } from '../../1-languages/text';
import type { Tone } from '../../2-model/cards/parts';
import type { Note } from '../../2-model/notes/note';
import type { Entry } from '../../2-model/records/event';
import type { LensGroup } from '../lenses/lens-groups';
import { lastTold } from '../lenses/lenses';
import { recordView, workedSentence } from '../wording/records';

/** What the source view draws over a note's text, and what it folds. */

/** Words to draw after `at`, with a gap of `indent` characters before them. */
export interface Annotation {
  readonly at: number;
  readonly indent: number;
  readonly text: string;
  /** The result's tone. Words without one are guidance, and not a result. */
  readonly tone?: Tone;
}

/** How many characters fit after a fence's first line, in a window of 1,280 px with the sidebar and the minimap. */
const ROOM = 76;

/** A fence of records. The first record's number names it from one edit to the next. */
interface RecordFence extends Span {
  readonly name: number;
  readonly entries: readonly Entry[];
  /** The fence is unclosed, or holds a line that cannot be read. */
  readonly broken: boolean;
}

export function recordFencesIn({ leaves }: Note, within: Span = { from: 0, to: Infinity }): RecordFence[] {
  return leaves.flatMap(({ from, to, leaf: { fence, unclosed } }) => {
    const first = fence?.records[0];
    if (!first || to < within.from || from > within.to) return [];
    const broken = Boolean(unclosed) || fence.faults.length > 0 || fence.records.some(({ faults }) => faults.length);
    return [{ from, to, name: first.entry.number, entries: fence.records.map(({ entry }) => entry), broken }];
  });
}

/**
 * What a fence says on its first line: one record's sentence, and a count of the others. The editor does not wrap what
 * is drawn over a text, so a longer sentence starts on the blank line above, and a still longer one leaves out clauses.
 */
export function fenceMarks({ text }: Note, { from, entries }: RecordFence, t: Translate): Annotation[] {
  const entry = lastTold(entries) ?? entries.at(-1);
  if (!entry) return [];
  const { sentence, title, result, tone } = recordView(entry, t);
  const [start, at] = [lineStart(text, from), lineEnd(text, from)];
  const above = text.slice(lineStart(text, Math.max(0, start - 1)), start);
  const hasLineAbove = /^[\s>]+$/.test(above);
  const layOut = (said: string, untold = 0) => {
    const count = entries.length - 1 + untold;
    const more = count ? ` ${t(msg('(and {count} more)', { count }))}` : '';
    const cut = hasLineAbove && (said + more).length > ROOM ? said.lastIndexOf(' ', ROOM) : -1;
    const [first, rest, room] = [said.slice(0, Math.max(0, cut)), said.slice(cut + 1), ROOM - more.length];
    return { first, last: shorten(rest, room) + more, isWhole: rest.length <= room };
  };
  // A table's result may stand alone, since the prompt above it already names the table.
  const full = [workedSentence(entry, t), sentence, entry.action?.table && result].flatMap((one) =>
    one ? layOut(one) : [],
  );
  const brief = result ? [`${title}: ${result}`, result].map((one) => layOut(one)) : [];
  const stops = [...sentence.matchAll(/[:;] /g)].reverse().filter(({ index }) => index > ROOM / 2);
  const opening = stops.map(({ index }, later) => layOut(`${sentence.slice(0, index)}.`, later + 1));
  const { first, last } =
    full.find((one) => one.isWhole && !one.first) ??
    [...full, ...brief, ...opening].find(({ isWhole }) => isWhole) ??
    layOut(sentence);
  return [
    ...(first ? [{ at: start - 1, indent: at - start - above.length + 2, text: first, tone }] : []),
    { at, indent: 1, text: last, tone },
  ];
}

/** The line that says what the newest record means, on the last line of its fence. */
export function meaningMarks({ text, records }: Note, groups: readonly LensGroup[]): Annotation[] {
  return groups.flatMap(({ index, meaning }) => {
    const home = meaning && records[index]?.home;
    return home ? [{ at: lineEnd(text, home.to), indent: 1, text: meaning }] : [];
  });
}

const IN_PLAY = ['rollbook.lens.step', 'rollbook.undoRecord'];

/** Whether a fence of records may be folded. Not while it has a next step or Undo, whose lenses folding would hide. */
export function isFinished(note: Note, groups: readonly LensGroup[]): (fence: RecordFence) => boolean {
  const inPlay = new Set(
    groups.map(
      ({ of, index, commands }) =>
        of === 'records' && commands.some(({ command }) => IN_PLAY.includes(command)) && note.records[index]?.home.from,
    ),
  );
  return ({ from, broken }) => !broken && !inPlay.has(from);
}

const FOLDING = { linesLaidOut: 40_000, reach: 500 };

/** The editor lays the whole note out again for each fold, so a long note folds only a few, nearest the cursor. */
export function foldedAtOnce<T extends { line: number }>(fences: readonly T[], cursor: number, lines: number): T[] {
  const distance = ({ line }: T) => Math.abs(line - cursor);
  return fences
    .filter((fence) => distance(fence) <= FOLDING.reach)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, Math.ceil(FOLDING.linesLaidOut / lines));
}
