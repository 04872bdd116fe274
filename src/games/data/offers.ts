import { groupBy } from '../../core/1-languages/groups';
import { msg, word } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith, PARTY, type NextStep, type Term } from '../../core/2-model/prompts/action';
import { changesIn, type Change } from '../../core/2-model/records/change';
import type { Entry } from '../../core/2-model/records/event';
import { castOf, findCharacter } from '../../core/3-play/scene/cast';
import { sheetValue } from '../../core/3-play/scene/values';
import { isCombat, openCombat } from '../../tools/combat/rules';
import { turnsOf } from '../../tools/combat/turns';
import { DOWN, HIT } from '../../tools/health/lines';
import { isDown } from '../../tools/health/sheet';
import { gamesOf } from './files';
import { findNamed, includesName, type Move } from './game';
import { fullName, isForTheDown, moveAction, movesOf, openMoves, rolledBy } from './moves';
import { holdsFor, isDead } from './values';

/** The rolls and rewards that a game's rules call for next, offered on the latest record. */

export function gameOffers(world: World): NextStep[] {
  // The records since time last moved, which in a fight are those of this turn.
  const recent = world.scene.entries.slice(-MOST_LOOKED_BACK);
  const entries = recent.slice(recent.findLastIndex(({ action }) => ['time', 'end'].includes(action?.verb ?? '')) + 1);
  return [...afterDamage(entries, world), ...inOwnTurn(entries, world), ...spoils(world)];
}

const MOST_LOOKED_BACK = 12;

function moveStep(who: Character, move: Move, ...terms: Term[]): NextStep {
  const label = msg('{who}: {what}', { who: who.name, what: word(move.name) });
  return { label, action: moveAction(who, fullName(move, who.setting), ...terms), primary: true };
}

/** Each hit calls for one roll, which stays on offer until it is made. */
function afterDamage(entries: readonly Entry[], world: World): NextStep[] {
  const moves = movesOf(world.campaign.setting).filter(({ after, problem }) => after && !problem);
  const hits = entries.flatMap(({ number, events }) => HIT.all(events).map((hit) => ({ ...hit, number })));
  return [...groupBy(hits, ({ who }) => [who])].flatMap(([name, own]) =>
    moves.flatMap((move) => {
      const who = unlessRefused(() => findCharacter(world, name));
      if (!who || !holdsFor(who, move.game, move.while)) return [];
      // Damage taken before the status that calls for the move needs no roll.
      const gains = ({ who, before, key }: Change) =>
        who === name && before === null && includesName(move.while?.names, key);
      const gained = entries.findLast(({ events }) => changesIn(events).some(gains));
      const due = own.filter(({ number }) => number >= (gained?.number ?? 0));
      const made = entries.filter(
        (entry) => entry.number > (due[0]?.number ?? 0) && rolledBy(who, entry).move === move,
      );
      const hit = due[made.length];
      const terms = hit && findNamed(move.inputs, 'damage') ? [{ name: 'damage', value: hit.amount }] : [];
      return hit ? moveStep(who, move, ...terms) : [];
    }),
  );
}

function inOwnTurn(entries: readonly Entry[], world: World): NextStep[] {
  const combat = openCombat(world);
  const name = combat && turnsOf(combat).current;
  const who = name === undefined ? undefined : unlessRefused(() => findCharacter(world, name));
  // Someone who fell in this very turn first rolls in their next turn.
  if (!who || !isDown(who) || entries.some(({ events }) => DOWN.all(events).some((fall) => fall.who === who.name)))
    return [];
  return openMoves(who)
    .filter((move) => isForTheDown(move) && !entries.some((entry) => rolledBy(who, entry).move === move))
    .map((move) => moveStep(who, move));
}

/** When a fight has just ended, what its fallen foes were worth is shared among the living heroes. */
function spoils({ scene, campaign }: World): NextStep[] {
  const last = scene.entries.at(-1);
  const fight = last?.action?.verb === 'end' ? scene.threadOf.get(last.number) : undefined;
  const heroes = campaign.party.filter((hero) => !isDead(hero));
  return gamesOf(campaign.setting).flatMap(({ spoils: name }) => {
    if (name === undefined || !isCombat(fight) || !heroes.length) return [];
    const worth = (foe: Character) =>
      Number(/^[\d, ]+/.exec(sheetValue(foe, name)?.item.text ?? '')?.[0].replace(/\D/g, '') ?? 0);
    const total = sum(castOf(fight, campaign).filter(isDown).map(worth));
    const each = Math.floor(total / heroes.length);
    const names = heroes.length < campaign.party.length ? heroes.map((hero) => hero.name) : [PARTY];
    const who = names.map((one) => actorWith(one, { name, value: each, signed: true }));
    const label = msg('Share {total} {name}: {each} each', { total, name: word(name), each });
    return each > 0 ? { label, action: action('set', { who }), primary: true } : [];
  });
}
