import type { Campaign, Character } from '../../2-model/campaign/campaign';
import { RESTS } from '../../2-model/module/line';
import { storyOfLine, type Sentence } from '../../2-model/module/story';
import { isChange } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import type { OpenRecord } from '../../3-play/scene/open-session';
import { clauseLines } from '../wording/records';
import { sentenceOf } from '../wording/sentence';

/** The part of an open record that its module lets the players have. */

export function heroNamed({ sheets }: Campaign, name: string): Character | undefined {
  return sheets.exact(name).find(({ player }) => player)?.value;
}

export interface Told {
  /** The record, with only the lines from which the opening of its sentence may be worked out, and `RESTS`. */
  readonly entry: Entry;
  /** The lines that are put into words. */
  readonly clauses: readonly Event[];
}

/** With `heroesOnly`, what others did in the same roll is left out altogether. */
export function toldOf({ entry, restsOnSecret }: OpenRecord, campaign: Campaign, heroesOnly = false): Told {
  const isHero = (name: string | undefined) => !name || heroNamed(campaign, name) !== undefined;
  const [lines, clauses]: [Event[], Event[]] = [restsOnSecret ? [RESTS.of({})] : [], []];
  // A line that names no one is about the last one named, as a stage is.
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
