import { tidyNotation } from '../../core/1-languages/dice/notation';
import { chancesOf } from '../../core/1-languages/dice/odds';
import { withinLimit } from '../../core/1-languages/limits';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { hasKey } from '../../core/1-languages/tables/keys';
import { eachRef, joinedRefs, readTableRef, tagIn, type TableRef } from '../../core/1-languages/tables/links';
import { dieText, type Row, type Table } from '../../core/1-languages/tables/table';
import { shorten, signed } from '../../core/1-languages/text';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, verbStory } from '../../core/2-model/module/story';
import { given, option, type Chance, type Forecast, type Question, type Verb } from '../../core/2-model/module/verb';
import { CARDS } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import type { Action } from '../../core/2-model/prompts/action';
import { TABLE_CLAUSE } from '../../core/2-model/prompts/table-clause';
import type { Entry, Event } from '../../core/2-model/records/event';
import type { Rules } from '../../core/2-model/rules';
import { ROLLED_ROWS } from '../../core/5-show/reading/page';
import { OFFERED_DICE } from '../dice/roll';
import { ROW, SKIPPED, TABLE_RESULT, TableRoller } from './roller';
import { filledRows, rowFor, rowText } from './rows';
import { checkedRoll, fromAnyNote, linkTitle, type TableRoll } from './table-roll';

const tableVerb: Verb = {
  word: 'roll',
  takes: ({ table }) => table !== undefined,
  form: { clauses: [TABLE_CLAUSE], options: [{ name: 'each column' }] },
  about: msg('a random table'),
  title: ({ table }) => msg('Table {title}', { title: linkTitle(table) }),
  isUnmistakable: () => true,
  isWhole: (events) => events.length > 0,
  ask: ({ table }, world) => tableQuestion(eachRef(given(table)), world),
  plan(action, { tables, path, campaign }) {
    const refs = eachRef(given(action.table));
    const tableRolls = () => refs.map((ref) => checkedRoll(ref, action, tables, path));
    // Tags are looked up at the roll, so that a lens does not read every note.
    const known = refs.some(({ link }) => tagIn(link) !== undefined) ? undefined : tableRolls();
    return {
      action: { ...action, table: fromAnyNote(given(action.table), path) },
      forecast: known && forecastFor(known, campaign.rules),
      title: known && msg('Roll on {title}', { title: shorten(known.map(({ title }) => title).join(' + '), 40) }),
      resolve(recorder) {
        const roller = new TableRoller(recorder);
        const text = roller.finish(roller.drawAll(known ?? tableRolls()));
        if (recorder.events.length > 1) recorder.note(TABLE_RESULT.of({ text }));
      },
    };
  },
  tell: ({ action, events }) => ({ title: titleRolled(action, events) }),
};

/** The title of the table that a record rolled on. There is none where each column was rolled separately. */
function titleRolled(action: Action | undefined, events: readonly Event[], as = word): Message | undefined {
  const title = ROW.first(events)?.title;
  return title && !action?.flags.includes('each column') ? as(title) : undefined;
}

const MODIFIERS = { '+': [0, 1, 2, 3, -1, -2, -3], '-': [0, -1, -2, -3, -4, -5, -6] };

/** Asks what a table leaves open: which of its dice to roll, what to roll if it names none, or its modifier. */
function tableQuestion(refs: readonly TableRef[], world: World): Question | undefined {
  for (const ref of refs.filter(({ link }) => tagIn(link) === undefined)) {
    const { table, title, choices } = world.tables.find(ref.link, world.path, ref.column);
    const answer = (change: Partial<TableRef>) => (asked: Action) => ({
      ...asked,
      table: joinedRefs(refs.map((one) => (one === ref ? { ...one, ...change } : one))),
    });
    const askFor = (key: 'dice' | 'modifier', usual: string[], hint: Message, spell: (text: string) => string) => ({
      options: () => usual.map((value) => option(value, answer({ [key]: value }))),
      typed: {
        hint,
        read: (text: string) =>
          answer({ [key]: readTableRef(`[[x]] ${spell(text.trim())}`)?.[key] ?? refuse('syntax', hint) }),
      },
    });
    const chosen = (name: string) => option(name, answer({ link: `${ref.link.replace(/\|.*/, '')}|${name}` }));
    if (choices) return { title: msg('Which of its dice?'), options: () => choices.map(chosen) };
    if (!table.keyed || table.problem || ref.dice) continue;
    if (table.die === undefined)
      return {
        title: msg('“{title}” does not say which dice to roll', { title }),
        ...askFor(
          'dice',
          OFFERED_DICE,
          msg('Pick one, or type any notation: 4d6kh3+2'),
          (text) => `with ${tidyNotation(text)}`,
        ),
      };
    if (table.modifier === undefined || ref.modifier !== undefined) continue;
    const [sign, dice] = [table.modifier.startsWith('-') ? '-' : '+', dieText(table)] as const;
    const withSign = (text: string) => text.replace(/^(?=\d)/, sign);
    return {
      title:
        sign === '-'
          ? msg('How much is taken off? The table rolls {dice}', { dice })
          : msg('What is added to {dice}?', { dice }),
      ...askFor('modifier', MODIFIERS[sign].map(signed), msg('Pick one, or type a number: 4'), withSign),
    };
  }
  return undefined;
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
    name: row ? rowText(table, row, columns, rules) : '(gap)',
    chance,
    tone: 'plain',
  }));
}

/** The rows that came up in a record. They are known by their words, since the table may have been edited since. */
function rolledRows(table: Table, { events, rules }: Entry): Row[] {
  const all = [...table.columns.keys()];
  const readings = [all, ...all.map((column) => [column])];
  return events.flatMap((event) => {
    if (!ROW.is(event)) return [];
    const total = event.total ?? event.draws[0]?.faces[0] ?? 0;
    const says = (row: Row) =>
      readings.some((columns) => (row.next ? '…' : rowText(table, row, columns, rules)) === event.text);
    const rolled = table.keyed ? table.rows.find((row) => hasKey(row, total)) : table.rows[total - 1];
    return (rolled && says(rolled) ? rolled : table.rows.find(says)) ?? [];
  });
}

/** The players see only a table's dice, because its name and rows may give away the GM's plans. */
const TABLE_STORY = verbStory(tableVerb, {
  lead: (action, lines) => titleRolled(action, lines, literal) ?? msg('A roll on a table'),
  seen: 'screen',
});

export const tables: Module = {
  verbs: [tableVerb],
  lines: [ROW, SKIPPED, TABLE_RESULT],
  hooks: [
    STORIES.with({ verbs: [TABLE_STORY] }),
    CARDS.with({ starts: () => [{ label: msg('A table…'), command: 'rollOnTable' }] }),
    ROLLED_ROWS.with(rolledRows),
  ],
};
