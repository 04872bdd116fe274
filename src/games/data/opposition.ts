import { nameKey } from '../../core/1-languages/formulas/formula';
import { msg } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { option, Unanswered, type Question } from '../../core/2-model/module/verb';
import type { Term } from '../../core/2-model/prompts/action';
import { readTerms } from '../../core/2-model/prompts/prompt';
import { withTerms } from '../../core/3-play/scene/questions';
import { withValues, type KeptValue } from '../../tools/dice/missing';
import { wantedNumber } from '../../tools/set/meter';
import { sumOfAmounts, type Opposition } from './attempt';
import { diceUse, needsOf, type MoveRules } from './game';
import { offeredStats, statLabel, withLastTerms } from './questions';
import { fullName, readRequest, type MoveRequest } from './request';
import { definitionOf } from './values';
import { writtenOn } from './written';

/** What a move is rolled against: a number, a foe's value, or the foe's own roll. */

/** The move needs a target, and has no rule by which a foe gives one. */
export function isContest(rules: MoveRules): boolean {
  const { target, foeOrNumber, aimed } = needsOf(rules);
  return target && !foeOrNumber && !(aimed && rules.target);
}

/** The values of `vs Guard (ac 12)`. In a contest those brackets say what the foe rolls with. */
export function typedFor(foe: Character, typed: readonly Term[], rules: MoveRules): KeptValue[] {
  const terms = isContest(rules) && !needsOf(rules).aimed ? [] : typed;
  return terms
    .filter((term) => !isContest(rules) || (!isTarget(term) && term.name && (term.dice ?? term.value) !== undefined))
    .map((term) => {
      const value = definitionOf(foe, term.name)?.value;
      const name = (value && (writtenOn(foe, value) ?? value).name) ?? term.name;
      return { who: foe, name, amount: term.dice ?? wantedNumber({ ...term, signed: false }, 0) };
    });
}

const isTarget = ({ name }: Term) => ['target', 'dc'].includes(nameKey(name));

export function oppositionOf(foe: Character, terms: readonly Term[], request: MoveRequest): Opposition {
  const { rules, move } = request;
  const typed = withValues(foe, typedFor(foe, terms, rules));
  if (!isContest(rules)) return { foe: typed };
  const number = terms.find((term) => isTarget(term) || (!term.name && !term.signed))?.value;
  if (number !== undefined) return { foe: typed, against: number };
  if (!terms.length || !contestDice(move.rules)) throw new Unanswered(contestQuestion(foe, request));
  const own = readRequest(foe, [{ name: fullName(request, foe.setting) }, ...terms]);
  return { foe: typed, against: sumOfAmounts([contestDice(own.rules) ?? 0, ...own.stats, ...own.bonuses]) };
}

/** A foe can answer with the same dice only where the total is those dice and a stat. */
function contestDice(rules: MoveRules): string | undefined {
  return rules.total || diceUse(rules).length ? undefined : rules.dice?.map(({ text }) => text).join('+');
}

/** Asked where something hangs on a roll that has no target. */
export function numberToReach(): Question {
  return {
    title: msg('Against what?'),
    options: () => [],
    typed: { hint: msg('Type a number'), read: (text) => withLastTerms(...readTerms(`dc ${text}`)) },
  };
}

function contestQuestion(foe: Character, request: MoveRequest): Question {
  const rolls = contestDice(request.move.rules) !== undefined;
  return {
    title: rolls ? msg('What does {name} roll with?', { name: foe.name }) : msg('Against what?'),
    options: () =>
      (rolls ? offeredStats(foe, request) : []).map((stat) =>
        option(statLabel(stat), withTerms('targets', { name: stat.name })),
      ),
    typed: {
      hint: rolls ? msg('Pick one, or type a bonus (+4) or the number to reach (14)') : msg('Type a number'),
      read: (text) => withTerms('targets', ...readTerms(/^\s*\d+\s*$/.test(text) ? `target ${text}` : text, true)),
    },
  };
}
