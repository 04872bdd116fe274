import { cached } from '../../core/1-languages/cached';
import type { Draw } from '../../core/1-languages/dice/draws';
import { literal, msg, type Message } from '../../core/1-languages/message';
import { refuse, unlessRefused } from '../../core/1-languages/problem';
import { urlDecoded, type TableRef } from '../../core/1-languages/tables/links';
import { isBlankCell } from '../../core/1-languages/tables/rows';
import {
  splitLink,
  type FoundTable,
  type LinkedTable,
  type Row,
  type Table,
} from '../../core/1-languages/tables/table';
import { line } from '../../core/2-model/module/line';
import type { Carried } from '../../core/2-model/module/thread-kind';
import type { Scene, World } from '../../core/2-model/module/world';
import { noteName } from '../../core/2-model/notes/table-lookup';
import { DRAWS, INT, TEXT } from '../../core/2-model/records/codecs';
import type { Entry } from '../../core/2-model/records/event';
import { oneOf } from '../../core/2-model/records/template';
import { Rules } from '../../core/2-model/rules';
import { rowText } from '../tables/roller';

export interface CardEvent {
  readonly kind: 'card';
  readonly draws: readonly Draw[];
  /** The row's text as it is written. A drawn card is recognised by it. */
  readonly text: string;
}

export const CARD = line<CardEvent>({
  kind: 'card',
  template: 'card {draws} → {text}',
  fields: { draws: DRAWS, text: TEXT },
  text: ({ text }) => literal(text),
  draws: ({ draws }) => draws,
});

/** A card that an earlier session drew. */
export const DRAWN = line<{ kind: 'drawn'; text: string }>({
  kind: 'drawn',
  template: 'drawn {text}',
  fields: { text: TEXT },
  isWorking: () => true,
  text: ({ text }) => literal(text),
});

export interface DeckEvent {
  readonly kind: 'deck';
  readonly title: string;
  /** The link that identifies the deck. It is the same in every record, however each prompt spelled it. */
  readonly link: string;
  readonly shuffled?: 'shuffled';
  readonly left: number;
}

/** The last line of a draw or a shuffle, which names the deck and says how many cards are left. */
export const DECK = line<DeckEvent>({
  kind: 'deck',
  template: 'deck {title} at {link}[ {shuffled}], {left} left',
  fields: { title: TEXT, link: TEXT, shuffled: oneOf(['shuffled']), left: INT },
  text: ({ title, left }) => msg('{title}: {left} {left:card|cards} left', { title, left }),
  isWorking: (_event, { action }) => action?.verb === 'draw',
  touches: ({ link, shuffled }) => ({ reads: shuffled ? [] : [`deck ${link}`], writes: [`deck ${link}`] }),
});

/** The records that have drawn from each deck since it was last shuffled, by the deck's link. */
const drawsIn = cached(({ entries }: Scene) => {
  const decks = new Map<string, Entry[]>();
  for (const entry of entries) {
    const deck = DECK.first(entry.events);
    if (deck?.shuffled) decks.set(deck.link, []);
    else if (deck && !decks.get(deck.link)?.push(entry)) decks.set(deck.link, [entry]);
  }
  return decks;
});

/** Each deck as its newest record left it, the latest first. */
export const decksIn = cached(({ entries }: Scene) => {
  const decks = new Map<string, DeckEvent>();
  for (const deck of entries.flatMap(({ events }) => DECK.all(events)).reverse())
    if (!decks.has(deck.link)) decks.set(deck.link, deck);
  return [...decks.values()];
});

const cardsIn = ({ events }: Entry) => [...DRAWN.all(events), ...CARD.all(events)].map(({ text }) => text);

interface DeckCard {
  readonly row: Row;
  readonly text: string;
}

export interface Deck {
  readonly source: LinkedTable;
  readonly link: string;
  readonly size: number;
  /** The cards that have not been drawn, in the table's order. */
  readonly left: readonly DeckCard[];
}

const cardsOf = cached((rules: Rules) =>
  cached((table: Table): DeckCard[] =>
    table.rows
      .flatMap((row) => row.next?.rows ?? row)
      .filter(({ cells }) => !cells.every(isBlankCell))
      .map((row) => ({ row, text: rowText(table, row, [...table.columns.keys()], ({ source }) => source, rules) })),
  ),
);

const isGone = (link: string, { tables }: World) => {
  const { note } = splitLink(link);
  return note !== '' && ![note, urlDecoded(note), link.replace(/#[^#]*$/, '')].some((name) => tables.hasNote(name, ''));
};

/**
 * The link under which records know this table. It stays as it was when the table has since gained a block id, or its
 * note has moved. A deck whose note is gone is known again by the cards that were drawn from it.
 */
export function recordedLink({ link, path, table, title }: FoundTable, world: World): string | undefined {
  const decks = drawsIn(world.scene);
  const isSameDeck = (other: string) => {
    if (isGone(other, world)) {
      const drawn = decks.get(other)?.flatMap(cardsIn) ?? [];
      const isNamesake = decksIn(world.scene).some((deck) => deck.link === other && deck.title === title);
      return drawn.length
        ? drawn.every((text) => cardsOf(world.campaign.rules)(table).some((card) => card.text === text))
        : isNamesake;
    }
    if (noteName(splitLink(other).note) !== noteName(splitLink(link).note)) return false;
    return unlessRefused(() => world.tables.find(other, path))?.link === link;
  };
  return decks.has(link) ? link : [...decks.keys()].find(isSameDeck);
}

export function deckAt(ref: TableRef, world: World): Deck {
  if (ref.more ?? ref.dice ?? ref.modifier)
    refuse('syntax', msg('A deck is one table or list, and takes no dice of its own and no modifier.'));
  const { tables, path, scene } = world;
  // The dashboard's buttons hold the recorded link, which leads nowhere once the deck's note has moved.
  const moved =
    drawsIn(scene).has(ref.link) && isGone(ref.link, world)
      ? tables.all().find(({ link }) => recordedLink(tables.find(link, path), world) === ref.link)
      : undefined;
  return deckOf(tables.find(moved?.link ?? ref.link, path, ref.column), world);
}

export function deckOf(source: LinkedTable, world: World): Deck {
  const link = recordedLink(source, world) ?? source.link;
  const gone = new Map<string, number>();
  for (const text of (drawsIn(world.scene).get(link) ?? []).flatMap(cardsIn)) gone.set(text, (gone.get(text) ?? 0) + 1);
  const cards = cardsOf(world.campaign.rules)(source.table);
  // Where several cards have the same text, each draw of that text removes only one of them.
  const left = cards.filter(({ text }) => {
    const count = gone.get(text);
    if (count) gone.set(text, count - 1);
    return !count;
  });
  return { source, link, size: cards.length, left };
}

/** The rows that a record drew. */
export function drawnRows(table: Table, { events, rules }: Entry): Row[] {
  return CARD.all(events).flatMap(({ text }) => cardsOf(rules)(table).find((card) => card.text === text)?.row ?? []);
}

export function cardsLeft({ left, size }: Deck): Message {
  return msg('{left} of {size} {size:card|cards} left', { left: left.length, size });
}

/** Carries decks into the next session: one record for each deck's open draws, and one for its secret draws. */
export function carryDecks(scene: Scene): Carried[] {
  return [...drawsIn(scene).values()].flatMap((draws) =>
    [false, true].flatMap((secret) => {
      const own = draws.filter(({ number }) => scene.secret.has(number) === secret);
      const last = own.at(-1);
      const deck = last && DECK.first(last.events);
      const drawn = own.flatMap(cardsIn).map((text) => DRAWN.of({ text }));
      return deck ? { from: last.number, action: { label: deck.title }, events: [...drawn, deck] } : [];
    }),
  );
}
