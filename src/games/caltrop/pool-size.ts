import { sameName } from '../../core/1-languages/names';
import { capitalised, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Part } from '../../core/2-model/records/event';
import { fixedAmount, type Ability } from './ability';
import { caltropEffects, type CaltropEffect } from './effect';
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

const FLOOR = 'at least one die';

/** The rules build a pool in this order: stats, raised stats, capped bonuses, other bonuses, penalties, one die at least. */
export function buildPool(request: PoolRequest): BuiltPool {
  const { roller, opponent } = request;
  const parts: Part[] = request.stats.map(({ stat, value }) => ({ name: capitalised(stat), value }));
  const size = () => sum(parts.map(({ value }) => value));
  const add = (name: string, value: number) => value !== 0 && parts.push({ name, value });
  const spent: string[] = [];

  // If the prompt names no stat, its first number is the base of the pool.
  const [base, ...later] = request.stats.length ? [undefined, ...request.oneOffs] : request.oneOffs;
  if (base) parts.push(base);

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
  const modifiers: [string, CaltropEffect][] = [
    ...own,
    ...exposed,
    ...passiveDice(request),
    ...later.flatMap((part): [string, CaltropEffect][] => (part ? [[part.name, { dice: part.value }]] : [])),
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
  const against = (name?: string) => name !== undefined && sameName(name, effect.against ?? name);
  switch (effect.for) {
    case undefined:
    case 'several':
      return true;
    case 'attack':
    case 'opponent':
      return against(opponent?.name);
    case 'ability':
      return against(ability?.name);
    case 'attackers':
      return false;
    default:
      return stats.some(({ stat }) => sameStat(effect.for, stat));
  }
}

function passiveDice(request: PoolRequest): [string, CaltropEffect][] {
  const inForce = ({ when, unless }: Ability) =>
    (!when || (when === 'attack' && request.opponent)) && !(unless && request.outnumbered);
  const from = (abilities: readonly Ability[], applies: (effect: CaltropEffect) => boolean) =>
    abilities.flatMap(({ name, passive = [] }) =>
      passive.flatMap((step): [string, CaltropEffect][] => {
        const effect = {
          dice: fixedAmount(step.dice ?? 0),
          cap: step.cap,
          for: step.for,
          against: step.for === 'ability' ? name : undefined,
        };
        return effect.dice && applies(effect) ? [[name, effect]] : [];
      }),
    );
  return [
    ...from([...heroOf(request.roller).abilities.filter(inForce), ...new Set(request.claimed)], (effect) =>
      counts(effect, request),
    ),
    ...from(
      request.opponent ? heroOf(request.opponent).abilities.filter(({ when }) => !when) : [],
      (effect) => effect.for === 'attackers',
    ),
  ];
}
