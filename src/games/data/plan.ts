import { rounded, termsIn } from '../../core/1-languages/dice/expression';
import { withinLimit } from '../../core/1-languages/limits';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { signed, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { listed } from '../../core/2-model/cards/phrases';
import { forbid, given, Unanswered, type Forecast, type Plan } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { actorWith, type Action, type Actor } from '../../core/2-model/prompts/action';
import { leftOut } from '../../core/3-play/scene/cast';
import { forecastForAll, resultsForecast, totalsForecast } from '../../tools/dice/forecast';
import type { RollAction } from '../../tools/dice/form';
import { rollTitle } from '../../tools/dice/roll';
import { EFFECTS } from '../../tools/effects/sheet';
import { isDown } from '../../tools/health/sheet';
import { MoveAttempt } from './attempt';
import { checkVictim } from './damage';
import { needsOf, termText } from './game';
import type { Intent } from './intent';
import { changeable } from './meters';
import { fullName, isAimed } from './moves';
import { totalQuestion, typedQuestion } from './questions';
import type { MoveRequest } from './request';
import { MoveResolver } from './resolve';
import { statusEdit } from './statuses';
import { attemptOf, keepAll, saidValues, triesIn } from './tries';
import { useMeter } from './uses';
import { isDead, numberFor } from './values';

/** Plans a move or a sheet's action. Whatever the result, all that it does must be possible before a die is drawn. */

export function planMove(action: RollAction, world: World): Plan<RollAction> {
  const { parts, targets, answered, answers } = triesIn(action, world);
  const victimsOf = ({ user, isOnSelf }: Intent) =>
    targets.length && !isOnSelf ? targets.map(({ character }) => character) : [user];
  for (const { intent } of parts) checkAble(intent, action);
  const unknown = parts.flatMap(({ tries }) => tries.filter(({ request }) => request.unknownStat && !request.called));
  if (unknown.length)
    throw new Unanswered(totalQuestion(unknown, parts[0]?.intent.isForced ? 'targets' : 'who', world));
  const attempts = parts.flatMap(({ intent, tries }) => {
    const own = tries.map((one) => attemptOf(one, intent, action, answered));
    for (const attempt of own) checkAttempt(attempt, intent, action, world);
    for (const victim of victimsOf(intent)) {
      for (const text of intent.statuses) statusEdit(text, victim);
      if (intent.damage ?? intent.heal) checkVictim(victim, world);
    }
    return own;
  });
  const terms = attempts.flatMap(({ rolls }) => rolls.flatMap(({ roll }) => termsIn(roll.total)));
  withinLimit('draws', sum(terms.map((term) => (term.kind === 'pool' ? term.count : 1))));
  const said = parts.flatMap(({ intent, tries }) => tries.flatMap((one) => saidValues(one, intent)));
  const stated: RollAction = {
    ...action,
    who: parts.map(({ intent, tries: [first] }) => statedActor(intent, first?.request)),
    against: targets.length ? undefined : action.against,
    targets: targets.map(({ character, actor }) => ({ ...actor, name: character.name })),
  };
  const forecasts = () =>
    attempts.map((one) => ({ name: ((targets.length > 1 && one.foe) || one.who).name, forecast: moveForecast(one) }));
  return {
    action: stated,
    title: lensTitle(action, stated, parts[0]?.intent, attempts[0]?.request),
    forecast: attempts.some(({ request }) => request.called) ? undefined : forecastForAll(forecasts()),
    resolve(recorder) {
      keepAll(recorder, [...answers, ...said]);
      // An extra has no sheet to keep values on, so the GM's answers are applied again.
      const now = (who: Character) => answered(recorder.now(who));
      const resolver = new MoveResolver(recorder, attempts.length > 1);
      for (const { intent, tries } of parts) {
        resolver.pay(intent);
        for (const one of tries) resolver.roll(attemptOf(one, intent, action, now), intent);
        if (!intent.move) for (const victim of victimsOf(intent)) resolver.affect(victim, intent);
      }
      recorder.note(...leftOut(world, [...action.who, ...action.targets]));
    },
  };
}

function checkAble({ user, move, action: own, isForced, spends, own: statuses }: Intent, action: Action): void {
  const { name } = user;
  if (move?.while && isDead(user)) forbid(action, msg('{name} is dead', { name }));
  if ((own !== undefined || isForced || isAimed(move)) && isDown(user)) forbid(action, msg('{name} is down', { name }));
  for (const { name: item, count: cost } of spends) {
    const count = useMeter(user, item).value;
    if (count < cost) forbid(action, msg('{name} has only {count} of “{item}”.', { name, count, item }));
  }
  for (const { text } of statuses) statusEdit(text, user);
}

function checkAttempt(attempt: MoveAttempt, intent: Intent, action: Action, world: World): void {
  const { who, request } = attempt;
  const { move, rules, options } = request;
  if (attempt.isUnjudged && needsOf(rules).resists && intent.isHarmful)
    throw new Unanswered(typedQuestion(msg('Against what?'), 'dc ', msg('Type a number')));
  for (const result of [undefined, ...attempt.results]) {
    if (result?.status ?? result?.clear) EFFECTS.need(who, 'effects');
    for (const { whose, name, rule } of attempt.consequences(result, () => attempt.damageOf(intent)))
      if (whose && rule.key === 'change') changeable(world, whose, name, move.game);
      else if (whose) checkVictim(whose, world, move.game.name);
  }
  for (const option of options) {
    const count = option.most ? Math.max(0, numberFor(who, move.game, option.most)) : 1;
    const said = { name: who.name, option: word(option.name), count };
    if (!count) forbid(action, msg('{name} cannot take “{option}” now.', said));
    else if (options.filter((one) => one === option).length > count)
      forbid(action, msg('{name} can take “{option}” only {count} {count:time|times} now.', said));
  }
}

/** A forced roll's stat has another number for each target, so its terms stay as they were given. */
function statedActor({ user, action, move, terms, stated, isForced }: Intent, request?: MoveRequest): Actor {
  const name = action?.name ?? fullName(given(move), user.setting);
  return actorWith(user.name, name, ...(isForced ? terms : (request?.terms ?? [])), ...stated);
}

/** A lens keeps `party` as one word, and says what the move is made with and which status bears on it. */
function lensTitle(typed: RollAction, stated: RollAction, intent?: Intent, request?: MoveRequest): Message {
  const why = (request?.influences ?? []).map(({ status, term }) =>
    msg('{who}: {what}', { who: word(status), what: word(termText(term)) }),
  );
  const named = intent?.action ? [] : (request?.terms ?? []).flatMap(({ name }) => (name ? word(name) : []));
  const move = (intent?.action ? literal : word)(stated.who[0]?.terms?.[0]?.name ?? '');
  const what =
    why.length + named.length ? msg('{move} ({terms})', { move, terms: listed([...why, ...named], 3) }) : move;
  const who = typed.who.length < stated.who.length ? typed.who : stated.who.map(({ name }) => ({ name }));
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
  const toned = results.map(({ name, tone = 'plain' }) => ({ name, tone }));
  return resultsForecast(working, toned, index);
}
