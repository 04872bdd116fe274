import { msg, type Message } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { form, required, setAction } from '../../core/2-model/cards/build';
import type { PersonParts } from '../../core/2-model/cards/parts';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, type Story } from '../../core/2-model/module/story';
import { CARDS, PLAYER_CARDS, type Cards } from '../../core/2-model/module/views';
import { termNamed } from '../../core/2-model/prompts/action';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { SETTABLE } from '../set/meter';
import { describeEffect, effectName, readEffect } from './effect';
import { statusFragments } from './fragments';
import { EFFECT_FIELD, EFFECTS, effectsOf, isBare } from './sheet';
import { SET_STATUS } from './status';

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

const EFFECT_CARDS: Cards = {
  hero: withNewStatus,
  fighter: withNewStatus,
  circumstances: (who) => [...effectsOf(who).values()].flatMap(({ status }) => status ?? []),
};

const EFFECT_STORY: Story = {
  change({ who, field, key, after }, _what, rules) {
    if (field !== EFFECT_FIELD.word) return undefined;
    const name = effectName(key, rules);
    if (after === null) return msg('{name} ends for {who}', { who, name });
    const effect = readEffect(String(after), rules);
    return effect.status === key
      ? msg('{who} is {status}', { who, status: describeEffect(effect, rules) })
      : msg('{who} has {name}: {effect}', { who, name, effect: describeEffect(effect, rules, key) });
  },
};

function describe(who: Character): Message[] {
  return [...effectsOf(who)].map(([source, effect]) => {
    const [name, text] = [effectName(source, who.setting.rules), describeEffect(effect, who.setting.rules, source)];
    return isBare(effect, source) ? name : msg('{name}: {text}', { name, text });
  });
}

/** Statuses and other effects on a sheet, which end by themselves when their time is up. */
export const effects: Module = {
  sheet: [EFFECTS],
  fields: [EFFECT_FIELD],
  help: { describe },
  hooks: [
    FRAGMENTS.with(statusFragments),
    STORIES.with(EFFECT_STORY),
    CARDS.with(EFFECT_CARDS),
    PLAYER_CARDS.with({ hero: (who) => effectTags(who, false) }),
    SETTABLE.with(SET_STATUS),
  ],
};
