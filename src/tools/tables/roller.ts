import { NoFacesLeft, type Draw } from '../../core/1-languages/dice/dice';
import { readNotation } from '../../core/1-languages/dice/notation';
import type { Roll } from '../../core/1-languages/dice/roll';
import { withinLimit } from '../../core/1-languages/limits';
import { msg, word } from '../../core/1-languages/message';
import { orRefusal, Refusal, unlessRefused } from '../../core/1-languages/problem';
import { withLetterD } from '../../core/1-languages/tables/die';
import { eachRef } from '../../core/1-languages/tables/links';
import type { LinkedTable, Row } from '../../core/1-languages/tables/table';
import { oneLine } from '../../core/1-languages/text';
import { drawsOf, line, rolledLine } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import type { Action } from '../../core/2-model/prompts/action';
import { DECIMAL, DRAWS, TEXT } from '../../core/2-model/records/codecs';
import { oneOf } from '../../core/2-model/records/template';
import { asWritten, filledRows, joinedBy, rowFor, rowText, shownRow, type InnerRoll, type ResultText } from './rows';
import { checkedRoll, dieOf, evenDie, type TableRoll } from './table-roll';

type RowEvent = { kind: 'row'; title: string; draws: readonly Draw[]; total?: number; text?: string; gap?: 'gap' };

export const ROW = line<RowEvent>({
  kind: 'row',
  template: 'table {title} {draws}[ = {total}] → [{text}][{gap}]',
  fields: { title: TEXT, draws: DRAWS, total: DECIMAL, text: TEXT, gap: oneOf(['gap']) },
  text: ({ gap, total, draws, text }) =>
    gap ? msg('no row for {total}', { total: total ?? draws[0]?.faces[0] ?? '' }) : word(text || '—'),
  draws: ({ draws }) => draws,
});

export const SKIPPED = line<{ kind: 'skipped'; source: string }>({
  kind: 'skipped',
  template: 'not rolled {source}',
  fields: { source: TEXT },
  text: ({ source }) => msg('not rolled: {source}', { source }),
});

/** The line with the combined result, where a table took several rolls. */
export const TABLE_RESULT = line<{ kind: 'result'; text: string }>({
  kind: 'result',
  template: 'result {text}',
  fields: { text: TEXT },
  text: ({ text }) => word(text),
  covers: () => true,
});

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

/** Draws from a table and from everything that its results roll, noting each step as it is made. */
export class TableRoller {
  private drawn = 0;

  constructor(
    private readonly recorder: Recorder,
    private readonly rules = recorder.world.campaign.rules,
  ) {}

  /** One result from the tables of one prompt. */
  drawAll(tableRolls: readonly TableRoll[], depth = 1): ResultText {
    const results = tableRolls.map((asked) => this.draw(asked, depth));
    return joinedBy(results, ' ');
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

  /** A row's text, once the dice and tables that are marked in its cells have been rolled. */
  read({ table, path }: LinkedTable, row: Row, columns: readonly number[], depth = 1): ResultText {
    return shownRow(table, row, columns, this.rules, (piece, index, name) => {
      if (typeof piece !== 'string') return this.inner(piece, path, depth);
      return ROLLED_IN_PLAY.test(name) ? [piece] : withOpeningDice(piece, index === 0);
    });
  }

  /** Rolls the dice in a result such as “2d6 goblins”. If a macro gave too few faces for them, they stay as written. */
  finish(result: ResultText): string {
    const rolled = result.map((piece) => {
      if (typeof piece === 'string') return piece;
      const roll = unlessRefused(() => readNotation(withLetterD(piece.dice).replaceAll(',', '')));
      if (!roll) return piece;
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
    const text = row && (row.next ? '…' : rowText(table, row, columns, this.rules, forRoll));
    // The line states a total only where that is not simply the face of one die.
    const isFace = draws.flatMap(({ faces }) => faces).join() === String(rolled.total);
    this.recorder.note(
      ROW.of({ title: name, draws, ...(!isFace && { total: rolled.total }), ...(row ? { text } : { gap: 'gap' }) }),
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
    const checked = (asked: Action) =>
      asked.table
        ? eachRef(asked.table).map((ref) => checkedRoll(ref, asked, tables, path))
        : readNotation(asked.subject ?? '');
    const next = action && orRefusal(() => checked(action));
    if (next instanceof Refusal && next.problem.code === 'limit') throw next;
    if (!next || next instanceof Refusal) {
      this.recorder.note(SKIPPED.of({ source: oneLine(source) }));
      return [source];
    }
    return Array.isArray(next) ? this.drawAll(next, depth + 1) : [String(this.dice(next))];
  }
}
