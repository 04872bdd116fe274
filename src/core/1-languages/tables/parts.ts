import { fold } from '../names';
import type { Span } from '../problem';
import { sum, type SourceLine } from '../text';
import { isRemark, keyColumns, type KeyColumn } from './columns';
import { headerDie, impliedDie, reachOf, saysRoll } from './die';
import { endsOf, holdsKey, isEmpty, isRanged, overlap, readKeys } from './keys';
import { keyedItem } from './list';
import {
  cellAt,
  dieOfKeys,
  keyedRows,
  keysOf,
  rowsKeyedAt,
  unmerged,
  wordsIn,
  type Cells,
  type WrittenRow,
} from './rows';
import { partName, type KeyRange, type Row, type Table } from './table';

/** Reads columns of keys as tables: stacked, side by side, as a choice of dice, or one die after another. */

interface Section {
  readonly title?: string;
  readonly header: Cells;
  readonly rows: Cells[];
}

/** One die and the rows under it. */
interface Part {
  readonly section: Section;
  readonly die: KeyColumn;
  readonly columns: readonly string[];
  readonly rows: readonly WrittenRow[];
  /** Where the keys start again with no new header, the words that tell this group of rows from the others. */
  readonly group?: string;
  /** The die is one of several for the same rows, of which the GM picks one. */
  readonly choice?: boolean;
  /** A second die, and its key in each row. */
  readonly second?: { readonly die: KeyColumn; readonly keys: Cells };
}

function titleIn(cells: Cells): string | undefined {
  const [title = '', other] = new Set(cells.map(wordsIn).filter(Boolean));
  return other === undefined ? title : undefined;
}

export const namesDie = ({ text }: SourceLine) => headerDie(text) ?? saysRoll(text);

/** Splits a grid at each header row in its body. Such a row may stand under a title, or start a second table. */
export function sectionsOf(grid: readonly Cells[], caption?: string): Section[] {
  const [top = [], first] = grid;
  // Markdown has no table without a header, so the first row often stands in the header's place.
  const isRow = holdsKey(top[0]) && holdsKey(first?.[0]);
  // A header is also often left blank, or holds only a title, with the real one below it.
  const isTitle =
    first && !first.some(holdsKey) && grid[2]?.some(holdsKey) && !titleIn(first) && titleIn(top) !== undefined;
  const [header = [], ...body] = isRow
    ? [top.map(({ from }) => ({ from, text: '' })), ...grid]
    : grid.slice(isTitle ? 1 : 0);
  let section: Section = { title: (isTitle && titleIn(top)) || caption, header, rows: [] };
  const sections = [section];
  let headed = header.some(namesDie);
  for (const [index, row] of body.entries()) {
    const startsDie = (cell: SourceLine, column: number) =>
      (headed || !column || titleIn(header) !== undefined) && holdsKey(body[index + 1]?.[column]) && namesDie(cell);
    const mayStart = headed || !index || (index === 1 && isRemark(body[0] ?? []));
    const starts =
      mayStart && !holdsKey(row[0]) && row.some(startsDie) && !(isEmpty(cellAt(row, 0)) && row.some(holdsKey));
    if (!starts) {
      section.rows.push(row);
      continue;
    }
    const above = section.rows.at(-1);
    const own = above && !above.some(holdsKey) ? titleIn(above) : undefined;
    if (own !== undefined) section.rows.pop();
    if (!section.rows.length) sections.pop();
    sections.push(
      (section = { title: (own ?? (index ? undefined : titleIn(header))) || undefined, header: row, rows: [] }),
    );
    headed = true;
  }
  return sections;
}

/** The tables in a grid's sections. `words` are those above the grid, which may name a die that its header does not. */
export function readParts(
  sections: readonly Section[],
  place: Span & { readonly id?: string },
  words: string,
): Table[] {
  const parts = joined(sections.flatMap(partsOf)).flatMap((part) => {
    const read = readRows(part, place, words);
    return read ? { ...part, read } : [];
  });
  const names = new Set<string>();
  return parts.map(({ section, die, columns, rows, group, choice = false, read }, index) => {
    const own = choice ? die.name || die.die : (group ?? ((!die.clues && die.name) || section.title));
    const wanted = partName(own || columns.join(' '));
    const name = wanted && !names.has(fold(wanted)) ? wanted : `${wanted} ${index + 1}`.trim();
    names.add(fold(name));
    const start = index && group !== undefined ? rows[0]?.key : section === sections[0] ? place : section.header[0];
    const part = parts.length > 1 ? { name, index, choice } : undefined;
    return { ...place, from: (start ?? place).from, title: section.title, columns, ...read, part };
  });
}

function partsOf(section: Section): Part[] {
  const { header, rows } = section;
  const dice = keyColumns(header, rows);
  const groups: KeyColumn[][] = [];
  for (const die of dice)
    if (groups.at(-1)?.at(-1)?.index === die.index - 1) groups.at(-1)?.push(die);
    else groups.push([die]);
  // Result columns belong to the die on their left, or to the die on their right if the last column is a die.
  const trailing = dice.at(-1)?.index === header.length - 1 && dice[0]?.index !== 0;
  const others = [...header.keys()].filter((index) => !dice.some((die) => die.index === index));
  const groupOf = (column: number) =>
    trailing
      ? groups.find(([die]) => column < (die?.index ?? 0))
      : (groups.findLast(([die]) => column > (die?.index ?? 0)) ?? groups[0]);
  const used = (column: number) => wordsIn(header[column]) || rows.some((row) => row[column]?.text);

  return groups.flatMap((group): Part[] => {
    const own = others.filter((column) => groupOf(column) === group && (groups.length === 1 || used(column)));
    const results = own.length ? own : others;
    const columns = results.map((column) => wordsIn(header[column]));
    const under = ({ index }: KeyColumn) => rowsKeyedAt(rows, index, results);
    const [first, second, third] = group;
    if (!first || !columns.length) return [];
    if (second && !third && overlap(keysOf(under(second), second.die))) {
      const keys = under(second).map(({ key }) => key);
      return [{ section, die: first, columns, rows: under(first), second: { die: second, keys } }];
    }
    const choice =
      Boolean(second) || !own.length || (groups.length > 1 && others.every((column) => groupOf(column) === group));
    // Here a blank key means that the die never gives the row, and not that the row above goes on.
    if (choice || trailing)
      return group.map((die) => ({
        section,
        die,
        columns,
        rows: under(die).filter(({ key }) => !isEmpty(key)),
        choice,
      }));
    return restarted({ section, die: first, columns, rows: under(first) }, rows);
  });
}

/** Splits a part wherever its keys reach their end and start again, as under a new title or beside the next level. */
function restarted(part: Part, cells: readonly Cells[]): Part[] {
  const keys = part.rows.map(({ key }) => endsOf(readKeys(key.text, part.die.die)));
  const [least, most] = endsOf(keys);
  const starts: number[] = [];
  let reached = most;
  for (const [at, [low, high]] of keys.entries()) {
    if (low === least && reached === most) starts.push(at);
    if (low <= high) reached = high;
  }
  if (starts.length < 2 || starts.length * 2 > keys.length) return [part];
  const titleAbove = (at: number) => (cells[at - 1]?.some(holdsKey) ? undefined : titleIn(cells[at - 1] ?? []));
  return starts.map((at, index) => {
    const next = starts[index + 1];
    const group = titleAbove(at) || (part.die.index ? wordsIn(cells[at]?.[0]) : '');
    return { ...part, group, rows: part.rows.slice(at, next && next - Number(Boolean(titleAbove(next)))) };
  });
}

/** Joins the halves of a long table that is printed side by side. A part whose keys start again is a table of its own. */
function joined(parts: readonly Part[]): Part[] {
  const whole: (Part & { readonly rows: WrittenRow[]; readonly start: number })[] = [];
  for (const part of parts) {
    const [start] = parts.length > 1 ? endsOf(keysOf(part.rows, part.die.die)) : [0];
    // No table has more halves than this, and searching further back would take quadratic time.
    const earlier = whole
      .slice(-20)
      .findLast(
        (other) =>
          !other.second &&
          other.die.die === part.die.die &&
          (other.choice || part.choice ? other.die.name === part.die.name && other.section !== part.section : true) &&
          other.columns.length === part.columns.length,
      );
    if (earlier && !part.second && start > earlier.start) for (const row of part.rows) earlier.rows.push(row);
    else whole.push({ ...part, rows: [...part.rows], start });
  }
  return whole;
}

/** Moves the words after a key, as in `1 (fumble)`, to the row's result. A number and words alone are a footnote. */
function withKeyApart(row: WrittenRow): WrittenRow {
  const { key, results } = row;
  const found = !holdsKey(key) && keyedItem(key.text);
  // A second number is more likely the mistyped end of a range.
  if (!found || !((results.some(Boolean) && !/^\d/.test(found.words)) || isRanged(readKeys(found.key)))) return row;
  return { key: { ...key, text: found.key }, results: results.with(0, `${found.words} ${results[0]}`.trim()) };
}

/** A row, and the rows below it that belong to it. */
type Group = readonly [WrittenRow, ...WrittenRow[]];

/** Rows with a blank key belong to the row above. Under a second die, so do rows that repeat its key. */
function groupsOf({ rows, second }: Part): Group[] {
  const groups: [WrittenRow, ...WrittenRow[]][] = [];
  for (const [index, row] of (second ? rows : unmerged(rows.map(withKeyApart))).entries()) {
    const { key, results } = row;
    const last = groups.at(-1);
    const head = last?.[0].key;
    const inner = second ? { key: cellAt(second.keys, index), results } : row;
    const isSame = key.from === head?.from && key.text === head.text;
    const isBlank = isEmpty(key) && (second ?? !/[–—-]/.test(key.text));
    if (last && (isBlank || isSame || (second && wordsIn(key) === wordsIn(head)))) last.push(inner);
    // A dash marks a row that is never rolled, and words with nothing beside them are a subheading or a footnote.
    else if (!isEmpty(key) && (results.some(Boolean) || holdsKey(key))) groups.push(second ? [row, inner] : [row]);
  }
  return groups;
}

/** A group as one row, for a table that was copied from a printed page with its lines wrapped. */
function unwrapped(group: Group): WrittenRow {
  const [head, below] = group;
  const whole = (column: number) => [...new Set(group.map(({ results }) => results[column]))].join(' ');
  return below ? { key: head.key, results: head.results.map((_text, column) => whole(column).trim()) } : head;
}

/** The rows of a group that has keys of its own among its results, each with the words that head the group. */
function innerRows([head, ...rest]: Group): WrittenRow[] | undefined {
  const at = rest[0]?.results.findIndex((text, column) => text && text !== head.results[column]) ?? -1;
  const keyed = (rows: readonly WrittenRow[], shared = '') => {
    const found = rows.map(({ key, results }) => ({ key, results, own: keyedItem(`${results[at]}: `) }));
    // A wrapped line may open with an amount, so a key must fill its cell or be set off by a mark.
    if (!found.every(({ own }) => own?.marked)) return undefined;
    return found.map(({ key, results, own }) => ({
      key: { ...key, text: own?.key ?? '' },
      results: [
        ...head.results.slice(0, at),
        `${shared} ${own?.words.replace(/: $/, '')}`.trim(),
        ...results.slice(at + 1),
      ],
    }));
  };
  const inner = at < 0 ? undefined : (keyed([head, ...rest]) ?? keyed(rest, head.results[at]));
  return inner && inner.length > 1 && keysOf(inner)[0]?.[0] === 1 ? inner : undefined;
}

/** Turns keys such as `50%`, `30%` and `20%` into ranges of a d100. */
function byShares(rows: readonly WrittenRow[]): readonly WrittenRow[] {
  const shares = rows.map(({ key }) => Number(/^(\d+) ?%$/.exec(wordsIn(key))?.[1]));
  if (sum(shares) !== 100) return rows;
  let taken = 0;
  return rows.map((row, at) => ({ ...row, key: { ...row.key, text: `${taken + 1}-${(taken += shares[at] ?? 0)}` } }));
}

function readRows(part: Part, place: Span, words: string) {
  const { section, die: column, columns, second } = part;
  const groups = groupsOf(part);
  const inners = groups.map((group) => (second ? group.slice(1).filter(({ key }) => !isEmpty(key)) : innerRows(group)));
  const heads = groups.map((group, index) => (second || inners[index] ? group[0] : unwrapped(group)));
  const rows = column.clues ? byShares(heads) : heads;
  const die = column.clues
    ? dieOfKeys(rows, section.title ? `${section.title} ${words}` : words, column.clues)
    : { ...withMinus(column, rows), headed: true };
  if (!die) return undefined;
  const withNext = (row: Row, index: number): Row => {
    const inner = inners[index];
    if (!inner?.length) return row;
    const next = keyedRows(inner, second?.die ?? impliedDie(keysOf(inner), true) ?? {});
    return { ...row, next: { ...place, from: row.from, columns, ...next } };
  };
  const outer = keyedRows(rows, die);
  return { ...outer, headed: die.headed, byMeasure: column.clues?.lookedUp, rows: outer.rows.map(withNext) };
}

/**
 * The hyphen in `2d6 - days lost` is a minus if some keys are at or below the die's least total. It is one too if a
 * key is open-ended, unless the words begin with a capital, as a title does.
 */
function withMinus(die: KeyColumn, rows: readonly WrittenRow[]): KeyColumn {
  if (!die.dashed) return die;
  const [least = -Infinity] = reachOf(die.die) ?? [];
  const isOpenEnded = ([low, high]: KeyRange) => /^\p{Ll}/u.test(die.name) && !Number.isFinite(high - low);
  const subtracts = keysOf(rows, die.die).some((key) => (key[0] < least && key[1] <= least) || isOpenEnded(key));
  return subtracts ? { ...die, modifier: `-${die.name}` } : die;
}
