import type { Call } from '../../core/1-languages/dice/dice';
import type { Roll } from '../../core/1-languages/dice/roll';
import { withinLimit } from '../../core/1-languages/limits';
import { rolledLine } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import type { Term } from '../../core/2-model/prompts/action';

/** Reads the term `2 fire` as `fire 2`, with a name and a value. */
export function numberLast(term: Term): Term {
  const [, value, name] = (term.value === undefined && /^(\d{1,6}) (\p{L}.*)$/u.exec(term.name)) || [];
  return name === undefined || term.dice ? term : { name, value: Number(value) };
}

/** Notes a roll, and gives its total as a whole amount of something. */
export function rolledAmount(recorder: Recorder, roll: Roll, call: Call): number {
  const rolled = rolledLine(roll, recorder.dice, call);
  recorder.note(rolled);
  return withinLimit('number', Math.max(0, Math.floor(rolled.total)));
}
