import { parse } from 'yaml';
import { namesSlot, Phrases, type PhraseSource } from '../../core/1-languages/markdown/phrases';
import { withoutSource } from '../../core/2-model/campaign/bestiary';
import { namesOf, type Campaign } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import { gamesIn } from '../../core/2-model/campaign/game';
import type { Module } from '../../core/2-model/module/module';
import { PHRASES } from '../../core/2-model/notes/printed';
import { russianStrings } from '../../core/2-model/prompts/english';
import { printName } from '../../core/2-model/prompts/syntax';
import fights from './fights.yaml';
import common from './phrases.yaml';
import { isWholeFight } from './whole-fight';
import { isWholeRoll } from './whole-roll';

/** Reads a module's own phrases when they are first wanted. */
export function lazyPhrases(yaml: string): () => PhraseSource {
  let source: PhraseSource | undefined;
  return () => (source ??= parse(yaml) as PhraseSource);
}

const [commonSource, fightSource] = [lazyPhrases(common), lazyPhrases(fights)];
let shared: Phrases | undefined;
const commonPhrases = () => (shared ??= new Phrases(commonSource(), undefined, isWholeRoll));

/** A game's phrases, which may use the slots that all games share. */
export function gamePhrases(source: PhraseSource): Phrases {
  return new Phrases(source, commonPhrases(), isWholeRoll);
}

/** A built-in name, and the word that Rollbook shows for it in Russian. */
export function withRussian(name: string): string[] {
  const strings = russianStrings();
  return [name, ...(Object.hasOwn(strings, name) ? [strings[name] ?? name] : [])];
}

const lastFights = new WeakMap<
  Setting,
  { readonly key: string; readonly bestiary: object; readonly phrases: Phrases }
>();

function fightPhrases({ sheets, bestiary, setting, rules }: Campaign): Phrases {
  const own = sheets.all.filter(({ value }) => value?.role === 'foe');
  const [key, last] = [own.flatMap(namesOf).join('\n'), lastFights.get(setting)];
  if (last?.key === key && last.bestiary === bestiary) return last.phrases;
  const foes = [...own, ...bestiary.all.filter(({ name }) => sheets.exact(name)[0]?.value?.template)];
  const slot = (forms: (name: string) => string[]) =>
    namesSlot(foes.map((foe) => [printName(foe.name, rules), namesOf(foe).map(withoutSource).flatMap(forms)]));
  const source = { ...fightSource(), foe: slot((name) => [name]), foes: slot(pluralsOf) };
  const phrases: Phrases = new Phrases(source, undefined, (match) => isWholeFight(match, phrases.slot('another')));
  lastFights.set(setting, { key, bestiary, phrases });
  return phrases;
}

/** What the plural of a name may be. A Russian one is found by its stem. */
function pluralsOf(name: string): string[] {
  const [, head = name, rest = ''] = /^(.+?)( of .*)$/i.exec(name) ?? [];
  if (!/[a-z]$/i.test(head)) return [name];
  const odd = [head.replace(/y$/i, 'ies'), head.replace(/fe?$/i, 'ves'), head.replace(/man$/i, 'men')];
  const unchanged = /(?:folk|fish|deer|drow|kin|s)$/i.test(head) ? [head] : [];
  return [`${head}s`, `${head}es`, ...odd.filter((one) => one !== head), ...unchanged].map((one) => one + rest);
}

/** The rolls that books print: each game's own, and dice, chances, damage and fights in any game. */
export const books: Module = {
  hooks: [
    PHRASES.with((campaign) => [
      ...gamesIn(campaign.setting).flatMap((game) => (campaign.games.includes(game.name) && game.phrases?.()) || []),
      commonPhrases(),
      fightPhrases(campaign),
    ]),
  ],
};
