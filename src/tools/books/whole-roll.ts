import type { Surroundings } from '../../core/1-languages/markdown/phrases';
import { anyOf, DC, DICE, either, endingIn, THE, upTo } from './patterns';
import { afterAmount, IS_CONDITIONAL, isWholeChance, isWholeDamage, isWholeDice } from './whole-amount';

/** A roll is offered only where its sentence calls for it, and where the phrase holds all that is to be rolled. */

/** Verbs that report a roll which has been made, as a session's log does. */
const PAST = either('failed passed succeeded rolled took dealt missed made beat aced fumbled suffered');

const isOnlyMentioned = endingIn(
  // “On a failed DC 13 save” is still to come.
  `(?<! (?:an?|each|any|every|per|is|are|be) )${PAST}(?: on)?(?: ${THE})?`,
  `${either('passive like instead_of rather_than without вместо')}(?: ${THE})?`,
  either(String.raw`for_example for_instance examples?_, e_\._g_\. например`) + upTo(20),
  String.raw`rolled(?: an?)?(?: nat\S*)? \d+${upTo(4)}`,
);

/** Matches the words after a roll whose result is printed with it. */
const RESULT_FOLLOWS = anyOf(
  String.raw`^${upTo(3)} (?:rolled|got|scored)(?: an?)?(?: nat\S*)? \d`,
  String.raw`^(?: \d+| ,)* (?:failed|passed|succeeded) [.,|]`,
  String.raw`^(?: ,)? \d+(?: ,)? (?:success|failure|fail|pass) [.,|]`,
);

/** “When a creature makes a Stealth check” and “need not roll a d20” are rules about rolls. */
const isRuleAboutRolls = endingIn(
  String.raw`${either(String.raw`when whenever if time unless until would not never without cannot \S+n't когда если`)}(?: (?!must |then |and )[^ .,|]+){0,9}`,
);

const GIVES_DIFFICULTY = anyOf(String.raw` ${DC}(?: \.)?${upTo(8)} \d+(?:[-–/]\d+)* (?!\+|plus |плюс )`);
/** “DC 10 - 12” is a range. */
const DIFFICULTY_GOES_ON = /^ *[-–/] ?\d\d?(?![\p{L}\d-])|^ ?[x×] ?\d/u;

/** Matches a save whose damage depends on more than its failure. */
const DEPENDS = anyOf(
  String.raw` (?:or|fail\S*|иначе|провал\S*)(?: \S+)* ${either(String.raw`at_the_(?:start|end|beginning) (?:each|every)_(?:turn|round|hour|day)
    while whenever when until unless if(?!${upTo(4)}_fail) by_\d+ пока если в_(?:начале|конце)`)}(?: \S+)* ${DICE} `,
);
const HALF = String.raw`(?<! (?:speed|movement)(?: is| are)?) (?:half|halves?|halved|половин\S*|вдвое) (?!(?:its|their|his|her|your|speed|movement|cover|elf|orc|an?|скорост\S*) )`;
const [HALVES, HALVES_LATER] = [anyOf(HALF), anyOf(`^(?:(?! ${DC} ).)*${HALF}`)];

function isWholeSave(match: Surroundings): boolean {
  const rest = afterAmount(match);
  if (!rest || DEPENDS.test(match.words) || IS_CONDITIONAL.test(rest)) return false;
  return match.value.includes('half') ? HALVES.test(match.words + match.after(1).slice(1)) : !HALVES_LATER.test(rest);
}

export function isWholeRoll(match: Surroundings): boolean {
  const { value, words } = match;
  const [before, after] = [match.before(24), match.after(6)];
  if (isOnlyMentioned(before) || RESULT_FOLLOWS.test(after)) return false;
  if (value.startsWith('damage:')) return isWholeDamage(match, before);
  if (value.includes('<=')) return isWholeChance(match, before);
  const hasTarget = value.includes(' vs ');
  const isCalled = !hasTarget && /^ (?:roll|mak|succeed|attempt|брос|кинь)/.test(words);
  if (isCalled && isRuleAboutRolls(before)) return false;
  if (/^roll: [\d(]*d\d/.test(value)) return isWholeDice(match, before, isCalled);
  // A roll with no difficulty of its own may be one whose difficulty is printed nearby.
  if (isCalled && [before, words, match.after(40)].some((near) => GIVES_DIFFICULTY.test(near))) return false;
  if (value.includes('damage')) return isWholeSave(match);
  return !hasTarget || !DIFFICULTY_GOES_ON.test(match.markdown.after);
}
