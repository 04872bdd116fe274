import { nearest } from '../../1-languages/names';
import { russianStrings } from '../../2-model/prompts/english';
import { doubted, mapped, type Match, type Matches } from './matches';
import {
  cutIntoWords,
  DICE_WORD,
  fitsEntry,
  isFillerWord,
  isFormOf,
  numberSpelledBy,
  sharesRoot,
  wordKey,
  wordsOfName,
} from './word-forms';

/** Finds where names, numbers, dice and words of the rules stand in a line of Quick Roll. */

type NamesOf<T> = (item: T) => string | readonly string[];

const HIDDEN_THINGS = /^(?:door|passage|compartment|room|tunnel|entrance|exit|panel|drawer|message)s?$/;

export class Words {
  readonly typed: readonly string[];
  private readonly keys: readonly string[];
  private readonly initials: ReadonlySet<string | undefined>;
  private readonly fillers: readonly boolean[];
  /** The places of the words that something has recognised. */
  readonly known = new Set<number>();
  /** The places of the words that neither a label nor a remark may hold. */
  readonly reserved = new Set<number>();
  /** The places of words that may be in a label but not in a remark, since they may be what the line is about. */
  readonly weighty = new Set<number>();
  /** The words of every name that has been looked for, and whether the name is an everyday word too. */
  readonly vocabulary = new Map<string, boolean>();
  private readonly saidBefore = new Map<string, Matches<string>>();
  readonly numbers: Matches<number>;

  constructor(text: string) {
    this.typed = cutIntoWords(text);
    this.keys = this.typed.map(wordKey);
    this.initials = new Set(this.keys.map((key) => key[0]));
    this.fillers = this.keys.map(isFillerWord);
    this.numbers = this.wordsAs(numberSpelledBy);
    // “One” counts as a number only before another word, since it is often none, as in “a hard one”.
    const sure = this.numbers.filter(
      ({ from, to }) => !this.is(from, /^one$/) || (this.keys[to] && !this.isFiller(to)),
    );
    this.noted(sure, true);
  }

  isFiller(at: number): boolean {
    return this.fillers[at] ?? false;
  }

  /** Whether the word at this place fits the pattern. A place outside the line holds an empty word. */
  is(at: number, pattern: RegExp): boolean {
    return pattern.test(this.keys[at] ?? '');
  }

  has(list: string): boolean {
    return this.said(list).length > 0;
  }

  /** The places of the words that nothing has recognised. */
  get unknown(): number[] {
    return this.keys.flatMap((_, at) => (this.known.has(at) || this.isFiller(at) ? [] : at));
  }

  /** The words of names that the word at this place may be a typo for. */
  slipsAt(at: number): string[] {
    return this.known.has(at) ? [] : nearest(this.keys[at] ?? '', this.vocabulary.keys());
  }

  /** Finds single words that fit a pattern. The value is the word, in lower case. */
  like(pattern: RegExp): Matches<string> {
    return this.noted(this.wordsAs((key) => (pattern.test(key) ? key : undefined)));
  }

  get signed(): Matches<number> {
    const signs = this.keyed({ '1': 'plus, плюс', '-1': 'minus, минус' }, 'rule');
    const digits = mapped(this.like(/^[+-]\d{1,6}$/), (text) => Number(text) + 0);
    return [...digits, ...this.joined(signs, this.numbers, (sign, size) => Number(sign) * size)];
  }

  /** Dice with no sign before them, or with this one. They take in the signed amounts that follow: `2d6 + 1`. */
  dice(sign: '' | '+' | '-' = ''): Matches<string> {
    const more = this.like(/^[+-](?:\d|[dкд]\d)/);
    const longer = (some: Matches<string>): Matches<string> => {
      const sums = this.joined(some, more, (a, b) => a + b);
      return sums.length ? [...some, ...longer(doubted(sums, -0.02))] : some;
    };
    const dice = this.like(new RegExp(`^${sign && `[${sign}]`}${DICE_WORD}`, 'u'));
    return longer(mapped(dice, (text) => text.slice(sign.length)));
  }

  /** Finds any of a comma-separated list of words or phrases. The value is the words as typed. */
  said(list: string): Matches<string> {
    const earlier = this.saidBefore.get(list);
    if (earlier) return earlier;
    const found = list.split(/,\s+/).flatMap((entry) => {
      if (entry[0] !== '~' && !this.initials.has(entry[0])) return [];
      const words = entry.split(' ');
      const isAt = (from: number) => words.every((word, index) => fitsEntry(this.keys[from + index] ?? '', word));
      return [...this.keys.keys()].filter(isAt).map((from) => this.span(from, from + words.length, 0));
    });
    const distinct = [...new Map(found.map((match) => [`${match.from} ${match.to}`, match])).values()];
    this.saidBefore.set(list, distinct);
    return this.noted(distinct);
  }

  /** Like `said`, but the words are kept out of labels, unless “the” follows, as in “heal the guard”. */
  rule(list: string): Matches<string> {
    const found = this.said(list).filter(({ to }) => !this.is(to - 1, /^secret$/) || !this.is(to, HIDDEN_THINGS));
    const sure = found.filter(({ to }) => !this.is(to, /^the$/));
    this.noted(sure, true);
    return found;
  }

  /** Like `said`, for several lists at once. The value is the key of the list. */
  keyed<K extends string>(lists: Readonly<Record<K, string>>, as: 'said' | 'rule' = 'said'): Matches<K> {
    return (Object.keys(lists) as K[]).flatMap((key) => mapped(this[as](lists[key]), () => key));
  }

  /**
   * Finds items by any of their names, or by the beginnings of a name's words: `skel 2` for “Skeleton 2”, and `deep`
   * for “fear of deep water”. A whole name never becomes part of a label, unless it is `everyday`.
   */
  names<T>(items: readonly T[], namesOf: NamesOf<T> = String, everyday = false): Matches<T> {
    const russian = this.keys.some((key) => /[а-я]/.test(key)) ? russianStrings() : {};
    const found = items.flatMap((value) =>
      [namesOf(value)]
        .flat()
        .flatMap((name) => (Object.hasOwn(russian, name) ? [name, russian[name] ?? ''] : name))
        .flatMap((name) => {
          const words = wordsOfName(name);
          for (const word of words)
            if (word.length > 2 && this.vocabulary.get(word) !== false) this.vocabulary.set(word, everyday);
          if (!words.some((word) => this.initials.has(word[0]))) return [];
          return this.keys.flatMap((_, from) => this.shortenings(words, from).map((match) => ({ ...match, value })));
        }),
    );
    const whole = found.filter(({ doubt }) => doubt < 0.1);
    this.noted(this.weighed(whole), !everyday);
    return this.noted(found);
  }

  /** The ways in which the words from this place on may be the name, whole or shortened. */
  private shortenings(name: readonly string[], from: number): Omit<Match<never>, 'value'>[] {
    const found = [];
    for (let to = from, next = 0, doubt = 0; to < this.keys.length; to++) {
      const typed = this.keys[to] ?? '';
      const mayBeShort = /^\p{L}{2,}$/u.test(typed) && !this.isFiller(to);
      const isShortFor = (word: string) => mayBeShort && (word.startsWith(typed) || sharesRoot(typed, word));
      const at = name.findIndex((word, index) => index >= next && (isFormOf(typed, word) || isShortFor(word)));
      const word = name[at];
      if (word === undefined || (to === from && at > 0 && !mayBeShort)) break;
      doubt += (at > next ? 0.2 : 0) + (word === typed ? 0 : isFormOf(typed, word) ? 0.03 : 0.5);
      next = at + 1;
      if (!this.isFiller(to) || next === name.length)
        found.push({ from, to: to + 1, doubt: doubt + (next < name.length ? 0.1 : 0) });
    }
    return found;
  }

  /** Marks these words as never part of a label, whatever stands before them. */
  reserve<T>(matches: Matches<T>): Matches<T> {
    return marked(this.reserved, matches);
  }

  /** Marks these words as never part of a remark. */
  weighed<T>(matches: Matches<T>): Matches<T> {
    return marked(this.weighty, matches);
  }

  /** Whether there is nothing but filler from one place up to another. */
  isIdle(from: number, to: number): boolean {
    return this.fillers.slice(from, to).every(Boolean);
  }

  /** One thing and then another, with nothing but filler between them. */
  joined<A, B, T>(firsts: Matches<A>, seconds: Matches<B>, valueOf: (first: A, second: B) => T): Matches<T> {
    const follows = (end: number, start: number) =>
      end <= start && this.isIdle(end, start) && !/[,;]/.test(this.keys.slice(end, start).join(''));
    return firsts.flatMap((a) =>
      seconds
        .filter((b) => follows(a.to, b.from))
        .map((b) => ({ value: valueOf(a.value, b.value), from: a.from, to: b.to, doubt: a.doubt + b.doubt })),
    );
  }

  /** Like `joined`, with not even filler between the two things. */
  touching<A, B, T>(firsts: Matches<A>, seconds: Matches<B>, valueOf: (first: A, second: B) => T): Matches<T> {
    const at = (place: number) => seconds.filter(({ from }) => from === place);
    return firsts.flatMap((first) => this.joined([first], at(first.to), valueOf));
  }

  /** A thing with a word before it that says what it is: `vs guard`. */
  after<T>(marks: Matches<unknown>, things: Matches<T>): Matches<T> {
    return this.joined(marks, things, (_, thing) => thing);
  }

  /** A thing with a word after it that says what it is: `5 rounds`. */
  before<T>(things: Matches<T>, marks: Matches<unknown>): Matches<T> {
    return this.joined(things, marks, (thing) => thing);
  }

  /** A thing with a word on either side that says what it is: `5 rounds` and `rounds 5`. */
  beside<T>(marks: Matches<unknown>, things: Matches<T>): Matches<T> {
    return [...this.before(things, marks), ...doubted(this.after(marks, things), 0.05)];
  }

  private wordsAs<T>(valueOf: (key: string) => T | undefined): Matches<T> {
    return this.keys
      .map(valueOf)
      .flatMap((value, from) => (value === undefined ? [] : { value, from, to: from + 1, doubt: 0 }));
  }

  span(from: number, to: number, doubt: number): Match<string> {
    return { value: this.typed.slice(from, to).join(' '), from, to, doubt };
  }

  /** Whether an article makes a word plain prose, as in “find the secret”. “A secret check” does not count. */
  isProse(at: number): boolean {
    const hasArticle = this.is(at - 1, /^(?:the|an?)$/) && !this.is(at - 2, /^(?:as|like|being)$/);
    return hasArticle && !this.is(at + 1, /^(?:roll|check|save|test)$/);
  }

  private noted<T>(matches: Matches<T>, reserves = false): Matches<T> {
    if (reserves) this.reserve(matches.filter(({ from }) => !this.isProse(from)));
    return marked(this.known, matches);
  }
}

function marked<T>(places: Set<number>, matches: Matches<T>): Matches<T> {
  for (const { from, to } of matches) for (let at = from; at < to; at++) places.add(at);
  return matches;
}
