import { BOLD, type Line } from '../../1-languages/markdown/lines';
import { ATTACKS, GOES_ON, HEALTH, isNumeric, SECTION, type Field, type Label, type Labels } from './block-labels';

/** A note's lines with every layout of labels and values undone, so that each value follows its label in one line. */

/** The values that one line prints. */
export interface LineValues {
  readonly fields: readonly Field[];
  readonly scores: readonly (Label | string)[];
  /** The words before the line's first label. */
  readonly before: string;
}

export const NAME_LABEL =
  /^(?:(?:npc |character |monster |creature )?name|creature|monster|enemy|npc|имя|название|существо)$/i;

/** Scores with no labels, which are in the game's order. */
export const BARE_SCORES = /\[([+-]?\d+(?:, ?[+-]?\d+){2,})\]/;

export const isRule = ({ source }: Line) => /^([-_*=])(?: ?\1){2,}$/.test(source);
export const isFence = ({ source }: Line) => /^(?:```|~~~)/.test(source);

/** The most characters in a line, its markup included, that holds only a label. */
const LONGEST_LABEL = 80;

/** In the head of a table of scores, “Char.” stands for any characteristic, and is not Charisma. */
const SCORES_HEAD = /^[| ]*char\.? ?\| ?(?:value|score|mod)\D*$/i;

const labelled = (label: string, value: string) => `${BOLD}${label.replace(/:$/, '')}:${BOLD} ${value}`;

export class BlockPage {
  private readonly read = new Map<number, Line>();
  private readonly values = new Map<number, LineValues | undefined>();

  constructor(
    readonly lines: readonly Line[],
    readonly labels: Labels,
    /** For a table with a column for each creature, the one column to read. */
    private readonly only?: { readonly head: Line; readonly column: number },
  ) {}

  /** A line as it is read. One whose labels have moved to their values on other lines has no text left. */
  line(at: number): Line | undefined {
    const [line, next] = [this.lines[at], this.lines[at + 1]];
    if (!line || this.read.has(at)) return this.read.get(at);
    const own = this.withLabels(line, this.lines[at - 1]);
    const isLabels = own === undefined && next && !/\d/.test(line.marked) && this.withLabels(next, line) !== undefined;
    return this.read.set(at, own !== undefined || isLabels ? line.saying(own ?? '') : line).get(at);
  }

  /** The words of a line whose labels are printed above it, each value with its label. */
  private withLabels(line: Line, above: Line | undefined): string | undefined {
    const { labels, only } = this;
    const { head } = line;
    if (only && head === only.head) return labelled(line.cells[0] ?? '', line.cells[only.column] ?? '');
    if (!above || (!/\d/.test(line.source) && line.indent <= above.indent)) return undefined;
    const label =
      above.source.length > LONGEST_LABEL || (/\d/.test(above.source) && !above.source.includes('<'))
        ? undefined
        : labels.named(above.text);
    if (label?.kind === 'list' && line.indent > above.indent) return labelled(above.text, line.text);
    if (label?.kind === 'map' && !line.level && /^\p{L}[\p{L} ]*:? ?[+-]\d/u.test(line.text))
      return labelled(above.text, line.text);
    if (isNumeric(label) && label?.kind !== 'stat' && !line.level && !/\d/.test(above.text)) {
      const [, value] = /^(?:(?:value|max|average|flat): )?(["(]?\d.*)/.exec(line.text) ?? [];
      return value && labelled(above.text, value);
    }
    if (!/\||^<tr/.test(line.source) || !/\d/.test(line.marked)) return undefined;
    const heads = [above, head].find((one) => one && this.isHead(one))?.cells;
    const { cells } = line;
    if (!heads || heads.length !== cells.length) return undefined;
    const named = heads.findIndex((one) => NAME_LABEL.test(one));
    const first = Number(!/\p{L}/u.test(cells[0] ?? '') && !labels.named(heads[0] ?? ''));
    const name =
      named < 0 && [ATTACKS, SECTION, undefined].includes(labels.named(heads[first] ?? '')?.key) ? first : named;
    const pairs = cells.flatMap((cell, place) => (place === name || !cell ? [] : labelled(heads[place] ?? '', cell)));
    return [...(name < 0 ? [] : [BOLD + cells[name] + BOLD]), ...pairs].join(' | ');
  }

  /** Whether a row labels the columns of a table of creatures or of attacks. A table of scores is read otherwise. */
  private isHead({ marked, text, cells }: Line): boolean {
    if (/\d/.test(marked) || SCORES_HEAD.test(text) || this.labels.scoresIn(marked)) return false;
    const known = cells.flatMap((cell) => this.labels.named(cell) ?? []);
    return known.some(({ key }) => key === GOES_ON) || (known.length > 1 && known.some(isNumeric));
  }

  valuesAt(at: number): LineValues | undefined {
    if (this.values.has(at)) return this.values.get(at);
    const line = this.line(at);
    if (!line || isFence(line) || SCORES_HEAD.test(line.text)) return undefined;
    const scores = this.labels.scoresIn(line.marked);
    const { fields, before } = scores ? { fields: [], before: '' } : this.labels.fieldsIn(line.marked);
    const values = { fields, before, scores: scores ?? [] };
    return this.values.set(at, (scores ?? values.fields.length) ? values : undefined).get(at);
  }

  /** The health that a line gives, even in the brackets of “HD 2 (9 hp)”. */
  healthAt(at: number): string | undefined {
    const fields = this.valuesAt(at)?.fields ?? [];
    const isHealth = ({ label }: Field) => label.key === HEALTH;
    return (fields.find(isHealth) ?? fields.flatMap((field) => this.bracketed(field)).find(isHealth))?.value;
  }

  /** The meters in the brackets of a line that is otherwise only shown, as in “CR 2 (450 XP)”. */
  bracketed({ label, value }: Field): Field[] {
    if (label.kind !== 'text' || !value.includes('(')) return [];
    return this.labels
      .fieldsIn(value.slice(value.indexOf('(')).replace(/(?<=\d)[, ](?=\d{3})/g, ''))
      .fields.filter((inner) => inner.label.kind === 'meter')
      .map((inner) => ({ ...inner, value: /^\d*/.exec(inner.value)?.[0] ?? '' }));
  }
}
