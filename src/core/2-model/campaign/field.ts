import { keyword } from '../../1-languages/keywords';
import type { Message } from '../../1-languages/message';
import { unlessRefused, type Span } from '../../1-languages/problem';
import {
  integerIn,
  isBlank,
  itemAt,
  pairsIn,
  placeIn,
  withItem,
  type Item,
  type Plain,
} from '../../1-languages/yaml/tree';
import { isChange, type Change, type Value } from '../records/change';
import type { Event } from '../records/event';
import { codec, type Codec } from '../records/template';
import { Hook, type Rules } from '../rules';
import type { Character } from './campaign';

/** One kind of value that records change on a sheet. `key` tells the values of one kind apart. */
export interface Field {
  /** What records put before the key, as in `background swimming`. Without it the key stands alone, as in `health`. */
  readonly word?: string;
  /** A sheet has only one such value, as with `armor`. `word` is then its whole name, and its key is empty. */
  readonly single?: boolean;
  /** How the field's values are written where they are neither whole numbers nor `none`. `read` may throw. */
  readonly codec?: (rules: Rules) => Codec<string>;
  /** Lets a field with no `word` claim a name in a record. It gives the field's own spelling of that name. */
  claims?(name: string, who: Character): string | undefined;
  /** The value's path in the YAML. Its first key matches other spellings too, such as `hp` for `health`. */
  path(key: string, who: Character): string[];
  /** The value that a change starts from, or its default. It refuses if that part of the sheet is faulty. */
  get(who: Character, key: string): Value;
  /** Reads the value from its YAML item. By default it is a whole number, or else the item's text. */
  written?(item: Item, key: string, rules: Rules): Value | undefined;
  /** The YAML to write in place of `old`, or `null` to remove the key. By default it is the value itself. */
  stored?(value: Value, old: Item | undefined, key: string, rules: Rules): Plain | null;
  /** A change in the user's language, where "who: name before → after" will not do. */
  text?(change: Change, rules: Rules): Message | undefined;
  /** The value comes and goes in play, and is no part of the story. */
  readonly fleeting?: boolean;
  /** Whether a change only writes down a value that already held, so that no sentence mentions it. */
  restates?(change: Change): boolean;
  /** The number and bounds that a value stands for, as with a clock's `2/6`. By default there are no bounds. */
  scale?(value: Value, who: Character, key: string): Partial<Scale>;
  /** For a value first worked out from others, works it out again from `seen`, the sheet as the players know it. */
  workedOut?(change: Change, who: Character, seen: Character): number | undefined;
  /** Whether the value itself says that it is secret, before or after this change, so that players see none of it. */
  hidesItself?(change: Change): boolean;
  /** Gives a value that is a map, such as a clock, a new `playersSee` key inside itself. */
  seen?(value: Value, old: Item | undefined): Plain | null;
}

export interface Slot {
  readonly field: Field;
  readonly key: string;
}

/** A value as a number with bounds. It is used for meters, and to move the players' version of a secret value. */
export interface Scale {
  /** The number itself. It is 0 for a missing value, and `NaN` for a value that holds no number. */
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  /** Turns a number back into a value, where the value is more than a number, as a clock's `2/6` is. */
  valueAt?(number: number): Value;
}

export function scaleOf(who: Character, { field, key }: Slot, value: Value): Scale {
  return { value: Number(value), ...field.scale?.(value, who, key) };
}

export const FIELDS = new Hook<Field>();

/** Whether a line is a change that says nothing new, and so is never told. */
export function onlyRestates(event: Event, rules: Rules): boolean {
  return (
    isChange(event) && (event.before === event.after || FIELDS.all(rules).some((field) => field.restates?.(event)))
  );
}

/** Dice, such as a weapon's: `d8`, or `2d6 + 1 slashing`. */
const DICE_TEXT = String.raw`\d*[dDкд][\d%F][^\s→]*(?: [-+] [^\s→]+)*(?: (?!none)\p{L}+)*`;
const MODIFIER = String.raw`[-+−–] ?\d+`;
/** A score with its modifier: `16 (+3)`, `16/+3` or `+3 (16)`. */
const SCORE_TEXT = String.raw`(?:\d+ ?[(/] ?${MODIFIER}|${MODIFIER} ?[(/] ?\d+)(?: ?\))?`;

/** Any value at the top of a sheet or one map down. A name that no module claims belongs to this field. */
export const ANY_VALUE: Field = {
  word: 'value',
  codec: () => codec(`${DICE_TEXT}|${SCORE_TEXT}`, String, String),
  path: (key, { root }) => pathToValue(root, key) ?? [key],
  get: (who, key) => writtenValue(who, { field: ANY_VALUE, key }) ?? null,
};

export function pathToValue(root: Item, name: string): string[] | undefined {
  const within = (map: Item) =>
    pairsIn(map)?.find(({ key, value }) => !value.pairs && !value.items && keyword(key) === keyword(name));
  const top = within(root);
  if (top) return [top.key];
  for (const { key, value } of pairsIn(root) ?? []) {
    const inner = within(value);
    if (inner) return [key, inner.key];
  }
  return undefined;
}

function claimed(who: Character, name: string): Slot | undefined {
  for (const field of FIELDS.all(who.setting.rules)) {
    const key = field.claims?.(name, who);
    if (key !== undefined) return { field, key };
  }
  return undefined;
}

/** The place on this sheet that a change names. */
export function slotOf(who: Character, { field: word, key }: Pick<Change, 'field' | 'key'>): Slot {
  const field = word ? FIELDS.all(who.setting.rules).find((one) => one.word === word) : undefined;
  return (word ? field && { field, key } : claimed(who, key)) ?? { field: ANY_VALUE, key };
}

/** Makes a change. A field that no module lists, such as a game's meter, is named by its key where that is safe. */
export function changeTo(who: Character, { field, key }: Slot, before: Value, after: Value): Change {
  const place = (slot: Slot) => slot.field.path(slot.key, who).map(keyword).join('\n');
  const listed = field !== ANY_VALUE && FIELDS.all(who.setting.rules).includes(field);
  const single = FIELDS.all(who.setting.rules).find((one) => one.single && one.word === key);
  const other = listed ? undefined : single ? { field: single, key: '' } : claimed(who, key);
  const word = listed ? field.word : other && place(other) !== place({ field, key }) ? ANY_VALUE.word : undefined;
  return { kind: 'change', who: who.name, field: word ?? '', key, before, after };
}

export function placeOfChange(who: Character, change: Change): Span {
  const { field, key } = slotOf(who, change);
  return placeIn(who.root, who.text, field.path(key, who)).value;
}

/** The value as written, with no default. It is `null` if the sheet omits it, and undefined if it is unreadable. */
export function writtenValue(who: Character, { field, key }: Slot): Value | undefined {
  const item = itemAt(who.root, field.path(key, who));
  if (!item || isBlank(item)) return null;
  return field.written ? field.written(item, key, who.setting.rules) : (integerIn(item) ?? item.text);
}

/** The value for comparing with a record: what is written, or else the default. */
export function currentValue(who: Character, slot: Slot): Value | undefined {
  const written = writtenValue(who, slot);
  return written === null ? unlessRefused(() => slot.field.get(who, slot.key)) : written;
}

export function storedValue(who: Character, { field, key }: Slot, value: Value): Plain | null {
  return field.stored ? field.stored(value, itemAt(who.root, field.path(key, who)), key, who.setting.rules) : value;
}

/** The character with one value changed, in memory. */
export function withValue(who: Character, slot: Slot, value: Value): Character {
  return { ...who, root: withItem(who.root, slot.field.path(slot.key, who), storedValue(who, slot, value)) };
}
