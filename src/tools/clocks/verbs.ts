import { keyword } from '../../core/1-languages/keywords';
import { outsideLimits } from '../../core/1-languages/limits';
import { literal, msg } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import { isCast } from '../../core/2-model/cards/phrases';
import { forbid, given, option, type Verb } from '../../core/2-model/module/verb';
import { suggestion } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith, flagged, type Action, type Term } from '../../core/2-model/prompts/action';
import { readActor } from '../../core/2-model/prompts/prompt';
import { printName } from '../../core/2-model/prompts/syntax';
import { typedTerms, withActor, withTerms } from '../../core/3-play/scene/questions';
import { numberLast } from '../dice/amounts';
import { setMeter, withinBounds } from '../set/meter';
import { CLOCK, clockMeter, clockNamed, clocksFile, clocksIn, dialText, MOST_SEGMENTS, type Clock } from './file';

const USUAL_SEGMENTS = [4, 6, 8, 10, 12];

const hasClocks = (campaign: Campaign) => clocksIn(campaign).length > 0;

const suggestClocks = ({ campaign }: World) =>
  clocksIn(campaign).map((one) => suggestion('name', one.name, dialText(one), printName(one.name, campaign.rules)));

/** The prompt as its record states it. Every change to a secret clock is a secret record. */
function aboutClock(typed: Action, { name, secret }: Clock, term?: Term): Action {
  return { ...(secret ? flagged(typed, 'secret') : typed), who: [term ? actorWith(name, term) : { name }] };
}

/** The action that reveals a secret clock, by starting it again in the open with the same segments filled. */
function revealing({ who }: Action, campaign: Campaign): Action | undefined {
  const one = clocksIn(campaign).find(({ name, secret }) => secret && sameName(name, who[0]?.name ?? ''));
  return one && action('clock', { who: [actorWith(one.name, { name: '', value: one.segments })], flags: ['overrule'] });
}

const start: Verb = {
  word: 'clock',
  form: { who: 'one' },
  about: msg('start a clock'),
  commands: [{ name: 'clock', title: msg('Start Clock…') }],
  title: ({ who: [clock] }) => (clock?.name ? msg('Clock: {name}', { name: clock.name }) : msg('Clock')),
  isUnmistakable: ({ who: [clock] }) => Boolean(clock?.name) && clock?.terms?.[0]?.value !== undefined,
  ask({ who: [clock] }, { campaign }) {
    if (!clock?.name) {
      const read = (text: string) => withActor('who', readActor(text, campaign.rules));
      const typed = { hint: msg('Such as Alarm, or Rising tide (8)'), read };
      return { title: msg('What does the clock count towards?'), options: () => [], typed };
    }
    const options = () => USUAL_SEGMENTS.map((value) => option(String(value), withTerms('who', { name: '', value })));
    const typed = typedTerms('who', msg('Pick one, or type a number'));
    return clock.terms?.length ? undefined : { title: msg('How many segments?'), options, typed };
  },
  plan(typed, { campaign }) {
    const { name: wanted, terms } = given(typed.who[0]);
    const [size, another] = given(terms).map(numberLast);
    const segments = size?.value;
    if (segments === undefined || another || !/^(?:segments?)?$/i.test(size?.name ?? ''))
      refuse('syntax', msg('A clock takes its number of segments, as in “Alarm (6)”.'));
    if (segments < 1 || segments > MOST_SEGMENTS) refuse('limit', outsideLimits(segments, 1, MOST_SEGMENTS));
    const running = clocksIn(campaign).find((clock) => keyword(clock.name) === keyword(wanted));
    const { name = wanted, filled = 0 } = running ?? {};
    if (running) forbid(typed, msg('{name} is already running. Overrule to change its size or secrecy.', { name }));
    const clock = { name, segments, filled: Math.min(segments, filled), secret: typed.flags.includes('secret') };
    const meter = clockMeter(campaign, clock);
    return {
      action: aboutClock(typed, clock, { name: '', value: segments }),
      resolve: (recorder) => setMeter(recorder, meter, clock.filled),
    };
  },
  revealing,
  suggest: { who: () => [], terms: () => USUAL_SEGMENTS.map((count) => suggestion('value', String(count))) },
};

const tick: Verb = {
  word: 'tick',
  form: { who: 'one' },
  about: msg('fill or clear a clock’s segments'),
  commands: [{ name: 'tick', title: msg('Tick Clock…') }],
  isOffered: hasClocks,
  title: ({ who: [clock] }) => (clock?.name ? msg('Tick: {name}', { name: clock.name }) : msg('Tick')),
  isUnmistakable: ({ who: [clock] }) => Boolean(clock?.name && clock.terms?.[0]?.signed),
  ask(typed, { campaign }) {
    if (isCast(typed)) return undefined;
    // This refuses a broken `clocks.yaml` with its fault, before the next line can say that there are no clocks.
    clocksFile(campaign);
    if (!hasClocks(campaign)) refuse('no-record', msg('No clock is running. Start one, as in “clock: Alarm (6)”.'));
    const options = () => clocksIn(campaign).map(({ name }) => option(literal(name), withActor('who', { name })));
    return { title: msg('Which clock?'), options };
  },
  plan(typed, { campaign }) {
    const { name, terms = [] } = given(typed.who[0]);
    const clock = clockNamed(campaign, name);
    const [{ name: how, value } = { name: '', value: 1 }, another] = terms;
    if (value === undefined || another || !/^(?:to)?$/i.test(how))
      refuse('syntax', msg('A tick is “(+2)”, “(-1)” or “(to 3)”.'));
    const meter = clockMeter(campaign, clock);
    const filled = withinBounds(meter, value + (how ? 0 : clock.filled));
    const outlook = msg('{before} → {after}', { before: clock.filled, after: dialText({ ...clock, filled }) });
    return {
      action: aboutClock(typed, clock, how ? { name: 'to', value } : { name: '', value, signed: true }),
      resolve: (recorder) => setMeter(recorder, meter, filled),
      forecast: { brief: () => outlook, lines: () => [outlook] },
    };
  },
  revealing,
  suggest: { who: suggestClocks, terms: () => ['+1', '+2', '-1', 'to'].map((text) => suggestion('value', text)) },
};

/** `end: Alarm` removes a clock. `end: #3`, with a number, is the verb that ends a thread. */
const end: Verb = {
  word: 'end',
  takes: isCast,
  form: { who: 'one' },
  about: msg('remove a clock'),
  isOffered: hasClocks,
  title: ({ who }) => msg('End: {name}', { name: who[0]?.name ?? '' }),
  plan(typed, { campaign }) {
    if (typed.ref !== undefined) refuse('syntax', msg('“end:” takes a number or the name of a clock, not both.'));
    const clock = clockNamed(campaign, given(typed.who[0]).name);
    return {
      action: aboutClock(typed, clock),
      resolve: (recorder) => recorder.set(clocksFile(campaign), { field: CLOCK, key: clock.name }, null),
    };
  },
  suggest: { subject: suggestClocks },
};

export const CLOCK_VERBS = [start, tick, end];
