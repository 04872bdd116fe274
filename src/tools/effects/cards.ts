import { msg } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { form, required, setAction } from '../../core/2-model/cards/build';
import type { PersonParts } from '../../core/2-model/cards/parts';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import { termNamed } from '../../core/2-model/prompts/action';
import { describeEffect, effectName } from './effect';
import { effectsOf } from './sheet';

function effectTags(who: Character, isLive: boolean): PersonParts {
  // Effects are sorted by name, since their order on the sheet could show the players a secret change.
  const effects = [...effectsOf(who)].sort(([a], [b]) => a.localeCompare(b));
  const tags = effects.map(([source, effect]) => ({
    name: effectName(source, who.setting.rules),
    text: describeEffect(effect, who.setting.rules, source),
    clear: isLive ? setAction(who, termNamed(`clear ${source}`)) : undefined,
  }));
  return { state: tags.length ? [{ kind: 'tags', tags }] : [] };
}

function withNewStatus(who: Character): PersonParts {
  const name = msg('A new status for {name}', { name: who.name });
  const field = required('status', name, { keyword: 'status', list: true }, msg('New status: prone'));
  return { ...effectTags(who, true), more: [form('status', setAction(who), [field])] };
}

export const EFFECT_CARDS: Cards = {
  hero: withNewStatus,
  fighter: withNewStatus,
  circumstances: (who) => [...effectsOf(who).values()].flatMap(({ status }) => status ?? []),
};

export const EFFECT_PLAYER_CARDS: PlayerCards = { hero: (who) => effectTags(who, false) };
