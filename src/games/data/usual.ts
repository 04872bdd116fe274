import { cached } from '../../core/1-languages/cached';
import { rounded } from '../../core/1-languages/dice/expression';
import type { Amount } from '../../core/1-languages/formulas/compile';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { msg, word, type Message } from '../../core/1-languages/message';
import { orRefusal, Refusal } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { World } from '../../core/2-model/module/world';
import { castOf, everyone } from '../../core/3-play/scene/cast';
import { MissingValue, sheetValues, type SheetValue } from '../../core/3-play/scene/values';
import { findNamed, needsOf, takesDice, type GameValue, type Input, type Move, type Named } from './game';
import { actionIn, intentsOf, isAttack, type Intent } from './intent';
import { isAimed, rolledBy } from './moves';
import { amountFor, amountOf } from './values';
import { isLeftToPlayer, writtenOn } from './written';

/** What pickers, cards and Quick Roll offer for a move: its stats, its likely targets, and someone's usual attack. */

type OfferedStat = Named & Partial<GameValue> & { readonly amount?: Amount };

/** The values that a move is offered with: its own list, or else the game's stats, the sheet's skills and the game's. */
export function offeredStats(who: Character | undefined, move: Move): OfferedStat[] {
  return who ? statsFor(who)(move) : statsAmong([], move);
}

function statsAmong(
  onSheet: readonly Named[],
  { stats: listed, game: { stats, skills, values } }: Move,
): OfferedStat[] {
  const names = listed ?? [...stats, ...onSheet, ...skills].map(({ name }) => name);
  const all = names.map((name) => findNamed(values, name) ?? { name });
  return [...new Map(all.map((one) => [nameKey(one.name), one])).values()];
}

/** Every card draws these after every action, and Quick Roll at every key, so they are kept for each sheet. */
const statsFor = cached((who: Character) =>
  cached((move: Move) => {
    const isStat = ({ path: [map = '', key], amount }: SheetValue) =>
      key && amount !== undefined && /^(?:skill|stat)s$/.test(keyword(map));
    return statsAmong(sheetValues(who).filter(isStat), move).flatMap((stat) => {
      const amount = isLeftToPlayer(who, stat) ? undefined : orRefusal(() => amountFor(who, stat.name, move));
      if (!(amount instanceof Refusal)) return { ...stat, amount };
      // A value that will be asked for is offered without its number.
      return amount.problem.code === 'incomplete' ? stat : [];
    });
  }),
);

export function amountText({ amount }: OfferedStat): string | undefined {
  return typeof amount === 'number' ? signed(rounded(amount)) : amount;
}

export function statLabel(stat: OfferedStat): Message {
  const [name, value] = [word(stat.name), amountText(stat)];
  return value === undefined ? name : msg('{name} {value}', { name, value });
}

/** A monster's `to hit` has its stat in it already, whether it is on their sheet or yet to be asked for. */
export function sheetGivesBonus(who: Character, rules: Move): boolean {
  const isMissing = ({ name }: Named) => {
    const found = orRefusal(() => amountOf(who, name, rules.game));
    return found instanceof MissingValue && found.asks;
  };
  const isWhole = (input: Input) => writtenOn(who, input) ?? input.asks ?? input.start?.names.some(isMissing);
  return who.role !== 'player' && needsOf(rules).bonusInputs.some(isWhole);
}

/** Whom an action with no attack is used on. One that neither harms nor heals needs nobody, and is on its user. */
export function sideOf({ payload, isForced, move, isHarmful }: Intent): 'foes' | 'allies' | undefined {
  if (payload.isOnSelf || !(isForced || (!move && (isHarmful || payload.heal)))) return undefined;
  return isForced || payload.damage ? 'foes' : 'allies';
}

/** Everyone who could be named, those of the likelier side of a fight first. `isNear` keeps to the party and the fight. */
export function likelyTargets(who: Character, world: World, side: 'foes' | 'allies', isNear = false): Character[] {
  const all = [...world.campaign.party, ...castOf(world.scene.ongoing, world.campaign)];
  const near = new Map(all.map((one) => [one.name, one]));
  const rank = (one: Character) =>
    Number(((one.role === 'foe') === (who.role === 'foe')) === (side === 'foes')) + (near.has(one.name) ? 0 : 2);
  const people = isNear ? [...near.values()] : everyone(world);
  return people.filter(({ name }) => side === 'allies' || name !== who.name).sort((a, b) => rank(a) - rank(b));
}

/** A character's latest attack by a move in this session. */
export function lastAttack(who: Character, { scene }: World): ReturnType<typeof rolledBy> | undefined {
  const entry = scene.entries.findLast((one) => isAimed(rolledBy(who, one).move));
  return entry && rolledBy(who, entry);
}

/** The attacks among someone's actions, and the attack to offer first: the latest, or else the only attack. */
export function attackActions(who: Character, { scene }: World): { all: Intent[]; ready?: Intent } {
  const all = intentsOf(who).filter(isAttack);
  for (const entry of all.length > 1 ? scene.entries.toReversed() : []) {
    const used = entry.action?.targets.length ? actionIn(who, rolledBy(who, entry).terms) : undefined;
    const ready = all.find(({ action }) => action === used);
    if (ready) return { all, ready };
  }
  return { all, ready: all.length === 1 ? all[0] : undefined };
}

/** Whether the sheet has what the move itself attacks with, so that it is offered beside their actions. */
export function isArmedFor(who: Character, { inputs = [] }: Move): boolean {
  return inputs.filter(takesDice).every((input) => writtenOn(who, input));
}

/** The stats that someone may pick for an attack. */
export function attackStats(who: Character, move: Move): OfferedStat[] {
  return needsOf(move).stat && !sheetGivesBonus(who, move) ? offeredStats(who, move) : [];
}

/** The stat that a character last made this attack with, or else their best of the move's usual stats. */
export function usualStat(who: Character, move: Move, world: World): string | undefined {
  const [offered, before] = [attackStats(who, move), lastAttack(who, world)];
  const used = before?.move === move ? offered.find(({ name }) => findNamed(before.terms, name)) : undefined;
  const usual = (move.usual ?? []).flatMap((name) => findNamed(offered, name) ?? []);
  return (used ?? usual.toSorted((a, b) => (Number(b.amount) || 0) - (Number(a.amount) || 0))[0])?.name;
}
