import { FacesNeeded, givenDice, KeptFaces, type Dice } from '../1-languages/dice/dice';
import { msg } from '../1-languages/message';
import { Refusal, refuse, type Splice } from '../1-languages/problem';
import { spliced } from '../1-languages/text';
import { holdersNamed } from '../2-model/campaign/campaign';
import { currentValue, slotOf } from '../2-model/campaign/field';
import { isSeenChange } from '../2-model/campaign/seen';
import type { Question } from '../2-model/module/verb';
import type { World } from '../2-model/module/world';
import { readNote, recordNumbered, type Note } from '../2-model/notes/note';
import type { Origin } from '../2-model/notes/record';
import { printEvent } from '../2-model/notes/record-lines';
import type { Action } from '../2-model/prompts/action';
import { changeText, sameValue, valueKey } from '../2-model/records/change';
import { play, type Outcome } from '../3-play/actions/play';
import { correctionEdits } from '../3-play/mending/correct';
import { recordEdits, recordFollowed, type Edits } from '../3-play/mending/edits';
import { changesOnlyIn } from '../3-play/mending/left-behind';
import type { Consent } from '../3-play/mending/rewind';
import { withSecrecy } from '../3-play/mending/secrecy';
import { undoEdits } from '../3-play/mending/undo';
import { detailsFor } from '../3-play/scene/questions';
import type { Target as LensTarget } from '../3-play/actions/targets';
import type { Address } from './address';
import type { Target } from './writer';

/** The edits that an action, Undo and Correct make. These functions read the store, and neither wait nor write. */

/** A record as the GM saw it. Their consent holds only for that text, whatever is rolled meanwhile. */
export interface Seen {
  readonly number: number;
  readonly content: string | undefined;
}

export const seenIn = (note: Note, number: number): Seen => ({
  number,
  content: recordNumbered(note, number)?.written.content,
});

/** How far the GM has agreed to go in mending a record. */
export interface Agreed extends Consent {
  /** Change today's sheets for a record of an earlier session. */
  readonly history?: boolean;
}

export interface ActionRequest {
  readonly action: Action;
  /** The note to record in. Without it, the session note. */
  readonly note?: Address | (() => Promise<Address | undefined>);
  /** The note that the action's links are followed from, where that is not the note to record in. */
  readonly from?: Address;
  /** The lens that was clicked. */
  readonly clicked?: LensTarget;
  /** The last record of the step's thread when the step was offered. */
  readonly follows?: number;
  /** Ask what differs this time, though the action could go ahead. */
  readonly details?: boolean;
  /** Ask nothing that has a sensible default. */
  readonly takesDefaults?: boolean;
  /** Finds the block to record after. It is called just before the write, since the GM may still be typing. */
  readonly place?: (target: Target) => number | undefined;
  /** Says where in another note the action was rolled from, given the action as it is recorded. */
  readonly origin?: (target: Target, recorded: Action) => Origin | undefined;
  /** The record that the action replaces, with the same faces. */
  readonly corrects?: Seen & Agreed;
}

/** What must be answered before an action can go on. */
export type Pause = { readonly question: Question | undefined; readonly world: World } | FacesNeeded;

export interface Rolling {
  /** The dice, starting from the action's first face. `finish` refuses faces that are left over. */
  readonly dice: Dice & { finish?(): void };
  /** Whether the GM is there to answer. */
  readonly asks?: boolean;
  /** Whether the note is an earlier session's. */
  readonly isHistory?: boolean;
  /** Gives the offset of the block where play is, for a record that continues the one numbered `follows`. */
  readonly placeOfPlay?: (note: Note, follows?: number) => number | undefined;
}

/** Dice that show a macro's faces, for one plan. */
export function facesGiven(faces: readonly number[]): Rolling['dice'] {
  const given = givenDice(faces);
  return Object.assign(new KeptFaces(given).fromStart(), { finish: () => given.finish() });
}

export function planAction(
  request: ActionRequest,
  { dice, asks, isHistory, placeOfPlay }: Rolling,
  target: Target,
): (Edits & { outcome?: Outcome }) | { stop: Pause } {
  const { action, from, follows, corrects } = request;
  const { folder, path, note } = target;
  const offset = request.place?.(target);
  const world = folder.world(note, from === undefined ? path : folder.pathOf(from));
  const files = { note, path, campaign: world.campaign };
  if (request.details) return { stop: { question: detailsFor(action, world), world } };
  if (corrects && seenIn(note, corrects.number).content !== corrects.content)
    refuse('changed', msg('#{number} has changed since. Correct it again.', { number: corrects.number }));
  try {
    const result = corrects
      ? correctionEdits({ ...corrects, changed: corrects.changed ?? isHistory, action, asks }, files, world, dice)
      : play(action, world, dice, { asks: asks && !request.takesDefaults, isMacro: asks === false, follows });
    if ('problem' in result) throw new Refusal(result.problem);
    if ('question' in result) return { stop: { question: result.question, world } };
    dice.finish?.();
    if (!('kind' in result)) return isHistory && !corrects?.history ? unlessSheetsChange(result, target) : result;
    const outcome = withSecrecy(result, action, world);
    const ofPlay = placeOfPlay?.(note, recordFollowed(result, note));
    const origin = request.origin?.(target, result.action);
    return { ...recordEdits(outcome, files, offset ?? ofPlay, origin), outcome };
  } catch (error) {
    if (error instanceof FacesNeeded) return { stop: error };
    throw error;
  }
}

/** Plans the undoing of a record, or with no number of the newest record. */
export function planUndoing(number: number | undefined, agreed: Agreed, target: Target, isHistory = false): Edits {
  const { folder, path, note } = target;
  const world = folder.world(note, path);
  const edits = undoEdits(note, world, number, { ...agreed, changed: agreed.changed ?? isHistory });
  return isHistory && !agreed.history ? unlessSheetsChange(edits, target) : edits;
}

/** Refuses to mend an earlier session's record if that affects a sheet, and says what it would change today. */
function unlessSheetsChange(edits: Edits, { folder, note }: Target): Edits {
  const [gone, added] = [changesOnlyIn(note, edits.note), changesOnlyIn(edits.note, note)];
  const told = (changes: typeof gone) => changes.map(({ change }) => printEvent(change, note.rules)).join();
  if (!edits.sheets.size && told(gone) === told(added)) return edits;
  const values = new Map([...gone, ...added].map(({ change }) => [valueKey(change), change]));
  const changes = [...values.values()]
    .filter((change) => !isSeenChange(change))
    .flatMap((change) => {
      const [holder] = holdersNamed(folder.campaign, change.who);
      const [before = null, after = null] = [holder?.value, edits.sheets.get(holder?.path ?? '') ?? holder?.value].map(
        (sheet) => sheet && currentValue(sheet, slotOf(sheet, change)),
      );
      return sameValue(before, after) ? [] : changeText({ ...change, before, after });
    });
  const { number } = edits;
  return refuse(
    'dependents',
    changes.length
      ? msg('#{number} is from an earlier session. Today’s sheets would change: {changes}.', { number, changes })
      : msg('#{number} is from an earlier session. Only that note would change, and today’s sheets would not.', {
          number,
        }),
    { isHistory: true },
  );
}

/** An edit of a note that adds no record, such as a story line. */
export function planProse(note: Note, edit: { splice: Splice; cursor?: number }): Edits {
  const after = readNote(spliced(note.text, edit.splice), note);
  return { ...edit, note: after, sheets: new Map(), number: 0, record: '' };
}
