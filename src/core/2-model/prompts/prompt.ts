import { Refusal, type Problem, type Span } from '../../1-languages/problem';
import { NO_RULES, type Rules } from '../rules';
import { type Action, type Actor, type Term } from './action';
import type { Form, Token } from './form';
import { formIn, PromptParser } from './parser';

export interface Prompt {
  readonly action?: Action;
  readonly problem?: Problem;
  /** Where the problem is, and the parts that were understood. Both count from the start of the prompt. */
  readonly at?: Span;
  readonly tokens: readonly Token[];
  /** The prompt is written for another tool. */
  readonly foreign?: boolean;
}

export const verbOf = (text: string, rules: Rules) => formIn(text, rules)?.verb;

export function parsePrompt(text: string, rules: Rules): Prompt {
  return new ParsedPrompt(text, rules);
}

/** Only the editor's help needs tokens, and a note has thousands of prompts, so they come from a second parse. */
class ParsedPrompt implements Prompt {
  readonly action?: Action;
  readonly problem?: Problem;

  constructor(
    private readonly text: string,
    private readonly rules: Rules,
  ) {
    const result = new PromptParser(text, rules).attempt();
    if (result instanceof Refusal) this.problem = result.problem;
    else this.action = result;
  }

  get at(): Span | undefined {
    if (!this.problem) return undefined;
    const parser = new PromptParser(this.text, this.rules, {}, []);
    parser.attempt();
    return parser.at ?? { from: 0, to: this.text.length };
  }

  get tokens(): readonly Token[] {
    const parser = new PromptParser(this.text, this.rules, {}, []);
    const again = parser.attempt();
    if (!this.action || again instanceof Refusal) return parser.tokens;
    // Callers compare actors by identity, so the second parse's actors are swapped for the action's own.
    const [own, others] = [this.action, again].map(({ who, targets }) => [...who, ...targets]);
    return parser.tokens.map((token) =>
      token.actor ? { ...token, actor: own?.[others?.indexOf(token.actor) ?? -1] ?? token.actor } : token,
    );
  }
}

/** Reads a list of terms, such as `rope +1, smith`, as if it stood in a prompt's brackets. */
export function readTerms(text: string, dice: Form['dice'] = false): Term[] {
  return new PromptParser(`x (${text})`, NO_RULES, { dice }).loneActor().terms ?? [];
}

/** Reads a name and its brackets, such as `Mira (rope +1)`, outside any prompt. */
export function readActor(text: string, rules: Rules): Actor {
  return new PromptParser(text, rules).loneActor();
}
