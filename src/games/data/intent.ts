import { cached } from '../../core/1-languages/cached';
import { msg } from '../../core/1-languages/message';
import { orRefusal, Refusal, refuse, unlessRefused, type Fault } from '../../core/1-languages/problem';
import type { Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Term } from '../../core/2-model/prompts/action';
import { readTerms } from '../../core/2-model/prompts/prompt';
import { refuseAt } from '../../core/3-play/scene/values';
import { blockEntries } from './blocks';
import { findNamed, needsOf, type GameMove } from './game';
import { isHarmful, leading, payloadWord, readPayload, termText, type Payload } from './payload';
import { apart, findMove, noSuchMove, readRequest } from './request';
import { usesOf } from './uses';
import { ACTIONS, valuesNamed } from './written';

/** What someone's brackets ask for, once a sheet's action has been put in the place of its name. */

/** The brackets of a prompt, kept on a sheet under a name. */
export interface SheetAction {
  readonly name: string;
  readonly item: Item;
}

/** The actions under a sheet's `actions`, and the actions that its stat block prints. */
export const actionsOf = cached((who: Character): SheetAction[] => [
  ...(valuesNamed(who, ACTIONS).find(({ path }) => path.length === 1)?.item.pairs ?? []).map(({ key, value }) => ({
    name: key,
    item: value,
  })),
  ...blockEntries(who).flatMap(({ actions }) => actions),
]);

export function actionIn(who: Character, [first]: readonly Term[]): SheetAction | undefined {
  return first && actionsOf(who).length ? findNamed(actionsOf(who), termText(first)) : undefined;
}

export interface Intent {
  readonly user: Character;
  readonly action?: SheetAction;
  /** Missing for an action that takes effect without a roll. */
  readonly found?: GameMove;
  /** The terms for the move, its name first. */
  readonly terms: readonly Term[];
  /** The action's own bonuses. They always count, so a record does not repeat them. */
  readonly unstated: readonly Term[];
  readonly payload: Payload;
  /** The terms that say what the action does and costs, as a record states them. */
  readonly stated: readonly Term[];
  /** The people after `vs` make the roll, and not whoever uses the action. */
  readonly isForced: boolean;
}

export function readIntent(user: Character, typed: readonly Term[], hasTargets: boolean): Intent {
  const action = actionIn(user, typed);
  const own = action ? actionTerms(user, action) : [];
  const said = action ? typed.slice(1) : typed;
  const found =
    findMove(user.setting, action ? own.slice(0, 1) : said) ?? (action ? undefined : noSuchMove(user.setting, said));
  const slot = (term: Term) => slotOf(term, user, found);
  const others = (terms: readonly Term[]) => terms.filter((term) => term !== found?.term);
  // A term in the prompt replaces the action's term of the same kind, as when a spell is cast at a higher level.
  const kept = others(own).filter((term) => !slot(term) || !said.some((other) => slot(other) === slot(term)));
  const [adding, stated] = [kept.filter((term) => !slot(term)), [...kept.filter(slot), ...others(said)]];
  const isPayload = (term: Term) => payloadWord(term, user, found?.move) !== undefined;
  const payload = readPayload([...adding, ...stated], user, found?.move);
  const [type] = action && payload.damage ? (readPayload(own, user, found?.move).damage ?? []) : [];
  payload.damage &&= payload.damage.map((part) => ({ ...part, type: part.type ?? type?.type }));
  const namesake = action && findNamed(usesOf(user), action.name);
  if (namesake && !payload.spends.length) payload.spends.push({ name: namesake.name, count: 1 });
  const terms = stated.filter((term) => !isPayload(term));
  const unstated = adding.filter((term) => !isPayload(term));
  const [stray] = found ? [] : [...terms, ...unstated];
  if (stray) noSuchMove(user.setting, [stray]);
  const needs = found && needsOf(found.move.rules);
  if (found && isHarmful(payload) && !needs?.resists && !found.move.rules.results?.some(({ deals }) => deals))
    refuse('illegal', msg('“{name}” deals no damage, and gives no status.', { name: found.move.name }));
  const isForced =
    Boolean(needs?.resists) &&
    !payload.isOnSelf &&
    (hasTargets || action !== undefined) &&
    (isHarmful(payload) || payload.dc !== undefined);
  return {
    user,
    action,
    found,
    terms: found ? [found.term, ...terms] : [],
    unstated,
    payload,
    stated: stated.filter(isPayload),
    isForced,
  };
}

function actionTerms(who: Character, { item }: SheetAction): Term[] {
  const text = item.text ?? item.items?.map((one) => one.text).join(', ') ?? '';
  const terms = orRefusal(() => readTerms(text, 'typed').flatMap((term) => apart(who.setting, term)));
  if (!(terms instanceof Refusal) && terms.length) return terms;
  const message =
    terms instanceof Refusal
      ? terms.problem.message
      : msg('Write what goes in a prompt’s brackets: “Attack, to hit +5, damage d8+3”.');
  return refuseAt(who, { from: item.from, to: item.to, severity: 'error', message });
}

/** A term's kind. Terms of one kind replace each other. Terms with no kind, such as bonuses, add up. */
function slotOf(term: Term, who: Character, found: GameMove | undefined): string | undefined {
  const word = payloadWord(term, who, found?.move)?.word;
  if (word) return ['damage', 'heal', 'dc', 'spends'].includes(word) ? word : undefined;
  if (!found) return undefined;
  const part =
    findNamed(found.move.options, termText(term)) ?? leading(found.move.rules.inputs ?? [], termText(term))?.one;
  const kind = findNamed(found.game.values, term.name)?.kind;
  return part?.name ?? (kind === 'stat' || kind === 'skill' ? 'stat' : undefined);
}

/** The actions that can be played. An action with a fault is marked on its sheet. */
export const intentsOf = cached((who: Character): Intent[] =>
  actionsOf(who).flatMap((one) => unlessRefused(() => readIntent(who, [{ name: one.name }], false)) ?? []),
);

export function isAttack({ found, isForced }: Intent): boolean {
  return !isForced && found !== undefined && needsOf(found.move.rules).aimed;
}

export function actionFaults(who: Character): Fault[] {
  return actionsOf(who).flatMap((action) => {
    const read = orRefusal(() => {
      const { found, terms, unstated } = readIntent(who, [{ name: action.name }], false);
      return found && readRequest(who, terms, { unstated });
    });
    // A value that will be asked for is no fault.
    if (!(read instanceof Refusal) || read.problem.code === 'incomplete') return [];
    const { from, to } = action.item;
    return { from, to, severity: 'warning', message: read.problem.message };
  });
}
