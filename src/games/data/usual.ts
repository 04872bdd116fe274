import { unlessRefused } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import type { World } from '../../core/2-model/module/world';
import type { Term } from '../../core/2-model/prompts/action';
import { findNamed, needsOf, takesDice, type GameMove, type Move } from './game';
import { actionIn, intentsOf, isAttack, type Intent } from './intent';
import { offeredStats, sheetGivesBonus } from './questions';
import { findMove, movesOf } from './request';
import { writtenOn } from './written';

/** What someone attacks with when the GM names only them and their foe. */

export function attacksIn(setting: Setting): GameMove[] {
  return movesOf(setting).filter(({ move }) => !move.problem && needsOf(move.rules).aimed);
}

/** A character's latest attack in this session. */
export function lastAttack(who: Character, { scene }: World): { move: Move; terms: readonly Term[] } | undefined {
  for (const { action: played } of scene.entries.toReversed()) {
    const terms = played?.verb === 'roll' ? played.who.find(({ name }) => name === who.name)?.terms : undefined;
    const found = terms && unlessRefused(() => findMove(who.setting, terms.slice(0, 1)));
    if (terms && found && needsOf(found.move.rules).aimed) return { move: found.move, terms };
  }
  return undefined;
}

/** The attacks among someone's actions, and the attack to offer first: the latest, or else the only attack. */
export function attackActions(who: Character, { scene }: World): { all: Intent[]; ready?: Intent } {
  const all = intentsOf(who).filter(isAttack);
  for (const { action: played } of all.length ? scene.entries.toReversed() : []) {
    const terms =
      (played?.verb === 'roll' && played.targets.length && played.who.find(({ name }) => name === who.name)?.terms) ||
      [];
    const ready = all.find(({ action: own }) => own === actionIn(who, terms));
    if (ready) return { all, ready };
  }
  return { all, ready: all.length === 1 ? all[0] : undefined };
}

/** Whether the sheet has what the move itself attacks with, so that it is offered beside their actions. */
export function isArmedFor(who: Character, { move }: GameMove): boolean {
  return (move.rules.inputs ?? []).filter(takesDice).every((input) => writtenOn(who, input));
}

/** The stat that a character last made this attack with, or else their best of the move's usual stats. */
export function usualStat(who: Character, one: GameMove, world: World): string | undefined {
  if (!needsOf(one.move.rules).stat || sheetGivesBonus(who, one.move)) return undefined;
  const [offered, before] = [offeredStats(who, one), lastAttack(who, world)];
  const used = before?.move === one.move ? offered.find(({ name }) => findNamed(before.terms, name)) : undefined;
  const usual = (one.move.usual ?? []).flatMap((name) => findNamed(offered, name) ?? []);
  return (used ?? usual.toSorted((a, b) => (Number(b.amount) || 0) - (Number(a.amount) || 0))[0])?.name;
}
