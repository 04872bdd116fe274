import { rounded, termsIn } from '../../core/1-languages/dice/expression';
import { withinLimit } from '../../core/1-languages/limits';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { signed, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { listed } from '../../core/2-model/cards/phrases';
import { forbid, given, Unanswered, type Forecast, type Plan } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { actorWith, type Action, type Term } from '../../core/2-model/prompts/action';
import { leftOut, type Member } from '../../core/3-play/scene/cast';
import { forecastForAll, resultsForecast, totalsForecast } from '../../tools/dice/forecast';
import type { RollAction } from '../../tools/dice/form';
import { toneOfName } from '../../tools/dice/lines';
import { answersFor, withValues, type KeptValue } from '../../tools/dice/missing';
import { rollTitle } from '../../tools/dice/roll';
import { EFFECTS } from '../../tools/effects/sheet';
import { isDown } from '../../tools/health/sheet';
import { shiftMeter, type Edit } from '../../tools/set/meter';
import { MoveAttempt, type Opposition } from './attempt';
import { checkVictim } from './damage';
import { findNamed, needsOf } from './game';
import { readIntent, type Intent } from './intent';
import { keepAll, saidValues } from './kept';
import { changeable } from './meters';
import { numberToReach, oppositionOf } from './opposition';
import { endSustained, statusEdit } from './outcomes';
import { isHarmful, termText, type Payload } from './payload';
import { moveRollers, readRequest, targetsIn, type MoveRequest } from './request';
import { MoveResolver } from './resolve';
import { useMeter, usesOf } from './uses';
import { amountOf, isDead, numberFor } from './values';

/** Plans a move or a sheet's action for everyone who takes part. */

/** One roll of a plan: one user's against one target, or one target's where the roll is forced on them. */
interface Try {
  readonly intent: Intent;
  readonly foe?: Member;
  /** The attempt as people now stand, since an earlier roll of the same record may have changed them. */
  attempt(now: (who: Character) => Character): MoveAttempt;
}

export function planMove(action: RollAction, world: World): Plan<RollAction> {
  const answers: KeptValue[] = [];
  const answered = (who: Character) => {
    const values = answersFor(who, action, world);
    answers.push(...values);
    return withValues(who, values);
  };
  const targets = targetsIn(action, world).filter(takesPart);
  const intents = moveRollers(action, world)
    .filter(takesPart)
    .map(({ character, actor }) => readIntent(answered(character), actor.terms ?? [], targets.length > 0));
  const parts = intents.map((intent) => {
    checkAble(intent, action);
    const tries = triesOf(intent, targets, action, answered).map((one) => ({ ...one, planned: one.attempt(answered) }));
    for (const { planned } of tries) checkAttempt(planned, intent, world);
    for (const { planned } of tries) checkOptions(planned, action);
    const victims =
      targets.length && !intent.payload.isOnSelf ? targets.map(({ character }) => character) : [intent.user];
    return { intent, tries, victims, pay: costsOf(intent, action, world) };
  });
  const tries = parts.flatMap((part) => part.tries);
  for (const { intent, victims } of parts) for (const victim of victims) checkEffects(intent.payload, victim, world);
  const terms = tries.flatMap(({ planned }) => planned.rolls.flatMap(({ roll }) => termsIn(roll.total)));
  withinLimit('draws', sum(terms.map((term) => (term.kind === 'pool' ? term.count : 1))));
  const kept = [
    ...answers,
    ...tries.flatMap(({ planned, foe, intent }) => saidValues(planned, intent, foe?.character, foe?.actor.terms ?? [])),
  ];
  const stated: RollAction = {
    ...action,
    who: parts.map(({ intent, tries: [first] }) =>
      actorWith(intent.user.name, ...statedTerms(intent, first?.planned.request)),
    ),
    against: targets.length ? undefined : action.against,
    targets: targets.map(({ character, actor }) => ({ ...actor, name: character.name })),
  };
  const nameOf = ({ planned, foe }: (typeof tries)[number]) =>
    (foe && targets.length > 1 ? foe.character : planned.who).name;
  return {
    action: stated,
    title: lensTitle(action, stated, parts[0]?.intent, tries[0]?.planned.request),
    forecast: tries.some(({ planned }) => planned.request.called)
      ? undefined
      : forecastForAll(tries.map((one) => ({ name: nameOf(one), forecast: moveForecast(one.planned) }))),
    resolve(recorder) {
      keepAll(recorder, kept);
      // An extra has no sheet to keep values on, so the GM's answers are applied again.
      const now = (who: Character) => answered(recorder.now(who));
      const resolver = new MoveResolver(recorder, tries.length > 1);
      for (const { intent, tries: own, victims, pay } of parts) {
        pay(recorder);
        for (const one of own) resolver.roll(one.attempt(now), intent);
        if (!intent.found) for (const victim of victims) resolver.affect(victim, intent);
      }
      recorder.note(...leftOut(world, [...action.who, ...action.targets]));
    },
  };
}

/** `party` passes over the dead. */
function takesPart({ character, implied }: Member): boolean {
  return !implied || !isDead(character);
}

function checkAble({ user, found, action: own, isForced }: Intent, action: Action): void {
  if (found?.move.while && isDead(user)) forbid(action, msg('{name} is dead', { name: user.name }));
  const acts = own !== undefined || isForced || (found && needsOf(found.move.rules).aimed);
  if (acts && isDown(user)) forbid(action, msg('{name} is down', { name: user.name }));
}

function triesOf(
  intent: Intent,
  targets: readonly Member[],
  action: RollAction,
  answered: (who: Character) => Character,
): Try[] {
  const { user, found, terms, unstated, payload, isForced } = intent;
  if (!found) return [];
  const against = payload.dc ?? action.against;
  if (isForced)
    return targets.map(({ character, actor }) => {
      const request = readRequest(answered(character), [...terms, ...(actor.terms ?? [])], { unstated });
      const isOwn = needsOf(request.rules).target && against === undefined && findNamed(found.game.values, 'dc');
      const opposition = { against: isOwn ? amountOf(user, 'dc', found.game) : against };
      return { intent, attempt: (now) => new MoveAttempt(request, now(character), opposition) };
    });
  if (targets.length > 1 && !needsOf(found.move.rules).aimed)
    refuse('syntax', msg('“{name}” is rolled against one at a time.', { name: found.move.name }));
  return (targets.length ? targets : [undefined]).map((foe) => {
    const request = readRequest(user, terms, { foe: foe?.character, unstated });
    const opposition = (now: (who: Character) => Character): Opposition =>
      foe && against === undefined
        ? oppositionOf(now(foe.character), foe.actor.terms ?? [], request)
        : { foe: foe && now(foe.character), against };
    return { intent, foe, attempt: (now) => new MoveAttempt(request, now(user), opposition(now)) };
  });
}

/** Whatever the result, all that it does must be possible: nothing is refused once dice are down. */
function checkAttempt(attempt: MoveAttempt, { payload }: Intent, world: World): void {
  const { game, rules } = attempt.request;
  if (attempt.isUnjudged && needsOf(rules).resists && isHarmful(payload)) throw new Unanswered(numberToReach());
  for (const result of [undefined, ...attempt.results]) {
    for (const { whose, name } of attempt.changes(result)) if (whose) changeable(world, whose, name, game);
    if (result?.status ?? result?.clear) EFFECTS.need(attempt.who, 'effects');
    for (const [rule, victim] of [
      [result?.deals, attempt.opposition.foe],
      [result?.takes, attempt.who],
    ] as const)
      if (rule && attempt.damageBy(rule, () => attempt.damageOf(payload)).length && victim)
        checkVictim(victim, world, game.name);
  }
}

function checkOptions({ who, request: { options, game } }: MoveAttempt, action: Action): void {
  for (const option of options) {
    const count = option.most && Math.max(0, numberFor(who, game, option.most));
    const said = { name: who.name, option: word(option.name), count: count ?? 0 };
    if (count === 0) forbid(action, msg('{name} cannot take “{option}” now.', said));
    else if (count !== undefined && options.filter((one) => one === option).length > count)
      forbid(action, msg('{name} can take “{option}” only {count} {count:time|times} now.', said));
  }
}

function checkEffects({ statuses, damage, heal }: Payload, victim: Character, world: World): void {
  for (const text of statuses) statusEdit(text, victim, world);
  if (damage ?? heal) checkVictim(victim, world);
}

/** Checks what an action spends. Returns the step that spends it and puts the action's own statuses on its user. */
function costsOf({ user, payload }: Intent, action: Action, world: World): Edit {
  const meterOf = (who: Character, name: string) => useMeter(who, given(findNamed(usesOf(who), name)));
  for (const { name, count } of payload.spends) {
    const { value } = meterOf(user, name);
    if (value < count)
      forbid(action, msg('{name} has only {count} of “{item}”.', { name: user.name, count: value, item: name }));
  }
  const statuses = payload.own.map((text) => ({ text, give: statusEdit(text, user, world) }));
  return (recorder) => {
    for (const { name, count } of payload.spends) shiftMeter(recorder, meterOf(recorder.now(user), name), -count);
    for (const { text, give } of statuses) {
      endSustained(recorder, user, text);
      give(recorder);
    }
  };
}

/** A forced roll's stat has another number for each target, so its terms stay as they were given. */
function statedTerms({ action, terms, stated, isForced }: Intent, request: MoveRequest | undefined): Term[] {
  const [move = { name: '' }, ...rest] = request?.terms ?? [];
  return [action ? { name: action.name } : move, ...(isForced ? terms.slice(1) : rest), ...stated];
}

/** A lens keeps `party` as one word, and says what the move is made with and which status bears on it. */
function lensTitle(
  typed: RollAction,
  stated: RollAction,
  intent: Intent | undefined,
  request: MoveRequest | undefined,
): Message {
  const [move, ...named] = (request?.terms ?? []).flatMap(({ name }) => (name ? word(name) : []));
  const why = (request?.influences ?? []).map(({ status, term }) =>
    msg('{who}: {what}', { who: word(status), what: word(termText(term)) }),
  );
  const name = intent?.action ? literal(intent.action.name) : (move ?? literal(''));
  const terms = [...why, ...(intent?.action ? [] : named)];
  const what = terms.length ? msg('{move} ({terms})', { move: name, terms: listed(terms, 3) }) : name;
  const who = typed.who.length < stated.who.length ? typed.who : stated.who.map((one) => ({ name: one.name }));
  return rollTitle({ ...typed, who }, what);
}

function moveForecast({ rolls, total, target, index, extra, results }: MoveAttempt): Forecast {
  const dice = rolls.map(({ roll, name }) =>
    name ? msg('{name} {value}', { name: word(name), value: roll.notation }) : roll.notation,
  );
  const sum = extra ? msg('{name} {value}', { name: dice, value: signed(extra) }) : listed(dice, Infinity);
  if (!results.length) return totalsForecast(sum, total);
  const working =
    typeof target === 'number' ? msg('{sum} against {difficulty}', { sum, difficulty: rounded(target) }) : sum;
  return resultsForecast(
    working,
    results.map(({ name, tone }) => ({ name, tone: tone ?? toneOfName(name) })),
    index,
  );
}
