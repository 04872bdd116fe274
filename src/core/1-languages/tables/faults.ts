import { cached } from '../cached';
import { readNotation } from '../dice/notation';
import { spreadOf } from '../dice/odds';
import { msg } from '../message';
import { orRefusal, Refusal, type Fault, type Span } from '../problem';
import { endsOf, hasKey } from './keys';
import { dieText, type Row, type Table } from './table';

/** Warnings for unreadable keys, overlaps and gaps. A table that has them still rolls. */
export const tableFaults = cached(findFaults);

function findFaults(table: Table): Fault[] {
  if (!table.keyed) return [];
  const faults = table.rows.flatMap(({ next }) => (next ? findFaults(next) : []));
  const warn = ({ from, to }: Span, message: Fault['message']) =>
    faults.push({ from, to, message, severity: 'warning' });
  const header = { from: table.from, to: table.rows.length ? table.from + 1 : table.to };
  const { die, problem, modifier } = table;
  const spread = problem ? new Refusal(problem) : orRefusal(() => (die ? spreadOf(readNotation(die)) : undefined));
  if (spread instanceof Refusal) return [{ ...header, severity: 'warning', message: spread.problem.message }];
  const all = [...(spread?.distribution?.keys() ?? [])].sort((a, b) => a - b);
  // Checking every total against every row of a huge table would hold up the editor.
  const totals = all.length * table.rows.length > 4e6 ? [] : all;
  const taken = new Set<number>();
  const unreached: Row[] = [];
  for (const row of table.rows) {
    const covered = totals.filter((total) => hasKey(row, total));
    const again = covered.filter((total) => taken.has(total));
    if (!row.keys.length) warn(row, msg('This key is not a number or a range, so the row is never rolled.'));
    else if (again.length)
      warn(row, msg('An earlier row already covers {totals}, and the first one wins.', { totals: runs(again) }));
    else if (!covered.length) unreached.push(row);
    for (const total of covered) taken.add(total);
  }
  if (modifier !== undefined || !totals.length) return faults;
  // A table with an open key such as `13+` expects modifiers, so it is not warned of rows that cannot be reached.
  const [low, high] = endsOf(table.rows.flatMap(({ keys }) => keys));
  if (unreached[0] && Number.isFinite(high - low))
    warn(unreached[0], msg('{dice} cannot reach this row without a modifier.', { dice: dieText(table) }));
  const gaps = totals.filter((total) => !taken.has(total));
  if (gaps.length && table.rows.some(({ keys }) => keys.length))
    warn(header, msg('No row covers {totals}. Such a roll is recorded as a gap.', { totals: runs(gaps) }));
  return faults;
}

/** Totals in rising order as ranges, such as `3–5`. */
function runs(totals: readonly number[]): string[] {
  const found: [number, number][] = [];
  for (const total of totals) {
    const last = found.at(-1);
    if (last?.[1] === total - 1) last[1] = total;
    else found.push([total, total]);
  }
  return found.slice(0, 10).map(([low, high]) => (low === high ? String(low) : `${low}–${high}`));
}
