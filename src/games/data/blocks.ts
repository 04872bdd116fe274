import { cached } from '../../core/1-languages/cached';
import { findPhrases } from '../../core/1-languages/markdown/find-phrases';
import { Phrases, PhraseSlot } from '../../core/1-languages/markdown/phrases';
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

/** A game's stat block labels: every name of its values, and those that its file lists under `labels`. */
export const gameLabels = cached(({ values, damage, moves, labels }: DataGame): Label[] => {
  const named = (kind: Label['kind']) => (one: Named) => ({ key: one.name, kind, names: namesOf(one) });
  const own: Label[] = [
    HEALTH_LABEL,
    ...values.flatMap((one) => (one.kind === 'skill' ? [] : named(one.kind === 'derived' ? 'number' : one.kind)(one))),
    ...(damage?.lists ?? []).map(named('list')),
    ...[...moves.flatMap(({ prefers }) => prefers ?? []), SKILLS].map(named('map')),
  ];
  const more = labels.map(({ name, words }): Label => {
    const same = own.find(({ key }) => sameName(key, name));
    return same ? { ...same, names: words } : { key: name, kind: 'text', names: words };
  });
  return [...own, ...more];
});

/** An attack or a save that a stat block prints, as the brackets of a prompt. */
export interface PrintedAction {
  readonly name: string;
  readonly item: Item;
}

/** A game's phrases for stat blocks: `action` for paragraphs, and `attack` for a list such as “bite (d6)”. */
const slotsOf = cached((game: DataGame) => {
  const { phrases } = phrasesOf(game);
  const slot = (name: string) =>
    new PhraseSlot(unlessRefused(() => new Phrases({ [`: <${name}>`]: [`<${name}>`] }, phrases).wordings) ?? []);
  return { action: slot('action'), attack: slot('attack'), 'to hit': slot('to hit') };
});

/**
 * Rewrites a stat block's text for the phrase matcher, which reads no minus sign, and stops at a full stop or at
 * another bonus. Two dice with no count, as in `d6+d6`, are two weapons.
 */
function prepared(text: string): string {
  return text
    .replace(/`dice:[^`]*` (?=\()|`dice: *([^`|]*)[^`]*`/g, '$1')
    .replace(/`|\(\+\d+ (?!to hit\))\p{L}[^()\d]*\)(?=,)/gu, '')
    .replace(/\+ (?=\p{L}{3})/gu, ', ')
    .replace(/(?<=\d )D(?=\d)/g, 'd')
    .replace(/(?<=^|[^\d\s]\s+|[:(*_])[-−–](?=\d)/g, 'minus ')
    .replace(/(?<=(?<![a-z])(?:ft|m)|фт)\./gi, ' ')
    .replace(/(?<=(?<!\d)d\d+) ?\+ ?(?=d\d)/g, ' and ');
}

function bracketsIn(text: string, slot: 'action' | 'attack' | 'to hit', who: Character): string[] {
  for (const game of gamesOf(who.setting)) {
    const found = findPhrases(prepared(text), slotsOf(game)[slot]);
    if (found.length) return found.map(({ values: [value = ''] }) => value.slice(2));
  }
  return [];
}

export interface BlockEntry {
  readonly name: string;
  readonly text: string;
  readonly item: Item;
  readonly actions: readonly PrintedAction[];
}

/** A block's traits and actions, and each attack in its line of attacks. */
export const blockEntries = cached((who: Character): BlockEntry[] => {
  const counts = new Map<string, number>();
  const entry = (printed: string, text: string, item: Item, slot: 'action' | 'attack'): BlockEntry => {
    const own = oneLine(wordsOf(printed).replace(/\(.*|[,;"()[\]]|[.:]$/g, ''));
    const all = own ? bracketsIn(text, slot, who) : [];
    const moveOf = (brackets: string) => brackets.split(',')[0];
    // Each different move in an entry is an action, such as an attack and its save. A repeated move is not.
    const actions = all
      .filter((brackets, at) => all.findIndex((other) => moveOf(other) === moveOf(brackets)) === at)
      .map((brackets, at) => {
        const name = at ? `${own} ${moveOf(brackets)}` : capitalised(own);
        const count = (counts.get(fold(name)) ?? 0) + 1;
        counts.set(fold(name), count);
        return { name: count > 1 ? `${name} ${count}` : name, item: { from: item.from, to: item.to, text: brackets } };
      });
    return { name: printed, text, item, actions };
  };
  const isAttacks = (key: string) =>
    key === ATTACKS ||
    gamesOf(who.setting).some(({ labels }) => findNamed(labels, ATTACKS)?.words.some((word) => sameName(word, key)));
  return (pairsIn(who.root) ?? []).flatMap(({ key, value }) => {
    if (value.text !== undefined && isAttacks(key))
      return value.text.split(/(?:[,;]|\s(?:or|and|или|и)\s)(?![^()]*\))/).flatMap((text) => {
        const [, name] = /^\s*(?:(?:or|and) )?(?:\d+ ?[x×]? )?([^(+]*?\p{L})(?= ?[(+]| [-−]\d)/u.exec(text) ?? [];
        return name ? entry(name, text, value, 'attack') : [];
      });
    return (value.items ?? []).flatMap((item) => {
      const [name, text] = ['name', 'desc'].map((part) => itemAt(item, [part])?.text);
      return text ? entry(name ?? '', text, item, 'action') : [];
    });
  });
});

/** The attacks that a block seems to print, and whose bonus or damage could not be read. */
export function unreadAttacks(who: Character): string[] {
  return blockEntries(who).flatMap(({ name, text, actions }) => {
    const whole = actions.filter(({ item }) => /[dкд]\d|damage \d/.test(item.text ?? ''));
    return /[dкд]\d/.test(text) && bracketsIn(text, 'to hit', who).length > whole.length ? name : [];
  });
}
