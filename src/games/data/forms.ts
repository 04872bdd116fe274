import * as z from 'zod/mini';
import { nameKey, readFormula } from '../../core/1-languages/formulas/formula';
import { LIMITS, pastLimit } from '../../core/1-languages/limits';
import { msg, type Message } from '../../core/1-languages/message';
import { fold, nearest } from '../../core/1-languages/names';
import {
  orRefusal,
  Refusal,
  withSuggestion,
  type Fault,
  type Problem,
  type Span,
} from '../../core/1-languages/problem';
import { key, nameText } from '../../core/1-languages/schema';
import { oneLine } from '../../core/1-languages/text';
import { NOT_PAIRS } from '../../core/1-languages/yaml/reader';
import { isBlank, pairsIn, type Item, type KeyValue } from '../../core/1-languages/yaml/tree';
import { problemIn } from '../../core/2-model/campaign/files';

/** The forms that values take in a game's file, from which its schema is put together. */

interface Part {
  /** The first error in this part, which stops the rolls that need it. */
  problem?: Problem;
}

/** The most entries to read, since YAML aliases can make a small file expand hugely. */
const MOST_ENTRIES = 20_000;

const PROSE_KEYS = ['name', 'text', 'say', 'stats'];

/** One reading of a game's file. It collects the faults, and blames each on the part that is being read. */
export class GameReader {
  readonly faults: Fault[] = [];
  /** The entries of the file's `names`, by name key. */
  readonly names = new Map<string, { readonly name: string; readonly at: Span; words: string[]; used?: boolean }>();
  part?: Part;
  /** The schema's key whose value is being read. */
  key = '';
  private entriesRead = 0;
  private readonly reported = new Set<string>();

  constructor(readonly file: { readonly path: string; readonly text: string }) {}

  fail({ from, to }: Span, message: Message, more?: Partial<Fault>, part = this.part): undefined {
    const fault: Fault = { from, to, message, severity: 'error', ...more };
    // A part that is reused through a YAML alias has its fault reported only once.
    const id = `${from} ${message.key}`;
    if (!this.reported.has(id)) this.faults.push(fault);
    this.reported.add(id);
    if (part && fault.severity === 'error') part.problem ??= problemIn(this.file, fault);
  }

  /** Turns a refusal into a fault, at the word that it blames if the item has that word. */
  checked<T>(item: Item, read: () => T): T | undefined {
    const result = orRefusal(read);
    if (!(result instanceof Refusal)) return result;
    const { message, culprit = '', suggestions } = result.problem;
    const at = spanOfWord(this.file.text, item, culprit);
    return this.fail(at ?? item, message, at && { suggestions });
  }

  named(
    text: string,
    { from, to }: Span,
  ): { name: string; otherNames?: readonly string[]; nameKeys?: string[]; at: Span } {
    const entry = this.names.get(nameKey(text));
    if (entry) entry.used = true;
    const nameKeys = [text, ...(entry?.words ?? [])].map(nameKey);
    return { name: oneLine(text), otherNames: entry?.words, nameKeys, at: { from, to } };
  }

  entries(map: Item, mayRepeat = false): KeyValue[] {
    const pairs = isBlank(map) ? [] : (pairsIn(map) ?? this.fail(map, NOT_PAIRS) ?? []);
    if ((this.entriesRead += pairs.length) > MOST_ENTRIES) return this.fail(map, pastLimit('yamlSize')) ?? [];
    const seen = new Set<string>();
    return this.uncut(pairs).filter((pair) => {
      if (pair.key.length > LIMITS.nameLength) return this.fail(pair, pastLimit('nameLength'));
      if (mayRepeat || !seen.has(fold(pair.key))) return seen.add(fold(pair.key));
      return this.fail(pair, msg('“{key}” is given twice.', { key: pair.key }));
    });
  }

  /** Inside braces, YAML cuts a value at a comma and makes the rest a key. This joins the pieces again. */
  private uncut(pairs: readonly KeyValue[]): KeyValue[] {
    const isRest = (pair: KeyValue | undefined) =>
      pair && isBlank(pair.value) && !/^\s*:/.test(this.file.text.slice(pair.to, pair.to + 40));
    // A formula has commas only in brackets, so `{ Hit: total > 6, Miss }` is two results.
    const goesOn = ({ key, value: { text, quoted } }: KeyValue) =>
      text && !quoted && (PROSE_KEYS.includes(nameKey(key)) || text.split('(').length > text.split(')').length);
    let last = -1;
    return pairs.flatMap((pair, index) => {
      if (index <= last) return [];
      if (!isRest(pairs[index + 1]) || !goesOn(pair)) return pair;
      for (last = index; isRest(pairs[last + 1]);) last++;
      const span = { from: pair.value.from, to: Number(pairs[last]?.to) };
      const text = oneLine(this.file.text.slice(span.from, span.to));
      const suggestions = [JSON.stringify(text)];
      this.fail(span, msg('YAML cuts this at the comma. Put the whole of it in quotes.'), { suggestions });
      return { ...pair, value: { ...span, text } };
    });
  }
}

export function spanOfWord(text: string, { from, to }: Span, word: string): Span | undefined {
  const escaped = word.replace(/[^\p{L}\p{N}\s_]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  const at = text.slice(from, to).search(new RegExp(String.raw`(?<![\p{L}_])${escaped}(?![\p{L}\d_])`, 'iu'));
  return !word || at < 0 ? undefined : { from: from + at, to: from + at + word.length };
}

/** How one value of a game's file is read. `schema` serves completion and the JSON Schema, and `read` parses it. */
export class ValueForm<T> {
  constructor(
    readonly schema: z.ZodMiniType,
    readonly read: (item: Item, reader: GameReader) => T,
  ) {}

  /** This form as an optional key, with its line for completion and hovers. */
  about(message: Message): ValueForm<T> {
    return new ValueForm(key(this.schema, message), this.read);
  }

  to<U>(change: (value: T, item: Item, reader: GameReader) => U, schema = this.schema): ValueForm<U> {
    return new ValueForm(schema, (item, reader) => change(this.read(item, reader), item, reader));
  }

  orNothing(): ValueForm<T> {
    return new ValueForm(z.nullable(this.schema), this.read);
  }

  /** Lets a single value stand for the map that has it under `name`, as `stress: 9` does for `{ max: 9 }`. */
  orOnly(name: string): ValueForm<T> {
    return new ValueForm(z.union([z.string(), z.number(), z.null(), this.schema]), (item, reader) => {
      const { from, to, text } = item;
      return this.read(text === undefined ? item : { from, to, pairs: [{ from, to, key: name, value: item }] }, reader);
    });
  }
}

export type ReadBy<F> = F extends ValueForm<infer T> ? T : never;

export const PROSE = new ValueForm(z.string(), (item, reader) =>
  item.items || item.pairs
    ? reader.fail(item, msg('Expected a single value here. Put text that holds a colon in quotes.'))
    : item.text,
);

export const WORD_LIST = new ValueForm(z.array(z.string()), (item, reader) => {
  const texts = item.items?.map((one) => PROSE.read(one, reader)) ?? PROSE.read(item, reader)?.split(',');
  return texts?.flatMap((text = '') => oneLine(text) || []) ?? [];
});

/** A formula. It remembers its key, which decides when it is worked out and so which values it may name. */
export const FORMULA = PROSE.to(
  (text, item, reader) => {
    const formula = text === undefined ? undefined : reader.checked(item, () => readFormula(oneLine(text)));
    return formula && { ...formula, key: reader.key, at: { from: item.from, to: item.to } };
  },
  z.union([z.string(), z.number(), z.null()]),
);

export function wordAmong<const T extends string>(words: readonly T[]): ValueForm<T | undefined> {
  return PROSE.to((text = '', item, reader) => {
    const message = msg('“{text}” is not one of: {words}.', { text, words });
    const found = words.find((one) => one === nameKey(text));
    return found ?? (text ? reader.fail(item, message, { suggestions: words }) : undefined);
  }, z.enum(words));
}

/** A map of fixed keys, read in the order of `shape`. A key with no value is left out, or for `lists` is empty. */
export function keyed<S extends Record<string, ValueForm<unknown>>, L extends keyof S = never>(
  shape: S,
  lists: L[] = [],
) {
  type Values = { readonly [K in keyof S]: NonNullable<ReadBy<S[K]>> };
  const [forms, words] = [Object.entries(shape), Object.keys(shape)];
  const schema = z.strictObject(Object.fromEntries(forms.map(([name, form]) => [name, form.schema])));
  return new ValueForm(schema, (map, reader) => {
    const written = new Map<string, Item>();
    for (const pair of reader.entries(map)) {
      if (words.includes(nameKey(pair.key))) written.set(nameKey(pair.key), pair.value);
      else {
        const suggestions = nearest(pair.key, words);
        const message = msg('“{key}” is not one of: {words}.', { key: pair.key, words });
        reader.fail(pair, withSuggestion(message, suggestions), { suggestions });
      }
    }
    const values = forms.flatMap(([name, form]) => {
      const item = written.get((reader.key = name));
      const value = item && !isBlank(item) ? form.read(item, reader) : undefined;
      return value === undefined ? [] : [[name, value] as const];
    });
    return Object.fromEntries([...lists.map((name) => [name, []]), ...values]) as Partial<Values> & Pick<Values, L>;
  });
}

/** A map whose keys are the GM's own names. */
export function mapOf<T extends object>(form: ValueForm<T>, mayRepeat = false) {
  return new ValueForm(z.record(nameText, form.schema), (map, reader) =>
    reader
      .entries(map, mayRepeat)
      .map((pair) => ({ ...reader.named(pair.key, pair), ...form.read(pair.value, reader) })),
  );
}

/** Marks a form as one part of the game, such as a move. A fault in it stops that part alone. */
export function partOf<T extends object>(form: ValueForm<T>): ValueForm<T & Part> {
  return new ValueForm(form.schema, (item, reader) => {
    const [outer, part] = [reader.part, {}];
    reader.part = part;
    const value = form.read(item, reader);
    reader.part = outer;
    return { ...value, ...part };
  });
}

/** A map of parts. Two may have the same name here, so that `checkNames` can report both. */
export const partsOf = <T extends object>(form: ValueForm<T>) => mapOf(partOf(form), true);
