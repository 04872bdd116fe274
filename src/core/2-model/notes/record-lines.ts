import { FIELDS, type Field } from '../campaign/field';
import { lineOf, LINES } from '../module/line';
import { bracketed, printLineName, readName } from '../prompts/syntax';
import { isChange, printValue, type Change, type Value } from '../records/change';
import { INT, NAME } from '../records/codecs';
import type { Event } from '../records/event';
import type { Rules } from '../rules';

/** From a line of a record to its text, and back. */

const valuePattern = (fields: readonly Field[], rules: Rules) =>
  [...fields.flatMap(({ codec }) => codec?.(rules).pattern ?? []), INT.pattern, 'none'].join('|');

/** One pattern for each field that has a word, and last the one for a bare name. */
const changeForms = FIELDS.derive((all, rules) => {
  const form = (what: string, fields: readonly Field[]) => ({
    word: fields[0]?.word ?? '',
    codecs: fields.flatMap(({ codec }) =>
      codec ? [{ codec: codec(rules), pattern: new RegExp(`^(?:${codec(rules).pattern})$`, 'u') }] : [],
    ),
    pattern: new RegExp(
      `^(${NAME.pattern}): ${what} (${valuePattern(fields, rules)}) → (${valuePattern(fields, rules)})$`,
      'u',
    ),
  });
  const key = `(${NAME.pattern})`;
  const bare = all.filter(({ word }) => !word);
  return [
    ...all.flatMap((field) =>
      field.word ? [form(field.single ? `${field.word}()` : `${field.word} ${key}`, [field])] : [],
    ),
    form(key, bare),
  ];
});

function readChange(source: string, rules: Rules): Change | undefined {
  for (const { word, codecs, pattern } of changeForms(rules)) {
    const [, who, key = '', before = '', after = ''] = (source.includes(word) && pattern.exec(source)) || [];
    if (who === undefined) continue;
    const read = (text: string): Value => {
      if (text === 'none') return null;
      return /^-?\d+$/.test(text)
        ? Number(text) + 0
        : (codecs.find((one) => one.pattern.test(text))?.codec.read(text) ?? text);
    };
    return {
      kind: 'change',
      who: readName(who),
      field: word,
      key: readName(key),
      before: read(before),
      after: read(after),
    };
  }
  return undefined;
}

/** A key such as “background noise” needs brackets, or it would be read as the background “noise”. */
const startsWithField = FIELDS.derive(
  (all) => new RegExp(`^(?:${all.flatMap(({ word, single }) => (word && !single ? word : [])).join('|')}) `, 'i'),
);

function printChange({ who, field, key, before, after }: Change, rules: Rules): string {
  const codec = field
    ? FIELDS.all(rules)
        .find(({ word }) => word === field)
        ?.codec?.(rules)
    : undefined;
  const show = (value: Value) => (codec && typeof value === 'string' ? codec.print(value) : printValue(value));
  const what = [field, key && (startsWithField(rules).test(key) ? bracketed(key) : printLineName(key))]
    .filter(Boolean)
    .join(' ');
  return `${printLineName(who)}: ${what} ${show(before)} → ${show(after)}`;
}

export function printEvent(event: Event, rules: Rules): string {
  return isChange(event) ? printChange(event, rules) : (lineOf(event)?.print(event) ?? '');
}

/** A text's characters as a set of 32 bits, in which several characters share each bit. */
function bitsOf(text: string): number {
  let bits = 0;
  for (let at = 0; at < text.length; at++) bits |= 1 << text.charCodeAt(at);
  return bits;
}

const readers = LINES.derive((all) =>
  all.map((line) => ({ line, fixed: line.fixed, bits: bitsOf(line.fixed.join('')) })),
);

export function readEvent(source: string, rules: Rules): Event | undefined {
  try {
    const change = source.includes(': ') ? readChange(source, rules) : undefined;
    if (change) return change;
    const present = bitsOf(source);
    for (const { line, fixed, bits } of readers(rules)) {
      // Most kinds of line are ruled out by their fixed words, before any pattern is compiled or run.
      const event = (bits & ~present) === 0 && fixed.every((words) => source.includes(words)) && line.read(source);
      if (event) return event;
    }
  } catch {
    // A codec throws on a malformed value, which makes the line unreadable like any other typo.
  }
  return undefined;
}
