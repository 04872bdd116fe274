import { cached } from '../../1-languages/cached';
import { alike, countBefore } from '../../1-languages/groups';
import { LIMITS, pastLimit } from '../../1-languages/limits';
import { blankComments } from '../../1-languages/markdown/comments';
import type { Passage } from '../../1-languages/markdown/passages';
import { msg, type Message } from '../../1-languages/message';
import type { Fault, Span } from '../../1-languages/problem';
import type { Table } from '../../1-languages/tables/table';
import { difference, lineEnd, plainLines } from '../../1-languages/text';
import type { Entry } from '../records/event';
import type { Rules } from '../rules';
import { readBlocks, type Block } from './blocks';
import type { LabelledPrompt, Leaf } from './leaf';
import type { WrittenRecord } from './record';
import { DIE_REACH } from './signs';

/** The span of each `Placed` type counts from the start of the note. The thing that it wraps is reused after an edit. */
export interface PlacedLeaf extends Span {
  readonly leaf: Leaf;
  readonly index: number;
}

export interface PlacedPrompt extends Span {
  readonly at: number;
  readonly found: LabelledPrompt;
  readonly home: PlacedLeaf;
}

export interface PlacedRecord extends Span {
  readonly written: WrittenRecord;
  readonly home: PlacedLeaf;
}

export interface PlacedPassage extends Span {
  readonly passage: Passage;
  readonly home: PlacedLeaf;
}

export interface PlacedTable extends Span {
  readonly table: Table;
  /** Add this to the spans of the table's rows. */
  readonly base: number;
  readonly id?: string;
  /** The table's place among the note's tables and lists, from 1. The parts of a split table share a number. */
  readonly number: number;
  /** The heading above the table, and whether the table is the first under that heading. */
  readonly under?: Leaf;
  readonly leads: boolean;
  readonly home: PlacedLeaf;
}

interface Order {
  /** The records in order of play. A record that was pasted twice counts once. */
  readonly entries: readonly Entry[];
  /** Records that share a number with an earlier, different one. */
  readonly clashes: readonly PlacedRecord[];
  readonly nextNumber: number;
}

/** A Markdown note. An edit moves everything after it, so each list of placed things is made on first use. */
export class Note implements Order {
  /** Why nothing can be recorded in the note. */
  fault?: Fault;
  /** The note is past a limit, and was not read. */
  tooLarge?: boolean;
  #leaves?: PlacedLeaf[];
  #records?: PlacedRecord[];
  #prose?: PlacedProse;
  #order?: Order;

  constructor(
    readonly text: string,
    /** The text with its `%%` comments of several lines blanked. The blocks are read from this. */
    readonly uncommented: string,
    /** Where the front matter ends. */
    readonly start: number,
    readonly blocks: readonly Block[],
    readonly rules: Rules,
    previous?: Note,
  ) {
    if (!previous || !previous.#order || previous.clashes.length) return;
    // The scene is cached by its list of entries, so an edit that touches no record must keep that very list.
    const [before, after] = editedParts(previous, this).map(({ leaves }) =>
      leaves.flatMap(({ leaf }) => leaf.fence ?? []),
    );
    if (alike(before ?? [], after ?? [])) this.#order = previous.#order;
  }

  get leaves(): readonly PlacedLeaf[] {
    return (this.#leaves ??= placeLeaves(this.blocks));
  }

  get records(): readonly PlacedRecord[] {
    return (this.#records ??= placeRecords(this.leaves));
  }

  get entries(): Order['entries'] {
    return (this.#order ??= orderOf(this)).entries;
  }

  get clashes(): Order['clashes'] {
    return (this.#order ??= orderOf(this)).clashes;
  }

  get nextNumber(): number {
    return (this.#order ??= orderOf(this)).nextNumber;
  }

  get prompts(): readonly PlacedPrompt[] {
    return (this.#prose ??= new PlacedProse(this)).prompts;
  }

  get tables(): readonly PlacedTable[] {
    return (this.#prose ??= new PlacedProse(this)).tables;
  }

  get passages(): readonly PlacedPassage[] {
    return (this.#prose ??= new PlacedProse(this)).passages;
  }
}

/** A note may also open with a horizontal rule, so front matter must start with a key and hold no record. */
const FRONT_MATTER =
  /^---[ \t]*\n(?:[ \t]*(?:#.*)?\n){0,50}[ \t]*[^\s:`#][^:`\n]{0,60}:(?=\s)(?:(?![`~]{3}).*\n){1,500}?(?:---|\.\.\.)[ \t]*(?=\n|$)/;

/** Given the note's previous reading in the place of the rules, it reads only the blocks around the edit again. */
export function readNote(saved: string, known: Rules | Note): Note {
  const [previous, rules] = 'blocks' in known ? [known, known.rules] : [undefined, known];
  const text = plainLines(saved);
  if (previous?.text === text) return previous;
  const limit = text.length > LIMITS.noteSize ? 'noteSize' : hasTooManyBlocks(text) && 'noteBlocks';
  if (limit) return Object.assign(unreadNote(text, pastLimit(limit), rules), { tooLarge: true });
  const start = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const uncommented = blankComments(text, start);
  const blocks =
    previous?.start === start && previous.blocks.length > 0
      ? reread(uncommented, previous)
      : readBlocks(uncommented, { from: start, to: text.length }, rules);
  return Object.assign(new Note(text, uncommented, start, blocks, rules, previous), { fault: mergeFault(text) });
}

/** A note that could not be read, in which nothing is found and nothing may be recorded. */
export function unreadNote(text: string, message: Message, rules: Rules): Note {
  const fault: Fault = { from: 0, to: 0, severity: 'error', message };
  return Object.assign(new Note(text, text, 0, [], rules), { fault });
}

/** Memory goes with the number of blocks, and a list of short names has many for its size. Small notes are not counted. */
function hasTooManyBlocks(text: string): boolean {
  if (text.length < 1_000_000) return false;
  const starts = /\n\n+|\n(?=[ \t>]*(?:[-*+]|\d+[.)]) )/g;
  let count = 1;
  while (count <= LIMITS.noteBlocks && starts.test(text)) count++;
  return count > LIMITS.noteBlocks;
}

/** Reads again from the block before the edit. Once a block starts where an old one did, the rest are reused. */
function reread(text: string, { uncommented: old, blocks, start, rules }: Note): Block[] {
  const edit = difference(old, text);
  const shift = text.length - old.length;
  const first = Math.max(0, countBefore(blocks, edit.from) - 2);
  const from = first ? (blocks[first]?.from ?? start) : start;
  for (let reach = 1; ; reach *= 8) {
    const end = countBefore(blocks, edit.to + 1) + reach;
    const resume = blocks[end];
    const known = new Map(blocks.slice(first, end + 1).map((block) => [old.slice(block.from, block.to), block.leaves]));
    const read = readBlocks(text, { from, to: resume ? resume.to + shift : text.length }, rules, known);
    const met = resume ? read.findIndex((block) => block.from === resume.from + shift) : read.length;
    if (met < 0) continue;
    const rest = blocks
      .slice(end)
      .map(({ from, to, kind, leaves }) => ({ from: from + shift, to: to + shift, kind, leaves }));
    return blocks.slice(0, first).concat(read.slice(0, met), rest);
  }
}

/**
 * Two readings of a note, each cut down to the blocks that differ and to those near enough to share a table's die.
 * Comparing these tells what an edit changed, at a cost that does not grow with the note. Offsets stay as they were.
 */
export function editedParts(before: Note, after: Note): [Note, Note] {
  const [old, now] = [before.blocks, after.blocks];
  const most = Math.min(old.length, now.length);
  const isKept = (one?: Block, other?: Block, shift = 0) =>
    one && other && one.leaves === other.leaves && one.from + shift === other.from;
  let [head, tail] = [0, 0];
  while (head < most && isKept(old[head], now[head])) head++;
  const shift = after.text.length - before.text.length;
  while (head + tail < most && isKept(old[old.length - tail - 1], now[now.length - tail - 1], shift)) tail++;
  head = Math.max(0, countBefore(old, (old[head - 1]?.to ?? 0) - DIE_REACH) - 1);
  tail = Math.min(tail, old.length - countBefore(old, (old[old.length - tail]?.from ?? Infinity) + DIE_REACH));
  const part = ({ text, uncommented, start, blocks, rules }: Note) =>
    new Note(text, uncommented, start, blocks.slice(head, blocks.length - tail), rules);
  return [part(before), part(after)];
}

function placeLeaves(blocks: readonly Block[]): PlacedLeaf[] {
  const placed: PlacedLeaf[] = [];
  for (const { from, leaves } of blocks)
    for (const leaf of leaves) placed.push({ from: from + leaf.from, to: from + leaf.to, leaf, index: placed.length });
  return placed;
}

function placeRecords(leaves: readonly PlacedLeaf[]): PlacedRecord[] {
  const placed: PlacedRecord[] = [];
  for (const home of leaves) {
    const { fence, from } = home.leaf;
    const base = home.from - from;
    if (fence)
      for (const written of fence.records)
        placed.push({ from: base + written.from, to: base + written.to, written, home });
  }
  return placed;
}

/** Gives each prompt, table and passage its place in the whole note. */
class PlacedProse {
  readonly prompts: PlacedPrompt[] = [];
  readonly tables: PlacedTable[] = [];
  readonly passages: PlacedPassage[] = [];
  private heading?: PlacedLeaf;

  constructor(private readonly note: Note) {
    for (const home of note.leaves) this.add(home);
  }

  private add(home: PlacedLeaf): void {
    const { from, kind, prose, id } = home.leaf;
    const { prompts, tables, passages } = prose;
    const base = home.from - from;
    if (kind.includes('Heading')) this.heading = home;
    if (prompts)
      for (const found of prompts)
        this.prompts.push({ from: base + found.from, to: base + found.to, at: base + found.at, found, home });
    if (tables) for (const table of tables) this.addTable(table, base, home);
    if (passages)
      for (const passage of passages)
        this.passages.push({ from: base + passage.from, to: base + passage.to, passage, home });
    if (id !== undefined) this.nameTableAbove(home, id);
  }

  private addTable(written: Table, base: number, home: PlacedLeaf): void {
    const last = this.tables.at(-1);
    const leads = written.part?.index ? Boolean(last?.leads) : !last || last.from < (this.heading?.from ?? 0);
    const [from, to] = [base + written.from, base + written.to];
    const table = written.below?.(this.wordsAbove(from, leads)) ?? written;
    const number = (last?.number ?? 0) + (table.part?.index ? 0 : 1);
    this.tables.push({ from, to, table, base, id: table.id, number, under: this.heading?.leaf, leads, home });
  }

  /** Where a table's die may be named: the heading that it leads, and the prose right above it. */
  private wordsAbove(from: number, leads: boolean): string {
    const before = this.note.uncommented.slice(Math.max(0, from - DIE_REACH), from).replace(/[\s>|]+$/, '');
    const prose = before.slice(before.lastIndexOf('\n\n') + 1);
    const heading = leads && from - (this.heading?.to ?? 0) < DIE_REACH ? this.heading?.leaf.heading : '';
    return `${heading ?? ''}\n${/\||```/.test(prose) ? '' : prose}`;
  }

  private nameTableAbove({ index }: PlacedLeaf, id: string): void {
    const { tables } = this;
    const last = tables.at(-1);
    if (last?.home.index !== index - 1) return;
    for (let at = tables.length - 1, part; (part = tables[at]) && part.number === last.number; at--)
      tables[at] = { ...part, id: part.id ?? id };
  }
}

function orderOf({ records, leaves }: Note): Order {
  const entries: Entry[] = [];
  const clashes: PlacedRecord[] = [];
  let first: WrittenRecord | undefined;
  for (const record of records.toSorted((a, b) => a.written.entry.number - b.written.entry.number)) {
    if (record.written.entry.number !== first?.entry.number) entries.push((first = record.written).entry);
    else if (record.written.content !== first.content) {
      clashes.push(record);
      entries[entries.length - 1] = { ...first.entry, faulty: true };
    }
  }
  const highest = leaves.reduce((most, { leaf }) => Math.max(most, leaf.fence?.highest ?? 0), 0);
  return { entries, clashes, nextNumber: highest + 1 };
}

/** Resolving a merge conflict throws text away, so no roll is recorded in a note that has one. */
function mergeFault(text: string): Fault | undefined {
  const from = text.includes('<<<<<<< ') ? text.search(/^<{7} /m) : -1;
  if (from < 0 || !text.includes('\n>>>>>>> ', from)) return undefined;
  return {
    from,
    to: lineEnd(text, from),
    severity: 'error',
    message: msg('The file holds an unresolved merge conflict.'),
  };
}

const recordsByNumber = cached(({ records }: Note) => {
  const byNumber = new Map<number, PlacedRecord>();
  for (const record of records.toReversed()) byNumber.set(record.written.entry.number, record);
  return byNumber;
});

/** The first record in the note that has this number. */
export function recordNumbered(note: Note, number: number): PlacedRecord | undefined {
  return recordsByNumber(note).get(number);
}

/** The leaf that a record for `home` goes after: itself, or the block id that follows it. */
export function withBlockId(note: Note, home: PlacedLeaf): PlacedLeaf {
  const next = note.leaves[home.index + 1];
  return next?.leaf.id === undefined ? home : next;
}
