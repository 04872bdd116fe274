import { LIMITS, withinLimit } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import { shorten, signed } from '../../core/1-languages/text';
import { itemAt, placeIn } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Slot } from '../../core/2-model/campaign/field';
import type { Meter as MeterPart } from '../../core/2-model/cards/parts';
import { option, type Option, type Recorder } from '../../core/2-model/module/verb';
import type { Suggestion } from '../../core/2-model/module/views';
import { threadWith, type World } from '../../core/2-model/module/world';
import type { Action, Term } from '../../core/2-model/prompts/action';
import { Hook } from '../../core/2-model/rules';
import { castOf } from '../../core/3-play/scene/cast';
import { withTerms } from '../../core/3-play/scene/questions';
import { refuseAt } from '../../core/3-play/scene/values';

/**
 * A number with bounds, as it stands now: health, a game's meter, a track, a clock, an item's count or doses.
 * `set:`, damage, ticks, moves and rests all change one through `setMeter`, and every card draws one with `meterPart`.
 */
export interface Meter {
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  /** The bounds that the GM may pass with `overrule`. */
  readonly overrulable?: 'max' | 'both';
  /** The value that a term of `set:` asks for, where that is not simply the term's number. */
  wanted?(term: Term): number;
  /** Why the rules forbid a value that was typed. A change that meets no objection stops at a bound. */
  objection?(wanted: number, term: Term): Message | undefined;
  /** Puts a value in its place in the file, and notes what follows from it, such as a fall or a track's stage. */
  write(recorder: Recorder, value: number): void;
}

type Bounded = Pick<Meter, 'value' | 'min' | 'max'>;

/** A meter that is one plain value on a sheet. */
export function slotMeter(who: Character, slot: Slot, rest: Partial<Meter> = {}): Meter {
  const value = Number(slot.field.get(who, slot.key));
  return { value, write: (recorder, to) => recorder.set(who, slot, to), ...rest };
}

/** A value that is already past a bound is not dragged back to it by a change the other way. */
export function withinBounds({ value, min = -LIMITS.number, max = LIMITS.number }: Bounded, wanted: number): number {
  return Math.max(Math.min(min, value), Math.min(Math.max(max, value), wanted));
}

export function setMeter(recorder: Recorder, meter: Meter, wanted: number, isOverruled = false): void {
  const lifted = isOverruled ? meter.overrulable : undefined;
  const [min, max] = [lifted === 'both' ? undefined : meter.min, lifted ? undefined : meter.max];
  meter.write(recorder, withinBounds({ value: meter.value, min, max }, wanted));
}

export function shiftMeter(recorder: Recorder, meter: Meter, amount: number): void {
  setMeter(recorder, meter, meter.value + amount);
}

const MOST_CELLS = { pips: 6, boxes: 25, clock: 24, number: 0 };

/**
 * Draws a meter, as a number if it has too many cells. `change` gives the action of a click, and without it the meter
 * is read-only. The + and − buttons make signed changes, so that quick clicks add up.
 */
export function meterPart(
  { value, min = 0, max }: Bounded,
  shown: Omit<MeterPart, 'kind' | 'value' | 'max' | 'set' | 'less' | 'more'>,
  change?: (amount: { value: number; signed?: boolean }) => Action,
): MeterPart {
  const fits = max !== undefined && min === 0 && value >= 0 && value <= max && max <= MOST_CELLS[shown.look];
  const cells = fits ? max : 0;
  return {
    kind: 'meter',
    ...shown,
    value,
    max,
    look: cells ? shown.look : 'number',
    ...(change && {
      set: cells ? Array.from({ length: cells + 1 }, (_, to) => change({ value: to })) : undefined,
      less: change({ value: -1, signed: true }),
      more: value === max ? undefined : change({ value: 1, signed: true }),
    }),
  };
}

/** One term of a `set:`, checked. */
export type Edit = (recorder: Recorder) => void;

export interface SetContext {
  readonly world: World;
  /** All of one character's terms. */
  readonly terms: readonly Term[];
}

/** What a module lets `set:` change. A number that no module takes is looked for on the sheet itself. */
export interface Settable {
  /** Settables with a lower rank are asked first. The default is 1, and a game file's own names have 0. */
  readonly rank?: number;
  /** These terms are played after the others, so that lines such as a track's stages come last in the record. */
  readonly comesLast?: boolean;
  /** The meter that a term changes, if it is one of this module's. */
  meter?(term: Term, who: Character, context: SetContext): Meter | undefined;
  /** Checks a term that changes no number, such as `status prone`, if it is one of this module's. */
  edit?(term: Term, who: Character, context: SetContext): Edit | undefined;
  /** The names of the module's meters on this sheet, for Quick Roll and "did you mean". */
  names(who: Character, world: World): string[];
  /** For the palette's "What changes?". `who` is missing for the whole party. */
  options?(who: Character | undefined, world: World): Option[];
  suggest?(who: Character | undefined, world: World): Suggestion[];
}

export const SETTABLE = new Hook<Settable>();

/** The number that a term asks for: a sign makes it relative. */
export function wantedNumber(term: Term, now: number): number {
  if (term.value !== undefined) return withinLimit('number', term.value + (term.signed ? now : 0));
  const text = term.name;
  return refuse('syntax', msg('“{text}” needs a number, as in “{text} 3” or “{text} +1”.', { text }), {
    culprit: text,
  });
}

/** The palette's "name +1" and "name -1". */
export function stepOptions(name: string): Option[] {
  return [1, -1].map((value) =>
    option(
      msg('{name} {value}', { name: word(name), value: signed(value) }),
      withTerms('who', { name, value, signed: true }),
    ),
  );
}

/** Refuses a change to a value that is on the sheet but is no whole number, with its file and line. */
export function refuseNotWhole(who: Character, path: readonly string[]): never {
  const message = msg('“{text}” is not a whole number.', { text: shorten(itemAt(who.root, path)?.text ?? '…', 40) });
  return refuseAt(who, { ...placeIn(who.root, who.text, path).value, severity: 'error', message });
}

const kindOf = ({ name }: Character) => fold(name).replace(/ \d+$/, '');

/** A foe, and then the others of its kind in the fight: Ogre 1 and Ogre 2. Someone with a sheet is one of a kind. */
export function kinOf({ scene, campaign }: World, foe: Character): Character[] {
  const cast = foe.path === undefined ? castOf(threadWith(scene, foe.name), campaign) : [];
  return [foe, ...cast.filter((one) => one.path === undefined && one.name !== foe.name && kindOf(one) === kindOf(foe))];
}
