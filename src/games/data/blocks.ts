import { cached } from '../../core/1-languages/cached';
import { withoutTools } from '../../core/1-languages/markdown/lines';
import { wordsOf } from '../../core/1-languages/markdown/words';
import { fold, sameName } from '../../core/1-languages/names';
import { capitalised, oneLine } from '../../core/1-languages/text';
import { itemAt, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import { ATTACKS, HEALTH_LABEL, TO_HIT, type Label } from '../../core/2-model/campaign/block-labels';
import { firstWords } from '../../core/2-model/campaign/block-reader';
import type { Character } from '../../core/2-model/campaign/campaign';
import { withRussian } from '../../tools/books';
import { gamesOf } from './files';
import { findNamed, namesOf, type DataGame, type Named } from './game';
import { actionsIn, attacksIn, BONUS } from './printed-attacks';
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
    const { all, isPartial } = actionsIn(`${/\(.*\+\d.*/.exec(printed)?.[0] ?? ''} ${text}`, isListed, who);
    const moveOf = (brackets: string) => brackets.split(',')[0] ?? '';
    const own = oneLine(wordsOf(withoutTools(printed)).replace(/\(.*|[,;"()[\]]|[.:]$/g, ''));
    // Each different move in an entry is an action, such as an attack and its save. A repeated move is not.
    const actions = all
      .filter((brackets, at) => all.findIndex((other) => moveOf(other) === moveOf(brackets)) === at)
      .flatMap((brackets, at) => {
        const move = /[а-я]/i.test(own) ? withRussian(moveOf(brackets)).at(-1) : moveOf(brackets);
        const name = at ? `${own} ${move}` : capitalised(own || moveOf(brackets));
        const earlier = named.get(fold(name)) ?? [];
        const isAttack = isPartial !== undefined && /[+-]\d/.test(all[0] ?? '');
        const isDice = isListed && who.template && /^[+d\d]/.test(text);
        // A block may print one attack twice, as in a table and in words. A nameless paragraph gives only an attack.
        if (earlier.includes(brackets) || !(own || isAttack || isDice)) return [];
        named.set(fold(name), [...earlier, brackets]);
        const numbered = earlier.length ? `${name} ${earlier.length + 1}` : name;
        return { name: numbered.trim(), item: { from: item.from, to: item.to, text: brackets } };
      });
    return { name: printed || (actions[0]?.name ?? ''), text, item, actions, isPartial };
  };
  // A block may print one bonus for all its attacks.
  const bonus = who.template ? itemAt(who.root, [TO_HIT])?.text : undefined;
  const withBonus = (text: string) => (bonus ? text.replace(/\(| (?=\d*[dк]\d)/, ` ${bonus} $&`) : text);
  const isAttacks = (key: string) =>
    key === ATTACKS ||
    gamesOf(who.setting).some(({ labels }) => findNamed(labels, ATTACKS)?.words.some((word) => sameName(word, key)));
  return (pairsIn(who.root) ?? []).flatMap(({ key, value }) => {
    if (value.text !== undefined && isAttacks(key))
      return attacksIn(value.text).map(({ name, text }) =>
        entry(name, BONUS.test(text) ? text : withBonus(text), value, true),
      );
    return (value.items ?? []).flatMap((item): BlockEntry | BlockEntry[] => {
      // Obsidian's plugin also takes an entry as a list, as in `[Bite, +4 to hit, 1d6]`.
      const [head, ...rest] = item.items?.map((one) => one.text) ?? [];
      const part = (key: string) => itemAt(item, [key])?.text;
      const [name, text] = rest.length ? [head, rest.join(', ')] : [part('name'), part('desc')];
      // An attack that has keys for its numbers, and no words, is listed as unread.
      if (text === undefined && (part('to_hit') ?? part('attack_bonus')))
        return { name: name ?? key, text: '', item, actions: [], isPartial: true };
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
  return blockEntries(who).flatMap(({ name, text, isPartial }) => (isPartial ? name || firstWords(text) : []));
}
