import { msg, word } from '../../1-languages/message';
import { orRefusal, Refusal, refuse } from '../../1-languages/problem';
import { holderAt, holdersNamed, type Campaign, type Character } from '../../2-model/campaign/campaign';
import { ANY_VALUE, currentValue, slotOf, writtenValue, type Slot } from '../../2-model/campaign/field';
import {
  entryFor,
  followed,
  isSeenChange,
  knownFrom,
  seenChangeFor,
  seenEntry,
  seenSlot,
} from '../../2-model/campaign/seen';
import type { Scene, World } from '../../2-model/module/world';
import { printValue, sameValue, valueName, type Change } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import { printedLines } from '../scene/secrets';
import {
  applyChange,
  holds,
  layoutFor,
  revertChange,
  sheetChanges,
  valueBefore,
  writeSlot,
  type Layout,
  type Made,
} from './sheet-edit';

export type Evening = Pick<World, 'scene' | 'campaign'>;

/** What the GM has agreed that an Undo or a Correct may also do. */
export interface Consent {
  /** Undo the records that depend on this record too, or play them again. */
  readonly dependents?: boolean;
  /** Keep the values that have changed since, and undo the rest. */
  readonly changed?: boolean;
}

/** A change to a sheet, with the change to what the players see that went with it. */
interface Step extends Made {
  readonly seen?: Made;
}

/** How to make a change again after it was taken back. */
interface Redo {
  readonly slot: Slot;
  readonly layout?: Layout;
  /** The GM has since edited the value that the players see, so that value is left alone. */
  readonly keepsSeen: boolean;
}

/**
 * The text of the sheets, wound back to just before a record and then taken forward again. A file's bytes come back
 * only if its changes are taken back newest first, so this is how a record is taken out from under later ones. What the
 * players see is worked out again on the way forward.
 */
export class Rewind {
  /** The sheets that have been touched so far, by path. */
  readonly sheets = new Map<string, Character>();
  /** The touched sheets as they stood before each record, by the record's number. */
  readonly before = new Map<number, ReadonlyMap<string, Character>>();
  private readonly redos = new Map<Change, Redo>();
  /** Why a change could not be taken back. */
  private readonly refusals = new Map<Change, Refusal>();
  private readonly scene: Scene;
  private readonly campaign: Campaign;

  constructor({ scene, campaign }: Evening, number: number, isWanted: (change: Change) => boolean = () => true) {
    [this.scene, this.campaign] = [scene, campaign];
    for (const entry of scene.entries.filter((one) => one.number >= number).reverse()) {
      for (const step of this.stepsOf(entry).reverse()) {
        const result = isWanted(step.change) && orRefusal(() => this.takeBack(entry, step));
        if (result instanceof Refusal) this.refusals.set(step.change, result);
        else if (result) this.redos.set(step.change, result);
      }
      this.before.set(entry.number, new Map(this.sheets));
    }
  }

  /** The sheets whose text is no longer what their files hold. */
  get changed(): Map<string, Character> {
    return new Map([...this.sheets].filter(([path, { text }]) => text !== holderAt(this.campaign, path)?.value?.text));
  }

  sheetNamed(name: string): Character | undefined {
    const [listed, namesake] = holdersNamed(this.campaign, name);
    return listed && !namesake ? (this.sheets.get(listed.path) ?? listed.value) : undefined;
  }

  /** Makes a record's changes again, in secret or in the open. Gives the record's lines if they have changed. */
  keep(entry: Entry, isSecret = this.scene.secret.has(entry.number)): Event[] | undefined {
    const events = [...entry.events];
    const isAsBefore = isSecret === this.scene.secret.has(entry.number);
    const steps = this.stepsOf(entry);
    // A secret may have moved an amount between this record's values, which no longer holds once it is revealed.
    const isRevealed = steps.some(({ change, seen }) => {
      const who = seen && valueBefore(seen.change, seen.hints) !== null && this.sheetNamed(change.who);
      return who && seenEntry(who, change) === null;
    });
    for (const step of steps) {
      const { change, seen } = step;
      const [redo, who] = [this.redos.get(change), this.sheetNamed(change.who)];
      if (!who || (!redo && isAsBefore)) continue;
      const slot = redo?.slot ?? slotOf(who, change);
      const hints = redo ? this.apply(who, change, redo) : step.hints;
      const old = seen ? [seen.change, ...seen.hints] : [];
      let lines: Event[] = [];
      if (redo?.keepsSeen && isAsBefore) lines = old;
      else if (!isSecret && (!redo || redo.keepsSeen)) this.reveal(this.sheetNamed(change.who) ?? who, change);
      else {
        const isSame =
          seen && isAsBefore && !isRevealed && sameValue(seenEntry(who, change), valueBefore(seen.change, seen.hints));
        const next = isSame ? seen.change : seenChangeFor(who, change, slot, isSecret);
        if (next) lines = [next, ...this.apply(who, next)];
      }
      events.splice(events.indexOf(change) + 1, step.hints.length + old.length, ...hints, ...lines);
    }
    const [now, was] = [events, entry.events].map((lines) => printedLines(lines, entry.rules));
    return entry.faulty || now === was ? undefined : events;
  }

  /** Refuses to drop records whose changes could not all be taken back, unless the GM has agreed to keep those. */
  checkDropping(entries: readonly Entry[], { changed }: Consent): void {
    const { number } = entries.find((entry) => entry.faulty) ?? {};
    if (number !== undefined && !changed)
      refuse(
        'changed',
        msg('#{number} is unreadable or shares its number, so Rollbook cannot tell all that it changed.', { number }),
      );
    for (const { change } of entries.flatMap((entry) => this.stepsOf(entry)).reverse()) {
      const refusal = this.refusals.get(change);
      if (refusal && !(changed && refusal.problem.code === 'changed')) throw refusal;
    }
  }

  private stepsOf(entry: Entry): Step[] {
    return sheetChanges(entry, this.scene).flatMap((made, index, all) => {
      const next = all[index + 1];
      return isSeenChange(made.change) ? [] : { ...made, seen: next && isSeenChange(next.change) ? next : undefined };
    });
  }

  private put(who: Character): void {
    this.sheets.set(who.path ?? '', who);
  }

  /** Makes a change on a sheet as it now stands, and gives the change's hints. */
  private apply(who: Character, change: Change, redo?: Redo): Made['hints'] {
    const made = applyChange(this.sheets.get(who.path ?? '') ?? who, change, redo?.slot, redo?.layout);
    this.put(made.who);
    return made.hints;
  }

  private takeBack({ number }: Entry, { change, hints, seen }: Step): Redo | undefined {
    const [{ problem } = {}, now] = [holdersNamed(this.campaign, change.who)[0], this.sheetNamed(change.who)];
    if (problem) refuse('changed', problem.message, { file: problem.file });
    if (!now)
      refuse('changed', msg('#{number} changed {name}, who has no single sheet now.', { number, name: change.who }));
    if (!holds(now, change, change.after)) return refuseEdited(number, { change, hints }, now);
    const isSecret = this.scene.secret.has(number);
    const slot = fixedSlot(now, change);
    const keepsSeen = Boolean(seen && !holds(now, seen.change, seen.change.after));
    let who = seen && !keepsSeen ? revertChange(now, seen.change, seen.hints) : now;
    // A record of format 1 does not say how it moved the players' value, so that is worked out in reverse.
    const isUnsaid = !seen && seenEntry(who, change) !== null;
    const back =
      isUnsaid && seenChangeFor(who, { ...change, before: change.after, after: change.before }, slot, isSecret);
    const wasUnwritten = valueBefore(change, hints) !== change.before;
    if (back || (isUnsaid && wasUnwritten))
      who = writeSlot(who, seenSlot(change), back && !wasUnwritten ? back.after : null);
    const earlier = revertChange(who, change, hints);
    const layout = layoutFor(earlier, slot, change.after, who.text);
    this.put(isUnsaid ? withoutSpentEntry(earlier, change) : earlier);
    return { slot, layout, keepsSeen };
  }

  /** Reveals an old change to a value that has changed again since, by moving the players' value by as much. */
  private reveal(who: Character, change: Change): void {
    const entry = seenEntry(who, change);
    if (entry === null) return;
    const value = followed(who, slotOf(who, change), knownFrom(entry).value, change);
    const moved = writeSlot(who, seenSlot(change), entryFor({ value, isWritten: true }));
    this.put(withoutSpentEntry(moved, change));
  }
}

/** Refuses to undo a change whose value was since edited by hand. A value that is already back needs no undoing. */
function refuseEdited(number: number, { change, hints }: Made, sheet: Character): undefined {
  if (holds(sheet, change, change.before) || holds(sheet, change, valueBefore(change, hints))) return undefined;
  const value = currentValue(sheet, slotOf(sheet, change));
  const now = value === undefined ? msg('unreadable') : printValue(value);
  const values = { number, name: change.who, what: word(valueName(change)), after: printValue(change.after), now };
  return refuse('changed', msg('#{number} left {name} with {what} {after}, and it is {now} now.', values));
}

/** Removes a value's entry in `playersSee` if the entry equals the real value, and so keeps no secret. */
function withoutSpentEntry(who: Character, change: Change): Character {
  const [entry, slot] = [seenEntry(who, change), slotOf(who, change)];
  const { value, isWritten } = knownFrom(entry);
  const isSpent = isWritten ? sameValue(value, currentValue(who, slot) ?? null) : writtenValue(who, slot) === null;
  return entry !== null && isSpent ? writeSlot(who, seenSlot(change), null) : who;
}

/** Fixes a value's path in advance, since its name could match another key while the value is off the sheet. */
function fixedSlot(who: Character, change: Change): Slot {
  const { field, key } = slotOf(who, change);
  const path = field.path(key, who);
  return { field: field === ANY_VALUE ? { ...field, path: () => path } : field, key };
}
