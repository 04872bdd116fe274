import type { Surroundings } from '../../core/1-languages/markdown/phrases';
import { either } from './whole-fight';

/** A roll is offered only where its sentence calls for it, and where the phrase holds all that is to be rolled. */

/** Spaces, emphasis, brackets and the marks of a wrapped line. */
const GAP = String.raw`[\s*_\x60\\>()[\]]*`;
/** The rest of a sentence, or of a table's cell. */
const CLAUSE = '[^.;!?|]';

/** Matches the end of the text before a phrase. It reads backwards, so that it is tried only once. */
function endingIn(...patterns: string[]): (text: string) => boolean {
  const pattern = new RegExp(`(?<=(?<!\\p{L})(?:${patterns.join('|')})${GAP})`, 'iuy');
  return (text) => {
    pattern.lastIndex = text.length;
    return pattern.test(text);
  };
}

const EXAMPLE = new RegExp(String.raw`(?:for (?:example|instance)|examples?\W{0,2}:|e\.g\.|например)${CLAUSE}*$`, 'i');

const isOnlyMentioned = endingIn(
  // The roll was made in the past. “On a failed DC 13 save” is still to come.
  `(?<!\\ban? )${either('failed passed succeeded_on rolled took dealt')}(?: (?:an?|the|his|her|their))?`,
  either('passive like instead_of rather_than вместо'),
);

/** “Whenever you roll a d20” and “need not make a Stealth check” are rules about rolls. */
const isRuleAboutRolls = endingIn(
  String.raw`(?:${either('when whenever if time would not never without cannot')}|\p{L}+n['’]t)(?: \p{L}+){0,3}`,
);

const continuesSum = endingIn(
  String.raw`(?:plus|minus|times|плюс|dc|сл)(?: an?)?(?: additional| extra)?(?:${GAP}(?:\d+|/damage))?`,
  String.raw`\d${GAP}[/×x]`,
  String.raw`\d[^.;,|]{0,20}damage,?${GAP}and`,
  String.raw`(?:increase|decrease|reduce)\p{L}* ${CLAUSE}{0,30}by|cumulative|~`,
);

/** It reads past the address of a link that the phrase ends in. */
const SUM_GOES_ON = new RegExp(
  String.raw`^(?:[*_]*\]\([^()]*\)|(?![*_]*\]\())${GAP}(?:${[
    String.raw`[+×=/]|x ?\d|(?:on a hit \()?included |choose on |times |multiplied |divided |:\d+ ?\+`,
    String.raw`,?${GAP}(?:plus|плюс) ${CLAUSE}{0,30}(?:\d|modifier|bonus|level|модификатор)`,
    String.raw`,?${GAP}(?:and|и) ${GAP}(?:\d+${GAP})?\d*[dк]\d[^.;,|]{0,24}(?:damage|урон)`,
    // The dice are a rate, as they are for a fall.
    String.raw`[^.;|\d]{0,30}(?:per|for (?:each|every)) (?:\d+ ?(?:f|')|(?:\p{L}+ ){0,2}level)`,
  ].join('|')})`,
  'iu',
);

const GIVES_DIFFICULTY = new RegExp(String.raw`^${CLAUSE}*(?<!\p{L})(?:DC|С[лЛ])\W{0,4}\d`, 'u');
/** “DC 10 - 12” is a range. In Foundry's `[[/save dex dc 12]]{DC 12 Dex save}`, the label is offered instead. */
const DIFFICULTY_GOES_ON = /^(?: [-–] \d\d?(?![\p{L}\d])|\]\]\{[^}]*DC)/u;
/** A save's damage is halved on a success, in words that the phrase did not reach. */
const HALVES_LATER = /^(?:(?!DC)[^|"])*cess[^.]{0,40}half (?:as much|damage)/i;
const HAS_AMOUNT = /\d[dкд]\d|(?<!\p{L})[dкд]\d|\d ?(?:%|percent)/iu;
/** “1d8 / Claws”, “1d10 S” and a word of another language are not things that dice count. “5d6 - 10d6” is a range. */
const IS_MISREAD = /\d ?[/"]|\d s$|[à-ÿ]|d(\d+) ?[-–] ?\d+d\1\b/i;

export function isWholeRoll({ before, printed, after }: Surroundings): boolean {
  if (EXAMPLE.test(before) || isOnlyMentioned(before)) return false;
  const isBare = /^(?:roll|mak|succeed|attempt)/i.test(printed) && !/dc/i.test(printed);
  if (isBare && isRuleAboutRolls(before)) return false;
  // A roll with no difficulty of its own may be one whose difficulty is printed nearby.
  if (isBare && /^\D*(?:sav|check)/i.test(printed) && (GIVES_DIFFICULTY.test(after) || /DC ?\d/.test(before)))
    return false;
  if (/dc\W*\d+$/i.test(printed) && DIFFICULTY_GOES_ON.test(after)) return false;
  if (!HAS_AMOUNT.test(printed)) return true;
  if (SUM_GOES_ON.test(after)) return false;
  if (/DC|С[лЛ]|sav/.test(printed)) return /hal[fv]/i.test(printed) || !HALVES_LATER.test(after);
  return !continuesSum(before) && !IS_MISREAD.test(printed);
}
