import { msg } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import type { Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import { addsTerms, chips, form, toggles } from '../../core/2-model/cards/build';
import type { Button, CardOption, CardPart } from '../../core/2-model/cards/parts';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith } from '../../core/2-model/prompts/action';
import { castOf } from '../../core/3-play/scene/cast';
import { isDown } from '../../tools/health/sheet';
import { meterPart } from '../../tools/set/meter';
import { blockEntries } from './blocks';
import type { Intent } from './intent';
import { isHarmful } from './payload';
import { likelyTargets } from './questions';
import { useMeter, usesOf } from './uses';
import { isDead } from './values';

/** A sheet's actions and uses on the dashboard. */

export function actionChip({ action: own }: Intent): CardOption {
  return { label: own?.name ?? '', hint: own?.item.text, adds: addsTerms(own?.name ?? '') };
}

const MOST_TARGETS = 24;

/** An action with no target plays at a click. Any other opens a list of people to tick, or for an attack to click. */
export function actionButtons(intents: readonly Intent[], world: World): CardPart[] {
  const present = new Set(
    [...world.campaign.party, ...castOf(world.scene.ongoing, world.campaign)].map(({ name }) => name),
  );
  const button = (intent: Intent): Button => {
    const { user, payload, isForced, found } = intent;
    const { label, hint } = actionChip(intent);
    const roll = action('roll', { who: [actorWith(user.name, intent.action?.name ?? '')] });
    const isOnOthers =
      !payload.isOnSelf && (isForced || (!found && (isHarmful(payload) || payload.heal !== undefined)));
    if (!isOnOthers || !world.scene.ongoing) return { label, hint, action: roll };
    const isHostile = isForced || payload.damage !== undefined;
    const people = likelyTargets(user, world, isHostile)
      .filter((one) => present.has(one.name) && !isDead(one) && (one.role === 'player' || !isDown(one)))
      .slice(0, MOST_TARGETS)
      .map(({ name }) => ({ label: name, adds: { targets: [{ name }] } }));
    const id = `action ${intent.action?.name}`;
    return {
      label,
      hint,
      opens: [form(id, roll, [toggles('targets', msg('On whom?'), people)], { submit: msg('Roll') })],
    };
  };
  return chips(intents.map(button));
}

export function useParts(who: Character): CardPart[] {
  return usesOf(who).flatMap((use) => unlessRefused(() => meterPart(useMeter(who, use))) ?? []);
}

export function entryButtons(who: Character, entry: Item): Button[] {
  return blockEntries(who)
    .flatMap(({ item, actions }) => (item === entry ? actions : []))
    .map(({ name, item }) => ({
      label: name,
      hint: item.text,
      action: action('roll', { who: [actorWith(who.name, name)] }),
    }));
}
