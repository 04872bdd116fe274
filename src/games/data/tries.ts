import type { Amount } from '../../core/1-languages/formulas/compile';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { msg } from '../../core/1-languages/message';
import { nearest } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import { extra, type Character } from '../../core/2-model/campaign/campaign';
import { given, option, Unanswered, type Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import type { Action, Term } from '../../core/2-model/prompts/action';
import { readTerms } from '../../core/2-model/prompts/prompt';
import { character, characterOrExtra, members, type Member } from '../../core/3-play/scene/cast';
import { withTerms } from '../../core/3-play/scene/questions';
import { sheetValue } from '../../core/3-play/scene/values';
import { rollers, type RollAction } from '../../tools/dice/form';
import { answersFor, keepValues, withValues, type KeptValue } from '../../tools/dice/missing';
import { setMaxHealth } from '../../tools/health/harm';
import { healthOf } from '../../tools/health/sheet';
import { kinOf, wantedNumber } from '../../tools/set/meter';
import { MoveAttempt, sumOfAmounts } from './attempt';
import { findNamed, isHealth, needsOf, type Move, type MoveRules } from './game';
import { readIntent, type Intent } from './intent';
import { findMove, isAimed, isForNobody, movesOf } from './moves';
import { readRequest, type MoveRequest } from './request';
import { offeredStats, statLabel } from './usual';
import { amountOf, definitionOf, isDead } from './values';
import { writtenOn } from './written';

/** Who rolls against whom. Both the questions and the plan of a move start from here. */

/** One roll: a user's against one target, or a target's own where the roll is forced on them. */
export interface Try {
  readonly roller: Character;
  readonly request: MoveRequest;
  readonly foe?: Member;
}

/** Everyone who uses the move or action, each with their tries. `answered` gives someone the GM's answers so far. */
export function triesIn(action: RollAction, world: World) {
  const answered = (who: Character) => withValues(who, answersFor(who, action, world));
  const isLiving = ({ character, implied }: Member) => !implied || !isDead(character);
  const users = usersIn(action, world).filter(isLiving);
  // A target with no sheet will do where their brackets give values.
  const hasValues = (name: string) => action.targets.some((one) => one.name === name && one.terms?.length);
  const find = (_world: World, name: string) => (hasValues(name) ? characterOrExtra : character)(world, name);
  const targets = members(world, action.targets, find).filter(isLiving);
  const parts = users.map(({ character: user, actor }) => {
    const intent = readIntent(answered(user), actor.terms ?? [], targets.length > 0);
    return { intent, tries: intent.move ? triesOf(intent, intent.move, targets, answered) : [] };
  });
  const answers = [...users, ...targets].flatMap((one) => answersFor(one.character, action, world));
  return { parts, targets, answered, answers };
}

function usersIn({ who }: Action, world: World): Member[] {
  const { setting } = world.campaign;
  const [actor, second] = who;
  if (actor && !actor.name && !second && isForNobody(findMove(setting, actor.terms).move))
    return [{ character: extra('', setting), actor, implied: false }];
  return rollers(world, who, (terms) => {
    const { move, term } = findMove(setting, terms);
    // Brackets with no move hold an action, so an unknown name is at fault, unless they are a near miss for a move.
    if (!move)
      return !nearest(
        terms[0]?.name ?? '',
        movesOf(setting).map(({ name }) => name),
      ).length;
    const rest = terms.filter((one) => one !== term && !findNamed(move.options, one.name));
    return !rest.length || rest.some(({ value, dice }) => (value ?? dice) === undefined);
  });
}

function triesOf(
  intent: Intent,
  move: Move,
  targets: readonly Member[],
  answered: (who: Character) => Character,
): Try[] {
  if (intent.isForced)
    return targets.map(({ character, actor }) => {
      const [roller, terms] = [answered(character), [...intent.terms, ...(actor.terms ?? [])]];
      return { roller, request: readRequest(roller, move, { ...intent, terms }) };
    });
  if (targets.length > 1 && !isAimed(move))
    refuse('syntax', msg('“{name}” is rolled against one at a time.', { name: move.name }));
  const roller = intent.user;
  const each = targets.length ? targets : [undefined];
  return each.map((foe) => ({ roller, foe, request: readRequest(roller, move, intent, foe?.character) }));
}

/** A try as people stand `now`, since an earlier roll of the same record may have changed them. */
export function attemptOf(one: Try, intent: Intent, action: RollAction, now: (who: Character) => Character) {
  const { roller, request, foe } = one;
  const { game } = request.move;
  const isUsersOwn = intent.isForced && needsOf(request.rules).target && findNamed(game.values, 'dc');
  const against = intent.dc ?? action.against ?? (isUsersOwn ? amountOf(intent.user, 'dc', game) : undefined);
  const other = foe && now(foe.character);
  if (!other || against !== undefined) return new MoveAttempt(request, now(roller), other, against);
  const contest = isContest(request.rules) ? contestOf(other, foe.actor.terms ?? [], request) : undefined;
  return new MoveAttempt(request, now(roller), withValues(other, foeValues(one)), contest);
}

/** The move needs a target, and has no rule by which a foe gives one. */
function isContest(rules: MoveRules): boolean {
  const { target, foeOrNumber, aimed } = needsOf(rules);
  return target && !foeOrNumber && !(aimed && rules.target);
}

const isTarget = ({ name }: Term) => ['target', 'dc'].includes(nameKey(name));

/** The values of `vs Guard (ac 12)`. In a contest those brackets say what the foe rolls with. */
function foeValues({ foe, request: { rules } }: Try): KeptValue[] {
  const isValue = (term: Term) =>
    !isContest(rules) ||
    (needsOf(rules).aimed && !isTarget(term) && term.name && (term.dice ?? term.value) !== undefined);
  return (foe?.actor.terms ?? []).filter(isValue).map((term) => {
    const who = given(foe).character;
    const value = definitionOf(who, term.name);
    const { name } = (value && writtenOn(who, value)) ?? value ?? term;
    return { who, name, amount: term.dice ?? wantedNumber({ ...term, signed: false }, 0) };
  });
}

/** The number that a foe's brackets give, or else the foe's own roll. A foe can roll only dice that need no formula. */
function contestOf(foe: Character, terms: readonly Term[], { move }: MoveRequest): Amount {
  const number = terms.find((term) => isTarget(term) || (!term.name && !term.signed))?.value;
  if (number !== undefined) return number;
  const diceOf = (rules: MoveRules) =>
    rules.total || needsOf(rules).inDice.length ? undefined : rules.dice?.map(({ text }) => text).join('+');
  const rolls = diceOf(move) !== undefined;
  if (terms.length && rolls) {
    const { rules, stats, bonuses } = readRequest(foe, move, { terms });
    return sumOfAmounts([diceOf(rules) ?? 0, ...stats, ...bonuses]);
  }
  const stats = () => (rolls ? offeredStats(foe, move) : []);
  throw new Unanswered({
    title: rolls ? msg('What does {name} roll with?', { name: foe.name }) : msg('Against what?'),
    options: () => stats().map((stat) => option(statLabel(stat), withTerms('targets', { name: stat.name }))),
    typed: {
      hint: rolls ? msg('Pick one, or type a bonus (+4) or the number to reach (14)') : msg('Type a number'),
      read: (text) => withTerms('targets', ...readTerms(/^\s*\d+\s*$/.test(text) ? `target ${text}` : text, true)),
    },
  });
}

/** What the prompt says of a roller's and a foe's values that is worth keeping, so that the GM is never asked for it. */
export function saidValues(one: Try, { action }: Intent): KeptValue[] {
  const { inputs, rules, move, stats } = one.request;
  const ofFoe = foeValues(one).filter(({ who, name }) => {
    const value = definitionOf(who, name, move.game);
    return !sheetValue(who, name) && (value ? value.asks : who.path === undefined && !isHealth(name));
  });
  // A hero's weapon may be improvised, so it is kept only when the GM was asked. An action's numbers are never kept.
  const who = one.roller;
  const own = [...(who.path === undefined && !action ? inputs : [])].flatMap(([input, amount]) => {
    const isLasting = input.asks ?? (!stats.length && needsOf(rules).bonusInputs.includes(input));
    return isLasting && !writtenOn(who, input) ? { who, name: input.name, amount } : [];
  });
  return [...own, ...ofFoe];
}

export function keepAll(recorder: Recorder, values: readonly KeptValue[]): void {
  const others = values.filter(({ name }) => !isHealth(name));
  keepValues(recorder, others);
  // The GM's answer is the health that someone has left. Others of the same kind get that much when unhurt.
  for (const { who, amount } of values.filter(({ name }) => isHealth(name)))
    for (const one of kinOf(recorder.world, who))
      if (healthOf(recorder.now(one)).now === undefined)
        setMaxHealth(recorder, one, Math.max(1, Number(amount) + healthOf(who).taken));
}
