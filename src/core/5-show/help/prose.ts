import { cached } from '../../1-languages/cached';
import { groupBy } from '../../1-languages/groups';
import { fold } from '../../1-languages/names';
import type { Span } from '../../1-languages/problem';
import { covers } from '../../1-languages/text';
import { withoutSource } from '../../2-model/campaign/bestiary';
import type { Campaign, Character } from '../../2-model/campaign/campaign';
import type { Note, PlacedLeaf } from '../../2-model/notes/note';

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;
const ARTICLE = /^(?:the|an?)$/;
const SHORTEST_PART = 3;

/** A word's form for comparing. A Russian word loses its case ending, since names are declined. */
function stemOf(word: string): string {
  const folded = fold(word);
  return /[а-яё]$/.test(folded) ? folded.replace(/(?<=...)(?:[оеё][йм]|ого|ому|[аяуюеыиоьй])$/, '') : folded;
}

interface Name {
  readonly words: readonly string[];
  readonly who: Character;
  /** The name could be an everyday word, as a hero's first name can, so it counts only with its capital. */
  readonly needsCapital: boolean;
  /** This is one word out of a longer name. */
  readonly partial?: boolean;
}

/** Every way to name somebody, by its first word, longest first. A name that several share is left out. */
const namesIn = cached((sheets: Campaign['sheets']): Map<string, Name[]> => {
  const [whole, parts] = [new Map<string, Name | null>(), new Map<string, Name | null>()];
  const add = (to: typeof whole, name: Name) => {
    const key = name.words.join(' ');
    if (key && to.get(key)?.who !== name.who) to.set(key, to.has(key) ? null : name);
  };
  for (const { name, aliases = [], value: who, citedAs } of sheets.all) {
    if (!who || (citedAs && sheets.exact(name)[0]?.value !== who)) continue;
    for (const one of [who.template ? withoutSource(name) : name, ...aliases]) {
      const words = (one.match(WORD) ?? []).map(stemOf).filter((word, index) => index || !ARTICLE.test(word));
      add(whole, { words, who, needsCapital: words.length === 1 && (who.role === 'player' || aliases.includes(one)) });
    }
    // A stat block is found only by its whole name, so that "Wolf" does not mean "Dire Wolf".
    for (const part of who.template ? [] : (name.match(WORD) ?? []))
      if (part.length >= SHORTEST_PART && isCapitalised(part) && !ARTICLE.test(fold(part)))
        add(parts, { words: [stemOf(part)], who, needsCapital: true, partial: true });
  }
  const names = [...new Map([...parts, ...whole]).values()].filter((name) => name !== null);
  return groupBy(
    names.sort((a, b) => b.words.length - a.words.length),
    ({ words }) => words.slice(0, 1),
  );
});

const isCapitalised = (word: string) => !/^\p{Ll}/u.test(word);

const smallWords = cached((note: Note) => new Set(note.text.match(/(?<![\p{L}\p{M}\p{N}])\p{Ll}[\p{L}\p{M}]*/gu)));

interface NameInProse extends Span {
  readonly who: Character;
}

/** The names in the note's prose, or in its block at `offset`. Prompts, records and code are not prose. */
export function namesInProse(note: Note, { sheets, bestiary }: Campaign, offset?: number): NameInProse[] {
  const leaves = note.leaves.filter((placed) => offset === undefined || covers(placed, offset));
  return namesInLeaves(note, leaves, [sheets, bestiary]);
}

export function namesInLeaves(note: Note, leaves: readonly PlacedLeaf[], among: Campaign['sheets'][]): NameInProse[] {
  const names = among.map(namesIn);
  return leaves.flatMap((placed) => {
    if (!placed.leaf.prompts) return [];
    const text = note.text
      .slice(placed.from, placed.to)
      .replace(/`[^`]*`|\]\([^()\s]*\)|(?<=<)[a-z][^<>]*/g, (code) => '.'.repeat(code.length));
    const words = [...text.matchAll(WORD)].map(({ 0: word, index: from }) => ({ word, from, stem: stemOf(word) }));
    const found: NameInProse[] = [];
    let next = 0;
    for (const [index, first] of words.entries()) {
      if (index < next) continue;
      const fits = ({ words: wanted, who, needsCapital, partial }: Name) =>
        (!needsCapital || isCapitalised(first.word)) &&
        wanted.every((stem, at) => {
          const typed = words[index + at]?.stem;
          return typed === stem || (who.role === 'foe' && at === wanted.length - 1 && typed === `${stem}s`);
        }) &&
        !(who.template && wanted.length === 1 && isEverydayUse(text, first.from, first.word)) &&
        // A common word that opens a sentence is not taken for part of a name: "Old" is seldom Old Marta there.
        !(partial && opensSentence(text, first.from) && smallWords(note).has(first.word.toLowerCase()));
      const name = names
        .flatMap((some) =>
          [first.stem, first.stem.replace(/s$/, '')].flatMap((stem) => some.get(stem)?.find(fits) ?? []),
        )
        .toSorted((a, b) => b.words.length - a.words.length)[0];
      if (!name) continue;
      next = index + name.words.length;
      const last = words[next - 1] ?? first;
      found.push({ from: placed.from + first.from, to: placed.from + last.from + last.word.length, who: name.who });
    }
    return found;
  });
}

/** A monster's one-word name is only an English word in “standing guard”. A capital, plural, article or emphasis names it. */
function isEverydayUse(text: string, at: number, word: string): boolean {
  const named = /(?:[*_[>]|\b(?:an?|the|one|each|this|that|another|its|his|her|their|\d+) (?:(?!to )[\w-]+,? )?)$/i;
  return /^[a-z]*[a-rt-z]$/.test(word) && !named.test(text.slice(Math.max(0, at - 30), at));
}

function opensSentence(text: string, at: number): boolean {
  return !/[\p{L}\p{N},;][\s*_[]*$/u.test(text.slice(Math.max(0, at - 8), at));
}
