import { literal, msg } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { unlessRefused } from '../../core/1-languages/problem';
import { lineNumber } from '../../core/1-languages/text';
import { placeIn } from '../../core/1-languages/yaml/tree';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import {
  outlineSection,
  suggestion,
  type Help,
  type OutlineEntry,
  type Outliner,
  type Suggestion,
  type Topic,
} from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith, type Action } from '../../core/2-model/prompts/action';
import { printName } from '../../core/2-model/prompts/syntax';
import { clockNamed, CLOCKS_FILE, clocksFile, clocksIn, dialText, type Clock } from './file';

export function hasClocks(campaign: Campaign): boolean {
  return clocksIn(campaign).length > 0;
}

export function suggestClocks({ campaign }: World): Suggestion[] {
  return clocksIn(campaign).map((clock) =>
    suggestion('name', clock.name, dialText(clock), printName(clock.name, campaign.rules)),
  );
}

function clockTopic(clock: Clock, campaign: Campaign): Topic {
  return {
    id: `clock ${clock.name}`,
    summary: () => ({ title: literal(clock.name), lines: [dialText(clock)] }),
    home: { path: clocksFile(campaign).path ?? '', keys: [clock.name] },
  };
}

export const CLOCK_HELP: Help = {
  topicOf({ role, text }, _who, typed, { campaign }) {
    const isClock = role === 'name' && ['clock', 'tick', 'end'].includes(typed?.verb ?? '');
    const clock = isClock ? unlessRefused(() => clockNamed(campaign, text)) : undefined;
    return clock && clockTopic(clock, campaign);
  },
  mentionsIn: (file, _who, campaign) =>
    file.kind === CLOCKS_FILE.name
      ? clocksIn(campaign).map((clock) => ({ ...file.place(clock.name).key, topic: clockTopic(clock, campaign) }))
      : [],
};

/** The action that reveals a secret clock: it starts the clock again in the open, with the same segments filled. */
export function revealingClock({ who }: Action, campaign: Campaign): Action | undefined {
  const clock = clocksIn(campaign).find(({ name, secret }) => secret && sameName(name, who[0]?.name ?? ''));
  return (
    clock && action('clock', { who: [actorWith(clock.name, { name: '', value: clock.segments })], flags: ['overrule'] })
  );
}

export const CLOCK_OUTLINE: Outliner = {
  sections({ campaign }) {
    const entries = clocksIn(campaign).map((clock): OutlineEntry => {
      const { path = '', root, text } = clocksFile(campaign);
      return {
        key: clock.name,
        label: literal(clock.name),
        description: literal(`${clock.filled}/${clock.segments}`),
        icon: clock.secret ? 'eye-closed' : 'pie-chart',
        at: { path, line: lineNumber(text, placeIn(root, text, [clock.name]).key.from) },
        step: { kind: 'tick', action: () => action('tick', { who: [{ name: clock.name }] }) },
      };
    });
    return outlineSection('clocks', msg('Clocks'), 'watch', entries);
  },
};
