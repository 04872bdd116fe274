import { literal, msg } from '../../core/1-languages/message';
import { byName } from '../../core/1-languages/names';
import { chips, row } from '../../core/2-model/cards/build';
import type { Card, CardPart } from '../../core/2-model/cards/parts';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import { action } from '../../core/2-model/prompts/action';
import { meterPart } from '../set/meter';
import { clocksIn, type Clock } from './file';
import { tickOf } from './help';

const MOST_CLOCKS = 24;

function clockPart(clock: Clock, isLive: boolean): CardPart {
  const { name, filled, segments, secret } = clock;
  const label = secret ? msg('{name} (secret)', { name }) : name;
  return meterPart(
    { value: filled, max: segments },
    { look: 'clock', name: literal(name), label, tone: filled === segments ? 'bad' : 'plain' },
    isLive ? (amount) => tickOf(clock, { name: amount.signed ? '' : 'to', ...amount }) : undefined,
  );
}

function clocksCard(shown: readonly Clock[], parts: (shown: readonly Clock[]) => CardPart[]): Card[] {
  return shown.length
    ? [{ kind: 'clocks', title: msg('Clocks'), rank: 'always', parts: parts(shown.slice(0, MOST_CLOCKS)) }]
    : [];
}

function clockParts(shown: readonly Clock[]): CardPart[] {
  const ends = shown.map(({ name }) => ({ label: name, action: action('end', { who: [{ name }] }) }));
  const steps = [
    { label: msg('New…'), action: action('clock') },
    { label: msg('End…'), opens: chips(ends) },
  ];
  return [row(...shown.map((clock) => clockPart(clock, true)), ...chips(steps))];
}

export const CLOCK_CARDS: Cards = { cards: ({ campaign }) => clocksCard(clocksIn(campaign), clockParts) };

export const CLOCK_PLAYER_CARDS: PlayerCards = {
  cards: ({ campaign }) =>
    clocksCard(
      // The file's order would show that a clock was ended in secret.
      clocksIn(campaign)
        .filter(({ secret }) => !secret)
        .sort(byName),
      (shown) => [row(...shown.map((clock) => clockPart(clock, false)))],
    ),
};
