import { cached } from '../cached';
import { alike } from '../groups';
import { headerDie, reachOf, saysRoll, type HeaderDie } from './die';
import { endsOf, holdsKey, isLog, isRanged, mostlyKeys, readKeyColumn, runOf } from './keys';
import { columnAt, wordsIn, type Cells, type Clues } from './rows';
import type { Cell, KeyRange, Table } from './table';

/** Which columns of a table hold the keys of a die, and which tables are only looked up. */

export interface KeyColumn extends HeaderDie {
  readonly index: number;
  /** Where the header names no die, what it says instead. The die is then taken from the words above or the keys. */
  readonly clues?: Clues;
}

/** The header of a column of numbers that somebody has, and that nobody rolls. */
const MEASURE =
  /(?<!\p{L})(?:(?:level|lvl|score|rank|tier|rating|challenge|cr|dc|xp|age|size|distance|depth|player|character|pc)s?|уров\p{L}+|значение|ранг|опасность|возраст)(?!\p{L})/iu;

/** Whether a table is mostly figures, or gives figures by level or the like. Nobody picks a row of it at random. */
export const isLookup = cached(({ columns, rows, byMeasure }: Table): boolean => {
  if (byMeasure) return true;
  const isFigure = (cell?: Cell) => typeof cell === 'string' && /^[\s*_`+−-]*\d/.test(cell);
  const figures = columns.filter(
    (_name, at) => rows.filter(({ cells }) => isFigure(cells[at])).length * 2 > rows.length,
  );
  return figures.length >= (MEASURE.test(columns[0] ?? '') ? 1 : Math.max(2, columns.length / 2));
});

/** Whether a row is a subheading or a footnote: words in its first cell, with nothing beside them. */
export const isRemark = (row: Cells) => row.length > 0 && row.every((cell, at) => (at ? !cell.text : !holdsKey(cell)));

export function keyColumns(header: Cells, rows: readonly Cells[]): KeyColumn[] {
  const names = header.map(wordsIn);
  // No die has one face, so columns headed `W1`, `W2`… or `D1`, `D2`… are weeks or days, and not dice.
  if (names.length < 2 || [/^[dw]1$/i, /^[dw]2$/i].every((day) => names.some((name) => day.test(name)))) return [];
  const filled = rows.filter((row) => !isRemark(row));
  const cells = header.map((_cell, index) => columnAt(filled, index));
  const named = namedColumns(header, cells);
  const lead = named[0] ?? unnamedLead(names, cells);
  if (!lead) return [];

  const keysAt = (index: number) => readKeyColumn(cells[index] ?? [], lead.die).flat();
  const leading = keysAt(lead.index);
  const found: KeyColumn[] = [];
  for (const [index, name] of names.entries()) {
    const last = found.at(-1);
    const own = index === lead.index ? lead : named.find((column) => column.index === index);
    const keys = !own && lead.clues && cells[index]?.every(holdsKey) ? keysAt(index) : [];
    const repeatsHeader = last && index > last.index + 1 && (!name || name === names[last.index]);
    if (own) found.push(own);
    // Halves that stand side by side may repeat their header or leave it blank, and so may tables for the same die.
    else if (repeatsHeader && mostlyKeys(cells[index] ?? []) && follows(keysAt(index), keysAt(last.index)))
      found.push({ ...last, index });
    // Columns such as Day and Night each share out the same totals among the rows.
    else if (lead.clues && alike(endsOf(keys), endsOf(leading)) && isRanged([...keys, ...leading]) && !isLog(keys))
      found.push({ ...lead, index, name: ownName(name) });
  }
  return found;
}

/** Whether keys go on where the earlier ones end, or are the same ones again. */
function follows(keys: readonly KeyRange[], earlier: readonly KeyRange[]): boolean {
  return keys[0]?.[0] === endsOf(earlier)[1] + 1 || alike(keys.flat(), earlier.flat());
}

const ownName = (header: string) => header.replace(/ roll$/i, '');

/** The columns of keys under a die. A first column headed by a bare die counts even with no keys below it. */
function namedColumns(header: Cells, cells: readonly Cells[]): KeyColumn[] {
  const dice = header.map(({ text }) => headerDie(text));
  return dice.flatMap((die, index) => {
    if (!die || (!index && !die.name)) return die ? { ...die, index } : [];
    const [least, most] = (index && die.modifier === undefined && reachOf(die.die)) || [-Infinity, Infinity];
    const own = cells[index] ?? [];
    const keys = readKeyColumn(own, die.die).filter((row) => row.some(([low, high]) => low <= most && high >= least));
    // Numbers that cover under half of the die's range are not its keys, as in an infobox with “Damage | 1d8”.
    const [low, high] = endsOf(keys.flat());
    const isAlone = dice.filter(Boolean).length === 1 && Number.isFinite(most - least);
    if (isAlone && high - low < (most - least) / 2) return [];
    return keys.length > own.length * 0.7 && !isLog(keys.flat()) ? { ...die, index } : [];
  });
}

/** With no die in the header, the keys are in the column that says “Roll”, else in the first, else in one of ranges. */
function unnamedLead(names: readonly string[], cells: readonly Cells[]): KeyColumn | undefined {
  const rolled = cells.findIndex(
    (own, at) =>
      saysRoll(at ? (names[at] ?? '') : (names[0] ?? '').replace(/^\p{L}+ (?=roll)/iu, '')) &&
      mostlyKeys(own) &&
      !isLog(readKeyColumn(own).flat()),
  );
  const index =
    rolled >= 0
      ? rolled
      : cells.findIndex((own, at) => (at ? own.length > 1 && isRanged(runOf(own) ?? []) : mostlyKeys(own)));
  const name = names[index];
  if (name === undefined) return undefined;
  const lookedUp = rolled < 0 && MEASURE.test(name) && !/\d/.test(name);
  return { index, name: ownName(name), clues: { rolled: rolled >= 0, lookedUp, needsDie: rolled < 0 && index > 0 } };
}
