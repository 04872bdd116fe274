import { msg, word } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { forbid, type Plan, type Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { actorWith, type Action } from '../../core/2-model/prompts/action';
import { character } from '../../core/3-play/scene/cast';
import { stepsFor, type Recipe } from './ability';
import { addTo, COATING_SLOT } from './fields';
import type { PoolResult } from './pools';
import { rulebookOf } from './rulebook';
import { heroOf, KIT } from './sheet';
import { runSteps } from './steps';

/** Doses and coatings are written in code, because an ability's steps cannot describe them. */

export const COAT = 'Coat';
export const BREW = 'Brew';

/** How many doses a poisoner brews at a time. It is undefined for anyone else. */
export function batchOf(who: Character): number | undefined {
  return heroOf(who).abilities.find(({ doses }) => doses)?.doses;
}

function recipeOf(action: Action, who: Character): string {
  if (!batchOf(who)) forbid(action, msg('{name} has no ability that makes doses.', { name: who.name }));
  const message = msg('{name} knows no recipe. Add one to the sheet, as in “recipe: Uglollaweed”.', { name: who.name });
  return heroOf(who).recipe ?? refuse('illegal', message);
}

/** Checks that a dose can be had, and gives the step that spends it on someone's weapon or hand. */
export function prepareDose(action: Action, poisoner: Character, wielder: Character): (recorder: Recorder) => void {
  const recipe = recipeOf(action, poisoner);
  if (KIT.need(poisoner, 'doses').doses < 1)
    forbid(action, msg('{name} has no doses left. Brew some more.', { name: poisoner.name }));
  return (recorder) => {
    addTo(recorder, poisoner, 'doses', -1);
    recorder.set(wielder, COATING_SLOT, recipe);
  };
}

export function coat(action: Action, world: World, poisoner: Character): Plan {
  if (action.targets.length > 1) refuse('syntax', msg('{ability} takes one target.', { ability: word(COAT) }));
  const wielder = action.targets[0] ? character(world, action.targets[0].name) : poisoner;
  const resolve = prepareDose(action, poisoner, wielder);
  const { coating } = heroOf(wielder);
  if (coating)
    forbid(
      action,
      msg('The weapon of {name} already carries {recipe}.', { name: wielder.name, recipe: word(coating) }),
    );
  return { action: { ...action, who: [actorWith(poisoner.name, COAT)], targets: [{ name: wielder.name }] }, resolve };
}

export function brew(action: Action, world: World, poisoner: Character): Plan {
  recipeOf(action, poisoner);
  const batch =
    batchOf(poisoner) ?? rulebookOf(world.campaign.setting).abilities.all.find(({ doses }) => doses)?.doses ?? 0;
  return {
    action: { ...action, who: [actorWith(poisoner.name, BREW)] },
    resolve: (recorder) => addTo(recorder, poisoner, 'doses', batch),
  };
}

/** Whether someone is safe from a poison. A poisoner is safe from their own recipe, whoever wields it. */
function isSafe(who: Character, recipe: Recipe): boolean {
  return batchOf(who) !== undefined && sameName(heroOf(who).recipe ?? '', recipe.name);
}

/** After an attack, the wielder's coating poisons the target, poisons the wielder on a 1, or stays on the weapon. */
export function deliver(
  recorder: Recorder,
  wielder: Character,
  target: Character | undefined,
  { highest, fours }: PoolResult,
): void {
  const { coating = '' } = heroOf(recorder.now(wielder));
  const [recipe] = rulebookOf(wielder.setting).recipes.exact(coating);
  if (!recipe) return;
  const slipped = highest === 1 && !isSafe(wielder, recipe);
  const victim = slipped ? wielder : target;
  const steps = stepsFor(recipe.poison, slipped ? 4 : highest);
  if (!victim || !steps.length || isSafe(victim, recipe)) return;
  recorder.set(wielder, COATING_SLOT, null);
  const aim = { user: victim, targets: [victim] };
  runSteps(recorder, steps, { ...aim, source: recipe.name, fours: slipped ? 1 : fours });
}
