import { cached } from '../../1-languages/cached';
import { fold } from '../../1-languages/names';
import { orRefusal, Refusal, type Problem } from '../../1-languages/problem';
import { extra, holdersNamed, type Campaign, type Character } from '../../2-model/campaign/campaign';
import { currentValue, slotOf, withValue } from '../../2-model/campaign/field';
import {
  hasSecrets,
  isSeenChange,
  secretValuesOf,
  seenChangeFor,
  seenEntry,
  seenLine,
  seenSlot,
  seenValue,
} from '../../2-model/campaign/seen';
import { ADDED, RESTS } from '../../2-model/module/line';
import { RESUME } from '../../2-model/module/verb';
import type { Scene, Thread } from '../../2-model/module/world';
import { printEvent } from '../../2-model/notes/record-lines';
import { changesIn, isChange, sameValue, valueKey, type Change } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import { fingerprint } from '../scene/open-session';
import { isDerived, joiningIn, namedIn, namesSecret, standingsIn } from '../scene/secrets';
import { writeSlot } from './sheet-edit';

/** Format 1 kept its secrets in the records alone. The upgrade reads them once, and writes each on its sheet. */

export interface Upgrade {
  /** The sheets with what the players see of them, by path. */
  readonly sheets: ReadonlyMap<string, Character>;
  readonly toldAs: Record<string, string[]>;
  /** Why a sheet's secret cannot be written on that sheet, by the sheet's path. */
  readonly problems: ReadonlyMap<string, Problem>;
}

export const hasSecretChange = cached((scene: Scene) =>
  standingsIn(scene).some(({ hidden, entry }) => hidden && entry.events.some(isChange)),
);

/** `scenes` are those of every note with records: the sessions in order, and then the rest. */
export function upgradeOf(scenes: readonly Scene[], campaign: Campaign): Upgrade {
  const past = new Past(campaign);
  const standings = scenes.some(hasSecretChange) ? scenes.flatMap(standingsIn) : [];
  // A secret that is already on its sheet is left alone. That happens if `rollbook.yaml` has lost its `format`.
  for (const { entry } of standings.filter(({ hidden }) => hidden))
    for (const seen of changesIn(entry.events).filter(isSeenChange))
      past.settled.add(past.keyOf({ ...seen, ...seenValue(seen.key, entry.rules) }));
  const toldAs: Upgrade['toldAs'] = {};
  for (const { entry, thread, hidden } of standings) {
    const lines = past.read(entry, thread, hidden);
    if (lines.length && !hidden) toldAs[fingerprint(entry)] = lines.map((line) => printEvent(line, entry.rules));
  }
  return { toldAs, ...past.onSheets() };
}

/** Everyone's values and secrets as they stood at each record. */
class Past {
  readonly settled = new Set<string>();
  /** Everyone so far, by the sheet's path, or by folded name for someone with no sheet. */
  private readonly people = new Map<string, Character>();
  /** The newest change to each value. */
  private readonly last = new Map<string, Change>();

  constructor(private readonly campaign: Campaign) {}

  keyOf(change: Change): string {
    return valueKey({ ...change, who: this.idOf(change.who) });
  }

  /** Takes in the next record, and gives the lines that it would have had in format 2. */
  read(entry: Entry, thread: Thread | undefined, hidden: boolean): Event[] {
    const { action, events } = entry;
    const foes = joiningIn(entry, thread).filter((name) => thread?.cast?.get(fold(name))?.values);
    if (action?.verb !== RESUME) for (const name of foes) this.people.delete(this.idOf(name));
    const secretive = namedIn(entry)
      .map((name) => this.sheetOf(name))
      .filter(hasSecrets);
    const hasNumbers = action?.verb !== RESUME && events.some((event) => !isChange(event) && !isDerived(event));
    const rests = secretive.some((who) => (thread && !thread.cast ? namesSecret(entry, who) : hasNumbers));
    const carried = foes.flatMap((who) =>
      secretValuesOf(this.sheetOf(who)).map((value) =>
        seenLine({ ...value, who }, null, seenEntry(this.sheetOf(who), value)),
      ),
    );
    const seen = events.flatMap((event, at) => {
      if (!isChange(event) || isSeenChange(event) || this.settled.has(this.keyOf(event))) return [];
      this.catchUp(event);
      return this.make(event, hidden, ADDED.is(events[at + 1] ?? event)) ?? [];
    });
    return [...seen, ...carried, ...(rests ? [RESTS.of({})] : [])];
  }

  onSheets(): Omit<Upgrade, 'toldAs'> {
    const sheets = new Map<string, Character>();
    const problems = new Map<string, Problem>();
    for (const change of [...this.last.values()]) {
      const [listed] = holdersNamed(this.campaign, change.who);
      if (!listed || listed.value?.template) continue;
      const [sheet, slot] = [sheets.get(listed.path) ?? listed.value, seenSlot(change)];
      const now = sheet && currentValue(sheet, slotOf(sheet, change));
      if (now !== undefined) this.catchUp({ ...change, before: now });
      const entry = seenEntry(this.sheetOf(change.who), change);
      const isThere = sameValue(entry, sheet ? seenEntry(sheet, change) : null);
      // A sheet may have its `playersSee` entry only in an unsaved editor, so the sheet is saved anyway.
      if (isThere && entry === null) continue;
      const written = isThere ? sheet : sheet && orRefusal(() => writeSlot(sheet, slot, entry));
      if (written instanceof Refusal) problems.set(listed.path, written.problem);
      else if (written) sheets.set(listed.path, written);
      else if (listed.problem) problems.set(listed.path, listed.problem);
    }
    return { sheets, problems };
  }

  private idOf(name: string): string {
    return holdersNamed(this.campaign, name)[0]?.path ?? fold(name);
  }

  private sheetOf(name: string): Character {
    const [{ campaign }, id] = [this, this.idOf(name)];
    const who = this.people.get(id) ?? holdersNamed(campaign, name)[0]?.value ?? extra(name, campaign.setting);
    // An interrupted upgrade may have left `playersSee` entries, so they are cleared and worked out again.
    const stale = this.people.has(id) ? [] : secretValuesOf(who);
    return stale.reduce((sheet, value) => withValue(sheet, seenSlot(value), null), who);
  }

  /** An edit by hand since a value's last record counts as a change that the players saw. */
  private catchUp(change: Change): void {
    const last = this.last.get(this.keyOf(change));
    if (last && !sameValue(last.after, change.before))
      this.make({ ...change, before: last.after, after: change.before }, false);
  }

  private make(change: Change, isSecret: boolean, wasUnwritten = false): Change | undefined {
    const slot = slotOf(this.sheetOf(change.who), change);
    const who = withValue(this.sheetOf(change.who), slot, wasUnwritten ? null : change.before);
    const seen = seenChangeFor(who, change, slot, isSecret);
    const after = withValue(who, slot, change.after);
    this.people.set(this.idOf(change.who), seen ? withValue(after, seenSlot(change), seen.after) : after);
    this.last.set(this.keyOf(change), change);
    return seen;
  }
}
