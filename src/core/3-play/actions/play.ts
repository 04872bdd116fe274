import type { Dice } from '../../1-languages/dice/dice';
import { msg } from '../../1-languages/message';
import { orRefusal, Refusal, refuse, type Problem } from '../../1-languages/problem';
import { onlyRestates } from '../../2-model/campaign/field';
import {
  AFTER_ACTION,
  OPTION_CHECKS,
  Recorder,
  Unanswered,
  verbFor,
  type Chance,
  type Plan,
  type Question,
  type Verb,
} from '../../2-model/module/verb';
import { lastOf, type Scene, type World } from '../../2-model/module/world';
import type { Action } from '../../2-model/prompts/action';
import { inEnglish } from '../../2-model/prompts/english';
import { printPrompt } from '../../2-model/prompts/print';
import type { Event } from '../../2-model/records/event';
import type { Rules } from '../../2-model/rules';

export interface Outcome {
  readonly kind: 'outcome';
  readonly rules: Rules;
  readonly action: Action;
  readonly events: readonly Event[];
  /** Where each change to a sheet belongs. Any other change is to a participant in the note. */
  readonly places: Recorder['places'];
}

export interface Asked {
  readonly kind: 'question';
  readonly question: Question;
}

interface Refused {
  readonly kind: 'problem';
  readonly problem: Problem;
}

export type Prepared = { readonly kind: 'plan'; readonly plan: Plan } | Asked | Refused;

interface Circumstance {
  /** Whether the GM is there to answer a question that has a default. A macro takes the default. */
  readonly asks?: boolean;
  readonly isMacro?: boolean;
  /** The thread's last record when the step was offered, by which a double click is noticed and refused. */
  readonly follows?: number;
}

/** Checks an action without rolling. Lenses, hovers, pickers and diagnostics all look through this. */
export function prepare(action: Action, world: World, circumstance: Circumstance = {}): Prepared {
  const result = orRefusal(() => planOrAsk(action, world, circumstance));
  if (!(result instanceof Refusal)) return result;
  if (result instanceof Unanswered) {
    const { question } = result;
    if (!circumstance.isMacro || !question.forMacro) return { kind: 'question', question };
    return prepare(question.forMacro(action), world, circumstance);
  }
  const { culprit } = result.problem;
  // The screen shows the games' words in Russian too, so a prompt may use the Russian words.
  const retries = inEnglish(action, culprit).map((other) => prepare(other, world, circumstance));
  // If the English word fails too, the refusal names the Russian word that was typed.
  const isOtherFault = ({ code, culprit: word }: Problem) =>
    !['unknown-name', 'syntax'].includes(code) ||
    (word !== undefined && printPrompt(action, world.campaign.rules).includes(word));
  const better =
    retries.find(({ kind }) => kind !== 'problem') ??
    retries.find((retry) => retry.kind === 'problem' && isOtherFault(retry.problem));
  return better ?? { kind: 'problem', problem: result.problem };
}

function planOrAsk(action: Action, world: World, { asks, follows }: Circumstance): Prepared {
  if (world.campaign.problem) throw new Refusal(world.campaign.problem);
  const verb = verbFor(action, world.campaign.rules);
  if (follows !== undefined && isStale(action, verb, world.scene, follows))
    refuse('stale', msg('That step has already been taken.'));
  for (const check of OPTION_CHECKS.all(world.campaign.rules)) check(action, world);
  const question = verb.ask?.(action, world);
  return question && (asks || !question.optional)
    ? { kind: 'question', question }
    : { kind: 'plan', plan: verb.plan(action, world) };
}

function isStale({ ref }: Action, verb: Verb, scene: Scene, follows: number): boolean {
  if (verb.settles === 'one' && scene.entries.some((entry) => entry.ref === ref && entry.number > follows)) return true;
  const thread = ref === undefined ? scene.ongoing : scene.threadOf.get(ref);
  return thread !== undefined && lastOf(thread) !== follows;
}

export function resolve(plan: Plan, world: World, dice: Dice): Outcome {
  const recorder = new Recorder(world, dice, plan.action);
  plan.resolve(recorder);
  const { rules } = world.campaign;
  for (const after of AFTER_ACTION.all(rules)) after(recorder);
  return { kind: 'outcome', rules, action: plan.action, events: recorder.events, places: recorder.places };
}

export function play(action: Action, world: World, dice: Dice, circumstance?: Circumstance): Outcome | Asked | Refused {
  const prepared = prepare(action, world, circumstance);
  if (prepared.kind !== 'plan') return prepared;
  const outcome = orRefusal(() => resolve(prepared.plan, world, dice));
  if (outcome instanceof Refusal) return { kind: 'problem', problem: outcome.problem };
  return prepared.plan.needsNoLines || !outcome.events.every((event) => onlyRestates(event, world.campaign.rules))
    ? outcome
    : { kind: 'problem', problem: { code: 'unchanged', message: msg('That changes nothing, so it is not recorded.') } };
}

/** Every way that a prompt may come out, for `rollbook.odds`. Where several roll, each result says whose it is. */
export function oddsOf(action: Action, world: World): { name: string; chance: number; who?: string }[] {
  const prepared = prepare(action, world, { isMacro: true });
  if (prepared.kind === 'problem') throw new Refusal(prepared.problem);
  if (prepared.kind === 'question')
    refuse('incomplete', msg('The prompt leaves this out: {question}', { question: prepared.question.title }));
  const { forecast } = prepared.plan;
  const plain = ({ name, chance }: Chance) => ({ name, chance });
  return (
    forecast?.results?.()?.map(plain) ??
    forecast?.resultsOfEach?.().flatMap(({ who, results }) => results.map((one) => ({ ...plain(one), who }))) ??
    refuse('unsupported', msg('This prompt has no odds.'))
  );
}
