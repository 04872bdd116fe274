import type { Message } from '../../1-languages/message';
import type { Campaign, Character } from '../campaign/campaign';
import type { Action } from '../prompts/action';
import type { Change, Value } from '../records/change';
import type { Entry, Event } from '../records/event';
import { Hook, type Rules } from '../rules';
import type { Line } from './line';
import { verbFor, type Verb } from './verb';

/** How a module's records are put into words, and how much of them the players get. They get nothing by default. */
export interface Story {
  readonly verbs?: readonly VerbStory[];
  readonly lines?: readonly LineStory[];
  /** Sums up one of this module's threads for the recap. `cast` is its participants at the session's end. */
  summary?(
    records: readonly Entry[],
    heroNamed: (name: string) => Character | undefined,
    cast: readonly Character[],
  ): Sentence | undefined;
  /** A change as a clause, if it is to one of this module's values. `what` names the value, and its owner if need be. */
  change?(change: Change, what: Message, rules: Rules): Message | undefined;
  /** Names that the players never get, in this record or anywhere, such as a secret track's. */
  secretNames?(campaign: Campaign, entry: Entry): readonly string[];
  /** The rolls in a record that could succeed or fail. */
  luck?(entry: Entry): readonly Try[];
  /** The values that a campaign's recap draws from session to session. */
  gauges?(campaign: Campaign): readonly Gauge[];
}

/** A sentence is "lead: clause; clause." Both are in the present tense, with no full stop. */
export interface VerbStory<A extends Action = Action> {
  readonly verb: Verb<A>;
  /**
   * The sentence's opening: who does what, and how it comes out. By default it is the verb's title. It holds no label
   * and no number from the lines, since players may get it where those are secret. It may be left out.
   */
  lead?(action: A, lines: readonly Event[]): Message | undefined;
  /** `screen` shows the verb's open records as the latest roll, and `recap` tells them in the recap as well. */
  readonly seen?: 'screen' | 'recap';
  /** The recap tells the record even within a thread, whose other records are only summed up. */
  readonly standsOut?: boolean;
  /** The recap tells the record only where its prompt names a hero. */
  readonly needsHero?: boolean;
  /** The prompt names a thing and not a person, so the recap does not ask whether the name is a hero's. */
  readonly namesThing?: boolean;
}

interface LineStory<E extends Event = Event> {
  readonly line: Line<E>;
  /** The line as a clause of its record's sentence, unless the opening has said it. By default, the line's text. */
  clause?(event: E, action: Action, rules: Rules): Message | undefined;
  /** The clause with its dice, bonus and target, for the GM alone. */
  worked?(event: E): Message | undefined;
  /**
   * When the players get the line's clause. With `always` it must hold no number. With `heroes` they get it only for a
   * hero, in a record that no secret bore on. `outcome` is like `heroes`, but `lead` always gets the line, and the
   * recap tells only the lead.
   */
  readonly seen?: 'always' | 'heroes' | 'outcome';
}

export interface Sentence {
  readonly lead?: Message;
  readonly clauses: readonly Message[];
}

export interface Try {
  /** Whom the line is about. By default, whoever the record or its thread names first. */
  readonly who?: string;
  readonly chance: number;
  readonly succeeded: boolean;
  readonly d20?: number;
}

interface Gauge {
  readonly name: Message;
  /** The value's name in a change. */
  readonly key: string;
  /** The top of the value's scale, for a hero who has the value. */
  max(hero: Character): number | undefined;
  amount?(value: Value): number;
}

export const STORIES = new Hook<Story>();

/** `verbStory` and `lineStory` check the types of a story's functions against its own verb or line. */
export function verbStory<A extends Action>(verb: Verb<A>, story: Omit<VerbStory<A>, 'verb'>): VerbStory {
  return { verb, ...story };
}

export function lineStory<E extends Event>(line: Line<E>, story: Omit<LineStory<E>, 'line'>): LineStory {
  return { line, ...story };
}

const byVerb = STORIES.derive((all) => new Map(all.flatMap(({ verbs = [] }) => verbs.map((one) => [one.verb, one]))));
const byKind = STORIES.derive(
  (all) => new Map(all.flatMap(({ lines = [] }) => lines.map((one) => [one.line.kind, one]))),
);

export function storyOfVerb(action: Action, rules: Rules): VerbStory | undefined {
  return byVerb(rules).get(verbFor(action, rules));
}

export function storyOfLine({ kind }: Event, rules: Rules): LineStory | undefined {
  return byKind(rules).get(kind);
}
