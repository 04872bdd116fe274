import { pastLimit, withinLimit } from '../../1-languages/limits';
import { msg } from '../../1-languages/message';
import { Refusal, refuse, type Splice } from '../../1-languages/problem';
import { difference, shorten, spliced } from '../../1-languages/text';
import { withCharacters } from '../../2-model/campaign/assemble';
import { holderAt, holdersNamed, type Campaign, type Character } from '../../2-model/campaign/campaign';
import { problemIn } from '../../2-model/campaign/files';
import { hasSecrets, seenChangeFor, seenSheet } from '../../2-model/campaign/seen';
import { RESTS } from '../../2-model/module/line';
import { lastOf, type World } from '../../2-model/module/world';
import { readNote, recordNumbered, type Note, type PlacedRecord } from '../../2-model/notes/note';
import { placeRecord, removeRecords, replaceRecord } from '../../2-model/notes/placement';
import { originLine, printRecord, type Origin } from '../../2-model/notes/record';
import { printEvent, readEvent } from '../../2-model/notes/record-lines';
import { flagged, type Action } from '../../2-model/prompts/action';
import { printPrompt } from '../../2-model/prompts/print';
import { parsePrompt } from '../../2-model/prompts/prompt';
import { isChange } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import type { Outcome } from '../actions/play';
import { belongsTo, sceneOf } from '../scene/read-scene';
import { namedIn, namesSecret, stepsOnSecrets } from '../scene/secrets';
import { playedAgain } from './recall';
import { Rewind } from './rewind';
import { applyChange } from './sheet-edit';
import type { Undo } from './undo';

/** Works out the new text of the note and the sheets, for a roll or an Undo. Nothing here writes a file. */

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
    const seen = seenChangeFor(before, event, place.slot, outcome.isSecret);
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

/** The record goes after the block that holds `offset`, or with no offset at the end of the note. */
export function recordEdits(outcome: KeptOutcome, files: Files, offset?: number, origin?: Origin): Edits {
  const [number, sheets] = [files.note.nextNumber, new Map<string, Character>()];
  const events = applyOutcome(outcome, files.campaign, sheets);
  const record = checkedRecord(number, outcome.action, events, files.note) + originLine(origin);
  const { splice, note, cursor } = placeRecord(
    files.note,
    files.path,
    record,
    offset,
    recordFollowed(outcome, files.note),
  );
  return { number, record, sheets, note, splice, cursor };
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

/** A record with its pasted copies. A different record that only shares its number is left out. */
export function copiesOf(note: Note, number: number): PlacedRecord[] {
  const content = recordNumbered(note, number)?.written.content;
  return note.records.filter(({ written }) => written.content === content);
}

/** The note with new text for some records, by their numbers. */
export function withRecords(note: Note, texts: ReadonlyMap<number, string>): Note {
  const splices = [...texts].flatMap(([number, text]) =>
    copiesOf(note, number).map((old) => replaceRecord(note, old, text)),
  );
  return readNote(splices.sort((a, b) => b.from - a.from).reduce(spliced, note.text), note);
}

export function undoEdits({ entries, reverts }: Undo, { note: before, campaign }: Files): Edits {
  const number = entries.at(-1)?.number ?? 0;
  const going = new Set(entries.map((entry) => entry.number));
  const rewind = new Rewind(campaign, sceneOf(before.entries), number, (path, change, entry) =>
    reverts.some((revert) => (going.has(entry.number) ? revert.change === change : revert.path === path)),
  );
  const rehinted = new Map<number, string>();
  for (const entry of before.entries.filter((one) => one.number >= number)) {
    if (going.has(entry.number)) rewind.drop(entry);
    const events = going.has(entry.number) ? undefined : rewind.keep(entry);
    if (events && entry.action)
      rehinted.set(entry.number, printRecord(entry.number, entry.action, events, entry.rules));
  }
  const kept = withRecords(before, rehinted);
  const note = readNote(
    removeRecords(
      kept,
      [...going].flatMap((one) => copiesOf(kept, one)),
    ),
    kept,
  );
  return {
    number,
    record: recordText(before, number),
    note,
    splice: difference(before.text, note.text),
    sheets: rewind.changed,
  };
}

export interface KeptOutcome extends Outcome {
  readonly isSecret: boolean;
}

/** An outcome that says for itself what must be kept from the players, so that no other record is needed to tell. */
export function withSecrecy(outcome: Outcome, typed: Action, world: World): KeptOutcome {
  const { action, events, rules } = outcome;
  const { entries, secret } = world.scene;
  const entry = { rules, number: (entries.at(-1)?.number ?? 0) + 1, action, ref: action.ref, events };
  const after = secret.size ? sceneOf([...entries, entry]) : undefined;
  const isSecret = action.flags.includes('secret') || Boolean(after?.secret.has(entry.number));
  // A step is hidden when the record that it names is gone. One that is only part of a secret fight needs its own mark.
  if (isSecret) return { ...outcome, isSecret, action: action.ref === undefined ? flagged(action, 'secret') : action };
  const rests = (after && stepsOnSecrets(after).includes(entry.number)) || restsOnSheets(entry, typed, world);
  return { ...outcome, isSecret, events: rests ? [...events, RESTS.of({})] : events };
}

/** Whether the same faces would have given other lines on the sheets as the players know them. */
function restsOnSheets(entry: Entry, typed: Action, world: World): boolean {
  const secretive = namedIn(entry)
    .flatMap((name) => holdersNamed(world.campaign, name).flatMap(({ value }) => value ?? []))
    .filter(hasSecrets);
  if (!secretive.length) return false;
  if (secretive.some((who) => namesSecret(entry, who) || !seenSheet(who))) return true;
  const seen = new Map(secretive.map((who) => [who.path ?? '', seenSheet(who) ?? who]));
  const theirs = playedAgain(entry, { ...world, campaign: withCharacters(world.campaign, seen) }, typed);
  const printed = (events: readonly Event[]) =>
    events.flatMap((event) => (isChange(event) ? [] : printEvent(event, entry.rules))).join('\n');
  return printed(theirs) !== printed(entry.events);
}
