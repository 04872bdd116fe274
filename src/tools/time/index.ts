import { msg, word, type Message } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { chips } from '../../core/2-model/cards/build';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { CARDS, type Cards } from '../../core/2-model/module/views';
import { action } from '../../core/2-model/prompts/action';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { effectsOf } from '../effects/sheet';
import { healthOf } from '../health/sheet';
import { timeFragments } from './fragments';
import { offeredRests, timeVerb, turnVerb, type Time } from './time';

const TIME_STORY: Story = {
  verbs: [verbStory(timeVerb, { lead: timeLead }), verbStory(turnVerb, { lead: () => undefined })],
};

function timeLead({ subject = '', only }: Time): Message {
  if (only) return msg('{name} rests', { name: only.name });
  if (subject === 'round') return msg('A round passes');
  if (subject === 'rest') return msg('The party rests');
  if (subject === 'day') return msg('A new day begins');
  if (!/^\d/.test(subject)) return msg('Time: {lapse}', { lapse: word(subject) });
  if (subject.endsWith('days')) return msg('{count} {count:day passes|days pass}', { count: parseInt(subject, 10) });
  return msg('{count} {count:minute passes|minutes pass}', { count: parseInt(subject, 10) });
}

const TIME_CARDS: Cards = {
  starts({ campaign }) {
    const isTimed = (hero: Character) => [...effectsOf(hero).values()].some(({ minutes, until }) => minutes ?? until);
    if (!campaign.party.some((hero) => healthOf(hero).isStated || isTimed(hero))) return [];
    const lapses = [
      { subject: '10 minutes', label: msg('{count} min', { count: 10 }) },
      ...offeredRests(campaign.setting),
    ];
    const opens = chips(lapses.map(({ subject, label }) => ({ label, action: action('time', { subject }) })));
    return [{ label: msg('Time…'), opens }];
  },
};

export const time: Module = {
  verbs: [timeVerb, turnVerb],
  hooks: [FRAGMENTS.with(timeFragments), STORIES.with(TIME_STORY), CARDS.with(TIME_CARDS)],
};
