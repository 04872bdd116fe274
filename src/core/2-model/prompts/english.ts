import { once } from '../../1-languages/cached';
import { groupBy } from '../../1-languages/groups';
import type { Language } from '../../1-languages/message';
import { fold, sameName } from '../../1-languages/names';
import type { Action, Actor } from './action';

// The bundler resolves this call, and the strings are loaded only when they are wanted.
declare const require: (id: '../../../../l10n/bundle.l10n.ru.json') => Language['strings'];

export function russianStrings(): Language['strings'] {
  return require('../../../../l10n/bundle.l10n.ru.json');
}

const byRussian = once(() => groupBy(Object.entries(russianStrings()), ([, text]) => [fold(text)]));

/** The built-in words that a Russian word may stand for. */
export function englishFor(text: string): readonly string[] {
  return /\p{Script=Cyrillic}/u.test(text) ? (byRussian().get(fold(text)) ?? []).map(([english]) => english) : [];
}

/** The action with a Russian word of it put into English, once for each thing that the word may mean. */
export function inEnglish(action: Action, text = ''): Action[] {
  return englishFor(text).flatMap((english) => {
    const put = (typed: string) => (sameName(typed, text) ? english : typed);
    // A value's name may be one word within dice, as in `d20 + dex`, so each word is translated too.
    const putAmong = (typed: string) => put(typed).replace(/\p{L}+/gu, put);
    const inActor = (actor: Actor): Actor => ({
      ...actor,
      name: put(actor.name),
      ...(actor.terms && {
        terms: actor.terms.map((term) => ({
          ...term,
          name: term.name.split('+').map(put).join('+'),
          ...(term.dice && { dice: putAmong(term.dice) }),
        })),
      }),
    });
    const other = { ...action, who: action.who.map(inActor), targets: action.targets.map(inActor) };
    if (action.subject) other.subject = putAmong(action.subject);
    return JSON.stringify(other) === JSON.stringify(action) ? [] : [other];
  });
}
