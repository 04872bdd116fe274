import type { Module } from '../../core/2-model/module/module';
import { STORIES } from '../../core/2-model/module/story';
import { CARDS, PLAYER_CARDS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { COMBAT_RULES } from '../../tools/combat/rules';
import { EFFECT_KEYS } from '../../tools/effects/effect';
import { HEALTH_RULES } from '../../tools/health/rules';
import { TAKING } from '../../tools/health/shares';
import { HEALTH } from '../../tools/health/sheet';
import { SETTABLE } from '../../tools/set/meter';
import { CALTROP_CARDS, CALTROP_PLAYER_CARDS } from './cards';
import { BEHIND, CALTROP_HEALTH } from './defences';
import { CALTROP_EFFECT_KEYS } from './effect';
import { ABILITY_FIELD, ARMOR_SLOT, COATING_SLOT, COUNTER_FIELD, RECIPE_SLOT, SET_CALTROP, STAT_FIELD } from './fields';
import { CALTROP_COMBAT, CLEAR_EFFECTS, KEEP_EFFECTS, MODES } from './fight';
import { caltropFragments } from './fragments';
import { caltropGame } from './game';
import { CALTROP_HELP } from './help';
import { BUILT, CHOICE_LINES, LEVEL_DUE, POOL, SLEEPS, STOPPED, STYLE } from './lines';
import { CALTROP_OPTIONS } from './options';
import { RULES_FILE } from './rulebook';
import { KIT, ORIGIN } from './sheet';
import { CALTROP_STORY } from './story';
import { attackVerb } from './verbs/attack';
import { chooseVerb } from './verbs/choose';
import { levelVerb } from './verbs/level';
import { poolVerb } from './verbs/pool';
import { useVerb } from './verbs/use';

/** Caltrop Core: d4 pools, classes and their abilities, attacks and advancement. */
export const caltrop: Module = {
  verbs: [poolVerb, attackVerb, useVerb, chooseVerb, levelVerb],
  promptOptions: {
    combat: MODES.map((name) => ({ name })),
    damage: [BEHIND],
    attack: [TAKING],
    use: [TAKING],
    choose: [TAKING],
    end: [{ name: CLEAR_EFFECTS }, { name: KEEP_EFFECTS }],
  },
  lines: [BUILT, POOL, STOPPED, STYLE, LEVEL_DUE, SLEEPS, ...CHOICE_LINES],
  sheet: [ORIGIN, HEALTH, KIT],
  fields: [COUNTER_FIELD, STAT_FIELD, ARMOR_SLOT.field, COATING_SLOT.field, RECIPE_SLOT.field, ABILITY_FIELD],
  options: CALTROP_OPTIONS,
  files: [RULES_FILE],
  games: (setting) => [caltropGame(setting)],
  help: CALTROP_HELP,
  hooks: [
    FRAGMENTS.with(caltropFragments),
    STORIES.with(CALTROP_STORY),
    CARDS.with(CALTROP_CARDS),
    PLAYER_CARDS.with(CALTROP_PLAYER_CARDS),
    EFFECT_KEYS.with(CALTROP_EFFECT_KEYS),
    HEALTH_RULES.with(CALTROP_HEALTH),
    COMBAT_RULES.with(CALTROP_COMBAT),
    SETTABLE.with(SET_CALTROP),
  ],
};
