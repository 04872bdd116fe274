import type { Surroundings } from '../../core/1-languages/markdown/phrases';
import { anyOf, DC, DICE, either, upTo } from './patterns';
import { afterAmount, IS_CONDITIONAL } from './whole-amount';

/** Matches a save whose damage depends on more than its failure. */
const DEPENDS = anyOf(
  ' (?:or not|regardless|either way) ',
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
  if (!match.value.includes('damage')) return true;
  const rest = afterAmount(match);
  if (!rest || DEPENDS.test(match.words) || IS_CONDITIONAL.test(rest)) return false;
  if (match.value.includes('half')) return HALVES.test(match.words + match.after(1).slice(1));
  return !SUCCESS_TAKES.test(match.after(120));
}
