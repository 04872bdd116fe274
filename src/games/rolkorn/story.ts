import { msg, word, type Message } from '../../core/1-languages/message';
import { signed, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { namesText } from '../../core/2-model/cards/phrases';
import { ENDED, RESTS } from '../../core/2-model/module/line';
import { lineStory, type Sentence, type Story, type VerbStory } from '../../core/2-model/module/story';
import { RESUME, type Verb } from '../../core/2-model/module/verb';
import type { Action } from '../../core/2-model/prompts/action';
import type { Entry, Event } from '../../core/2-model/records/event';
import { peopleIn } from '../../core/3-play/scene/secrets';
import { sumText, together, workedClause } from '../../core/5-show/wording/sentence';
import { ATTEMPT, type AttemptEvent } from '../../tools/backgrounds/attempt';
import { statedParts, type Helped } from '../../tools/backgrounds/roller';
import { BACKGROUNDS } from '../../tools/backgrounds/sheet';
import { carriedText, CARRY, CONFLICT_ROUND, SIDE, VERDICT } from './conflict';
import { ADJUSTED } from './rounds';
import { exchangeOdds } from './rules';
import { rollSituationVerb, SITUATION, situationVerb } from './situation';
import { TENSION } from './task';
import { checkVerb } from './verbs/check';
import { conflictVerb, exchangeVerb } from './verbs/conflict';
import { rerollVerb, retryVerb, tensionVerb } from './verbs/pressing-on';

export const ROLKORN_STORY: Story = {
  verbs: [
    ...onScreen(situationLead, rollSituationVerb, situationVerb),
    ...onScreen(attemptLead, checkVerb, retryVerb, rerollVerb),
    ...onScreen(tensionLead, tensionVerb),
    ...onScreen(conflictLead, conflictVerb),
    ...onScreen(roundLead, exchangeVerb),
  ],
  lines: [
    lineStory(SITUATION, {
      clause({ name, shift }, { verb }) {
        if (verb === RESUME) return word(name);
        return shift ? msg('new tasks are at difficulty {shift}', { shift: signed(shift) }) : undefined;
      },
      seen: 'always',
    }),
    lineStory(TENSION, {
      clause: ({ difficulty: [, difficulty], rounds: [, rounds], outcome }) =>
        outcome
          ? undefined
          : msg('the difficulty is {difficulty}, with {rounds} {rounds:round|rounds} left', { difficulty, rounds }),
      seen: 'outcome',
    }),
    lineStory(ADJUSTED, {
      clause: ({ what, change: [before, after] }) =>
        what === 'rounds'
          ? msg('the rounds go from {before} to {after}', { before, after })
          : msg('the difficulty goes from {before} to {after}', { before, after }),
    }),
    lineStory(SIDE, {
      clause: ({ who, total }) => workedClause(who, total),
      worked: ({ who, face, bonus, total }) => workedClause(who, sumText([face ?? total, ...bonus])),
      seen: 'heroes',
    }),
    lineStory(CONFLICT_ROUND, { clause: () => undefined, seen: 'outcome' }),
    lineStory(CARRY, { clause: (carry) => carriedText(carry), seen: 'outcome' }),
    lineStory(VERDICT, { clause: () => undefined, seen: 'outcome' }),
  ],
  summary: (records, heroNamed) => taskSummary(records, heroNamed) ?? conflictSummary(records, heroNamed),
  luck({ events }) {
    const [first, second] = SIDE.all(events).filter(({ face }) => face !== undefined);
    if (!first || !second) return [];
    const [win, , loss] = exchangeOdds(sum(first.bonus) - sum(second.bonus));
    return [
      { who: first.who, chance: win, succeeded: first.total > second.total, d20: first.face },
      { who: second.who, chance: loss, succeeded: second.total > first.total, d20: second.face },
    ];
  },
};

function onScreen(lead: VerbStory['lead'], ...verbs: Verb[]): VerbStory[] {
  return verbs.map((verb) => ({ verb, lead, seen: 'screen' }));
}

function situationLead(_action: Action, lines: readonly Event[]): Message {
  return msg('The Situation is {name}', { name: word(SITUATION.first(lines)?.name ?? '…') });
}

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
  const fail = msg('{names} {count:fails|fail}', lost);
  if (!won?.count) return fail;
  return lost?.count
    ? msg('{others}, while {names} {count:succeeds|succeed}', { ...won, others: fail })
    : msg('{names} {count:succeeds|succeed}', won);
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

function roundLead(_action: Action, lines: readonly Event[]): Message {
  const verdict = VERDICT.first(lines);
  if (verdict)
    return verdict.winner ? msg('{name} wins the conflict', { name: verdict.winner }) : msg('the conflict is a draw');
  const name = CONFLICT_ROUND.first(lines)?.winner;
  return name ? msg('{name} takes the round', { name }) : msg('The round is tied');
}

type HeroNamed = (name: string) => Character | undefined;

/** Tells how a task came out and, unless a secret bore on it, how hard it was and what counted. */
function taskSummary(records: readonly Entry[], heroNamed: HeroNamed): Sentence | undefined {
  const lines = records.flatMap(({ events }) => events);
  const attempts = ATTEMPT.all(lines).filter(({ who }) => !who || heroNamed(who));
  const check: Helped | undefined = records[0]?.action;
  const hero = heroNamed(check?.who[0]?.name ?? '');
  const lead = attempts[0]?.who ? groupLead(attempts) : hero && taskLead(hero.name, lines, check?.verb === 'check');
  if (!lead || RESTS.first(lines)) return lead && { lead, clauses: [] };
  const [first] = attempts;
  const told = first ? msg('{outcome} at {task}', { outcome: lead, task: howHard(first.difficulty) }) : lead;
  return { lead: check && hero && !first?.who ? withWhatCounted(told, check, hero, heroNamed) : told, clauses: [] };
}

function taskLead(name: string, lines: readonly Event[], isNew: boolean): Message | undefined {
  const last = lines.findLast((event) => ATTEMPT.is(event) || TENSION.first([event])?.outcome);
  if (!last) return undefined;
  if (!ATTEMPT.is(last)) return msg('{name} tries, and is defeated', { name });
  const isFirst = isNew && last === ATTEMPT.first(lines);
  if (last.outcome === 'success')
    return isFirst ? msg('{name} succeeds', { name }) : msg('{name} fails at first, and then succeeds', { name });
  return isFirst ? msg('{name} fails', { name }) : msg('{name} tries again, and still fails', { name });
}

function howHard(difficulty: number): Message {
  if (difficulty >= 18) return msg('a very hard task');
  if (difficulty >= 15) return msg('a hard task');
  if (difficulty >= 12) return msg('a tricky task');
  return difficulty >= 8 ? msg('an ordinary task') : msg('an easy task');
}

/** Only the backgrounds on the hero's sheet are told, since the name of a one-off bonus is the GM's own text. */
function withWhatCounted(outcome: Message, { who, helper }: Helped, hero: Character, heroNamed: HeroNamed): Message {
  const own = statedParts(who[0]).filter(({ name }) => BACKGROUNDS.of(hero).has(name));
  const quoted = (sign: number) =>
    own.filter(({ value }) => Math.sign(value) === sign).map(({ name }) => msg('“{sentence}”', { sentence: name }));
  const helps = [...quoted(1), ...(helper && heroNamed(helper.name) ? [helper.name] : [])];
  const helped = helps.length ? msg('{outcome}, with help from {names}', { outcome, names: together(helps) }) : outcome;
  return quoted(-1).length
    ? msg('{outcome}, hindered by {names}', { outcome: helped, names: together(quoted(-1)) })
    : helped;
}

function conflictSummary(records: readonly Entry[], heroNamed: HeroNamed): Sentence | undefined {
  const [name, target] = peopleIn(records[0]?.action);
  if (!name || !target || !(heroNamed(name) ?? heroNamed(target))) return undefined;
  const lines = records.flatMap(({ events }) => events);
  const [ended, verdict] = [ENDED.first(lines), VERDICT.all(lines).at(-1)];
  if (!CONFLICT_ROUND.first(lines) && !ended && records[0]?.action?.verb !== 'conflict') return undefined;
  // Only a hero's motive is told, since an NPC's is the GM's secret.
  const clauses = (['who', 'targets'] as const).flatMap((side) => {
    const hero = heroNamed(side === 'who' ? name : target);
    const motive = records.flatMap(({ action }) => action?.[side][0]?.motive ?? []).at(-1);
    return hero && motive ? msg('{name}’s aim is “{motive}”', { name: hero.name, motive }) : [];
  });
  const loser = verdict?.winner === name ? target : name;
  if (verdict?.winner)
    return { lead: msg('{name} gets the better of {target}', { name: verdict.winner, target: loser }), clauses };
  if (verdict) return { lead: msg('{name} and {target} are evenly matched', { name, target }), clauses };
  const lead = ended
    ? msg('{name} and {target} break off their conflict, with nothing settled', { name, target })
    : msg('{name} faces {target}, and nothing is settled yet', { name, target });
  return { lead, clauses };
}
