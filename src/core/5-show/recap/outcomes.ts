import { groupBy } from '../../1-languages/groups';
import type { Campaign } from '../../2-model/campaign/campaign';
import { DICE, ENDED, SUM } from '../../2-model/module/line';
import { STORIES, storyOfLine, storyOfVerb, type Sentence } from '../../2-model/module/story';
import { RESUME } from '../../2-model/module/verb';
import type { Action } from '../../2-model/prompts/action';
import { isChange } from '../../2-model/records/change';
import type { Event } from '../../2-model/records/event';
import { castOf } from '../../3-play/scene/cast';
import type { OpenSession } from '../../3-play/scene/open-session';
import { heroNamed, toldOf, toldSentence } from '../players/public';
import { isNews } from './changes';

/** What a session's open records add to its story: one sentence for each roll, and one for each whole thread. */

interface Outcome {
  /** The number of the record at whose moment, and under whose heading, the outcome is told. */
  readonly number: number;
  /** The prompt of the roll, or of the record that opened the thread. */
  readonly action?: Action;
  readonly sentence: Sentence;
}

export function outcomesOf({ records, scene }: OpenSession, campaign: Campaign): Outcome[] {
  const hero = (name: string) => heroNamed(campaign, name);
  const threads = groupBy(records, ({ thread }) => (thread === undefined ? [] : [thread]));

  return records.flatMap((record): Outcome[] => {
    const { number, action } = record.entry;
    const steps = threads.get(number);
    if (steps) {
      const told = steps.map((step) => toldOf(step, campaign).entry);
      // A thread that was only carried over is left out, since the previous session's recap told it.
      if (steps.length === 1 && action?.verb === RESUME) return [];
      const last = steps.findLast(({ entry }) => !entry.events.every(ENDED.is));
      const cast = castOf(scene.threadOf.get(number), campaign).filter(({ path }) => path === undefined);
      const sentence = STORIES.all(campaign.rules)
        .map((story) => story.summary?.(told, hero, cast))
        .find(Boolean);
      return sentence ? [{ number: last?.entry.number ?? number, action, sentence }] : [];
    }
    const story = action && action.verb !== RESUME ? storyOfVerb(action, campaign.rules) : undefined;
    if (!action || story?.seen !== 'recap' || (record.thread !== undefined && !story.standsOut)) return [];
    const ofPeople = !story.namesThing;
    const named = action.who.filter(({ name }) => ofPeople && name);
    if ((named.length || story.needsHero) && !named.some(({ name }) => hero(name))) return [];
    const told = toldOf(record, campaign, ofPeople);
    // A fall in a fight is left out here, since the fight's own sentence says who fell.
    const isInFight = record.thread !== undefined && scene.threadOf.get(record.thread)?.cast !== undefined;
    const isToldThere = (event: Event) => isInFight && storyOfLine(event, campaign.rules)?.seen === 'always';
    const clauses = told.clauses.filter((event) => isOfStory(event, campaign) && !isToldThere(event));
    // A record with neither an opening nor a clause is left out, since its title alone tells nothing.
    if (!clauses.length && !story.lead?.(action, told.entry.events)) return [];
    return [{ number, action, sentence: toldSentence({ ...told, clauses }) }];
  });
}

/** A recap leaves out arithmetic. */
function isOfStory(event: Event, campaign: Campaign): boolean {
  if (!isChange(event))
    return storyOfLine(event, campaign.rules)?.seen !== 'outcome' && !SUM.is(event) && !DICE.is(event);
  const hero = heroNamed(campaign, event.who);
  return hero !== undefined && isNews(event, hero);
}
