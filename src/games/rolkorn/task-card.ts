import { msg, type Message } from '../../core/1-languages/message';
import { buttons, form, oneOff, row, words } from '../../core/2-model/cards/build';
import type { Card, CardForm, CardPart } from '../../core/2-model/cards/parts';
import { reasons } from '../../core/2-model/cards/phrases';
import { drawsOf } from '../../core/2-model/module/line';
import { isOpen } from '../../core/2-model/module/thread-kind';
import type { ThreadCard } from '../../core/2-model/module/views';
import { lastOf, type Thread, type World } from '../../core/2-model/module/world';
import { action, actorWith, type NextStep } from '../../core/2-model/prompts/action';
import { nextSteps } from '../../core/3-play/scene/threads';
import { circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { stepButton } from '../../core/5-show/dashboard/dashboard';
import { whatCounts } from '../../tools/backgrounds/cards';
import { meterPart, type Step } from '../../tools/set/meter';
import { GROUP_CHECK, type GroupCheck } from './group';
import { situationIn } from './situation';
import { hasPlayMovedOn, isLeftBehind, standingBonus, type Task } from './task';

function taskStatus({ after, rounds }: Task): Message {
  if (after === 'success') return msg('Succeeded');
  if (rounds === 0) return msg('Defeated');
  return after === 'Tension' ? msg('Pressing on') : msg('Failed');
}

/** A thread's difficulty or rounds. Its + and − adjust the thread. */
export function adjustable(
  thread: Thread,
  name: string,
  label: Message,
  meter: { value: number; max?: number },
  isLive: boolean,
): CardPart {
  const click = (step: Step) => action('adjust', { ref: thread.number, who: [actorWith('', { name, ...step })] });
  const drawn = { ...meter, look: 'pips', name: label, label, click } as const;
  // The GM may give more rounds than a task began with, so the + stays at the maximum.
  return isLive ? { ...meterPart({ ...drawn, max: undefined }), max: meter.max } : meterPart(drawn, false);
}

/** A failed check is one line until the hero presses on, and again once play has moved on. */
function rankOf(task: Task, { scene }: World): Card['rank'] {
  if (isLeftBehind(task, scene) || lastOf(task) < (situationIn(scene).situation?.number ?? 0)) return 'past';
  // An adjustment must not move the card from under its own + and −.
  const hasGoneOn =
    task.entries.filter((entry) => entry.action?.verb !== 'adjust').length > 1 || task.group !== undefined;
  return hasGoneOn && lastOf(task) === scene.entries.at(-1)?.number ? 'playing' : 'waiting';
}

function figures(task: Task, isAdjustable: boolean): CardPart[] {
  return [
    row(
      adjustable(task, 'difficulty', msg('Difficulty'), { value: task.difficulty }, isAdjustable),
      adjustable(task, 'rounds', msg('Rounds'), { value: task.rounds, max: task.mostRounds }, isAdjustable),
    ),
  ];
}

/** What anyone at the table may see of a task. It leaves the players' screen as soon as another roll is made. */
export function shownTask(task: Task, world: World): ThreadCard {
  const latest = world.scene.entries.findLast(({ events }) => events.some((event) => drawsOf(event).length));
  const rank = latest && task.entries.includes(latest) ? 'playing' : 'past';
  return { title: task.who.name, status: taskStatus(task), rank, parts: figures(task, false) };
}

function retryForm(task: Task, step: NextStep, world: World): CardForm {
  const who = world.campaign.sheets.exact(task.who.name)[0]?.value;
  const counts = who ? [whatCounts(who, 'who', circumstanceToggles(who, world))] : [];
  return form('retry', step.action, [row(...counts, oneOff())], { follows: step.follows, submit: step.label });
}

export function taskCard(task: Task, world: World): ThreadCard {
  // The card has + and − buttons, so it needs no Adjust… step.
  const steps = nextSteps(task, world).filter(({ action: { verb, who } }) => verb !== 'adjust' || who.length);
  const step = steps.find(({ primary }) => primary);
  const retry = step?.action.verb === 'retry' ? step : undefined;
  const bonus = standingBonus(task);
  return {
    ...shownTask(task, world),
    rank: rankOf(task, world),
    step,
    parts: [
      ...(bonus.length ? [words(reasons(bonus, 'd20'), 'dim')] : []),
      ...figures(task, isOpen(task)),
      ...(retry ? [retryForm(task, retry, world)] : []),
      ...buttons(steps.filter((one) => one !== retry).map((one) => stepButton(one, world))),
    ],
  };
}

/** A group's failed check is one line, which opens to a button for each hero who may press on. */
export function groupCard(group: GroupCheck, world: World): ThreadCard {
  const steps = nextSteps(group, world);
  return {
    title: GROUP_CHECK.title(group),
    status: msg('Failed'),
    rank: hasPlayMovedOn(group, world.scene) ? 'past' : 'waiting',
    step: group.failed.length === 1 ? steps[0] : undefined,
    parts: buttons(steps.map((step) => stepButton(step, world))),
  };
}
