import { msg, word, type Message } from '../../core/1-languages/message';
import { signed, sum } from '../../core/1-languages/text';
import { namesText } from '../../core/2-model/cards/phrases';
import { ENDED } from '../../core/2-model/module/line';
import { lineStory, verbStory, type Sentence, type Story, type VerbStory } from '../../core/2-model/module/story';
import { RESUME } from '../../core/2-model/module/verb';
import type { Action } from '../../core/2-model/prompts/action';
import type { Entry, Event } from '../../core/2-model/records/event';
import { peopleIn } from '../../core/3-play/scene/secrets';
import { sumText, together } from '../../core/5-show/wording/sentence';
import { ATTEMPT, type AttemptEvent } from '../../tools/backgrounds/attempt';
import { CARRY, CONFLICT_ROUND, SIDE, VERDICT } from './conflict-lines';
import { ADJUSTED } from './rounds';
import { exchangeOdds } from './rules/conflict';
import { rollSituationVerb, SITUATION, situationVerb } from './situation';
import { TENSION } from './task-lines';
import { checkVerb } from './verbs/check';
import { conflictVerb, exchangeVerb } from './verbs/conflict';
import { rerollVerb, retryVerb, tensionVerb } from './verbs/pressing-on';

const SITUATION_STORY: Omit<VerbStory, 'verb'> = {
  lead: (_action, lines) => msg('The Situation is {name}', { name: word(SITUATION.first(lines)?.name ?? '…') }),
  seen: 'screen',
};

export const ROLKORN_STORY: Story = {
  verbs: [
    verbStory(rollSituationVerb, SITUATION_STORY),
    verbStory(situationVerb, SITUATION_STORY),
    verbStory(checkVerb, { seen: 'screen', lead: attemptLead }),
    verbStory(retryVerb, { seen: 'screen', lead: attemptLead }),
    verbStory(rerollVerb, { seen: 'screen', lead: attemptLead }),
    verbStory(tensionVerb, { seen: 'screen', lead: tensionLead }),
    verbStory(conflictVerb, { seen: 'screen', lead: conflictLead }),
    verbStory(exchangeVerb, { seen: 'screen', lead: (_action, lines) => roundLead(lines) }),
  ],
  lines: [
    lineStory(SITUATION, {
      clause: ({ name, shift }, { verb }) =>
        verb === RESUME
          ? word(name)
          : shift
            ? msg('new tasks are at difficulty {shift}', { shift: signed(shift) })
            : undefined,
      seen: 'always',
    }),
    lineStory(TENSION, {
      clause: ({ difficulty, rounds, outcome }) =>
        outcome
          ? undefined
          : msg('the difficulty is {difficulty}, with {rounds} {rounds:round|rounds} left', {
              difficulty: difficulty[1],
              rounds: rounds[1],
            }),
      seen: 'outcome',
    }),
    lineStory(ADJUSTED, {
      clause: ({ what, change: [before, after] }) =>
        what === 'rounds'
          ? msg('the rounds go from {before} to {after}', { before, after })
          : msg('the difficulty goes from {before} to {after}', { before, after }),
    }),
    lineStory(SIDE, {
      clause: ({ who, total }) => msg('{name} has {total}', { name: who, total }),
      worked: ({ who, face, bonus, total }) =>
        msg('{name} has {total}', { name: who, total: sumText([face ?? total, ...bonus]) }),
      seen: 'heroes',
    }),
    lineStory(CONFLICT_ROUND, { clause: () => undefined, seen: 'outcome' }),
    lineStory(CARRY, {
      clause: ({ who, carried }) => msg('{name} carries {value}', { name: who, value: signed(carried[1]) }),
      seen: 'outcome',
    }),
    lineStory(VERDICT, { clause: () => undefined, seen: 'outcome' }),
  ],
  summary: (records, isHero) => taskSummary(records, isHero) ?? conflictSummary(records, isHero),
  luck({ events }) {
    const sides = SIDE.all(events).filter(({ face }) => face !== undefined);
    return sides.flatMap((own) =>
      sides
        .filter((other) => other !== own)
        .map((other) => ({
          who: own.who,
          chance: exchangeOdds(sum(own.bonus) - sum(other.bonus))[0],
          succeeded: own.total > other.total,
          d20: own.face,
        })),
    );
  },
};

/** A retry or a reroll is told without a name, because its record does not say who rolls. */
function attemptLead({ verb, who }: Action, lines: readonly Event[]): Message {
  if (ATTEMPT.first(lines)?.who) return groupLead(ATTEMPT.all(lines));
  const name = who[0]?.name;
  const succeeded = ATTEMPT.first(lines)?.outcome === 'success';
  if (name) return succeeded ? msg('{name} succeeds', { name }) : msg('{name} fails', { name });
  if (verb === 'reroll') return succeeded ? msg('The reroll succeeds') : msg('The reroll fails');
  return succeeded ? msg('The next attempt succeeds') : msg('The next attempt fails');
}

function groupLead(attempts: readonly AttemptEvent[]): Message {
  const [won, lost] = ['success', 'failure'].map((outcome) => {
    const names = attempts.flatMap((roll) => (roll.outcome === outcome ? (roll.who ?? []) : []));
    return { names: together(names), count: names.length };
  });
  const succeed = msg('{names} {count:succeeds|succeed}', won);
  if (!lost?.count) return succeed;
  return won?.count
    ? msg('{others}, while {names} {count:fails|fail}', { ...lost, others: succeed })
    : msg('{names} {count:fails|fail}', lost);
}

function tensionLead(_action: Action, lines: readonly Event[]): Message {
  const name = word((TENSION.first(lines) ?? CARRY.first(lines))?.name ?? '…');
  return TENSION.first(lines)?.outcome
    ? msg('Tension is {name}, and the task ends in defeat', { name })
    : msg('Tension is {name}', { name });
}

function conflictLead({ who, targets }: Action): Message {
  return msg('{name} faces {target}', { name: namesText(who), target: namesText(targets) });
}

function roundLead(lines: readonly Event[]): Message {
  const verdict = VERDICT.first(lines);
  if (verdict)
    return verdict.winner ? msg('{name} wins the conflict', { name: verdict.winner }) : msg('the conflict is a draw');
  const name = CONFLICT_ROUND.first(lines)?.winner;
  return name ? msg('{name} takes the round', { name }) : msg('The round is tied');
}

function taskSummary(records: readonly Entry[], isHero: (name: string) => boolean): Sentence | undefined {
  const lines = records.flatMap(({ events }) => events);
  const name = records[0]?.action?.who[0]?.name ?? '';
  const attempts = ATTEMPT.all(lines);
  if (attempts[0]?.who) {
    const heroes = attempts.filter(({ who = '' }) => isHero(who));
    return heroes.length ? { lead: groupLead(heroes), clauses: [] } : undefined;
  }
  const defeated =
    TENSION.all(lines).at(-1)?.outcome && lines.findLastIndex(TENSION.is) > lines.findLastIndex(ATTEMPT.is);
  if (!isHero(name) || !(attempts.length || defeated)) return undefined;
  const again = attempts.length > 1 || records[0]?.action?.verb !== 'check';
  const lead =
    attempts.at(-1)?.outcome === 'success'
      ? again
        ? msg('{name} fails at first, and then succeeds', { name })
        : msg('{name} succeeds', { name })
      : defeated
        ? msg('{name} tries, and is defeated', { name })
        : again
          ? msg('{name} tries again, and still fails', { name })
          : msg('{name} fails', { name });
  return { lead, clauses: [] };
}

function conflictSummary(records: readonly Entry[], isHero: (name: string) => boolean): Sentence | undefined {
  const [name, target] = peopleIn(records[0]?.action);
  if (!name || !target || !(isHero(name) || isHero(target))) return undefined;
  const lines = records.flatMap(({ events }) => events);
  const ended = ENDED.first(lines);
  if (!CONFLICT_ROUND.first(lines) && !ended && records[0]?.action?.verb !== 'conflict') return undefined;
  const verdict = VERDICT.all(lines).at(-1);
  const lead = !verdict
    ? ended
      ? msg('{name} and {target} break off their conflict, with nothing settled', { name, target })
      : msg('{name} faces {target}, and nothing is settled yet', { name, target })
    : verdict.winner
      ? msg('{name} gets the better of {target}', {
          name: verdict.winner,
          target: verdict.winner === name ? target : name,
        })
      : msg('{name} and {target} are evenly matched', { name, target });
  return { lead, clauses: [] };
}
