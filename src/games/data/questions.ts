import { rounded } from '../../core/1-languages/dice/expression';
import type { Amount } from '../../core/1-languages/formulas/compile';
import { nameKey, namesIn } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { orRefusal, Refusal, refuse } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import { given, option, type Option, type Question } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { readAction } from '../../core/2-model/notes/inline';
import type { Action, Term } from '../../core/2-model/prompts/action';
import { readTerms } from '../../core/2-model/prompts/prompt';
import { castOf, everyone, findCharacter, isParty } from '../../core/3-play/scene/cast';
import { secretOption, whoQuestion } from '../../core/3-play/scene/questions';
import { MissingValue, sheetValues } from '../../core/3-play/scene/values';
import { calledQuestion, ROLLED } from '../../tools/dice/called';
import type { RollAction } from '../../tools/dice/form';
import { answersFor, withValues } from '../../tools/dice/missing';
import { findNamed, needsOf, type GameMove, type Input, type MoveOption, type MoveRules, type Named } from './game';
import { actionIn, actionsOf, readIntent, type Intent } from './intent';
import { isHarmful } from './payload';
import {
  excludes,
  findMove,
  fullName,
  givenInput,
  isForNobody,
  moveRollers,
  movesOf,
  noSuchMove,
  readRequest,
  targetsIn,
  type MoveRequest,
} from './request';
import { openOptions } from './statuses';
import { findAmount, preferredAmount } from './values';
import { writtenOn } from './written';

/** What a move's prompt leaves out: who, which move, with what, and against whom. */

export function moveQuestion(action: RollAction, world: World): Question | undefined {
  const { setting } = world.campaign;
  const last = action.who.at(-1);
  if (!last || (!last.name && !isForNobody(findMove(setting, last.terms ?? []))))
    return whoQuestion(msg('Who rolls?'), world, 'who', { party: true });
  const totals = calledQuestion(action, world);
  if (totals) return totals;
  if (!last.terms?.length) return whichMove(setting, findCharacter(world, last.name));
  const someone = isParty(world.campaign, last.name) ? world.campaign.party[0] : findCharacter(world, last.name);
  if (!findMove(setting, last.terms) && !(someone && actionIn(someone, last.terms)))
    noSuchMove(
      setting,
      last.terms,
      (someone ? actionsOf(someone) : []).map(({ name }) => name),
    );
  const all = moveRollers(action, world);
  const { character, actor } = given(all.at(-1));
  const who = withValues(character, answersFor(character, action, world));
  const intent = readIntent(who, actor.terms ?? [], action.targets.length > 0);
  if ((intent.isForced || !intent.found) && !action.targets.length) return targetsQuestion(intent, world);
  if (!intent.found) return undefined;
  const [foe] = targetsIn(action, world).map((one) => one.character);
  const request = readRequest(intent.isForced ? (foe ?? who) : who, intent.terms, { foe, unstated: intent.unstated });
  const { rules, stats } = request;
  const needs = needsOf(rules);
  const missing = rules.inputs?.find(
    (input) => !input.start && !input.asks && givenInput(who, request, input) === undefined,
  );
  const first = missing ? inputQuestion(missing) : targetQuestion(action, who, rules, world);
  if (first) return first;
  const open = openOptions(who, foe, request);
  if (open.length) return optionQuestion(open);
  if (intent.action && !intent.isForced) return undefined;
  const hasOwnBonus =
    (who.role !== 'player' && bonusInputs(rules).some((input) => request.inputs.has(input))) ||
    sheetGivesBonus(who, request) ||
    last.terms.some(({ signed, dice }) => signed || dice?.startsWith('+'));
  return needs.stat && !stats.length && !request.bonuses.length && !hasOwnBonus
    ? { ...statQuestion(all.length > 1 || intent.isForced ? undefined : who, request), optional: !intent.isForced }
    : undefined;
}

/** The inputs that are added to the roll, such as `to hit`. */
export function bonusInputs({ bonus = [], inputs }: MoveRules): Input[] {
  return bonus.flatMap(namesIn).flatMap(({ name }) => findNamed(inputs, name) ?? []);
}

/** A monster's `to hit` has its stat in it already, whether it is on their sheet or yet to be asked for. */
export function sheetGivesBonus(who: Character, { rules }: Pick<MoveRequest, 'rules'>): boolean {
  const isMissing = ({ name }: Named) => {
    const found = orRefusal(() => findAmount(who, name));
    return found instanceof MissingValue;
  };
  const isWhole = (input: Input) =>
    writtenOn(who, input) ?? input.asks ?? (input.start && namesIn(input.start).some(isMissing));
  return who.role !== 'player' && bonusInputs(rules).some(isWhole);
}

export function withLastTerms(...terms: Term[]): Option['apply'] {
  return (action) => ({
    ...action,
    who: action.who.map((actor, index) =>
      index < action.who.length - 1 ? actor : { ...actor, terms: [...(actor.terms ?? []), ...terms] },
    ),
  });
}

const typedAfter = (prefix: string, hint: Message): Question['typed'] => ({
  hint,
  read: (text) => withLastTerms(...readTerms(prefix + text, 'typed')),
});

function whichMove(setting: Setting, who: Character | undefined): Question {
  if (!movesOf(setting).length)
    refuse(
      'incomplete',
      msg('The campaign has no game with moves. Run New Game, or list a built-in one under “games” in rollbook.yaml.'),
    );
  return {
    title: msg('Which move?'),
    options: () => [
      ...(who ? actionsOf(who) : []).map(({ name, item }) =>
        option(literal(name), withLastTerms({ name }), {
          description: literal(item.text ?? ''),
          group: msg('Actions'),
        }),
      ),
      ...movesOf(setting).map((one) =>
        option(word(one.move.name), withLastTerms({ name: fullName(one, setting) }), {
          description: word(one.move.rules.text ?? ''),
          group: word(one.game.name),
        }),
      ),
    ],
    typed: typedAfter('', msg('Pick one, or type all that goes in the brackets')),
  };
}

/** The values that a move is offered with: its own list, or else the game's stats, the sheet's skills and the game's. */
export function offeredStats(who: Character | undefined, { game, move }: GameMove): (Named & { amount?: Amount })[] {
  const onSheet = who
    ? sheetValues(who).filter(
        ({ path, amount }) =>
          amount !== undefined && path.length > 1 && /^(?:skill|stat)s$/.test(keyword(path[0] ?? '')),
      )
    : [];
  const ofKind = (wanted: string) => game.values.filter(({ kind }) => kind === wanted);
  const names = move.rules.stats ?? [...ofKind('stat'), ...onSheet, ...ofKind('skill')].map(({ name }) => name);
  const all = names.map((name): Named => findNamed(game.values, name) ?? { name });
  return [...new Map(all.map((one) => [nameKey(one.name), one])).values()].flatMap(({ name, otherNames }) => {
    const amount = who && orRefusal(() => preferredAmount(who, name, game, move.prefers));
    if (!(amount instanceof Refusal)) return { name, otherNames, amount };
    // A value that will be asked for is offered without its number.
    return amount.problem.code === 'incomplete' ? { name, otherNames } : [];
  });
}

export function amountText(amount: Amount): string {
  return typeof amount === 'number' ? signed(rounded(amount)) : amount;
}

export function statLabel({ name, amount }: { name: string; amount?: Amount }): Message {
  return amount === undefined ? word(name) : msg('{name} {value}', { name: word(name), value: amountText(amount) });
}

function statQuestion(who: Character | undefined, request: MoveRequest): Question {
  const { move, options } = request;
  const stats = offeredStats(who, request).map((stat) =>
    option(statLabel(stat), withLastTerms({ name: stat.name }), { group: msg('Roll with') }),
  );
  // Picking an option does not answer the question, so it is asked again with that option added.
  const more = move.options
    .filter((one) => !one.problem && options.every((taken) => taken !== one && !excludes(taken, one)))
    .map(({ name, rules }) =>
      option(word(name), withLastTerms({ name }), { description: word(rules.text ?? ''), group: msg('Options') }),
    );
  return {
    title: word([move.name, ...options.map(({ name }) => name)].join(', ')),
    options: () => [
      ...stats,
      option(msg('No stat'), withLastTerms({ name: '', value: 0, signed: true }), { group: msg('Roll with') }),
      ...more,
      ...(request.called ? [] : [option(msg('The players roll their own'), withLastTerms({ name: ROLLED }))]),
      secretOption(),
    ],
    typed: typedAfter(
      '',
      msg('Pick one, or type: {example}, rope +1', { example: offeredStats(who, request)[0]?.name ?? '+2' }),
    ),
  };
}

function optionQuestion(options: readonly MoveOption[]): Question {
  return {
    title: msg('Which is it?'),
    optional: true,
    options: () =>
      options.map(({ name, rules }) =>
        option(word(name), withLastTerms({ name }), { description: word(rules.text ?? '') }),
      ),
  };
}

/** An action that neither harms nor heals needs no target. A harmless action is on its user by default. */
function targetsQuestion({ user, payload, isForced }: Intent, world: World): Question | undefined {
  if (payload.isOnSelf || !(isForced || isHarmful(payload) || payload.heal)) return undefined;
  const isHostile = isForced || payload.damage !== undefined;
  const add = (name: string) => (before: Action) => ({ ...before, targets: [...before.targets, { name }] });
  return {
    title: isHostile ? msg('Against whom?') : msg('On whom?'),
    many: true,
    optional: !isHostile,
    options: () => likelyTargets(user, world, isHostile).map(({ name }) => option(name, add(name))),
  };
}

/** Everyone who could be named, those of the likelier side of a fight first. */
export function likelyTargets(who: Character, world: World, isHostile: boolean): Character[] {
  const present = new Set(
    [...castOf(world.scene.ongoing, world.campaign), ...world.campaign.party].map(({ name }) => name),
  );
  const rank = (one: Character) =>
    Number(((one.role === 'foe') !== (who.role === 'foe')) !== isHostile) + (present.has(one.name) ? 0 : 2);
  return everyone(world)
    .filter(({ name }) => !isHostile || name !== who.name)
    .sort((a, b) => rank(a) - rank(b));
}

function inputQuestion({ name }: Input): Question {
  return {
    title: msg('What is the {name}?', { name: word(name) }),
    options: () => [],
    typed: typedAfter(`${name} `, msg('Type a number or dice')),
  };
}

/** Asked where the move is aimed at someone, or cannot be totalled without a target. */
function targetQuestion(action: RollAction, who: Character, rules: MoveRules, world: World): Question | undefined {
  const { foe, foeOrNumber, targetInTotal } = needsOf(rules);
  const isNeeded = foe || (action.against === undefined && targetInTotal && (foeOrNumber || !rules.target));
  if (action.targets.length || !(isNeeded || (foeOrNumber && action.against === undefined))) return undefined;
  return {
    ...whoQuestion(foe ? msg('Against whom?') : msg('Against what?'), world, 'targets', {
      among: foe || foeOrNumber ? likelyTargets(who, world, true) : [],
    }),
    optional: !isNeeded,
    typed: {
      hint: foe ? msg('Pick someone, or type an extra: Guard (alert +2)') : msg('Pick someone, or type a number'),
      read(text) {
        const { targets, against }: RollAction = readAction(`roll: d6 vs ${text}`, world.campaign.rules);
        return (before) => ({ ...before, targets, against });
      },
    },
  };
}
