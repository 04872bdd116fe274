import * as z from 'zod/mini';
import { LIMITS } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import { key, nameText, whole } from '../../core/1-languages/schema';
import { capitalised, signed } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { Rules } from '../../core/2-model/rules';
import { EFFECT_KEYS, effectMap, REST_MINUTES, type Effect, type EffectKeys } from '../../tools/effects/effect';
import { effectsOf } from '../../tools/effects/sheet';
import { USUAL_STATS } from './options';

/** What Caltrop Core adds to an effect: dice, raised stats, damage and shields. */

export const SCOPES = ['attack', 'opponent', 'attackers', 'ability', 'several'] as const;

/** The schema takes any name as a stat, because a campaign may have stats of its own. */
export const statOr = (...words: string[]) => z.union([z.enum([...words, ...USUAL_STATS]), nameText]);

const does = {
  dice: z.optional(whole()),
  stat: z.optional(statOr('all')),
  deals: z.optional(whole()),
  absorb: z.optional(z.union([whole(1), z.literal('all')])),
  bars: key(nameText, msg('An ability that cannot be used meanwhile.')),
};

const limits = {
  cap: key(whole(1, LIMITS.pool), msg('The bonus never takes the pool or stat past this.')),
  for: key(statOr(...SCOPES), msg('Which rolls the dice count for. Without it, every roll.')),
  against: key(nameText, msg('The opponent or ability that it counts for.')),
  uses: key(whole(1), msg('Ends after this many rolls.')),
};

/** The effect that an ability's step leaves on a character, with its amounts as numbers. */
export type CaltropEffect = Effect & z.infer<z.ZodMiniObject<typeof does & typeof limits>>;

export function caltropEffects(who: Character | undefined): ReadonlyMap<string, CaltropEffect> {
  return who ? effectsOf(who) : new Map();
}

function scope({ for: scope, against = '' }: CaltropEffect): Message | undefined {
  if (scope === undefined || scope === 'several') return undefined;
  if (scope === 'attackers') return msg('for its attackers');
  if (scope === 'attack') return msg('on attacks');
  return scope === 'opponent'
    ? msg('against {name}', { name: against })
    : msg('on {name}', { name: word(scope === 'ability' ? against : capitalised(scope)) });
}

const said = (...parts: (Message | string | number | false | undefined)[]) =>
  parts.filter((part) => typeof part === 'object');

export const CALTROP_EFFECT_KEYS = {
  does,
  limits,
  sourceOf: (name: string) => name.replace(/ (?:barred|again|II+)$/, ''),
  describe(effect: CaltropEffect) {
    const { dice, stat, deals, absorb, bars, uses } = effect;
    return {
      does: said(
        dice !== undefined && msg('{value} {count:die|dice}', { value: signed(dice), count: Math.abs(dice) }),
        stat && (stat === 'all' ? msg('+1 to every stat') : msg('+1 to {name}', { name: word(capitalised(stat)) })),
        deals !== undefined && msg('deals {value}', { value: signed(deals) }),
        absorb !== undefined && (absorb === 'all' ? msg('absorbs a hit') : msg('absorbs {value}', { value: absorb })),
        bars && msg('no recasting'),
      ),
      limits: said(
        scope(effect),
        uses && (uses === 1 ? msg('for the next roll') : msg('for {count} more {count:roll|rolls}', { count: uses })),
      ),
    };
  },
} satisfies EffectKeys;

/** The format in which Caltrop's record lines print and read an effect. */
export const EFFECT_MAP = effectMap(new Rules([[EFFECT_KEYS.with(CALTROP_EFFECT_KEYS)]]));

export function sourceName(effect: string): Message {
  return word(CALTROP_EFFECT_KEYS.sourceOf(effect));
}

/** Whether the end of a combat offers to clear an effect: one that has uses, or is shorter than a rest. */
export function isShort({ uses, minutes, until }: CaltropEffect): boolean {
  return uses !== undefined || until === 'damage' || (minutes !== undefined && minutes < REST_MINUTES);
}

export function afterUse(effect: CaltropEffect): CaltropEffect | null {
  if (effect.uses === undefined) return effect;
  return effect.uses > 1 ? { ...effect, uses: effect.uses - 1 } : null;
}
