import { cached } from '../../core/1-languages/cached';
import { rollOne } from '../../core/1-languages/dice/dice';
import { onD4 } from '../../core/1-languages/dice/rows';
import { asKeyword } from '../../core/1-languages/keywords';
import { msg, word } from '../../core/1-languages/message';
import { fold, nearest } from '../../core/1-languages/names';
import { signed } from '../../core/1-languages/text';
import { line, oneDie } from '../../core/2-model/module/line';
import type { Carried } from '../../core/2-model/module/thread-kind';
import { given, option, type Question, type Verb } from '../../core/2-model/module/verb';
import { suggestion } from '../../core/2-model/module/views';
import type { Scene } from '../../core/2-model/module/world';
import { INT, SIGNED } from '../../core/2-model/records/codecs';
import type { Event } from '../../core/2-model/records/event';
import { oneOf } from '../../core/2-model/records/template';
import { unknown } from '../../core/3-play/scene/cast';

export const SITUATIONS = ['Danger', 'Complications', 'Neutral', 'Fortune'] as const;
export type SituationName = (typeof SITUATIONS)[number];

/** What a Situation adds to the difficulty of each task that begins under it. */
const SITUATION_SHIFT = { Danger: +5, Complications: +3, Neutral: 0, Fortune: -3 } as const;

export const SITUATION_MEANINGS = {
  Danger: msg('A real threat: new tasks are much harder.'),
  Complications: msg('Something is in the way: new tasks are harder.'),
  Neutral: msg('Nothing helps, and nothing hinders.'),
  Fortune: msg('Luck is with the heroes: new tasks are easier.'),
};

const TONES = { Danger: 'bad', Complications: 'mixed', Neutral: 'plain', Fortune: 'good' } as const;

/** The name under which records read and write the Situation, for Undo and Correct. */
export const SITUATION_KEY = 'the Situation';

export interface SituationEvent extends Event {
  readonly kind: 'situation';
  readonly face?: number;
  readonly name: SituationName;
  readonly shift: number;
}

export const SITUATION = line<SituationEvent>({
  kind: 'situation',
  template: '[d4 {face} → ]{name}, difficulty {shift}',
  fields: { face: INT, name: oneOf(SITUATIONS), shift: SIGNED },
  text: ({ name, shift }) => msg('{name}, difficulty {shift}', { name: word(name), shift: signed(shift) }),
  tone: ({ name }) => TONES[name],
  draws: oneDie(4),
  recompute(event) {
    const name = event.face === undefined ? event.name : onD4(SITUATIONS, event.face);
    return { ...event, name, shift: SITUATION_SHIFT[name] };
  },
  rule: ({ name }) => ({
    title: word(name),
    lines: [
      msg('New tasks are at difficulty {shift} until the next Situation.', { shift: signed(SITUATION_SHIFT[name]) }),
    ],
  }),
  touches: () => ({ writes: [SITUATION_KEY] }),
});

interface InForce {
  readonly situation?: { readonly name: SituationName; readonly shift: number; readonly number: number };
  /** The number of a newer Situation that cannot be read. */
  readonly lost?: number;
}

export const situationIn = cached(({ entries }: Scene): InForce => {
  let found: InForce = {};
  for (const { number, action: played, events, faulty } of entries) {
    const event = events.findLast(SITUATION.is);
    if (event) found = { situation: { name: event.name, shift: event.shift, number } };
    else if (faulty && (played?.verb === 'situation' || played?.subject === 'situation'))
      found = { ...found, lost: number };
  }
  return found;
});

export function carrySituation(scene: Scene): Carried[] {
  const { situation } = situationIn(scene);
  if (!situation) return [];
  const { number, name, shift } = situation;
  return [{ from: number, action: { who: [{ name: 'situation' }] }, events: [SITUATION.of({ name, shift })] }];
}

export const rollSituationVerb: Verb = {
  word: 'roll',
  takes: ({ subject = '' }) => fold(subject) === 'situation',
  form: { subject: true },
  about: msg('Situation'),
  commands: [{ name: 'rollSituation', title: msg('Roll Situation'), start: { subject: 'situation' } }],
  title: () => msg('Situation'),
  isUnmistakable: () => true,
  isWhole: (events) => events.length > 0,
  plan: (typed) => ({
    action: { ...typed, subject: 'situation' },
    resolve(recorder) {
      const face = rollOne(recorder.dice, 4, { why: msg('Situation') });
      const name = onD4(SITUATIONS, face);
      recorder.note(SITUATION.of({ face, name, shift: SITUATION_SHIFT[name] }));
    },
  }),
  suggest: { subject: () => [suggestion('value', 'situation')] },
};

export const situationVerb: Verb = {
  word: 'situation',
  form: { subject: true },
  about: msg('decree a Situation'),
  commands: [{ name: 'setSituation', title: msg('Set Situation…') }],
  title: () => msg('Situation'),
  isUnmistakable: ({ subject = '' }) => asKeyword(subject, SITUATIONS) !== undefined,
  isWhole: (events) => events.some(SITUATION.is),
  ask: ({ subject }) => (subject === undefined ? whichSituation() : undefined),
  plan(typed) {
    const text = given(typed.subject);
    const name =
      asKeyword(text, SITUATIONS) ??
      unknown(msg('“{text}” is not one of: {words}.', { text, words: SITUATIONS }), text, nearest(text, SITUATIONS));
    return {
      action: { ...typed, subject: name },
      resolve: (recorder) => recorder.note(SITUATION.of({ name, shift: SITUATION_SHIFT[name] })),
    };
  },
  suggest: { subject: () => SITUATIONS.map((name) => suggestion('value', name)) },
};

function whichSituation(): Question {
  return {
    title: msg('Which Situation?'),
    options: () =>
      SITUATIONS.map((name) =>
        option(name, (before) => ({ ...before, subject: name }), {
          description: msg('difficulty {value}', { value: signed(SITUATION_SHIFT[name]) }),
        }),
      ),
  };
}
