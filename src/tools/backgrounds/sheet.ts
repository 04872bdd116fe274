import * as z from 'zod/mini';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { Directory, entryNamed, fold, sameName } from '../../core/1-languages/names';
import { findWords, sentenceWith } from '../../core/1-languages/prose';
import { key, nameText, whole } from '../../core/1-languages/schema';
import { shorten, signed } from '../../core/1-languages/text';
import type { PlainMap } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Field } from '../../core/2-model/campaign/field';
import { IDENTITY, sheetPart } from '../../core/2-model/campaign/sheet';
import type { Backstory } from '../../core/2-model/cards/backstory';
import { suggestion, type Help, type Suggestion, type Topic } from '../../core/2-model/module/views';
import { wholeName, type Actor } from '../../core/2-model/prompts/action';
import { printTermName } from '../../core/2-model/prompts/print';
import { meterAt, type Settable } from '../set/meter';

export const BACKGROUNDS = sheetPart({
  shape: {
    backgrounds: key(z.record(nameText, whole()), msg('Strengths and weaknesses, each with its signed value.')),
  },
  read: ({ backgrounds = {} }): ReadonlyMap<string, number> => new Map(Object.entries(backgrounds)),
});

/** The backgrounds that a prompt's words may mean: by the whole name, by its first words, or else by words within it. */
export function backgroundsNamed(who: Character, text: string): readonly [name: string, value: number][] {
  const own = [...BACKGROUNDS.of(who)];
  const found = new Directory(own, ([name]) => [name]).find(text);
  return found.length ? found : own.filter(([name]) => ` ${fold(name)} `.includes(` ${fold(text)} `));
}

export const BACKGROUND_WORDS = sheetPart({
  shape: {
    backgroundWords: key(
      z.record(nameText, z.string()),
      msg('The backstory’s own words for a background that has another name.'),
    ),
  },
  read: ({ backgroundWords = {} }): ReadonlyMap<string, string> => new Map(Object.entries(backgroundWords)),
});

/** Each marked phrase becomes a background. If the GM renamed it, its words are kept too, so that a hover can quote them. */
export function sheetFromBackstory({ text, marks }: Backstory): PlainMap {
  const renamed = marks.filter(({ name, words }) => !sameName(name, words) && findWords(text, words));
  return {
    backgrounds: Object.fromEntries(marks.map(({ name, value }) => [name, value])),
    backgroundWords: Object.fromEntries(renamed.map(({ name, words }) => [name, words])),
  };
}

/** The sentence of the backstory that a background comes from. */
function quoteFor(who: Character, name: string): Message[] {
  const words = entryNamed(BACKGROUND_WORDS.of(who), name)?.[1] ?? name;
  const sentence = sentenceWith(IDENTITY.of(who).backstory ?? '', words);
  return sentence ? [msg('“{sentence}”', { sentence: shorten(sentence, 400) })] : [];
}

export const BACKGROUND: Field = {
  word: 'background',
  path: (name) => ['backgrounds', name],
  get: (who, name) => entryNamed(BACKGROUNDS.need(who, 'backgrounds'), name)?.[1] ?? null,
};

/** A character's backgrounds in one line, such as "picked locks +2, fear of deep water -2". */
export function backgroundsText(who: Character): Message {
  return literal([...BACKGROUNDS.of(who)].map(([name, value]) => `${name} ${signed(value)}`).join(', '));
}

export function suggestBackgrounds(who: Character | undefined): Suggestion[] {
  return [...(who ? BACKGROUNDS.of(who) : [])].map(([name, value]) =>
    suggestion('value', name, word(signed(value)), printTermName(name)),
  );
}

/**
 * The sheet of someone whom a prompt names with these backgrounds. A background with no value is a trade, worth 2.
 * A lone bonus, as in `Guard (+3)`, becomes a background that is named after them.
 */
export function sheetWithBackgrounds({ name: who = '', terms = [] }: Partial<Actor>): PlainMap {
  const named = terms.filter(({ name }) => name);
  const kept = named.length || !who ? named : terms.slice(0, 1).map((term) => ({ ...term, name: who.toLowerCase() }));
  return { backgrounds: Object.fromEntries(kept.map(({ name, value = 2 }) => [name, value])) };
}

/** `set: Mira (picked locks +1)`, and `set: Mira (background swimming 2)` for a new one. */
export const SET_BACKGROUND: Settable = {
  rank: 2,
  meter(term, who) {
    const name = entryNamed(BACKGROUNDS.of(who), term.name)?.[0] ?? /^background (.+)$/i.exec(term.name)?.[1];
    return name === undefined ? undefined : meterAt(who, { field: BACKGROUND, key: name });
  },
  offers: (who) => suggestBackgrounds(who).map(({ label, detail }) => ({ name: label, detail })),
};

function backgroundTopic(who: Character, name: string): Topic {
  const title = literal(`${name} ${signed(BACKGROUNDS.of(who).get(name) ?? 0)}`);
  return {
    id: `background ${who.path ?? ''} ${name}`,
    summary: () => ({ title, lines: [...quoteFor(who, name), literal(who.name)] }),
    home: who.path === undefined ? undefined : { path: who.path, keys: ['backgrounds', name] },
  };
}

const described = (who: Character) => (BACKGROUNDS.of(who).size ? [backgroundsText(who)] : []);

export const BACKGROUND_HELP: Help = {
  topicOf({ role, text, actor }, who) {
    if (role !== 'term' || !who) return undefined;
    const term = actor?.terms?.find(({ name }) => name === text);
    const exact = term && entryNamed(BACKGROUNDS.of(who), wholeName(term));
    const [found, another] = exact ? [exact] : backgroundsNamed(who, text);
    return found && !another ? backgroundTopic(who, found[0]) : undefined;
  },
  mentionsIn({ place }, who) {
    if (!who) return [];
    const names = [...BACKGROUNDS.of(who).keys()];
    return names.map((name) => ({ ...place('backgrounds', name).key, topic: backgroundTopic(who, name) }));
  },
  describe: described,
  brief: (who) => described(who)[0],
};
