import type { Module } from '../../core/2-model/module/module';
import { STORIES } from '../../core/2-model/module/story';
import { CARDS, OUTLINE, PLAYER_CARDS, type Outliner } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { COMBAT_CARDS, COMBAT_PLAYER_CARDS } from './cards';
import { addingFoes, combatVerb } from './combat';
import { combatFragments } from './fragments';
import { ACTED, ALLY, COMBAT_ROUND, FLEES, JOINS, ORDER_BY, ORDER_ROLL, SINCE, TURN } from './lines';
import { orderVerb } from './order';
import { COMBAT_STORY } from './story';
import { COMBAT } from './thread';

/** In the Campaign view, anyone but a hero can be added to the fight, which starts if none is open. */
const COMBAT_OUTLINE: Outliner = {
  stepFor: ({ name, role }) =>
    role === 'player' ? undefined : { kind: 'fight', action: (world) => addingFoes([{ name }], world) },
};

/** A fight in any game: who is in it, and whose turn it is. */
export const combat: Module = {
  verbs: [combatVerb, orderVerb],
  lines: [COMBAT_ROUND, JOINS, ALLY, FLEES, ACTED, ORDER_ROLL, ORDER_BY, SINCE, TURN],
  threads: [COMBAT],
  hooks: [
    FRAGMENTS.with(combatFragments),
    OUTLINE.with(COMBAT_OUTLINE),
    STORIES.with(COMBAT_STORY),
    CARDS.with(COMBAT_CARDS),
    PLAYER_CARDS.with(COMBAT_PLAYER_CARDS),
  ],
};
