import { msg } from '../../core/1-languages/message';
import type { Module } from '../../core/2-model/module/module';
import { lineStory, STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { CARDS, OUTLINE, PLAYER_CARDS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { CLOCK_CARDS, CLOCK_PLAYER_CARDS } from './cards';
import { CLOCK, CLOCK_FULL, CLOCKS_FILE, clocksIn, dialFrom, dialText } from './file';
import { clockFragments } from './fragments';
import { CLOCK_HELP, CLOCK_OUTLINE } from './help';
import { clockVerb, endClockVerb, tickVerb } from './verbs';

/** A clock's sentence needs no opening, because its change says everything. */
const UNLED = { lead: () => undefined };

const CLOCK_STORY: Story = {
  verbs: [
    verbStory(clockVerb, UNLED),
    verbStory(tickVerb, { ...UNLED, seen: 'recap', namesThing: true }),
    verbStory(endClockVerb, UNLED),
  ],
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
  verbs: [clockVerb, tickVerb, endClockVerb],
  lines: [CLOCK_FULL],
  fields: [CLOCK],
  files: [CLOCKS_FILE],
  help: CLOCK_HELP,
  hooks: [
    OUTLINE.with(CLOCK_OUTLINE),
    STORIES.with(CLOCK_STORY),
    CARDS.with(CLOCK_CARDS),
    PLAYER_CARDS.with(CLOCK_PLAYER_CARDS),
    FRAGMENTS.with(clockFragments),
  ],
};
