import type { Surroundings } from '../../core/1-languages/markdown/phrases';
import { anyOf, DC, DICE, either, endingIn, THE, upTo } from './patterns';
import { afterAmount, IS_CONDITIONAL, isWholeChance, isWholeDamage, isWholeDice } from './whole-amount';

/** A roll is offered only where its sentence calls for it, and where the phrase holds all that is to be rolled. */

/** Verbs that report a roll which has been made, as a session's log does. */
const PAST = either('failed failing passed succeeded rolled took dealt missed made aced fumbled suffered');

const isOnlyMentioned = endingIn(
  // “On a failed DC 13 save” is still to come.
  `(?<! (?:an?|each|any|every|per|is|are|be) )${PAST}(?: on)?(?: ${THE})?`,
  `${either('passive like instead_of rather_than advantage_on вместо')}(?: ${THE})?`,
  either(String.raw`for_example for_instance examples?_, e_\._g_\. например`) + upTo(20),
  String.raw`rolled(?: an?)?(?: nat\S*)? \d+${upTo(4)}`,
);

/** Matches the words after a roll whose result is printed with it, or that is not made. */
const RESULT_FOLLOWS = anyOf(
  String.raw`^${upTo(3)} (?:(?:rolled|got|and gets?|scored)(?: an?)?(?: nat\S*)? \d+ [.,|]|for a total of |for \d+ damage )`,
  String.raw`^(?: \d+| ,)* (?:failed|passed|succeeded) [.,|]`,
  String.raw`^(?: ,)? \d+(?: ,)? (?:success|failure|fail|pass) [.,|]`,
  '^ (?:passive|would have) ',
);

/**
 * Matches the words of someone who tells of a game or explains a rule, where a book would give an order. A difficulty
 * is sign enough of an order, so this holds only for the rolls without one.
 */
const IS_PERSONAL = /(?<!\p{L})(?:I(?= \p{Ll}|['’])|We|Our|Я|Мы|(?<!^)(?:we|us|our|я|мы|на[см]))[^\p{L}-]/u;
const QUOTE = /["“”«»]/;
const EXPLAINS = either(
  String.raw`examples? perhaps suppose imagine let's would as_with i_\._e_\. this_way (?:that|this)_means пример\S*`,
);
const isExplained = endingIn(EXPLAINS + upTo(24), String.raw`(?:for|an) example${upTo(24)} \.${upTo(24)}`);

/** Words in quotation marks are speech or a citation. A quote after a key or a dash is only YAML's. */
const IS_QUOTED = /(?:^|(?<![,[-]|(?:^|[^\p{L}])[a-z_]+"?:)\s|\()[*_]*["“«](?![\s,.])[^"“”«»]*$/u;

/** “The target makes a Wisdom save” is a rule. With a name as its subject, it is more often a report. */
const isAnyone = endingIn(either('it target creature player character pc everyone each then and dm gm attacker'));
/** “When a creature makes a Stealth check” is a rule about rolls. */
const isRuleAboutRolls = endingIn(
  String.raw`${either(String.raw`when whenever if time unless until not never without cannot \S+n't когда если`)}(?: (?!must |then |and )[^ .,|]+){0,9}`,
  'whenever \\S+ must',
  `how you|re|might${upTo(3)}`,
);

const GIVES_DIFFICULTY = anyOf(String.raw` ${DC}(?: \.)?${upTo(8)} \d`);
/** Far from its roll, a difficulty must be set apart, or it may be another's, as in “to spot the trap (disarm DC 12)”. */
const IS_FAR = anyOf(
  String.raw`^(?:(?! dc \d).)* (?:checks?|saves?|throws?) (?:to|with|using|against|vs|versus|on|for)(?: \S+){2,} dc `,
);
const IS_SET_APART = /^(?:(?!\bdc)[^])*(?:[(,:–—-]|\b(?:with|against|at|vs\.?|the)(?: a)? )[\s*_`]*dc/i;
/** “DC 10 - 12” is a range. */
const IS_RANGE = /^ *[-–/] ?\d\d?(?![\p{L}\d-])|^ ?[x×] ?\d/u;
/** Matches the words after a difficulty that is one side of a formula, or a caster's, or that belongs to a save. */
const DIFFICULTY_GOES_ON = anyOf(
  String.raw`^(?: ,)? (?:or (?:half|1/2)|или половин\S*|\+ \d+ (?:to|к|[.,|]|\D+ \d)|saving throw|save (?:[.,]|or)) `,
);
const isInCheck = endingIn(`check${upTo(5)}`);
const isCasters = endingIn(String.raw`(?:spellcast\S*|заклинател\S*|базовая характеристика)(?: \S+){0,4}`);

/** Matches a save whose damage depends on more than its failure. */
const DEPENDS = anyOf(
  String.raw` (?:or|fail\S*|иначе|провал\S*)(?: \S+)* ${either(String.raw`at_the_(?:start|end|beginning) (?:each|every)_(?:turn|round|hour|day)
    while whenever when until unless if(?!${upTo(4)}_fail) by_\d+ пока если в_(?:начале|конце)`)}(?: \S+)* ${DICE} `,
);
const HALF = String.raw`(?<! (?:heals?|regains?|equal to|(?:speed|movement)(?: is| are)?)) (?:half|halves?|halved|половин\S*|вдвое) `;
const HALVES = anyOf(String.raw`${HALF}(?!(?:its|their|his|her|your|speed|movement|cover|elf|orc|an?|скорост\S*) )`);
/** Matches what a success takes, in words that the phrase did not reach. */
const SUCCESS_TAKES = anyOf(
  String.raw`^(?:(?! ${DC} (?:(?! half ).)* ${DICE} ).)*${HALF}(?:[.,|]|as|on|if|при|(?:\S+ ){0,3}(?:damage|dmg|урон\S*)) `,
  String.raw`^(?:(?! ${DC} ).)* (?:succe|успе)\S*${upTo(8)} ${DICE} `,
);

/** Whether a save that carries damage deals just that on a failure, and halves it on a success only if it says so. */
export function isWholeSave(match: Surroundings): boolean {
  const rest = afterAmount(match);
  if (!rest || DEPENDS.test(match.words) || IS_CONDITIONAL.test(rest)) return false;
  if (match.value.includes('half')) return HALVES.test(match.words + match.after(1).slice(1));
  return !SUCCESS_TAKES.test(match.after(120));
}

function isOwnDifficulty({ value, words, markdown }: Surroundings, before: string, after: string): boolean {
  if (IS_FAR.test(words) && (!IS_SET_APART.test(markdown.own) || / dc .* dc \d+ $/.test(words))) return false;
  if (/^ \S+ (?:save )?(?:dc|сл) \d+ $/.test(words) && isCasters(before)) return false;
  // An ability alone is taken for a save, unless the words before it call it a check.
  if (value.includes('Save') && !/sav|спас|испыт/.test(words) && isInCheck(before)) return false;
  return !IS_RANGE.test(markdown.after) && !DIFFICULTY_GOES_ON.test(after);
}

export function isWholeRoll(match: Surroundings): boolean {
  const { value, words } = match;
  const isChance = value.includes('<=');
  const hasTarget = value.includes(' vs ') && !isChance;
  const [before, after] = [match.before(hasTarget ? 16 : 40), match.after(8)];
  if (isOnlyMentioned(before) || RESULT_FOLLOWS.test(after)) return false;
  if (hasTarget) return isOwnDifficulty(match, before, after) && (!value.includes('damage') || isWholeSave(match));
  const { markdown } = match;
  const outsideSpeech = `${markdown.before.split(QUOTE).at(-1)}…${markdown.after.split(QUOTE)[0]}`;
  if (IS_PERSONAL.test(outsideSpeech) || isExplained(before)) return false;
  // “The DEX save” and “the 1d4 rounds” point back to a roll that has its own button.
  if (IS_QUOTED.test(markdown.before) || before.endsWith(' the ')) return false;
  if (isChance) return isWholeChance(match, before);
  if (value.startsWith('damage:')) return isWholeDamage(match, before);
  const isCalled = /^ (?:roll|mak|succeed|attempt|брос[ьаи]|кинь)/.test(words);
  if (isCalled && (isRuleAboutRolls(before) || (/^ [a-z]+s /.test(words) && !isAnyone(before)))) return false;
  if (/^roll: [\d(]*d\d/.test(value)) return isWholeDice(match, before, isCalled);
  // A roll with no difficulty of its own may be one whose difficulty is printed nearby.
  if (isCalled && [before, words, match.after(40)].some((near) => GIVES_DIFFICULTY.test(near))) return false;
  if (/^ (?:to maintain (?:\S+ )?concentration|\d+) /.test(after)) return false;
  return !value.includes('damage') || isWholeSave(match);
}
