import { wordsOf } from '../../core/1-languages/markdown/words';
import type { Message } from '../../core/1-languages/message';
import { oneLine, shorten } from '../../core/1-languages/text';
import { listed } from '../../core/2-model/cards/phrases';
import { DICE, SUM } from '../../core/2-model/module/line';
import type { Scene } from '../../core/2-model/module/world';
import { counted, type Term } from '../../core/2-model/prompts/action';
import { headlines } from '../../core/5-show/wording/records';
import { numberLast } from '../dice/amounts';
import { isMoney } from './sheet';

/** Reads a rolled result as things that a hero can be given. */

interface Loot {
  readonly name: string;
  readonly count: number;
}

const COUNT = String.raw`(?:\d{1,3}(?:,\d{3})+|\d{1,6}|an?|one)`;
const BETWEEN = new RegExp(String.raw`(?:[,;]? (?:and|и)|[,;]) (?=${COUNT} )`, 'i');
const COUNTED = new RegExp(String.raw`^(${COUNT})(?: ?[x×])? (\p{L}.*)$`, 'iu');
const LONGEST_NAME = 80;

/** In `10 ft pole` and `50 feet of rope`, the number belongs to the name and is no count. */
const MEASURED =
  /^\d+ (?:ft|foot|feet|inch(?:es)?|yards?|c?m|met(?:er|re)s?|lbs?|kg|oz|фут(?:а|ов)?|м|метр(?:а|ов)?|кг)\.? \p{L}/iu;
const NOTHING = /^(?:nothing|none|empty|ничего|пусто)(?!\p{L})/iu;

/** Reads `3 torches`, `3 x torch`, `torch x3` or just `torch`. */
export function itemCounted(text: string): Loot {
  if (MEASURED.test(text)) return { name: text, count: 1 };
  const { name: after, value = 1 } = numberLast({ name: text.replace(/^(\d+) ?[x×х] /i, '$1 ') });
  const { name, count = value, countDice } = counted(after);
  return { name: countDice ? after : name, count };
}

/** Reads a list such as `7 gold, 2 torches and a silver ring`. */
function lootIn(text: string): Loot[] {
  const parts = oneLine(text).replace(/[.!]$/, '').split(BETWEEN);
  return parts.flatMap((part) => {
    const [, typed = '', name = part] = (!MEASURED.test(part) && COUNTED.exec(part)) || [];
    const count = /^\d/.test(typed) ? Number(typed.replaceAll(',', '')) : 1;
    return count > 0 && /\p{L}/u.test(name) && !NOTHING.test(name) ? { name: shorten(name, LONGEST_NAME), count } : [];
  });
}

/** The loot in the newest record: a table's result, a drawn card, or a plain roll whose label names a kind of money. */
export function lootOf({ entries }: Scene): Loot[] {
  const entry = entries.at(-1);
  if (!entry?.action || entry.faulty) return [];
  if (entry.action.table) {
    const texts = headlines(entry).flatMap((event) =>
      'text' in event && typeof event.text === 'string' ? event.text : [],
    );
    return texts.flatMap((text) => lootIn(wordsOf(text)));
  }
  const [roll, more] = entry.events;
  const money = entry.action.label?.match(/\p{L}+/gu)?.findLast(isMoney);
  const count = roll && !more && (SUM.is(roll) || DICE.is(roll)) ? Math.floor(roll.total) : 0;
  return money && count > 0 ? [{ name: money.toLowerCase(), count }] : [];
}

export function lootTerms(loot: readonly Loot[]): Term[] {
  return loot.map(({ name, count }) => ({ name: `item ${name}`, value: count, signed: true }));
}

export function lootText(loot: readonly Loot[]): Message {
  return listed(loot.map(({ name, count }) => (count === 1 ? name : `${count} ${name}`)));
}
