import { fold } from '../names';
import type { Span } from '../problem';
import type { SourceLine } from '../text';
import { headerDie, reachOf, type HeaderDie } from './die';
import { endsOf, isKey, overlap, readKeyColumn } from './keys';
import { asCrossed, withNoDie } from './no-die';
import {
  cellAt,
  isEmpty,
  keyedRows,
  keysOf,
  rowsKeyedAt,
  unwrapped,
  wordsIn,
  type Cells,
  type WrittenRow,
} from './rows';
import { partName, type KeyRange, type Row, type Table } from './table';

/** Finds the random tables in a Markdown table's cells, in the layouts that rulebooks use. */

interface Section {
  readonly title?: string;
  readonly header: Cells;
  readonly rows: Cells[];
}

interface DieColumn extends HeaderDie {
  readonly index: number;
}

/** One die and the rows under it. */
interface Part {
  readonly section: Section;
  readonly die: HeaderDie;
  readonly columns: readonly string[];
  rows: readonly WrittenRow[];
  /** The die is one of several for the same rows, of which the GM picks one. */
  readonly choice?: boolean;
  /** A second die, and its key in each row. */
  readonly second?: { readonly die: HeaderDie; readonly keys: Cells };
}

/** A wider table is not rolled on, since each column is compared with every other. A d100 across the top fits. */
const MOST_COLUMNS = 120;

const holdsKey = (cell?: SourceLine) => isKey(cell?.text);

function titleIn(cells: Cells): string | undefined {
  const [title = '', other] = new Set(cells.map(wordsIn).filter(Boolean));
  return other === undefined ? title : undefined;
}

/** The tables that a grid of cells holds, and its rows that may hold prompts. */
export function readGrid(header: Cells, body: readonly Cells[], place: Span & { readonly id?: string }) {
  if ([header, ...body].some(({ length }) => length > MOST_COLUMNS)) return { tables: [], rows: [header, ...body] };
  const sections = sectionsOf(header, body);
  const parts = joined(sections.flatMap(partsOf));
  if (!parts.length) return { tables: withNoDie(header, body, place), rows: [header, ...body] };
  const names = new Set<string>();
  const tables = parts.map((part, index): Table => {
    const { section, die, columns, choice = false } = part;
    const own = (choice ? die.name || die.die : die.name || section.title) ?? '';
    const wanted = partName(own || columns.join(' '));
    const name = wanted && !names.has(fold(wanted)) ? wanted : `${wanted} ${index + 1}`.trim();
    names.add(fold(name));
    return {
      ...place,
      from: section === sections[0] ? place.from : cellAt(section.header, 0).from,
      headed: true,
      title: section.title,
      columns,
      ...rowsOf(part, place),
      ...(parts.length > 1 && { part: { name, index, choice } }),
    };
  });
  const whole = tables.length === 1 ? tables.map((table) => asCrossed(header, body, table)) : tables;
  return { tables: whole, rows: sections.flatMap(({ rows }) => rows) };
}

/** Splits a table at each header row in its body. Such a row may stand under a title, or start a second table. */
function sectionsOf(header: Cells, body: readonly Cells[]): Section[] {
  let section: Section = { header, rows: [] };
  const sections = [section];
  let headed = header.some(({ text }) => headerDie(text));
  for (const [index, row] of body.entries()) {
    const title = index || headed ? undefined : titleIn(header);
    const startsDie = (cell: SourceLine, column: number) =>
      (headed || title !== undefined || !column) && holdsKey(body[index + 1]?.[column]) && headerDie(cell.text);
    const starts =
      !holdsKey(row[0]) && (isEmpty(cellAt(row, 0)) ? row.some(startsDie) && !row.some(holdsKey) : row.some(startsDie));
    if (!starts || (!headed && index)) {
      section.rows.push(row);
      continue;
    }
    const above = section.rows.at(-1);
    const own = above && !above.some(holdsKey) ? titleIn(above) : undefined;
    if (own !== undefined) section.rows.pop();
    if (!section.rows.length) sections.pop();
    sections.push((section = { title: (index ? own : titleIn(header)) || undefined, header: row, rows: [] }));
    headed = true;
  }
  return sections;
}

/** The columns that hold a die's keys. A first column headed by a bare die counts even with no keys below it. */
function dieColumns({ header, rows }: Section): DieColumn[] {
  // No die has one face, so columns headed `W1`, `W2`… or `D1`, `D2`… are weeks or days, and not dice.
  if (header.some((cell) => /^[dw]1$/i.test(wordsIn(cell))) && header.some((cell) => /^[dw]2$/i.test(wordsIn(cell))))
    return [];
  return header.flatMap(({ text }, index) => {
    const die = header.length > 1 ? headerDie(text) : undefined;
    if (!die) return [];
    if (!index && !die.name) return [{ ...die, index }];
    const [least, most] = (index && die.modifier === undefined && reachOf(die.die)) || [-Infinity, Infinity];
    const cells = rowsKeyedAt(rows, index, []).filter(({ key }) => !isEmpty(key));
    const keys = readKeyColumn(cells, die.die).filter((own) => own.some(([low, high]) => low <= most && high >= least));
    // Numbers that cover under half of the die's range are not its keys, as in an infobox with “Damage | 1d8”.
    const [low, high] = endsOf(keys.flat());
    const isAlone = header.filter((cell) => headerDie(cell.text)).length === 1 && Number.isFinite(most - least);
    if (isAlone && high - low < (most - least) / 2) return [];
    return keys.length > cells.length * 0.7 ? [{ ...die, index }] : [];
  });
}

function partsOf(section: Section): Part[] {
  const { header, rows } = section;
  const dice = dieColumns(section);
  const groups: DieColumn[][] = [];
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
    const under = ({ index }: DieColumn) => rowsKeyedAt(rows, index, results);
    const [first, second, third] = group;
    if (!columns.length) return [];
    if (first && second && !third && overlap(keysOf(under(second), second.die))) {
      const keys = under(second).map(({ key }) => key);
      return [{ section, die: first, columns, rows: under(first), second: { die: second, keys } }];
    }
    const choice =
      group.length > 1 || !own.length || (others.every((column) => groupOf(column) === group) && groups.length > 1);
    const rowsUnder = (die: DieColumn) =>
      choice ? under(die).filter(({ key }) => !isEmpty(key)) : unwrapped(under(die));
    return group.map((die) => ({ section, die, columns, rows: rowsUnder(die), choice }));
  });
}

/** Joins the halves of a long table that is printed side by side. A part whose keys start again is a table of its own. */
function joined(parts: readonly Part[]): Part[] {
  const whole: Part[] = [];
  const start = ({ rows, die }: Part) => endsOf(keysOf(rows, die.die))[0];
  for (const part of parts) {
    const earlier = whole.findLast(
      (other) =>
        !other.second &&
        other.die.die === part.die.die &&
        (other.choice || part.choice ? other.die.name === part.die.name && other.section !== part.section : true) &&
        other.columns.length === part.columns.length,
    );
    if (earlier && !part.second && start(part) > start(earlier)) earlier.rows = [...earlier.rows, ...part.rows];
    else whole.push(part);
  }
  return whole;
}

function rowsOf({ die, rows, columns, second }: Part, place: Span) {
  // The hyphen in `2d6 - days lost` is a minus if some keys are at or below the die's least total. It is one too if a
  // key is open-ended, unless the words begin with a capital, as a title does.
  const [least = -Infinity] = (die.dashed && reachOf(die.die)) || [];
  const isOpenEnded = ([low, high]: KeyRange) => /^\p{Ll}/u.test(die.name) && !Number.isFinite(high - low);
  const subtracts =
    die.dashed && keysOf(rows, die.die).some((key) => (key[0] < least && key[1] <= least) || isOpenEnded(key));
  if (!second) return keyedRows(rows, subtracts ? { ...die, modifier: `-${die.name}` } : die);
  // The first die's key may be written once for its group of rows, or repeated in each.
  const groups: { head: WrittenRow; rows: WrittenRow[] }[] = [];
  for (const [index, row] of rows.entries()) {
    const last = groups.at(-1);
    const inner = { ...row, key: cellAt(second.keys, index) };
    if (last && (isEmpty(row.key) || wordsIn(row.key) === wordsIn(last.head.key))) last.rows.push(inner);
    else groups.push({ head: row, rows: [inner] });
  }
  const heads = groups.map(({ head }) => head);
  const outer = keyedRows(heads, die);
  const withNext = (row: Row, index: number): Row => {
    const inner = groups[index]?.rows.filter(({ key }) => !isEmpty(key)) ?? [];
    if (!inner.length) return row;
    return { ...row, next: { ...place, from: row.from, columns, ...keyedRows(inner, second.die) } };
  };
  return { ...outer, rows: outer.rows.map(withNext) };
}
