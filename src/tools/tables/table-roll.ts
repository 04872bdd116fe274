import { D66_FACES, readNotation } from '../../core/1-languages/dice/notation';
import { spreadOf } from '../../core/1-languages/dice/odds';
import type { Roll } from '../../core/1-languages/dice/roll';
import { withinLimit } from '../../core/1-languages/limits';
import { msg } from '../../core/1-languages/message';
import { Refusal, refuse } from '../../core/1-languages/problem';
import { tagIn, type TableRef } from '../../core/1-languages/tables/links';
import { splitLink, type Cell, type LinkedTable, type Table, type Tables } from '../../core/1-languages/tables/table';
import { given } from '../../core/2-model/module/verb';
import { tableOf } from '../../core/2-model/notes/note-as-table';
import { noteLink, noteName } from '../../core/2-model/notes/table-lookup';
import type { Action } from '../../core/2-model/prompts/action';
import { columnsOf } from './rows';

/** A roll on a table that has passed every check. */
export interface TableRoll extends LinkedTable {
  /** The die, which is missing where every row is equally likely. */
  readonly die?: Roll;
  readonly draws?: Roll;
  /** Whether a total past either end takes the first or last row, as it does when the prompt changes the die. */
  readonly held: boolean;
  /** The columns that each roll reads. */
  readonly rolls: readonly (readonly number[])[];
}

export const evenDie = (faces: number) => (faces === 66 ? D66_FACES : `d${faces}`);

/** The die to roll, with the prompt's own dice or modifier. It is undefined where every row is equally likely. */
export function dieOf(table: Table, { dice, modifier }: Pick<TableRef, 'dice' | 'modifier'> = {}): Roll | undefined {
  if (dice !== undefined) return readNotation(dice + (modifier ?? ''));
  if (table.problem) throw new Refusal(table.problem);
  if (!table.keyed) return modifier === undefined ? undefined : readNotation(evenDie(table.rows.length) + modifier);
  return readNotation(given(table.die) + (table.modifier === undefined ? (modifier ?? '') : given(modifier)));
}

export function drawsFor(ref: TableRef): Roll | undefined {
  const draws = ref.draws === undefined ? undefined : readNotation(ref.draws);
  const most = draws && spreadOf(draws)?.max;
  if (most !== undefined && withinLimit('tableDraws', most) < 1)
    refuse('syntax', msg('A table needs at least one draw.'));
  return draws;
}

export function checkedRoll(ref: TableRef, { flags }: Action, tables: Tables, from: string): TableRoll {
  const tag = tagIn(ref.link);
  const found = tag === undefined ? tables.find(ref.link, from, ref.column) : taggedNotes(tag, ref, tables, from);
  if (found.choices) refuse('incomplete', msg('The prompt leaves something out.'));
  const rolls = flags.includes('each column') ? columnsOf(found).map((index) => [index]) : [columnsOf(found)];
  const held = (ref.dice ?? ref.modifier) !== undefined;
  return { ...found, die: dieOf(found.table, ref), draws: drawsFor(ref), rolls, held };
}

/** Adds the note's name to a link within the prompt's own note, since the record may be written in another. */
export function fromAnyNote(ref: TableRef, path: string): TableRef {
  const link = splitLink(ref.link).note ? ref.link : `${noteLink(path)}#${ref.link.replace(/^#/, '')}`;
  return { ...ref, link, ...(ref.more && { more: ref.more.map((other) => fromAnyNote(other, path)) }) };
}

/** What to call a table that has not been looked up. */
export function linkTitle(ref: TableRef | undefined): string {
  return ref ? splitLink(ref.link).anchor.replace('^', '') || ref.link : '…';
}

/** Makes a table of the other notes that have a tag. Each row is a link to a note, or a roll on its blocks. */
function taggedNotes(tag: string, { column = 'section' }: TableRef, tables: Tables, from: string): LinkedTable {
  const paths = tables.tagged(tag).filter((path) => path !== from);
  if (!paths.length) refuse('unknown-name', msg('No other note has the tag “{tag}”.', { tag }), { culprit: tag });
  const cells = paths.sort().map((path): Cell => ({
    shown: `[[${noteName(path)}]]`,
    rolled: column === 'link' ? undefined : { link: noteLink(path), column },
  }));
  return { table: tableOf(cells), title: `#${tag}`, path: from, link: `tag:${tag}`, distinct: true };
}
