import type { Message } from '../../1-languages/message';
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
  /** The text that the pattern matches next, without moving past it. */
  peek(pattern: RegExp): string | undefined;
  take(pattern: RegExp, role?: Token['role']): string | undefined;
  /** Takes a name and its brackets, such as `Mira (rope +1)`. */
  actor(): Actor | undefined;
  number(text: string | undefined): number;
  fail(message: Message, at?: Span): never;
}

/** A verb's own syntax for its subject or its targets, such as the difficulty in `vs 13`. */
export interface Clause<A extends Action = Action> {
  readonly place: 'subject' | 'target';
  /** Reads the clause, and says whether it was there. If it was not, no text is taken. */
  read(reader: PromptReader, action: A): boolean;
  /** Prints the clause. It is needed only where `read` sets a field that the shared grammar does not print. */
  print?(action: A): string | undefined;
}

/** What may follow a comma in a prompt. An option with no `read`, such as `secret`, only adds its name to the flags. */
export interface PromptOption<A extends Action = Action> {
  readonly name: string;
  /** What completion offers, where that is not the name. */
  readonly example?: string;
  /** A regular expression for the option's start, with no capturing group. By default the option's name alone. */
  readonly pattern?: string;
  /** A pattern that finds this option at the end of a name, where the GM forgot its comma. */
  readonly inName?: string;
  /** Reads the rest of the option into the action. `matched` is the text that `pattern` matched. */
  read?(matched: string, reader: PromptReader, action: A): void;
  print?(action: A, rules: Rules): string | undefined;
}

/** What may follow a verb. Every verb also takes a label, `secret` and `overrule`. */
export interface Form<A extends Action = Action> {
  readonly ref?: boolean;
  readonly subject?: boolean;
  /** How many people follow the verb. With `terms`, only brackets follow it, as in `retry: (crowbar +1)`. */
  readonly who?: 'one' | 'many' | 'terms';
  /** The names may be counted: `Ghoul x3`. */
  readonly counts?: boolean;
  /** A value in brackets may be dice: `(health 2d6)`. With `typed`, words may follow the dice: `damage d8 fire`. */
  readonly dice?: boolean | 'typed';
  readonly link?: 'vs' | 'on' | 'from';
  readonly targets?: 'one' | 'many' | 'terms';
  /** A quote after each side is that side's motive. With `only`, the verb takes no label, so a lone quote is one too. */
  readonly motives?: 'paired' | 'only';
  readonly clauses?: readonly Clause<A>[];
  readonly options?: readonly PromptOption<A>[];
}

export const FORMS = new Hook<readonly [verb: string, form: Form]>();

export const SHARED_OPTIONS: PromptOption[] = ['secret', 'overrule'].map((name) => ({ name, inName: `${name}$` }));

/** Each verb's form. Where modules share a verb, it has the clauses and options of all of them. */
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
  const played = FORMS.played(campaign).filter(([word]) => word === verb);
  const own = [...SHARED_OPTIONS, ...played.flatMap(([, { options = [] }]) => options)];
  // A verb of another game was typed on purpose, so it keeps all its options.
  return optionsOf(verb, campaign.rules).filter((option) => !played.length || own.includes(option));
}

export function optionPattern({ name, pattern }: PromptOption): string {
  return pattern ?? String.raw`${name.replaceAll(' ', String.raw`\s+`)}(?=\s*(?:[,"]|$))`;
}
