import type { Span } from './problem';
import { oneLine } from './text';

const IN_WORD = /[\p{L}\p{M}\d]/u;
const isInWord = (text: string, at: number) =>
  IN_WORD.test(text[at] ?? '') ||
  (/['’-]/.test(text[at] ?? '') && IN_WORD.test(text[at - 1] ?? '') && IN_WORD.test(text[at + 1] ?? ''));

/** A selection as whole words, without the spaces and marks around them. Gives nothing if it holds no word. */
export function wholeWords(text: string, { from, to }: Span): Span | undefined {
  while (from < to && !isInWord(text, from)) from++;
  while (from < to && !isInWord(text, to - 1)) to--;
  if (from === to) return undefined;
  while (isInWord(text, from - 1)) from--;
  while (isInWord(text, to)) to++;
  // A bracket or a quotation that opens among the words keeps its closing mark.
  const [closing = ''] = /^[.!?]?[)”»]/.exec(text.slice(to)) ?? [];
  return { from, to: /[(“«][^)”»]*$/.test(text.slice(from, to)) ? to + closing.length : to };
}

/** Where these words first stand as whole words, whatever their case and the spaces between them. */
export function findWords(text: string, words: string): Span | undefined {
  const pattern = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  for (const { index: from, 0: found } of pattern ? text.matchAll(new RegExp(pattern, 'gi')) : [])
    if (!IN_WORD.test(text[from - 1] ?? '') && !IN_WORD.test(text[from + found.length] ?? ''))
      return { from, to: from + found.length };
  return undefined;
}

/** The sentence in which these words stand. A single line break does not end one, since text is often wrapped. */
export function sentenceWith(text: string, words: string): string | undefined {
  const found = findWords(text, words);
  if (!found) return undefined;
  const unwrapped = text.replace(/(?<!\n)\n(?!\n)/g, ' ');
  const sentences = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(unwrapped);
  const [first, last] = [sentences.containing(found.from), sentences.containing(found.to - 1)];
  return first && last && oneLine(unwrapped.slice(first.index, last.index + last.segment.length));
}

const NAME = String.raw`\p{Lu}[\p{L}'’-]+(?: (?:(?:the|of|van|von|de|из|фон) )?\p{Lu}[\p{L}'’-]+){0,3}`;
const AFTER_NAME = String.raw`\** *\n| [—–-] | (?:is|was|grew|has|had|была?|родил(?:ся|ась)|вырос(?:ла)?) |(?<= \p{Lu}\S+),? \p{Ll}`;
const OPENING_NAME = new RegExp(String.raw`^[\s#*]*(?:(?:Name|Имя): *)?(${NAME})(?:${AFTER_NAME})`, 'u');
const NO_NAME =
  /^(?:she|he|it|they|there|this|the|an|my|his|her|life|backstory|when|after|before|once|as|in|at|from|born|raised|когда|после|он|она|это|его|её|жизнь|предыстория)(?: |$)/i;

/** The name that a text opens with, as its title or as in “Mira Vale was born…”. */
export function openingName(text: string): string | undefined {
  const name = OPENING_NAME.exec(text)?.[1];
  return name && !NO_NAME.test(name) ? name : undefined;
}
