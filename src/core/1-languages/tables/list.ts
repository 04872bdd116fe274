import type { SourceLine } from '../text';
import { isKey, mostlyKeys, unbroken } from './keys';
import { keysOf, mayBeTotals, readingBelow, rowOf, type WrittenRow } from './rows';
import { TRAILING_ID, type Row, type Table } from './table';

export interface ListItem extends SourceLine {
  /** The item's number, in a numbered list. */
  readonly number?: number;
}

/** The ways to open an item with a key: in bold, after “on a”, before a colon or a dash, or before a space alone. */
const KEYED = [
  /^([*_]{1,3})(?<key>[^*_]{1,24})\1\s*(?:[:.)|–—-]\s)?\s*/,
  /^(?<key>on an? [^,]{1,18}),\s*/i,
  /^(?<key>.{1,24}?)(?:[:.)\]]\s|:|\s(?:[|=→–—-]|[=-]>)\s(?!\d+\b[:.])|—(?!\d))\s*/,
  /^(?<key>\d+(?:\s?[–—-]\s?\d+|\+)?)\s+/,
];

/** Markdown reads `2-3. wolves` in a numbered list as more of the item above. Here it is a row of its own. */
const RANGED_LINE = /\n[ \t>]*(\d+ ?[–—-] ?\d+|\d+\+)[.):] /;

const itemText = (text: string) => text.replace(/\n[ \t>]*/g, ' ').replace(/^\[[ xX]\] /, '');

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
      this.below = readingBelow(this, { keyed: () => withKeys(this.items), numbered: () => numbered(this.items) });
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
export function withKeys(items: readonly ListItem[]): WrittenRow[] | undefined {
  const rows: WrittenRow[] = [];
  let marked = true;
  for (const item of items) {
    const text = itemText(item.text);
    const found = KEYED.map((pattern) => pattern.exec(text));
    const index = found.findIndex((match) => isKey(match?.groups?.key));
    const match = found[index];
    if (!match && !rows.length) return undefined;
    marked &&= index < KEYED.length - 1;
    rows.push({ key: { from: item.from, text: match?.groups?.key ?? text }, results: [text.slice(match?.[0].length)] });
  }
  if (marked) return mostlyKeys(rows.map(({ key }) => key.text)) ? rows : undefined;
  const keys = keysOf(rows);
  // In `1. 2 rooms` the list's number is the key, and the 2 is an amount.
  const amounts = items[0]?.number !== undefined && keys.every(([low, high]) => low === high);
  return !amounts && keys.length >= rows.length && unbroken(keys) ? rows : undefined;
}

/** The rows of a numbered list. Rising numbers are taken as written, as in a d66 list. Others count on from the first. */
function numbered(items: readonly ListItem[]): WrittenRow[] | undefined {
  const first = items[0]?.number;
  if (first === undefined) return undefined;
  const rising = items.every(({ number = 0 }, index) => number > (items[index - 1]?.number ?? -1));
  return items.flatMap(({ from, text, number }, index) => {
    const keysAndTexts = [String(rising ? number : first + index), ...text.split(RANGED_LINE)];
    return keysAndTexts.flatMap((key, at) =>
      at % 2 ? [] : { key: { from, text: key }, results: [itemText(keysAndTexts[at + 1] ?? '')] },
    );
  });
}
