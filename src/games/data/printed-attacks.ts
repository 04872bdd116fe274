import { cached } from '../../core/1-languages/cached';
import { findPhrases } from '../../core/1-languages/markdown/find-phrases';
import { withoutTools } from '../../core/1-languages/markdown/lines';
import { IGNORE, Phrases, PhraseSlot, type Wording } from '../../core/1-languages/markdown/phrases';
import { wordsOf } from '../../core/1-languages/markdown/words';
import { unlessRefused, type Span } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { isWholeSave } from '../../tools/books/whole-save';
import { gamesOf } from './files';
import type { DataGame } from './game';
import { phrasesOf } from './phrases';

/** Reads the attacks and saves in the text of a stat block's entry, by its game's phrases. */

/** A game's phrases for stat blocks: `action` for paragraphs, `attack` for a list such as “bite (d6)”, and an attack's halves. */
const slotsOf = cached((game: DataGame) => {
  const { phrases } = phrasesOf(game);
  const slot = (name: string, isSure?: Wording['isSure']) =>
    new PhraseSlot(
      unlessRefused(() => new Phrases({ [`: <${name}>`]: [`<${name}>`] }, phrases, isSure).wordings) ?? [],
    );
  return {
    // A save carries its damage only where a failure simply deals it, as in prose.
    action: slot('action', (match) => !/Save.*damage/.test(match.value) || isWholeSave(match)),
    attack: slot('attack'),
    toHit: slot('to hit'),
    hit: slot('hit'),
    blow: slot('blow'),
  };
});

/** A terse attack whose bonus is set off after its dice, as in “Bite 1d6+2 (+4)” and “Claw (1d4) +3”. */
const BONUS_LAST =
  /(?<=^[\p{L} :,]{0,40})\(?(\d*[dк]\d+(?:[+-]\d+)?(?: \p{L}+)?)(?:\) |, | \()(\+\d+)(?: to hit)?\)?(?=[,;.]? *$)/u;

/**
 * Rewrites a stat block's text for the phrase matcher, which reads no minus sign, and stops at a full stop or at
 * another bonus. Two dice with no count, as in `d6+d6`, are two weapons.
 */
function prepared(text: string): string {
  return wordsOf(withoutTools(text))
    .replace(/(?<=[+-]\d+)(?:\/[+-]\d+)+| \[[+-]\d+\/[+-]\d+\]|(?<=[+-]\d+) \(1?d20[^()]*\)/g, '')
    .replace(/(\d+d\d+(?:[+-]\d+)?) \(\1\)/g, '$1')
    .replace(BONUS_LAST, (_all, dice: string, bonus: string) => `${bonus} to hit, ${dice}`)
    .replace(/\||(?<=\+\d+)\/(?=\d*[dк]\d)/g, ', ')
    .replace(/(?<![\p{L}\d])1?[dк]20 ?(?=\+ ?\d)/gu, '')
    .replace(/`|\(\+\d+ (?!to hit\))\p{L}[^()\d]*\)(?=,)/gu, '')
    .replace(/\+ (?=\p{L}{3})/gu, ', ')
    .replace(/(?<=\d )D(?=\d)/g, 'd')
    .replace(/(?<=^|[^\d\s]\s+|[:(*_])[-−–](?=\d)/g, 'minus ')
    .replace(/(?<=(?<![a-z])(?:ft|m)|фт|фут| м) ?\./gi, ' ')
    .replace(/(?<=(?<!\d)d\d+) ?\+ ?(?=d\d)/g, ' and ');
}

/** The most characters from an attack's bonus to its damage. */
const TO_BLOW = 240;
/** What shows that damage is not the attack's, if it lies in between: other dice, a part of a word, or a new paragraph. */
const IN_BETWEEN = /[dк]\d|\p{L}$|\n.{60}|\n.*\n.*\n.*\n|\n.*\p{Ll}{3}.*\($/u;
/** Dice that are added to the damage just read, with no condition after them. */
const MORE_DICE =
  /^(?:[^.,;\d]{0,60}[,.]? ?(?:\+|plus|плюс)|,) ?(?:\d+ )?\(?\d*[dкд]\d(?![^.]* (?:if|when|while|against|если) )/;
const DICE = /[dкд]\d/;
/** A bonus and then dice, in any language. German books write `2W6`. */
const BONUS_FIRST = /^(?:[^.]{0,80}:)?[^\p{L}\d]*(?:\d+ \()?\+\d+(?![\ddк]).{0,120}[dкW]\d/u;

export interface EntryActions {
  /** Each action as the brackets of a prompt. */
  readonly all: readonly string[];
  /** Whether any of an attack was not read. Missing where the entry has no attack with a bonus. */
  readonly isPartial?: boolean;
}

/** The actions in an entry's text. An attack is its bonus, with the first damage after it. */
export function actionsIn(printed: string, isListed: boolean, who: Character): EntryActions {
  const text = prepared(printed);
  for (const game of gamesOf(who.setting)) {
    const find = (slot: keyof ReturnType<typeof slotsOf>, from = 0, to?: number) =>
      findPhrases(text.slice(from, to), slotsOf(game)[slot])
        .map((one) => ({ from: from + one.from, to: from + one.to, value: one.values[0]?.slice(2) ?? '' }))
        .filter(({ value }) => value !== IGNORE);
    const [actions, bonuses] = [find('action'), find('toHit')];
    const [hit] = find('hit').filter(
      ({ from }) => /^\p{L}+:/u.test(text.slice(from, from + 20)) && !/ to $/i.test(text.slice(from - 4, from)),
    );
    // In “Rapier +1: +7 to hit”, the bonus with words after it is the attack's, and the other is the weapon's magic.
    const isWorded = ({ from, to }: Span) =>
      /\p{L}/u.test(text[to - 1] ?? '') && !DICE.test(text.slice(bonuses[0]?.to, from));
    const toHit = bonuses.slice(0, 3).find(isWorded) ?? bonuses[0];
    // A bonus that follows an unread bonus and its dice is only further damage.
    if (toHit && !isWorded(toHit) && BONUS_FIRST.test(text.slice(0, toHit.from))) return { all: [], isPartial: true };
    if (!toHit) {
      const all = (actions.length || !isListed ? actions : find('attack')).map(({ value }) => value);
      // “Hit:”, a bonus and then dice, or any dice in a list of attacks, are an attack that no phrase reads.
      const isAttack = hit !== undefined || (!all.length && (isListed ? DICE : BONUS_FIRST).test(text));
      if (all.length || isAttack) return { all, isPartial: isAttack || undefined };
      continue;
    }
    // The damage after a save is that save's, and dice in a remark such as “(deadly d10)” count only if no others follow.
    const end = actions.find(({ from }) => from > toHit.from)?.from ?? text.length;
    const start = hit && hit.from >= toHit.to && hit.from < end ? hit.from : undefined;
    const blows = find('blow', toHit.to, Math.min(end, (start ?? toHit.to) + 2 * TO_BLOW));
    const isInRemark = ({ from }: Span) => /\([^()]*\p{L}[^()]*$/u.test(text.slice(toHit.to, from).slice(-TO_BLOW));
    // A terse attack may give its damage before its bonus.
    const earlier = !blows.length && toHit.from < 60 ? find('blow', 0, toHit.from) : [];
    const first = blows.find((one) => !isInRemark(one)) ?? blows[0] ?? earlier[0];
    const between = text.slice(toHit.to, first?.from).replace(/\([^()]*\p{L}{3}[^()]*\)/gu, ' ');
    // After “Hit:”, the damage follows at once, or else it is in words that no phrase reads.
    const blow = first && first.from <= (start ?? toHit.to + TO_BLOW) && !IN_BETWEEN.test(between) && first;
    const hasOther = ({ from, to }: Span) => blow && from > blow.to && DICE.test(text.slice(to, to + TO_BLOW / 2));
    const isPartial = blow
      ? MORE_DICE.test(text.slice(blow.to)) || bonuses.some(hasOther)
      : Boolean(first ?? start) || DICE.test(text.slice(0, end));
    // A bonus with no word of damage, such as a spellcaster's, is no attack.
    if (!blow && !isPartial) return { all: actions.map(({ value }) => value) };
    const attack = { ...toHit, value: blow ? `${toHit.value}, ${blow.value}` : toHit.value };
    return { all: [attack, ...actions].sort((a, b) => a.from - b.from).map(({ value }) => value), isPartial };
  }
  return { all: [] };
}

export const BONUS = /(?<!\d ?)[+−-]\d+(?!\d|[dкд]\d)/u;
/** The name of an attack in a list, after any count and before its bonus or its bracketed dice. */
const LISTED = String.raw`(?:(?:or|and|или|и) )?(?:\d+ ?[x×]? )?(\p{L}[\p{L}' /-]{1,40}?)`;
const WITH_BONUS = String.raw`(?: ?\([^()+]*\)| ?[x×]\d)?[ ,:.(-]*${BONUS.source}`;

/** Splits a line such as “Bite +4, 1d6; claws +2 (1d4)” or “bite (d6), tail (d8)” into its attacks. */
export function attacksIn(line: string): { name: string; text: string }[] {
  const isBonusFirst = BONUS.test(line) && !BONUS_LAST.test(line.split(/[,;] (?=\p{L})/u, 1)[0] ?? '');
  const after = isBonusFirst ? WITH_BONUS : String.raw` ?\(|:? \d*[dкд]\d`;
  const opening = new RegExp(`^[^\\p{L}\\d+-]*${LISTED}(?=${after})`, 'u');
  const attacks: { name: string; text: string }[] = [];
  let rest = line;
  for (const piece of line.split(/(?<=[,;|.] | (?:or|and|или|и) )(?![^()]{0,200}\))/i)) {
    const [last, name] = [attacks.at(-1), opening.exec(rest.slice(0, 200))?.[1]];
    if (last && (!name || (BONUS.test(last.text) && !/[dкд]\d|\(\d|; $/.test(last.text)))) last.text += piece;
    else attacks.push({ name: name ?? '', text: piece });
    rest = rest.slice(piece.length);
  }
  return attacks;
}
