import { cached } from '../../core/1-languages/cached';
import { msg, word } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { capitalised } from '../../core/1-languages/text';
import { readable, type Character } from '../../core/2-model/campaign/campaign';
import { option, Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { action, flagged, type Term } from '../../core/2-model/prompts/action';
import type { Event } from '../../core/2-model/records/event';
import { openCombat, type Combat, type CombatRules } from '../../tools/combat/rules';
import { ROLLED } from '../../tools/dice/called';
import { afterLapse } from '../../tools/effects/effect';
import { effectsOf } from '../../tools/effects/sheet';
import { isShort } from './effect';
import { STOPPED, STYLE } from './lines';
import { caltropOptions, statAmong, statNamed, USUAL_STATS } from './options';
import { heroOf, statsOf } from './sheet';

/** Caltrop Core's rules for a combat: its two modes, its buttons, and what each hero has done in it. */

export function isFast(world: World): boolean {
  return (openCombat(world)?.mode ?? caltropOptions(world.campaign).combat) === 'fast';
}

const stoppedKey = (who: string, by: string) => fold(`${who}\n${by}`);

const historyOf = cached(({ entries }: Combat) => {
  const styles = new Map<string, ReturnType<typeof STYLE.of>>();
  const stopped = new Map<string, Event>();
  for (const { action, events } of entries) {
    const [who] = action?.verb === 'attack' ? action.who : [];
    // In a record, a stat has a value with no sign, and a one-off bonus has a sign.
    const stats = who?.terms?.flatMap(
      ({ name, value, signed }) =>
        statAmong(name, USUAL_STATS) ?? (name && value && !signed && name !== ROLLED ? name : []),
    );
    if (who && stats?.length) styles.set(fold(who.name), STYLE.of({ who: who.name, stats }));
    for (const style of STYLE.all(events)) styles.set(fold(style.who), style);
    for (const stop of STOPPED.all(events)) stopped.set(stoppedKey(stop.who, stop.by), stop);
  }
  return { styles, stopped };
});

/** The stats that a hero last attacked with in this combat. */
export function lastStats(world: World, name: string): Term[] | undefined {
  const combat = openCombat(world);
  const { stats = [] } = (combat && historyOf(combat).styles.get(fold(name))) ?? {};
  const known = stats.filter((stat) => statNamed(stat, world.campaign));
  return known.length ? known.map((stat) => ({ name: capitalised(stat) })) : undefined;
}

/** What a hero likely attacks with: the stats of their last attack, or else the better of melee and ranged. */
export function likelyStats(world: World, who: Character): Term[] {
  const forBlows = statsOf(who)
    .slice(0, 2)
    .sort((a, b) => b.value - a.value);
  return lastStats(world, who.name) ?? forBlows.slice(0, 1).map(({ name }) => ({ name }));
}

/** Whether a defence that works once in each combat has not been used in this combat. */
export function isFresh({ world, events }: Recorder, who: string, defence: string): boolean {
  const combat = openCombat(world);
  const isUsedNow = STOPPED.all(events).some((stop) => stop.who === who && stop.by === defence);
  return combat !== undefined && !isUsedNow && !historyOf(combat).stopped.has(stoppedKey(who, defence));
}

export const MODES = ['fast', 'tactical'] as const;

export const CLEAR_EFFECTS = 'clear effects';
export const KEEP_EFFECTS = 'keep effects';

export const CALTROP_COMBAT: CombatRules = {
  modes: MODES,
  usualMode: (campaign) => caltropOptions(campaign).combat,
  hasNoRounds: ({ mode }) => mode === 'fast',
  worth(model, setting) {
    const { advancement, foeXp } = caltropOptions({ setting });
    return advancement !== 'xp' ? undefined : model ? heroOf(model).xp : foeXp;
  },
  actors: ({ action }) =>
    action && ['attack', 'use', 'pool'].includes(action.verb) ? action.who.map(({ name }) => name).filter(Boolean) : [],
  steps({ mode, number }, { scene }) {
    if (!mode) return [];
    const flags = scene.secret.has(number) ? ['secret'] : [];
    return [
      { label: msg('Attack…'), action: action('attack', { flags }), primary: true },
      { label: msg('Ability…'), action: action('use') },
    ];
  },
  restate: (combat) => [...historyOf(combat).stopped.values(), ...historyOf(combat).styles.values()],
  askAtEnd({ flags }, { campaign }) {
    const effects = readable(campaign.sheets).flatMap((who) =>
      [...effectsOf(who)]
        .filter(([, effect]) => isShort(effect) && afterLapse(effect, 'combat'))
        .map(([source]) => `${who.name}: ${source}`),
    );
    if (!effects.length || flags.includes(CLEAR_EFFECTS) || flags.includes(KEEP_EFFECTS)) return undefined;
    return {
      title: msg('Clear the short effects too?'),
      optional: true,
      options: () => [
        option(msg('Clear them'), (before) => flagged(before, CLEAR_EFFECTS), { detail: word(effects.join(', ')) }),
        option(msg('Keep them'), (before) => flagged(before, KEEP_EFFECTS)),
      ],
    };
  },
  clears: (effect, { flags }) => flags.includes(CLEAR_EFFECTS) && isShort(effect),
};
