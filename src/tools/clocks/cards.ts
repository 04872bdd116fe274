import { msg } from '../../core/1-languages/message';
import { byName } from '../../core/1-languages/names';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import { chips, row } from '../../core/2-model/cards/build';
import type { Card } from '../../core/2-model/cards/parts';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import { action } from '../../core/2-model/prompts/action';
import { meterPart } from '../set/meter';
import { clockMeter, clocksIn, type Clock } from './file';

const MOST_CLOCKS = 24;

function clocksCard(campaign: Campaign, clocks: readonly Clock[], isLive: boolean): Card[] {
  const shown = clocks.slice(0, MOST_CLOCKS);
  const ends = shown.map(({ name }) => ({ label: name, action: action('end', { who: [{ name }] }) }));
  const steps = [
    { label: msg('New…'), action: action('clock') },
    { label: msg('End…'), opens: chips(ends) },
  ];
  const parts = [
    row(...shown.map((clock) => meterPart(clockMeter(campaign, clock), isLive)), ...chips(isLive ? steps : [])),
  ];
  return shown.length ? [{ kind: 'clocks', title: msg('Clocks'), rank: 'always', parts }] : [];
}

export const CLOCK_CARDS: Cards = { cards: ({ campaign }) => clocksCard(campaign, clocksIn(campaign), true) };

export const CLOCK_PLAYER_CARDS: PlayerCards = {
  cards({ campaign }) {
    const open = clocksIn(campaign).filter(({ secret }) => !secret);
    // The file's order would show that a clock was ended in secret.
    return clocksCard(campaign, open.sort(byName), false);
  },
};
