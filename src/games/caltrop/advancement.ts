import { unlessRefused } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Recorder } from '../../core/2-model/module/verb';
import { healthOf } from '../../tools/health/sheet';
import { addTo } from './fields';
import { LEVEL_DUE } from './lines';
import { caltropOptions } from './options';
import { heroOf, KIT } from './sheet';

/** The total XP that earns the next level, or undefined if the campaign does not give levels for XP. */
export function xpForNextLevel(hero: Character): number | undefined {
  const [{ level }, options] = [heroOf(hero), caltropOptions(hero)];
  if (options.advancement === 'fail-forward') return level * options.xpPerLevel;
  return options.advancement === 'xp' ? options.levels[level - 1] : undefined;
}

export function levelIsDue(character: Character): boolean {
  return heroOf(character).xp >= (xpForNextLevel(character) ?? Infinity);
}

/** The XP that a hero earns by a failed roll. */
export function xpForFailing(roller: Character): number {
  const { advancement, failXp } = caltropOptions(roller);
  return advancement === 'fail-forward' && roller.role === 'player' ? failXp : 0;
}

export function earn(recorder: Recorder, hero: Character, xp: number): void {
  if (xp === 0) return;
  const due = levelIsDue(recorder.now(hero));
  addTo(recorder, hero, 'xp', xp);
  if (!due && levelIsDue(recorder.now(hero))) recorder.note(LEVEL_DUE.of({ who: hero.name }));
}

/** With XP advancement, every Caltrop hero earns what the foes are worth. */
export function defeated(recorder: Recorder, foes: readonly Character[]): void {
  const { campaign } = recorder.world;
  if (caltropOptions(campaign).advancement !== 'xp') return;
  const worth = sum(foes.map((foe) => heroOf(foe).xp));
  // A hero whose XP is unreadable earns none, so that the attack is still recorded. Their sheet shows the fault.
  const heroes = campaign.party.filter((hero) => healthOf(hero).isStated && unlessRefused(() => KIT.need(hero, 'xp')));
  for (const hero of heroes) earn(recorder, hero, worth);
}
