import { DICE_SPAN, diceSpanNotation } from '../dice/dialects';
import { D66_FACES, isSum, readNotation, tidyNotation } from '../dice/notation';
import { rangeOfSum } from '../dice/odds';
import { wordsOf } from '../markdown/words';
import { orRefusal, unlessRefused } from '../problem';
import { oneLine, plainMarks } from '../text';
import { endsOf, unbroken } from './keys';
import type { KeyRange, TableDie } from './table';

/** Which die a table shows: in its header, in the words above it, or by its keys alone. */

const DIE = String.raw`\d*[dкд](?:\d+|%|f(?!\p{L}))(?:(?:k[hl]?|d[hl]|ro?|!!?)(?!\p{L})\d*|[<>]=?\d+)*`;
/** These words after a number make it an amount that only the GM knows, as in `+1 per ally`. */
const EACH = '(?:per|for|if|when|за|если) ';
const DICE = String.raw`${DIE}(?: ?[+-] ?${DIE}| ?[+*×x-] ?\d+(?![\p{L}\d]| ${EACH}))*`;
/** A hyphen before a word may only set a title apart, as in `d6 - Weather`. Before a stat or a number it is a minus. */
const SIGN = String.raw`\+/-|[+±−]|-(?= ?\d|\p{L}{3}(?!\p{L}))`;
const MODIFIER = String.raw` ?\(?(${SIGN}) ?(?:(?:the|your|their|number of) )*((?:\d+ ${EACH})?[\p{L}\d]*(?: \p{L}+)?)`;
const MENTION = new RegExp(String.raw`(?<![\p{L}\d])(${DICE})(?![\p{L}\d])(?:${MODIFIER})?`, 'giu');
const ROLL_WORDS = /(?<!\p{L})(?:\/r(?:oll)?|roll(?:ed)?|die|dice|result|бросок|кубик|кость)(?!\p{L})/giu;

export interface HeaderDie extends TableDie {
  /** The cell's other words: `day` of `d4 (day)`. */
  readonly name: string;
  /** Whether a hyphen stands before `name`. Only the table's keys can tell whether that is a minus. */
  readonly dashed?: boolean;
}

const notationOf = (text: string) => tidyNotation(text).replace(/d00(?!\d)/, 'd100');

/** German books write `2W6` for `2d6`. */
export const withLetterD = (words: string) => words.replace(/(?<![\p{L}\d])(\d*)w(?=[\d%])/giu, '$1d');

const [HIGH, LOW] = ['(?:highe(?:r|st)|best|better)', '(?:lowe(?:r|st)|worst|worse)'];
const choosing = (verbs: string, end: string) =>
  new RegExp(String.raw`(?<=\dd\d+)[ ,;]*(?:and )?\(?${verbs} (?:the )?${end}\b(?! (?:\d|two|three))\)?`, 'gi');

/** Matches a word such as “plus” after dice, but not in “add the result to…” or “add a complication”. */
const summing = (verbs: string) =>
  new RegExp(
    String.raw`(?<=[dкд]\d+)[ ,;.]*\(?(?:(?:and|then|и) )*(?:${verbs}) (?!(?:the )?(?:an?|results?|it|them|that|this|up|both|to|than)\b)`,
    'giu',
  );

/** Turns what books spell out, such as “2d6, take the higher”, into notation. */
const SPELLED_OUT: readonly (readonly [RegExp, string])[] = [
  [/(?<=d\d{1,3}),(?=000\b)/gi, ''],
  [summing(String.raw`plus or minus|plus|add(?:ing)?|(?:modified|adjusted) by|плюс|(?:при|до)бав\p{L}+`), '+'],
  [summing(String.raw`minus|less|subtract(?:ing)?|минус|выч\p{L}+`), '−'],
  [/(?<=[dкд]\d+) (?:times|multiplied by) /gi, '*'],
  [/−(?= ?\d)/g, '-'],
  [choosing('(?:take|keep|use)', HIGH), 'kh1'],
  [choosing('(?:take|keep|use)', LOW), 'kl1'],
  [choosing('drop', HIGH), 'dh1'],
  [choosing('drop', LOW), 'dl1'],
  [new RegExp(String.raw`\b${HIGH} of (\d+d\d+)`, 'gi'), '$1kh1'],
  [new RegExp(String.raw`\b${LOW} of (\d+d\d+)`, 'gi'), '$1kl1'],
  [/\b1?(d\d+),? (?:with advantage|\(adv(?:antage)?\))/gi, '2$1kh1'],
  [/\b1?(d\d+),? (?:with disadvantage|\(disadv(?:antage)?\))/gi, '2$1kl1'],
];

function wordsWithDice(markdown: string): string {
  // The sign − is not turned into a hyphen, since a hyphen may only set a title apart and − always subtracts.
  const plain = wordsOf(markdown).replace(/[^−]+/g, plainMarks);
  // No die has so many digits, and the patterns would search such a run again from each of them.
  const words = withLetterD(plain.replace(/(\d{16})\d+/g, '$1'));
  return /[dкд]\d/i.test(words) ? SPELLED_OUT.reduce((text, rule) => text.replace(...rule), words) : words;
}

const dieMentioned = ([, dice = '', sign, name]: RegExpMatchArray): TableDie => ({
  die: notationOf(dice),
  ...(sign && { modifier: `${/^[-−]/.test(sign) ? '-' : '+'}${name}` }),
});

const mentions = (words: string) => [...words.matchAll(MENTION)].map(dieMentioned);

export const diceNamedIn = (markdown: string) =>
  mentions(wordsWithDice(markdown)).map(({ die = '' }) => die.replace(/^1d/, 'd'));

/** The die in a header: `d6`, `**2D6**`, `dice: 1d20`, `Roll (d8)`, `2d6+CHA`, `d4 (night)`. */
export function headerDie(cell: string): HeaderDie | undefined {
  if (cell.length > 120 || !/[dкд][\s*_]*[\d%f([]|w[\d%]|dice/i.test(cell)) return undefined;
  const words = oneLine(wordsWithDice(cell));
  const span = DICE_SPAN.test(words) && !/#|\[\[/.test(words) ? orRefusal(() => diceSpanNotation(words)) : undefined;
  if (typeof span === 'string') return { die: span, name: '' };
  const whole = notationOf(words.replace(ROLL_WORDS, '').replace(/^[\s:]*\((.*)\)\s*$|^[\s:]+/, '$1'));
  if (isSum(whole) && whole.includes('d')) return { die: whole, name: '' };
  const [first, second] = mentions(words);
  if (span && first?.modifier === undefined) return { problem: span.problem, name: '' };
  const rest = words.replace(MENTION, ' ').replace(ROLL_WORDS, ' ');
  const name = oneLine(rest.replace(/[()[\]|#^:]/g, ' ')).replace(/^[\s,/.-]+|[\s,/.-]+$/g, '');
  // The GM is asked for the die where the header offers two, or holds notation that is only partly understood.
  if (first && (second || /^(?:[!<>=*×/½]|x )/.test(rest.trim()))) return { name };
  return first && { ...first, name, dashed: /^\s*-/.test(rest) };
}

/** Whether a header says “Roll” or the like, and names no die. */
export function saysRoll(cell: string): boolean {
  return /^(?:(?:die |dice )?roll|die|dice|бросок|кубик)$/i.test(oneLine(wordsOf(cell)));
}

/** The lowest and the highest total of a plain sum, or of the dice that it keeps. */
export function reachOf(notation: string | undefined): KeyRange | undefined {
  const die = notation?.replace(
    /(\d+)(d\d+)([kd])[hl](\d+)/,
    (_all, count: string, sides: string, how: string, some: string) =>
      `${how === 'k' ? some : Number(count) - Number(some)}${sides}`,
  );
  const roll = die !== undefined && isSum(die) ? unlessRefused(() => readNotation(die)) : undefined;
  const range = roll?.terms && rangeOfSum(roll.terms);
  return range && [range.min, range.max];
}

/** `d66` may mean two d6 read as digits, or one die of 66 faces. The keys tell which, also for `d44` and the like. */
export function settleDigits(die: string, readKeys: () => readonly KeyRange[]): string {
  const digits = /^1?d\(?([2-9]{2,3})\)?$/.exec(die)?.[1];
  if (!digits && die !== '2d6' && die !== '2d10') return die;
  const keys = readKeys();
  const [low, high] = endsOf(keys);
  // Books often write 2d6 or 2d10 for dice that are read as tens and units, which the keys then show.
  if (die === '2d6' && low === 11 && high === 66) return 'd66';
  if (die === '2d10' && high === 100) return 'd100';
  if (!digits || !keys.length) return die;
  const shown = new RegExp(`^(?:${digits.replace(/./g, '[1-$&]')}|Infinity)$`);
  const byDigit = keys.flat().every((key) => shown.test(String(key)));
  if (digits === '66') return byDigit ? 'd66' : low < 11 ? D66_FACES : die;
  const places = [...digits].map((sides, index) => `d${sides}*${10 ** (digits.length - index - 1)}`);
  return byDigit ? places.join('+').replace(/\*1$/, '') : die;
}

/** The last die named in `words` whose totals are those of the keys. Prose names many dice that are not the table's. */
export function dieAbove(words: string, keysFor: (die?: string) => readonly KeyRange[]): TableDie | undefined {
  return mentions(wordsWithDice(words)).findLast(({ die = '', modifier }) => {
    const keys = keysFor(die);
    const [low, high] = endsOf(keys);
    const settled = settleDigits(die, () => keys);
    const reach = reachOf(settled);
    if (!reach) return settled !== die;
    const [least, most] = reach;
    if (modifier !== undefined) return (low <= least || high >= most) && low <= most && high >= least && high - low > 3;
    return (
      (low === least || low === -Infinity) &&
      (high === most || high === Infinity) &&
      keys.every(([from, to]) => from <= most && to >= least)
    );
  });
}

const BEFORE_CALL = /(?:^.*|(?<!\p{L})(?:roll(?: an?)?|брос\p{L}*):? )$/iu;

/**
 * The last die that the words tell the GM to roll, and whose range `fits`. Such a die stands in the heading, alone in
 * brackets, or after “roll”.
 */
export function dieCalledFor(words: string, fits: (reach: KeyRange) => boolean): TableDie | undefined {
  const text = wordsWithDice(words);
  return [...text.matchAll(MENTION)]
    .filter(({ 0: dice, index }) => text.startsWith(`(${dice})`, index - 1) || BEFORE_CALL.test(text.slice(0, index)))
    .map(dieMentioned)
    .findLast(({ die }) => {
      const reach = reachOf(die);
      return reach && fits(reach);
    });
}

const DICE_BY_RANGE: Readonly<Record<string, string>> = { '2-8': '2d4', '2-12': '2d6', '3-18': '3d6', '11-66': 'd66' };

/**
 * The die that keys imply when none is named. It gives undefined where they may be an ordinary column of numbers, and
 * `{}` where they are surely keys but the GM must be asked for the die.
 */
export function impliedDie(keys: readonly KeyRange[], rolled: boolean): TableDie | undefined {
  const [low, high] = endsOf(keys);
  const ranged = keys.some(([from, to]) => from !== to);
  const usual = DICE_BY_RANGE[`${low}-${high}`];
  if (usual && (ranged || rolled || unbroken(keys) || keys.length === 36)) return { die: usual };
  if (!ranged && !rolled) return undefined;
  if (low === 1 && Number.isFinite(high)) return { die: high === 66 ? D66_FACES : `d${high}` };
  return rolled || unbroken(keys) || !Number.isFinite(high - low) ? {} : undefined;
}
