import { wordsOf } from '../markdown/words';
import { oneLine, plainMarks, type SourceLine } from '../text';
import type { KeyRange, Row } from './table';

const N = String.raw`([+-]?\d+)`;
const form = (source: string) => new RegExp(`^(?:${source})$`);
const RANGE = form(
  String.raw`(?:(?:from|от) (?=.* (?:to|до) ))?${N}(?: ?(?:(?<=^\d+ ?)--|-|\.{2,3}|…|~|to|through|до) ?${N})?`,
);
/** Marks and words around a key that are no part of it: `(4)`, `On a 10+`, `Nat 20`, a footnote's mark. */
const TRIMMING = /^(?:[([]|on an? |(?:roll|result)(?:ed| of)? (?:an? )?|nat(?:ural)? ?)+|(?:\[\^\w+\]|[.:%)\]*†‡!])+$/g;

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

export const isEmpty = ({ text }: SourceLine) => /^(?:[\s*_.–—-]|&[nm]dash;|&nbsp;)*$/.test(text);

/** A quick test that turns away most results: a key has no word before its number, other than those above. */
const MAY_BE_KEY =
  /^[^\p{L}\d<&]*(?:\d|(?:[<&]|on |nat|roll|result|from|at |up |above|over|more|below|under|less|от|до|бол|выше|мен|ниже).*\d)/iu;

/** The totals that a table's key cell covers, such as `3–5`. It is empty if the cell holds no key. */
export function readKeys(cell: string, die = 'd100'): KeyRange[] {
  // Nearly every key is a plain number or range, which needs none of the work below.
  const plain = /^\*{0,2}0?([1-9]\d{0,8})(?:[-–]0?([1-9]\d{0,8}))?\*{0,2}$/.exec(cell);
  const range: KeyRange = [Number(plain?.[1]), Number(plain?.[2] ?? plain?.[1])];
  if (range[0] <= range[1]) return [range];
  if (cell.length > 200 || !MAY_BE_KEY.test(cell)) return [];
  const faces = die === '2d10' ? '100' : /^1?d(10+)$/.exec(die)?.[1];
  // Percentile dice show 00 for 100, and a d10 shows 0 for 10.
  const number = (text = '') => (`1${text}` === faces ? Number(faces) : Number(text) + 0);
  const ranges: KeyRange[] = [];
  const words = oneLine(plainMarks(wordsOf(cell)).replace(/\*|(?<=\d ?)%|(?<=\d[-–]\d+)\+/g, '')).toLowerCase();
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

const REST = 'fail(?:ed|ure)?|miss|other(?:s|wise)?|else|lower|less|провал|неудача|промах|иначе|остальное';
const OTHERWISE = new RegExp(`^[\\s*_([]*(?:any(?:thing)? |all |on an? )?(?:${REST})[\\s*_.:)\\]!†]*$`, 'i');

/** A key that stands for every total that no other row covers. */
function isOtherwise(cell: string): boolean {
  return cell.length < 40 && OTHERWISE.test(cell.includes('<') ? wordsOf(cell) : cell);
}

export function isKey(cell = ''): boolean {
  return readKeys(cell).length > 0 || isOtherwise(cell);
}

export const holdsKey = (cell?: SourceLine) => isKey(cell?.text);

/** The totals of each row of a table. Open keys such as `8+` and `12+` overlap, so each ends where the next begins. */
export function readKeyColumn(cells: readonly SourceLine[], die?: string): KeyRange[][] {
  const written = cells.map(({ text }) => readKeys(text, die));
  if (written.every((keys) => keys.length && keys.every(([low, high]) => high - low < Infinity))) return written;
  const all = written.flat();
  const above = nextOfEach(all.flatMap(([low, high]) => (high === Infinity ? low : [])).sort((a, b) => a - b));
  const below = nextOfEach(all.flatMap(([low, high]) => (low === -Infinity ? high : [])).sort((a, b) => b - a));
  const narrowed = ([low, high]: KeyRange): KeyRange => [
    low === -Infinity ? (below.get(high) ?? low) + 1 : low,
    high === Infinity ? (above.get(low) ?? high) - 1 : high,
  ];
  // An open key leaves out the totals that have rows of their own, as `10+` does beside a natural 20.
  const free = gapsIn(all.filter(([low, high]) => high - low < Infinity));
  const shared = ([low, high]: KeyRange) =>
    free.map(([from, to]): KeyRange => [Math.max(low, from), Math.min(high, to)]).filter(([from, to]) => from <= to);
  const rows = written.map((keys) =>
    keys.flatMap((key) =>
      key[1] - key[0] < Infinity ? [key] : free.length > 9 ? [narrowed(key)] : shared(narrowed(key)),
    ),
  );
  const otherwise = cells.findIndex(({ text }, at) => !rows[at]?.length && isOtherwise(text));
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
export function mostlyKeys(cells: readonly SourceLine[]): boolean {
  const keys = cells.filter(holdsKey).length;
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

/** Whether numbers jump about, as in a log of past rolls. Keys run up or down, or start again for a new group. */
export function isLog(keys: readonly KeyRange[]): boolean {
  const jumps = keys.filter(([low, high], at) => {
    const [from, to] = keys[at - 1] ?? [low - 1, low - 1];
    return low !== to + 1 && high !== from - 1 && !(low === keys[0]?.[0] && low < to);
  });
  const rises = keys.length > 2 && keys.every(([low], at) => low > (keys[at - 1]?.[1] ?? -Infinity) || !at);
  return (
    jumps.length * 3 >= keys.length &&
    !rises &&
    !unbroken(keys) &&
    !keys.some(([low, high]) => low < high && high - low < Infinity)
  );
}

export const isRanged = (keys: readonly KeyRange[]) => keys.some(([low, high]) => low !== high);

/** The keys of some cells, if every cell that is not empty holds keys and together they leave no gap. */
export function runOf(cells: readonly SourceLine[]): KeyRange[] | undefined {
  if (!cells.every((cell) => isEmpty(cell) || readKeys(cell.text).length)) return undefined;
  const keys = cells.flatMap(({ text }) => readKeys(text));
  return keys.length && unbroken(keys) ? keys : undefined;
}

export function hasKey({ keys }: Row, total: number): boolean {
  return keys.some(([low, high]) => total >= low && total <= high);
}
