import { onD4, rollOne } from '../../../core/1-languages/dice/dice';
import { msg, word } from '../../../core/1-languages/message';
import { sameName } from '../../../core/1-languages/names';
import { refuse } from '../../../core/1-languages/problem';
import { namesText } from '../../../core/2-model/cards/phrases';
import { callFor, forbid, given, type Plan, type Verb } from '../../../core/2-model/module/verb';
import type { World } from '../../../core/2-model/module/world';
import type { Action } from '../../../core/2-model/prompts/action';
import type { PromptOption } from '../../../core/2-model/prompts/form';
import { characterOrExtra, everyone } from '../../../core/3-play/scene/cast';
import { whoQuestion } from '../../../core/3-play/scene/questions';
import { ATTEMPT, rollAttempt, unlessCalled } from '../../../tools/backgrounds/attempt';
import { backgroundsQuestion } from '../../../tools/backgrounds/question';
import {
  actorWithParts,
  bonusOf,
  HELPED_BY,
  helperOf,
  rollerOf,
  statedParts,
  type Helped,
} from '../../../tools/backgrounds/roller';
import { suggestBackgrounds } from '../../../tools/backgrounds/sheet';
import { ROLLED } from '../../../tools/dice/called';
import { carriedAfter, CARRY, isOpenConflict, type Conflict } from '../conflict';
import { FOR_HERO, isOpenGroup, tasksMeant, taskStep, threadOfStep, whoPressesOn } from '../group';
import { attemptForecast, taskForecast } from '../odds';
import { rolkornOptions } from '../options';
import { afterTension, pressingOn, TENSIONS } from '../rules';
import { addsBackground, isOpenTask, mayReroll, standingBonus, TENSION, type Task } from '../task';

export const tensionVerb: Verb = {
  word: 'tension',
  form: { ref: true, clauses: [FOR_HERO] },
  about: msg('the Tension d4'),
  commands: [{ name: 'tension', title: msg('Roll Tension') }],
  title: ({ who: [hero] }) => (hero ? msg('Tension for {name}', { name: hero.name }) : msg('Tension')),
  isUnmistakable: ({ ref }) => ref !== undefined,
  continues: (thread) =>
    isOpenTask(thread)
      ? thread.after !== 'Tension'
      : isOpenGroup(thread) || (isOpenConflict(thread) && thread.loser !== undefined),
  ask: whoPressesOn,
  plan(typed, world) {
    const thread = threadOfStep(typed, world.scene);
    if (isOpenConflict(thread)) return conflictTension({ ...typed, ref: thread.number, who: [] }, world, thread);
    const { step, task } = taskStep(typed, world);
    return taskTension(step, world, task);
  },
  isWhole: (events) => events.length > 0,
};

function taskTension(step: Action, world: World, task: Task): Plan {
  if (task.after === 'Tension')
    forbid(step, msg('Tension has been rolled for #{number}. Try again first.', { number: task.number }));
  const who = characterOrExtra(world, task.who.name);
  const cost = rolkornOptions(world).tensionCost;
  const bonus = standingBonus(task);
  return {
    action: step,
    forecast: taskForecast({
      bonus,
      against: word(String(task.difficulty)),
      toEnd: () => pressingOn(cost)(task.difficulty - bonusOf(bonus), task.rounds),
    }),
    resolve(recorder) {
      const face = rollOne(recorder.dice, 4, callFor(who, msg('Tension')));
      const { difficulty, rounds } = afterTension(task, face, cost);
      const changes = { difficulty: [task.difficulty, difficulty], rounds: [task.rounds, rounds] } as const;
      recorder.note(
        TENSION.of({ face, name: onD4(TENSIONS, face), ...changes, ...(!rounds && { outcome: 'defeat' }) }),
      );
    },
  };
}

function conflictTension(step: Action, world: World, { number, loser, sides, carried }: Conflict): Plan {
  if (loser === undefined)
    refuse('illegal', msg('Nobody owes a Tension roll in #{number}. Play the next round.', { number }));
  const who = characterOrExtra(world, sides[loser].name);
  return {
    action: step,
    resolve(recorder) {
      const face = rollOne(recorder.dice, 4, callFor(who, msg('Tension')));
      recorder.note(CARRY.of({ who: sides[loser].name, ...carriedAfter(carried[loser], face) }));
    },
  };
}

export const retryVerb: Verb<Helped> = {
  word: 'retry',
  form: { ref: true, who: 'terms', options: [HELPED_BY] },
  about: msg('the next attempt'),
  commands: [{ name: 'retry', title: msg('Try Again…') }],
  title: () => msg('Try again'),
  isUnmistakable: ({ ref }) => ref !== undefined,
  continues: (thread) => isOpenTask(thread) && thread.after === 'Tension',
  askDetails(typed, world) {
    const [task] = tasksMeant(typed, world.scene);
    return task ? backgroundsQuestion(typed, world, 'who', { name: task.who.name, helpers: true }) : undefined;
  },
  plan: planRetry,
  takesExtras: true,
  isWhole: (events) => events.some(ATTEMPT.is),
  suggest: { terms: suggestBackgrounds },
};

function planRetry(typed: Helped, world: World): Plan<Helped> {
  const { task } = taskStep(typed, world);
  if (task.number === task.group || tasksMeant(typed, world.scene).length > 1)
    refuse(
      'illegal',
      msg('Each hero of #{number} presses on alone. Roll their Tension, and try again from that record.', {
        number: typed.ref ?? task.number,
      }),
    );
  if (task.after !== 'Tension')
    forbid(typed, msg('Roll Tension for #{number} before trying again.', { number: task.number }));
  const added = rollerOf(world, { name: task.who.name, terms: typed.who[0]?.terms });
  const helper = helperOf(typed, world, [task.who.name])?.actor ?? task.helper;
  const kept = statedParts(task.who).filter(
    (part) => !part.name || !added.parts.some(({ name }) => sameName(name, part.name)),
  );
  const parts = [...kept, ...added.parts, ...statedParts(helper)];
  return {
    action: { ...typed, ref: task.number, who: added.parts.length ? [actorWithParts('', added.parts)] : [], helper },
    forecast: unlessCalled([added], () =>
      attemptForecast(world, parts, task, { hasReroll: !addsBackground(helper), later: standingBonus(task) }),
    ),
    resolve: (recorder) => void rollAttempt(recorder, added.character, parts, task.difficulty),
  };
}

interface Reroll extends Action {
  called?: number;
}

/** A reroll has no brackets of its own, so a total that the player calls out follows a comma. */
const CALLED_TOTAL: PromptOption<Reroll> = {
  name: ROLLED,
  example: `${ROLLED} 17`,
  pattern: String.raw`${ROLLED}\s+-?\d+`,
  read: (matched, reader, action) => void (action.called = reader.number(matched.slice(ROLLED.length))),
  print: ({ called }) => (called === undefined ? undefined : `${ROLLED} ${called}`),
};

export const rerollVerb: Verb<Reroll> = {
  word: 'reroll',
  form: { ref: true, clauses: [FOR_HERO], link: 'from', targets: 'one', options: [CALLED_TOTAL] },
  about: msg('a helper’s reroll'),
  commands: [{ name: 'reroll', title: msg('Reroll from a Helper…') }],
  title: ({ targets }) => (targets.length ? msg('Reroll from {name}', { name: namesText(targets) }) : msg('Reroll')),
  isUnmistakable: ({ ref }) => ref !== undefined,
  continues: (thread) =>
    isOpenGroup(thread) ? thread.failed.some(mayReroll) : isOpenTask(thread) && mayReroll(thread),
  ask(typed, world) {
    const [task, another] = tasksMeant(typed, world.scene);
    if (another) return whoPressesOn(typed, world);
    if (typed.targets[0] || !task || (task.lastHelper && mayReroll(task))) return undefined;
    return whoQuestion(msg('Who grants the reroll?'), world, 'targets', {
      among: everyone(world).filter(({ name }) => name !== task.who.name),
      extras: true,
    });
  },
  plan: planReroll,
  takesExtras: true,
  isWhole: (events) => events.some(ATTEMPT.is),
};

function planReroll(typed: Reroll, world: World): Plan<Reroll> {
  const { task, step } = taskStep(typed, world);
  const { number } = task;
  const { name } = characterOrExtra(world, given(typed.targets[0] ?? task.lastHelper).name);
  if (task.after === 'Tension')
    forbid(typed, msg('A reroll comes before Tension, and #{number} has had its Tension.', { number }));
  if (!mayReroll(task)) forbid(typed, msg('This attempt at #{number} has had its one helper.', { number }));
  if (sameName(name, task.who.name)) forbid(typed, msg('{name} cannot be their own helper.', { name }));
  const who = characterOrExtra(world, task.who.name);
  const bonus = task.bonus?.map((value) => ({ name: '', value })) ?? standingBonus(task);
  const parts = typed.called === undefined ? bonus : [{ name: ROLLED, value: typed.called }];
  return {
    action: { ...step, targets: [{ name }] },
    forecast:
      typed.called === undefined ? attemptForecast(world, parts, task, { later: standingBonus(task) }) : undefined,
    resolve: (recorder) => void rollAttempt(recorder, who, parts, task.difficulty),
  };
}
