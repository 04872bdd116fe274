import { NoFacesLeft } from '../../core/1-languages/dice/dice';
import { readNotation } from '../../core/1-languages/dice/notation';
import type { Roll } from '../../core/1-languages/dice/roll';
import { withinLimit } from '../../core/1-languages/limits';
import { msg } from '../../core/1-languages/message';
import { orRefusal, Refusal } from '../../core/1-languages/problem';
import { withLetterD } from '../../core/1-languages/tables/die';
import { endsOf, hasKey } from '../../core/1-languages/tables/keys';
import { eachRef } from '../../core/1-languages/tables/links';
import { isBlankCell } from '../../core/1-languages/tables/rows';
import type { LinkedTable, Row, Table } from '../../core/1-languages/tables/table';
import { oneLine } from '../../core/1-languages/text';
import { drawsOf, rolledLine } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import type { Entry } from '../../core/2-model/records/event';
import type { Rules } from '../../core/2-model/rules';
import { readCell, type CellPieces, type InnerRoll } from './cell';
import { ROW, SKIPPED } from './lines';
import { checkedRoll, dieOf, evenDie, type TableRoll } from './table-roll';

/** A result's text while it is put together. Dice in it are rolled last, after every row is known. */
export type ResultText = readonly (string | { readonly dice: string })[];

/** Matches a die. The German `2W6` must have its count, since a bare `W12` may be a room. */
const DIE = String.raw`(?:\d*[dкд]|\d+w)\d+`;
const DICE = String.raw`${DIE}(?: ?[+×x*−-] ?(?:${DIE}|\d+(?:,\d{3})*))*`;
/** Matches dice at the start or after a comma or "and". Dice in brackets are a foe's figures, and are skipped. */
const OPENING = new RegExp(
  String.raw`\([^()]*\)|\[\[[^[\]]*\]\]|(?<=^\s?|[,;] |\s(?:and|und|&|и) )(${DICE})(?=$|[\s,.;]|[cspeg]p\b)(?! ?[+×*/−] ?\S|[,.]\d| x ?\d)`,
  'giu',
);

/** The names of columns whose dice, such as a weapon's damage, stay unrolled in the result. */
const ROLLED_IN_PLAY = /^(?:damage|dmg|attacks?|hd|hit di(?:e|ce)|урон)$/i;

function withOpeningDice(text: string, first: boolean): ResultText {
  const result: ResultText[number][] = [];
  let at = 0;
  for (const { 1: dice, index } of text.matchAll(OPENING)) {
    if (!dice || (!first && index < 2)) continue;
    result.push(text.slice(at, index), { dice });
    at = index + dice.length;
  }
  return [...result, text.slice(at)];
}

export const joinedBy = (results: readonly ResultText[], mark: string): ResultText =>
  results.flatMap((result, index) => (index ? [mark, ...result] : result));

/** The cells of a row, each after its column's name where there are several. */
function shown(
  { columns }: Table,
  row: Row,
  read: readonly number[],
  rules: Rules,
  show: (cell: CellPieces, column: string) => ResultText,
): ResultText {
  const named = (column: number) => {
    const cell = row.cells[column] ?? '';
    const name = columns[column] ?? '';
    const heading = read.length > 1 && name ? `${name}:${isBlankCell(cell) ? '' : ' '}` : '';
    return [heading, ...show(readCell(cell, rules), name)];
  };
  return joinedBy(read.map(named), '; ');
}

const asWritten = (result: ResultText) =>
  oneLine(result.map((piece) => (typeof piece === 'string' ? piece : piece.dice)).join(''));

/** A row's text, in which `forRoll` gives the words that stand for each roll. */
export function rowText(
  table: Table,
  row: Row,
  columns: readonly number[],
  forRoll: (roll: InnerRoll) => string,
  rules: Rules,
): string {
  return asWritten(
    shown(table, row, columns, rules, (cell) =>
      cell.map((piece) => (typeof piece === 'string' ? piece : forRoll(piece))),
    ),
  );
}

/** The rows to pick from in a table with no die. Rows that are blank in these columns are left out. */
export function filledRows({ rows }: Table, columns: readonly number[]): Row[] {
  const filled = rows.filter(({ cells }) => columns.some((at) => !isBlankCell(cells[at])));
  return filled.length ? filled : [...rows];
}

export function rowFor({ keyed, rows }: Table, total: number, held: boolean): Row | undefined {
  const [low, high] = !held ? [total, total] : keyed ? endsOf(rows.flatMap(({ keys }) => keys)) : [1, rows.length];
  const within = Math.min(high, Math.max(low, total));
  return keyed ? rows.find((row) => hasKey(row, within)) : rows[within - 1];
}

/** Draws from a table and from everything that its results roll, noting each step as it is made. */
export class TableRoller {
  private drawn = 0;

  constructor(private readonly recorder: Recorder) {}

  /** One result from the tables of one prompt. */
  drawAll(tableRolls: readonly TableRoll[], depth = 1): ResultText {
    return joinedBy(
      tableRolls.map((asked) => this.draw(asked, depth)),
      ' ',
    );
  }

  count(draws: Roll | undefined): number {
    return draws ? Math.floor(this.dice(draws)) : 1;
  }

  private draw(asked: TableRoll, depth: number): ResultText {
    const { table, title, draws, rolls, distinct } = asked;
    withinLimit('tableDepth', depth);
    const times = this.count(draws);
    const pools = rolls.map((columns) => (asked.die ? [...table.rows] : filledRows(table, columns)));
    const results: ResultText[] = [];
    for (let time = 0; time < times && pools.every(({ length }) => length); time++) {
      const parts = rolls.map((columns, index) => {
        const rows = pools[index] ?? [];
        const name = (columns.length === 1 && table.columns.length > 1 && table.columns[columns[0] ?? 0]) || title;
        const row = this.roll({ ...asked, table: { ...table, rows } }, name, columns);
        if (row && distinct) rows.splice(rows.indexOf(row), 1);
        const result = row ? this.read(asked, row, columns, depth) : ['(gap)'];
        return rolls.length > 1 ? [`${name}: `, ...result] : result;
      });
      results.push(joinedBy(parts, '; '));
    }
    return joinedBy(results, rolls.length > 1 || table.columns.length > 1 ? ' / ' : ', ');
  }

  /** Rolls what a row's cells roll. */
  read({ table, path }: LinkedTable, row: Row, columns: readonly number[], depth = 1): ResultText {
    return shown(table, row, columns, this.recorder.world.campaign.rules, (cell, name) =>
      cell.flatMap((piece, index) => {
        if (typeof piece !== 'string') return this.inner(piece, path, depth);
        return ROLLED_IN_PLAY.test(name) ? [piece] : withOpeningDice(piece, index === 0);
      }),
    );
  }

  /** Rolls the dice that open the result's parts. Where a macro's faces end before them, they stay as written. */
  finish(result: ResultText): string {
    const rolled = result.map((piece) => {
      const roll =
        typeof piece === 'string'
          ? undefined
          : orRefusal(() => readNotation(withLetterD(piece.dice).replaceAll(',', '')));
      if (!roll || roll instanceof Refusal) return piece;
      const total = orRefusal(() => this.dice(roll));
      if (total instanceof Refusal && !(total instanceof NoFacesLeft)) throw total;
      return typeof total === 'number' ? String(total) : piece;
    });
    return asWritten(rolled);
  }

  private roll(asked: TableRoll, name: string, columns: readonly number[]): Row | undefined {
    const { table, title, path, held, die = readNotation(evenDie(table.rows.length)) } = asked;
    withinLimit('tableDraws', ++this.drawn);
    const rolled = rolledLine(die, this.recorder.dice, { why: msg('the table “{title}”', { title }) });
    const row = rowFor(table, rolled.total, held);
    const draws = [...drawsOf(rolled)];
    const forRoll = (roll: InnerRoll) => (this.isLink(roll, path) ? roll.source : '…');
    this.recorder.note(
      ROW.of({
        title: name,
        draws,
        ...(draws.flatMap(({ faces }) => faces).join() !== String(rolled.total) && { total: rolled.total }),
        ...(row
          ? { text: row.next ? '…' : rowText(table, row, columns, forRoll, this.recorder.world.campaign.rules) }
          : { gap: 'gap' }),
      }),
    );
    return row?.next ? this.roll({ ...asked, table: row.next, die: dieOf(row.next), held: false }, name, columns) : row;
  }

  private dice(roll: Roll): number {
    const event = rolledLine(roll, this.recorder.dice);
    if (drawsOf(event).length) this.recorder.note(event);
    return event.total;
  }

  /** Whether text such as `[[D4]]` is a link and not a roll, which it is if a note has that name. */
  private isLink({ source, action }: InnerRoll, path: string): boolean {
    return source.startsWith('[[') && !action?.table && this.recorder.world.tables.hasNote(source.slice(2, -2), path);
  }

  /** A dead link or an unsupported roll stays in the result as it was written, and the record says so. */
  private inner({ source, action }: InnerRoll, path: string, depth: number): ResultText {
    const { tables } = this.recorder.world;
    if (this.isLink({ source, action }, path)) return [source];
    const next =
      action &&
      orRefusal(() =>
        action.table
          ? eachRef(action.table).map((ref) => checkedRoll(ref, action.flags.includes('each column'), tables, path))
          : readNotation(action.subject ?? ''),
      );
    if (next instanceof Refusal && next.problem.code === 'limit') throw next;
    if (!next || next instanceof Refusal) {
      this.recorder.note(SKIPPED.of({ source: oneLine(source) }));
      return [source];
    }
    return Array.isArray(next) ? this.drawAll(next, depth + 1) : [String(this.dice(next))];
  }
}

/** The rows that came up in a record. They are known by their words, since the table may have been edited since. */
export function rolledRows(table: Table, { events, rules }: Entry): Row[] {
  const all = [...table.columns.keys()];
  const readings = [all, ...all.map((column) => [column])];
  return events.flatMap((event) => {
    if (!ROW.is(event)) return [];
    const total = event.total ?? event.draws[0]?.faces[0] ?? 0;
    const says = (row: Row) =>
      readings.some((columns) => (row.next ? '…' : rowText(table, row, columns, () => '…', rules)) === event.text);
    const rolled = table.keyed ? table.rows.find((row) => hasKey(row, total)) : table.rows[total - 1];
    return (rolled && says(rolled) ? rolled : table.rows.find(says)) ?? [];
  });
}
