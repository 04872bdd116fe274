import { Modifiers, NumberGenerator, Parser, Results, RollGroup } from '@dice-roller/rpg-dice-roller';
import { withinLimit } from '../limits';
import { msg } from '../message';
import { refuse } from '../problem';
import { sum } from '../text';
import { alwaysHasTotal } from './bounds';
import { rollOne } from './dice';
import { evaluate, operation, rounded } from './expression';
import { expressionOf, membersOf, type Parsed, type LibraryToken } from './library-terms';
import type { Roll } from './roll';
import { faceValues, matches, type Comparison, type KeptDie, type Pool, type RollTerm } from './term';

/** Checks general notation, and rolls it with the dice library's rules and Rollbook's own dice. */
export function compile(tidy: string, typed: string): Roll {
  // Other tools let `kh` stand for `kh1`, and GMs type it that way.
  const notation = tidy.replace(/(k[hl]?|(?<=\d)d[hl])(?![\dhl])/g, '$&1');
  checkDepth(notation);
  const terms = new Map<Parsed, RollTerm>();
  const tokens = guarded(typed, () => Parser.parse(notation.replace(/(?<=!p?)o/g, '')) as LibraryToken[]);
  limitExplosions(notation, tokens);
  const exact = guarded(typed, () => expressionOf(tokens, terms));
  const total = operation('rounded', rounded, exact);
  checkEnds(typed, [...terms.values()]);
  if (!alwaysHasTotal(total))
    refuse('dice', msg('“{text}” gives no usable number. Does it divide by zero?', { text: typed }));

  let drawing: { pool: Pool; left: number } | undefined;
  for (const [parsed, term] of terms) {
    keepWhatThereIs(parsed);
    if (term.kind !== 'pool' || parsed instanceof RollGroup) continue;
    // The library asks for one face at a time, without saying whose it is.
    const rollAll = parsed.roll.bind(parsed);
    parsed.roll = () => ((drawing = { pool: term, left: term.count }), rollAll());
  }

  const roll: Roll['roll'] = (dice, call, shown = new Map()) => {
    const draws: { sides: number; faces: number[]; fudge?: boolean }[] = [];
    NumberGenerator.generator.integer = (min: number, max: number) => {
      const sides = max - min + 1;
      const ahead = drawing?.left ? --drawing.left : 0;
      const fudge = drawing?.pool.faces === 'fudge';
      const face = rollOne(dice, sides, { ...call, ahead, fudge });
      const last = draws.at(-1);
      const signs = fudge && sides === 3;
      if (last?.sides === sides && Boolean(last.fudge) === signs) last.faces.push(face);
      else draws.push({ sides, faces: [face], ...(signs && { fudge }) });
      return min + face - 1;
    };
    const working = tokens.map((token) => {
      if (typeof token !== 'object') return token;
      const term = terms.get(token) as RollTerm;
      const results = token.roll();
      shown.set(term, keptDice(term, results));
      return results.toString();
    });
    return { draws, working: working.join(''), total: evaluate(total, shown) };
  };
  // The library parses some rules on a group, such as `cs`, and then fails to apply them. A trial roll finds those.
  let turn = 0;
  if (notation.includes('{')) guarded(typed, () => roll((_count, sides) => [sides - (turn++ % sides)]));
  return { notation: tidy, total, roll };
}

function keptDice(term: RollTerm, results: Results.RollResults | Results.ResultGroup): KeptDie[] {
  const kept = ({ useInTotal }: { useInTotal: boolean }) => useInTotal;
  if (results instanceof Results.ResultGroup) {
    const members = results.results as Results.ResultGroup[];
    if (term.kind === 'group')
      return members.filter(kept).map(({ value, calculationValue }) => ({ value, score: calculationValue }));
    const dice = (members[0]?.results ?? []).flatMap((part) =>
      part instanceof Results.RollResults ? part.rolls.filter(kept) : [],
    );
    // The library counts the numbers between a group's dice only in its total, so the first die scores all of it.
    return dice.length
      ? dice.map(({ value }, index) => ({ value, score: index ? 0 : results.value }))
      : [{ value: 0, score: results.value }];
  }
  const dice: KeptDie[] = [];
  let joins = false;
  for (const { value, calculationValue, modifiers } of results.rolls.filter(kept)) {
    const before = (joins && dice.pop()) || { value: 0, score: 0 };
    dice.push({ value: before.value + value, score: before.score + calculationValue });
    joins = term.kind === 'pool' && !term.apart && modifiers.has('explode') && !modifiers.has('compound');
  }
  return dice;
}

/** `!o` explodes each die once at most. The library can do that, but has no notation for it. */
function limitExplosions(notation: string, tokens: readonly LibraryToken[]): void {
  const explosions = (some: readonly LibraryToken[]): Modifiers.ExplodeModifier[] =>
    some.flatMap((token) => {
      if (typeof token !== 'object') return [];
      if (token instanceof RollGroup) return explosions(membersOf(token).flat());
      return [...(token.modifiers?.values() ?? [])].filter((modifier) => modifier instanceof Modifiers.ExplodeModifier);
    });
  const written = notation.match(/(?<![rousf!])!!?p?o?/g) ?? [];
  explosions(tokens).forEach((modifier, index) => {
    if (written[index]?.endsWith('o')) Object.defineProperty(modifier, 'maxIterations', { value: 1 });
  });
}

/** Mends the library, which drops a die when it is asked to keep more dice than there are. */
function keepWhatThereIs({ modifiers }: Parsed): void {
  for (const modifier of modifiers?.values() ?? []) {
    if (!(modifier instanceof Modifiers.KeepModifier)) continue;
    const range = modifier.rangeToDrop.bind(modifier);
    modifier.rangeToDrop = (results) => range(results).map((end) => Math.max(0, end));
  }
}

/** The library's parser backtracks, so its time multiplies with each level of brackets. */
function checkDepth(notation: string): void {
  let depth = 0;
  for (const [bracket] of notation.matchAll(/[(){}]/g))
    withinLimit('diceDepth', (depth += '({'.includes(bracket) ? 1 : -1));
}

function guarded<T>(notation: string, work: () => T): T {
  try {
    return work();
  } catch {
    return refuse('syntax', msg('“{text}” is not dice notation, such as 2d6+1.', { text: notation }));
  }
}

/** A die that rolls again on more of its faces than this is taken never to stop. */
const MOST_AGAIN = 0.96;

/** Refuses dice that would not stop rolling, or that might pass the limit of dice once some are down. */
function checkEnds(notation: string, terms: readonly RollTerm[]): void {
  const draws = terms.map((pool) => {
    if (pool.kind !== 'pool') return 0;
    const { count, sides, explode, reroll, unique } = pool;
    if (!explode && !reroll && !unique) return count;
    const faces = faceValues(pool);
    const share = (on?: Comparison) => (on ? faces.filter((face) => matches(on, face)).length / sides : 0);
    const distinct = pool.faces === 'fudge' ? 3 : sides;
    const taken = unique && !unique.once ? Math.min((count - 1) / distinct, unique.on ? share(unique.on) : 1) : 0;
    const again = [explode?.once ? 0 : share(explode?.on), reroll?.once ? 0 : share(reroll?.on), taken];
    if (sides === 1 || again.some((chance) => chance > MOST_AGAIN) || (explode && taken))
      refuse('limit', msg('“{text}” would never stop rolling: every face rolls again.', { text: notation }));
    // Three times the average number of dice is more than a large roll ever draws in practice.
    return 3 * again.reduce((mean, chance) => mean / (1 - chance), count);
  });
  withinLimit('draws', sum(draws));
}
