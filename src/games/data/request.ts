import { cached } from '../../core/1-languages/cached';
import type { Amount } from '../../core/1-languages/formulas/compile';
import { dicePieces, isDiceTerm } from '../../core/1-languages/formulas/dice-text';
import { nameKey, namesIn, readFormula } from '../../core/1-languages/formulas/formula';
import { groupBy } from '../../core/1-languages/groups';
import { LIMITS } from '../../core/1-languages/limits';
import { msg } from '../../core/1-languages/message';
import { fold, nearest } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import { extra, type Character } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import type { World } from '../../core/2-model/module/world';
import { wholeName, type Action, type Term } from '../../core/2-model/prompts/action';
import { englishFor } from '../../core/2-model/prompts/english';
import { character, characterOrExtra, members, theOne, unknown, type Member } from '../../core/3-play/scene/cast';
import { diceFor, noSuchValue, sheetValue, usableAmount } from '../../core/3-play/scene/values';
import { calledIn, calledTerm, isCalled, ROLLED } from '../../tools/dice/called';
import { rollers, type RollAction } from '../../tools/dice/form';
import { GIVEN_NAMES } from './check';
import { BUILT_IN, builtInGame, gamesOf } from './files';
import {
  cancelledBy,
  changesOf,
  decidingRules,
  diceUse,
  findNamed,
  includesName,
  keysOf,
  namesOf,
  needsOf,
  sound,
  withOptions,
  type GameMove,
  type Input,
  type Move,
  type MoveOption,
  type MoveRules,
  type NamedDice,
} from './game';
import { typeIn } from './payload';
import { influencesOn, optionsInForce, type Influence } from './statuses';
import { amountOf, askedAmount, definitionOf, preferredAmount } from './values';
import { writtenOn } from './written';

/** From the terms in a prompt's brackets to a move, and all that goes into it. */

export interface MoveRequest extends GameMove {
  readonly options: readonly MoveOption[];
  readonly rules: MoveRules;
  readonly stats: readonly Amount[];
  readonly bonuses: readonly Amount[];
  readonly inputs: ReadonlyMap<Input, Amount>;
  /** The type of damage that the prompt gives an input, as in `weapon d8 slashing`. */
  readonly type?: string;
  readonly influences: readonly Influence[];
  /** A total that the player called out, the dice that it stands for, and what those showed if they said so. */
  readonly called?: { readonly total: number; readonly dice: readonly NamedDice[]; readonly natural?: number };
  /** The terms as the record states them, with each sheet value's number. */
  readonly terms: readonly Term[];
}

export const movesOf = cached((setting: Setting): GameMove[] =>
  gamesOf(setting).flatMap((game) => game.moves.map((move) => ({ game, move }))),
);

/** A note may hold a prompt for every move, so no prompt may search through them all. */
const movesByName = cached((setting: Setting) =>
  groupBy(movesOf(setting), ({ game, move }) =>
    namesOf(move).flatMap((name) => [nameKey(name), nameKey(`${game.name}/${name}`)]),
  ),
);

const moveAndOptionNames = cached(
  (setting: Setting) => new Set(movesOf(setting).flatMap(({ move }) => [move, ...move.options].flatMap(keysOf))),
);

/** A move's name, with its game before it where another game has a move of that name. */
export function fullName({ game, move }: GameMove, setting: Setting): string {
  const shared = movesNamed(setting, move.name).some(
    (other) => other.game !== game && nameKey(other.move.name) === nameKey(move.name),
  );
  return shared ? `${game.name}/${move.name}` : move.name;
}

/** A term as one name, for a move such as `Plan 9` or `d20/Attack`. */
function textOf(term: Term): string {
  return term.dice === undefined ? wholeName(term) : `${term.name} ${term.dice}`.trim();
}

export function movesNamed(setting: Setting, name: string): GameMove[] {
  const all = movesByName(setting).get(nameKey(name)) ?? [];
  return all.filter(({ game }, index) => all.findIndex((other) => other.game === game) === index);
}

/** `Face Danger +edge` and `dex + stealth + 1`, as rulebooks put it. A number at the end is a bonus. */
export function apart(setting: Setting, term: Term): Term[] {
  const names = term.name.split(/\+(?=\s*\p{L})/u).map((name) => name.trim());
  if (names.length < 2 || term.dice !== undefined || moveAndOptionNames(setting).has(nameKey(textOf(term))))
    return [term];
  return [...names.filter(Boolean).map((name) => ({ name })), ...(term.value ? [{ ...term, name: '' }] : [])];
}

export function findMove(setting: Setting, terms: readonly Term[]): (GameMove & { readonly term: Term }) | undefined {
  for (const term of terms) {
    // `d20 Test` is read as dice with a word for their kind, like `d8 slashing`.
    const texts = term.name && term.dice ? [textOf(term), `${term.dice} ${term.name}`] : [textOf(term)];
    const named = texts.flatMap((text) => movesNamed(setting, text));
    const found = theOne(named, term.name, (one) => fullName(one, setting));
    if (found) return { ...found, term };
  }
  return undefined;
}

/** A move that reads and changes nothing of a character's, as an oracle does, is rolled without asking who rolls. */
export function isForNobody(found: GameMove | undefined): boolean {
  if (!found) return false;
  const { rules } = found.move;
  const own = [...GIVEN_NAMES, ...[...(rules.dice ?? []), ...(rules.inputs ?? [])].map(({ name }) => name)].map(
    nameKey,
  );
  const used = [...diceUse(rules), ...decidingRules(rules).flatMap(namesIn)];
  return (
    rules.stats?.length === 0 &&
    !found.move.while &&
    !changesOf(rules).length &&
    !rules.inputs?.some(({ asks, start }) => asks ?? (start && namesIn(start).length)) &&
    !rules.results?.some(({ status, clear, takes, deals }) => status ?? clear ?? takes ?? deals) &&
    used.every(({ name, owner }) => !owner && own.includes(nameKey(name)))
  );
}

export function moveRollers(action: Action, world: World): Member[] {
  const { setting } = world.campaign;
  const [{ name, terms: own = [] } = { name: '' }, second] = action.who;
  if (!name && !second && isForNobody(findMove(setting, own)))
    return [{ character: extra('', setting), actor: { name, terms: own }, implied: false }];
  const isGiven = ({ value, dice }: Term) => value !== undefined || dice !== undefined;
  return rollers(world, action.who, (terms) => {
    const found = findMove(setting, terms);
    const rest = terms.filter((term) => term !== found?.term && !findNamed(found?.move.options, term.name));
    return !found || !rest.length || !rest.every(isGiven);
  });
}

/** The people after `vs`. Someone with no sheet will do where their brackets give values. */
export function targetsIn({ targets }: RollAction, world: World): Member[] {
  const isGiven = (name: string) => targets.some((one) => one.name === name && one.terms?.length);
  return members(world, targets, (_world, name) => (isGiven(name) ? characterOrExtra : character)(world, name));
}

export function noSuchMove(setting: Setting, [term]: readonly Term[], actions: readonly string[] = []): never {
  const name = term ? textOf(term) : '';
  const broken = gamesOf(setting).find(({ problem }) => problem);
  if (broken) sound(broken);
  const off = BUILT_IN.filter((game) => !findNamed(gamesOf(setting), game.name)).find((game) =>
    findNamed(builtInGame(game).moves, name),
  );
  const message = off
    ? msg('“{name}” is a move of {game}. To play that, put “games: [{game}]” in rollbook.yaml.', {
        name,
        game: off.name,
      })
    : msg('“{name}” is neither dice nor a move of the campaign’s games.', { name });
  return unknown(message, name, nearest(name, [...actions, ...movesOf(setting).map((one) => fullName(one, setting))]));
}

interface Circumstances {
  /** Whoever the move is aimed at, whose statuses may count. */
  readonly foe?: Character;
  /** Terms that count although the record will not state them. */
  readonly unstated?: readonly Term[];
}

export function readRequest(
  who: Character,
  terms: readonly Term[],
  { foe, unstated = [] }: Circumstances = {},
): MoveRequest {
  const found = findMove(who.setting, terms) ?? noSuchMove(who.setting, terms);
  const { game, move } = found;
  const ownName = (name: string) => name && (definitionOf(who, name, game)?.value.name ?? valueNamed(who, name));
  // What follows the name is a bonus in `Check +2` and in `str + d4`.
  const rest = terms.flatMap((term) => {
    const bonus = { ...term, name: '' };
    if (term === found.term) return term.signed ? bonus : [];
    const isAdded = /^[-+]/.test(term.dice ?? '') && !findNamed(move.rules.inputs, term.name);
    return isAdded && ownName(term.name) ? [{ name: term.name }, bonus] : term;
  });
  const optionFor = (term: Term) => (term.signed ? undefined : findNamed(move.options, textOf(term)));
  const named = rest.flatMap((term) => optionFor(term) ?? []);
  const twice = named.find((option, index) => !option.most && named.indexOf(option) < index);
  if (twice) refuse('syntax', msg('“{key}” is given twice.', { key: twice.name }), { culprit: twice.name });
  const influences = influencesOn(who, foe, found, [
    ...rest,
    ...(move.rules.stats?.length === 1 ? move.rules.stats.map((name) => ({ name })) : []),
  ]);
  const silent = [...unstated, ...influences.map(({ term }) => term)];
  const options = optionsInForce(move, [...rest, ...silent]);
  checkTogether(options);
  const chosen = options.length ? withOptions(sound(move), options) : sound(move).rules;
  const { rules, called } = withCalledTotal(chosen, rest, options, move);

  const [stats, bonuses, inputs] = [[] as Amount[], [] as Amount[], new Map<Input, Amount>()];
  let type: string | undefined;
  const stated = (term: Term): Term => {
    const option = optionFor(term);
    if (option) return { name: option.name };
    if (isCalled(term)) return calledTerm(Number(term.value));
    if (called && isNatural(term)) return term;
    if (findNamed(move.options, cancelledBy(term.name) ?? '')) return term;
    const [, dice = term.dice, words] = /^(.*\d) (\p{L}{3,})$/u.exec(term.dice ?? '') ?? [];
    const typed = dice === undefined ? term.value : diceFor(dice.replace(/^\+\s*/, ''), who);
    // An unknown name with a number is a bonus, so an input's Russian name would never be refused and tried again.
    const exact = [term.name, ...englishFor(term.name)].map((one) => findNamed(rules.inputs, one)).find(Boolean);
    // `weapon axe` gives an input the sheet's axe.
    const input = exact ?? rules.inputs?.find(({ name }) => fold(term.name).startsWith(`${fold(name)} `));
    if (input) {
      const source = exact ? undefined : textOf(term).slice(input.name.length).trim();
      const amount = source === undefined ? typed : amountOf(who, source, game);
      if (inputs.has(input))
        refuse('syntax', msg('“{key}” is given twice.', { key: input.name }), { culprit: term.name });
      if (amount !== undefined) inputs.set(input, amount);
      type ??= words ?? (source && typeIn(sheetValue(who, source)?.item.text));
      return source === undefined && amount !== undefined && !words
        ? termFor(input.name, amount, Boolean(term.signed))
        : term;
    }
    const name = ownName(term.name);
    if (!name) {
      bonuses.push(typed ?? noSuchTerm(who, term.name, found));
      return term.dice === undefined ? { ...term, signed: true } : term;
    }
    const amount = typed ?? preferredAmount(who, name, game, move.prefers);
    stats.push(amount);
    return termFor(name, amount, true);
  };
  const listed = rest.map(stated);
  silent.forEach(stated);
  const [only, second] = rules.stats ?? [];
  if (only !== undefined && second === undefined && !stats.length && (!called || needsOf(rules).stat))
    listed.unshift(stated({ name: only }));
  return {
    game,
    move,
    options,
    rules,
    stats,
    bonuses,
    inputs,
    type,
    influences,
    called,
    terms: [{ name: fullName(found, who.setting) }, ...listed],
  };
}

const isNatural = ({ name, value }: Term) => value !== undefined && /^(?:nat|natural|натуральн\p{L}+)$/iu.test(name);

/** Puts a called total in the place of the move's own. An option whose total needs no dice overrides it. */
function withCalledTotal(
  rules: MoveRules,
  terms: readonly Term[],
  options: readonly MoveOption[],
  { at }: Move,
): Pick<MoveRequest, 'rules' | 'called'> {
  const [total, natural] = [calledIn(terms), terms.find(isNatural)];
  if (total === undefined && natural)
    refuse('syntax', msg('“rolled” takes the total that a player calls out, as in “rolled 17”.'), {
      culprit: natural.name,
    });
  if (total === undefined) return { rules };
  const used = rules.total && namesIn(rules.total);
  const dice = (rules.dice ?? []).filter(({ name }) => !used || includesName(used, 'dice') || findNamed(used, name));
  const replacing = options.find((option) => option.rules.total);
  if (replacing && dice.length) refuseTogether(ROLLED, replacing.name);
  const hasBonus = terms.some(({ signed, name }) => signed && !isCalled({ name })) || rules.bonus?.length;
  const isBare = rules.total ? rules.total.text === 'dice' : !needsOf(rules).stat && !hasBonus;
  return {
    rules: replacing ? rules : { ...rules, total: { ...readFormula(String(total)), at }, bonus: [] },
    called: {
      total,
      dice: replacing ? (rules.dice ?? []) : dice,
      natural: natural?.value ?? (isBare ? total : undefined),
    },
  };
}

function valueNamed(who: Character, name: string): string | undefined {
  const value = sheetValue(who, name);
  return value?.amount === undefined ? undefined : value.name;
}

function termFor(name: string, amount: Amount, signed: boolean): Term {
  if (typeof amount === 'string') return dicePieces(amount, true).some(isDiceTerm) ? { name, dice: amount } : { name };
  return Number.isInteger(amount) && Math.abs(amount) <= LIMITS.number ? { name, value: amount, signed } : { name };
}

function noSuchTerm(who: Character, name: string, { game, move }: GameMove): never {
  const faulty = sheetValue(who, name);
  if (faulty) usableAmount(who, faulty);
  return noSuchValue(
    who,
    name,
    [...game.values, ...move.options, ...(move.rules.inputs ?? [])].map((one) => one.name),
  );
}

/** Two options that replace the same key, and do not cancel, would hide one another. */
function checkTogether(options: readonly MoveOption[]): void {
  options.forEach((option, index) => {
    const rival = options.slice(0, index).find((other) => other !== option && excludes(option, other));
    if (rival) refuseTogether(rival.name, option.name);
  });
}

function refuseTogether(first: string, second: string): never {
  return refuse('illegal', msg('“{first}” and “{second}” do not go together.', { first, second }), { culprit: second });
}

export function excludes(first: MoveOption, second: MoveOption): boolean {
  return (
    (first.group !== undefined && first.group === second.group) ||
    (['dice', 'total', 'target', 'results'] as const).some((key) => first.rules[key] && second.rules[key]) ||
    (first.rules.inputs ?? []).some(({ name }) => findNamed(second.rules.inputs, name))
  );
}

/** An input's value from the prompt, else an option, else the sheet. Nothing where the move's own default applies. */
export function givenInput(who: Character, { inputs, move }: MoveRequest, input: Input): Amount | undefined {
  const typed = inputs.get(input);
  if (typed !== undefined) return typed;
  const onSheet = move.rules.inputs?.includes(input) || !input.start ? writtenOn(who, input) : undefined;
  // `weapon: longsword` names the value that holds its dice.
  const pointed = onSheet?.amount === undefined && onSheet?.item.text ? sheetValue(who, onSheet.item.text) : undefined;
  if (!onSheet && input.asks) return askedAmount(who, input);
  return onSheet && usableAmount(who, pointed ?? onSheet);
}
