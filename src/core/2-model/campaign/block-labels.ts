import { BOLD, unmarked } from '../../1-languages/markdown/lines';
import { lowered } from '../../1-languages/markdown/tokens';

/** The labelled values in the lines of a printed stat block. The campaign's games say what the labels are. */

export interface Label {
  /** The sheet's key for the labelled value. */
  readonly key: string;
  /** A `list` is words, a `map` is names with numbers, as saves are, and a `meter` may also stand in brackets. */
  readonly kind: 'stat' | 'number' | 'meter' | 'map' | 'list' | 'text';
  readonly names: readonly string[];
}

/** Keys for labels that name no value: a score table's words, a creature's kind, a section, an entry's next part. */
export const [ROW, KIND, SECTION, GOES_ON] = ['stats', 'kind', 'section', 'goes on'];
export const [HEALTH, SAVES, ATTACKS] = ['health', 'saves', 'attacks'];

/** Ends the key of the labels that mark an old-school block, whose armour is better the lower it is. */
export const COUNTS_DOWN = ' counts down';

export const HEALTH_LABEL: Label = {
  key: HEALTH,
  kind: 'meter',
  names: ['Hit Points', 'HP', 'Health', 'Хиты', 'Здоровье'],
};

export interface Field {
  readonly label: Label;
  readonly printed: string;
  readonly value: string;
}

const isNumeric = ({ kind }: Label) => kind === 'stat' || kind === 'number' || kind === 'meter';
const either = (names: readonly string[]) =>
  [...names]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[^\p{L}\d ]/gu, '\\W'))
    .join('|') || '$^';

const GAP = `[ :=|.${BOLD}]*`;
const [NUMBER_NEXT, GAP_NEXT] = [new RegExp(`^${GAP}[+-]?[\\d½¼]`), new RegExp(`^${GAP}(?:- )?`)];
const NUMBER_BEFORE = new RegExp(`(?<=^|[,;|(:.•${BOLD}] ?|- )(\\d+) ?${BOLD}?$`);
const AFTER_PAUSE = new RegExp(`(?:[,;|(:.•/${BOLD}]| -) *$`);
const SCORE = /\d+ ?\( ?[+-]? ?\d+ ?\)|\d+\/[+-]\d+|[+-]?\d+|\p{L}+/gu;

const depthOf = (text: string) => text.split('(').length - text.split(')').length;

export class Labels {
  private readonly byName = new Map<string, Label>();
  private readonly anywhere: RegExp;
  /** A quick test for the places in a note's raw text where a stat block may give its health. */
  readonly sign: RegExp;

  constructor(readonly all: readonly Label[]) {
    for (const label of [...all].reverse()) for (const name of label.names) this.byName.set(lowered(name), label);
    const names = (fits: (label: Label) => boolean) =>
      either(all.filter(fits).flatMap((one) => one.names.map(lowered)));
    const values = names(({ key }) => ![ROW, KIND, SECTION, GOES_ON].includes(key));
    const health = names(({ key }) => key === HEALTH);
    this.anywhere = new RegExp(`(?<!\\p{L})(?:${values})(?![\\p{L}'])`, 'gu');
    this.sign = new RegExp(`(?:${health})(?:\\.?[*_:<|=]| +[-*_:<|=\\d]|(?<=\\d[ *_]*(?:${health})))`, 'gi');
  }

  named(name: string): Label | undefined {
    return this.byName.get(lowered(name.replace(/^[ |]+|[ .:|]+$/g, '')));
  }

  /** Splits a line at its labels. `before` is what stands before the first, such as the name of a one-line block. */
  fieldsIn(line: string): { before: string; fields: Field[] } {
    const found: { label: Label; printed: string; from: number; to: number; number?: string }[] = [];
    const low = lowered(line);
    this.anywhere.lastIndex = 0;
    for (let match; (match = this.anywhere.exec(low));) {
      const [label, from, to] = [this.byName.get(match[0]), match.index, this.anywhere.lastIndex];
      if (!label) continue;
      const [last, after] = [found.at(-1), line.slice(to, to + 12)];
      const before = line.slice(last?.to ?? 0, from);
      const hasNumber = NUMBER_NEXT.test(after);
      const isSetOff = /^[.:]?\uE000|^:/.test(after) && (!before || AFTER_PAUSE.test(before));
      if (last && !isSetOff && (depthOf(before) > 0 || (last.label.kind === 'map' && label.kind === 'stat'))) continue;
      const number =
        isNumeric(label) && (!hasNumber || (last?.number && after.startsWith('.'))) ? NUMBER_BEFORE.exec(before) : null;
      const [printed, isFirst] = [line.slice(from, to), !last && /^[ |\uE000]*$/.test(before)];
      if (number && (number.index > 0 || !last || last.number))
        found.push({ label, printed, from: from - number[0].length, to, number: number[1] });
      else if (
        isNumeric(label)
          ? (hasNumber && (isFirst || AFTER_PAUSE.test(before) || (last && /[\d)\]] $/.test(before)))) ||
            (isSetOff && printed.length > 1 && (isFirst || last))
          : (isSetOff && /, $/.test(before)) ||
            (isFirst && (isSetOff || hasNumber || !before.includes(BOLD))) ||
            (last && (isSetOff || /[,;|•] *$|\. $/.test(before)) && !/^\p{Ll}/u.test(printed))
      )
        found.push({ label, printed, from, to });
      // A line whose first label comes after a long run of words is prose, and is not searched further.
      else if (!last && from > 120) break;
    }
    const fields = found.map(({ label, printed, to, number }, index) => {
      const rest = line.slice(to, found[index + 1]?.from);
      const value = unmarked(number ? number + rest : rest.replace(GAP_NEXT, '')).replace(/[ ,;|•/]+$/, '');
      return { label, printed, value: depthOf(value) < 0 ? value.replace(/\)[^)]*$/, '') : value };
    });
    return { before: line.slice(0, found[0]?.from).replace(/^[^\p{L}]+$/u, ''), fields };
  }

  /** The stats and numbers of a line that holds nothing but a part of a table of scores. */
  scoresIn(text: string): (Label | string)[] | undefined {
    const cells: (Label | string)[] = [];
    SCORE.lastIndex = 0;
    for (let match; (match = SCORE.exec(text));) {
      const label = /\d/.test(match[0]) ? match[0].replaceAll(' ', '') : this.byName.get(lowered(match[0]));
      if (typeof label !== 'string' && label?.kind !== 'stat' && label?.key !== ROW && label?.key !== SAVES)
        return undefined;
      cells.push(label);
    }
    const [first, second] = cells;
    const isLabelled = typeof second === 'object' && second.kind === 'stat';
    // “Saves Dex +4” and “14 STR, 8 DEX” are read as labelled values, and not as part of a table of scores.
    return isLabelled && (typeof first === 'string' || first?.key === SAVES) ? undefined : cells;
  }
}

/**
 * Reads a table of scores in any layout. Each run of stats is followed by its scores, and then perhaps by its modifiers
 * and its saves. A run with too few or too many numbers is left out.
 */
export function scoresOf(cells: readonly (Label | string)[]): { key: string; score: string; save?: string }[] {
  const hasSaves = cells.some((cell) => typeof cell === 'object' && cell.key === SAVES);
  const runs: { stats: Label[]; numbers: string[] }[] = [];
  for (const cell of cells) {
    const run = runs.at(-1);
    if (typeof cell === 'string') run?.numbers.push(cell);
    else if (cell.kind !== 'stat') continue;
    else if (run && !run.numbers.length) run.stats.push(cell);
    else runs.push({ stats: [cell], numbers: [] });
  }
  return runs.flatMap(({ stats, numbers }) => {
    const rows = numbers.length / stats.length;
    if (![1, 2, 3].includes(rows)) return [];
    // In “16 +3 | 12 +1”, each score has its modifier beside it.
    const isPaired =
      rows === 2 && numbers.every((number, at) => /^\d+$/.test(number) === (at % 2 === 0) || number === '0');
    return stats.flatMap(({ key }, at) => {
      const [score = '', ...more] = numbers.filter((_, place) => (isPaired ? place >> 1 : place % stats.length) === at);
      const save = rows === 3 || (rows === 2 && hasSaves) ? more.pop() : undefined;
      const [modifier] = more;
      if (modifier === undefined) return { key, score: score.replace(/\((?=\d)/, '(+').replace('(', ' ('), save };
      return /^\d+$/.test(score) ? { key, score: `${score} (${modifier.replace(/^(?=\d)/, '+')})`, save } : [];
    });
  });
}
