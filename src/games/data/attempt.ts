import type { Dice } from '../../core/1-languages/dice/dice';
import { added, operation, rounded } from '../../core/1-languages/dice/expression';
import { readNotation } from '../../core/1-languages/dice/notation';
import type { Roll } from '../../core/1-languages/dice/roll';
import { tidyNotation } from '../../core/1-languages/dice/spelling';
import type { Expression } from '../../core/1-languages/dice/term';
import {
  amountFrom,
  compiled,
  filledIn,
  formulaStep,
  type Amount,
  type Scope,
} from '../../core/1-languages/formulas/compile';
import { nameKey, namesIn, type ValueName } from '../../core/1-languages/formulas/formula';
import { msg } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Tone } from '../../core/2-model/cards/parts';
import { given } from '../../core/2-model/module/verb';
import { toneOfName } from '../../tools/dice/lines';
import { diceUse, findNamed, includesName, needsOf, takesDice, type MoveResult, type Rule } from './game';
import { typeIn, type DamagePart, type Payload } from './payload';
import { givenInput, type MoveRequest } from './request';
import { amountOf, atLine, defaultOf } from './values';
import { writtenOn } from './written';

/** One character's try at a move: its formulas with every value filled in, ready for odds or for dice. */

export interface Opposition {
  readonly foe?: Character;
  /** The number to reach, or the dice of a contest. */
  readonly against?: Amount;
}

export interface PlannedChange {
  /** The character whose value is meant. Missing where that is a foe, and the prompt names no foe. */
  readonly whose?: Character;
  readonly name: string;
  readonly amount: Expression;
  readonly rolls: readonly NamedRoll[];
}

/** One part of some damage, as a result makes it. */
export interface PlannedDamage {
  readonly type: string;
  readonly amount: Expression;
  readonly rolls: readonly NamedRoll[];
}

export interface NamedRoll {
  readonly roll: Roll;
  readonly name?: string;
}

const OPPOSITE: Partial<Record<Tone, Tone>> = { good: 'bad', bad: 'good' };

export class MoveAttempt {
  readonly total: Expression;
  readonly target?: Expression;
  /** The move needs a target and nobody gave one, so it has a total and no result. */
  readonly isUnjudged: boolean;
  /** The result's index among the move's results, or one past the last. */
  readonly index: Expression;
  /** In the order drawn: the move's own dice, and then those that its formulas bring in. */
  readonly rolls: readonly NamedRoll[];
  /** What the total adds to the rolls, where the total is a plain sum. */
  readonly extra?: number;

  private added: NamedRoll[] = [];
  private readonly own = new Map<string, Roll>();
  private readonly known = new Map<string, Expression>();
  private readonly scope: Scope = {
    amount: (name) => this.amount(name),
    rollNamed: ({ name, owner }) => (owner ? undefined : this.own.get(nameKey(name))),
    expression: (name) => (name.owner ? undefined : this.expression(name.name)),
    addRoll: (notation, name) => this.add(notation, name?.name),
  };

  constructor(
    readonly request: MoveRequest,
    readonly who: Character,
    readonly opposition: Opposition,
  ) {
    const { game, rules } = request;
    for (const dice of rules.dice ?? []) {
      const roll = atLine(game, dice, () => readNotation(filledIn(dice.pieces, this.scope)));
      const isCalled = request.called?.dice.includes(dice);
      this.own.set(nameKey(dice.name), isCalled ? unseen(roll, request.called?.natural) : roll);
      if (!isCalled) this.added.push({ roll, name: dice.name === 'dice' ? undefined : dice.name });
    }
    const sumOfRolls = added(...this.added.map(({ roll }) => roll.total));
    if (!this.own.has('dice')) this.own.set('dice', { ...readNotation('0'), total: sumOfRolls });
    const unused = ['stat', 'bonus'].filter((name) => !includesName(diceUse(rules), name));
    const extra = rules.total ? undefined : added(...unused.map((name) => this.expression(name) ?? 0));
    const total = rules.total ? this.formula(rules.total) : added(sumOfRolls, extra ?? 0);
    this.known.set('total', total);
    this.total = operation('rounded', recordable, total);
    const needs = needsOf(rules);
    const hasTarget = opposition.against !== undefined || (rules.target && (opposition.foe ?? !needs.foeOrNumber));
    this.isUnjudged = needs.target && !hasTarget;
    this.target = needs.target && hasTarget ? this.expression('target') : undefined;
    // Every die of a condition is rolled whichever result holds, and a value that is dice is rolled once for all of them.
    const once: Scope = { ...this.scope, expression: (name) => this.scope.expression?.(name) ?? this.rolledOnce(name) };
    const conditions = this.results.map(({ when }) => (when ? this.formula(when, once) : 1));
    const index = conditions.reduceRight<Expression>(
      (later, test, place) =>
        typeof test === 'number' ? (test ? place : later) : formulaStep('if', test, place, later),
      conditions.length,
    );
    this.index = operation('rounded', recordable, index);
    this.rolls = this.added;
    this.extra = typeof extra === 'number' && this.rolls.length === rules.dice?.length ? extra : undefined;
  }

  get results(): readonly MoveResult[] {
    const all = this.isUnjudged ? [] : (this.request.rules.results ?? []);
    // A tone says how the party fares, so what is good for a foe who rolls against a hero is bad.
    const isAgainstHero = this.who.role !== 'player' && this.opposition.foe?.role === 'player';
    return isAgainstHero
      ? all.map((one) => ({ ...one, tone: OPPOSITE[one.tone ?? toneOfName(one.name)] ?? one.tone }))
      : all;
  }

  /** What happens whatever the result, and then what `result` adds. Their dice are new ones. */
  changes(result: MoveResult | undefined): PlannedChange[] {
    const { foe } = this.opposition;
    return [...(this.request.rules.change ?? []), ...(result?.change ?? [])].flatMap(({ name, owner, amount }) => {
      const used = namesIn(amount);
      if ((!foe && used.some((one) => one.owner)) || (this.isUnjudged && includesName(used, 'target'))) return [];
      this.added = [];
      return [{ whose: owner ? foe : this.who, name, amount: this.formula(amount), rolls: this.added }];
    });
  }

  /** The damage that a hit would deal: the prompt's or else the move's own, and then the extras, which take its type. */
  damageOf({ damage, extras }: Payload): DamagePart[] {
    const { rules, game, type } = this.request;
    const own = () => {
      const rule = given(rules.damage);
      const weapon = namesIn(rule)
        .flatMap(({ name }) => findNamed(rules.inputs, name) ?? [])
        .find(takesDice);
      const onSheet =
        weapon && !this.request.inputs.has(weapon) ? typeIn(writtenOn(this.who, weapon)?.item.text) : undefined;
      return {
        amount: atLine(game, rule, () => amountFrom(rule, this.scope)),
        type: type ?? onSheet,
        source: weapon?.name ?? 'damage',
      };
    };
    const main = damage ?? (rules.damage ? [own()] : []);
    return [...main, ...extras.map((part) => ({ ...part, type: part.type ?? main[0]?.type }))];
  }

  /** A result's `deals` or `takes`, for each part. A formula that does not name `damage` is worked out once. */
  damageBy(rule: Rule, parts: () => readonly DamagePart[]): PlannedDamage[] {
    const used = namesIn(rule);
    if (!this.opposition.foe && used.some(({ owner }) => owner)) return [];
    const all = includesName(used, 'damage') ? parts() : [{ amount: 0, source: 'damage' }];
    return all.map(({ amount, type = '', source }) => {
      this.added = [];
      const isDamage = (name: ValueName | undefined) => name?.name === 'damage' && !name.owner;
      const scope: Scope = {
        ...this.scope,
        amount: (name) => (isDamage(name) ? amount : this.amount(name)),
        addRoll: (notation, name) =>
          this.add(notation, isDamage(name) ? (source === 'damage' ? undefined : source) : name?.name),
      };
      return { type, amount: this.formula(rule, scope), rolls: this.added };
    });
  }

  private formula(rule: Rule, scope = this.scope): Expression {
    return atLine(this.request.game, rule, () => compiled(rule, scope));
  }

  private add(notation: string, name?: string): Roll {
    const roll = readNotation(notation);
    this.added.push({ roll, name: name?.startsWith('$') ? undefined : name });
    if (name && !this.known.has('total') && !name.startsWith('$'))
      this.known.set(`rolled ${nameKey(name)}`, roll.total);
    return roll;
  }

  private rolledOnce(name: ValueName): Expression | undefined {
    const amount = name.name.startsWith('$') ? undefined : this.amount(name);
    if (typeof amount !== 'string') return amount;
    return this.once(`rolled ${name.owner ?? ''}${nameKey(name.name)}`, () => this.add(amount, name.name).total);
  }

  private once(key: string, work: () => Expression): Expression {
    const expression = this.known.get(key) ?? work();
    this.known.set(key, expression);
    return expression;
  }

  private expression(name: string): Expression | undefined {
    if (name === 'total') return this.known.get(name);
    if (!['stat', 'bonus', 'target'].includes(name)) return this.own.get(nameKey(name))?.total;
    return this.once(name, () => {
      const amount = this.amount({ name });
      return typeof amount === 'number' ? amount : this.add(amount, name).total;
    });
  }

  private amount({ name, owner }: ValueName): Amount {
    const { who, request, opposition } = this;
    const { game, rules } = request;
    const from = (rule: Rule) => atLine(game, rule, () => amountFrom(rule, this.scope));
    if (owner) return amountOf(given(opposition.foe), name, game);
    if (name === 'stat') return sumOfAmounts(request.stats);
    if (name === 'bonus') return sumOfAmounts([...request.bonuses, ...(rules.bonus ?? []).map(from)]);
    if (name === 'target') return opposition.against ?? from(given(rules.target));
    const input = findNamed(rules.inputs, name);
    if (!input) return amountOf(who, name, game);
    const start = () => from(given(input.start));
    // A bonus printed in a stat block includes the stat, so the bonus is asked for only where the prompt adds no stat.
    return givenInput(who, request, input) ?? (request.stats.length ? start() : defaultOf(who, input, start));
  }
}

/** Dice that a player rolled count as middling, and so as no critical, unless the player says what they showed. */
function unseen(roll: Roll, natural: number | undefined): Roll {
  const middling: Dice = (count, sides) => Array<number>(count).fill(Math.ceil(sides / 2));
  return readNotation(String(natural ?? roll.roll(middling).total));
}

export function sumOfAmounts(amounts: readonly Amount[]): Amount {
  const number = sum(amounts.filter((amount) => typeof amount === 'number'));
  const dice = amounts.filter((amount) => typeof amount === 'string');
  return dice.length ? tidyNotation([...dice, ...(number ? [rounded(number)] : [])].join('+')) : number;
}

/** A formula may multiply its way past what a record can hold, and by then the dice are down. */
export function recordable(value: number): number {
  if (Number.isNaN(value))
    refuse(
      'dice',
      msg('The move divides by a zero that was rolled. Say in its file what happens then: if(x, 6 / x, 0).'),
    );
  return rounded(Math.max(-1e14, Math.min(1e14, value)));
}
