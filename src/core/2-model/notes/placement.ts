import { countBefore } from '../../1-languages/groups';
import { msg } from '../../1-languages/message';
import { refuse, type Span, type Splice } from '../../1-languages/problem';
import { lineEnd, lineNumber, lineStart, spliced, sum } from '../../1-languages/text';
import {
  editedParts,
  readNote,
  recordNumbered,
  withBlockId,
  type Note,
  type PlacedLeaf,
  type PlacedRecord,
} from './note';
import { FENCE, originLine } from './record';

export interface Placed {
  readonly splice: Splice;
  readonly note: Note;
  /** The blank line below the block, where the story and the next record go on. */
  readonly cursor?: number;
}

/**
 * Adds a record after the block at `offset`, or at the end, but never above the record that it `follows`.
 * The note must then read back as its old records and the new one.
 */
export function placeRecord(note: Note, name: string, record: string, offset?: number, follows?: number): Placed {
  const last = note.leaves.at(-1);
  const leafAt = (at: number) => note.leaves[Math.max(0, countBefore(note.leaves, lineEnd(note.text, at) + 1) - 1)];
  const wanted = offset === undefined ? undefined : leafAt(offset);
  const floor = follows === undefined ? undefined : recordNumbered(note, follows)?.home;
  const home = wanted && floor && floor.index > wanted.index ? floor : wanted;
  const outside = home !== undefined && home === wanted && isBelowQuote(note, home, offset);
  const atEnd = () => (last?.leaf.fence && !last.leaf.prefix ? insertAfter(note, last, record) : append(note, record));
  let unreadable: string | undefined;
  for (const plan of home ? [() => insertAfter(note, home, record, outside), atEnd] : [atEnd]) {
    const splice = fromLineStart(note.text, plan());
    const after = readNote(spliced(note.text, splice), note);
    const [was, now] = editedParts(note, after);
    const added = now.records.find(({ from }) => from >= splice.from && from < splice.from + splice.text.length);
    const intact =
      now.records.length === was.records.length + 1 &&
      now.prompts.length === was.prompts.length &&
      tablesOf(now) === tablesOf(was);
    if (after.tooLarge && after.fault) refuse('limit', after.fault.message);
    const [fault] = added?.written.faults ?? [];
    if (added && fault) unreadable = after.text.slice(added.from + fault.from, added.from + fault.to);
    if (!intact || !added || added.home.leaf.unclosed || fault) continue;
    const below = lineEnd(after.text, added.home.to) + 1;
    const rest = after.text.slice(below, below + 200);
    const free = below <= after.text.length && /^[ \t]*(?:$|\n)/.test(rest);
    return { splice, note: after, cursor: free ? below + Number(rest === '\n') : undefined };
  }
  if (unreadable !== undefined)
    refuse('write', msg('Rollbook could not read “{text}” back, so it wrote nothing.', { text: unreadable }));
  const unclosed = note.leaves.findLast(({ leaf }) => leaf.unclosed);
  const line = lineNumber(note.text, (unclosed ?? home ?? last)?.from ?? 0);
  const cause = unclosed
    ? msg('A code fence or comment that starts here is never closed, so a record would be lost in it.')
    : msg('A record here would change how the text round it is read.');
  const file = { path: name, line };
  return refuse('write', msg('{path}, line {line}: {cause}', { path: name, line, cause }), { file });
}

/** How many Markdown tables and lists a note has. A record may stand among the lines of a loose table. */
const tablesOf = ({ leaves }: Note) => sum(leaves.map(({ leaf }) => leaf.tables?.length ?? 0));

/** Whether the cursor is on a line below a quote or a callout, so that the record belongs outside it. */
function isBelowQuote({ text }: Note, home: PlacedLeaf, offset = 0): boolean {
  const { prefix, inList, fence } = home.leaf;
  return prefix !== '' && !inList && !fence && /\n(?![ \t]*>)/.test(text.slice(home.to, offset + 1).replace(/\n$/, ''));
}

/** Moves an insertion past the line break, so that a cursor typing at the line's end is not swept into the new block. */
function fromLineStart(text: string, splice: Splice): Splice {
  const at = splice.from + 1;
  const isAtLineEnd = text[splice.from] === '\n' && splice.text.startsWith('\n');
  return isAtLineEnd ? { from: at, to: at, text: `${splice.text.slice(1)}\n` } : splice;
}

function insertAfter(note: Note, leaf: PlacedLeaf, record: string, outside = false): Splice {
  const home = withBlockId(note, leaf);
  const next = note.leaves[home.index + 1];
  const prefix = outside && home === leaf ? '' : home.leaf.prefix;
  const block = home.leaf.fence ? home : next?.leaf.fence && next.leaf.prefix === prefix ? next : undefined;
  if (block) {
    const at = lineStart(note.text, block.to) - 1;
    return { from: at, to: at, text: `\n${prefixed(record, prefix)}` };
  }
  const at = lineEnd(note.text, home.to);
  // In a list, a blank line would turn a tight list into a loose one.
  const gap = home.leaf.inList ? '\n' : `\n${prefix.trimEnd()}\n`;
  return { from: at, to: at, text: gap + prefixed(fenced(record), prefix) + roomBelow(note, at) };
}

function append(note: Note, record: string): Splice {
  const { text } = note;
  const end = text.trimEnd().length;
  const at = end && lineEnd(text, end);
  return { from: at, to: at, text: (at ? '\n\n' : '') + fenced(record) + roomBelow(note, at) };
}

/**
 * The line breaks to add below a new block, so that at the note's end the cursor has a line of its own. No two counts
 * of final line breaks give the same result (0 → 2, 1 → 1, n → n + 1), so Undo can restore the count.
 */
function roomBelow(note: Note, at: number): string {
  const rest = note.text.slice(at);
  if (followsBlock(note, at) || /[^\n]/.test(rest)) return '';
  return rest === '' ? '\n\n' : rest === '\n' ? '' : '\n';
}

/** How many of the line breaks in `rest` were added by `roomBelow`. */
function roomAdded(note: Note, at: number, rest: string): number {
  if (followsBlock(note, at) || /[^\n]/.test(rest)) return 0;
  return rest === '\n\n' ? 2 : Number(rest.length > 2);
}

/** Whether a fence of records ends right above `at`. Two such fences share their blank lines, for Undo in any order. */
function followsBlock({ text, leaves }: Note, at: number): boolean {
  const above = leaves.findLast(({ to }) => to <= at);
  return Boolean(above?.leaf.fence) && /^[\s>]*$/.test(text.slice(above?.to, at));
}

export const fenced = (records: string) => `\`\`\`${FENCE}\n${records}\n\`\`\``;

const prefixed = (text: string, prefix: string) => text.replace(/^/gm, prefix);

function remarksOf(text: string, { from, home, written }: PlacedRecord): string {
  const lineOf = (remark: Span) => `\n${home.leaf.prefix}${text.slice(from + remark.from, from + remark.to)}`;
  return written.remarks.map(lineOf).join('');
}

export function replaceRecord({ text }: Note, old: PlacedRecord, record: string): Splice {
  // A record that is turned into a remark already holds its origin, so none is added.
  const origin = record.startsWith('//') ? '' : originLine(old.written.origin);
  const written = prefixed(record + origin, old.home.leaf.prefix) + remarksOf(text, old);
  return { from: lineStart(text, old.from), to: old.to, text: written };
}

export function replacePrompt({ from, written: { promptAt, prompt } }: PlacedRecord, text: string): Splice {
  return { from: from + promptAt, to: from + promptAt + prompt.length, text };
}

/** The note's text without these records, and without each block that they leave empty. The GM's remarks stay. */
export function removeRecords(note: Note, records: readonly PlacedRecord[]): string {
  const { text } = note;
  const cuts: (Splice & { home: PlacedLeaf })[] = [];
  for (const record of [...records].sort((a, b) => a.from - b.from)) {
    const cut = { from: lineStart(text, record.from) - 1, to: lineEnd(text, record.to), text: remarksOf(text, record) };
    const run = cuts.at(-1)?.to === cut.from ? cuts.pop() : undefined;
    cuts.push({ from: (run ?? cut).from, to: cut.to, text: (run?.text ?? '') + cut.text, home: record.home });
  }
  // Cuts are made from the end, since the blank lines to remove below a block depend on the later cuts.
  const kept: string[] = [];
  let end = text.length;
  for (const cut of cuts.reverse()) {
    const block = emptiedBlock(note, cut, cut.home);
    let rest = text.slice((block ?? cut).to, end);
    while (rest.length < 80 && kept.length) rest += kept.pop() ?? '';
    kept.push(block ? rest.slice(roomAdded(note, block.from, rest)) : cut.text + rest);
    end = (block ?? cut).from;
  }
  return text.slice(0, end) + kept.reverse().join('');
}

/** The span of a whole block and the blank line above it, if `cut` leaves the block empty. */
function emptiedBlock({ text, leaves }: Note, cut: Splice, home: PlacedLeaf): Span | undefined {
  const { inList, unclosed } = home.leaf;
  const opening = lineStart(text, home.from);
  const all =
    !cut.text && !unclosed && cut.from === lineEnd(text, home.from) && cut.to === lineStart(text, home.to) - 1;
  // A fence that shares its line with a list marker is the list item itself, and so is not removed.
  if (!all || /[^\s>]/.test(text.slice(opening, home.from))) return undefined;
  const above = lineStart(text, Math.max(0, opening - 1));
  const close = opening ? lineEnd(text, home.to) : home.to;
  const [before, after] = [leaves[home.index - 1], leaves[home.index + 1]];
  // A paragraph that was typed right below the block must not join the one above.
  const parts = before?.leaf.kind === 'Paragraph' && after?.leaf.kind === 'Paragraph' && after.from === close + 1;
  if (parts && inList) return { from: opening, to: close };
  const gap = !parts && !inList && above > 0 && /^[\s>]*$/.test(text.slice(above, opening));
  return { from: Math.max(0, (gap ? above : opening) - 1), to: close };
}
