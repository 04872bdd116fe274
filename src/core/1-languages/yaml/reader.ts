import * as z from 'zod/mini';
import { asKeyword } from '../keywords';
import { outsideLimits, pastLimit } from '../limits';
import { msg, type Message } from '../message';
import { fold, nearest } from '../names';
import { errorAt, warningAt, withSuggestion, type Fault, type Span } from '../problem';
import { oneLine, plainMarks, shorten } from '../text';
import { readTree } from './document';
import { objectShapeFor, propertyNamed, shapeOf, type Shape } from './shape';
import { integerIn, isBlank, pairsIn, placeIn, type Item, type KeyValue, type Path, type YamlPlace } from './tree';

/** Reads YAML as people type it into what a schema wants, and says exactly where it cannot. */

export interface YamlReading<T> {
  /** The value that was read. It is missing when any fault is an error. */
  readonly value?: T;
  readonly faults: Fault[];
  readonly root: Item;
  readonly place: (...path: Path) => YamlPlace;
}

export function readYaml<T>(text: string, schema: z.ZodMiniType<T>): YamlReading<T> {
  const { root, fault } = readTree(text);
  const place = (...path: Path) => placeIn(root, text, path);
  if (fault) return { faults: [fault], root, place };
  const walk = new Walk();
  const at = place().key;
  return { value: walk.checked(schema, walk.map(root, shapeOf(schema), at), at), faults: walk.faults, root, place };
}

/** Reads some of a map's keys, each by itself, and passes over the rest. A fault comes with the key that it spoils. */
export function keyReader<S extends z.core.$ZodShape>(keys: S) {
  let known: Shape | undefined;
  return (root: Item, text: string) => {
    const shape = (known ??= shapeOf(z.object(keys)));
    const values: Record<string, unknown> = {};
    const faults: [key: string, fault: Fault][] = [];
    for (const pair of pairsIn(root) ?? []) {
      const own = propertyNamed(shape, pair.key);
      const name = own ?? holderOf(shape, pair.key);
      const [inner, schema] = [shape.properties?.[name ?? ''], keys[name ?? '']];
      if (name === undefined || !inner || !schema) continue;
      const walk = new Walk();
      if (own === undefined) walk.fail(pair, misplaced(pair.key, name));
      else if (name in values) walk.fail(pair, givenTwice(pair.key));
      values[name] = walk.checked(schema, walk.value(pair.value, inner, pair), pair);
      for (const fault of walk.faults) faults.push([name, fault]);
    }
    const place = (...path: Path) => placeIn(root, text, path);
    return { values: values as Partial<z.infer<z.ZodMiniObject<S>>>, faults, place };
  };
}

export const NOT_PAIRS = msg('Expected “key: value” lines here, with a space after each colon.');
const shown = (text: string) => shorten(oneLine(text), 40);
export const notWhole = (text = '…') => msg('“{text}” is not a whole number.', { text: shown(text) });
const givenTwice = (key: string) => msg('“{key}” is given twice.', { key });
const misplaced = (key: string, parent: string) => msg('“{key}” belongs under “{parent}”.', { key, parent });

function holderOf(shape: Shape, key: string): string | undefined {
  return Object.entries(shape.properties ?? {}).find(([, inner]) => inner.properties && propertyNamed(inner, key))?.[0];
}

/** A warning for a key that is one typo away from a known one. */
export function likelyTypo(pair: KeyValue, known: readonly string[]): Fault[] {
  const suggestions = nearest(pair.key, known);
  const message = withSuggestion(msg('Rollbook does not read “{key}”.', { key: pair.key }), suggestions);
  return suggestions.length ? [{ ...warningAt(pair, message), suggestions }] : [];
}

class Walk {
  readonly faults: Fault[] = [];
  private failed = false;

  /** Passes a value that has been read through its zod schema, which checks whatever this reader does not. */
  checked<T>(schema: z.core.$ZodType<T>, tidy: unknown, at: Span): T | undefined {
    if (this.failed) return undefined;
    const { data, error } = z.safeParse(schema, tidy);
    const key = error?.issues[0]?.path.map(String).join('.');
    return error ? this.fail(at, msg('Rollbook cannot use the value of “{key}”.', { key: key ?? '' })) : data;
  }

  map(item: Item, shape: Shape, at: Span): unknown {
    const pairs = isBlank(item) || /^none$/i.test(item.text ?? '') ? [] : pairsIn(item);
    if (!pairs) {
      const text = item.text ?? item.items?.find((one) => one.text)?.text ?? ':';
      const lacksValue = msg('Expected “key: value” lines here, not just “{text}”.', { text: shown(text) });
      return this.fail(at, text.includes(':') ? NOT_PAIRS : lacksValue);
    }
    const result = new Map<string, unknown>();
    const seen = new Set<string>();
    for (const pair of pairs) {
      const name = shape.properties
        ? propertyNamed(shape, pair.key)
        : this.text(pair.key, shape.propertyNames ?? {}, pair);
      const inner = name !== undefined && (shape.properties?.[name] ?? shape.additionalProperties);
      if (shape.properties && name === undefined) this.unknownKey(pair, shape);
      if (!inner) continue;
      if (seen.has(fold(name))) this.fail(pair, givenTwice(pair.key));
      seen.add(fold(name));
      // A blank value counts as an empty map where it is a bare name in a list of maps, or where a map is required.
      const blank = isBlank(pair.value) && !pair.value.dangling;
      const bareMap = inner.type === 'object' && (!shape.properties || shape.required?.includes(name));
      const value = blank && bareMap ? this.map(pair.value, inner, pair) : this.value(pair.value, inner, pair);
      if (value !== undefined) result.set(name, value);
      else if (blank && inner.type === 'integer' && !shape.properties)
        this.faults.push(warningAt(pair, msg('“{key}” has no value, so it is left out.', { key: pair.key })));
    }
    for (const key of shape.required ?? [])
      if (!result.has(key) && !this.failed) this.fail(at, msg('“{key}” is missing.', { key }));
    return Object.fromEntries(result);
  }

  value(item: Item, shape: Shape, key: Span): unknown {
    if (item.dangling)
      return this.fail(item, msg('This alias stands for nothing. Text that starts with * needs quotes.'));
    if (isBlank(item)) return undefined;
    const options = shape.anyOf ?? [shape];
    const list = options.find(({ type }) => type === 'array');
    if (list && (item.items || options.length === 1)) return this.list(item, list.items ?? {}, key);
    const object = objectShapeFor(options, pairsIn(item)?.map((pair) => pair.key) ?? []);
    if (object && (item.text === undefined || options.every(({ type }) => type === 'object')))
      return this.map(item, object, item.text === undefined ? key : item);
    if (item.text !== undefined) return this.scalar(item.text, options, item);
    if (item.items) return this.fail(item, msg('Expected a single value here, not a list.'));
    return this.fail(item, msg('Expected a single value here. Put text that holds a colon in quotes.'));
  }

  private list(item: Item, shape: Shape, key: Span): unknown[] {
    // `aliases: Sparrow, Wren` is a list without its brackets, and fixed words may be joined by `+`.
    if (item.text !== undefined) {
      const parts = item.text.split(shape.enum ? /[,+]/ : shape.type === 'string' && item.quoted ? /$^/ : ',');
      return parts.filter((part) => part.trim()).map((part) => this.scalar(part.trim(), shape.anyOf ?? [shape], item));
    }
    return (item.items ?? [item])
      .map((one) => this.value(one, shape, item.items ? one : key))
      .filter((value) => value !== undefined);
  }

  private scalar(text: string, options: readonly Shape[], at: Span): unknown {
    const plain = oneLine(plainMarks(text)).toLowerCase();
    const integer = options.find(({ type }) => type === 'integer');
    const number = integer && integerIn({ ...at, text: plain });
    if (integer && number !== undefined) {
      const { minimum: min = 0, maximum: max = 0 } = integer;
      return number >= min && number <= max ? number : this.fail(at, outsideLimits(shown(text), min, max));
    }
    if (options.some(({ type }) => type === 'boolean')) {
      if (/^(?:true|yes|on|false|no|off)$/.test(plain)) return /^(?:true|yes|on)$/.test(plain);
      return this.fail(at, msg('“{text}” should be true or false.', { text: shown(text) }));
    }
    const words = options.flatMap((option) => option.enum ?? option.const ?? []);
    const word = asKeyword(plain, words);
    if (word !== undefined) return word;
    const open = options.find((option) => option.type === 'string' && !option.enum && !option.const);
    if (open) return this.text(text, open, at);
    if (integer) return this.fail(at, notWhole(text));
    const near = nearest(text, words);
    const message = msg('“{text}” is not one of: {words}.', { text: shown(text), words });
    return this.fail(at, message, near.length ? near : words);
  }

  private text(text: string, { pattern, patternErrorMessage = '', maxLength }: Shape, at: Span): string | undefined {
    if (maxLength) return text.length > maxLength ? this.fail(at, pastLimit('nameLength')) : oneLine(text);
    if (!pattern) return text;
    const plain = oneLine(plainMarks(text)).toLowerCase();
    if (new RegExp(pattern).test(plain)) return plain;
    return this.fail(at, { key: patternErrorMessage, args: { text: shown(text) } });
  }

  private unknownKey(pair: KeyValue, shape: Shape): void {
    const { key } = pair;
    const known = Object.keys(shape.properties ?? {});
    const holder = holderOf(shape, key);
    if (key.includes(':')) this.fail(pair, NOT_PAIRS);
    else if (holder) this.fail(pair, misplaced(key, holder));
    else if (shape.additionalProperties === false) {
      const suggestions = nearest(key, known);
      const message = msg('“{key}” is not one of: {words}.', { key, words: known });
      this.fail(pair, withSuggestion(message, suggestions), suggestions);
    } else if (!shape.additionalProperties) this.faults.push(...likelyTypo(pair, known));
  }

  fail(at: Span, message: Message, suggestions?: readonly string[]): undefined {
    if (this.faults.length < 100 || !this.failed) this.faults.push({ ...errorAt(at, message), suggestions });
    this.failed = true;
    return undefined;
  }
}
