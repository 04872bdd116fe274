import { literal, msg } from '../../core/1-languages/message';
import { byName } from '../../core/1-languages/names';
import { unlessRefused } from '../../core/1-languages/problem';
import { lineNumber } from '../../core/1-languages/text';
import { placeIn } from '../../core/1-languages/yaml/tree';
import type { Campaign, Character } from '../../core/2-model/campaign/campaign';
import { chips, row } from '../../core/2-model/cards/build';
import type { Card } from '../../core/2-model/cards/parts';
import type { Module } from '../../core/2-model/module/module';
import { lineStory, STORIES, type Story } from '../../core/2-model/module/story';
import {
  CARDS,
  OUTLINE,
  outlineSection,
  PLAYER_CARDS,
  type OutlineEntry,
  type Topic,
} from '../../core/2-model/module/views';
import { action } from '../../core/2-model/prompts/action';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { meterPart } from '../set/meter';
import {
  CLOCK,
  CLOCK_FULL,
  clockMeter,
  clockNamed,
  CLOCKS_FILE,
  clocksFile,
  clocksIn,
  dialFrom,
  dialText,
  type Clock,
} from './file';
import { clockFragments } from './fragments';
import { CLOCK_VERBS } from './verbs';

const MOST_CLOCKS = 24;

function clocksCard(campaign: Campaign, isLive: boolean): Card[] {
  const all = clocksIn(campaign);
  // The players' clocks are sorted by name, since the file's order could show that a clock was ended in secret.
  const shown = (isLive ? all : all.filter(({ secret }) => !secret).sort(byName)).slice(0, MOST_CLOCKS);
  const ends = shown.map(({ name }) => ({ label: name, action: action('end', { who: [{ name }] }) }));
  const steps = chips([
    { label: msg('New…'), action: action('clock') },
    { label: msg('End…'), opens: chips(ends) },
  ]);
  const meters = shown.map((clock) => meterPart(clockMeter(campaign, clock), isLive));
  const parts = [row(...meters, ...(isLive ? steps : []))];
  return shown.length ? [{ kind: 'clocks', title: msg('Clocks'), rank: 'always', parts }] : [];
}

function clockTopic(clock: Clock, campaign: Campaign): Topic {
  return {
    id: `clock ${clock.name}`,
    summary: () => ({ title: literal(clock.name), lines: [dialText(clock)] }),
    home: { path: clocksFile(campaign).path ?? '', keys: [clock.name] },
  };
}

function outlineEntry({ name, filled, segments, secret }: Clock, { path = '', root, text }: Character): OutlineEntry {
  return {
    key: name,
    label: literal(name),
    description: literal(`${filled}/${segments}`),
    icon: secret ? 'eye-closed' : 'pie-chart',
    at: { path, line: lineNumber(text, placeIn(root, text, [name]).key.from) },
    step: { kind: 'tick', action: () => action('tick', { who: [{ name }] }) },
  };
}

const CLOCK_STORY: Story = {
  // A clock's sentence needs no opening, because its change says everything.
  verbs: CLOCK_VERBS.map((verb) => ({
    verb,
    lead: () => undefined,
    ...(verb.word === 'tick' && { seen: 'recap', namesThing: true }),
  })),
  lines: [lineStory(CLOCK_FULL, { seen: 'always' })],
  change({ field, key: name, before, after }) {
    if (field !== CLOCK.word) return undefined;
    const dial = dialFrom(after);
    if (!dial) return msg('the clock {name} is put away', { name });
    return before === null
      ? msg('the clock {name} starts, with {count} {count:segment|segments}', { name, count: dial.segments })
      : msg('{name} stands at {value}', { name, value: dialText(dial) });
  },
  secretNames: (campaign) => clocksIn(campaign).flatMap(({ name, secret }) => (secret ? name : [])),
};

/** Progress clocks, which are kept in `clocks.yaml`. */
export const clocks: Module = {
  verbs: CLOCK_VERBS,
  lines: [CLOCK_FULL],
  fields: [CLOCK],
  files: [CLOCKS_FILE],
  help: {
    topicOf({ role, text }, _who, typed, { campaign }) {
      const isClock = role === 'name' && CLOCK_VERBS.some(({ word }) => word === typed?.verb);
      return isClock ? unlessRefused(() => clockTopic(clockNamed(campaign, text), campaign)) : undefined;
    },
    mentionsIn: ({ kind, place }, _who, campaign) =>
      kind === CLOCKS_FILE.name
        ? clocksIn(campaign).map((clock) => ({ ...place(clock.name).key, topic: clockTopic(clock, campaign) }))
        : [],
  },
  hooks: [
    OUTLINE.with({
      sections({ campaign }) {
        const entries = clocksIn(campaign).map((clock) => outlineEntry(clock, clocksFile(campaign)));
        return outlineSection('clocks', msg('Clocks'), 'watch', entries);
      },
    }),
    STORIES.with(CLOCK_STORY),
    CARDS.with({ cards: ({ campaign }) => clocksCard(campaign, true) }),
    PLAYER_CARDS.with({ cards: ({ campaign }) => clocksCard(campaign, false) }),
    FRAGMENTS.with(clockFragments),
  ],
};
