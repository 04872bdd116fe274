import { msg, word } from '../../1-languages/message';
import { Refusal, refuse } from '../../1-languages/problem';
import { holdersNamed, type Character } from '../../2-model/campaign/campaign';
import { currentValue, slotOf, withValue } from '../../2-model/campaign/field';
import { isSeenChange } from '../../2-model/campaign/seen';
import { Note, readNote } from '../../2-model/notes/note';
import { removeRecords } from '../../2-model/notes/placement';
import { printValue, valueName } from '../../2-model/records/change';
import type { Entry } from '../../2-model/records/event';
import { dependentsOf, refuseDependents } from '../scene/dependents';
import { copiesOf, mendingEdits, recordText, reprint, withRecords, type Edits } from './edits';
import { Rewind, type Evening } from './rewind';
import { holds, sheetChanges, valueBefore, type Made } from './sheet-edit';

export interface Revert extends Made {
  readonly path: string;
}

/** How far the GM has agreed to go. */
export interface Consent {
  /** Undo the records that depend on this record too, or play them again. */
  readonly dependents?: boolean;
  /** Keep the values that have changed since, and undo the rest. */
  readonly changed?: boolean;
}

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
  const reverts = revertsOf([target, ...dependents].reverse(), world, consent);
  const going = new Set([target, ...dependents].map((entry) => entry.number));
  const [changes, paths] = [new Set(reverts.map(({ change }) => change)), new Set(reverts.map(({ path }) => path))];
  const rewind = new Rewind(world, number, (path, change, entry) =>
    going.has(entry.number) ? changes.has(change) : paths.has(path),
  );
  const texts = new Map<number, string>();
  for (const entry of before.entries.filter((one) => one.number >= number)) {
    if (going.has(entry.number)) rewind.drop(entry);
    else reprint(texts, entry, rewind.keep(entry));
  }
  const kept = withRecords(before, texts);
  const removed = [...going].flatMap((one) => copiesOf(kept, one));
  return {
    ...mendingEdits(before, readNote(removeRecords(kept, removed), kept), number, rewind),
    record: recordText(before, number),
  };
}

/** What takes these records, newest first, out of the sheets. It refuses if a sheet is not as they left it. */
export function revertsOf(entries: readonly Entry[], { scene, campaign }: Evening, consent: Consent): Revert[] {
  const { number } = entries.findLast((entry) => entry.faulty) ?? {};
  if (number !== undefined && !consent.changed)
    refuse(
      'changed',
      msg('#{number} is unreadable or shares its number, so Rollbook cannot tell all that it changed.', { number }),
    );
  const sheets = new Map<string, Character>();
  const reverts: Revert[] = [];
  for (const entry of entries)
    for (const { change, hints } of sheetChanges(entry, scene).reverse()) {
      // What the players see follows the real value, and never stops an Undo.
      if (isSeenChange(change)) continue;
      const [listed, namesake] = holdersNamed(campaign, change.who);
      const sheet = listed && !namesake ? (sheets.get(listed.path) ?? listed.value) : undefined;
      if (listed && sheet && holds(sheet, change, change.after)) {
        sheets.set(listed.path, withValue(sheet, slotOf(sheet, change), valueBefore(change, hints)));
        reverts.push({ path: listed.path, change, hints });
      } else if (!consent.changed) {
        if (listed?.problem) refuse('changed', listed.problem.message, { file: listed.problem.file });
        checkTakenBack(entry, { change, hints }, sheet);
      }
    }
  return reverts;
}

/** A value that is back where it was needs no Undo, as when the sheet was never saved. Any other value is refused. */
function checkTakenBack({ number }: Entry, { change, hints }: Made, sheet: Character | undefined): void {
  const name = change.who;
  if (!sheet) refuse('changed', msg('#{number} changed {name}, who has no single sheet now.', { number, name }));
  if (holds(sheet, change, change.before) || holds(sheet, change, valueBefore(change, hints))) return;
  const value = currentValue(sheet, slotOf(sheet, change));
  const now = value === undefined ? msg('unreadable') : printValue(value);
  const values = { number, name, what: word(valueName(change)), after: printValue(change.after), now };
  refuse('changed', msg('#{number} left {name} with {what} {after}, and it is {now} now.', values));
}
