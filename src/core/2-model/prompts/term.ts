import { dicePieces, isDiceTerm } from '../../1-languages/formulas/dice-text';
import { withinLimit } from '../../1-languages/limits';
import type { Span } from '../../1-languages/problem';
import { oneLine, plainMarks } from '../../1-languages/text';
import type { Term } from './action';
import { ARITHMETIC, BRACKETED, readName } from './syntax';

/** A term with the span of its name, or of the whole term where it has no name. */
interface WrittenTerm extends Span {
  readonly term: Term;
}

const ANY_BRACKETED = new RegExp(BRACKETED, 'g');
/** Replaces each name that stands in `[[ ]]`. */
const withNames = (text: string, put: (name: string) => string) =>
  text.includes('[[') ? text.replace(ANY_BRACKETED, put) : text;
/** The name before a term's dice: the `weapon` of `weapon d8 + 1`. */
const BEFORE_DICE = /^(?:[\p{L}_][^-+*/(){}]*?(?::?\s+|(?=[-+*/])))??(?=[-+*/({]|\d*[dкд][\d%f(]|\d+\s*[-+*])/iu;
/** `1d8 + 1 slashing`, as stat blocks put it. */
const DICE_THEN_WORDS = /^(\d*[dкд]\d+(?:\s*[-+]\s*(?:\d*[dкд])?\d+)*)\s+(\p{L}{3}[\p{L} ]*)$/iu;
/** Matches dice that count the word after them, as in `add d4 Rats`. */
const DICE_AS_COUNT = /d\d+(?: ?[-+] ?\d+)?\s+\p{L}{2}/iu;

/** Gives nothing if the text is arithmetic and the verb takes no dice. */
export function readTerm(typed: string, takesDice: boolean | 'typed' = false): WrittenTerm | undefined {
  const plain = plainMarks(typed);
  const named = (from: number, to: number, dice?: string): WrittenTerm => {
    const name = checkedName(withNames(typed.slice(from, to), readName));
    return { from, to: name ? to : typed.length, term: dice ? { name, dice: oneLine(dice) } : { name } };
  };
  if (takesDice) {
    const masked = withNames(plain, (whole) => '_'.repeat(whole.length));
    const [, dice, words = ''] = DICE_THEN_WORDS.exec(masked) ?? [];
    if (dice) return named(typed.length - words.length, typed.length, dice);
    if (dicePieces(masked, true).some(isDiceTerm) && (takesDice === 'typed' || !DICE_AS_COUNT.test(masked))) {
      const split = BEFORE_DICE.exec(masked)?.[0].length ?? 0;
      return named(0, typed.slice(0, split).search(/:?\s*$/), plain.slice(split));
    }
  }
  const after = /\d$/.test(plain) ? /(?:^|:?\s+|:|(?=[+-])|(?<=\]\]))(?:([+-])\s*)?(\d+)$/.exec(plain) : null;
  const before = after ? null : /^([+-])\s*(\d+)\s+/.exec(plain);
  const from = before?.[0].length ?? 0;
  const to = after?.index ?? typed.length;
  if (ARITHMETIC.test(withNames(plain.slice(from, to), () => '_'))) return undefined;
  const [written, number] = [named(from, to), after ?? before];
  if (number) written.term.value = checkedNumber(`${number[1] ?? ''}${number[2]}`);
  if (number?.[1]) written.term.signed = true;
  return written;
}

export function checkedName(text: string): string {
  withinLimit('nameLength', text.length);
  return oneLine(text);
}

export function checkedNumber(text: string): number {
  return withinLimit('number', parseInt(text, 10)) + 0;
}
