import { cached } from '../../1-languages/cached';
import { groupBy } from '../../1-languages/groups';
import { pastLimit, withinLimit } from '../../1-languages/limits';
import { msg } from '../../1-languages/message';
import { Refusal, refuse, type Splice } from '../../1-languages/problem';
import { difference, shorten, spliced } from '../../1-languages/text';
import { holderAt, type Campaign, type Character } from '../../2-model/campaign/campaign';
import { problemIn } from '../../2-model/campaign/files';
import { seenChangeFor } from '../../2-model/campaign/seen';
import { lastOf } from '../../2-model/module/world';
import { readNote, recordNumbered, type Note, type PlacedRecord } from '../../2-model/notes/note';
import { placeRecord, replaceRecord } from '../../2-model/notes/placement';
import { originLine, printRecord, type Origin } from '../../2-model/notes/record';
import { printEvent, readEvent } from '../../2-model/notes/record-lines';
import type { Action } from '../../2-model/prompts/action';
import { printPrompt } from '../../2-model/prompts/print';
import { parsePrompt } from '../../2-model/prompts/prompt';
import { isChange } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import type { Outcome } from '../actions/play';
import { belongsTo, sceneOf } from '../scene/read-scene';
import { Rewind } from './rewind';
import type { KeptOutcome } from './secrecy';
import { applyChange } from './sheet-edit';

/** Works out the new text of the note and the sheets. Nothing here writes a file. */

export interface Files {
  readonly note: Note;
  readonly path: string;
  readonly campaign: Campaign;
}

export interface Edits {
  readonly number: number;
  readonly record: string;
  readonly note: Note;
  readonly splice: Splice;
  /** The sheets that change, as they will then be, by path. */
  readonly sheets: ReadonlyMap<string, Character>;
  readonly cursor?: number;
  /** Later records that no longer apply after a correction, and were turned into remarks. */
  readonly dropped?: readonly number[];
}

export function checkRecordable({ note, path }: Pick<Files, 'note' | 'path'>): void {
  if (!note.fault) return;
  const problem = problemIn({ path, text: note.text }, note.fault);
  throw new Refusal(note.tooLarge ? { ...problem, code: 'limit' } : problem);
}

export function sheetAt(campaign: Campaign, path: string): Character {
  const listed = holderAt(campaign, path);
  if (listed?.problem) throw new Refusal(listed.problem);
  return listed?.value ?? refuse('write', msg('{path} no longer exists.', { path }));
}

/** An outcome's lines, plus Undo's hints and the players' value after each change to a sheet. Modifies `sheets`. */
export function applyOutcome(outcome: KeptOutcome, campaign: Campaign, sheets: Map<string, Character>): Event[] {
  return outcome.events.flatMap((event): Event[] => {
    const place = isChange(event) ? outcome.places.get(event) : undefined;
    if (!place || !isChange(event)) return [event];
    const before = sheets.get(place.path) ?? sheetAt(campaign, place.path);
    const real = applyChange(before, event, place.slot);
    const seen = seenChangeFor(before, event, place.slot, outcome.isSecret, outcome.seenSteps?.get(event));
    const both = seen && applyChange(real.who, seen);
    sheets.set(place.path, (both ?? real).who);
    return [event, ...real.hints, ...(seen && both ? [seen, ...both.hints] : [])];
  });
}

/** A record's text. It is refused unless it can be read back. */
export function checkedRecord(number: number, action: Action, events: readonly Event[], note: Note): string {
  // Filling in names and values can make a prompt that its own reader would refuse.
  const { problem } = parsePrompt(printPrompt(action, note.rules), note.rules);
  if (problem) throw new Refusal(problem);
  const unread = events.map((event) => printEvent(event, note.rules)).find((text) => !readEvent(text, note.rules));
  if (unread !== undefined)
    refuse(
      'write',
      msg('The record would hold a line that cannot be read back: {text}', { text: shorten(unread, 80) }),
    );
  const record = printRecord(number, action, events, note.rules);
  withinLimit('noteSize', note.text.length + record.length);
  if (number >= 1e9) refuse('limit', pastLimit('number'));
  return record;
}

/** The edits that add a record, after the block that holds `offset` or else at the end of the note. */
export function recordEdits(outcome: KeptOutcome, files: Files, offset?: number, origin?: Origin): Edits {
  const [number, sheets] = [files.note.nextNumber, new Map<string, Character>()];
  const events = applyOutcome(outcome, files.campaign, sheets);
  const record = checkedRecord(number, outcome.action, events, files.note) + originLine(origin);
  const follows = recordFollowed(outcome, files.note);
  return { ...placeRecord(files.note, files.path, record, offset, follows), number, record, sheets };
}

/** The number of the record that an outcome continues, if it continues any. */
export function recordFollowed(outcome: Outcome, note: Note): number | undefined {
  const { ongoing, threadOf } = sceneOf(note.entries);
  const { ref } = outcome.action;
  const thread = ref === undefined ? (belongsTo(ongoing, outcome) ? ongoing : undefined) : threadOf.get(ref);
  return thread ? lastOf(thread) : ref;
}

/** A record as it stands, without the marks of the list or quote that holds it. */
export function recordText(note: Note, number: number): string {
  const placed = recordNumbered(note, number);
  return placed ? note.text.slice(placed.from, placed.to).replace(/\n[\s>]*/g, '\n   ') : '';
}

const byNumber = cached((note: Note) => groupBy(note.records, ({ written }) => [written.entry.number]));

/** A record with its pasted copies. A different record that only shares its number is left out. */
export function copiesOf(note: Note, number: number): PlacedRecord[] {
  const all = byNumber(note).get(number) ?? [];
  return all.filter(({ written }) => written.content === all[0]?.written.content);
}

/** Notes a record's new text in `texts`, if it has new lines. */
export function reprint(texts: Map<number, string>, { number, action, rules }: Entry, events?: readonly Event[]): void {
  if (events && action) texts.set(number, printRecord(number, action, events, rules));
}

/** The note with new text for some records, by their numbers. */
export function withRecords(note: Note, texts: ReadonlyMap<number, string>): Note {
  const splices = [...texts].flatMap(([number, text]) =>
    copiesOf(note, number).map((old) => replaceRecord(note, old, text)),
  );
  return readNote(splices.sort((a, b) => b.from - a.from).reduce(spliced, note.text), note);
}

/** The edits for mending record `number`, from the old and the new note and the changed sheets. */
export function mendingEdits(before: Note, note: Note, number: number, { changed }: Rewind): Edits {
  return {
    number,
    record: recordText(note, number),
    note,
    splice: difference(before.text, note.text),
    sheets: changed,
  };
}
