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
import { findNamed, isHealth, needsOf, type Move } from './game';
import { readIntent } from './intent';
import { apart, findMove, isAimed, moveNames, needsNoRoller } from './moves';
import { readRequest, type MoveRequest } from './request';
import { offeredStats, statLabel } from './offers';
import { amountOf, definitionOf, isDead } from './values';
import { writtenOn } from './written';

/** Who rolls against whom. Both the questions and the plan of a move start from here. */

/**
 * What each user intends, and a request for each roll: a user's against one target, or a target's own where the roll is
 * forced on them. `answered` gives someone the values that the GM has been asked for so far.
 */
export function sidesIn(action: RollAction, world: World) {
  const answered = (who: Character) => withValues(who, answersFor(who, action, world));
  const isLiving = ({ character, implied }: Member) => !implied || !isDead(character);
  const users = usersIn(action, world).filter(isLiving);
  // A target needs no sheet if their brackets give their values.
  const hasValues = (name: string) => action.targets.some((one) => one.name === name && one.terms?.length);
  const find = (_world: World, name: string) => (hasValues(name) ? characterOrExtra : character)(world, name);
  const targets = members(world, action.targets, find).filter(isLiving);
  const intents = users.map((one) => readIntent(answered(one.character), one.actor.terms ?? [], targets.length > 0));
  const requests = intents.flatMap((intent) => {
    const { move, user, terms, isForced } = intent;
    const forcedOn = ({ character, actor }: Member) =>
      readRequest(answered(character), intent, undefined, [...terms, ...(actor.terms ?? [])]);
    if (!move || isForced) return move ? targets.map(forcedOn) : [];
    if (targets.length > 1 && !isAimed(move))
      refuse('syntax', msg('“{name}” is rolled against one at a time.', { name: move.name }));
    return targets.length ? targets.map((foe) => readRequest(user, intent, foe)) : readRequest(user, intent);
  });
  return { users, targets, intents, requests, answered };
}

function usersIn({ who }: Action, world: World): Member[] {
  const { setting } = world.campaign;
  const [actor, second] = who;
  if (actor && !actor.name && !second && needsNoRoller(setting, actor.terms))
    return [{ character: extra('', setting), actor, implied: false }];
  return rollers(world, who, (typed) => {
    const terms = apart(setting, typed);
    const { move, term } = findMove(setting, terms);
    // An unknown name may be a sheet's action, as in `Sefa (Fireball)`, unless it is a typo for a move's name.
    if (!move) return !nearest(terms[0]?.name ?? '', moveNames(setting)).length;
    const rest = terms.filter((one) => one !== term && !findNamed(move.options, one.name));
    return !rest.length || rest.some(({ value, dice }) => (value ?? dice) === undefined);
  });
}

/** Fills in one roll with people's values as they are `now`, since an earlier roll of the record may have changed them. */
export function attemptOf(request: MoveRequest, action: RollAction, now: (who: Character) => Character): MoveAttempt {
  const { who, foe, intent, rules } = request;
  const isUsersOwn = intent.isForced && needsOf(rules).target && findNamed(rules.game.values, 'dc');
  const against =
    intent.payload.dc ?? action.against ?? (isUsersOwn ? amountOf(intent.user, 'dc', rules.game) : undefined);
  const other = foe && now(foe.character);
  if (!other || against !== undefined) return new MoveAttempt(request, now(who), other, against);
  const contest = isContest(rules) ? contestOf(other, foe.actor.terms ?? [], request) : undefined;
  return new MoveAttempt(request, now(who), withValues(other, foeValues(request)), contest);
}

/** A move is a contest if it needs a number to reach, and has no rule that takes one from the foe's sheet. */
function isContest(rules: Move): boolean {
  const { target, foeOrNumber, aimed } = needsOf(rules);
  return target && !foeOrNumber && !(aimed && rules.target);
}

const isTarget = ({ name }: Term) => ['target', 'dc'].includes(nameKey(name));

/** The values given in a foe's brackets, as in `vs Guard (ac 12)`. A contest's brackets give the foe's roll instead. */
function foeValues({ foe, rules }: MoveRequest): KeptValue[] {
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

/** What to beat in a contest: the number in the foe's brackets, or else the foe's dice, if they need no formula. */
function contestOf(foe: Character, terms: Term[], { move, intent }: MoveRequest): Amount {
  const number = terms.find((term) => isTarget(term) || (!term.name && !term.signed))?.value;
  if (number !== undefined) return number;
  const diceOf = (rules: Move) =>
    rules.total || needsOf(rules).inDice.length ? undefined : rules.dice?.map(({ text }) => text).join('+');
  const rolls = diceOf(move) !== undefined;
  if (terms.length && rolls) {
    const { rules, stats, bonuses } = readRequest(foe, { ...intent, terms, unstated: [] });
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

/** The values that a prompt gives a roller or a foe and that are worth keeping, so that the GM is not asked later. */
export function saidValues(request: MoveRequest): KeptValue[] {
  const { who, intent, inputs, rules, move, stats } = request;
  const ofFoe = foeValues(request).filter(({ who, name }) => {
    const value = definitionOf(who, name, move.game);
    return !sheetValue(who, name) && (value ? value.asks : who.path === undefined && !isHealth(name));
  });
  // A hero's weapon may be improvised, so it is kept only when the GM was asked. An action's numbers are never kept.
  const own = [...(who.path === undefined && !intent.action ? inputs : [])].flatMap(([input, amount]) => {
    const isLasting = input.asks ?? (!stats.length && needsOf(rules).bonusInputs.includes(input));
    return isLasting && !writtenOn(who, input) ? { who, name: input.name, amount } : [];
  });
  return [...own, ...ofFoe];
}

export function keepAll(recorder: Recorder, values: readonly KeptValue[]): void {
  const others = values.filter(({ name }) => !isHealth(name));
  keepValues(recorder, others);
  // The GM's answer is the health that is left, so the maximum for this kind of foe adds the damage already taken.
  for (const { who, amount } of values.filter(({ name }) => isHealth(name)))
    for (const one of kinOf(recorder.world, who))
      if (healthOf(recorder.now(one)).now === undefined)
        setMaxHealth(recorder, one, Math.max(1, Number(amount) + healthOf(who).taken));
}
