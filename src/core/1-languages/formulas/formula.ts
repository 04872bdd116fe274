import { parseFormula, type Formula } from '../dice/formula';
import { withinLimit } from '../limits';
import { msg, type Message } from '../message';
import { fold, nearest } from '../names';
import { refuse, withSuggestion } from '../problem';
import { shorten } from '../text';
import { dicePieces, isDiceTerm, type DicePiece, type DiceTerm } from './dice-text';

/** Formulas as GMs write them, checked before any name has a value. */

export interface ValueName {
  readonly name: string;
  /** The `foe` of `foe.guard`. */
  readonly owner?: string;
}

export interface WrittenFormula {
  readonly text: string;
  readonly tree: Formula;
  /** The dice in the formula, which its tree names `$0`, `$1`… */
  readonly dice: readonly DiceTerm[];
  /** The values that the formula names, including those within its dice. */
  readonly names: readonly ValueName[];
}

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const OPERATORS = ['+', '-', '*', '/', 'and', 'or', 'not', ...COMPARISONS];
const FUNCTIONS = ['if', 'min', 'max', 'floor', 'ceil', 'abs', 'highest', 'lowest', 'count', 'again'];

/** Names match whatever their case, with `_` for a space. */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/[\s_-]+/g, '')
    .replaceAll('ё', 'е');
}

export function checkSize(text: string): void {
  withinLimit('formulaLength', text.length);
  let depth = 0;
  for (const [bracket] of text.matchAll(/[()]/g)) withinLimit('formulaDepth', (depth += bracket === '(' ? 1 : -1));
}

export function readFormula(text: string): WrittenFormula {
  checkSize(text);
  const dice: DiceTerm[] = [];
  const plain = dicePieces(text, false).map((piece) => {
    if (typeof piece === 'string') return piece;
    return isDiceTerm(piece) ? ` $${dice.push(piece) - 1} ` : [piece.owner, piece.name].filter(Boolean).join('.');
  });
  const tree = text.includes('$') ? undefined : parseFormula(plain.join(''));
  if (!tree) {
    const mended = text.replace(/(?<![<>=!])=(?![=<>])/g, '==').replace(/=([<>])/, '$1=');
    const message = msg('“{text}” is not a formula, such as total >= 10.', { text: shorten(text, 60) });
    refuseWord(message, text, mended === text ? [] : [mended]);
  }
  const nodes = nodesOf(tree);
  for (const node of nodes) if ('call' in node) checkCall(node.call, node.args);
  const own = nodes.filter((node) => 'name' in node).filter(({ name }) => !name.startsWith('$'));
  return { text, tree, dice, names: [...own, ...namesInDice(dice)] };
}

function refuseWord(message: Message, culprit: string, suggestions: string[]): never {
  return refuse('syntax', withSuggestion(message, suggestions), { culprit, suggestions });
}

function checkCall(name: string, args: readonly Formula[]): void {
  const [first, second] = args.map((node) => 'call' in node && /^[<>]/.test(node.call));
  if (/^[<>]/.test(name) && first && !second)
    refuse('syntax', msg('Compare two things at a time, as in total >= 7 and total <= 9.'));
  if (OPERATORS.includes(name)) return;
  const [words, count] = [/^\p{L}/u.test(name) ? FUNCTIONS : OPERATORS, name === 'if' ? 3 : 1];
  if (!words.includes(name))
    refuseWord(msg('“{text}” is not one of: {words}.', { text: name, words }), name, nearest(name, words));
  if (name === 'min' || name === 'max' ? !args.length : args.length !== count)
    refuseWord(msg('“{name}” takes {count} {count:value|values} in its brackets.', { name, count }), name, []);
}

export function nodesOf(tree: Formula): Formula[] {
  return [tree, ...('call' in tree ? tree.args.flatMap(nodesOf) : [])];
}

export function namesInDice(pieces: readonly DicePiece[]): ValueName[] {
  return pieces.flatMap((piece) => {
    if (!isDiceTerm(piece)) return typeof piece === 'string' ? [] : piece;
    return [piece.count, piece.sides, ...piece.rules].flatMap((part) =>
      part[0] === '(' ? readFormula(part).names : [],
    );
  });
}
