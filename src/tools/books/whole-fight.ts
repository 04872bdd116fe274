import { findPhrases } from '../../core/1-languages/markdown/find-phrases';
import type { PhraseSlot, Surroundings } from '../../core/1-languages/markdown/phrases';

/**
 * A fight is offered whole or not at all. Nothing tells an unknown foe from any other noun, so these patterns go by
 * the shape of the sentence, in which the foes that were understood stand as `<group>` and `<one>`.
 */

const either = (words: string) => `(?:${words.split(/,?\s+/).join('|').replaceAll('_', ' ')})`;

const FOES = '<(?:group|one)>';
const AND = either(String.raw`and plus with alongside \+ <and> и с со плюс led_by во_главе_с`);
const BESIDE = '(?:led|joined|flanked|followed|accompanied|backed|escorted) by';
const SEVERAL = either(String.raw`\d+ \d*[dк]\d\S* \d+[-–]\d+ two three four five six seven eight nine ten eleven twelve
  dozen several pair_of дв[ае] двое три трое четыре четверо пять шесть семь восемь девять десять несколько`);
const SINGLE = either('an? one another their один одна их');
const MEASURE = either(String.raw`feet foot ft miles? yards? rounds? turns? minutes? hours? days? nights? weeks? years?
  times more and the players? characters? pcs? heroes levels? hit hp xp ac str dex wil armou?r each gp damage dmg \d+
  фут\S* раунд\S* минут\S* час\S* дн\S* хит\S*`);
/** Any other word after a lone foe may be the rest of its name, as in “a goblin boss”. */
const AFTER_NAME = either(String.raw`, ${FOES} ${AND} in on at by from near behind inside here who that which are have
  will attack ambush wait lurk guard stand sit sleep hide block emerge appear arrive charge step come rush burst leap
  approach enter climb crawl rise patrol \S+ing в на у из \S+[аяею]т`);

const DOUBTS = [
  // Somebody else is joined to the foes, before or after them.
  `^(?:(?!${FOES}).)* ${AND} (?:the |his |her |their )?${FOES}`,
  `^(?:(?!${FOES}).)* (?:leads?|leading|commands?|commanding|${BESIDE}|ведет) (?:\\S+ )?${FOES}`,
  `${FOES} (?:, )?(?:and|plus|\\+|и|плюс) (?!${FOES})`,
  `${FOES}.* ${AND} (?:${SINGLE}|${SEVERAL}) (?!${MEASURE} )`,
  `${FOES}.* (?:${BESIDE}|во главе) (?!${FOES})`,
  `${FOES} , ${SINGLE} `,
  `(?:^|,) ${SINGLE} (?:\\S+ ){1,2}, ${FOES}`,
  // Something else is counted in the same sentence.
  ` ${SEVERAL} (?!${MEASURE} )\\p{L}{3,} (?!${MEASURE} )`,
  `<one> (?!${AFTER_NAME} |$)`,
  // The number is a limit or a share.
  ` (?:(?:minimum|maximum|instead) of|up to|than|every|of the|between|one or|до|из) ${FOES}`,
].map((pattern) => new RegExp(pattern, 'u'));

/** In “two ogres or six goblins”, each side is a fight of its own. */
const OTHER_FIGHT = new RegExp(`^[^<]*(?<! one) (?:or|или) (?=${FOES})| (?:or|или) ${SEVERAL} [^<]*$`, 'g');

/** A bracket beside a number makes it a label, as in “Floor 2 (guards)”. */
const LABEL = /(?<![dкд\d])\d+[*_ ]*[()][*_ ]*\p{L}/u;

/** Whether the sentence names no foes but those that were understood. `lone` finds a known foe that was left out. */
export function isWholeFight({ sentence, printed, has }: Surroundings, lone: PhraseSlot): boolean {
  const spaced = ` ${sentence.join(' ')} `.replace(OTHER_FIGHT, ' ');
  return !LABEL.test(printed) && !DOUBTS.some((doubt) => doubt.test(spaced)) && !has(lone);
}
