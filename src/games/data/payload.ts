import { readNotation } from '../../core/1-languages/dice/notation';
import type { Amount } from '../../core/1-languages/formulas/compile';
import { withinLimit } from '../../core/1-languages/limits';
import { msg } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Term } from '../../core/2-model/prompts/action';
import { unknown } from '../../core/3-play/scene/cast';
import { diceFor, MissingValue, usableAmount } from '../../core/3-play/scene/values';
import { lengthEnding } from '../../tools/effects/effect';
import { gamesOf } from './files';
import { findNamed, type Move, type Named } from './game';
import { usesOf } from './uses';
import { writtenOn } from './written';

/** The terms of a roll that say what it does and costs, and add nothing to its dice. */

export interface DamagePart {
  readonly amount: Amount;
  readonly type?: string;
  /** The word that brought this damage, which labels its dice. */
  readonly source: string;
}

export interface Payload {
  /** Takes the place of the move's own damage. */
  damage?: DamagePart[];
  readonly extras: DamagePart[];
  heal?: string;
  dc?: number;
  /** Statuses for the targets, each as `set:` takes it after `status`. `own` holds the user's statuses. */
  readonly statuses: string[];
  readonly own: string[];
  readonly spends: { readonly name: string; readonly count: number }[];
  /** The user is the target. */
  isOnSelf?: boolean;
}

const WORDS = [
  { name: 'damage', otherNames: ['dmg', 'урон'] },
  { name: 'heal', otherNames: ['heals', 'healing', 'лечение', 'лечит'] },
  { name: 'dc', otherNames: ['сл'] },
  { name: 'status', otherNames: ['статус', 'состояние'] },
  { name: 'spends', otherNames: ['spend', 'тратит'] },
  { name: 'self', otherNames: ['себе'] },
] as const;

/** A term as it was written, for terms whose words and numbers are read together. */
export function termText({ name, value, signed: isSigned, dice }: Term): string {
  return `${name} ${dice ?? (value === undefined ? '' : isSigned ? signed(value) : value)}`.trim();
}

/** The first of `all` whose name begins a text, the longest name first, and the words after it. */
export function leading<T extends Named>(all: readonly T[], text: string): { one: T; rest: string } | undefined {
  const words = text.split(' ');
  for (let count = Math.min(words.length, 3); count; count--) {
    const one = findNamed(all, words.slice(0, count).join(' '));
    if (one) return { one, rest: words.slice(count).join(' ') };
  }
  return undefined;
}

/** Which part of a payload a term is, if any. A move's own input or option of the same name comes first. */
export function payloadWord(term: Term, who: Character, move: Move | undefined) {
  const text = termText(term);
  if (move && (leading(move.rules.inputs ?? [], text) ?? findNamed(move.options, text))) return undefined;
  const extra = leading(move?.extras ?? [], text);
  if (extra) return { word: 'extra', rest: extra.rest, extra: extra.one } as const;
  const own = gamesOf(who.setting).flatMap(
    ({ statuses }) =>
      leading(
        statuses.filter((one) => one.own),
        text,
      ) ?? [],
  )[0];
  if (own) return { word: 'own', rest: `${own.one.name} ${own.rest}`.trim() } as const;
  const found = leading(WORDS, text);
  if (!found || (found.one.name === 'self') === Boolean(found.rest)) return undefined;
  const { name } = found.one;
  const harms = !move || Boolean(move.rules.results?.some(({ deals, takes }) => deals ?? takes));
  if (name === 'damage' && term.signed && harms) return { word: 'extra', rest: found.rest, extra: { name } } as const;
  // In `heal +2` and `status 7` the word is a skill, a stat or the name of a bonus.
  const isNumbered = term.value !== undefined && !term.name.includes(' ');
  const isOtherWord =
    isNumbered && (name === 'status' || term.signed || (move && name === 'heal') || (name === 'damage' && !harms));
  return isOtherWord ? undefined : { word: name, rest: found.rest };
}

/** Reads `d8+3 slashing`, `7 (2d6) fire damage` or `d8 + str slashing plus 2d6 fire`. */
export function damageParts(text: string, who: Character, source: string): DamagePart[] {
  const plain = text.replace(/\d+ ?\(([^()]*[dкд]\d[^()]*)\)/g, '$1').replace(/ (?:damage|урона)(?= |$)/gi, '');
  return plain.split(/(?<=[\d)\p{L}] \p{L}{3,}) (?:\+|plus|and) (?=\d|[dкд]\d)/u).map((part) => {
    const [, dice = part, type] = /^(.*?[\p{L}\d)]) (\p{L}[\p{L} ]*)$/u.exec(part) ?? [];
    const notation = diceFor(dice.replace(/^\+ ?/, ''), who);
    return { amount: /^-?\d+$/.test(notation) ? Number(notation) : readNotation(notation).notation, type, source };
  });
}

export function readPayload(terms: readonly Term[], who: Character, move: Move | undefined): Payload {
  const payload: Payload = { extras: [], statuses: [], own: [], spends: [] };
  for (const term of terms) {
    const found = payloadWord(term, who, move);
    if (!found) continue;
    const { word: name, rest } = found;
    if ((name === 'damage' || name === 'heal' || name === 'dc') && payload[name] !== undefined)
      refuse('syntax', msg('“{key}” is given twice.', { key: name }), { culprit: term.name });
    if (found.word === 'extra') payload.extras.push(...extraParts(rest, who, found.extra));
    else if (name === 'damage') payload.damage = damageParts(rest, who, name);
    else if (name === 'heal') payload.heal = readNotation(diceFor(rest, who)).notation;
    else if (name === 'dc') payload.dc = numberIn(rest, who);
    else if (name === 'spends') payload.spends.push(spendIn(rest, who));
    else if (name === 'self') payload.isOnSelf = true;
    else payload[name === 'own' ? 'own' : 'statuses'].push(rest);
  }
  // A status that the user sustains lasts as long as the status that they give.
  const [given = ''] = payload.statuses;
  const length = lengthEnding(given);
  const lasting = (text: string) =>
    typeof length?.count === 'number' && !lengthEnding(text) ? text + given.slice(length.before.length) : text;
  return { ...payload, own: payload.own.map(lasting) };
}

/** A bare `sneak` takes its dice from the sheet. */
function extraParts(text: string, who: Character, extra: Move['extras'][number]): DamagePart[] {
  const written = text ? undefined : writtenOn(who, extra);
  if (!text && !written) throw new MissingValue(who, extra.name, 'dice');
  const parts = written
    ? [{ amount: usableAmount(who, written), type: typeIn(written.item.text), source: extra.name }]
    : damageParts(text, who, extra.name);
  return parts.map((part) => ({ ...part, type: part.type ?? extra.type }));
}

/** The type in a sheet's `d8+1 slashing`. */
export function typeIn(text = ''): string | undefined {
  return /\d\)? \(?(\p{L}{3,})\)?(?: damage)?$/u.exec(text)?.[1];
}

function numberIn(text: string, who: Character): number {
  const number = Number(diceFor(text, who));
  return Number.isInteger(number)
    ? withinLimit('number', number)
    : refuse('syntax', msg('“{text}” is not a whole number.', { text }));
}

/** `slots 3` is one of the use of that name, and `2 ki` or `ki 2` is two of `ki`. */
function spendIn(text: string, who: Character): Payload['spends'][number] {
  const [, before, first = '', after] = /^(?:(\d{1,6}) )?(.+?)(?: (\d{1,6}))?$/.exec(text) ?? [];
  const named = (name: string) => findNamed(usesOf(who), name)?.name;
  const whole = named(text) ?? (before && after ? named(`${first} ${after}`) : undefined);
  if (whole) return { name: whole, count: named(text) ? 1 : Number(before) };
  const name = named(first);
  if (name) return { name, count: Number(before ?? after ?? 1) };
  const suggestions = nearest(
    text,
    usesOf(who).map((use) => use.name),
  );
  return unknown(msg('{name} has nothing called “{text}” under “uses”.', { name: who.name, text }), text, suggestions);
}

export function isHarmful({ damage, extras, statuses }: Payload): boolean {
  return Boolean(damage) || extras.length > 0 || statuses.length > 0;
}
