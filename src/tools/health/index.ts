import { msg } from '../../core/1-languages/message';
import type { Module } from '../../core/2-model/module/module';
import { lineStory, STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { OPTION_CHECKS } from '../../core/2-model/module/verb';
import { AMENDMENTS, CARDS, PLAYER_CARDS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { SETTABLE } from '../set/meter';
import { HEALTH_CARDS, HEALTH_PLAYER_CARDS } from './cards';
import { damageVerb } from './damage';
import { healthFragments } from './fragments';
import { DEFENCE, DOWN, HEAL, HIT } from './lines';
import { SET_HEALTH } from './settable';
import { checkShares, shareOffers, TAKING } from './shares';
import { DAMAGE_TAKEN, HEALTH, HEALTH_FIELD, HEALTH_NAMES, healthOf, healthText } from './sheet';

const HEALTH_STORY: Story = {
  verbs: [verbStory(damageVerb, { lead: () => undefined, seen: 'recap' })],
  lines: [
    lineStory(HIT, {
      clause: ({ who, amount }) => msg('{name} takes {amount} damage', { name: who, amount }),
      seen: 'heroes',
    }),
    lineStory(HEAL, {
      clause: ({ who, amount }) => msg('{name} regains {amount} health', { name: who, amount }),
      seen: 'heroes',
    }),
    lineStory(DOWN, { seen: 'always' }),
  ],
  change: ({ who, field, key, after }) =>
    !field && key === DAMAGE_TAKEN.key
      ? msg('{name} has taken {amount} in all', { name: who, amount: Number(after) })
      : undefined,
  gauges: () => [
    {
      name: msg('Health'),
      key: HEALTH_NAMES.now,
      max: (hero) => healthOf(hero).max,
    },
  ],
};

/** Health and its maximum, in every form that sheets write them, and the verb `damage:`. */
export const health: Module = {
  verbs: [damageVerb],
  lines: [HIT, DEFENCE, HEAL, DOWN],
  sheet: [HEALTH],
  fields: [HEALTH_FIELD, DAMAGE_TAKEN.field],
  help: {
    describe: (who) => (healthOf(who).isStated ? [healthText(who)] : []),
    brief: (who) => (healthOf(who).isStated ? healthText(who) : undefined),
  },
  promptOptions: { damage: [TAKING], roll: [TAKING] },
  hooks: [
    OPTION_CHECKS.with(checkShares),
    AMENDMENTS.with(shareOffers),
    FRAGMENTS.with(healthFragments),
    STORIES.with(HEALTH_STORY),
    CARDS.with(HEALTH_CARDS),
    PLAYER_CARDS.with(HEALTH_PLAYER_CARDS),
    SETTABLE.with(SET_HEALTH),
  ],
};
