import { plainMarks, signed } from '../../1-languages/text';
import type { Rules } from '../rules';
import type { Action, Actor, Term } from './action';
import { formOf, type Clause } from './form';
import { ARITHMETIC, bracketed, printName, quoted } from './syntax';

const joined = (between: string, ...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(between);

export function printPrompt(action: Action, rules: Rules): string {
  const { verb, ref, subject, who, targets, label, flags } = action;
  const { options = [], link = 'vs', motives } = formOf(verb, rules) ?? {};
  // A lone quote after the second side is the label, so motives are printed for both sides or for neither.
  const both = motives !== 'only' && [...who, ...targets].some(({ motive }) => motive !== undefined);
  const list = (actors: readonly Actor[]) =>
    actors.map((actor) => printActor(both ? { motive: '', ...actor } : actor, rules)).join(', ');
  const against = clauseText(action, 'target', rules) ?? list(targets);
  const main = [
    ref === undefined ? '' : `#${ref}`,
    clauseText(action, 'subject', rules) ?? subject,
    list(who),
    against && `${link} ${against}`,
    label === undefined ? '' : quoted(label),
  ];
  const rest = [...options.map((one) => one.print?.(action, rules)), ...flags];
  return joined(', ', joined(' ', `${verb}:`, ...main), ...rest);
}

/** The text of the verb's own clause for its subject or its targets, if the action uses one. */
export function clauseText(action: Action, place: Clause['place'], rules: Rules): string | undefined {
  const clauses = formOf(action.verb, rules)?.clauses?.filter((one) => one.place === place);
  return clauses?.map((one) => one.print?.(action)).find((text) => text !== undefined);
}

export function printActor({ name, count, countDice, terms, motive }: Actor, rules: Rules): string {
  const [times, brackets] = [count !== undefined && `x${count}`, terms && `(${terms.map(printTerm).join(', ')})`];
  return joined(
    ' ',
    countDice,
    name && printName(name, rules),
    times,
    brackets,
    motive !== undefined && quoted(motive),
  );
}

const UNSAFE_TERM = /[,()"[\]`]|\/\/|(?:^|[\s:+-])\d+$|[-:+]$|^[-+]/;

export function printTermName(name: string): string {
  return UNSAFE_TERM.test(plainMarks(name)) || ARITHMETIC.test(plainMarks(name)) ? bracketed(name) : name;
}

export function printTerm(term: Term): string {
  const value = term.value === undefined ? '' : term.signed || term.value < 0 ? signed(term.value) : String(term.value);
  return `${printTermName(term.name)} ${term.dice ?? value}`.trim();
}
