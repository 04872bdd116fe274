import type { Splice } from '../../1-languages/problem';
import { lineStart, shifted } from '../../1-languages/text';
import { WAS } from '../module/line';
import { parsePrompt } from '../prompts/prompt';
import type { Entry } from '../records/event';
import type { Note, PlacedRecord } from './note';
import { printEvent } from './record-lines';

/** Splits a note's records into runs, one for each evening that was merged in. A run starts where a number comes again. */
function runsOf({ records }: Note, clashing: Set<PlacedRecord>): PlacedRecord[][] {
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

/**
 * For each clashing record, the edits that give new numbers to its run and to the clashing runs before it. The order
 * and the steps are kept. A record that `isKnownByNumber` gets a line with the number that it had.
 */
export function renumberings(
  note: Note,
  isKnownByNumber?: (entry: Entry) => boolean,
): Map<PlacedRecord, () => Splice[]> {
  const clashing = new Set(note.clashes);
  const mends = new Map<PlacedRecord, () => Splice[]>();
  const splices: Splice[] = [];
  const sorted = (records: PlacedRecord[]) => records.map(({ written }) => written.entry.number).sort((a, b) => a - b);
  let [next, highest] = [note.nextNumber, 0];
  for (const run of runsOf(note, clashing)) {
    const clashes = sorted(run.filter((record) => clashing.has(record)));
    const [low = Infinity, high = low] = [clashes[0], clashes.at(-1)];
    const all = [...new Set(sorted(run))];
    // A record numbered past the last clash keeps its number, unless that is above all those of the earlier runs.
    const moving = all.filter((number) => number >= low && (number <= high || number > highest));
    const numbers = new Map(moving.map((number) => [number, next++]));
    for (const record of run) splices.push(...renumbered(note, record, numbers, isKnownByNumber));
    const { length } = splices;
    for (const record of run) mends.set(record, () => splices.slice(0, length));
    highest = Math.max(highest, all.at(-1) ?? 0);
  }
  return mends;
}

function renumbered(
  { text }: Note,
  { from, written }: PlacedRecord,
  numbers: Map<number, number>,
  isKnownByNumber?: (entry: Entry) => boolean,
) {
  const { entry, prompt, promptAt, lines } = written;
  const [number, ref] = [numbers.get(entry.number), numbers.get(entry.ref ?? -1)];
  if (number === undefined) return [];
  const splices = [{ from, to: from + promptAt, text: `#${number} ` }];
  const token = ref && parsePrompt(prompt, entry.rules).tokens.find(({ role }) => role === 'ref');
  if (token) splices.push({ ...shifted(token, from + promptAt), text: `#${ref}` });
  const [first] = lines;
  if (!first || WAS.first(entry.events) || !isKnownByNumber?.(entry)) return splices;
  const at = from + first.from;
  const was = printEvent(WAS.of({ number: entry.number }), entry.rules) + text.slice(lineStart(text, at) - 1, at);
  return [...splices, { from: at, to: at, text: was }];
}
