import { wordsOf } from '../markdown/words';
import { oneLine, plainMarks, type SourceLine } from '../text';
import type { KeyRange, Row } from './table';

const N = String.raw`([+-]?\d+)`;
const form = (source: string) => new RegExp(`^(?:${source})$`);
const RANGE = form(
  String.raw`(?:(?:from|от) (?=.* (?:to|до) ))?${N}(?: ?(?:(?<=^\d+ ?)--|-|\.{2,3}|…|~|to|through|до) ?${N})?`,
);
/** Marks and words around a key that are no part of it: `(4)`, `On a 10+`, `Nat 20`, a footnote's mark. */
const TRIMMING = /^(?:[([]|on an? |nat(?:ural)? )+|(?:\[\^\w+\]|[.:%)\]*†‡!])+$/g;

const AND = '(?:or|and|&|или|и)';
const MORE = 'more|higher|above|over|greater|better|up|больше|выше|более';
const LESS = 'less|lower|below|under|fewer|worse|меньше|ниже|менее';

/** Keys with one end open, and the range that each gives. */
const OPEN: readonly (readonly [RegExp, (bound: number) => KeyRange])[] = [
  [form(`(?:≥|>=|at least|от) ?${N}|${N} ?(?:\\+|${AND} (?:${MORE}))`), (bound) => [bound, Infinity]],
  [form(`(?:≤|<=|up to|at most|до) ?${N}|${N} ?(?:-|${AND} (?:${LESS}))`), (bound) => [-Infinity, bound]],
  [form(`(?:>|above|over|more than|больше|выше|более) ?${N}`), (bound) => [bound + 1, Infinity]],
  [form(`(?:<|below|under|less than|меньше|ниже|менее) ?${N}`), (bound) => [-Infinity, bound - 1]],
];

/** The totals that a table's key cell covers, such as `3–5`. It is empty if the cell holds no key. */
export function readKeys(cell: string, die = 'd100'): KeyRange[] {
  // Nearly every key is a plain number or range, which needs none of the work below.
  const plain = /^([1-9]\d{0,8})(?:[-–]([1-9]\d{0,8}))?$/.exec(cell);
  const range: KeyRange = [Number(plain?.[1]), Number(plain?.[2] ?? plain?.[1])];
  if (range[0] <= range[1]) return [range];
  if (cell.length > 200 || !/\d/.test(cell)) return [];
  const faces = die === '2d10' ? '100' : /^1?d(10+)$/.exec(die)?.[1];
  // Percentile dice show 00 for 100, and a d10 shows 0 for 10.
  const number = (text = '') => (`1${text}` === faces ? Number(faces) : Number(text) + 0);
  const ranges: KeyRange[] = [];
  const words = oneLine(plainMarks(wordsOf(cell))).toLowerCase();
  for (const item of words.replace(TRIMMING, '').split(/ ?(?:[,;/]| (?:or|and|&|или|и) (?=[+-]?\d)) ?/)) {
    const [, low, high] = RANGE.exec(item) ?? [];
    const [start, end] = [number(low), number(high === '0' && Number(low) > 0 ? faces?.slice(1) : (high ?? low))];
    const open = low === undefined && OPEN.find(([pattern]) => pattern.test(item));
    if (open) ranges.push(open[1](Number(/[+-]?\d+/.exec(item)?.[0])));
    else if (low !== undefined && start <= end) ranges.push([start, end]);
    else if (Number(low) === 0) ranges.push([1, end], [start, start]);
    else return [];
  }
  return ranges;
}

const OTHERWISE =
  /^(?:fail(?:ed|ure)?|miss|other(?:s|wise)?|(?:any(?:thing)? |all )?(?:else|others?)|lower|less|провал|неудача|промах|иначе|остальное)$/;

/** A key that stands for every total that no other row covers. */
function isOtherwise(cell: string): boolean {
  return cell.length < 40 && OTHERWISE.test(oneLine(wordsOf(cell)).toLowerCase().replace(TRIMMING, ''));
}

export function isKey(cell = ''): boolean {
  return readKeys(cell).length > 0 || isOtherwise(cell);
}

/** The totals of each row of a table. Open keys such as `8+` and `12+` overlap, so each ends where the next begins. */
export function readKeyColumn(cells: readonly { readonly key: SourceLine }[], die?: string): KeyRange[][] {
  const written = cells.map(({ key }) => readKeys(key.text, die));
  if (written.every((keys) => keys.length && keys.every(([low, high]) => high - low < Infinity))) return written;
  const all = written.flat();
  const above = nextOfEach(all.flatMap(([low, high]) => (high === Infinity ? low : [])).sort((a, b) => a - b));
  const below = nextOfEach(all.flatMap(([low, high]) => (low === -Infinity ? high : [])).sort((a, b) => b - a));
  const narrowed = ([low, high]: KeyRange): KeyRange => [
    low === -Infinity ? (below.get(high) ?? low) + 1 : low,
    high === Infinity ? (above.get(low) ?? high) - 1 : high,
  ];
  const rows = written.map((keys) => keys.map(narrowed));
  const otherwise = cells.findIndex(({ key }, at) => !rows[at]?.length && isOtherwise(key.text));
  return otherwise < 0 ? rows : rows.with(otherwise, gapsIn(rows.flat()));
}

const nextOfEach = (sorted: readonly number[]) => new Map(sorted.map((value, at) => [value, sorted[at + 1]]));

function gapsIn(keys: readonly KeyRange[]): KeyRange[] {
  const gaps: KeyRange[] = [];
  let next = -Infinity;
  for (const [low, high] of fromLowest(keys)) {
    if (low > next) gaps.push([next, low - 1]);
    next = Math.max(next, high + 1);
  }
  return next < Infinity ? [...gaps, [next, Infinity]] : gaps;
}

const fromLowest = (keys: readonly KeyRange[]) => keys.toSorted(([a], [b]) => (a < b ? -1 : Number(a > b)));

/** Whether a column holds keys. A few other cells, such as a footnote, are allowed among them. */
export function mostlyKeys(cells: readonly string[]): boolean {
  const keys = cells.filter(isKey).length;
  return keys > 1 && keys >= 2 * (cells.length - keys);
}

/** The lowest and the highest total that the keys cover. */
export function endsOf(keys: readonly KeyRange[]): KeyRange {
  let [least, most] = [Infinity, -Infinity];
  for (const [low, high] of keys) [least, most] = [Math.min(least, low), Math.max(most, high)];
  return [least, most];
}

/** How far each key starts after the end of the key below it. */
function stepsOf(keys: readonly KeyRange[]): number[] {
  const sorted = fromLowest(keys);
  return sorted.slice(1).map(([low], index) => low - (sorted[index]?.[1] ?? 0));
}

export const overlap = (keys: readonly KeyRange[]) => stepsOf(keys).some((step) => step < 1);
export const unbroken = (keys: readonly KeyRange[]) => stepsOf(keys).every((step) => step === 1);

export function hasKey({ keys }: Row, total: number): boolean {
  return keys.some(([low, high]) => total >= low && total <= high);
}
