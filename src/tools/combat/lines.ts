import { addendValue, type Addend, type Draw } from '../../core/1-languages/dice/dice';
import { msg, type Message } from '../../core/1-languages/message';
import { sum } from '../../core/1-languages/text';
import { DICE, line, SUM } from '../../core/2-model/module/line';
import { RESUME } from '../../core/2-model/module/verb';
import { printLineName, readName, splitList } from '../../core/2-model/prompts/syntax';
import { presenceKey } from '../../core/2-model/records/change';
import { ADDENDS, DECIMAL, DRAWS, INT, NAME, TEXT } from '../../core/2-model/records/codecs';
import type { Part } from '../../core/2-model/records/event';
import { codec, oneOf } from '../../core/2-model/records/template';

/** The key by which a record depends on the round that a combat has reached. Undo follows such keys. */
const ROUND_KEY = 'the round of the combat';

/** The line that starts a round. `mode` is a game's word for how the fight is played, such as `tactical`. */
export const COMBAT_ROUND = line<{ kind: 'combat'; mode?: string; round: number }>({
  kind: 'combat',
  template: '[{mode} ]combat, round {round}',
  fields: { mode: codec('[a-z]+', String, String), round: INT },
  text: ({ round }) => msg('Round {round}', { round }),
  touches: (_event, { action }) => ({ reads: action?.verb === 'time' ? [ROUND_KEY] : [], writes: [ROUND_KEY] }),
});

export interface Joins {
  readonly kind: 'joins';
  readonly who: string;
  /** The foe's health. With neither this nor `unknown`, the foe fights from its own sheet. */
  readonly health?: number;
  readonly of?: number;
  readonly unknown?: 'unknown';
  readonly xp?: number;
  readonly copyOf?: string;
  /** The other numbers that the prompt gave. */
  readonly values?: readonly Part[];
}

const ONE_VALUE = String.raw`(?:${NAME.pattern}) ${INT.pattern}`;

const VALUES = codec<readonly Part[]>(
  `${ONE_VALUE}(?:, ${ONE_VALUE})*`,
  (source) =>
    splitList(source).map((item) => {
      const gap = item.lastIndexOf(' ');
      return { name: readName(item.slice(0, gap)), value: Number(item.slice(gap)) };
    }),
  (values) => values.map(({ name, value }) => `${printLineName(name)} ${value}`).join(', '),
);

export const JOINS = line<Joins>({
  kind: 'joins',
  template:
    '{who} joins[, health {health} of {of}][, health {unknown}][, worth {xp} xp][, copy of {copyOf}][; {values}]',
  fields: { who: NAME, health: INT, of: INT, unknown: oneOf(['unknown']), xp: INT, copyOf: NAME, values: VALUES },
  text: ({ who }) => msg('{name} joins', { name: who }),
  isWorking: () => true,
  covers: (_event, other) => SUM.is(other) || DICE.is(other),
  touches: ({ who }) => ({ writes: [presenceKey(who)] }),
});

/** The form of a line that only says something of one person. `told` is given their name. */
export function aboutSomeone<K extends string>(kind: K, template: string, told: (name: string) => Message) {
  return { kind, template, fields: { who: NAME }, text: ({ who }: { kind: K; who: string }) => told(who) };
}

export const ALLY = line({
  ...aboutSomeone('ally', '{who} fights beside the party', (name) => msg('{name} fights beside the party', { name })),
  touches: ({ who }) => ({ writes: [presenceKey(who)] }),
});

export const FLEES = line(aboutSomeone('flees', '{who} flees', (name) => msg('{name} flees', { name })));
export const ACTED = line(aboutSomeone('acted', '{who} has acted', (name) => msg('{name} has acted', { name })));

/** The keys by which records depend on a combat's turn order, and on whose turn it is. */
const ORDER_KEY = 'the turn order';
const TURN_KEY = 'whose turn it is';

export interface OrderRoll {
  readonly kind: 'order';
  readonly who: string;
  readonly total: number;
  /** The dice of a plain sum. Other notation has `draws`, and a place carried over from a session has neither. */
  readonly addends?: readonly Addend[];
  readonly draws?: readonly Draw[];
}

export const ORDER_ROLL = line<OrderRoll>({
  kind: 'order',
  template: '{who} acts at {total}[ ({addends})][ (rolled {draws})]',
  fields: { who: NAME, total: DECIMAL, addends: ADDENDS, draws: DRAWS },
  text: ({ who, total }) => msg('{name} acts at {total}', { name: who, total }),
  isWorking: (_event, { action }) => action?.verb === RESUME,
  draws: ({ addends = [], draws }) => draws ?? addends.flatMap(({ draw }) => draw ?? []),
  recompute: (event) => (event.addends ? { ...event, total: sum(event.addends.map(addendValue)) } : event),
  touches: (_event, { action }) => (action?.verb === 'adjust' ? { reads: [ORDER_KEY] } : { writes: [ORDER_KEY] }),
});

/** Carries the dice of the turn order into the next session, for latecomers to roll. */
export const ORDER_BY = line<{ kind: 'orderBy'; dice: string }>({
  kind: 'orderBy',
  template: 'order by {dice}',
  fields: { dice: TEXT },
});

/** When an effect that lasts for rounds was given. The effect counts down each time that this turn comes again. */
export interface Since {
  readonly kind: 'since';
  readonly who: string;
  readonly effect: string;
  readonly turn: string;
  readonly round: number;
}

/** Carries the start of a timed effect into the next session. */
export const SINCE = line<Since>({
  kind: 'since',
  template: '{who} has had {effect} since round {round}, turn of {turn}',
  fields: { who: NAME, effect: TEXT, round: INT, turn: NAME },
});

export const TURN = line({
  ...aboutSomeone('turn', '{who} has the turn', (name) => msg('{name} has the turn', { name })),
  touches: (_event, { action }) => ({ reads: action?.verb === 'time' ? [TURN_KEY] : [], writes: [TURN_KEY] }),
});
