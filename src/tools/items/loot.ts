import { wordsOf } from '../../core/1-languages/markdown/words';
import type { Message } from '../../core/1-languages/message';
import { oneLine, shorten } from '../../core/1-languages/text';
import { setAction } from '../../core/2-model/cards/build';
import { listed } from '../../core/2-model/cards/phrases';
import { DICE, SUM } from '../../core/2-model/module/line';
import type { World } from '../../core/2-model/module/world';
import type { Action, Term } from '../../core/2-model/prompts/action';
import type { Entry } from '../../core/2-model/records/event';
import { headlines } from '../../core/5-show/wording/records';
import { isMoney, keepsItems } from './sheet';

/** Reads a rolled result as things that a hero can be given. */

export interface Loot {
  readonly name: string;
  readonly count: number;
}

const COUNT = String.raw`(?:\d{1,3}(?:,\d{3})+|\d{1,6}|an?|one)`;
const BETWEEN = new RegExp(String.raw`(?:[,;]? (?:and|и)|[,;]) (?=${COUNT} )`, 'i');
const COUNTED = new RegExp(String.raw`^(${COUNT})(?: ?[x×])? (\p{L}.*)$`, 'iu');
const LONGEST_NAME = 80;

/** In `10 ft pole` and `50 feet of rope`, the number belongs to the name and is no count. */
export function startsWithMeasure(text: string): boolean {
  return /^\d+ (?:ft|foot|feet|inch(?:es)?|yards?|c?m|met(?:er|re)s?|lbs?|kg|oz|фут(?:а|ов)?|м|метр(?:а|ов)?|кг)\.? \p{L}/iu.test(
    text,
  );
}

/** Reads a list such as `7 gold, 2 torches and a silver ring`. */
function lootIn(text: string): Loot[] {
  return oneLine(text)
    .replace(/[.!]$/, '')
    .split(BETWEEN)
    .flatMap((part) => {
      const [, count = '', name = part] = (!startsWithMeasure(part) && COUNTED.exec(part)) || [];
      const loot = {
        name: shorten(name, LONGEST_NAME),
        count: /^\d/.test(count) ? Number(count.replaceAll(',', '')) : 1,
      };
      return loot.count > 0 && /\p{L}/u.test(name) && !/^(?:nothing|none|empty|ничего|пусто)(?!\p{L})/iu.test(name)
        ? [loot]
        : [];
    });
}

/** The loot in a record: a table's result, a drawn card, or a plain roll whose label names a kind of money. */
export function lootOf(entry: Entry | undefined): Loot[] {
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

/** The action that gives the latest result to a hero. Without a name, it asks who gets it. */
export function giveAction({ scene, campaign }: World, name = ''): Action | undefined {
  const loot = lootOf(scene.entries.at(-1));
  return loot.length && keepsItems(campaign) ? setAction({ name }, ...lootTerms(loot)) : undefined;
}
