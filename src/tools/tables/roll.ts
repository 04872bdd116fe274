import { chancesOf } from '../../core/1-languages/dice/odds';
import { withinLimit } from '../../core/1-languages/limits';
import { literal, msg, word } from '../../core/1-languages/message';
import { eachRef, tagIn, type TableRef } from '../../core/1-languages/tables/links';
import { dieText, type Row } from '../../core/1-languages/tables/table';
import { shorten } from '../../core/1-languages/text';
import { given, type Chance, type Forecast, type Plan, type Verb } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import type { Action } from '../../core/2-model/prompts/action';
import { TABLE_CLAUSE } from '../../core/2-model/prompts/table-clause';
import type { Rules } from '../../core/2-model/rules';
import { TABLE_RESULT, titleRolled } from './lines';
import { tableQuestion } from './questions';
import { filledRows, rowFor, rowText, TableRoller } from './roller';
import { checkedRoll, fromAnyNote, linkTitle, type TableRoll } from './table-roll';

function rollOnTable(action: Action, whole: TableRef, { tables, path }: World, rules: Rules): Plan {
  const refs = eachRef(whole);
  const tableRolls = () => refs.map((ref) => checkedRoll(ref, action.flags.includes('each column'), tables, path));
  // Tags are looked up at the roll, so that a lens does not read every note.
  const known = refs.some(({ link }) => tagIn(link) !== undefined) ? undefined : tableRolls();
  return {
    action: { ...action, table: fromAnyNote(whole, path) },
    forecast: known && forecastFor(known, rules),
    title: known && msg('Roll on {title}', { title: shorten(known.map(({ title }) => title).join(' + '), 40) }),
    resolve(recorder) {
      const roller = new TableRoller(recorder);
      const text = roller.finish(roller.drawAll(known ?? tableRolls()));
      if (recorder.events.length > 1) recorder.note(TABLE_RESULT.of({ text }));
    },
  };
}

function forecastFor(tableRolls: readonly TableRoll[], rules: Rules): Forecast {
  const dieIn = ({ table, die, held }: TableRoll) => (held && die ? die.notation : dieText(table));
  const lines = tableRolls.map((one) =>
    msg('{title}: {die}, {rows} {rows:row|rows}', { title: one.title, die: dieIn(one), rows: one.table.rows.length }),
  );
  const brief = literal(tableRolls.map(dieIn).join(', '));
  const [only] = tableRolls.length === 1 ? tableRolls : [];
  return {
    brief: () => brief,
    lines: () => lines,
    summary: () => (only && lines[0]) ?? brief,
    results: () => only && rowChances(only, rules),
  };
}

/** The chance of each row in one draw. Totals that no row covers are listed together as a gap. */
function rowChances({ table, rolls, die, held }: TableRoll, rules: Rules): Chance[] {
  const columns = rolls.flat();
  const rows = die ? table.rows : filledRows(table, columns);
  const chances = new Map<Row | undefined, number>(rows.map((row) => [row, die ? 0 : 1 / rows.length]));
  const totals = die ? chancesOf(die.total) : new Map<number, number>();
  withinLimit('oddsSteps', totals.size * rows.length);
  for (const [total, chance] of totals) {
    const row = rowFor(table, total, held);
    chances.set(row, chance + (chances.get(row) ?? 0));
  }
  return [...chances].map(([row, chance]) => ({
    name: row ? rowText(table, row, columns, () => '…', rules) : '(gap)',
    chance,
    tone: 'plain',
  }));
}

export const tableVerb: Verb = {
  word: 'roll',
  takes: ({ table }) => table !== undefined,
  form: { clauses: [TABLE_CLAUSE], options: [{ name: 'each column' }] },
  about: msg('a random table'),
  title: ({ table }) => msg('Table {title}', { title: linkTitle(table) }),
  isUnmistakable: () => true,
  isWhole: (events) => events.length > 0,
  ask: ({ table }, world) => tableQuestion(given(table), world),
  plan: (action, world) => rollOnTable(action, given(action.table), world, world.campaign.rules),
  tell({ action, events }) {
    const title = titleRolled(action, events);
    return title ? { title: word(title) } : undefined;
  },
};
