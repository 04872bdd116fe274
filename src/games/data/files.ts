import { cached, once } from '../../core/1-languages/cached';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { msg } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import { plainLines } from '../../core/1-languages/text';
import {
  CAMPAIGN_FILE,
  filesOf,
  gameKey,
  inFolderOrNamed,
  namesakeFault,
  options,
  readFile,
  type FileKind,
  type Options,
  type Setting,
} from '../../core/2-model/campaign/files';
import { gamesIn } from '../../core/2-model/campaign/game';
import { NO_RULES } from '../../core/2-model/rules';
import { sheetValues } from '../../core/3-play/scene/values';
import twoD6 from './builtin/2d6.yaml';
import cairn from './builtin/cairn.yaml';
import d20 from './builtin/d20.yaml';
import fate from './builtin/fate.yaml';
import forged from './builtin/forged-in-the-dark.yaml';
import ironsworn from './builtin/ironsworn.yaml';
import { findNamed, isHealth, type DataGame } from './game';
import { phraseFaults } from './phrases';
import { readGame, unknownNames } from './read';
import { GAME } from './schema';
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
}).map(([name, text]) => ({
  name,
  text: plainLines(text),
  read: once(() => readGame(readFile(GAME_FILE, '', text, NO_RULES))),
}));

const NO_KEYS = z.object({});

/** `readGame` finds a game file's faults, since a fault found by the shared reader would disable the whole game. */
export const GAME_FILE: FileKind<unknown> = {
  name: 'game',
  patterns: inFolderOrNamed('games', 'game'),
  schema: () => NO_KEYS,
  wholeSchema: () => GAME.schema,
  checkAmong(file, setting, people) {
    const game = readGame(file);
    const other = filesOf(GAME_FILE, setting).find((one) => one !== file && findNamed([game], readGame(one).name));
    const onSheets = once(() => [...new Set(people.flatMap((who) => sheetValues(who).map(({ name }) => name)))]);
    return [
      ...game.faults,
      ...phraseFaults(game, setting.rules),
      ...(other ? [namesakeFault(file.place('name').value, game.name, other.path)] : []),
      ...unknownNames(game, onSheets),
    ];
  },
};

const listedGames = (setting: Setting) => filesOf(CAMPAIGN_FILE, setting)[0]?.value?.games ?? [];

/** Warns of an unknown name under `games`, and of a game whose rules for health lose to an earlier game's. */
export const GAME_OPTIONS: Options<unknown> = {
  ...options({}),
  check: (file, setting) =>
    listedGames(setting).flatMap((text, index) => {
      const fault = { ...file.place('games', index).value, severity: 'warning' } as const;
      const [first, ...later] = gamesOf(setting).filter(({ meters }) => meters.some(({ name }) => isHealth(name)));
      const hidden = msg('{game} says what health is too, and only its rules for that are used.', {
        game: first?.name ?? '',
      });
      if (findNamed(later, text)) return { ...fault, message: hidden };
      const known = gamesIn(setting);
      if (findNamed(known, text) ?? known.some((game) => 'isSeenIn' in game && gameKey(game.name) === gameKey(text)))
        return [];
      const words = known.map(({ name }) => name);
      return {
        ...fault,
        message: msg('“{text}” is not one of: {words}.', { text, words }),
        suggestions: nearest(text, words),
      };
    }),
};

export const gamesOf = cached((setting: Setting): DataGame[] => {
  const own = filesOf(GAME_FILE, setting).map(readGame);
  const listed = listedGames(setting).flatMap((name) => {
    const replacing = own.find(({ replaces = '' }) => nameKey(replaces) === nameKey(name));
    return findNamed(own, name) ?? replacing ?? findNamed(BUILT_IN, name)?.read() ?? [];
  });
  return [...new Set([...listed, ...own])];
});

/** The built-in games that the campaign does not play. */
export function otherGames(setting: Setting): typeof BUILT_IN {
  return BUILT_IN.filter(({ name }) => !findNamed(gamesOf(setting), name));
}
