import { msg, word } from '../../1-languages/message';
import { Refusal, refuse } from '../../1-languages/problem';
import { holdersNamed, type Character } from '../../2-model/campaign/campaign';
import { currentValue, slotOf, withValue } from '../../2-model/campaign/field';
import { isSeenChange } from '../../2-model/campaign/seen';
import { ADDED, LAYOUT } from '../../2-model/module/line';
import type { Scene, World } from '../../2-model/module/world';
import { isChange, printValue, sameValue, valueName, type Change, type Value } from '../../2-model/records/change';
import type { Entry } from '../../2-model/records/event';
import { dependentsOf, refuseDependents } from '../scene/dependents';
import { valueBefore, type Hint } from './sheet-edit';

export interface Revert {
  readonly path: string;
  readonly change: Change;
  readonly hints: readonly Hint[];
}

export interface Undo {
  /** The records to undo, newest first, as are the reverts. */
  readonly entries: readonly Entry[];
  readonly reverts: readonly Revert[];
}

/** How far the GM has agreed to go. */
export interface Consent {
  /** Undo the records that depend on this record too, or play them again. */
  readonly dependents?: boolean;
  /** Keep the values that have changed since, and undo the rest. */
  readonly changed?: boolean;
}

type Evening = Pick<World, 'scene' | 'campaign'>;

/** The record of this number, or with no number the newest record. */
export function entryNumbered({ scene, campaign }: Evening, number: number | undefined): Entry {
  if (campaign.problem) throw new Refusal(campaign.problem);
  return (
    (number === undefined ? scene.entries.at(-1) : scene.entries.find((entry) => entry.number === number)) ??
    refuse(
      'no-record',
      number === undefined
        ? msg('This note has no record to undo.')
        : msg('This note has no record #{number}.', { number }),
    )
  );
}

export function planUndo(world: Evening, number: number | undefined, consent: Consent = {}): Undo {
  const target = entryNumbered(world, number);
  const dependents = dependentsOf(target, world.scene);
  if (!consent.dependents) refuseDependents(target.number, dependents);
  const entries = [target, ...dependents].reverse();
  return { entries, reverts: revertsOf(entries, world, consent) };
}

/** What takes these records, newest first, out of the sheets. It refuses if a sheet is not as they left it. */
export function revertsOf(entries: readonly Entry[], { scene, campaign }: Evening, consent: Consent = {}): Revert[] {
  const faulty = entries.findLast((entry) => entry.faulty);
  if (faulty && !consent.changed)
    refuse(
      'changed',
      msg('#{number} is unreadable or shares its number, so Rollbook cannot tell all that it changed.', {
        number: faulty.number,
      }),
    );
  const sheets = new Map<string, Character>();
  return entries.flatMap((entry) =>
    sheetChanges(entry, scene)
      // What the players see follows the real value, and never stops an Undo.
      .filter(({ change }) => !isSeenChange(change))
      .reverse()
      .flatMap(({ change, hints }): Revert[] => {
        const { number } = entry;
        const [listed, namesake] = holdersNamed(campaign, change.who);
        if (listed?.problem && !consent.changed)
          refuse('changed', listed.problem.message, { file: listed.problem.file });
        const sheet = listed && !namesake ? (sheets.get(listed.path) ?? listed.value) : undefined;
        if (listed && sheet && holds(sheet, change, change.after)) {
          sheets.set(listed.path, withValue(sheet, slotOf(sheet, change), valueBefore(change, hints)));
          return [{ path: listed.path, change, hints }];
        }
        // A value that is back where it was needs nothing, as when the sheet was never saved.
        if (
          consent.changed ||
          (sheet && [change.before, valueBefore(change, hints)].some((value) => holds(sheet, change, value)))
        )
          return [];
        if (!sheet)
          refuse(
            'changed',
            msg('#{number} changed {name}, who has no single sheet now.', { number, name: change.who }),
          );
        const now = currentValue(sheet, slotOf(sheet, change));
        return refuse(
          'changed',
          msg('#{number} left {name} with {what} {after}, and it is {now} now.', {
            number,
            name: change.who,
            what: word(valueName(change)),
            after: printValue(change.after),
            now: now === undefined ? msg('unreadable') : printValue(now),
          }),
        );
      }),
  );
}

/** Whether the value that a change names stands at `value` on this sheet. */
export function holds(who: Character, change: Change, value: Value): boolean {
  const now = currentValue(who, slotOf(who, change));
  return now !== undefined && sameValue(now, value);
}

/** A record's changes to sheets, each with the hints that follow it. */
export function sheetChanges({ events }: Entry, scene: Scene): Omit<Revert, 'path'>[] {
  const found: { change: Change; hints: Hint[] }[] = [];
  for (const event of events) {
    if (isChange(event) && !scene.inNote.has(event)) found.push({ change: event, hints: [] });
    if (ADDED.is(event) || LAYOUT.is(event)) found.at(-1)?.hints.push(event);
  }
  return found;
}
