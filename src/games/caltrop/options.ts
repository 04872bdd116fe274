import * as z from 'zod/mini';
import { cached } from '../../core/1-languages/cached';
import { asKeyword, keyword } from '../../core/1-languages/keywords';
import { LIMITS } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import { key, nameText, whole } from '../../core/1-languages/schema';
import { capitalised } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { gameOptions, type Options, type Setting } from '../../core/2-model/campaign/files';

export const USUAL_STATS = ['forceful', 'agile', 'insightful', 'charming'] as const;

const damage = z.optional(whole(0));

const optionsSchema = z.object({
  stats: key(z.array(nameText), msg('The game’s own stats, in the place of the usual four.')),
  health: key(whole(1), msg('Starting health.')),
  maxStat: key(whole(1, LIMITS.pool), msg('The highest that a stat may be.')),
  atZeroHealth: key(z.enum(['down', 'dead']), msg('What 0 health means.')),
  combat: key(z.enum(['tactical', 'fast']), msg('Blow by blow, or one roll for the whole fight.')),
  damage: key(
    z.strictObject({ 1: damage, 2: damage, 3: damage, 4: damage }),
    msg('Damage taken on a 1 or 2, and dealt on a 3 or 4.'),
  ),
  advancement: key(z.enum(['off', 'story', 'xp', 'fail-forward']), msg('How heroes gain levels.')),
  levels: key(z.array(whole(1)), msg('The total XP needed for level 2, level 3 and so on.')),
  foeXp: key(whole(0), msg('What a defeated foe is worth, unless it says otherwise.')),
  failXp: key(whole(0), msg('Fail forward: the XP for a result of 1 or 2.')),
  xpPerLevel: key(whole(1), msg('Fail forward: the XP for each level.')),
});

const NOUNS = new Map([
  ['forceful', 'force'],
  ['agile', 'agility'],
  ['insightful', 'insight'],
  ['charming', 'charm'],
]);

/** People type a stat as its noun too: `agility` for Agile. */
export function spellingsOf(stat: string): string[] {
  return [NOUNS.get(stat) ?? []].flat();
}

const statKey = (typed: string) => NOUNS.get(keyword(typed)) ?? keyword(typed);

export function statAmong<T extends string>(typed: string, stats: readonly T[]): T | undefined {
  return stats.find((stat) => statKey(stat) === statKey(typed));
}

const isTaken = (stat: string) => asKeyword(stat, ['health', 'max health', 'doses', 'xp', 'level']) !== undefined;

export const CALTROP_OPTIONS: Options<{ caltrop?: z.infer<typeof optionsSchema> }> = {
  ...gameOptions({ caltrop: key(optionsSchema, msg('Options for Caltrop Core.')) }),
  check: ({ place }, setting) =>
    (CALTROP_OPTIONS.of(setting).caltrop?.stats ?? []).flatMap((name, index) => {
      const message = msg('Sheets already use the key “{name}”. Choose another name.', { name });
      return isTaken(name) ? [{ ...place('caltrop', 'stats', index).value, severity: 'error', message }] : [];
    }),
};

type CaltropOptions = Required<Omit<z.infer<typeof optionsSchema>, 'damage'>> & {
  readonly damage: readonly [number, number, number, number];
};

export const CALTROP_DEFAULTS: CaltropOptions = {
  stats: [...USUAL_STATS],
  health: 4,
  maxStat: 3,
  atZeroHealth: 'down',
  combat: 'tactical',
  damage: [1, 1, 1, 2],
  advancement: 'off',
  levels: [5, 12, 21, 32, 45],
  foeXp: 1,
  failXp: 1,
  xpPerLevel: 5,
};

const optionsIn = cached((setting: Setting): CaltropOptions => {
  const { damage: table = {}, stats = [], ...rest } = CALTROP_OPTIONS.of(setting).caltrop ?? {};
  const [one, two, three, four] = CALTROP_DEFAULTS.damage;
  const own = new Map(
    stats.filter((stat) => !isTaken(stat)).map((stat) => [statKey(stat), statAmong(stat, USUAL_STATS) ?? stat]),
  );
  return {
    ...CALTROP_DEFAULTS,
    ...rest,
    ...(own.size > 0 && { stats: [...own.values()] }),
    damage: [table[1] ?? one, table[2] ?? two, table[3] ?? three, table[4] ?? four],
  };
});

/** Caltrop Core's options, for a campaign or for a character's campaign. */
export const caltropOptions = ({ setting }: { readonly setting: Setting }) => optionsIn(setting);

/** The campaign's stats, as prompts and buttons spell them. */
export const statNames = (within: { readonly setting: Setting }) => caltropOptions(within).stats.map(capitalised);

/** The stat that a typed name means, as the campaign spells it. */
export function statNamed(name: string, within: { readonly setting: Setting }): string | undefined {
  return statAmong(name, caltropOptions(within).stats);
}

export function sameStat(a: string | undefined, b: string): boolean {
  return a !== undefined && statKey(a) === statKey(b);
}

export function pastMaxStat(who: Character, stat: string, value: number): Message {
  const values = { name: who.name, stat: word(capitalised(stat)), value, max: caltropOptions(who).maxStat };
  return msg('{name} has {stat} {value}, and a stat never passes {max}.', values);
}
