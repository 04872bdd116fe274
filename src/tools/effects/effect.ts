import * as z from 'zod/mini';
import { LIMITS } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { key, whole } from '../../core/1-languages/schema';
import type { Setting } from '../../core/2-model/campaign/files';
import { listed } from '../../core/2-model/cards/phrases';
import { QUOTED, splitList } from '../../core/2-model/prompts/syntax';
import { JSON_TEXT } from '../../core/2-model/records/codecs';
import { codec, type Codec } from '../../core/2-model/records/template';
import { Hook, type Rules } from '../../core/2-model/rules';

export const DAY_MINUTES = 24 * 60;

export const DURATION_KEYS = {
  rounds: key(whole(1, LIMITS.rounds), msg('Ends after this many combat rounds.')),
  minutes: key(whole(1), msg('Ends after this many minutes.')),
  until: key(z.enum(['round', 'combat', 'rest', 'day', 'damage']), msg('Ends when this next happens.')),
};

export const STATUS_KEY = key(z.string(), msg('A state to show on the sheet.'));

/** Something in force on a character for a while. A game may give it further keys. */
export type Effect = z.infer<z.ZodMiniObject<typeof DURATION_KEYS>> & { status?: string };

/** A game's own keys of an effect: what it does, and when that counts. */
export interface EffectKeys {
  readonly does: z.core.$ZodShape;
  readonly limits: z.core.$ZodShape;
  describe(effect: Effect): { does: Message[]; limits: Message[] };
  /** The ability behind an effect's key, without a suffix such as `II` that tells its effects apart. */
  sourceOf?(key: string): string;
}

export const EFFECT_KEYS = new Hook<EffectKeys>();

export const effectSchema = EFFECT_KEYS.derive((all) => {
  const shapes = [...all.map(({ does }) => does), { status: STATUS_KEY }, ...all.map(({ limits }) => limits)];
  return z.strictObject({ ...shapes.reduce<z.core.$ZodShape>((a, b) => ({ ...a, ...b }), {}), ...DURATION_KEYS });
});

/** The effect's values in one fixed order, so that equal effects print alike. */
export function effectValues(effect: Effect, rules: Rules): Record<string, string | number> {
  const values: Partial<Record<string, string | number>> = effect;
  return Object.fromEntries(
    Object.keys(effectSchema(rules).shape).flatMap((name) =>
      values[name] === undefined ? [] : [[name, values[name]]],
    ),
  );
}

/** Prints an effect as a YAML flow map, which is how both sheets and records hold it. */
export function printEffect(effect: Effect, rules: Rules): string {
  const show = (value: string | number) =>
    typeof value === 'number' || (/^\p{L}[\p{L}\d]*(?: [\p{L}\d]+)*$/u.test(value) && !/^null$/i.test(value))
      ? value
      : JSON.stringify(value);
  const entries = Object.entries(effectValues(effect, rules)).map(([name, value]) => `${name}: ${show(value)}`);
  return entries.length ? `{ ${entries.join(', ')} }` : '{}';
}

/** Reads a printed effect, and throws if it is malformed. */
export function readEffect(printed: string, rules: Rules): Effect {
  const entries = splitList(printed.slice(1, -1).trim()).map((item) => {
    const [, name = '', value = ''] = /^(\w+): ?(.*)$/.exec(item) ?? [];
    const isNumber = name !== 'status' && /^[+-]?\d+$/.test(value);
    return [name, value.startsWith('"') ? JSON_TEXT.read(value) : isNumber ? Number(value) : value];
  });
  return effectSchema(rules).parse(Object.fromEntries(entries));
}

export function effectMap(rules: Rules): Codec<Effect> {
  return codec(
    String.raw`\{(?:${QUOTED}|[^{}"])*\}`,
    (text) => readEffect(text, rules),
    (effect) => printEffect(effect, rules),
  );
}

export function effectName(key: string, rules: Rules): Message {
  return word(EFFECT_KEYS.all(rules).reduce((name, keys) => keys.sourceOf?.(name) ?? name, key));
}

const UNTIL = {
  round: msg('for this round'),
  combat: msg('for this combat'),
  rest: msg('until a rest'),
  day: msg('for the day'),
  damage: msg('until hurt'),
};

/** Describes an effect, as in "dazed for 2 rounds". The status is left out if `name` already says it. */
export function describeEffect(effect: Effect, rules: Rules, name?: string): Message {
  const { status, rounds, minutes, until } = effect;
  const own = EFFECT_KEYS.all(rules).map((keys) => keys.describe(effect));
  const does = [...own.flatMap((keys) => keys.does), ...(status && status !== name ? [word(status)] : [])];
  const limits = [
    ...own.flatMap((keys) => keys.limits),
    rounds && msg('for {count} {count:round|rounds}', { count: rounds }),
    minutes &&
      (minutes > DAY_MINUTES / 2
        ? msg('for {count} {count:day|days}', { count: Math.ceil(minutes / DAY_MINUTES) })
        : msg('for {count} {count:minute|minutes}', { count: minutes })),
    until && UNTIL[until],
  ].filter((part) => typeof part === 'object');
  return does.length && limits.length ? msg('{does} {limits}', { does, limits }) : listed([...does, ...limits], 12);
}

/** Some time that passes. `combat` is the end of a fight. */
export type Lapse = 'round' | 'combat' | 'rest' | 'day' | { readonly minutes: number };

/** A game's own word for a rest or a day, such as `long rest`. */
interface NamedRest {
  readonly name: string;
  readonly otherNames?: readonly string[];
  readonly lapse: 'rest' | 'day';
}

export const RESTS = new Hook<(setting: Setting) => readonly NamedRest[]>();

export function restsIn(setting: Setting): NamedRest[] {
  return RESTS.all(setting.rules).flatMap((rests) => rests(setting));
}

export function restNamed(setting: Setting, text: string): NamedRest | undefined {
  return restsIn(setting).find(({ name, otherNames = [] }) => [name, ...otherNames].some((one) => sameName(one, text)));
}

export const REST_MINUTES = 60;

/** What is left of an effect after some time; `null` once it has ended. */
export function afterLapse(effect: Effect, lapse: Lapse): Effect | null {
  const { rounds, minutes, until } = effect;
  if (lapse === 'day' && until) return null;
  if (lapse === 'round') {
    if (until === 'round' || rounds === 1) return null;
    return rounds ? { ...effect, rounds: rounds - 1 } : effect;
  }
  if (rounds || until === 'round' || until === lapse) return null;
  if (lapse === 'combat') return effect;
  if (lapse === 'rest' && until === 'combat') return null;
  if (!minutes) return effect;
  const left = minutes - (lapse === 'day' ? DAY_MINUTES : lapse === 'rest' ? REST_MINUTES : lapse.minutes);
  return left > 0 ? { ...effect, minutes: left } : null;
}

const NUMBERS = 'one two three four five six seven eight nine ten'.split(' ');

/** The words for each length of time, and its minutes. A fighter has one turn in a round, so turns are rounds. */
const UNITS: readonly (readonly [words: string, minutes?: number])[] = [
  ['rounds?|turns?|(?:раунд|ход)(?:а|ов)?'],
  ['m|mins?|minutes?|мин(?:ут[аыу]?)?', 1],
  ['h|hrs?|hours?|час(?:а|ов)?', 60],
  ['days?|день|дня|дней|сут(?:ок|ки)', DAY_MINUTES],
  ['weeks?|недел[юиья]', 7 * DAY_MINUTES],
];

/** A count, which may be dice, and then its unit. */
const LENGTH = new RegExp(
  String.raw`(?:^| (?:(?:for|на) )?)(\d+|\d*[dкд]\d+|(?:an?|${NUMBERS.join('|')})(?= )) ?` +
    `(?:${UNITS.map(([words]) => `(${words})`).join('|')})$`,
  'i',
);

/** Finds a length of time at the end of a text, such as `2 rounds`. `each` turns its count into the `unit`. */
export function lengthEnding(text: string) {
  const match = LENGTH.exec(text);
  if (!match) return undefined;
  const [, typed = '', ...units] = match;
  const minutes = UNITS[units.findIndex(Boolean)]?.[1];
  const spelled = /^an?$/i.test(typed) ? 1 : NUMBERS.indexOf(typed.toLowerCase()) + 1;
  return {
    before: text.slice(0, match.index),
    count: spelled || (/^\d+$/.test(typed) ? Number(typed) : typed),
    unit: minutes ? 'minutes' : 'rounds',
    each: minutes ?? 1,
  } as const;
}
