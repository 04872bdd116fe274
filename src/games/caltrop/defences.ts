import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Recorder } from '../../core/2-model/module/verb';
import { personOption } from '../../core/2-model/prompts/form';
import { printActor } from '../../core/2-model/prompts/print';
import type { Part } from '../../core/2-model/records/event';
import { character } from '../../core/3-play/scene/cast';
import { changeEffects, setEffect } from '../../tools/effects/sheet';
import type { HealthRules, Hit } from '../../tools/health/rules';
import { namesOwnGame } from '../../tools/health/sheet';
import { fixedAmount, type Ability } from './ability';
import { defeated } from './advancement';
import { COST } from './choices';
import { afterUse, caltropEffects, type CaltropEffect } from './effect';
import { ARMOR_SLOT } from './fields';
import { isFresh } from './fight';
import { STOPPED, type Shielded } from './lines';
import { CALTROP_OPTIONS, caltropOptions } from './options';
import { heroOf, isCaltropSheet, isOfOtherGame, withDefences } from './sheet';

/** The damage that passive abilities add to a character's own attacks in tactical combat. */
export function attackBonuses(attacker: Character, fours: number, outnumbered: boolean): Part[] {
  return heroOf(attacker)
    .abilities.filter(({ when, unless }) => (!when || when === 'attack') && !(unless && outnumbered))
    .flatMap(({ name, passive = [] }) => passive.map(({ deals = 0 }) => ({ name, value: fixedAmount(deals, fours) })))
    .filter(({ value }) => value !== 0);
}

/** The effects that change all the damage that a character deals. */
function dealtModifiers(dealer: Character | undefined): Part[] {
  return [...caltropEffects(dealer)].flatMap(([name, { deals }]) => (deals ? [{ name, value: deals }] : []));
}

/** How much of a hit an ability stops. */
function stops({ passive = [] }: Ability): number {
  return passive.reduce((total, { absorb = 0 }) => total + (absorb === 'all' ? Infinity : fixedAmount(absorb)), 0);
}

export interface Defence {
  readonly name: string;
  readonly stops: number;
  /** A shield is an effect, and loses as many points as it stops. */
  readonly shield?: boolean;
}

/** A victim's defences, in the order in which they meet a hit. `fresh` tells if a once-a-combat defence is unused. */
function defencesOf(victim: Character, shieldBearer: Character, fresh: (name: string) => boolean): Defence[] {
  const abilities = (when: Ability['when']) =>
    defensive(victim, when).map((ability) => ({ name: ability.name, stops: stops(ability) }));
  const shields = [...caltropEffects(shieldBearer)].map(([name, { absorb = 0 }]) => ({
    name,
    stops: absorb === 'all' ? Infinity : absorb,
    shield: true,
  }));
  return [...abilities(undefined), ...abilities('first hit').filter(({ name }) => fresh(name)), ...shields].filter(
    (defence) => defence.stops > 0,
  );
}

/** The character's Armor, if it is undamaged. It is the last defence, and using it damages it. */
export function intactArmor(victim: Character): Ability | undefined {
  return heroOf(victim).armor === 'intact' ? defensive(victim, 'hit')[0] : undefined;
}

function defensive(who: Character, when: Ability['when']): Ability[] {
  return isOfOtherGame(who) ? [] : heroOf(who).abilities.filter((one) => one.when === when && stops(one) > 0);
}

/** What is left of a hit after the defences, in their order. Armor leaves a choice open until its wearer has answered. */
function defend(recorder: Recorder, hit: Hit): Hit {
  const { behind = hit.victim, armor } = hit;
  const victim = recorder.now(hit.victim);
  const modifiers = dealtModifiers(hit.from && recorder.now(hit.from));
  const bonuses = modifiers.filter(({ value }) => value > 0);
  let left = hit.amount + sum(bonuses.map(({ value }) => value));
  const stop = (by: string, most: number) => {
    const amount = Math.min(left, most);
    if (amount > 0) recorder.note(STOPPED.of({ by, amount, who: victim.name }));
    left -= amount;
    return amount;
  };
  for (const { name, value } of modifiers) if (value < 0) stop(name, -value);
  if (hit.from && hit.amount > 0)
    changeEffects(recorder, [hit.from], (effect: CaltropEffect) => (effect.deals ? afterUse(effect) : effect));

  const fresh = (name: string) =>
    isFresh(recorder.world, victim.name, name) &&
    !STOPPED.all(recorder.events).some(({ by, who }) => by === name && who === victim.name);
  for (const defence of defencesOf(victim, recorder.now(behind), fresh)) {
    const amount = stop(defence.name, defence.stops);
    const shield = defence.shield && amount ? caltropEffects(recorder.now(behind)).get(defence.name) : undefined;
    if (!shield) continue;
    const worn = { ...shield, absorb: defence.stops - amount };
    setEffect(recorder, behind, defence.name, worn.absorb > 0 && worn.absorb < Infinity ? afterUse(worn) : null);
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

export const BEHIND = personOption<Shielded>(
  'behind',
  (action, actor) => (action.behind = actor),
  ({ behind }, rules) => behind && printActor(behind, rules),
);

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
    victims.forEach(withDefences);
    const filled: Shielded = { ...action, behind: behind && { name: behind.name } };
    return { action: filled, behind };
  },
};
