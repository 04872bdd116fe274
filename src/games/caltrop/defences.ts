import { msg } from '../../core/1-languages/message';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { forbid, type Recorder } from '../../core/2-model/module/verb';
import { personOption } from '../../core/2-model/prompts/people';
import { character } from '../../core/3-play/scene/cast';
import { changeEffects, setEffect } from '../../tools/effects/sheet';
import type { HealthRules, Hit } from '../../tools/health/rules';
import { namesOwnGame } from '../../tools/health/sheet';
import { fixedAmount, type Ability } from './ability';
import { afterUse, caltropEffects, type CaltropEffect } from './effect';
import { ARMOR_SLOT, defeated } from './fields';
import { isFresh } from './fight';
import { COST, STOPPED, type Shielded } from './lines';
import { CALTROP_OPTIONS, caltropOptions } from './options';
import { heroOf, isCaltropSheet, withDefences } from './sheet';

/** How much of a hit an ability stops. */
function stops({ passive = [] }: Ability): number {
  return passive.reduce((total, { absorb = 0 }) => total + (absorb === 'all' ? Infinity : fixedAmount(absorb)), 0);
}

/** The character's Armor, if it is undamaged. It is the last defence, and using it damages it. */
export function intactArmor(victim: Character): Ability | undefined {
  return heroOf(victim).armor === 'intact' ? defensive(victim, 'hit')[0] : undefined;
}

function defensive(who: Character, when: Ability['when']): Ability[] {
  return isCaltropSheet(who) ? heroOf(who).abilities.filter((one) => one.when === when && stops(one) > 0) : [];
}

const shieldsOf = (who: Character) => [...caltropEffects(who)].filter(([, { absorb }]) => absorb);

/** What is left of a hit after the defences, in their order. Armor leaves a choice open until its wearer has answered. */
function defend(recorder: Recorder, hit: Hit): Hit {
  const { behind = hit.victim, from, armor } = hit;
  const victim = recorder.now(hit.victim);
  const modifiers = [...caltropEffects(from && recorder.now(from))].map(([name, { deals = 0 }]) => ({
    name,
    value: deals,
  }));
  const bonuses = modifiers.filter(({ value }) => value > 0);
  let left = hit.amount + sum(bonuses.map(({ value }) => value));
  const stop = (by: string, most: number) => {
    const amount = Math.min(left, most);
    if (amount > 0) recorder.note(STOPPED.of({ by, amount, who: victim.name }));
    left -= amount;
    return amount;
  };
  for (const { name, value } of modifiers) if (value < 0) stop(name, -value);
  if (from && hit.amount > 0)
    changeEffects(recorder, [from], (effect: CaltropEffect) => (effect.deals ? afterUse(effect) : effect));

  // A hit that is resumed with the answer about Armor has already met the always-on defences, so they are skipped.
  for (const ability of armor && !from ? [] : defensive(victim, undefined)) stop(ability.name, stops(ability));
  for (const ability of defensive(victim, 'first hit'))
    if (isFresh(recorder, victim.name, ability.name)) stop(ability.name, stops(ability));
  for (const [name, shield] of shieldsOf(recorder.now(behind))) {
    const points = shield.absorb === 'all' ? left : Number(shield.absorb);
    const absorb = points - stop(name, points);
    if (absorb < points) setEffect(recorder, behind, name, absorb ? afterUse({ ...shield, absorb }) : null);
  }

  const plate = left > 0 ? intactArmor(victim) : undefined;
  if (plate && !armor) {
    recorder.note(COST.of({ who: victim.name, options: ['take damage', 'use armor'], damage: left }));
    left = 0;
  } else if (plate && armor === 'used') {
    stop(plate.name, stops(plate));
    recorder.set(victim, ARMOR_SLOT, 'damaged');
  }
  return { ...hit, parts: [...hit.parts, ...bonuses], amount: left };
}

export const BEHIND = personOption('behind', 'behind');

export const CALTROP_HEALTH: HealthRules = {
  usual: (setting) => (namesOwnGame(setting) ? undefined : caltropOptions({ setting }).health),
  given(who) {
    const isOwn = isCaltropSheet(who);
    const isBound = isOwn || (CALTROP_OPTIONS.of(who.setting).caltrop && !namesOwnGame(who.setting));
    return isBound ? { least: caltropOptions(who).health, isQuiet: !isOwn } : undefined;
  },
  isFatal: (setting) => caltropOptions({ setting }).atZeroHealth === 'dead',
  onDown(recorder, who) {
    if (who.role === 'foe') defeated(recorder, [who]);
  },
  defend,
  checkDamage(action: Shielded, world, victims) {
    const behind = action.behind && character(world, action.behind.name);
    if (behind && !shieldsOf(behind).length)
      forbid(action, msg('{name} has no shield to stand behind.', { name: behind.name }));
    victims.forEach(withDefences);
    const filled: Shielded = { ...action, behind: behind && { name: behind.name } };
    return { action: filled, behind };
  },
};
