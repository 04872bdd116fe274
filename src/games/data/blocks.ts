import { cached } from '../../core/1-languages/cached';
import { findPhrases } from '../../core/1-languages/markdown/find-phrases';
import { withoutTools } from '../../core/1-languages/markdown/lines';
import { IGNORE, Phrases, PhraseSlot } from '../../core/1-languages/markdown/phrases';
import { wordsOf } from '../../core/1-languages/markdown/words';
import { fold, sameName } from '../../core/1-languages/names';
import { unlessRefused } from '../../core/1-languages/problem';
import { capitalised, oneLine } from '../../core/1-languages/text';
import { itemAt, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import { ATTACKS, HEALTH_LABEL, type Label } from '../../core/2-model/campaign/block-labels';
import type { Character } from '../../core/2-model/campaign/campaign';
import { gamesOf } from './files';
import { findNamed, namesOf, type DataGame, type Named } from './game';
import { phrasesOf } from './phrases';
import { SKILLS } from './written';

/** What a game makes of stat blocks: the labels of their values, and the actions in their attacks and saves. */

/** Under `labels`, lists the values that make no stat block, even beside health. They are read as meters are. */
const MINOR = 'minor';

/** A game's stat block labels: every name of its values, and those that its file lists under `labels`. */
export const gameLabels = cached(({ values, damage, moves, labels }: DataGame): Label[] => {
  const named = (kind: Label['kind']) => (one: Named) => ({ key: one.name, kind, names: namesOf(one) });
  const own: Label[] = [
    HEALTH_LABEL,
    ...values.flatMap((one) => (one.kind === 'skill' ? [] : named(one.kind === 'derived' ? 'number' : one.kind)(one))),
    ...(damage?.lists ?? []).map(named('list')),
    ...[...moves.flatMap(({ prefers }) => prefers ?? []), SKILLS].map(named('map')),
  ];
  const minor = findNamed(labels, MINOR)?.words ?? [];
  const more = labels
    .filter(({ name }) => name !== MINOR)
    .map(({ name, words }): Label => {
      const same = own.find(({ key }) => sameName(key, name));
      return same ? { ...same, names: words } : { key: name, kind: 'text', names: words };
    });
  return [...own, ...more].map((one) => (minor.includes(one.key) ? { ...one, kind: 'meter' } : one));
});

/** An attack or a save that a stat block prints, as the brackets of a prompt. */
export interface PrintedAction {
  readonly name: string;
  readonly item: Item;
}

/** A game's phrases for stat blocks: `action` for paragraphs, `attack` for a list such as “bite (d6)”, and an attack's halves. */
const slotsOf = cached((game: DataGame) => {
  const { phrases } = phrasesOf(game);
  const slot = (name: string) =>
    new PhraseSlot(unlessRefused(() => new Phrases({ [`: <${name}>`]: [`<${name}>`] }, phrases).wordings) ?? []);
  return { action: slot('action'), attack: slot('attack'), toHit: slot('to hit'), blow: slot('blow') };
});

/**
 * Rewrites a stat block's text for the phrase matcher, which reads no minus sign, and stops at a full stop or at
 * another bonus. Two dice with no count, as in `d6+d6`, are two weapons.
 */
function prepared(text: string): string {
  return wordsOf(withoutTools(text))
    .replace(/(?<=[+-]\d+)(?:\/[+-]\d+)+| \[[+-]\d+\/[+-]\d+\]|(?<=[+-]\d+) \(1?d20[^()]*\)/g, '')
    .replaceAll('|', ',')
    .replace(/`|\(\+\d+ (?!to hit\))\p{L}[^()\d]*\)(?=,)/gu, '')
    .replace(/\+ (?=\p{L}{3})/gu, ', ')
    .replace(/(?<=\d )D(?=\d)/g, 'd')
    .replace(/(?<=^|[^\d\s]\s+|[:(*_])[-−–](?=\d)/g, 'minus ')
    .replace(/(?<=(?<![a-z])(?:ft|m)|фт|фут| м) ?\./gi, ' ')
    .replace(/(?<=(?<!\d)d\d+) ?\+ ?(?=d\d)/g, ' and ');
}

/** The most characters from an attack's bonus to its damage. */
const TO_BLOW = 240;
/** The value of a `blow` whose words say that damage follows, in a form that no other wording reads. */
const UNKNOWN = 'unknown';

/** The actions in an entry's text, as brackets. It is partial if an attack's damage, or a part of that, was not read. */
function readEntry(printed: string, isListed: boolean, who: Character): { all: string[]; isPartial?: boolean } {
  const text = prepared(printed);
  for (const game of gamesOf(who.setting)) {
    const find = (slot: keyof ReturnType<typeof slotsOf>, from = 0, to?: number) =>
      findPhrases(text.slice(from, to), slotsOf(game)[slot])
        .map((one) => ({ from: from + one.from, to: from + one.to, value: one.values[0]?.slice(2) ?? '' }))
        .filter(({ value, to }) => value !== IGNORE && (value !== UNKNOWN || text[to] === ':'));
    const [actions, bonuses] = [find('action'), find('toHit')];
    // In “Rapier +1: +7 to hit”, the bonus with words after it is the attack's, and the other is the weapon's magic.
    const near = bonuses.filter(({ from }) => !/[dк]\d/.test(text.slice(bonuses[0]?.to, from).slice(0, TO_BLOW)));
    const toHit = near.find(({ to }) => /\p{L}/u.test(text[to - 1] ?? '')) ?? bonuses[0];
    if (!toHit) {
      const all = actions.length || !isListed ? actions : find('attack');
      if (all.length) return { all: all.map(({ value }) => value) };
      continue;
    }
    // The damage after a save is that save's. A terse attack may give its damage before its bonus.
    const end = actions.find(({ from }) => from > toHit.from)?.from ?? text.length;
    const blows = find('blow', toHit.to, end);
    // Dice in a remark, as in “(deadly d10)”, are the damage only if no other follows.
    const after =
      blows.find(({ from }) => !/\([^()]*\p{L}[^()]*$/u.test(text.slice(toHit.to, from).slice(-TO_BLOW))) ?? blows[0];
    const [first] = after ? [after] : toHit.from < 60 ? find('blow', 0, toHit.from) : [];
    const isNear =
      first &&
      first.from < toHit.to + TO_BLOW &&
      !/[dк]\d|\p{L}$|\n.{60}|\n.*\n.*\n.*\n|\n.*\p{Ll}{3}.*\($/u.test(
        text.slice(toHit.to, first.from).replace(/\([^()]*\p{L}{3}[^()]*\)/gu, ' '),
      );
    const blow = isNear && first.value !== UNKNOWN && first;
    const attack = { ...toHit, value: blow ? `${toHit.value}, ${blow.value}` : toHit.value };
    const isPartial = blow
      ? MORE_DICE.test(text.slice(blow.to))
      : first !== undefined || /[dкд]\d/.test(text.slice(0, end));
    // A bonus with no word of damage, such as a spellcaster's, is no attack.
    if (!blow && !isPartial) return { all: actions.map(({ value }) => value) };
    return { all: [attack, ...actions].sort((a, b) => a.from - b.from).map(({ value }) => value), isPartial };
  }
  return { all: [] };
}

/** Dice that are added to the damage just read, with no condition after them. */
const MORE_DICE = /^[^.,;\d]{0,30},? ?(?:\+|plus|плюс) (?:\d+ \()?\d*[dкд]\d(?![^.]* (?:if|when|while|against|если) )/;

const BONUS = /(?<!\d ?)[+−-]\d+(?!\d|[dкд]\d)/u;
/** The name of an attack in a list, after any count and before its bonus or its bracketed dice. */
const LISTED = String.raw`(?:(?:or|and|или|и) )?(?:\d+ ?[x×]? )?(\p{L}[\p{L}' /-]{0,40}?)`;
const WITH_BONUS = String.raw`(?: ?\([^()+]*\)| ?[x×]\d)?[ ,:.(-]*${BONUS.source}`;

/** Splits a line such as “Bite +4, 1d6; claws +2 (1d4)” or “bite (d6), tail (d8)” into its attacks. */
function attacksIn(line: string): { name: string; text: string }[] {
  const opening = new RegExp(
    `^[^\\p{L}\\d+-]*${LISTED}(?=${BONUS.test(line) ? WITH_BONUS : ' ?\\(| \\d*[dкд]\\d'})`,
    'u',
  );
  const attacks: { name: string; text: string }[] = [];
  let rest = line;
  for (const piece of line.split(/(?<=[,;|.] | (?:or|and|или|и) )(?![^()]{0,200}\))/)) {
    const [last, name] = [attacks.at(-1), opening.exec(rest.slice(0, 200))?.[1]];
    if (last && (!name || (BONUS.test(last.text) && !/[dкд]\d|\(\d|; $/.test(last.text)))) last.text += piece;
    else attacks.push({ name: name ?? '', text: piece });
    rest = rest.slice(piece.length);
  }
  return attacks;
}

export interface BlockEntry {
  readonly name: string;
  readonly text: string;
  readonly item: Item;
  readonly actions: readonly PrintedAction[];
  readonly isPartial?: boolean;
}

/** A block's traits and actions, and each attack in its line of attacks. */
export const blockEntries = cached((who: Character): BlockEntry[] => {
  const named = new Map<string, string[]>();
  const entry = (printed: string, text: string, item: Item, isListed = false): BlockEntry => {
    const { all, isPartial } = readEntry(`${/\(.*\+\d.*/.exec(printed)?.[0] ?? ''} ${text}`, isListed, who);
    const moveOf = (brackets: string) => brackets.split(',')[0] ?? '';
    const own = oneLine(wordsOf(withoutTools(printed)).replace(/\(.*|[,;"()[\]]|[.:]$/g, ''));
    // Each different move in an entry is an action, such as an attack and its save. A repeated move is not.
    const actions = all
      .filter((brackets, at) => all.findIndex((other) => moveOf(other) === moveOf(brackets)) === at)
      .flatMap((brackets, at) => {
        const name = at ? `${own} ${moveOf(brackets)}` : capitalised(own || moveOf(brackets));
        const earlier = named.get(fold(name)) ?? [];
        // A block may print one attack twice, as in a table and in words. A nameless paragraph gives only an attack.
        if (
          earlier.includes(brackets) ||
          (!own && isPartial === undefined && !(isListed && who.template && /^[+d\d]/.test(text)))
        )
          return [];
        named.set(fold(name), [...earlier, brackets]);
        const numbered = earlier.length ? `${name} ${earlier.length + 1}` : name;
        return { name: numbered.trim(), item: { from: item.from, to: item.to, text: brackets } };
      });
    return { name: printed || (actions[0]?.name ?? ''), text, item, actions, isPartial };
  };
  const isAttacks = (key: string) =>
    key === ATTACKS ||
    gamesOf(who.setting).some(({ labels }) => findNamed(labels, ATTACKS)?.words.some((word) => sameName(word, key)));
  return (pairsIn(who.root) ?? []).flatMap(({ key, value }) => {
    if (value.text !== undefined && isAttacks(key))
      return attacksIn(value.text).map(({ name, text }) => entry(name, text, value, true));
    return (value.items ?? []).flatMap((item) => {
      // Obsidian's plugin also takes an entry as a list, as in `[Bite, +4 to hit, 1d6]`.
      const [head, ...rest] = item.items?.map((one) => one.text) ?? [];
      const [name, text] = rest.length
        ? [head, rest.join(', ')]
        : ['name', 'desc'].map((part) => itemAt(item, [part])?.text);
      const listed = attacksIn(wordsOf(withoutTools(text ?? '')));
      // One entry may list several attacks, and one that is called “Melee” may name its weapon in its text.
      const attacks = listed.filter((one) => /[dкд]\d/.test(one.text) && BONUS.test(one.text));
      const isNamed = (one: { name: string }) => one.name !== '' && !one.name.split(' ').slice(-2).some(isAttacks);
      if (attacks.filter(isNamed).length > (!name || isAttacks(name) ? 0 : 1))
        return attacks.map((one) => entry(isNamed(one) ? one.name : (name ?? ''), one.text, item, true));
      return text !== undefined ? entry(name ?? '', text, item) : [];
    });
  });
});

/** The attacks that a block seems to print, and whose bonus or damage could not be read. */
export function unreadAttacks(who: Character): string[] {
  return blockEntries(who).flatMap(({ name, isPartial }) => (isPartial ? name : []));
}
