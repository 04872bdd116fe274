import { msg, type Message } from '../../core/1-languages/message';
import { byName, sameName } from '../../core/1-languages/names';
import { signed } from '../../core/1-languages/text';
import { buttons, form, oneOff, row, stack, toggles, words } from '../../core/2-model/cards/build';
import { addsActor } from '../../core/2-model/cards/draft';
import type { Card, CardForm, CardPart, Meter } from '../../core/2-model/cards/parts';
import { reasons } from '../../core/2-model/cards/phrases';
import { drawsOf } from '../../core/2-model/module/line';
import { isOpen } from '../../core/2-model/module/thread-kind';
import type { ThreadCard } from '../../core/2-model/module/views';
import { lastOf, type Thread, type World } from '../../core/2-model/module/world';
import { action, actorWith, type NextStep } from '../../core/2-model/prompts/action';
import { nextSteps } from '../../core/3-play/scene/threads';
import { circumstancesOf, circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { readySteps, stepButton } from '../../core/5-show/dashboard/dashboard';
import { whatCounts } from '../../tools/backgrounds/cards';
import { actorWithParts, bonusOf, statedParts } from '../../tools/backgrounds/roller';
import { BACKGROUNDS } from '../../tools/backgrounds/sheet';
import { meterPart, type Step } from '../../tools/set/meter';
import { CONFLICT, CONFLICT_ROUND, type Conflict } from './conflict';
import { GROUP_CHECK, type GroupCheck } from './group';
import { situationIn } from './situation';
import { hasPlayMovedOn, isLeftBehind, standingBonus, type Task } from './task';

function taskStatus({ after, rounds }: Task): Message {
  if (after === 'success') return msg('Succeeded');
  if (rounds === 0) return msg('Defeated');
  return after === 'Tension' ? msg('Pressing on') : msg('Failed');
}

type Figure = Pick<Meter, 'value' | 'max'>;

/** A thread's difficulty or rounds. Its + and − adjust the thread. */
function adjustable(thread: Thread, name: string, label: Message, meter: Figure, isLive = true): CardPart {
  const click = (step: Step) => action('adjust', { ref: thread.number, who: [actorWith('', { name, ...step })] });
  const drawn = { ...meter, look: 'pips', name: label, label, click } as const;
  // The + button stays even at the maximum, since the GM may give more rounds than a task began with.
  return isLive ? { ...meterPart({ ...drawn, max: undefined }), max: meter.max } : meterPart(drawn, false);
}

/** A task's card shrinks to one line until the hero follows up the failure, and again once play has moved on. */
function rankOf(task: Task, { scene }: World): Card['rank'] {
  if (isLeftBehind(task, scene) || lastOf(task) < (situationIn(scene).situation?.number ?? 0)) return 'past';
  // An `adjust:` does not count as going on, or a click on + or − would move the card from under the pointer.
  const hasGoneOn =
    task.entries.filter((entry) => entry.action?.verb !== 'adjust').length > 1 || task.group !== undefined;
  return hasGoneOn && lastOf(task) === scene.entries.at(-1)?.number ? 'playing' : 'waiting';
}

function figures(task: Task, isAdjustable: boolean): CardPart {
  return row(
    adjustable(task, 'difficulty', msg('Difficulty'), { value: task.difficulty }, isAdjustable),
    adjustable(task, 'rounds', msg('Rounds'), { value: task.rounds, max: task.mostRounds }, isAdjustable),
  );
}

/** What anyone at the table may see of a task. It leaves the players' screen as soon as another roll is made. */
export function shownTask(task: Task, world: World): ThreadCard {
  const latest = world.scene.entries.findLast(({ events }) => events.some((event) => drawsOf(event).length));
  const rank = latest && task.entries.includes(latest) ? 'playing' : 'past';
  return { title: task.who.name, status: taskStatus(task), rank, parts: [figures(task, false)] };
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
      figures(task, isOpen(task)),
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

/** A column for each side, with its name, the rounds that it has won, its Tension, and whatever `more` gives. */
function faceToFace({ sides, tally, carried }: Conflict, more: (index: 0 | 1) => CardPart[]): CardPart {
  const column = (index: 0 | 1) =>
    stack(
      row(words(sides[index].name, 'strong'), words(String(tally[index]), 'big', { hint: msg('Rounds won') })),
      ...(carried[index] ? [words(msg('Tension {value}', { value: signed(carried[index]) }), 'dim')] : []),
      ...more(index),
    );
  return { kind: 'group', layout: 'columns', parts: [column(0), column(1)] };
}

/** A conflict's card without buttons. `tellsMotive` lets the players' screen hide an NPC's motive. */
export function shownConflict(conflict: Conflict, tellsMotive: (name: string) => unknown = () => true): ThreadCard {
  const motive = (index: 0 | 1) => {
    const { name, motive: text } = conflict.sides[index];
    return text && tellsMotive(name) ? [words(text, 'quote')] : [];
  };
  const round = Math.min(conflict.rounds, conflict.played + Number(conflict.loser === undefined));
  const status = CONFLICT.status?.(conflict) ?? msg('Round {round} of {of}', { round, of: conflict.rounds });
  return { title: msg('Conflict'), status, rank: 'playing', parts: [faceToFace(conflict, motive)] };
}

/**
 * The fields for one side's motive and backgrounds in the coming round. An unnamed bonus carries over if the conflict
 * opened with it, as in `Guard (+3)`, but not if it was added for one round.
 */
function nextRound(conflict: Conflict, index: 0 | 1, world: World): CardPart[] {
  const [side, of] = [conflict.sides[index], index ? 'targets' : 'who'] as const;
  const sheet = world.campaign.sheets.exact(side.name)[0]?.value;
  const opening = statedParts(conflict.entries[0]?.action?.[of][0]).filter(({ name }) => !name);
  const lasting = opening.length ? [{ name: '', value: bonusOf(opening) }] : [];
  const stated = [...statedParts(side).filter(({ name }) => name), ...lasting];
  const own = sheet
    ? [...[...BACKGROUNDS.of(sheet)].map(([name, value]) => ({ name, value })), ...circumstancesOf(sheet, world)]
    : [];
  const options = [...stated, ...own.filter(({ name }) => !stated.some((part) => sameName(part.name, name)))]
    .sort(byName)
    .map((part) => ({
      label: part.name,
      value: signed(part.value),
      on: stated.includes(part),
      adds: addsActor(of, actorWithParts('', [part])),
    }));
  const [name, placeholder] = [msg('What does {name} want?', { name: side.name }), msg('motive')];
  return [
    { kind: 'field', id: `motive ${of}`, name, placeholder, value: side.motive, into: { of, as: 'motive' } },
    toggles(of, msg('What counts for {name}?', { name: side.name }), options),
    oneOff(msg('One-off'), of),
  ];
}

export function conflictCard(conflict: Conflict, world: World): ThreadCard {
  const shown = shownConflict(conflict);
  if (!isOpen(conflict)) return { ...shown, status: undefined };
  const steps = readySteps(nextSteps(conflict, world), world);
  const step = steps.find(({ primary }) => primary);
  const isRound = step?.action.verb === 'exchange';
  const cleared = [{ name: '', terms: [], motive: '' }];
  // The form stays up during the Tension roll, so that a motive can be typed while the loser rolls.
  const form: CardForm = {
    kind: 'form',
    id: `round after ${conflict.entries.findLast(({ events }) => CONFLICT_ROUND.first(events))?.number ?? 0}`,
    action: action('exchange', { ref: conflict.number, who: cleared, targets: cleared }),
    follows: lastOf(conflict),
    parts: [faceToFace(conflict, (index) => nextRound(conflict, index, world))],
    submit: isRound ? step.label : undefined,
  };
  const rounds = adjustable(conflict, 'rounds', msg('Rounds'), { value: conflict.rounds });
  return {
    ...shown,
    title: CONFLICT.title(conflict),
    // The one-line card offers no round, because a plain `exchange:` would repeat the last round's one-off bonus.
    step: isRound ? undefined : step,
    parts: [form, row(...buttons(steps.filter((one) => !isRound || one !== step)), rounds)],
  };
}
