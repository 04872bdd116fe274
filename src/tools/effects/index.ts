import { msg } from '../../core/1-languages/message';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, type Story } from '../../core/2-model/module/story';
import { CARDS, PLAYER_CARDS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { SETTABLE } from '../set/meter';
import { EFFECT_CARDS, EFFECT_PLAYER_CARDS } from './cards';
import { describeEffect, effectName, readEffect } from './effect';
import { statusFragments } from './fragments';
import { EFFECT_FIELD, EFFECTS, effectsOf } from './sheet';
import { SET_STATUS } from './status';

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

/** Statuses and other effects on a sheet, which end by themselves when their time is up. */
export const effects: Module = {
  sheet: [EFFECTS],
  fields: [EFFECT_FIELD],
  help: {
    describe: (who) =>
      [...effectsOf(who)].map(([source, effect]) =>
        effect.status === source && Object.keys(effect).length === 1
          ? effectName(source, who.setting.rules)
          : msg('{name}: {text}', {
              name: effectName(source, who.setting.rules),
              text: describeEffect(effect, who.setting.rules, source),
            }),
      ),
  },
  hooks: [
    FRAGMENTS.with(statusFragments),
    STORIES.with(EFFECT_STORY),
    CARDS.with(EFFECT_CARDS),
    PLAYER_CARDS.with(EFFECT_PLAYER_CARDS),
    SETTABLE.with(SET_STATUS),
  ],
};
