import { rollOne } from '../../core/1-languages/dice/dice';
import { spreadOf } from '../../core/1-languages/dice/distribution';
import { literal, msg, type Message } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { readTableRef, type TableRef } from '../../core/1-languages/tables/links';
import type { FoundTable } from '../../core/1-languages/tables/table';
import { shorten } from '../../core/1-languages/text';
import { given, option, type Question, type Verb } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { action, type Action, type NextStep } from '../../core/2-model/prompts/action';
import { TABLE_CLAUSE } from '../../core/2-model/prompts/table-clause';
import { TABLE_RESULT } from '../tables/lines';
import { joinedBy, TableRoller } from '../tables/roller';
import { drawsFor, fromAnyNote, linkTitle } from '../tables/table-roll';
import { CARD, cardsLeft, DECK, deckAt, deckOf, decksIn, recordedLink, type Deck } from './deck';

export const drawFrom = (link: string) => action('draw', { table: { link } });
export const shuffleOf = (link: string) => action('shuffle', { table: { link } });

/** The Shuffle button, which appears once a card has been drawn. */
function shuffleSteps({ link, left, size }: Deck): NextStep[] {
  const label = msg('Shuffle ({left} of {size} left)', { left: left.length, size });
  return left.length < size ? [{ label, action: shuffleOf(link) }] : [];
}

/** A table that is in use as a deck can be drawn from on its own lens. */
export function deckSteps(found: FoundTable, world: World): NextStep[] {
  const deck = recordedLink(found, world) === undefined ? undefined : deckOf(found, world);
  if (!deck) return [];
  const draw = { label: msg('Draw'), action: drawFrom(found.link), primary: true };
  return [...(deck.left.length ? [draw] : []), ...shuffleSteps(deck)];
}

/** Asks for a table or list. The decks that are already in play are listed first. */
function whichDeck(title: Message, world: World): Question {
  const inPlay = decksIn(world.scene);
  const others = world.tables.all().filter(({ link }) => !inPlay.some((deck) => deck.link === link));
  const choose = (table: TableRef) => (asked: Action) => ({ ...asked, table });
  const hint = msg('Pick one, or type a link: [[Note#Heading]]');
  return {
    title,
    options: () =>
      [...inPlay, ...others].map(({ title: name, link }) =>
        option(name, choose({ link }), { description: literal(link) }),
      ),
    typed: { hint, read: (text) => choose(readTableRef(text) ?? refuse('syntax', hint)) },
  };
}

export const drawVerb: Verb = {
  word: 'draw',
  needsTonight: true,
  form: { clauses: [TABLE_CLAUSE] },
  about: msg('cards from a table or a list'),
  commands: [{ name: 'draw', title: msg('Draw a Card…') }],
  title: ({ table }) => msg('Draw from {title}', { title: linkTitle(table) }),
  isUnmistakable: ({ table }) => table !== undefined,
  isOtherCode: (rest) => !rest.includes('['),
  isWhole: (events) => DECK.first(events) !== undefined,
  ask: ({ table }, world) => (table ? undefined : whichDeck(msg('Draw from which table or list?'), world)),
  plan(action, world) {
    const ref = given(action.table);
    const deck = deckAt(ref, world);
    const { source, link } = deck;
    const { title } = source;
    const draws = drawsFor(ref);
    if (deck.left.length < Math.max(1, (draws && spreadOf(draws)?.min) ?? 1))
      refuse('illegal', msg('“{title}” has {cards}. Shuffle it first.', { title, cards: cardsLeft(deck) }));
    return {
      action: { ...action, table: fromAnyNote(ref, world.path) },
      title: msg('Draw from {title}', { title: shorten(title, 40) }),
      forecast: { brief: () => cardsLeft(deck), lines: () => [cardsLeft(deck)] },
      resolve(recorder) {
        const roller = new TableRoller(recorder);
        const left = [...deck.left];
        const count = Math.min(left.length, roller.count(draws));
        const cards = Array.from({ length: count }).flatMap(() => {
          const face = rollOne(recorder.dice, left.length, { why: msg('the deck “{title}”', { title }) });
          const draws = [{ sides: left.length, faces: [face] }];
          const taken = left.splice(face - 1, 1);
          recorder.note(...taken.map(({ text }) => CARD.of({ draws, text })));
          return taken;
        });
        // All the cards are drawn first, and only then are the dice and tables in their text rolled.
        const columns = source.column === undefined ? [...source.table.columns.keys()] : [source.column];
        const text = roller.finish(
          joinedBy(
            cards.map(({ row }) => roller.read(source, row, columns)),
            ' / ',
          ),
        );
        if (text !== cards.map((card) => card.text).join(' / ')) recorder.note(TABLE_RESULT.of({ text }));
        recorder.note(DECK.of({ title, link, left: left.length }));
      },
    };
  },
  besides: ({ table }, world) => shuffleSteps(deckAt(given(table), world)),
};

export const shuffleVerb: Verb = {
  word: 'shuffle',
  needsTonight: true,
  form: { clauses: [TABLE_CLAUSE] },
  about: msg('put a deck’s cards back'),
  commands: [{ name: 'shuffle', title: msg('Shuffle a Deck…') }],
  title: ({ table }) => msg('Shuffle {title}', { title: linkTitle(table) }),
  isUnmistakable: ({ table }) => table !== undefined,
  isOtherCode: (rest) => !rest.includes('['),
  isWhole: (events) => DECK.first(events) !== undefined,
  ask: ({ table }, world) => (table ? undefined : whichDeck(msg('Shuffle which deck?'), world)),
  plan(action, world) {
    const ref = given(action.table);
    if (ref.draws) refuse('syntax', msg('A shuffle puts every card back, and takes no number.'));
    const deck = deckAt(ref, world);
    const { title } = deck.source;
    return {
      action: { ...action, table: fromAnyNote(ref, world.path) },
      title: msg('Shuffle {title}', { title: shorten(title, 40) }),
      forecast: { brief: () => cardsLeft(deck), lines: () => [cardsLeft(deck)] },
      resolve: (recorder) => recorder.note(DECK.of({ title, link: deck.link, shuffled: 'shuffled', left: deck.size })),
    };
  },
};
