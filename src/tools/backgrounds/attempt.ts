import { rollOne, type Call } from '../../core/1-languages/dice/dice';
import { msg, type Message } from '../../core/1-languages/message';
import { shortName } from '../../core/1-languages/names';
import { signed, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Die } from '../../core/2-model/cards/parts';
import { listed, percent, whose } from '../../core/2-model/cards/phrases';
import { diceOf, line, lineOf, oneDie, toneOf } from '../../core/2-model/module/line';
import { callFor, type Chance, type Forecast, type Recorder } from '../../core/2-model/module/verb';
import { isChange } from '../../core/2-model/records/change';
import { BONUS, INT, NAME } from '../../core/2-model/records/codecs';
import type { Entry, Event, Part } from '../../core/2-model/records/event';
import { codec, oneOf } from '../../core/2-model/records/template';
import { eventText } from '../../core/5-show/wording/records';
import { calledIn, isCalled, orCalled } from '../dice/called';
import { bonusOf } from './roller';

/** The record line of a roll of a d20 plus backgrounds against a difficulty. */
export interface AttemptEvent extends Event {
  readonly kind: 'attempt';
  /** The d20's face. It is missing where a player called out the total. */
  readonly face?: number;
  readonly bonus: readonly number[];
  readonly total: number;
  readonly difficulty: number;
  readonly outcome: 'success' | 'failure';
}

const OUTCOMES = ['failure', 'success'] as const;
const OUTCOME_TEXT = { failure: msg('failure'), success: msg('success') };

export const D20_FACE = orCalled(
  codec(
    `d20 (?:${INT.pattern})`,
    (text) => INT.read(text.slice(4)),
    (face: number) => `d20 ${face}`,
  ),
);

export const ATTEMPT = line<AttemptEvent>({
  kind: 'attempt',
  template: '[{who} ]{face}{bonus} = {total} vs {difficulty} → {outcome}',
  fields: { who: NAME, face: D20_FACE, bonus: BONUS, total: INT, difficulty: INT, outcome: oneOf(OUTCOMES) },
  text: ({ who, total, difficulty, outcome }) =>
    whose(who, msg('{total} vs {difficulty}: {outcome}', { total, difficulty, outcome: OUTCOME_TEXT[outcome] })),
  tone: ({ outcome }) => (outcome === 'success' ? 'good' : 'bad'),
  draws: oneDie(20),
  recompute(event, earlier) {
    // The difficulty is taken from the earlier line that set it, since the GM may have edited that line.
    const stated: (Event & { value?: number }) | undefined = earlier.find((one) => lineOf(one)?.setsTarget);
    return { ...event, ...judged(totalOf(event), stated?.value ?? event.difficulty) };
  },
  rule: ({ outcome }) => ({
    title: OUTCOME_TEXT[outcome],
    lines: [msg('Meeting the difficulty succeeds. There are no criticals.')],
  }),
});

function judged(total: number, difficulty: number) {
  return { total, difficulty, outcome: total >= difficulty ? 'success' : 'failure' } as const;
}

type D20Roll = Pick<AttemptEvent, 'face' | 'bonus' | 'total'>;

export function totalOf({ face, bonus, total }: D20Roll): number {
  return face === undefined ? total : face + sum(bonus);
}

/** Rolls a d20 and adds the parts, unless one of them is a total that was called out. */
export function rollD20(recorder: Recorder, parts: readonly Part[], call: Call): D20Roll {
  const total = calledIn(parts);
  if (total !== undefined) return { face: undefined, bonus: [], total };
  const face = rollOne(recorder.dice, 20, call);
  return { face, bonus: parts.map(({ value }) => value), total: face + bonusOf(parts) };
}

/** With `named`, the roll's line names the roller, as a record in which several roll must. */
export function rollAttempt(
  recorder: Recorder,
  who: Character,
  parts: readonly Part[],
  difficulty: number,
  named = false,
): AttemptEvent {
  const why = msg('{bonus} against {difficulty}', { bonus: signed(bonusOf(parts)), difficulty });
  const rolled = rollD20(recorder, parts, callFor(who, why));
  const event = ATTEMPT.of({ ...(named && { who: who.name }), ...rolled, ...judged(rolled.total, difficulty) });
  recorder.note(event);
  return event;
}

/** Sums up a group's roll for a lens: the names of those who failed, and then of those who succeeded. */
export function tellOfGroup(
  { events, rules }: Entry,
  lines: readonly Event[],
): { result: Message[]; dice: Die[] } | undefined {
  if (ATTEMPT.all(events).length < 2) return undefined;
  const groups = byOutcome(lines).map(({ outcome, rolls }) =>
    msg('{outcome}: {names}', { outcome: OUTCOME_TEXT[outcome], names: rolls.flatMap(({ who }) => who ?? []) }),
  );
  let roller: string | undefined;
  const rest = lines.flatMap((event) => {
    if (ATTEMPT.is(event)) roller = event.who;
    const text = ATTEMPT.is(event) || isChange(event) ? undefined : eventText(event, rules);
    return text ? [whose(event.who === undefined ? roller : undefined, text)] : [];
  });
  const dice = byOutcome(events)
    .flatMap(({ rolls }) => rolls)
    .flatMap((roll) => diceOf(roll).map((die) => ({ ...die, tone: toneOf(roll) })));
  return { result: [...groups, ...rest], dice };
}

function byOutcome(events: readonly Event[]) {
  return OUTCOMES.map((outcome) => ({
    outcome,
    rolls: ATTEMPT.all(events).filter((roll) => roll.outcome === outcome),
  })).filter(({ rolls }) => rolls.length);
}

/** Gives the forecast, unless a player has called out a total, which leaves no odds to show. */
export function unlessCalled<T>(
  rolls: readonly { readonly parts: readonly Part[] }[],
  forecast: () => T,
): T | undefined {
  return rolls.some(({ parts }) => parts.some(isCalled)) ? undefined : forecast();
}

export function chanceToRoll(need: number): number {
  return Math.min(20, Math.max(0, 21 - need)) / 20;
}

export function attemptResults(chance: number): Chance[] {
  return [
    { name: 'success', chance, tone: 'good' },
    { name: 'failure', chance: 1 - chance, tone: 'bad' },
  ];
}

export interface AttemptOdds {
  readonly name: string;
  readonly bonus: number;
  readonly difficulty: number | Message;
  readonly chance: number;
}

/** The odds for a group in which each makes one attempt. */
export function forecastForEach(each: readonly AttemptOdds[]): Forecast {
  const briefs = each.map(({ name, chance }) => (each.length > 1 ? `${shortName(name)} ` : '') + percent(chance));
  return {
    brief: () => listed(briefs, 8),
    lines: (digits) =>
      each.map(({ name, bonus, difficulty, chance }) => {
        const figures = { name, bonus: signed(bonus), difficulty, chance: percent(chance, digits) };
        return msg('{name}: d20 {bonus} against {difficulty}, {chance}', figures);
      }),
    resultsOfEach: () => each.map(({ name, chance }) => ({ who: name, results: attemptResults(chance) })),
    results: () => (each.length === 1 ? each.flatMap(({ chance }) => attemptResults(chance)) : undefined),
  };
}
