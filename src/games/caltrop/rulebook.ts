import { cached } from '../../core/1-languages/cached';
import { Directory, fold } from '../../core/1-languages/names';
import type { Problem } from '../../core/1-languages/problem';
import { filesOf, firstProblem, readFile, type Setting, type YamlFile } from '../../core/2-model/campaign/files';
import { NO_RULES } from '../../core/2-model/rules';
import {
  abilityDirectory,
  qualifiedName,
  statsIn,
  type Ability,
  type HeroClass,
  type Recipe,
  type RulesFile,
} from './ability';
import classesYaml from './builtin/classes.yaml';
import recipesYaml from './builtin/recipes.yaml';
import { statNamed } from './options';
import { RULES_FILE, unknownStats } from './rules-file';

export interface Rulebook {
  readonly classes: Directory<HeroClass>;
  readonly abilities: Directory<Ability>;
  readonly recipes: Directory<Recipe>;
  /** A broken homebrew file, which is the likely cause of an unknown class. */
  readonly problem?: Problem;
}

let builtinRules: YamlFile<RulesFile>[] | undefined;

/** The built-in rules are read as homebrew files are, and homebrew replaces a built-in rule of the same name. */
export const rulebookOf = cached((setting: Setting): Rulebook => {
  const homebrew = filesOf(RULES_FILE, setting).map((file) => {
    const faults = unknownStats(file, setting);
    return faults.length ? { ...file, value: undefined, faults } : file;
  });
  builtinRules ??= [classesYaml, recipesYaml].map((text) => readFile(RULES_FILE, '', text, NO_RULES));
  const classes = new Map<string, HeroClass>();
  const recipes = new Map<string, Recipe>();
  const loose = new Map<string, Ability>();
  const broken = new Set(homebrew.flatMap((file) => (file.value ? [] : namesInBroken(file))).map(fold));
  for (const file of [...builtinRules, ...homebrew]) {
    const path = file.path || undefined;
    for (const [name, rule] of Object.entries(file.value ?? {})) {
      if ('poison' in rule) recipes.set(fold(name), { ...rule, name, path });
      else if ('abilities' in rule) {
        const abilities = Object.entries(rule.abilities).map(([own, ability]) => ({
          ...ability,
          name: own,
          className: name,
          path,
        }));
        classes.set(fold(name), {
          name,
          path,
          text: rule.text,
          stat: statsIn(rule.stat).flatMap((stat) => statNamed(stat, { setting }) ?? []),
          abilities,
        });
      } else loose.set(fold(name), { ...rule, name, path });
    }
  }

  // A class may name an ability with nothing under it, to borrow it from elsewhere.
  const isBare = (ability: Ability) => Object.keys(ability).every((key) => ['name', 'className', 'path'].includes(key));
  const written = [...classes.values()].flatMap(({ abilities }) => abilities.filter((ability) => !isBare(ability)));
  const lenders = abilityDirectory(written);
  const final = (ability: Ability): Ability => {
    const replacement =
      !ability.path || isBare(ability)
        ? (loose.get(fold(qualifiedName(ability))) ?? loose.get(fold(ability.name)))
        : undefined;
    if (replacement) return { ...replacement, name: ability.name, className: ability.className };
    return (isBare(ability) ? lenders.exact(ability.name)[0] : undefined) ?? ability;
  };
  // A built-in rule that a broken file would replace is left out, so that it is not played in its place unnoticed.
  const usable = ({ name, path }: { name: string; path?: string }) => Boolean(path) || !broken.has(fold(name));
  const finalClasses = [...classes.values()]
    .filter((heroClass) => usable(heroClass) && heroClass.abilities.every(usable))
    .map((heroClass) => ({ ...heroClass, abilities: heroClass.abilities.map(final) }));
  const inClasses = abilityDirectory([...new Set(finalClasses.flatMap(({ abilities }) => abilities))]);
  const alone = [...loose.values()].filter(
    ({ name, path }) => !inClasses.exact(name).some((ability) => ability.path === path),
  );
  return {
    classes: new Directory(finalClasses, ({ name }) => [name]),
    abilities: abilityDirectory([...inClasses.all, ...alone]),
    recipes: new Directory([...recipes.values()].filter(usable), ({ name }) => [name]),
    problem: homebrew.map(firstProblem).find(Boolean),
  };
});

function namesInBroken({ text }: YamlFile<RulesFile>): string[] {
  return [...text.matchAll(/^["']?([^\s#"'][^:"\n]*?)["']?\s*:/gm)].map(([, name = '']) => name);
}

/** The shortest name that means this ability alone. */
export function listedName(ability: Ability, setting: Setting): string {
  return rulebookOf(setting).abilities.exact(ability.name).length > 1 ? qualifiedName(ability) : ability.name;
}
