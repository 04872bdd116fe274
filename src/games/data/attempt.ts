import type { Dice } from '../../core/1-languages/dice/dice';
import { added, operation, rounded } from '../../core/1-languages/dice/expression';
import { readNotation, tidyNotation } from '../../core/1-languages/dice/notation';
import type { Roll } from '../../core/1-languages/dice/roll';
import type { Expression } from '../../core/1-languages/dice/term';
import {
  amountFrom,
  compiled,
  filledIn,
  formulaStep,
  type Amount,
  type Scope,
} from '../../core/1-languages/formulas/compile';
import { nameKey, type ValueName } from '../../core/1-languages/formulas/formula';
import { msg } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { given } from '../../core/2-model/module/verb';
import { findNamed, includesName, needsOf, takesDice, type MoveResult, type Rule } from './game';
import type { DamagePart } from './intent';
import { givenInput, type MoveRequest } from './request';
import { amountOf, atLine, defaultOf } from './values';
import { typeIn, writtenOn } from './written';

/** One character's try at a move: its formulas with every value filled in, ready for odds or for dice. */

export interface NamedRoll {
  readonly roll: Roll;
  readonly name?: string;
}

export class MoveAttempt {
  readonly total: Expression;
  readonly target?: Expression;
  /** The move needs a target and nobody gave one, so it has a total and no result. */
  readonly isUnjudged: boolean;
  readonly results: readonly MoveResult[];
  /** The index of the result that holds among the move's results, or one past the last if none does. */
  readonly index: Expression;
  /** The rolls in the order drawn: the move's own dice, and then those that its formulas bring in. */
  readonly rolls: readonly NamedRoll[];
  /** The number that is added to the dice, where the total is a plain sum. */
  readonly extra?: number;

  /** Collects the dice of the formulas that are being filled in. */
  private added: NamedRoll[] = [];
  private readonly own = new Map<string, Pick<Roll, 'total'>>();
  private readonly known = new Map<string, Expression>();
  private readonly scope: Scope = {
    amount: (name) => this.amount(name),
    rollNamed: ({ name, owner }) => (owner ? undefined : this.own.get(nameKey(name))),
    expression: ({ name, owner }) => (owner ? undefined : this.expression(name)),
    addRoll: (notation, name) => this.add(notation, name?.name),
  };

  /** `against` is the number to reach, or the dice of a contest. */
  constructor(
    readonly request: MoveRequest,
    readonly who: Character,
    readonly foe: Character | undefined,
    private readonly against: Amount | undefined,
  ) {
    const { move, rules, called } = request;
    const needs = needsOf(rules);
    for (const dice of rules.dice ?? []) {
      const roll = atLine(move.game, dice, () => readNotation(filledIn(dice.pieces, this.scope)));
      const isCalled = called?.dice?.includes(dice);
      this.own.set(nameKey(dice.name), isCalled ? unseen(roll, called?.natural) : roll);
      if (!isCalled) this.added.push({ roll, name: dice.name === 'dice' ? undefined : dice.name });
    }
    const sumOfRolls = added(...this.added.map(({ roll }) => roll.total));
    if (!this.own.has('dice')) this.own.set('dice', { total: sumOfRolls });
    const unused = ['stat', 'bonus'].filter((name) => !includesName(needs.inDice, name));
    const extra = rules.total ? undefined : added(...unused.map((name) => this.expression(name) ?? 0));
    const total = rules.total ? this.formula(rules.total) : added(sumOfRolls, extra ?? 0);
    this.known.set('total', total);
    this.total = operation('rounded', recordable, total);
    const hasTarget = against !== undefined || (rules.target && (foe ?? !needs.foeOrNumber));
    this.isUnjudged = needs.target && !hasTarget;
    this.target = needs.target && hasTarget ? this.expression('target') : undefined;
    this.results = this.isUnjudged ? [] : (rules.results ?? []);
    // A value that is dice is rolled once for all of the results' conditions, whichever result holds.
    const once = (name: ValueName) =>
      name.name.startsWith('$') ? undefined : this.once(`rolled ${name.owner ?? ''}${nameKey(name.name)}`, name);
    const scope: Scope = { ...this.scope, expression: (name) => this.scope.expression?.(name) ?? once(name) };
    const index = this.results
      .map(({ when }) => (when ? this.formula(when, scope) : 1))
      .reduceRight<Expression>(firstThatHolds, this.results.length);
    this.index = operation('rounded', recordable, index);
    this.rolls = this.added;
    this.extra = typeof extra === 'number' && this.rolls.length === rules.dice?.length ? extra : undefined;
  }

  /**
   * The move's own changes, and then the result's changes and damage, each with new dice. A rule's key tells a `change`
   * from what a result `deals` or `takes`. `whose` is missing where a foe is meant, and the prompt names none.
   */
  consequences(result: MoveResult | undefined, damage?: readonly DamagePart[]) {
    const { who, foe } = this;
    const changes = [...(this.request.rules.change ?? []), ...(result?.change ?? [])];
    const all = [
      ...changes.map(({ name, owner, amount }) => ({ name, whose: owner ? foe : who, rule: amount })),
      { name: 'damage', whose: foe, rule: result?.deals },
      { name: 'damage', whose: who, rule: result?.takes },
    ];
    return all.flatMap(({ name, whose, rule }) => {
      if (!rule || (!foe && rule.names.some(({ owner }) => owner))) return [];
      if (this.isUnjudged && includesName(rule.names, 'target')) return [];
      const isOfParts = rule.key !== 'change' && includesName(rule.names, 'damage');
      const sources = isOfParts ? (damage ?? this.damage()) : [undefined];
      this.added = [];
      const parts = sources.map((part) => ({ type: part?.type, amount: this.formula(rule, this.scopeWith(part)) }));
      return parts.length ? { name, whose, rule, parts, rolls: this.added } : [];
    });
  }

  /** The damage that a hit would deal: the prompt's or else the move's own, and then the extras, which take its type. */
  damage(): DamagePart[] {
    const { rules, inputs, type, intent } = this.request;
    const own = (rule: Rule) => {
      const weapon = rule.names.flatMap(({ name }) => findNamed(rules.inputs, name) ?? []).find(takesDice);
      const onSheet = weapon && !inputs.has(weapon) ? writtenOn(this.who, weapon) : undefined;
      return { amount: this.amountBy(rule), type: type ?? typeIn(onSheet), source: weapon?.name ?? 'damage' };
    };
    const main = intent.payload.damage ?? (rules.damage ? [own(rules.damage)] : []);
    return [...main, ...intent.payload.extras.map((part) => ({ ...part, type: part.type ?? main[0]?.type }))];
  }

  /** The scope in which `damage` stands for one part of the damage. */
  private scopeWith(part: DamagePart | undefined): Scope {
    if (!part) return this.scope;
    const isDamage = (name?: ValueName) => name?.name === 'damage' && !name.owner;
    const label = part.source === 'damage' ? undefined : part.source;
    return {
      ...this.scope,
      amount: (name) => (isDamage(name) ? part.amount : this.amount(name)),
      addRoll: (notation, name) => this.add(notation, isDamage(name) ? label : name?.name),
    };
  }

  private formula(rule: Rule, scope = this.scope): Expression {
    return atLine(this.request.move.game, rule, () => compiled(rule, scope));
  }

  private amountBy(rule: Rule): Amount {
    return atLine(this.request.move.game, rule, () => amountFrom(rule, this.scope));
  }

  /** Adds dice to the attempt, labelled by the `value` that they stand for. `$0`, `$1`… are a formula's own dice. */
  private add(notation: string, value?: string): Roll {
    const [roll, name] = [readNotation(notation), value?.startsWith('$') ? undefined : value];
    this.added.push({ roll, name });
    if (name && !this.known.has('total')) this.known.set(`rolled ${nameKey(name)}`, roll.total);
    return roll;
  }

  /** A value's number, or its dice, which are added only the first time that `key` is asked for. */
  private once(key: string, name: ValueName): Expression {
    const amount = this.known.get(key) ?? this.amount(name);
    const expression = typeof amount === 'string' ? this.add(amount, name.name).total : amount;
    this.known.set(key, expression);
    return expression;
  }

  private expression(name: string): Expression | undefined {
    if (name === 'total') return this.known.get(name);
    return ['stat', 'bonus', 'target'].includes(name) ? this.once(name, { name }) : this.own.get(nameKey(name))?.total;
  }

  private amount({ name, owner }: ValueName): Amount {
    const { who, request } = this;
    const { move, rules, stats, bonuses } = request;
    if (owner) return amountOf(given(this.foe), name, move.game);
    if (name === 'stat') return sumOfAmounts(stats);
    if (name === 'bonus') return sumOfAmounts([...bonuses, ...(rules.bonus ?? []).map((rule) => this.amountBy(rule))]);
    if (name === 'target') return this.against ?? this.amountBy(given(rules.target));
    const input = findNamed(rules.inputs, name);
    if (!input) return amountOf(who, name, move.game);
    const start = () => this.amountBy(given(input.start));
    // A stat block's bonus already includes the stat, so the bonus is asked for only where the prompt adds no stat.
    return givenInput(who, request, input) ?? (stats.length ? start() : defaultOf(who, input.name, start));
  }
}

const firstThatHolds = (later: Expression, test: Expression, place: number) =>
  typeof test === 'number' ? (test ? place : later) : formulaStep('if', test, place, later);

/** Stands in for dice that a player rolled. Unless they say what showed, it is a middling face, and so no critical. */
function unseen(roll: Roll, natural: number | undefined): Roll {
  const middling: Dice = (count, sides) => Array<number>(count).fill(Math.ceil(sides / 2));
  return readNotation(String(natural ?? roll.roll(middling).total));
}

export function sumOfAmounts(amounts: readonly Amount[]): Amount {
  const number = sum(amounts.filter((amount) => typeof amount === 'number'));
  const dice = amounts.filter((amount) => typeof amount === 'string');
  return dice.length ? tidyNotation([...dice, ...(number ? [rounded(number)] : [])].join('+')) : number;
}

const BY_ZERO = msg('The move divides by a zero that was rolled. Say in its file what happens then: if(x, 6 / x, 0).');

/** Clamps a number to what a record can hold, since a formula may overflow when it is too late to refuse. */
export function recordable(value: number): number {
  return Number.isNaN(value) ? refuse('dice', BY_ZERO) : rounded(Math.max(-1e14, Math.min(1e14, value)));
}
