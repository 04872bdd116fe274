import { namesIn } from '../../core/1-languages/formulas/formula';
import { groupBy } from '../../core/1-languages/groups';
import { msg, word } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith, PARTY, type Action, type NextStep, type Term } from '../../core/2-model/prompts/action';
import { changesIn } from '../../core/2-model/records/change';
import type { Entry } from '../../core/2-model/records/event';
import { castOf, findCharacter } from '../../core/3-play/scene/cast';
import { sheetValue } from '../../core/3-play/scene/values';
import { isCombat, openCombat } from '../../tools/combat/rules';
import { turnsOf } from '../../tools/combat/turns';
import { DOWN, HIT } from '../../tools/health/lines';
import { isDown } from '../../tools/health/sheet';
import { movesWhileDown } from './damage';
import { gamesOf } from './files';
import { findNamed, includesName, type GameMove } from './game';
import { findMove, fullName, movesOf } from './request';
import { holdsFor, isDead } from './values';

/** The rolls and rewards that a game's rules call for next, offered on the latest record. */

export function gameOffers(world: World): NextStep[] {
  return [...afterDamage(world), ...inOwnTurn(world), ...spoils(world)];
}

const rollBy = (who: Character, one: GameMove, ...terms: Term[]): Action =>
  action('roll', { who: [actorWith(who.name, fullName(one, who.setting), ...terms)] });

const labelOf = (who: Character, { move }: GameMove) => msg('{who}: {what}', { who: who.name, what: word(move.name) });

function isRollOf({ action: played }: Entry, who: Character, { move }: GameMove): boolean {
  const terms = played?.verb === 'roll' ? played.who.find(({ name }) => name === who.name)?.terms : undefined;
  return terms !== undefined && unlessRefused(() => findMove(who.setting, terms.slice(0, 1)))?.move === move;
}

const MOST_LOOKED_BACK = 12;

/** The records since time last moved, which in a fight are those of this turn. */
function sinceTimeMoved({ scene }: World): Entry[] {
  const recent = scene.entries.slice(-MOST_LOOKED_BACK);
  return recent.slice(
    recent.findLastIndex(({ action: played }) => played?.verb === 'time' || played?.verb === 'end') + 1,
  );
}

/** Each hit calls for one roll, which stays on offer until it is made. */
function afterDamage(world: World): NextStep[] {
  const moves = movesOf(world.campaign.setting).filter(({ move }) => move.after && !move.problem);
  const entries = moves.length ? sinceTimeMoved(world) : [];
  const hits = groupBy(
    entries.flatMap(({ number, events }) => HIT.all(events).map((hit) => ({ ...hit, number }))),
    ({ who }) => [who],
  );
  return [...hits].flatMap(([name, own]) => {
    const who = unlessRefused(() => findCharacter(world, name));
    return moves.flatMap((one) => {
      if (!who || !holdsFor(who, one.game, one.move.while)) return [];
      // Damage taken before the status that calls for the move needs no roll.
      const gained = entries.findLast(({ events }) =>
        changesIn(events).some(
          (change) =>
            change.who === name &&
            change.before === null &&
            one.move.while &&
            includesName(namesIn(one.move.while), change.key),
        ),
      );
      const due = own.filter(({ number }) => number >= (gained?.number ?? 0));
      const made = entries.filter((entry) => entry.number > (due[0]?.number ?? 0) && isRollOf(entry, who, one));
      const hit = due[made.length];
      const terms = hit && findNamed(one.move.rules.inputs, 'damage') ? [{ name: 'damage', value: hit.amount }] : [];
      return hit ? { label: labelOf(who, one), action: rollBy(who, one, ...terms), primary: true } : [];
    });
  });
}

function inOwnTurn(world: World): NextStep[] {
  const combat = openCombat(world);
  const name = combat && turnsOf(combat).current;
  const who = name === undefined ? undefined : unlessRefused(() => findCharacter(world, name));
  if (!who || !isDown(who)) return [];
  const entries = sinceTimeMoved(world);
  // Someone who fell in this very turn first rolls in their next turn.
  if (entries.some(({ events }) => DOWN.all(events).some((fall) => fall.who === who.name))) return [];
  return movesWhileDown(who)
    .filter((one) => !entries.some((entry) => isRollOf(entry, who, one)))
    .map((one) => ({ label: labelOf(who, one), action: rollBy(who, one), primary: true }));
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
