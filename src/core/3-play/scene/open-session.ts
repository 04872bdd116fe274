import type { Draw } from '../../1-languages/dice/dice';
import { fold, sameName } from '../../1-languages/names';
import type { Campaign } from '../../2-model/campaign/campaign';
import { currentValue, slotOf } from '../../2-model/campaign/field';
import { followed, isSeenChange, seenName, seenValue, toldChange } from '../../2-model/campaign/seen';
import { RESTS, WAS } from '../../2-model/module/line';
import { threadWith, type Scene, type Thread } from '../../2-model/module/world';
import { readEvent } from '../../2-model/notes/record-lines';
import { action as bareAction } from '../../2-model/prompts/action';
import { changesIn, isChange, sameValue, type Change } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import { Rules } from '../../2-model/rules';
import { livingInNote } from './cast';
import { sceneOf } from './read-scene';
import { isDerived, printedLines, standingsIn } from './secrets';

export interface OpenRecord {
  /** The record, with each change as the players know it. */
  readonly entry: Entry;
  /** The number of the record that opened this record's thread. */
  readonly thread?: number;
  /** The record's dice and outcome may be told, but not its numbers. */
  readonly restsOnSecret: boolean;
  /** The record's dice that a secret brought. */
  readonly hiddenDice?: readonly Draw[];
  /** The folded names of the fighters whom the players have not seen. */
  readonly unseen: ReadonlySet<string>;
}

export interface OpenSession {
  readonly records: readonly OpenRecord[];
  /** The scene as the players know it. A task or conflict that rests on a secret is not in it. */
  readonly scene: Scene;
}

/** Names a record by what it says, wherever it stands. `toldAs` in `rollbook.yaml` goes by this. */
export function fingerprint({ number, events, rules }: Entry): string {
  const text = printedLines(
    events.filter((event) => !isDerived(event)),
    rules,
  );
  const hash = [...text].reduce((sum, letter) => (sum * 131 + (letter.codePointAt(0) ?? 0)) % 2147483647, 7);
  return `${WAS.first(events)?.number ?? number}-${hash.toString(36)}`;
}

/** A note's records without their secrets. */
export function openSession(scene: Scene, campaign: Campaign): OpenSession {
  const records: OpenRecord[] = [];
  const entries: Entry[] = [];
  /** The threads whose state the players can no longer follow. */
  const lost = new Set<Thread | undefined>();
  /** The folded names of the people whom a hidden record has changed. */
  const changed = new Set<string>();
  for (const standing of standingsIn(scene)) {
    const { entry, thread, unseen, revealed } = standing;
    if (standing.hidden) for (const { who } of entry.events) changed.add(fold(who ?? ''));
    if (!entry.action || standing.hidden) continue;
    const added = campaign.toldAs?.[fingerprint(entry)]?.flatMap((text) => readEvent(text, entry.rules) ?? []) ?? [];
    const lines = [...entry.events, ...(changesIn(entry.events).some(isSeenChange) ? RESTS.all(added) : added)];
    const restsOnSecret = standing.restsOnSecret || lost.has(thread) || lines.some(RESTS.is);
    // A step's prompt is filled in from earlier steps, so after a secret step the players get only its verb.
    const isBare = restsOnSecret && thread && !thread.cast && entry.ref !== undefined;
    const action = isBare ? bareAction(entry.action.verb, { ref: entry.ref }) : entry.action;
    for (const { name, by } of revealed) {
      const joined = arrival(name, by);
      records.push({ entry: joined, thread: scene.threadOf.get(by.number)?.number, restsOnSecret: false, unseen });
      entries.push(joined);
    }
    const events = asSeen(lines, entry.rules).map((event) =>
      isChange(event) && scene.inNote.has(event) && changed.has(fold(event.who))
        ? onKnownFoe(event, sceneOf([...entries]), campaign)
        : event,
    );
    const open = { ...entry, action, events };
    records.push({ entry: open, thread: thread?.number, restsOnSecret, hiddenDice: RESTS.first(lines)?.hides, unseen });
    if (thread?.cast || !(thread ? restsOnSecret : standing.restsOnSecret)) entries.push(open);
    else if (thread) lost.add(thread);
  }
  return { records, scene: sceneOf(entries.filter(({ number }) => !lost.has(scene.threadOf.get(number)))) };
}

/** A record's lines with the players' numbers in each change, and with no change that they do not see. */
function asSeen(lines: readonly Event[], rules: Rules): Event[] {
  const waiting = changesIn(lines).filter(isSeenChange);
  const events = lines.flatMap((event): Event | [] => {
    if (isDerived(event) || !isChange(event)) return isDerived(event) ? [] : event;
    const at = waiting.findIndex(({ who, key }) => who === event.who && key === seenName(event));
    const told = waiting.splice(at, Number(at >= 0)).reduce(toldChange, event);
    return sameValue(told.before, told.after) ? [] : told;
  });
  // Format 1 carried a foe over with its real values, so the players' values from the upgrade are added here.
  return [...events, ...waiting.map((seen) => toldChange({ ...seen, ...seenValue(seen.key, rules) }, seen))];
}

/** A change to a foe with no sheet, restated from the number that the players last knew for that foe. */
function onKnownFoe(change: Change, seen: Scene, campaign: Campaign): Change {
  const foe = livingInNote(threadWith(seen, change.who)?.cast?.get(fold(change.who)), campaign);
  const before = foe && currentValue(foe, slotOf(foe, change));
  if (!foe || typeof before !== 'number') return change;
  return { ...change, before, after: followed(foe, slotOf(foe, change), before, change) };
}

/** Cuts a secret record down to the lines that bring in one foe, whom the players have since seen. */
function arrival(name: string, { rules, number, ref, action, events }: Entry): Entry {
  const own = events.filter((event) => !isChange(event) && sameName(event.who ?? '', name));
  return { rules, number, ref, action: bareAction(action?.verb ?? '', { ref }), events: own };
}
