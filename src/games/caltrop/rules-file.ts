import { msg, type Message } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import type { Fault } from '../../core/1-languages/problem';
import type { Path } from '../../core/1-languages/yaml/tree';
import { inFolderOrNamed, type FileKind, type Setting, type YamlFile } from '../../core/2-model/campaign/files';
import { RESULT_KEY, rulesSchema, statsIn, type RulesFile, type Step } from './ability';
import { SCOPES } from './effect';
import { caltropOptions, statAmong } from './options';

/** A homebrew file, which holds classes, abilities and recipes. */
export const RULES_FILE: FileKind<RulesFile> = {
  name: 'rules',
  patterns: inFolderOrNamed('rules', 'rules'),
  schema: () => rulesSchema,
  check: checkRules,
  checkAmong: unknownStats,
};

const STAT_KEYS: Readonly<Record<string, readonly string[]>> = { roll: [], stat: ['all', 'pick'], for: SCOPES };

/** Finds the stats in a homebrew file that the campaign does not have. The schema alone cannot know them. */
export function unknownStats({ value, place }: YamlFile<RulesFile>, setting: Setting): Fault[] {
  const within = (item: unknown, path: Path): Fault[] => {
    const others = STAT_KEYS[String(path.findLast((step) => typeof step === 'string'))];
    if (typeof item === 'object' && item)
      return Object.entries(item).flatMap(([name, inner]) =>
        within(inner, [...path, Array.isArray(item) ? Number(name) : name]),
      );
    if (typeof item !== 'string' || !others) return [];
    const words = [...others, ...caltropOptions({ setting }).stats];
    return statsIn([item]).flatMap((text): Fault[] => {
      if (statAmong(text, words)) return [];
      const [near, message] = [nearest(text, words), msg('“{text}” is not one of: {words}.', { text, words })];
      return [{ ...place(...path).value, severity: 'error', message, suggestions: near.length ? near : words }];
    });
  };
  return within(value, []);
}

const DEEDS = ['say', 'damage', 'heal', 'dice', 'stat', 'deals', 'absorb', 'bars', 'status'] as const;

function stepFault(step: Step, passive: boolean): Message | undefined {
  const [deed, another] = DEEDS.filter((name) => step[name] !== undefined);
  if (!deed || another) return msg('A step does exactly one of: {words}.', { words: DEEDS });
  if (passive && (!['dice', 'deals', 'absorb'].includes(deed) || /^\d*d\d/.test(String(step[deed])))) {
    return msg('A passive step is a fixed amount of dice, deals or absorb.');
  }
  if (step.to === 'split' && deed !== 'damage') return msg('Only damage can be split.');
  if (step.to === 'chosen' && (['say', 'damage', 'heal'].includes(deed) || step.stat === 'pick')) {
    return msg('Only a lasting effect can go to chosen targets. Use “to: target” or “to: split”.');
  }
  return undefined;
}

function checkRules({ value = {}, place }: YamlFile<RulesFile>): Fault[] {
  const faults: Fault[] = [];
  const report = (path: Path, message?: Message) =>
    message && faults.push({ ...place(...path).key, severity: 'error', message });
  const steps = (path: Path, list: readonly Step[] = []) =>
    list.forEach((step, index) => report([...path, index], stepFault(step, path.at(-1) === 'passive')));
  const rows = (path: Path, results: Record<string, Step[]> = {}) => {
    for (const [key, list] of Object.entries(results)) {
      const [, low, high] = RESULT_KEY.exec(key) ?? [];
      if (Number(high) < Number(low))
        report([...path, key], msg('“{text}” is not a result, such as 4, 2-3 or 3+.', { text: key }));
      steps([...path, key], list);
    }
  };
  const entry = (path: Path, rule: RulesFile[string]): void => {
    if ('poison' in rule) return rows([...path, 'poison'], rule.poison);
    if ('abilities' in rule)
      return Object.entries(rule.abilities).forEach(([name, ability]) => entry([...path, 'abilities', name], ability));
    if (rule.results && !rule.roll?.length && rule.when !== 'attack')
      report([...path, 'results'], msg('Results need a “roll”, or “when: attack”.'));
    rows([...path, 'results'], rule.results);
    steps([...path, 'steps'], rule.steps);
    steps([...path, 'passive'], rule.passive);
  };
  for (const [name, rule] of Object.entries(value)) entry([name], rule);
  return faults;
}
