import { plainMarks } from '../text';

/** Dice notation with names and formulas in it: `(stat + 1)d6`, `d(stat)!`, `d20 + dex`. */

/** One term of dice. Each of its parts is plain notation, or a formula in brackets. */
export interface DiceTerm {
  readonly count: string;
  readonly sides: string;
  readonly rules: readonly string[];
}

export type DicePiece = string | DiceTerm | { readonly name: string; readonly owner?: string };

const WORD = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*`;
const NAME = new RegExp(String.raw`(?:(${WORD})\.)?(${WORD})`, 'uy');
const SIDES = /\d+|%|f(?:\.[12])?/y;
const RULE = /!!?p?o?|[kd][hl]?|ro?|uo?|c[sf]|s[ad]?|min|max|f|\d+/y;
const COMPARISON = /\s*(?:[<>]=?|<>|=)\s*(?:-?\d+)?/y;

/** Splits a text into dice, names and other marks. With `compares`, a `>= 8` after dice counts their successes. */
export function dicePieces(typed: string, compares: boolean): DicePiece[] {
  const text = plainMarks(typed).toLowerCase();
  const pieces: DicePiece[] = [];
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match ?? undefined;
  };
  const brackets = () => {
    for (let end = at, depth = 0; text[at] === '(' && end < text.length; end++) {
      depth += text[end] === '(' ? 1 : text[end] === ')' ? -1 : 0;
      if (!depth) return text.slice(at, (at = end + 1));
    }
    return undefined;
  };
  const rules = () => {
    const found: string[] = [];
    for (;;) {
      const next =
        (take(RULE) ?? (compares ? take(COMPARISON) : undefined))?.[0] ?? (found.length ? brackets() : undefined);
      if (!next) return found;
      found.push(next);
    }
  };
  const term = (): DiceTerm | undefined => {
    const start = at;
    const count = take(/\d+/y)?.[0] ?? brackets() ?? '';
    const sides = take(/[dкд]/y) && (take(SIDES)?.[0] ?? brackets());
    const found = sides ? { count, sides, rules: rules() } : undefined;
    if (found && !take(/[\p{L}_]/uy)) return found;
    at = start;
    return undefined;
  };
  while (at < text.length) {
    const dice = term();
    const [word, owner, name] = (dice ? undefined : take(NAME)) ?? [];
    // Words such as `floor` and `and` stay as text, since they name no value.
    const isMark = word && (/^\s*\(/.test(text.slice(at)) || /^(?:and|or|not|x\d*)$/.test(word));
    if (word) pieces.push(isMark ? word : { owner, name: String(name) });
    else pieces.push(dice ?? text.charAt(at++) + (text[at - 1] === '}' ? rules().join('') : ''));
  }
  return pieces;
}

export function isDiceTerm(piece: DicePiece): piece is DiceTerm {
  return typeof piece === 'object' && 'sides' in piece;
}
