import type { Splice } from '../../1-languages/problem';
import { shifted } from '../../1-languages/text';
import { WAS } from '../module/line';
import { parsePrompt } from '../prompts/prompt';
import type { Entry } from '../records/event';
import type { Note, PlacedRecord } from './note';
import { printEvent } from './record-lines';

/** Splits a note's records into runs, one for each evening that was merged in. A run starts where a number comes again. */
function runsOf({ records, clashes }: Note): PlacedRecord[][] {
  const clashing = new Set(clashes);
  const runs: PlacedRecord[][] = [[]];
  let seen = new Map<number, string>();
  for (const record of records) {
    const { entry, content } = record.written;
    if (clashing.has(record) && (seen.get(entry.number) ?? content) !== content) {
      runs.push([]);
      seen = new Map();
    }
    seen.set(entry.number, content);
    runs.at(-1)?.push(record);
  }
  return runs;
}

const numberOf = ({ written }: PlacedRecord) => written.entry.number;

/**
 * Gives new numbers to the run that holds `clash`, and to the clashing runs before it. Order and steps are kept.
 * A record that `isKnownByNumber` gets a line with the number that it had.
 */
export function renumber(note: Note, clash: PlacedRecord, isKnownByNumber?: (entry: Entry) => boolean): Splice[] {
  const clashing = new Set(note.clashes);
  const splices: Splice[] = [];
  let [next, highest] = [note.nextNumber, 0];
  for (const run of runsOf(note)) {
    const clashes = run
      .filter((record) => clashing.has(record))
      .map(numberOf)
      .sort((a, b) => a - b);
    const [low = Infinity, high = low] = [clashes[0], clashes.at(-1)];
    const all = [...new Set(run.map(numberOf))].sort((a, b) => a - b);
    // A record past the last clash moves only if its number is above every earlier run's. Otherwise it belongs to one
    // of those.
    const moving = all.filter((number) => number >= low && (number <= high || number > highest));
    const numbers = new Map(moving.map((number) => [number, next++]));
    for (const record of run) {
      splices.push(...renumbered(record, numbers));
      if (numbers.has(numberOf(record)) && isKnownByNumber?.(record.written.entry))
        splices.push(...formerNumber(note, record));
    }
    highest = Math.max(highest, all.at(-1) ?? 0);
    if (run.includes(clash)) break;
  }
  return splices;
}

function formerNumber(
  { text }: Note,
  {
    from,
    written: {
      entry,
      lines: [first],
    },
  }: PlacedRecord,
): Splice[] {
  if (!first || WAS.first(entry.events)) return [];
  const at = from + first.from;
  const lineBreak = text.slice(text.lastIndexOf('\n', at), at);
  return [{ from: at, to: at, text: printEvent(WAS.of({ number: entry.number }), entry.rules) + lineBreak }];
}

function renumbered({ from, written }: PlacedRecord, numbers: ReadonlyMap<number, number>): Splice[] {
  const { entry, prompt, promptAt } = written;
  const number = numbers.get(entry.number);
  if (number === undefined) return [];
  const own = { from, to: from + promptAt, text: `#${number} ` };
  const moved = entry.ref === undefined ? undefined : numbers.get(entry.ref);
  const ref = moved && parsePrompt(prompt, entry.rules).tokens.find(({ role }) => role === 'ref');
  return ref ? [own, { ...shifted(ref, from + promptAt), text: `#${moved}` }] : [own];
}
