import { Directory, fold } from '../../1-languages/names';
import {
  holdersNamed,
  namesOf,
  type Campaign,
  type Character,
  type ListedSheet,
} from '../../2-model/campaign/campaign';
import { ANY_VALUE, slotOf, writtenValue } from '../../2-model/campaign/field';
import { seenSheet } from '../../2-model/campaign/seen';
import { drawsOf, RESTS } from '../../2-model/module/line';
import { STORIES, storyOfLine, type Sentence } from '../../2-model/module/story';
import type { Scene } from '../../2-model/module/world';
import { isChange } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import { openSession, type OpenRecord, type OpenSession } from '../../3-play/scene/open-session';
import { sceneOf } from '../../3-play/scene/read-scene';
import { hasWords, joiningIn, peopleIn } from '../../3-play/scene/secrets';
import { clauseLines } from '../wording/records';
import { sentenceOf } from '../wording/sentence';

/** All that the players know. Their screen and the recap read nothing else. */

/** The heroes, the clocks and those who have joined a thread in the open, with the values that the players know. */
export function publicCampaign(campaign: Campaign, sessions: readonly OpenSession[]): Campaign {
  const threads = sessions.flatMap(({ scene }) => scene.threads);
  const met = new Set(threads.flatMap((one) => one.entries.flatMap((entry) => joiningIn(entry, one).map(fold))));
  const seen = (listed: ListedSheet) => ({ ...listed, value: listed.value && seenSheet(listed.value) });
  const sheets = campaign.sheets.all
    .filter((listed) => listed.player || namesOf(listed).some((name) => met.has(fold(name))))
    .map(seen)
    .filter(({ value }) => value);
  return {
    ...campaign,
    sheets: new Directory<ListedSheet>(sheets, namesOf),
    playedFiles: campaign.playedFiles.map(seen),
    party: campaign.party.flatMap((hero) => seenSheet(hero) ?? []),
  };
}

/** A note's open records, without the lines that name something secret or something that might be. */
export function publicSession(scene: Scene, campaign: Campaign): OpenSession {
  const open = openSession(scene, campaign);
  const met = new Set(open.scene.threads.flatMap(({ cast }) => [...(cast?.keys() ?? [])]));
  const records = open.records.flatMap((record) => {
    const { entry, unseen } = record;
    const { action, events } = entry;
    for (const name of peopleIn(action)) met.add(fold(name));
    const secret = STORIES.all(entry.rules)
      .flatMap((story) => story.secretNames?.(campaign, entry) ?? [])
      .map(fold);
    const told = events.filter((event) => isKnown(event, campaign, met) && !mentions(event, [...secret, ...unseen]));
    // A record is hidden whole if it rolls with or against something secret, or changes only secret things.
    const isMixed = told.some(isChange) && !events.some((event) => drawsOf(event).length);
    const terms = isMixed ? [] : (action?.who ?? []).flatMap((actor) => actor.terms ?? []);
    if ([...(action?.targets ?? []), ...terms].some(({ name }) => secret.some((one) => hasWords(name, one)))) return [];
    return {
      ...record,
      entry: { ...entry, events: told },
      restsOnSecret: record.restsOnSecret || told.length < events.length,
    };
  });
  const kept = new Set(records.map(({ entry }) => entry.number));
  return { records, scene: sceneOf(open.scene.entries.filter(({ number }) => kept.has(number))) };
}

/** Whether the players may get a line. One about a stranger, or a value that is gone, may be left from a secret. */
function isKnown(event: Event, campaign: Campaign, met: ReadonlySet<string>): boolean {
  const sheet = event.who === undefined ? undefined : holdersNamed(campaign, event.who)[0]?.value;
  if (!sheet) return event.who === undefined || met.has(fold(event.who));
  if (!isChange(event) || event.after === null) return true;
  const slot = slotOf(sheet, event);
  return slot.field !== ANY_VALUE || writtenValue(sheet, slot) !== null;
}

/** Whether a line mentions one of the names. `who` and `key` must match whole, and any other field may contain one. */
function mentions(event: Event, names: readonly string[]): boolean {
  if (!names.length) return false;
  return Object.entries(event).some(([field, value]) => {
    if (field === 'kind' || field === 'field') return false;
    if (field === 'who' || field === 'key') return names.includes(fold(String(value)));
    return typeof value !== 'number' && names.some((name) => hasWords(JSON.stringify(value ?? ''), name));
  });
}

export function heroNamed({ sheets }: Campaign, name: string): Character | undefined {
  return sheets.exact(name).find(({ player }) => player)?.value;
}

interface Told {
  /** The record, cut down to the lines that its sentence's opening may use, and the `RESTS` line. */
  readonly entry: Entry;
  /** The lines that are put into words. */
  readonly clauses: readonly Event[];
}

/** The part of an open record that its modules let the players have. With `heroesOnly`, what others did in the same roll is left out altogether. */
export function toldOf({ entry, restsOnSecret }: OpenRecord, campaign: Campaign, heroesOnly = false): Told {
  const isHero = (name: string | undefined) => !name || heroNamed(campaign, name) !== undefined;
  const [lines, clauses]: [Event[], Event[]] = [restsOnSecret ? [RESTS.of({})] : [], []];
  // A line that names no one, such as a track's new stage, is about the person last named.
  let about = entry.action?.who.length === 1 ? entry.action.who[0]?.name : undefined;
  for (const event of entry.events) {
    about = event.who ?? about;
    const seen = storyOfLine(event, entry.rules)?.seen;
    const whole = isChange(event)
      ? isHero(about)
      : seen === 'always' || (seen !== undefined && !restsOnSecret && isHero(about));
    if (heroesOnly && !isHero(about)) continue;
    if (whole || seen === 'outcome') lines.push(event);
    if (whole) clauses.push(event);
  }
  const who = entry.action?.who.filter(({ name }) => !heroesOnly || isHero(name)) ?? [];
  return {
    entry: { ...entry, action: entry.action && { ...entry.action, who, label: undefined }, events: lines },
    clauses: clauseLines({ ...entry, events: clauses }),
  };
}

export function toldSentence({ entry, clauses }: Told): Sentence {
  return sentenceOf(entry.action, entry.events, clauses, entry.rules);
}
