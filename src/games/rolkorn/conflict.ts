import { msg, type Message } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import { isThread, type ThreadKind } from '../../core/2-model/module/thread-kind';
import { RESUME, type Plan } from '../../core/2-model/module/verb';
import type { Thread } from '../../core/2-model/module/world';
import type { Action, Actor, NextStep } from '../../core/2-model/prompts/action';
import type { Entry, Event, Pair } from '../../core/2-model/records/event';
import { isPlayable, stepOf } from '../../core/3-play/scene/threads';
import { isCalled } from '../../tools/dice/called';
import { CARRY, CONFLICT_ROUND, CONFLICT_STANDING, VERDICT } from './conflict-lines';
import { ADJUSTED, adjustments, adjustQuestion, type WithRounds } from './rounds';
import { ahead } from './rules/conflict';

export interface Conflict extends Thread {
  readonly kind: 'conflict';
  sides: readonly [Actor, Actor];
  rounds: number;
  played: number;
  tally: Pair;
  carried: Pair;
  /** The side that owes a Tension roll. */
  loser?: 0 | 1;
  decided?: boolean;
}

export const CONFLICT: ThreadKind<Conflict> = {
  name: 'conflict',
  begin({ action: played, events }) {
    if (played?.verb !== 'conflict' && !(played?.verb === RESUME && CONFLICT_STANDING.first(events))) return undefined;
    const { who, targets, rounds = 3 }: WithRounds = played;
    const sides = [who[0] ?? { name: '' }, targets[0] ?? { name: '' }] as const;
    return { sides, rounds, played: 0, tally: [0, 0], carried: [0, 0] };
  },
  read: readConflict,
  isOver: ({ decided = false }) => decided,
  title: ({ sides }) => sides.map(({ name }) => name).join(' – '),
  status: (conflict) => (conflict.decided ? finalScore(conflict) : undefined),
  sides: ({ sides }) => sides,
  steps: (conflict) => (conflict.decided ? [] : conflictSteps(conflict)),
  restate: ({ sides, played, rounds, tally, carried, loser }) => ({
    action: { who: [sides[0]], targets: [sides[1]] },
    events: [
      CONFLICT_STANDING.of({
        played,
        of: rounds,
        tally,
        carried,
        ...(loser !== undefined && { loser: sides[loser].name }),
      }),
    ],
  }),
  adjust: {
    isAllowed: ({ decided }) => !decided,
    ask: () => adjustQuestion(false),
    plan: (typed, _world, conflict) => adjustConflict(typed, conflict),
    words: ['rounds +1'],
  },
  end: { resolve: (recorder, _typed, conflict) => recorder.note(verdictOf(conflict)) },
};

export function isOpenConflict(thread: Thread): thread is Conflict {
  return isThread(CONFLICT, thread) && isPlayable(thread);
}

function readConflict(conflict: Conflict, { action: step, events }: Entry): void {
  const side = (name?: string) => (name === undefined ? undefined : sameName(name, conflict.sides[0].name) ? 0 : 1);
  if (step?.verb === 'exchange') conflict.sides = sidesAfter(conflict, step);
  for (const event of events) {
    if (CONFLICT_ROUND.is(event)) {
      const winner = side(event.winner);
      conflict.played = event.level === 'tie' ? event.round - 1 : event.round;
      [conflict.rounds, conflict.tally, conflict.carried] = [event.of, event.tally, event.carried ?? [0, 0]];
      conflict.loser = winner === undefined ? undefined : winner ? 0 : 1;
    } else if (CONFLICT_STANDING.is(event)) {
      const { played, of: rounds, tally, carried, loser } = event;
      Object.assign(conflict, { played, rounds, tally, carried, loser: side(loser) });
    } else if (CARRY.is(event)) {
      const [first, second] = conflict.carried;
      conflict.carried = side(event.who) ? [first, event.carried[1]] : [event.carried[1], second];
      conflict.loser = undefined;
    } else if (ADJUSTED.is(event)) [conflict.rounds, conflict.decided] = [event.change[1], false];
    else if (VERDICT.is(event)) conflict.decided = true;
  }
}

/** The two sides after an exchange. A side keeps its backgrounds and its motive unless the exchange gives new ones. */
export function sidesAfter({ sides }: Conflict, { who, targets }: Action): [Actor, Actor] {
  const merged = (side: Actor, { terms, motive }: Partial<Actor> = {}): Actor => {
    const kept = side.terms?.filter((term) => !isCalled(term));
    return {
      name: side.name,
      terms: terms?.length && terms.every(isCalled) ? [...(kept ?? []), ...terms] : (terms ?? kept),
      motive: (motive ?? side.motive) || undefined,
    };
  };
  return [merged(sides[0], who[0]), merged(sides[1], targets[0])];
}

export function verdictOf({ sides, tally }: Pick<Conflict, 'sides' | 'tally'>): Event {
  const winner = ahead(tally);
  return VERDICT.of(winner === undefined ? { level: 'draw' } : { winner: sides[winner].name });
}

function finalScore({ sides, tally }: Conflict): Message {
  const [winner, score] = [ahead(tally), tally.toSorted((a, b) => b - a).join('–')];
  return winner === undefined
    ? msg('The conflict is a draw, {score}', { score })
    : msg('{name} wins the conflict, {score}', { name: sides[winner].name, score });
}

function conflictSteps(conflict: Conflict): NextStep[] {
  const { loser, sides, played, rounds } = conflict;
  const next =
    loser === undefined
      ? [
          stepOf(conflict, msg('Roll round {round} of {of}', { round: played + 1, of: rounds }), 'exchange', {
            primary: true,
          }),
          stepOf(conflict, msg('New motives…'), 'exchange', { details: true }),
        ]
      : [stepOf(conflict, msg('Roll Tension for {name}', { name: sides[loser].name }), 'tension', { primary: true })];
  return [...next, stepOf(conflict, msg('Adjust…'), 'adjust'), stepOf(conflict, msg('End'), 'end')];
}

function adjustConflict(typed: Action, conflict: Conflict): Plan {
  const { number, played } = conflict;
  const events = adjustments(typed, { rounds: conflict.rounds });
  const rounds = events.at(-1)?.change[1] ?? conflict.rounds;
  const least = Math.max(1, played);
  if (rounds < least)
    refuse(
      'illegal',
      msg('#{number} needs at least {rounds} {rounds:round|rounds}. End it instead.', { number, rounds: least }),
    );
  return {
    action: typed,
    resolve: (recorder) => recorder.note(...events, ...(rounds === played ? [verdictOf(conflict)] : [])),
  };
}
