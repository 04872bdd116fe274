import * as z from 'zod/mini';
import { cached } from '../../1-languages/cached';
import { keyword } from '../../1-languages/keywords';
import { msg } from '../../1-languages/message';
import { unlessRefused } from '../../1-languages/problem';
import { key } from '../../1-languages/schema';
import { isBlank, isStep, itemAt, itemOf, pairsIn, type Item, type KeyValue } from '../../1-languages/yaml/tree';
import { QUOTED } from '../prompts/syntax';
import { printValue, sameValue, type Change, type Value } from '../records/change';
import { TEXT } from '../records/codecs';
import { codec } from '../records/template';
import type { Rules } from '../rules';
import type { Character } from './campaign';
import {
  currentValue,
  FIELDS,
  onlyRestates,
  scaleOf,
  slotOf,
  withValue,
  writtenValue,
  type Field,
  type Scale,
  type Slot,
} from './field';
import { sheetPart } from './sheet';

/**
 * A secret is kept with its value. A sheet lists what the players still see as `playersSee: [health = 18]`, and a record
 * changes such an entry like any other value. An entry in brackets, such as `(none)` or `(4)`, is of a value that the
 * sheet did not state. A value that is a map, as a clock is, holds its `playersSee` inside itself.
 */

export const SEEN_KEY = 'playersSee';

export const SEEN_ABOUT = msg('What the players still see, after a secret change.');

export const SEEN_PART = sheetPart({
  shape: { [SEEN_KEY]: key(z.unknown(), SEEN_ABOUT) },
  isChecked: () => false,
  read: () => undefined,
});

/** A value, as a change names it. */
type Named = Pick<Change, 'field' | 'key'>;

/** A value's name as a record prints it: `health`, `item rope`. */
export const seenName = ({ field, key: name }: Named) => `${field} ${name}`.trim();

export function seenValue(name: string, rules: Rules): Named {
  const { word = '' } = FIELDS.all(rules).find((one) => one.word && `${name} `.startsWith(`${one.word} `)) ?? {};
  return { field: word, key: name.slice(word.length).trim() };
}

/** The field of the named value, if that value keeps `playersSee` inside itself, as a clock does. */
const ownField = (name: string, rules: Rules) =>
  FIELDS.all(rules).find(({ word, seen }) => seen && word === seenValue(name, rules).field);

const linesIn = (list: Item | undefined) => (list?.items ?? [list]).flatMap((one) => one?.text ?? []);
const halvesOf = (line: string) => /^(.*?) ?= ?(.*)$/s.exec(line)?.slice(1) ?? [line];
const isOf = (name: string) => (line: string) => keyword(halvesOf(line)[0] ?? '') === keyword(name);
const asValue = (text: string): Value => (/^-?\d+$/.test(text) ? Number(text) : text === 'none' ? null : text);

/** The entries that a record prints without quotes. */
const BARE = String.raw`\(-?\w+\)|\d+/\d+`;

export const SEEN: Field = {
  word: 'players see',
  restates: isSeenChange,
  codec: () =>
    codec(
      `${QUOTED}|${BARE}`,
      (source) => (source.startsWith('"') ? TEXT.read(source) : source),
      (text) => (new RegExp(`^(?:${BARE})$`).test(text) ? text : TEXT.print(text)),
    ),
  path: (name, who) =>
    ownField(name, who.setting.rules)?.path(seenValue(name, who.setting.rules).key, who) ?? [SEEN_KEY],
  get: (who, name) => writtenValue(who, { field: SEEN, key: name }) ?? null,
  written(item, name, rules) {
    const text = ownField(name, rules)
      ? itemAt(item, [SEEN_KEY])?.text
      : halvesOf(linesIn(item).find(isOf(name)) ?? '')[1];
    return text === undefined ? null : (asValue(text) ?? '(none)');
  },
  stored(value, old, name, rules) {
    const own = ownField(name, rules)?.seen;
    if (own) return own(value, old);
    return [...linesIn(old).filter((line) => !isOf(name)(line)), ...(value === null ? [] : [`${name} = ${value}`])];
  },
};

export function isSeenChange({ field }: Change): boolean {
  return field === SEEN.word;
}

export const seenSlot = (value: Named): Slot => ({ field: SEEN, key: seenName(value) });

/** A value's entry in `playersSee`, or `null` where the players see the value as it is. */
export const seenEntry = (who: Character, value: Named): Value => SEEN.get(who, seenName(value));

/** The change to a value's entry in `playersSee`. */
export function seenLine(value: Named & Pick<Change, 'who'>, before: Value, after: Value): Change {
  return { kind: 'change', who: value.who, field: SEEN.word ?? '', key: seenName(value), before, after };
}

/** A value as the players know it, and whether they know it to be on the sheet or take it for the default. */
interface Known {
  readonly value: Value;
  readonly isWritten: boolean;
}

export function knownFrom(entry: Value): Known {
  const [, unwritten] = /^\((.*)\)$/s.exec(printValue(entry)) ?? [];
  return { value: unwritten === undefined ? entry : asValue(unwritten), isWritten: unwritten === undefined };
}

export const entryFor = ({ value, isWritten }: Known): Value =>
  isWritten && value !== null ? value : `(${printValue(value)})`;

/** The values on this sheet that the players do not see as they are. */
export const secretValuesOf = cached(({ root, setting: { rules } }: Character): Named[] => {
  const listed = linesIn(itemAt(root, [SEEN_KEY])).map((line) => seenValue(halvesOf(line)[0] ?? '', rules));
  const keepsOwn = ({ value }: KeyValue) => pairsIn(value)?.some((pair) => isStep(pair.key, SEEN_KEY, 0));
  const maps = (pairsIn(root) ?? []).filter(keepsOwn);
  const fields = FIELDS.all(rules).filter(({ seen }) => seen);
  return [...listed, ...fields.flatMap(({ word = '' }) => maps.map((pair) => ({ field: word, key: pair.key })))];
});

export const hasSecrets = (who: Character) => secretValuesOf(who).length > 0;

/** A sheet as the players know it. It gives nothing if what they know cannot be read, so that nothing of it is shown. */
export const seenSheet = cached((who: Character): Character | undefined => {
  const list = itemAt(who.root, [SEEN_KEY]);
  const lines = list?.items ?? (list && !isBlank(list) ? [list] : []);
  if (lines.some(({ text = '' }) => text.split('=').length < 2 || (!list?.items && text.includes(','))))
    return undefined;
  try {
    const all = secretValuesOf(who).map((one) => ({ slot: slotOf(who, one), ...knownFrom(seenEntry(who, one)) }));
    const bare = all.reduce((sheet, one) => withValue(sheet, one.slot, one.isWritten ? one.value : null), who);
    // A secret may shift a default too, as full health follows the health that the players see.
    const shifted = all.filter(({ slot, value }) => !sameValue(currentValue(bare, slot) ?? value, value));
    return shifted.reduce((sheet, { slot, value }) => withValue(sheet, slot, value), bare);
  } catch {
    // A field's codec throws on a value that was mistyped by hand.
    return undefined;
  }
});

/**
 * The change to what the players see that goes with a change to the real value. `who` is the sheet before either.
 * A secret change leaves what they know as it is. An open one moves it along, and always says so, since its record must
 * tell the players' numbers in the place of the real ones. `step` says how far it moves their number, if that is known.
 */
export function seenChangeFor(
  who: Character,
  change: Change,
  slot: Slot,
  isSecret: boolean,
  step?: number,
): Change | undefined {
  if (!isSecret && step === undefined && !hasSecrets(who)) return undefined;
  if (!step && onlyRestates(change, who.setting.rules) && sameValue(currentValue(who, slot) ?? null, change.after))
    return undefined;
  const entry = seenEntry(who, change);
  const known = entry === null ? unparted(who, change, slot) : knownFrom(entry);
  if (slot.field.hidesItself?.(change)) return entry === null ? undefined : seenLine(change, entry, null);
  if (isSecret) {
    const isBack = sameValue(known.value, change.after) && (known.isWritten || change.after === null);
    const after = isBack ? null : entryFor(known);
    return sameValue(entry, after) ? undefined : seenLine(change, entry, after);
  }
  const theirs = change.before === null ? slot.field.workedOut?.(change, who, seenSheet(who) ?? who) : undefined;
  if (theirs !== undefined && theirs !== change.after) return seenLine(change, entry ?? entryFor(known), theirs);
  const stepped = step ? Number(known.value) + step : known.value;
  const value = step === undefined ? followed(who, slot, known.value, change) : stepped;
  if (entry === null && sameValue(known.value, change.before) && sameValue(value, change.after)) return undefined;
  const isWritten = known.isWritten || !sameValue(value, known.value);
  const after = sameValue(value, change.after) ? null : entryFor({ value, isWritten });
  return seenLine(change, entry ?? entryFor(known), after);
}

/** What the players know of a value that is not in `playersSee`. Its default may depend on a secret value. */
function unparted(who: Character, change: Change, slot: Slot): Known {
  const { before } = change;
  const isWritten = writtenValue(who, slot) !== null;
  if (isWritten || !hasSecrets(who)) return { value: before, isWritten };
  const seen = seenSheet(who) ?? { ...who, root: itemOf({}) };
  const differing = [slot, slotOf(who, change)].find((one) => currentValue(seen, one) !== currentValue(who, one));
  if (!differing) return { value: before, isWritten };
  const theirs = currentValue(seen, differing) ?? null;
  // If the players' sheet has no default, they get what they know of the secret value that the default came from.
  const source = secretValuesOf(who).find((one) => currentValue(who, slotOf(who, one)) === before);
  return { value: theirs ?? (source ? knownFrom(seenEntry(who, source)).value : null), isWritten };
}

/**
 * The value that the players know after an open change. A number moves by as much as the real one did, within its
 * bounds, and they always see it run out or fill up. A text stays as they knew it.
 */
export function followed(who: Character, slot: Slot, known: Value, { before, after }: Change): Value {
  if (sameValue(before, after)) return known;
  const scaled = (sheet: Character, value: Value): Scale =>
    unlessRefused(() => scaleOf(sheet, slot, value)) ?? { value: Number(value) };
  const [was, now, seen] = [scaled(who, before), scaled(who, after), scaled(seenSheet(who) ?? who, known)];
  // When the maximum changes, as when a clock starts or ends, the players see the real value.
  if (sameValue(before, known) || was.max !== now.max) return after;
  const shifted = seen.value + now.value - was.value;
  if (Number.isNaN(shifted)) return known;
  const [most = Infinity, seenMost = most] = [now.max, seen.max];
  let moved = Math.max(Math.min(0, now.value, seen.value), Math.min(shifted, Math.max(seen.value, seenMost)));
  if (now.value === 0 && was.value > 0) moved = 0;
  else if (now.value >= most && now.value > was.value) moved = seenMost;
  // A count of 0 stays missing for the players if they knew of none, or if the real value was removed.
  return seen.valueAt?.(moved) ?? (moved === 0 && (known === null || after === null) ? null : moved);
}

/** A change as the players are told it, given the change to what they see that follows it in its record. */
export function toldChange(change: Change, seen: Change): Change {
  const [before, after] = [knownFrom(seen.before ?? change.before), knownFrom(seen.after ?? change.after)];
  return { ...change, before: before.value, after: after.value };
}
