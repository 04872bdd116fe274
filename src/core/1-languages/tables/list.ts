import type { SourceLine } from '../text';
import { mayNameDie } from './die';
import { isKey, isRanged, mostlyKeys, overlap, unbroken } from './keys';
import {
  byPlace,
  dieOfKeys,
  keyedRows,
  keysOf,
  lastResultOf,
  mayBeTotals,
  rowOf,
  unmerged,
  type WrittenRow,
} from './rows';
import { TRAILING_ID, type Row, type Table } from './table';

export interface ListItem extends SourceLine {
  /** The item's number, in a numbered list. */
  readonly number?: number;
}

/**
 * The ways to open an item with a key: in bold, after “on a”, before a colon or a dash, or before a space alone.
 * The first takes `1 - 2 rats` for a range, and is left out where keys would overlap or a dash follows other keys.
 */
const KEYED = [
  /^(?<marks>[*_]{0,3})(?<key>\d+ [–—-] \d+)\s+(?:[:|–—-] +)?/,
  /^([*_]{1,3})(?<key>[^*_]{1,24})\1\s*(?:[:.)|=→–—-]\s)?\s*/,
  /^(?<key>on an? [^,]{1,22}),\s*/i,
  /^(?<marks>[*_]{0,3})(?<key>.{1,24}?)(?:\\?[:.)\]]\s|:|\s?[–—-]\s(?!\d+\b(?:[:.]| [:|–—-] ))|\s(?:[|\\=→]|[=-]>)\s|[–—](?!\s?\d))\s*/,
  /^(?<marks>[*_]{0,3})(?<key>\d+(?:\s?[–—-]{1,2}\s?\d+|\+)?)(?:\s|<br ?\/?>)+/,
];

/** An item's key and the words after it. Emphasis that opens before the key and closes in those words stays whole. */
export function keyedItem(text: string, patterns = KEYED) {
  for (const pattern of patterns) {
    const { 0: opening = '', groups: { key = '', marks = '' } = {} } = pattern.exec(text) ?? {};
    if (isKey(key)) return { key, words: marks + text.slice(opening.length), marked: pattern !== KEYED.at(-1) };
  }
  return undefined;
}

const CHECKBOX = /^\[[ xX]\] /;
const itemText = (text: string) => text.replace(/\n[ \t>]*/g, ' ').replace(CHECKBOX, '');
const tidied = (rows: readonly WrittenRow[]) =>
  unmerged(rows).map(({ key, results }) => ({ key, results: results.map(itemText) }));

/** A list as a table of one column. Its block id, if it has one, ends the last item. */
export class ListTable implements Table {
  readonly id?: string;
  readonly columns = [''];
  readonly below?: Table['below'];
  #rows?: Row[];

  constructor(
    private readonly written: readonly ListItem[],
    readonly from: number,
    readonly to: number,
  ) {
    const [first, last] = [written[0], written.at(-1)];
    this.id = last?.text.includes('^') ? TRAILING_ID.exec(last.text)?.[1] : undefined;
    const mayHaveKeys =
      first?.number !== undefined || [first, last].some((item) => /^[^\d`]{0,12}\d/.test(item?.text ?? ''));
    if ((mayHaveKeys && written.length > 1) || mayBeTotals(written.length))
      this.below = lastResultOf((words) => [this.readBelow(words) ?? this]);
  }

  private readBelow(words: string): Table | undefined {
    const { from, to, id, columns, items } = this;
    const keyed = withKeys(items);
    const counted = !keyed && (items[0]?.number ?? 1) === 1 && mayNameDie(words) && byPlace(this, words);
    if (counted) return counted;
    const rows = keyed ?? numbered(items);
    const die = rows && dieOfKeys(rows, words);
    return die && { from, to, id, columns, headed: die.headed, ...keyedRows(rows, die) };
  }

  /** Most lists are never rolled on, so their items are read on first use. */
  get rows(): readonly Row[] {
    return (this.#rows ??= this.items.map((item) => rowOf({ key: item, results: [itemText(item.text)] })));
  }

  private get items(): readonly ListItem[] {
    const last = this.id === undefined ? undefined : this.written.at(-1);
    if (!last) return this.written;
    return this.written.with(-1, { ...last, text: last.text.slice(0, last.text.lastIndexOf('^')) });
  }
}

/** The rows of a list such as `- 2-6: nobody`. A bare number is a key only if the numbers run on, unlike `- 2 swords`. */
export function withKeys(items: readonly ListItem[], patterns = KEYED): WrittenRow[] | undefined {
  const written: WrittenRow[] = [];
  let marked = true;
  for (const item of items) {
    const text = item.text.replace(CHECKBOX, '');
    const found = keyedItem(text, patterns);
    if (!found && !written.length) return undefined;
    marked &&= found?.marked ?? true;
    written.push({ key: { from: item.from, text: found?.key ?? text }, results: [found?.words ?? text] });
  }
  const rows = tidied(written);
  const keys = keysOf(rows);
  if (patterns === KEYED && (overlap(keys) || items.some(({ text }) => /^\W*\d+ [–—-] \D/.test(text))))
    return withKeys(items, KEYED.slice(1));
  if (marked) return mostlyKeys(rows.map(({ key }) => key)) ? rows : undefined;
  // In `1. 2 rooms` the list's number is the key, and the 2 is an amount.
  const amounts = items[0]?.number !== undefined && !isRanged(keys);
  return !amounts &&
    keys.length >= rows.length &&
    (unbroken(keys) || (keys.length > 4 && isRanged(keys) && !overlap(keys)))
    ? rows
    : undefined;
}

/** The rows of a numbered list. Rising numbers are taken as written, as in a d66 list. Others count on from the first. */
function numbered(items: readonly ListItem[]): WrittenRow[] | undefined {
  const first = items[0]?.number;
  if (first === undefined) return undefined;
  const rising = items.every(({ number = 0 }, index) => number > (items[index - 1]?.number ?? -1));
  return tidied(
    items.map(({ from, text, number }, index) => ({
      key: { from, text: String(rising ? number : first + index) },
      results: [text],
    })),
  );
}
