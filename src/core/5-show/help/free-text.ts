import { OFFER, type Matches } from './matches';
import type { Words } from './words';

/** Finds the GM's own words in a line of Quick Roll: labels, the names of new things, and remarks. */

/** Every stretch of words that has no number in it, and no filler at either end. `count` leaves filler out. */
function runsIn(words: Words, isFree: (at: number) => boolean) {
  return words.typed.flatMap((_, from) => {
    const ends: number[] = [];
    for (let at = from; !words.isFiller(from) && words.is(at, /^\p{L}[^\d%]*$/u) && isFree(at); at++)
      if (!words.isFiller(at)) ends.push(at + 1);
    return ends.map((to, index) => ({ from, to, count: index + 1, isLongest: to === ends.at(-1) }));
  });
}

/**
 * The runs of words that could be a label. Each goes on to the next number, sign, name or word of the rules, or to one
 * of the `breaks`. A lone word that is very short, or one typo from a name, is listed but not taken by Enter.
 */
export function labelsIn(words: Words, breaks: Matches<unknown>, most: number): Matches<string> {
  const mayEnd = (to: number) => breaks.some(({ from }) => from >= to && words.isIdle(to, from));
  const isSuspect = (at: number, { length } = words.typed[at] ?? '') =>
    length < 3 || (length > 3 && words.slipsAt(at).some((word) => !words.vocabulary.get(word)));
  return runsIn(words, (at) => !words.reserved.has(at))
    .filter(({ from, to, isLongest }) => to - from <= most && (isLongest || mayEnd(to)))
    .map(({ from, to, count }) => words.span(from, to, 2 + count * 0.4 + (count === 1 && isSuspect(from) ? OFFER : 0)));
}

/** Every run of words that could name something new. It may include words that the rules use. */
export function newNamesIn(words: Words): Matches<string> {
  return runsIn(words, () => true).map(({ from, to }) => words.span(from, to, 2 + (to - from - 1) * 0.6));
}

const LINK = /^(?:for|to|as|on|in|at|of|from|with|by|near|they|it|у|около|возле|за|для|на|в|из|по|они)$/;

/** The labels that only remark on the rest of the line, as `slips` does in `oda slips, prone`. */
export function remarksAmong(labels: Matches<string>, words: Words, people: Matches<unknown>): Matches<string> {
  const isIdle = (at: number) => words.isFiller(at) || people.some(({ from, to }) => from <= at && at < to);
  const reachesComma = (at: number, step: number): boolean =>
    words.is(at, /^,?$/) || (isIdle(at) && reachesComma(at + step, step));
  return labels.filter(({ from, to }) => {
    const places = [...words.typed.keys()].slice(from, to);
    const telling = places.filter((at) => !words.isFiller(at) && !words.isProse(at));
    const known = telling.filter((at) => words.known.has(at));
    if (words.typed.includes(',') && reachesComma(from - 1, -1) && reachesComma(to, 1)) {
      // A clause of known words alone is a second command and not a remark, as in `oda takes 5, end fight`.
      const isOrder = known.length > 0 && known.length === telling.length && words.is(from - 1, /^,?$/);
      return !places.some((at) => words.weighty.has(at)) && (!isOrder || words.is(from, /^(?:enem|враг)/));
    }
    // With no comma, a remark must end the line. A single word is likely a mistake, unless a word like `for` leads it.
    const isLinked = words.isFiller(from - 1) && (words.is(from - 1, LINK) || words.is(from - 2, LINK));
    return !known.length && words.isIdle(to, Infinity) && (isLinked || to - from > 1);
  });
}
