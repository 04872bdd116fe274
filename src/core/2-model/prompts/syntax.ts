import { plainMarks } from '../../1-languages/text';
import type { Rules } from '../rules';
import { FORMS, optionPattern, SHARED_OPTIONS, type PromptOption } from './form';

/** How names and free text are written so that prompts and records always read them back. */

/** Joins one pattern from each option of every verb. */
function eachOption(rules: Rules, patternOf: (option: PromptOption) => string | undefined): string {
  const all = new Set([...SHARED_OPTIONS, ...FORMS.all(rules).flatMap(([, form]) => form.options ?? [])]);
  return [...all].flatMap((option) => patternOf(option) ?? []).join('|');
}

/** Matches the start of any verb's option. */
export const anyOption = FORMS.derive((_all, rules) => new RegExp(`^(?:${eachOption(rules, optionPattern)})`, 'i'));

/** Matches a name that wrongly includes a number or an option: `Ogre +4`, `Ogre secret`, `Bram 5 rounds`. */
export const notAName = FORMS.derive(
  (_all, rules) => new RegExp(String.raw`(?:\+|\s-)\s*\d|\s(?:${eachOption(rules, ({ inName }) => inName)})`, 'i'),
);

/** Arithmetic in brackets that must not pass for a name: `1d4`, `2` before `+1`, `picked locks +2 crowbar`. */
export const ARITHMETIC = /^\s*\d*(?:[dкд]\d+)?\s*$(?<=\d\s*)|(?:\+|\s-)\s*\d/i;

/** Where a verb takes several people, these words mean the party. */
export const EVERYONE = /^(?:every(?:one|body)|все)$/i;

const UNSAFE_NAME =
  /[,;()"“”„«»[\]{}:#`\\=→+]|\/\/|->|^[^\p{L}]|^(?:dc|difficulty|[dкд])\s*\d|\s-|(?:^|\s)(?:vs\.?|versus|on|from|[x×х]\d+|[dкд][\d%]+|dc|difficulty|for|stops)(?:\s|$)/iu;

/** Matches `[[…]]`. The cap on its length keeps a search linear in a text of many unclosed brackets. */
export const BRACKETED = String.raw`\[\[(?:\\.|[^\]\\]){0,500}\]\]`;
export const QUOTED = String.raw`"(?:\\.|[^"\\])*"`;

export function bracketed(name: string): string {
  return `[[${name.replace(/[\\\]]/g, '\\$&')}]]`;
}

/** A name as a record's indented lines hold it. */
export function printLineName(name: string): string {
  return UNSAFE_NAME.test(plainMarks(name)) ? bracketed(name) : name;
}

/** A name as a prompt holds it, where it must not pass for an option either. */
export function printName(name: string, rules: Rules): string {
  const plain = plainMarks(name);
  return [anyOption(rules), notAName(rules), EVERYONE].some((pattern) => pattern.test(plain))
    ? bracketed(name)
    : printLineName(name);
}

export function readName(text: string): string {
  return text.startsWith('[[') ? unescaped(text.slice(2, -2)) : text;
}

export function quoted(text: string): string {
  return `"${text.replace(/[\\"]/g, '\\$&')}"`;
}

export function unescaped(text: string): string {
  return text.includes('\\') ? text.replace(/\\([^\p{L}\d])/gu, '$1') : text;
}

/** A list's items, where commas inside names and quotes are not separators. */
export function splitList(text: string): string[] {
  return (text.match(new RegExp(`(?:${BRACKETED}|${QUOTED}|[^,])+`, 'g')) ?? []).map((item) => item.trim());
}
