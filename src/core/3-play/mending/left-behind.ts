import { recordNumbered, type Note } from '../../2-model/notes/note';
import { sameValue, valueKey } from '../../2-model/records/change';
import { sceneOf } from '../scene/read-scene';
import { sheetChanges, type Made } from './sheet-edit';

/** A change to a sheet, by the record that made it. */
export interface RecordedChange extends Made {
  readonly number: number;
  /** Where the record stands, or stood. */
  readonly offset: number;
}

/** The changes to sheets in the records that `note` has and `other` does not, in the order of play. */
export function changesOnlyIn(note: Note, other: Note): RecordedChange[] {
  const kept = new Set(other.records.map(({ written }) => written.content));
  return note.records
    .filter(({ written }) => !kept.has(written.content))
    .flatMap(({ written: { entry }, home }) =>
      sheetChanges(entry, sceneOf(note.entries)).map((made) => ({ ...made, number: entry.number, offset: home.from })),
    )
    .sort((a, b) => a.number - b.number);
}

/**
 * What the sheets must take back as a note goes from `before` to `after`, such as a correction that is undone. Each value
 * comes once, from where `before` left it to where `after` leaves it, however many records changed it on the way.
 */
export function changesTakenBack(before: Note, after: Note): RecordedChange[] {
  const [gone, returned] = [changesOnlyIn(before, after), changesOnlyIn(after, before)];
  return gone.flatMap((last) => {
    const isSame = ({ change }: Made) => valueKey(change) === valueKey(last.change);
    const newestIn = ({ entries }: Note) =>
      entries.flatMap((entry) => sheetChanges(entry, sceneOf(entries))).findLast(isSame)?.change;
    if (newestIn(before) !== last.change) return [];
    const { change, hints } = gone.find(isSame) ?? last;
    const restored = returned.some(isSame) ? newestIn(after) : undefined;
    const back = restored ? restored.after : change.before;
    return sameValue(back, last.change.after)
      ? []
      : { ...last, change: { ...last.change, before: back }, hints: restored ? [] : hints };
  });
}

export function recordsChange(note: Note, { number, change }: Pick<RecordedChange, 'number' | 'change'>): boolean {
  const entry = recordNumbered(note, number)?.written.entry;
  const own = entry ? sheetChanges(entry, sceneOf(note.entries)) : [];
  return own.some((made) => valueKey(made.change) === valueKey(change) && sameValue(made.change.after, change.after));
}
