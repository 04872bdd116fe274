import type { Button, Card, CardPart, Die, Person, Tone, Wording } from './parts';

/** What the extension sends to the dashboard and to the players' screen. */

export interface OddsView {
  readonly text: string;
  readonly hint?: string;
  readonly bar?: readonly { readonly label: string; readonly chance: number; readonly tone: Tone | 'worst' | 'best' }[];
  readonly problem?: boolean;
}

export interface RecordView {
  readonly number: number;
  readonly title: string;
  readonly label?: string;
  /** The whole record in plain words, without its label. */
  readonly sentence: string;
  /** The outcome alone. */
  readonly result: string;
  readonly tone: Tone;
  readonly dice: readonly Die[];
  /** How many more dice there are than are drawn. */
  readonly moreDice: number;
  readonly secret?: boolean;
  /** The names in the record that have no sheet, each of which can be kept as an NPC. */
  readonly extras?: readonly string[];
}

export interface Snapshot {
  readonly view: 'dashboard';
  /** The session note's URI. Every message from the page names it, so a click acts on the note that it was drawn for. */
  readonly noteKey?: string;
  readonly note?: string;
  /** The heading that the next record will go under. */
  readonly heading?: string;
  readonly campaign: boolean;
  readonly problems: readonly { readonly text: string; readonly path: string; readonly line: number }[];
  /** The parts that hold for the whole scene, which are drawn at the top of the dashboard. */
  readonly status: readonly CardPart[];
  /** What the latest result means at the table. */
  readonly meaning?: Wording;
  /** The buttons that follow up or amend the latest record. */
  readonly offers: readonly CardPart[];
  readonly cards: readonly Card[];
  /** The heroes who have no row in a fight. */
  readonly party: readonly Person[];
  readonly starts: readonly Button[];
  /** The records for the log, newest first. */
  readonly log: readonly RecordView[];
}

/** This is built separately from the dashboard's snapshot, and only from what the players may see. */
export interface PlayerSnapshot {
  readonly view: 'players';
  readonly status: readonly CardPart[];
  readonly cards: readonly Card[];
  readonly party: readonly (Person & { readonly portrait?: string })[];
  readonly latest?: ShownRoll;
  /** What the GM has put up, which fills the screen. */
  readonly shown?: { readonly paragraphs: readonly string[]; readonly picture?: string };
}

export interface ShownRoll extends Pick<RecordView, 'tone' | 'dice' | 'moreDice'> {
  /** How many open rolls there have been. The record's own number would show that there were secret ones. */
  readonly count: number;
  readonly headline: string;
  readonly detail?: string;
}
