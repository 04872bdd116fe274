import { FIELDS, type Field } from '../campaign/field';
import { lineOf, LINES } from '../module/line';
import { bracketed, printLineName, readName } from '../prompts/syntax';
import { isChange, printValue, type Change, type Value } from '../records/change';
import { INT, NAME } from '../records/codecs';
import type { Event } from '../records/event';
import type { Rules } from '../rules';

/** Prints and reads the indented lines of a record. */

/** The forms of a change's line: one for each field that has a word, and last the one for a bare name. */
const changeForms = FIELDS.derive((all, rules) => {
  const key = `(${NAME.pattern})`;
  const form = (word: string, what: string, fields: readonly Field[]) => {
    const codecs = fields.flatMap(({ codec }) => codec?.(rules) ?? []);
    const value = `(${[...codecs, INT].map(({ pattern }) => pattern).join('|')}|none)`;
    const readers = codecs.map(({ pattern, read }) => ({ whole: new RegExp(`^(?:${pattern})$`, 'u'), read }));
    const read = (text = ''): Value => {
      if (/^-?\d+$/.test(text)) return Number(text) + 0;
      return text === 'none' ? null : (readers.find(({ whole }) => whole.test(text))?.read(text) ?? text);
    };
    return { word, read, pattern: new RegExp(`^${key}: ${what} ${value} → ${value}$`, 'u') };
  };
  const own = all.flatMap((one) => (one.word ? form(one.word, one.word + (one.single ? '()' : ` ${key}`), [one]) : []));
  const bare = all.filter(({ word }) => !word);
  return [...own, form('', key, bare)];
});

function readChange(source: string, rules: Rules): Change | undefined {
  for (const { word: field, read, pattern } of changeForms(rules)) {
    const [, who, key = '', was, now] = (source.includes(field) && pattern.exec(source)) || [];
    if (who)
      return { kind: 'change', who: readName(who), field, key: readName(key), before: read(was), after: read(now) };
  }
  return undefined;
}

/** A key such as “background noise” needs brackets, or it would be read as the background “noise”. */
const startsWithField = FIELDS.derive(
  (all) => new RegExp(`^(?:${all.flatMap(({ word, single }) => (word && !single ? word : [])).join('|')}) `, 'i'),
);

function printChange({ who, field, key, before, after }: Change, rules: Rules): string {
  const { codec } = FIELDS.all(rules).find(({ word }) => field && word === field) ?? {};
  const show = (value: Value) => (codec && typeof value === 'string' ? codec(rules).print(value) : printValue(value));
  const name = key && (startsWithField(rules).test(key) ? bracketed(key) : printLineName(key));
  const what = field && name ? `${field} ${name}` : field || name;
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
