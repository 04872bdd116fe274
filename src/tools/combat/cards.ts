import { msg } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { readable, type Character } from '../../core/2-model/campaign/campaign';
import { buttons, chips, form, joined, required, words } from '../../core/2-model/cards/build';
import type { Fighter } from '../../core/2-model/cards/parts';
import { CARDS, PLAYER_CARDS, type Cards, type PlayerCards, type ThreadCard } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith, termNamed } from '../../core/2-model/prompts/action';
import { castOf } from '../../core/3-play/scene/cast';
import { nextSteps, stepOf } from '../../core/3-play/scene/threads';
import { heroParts, MOST_SHOWN, stepButton } from '../../core/5-show/dashboard/dashboard';
import { keptSheet } from '../../core/5-show/dashboard/extras';
import { statBlock } from '../../core/5-show/wording/sheet-text';
import { healthOf, isDown } from '../health/sheet';
import { hasRounds, isCombat, type Combat } from './rules';
import { timeSteps } from './thread';
import { fightersIn, turnsOf } from './turns';

const MOST_ALLIES = 6;
const SHOWN_ON_THE_ROW = ['role', 'health', 'currentHealth', 'maxHealth', 'damageTaken', 'effects', 'portrait'];

/** The NPCs who are not among the foes. An NPC whom no record of this fight names is marked as `aside`. */
function alliesIn(combat: Combat, { campaign }: World): { who: Character; aside: boolean }[] {
  const named = combat.entries.flatMap(({ action: played }) => [...(played?.who ?? []), ...(played?.targets ?? [])]);
  const involved = new Set(named.map(({ name }) => fold(name)));
  const all = readable(campaign.sheets)
    .filter(({ role, name }) => role === 'npc' && !combat.cast.has(fold(name)) && !combat.allies.has(fold(name)))
    .map((who) => ({ who, aside: !involved.has(fold(who.name)) }));
  return [...all.filter(({ aside }) => !aside), ...all.filter(({ aside }) => aside).slice(0, MOST_ALLIES)];
}

function foesIn(combat: Combat, { campaign }: World): Character[] {
  const foes = castOf(combat, campaign);
  return foes.length > MOST_SHOWN.people ? foes.filter((foe) => !isDown(foe)).slice(0, MOST_SHOWN.people) : foes;
}

/** The party and its allies. */
function heroesIn(combat: Combat, world: World): Character[] {
  return fightersIn(combat, world)
    .filter(({ name }) => !combat.cast.has(fold(name)))
    .slice(0, MOST_SHOWN.people);
}

/** Sorts fighters into the turn order. Those who have no place in it come last, in the order given. */
function byTurn(fighters: readonly Character[], combat: Combat): Character[] {
  const places = new Map(turnsOf(combat).places.map(({ who }, place) => [fold(who), place]));
  const placeOf = ({ name }: Character) => places.get(fold(name)) ?? places.size;
  return [...fighters].sort((a, b) => placeOf(a) - placeOf(b));
}

function fighterOf(who: Character, combat: Combat, world: World, from: readonly PlayerCards[]) {
  const side: Fighter['side'] = combat.cast.has(fold(who.name)) ? 'foes' : 'party';
  return {
    name: who.name,
    side,
    down: isDown(who),
    turn: turnsOf(combat).current === who.name,
    acted: combat.acted.has(fold(who.name)),
    ...joined(from.map((cards) => cards.fighter?.(who, world, side))),
  };
}

/** Someone's row on the dashboard. A hero has no other row during a fight, so this row holds all of their parts. */
function rowOf(who: Character, combat: Combat, world: World): Fighter {
  const own = fighterOf(who, combat, world, CARDS.played(world.campaign));
  const { name, turn, head, rolls, more } = own;
  const latest = combat.entries.at(-1)?.action;
  const acted =
    own.acted || (turn && latest?.verb !== 'set' && latest?.who[0]?.name === name && latest.targets.length > 0);
  if (who.role === 'player') {
    const hero = heroParts(who, world);
    const attacks = rolls.filter((part) => part.kind === 'form' && part.aimed);
    return { ...own, ...hero, acted, head, rolls: [...attacks, ...hero.rolls] };
  }
  const flee = action('adjust', { ref: combat.number, who: [actorWith('', termNamed(`flee ${name}`))] });
  const mayFlee = own.side === 'foes' && !own.down;
  const isImprovised = !who.path && !who.text && !world.campaign.sheets.exact(keptSheet(name, world).name).length;
  return {
    ...own,
    acted,
    head: [
      ...buttons(mayFlee ? [{ icon: 'sign-out', label: msg('{name} flees', { name }), action: flee }] : []),
      ...head,
    ],
    more: [
      ...statBlock(who, SHOWN_ON_THE_ROW, world),
      ...more,
      ...chips(isImprovised ? [{ label: msg('Keep as an NPC'), keeps: name }] : []),
    ],
  };
}

function combatCard(combat: Combat, world: World): ThreadCard {
  const title = msg('Combat');
  if (combat !== world.scene.ongoing) {
    const why = msg('Combat #{number} waits for the newer one to end.', { number: combat.number });
    const parts = [words(why), ...buttons(nextSteps(combat, world))];
    return { title, status: msg('Waiting'), rank: 'waiting', parts };
  }
  const foes = foesIn(combat, world);
  const fighter = (who: Character) => rowOf(who, combat, world);
  const fighters = [
    ...byTurn([...foes, ...heroesIn(combat, world)], combat).map(fighter),
    ...alliesIn(combat, world).map(({ who, aside }) => ({ ...fighter(who), aside })),
  ];
  const isWon = foes.every(isDown);
  const steps = [
    ...(isWon ? [] : timeSteps(combat, world)).map((step, at) => ({ ...step, primary: at === 0 })),
    stepOf(combat, msg('Add foes…'), 'adjust'),
    stepButton(stepOf(combat, msg('End'), 'end', { primary: isWon }), world),
  ];
  const status = hasRounds(combat) ? msg('Round {round}', { round: combat.round }) : msg('One roll settles it');
  return {
    title,
    status: isWon ? msg('No foe is standing') : status,
    rank: 'always',
    // The fight's buttons are clicked again and again, so they stand above the roster, whose height changes.
    parts: [...buttons(steps), { kind: 'roster', fighters }],
  };
}

const FOES_FIELD = required('foes', msg('Foes'), { prompt: ['combat: ', ''] }, msg('Ghoul x3 (health 2), Wight'));
const COMBAT_FORM = form('combat', action('combat'), [FOES_FIELD], { submit: msg('Start the combat') });

export const COMBAT_CARDS: Cards = {
  thread: (thread, world) => (isCombat(thread) ? combatCard(thread, world) : undefined),
  starts: ({ campaign, scene }) =>
    !scene.ongoing && campaign.party.some((hero) => healthOf(hero).isStated)
      ? [{ label: msg('Combat…'), opens: [COMBAT_FORM] }]
      : [],
};

export const COMBAT_PLAYER_CARDS: PlayerCards = {
  thread(thread, world) {
    if (!isCombat(thread) || thread !== world.scene.ongoing) return undefined;
    const hasOrder = turnsOf(thread).places.length > 0;
    const shown = byTurn([...foesIn(thread, world), ...(hasOrder ? heroesIn(thread, world) : [])], thread);
    const fighters = shown.map((who) => fighterOf(who, thread, world, PLAYER_CARDS.played(world.campaign)));
    const status = hasOrder ? msg('Round {round}', { round: thread.round }) : undefined;
    const title = hasOrder ? msg('Turn order') : msg('Foes');
    return { title, status, rank: 'always', parts: [{ kind: 'roster', fighters }] };
  },
};
