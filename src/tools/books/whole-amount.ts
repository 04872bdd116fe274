import type { Surroundings } from '../../core/1-languages/markdown/phrases';
import { anyOf, DC, DICE, either, endingIn, THE, upTo } from './patterns';

/** Dice are offered only where they are the whole amount, and not a part of a sum or a rate. */

/** The words that may stand between the parts of a sum. */
const GLUE = either(String.raw`, and plus \+ an? another additional extra further more also as well along with then of
  damage dmg и плюс а также еще дополнительн\S* урон\S* \d+`);
/** One word for the damage's type, and then glue. */
const JOINED = `(?: (?!or |или |to )[^ .|]+)?(?: ${GLUE}){0,7}`;

const continuesSum = endingIn(
  `${either(String.raw`plus \+ minus times x плюс ${DC}`)}(?: ${either('an? another additional extra further of the дополнительн\\S*')}){0,3}`,
  `${DICE}${JOINED}`,
  String.raw`\d+(?: \S+)? damage(?: ,)? and(?: ${GLUE}){0,3}`,
  String.raw`(?:increas|decreas|reduc|увелич|уменьш)\S*${upTo(7)} (?:by|на)`,
  String.raw`(?:per|each|every) \d+ (?:feet|ft|foot)${upTo(12)}`,
);

const GOES_ON = anyOf(
  `^${JOINED} ${DICE} `,
  String.raw`^${upTo(4)} (?:\+|minus|x|times|multiplied|divided|included|choose) `,
  // What is added after an alternative is added to both.
  `^${upTo(24)} (?:plus|плюс) `,
  String.raw`^${upTo(10)} (?:per|for (?:each|every)|за кажд\S+) (?!(?:round|turn|minute|hour|day|person|creature|character) )`,
);

/** Signs that are no words: “1d8 / Claws”, “5d6 - 10d6”, “~50%”, and a key on the next line, such as `damage_bonus:`. */
const isMisprinted = ({ before, own, after }: Surroundings['markdown']) =>
  /\d ?[/"=]|d(\d+) ?[-–] ?\d+d\1\b/i.test(own) ||
  /[/×~][\s*_`([]*$/.test(before) ||
  /^[\s*_`)\]]*[/×=]/.test(after) ||
  (own.includes('\n') && /^[\p{L}_ *"]{0,16}:/u.test(after));

const UP_TO_LAST_DICE = new RegExp(`^.* ${DICE}(?= )`);

/** The words from a phrase's last dice on, where those dice end the amount. */
export function afterAmount(match: Surroundings): string | undefined {
  const rest = match.words.replace(UP_TO_LAST_DICE, '') + match.after(64).slice(1);
  return GOES_ON.test(rest) || isMisprinted(match.markdown) ? undefined : rest;
}

/** Matches the words after damage that is dealt only at times, or later. */
export const IS_CONDITIONAL = anyOf(
  `^${upTo(3)}(?: ,)? ${either(String.raw`if(?!${upTo(3)}_fail) when while unless against vs versus instead each every per over
    at_the_(?:start|end|beginning) если когда против в_(?:начале|конце) кажд\S+`)} `,
);
const IS_FOR_SOME = anyOf(`^${upTo(3)} (?:on an? (?:fail|crit)|to (?!(?:${THE} )?(?:target|creature)))`);

export function isWholeDamage(match: Surroundings, before: string): boolean {
  const rest = afterAmount(match);
  if (!rest || continuesSum(before)) return false;
  // The last part of a sum may have a condition that the others lack.
  return !match.value.includes(',') || !(IS_CONDITIONAL.test(rest) || IS_FOR_SOME.test(rest));
}

/** Matches what is done to rolled dice before they are read. */
const CHANGES_DICE = anyOf(
  `^${upTo(24)} ${either(String.raw`add\S{0,3} subtract\S* keep\S* drop\S* discard\S* multipl\S* halv\S* doubl\S* twice highest lowest
    (?:take|use|choose|pick|taking|using)_the_\S+er modifier bonus (?:dis)?advantage добав\S* прибав\S* выч[ит]\S* возьми\S* умнож\S*`)} `,
  `^${upTo(2)}(?: \\.)? (?:${DC}|add) `,
);

/** Dice count any plural only after a word that leads to an amount, since “1d20 confirms it” looks the same. */
const leadsToCount = endingIn(
  either(String.raw`[.,|] contains? holds? are has have had of with by and or for after in within into from another additional
    summons? calls? produces? creates? spawns? releases? reveals? yields? finds? gets? gains? regains? loses? takes? lasts? carry
    carries attracts? draws? sends? drops? grants? provides? makes? fires? encounters? meets? sees? hears? recovers? collects?`),
);
const IN_UNITS = / (?:(?:round|turn|minute|hour|day|week|month|year|mile|point|charge)s|[^ ]*[^s]) $/;

export function isWholeDice(match: Surroundings, before: string, isCalled: boolean): boolean {
  const rest = afterAmount(match);
  if (!rest || continuesSum(before)) return false;
  if (isCalled) return !CHANGES_DICE.test(rest);
  return IN_UNITS.test(match.words) || (/^ (?!1d20 )\d.*[^']s $/.test(match.words) && leadsToCount(before));
}

/** A chance that is estimated, or that adds to another, is no roll. */
const isEstimate = endingIn(
  `${either(String.raw`cumulative additional extra совокупн\S* about around roughly nearly approximately than up_to by \+`)}(?: an?)?`,
);

export function isWholeChance(match: Surroundings, before: string): boolean {
  return !isEstimate(before) && !isMisprinted(match.markdown);
}
