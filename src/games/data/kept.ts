import type { Character } from '../../core/2-model/campaign/campaign';
import type { Recorder } from '../../core/2-model/module/verb';
import type { Term } from '../../core/2-model/prompts/action';
import { sheetValue } from '../../core/3-play/scene/values';
import { keepValues, type KeptValue } from '../../tools/dice/missing';
import { setMaxHealth } from '../../tools/health/harm';
import { healthOf } from '../../tools/health/sheet';
import { kinOf } from '../../tools/set/meter';
import { MoveAttempt } from './attempt';
import type { Intent } from './intent';
import { typedFor } from './opposition';
import { bonusInputs } from './questions';
import { definitionOf, isHealth } from './values';
import { writtenOn } from './written';

/** The values that a move's prompt supplies, and that are kept so that the GM is never asked for them again. */

/** What the prompt says of someone's values that is worth keeping, so that the GM is never asked for it. */
export function saidValues(
  { who, request }: MoveAttempt,
  { action }: Intent,
  foe: Character | undefined,
  foeTerms: readonly Term[],
): KeptValue[] {
  const { inputs, rules, game } = request;
  const ofFoe = (foe ? typedFor(foe, foeTerms, rules) : []).filter(({ who: whose, name }) => {
    const value = definitionOf(whose, name, game)?.value;
    return !sheetValue(whose, name) && (value ? value.asks : whose.path === undefined && !isHealth(name));
  });
  // A hero's weapon may be improvised, so it is kept only when the GM was asked. An action's numbers are never kept.
  const own = [...(who.path === undefined && !action ? inputs : [])].flatMap(([input, amount]) =>
    (input.asks ?? bonusInputs(rules).includes(input)) &&
    !writtenOn(who, input) &&
    !(request.stats.length && !input.asks)
      ? { who, name: input.name, amount }
      : [],
  );
  return [...own, ...ofFoe];
}

export function keepAll(recorder: Recorder, values: readonly KeptValue[]): void {
  keepValues(
    recorder,
    values.filter(({ name }) => !isHealth(name)),
  );
  for (const value of values) if (isHealth(value.name)) keepHealth(recorder, value);
}

/** The GM's answer is the health that someone has left. Others of the same kind get that much when unhurt. */
function keepHealth(recorder: Recorder, { who, amount }: KeptValue): void {
  const full = Math.max(1, Number(amount) + healthOf(who).taken);
  for (const one of kinOf(recorder.world, who))
    if (healthOf(recorder.now(one)).now === undefined) setMaxHealth(recorder, one, full);
}
