import { msg, type Message } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { namesText } from '../../core/2-model/cards/phrases';
import { ENDED } from '../../core/2-model/module/line';
import { lineStory, verbStory, type Sentence, type Story } from '../../core/2-model/module/story';
import type { Action, Actor } from '../../core/2-model/prompts/action';
import type { Entry, Event } from '../../core/2-model/records/event';
import { together } from '../../core/5-show/wording/sentence';
import { DOWN } from '../health/lines';
import { isDown } from '../health/sheet';
import { combatVerb } from './combat';
import { ACTED, ALLY, COMBAT_ROUND, FLEES, JOINS, ORDER_ROLL, TURN } from './lines';
import { orderVerb } from './order';
import { kindsAmong } from './thread';
import { inOrder } from './turns';

export const COMBAT_STORY: Story = {
  // The dice of `combat:` give the foes' health and numbers, so the players' screen never shows them.
  verbs: [
    verbStory(combatVerb, {
      lead: ({ who }, lines) => msg('A fight begins against {foes}', { foes: foesText(who, lines) }),
    }),
    verbStory(orderVerb, {
      lead: (_action, lines) =>
        msg('The turn order is {names}', { names: together(inOrder(ORDER_ROLL.all(lines)).map(({ who }) => who)) }),
    }),
  ],
  lines: [
    lineStory(COMBAT_ROUND, { clause: outside(combatVerb, ({ round }) => msg('it is round {round}', { round })) }),
    lineStory(JOINS, { clause: outside(combatVerb, JOINS.text), seen: 'always' }),
    lineStory(ALLY, { seen: 'always' }),
    lineStory(FLEES, { seen: 'always' }),
    lineStory(ACTED, { clause: () => undefined }),
    lineStory(ORDER_ROLL, { clause: outside(orderVerb, ORDER_ROLL.text) }),
    lineStory(TURN, { clause: outside(orderVerb, ({ who }) => msg('it is {name}’s turn', { name: who })) }),
  ],
  summary: fightSummary,
};

/** Makes a line's clause silent in this verb's records, whose sentence already opens with the same fact. */
function outside<E>({ word }: { word: string }, clause?: (event: E) => Message | undefined) {
  return (event: E, { verb }: Action) => (verb === word ? undefined : clause?.(event));
}

function foesText(foes: readonly Actor[], lines: readonly Event[]): Message {
  const came = JOINS.all(lines).map(({ who }) => who);
  if (came.length && foes.some(({ countDice }) => countDice)) return tallied(came);
  return together(foes.map((foe) => namesText([foe])));
}

const tallied = (names: readonly string[]) => together(kindsAmong(names));

/** Says whom the heroes fought, who fell or fled, and whether the fight is over. */
function fightSummary(records: readonly Entry[], _isHero: unknown, cast: readonly Character[]): Sentence | undefined {
  const lines = records.flatMap(({ events }) => events);
  const namesOf = (events: readonly Event[]) => [...new Set(events.flatMap(({ who }) => who ?? []))];
  const foes = namesOf(JOINS.all(lines));
  if (!foes.length) return undefined;
  // `cast` outranks the records, since it knows of a foe who fell in an earlier session or has got up again.
  const isOut = (name: string) => cast.some((foe) => foe.name === name && isDown(foe));
  const fallen = namesOf(DOWN.all(lines)).filter((name) => isOut(name) || !cast.some((foe) => foe.name === name));
  const fled = namesOf(FLEES.all(lines)).filter((name) => !fallen.includes(name));
  const isWon = foes.every((foe) => isOut(foe) || fallen.includes(foe) || fled.includes(foe));
  const some = (names: readonly string[]) => ({ names: tallied(names), count: names.length });
  const told = isWon ? fallen.filter((name) => !foes.includes(name)) : fallen;
  const clauses = [
    ...(told.length ? [msg('{names} {count:falls|fall}', some(told))] : []),
    ...(fled.length ? [msg('{names} {count:flees|flee}', some(fled))] : []),
  ];
  const against = { foes: tallied(foes) };
  if (isWon) return { lead: msg('The heroes defeat {foes}', against), clauses };
  const lead = ENDED.first(lines)
    ? msg('The heroes fight {foes}, and then it is over', against)
    : msg('The heroes fight {foes}, and it is not over yet', against);
  return { lead, clauses };
}
