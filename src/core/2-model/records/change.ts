import { keyword } from '../../1-languages/keywords';
import { msg, word, type Message } from '../../1-languages/message';
import { fold, sameName } from '../../1-languages/names';
import type { Event } from './event';

/** A value as records print it. `null` stands for a missing value. */
export type Value = number | string | null;

/** The line `who: [field] [key] before → after`. `slotOf` finds the place on the sheet that it names. */
export interface Change extends Event {
  readonly kind: 'change';
  readonly who: string;
  /** The word that says what kind of value it is, as in `background swimming`. Most have none. */
  readonly field: string;
  readonly key: string;
  readonly before: Value;
  readonly after: Value;
}

export function isChange(event: Event): event is Change {
  return event.kind === 'change';
}

export function changesIn(events: readonly Event[]): Change[] {
  return events.filter(isChange);
}

export function printValue(value: Value): string {
  return String(value ?? 'none');
}

export function sameValue(a: Value, b: Value): boolean {
  return sameName(printValue(a), printValue(b));
}

/** Identifies one value of one character, so that Undo can tell which records changed the same value. */
export function valueKey({ who, field, key }: Pick<Change, 'who' | 'field' | 'key'>): string {
  return `${fold(who)}: ${field} ${field ? fold(key) : keyword(key)}`;
}

/** Identifies someone's presence, so that a record which names them depends on the record that brought them in. */
export function presenceKey(who: string): string {
  return `${fold(who)} is present`;
}

export function valueName({ field, key }: Pick<Change, 'field' | 'key'>): string {
  // A field's word is usually left out of the name. One of several words, such as `players see`, is kept.
  return field.includes(' ') ? `${field} ${key}` : key || field;
}

export function changeText(
  change: Change,
  show = (value: Value) => (value === null ? msg('none') : word(String(value))),
): Message {
  const { who, before, after } = change;
  const what = word(valueName(change));
  return msg('{who}: {what} {before} → {after}', { who, what, before: show(before), after: show(after) });
}
