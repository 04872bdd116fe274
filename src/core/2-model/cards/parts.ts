import type { Message } from '../../1-languages/message';
import type { Action } from '../prompts/action';

/** The vocabulary of cards. Modules build these as data, and the pages draw them without knowing any game. */

/** A string is the GM's own text, and is shown as it is. The page translates a message. */
export type Wording = string | Message;

export type Tone = 'good' | 'bad' | 'mixed' | 'plain';

export interface Die {
  readonly sides: number;
  readonly face: number;
  /** A Fate die, drawn as its sign. */
  readonly fudge?: boolean;
  /** The die did not count, like the lower dice of a pool. */
  readonly spare?: boolean;
  /** The outcome of this die, where a record has several outcomes. */
  readonly tone?: Tone;
}

/** The commands that a page may run, after `rollbook.` */
export const PAGE_COMMANDS = [
  'newCampaign',
  'playAdventure',
  'newCharacter',
  'openExample',
  'chooseScene',
  'rollOnTable',
] as const;

/** A button plays its action, runs its command, or shows what it `opens`. With none of these it is a name with a hint. */
export interface Button {
  readonly label: Wording;
  readonly action?: Action;
  /** The newest record of the thread that the action continues, so that a stale click is refused. */
  readonly follows?: number;
  /** Before the action is played, the GM is asked what differs this time. */
  readonly details?: boolean;
  readonly opens?: readonly CardPart[];
  /** The panel that the button opens stays open after a roll. */
  readonly stays?: boolean;
  /** The name of someone with no sheet, for whom the button creates a sheet. */
  readonly keeps?: string;
  /** A record, and the prompt with which to correct it. */
  readonly corrects?: { readonly number: number; readonly text: string };
  readonly command?: (typeof PAGE_COMMANDS)[number];
  readonly hint?: Wording;
  readonly primary?: boolean;
  /** A codicon drawn in place of the label. */
  readonly icon?: string;
}

export interface Buttons {
  readonly kind: 'buttons';
  readonly buttons: readonly Button[];
  /** Draws the buttons small and round, to fit a long row. */
  readonly chips?: boolean;
}

export interface Words {
  readonly kind: 'words';
  readonly text: Wording;
  /** A bold run-in head, such as the name of a value or of an action. */
  readonly lead?: Wording;
  /** `badge` is a coloured pill. */
  readonly look?: 'dim' | 'strong' | 'big' | 'quote' | 'badge' | 'heading';
  readonly tone?: Tone;
  readonly hint?: Wording;
}

/** A number that play changes. `meterPart` builds one. */
export interface Meter {
  readonly kind: 'meter';
  readonly look: 'pips' | 'boxes' | 'clock' | 'number';
  /** For screen readers and tooltips, so it says whose it is: "Health of Nix". */
  readonly name: Wording;
  /** The text beside the meter. */
  readonly label?: Wording;
  readonly value: number;
  readonly max?: number;
  /** How many parts make a box. */
  readonly per?: number;
  readonly tone?: Tone;
  /** For each value from 0 up, the action that sets the meter to that value. */
  readonly set?: readonly Action[];
  readonly less?: Action;
  readonly more?: Action;
  /** The parts that a click on the number opens, such as a field for a larger amount. */
  readonly opens?: readonly CardPart[];
}

/** Statuses and effects. */
export interface Tags {
  readonly kind: 'tags';
  readonly tags: readonly { readonly name: Wording; readonly text?: Wording; readonly clear?: Action }[];
}

export interface CardGroup {
  readonly kind: 'group';
  /** `row` wraps, `columns` are of equal width, and `stack` goes down. A stat `block` holds a table of `scores`. */
  readonly layout: 'row' | 'columns' | 'stack' | 'block' | 'scores';
  /** The group's name for screen readers. */
  readonly name?: Wording;
  readonly parts: readonly CardPart[];
}

/**
 * What an option or a field adds to an action. Flags and terms are appended, and other fields replace the action's.
 * An actor is merged with the action's actor of the same name, or else appended. An unnamed actor means the first.
 */
export type Addition = Partial<Action> & { readonly [field: string]: unknown };

/** Where a field's text goes. `of` is `who`, `targets`, or a verb's own field that holds one actor. */
export type FieldSlot =
  | { readonly number: string }
  | { readonly text: string }
  /** The text is a number, and becomes a term's value. With `each`, everyone who rolls gets the term. */
  | { readonly of: string; readonly term: string; readonly signed?: boolean; readonly each?: boolean }
  /** The text is a number or dice to add to the named value, or take from it. A typed minus always takes. */
  | { readonly change: string; readonly sign: '+' | '-' }
  /** The text follows this keyword as one term. With `list`, commas make several terms. */
  | { readonly keyword: string; readonly list?: boolean }
  | { readonly of: string; readonly as: 'name' | 'motive' }
  /** The text goes between these two to make a prompt, and the rest of the form is added to that: `['combat: ', '']`. */
  | { readonly prompt: readonly [string, string] };

/**
 * An action in the making. The options and fields inside it add to `action`, in their order.
 * What the GM picked or typed stays until the action is recorded, and is then forgotten unless it is `kept`.
 */
export interface CardForm {
  readonly kind: 'form';
  /** The form's id, unique on its card. A new id starts a fresh draft. */
  readonly id: string;
  readonly action: Action;
  readonly follows?: number;
  readonly parts: readonly CardPart[];
  /** A line on how to choose among the options that play the form. Pointing at one shows its hint and odds instead. */
  readonly guide?: Wording;
  /** The label of a button that plays the form. Enter in a field does so too. */
  readonly submit?: Wording;
  /** On a roster, a click on someone of the other side plays the form against that person. */
  readonly aimed?: boolean;
}

export interface CardOption {
  readonly label: Wording;
  /** Shown in bold after the label: `+2`. */
  readonly value?: string;
  readonly hint?: Wording;
  readonly adds?: Addition;
  /** The option starts out picked. */
  readonly on?: boolean;
  /** A click plays the form at once, with this option. Pointing at it shows its odds. */
  readonly plays?: boolean;
  /** Parts that show and count only while the option is picked: a move's stats, a helper's backgrounds. */
  readonly parts?: readonly CardPart[];
}

/** A row of chips in a form. */
export interface CardOptions {
  readonly kind: 'options';
  /** An id that is unique in the form. */
  readonly id: string;
  /** The row's name for screen readers. With `captioned` it is shown too. */
  readonly name: Wording;
  readonly captioned?: boolean;
  /** How many options may be picked: `one`, `any`, or an exact number, of which the last pick plays the form. */
  readonly pick: 'one' | 'any' | number;
  /** Where `pick` is a number, an option may be picked more than once. Its terms then end in `x2`. */
  readonly repeats?: boolean;
  /** Where `pick` is `one`, draws a drop-down list in place of chips. */
  readonly list?: boolean;
  /** Where `pick` is `one`, a second click leaves the option picked. */
  readonly needed?: boolean;
  /** On a hero's line, each label is cut to its first letters. */
  readonly abbreviated?: boolean;
  readonly kept?: boolean;
  readonly options: readonly CardOption[];
}

export interface CardField {
  readonly kind: 'field';
  /** An id that is unique in the form. */
  readonly id: string;
  readonly name: Wording;
  readonly placeholder?: Wording;
  readonly value?: string;
  readonly into: FieldSlot;
  /** The form cannot be played while this field is empty. */
  readonly needed?: boolean;
  readonly kept?: boolean;
}

/** What a module adds to a person. They are one line until they are picked, and then all of this is shown. */
export interface PersonParts {
  /** The parts at the end of the person's line, such as health and icon buttons. */
  readonly head?: readonly CardPart[];
  /** The forms and buttons that start the person's rolls. The collapsed line offers the first options of each form. */
  readonly rolls?: readonly CardPart[];
  /** The person's present troubles. The collapsed line shows the tags, the buttons and the marked boxes. */
  readonly state?: readonly CardPart[];
  /** The rest of the person's card: items, empty tracks, a stat block. */
  readonly more?: readonly CardPart[];
}

export interface Person extends PersonParts {
  readonly name: string;
}

export interface Fighter extends Person {
  /** The person's side in a fight. It is missing outside one. */
  readonly side?: 'party' | 'foes';
  /** It is this person's turn. */
  readonly turn?: boolean;
  readonly acted?: boolean;
  readonly down?: boolean;
  /** An ally who has not taken part yet, and is drawn as a chip instead of a row. */
  readonly aside?: boolean;
}

/** The party or a fight, with a line for each person in the order given. */
export interface Roster {
  readonly kind: 'roster';
  readonly fighters: readonly Fighter[];
}

export type CardPart = Buttons | Words | Meter | Tags | CardGroup | CardForm | CardOptions | CardField | Roster;

export interface Card {
  /** The kind of card, such as `task` or `clocks`. Together with `number`, it identifies the card. */
  readonly kind: string;
  /** The record that opened the card's thread. */
  readonly number?: number;
  /** The thread's newest record, which orders the cards. */
  readonly last?: number;
  readonly title: Wording;
  readonly status?: Wording;
  readonly label?: string;
  readonly secret?: boolean;
  /**
   * A `due` card stands in the fixed head. An `always` card is drawn whole, and so is the latest `playing` card.
   * Every other card is one line until it is clicked, and the `past` lines are folded away.
   */
  readonly rank: 'due' | 'always' | 'playing' | 'waiting' | 'past';
  /** The next step, offered while the card is one line. */
  readonly step?: Button;
  readonly parts: readonly CardPart[];
}
