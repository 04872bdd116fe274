import { measured, type Expression, type KeptDie, type Measured, type RollTerm } from './term';

/** The dice that each term of a roll kept. */
export type Shown = Map<RollTerm, readonly KeptDie[]>;

/** Builds one arithmetic operation of an expression. If its arguments are all numbers, it gives the result. */
export function operation(name: string, run: (...values: number[]) => number, ...args: Expression[]): Expression {
  return args.every((arg) => typeof arg === 'number') ? run(...args) : { name, run, args };
}

export function added(...args: Expression[]): Expression {
  const [first = 0, ...rest] = args.filter((arg) => arg !== 0);
  return rest.reduce((total, arg) => operation('+', (a, b) => a + b, total, arg), first);
}

export function negated(arg: Expression): Expression {
  return operation('negate', (value) => 0 - value, arg);
}

/** Totals are recorded to two decimals, and their odds are those of what is recorded. */
export function rounded(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toFixed(2)) + 0;
}

export function evaluate(expression: Expression, shown: Shown): number {
  const valueOf = (node: Expression): Measured => {
    if (typeof node === 'number') return node;
    return 'term' in node ? measured(node.measure, shown.get(node.term) ?? []) : node.run(...node.args.map(valueOf));
  };
  return Number(valueOf(expression));
}

/** The terms in an expression, each once. */
export function termsIn(expression: Expression): RollTerm[] {
  if (typeof expression === 'number') return [];
  return 'term' in expression ? [expression.term] : [...new Set(expression.args.flatMap(termsIn))];
}
