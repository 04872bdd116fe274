import { msg, word, type Message } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { buttons, form, pickOne, required, setAction, words } from '../../core/2-model/cards/build';
import type { Button, CardPart, PersonParts } from '../../core/2-model/cards/parts';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action } from '../../core/2-model/prompts/action';
import { printName } from '../../core/2-model/prompts/syntax';
import { meterPart } from '../set/meter';
import { standingFoes } from './damage';
import { healthMeter, withUsualHealth } from './harm';
import { usualHealth } from './rules';
import { healthOf, healthText, isDown } from './sheet';

const shownHealth = (who: Character, { campaign }: World) => withUsualHealth(campaign, healthOf(who));

/** Where two games are played, a hero of a game without health gets a meter only in a fight, or once they are hurt. */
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
  const amount = required(
    'healing',
    msg('How much healing?'),
    { change: 'health', sign: '+' },
    msg('Healing: 3, or 2d4 + 2'),
  );
  const opens = [form('healing', setAction(who), [amount], { submit: word('Heal') })];
  return { icon: 'heart', label: msg('Heal {name}', { name: who.name }), opens };
}

function healthParts(who: Character, world: World, sources: readonly Character[]): PersonParts {
  const down = {
    icon: 'circle-slash',
    label: msg('{name} is down', { name: who.name }),
    action: setAction(who, { name: 'down' }),
  };
  const { now, max = 0, taken } = shownHealth(who, world);
  const isHurt = now === undefined ? taken > 0 : now < max;
  const needsWord = now === undefined && !isDown(who);
  // Buttons that come and go stand first, so that health and damage stay in line from row to row.
  const occasional = buttons([...(needsWord ? [down] : []), ...(isHurt ? [healing(who)] : [])]);
  return { head: [...occasional, healthPart(who, world, true), ...buttons([blow(who, sources)])] };
}

function roughly(foe: Character): Message {
  const { now, max, taken } = healthOf(foe);
  if (isDown(foe)) return msg('down');
  return (now === undefined ? taken > 0 : now < (max ?? 0)) ? msg('hurt') : msg('unhurt');
}

export const HEALTH_CARDS: Cards = {
  hero: (who, world) => (hasHealth(who, world) ? healthParts(who, world, standingFoes(world)) : undefined),
  fighter: (who, world, side) => healthParts(who, world, side === 'party' ? standingFoes(world) : []),
};

export const HEALTH_PLAYER_CARDS: PlayerCards = {
  hero: (who, world) => (hasHealth(who, world) ? { head: [healthPart(who, world, false)] } : undefined),
  fighter: (who, _world, side) => (side === 'foes' ? { head: [words(roughly(who), 'dim')] } : undefined),
};
