import { msg, word } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { line } from '../../core/2-model/module/line';
import { isChange } from '../../core/2-model/records/change';
import { INT, NAME, PARTS } from '../../core/2-model/records/codecs';
import type { Event, Part } from '../../core/2-model/records/event';
import { oneOf } from '../../core/2-model/records/template';
import { DAMAGE_TAKEN, halfNamed } from './sheet';

const isHealthOf = ({ who }: { who: string }, other: Event) =>
  isChange(other) &&
  other.who === who &&
  !other.field &&
  (halfNamed(other.key) !== undefined || other.key === DAMAGE_TAKEN.key);

/** The key by which a hit depends on the defences that earlier hits used up. Undo follows such keys. */
export function defencesKey(who: string): string {
  return `the defences of ${fold(who)}`;
}

export const HIT = line<{ kind: 'hit'; who: string; amount: number; parts?: readonly Part[] }>({
  kind: 'hit',
  template: '{who} takes {amount}[ ({parts})]',
  fields: { who: NAME, amount: INT, parts: PARTS },
  text: ({ who, amount }) => msg('{name} takes {amount}', { name: who, amount }),
  covers: isHealthOf,
  touches: ({ who }) => ({ reads: [defencesKey(who)] }),
});

/** The line that says why damage was changed, or why a status did not take effect. */
export const DEFENCE = line<{
  kind: 'defence';
  who: string;
  source: string;
  type?: string;
  before?: number;
  after?: number;
}>({
  kind: 'defence',
  template: 'for {who}, {source}[ to {type}][ turns {before} into {after}]',
  fields: { who: NAME, source: NAME, type: NAME, before: INT, after: INT },
  text({ who, source, type }) {
    const what = type === undefined ? word(source) : msg('{list} to {type}', { list: word(source), type: word(type) });
    return msg('{who}: {what}', { who, what });
  },
});

export const HEAL = line<{ kind: 'heal'; who: string; amount: number }>({
  kind: 'heal',
  template: '{who} regains {amount}',
  fields: { who: NAME, amount: INT },
  text: ({ who, amount }) => msg('{name} regains {amount}', { name: who, amount }),
  covers: isHealthOf,
});

export const DOWN = line<{ kind: 'down'; who: string; state: 'is down' | 'is dead' }>({
  kind: 'down',
  template: '{who} {state}',
  fields: { who: NAME, state: oneOf(['is down', 'is dead']) },
  text: ({ who, state }) =>
    state === 'is dead' ? msg('{name} is dead', { name: who }) : msg('{name} is down', { name: who }),
  covers: ({ who, state }, other) => isChange(other) && other.who === who && state === `is ${other.key}`,
});
