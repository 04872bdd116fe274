import { msg } from '../../core/1-languages/message';
import { chips, row, words } from '../../core/2-model/cards/build';
import type { Module } from '../../core/2-model/module/module';
import { lineStory, STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { CARDS, TABLE_STEPS, type Cards } from '../../core/2-model/module/views';
import { ROLLED_ROWS } from '../../core/5-show/reading/page';
import { CARD, carryDecks, DECK, decksIn, DRAWN, drawnRows } from './deck';
import { deckSteps, drawFrom, drawVerb, shuffleOf, shuffleVerb } from './verbs';

/** The players see a card that is drawn in the open, but not the deck's name or how many cards are left. */
const DECK_STORY: Story = {
  verbs: [
    verbStory(drawVerb, {
      lead(_action, lines) {
        const title = DECK.first(lines)?.title;
        return title ? msg('Drawn from {title}', { title }) : msg('Drawn from the deck');
      },
      seen: 'recap',
    }),
    verbStory(shuffleVerb, { lead: () => msg('The deck is shuffled') }),
  ],
  lines: [lineStory(CARD, { seen: 'always' })],
};

const MOST_DECKS = 12;

/** The counts of cards come from the records, so that drawing the dashboard reads no other note. */
export const DECK_CARDS: Cards = {
  cards({ scene }) {
    const parts = decksIn(scene)
      .slice(0, MOST_DECKS)
      .map(({ title, link, left, shuffled }) =>
        row(
          words(title, 'strong'),
          words(msg('{left} left', { left }), 'dim'),
          ...chips([
            ...(left
              ? [{ label: msg('Draw'), action: drawFrom(link), hint: msg('Draw from {title}', { title }) }]
              : []),
            ...(shuffled
              ? []
              : [{ label: msg('Shuffle'), action: shuffleOf(link), hint: msg('Shuffle {title}', { title }) }]),
          ]),
        ),
      );
    return parts.length ? [{ kind: 'decks', title: msg('Decks'), rank: 'always', parts }] : [];
  },
};

export const decks: Module = {
  verbs: [drawVerb, shuffleVerb],
  lines: [CARD, DRAWN, DECK],
  carryOver: carryDecks,
  hooks: [TABLE_STEPS.with(deckSteps), ROLLED_ROWS.with(drawnRows), CARDS.with(DECK_CARDS), STORIES.with(DECK_STORY)],
};
