import { nameKey } from '../../core/1-languages/formulas/formula';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Term } from '../../core/2-model/prompts/action';
import { isDown } from '../../tools/health/sheet';
import { cancelledBy, findNamed, sound, type DataGame, type GameMove, type Move, type MoveOption } from './game';
import { termText } from './payload';
import { sourceOf } from './values';

/** What the statuses of a roller and their foe add to a move. */

/** One term that a status gives to this roll. */
export interface Influence {
  readonly bearer: Character;
  readonly status: string;
  readonly term: Term;
}

function broughtTo(who: Character, foe: Character | undefined, { game, move }: GameMove) {
  const of = (bearer: Character, ofFoe: boolean) =>
    game.statuses.flatMap((status) => {
      const has = nameKey(status.name) === 'down' ? isDown(bearer) : sourceOf(bearer, status) !== undefined;
      const all = has ? sound(status).brings : [];
      return all
        .filter((one) => one.ofFoe === ofFoe && findNamed([move], one.move))
        .map((brought) => ({ bearer, status: status.name, brought }));
    });
  return game.statuses.length ? [...of(who, false), ...(foe ? of(foe, true) : [])] : [];
}

export function influencesOn(
  who: Character,
  foe: Character | undefined,
  found: GameMove,
  terms: readonly Term[],
): Influence[] {
  const parts = [...found.move.options, ...found.game.values];
  const isNamed = (name: string) => terms.some((term) => findNamed([findNamed(parts, name) ?? { name }], term.name));
  return broughtTo(who, foe, found).flatMap(({ bearer, status, brought }) =>
    brought.only === undefined || isNamed(brought.only) ? brought.terms.map((term) => ({ bearer, status, term })) : [],
  );
}

/** The options, such as melee and ranged, that decide what a status does, while the roll has none of them. */
export function openOptions(
  who: Character,
  foe: Character | undefined,
  request: GameMove & Pick<Move, 'options'>,
): MoveOption[] {
  const all = broughtTo(who, foe, request).flatMap(
    ({ brought }) => findNamed(request.move.options, brought.only ?? '') ?? [],
  );
  const open = [...new Set(all)];
  return open.length > 1 && !open.some((option) => request.options.includes(option)) ? open : [];
}

/** Whether an option exists for statuses: it decides what some status does, or settles a roll for a status. */
export function isForStatuses({ statuses }: DataGame, option: MoveOption): boolean {
  const settles = option.rules.total ?? option.rules.results;
  const names = statuses
    .flatMap(({ brings }) => brings)
    .flatMap(({ only, terms }) => [only ?? [], settles ? terms.map(({ name }) => name) : []].flat());
  return names.some((name) => findNamed([option], name));
}

/** The options that count: those that the prompt names or a status brings, less those that are cancelled. */
export function optionsInForce({ options }: Move, terms: readonly Term[]): MoveOption[] {
  const named = (name: string | undefined) => (name === undefined ? [] : (findNamed(options, name) ?? []));
  const denied = terms.flatMap((term) => (findNamed(options, term.name) ? [] : named(cancelledBy(term.name))));
  const all = terms
    .flatMap((term) => (term.signed ? [] : named(termText(term))))
    .filter((one, index, listed) => !denied.includes(one) && (one.most !== undefined || listed.indexOf(one) === index));
  const cancels = (first: MoveOption, second: MoveOption) => findNamed([second], first.cancels ?? '');
  return all.filter((one) => !all.some((other) => cancels(one, other) ?? cancels(other, one))).map(sound);
}
