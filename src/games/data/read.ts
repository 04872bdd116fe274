import { cached, once } from '../../core/1-languages/cached';
import { misusedRoll } from '../../core/1-languages/formulas/compile';
import { dicePieces, isDiceTerm } from '../../core/1-languages/formulas/dice-text';
import { nameKey, namesInDice } from '../../core/1-languages/formulas/formula';
import { asKeyword, keyword } from '../../core/1-languages/keywords';
import { LIMITS, pastLimit } from '../../core/1-languages/limits';
import { msg, type Message } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import { withSuggestion, type Fault, type Span } from '../../core/1-languages/problem';
import { oneLine } from '../../core/1-languages/text';
import { itemOf } from '../../core/1-languages/yaml/tree';
import { firstProblem, guessNames, type YamlFile } from '../../core/2-model/campaign/files';
import { IDENTITY } from '../../core/2-model/campaign/sheet';
import { GameReader, spanOfWord } from './forms';
import {
  cancelledBy,
  findNamed,
  GIVEN_NAMES,
  mentionsIn,
  namesOf,
  withOptions,
  type DataGame,
  type GameValue,
  type Mention,
  type Move,
  type Named,
  type Rule,
} from './game';
import { GAME, LAPSES } from './schema';

/** Reads a game's file, and finds what it gets wrong between its parts. */

type Part = Pick<Move, 'problem'>;
type Blame = (part: Part, at: Span, message: Message, more?: Partial<Fault>) => void;

export const readGame = cached((file: YamlFile): DataGame => {
  const [reader, problem] = [new GameReader(file), firstProblem(file)];
  const keys = GAME.read(problem ? itemOf({}) : file.root, reader);
  const stem = file.path.replace(/^.*\/|(?:\.game)?\.ya?ml$/gi, '');
  const name = problem ? guessNames(file)[0] : oneLine(keys.name ?? stem);
  const values = [...keys.stats, ...keys.skills, ...keys.derived, ...keys.meters];
  const game = { ...keys, name, file, values, faults: reader.faults, problem } as unknown as DataGame;
  for (const part of [...values, ...keys.moves]) Object.assign(part, { game });

  const blame: Blame = (part, at, message, more) => reader.fail(at, message, more, part);
  for (const { name, at, used } of reader.names.values())
    if (!used) blame({}, at, msg('The game has no value, move or option named “{name}”.', { name }), WARNING);
  for (const check of [checkNames, checkCycles, checkReferences, checkFormulas, checkResults]) check(game, blame);
  return game;
});

const WARNING = { severity: 'warning' } as const;

/** A prompt's brackets hold moves, values and options alike, so no two may share a name. */
function checkNames({ values, meters, moves }: DataGame, blame: Blame): void {
  const taken = new Map<string, { kind: string; part: Part; move?: Move }>();
  const claim = (kind: string, named: Named & { at: Span }, part: Part, move?: Move) => {
    for (const [key, name] of new Map(namesOf(named).map((one) => [nameKey(one), one]))) {
      const other = taken.get(key);
      const isReserved = () =>
        [...GIVEN_NAMES, 'foe', 'and', 'or', 'not'].includes(key) || dicePieces(key, false).some(isDiceTerm);
      if ((kind === 'value' || kind === 'input') && isReserved())
        blame(part, named.at, msg('“{name}” has a meaning of its own in formulas. Choose another name.', { name }));
      // Moves may share an input or an option, and an option may give its move's input another default.
      else if (other && (other.kind !== kind || !move || (kind === 'option' && other.move === move)))
        for (const one of [part, other.part])
          blame(one, named.at, msg('“{name}” already names a move, a value or an option of this game.', { name }));
      else taken.set(key, { kind, part, move });
    }
  };
  for (const value of values) claim('value', value, value);
  for (const meter of meters)
    if (asKeyword(meter.name, [...Object.keys(IDENTITY.shape), 'name', 'role', 'stats']))
      blame(meter, meter.at, msg('Sheets already use the key “{name}”. Choose another name.', { name: meter.name }));
  for (const move of moves) claim('move', move, move);
  for (const move of moves) {
    for (const option of move.options) claim('option', option, option, move);
    for (const part of [move, ...move.options])
      for (const input of part.inputs ?? []) claim('input', input, part, move);
  }
}

function checkCycles({ values }: DataGame, blame: Blame): void {
  const byName = new Map(values.map((value) => [nameKey(value.name), value]));
  const depths = new Map<GameValue, number>();
  const depthOf = (value: GameValue, path: readonly GameValue[]): number => {
    const cycle = path.includes(value) ? path.slice(path.indexOf(value)) : [];
    const names = [...cycle, value].map(({ name }) => name).join(' → ');
    for (const one of cycle) blame(one, one.at, msg('These values depend on each other: {names}.', { names }));
    if (cycle.length || path.length > LIMITS.formulaDepth) return 0;
    if (!depths.has(value)) {
      const named = [value.start, value.min, value.max].flatMap((rule) => rule?.names ?? []);
      const used = named.flatMap(({ name }) => byName.get(nameKey(name)) ?? []);
      depths.set(value, Math.max(0, ...used.map((other) => 1 + depthOf(other, [...path, value]))));
    }
    return Number(depths.get(value));
  };
  for (const value of values)
    if (depthOf(value, []) > LIMITS.formulaDepth) blame(value, value.at, pastLimit('formulaDepth'));
}

/** A name that stands for another part of the game must be a part that the game has. */
function checkReferences({ moves, statuses, values, meters, rests, damage }: DataGame, blame: Blame): void {
  const check = (part: Part, reference: { name: string; at: Span } | undefined, among: readonly Named[]) => {
    if (!reference || findNamed(among, reference.name)) return;
    const words = among.map(({ name }) => name);
    blame(part, reference.at, msg('“{text}” is not one of: {words}.', { text: reference.name, words }));
  };
  for (const meter of meters) check(meter, meter.refill, [...rests, ...LAPSES.map((name) => ({ name }))]);
  for (const { options } of moves) for (const option of options) check(option, option.cancels, options);
  for (const status of statuses)
    for (const brought of status.brings ?? []) {
      check(status, brought, moves);
      const options = findNamed(moves, brought.name)?.options ?? [];
      for (const { name, value, dice } of brought.terms)
        if ((value ?? dice) === undefined) check(status, { name: cancelledBy(name) || name, at: brought.at }, options);
    }
  for (const meter of damage?.meters ?? []) check(damage ?? {}, meter, [...values, { name: 'health' }]);
}

/** Each move alone and with each of its options, with the `part` to blame for a fault in that variant. */
function variantsOf({ moves }: DataGame): { part: Part; rules: Move }[] {
  return moves.flatMap((move) => [
    { part: move, rules: move },
    ...move.options.map((part) => ({ part, rules: withOptions(move, [part]) })),
  ]);
}

/** Every place where the game's file names a value. `rules` is the move, and is missing where no roll is involved. */
function mentionsOf(game: DataGame): { part: Part; mention: Mention; rules?: Move }[] {
  const { values, statuses, damage, trained } = game;
  const own = [...values, ...statuses, damage ?? {}, { trained }].map((part: object) => ({ part, rules: undefined }));
  return [...own, ...variantsOf(game)].flatMap(({ part, rules }) =>
    mentionsIn(rules ?? part).map((mention) => ({
      part,
      mention,
      rules: ['while', 'most'].includes(mention.key) ? undefined : rules,
    })),
  );
}

/** The names that have no value yet when the formula under each of a move's keys is worked out. */
function notYetKnown(key: string, rolls: readonly string[], { inputs = [] }: Move): string[] {
  const rolled = [...rolls, 'total'];
  const byKey: Partial<Record<string, string[]>> = {
    inputs: [...rolled, 'bonus', 'target', ...inputs.map(({ name }) => nameKey(name))],
    bonus: [...rolled, 'bonus', 'target'],
    target: [...rolled, 'target'],
    dice: rolled,
    damage: rolled,
    total: ['total'],
    changed: GIVEN_NAMES,
  };
  return byKey[key] ?? [];
}

function checkFormulas(game: DataGame, blame: Blame): void {
  for (const { part, mention, rules } of mentionsOf(game)) {
    const { key, names, at } = mention;
    const blameWord = (word: string, message: Message, suggestions?: string[]) =>
      blame(part, spanOfWord(game.file.text, at, word) ?? at, message, { suggestions });
    const tooEarly = (name: string) =>
      blameWord(name, msg('“{name}” is not known yet when this is worked out.', { name }));
    const rolls = rules ? ['dice', ...(rules.dice ?? []).map(({ name }) => nameKey(name))] : [];
    for (const { name, owner } of names) {
      if (!owner && (rules ? notYetKnown(key, rolls, rules) : GIVEN_NAMES).includes(nameKey(name))) tooEarly(name);
      else if (owner && !rules) tooEarly(owner);
      else if (owner && owner !== 'foe') blameWord(owner, msg('Only “foe” may stand before a dot.'), ['foe']);
      if (key === 'changed' && findNamed(game.derived, name))
        blame(part, at, msg('“{name}” is worked out from other values, so a move cannot change it.', { name }));
    }
    if (!('tree' in mention)) continue;
    const rule = mention as Rule;
    for (const { name, owner } of namesInDice(rule.dice))
      if (!owner && [...rolls, 'total'].includes(nameKey(name))) tooEarly(name);
    const misuse = misusedRoll(rule, rolls);
    if (misuse) blameWord(misuse.culprit ?? '', misuse.message);
  }
}

function checkResults(game: DataGame, blame: Blame): void {
  for (const move of game.moves)
    if (!move.dice && !move.total && !move.problem) blame(move, move.at, msg('“{key}” is missing.', { key: 'dice' }));
  for (const { part, rules } of variantsOf(game)) {
    const { results = [] } = rules;
    const always = results.findIndex(({ when }) => !when);
    const [open, next] = always < 0 ? [] : results.slice(always);
    // No warning is added where the condition is missing only because it could not be read, which is a fault already.
    if (open && next && !game.faults.some(({ from }) => from >= open.at.from && from < next.at.from))
      blame(part, next.at, msg('This result is never reached: the one before it has no condition.'), WARNING);
  }
}

const MOST_UNKNOWN = 100;

/** Warns of names that neither the game nor any sheet has. They stop only a roll, since a sheet may gain them. */
export function unknownNames(game: DataGame, onSheets: () => string[]): Fault[] {
  const faults = new Map<number, Fault>();
  const spellings = (names: readonly string[]) => new Set(names.flatMap((name) => [nameKey(name), keyword(name)]));
  const states = ['down', 'dead', 'hero', 'max health'];
  const inGame = [...GIVEN_NAMES, ...states, ...[...game.values, ...game.statuses].flatMap(namesOf), 'health'];
  // The sheets are searched only on need, since there may be thousands and most games name only their own values.
  const [gameKeys, sheetKeys] = [spellings(inGame), once(() => spellings(onSheets()))];
  for (const { part, mention, rules } of mentionsOf(game)) {
    const own = [
      ...[...(rules?.dice ?? []), ...(rules?.inputs ?? [])].map(({ name }) => name),
      ...(['damage', 'deals', 'takes'].includes(mention.key) ? ['damage'] : []),
      ...(part === game.damage ? ['damage', 'left', 'critical'] : []),
    ].filter(() => mention.key !== 'changed');
    for (const { name } of mention.names) {
      const isIn = (keys: Set<string>) => keys.has(nameKey(name)) || keys.has(keyword(name));
      if (isIn(gameKeys) || isIn(spellings(own)) || faults.size >= MOST_UNKNOWN || isIn(sheetKeys())) continue;
      const suggestions = nearest(name, [...own, ...inGame, ...onSheets()]).map((one) => one.replaceAll(' ', '_'));
      const message = msg('Neither this game nor any sheet has a value named “{name}”.', { name });
      const span = spanOfWord(game.file.text, mention.at, name) ?? mention.at;
      faults.set(span.from, { ...span, message: withSuggestion(message, suggestions), suggestions, ...WARNING });
    }
  }
  return [...faults.values()];
}
