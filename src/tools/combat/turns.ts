import { cached } from '../../core/1-languages/cached';
import { readNotation } from '../../core/1-languages/dice/notation';
import { filledIn } from '../../core/1-languages/formulas/compile';
import { dicePieces } from '../../core/1-languages/formulas/dice-text';
import { checkSize } from '../../core/1-languages/formulas/formula';
import { msg } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import type { Character } from '../../core/2-model/campaign/campaign';
import { drawsOf, rolledLine } from '../../core/2-model/module/line';
import { callFor, RESUME, type Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { changesIn, type Value } from '../../core/2-model/records/change';
import type { Event } from '../../core/2-model/records/event';
import { Rules } from '../../core/2-model/rules';
import { castOf, livingInNote } from '../../core/3-play/scene/cast';
import { findValue, MissingValue } from '../../core/3-play/scene/values';
import { readEffect } from '../effects/effect';
import { EFFECT_FIELD, effectKey } from '../effects/sheet';
import { HEALTH_RULES } from '../health/rules';
import { isDown } from '../health/sheet';
import { COMBAT_ROUND, ORDER_BY, ORDER_ROLL, SINCE, TURN, type OrderRoll, type Since } from './lines';
import type { Combat } from './rules';

/** A combat's turn order: reading it from the records, and rolling for a place in it. */

interface Turns {
  /** The dice that each fighter rolls for their place, as the GM wrote them. */
  readonly dice?: string;
  /** Every place, highest first, including those of fighters who are down or gone. */
  readonly places: readonly OrderRoll[];
  readonly current?: string;
  /** When each timed effect was given, by `effectKey`. One given on nobody's turn counts down with each new round. */
  readonly since: ReadonlyMap<string, Since>;
}

export const turnsOf = cached(({ entries, cast, rules }: Combat): Turns => {
  const rolls = new Map<string, OrderRoll>();
  let dice: string | undefined;
  let current: string | undefined;
  let round = 1;
  const since = new Map<string, Since>();
  for (const { action, events } of entries) {
    if (action?.verb === 'order') rolls.clear();
    dice = (action?.verb === 'order' ? action.subject : ORDER_BY.first(events)?.dice) ?? dice;
    for (const roll of ORDER_ROLL.all(events)) rolls.set(fold(roll.who), roll);
    current = TURN.first(events)?.who ?? current;
    round = COMBAT_ROUND.first(events)?.round ?? round;
    for (const one of SINCE.all(events)) since.set(effectKey(one.who, one.effect), one);
    for (const { who, field, key, before, after } of changesIn(events)) {
      if (field !== EFFECT_FIELD.word) continue;
      const rounds = roundsOf(after, rules);
      const isGiven = !['time', RESUME].includes(action?.verb ?? '') && rounds !== roundsOf(before, rules);
      if (!rounds) since.delete(effectKey(who, key));
      else if (current && isGiven) since.set(effectKey(who, key), SINCE.of({ who, effect: key, turn: current, round }));
    }
  }
  return { dice, places: inOrder([...rolls.values()], cast), current, since };
});

const roundsOf = (effect: Value, rules: Rules) =>
  typeof effect === 'string' ? readEffect(effect, rules).rounds : undefined;

/**
 * How many rounds an effect loses when the turn goes on to `next`. An effect given on someone's turn loses a round
 * each time that turn comes again. If it was the bearer's own turn, it loses the round as the turn ends.
 */
export function roundsLost(combat: Combat, key: string, next: { round: number; turn?: string }): number | undefined {
  const { places, current, since } = turnsOf(combat);
  const given = since.get(key);
  const placeOf = (name?: string) => places.findIndex(({ who }) => who === name);
  if (!given || placeOf(given.turn) < 0) return undefined;
  const place = placeOf(given.turn) + (given.turn === given.who ? 0.5 : 0);
  const lostBy = (round: number, turn?: string) => Math.max(0, round - given.round - Number(placeOf(turn) < place));
  return lostBy(next.round, next.turn) - lostBy(combat.round, current);
}

/** A hero who has left the foes' side is with the party again. */
function isFoe(name: string, foes?: Combat['cast']): boolean {
  const foe = foes?.get(fold(name));
  return foe !== undefined && !foe.gone;
}

/** Ties go to the party, and then to whoever rolled first. */
export function inOrder(rolls: readonly OrderRoll[], foes?: Combat['cast']): OrderRoll[] {
  const side = ({ who }: OrderRoll) => Number(isFoe(who, foes));
  return [...rolls].sort((a, b) => b.total - a.total || side(a) - side(b));
}

/** The party, its allies, and then the foes who have not gone. */
export function fightersIn(combat: Combat, { campaign }: World): Character[] {
  return [
    ...campaign.party.filter(({ name }) => !isFoe(name, combat.cast)),
    ...[...combat.allies.values()].flatMap((name) => campaign.sheets.exact(name)[0]?.value ?? []),
    ...castOf(combat, campaign),
  ];
}

/** The name of the first fighter in these places who is present and can act. */
export function firstAble(places: readonly OrderRoll[], combat: Combat, { campaign }: World): string | undefined {
  for (const { who } of places) {
    const foe = combat.cast.get(fold(who));
    const fighter = livingInNote(foe, campaign) ?? campaign.sheets.exact(who)[0]?.value;
    const isThere = isFoe(who, combat.cast) || fighter?.role === 'player' || combat.allies.has(fold(who));
    if (!fighter || !isThere) continue;
    if (!isDown(fighter) || HEALTH_RULES.all(campaign.rules).some((rules) => rules.actsWhileDown?.(fighter)))
      return fighter.name;
  }
  return undefined;
}

/** Checks what each fighter would roll. `called` gives the total of a fighter whose player has rolled it. */
export function orderRolls(
  dice: string,
  fighters: readonly Character[],
  called: (who: Character) => number | undefined = () => undefined,
): (recorder: Recorder) => OrderRoll[] {
  checkSize(dice);
  const pieces = dicePieces(dice, true);
  const rolls = fighters.map((who) => {
    const amount = ({ name }: { name: string }) => {
      const found = findValue(who, name);
      if (found === undefined) throw new MissingValue(who, name, 'number');
      return found;
    };
    return { who, roll: readNotation(called(who)?.toString() ?? filledIn(pieces, { amount })) };
  });
  return (recorder) => {
    const lines = rolls.map(({ who, roll }) => {
      const rolled = rolledLine(roll, recorder.dice, callFor(who, msg('Turn order')));
      const shown =
        drawsOf(rolled).length > 0 && (rolled.kind === 'sum' ? { addends: rolled.addends } : { draws: rolled.draws });
      return ORDER_ROLL.of({ who: who.name, total: rolled.total, ...shown });
    });
    recorder.note(...lines);
    return lines;
  };
}

export function restateTurns(combat: Combat): Event[] {
  const { dice, places, current, since } = turnsOf(combat);
  if (dice === undefined) return [];
  // A fighter who fled on their own turn keeps their place, so that the turn goes on from there.
  const staying = places.filter(({ who }) => who === current || !combat.cast.get(fold(who))?.gone);
  return [
    ORDER_BY.of({ dice }),
    ...staying.map(({ who, total }) => ORDER_ROLL.of({ who, total })),
    ...(current === undefined ? [] : [TURN.of({ who: current })]),
    ...since.values(),
  ];
}
