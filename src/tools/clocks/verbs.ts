import { keyword } from '../../core/1-languages/keywords';
import { literal, msg } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { isCast } from '../../core/2-model/cards/phrases';
import { forbid, given, option, type Question, type Verb } from '../../core/2-model/module/verb';
import { suggestion } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { actorWith, flagged, type Action, type Term } from '../../core/2-model/prompts/action';
import { readActor } from '../../core/2-model/prompts/prompt';
import type { Rules } from '../../core/2-model/rules';
import { typedTerms, withActor, withTerms } from '../../core/3-play/scene/questions';
import { numberLast } from '../dice/amounts';
import { setMeter, withinBounds } from '../set/meter';
import { CLOCK, clockMeter, clockNamed, clocksFile, clocksIn, dialText, MOST_SEGMENTS, type Clock } from './file';
import { hasClocks, revealingClock, suggestClocks } from './help';

const USUAL_SEGMENTS = [4, 6, 8, 10, 12];

/** The prompt as its record states it. Every change to a secret clock is a secret record. */
function aboutClock(typed: Action, { name, secret }: Clock, term?: Term): Action {
  return { ...(secret ? flagged(typed, 'secret') : typed), who: [term ? actorWith(name, term) : { name }] };
}

export const clockVerb: Verb = {
  word: 'clock',
  form: { who: 'one' },
  about: msg('start a clock'),
  commands: [{ name: 'clock', title: msg('Start Clock…') }],
  title: (typed) => (isCast(typed) ? msg('Clock: {name}', { name: typed.who[0]?.name ?? '' }) : msg('Clock')),
  isUnmistakable: ({ who: [clock] }) => Boolean(clock?.name) && clock?.terms?.[0]?.value !== undefined,
  ask({ who: [clock] }, world) {
    if (!clock?.name) return nameQuestion(world.campaign.rules);
    return clock.terms?.length ? undefined : SIZE_QUESTION;
  },
  plan(typed, world) {
    const { name: wanted, terms } = given(typed.who[0]);
    const [size, another] = given(terms).map(numberLast);
    const segments = size?.value;
    if (segments === undefined || another || !/^(?:segments?)?$/i.test(size?.name ?? ''))
      refuse('syntax', msg('A clock takes its number of segments, as in “Alarm (6)”.'));
    if (segments < 1 || segments > MOST_SEGMENTS)
      refuse(
        'limit',
        msg('{text} is outside the limits: {min} to {max}.', { text: segments, min: 1, max: MOST_SEGMENTS }),
      );
    const running = clocksIn(world.campaign).find((clock) => keyword(clock.name) === keyword(wanted));
    const name = running?.name ?? wanted;
    if (running) forbid(typed, msg('{name} is already running. Overrule to change its size or secrecy.', { name }));
    const clock = {
      name,
      segments,
      filled: Math.min(segments, running?.filled ?? 0),
      secret: typed.flags.includes('secret'),
    };
    const meter = clockMeter(world.campaign, clock);
    return {
      action: aboutClock(typed, clock, { name: '', value: segments }),
      resolve: (recorder) => setMeter(recorder, meter, clock.filled),
    };
  },
  revealing: revealingClock,
  suggest: { who: () => [], terms: () => USUAL_SEGMENTS.map((count) => suggestion('value', String(count))) },
};

const nameQuestion = (rules: Rules): Question => ({
  title: msg('What does the clock count towards?'),
  options: () => [],
  typed: { hint: msg('Such as Alarm, or Rising tide (8)'), read: (text) => withActor('who', readActor(text, rules)) },
});

const SIZE_QUESTION: Question = {
  title: msg('How many segments?'),
  options: () => USUAL_SEGMENTS.map((value) => option(String(value), withTerms('who', { name: '', value }))),
  typed: typedTerms('who', msg('Pick one, or type a number')),
};

export const tickVerb: Verb = {
  word: 'tick',
  form: { who: 'one' },
  about: msg('fill or clear a clock’s segments'),
  commands: [{ name: 'tick', title: msg('Tick Clock…') }],
  isOffered: hasClocks,
  title: (typed) => (isCast(typed) ? msg('Tick: {name}', { name: typed.who[0]?.name ?? '' }) : msg('Tick')),
  isUnmistakable: ({ who: [clock] }) => Boolean(clock?.name && clock.terms?.[0]?.signed),
  ask: (typed, world) => (isCast(typed) ? undefined : whichClock(world)),
  plan(typed, world) {
    const { name, terms = [] } = given(typed.who[0]);
    const clock = clockNamed(world.campaign, name);
    const [{ name: how, value } = { name: '', value: 1 }, another] = terms;
    if (value === undefined || another || !/^(?:to)?$/i.test(how))
      refuse('syntax', msg('A tick is “(+2)”, “(-1)” or “(to 3)”.'));
    const meter = clockMeter(world.campaign, clock);
    const filled = withinBounds(meter, value + (how ? 0 : clock.filled));
    const outlook = msg('{before} → {after}', { before: clock.filled, after: dialText({ ...clock, filled }) });
    return {
      action: aboutClock(typed, clock, how ? { name: 'to', value } : { name: '', value, signed: true }),
      resolve: (recorder) => setMeter(recorder, meter, filled),
      forecast: { brief: () => outlook, lines: () => [outlook] },
    };
  },
  revealing: revealingClock,
  suggest: { who: suggestClocks, terms: () => ['+1', '+2', '-1', 'to'].map((text) => suggestion('value', text)) },
};

function whichClock({ campaign }: World): Question {
  clocksFile(campaign);
  if (!hasClocks(campaign)) refuse('no-record', msg('No clock is running. Start one, as in “clock: Alarm (6)”.'));
  return {
    title: msg('Which clock?'),
    options: () => clocksIn(campaign).map(({ name }) => option(literal(name), withActor('who', { name }))),
  };
}

/** `end: Alarm` removes a clock. `end: #3`, with a number, is the verb that ends a thread. */
export const endClockVerb: Verb = {
  word: 'end',
  takes: isCast,
  form: { who: 'one' },
  about: msg('remove a clock'),
  isOffered: hasClocks,
  title: ({ who }) => msg('End: {name}', { name: who[0]?.name ?? '' }),
  plan(typed, world) {
    if (typed.ref !== undefined) refuse('syntax', msg('“end:” takes a number or the name of a clock, not both.'));
    const clock = clockNamed(world.campaign, given(typed.who[0]).name);
    return {
      action: aboutClock(typed, clock),
      resolve: (recorder) => recorder.set(clocksFile(world.campaign), { field: CLOCK, key: clock.name }, null),
    };
  },
  suggest: { subject: suggestClocks },
};
