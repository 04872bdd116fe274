import { msg, type Message } from '../../1-languages/message';
import type { Span } from '../../1-languages/problem';
import { Hook, type Playing, type Rules } from '../rules';
import type { Action, Actor } from './action';

export interface Token extends Span {
  readonly role: 'verb' | 'ref' | 'subject' | 'name' | 'term' | 'keyword' | 'number' | 'label' | 'option';
  readonly text: string;
  /** The person whom this name or term belongs to. */
  readonly actor?: Actor;
}

/** The parser, as a verb's own clause or option uses it. Patterns are sticky, and meet the text with plain marks. */
export interface PromptReader {
  readonly rules: Rules;
  readonly tokens: readonly Token[];
  /** The text that `take` would give. */
  peek(pattern: RegExp): string | undefined;
  take(pattern: RegExp, role?: Token['role']): string | undefined;
  /** A name with its brackets. */
  actor(): Actor | undefined;
  number(text: string | undefined): number;
  fail(message: Message, at?: Span): never;
}

/** Something of a verb's own that may stand in the place of its subject or of its targets. */
export interface Clause<A extends Action = Action> {
  readonly place: 'subject' | 'target';
  /** Reads the clause, and says whether it was there. If it was not, no text is taken. */
  read(reader: PromptReader, action: A): boolean;
  /** Needed only where the clause sets a field of its own. */
  print?(action: A): string | undefined;
}

/** What may follow a comma. With no `read` it is a flag. */
export interface PromptOption<A extends Action = Action> {
  readonly name: string;
  /** What completion offers, where that is not the name. */
  readonly example?: string;
  /** A regular expression for the option's start, with no capturing group. By default the option's name alone. */
  readonly pattern?: string;
  /** The source of a pattern for a name that ends in this option because its comma was forgotten. */
  readonly inName?: string;
  /** `matched` is what the pattern took. */
  read?(matched: string, reader: PromptReader, action: A): void;
  print?(action: A, rules: Rules): string | undefined;
}

/** What may follow a verb. Every verb also takes a label, `secret` and `overrule`. */
export interface Form<A extends Action = Action> {
  readonly ref?: boolean;
  readonly subject?: boolean;
  /** `terms` is brackets with no name before them. */
  readonly who?: 'one' | 'many' | 'terms';
  /** The names may be counted: `Ghoul x3`. */
  readonly counts?: boolean;
  /** A value in brackets may be dice: `(health 2d6)`. With `typed`, words may follow the dice: `damage d8 fire`. */
  readonly dice?: boolean | 'typed';
  readonly link?: 'vs' | 'on' | 'from';
  readonly targets?: 'one' | 'many' | 'terms';
  /** A quote after each side. `only`: every quote is a motive, and the verb takes no label. */
  readonly motives?: 'paired' | 'only';
  readonly clauses?: readonly Clause<A>[];
  readonly options?: readonly PromptOption<A>[];
}

export const FORMS = new Hook<readonly [verb: string, form: Form]>();

export const SHARED_OPTIONS: readonly PromptOption[] = ['secret', 'overrule'].map((name) => ({
  name,
  inName: `${name}$`,
}));

/** Several modules may share a verb, whose form is then all that any of them takes. */
const merged = FORMS.derive((all) => {
  const forms = new Map<string, Form & { readonly verb: string }>();
  for (const [verb, form] of all) {
    const { clauses = [], options = SHARED_OPTIONS, ...rest } = forms.get(verb) ?? {};
    forms.set(verb, {
      ...rest,
      ...form,
      verb,
      clauses: [...new Set([...clauses, ...(form.clauses ?? [])])],
      options: [...new Set([...options, ...(form.options ?? [])])],
    });
  }
  return forms;
});

export function formOf(verb: string, rules: Rules) {
  return merged(rules).get(verb);
}

export function verbWords(rules: Rules): string[] {
  return [...merged(rules).keys()];
}

/** A verb's own options first, and then the options that every verb takes. */
export function optionsOf(verb: string, rules: Rules): PromptOption[] {
  return [...(formOf(verb, rules)?.options ?? []).filter((one) => !SHARED_OPTIONS.includes(one)), ...SHARED_OPTIONS];
}

/** The options that the campaign's own games and tools give a verb. */
export function offeredOptions(verb: string, campaign: Playing): PromptOption[] {
  const played = FORMS.played(campaign).flatMap(([word, { options = [] }]) => (word === verb ? options : []));
  const isOwn = (option: PromptOption) => SHARED_OPTIONS.includes(option) || played.includes(option);
  // A verb of another game was typed on purpose, so it keeps all its options.
  return optionsOf(verb, campaign.rules).filter(
    (option) => isOwn(option) || !FORMS.played(campaign).some(([word]) => word === verb),
  );
}

export function optionPattern({ name, pattern }: PromptOption): string {
  return pattern ?? String.raw`${name.replaceAll(' ', String.raw`\s+`)}(?=\s*(?:[,"]|$))`;
}

/** An option that lists people with brackets: `, keeping Oda (weapon d8) and Ogre (ac 11)`. It sets the field of its name. */
export function peopleOption<K extends string>(
  name: K,
  print: (actor: Actor, rules: Rules) => string,
): PromptOption<Action & Partial<Record<K, Actor[]>>> {
  return {
    name,
    pattern: String.raw`${name}\s(?=[^,]*\()`,
    read(_matched, reader, action) {
      const all: Actor[] = [];
      do {
        const actor = reader.actor();
        all.push(actor?.name ? actor : reader.fail(msg('A name must follow “{text}”.', { text: name })));
      } while (reader.take(/and\s/iy, 'keyword'));
      Object.assign(action, { [name]: all });
    },
    print: (action, rules) =>
      action[name]?.length ? `${name} ${action[name].map((actor) => print(actor, rules)).join(' and ')}` : undefined,
  };
}

/** An option that names someone: `, helped by Bram (smith)`. `print` is `printActor` of the field that `set` sets. */
export function personOption<A extends Action>(
  name: string,
  set: (action: A, actor: Actor) => void,
  print: (action: A, rules: Rules) => string | undefined,
): PromptOption<A> {
  return {
    name,
    pattern: String.raw`${name.replaceAll(' ', String.raw`\s+`)}\b`,
    read(_matched, reader, action) {
      const at = reader.tokens.at(-1);
      const actor = reader.actor();
      if (!actor?.name) return reader.fail(msg('A name must follow “{text}”.', { text: name }), at);
      set(action, actor);
    },
    print: (action, rules) => ((who) => who && `${name} ${who}`)(print(action, rules)),
  };
}
