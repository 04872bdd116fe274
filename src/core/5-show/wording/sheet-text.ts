import { cached } from '../../1-languages/cached';
import { keyword } from '../../1-languages/keywords';
import { wordsOf } from '../../1-languages/markdown/words';
import { msg, type Message } from '../../1-languages/message';
import { fold } from '../../1-languages/names';
import { capitalised, oneLine, shorten } from '../../1-languages/text';
import { itemAt, pairsIn, type Item, type KeyValue } from '../../1-languages/yaml/tree';
import type { Character } from '../../2-model/campaign/campaign';
import { chips, words } from '../../2-model/cards/build';
import type { Button, CardPart } from '../../2-model/cards/parts';
import { CARDS } from '../../2-model/module/views';
import type { World } from '../../2-model/module/world';
import { Phrasebook, phrasebookOf } from '../../2-model/notes/printed';
import { Hook } from '../../2-model/rules';

/** A sheet's values as text, for a hover and for a foe's stat block. */

const MOST = { lines: 100, length: 2000 };

/** These keys say how a vault shows the note, and nothing about the character. */
const UNSHOWN =
  /^(?:name|aliases|layout|columns|forcecolumns|statblock(?:link|printed)?|cssclass(?:es)?|obsidianuimode|tags)$/;

function textOf(item: Item): string {
  const [name, about] = ['name', 'desc'].map((key) => (item.pairs ? itemAt(item, [key]) : undefined));
  if (name) return [name.text, about?.text].filter(Boolean).join(': ');
  const parts = item.pairs?.map(({ key, value }) => `${key} ${textOf(value)}`.trim()) ?? item.items?.map(textOf);
  return parts?.filter(Boolean).join(', ') ?? item.text ?? '';
}

const tidied = (text: string) => shorten(oneLine(wordsOf(text.slice(0, MOST.length * 4))), MOST.length);

function shownPairs({ root }: Character, told: readonly string[]): KeyValue[] {
  const skipped = new Set(told.map(keyword));
  return (pairsIn(root) ?? []).filter(
    ({ key, value }) => !UNSHOWN.test(keyword(key)) && !skipped.has(keyword(key)) && textOf(value),
  );
}

/** The names and texts of a section, such as a stat block's actions. Any other value has none. */
function entriesIn({ items, pairs }: Item): { name: string; text: string; item?: Item }[] {
  if (items?.some((item) => item.pairs && itemAt(item, ['desc'])))
    return items.map((item) => ({
      name: itemAt(item, ['name'])?.text ?? '',
      text: itemAt(item, ['desc'])?.text ?? '',
      item,
    }));
  const entries = pairs?.map(({ key, value }) => ({ name: key, text: textOf(value) })) ?? [];
  return entries.some(({ text }) => /^\p{L}+,? /u.test(text)) ? entries : [];
}

/** A line for each key that is not among `told`, and for each entry of a section. */
export function sheetLines(who: Character, told: readonly string[] = []): string[] {
  const lines = shownPairs(who, told).flatMap(({ key, value }) => {
    const entries = entriesIn(value).map(({ name, text }) => [name, text].filter(Boolean).join(': '));
    return entries.length ? entries : `${key}: ${textOf(value)}`;
  });
  return [...lines.slice(0, MOST.lines).map(tidied), ...(lines.length > MOST.lines ? ['…'] : [])];
}

const KIND = /^(?:size|(?:sub)?type|alignment)$/;
const PROSE = /^(?:backstory|description|desc)$/;

/** A key as a stat block prints it: `ac` is AC, and `damage_immunities` is Damage immunities. */
function headOf(key: string): Message | string {
  const spaced = key.replace(/^skillsaves$/, 'skills').replace(/^statblock |_/g, ' ');
  const head = key.length < 3 ? key.toUpperCase() : capitalised(spaced.trim());
  return HEADS.find((one) => one.key === head) ?? head;
}

/** The usual keys, which are English even in a Russian book's `statblock` fence. */
const HEADS = [
  ...[msg('AC'), msg('HP'), msg('Health'), msg('Hit dice'), msg('Speed'), msg('CR'), msg('Senses'), msg('Languages')],
  ...[msg('Saves'), msg('Skills'), msg('Traits'), msg('Actions'), msg('Bonus actions'), msg('Reactions')],
];

/** Each module gives buttons for the actions that an entry of a stat block prints. */
export const ENTRY_ROLLS = new Hook<(who: Character, entry: Item) => Button[]>();

/** Buttons for the rolls in a stat block's prose. They are cached, since every action redraws every foe. */
const proseRolls = cached((book: Phrasebook) => {
  const known = new WeakMap<Item, Button[]>();
  return (item: Item, text: string) => {
    const buttons =
      known.get(item) ??
      book
        .inText(text)
        .flatMap(({ words: label, choices }) => choices.slice(0, 1).map(({ action }) => ({ label, action })));
    known.set(item, buttons);
    return buttons;
  };
});

/** A sheet in the order of a printed stat block: what it is, its values, its table of scores, and then its sections. */
export function statBlock(who: Character, told: readonly string[], { campaign }: World): CardPart[] {
  const given = CARDS.played(campaign).flatMap((cards) => cards.scores?.(who) ?? []);
  const all = shownPairs(who, [...told, ...given.map(({ key }) => key)]);
  const among = (pattern: RegExp) => all.filter(({ key }) => pattern.test(keyword(key)));
  const [kind, prose, [stats]] = [among(KIND), among(PROSE), among(/^stats$/).filter(({ value }) => value.pairs)];
  const scores = [
    ...given,
    ...(stats?.value.pairs ?? []).map(({ key, value }) => ({ name: key, text: textOf(value) })),
  ];
  const rest = all.filter((pair) => ![...kind, ...prose, stats].includes(pair));
  // A value that another already prints in brackets, as in “Challenge 1 (200 XP)”, gets no line of its own.
  const printed = fold(rest.map(({ value }) => value.text ?? '').join()).replaceAll(',', '');
  const isRepeat = ({ key, value }: KeyValue) => printed.includes(fold(`(${value.text ?? ''} ${key})`));
  const values = rest.filter(({ value }) => !entriesIn(value).length);
  const rollsIn = (item: Item, text = '') => {
    const own = ENTRY_ROLLS.played(campaign).flatMap((rolls) => rolls(who, item));
    return chips(own.length ? own : proseRolls(phrasebookOf(campaign))(item, text));
  };
  // Numbers stand above the scores, and wordier values such as senses and tactics below them.
  const valueLines = (areNumbers: boolean) =>
    values
      .filter((pair) => /^[-+−]?d?\d/.test(pair.value.text ?? '') === areNumbers && !isRepeat(pair))
      .flatMap(({ key, value }) => [words(tidied(textOf(value)), undefined, { lead: headOf(key) }), ...rollsIn(value)]);
  const cells = scores.map(({ name, text }) => words(tidied(text), undefined, { lead: name }));
  const parts: CardPart[] = [
    ...(kind.length ? [words(capitalised(tidied(kind.map(({ value }) => textOf(value)).join(', '))), 'quote')] : []),
    ...prose.map(({ value }) => words(tidied(textOf(value)), 'quote')),
    ...valueLines(true),
    ...(cells.length ? [{ kind: 'group', layout: 'scores', parts: cells.slice(0, MOST.lines) } as const] : []),
    ...valueLines(false),
    ...rest
      .filter((pair) => !values.includes(pair))
      .flatMap(({ key, value }) => [
        words(headOf(key), 'heading'),
        ...entriesIn(value).flatMap(({ name, text, item }) => [
          words(tidied(text), undefined, { lead: name && tidied(name).replace(/[.:]*$/, '.') }),
          ...(item ? rollsIn(item, text) : []),
        ]),
      ]),
  ];
  const shown = [...parts.slice(0, MOST.lines), ...(parts.length > MOST.lines ? [words('…')] : [])];
  return shown.length ? [{ kind: 'group', layout: 'block', parts: shown }] : [];
}
