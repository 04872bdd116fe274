import { msg } from '../../1-languages/message';
import { Refusal, type Span } from '../../1-languages/problem';
import { RESUME, verbsNamed } from '../module/verb';
import { action, type Action } from '../prompts/action';
import { readBrackets, readDiceSpan, readRandomnessSpan } from '../prompts/foreign';
import { parsePrompt, verbOf, type Prompt } from '../prompts/prompt';
import type { Rules } from '../rules';

/** A prompt in running text. The span covers its backticks or brackets, and `at` is where the prompt's own text starts. */
export interface InlinePrompt extends Span {
  readonly at: number;
  readonly text: string;
  readonly prompt: Prompt;
}

/** The prompt in a code span. With `inNote`, code that only happens to start with a verb, such as `order: desc`, is none. */
export function readSpan(text: string, rules: Rules, inNote = false): Prompt | undefined {
  const word = verbOf(text, rules);
  if (!word || word === RESUME) return readDiceSpan(text) ?? readRandomnessSpan(text);
  const isOther =
    inNote && verbsNamed(word, rules).some((verb) => verb.isOtherCode?.(text.slice(text.indexOf(':') + 1)));
  return isOther ? undefined : parsePrompt(text, rules);
}

/** What Quick Roll and macros take: a prompt, another tool's roll, or bare dice. */
export function readTyped(typed: string, rules: Rules): Prompt {
  const text = typed.trim().replace(/^`+(.*?)`+$/s, '$1');
  const brackets = /^\[\[(.*)\]\](?:\{(.*)\})?$/.exec(text);
  const known = readSpan(text, rules) ?? (brackets && readBrackets(brackets[1] ?? '', brackets[2]));
  if (known) return known;
  if (verbOf(text, rules))
    return { tokens: [], problem: { code: 'syntax', message: msg('Only Next Session writes “resume:” records.') } };
  const isRoll =
    /^(?:[-+(\d{[]|[dкд][\d%f(])/i.test(text) ||
    verbsNamed('roll', rules).some((verb) => verb.takes?.(action('roll', { subject: text })));
  return parsePrompt(isRoll ? `roll: ${text}` : text, rules);
}

export function readAction<A extends Action = Action>(typed: string, rules: Rules): A {
  const prompt = readTyped(typed, rules);
  if (prompt.problem) throw new Refusal(prompt.problem);
  return (prompt.action ?? action('roll')) as A;
}

const MARK = /\\[^]|`+|<!--|%%|\[\[/g;
const BRACKETS = /\[\[((?:\[\[[^\n[\]]*\]\]|\[[^\n[\]]*\]|[^\n[\]]){1,400})\]\](?:\{([^\n{}]*)\})?/y;

export const mayHoldPrompt = (text: string) => text.includes('`') || text.includes('[[');

/** Finds the prompts in one paragraph, heading or table cell. Comments and other code spans hold none. */
export function findPrompts(text: string, rules: Rules): readonly InlinePrompt[] {
  const found: InlinePrompt[] = [];
  const unclosed: string[] = [];
  MARK.lastIndex = 0;
  for (let mark = MARK.exec(text); mark; mark = MARK.exec(text)) {
    const { 0: opener, index: from } = mark;
    const at = MARK.lastIndex;
    if (opener.startsWith('\\') || unclosed.includes(opener)) continue;
    if (opener === '[[') {
      BRACKETS.lastIndex = from;
      const [whole, inner = '', label] = BRACKETS.exec(text) ?? [];
      const prompt = whole && text[from - 1] !== '!' && readBrackets(inner, label);
      if (prompt) found.push({ from, to: from + whole.length, at, text: inner, prompt });
      if (whole) MARK.lastIndex = from + whole.length;
      continue;
    }
    const isCode = opener.startsWith('`');
    const end = isCode ? closingTicks(text, opener, at) : text.indexOf(opener === '%%' ? '%%' : '-->', at);
    if (end < 0) {
      unclosed.push(opener);
      continue;
    }
    MARK.lastIndex = end + (opener === '<!--' ? 3 : opener.length);
    if (!isCode) continue;
    // A line break in a span, and any quote marks after it, become spaces, so that offsets stay right.
    const typed = text.slice(at, end);
    const code = typed.includes('\n') ? typed.replace(/\n[ \t>]*/g, (gap) => ' '.repeat(gap.length)) : typed;
    const prompt = readSpan(code, rules, true);
    if (prompt) found.push({ from, to: end + opener.length, at, text: code, prompt });
  }
  return found;
}

const TICKS = /`+/g;

function closingTicks(text: string, ticks: string, from: number): number {
  TICKS.lastIndex = from;
  for (let run; (run = TICKS.exec(text));) if (run[0] === ticks) return run.index;
  return -1;
}
