import { sameName } from '../../core/1-languages/names';
import { capitalised, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Part } from '../../core/2-model/records/event';
import { fixedAmount, type Ability } from './ability';
import { caltropEffects, SCOPES, type CaltropEffect } from './effect';
import { sameStat } from './options';
import { heroOf } from './sheet';

export interface PoolRequest {
  readonly roller: Character;
  readonly stats: readonly { readonly stat: string; readonly value: number }[];
  /** Dice that the GM adds or takes away for this roll alone. */
  readonly oneOffs: readonly Part[];
  /** Abilities that count only when the player claims them. */
  readonly claimed: readonly Ability[];
  readonly ability?: Ability;
  readonly opponent?: Character;
  readonly outnumbered?: boolean;
}

export interface BuiltPool {
  readonly size: number;
  readonly parts: Part[];
  /** The names of the roller's effects, and then the opponent's, that lose a use by this roll. */
  readonly spent: readonly string[];
  readonly spentByOpponent: readonly string[];
}

type Modifier = [source: string, effect: CaltropEffect];

const FLOOR = 'at least one die';

/** The rules build a pool in this order: stats, raised stats, capped bonuses, other bonuses, penalties, one die at least. */
export function buildPool(request: PoolRequest): BuiltPool {
  const { roller, opponent } = request;
  const parts: Part[] = request.stats.map(({ stat, value }) => ({ name: capitalised(stat), value }));
  const size = () => sum(parts.map(({ value }) => value));
  const add = (name: string, value: number) => value !== 0 && parts.push({ name, value });
  const spent: string[] = [];

  // If the prompt names no stat, its first number is the base of the pool.
  const oneOffs = [...request.oneOffs];
  if (!parts.length) parts.push(...oneOffs.splice(0, 1));

  const raised = request.stats.map((stat) => ({ ...stat }));
  for (const [source, effect] of caltropEffects(roller)) {
    if (effect.dice === undefined && effect.absorb === undefined && effect.deals === undefined) spent.push(source);
    const grown = raised.filter(
      ({ stat, value }) => (effect.stat === 'all' || sameStat(effect.stat, stat)) && value < (effect.cap ?? Infinity),
    );
    for (const stat of grown) stat.value++;
    add(source, grown.length);
  }

  const own = [...caltropEffects(roller)].filter(([, effect]) => effect.dice !== undefined && counts(effect, request));
  const exposed = [...caltropEffects(opponent)].filter(
    ([, effect]) => effect.dice !== undefined && effect.for === 'attackers',
  );
  const modifiers = [
    ...own,
    ...exposed,
    ...passiveDice(request),
    ...oneOffs.map(({ name, value }): Modifier => [name, { dice: value }]),
  ];
  const rank = ({ dice = 0, cap, for: scope }: CaltropEffect) =>
    dice > 0 ? (cap ? 0 : 1) : scope === 'several' ? 3 : 2;
  for (const modifier of modifiers.sort(([, a], [, b]) => rank(a) - rank(b))) {
    const [source, { dice = 0, cap = Infinity, for: scope }] = modifier;
    if (scope === 'several' && size() <= 1) continue;
    add(source, dice > 0 ? Math.max(0, Math.min(dice, cap - size())) : dice);
    if (own.includes(modifier)) spent.push(source);
  }
  add(FLOOR, Math.max(0, 1 - size()));
  return { size: size(), parts, spent, spentByOpponent: exposed.map(([source]) => source) };
}

function counts(effect: Pick<CaltropEffect, 'for' | 'against'>, { stats, ability, opponent }: PoolRequest): boolean {
  if (effect.for === undefined || effect.for === 'several') return true;
  if (!SCOPES.some((scope) => scope === effect.for)) return stats.some(({ stat }) => sameStat(effect.for, stat));
  const aim = effect.for === 'ability' ? ability : effect.for === 'attackers' ? undefined : opponent;
  return aim !== undefined && sameName(aim.name, effect.against ?? aim.name);
}

/** The dice that the roller's abilities always give, and those that the opponent's give to attackers. */
function passiveDice(request: PoolRequest): Modifier[] {
  const { roller, opponent, outnumbered, claimed } = request;
  const diceOf = ({ name, passive = [] }: Ability) =>
    passive.flatMap(({ dice = 0, cap, for: scope }): Modifier[] => {
      const effect = { dice: fixedAmount(dice), cap, for: scope, against: scope === 'ability' ? name : undefined };
      return effect.dice ? [[name, effect]] : [];
    });
  const own = [...inForce(roller, outnumbered).filter(({ when }) => !when || opponent), ...new Set(claimed)];
  const theirs = opponent ? heroOf(opponent).abilities.filter(({ when }) => !when) : [];
  return [
    ...own.flatMap(diceOf).filter(([, effect]) => counts(effect, request)),
    ...theirs.flatMap(diceOf).filter(([, effect]) => effect.for === 'attackers'),
  ];
}

/** The abilities that work by themselves in a character's attack. */
export function inForce(who: Character, outnumbered = false): Ability[] {
  return heroOf(who).abilities.filter(({ when, unless }) => (!when || when === 'attack') && !(unless && outnumbered));
}
