import { msg, word, type Message } from '../../core/1-languages/message';
import { capitalised } from '../../core/1-languages/text';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import { line, type Line } from '../../core/2-model/module/line';
import type { OpenChoice, World } from '../../core/2-model/module/world';
import { action, actorWith, type NextStep } from '../../core/2-model/prompts/action';
import { INT, listOf, NAME } from '../../core/2-model/records/codecs';
import type { Event } from '../../core/2-model/records/event';
import { EFFECT_MAP, sourceName, type CaltropEffect } from './effect';
import { statNames } from './options';

/** A choice that a player makes after the dice are seen. Its record line holds all that is needed to settle it. */

export const COSTS = ['take damage', 'worse position', 'use armor'] as const;

export type Choice =
  | { kind: 'cost'; who: string; options: readonly (typeof COSTS)[number][]; damage: number; from?: string }
  | { kind: 'pickStat'; who: string; target: string; source: string; effect: CaltropEffect }
  | { kind: 'pickTargets'; who: string; count: number; source: string; effect: CaltropEffect }
  | { kind: 'split'; who: string; damage: number };

const OPEN = {
  text: ({ who }: Choice) => msg('{name} must choose', { name: who }),
  choice: { title: choiceTitle, steps: stepsToSettle },
};

export const COST = line<Extract<Choice, { kind: 'cost' }>>({
  kind: 'cost',
  template: '{who} must choose: {options}; damage {damage}[ from {from}]',
  fields: { who: NAME, options: listOf(COSTS), damage: INT, from: NAME },
  ...OPEN,
});

export const PICK_STAT = line<Extract<Choice, { kind: 'pickStat' }>>({
  kind: 'pickStat',
  template: '{who} must choose: a stat for {target}; {source} {effect}',
  fields: { who: NAME, target: NAME, source: NAME, effect: EFFECT_MAP },
  ...OPEN,
});

export const PICK_TARGETS = line<Extract<Choice, { kind: 'pickTargets' }>>({
  kind: 'pickTargets',
  template: '{who} must choose: up to {count}; {source} {effect}',
  fields: { who: NAME, count: INT, source: NAME, effect: EFFECT_MAP },
  ...OPEN,
});

export const SPLIT = line<Extract<Choice, { kind: 'split' }>>({
  kind: 'split',
  template: '{who} must choose: where {damage} damage goes',
  fields: { who: NAME, damage: INT },
  ...OPEN,
});

export const CHOICE_LINES: readonly Line[] = [COST, PICK_STAT, PICK_TARGETS, SPLIT];

export function isChoice(event: Event): event is Choice {
  return CHOICE_LINES.some(({ kind }) => kind === event.kind);
}

export function choiceTitle(choice: Choice): Message {
  if (choice.kind === 'cost') return msg('{name} faces {damage} damage.', { name: choice.who, damage: choice.damage });
  if (choice.kind === 'pickStat') return msg('Which stat of {name} rises?', { name: choice.target });
  return choice.kind === 'split'
    ? msg('Where does {damage} damage go?', { damage: choice.damage })
    : msg('{source}: choose at most {count} {count:target|targets}.', {
        source: sourceName(choice.source),
        count: choice.count,
      });
}

/** The words that can settle a choice. A choice of targets has none. */
export function answersTo(choice: Choice, campaign: Campaign): readonly string[] | undefined {
  return choice.kind === 'cost' ? choice.options : choice.kind === 'pickStat' ? statNames(campaign) : undefined;
}

/** How many picks a choice of targets takes. */
export const picksFor = (choice: Choice) =>
  choice.kind === 'split' ? choice.damage : 'count' in choice ? choice.count : 0;

function stepsToSettle({ number: ref, choice }: OpenChoice<Choice>, { scene, campaign }: World): NextStep[] {
  const follows = scene.entries.at(-1)?.number;
  return (
    answersTo(choice, campaign)?.map((name, index) => ({
      label: word(capitalised(name)),
      action: action('choose', { ref, who: [actorWith('', name)] }),
      follows,
      primary: index === 0 && choice.kind === 'cost',
    })) ?? [
      { label: msg('Choose targets…'), action: action('choose', { ref }), follows, primary: true },
      { label: msg('Nobody'), action: action('end', { ref }), follows },
    ]
  );
}
