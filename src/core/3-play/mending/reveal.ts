import { msg } from '../../1-languages/message';
import { sameName } from '../../1-languages/names';
import { refuse, unlessRefused } from '../../1-languages/problem';
import { spliced } from '../../1-languages/text';
import { withCharacters } from '../../2-model/campaign/assemble';
import { holdersNamed, type Campaign } from '../../2-model/campaign/campaign';
import { slotOf } from '../../2-model/campaign/field';
import { FORMAT } from '../../2-model/campaign/files';
import { hasSecrets, isSeenChange, seenEntry, seenName } from '../../2-model/campaign/seen';
import { drawsOf, RESTS } from '../../2-model/module/line';
import { Note, readNote, recordNumbered } from '../../2-model/notes/note';
import { replacePrompt } from '../../2-model/notes/placement';
import { printRecord } from '../../2-model/notes/record';
import { flagged, type Action } from '../../2-model/prompts/action';
import { printPrompt } from '../../2-model/prompts/print';
import { changesIn, sameValue, type Change } from '../../2-model/records/change';
import type { Entry } from '../../2-model/records/event';
import { threadsHolding } from '../scene/dependents';
import { fingerprint } from '../scene/open-session';
import { sceneOf } from '../scene/read-scene';
import { namedIn, stepsOnSecrets } from '../scene/secrets';
import { copiesOf, mendingEdits, withRecords, type Edits, type Files } from './edits';
import { Rewind } from './rewind';
import { sheetChanges } from './sheet-edit';

/** Changes to a record that need no new roll: its label, and whether it is secret. */

export function isMarkedSecret({ action, faulty }: Entry): boolean {
  return !faulty && Boolean(action?.flags.includes('secret'));
}

export const inTheOpen = (action: Action): Action => ({
  ...action,
  flags: action.flags.filter((flag) => flag !== 'secret'),
});

/** Takes `secret` off a record. A step is revealed with what it continues, and a thread's opening with all of its steps. */
export function revealEdits(files: Files, number: number, corrected?: Action): Edits {
  const { entries } = files.note;
  const thread = threadsHolding(sceneOf(entries)).get(number);
  const steps = thread?.number === number ? thread.entries.map((step) => step.number) : [];
  const numbers = new Set([number, recordNumbered(files.note, number)?.written.entry.ref, thread?.number, ...steps]);
  const prompts = new Map<number, Action>();
  for (const { number: own, action } of entries.filter((entry) => numbers.has(entry.number) && isMarkedSecret(entry)))
    if (action) prompts.set(own, inTheOpen(action));
  if (corrected) prompts.set(number, corrected);
  if (!prompts.size) refuse('no-record', msg('#{number} is not secret.', { number }));
  return promptEdits(files, number, prompts);
}

/**
 * Gives records new first lines, by their numbers. What the players see of the sheets follows their new secrecy.
 * `entries` are the records as the sheets last knew them.
 */
export function promptEdits(
  { note: before, campaign }: Pick<Files, 'note' | 'campaign'>,
  number: number,
  prompts: ReadonlyMap<number, Action>,
  entries = before.entries,
): Edits {
  const { rules } = before;
  const old = sceneOf(entries);
  const scene = sceneOf(entries.map((entry) => ({ ...entry, action: prompts.get(entry.number) ?? entry.action })));
  const { secret } = scene;
  const [rested, resting] = [stepsOnSecrets(old), stepsOnSecrets(scene)];
  const turned = entries.filter((entry) => old.secret.has(entry.number) !== secret.has(entry.number));
  const first = turned[0]?.number ?? Infinity;
  const rewind = new Rewind({ campaign, scene: old }, first);
  const touched = turned.flatMap(({ events }) => changesIn(events).map(({ who }) => rewind.sheetNamed(who)?.path));
  const texts = new Map<number, string>();
  let note = before;
  for (const entry of entries.filter((one) => one.number >= first || prompts.has(one.number))) {
    const [action, isSecret] = [prompts.get(entry.number) ?? entry.action, secret.has(entry.number)];
    const isAfter = entry.number >= first;
    const sheets = isAfter ? namedIn(entry).flatMap((name) => rewind.sheetNamed(name) ?? []) : [];
    let events = (isAfter && rewind.keep(entry, isSecret)) || entry.events;
    // Only a new roll could tell whether a record rests on a secret, so every record that might do so is marked.
    const isResting = resting.includes(entry.number);
    if (
      sheets.some(({ path }) => touched.includes(path)) ||
      turned.includes(entry) ||
      isResting !== rested.includes(entry.number)
    ) {
      const isNew = (secret.has(first) || turned.includes(entry)) && events.some((event) => drawsOf(event).length);
      const rests = isResting || (!isSecret && sheets.some(hasSecrets) && (isNew || events.some(RESTS.is)));
      events = [...events.filter((event) => !RESTS.is(event)), ...(rests ? [RESTS.first(events) ?? RESTS.of({})] : [])];
    }
    if (!action || !entry.action) continue;
    // A step of a fight that has become secret is marked `secret` itself, as it would have been when played.
    const marked = isSecret && turned.includes(entry) && action.ref === undefined ? flagged(action, 'secret') : action;
    const text = printRecord(entry.number, marked, events, rules);
    if (text === printRecord(entry.number, entry.action, entry.events, rules)) continue;
    if (!entry.faulty) texts.set(entry.number, text);
    // A line that cannot be read would be lost if the record were printed again, so then only its prompt is replaced.
    else {
      const splices = copiesOf(note, entry.number).map((copy) => replacePrompt(copy, printPrompt(marked, rules)));
      note = readNote(splices.reduceRight(spliced, note.text), note);
    }
  }
  return mendingEdits(before, withRecords(note, texts), number, rewind);
}

/**
 * A record that the GM marked `secret` by hand has already changed the sheets as an open record does. This gives the
 * edits that Correct would have made for such records. `number` is the first record's.
 */
export function typedSecretEdits({ note, campaign }: Pick<Files, 'note' | 'campaign'>): Edits | undefined {
  const { entries } = note;
  const scene = sceneOf(entries);
  // Format 1 keeps its secrets in the records alone, so its sheets need no edit.
  if (campaign.format < FORMAT || !scene.secret.size) return undefined;
  const typed = entries
    .filter((entry) => scene.secret.has(entry.number) && !entry.faulty)
    .filter((entry) => sheetChanges(entry, scene).some(({ change }) => isShown(change, entries, campaign)))
    .map((entry) =>
      isMarkedSecret(entry) ? entry.number : (threadsHolding(scene).get(entry.number)?.number ?? entry.ref),
    );
  const prompts = new Map(
    entries.flatMap(({ number, action }) => (action && typed.includes(number) ? [[number, action] as const] : [])),
  );
  const [first] = prompts.keys();
  if (first === undefined) return undefined;
  const asPlayed = entries.map((entry) => ({
    ...entry,
    action: entry.action && (prompts.has(entry.number) ? inTheOpen(entry.action) : entry.action),
  }));
  const edits = unlessRefused(() => promptEdits({ note, campaign }, first, prompts, asPlayed));
  return edits?.sheets.size ? edits : undefined;
}

/** Whether the players saw a change, judged by the nearest record that changed what they see of that value. */
function isShown(change: Change, entries: readonly Entry[], campaign: Campaign): boolean {
  const sheet = holdersNamed(campaign, change.who)[0]?.value;
  if (!sheet || isSeenChange(change) || slotOf(sheet, change).field.hidesItself?.(change)) return false;
  const all = entries.flatMap(({ events }) => changesIn(events));
  const isSeen = (other?: Change) =>
    other && isSeenChange(other) && other.key === seenName(change) && sameName(other.who, change.who);
  const at = all.indexOf(change);
  const own = all[at + 1];
  // If the players' value moved from one value to another, the change was open.
  if (own && isSeen(own)) return own.before !== null && own.after !== null && !sameValue(own.before, own.after);
  const [earlier, later] = [all.slice(0, at).findLast(isSeen), all.slice(at).find(isSeen)];
  const kept = earlier ? earlier.after : later ? later.before : seenEntry(sheet, change);
  return kept === null && !entries.some((entry) => campaign.toldAs?.[fingerprint(entry)]);
}

/** A session and its campaign with hand-typed `secret` marks applied, without writing any file. */
export function withTypedSecrets(note: Note, campaign: Campaign): Pick<Files, 'note' | 'campaign'> {
  const edits = typedSecretEdits({ note, campaign });
  return edits ? { note: edits.note, campaign: withCharacters(campaign, edits.sheets) } : { note, campaign };
}
