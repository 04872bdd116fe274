import { msg } from '../../1-languages/message';
import { Refusal, refuse } from '../../1-languages/problem';
import { holdersNamed } from '../../2-model/campaign/campaign';
import { Note, readNote } from '../../2-model/notes/note';
import { removeRecords } from '../../2-model/notes/placement';
import { changesIn, type Change } from '../../2-model/records/change';
import type { Entry } from '../../2-model/records/event';
import { dependentsOf, refuseDependents } from '../scene/dependents';
import { copiesOf, mendingEdits, recordText, reprint, withRecords, type Edits } from './edits';
import { Rewind, type Consent, type Evening } from './rewind';

/** The record of this number, or with no number the newest record. */
export function entryNumbered({ scene, campaign }: Evening, number: number | undefined): Entry {
  if (campaign.problem) throw new Refusal(campaign.problem);
  if (number === undefined) return scene.entries.at(-1) ?? refuse('no-record', msg('This note has no record to undo.'));
  const entry = scene.entries.find((one) => one.number === number);
  return entry ?? refuse('no-record', msg('This note has no record #{number}.', { number }));
}

/** Takes a record out of the note and the sheets, with the records that depend on it. */
export function undoEdits(before: Note, world: Evening, wanted: number | undefined, consent: Consent): Edits {
  const target = entryNumbered(world, wanted);
  const { number } = target;
  const dependents = dependentsOf(target, world.scene);
  if (!consent.dependents) refuseDependents(number, dependents);
  const going = [target, ...dependents];
  const sheetOf = ({ who }: Change) => holdersNamed(world.campaign, who)[0]?.path;
  const sheets = new Set(going.flatMap(({ events }) => changesIn(events).map(sheetOf)));
  const rewind = new Rewind(world, number, (change) => sheets.has(sheetOf(change)));
  rewind.checkDropping(going, consent);
  const numbers = new Set(going.map((entry) => entry.number));
  const texts = new Map<number, string>();
  for (const entry of before.entries)
    if (entry.number > number && !numbers.has(entry.number)) reprint(texts, entry, rewind.keep(entry));
  const kept = withRecords(before, texts);
  const removed = [...numbers].flatMap((one) => copiesOf(kept, one));
  const note = readNote(removeRecords(kept, removed), kept);
  return { ...mendingEdits(before, note, number, rewind), record: recordText(before, number) };
}
