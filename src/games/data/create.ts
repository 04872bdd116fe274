import { cached } from '../../core/1-languages/cached';
import type { Amount } from '../../core/1-languages/formulas/compile';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { orRefusal, Refusal, unlessRefused } from '../../core/1-languages/problem';
import { scalar } from '../../core/1-languages/yaml/splice';
import type { PlainMap } from '../../core/1-languages/yaml/tree';
import { extra, type Character, type Role } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import type { Asker, Creator, Game } from '../../core/2-model/campaign/game';
import { action, actorWith } from '../../core/2-model/prompts/action';
import { printPrompt } from '../../core/2-model/prompts/print';
import { readTerms } from '../../core/2-model/prompts/prompt';
import type { Rules } from '../../core/2-model/rules';
import { nameFault } from '../../core/3-play/creating/templates';
import { amountIn } from '../../core/3-play/scene/values';
import { wantedNumber } from '../../tools/set/meter';
import { gameLabels } from './blocks';
import { BUILT_IN, builtInGame, gamesOf } from './files';
import { findNamed, takesDice, type DataGame } from './game';
import { phrasesOf } from './phrases';
import { findAmount, startOf } from './values';

/** What New Campaign, New Character and New Game offer. */

export const offeredGames = cached((setting: Setting): Game[] => [
  ...gamesOf(setting).map((game) => offer(game.name, () => game, true, setting.rules)),
  ...BUILT_IN.filter(({ name }) => !findNamed(gamesOf(setting), name)).map((one) =>
    offer(one.name, () => builtInGame(one), false, setting.rules),
  ),
]);

/** A built-in game is read only once it is asked about. */
function offer(name: string, game: () => DataGame, isNamed: boolean, rules: Rules): Game {
  const about = () => word(game().about ?? '');
  return {
    name,
    isNamed,
    phrases: () => phrasesOf(game()).phrases,
    labels: () => gameLabels(game()),
    values: isNamed
      ? game()
          .values.filter(({ kind }) => kind === 'meter')
          .map((meter) => meter.name)
      : [],
    get about() {
      return about();
    },
    get start() {
      const prompt = printPrompt(action('roll', { who: [actorWith('', game().moves[0]?.name ?? 'd20')] }), rules);
      return { options: [`games: [${name}]`], text: msg('Run New Character, and then try a move.'), prompt };
    },
    hero: {
      label: literal(name),
      get description() {
        return about();
      },
      ask: (asker, { setting }) => askValues(asker, game(), setting, 'player'),
      askOther: (asker, { setting }, role) => askValues(asker, game(), setting, role),
    },
  };
}

/** One box for all the stats, and one for each other value that a sheet is likely to have of its own. */
async function askValues(asker: Asker, game: DataGame, setting: Setting, role: Role): Promise<PlainMap> {
  const stats = game.values.filter(({ kind }) => kind === 'stat');
  const ask = async (title: Message, known: readonly { name: string }[], who: Character) => {
    const shown = (name: string) =>
      unlessRefused(() => findAmount(who, name, game)) ?? (inputs.includes(name) ? 'd6' : '…');
    const example = known.map(({ name }) => `${name} ${shown(name)}`).join(', ');
    const validate = (text: string) =>
      ((read) => (read instanceof Refusal ? read.problem.message : undefined))(
        orRefusal(() => typedValues(text, known)),
      );
    return known.length ? typedValues(await asker.input(title, literal(example), validate), known) : {};
  };
  const inputs = [
    ...new Set(
      game.moves
        .flatMap(({ rules }) => rules.inputs ?? [])
        .filter(takesDice)
        .map(({ name }) => name),
    ),
  ];
  const blank = extra('', setting);
  const defaults = (role === 'player' ? stats : []).map(
    (value) => [value.name, unlessRefused(() => startOf(blank, { game, value }))] as const,
  );
  const typed = await ask(msg('Stats, in this order or by name (optional)'), stats, blank);
  // A 0 beside scores would read as a modifier, and make the lower scores unclear.
  const hasScores = Object.values(typed).some((amount) => Number(amount) >= (game.scores?.low ?? Infinity));
  const given = {
    stats: { ...(!hasScores && Object.fromEntries(defaults.filter(([, start]) => start !== undefined))), ...typed },
  };
  const others = [
    ...game.values.filter(({ kind }) => kind === 'derived' || kind === 'meter'),
    ...inputs.map((name) => ({ name })),
  ];
  return { ...given, ...(await ask(msg('Other values, by name (optional)'), others, extra('', setting, given))) };
}

/** `3 1 2`, or `str 3, axe d8`. */
function typedValues(text: string, known: readonly { name: string }[]): Record<string, Amount> {
  const amounts = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(amountIn);
  if (amounts.length <= known.length && amounts.every((amount) => amount !== undefined))
    return Object.fromEntries(amounts.map((amount, index) => [String(known[index]?.name), amount]));
  return Object.fromEntries(
    readTerms(text, true).map((term) => [
      findNamed(known, term.name)?.name ?? term.name,
      term.dice ?? wantedNumber({ ...term, signed: false }, 0),
    ]),
  );
}

export const NEW_GAME: Creator = {
  command: 'newGame',
  title: msg('New Game…'),
  folder: 'games',
  async ask(asker, { setting }) {
    const base = await asker.pickOne(
      msg('Start from which game?'),
      BUILT_IN.map((one) => ({
        value: one,
        label: literal(one.name),
        description: word(builtInGame(one).about ?? ''),
      })),
    );
    const faultOf = (name: string) => {
      const other = findNamed(gamesOf(setting), name);
      return other?.path ? msg('{path} also goes by “{name}”.', { path: other.path, name }) : nameFault(name);
    };
    const typed = await asker.input(
      msg('Game name'),
      msg('Leave it blank to replace the built-in {name}', base),
      (text) => faultOf(text || base.name),
    );
    const name = typed || base.name;
    const replaces = findNamed([base], name) ? '' : `\nreplaces: ${scalar(base.name)}`;
    return { name, text: base.text.replace(/^name: .*/, () => `name: ${scalar(name)}${replaces}`) };
  },
};
