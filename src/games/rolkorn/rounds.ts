import { asKeyword } from '../../core/1-languages/keywords';
import { withinLimit } from '../../core/1-languages/limits';
import { msg, type Message } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import { line } from '../../core/2-model/module/line';
import { given, option, type Question } from '../../core/2-model/module/verb';
import { wholeName, type Action } from '../../core/2-model/prompts/action';
import type { PromptOption } from '../../core/2-model/prompts/form';
import { BEFORE_AFTER } from '../../core/2-model/records/codecs';
import type { Pair } from '../../core/2-model/records/event';
import { oneOf } from '../../core/2-model/records/template';
import { typedTerms, withTerms } from '../../core/3-play/scene/questions';

/** The rounds of a task or a conflict: as a prompt gives them, and as `adjust:` changes them. */

export interface WithRounds extends Action {
  rounds?: number;
}

export const ROUNDS_OPTION: PromptOption<WithRounds> = {
  name: 'rounds',
  example: '3 rounds',
  pattern: String.raw`\d+\s*(?:rounds?|lives|life)(?=\s*(?:[,"]|$))`,
  inName: String.raw`\d+ rounds?$`,
  read(matched, reader, typed) {
    typed.rounds = withinLimit('rounds', parseInt(matched, 10));
    if (!typed.rounds) reader.fail(msg('There must be at least one round.'), reader.tokens.at(-1));
  },
  print: ({ rounds }) => (rounds === undefined ? undefined : `${rounds} ${rounds === 1 ? 'round' : 'rounds'}`),
};

type AdjustedEvent = { kind: 'adjusted'; what: 'difficulty' | 'rounds'; change: Pair };

export const ADJUSTED = line<AdjustedEvent>({
  kind: 'adjusted',
  template: '{what} {change}',
  fields: { what: oneOf(['difficulty', 'rounds']), change: BEFORE_AFTER },
  text({ what, change }) {
    const value = change.join(' → ');
    return what === 'rounds' ? msg('rounds {value}', { value }) : msg('difficulty {value}', { value });
  },
});

/** The lines for terms such as `rounds +2` and `difficulty 15`, given the values as they stand. */
export function adjustments({ who }: Action, values: { rounds: number; difficulty?: number }): AdjustedEvent[] {
  const now = { ...values };
  const words = values.difficulty === undefined ? (['rounds'] as const) : (['rounds', 'difficulty'] as const);
  return given(who[0]?.terms).flatMap((term) => {
    const what = asKeyword(term.name.replace(/^(?:round|lives)$/i, 'rounds'), words);
    if (!what || term.value === undefined) {
      const text = wholeName(term);
      const message = msg('“{text}” cannot be adjusted here. Give a number for: {words}.', { text, words });
      refuse('syntax', message, { culprit: term.name });
    }
    const before = now[what] ?? 0;
    const value = term.value + (term.signed ? before : 0);
    now[what] = what === 'rounds' ? Math.max(0, withinLimit('rounds', value)) : withinLimit('number', value);
    return now[what] === before ? [] : ADJUSTED.of({ what, change: [before, now[what]] });
  });
}

export function adjustQuestion(hasDifficulty: boolean): Question {
  const by = (name: string, value: number, label: Message) =>
    option(label, withTerms('who', { name, value, signed: true }));
  return {
    title: msg('What changes?'),
    options: () => [
      ...[1, 2, -1].map((value) => by('rounds', value, msg('rounds {value}', { value: signed(value) }))),
      ...(hasDifficulty ? [-2, -1, 1, 2] : []).map((value) =>
        by('difficulty', value, msg('difficulty {value}', { value: signed(value) })),
      ),
    ],
    typed: typedTerms('who', msg('Pick one, or type: rounds +2, difficulty 15')),
  };
}
