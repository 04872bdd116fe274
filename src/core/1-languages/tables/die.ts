import { DICE_SPAN, diceSpanNotation } from '../dice/dialects';
import { D66_FACES, isSum, readNotation, tidyNotation } from '../dice/notation';
import { rangeOfSum } from '../dice/odds';
import { SENTENCE_END, wordsOf } from '../markdown/words';
import { orRefusal, unlessRefused } from '../problem';
import { oneLine, plainMarks, sum } from '../text';
import { endsOf, isRanged, unbroken } from './keys';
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
export const withLetterD = (words: string) =>
  words.replace(/(?<=(?<![\p{L}\d])\d{0,4})w(?=[\d%])/giu, (letter) => (letter === 'w' ? 'd' : 'D'));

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
  [/\bpercentile(?: dic?e)?/gi, 'd100'],
  [/(?<=\bd\d{1,3})'?s\b/g, ''],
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
  return /[dкд]\d|percentile/i.test(words) ? SPELLED_OUT.reduce((text, rule) => text.replace(...rule), words) : words;
}

const dieMentioned = ([, dice = '', sign, name]: RegExpMatchArray): TableDie => ({
  die: notationOf(dice),
  ...(sign && { modifier: `${/^[-−]/.test(sign) ? '-' : '+'}${name}` }),
});

/** A quick test, which errs towards yes. */
export const mayNameDie = (words: string) => /[dкдw][\s*_]*[\d%]|percentile/i.test(words);

const mentions = (words: string) => [...words.matchAll(MENTION)].map(dieMentioned);

export const diceNamedIn = (markdown: string) =>
  mentions(wordsWithDice(markdown)).map(({ die = '' }) => die.replace(/^1d/, 'd'));

/** The die in a header: `d6`, `**2D6**`, `dice: 1d20`, `Roll (d8)`, `2d6+CHA`, `d4 (night)`. */
export function headerDie(cell: string): HeaderDie | undefined {
  if (cell.length > 120 || !/[dкд][\s*_]*[\d%f([]|w[\d%]|dice/i.test(cell)) return undefined;
  const words = oneLine(wordsWithDice(/^`dice[^`]*`/.exec(cell)?.[0] ?? cell)).replace(/^\*+|[ *†]+$/g, '');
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

const SAYS_ROLL = /^(?:(?:die |dice )?roll(?: result| total)?|(?:die|dice)(?: result| total)?|бросок|кубик|кость|🎲)$/i;

/** Whether a header says “Roll” or the like, and names no die. */
export function saysRoll(cell: string): boolean {
  return cell.length < 60 && SAYS_ROLL.test(oneLine(wordsOf(cell)));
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
  if (!digits && !['2d6', '2d10', 'd100'].includes(die)) return die;
  const keys = readKeys();
  const [low, high] = endsOf(keys);
  // Books often write 2d6 or 2d10 for dice that are read as tens and units, which the keys then show.
  if (die === '2d6' && low === 11 && high === 66) return 'd66';
  if (die === '2d10' && high === 100) return 'd100';
  if (die === 'd100' && keys.length === 10 && keys.every(([from, to]) => from === to && to % 10 === 0)) return 'd10*10';
  if (!digits || !keys.length) return die;
  const shown = new RegExp(`^(?:${digits.replace(/./g, '[1-$&]')}|Infinity)$`);
  const byDigit = keys.flat().every((key) => shown.test(String(key)));
  if (digits === '66') return byDigit ? 'd66' : low < 11 ? D66_FACES : die;
  const places = [...digits].map((sides, index) => `d${sides}*${10 ** (digits.length - index - 1)}`);
  return byDigit ? places.join('+').replace(/\*1$/, '') : die;
}

const ROLL_VERB = String.raw`(?<!\p{L})(?:(?:re-?)?rol|throw|брос|кин[ьу]|кид|tir[ae]|lan[cçz]|jet|w[üi]rf)\p{L}*`;
const ROLL_IN_SENTENCE = new RegExp(String.raw`${ROLL_VERB}(?:[^.!?]|\.\S)*$|(?:\n\W*|\b(?:an?|the) )$`, 'iu');
const RIGHT_AFTER_ROLL = new RegExp(String.raw`${ROLL_VERB}(?: (?:an?|one|the|un|um))?:? $`, 'iu');
/** Matches the start of another paragraph or list item. */
const MORE_TEXT = /\n[\s>]*(?:\n|[-*+] |\d+\. )/;
const POINTS_ON = /^[^.]*(?:determin|table|below|following|random|таблиц|определ)/i;
const NAMES_DAMAGE = /^\)? (?:\p{L}+ )?(?:damage|урон)(?! type| table)/iu;
/** Matches the words around a room's number, such as `D4`, whose place a null character marks. */
const NAMES_ROOM = /^\0(?:[.:]| -)|(?:area|room|област\p{L}+|комнат\p{L}+) \0/iu;

/** The dice in the words above a table, each with the words around it. The first line of `words` is the heading. */
function diceAbove(words: string) {
  const text = wordsWithDice(words);
  return [...text.matchAll(MENTION)]
    .map((match) => ({
      dice: dieMentioned(match),
      inHeading: match.index < text.indexOf('\n'),
      mayBeRoom: /^\p{Lu}\d\d?$/u.test(match[1] ?? '') && text[match.index - 1] !== '(',
      before: text.slice(Math.max(0, match.index - 120), match.index),
      after: text.slice(match.index + match[0].length).trimEnd(),
    }))
    .filter(
      ({ mayBeRoom, before, after }) =>
        !NAMES_DAMAGE.test(after) && !(mayBeRoom && NAMES_ROOM.test(`${before}\0${after.slice(0, 3)}`)),
    );
}

/** The last die named in `words` whose totals are those of the keys. Prose names many dice that are not the table's. */
export function dieAbove(words: string, keysFor: (die?: string) => readonly KeyRange[]): TableDie | undefined {
  return diceAbove(words).findLast(({ dice: { die = '', modifier }, inHeading, before, after }) => {
    const keys = keysFor(die);
    const [low, high] = endsOf(keys);
    const settled = settleDigits(die, () => keys);
    const reach = reachOf(settled);
    if (!reach) return settled !== die;
    const [least, most] = reach;
    if (modifier === undefined && low === least && high === most && (isRanged(keys) || settled !== die)) return true;
    // Other keys may fit by chance, as four steps do under “1d4 hours”, so the die must not be a mere amount.
    const isAmount =
      keys.length < 8 &&
      !ROLL_IN_SENTENCE.test(before) &&
      /^\)? (?!effect|result|table|event|encounter)\p{Ll}/u.test(after);
    const isElsewhere = MORE_TEXT.test(after) && !POINTS_ON.test(after) && !/^\)?:?\s*\n/.test(after);
    if (!inHeading && (isAmount || isElsewhere)) return false;
    // A few special totals, such as a natural 1 and a natural 20, make no table.
    if (sum(keys.map(([from, to]) => to - from + 1)) < (most - least) / 2) return false;
    if (modifier !== undefined) return (low <= least || high >= most) && low <= most && high >= least && high - low > 3;
    return (
      (low === least || low === -Infinity) &&
      (high === most || high === Infinity) &&
      keys.every(([from, to]) => from <= most && to >= least)
    );
  })?.dice;
}

/**
 * The last die that the words tell the GM to roll, and whose range `fits`. Such a die stands in a heading that is no
 * line of statistics, in a short last line that holds no other figure, or after “roll” in a sentence that leads to
 * the table.
 */
export function dieCalledFor(
  words: string,
  fits: (reach: KeyRange) => boolean,
  mayBeFar = false,
): TableDie | undefined {
  return diceAbove(words).findLast(({ dice, inHeading, mayBeRoom, before, after }) => {
    const isCaption =
      after === '):' || (/\n(?:\W*|[^\d\n]{0,50}\()$/.test(before) && /^(?:\)| [^\d\n.,]{0,40})?[:\s]*$/.test(after));
    const leadsOn = /^[^.\n]*\.?$/.test(after) || (POINTS_ON.test(after) && (mayBeFar || !MORE_TEXT.test(after)));
    const reach =
      ((((inHeading && !before.includes('|')) || isCaption) && !mayBeRoom) ||
        (leadsOn && RIGHT_AFTER_ROLL.test(before))) &&
      reachOf(dice.die);
    return reach && fits(reach);
  })?.dice;
}

const AT_RANDOM =
  /\broll(?:ing)? on [^.]*(?:table|list|below|following)|choose or roll|at random|randomly|случайным образом/i;

/** Whether the last sentence above some rows says to pick one at random, and its paragraph names no die for that. */
export function saysAtRandom(words: string): boolean {
  const last = words.slice(words.trimEnd().lastIndexOf('\n') + 1);
  return AT_RANDOM.test(last.trim().split(SENTENCE_END).at(-1) ?? '') && !mayNameDie(last);
}

const DICE_BY_RANGE: Readonly<Record<string, string>> = { '2-8': '2d4', '2-12': '2d6', '3-18': '3d6', '11-66': 'd66' };

/**
 * The die that keys imply when none is named. It gives undefined where they may be an ordinary column of numbers, and
 * `{}` where they are surely keys but the GM must be asked for the die.
 */
export function impliedDie(keys: readonly KeyRange[], rolled: boolean): TableDie | undefined {
  const [low, high] = endsOf(keys);
  const ranged = isRanged(keys);
  const usual = DICE_BY_RANGE[`${low}-${high}`];
  if (usual && (ranged || rolled || unbroken(keys) || keys.length === 36)) return { die: usual };
  if (!ranged && !rolled) return undefined;
  if (low === 1 && Number.isFinite(high)) return { die: high === 66 ? D66_FACES : `d${high}` };
  return rolled || unbroken(keys) || !Number.isFinite(high - low) ? {} : undefined;
}
