import { msg, word } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { buttons, form, pickOne, required, setAction, words } from '../../core/2-model/cards/build';
import type { Button, CardPart, PersonParts } from '../../core/2-model/cards/parts';
import type { Module } from '../../core/2-model/module/module';
import { lineStory, STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { OPTION_CHECKS } from '../../core/2-model/module/verb';
import { AMENDMENTS, CARDS, PLAYER_CARDS, type Cards, type PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action } from '../../core/2-model/prompts/action';
import { printName } from '../../core/2-model/prompts/syntax';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { meterPart, SETTABLE } from '../set/meter';
import { damageVerb, standingFoes } from './damage';
import { healthFragments } from './fragments';
import { healthMeter, SET_HEALTH, withUsualHealth } from './harm';
import { DEFENCE, DOWN, HEAL, HIT } from './lines';
import { usualHealth } from './rules';
import { checkShares, shareOffers, TAKING } from './shares';
import { DAMAGE_TAKEN, HEALTH, HEALTH_FIELD, HEALTH_NAMES, healthOf, healthText, isDown, type Health } from './sheet';

const isHurt = ({ now, max = 0, taken }: Health) => (now === undefined ? taken > 0 : now < max);

const shownHealth = (who: Character, { campaign }: World) => withUsualHealth(campaign, healthOf(who));

/** Whether to draw a hero's health. Where two games are played, the game's usual health alone is not enough. */
function hasHealth(who: Character, { campaign }: World): boolean {
  return healthOf(who).isStated || (campaign.games.length === 1 && usualHealth(campaign) !== undefined);
}

function healthPart(who: Character, world: World, isLive: boolean): CardPart {
  const health = shownHealth(who, world);
  if (health.now === undefined) return words(isDown(who) && !health.taken ? '' : healthText(who), 'dim');
  const meter = healthMeter(world, who, health);
  // Health that is too large for pips seldom changes by 1, so it has no + and − beside the damage and healing buttons.
  return meterPart(meter, isLive && meterPart(meter, false).look === 'pips');
}

/** The button and form that deal damage to someone. */
function blow(who: Character, sources: readonly Character[]): Button {
  const options = sources
    .slice(0, MOST_SOURCES)
    .map(({ name }) => ({ label: name, on: sources.length === 1, adds: { targets: [{ name }] } }));
  const prompt = [`damage: ${printName(who.name, who.setting.rules)} (`, ')'] as const;
  const parts = [
    required('amount', msg('How much damage?'), { prompt }, msg('Damage: 2, or d8 + 1')),
    pickOne('from', msg('From'), options, { captioned: true, kept: true }),
  ];
  const opens = [form('damage', action('damage'), parts, { submit: msg('Deal damage') })];
  return { icon: 'zap', label: msg('Damage {name}', { name: who.name }), opens };
}

const MOST_SOURCES = 12;

function healing(who: Character): Button {
  const hint = msg('Healing: 3, or 2d4 + 2');
  const amount = required('healing', msg('How much healing?'), { change: 'health', sign: '+' }, hint);
  const opens = [form('healing', setAction(who), [amount], { submit: word('Heal') })];
  return { icon: 'heart', label: msg('Heal {name}', { name: who.name }), opens };
}

function healthParts(who: Character, world: World, sources: readonly Character[]): PersonParts {
  const label = msg('{name} is down', { name: who.name });
  const down = { icon: 'circle-slash', label, action: setAction(who, { name: 'down' }) };
  const health = shownHealth(who, world);
  // Where health is unknown, only the GM can say that someone is down.
  const needsWord = health.now === undefined && !isDown(who);
  // Buttons that come and go stand first, so that health and damage stay in line from row to row.
  const occasional = buttons([
    ...(needsWord ? [down] : []),
    ...(isHurt(health) || (health.now === undefined && !needsWord) ? [healing(who)] : []),
  ]);
  return { head: [...occasional, healthPart(who, world, true), ...buttons([blow(who, sources)])] };
}

const roughly = (foe: Character) => (isDown(foe) ? msg('down') : isHurt(healthOf(foe)) ? msg('hurt') : msg('unhurt'));

const HEALTH_CARDS: Cards = {
  hero: (who, world) => (hasHealth(who, world) ? healthParts(who, world, standingFoes(world)) : undefined),
  fighter: (who, world, side) => healthParts(who, world, side === 'party' ? standingFoes(world) : []),
};

const HEALTH_PLAYER_CARDS: PlayerCards = {
  hero: (who, world) => (hasHealth(who, world) ? { head: [healthPart(who, world, false)] } : undefined),
  fighter: (who, _world, side) => (side === 'foes' ? { head: [words(roughly(who), 'dim')] } : undefined),
};

const HEALTH_STORY: Story = {
  verbs: [verbStory(damageVerb, { lead: () => undefined, seen: 'recap' })],
  lines: [
    lineStory(HIT, {
      clause: ({ who, amount }) => msg('{name} takes {amount} damage', { name: who, amount }),
      seen: 'heroes',
    }),
    lineStory(HEAL, {
      clause: ({ who: name, amount }) =>
        amount ? msg('{name} regains {amount} health', { name, amount }) : msg('{name} regains no health', { name }),
      seen: 'heroes',
    }),
    lineStory(DOWN, { seen: 'always' }),
  ],
  change({ who: name, field, key, before, after }) {
    if (field || key !== DAMAGE_TAKEN.key) return undefined;
    return Number(after) < Number(before)
      ? msg('{name} regains {amount} health', { name, amount: Number(before) - Number(after) })
      : msg('{name} has taken {amount} in all', { name, amount: Number(after) });
  },
  gauges: () => [{ name: msg('Health'), key: HEALTH_NAMES.now, max: (hero) => healthOf(hero).max }],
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
