import * as z from 'zod/mini';
import { cached } from '../../core/1-languages/cached';
import { LIMITS } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import type { Directory } from '../../core/1-languages/names';
import { withSuggestion, type Fault, type Problem, type Span } from '../../core/1-languages/problem';
import { key, nameText, whole } from '../../core/1-languages/schema';
import { capitalised } from '../../core/1-languages/text';
import { keyReader } from '../../core/1-languages/yaml/reader';
import { integerIn, itemAt, pairsIn, type KeyValue } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import { sheetPart } from '../../core/2-model/campaign/sheet';
import { EFFECTS } from '../../tools/effects/sheet';
import { namesOwnGame } from '../../tools/health/sheet';
import { qualifiedName, type Ability } from './ability';
import { CALTROP_DEFAULTS, CALTROP_OPTIONS, caltropOptions, spellingsOf, statNamed } from './options';
import { rulebookOf } from './rulebook';

const stat = whole(1, LIMITS.pool);

/** Finds the rule that a sheet names, or reports why it cannot. A broken homebrew file is given as the likely cause. */
function lookUp<T extends { name: string }>(
  [directory, broken]: [Directory<T>, Problem | undefined],
  [name, at]: [string, Span],
  unknown: Message,
  report: (fault: Fault, cause?: Problem) => void,
  nameOf = (item: T) => item.name,
): T | undefined {
  const found = directory.find(name);
  if (found.length === 1) return found[0];
  const suggestions = found.length ? found.map(nameOf) : directory.suggest(name);
  const message = found.length
    ? msg('“{name}” could be: {names}.', { name, names: suggestions })
    : withSuggestion(unknown, suggestions);
  report({ ...at, severity: 'error', message, suggestions }, found.length ? undefined : broken);
  return undefined;
}

const ownStatsReader = cached((setting: Setting) =>
  keyReader({
    stats: z.object(
      Object.fromEntries(
        caltropOptions({ setting }).stats.map((name) => [name, key(stat, word(name), ...spellingsOf(name))]),
      ),
    ),
  }),
);

export const ORIGIN = sheetPart({
  shape: {
    upbringing: key(z.string(), msg('Where they grew up. The stats already include it.')),
    class: key(nameText, msg('A built-in or homebrew class.')),
    stats: key(
      z.object({
        forceful: key(stat, msg('Strength, toughness and melee.'), ...spellingsOf('forceful')),
        agile: key(stat, msg('Agility and ranged attacks.'), ...spellingsOf('agile')),
        insightful: key(stat, msg('Wits and knowledge.'), ...spellingsOf('insightful')),
        charming: key(stat, msg('Dealing with people.'), ...spellingsOf('charming')),
      }),
      msg('Final Caltrop stats. One that is left out is 1.'),
    ),
  },
  read(written, { who, place, report }) {
    const { stats: names, maxStat } = caltropOptions(who);
    const own = names === CALTROP_DEFAULTS.stats ? undefined : ownStatsReader(who.setting)(who.root, who.text);
    for (const [, fault] of own?.faults ?? []) report('stats', fault);
    const values: Partial<Record<string, number>> = (own?.values ?? written).stats ?? {};
    const stats = new Map(names.map((name) => [name, values[name] ?? 1]));
    for (const [name, value] of stats) {
      const message = msg('A stat never passes {max}. To allow more, set “maxStat” under “caltrop” in rollbook.yaml.', {
        max: maxStat,
      });
      if (value > maxStat) report('stats', { ...place('stats', name).value, severity: 'warning', message });
    }
    const name = written.class;
    if (name === undefined) return { stats };
    const { classes, problem } = rulebookOf(who.setting);
    const unknown = msg('There is no class named “{name}”.', { name });
    const heroClass = lookUp([classes, problem], [name, place('class').value], unknown, report.bind(null, 'class'));
    return { stats, heroClass, className: name };
  },
});

export const KIT = sheetPart({
  shape: {
    abilities: key(z.array(nameText), msg('Abilities beyond the class’s own.')),
    recipe: key(nameText, msg('The poison that they know.')),
    doses: key(whole(0), msg('Doses in hand.')),
    coating: key(nameText, msg('The poison on their weapon.')),
    armor: key(z.enum(['intact', 'damaged']), msg('Whether Armor can still cancel a hit.')),
    xp: key(whole(0), msg('All the XP earned so far. On a foe, what it is worth.')),
    level: key(whole(1), msg('Starts at 1.')),
  },
  read(written, { who, place, report, isFaulty }) {
    const { abilities: learned = [] } = written;
    const own = ORIGIN.of(who).heroClass?.abilities ?? [];
    const abilityAt = (name: string, index: number) => {
      const { abilities: all, problem } = rulebookOf(who.setting);
      const unknown = msg('There is no ability named “{name}”.', { name });
      const fail = report.bind(null, 'abilities');
      return (
        own.find((ability) => all.exact(name).includes(ability)) ??
        lookUp([all, problem], [name, place('abilities', index).value], unknown, fail, qualifiedName) ??
        []
      );
    };
    const recipeAt = (at: 'recipe' | 'coating') => {
      const name = written[at];
      if (name === undefined || /^none$/i.test(name)) return undefined;
      const { recipes, problem } = rulebookOf(who.setting);
      const unknown = msg('There is no recipe named “{name}”.', { name });
      return lookUp([recipes, problem], [name, place(at).value], unknown, report.bind(null, at))?.name;
    };
    const abilities: readonly Ability[] = [...new Set([...own, ...learned.flatMap(abilityAt)])];
    const isFoeSheet = who.role !== 'player' && who.path !== undefined;
    return {
      abilities,
      learned,
      recipe: recipeAt('recipe'),
      coating: recipeAt('coating'),
      doses: written.doses ?? abilities.find(({ doses }) => doses)?.doses ?? 0,
      // An unreadable `armor`, such as another game's `armor: 2`, gives the Armor ability nothing to use.
      armor: written.armor ?? (isFaulty('armor') ? undefined : 'intact'),
      xp: written.xp ?? (isFoeSheet ? caltropOptions(who).foeXp : 0),
      level: written.level ?? 1,
    };
  },
});

/** A character's Caltrop values, with their defaults and class worked in. */
export const heroOf = cached((who: Character) => ({ ...ORIGIN.of(who), ...KIT.of(who) }));

export function statValue(who: Character, name: string): number {
  return ORIGIN.need(who, 'stats').stats.get(name) ?? 1;
}

/** Refuses a character whose class or abilities cannot be read, since their rolls would be silently wrong. */
export function withRules(who: Character): Character {
  ORIGIN.need(who, 'class');
  KIT.need(who, 'abilities', 'recipe', 'coating');
  EFFECTS.need(who, 'effects');
  return who;
}

const isNear = (directory: Directory<unknown>, name: string) =>
  directory.find(name).length + directory.suggest(name).length > 0;

/** Refuses a victim whose class or ability looks misspelled, as it may be a defence. Other games' classes pass. */
export function withDefences(who: Character): Character {
  const { className, learned } = heroOf(who);
  if ((className === undefined && !learned.length) || (namesOwnGame(who.setting) && !isCaltropSheet(who))) return who;
  const { classes, abilities, problem } = rulebookOf(who.setting);
  if (className !== undefined && (problem ?? isNear(classes, className))) ORIGIN.need(who, 'class');
  const unread = learned.filter((name) => abilities.find(name).length !== 1);
  if (unread.some((name) => problem ?? (isCaltropSheet(who) && isNear(abilities, name)))) KIT.need(who, 'abilities');
  return who;
}

/** Whether a sheet is a Caltrop hero's. Health is no sign of that, because damage can add it to any sheet. */
export const isCaltropSheet = cached((who: Character): boolean => {
  const at = (name: string) => itemAt(who.root, [name]);
  const [stats, heroClass] = [at('stats'), at('class')?.text];
  // YAML reads `agile:3`, with no space, as a key that has no value.
  const isStat = ({ key, value }: KeyValue) =>
    statNamed(key.replace(/:\d+$/, ''), who) && (integerIn(value) !== undefined || key.includes(':'));
  const hasStat = [stats, who.root].some((map) => map && pairsIn(map)?.some(isStat));
  const hasOrigin = () =>
    Boolean(at('upbringing')?.text ?? at('recipe')?.text) ||
    (heroClass !== undefined && isNear(rulebookOf(who.setting).classes, heroClass)) ||
    (at('abilities') !== undefined && KIT.of(who).abilities.length > 0);
  // Other games also have a Fighter class or a Forceful stat, so beside them a sheet needs both a stat and an origin.
  const needsBoth = namesOwnGame(who.setting) && !CALTROP_OPTIONS.of(who.setting).caltrop;
  return needsBoth ? hasStat && hasOrigin() : hasStat || hasOrigin();
});

export function statsOf(who: Character | undefined): { name: string; value: number }[] {
  return [...(who ? heroOf(who).stats : [])].map(([stat, value]) => ({ name: capitalised(stat), value }));
}

/** The abilities that count in a roll only when the player claims them. */
export const claimable = (who: Character) => heroOf(who).abilities.filter(({ when }) => when === 'claimed');
