import { cached } from '../../core/1-languages/cached';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import { key, nameText } from '../../core/1-languages/schema';
import { plainLines } from '../../core/1-languages/text';
import {
  filesOf,
  inFolderOrNamed,
  isKind,
  namesakeFault,
  options,
  readFile,
  type FileKind,
  type Options,
  type Setting,
} from '../../core/2-model/campaign/files';
import { NO_RULES } from '../../core/2-model/rules';
import { sheetValues } from '../../core/3-play/scene/values';
import twoD6 from './builtin/2d6.yaml';
import cairn from './builtin/cairn.yaml';
import d20 from './builtin/d20.yaml';
import fate from './builtin/fate.yaml';
import forged from './builtin/forged-in-the-dark.yaml';
import ironsworn from './builtin/ironsworn.yaml';
import { unknownNames } from './check';
import { findNamed, type DataGame } from './game';
import { phraseFaults } from './phrases';
import { readGame } from './read';
import { GAME_SCHEMA } from './schema';
import * as z from 'zod/mini';

/** The games that a campaign has: its own files, and the built-in ones that it turns on. */

/** The built-in games by name, so that a campaign reads only the games that it plays. */
export const BUILT_IN = Object.entries({
  d20,
  '2d6': twoD6,
  'Forged in the Dark': forged,
  Ironsworn: ironsworn,
  Cairn: cairn,
  Fate: fate,
}).map(([name, text]) => ({ name, text: plainLines(text) }));

const NO_KEYS = z.object({});

export const builtInGame = cached(({ text }: (typeof BUILT_IN)[number]) =>
  readGame(readFile(GAME_FILE, '', text, NO_RULES)),
);

/** The built-in games whose stats may be scores. They read a statblock's row in a campaign that plays none. */
export function scoredGames(): DataGame[] {
  return BUILT_IN.filter(({ text }) => text.includes('\nscores:')).map(builtInGame);
}

const gameIn = cached(readGame);

/** `readGame` finds a game file's faults, since a fault found by the shared reader would disable the whole game. */
export const GAME_FILE: FileKind<unknown> = {
  name: 'game',
  patterns: inFolderOrNamed('games', 'game'),
  schema: () => NO_KEYS,
  wholeSchema: () => GAME_SCHEMA,
  checkAmong(file, { files, rules }, people) {
    const game = gameIn(file);
    const other = files.find(
      (one) => one !== file && isKind(GAME_FILE, one) && nameKey(gameIn(one).name) === nameKey(game.name),
    );
    const onSheets = () => [...new Set(people.flatMap((who) => sheetValues(who).map(({ name }) => name)))];
    return [
      ...game.faults,
      ...phraseFaults(game, rules),
      ...(other ? [namesakeFault(file.place('name').value, game.name, other.path)] : []),
      ...unknownNames(game, onSheets),
    ];
  },
};

export const GAME_OPTIONS: Options<{ games?: string[] }> = {
  ...options({
    games: key(
      z.array(nameText),
      msg('The built-in games that the campaign plays: d20, 2d6, Forged in the Dark, Ironsworn, Cairn, Fate.'),
    ),
  }),
  check: (file, setting) =>
    (GAME_OPTIONS.of(setting).games ?? []).flatMap((text, index) => {
      const words = [...BUILT_IN, ...gamesOf(setting)].map(({ name }) => name);
      const fault = { ...file.place('games', index).value, severity: 'warning' } as const;
      const rival = healthRival(findNamed(gamesOf(setting), text), setting);
      if (rival)
        return {
          ...fault,
          message: msg('{game} says what health is too, and only its rules for that are used.', { game: rival.name }),
        };
      if (findNamed([...BUILT_IN, ...gamesOf(setting)], text)) return [];
      const message = msg('“{text}” is not one of: {words}.', { text, words: [...new Set(words)] });
      return { ...fault, message, suggestions: nearest(text, words) };
    }),
};

/** An earlier game of the campaign whose meter for health hides this game's. */
function healthRival(game: DataGame | undefined, setting: Setting): DataGame | undefined {
  const [first, ...later] = gamesOf(setting).filter(({ values }) =>
    values.some(({ name, kind }) => kind === 'meter' && keyword(name) === 'health'),
  );
  return game && later.includes(game) ? first : undefined;
}

export const gamesOf = cached((setting: Setting): DataGame[] => {
  const own = filesOf(GAME_FILE, setting).map(gameIn);
  const listed = (GAME_OPTIONS.of(setting).games ?? []).flatMap((name) => {
    const builtIn = findNamed(BUILT_IN, name);
    const replacing = own.find(({ replaces = '' }) => nameKey(replaces) === nameKey(name));
    return findNamed(own, name) ?? replacing ?? (builtIn ? builtInGame(builtIn) : []);
  });
  return [...new Set([...listed, ...own])];
});
