import { tidyNotation } from '../../core/1-languages/dice/spelling';
import { msg, type Message } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { eachRef, joinedRefs, readTableRef, tagIn, type TableRef } from '../../core/1-languages/tables/links';
import { dieText } from '../../core/1-languages/tables/table';
import { signed } from '../../core/1-languages/text';
import { option, type Question } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import type { Action } from '../../core/2-model/prompts/action';
import { OFFERED_DICE } from '../dice/roll';

type Change = (ref: TableRef) => TableRef;

const MODIFIERS = { '+': [0, 1, 2, 3, -1, -2, -3], '-': [0, -1, -2, -3, -4, -5, -6] };

/** Asks what a table leaves open: which of its dice to roll, what to roll if it names none, or its modifier. */
export function tableQuestion(whole: TableRef, world: World): Question | undefined {
  const refs = eachRef(whole);
  for (const ref of refs.filter(({ link }) => tagIn(link) === undefined)) {
    const { table, title, choices } = world.tables.find(ref.link, world.path, ref.column);
    const answer = (change: Change) => (asked: Action) => ({
      ...asked,
      table: joinedRefs(refs.map((one) => (one === ref ? change(one) : one))),
    });
    const typed = (hint: Message, key: 'dice' | 'modifier', spell: (text: string) => string) => ({
      hint,
      read(text: string) {
        const value = readTableRef(`[[x]] ${spell(text.trim())}`)?.[key];
        return value ? answer((one) => ({ ...one, [key]: value })) : refuse('syntax', hint);
      },
    });
    if (choices) {
      const chosen = (name: string) => answer((one) => ({ ...one, link: `${one.link.replace(/\|.*/, '')}|${name}` }));
      return { title: msg('Which of its dice?'), options: () => choices.map((name) => option(name, chosen(name))) };
    }
    if (!table.keyed || table.problem || ref.dice) continue;
    if (table.die === undefined)
      return {
        title: msg('“{title}” does not say which dice to roll', { title }),
        options: () =>
          OFFERED_DICE.map((dice) =>
            option(
              dice,
              answer((one) => ({ ...one, dice })),
            ),
          ),
        typed: typed(msg('Pick one, or type any notation: 4d6kh3+2'), 'dice', (text) => `with ${tidyNotation(text)}`),
      };
    const sign = table.modifier?.startsWith('-') ? '-' : '+';
    if (table.modifier !== undefined && ref.modifier === undefined)
      return {
        title:
          sign === '-'
            ? msg('How much is taken off? The table rolls {dice}', { dice: dieText(table) })
            : msg('What is added to {dice}?', { dice: dieText(table) }),
        options: () =>
          MODIFIERS[sign].map(signed).map((modifier) =>
            option(
              modifier,
              answer((one) => ({ ...one, modifier })),
            ),
          ),
        typed: typed(msg('Pick one, or type a number: 4'), 'modifier', (text) => text.replace(/^(?=\d)/, sign)),
      };
  }
  return undefined;
}
