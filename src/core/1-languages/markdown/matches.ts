import { cached } from '../cached';
import { NONE } from '../groups';
import type { Wording } from './phrases';

/** A wording that was found in a text, and the prompts that it then stands for. */

/** A wording that fits the tokens from `start` up to `end`. */
export interface Match {
  readonly wording: Wording;
  readonly start: number;
  readonly end: number;
  readonly buttonEnd?: number;
  readonly filled?: Filled;
  /** The next match of the same slot at the same token. Each ends at a different token. */
  other?: Match;
  /** Another match of the same tokens, which wins if its sentence supports it, as a fight does in “1d4 wolves”. */
  rival?: Match;
}

/** A slot that a match filled, with a token's text or with a match of its own. It links to the slot filled before it. */
export interface Filled {
  readonly name: string;
  readonly by: string | Match;
  readonly before?: Filled;
}

const MOST_VALUES = 8;

export const SLOT_IN_VALUE = /<([\p{L} ]+)(…|\.{3})?>/gu;

/** Splits each choice of a wording's value into its slots, each with the text that stands before it. */
const templatesOf = cached(({ value = '' }: Wording) =>
  value.split(' | ').map((choice) => {
    const parts = choice.split(SLOT_IN_VALUE);
    return parts.flatMap((text, at) =>
      // `bare` is the text for when the slot stays empty: it lacks the comma, space or “vs” that led to the slot.
      at % 3
        ? []
        : { text, bare: text.replace(/(?:,| vs)? $/, ''), name: parts[at + 1]?.toLowerCase(), isList: !!parts[at + 2] },
    );
  }),
);

/** The values that filled one slot, or all slots, in the order of the text. */
function valuesIn(filled: Filled | undefined, name?: string): readonly string[] {
  while (filled && name && filled.name !== name) filled = filled.before;
  if (!filled) return NONE;
  const own = typeof filled.by === 'string' ? [filled.by] : valuesOf(filled.by);
  const earlier = valuesIn(filled.before, name);
  return earlier.length ? [...new Set([...earlier, ...own])].slice(0, MOST_VALUES) : own;
}

/** Fills the slots of a value. `<a>` gives one value for each time that the slot was filled, and `<a…>` lists them. */
export function valuesOf({ wording, filled }: Match): readonly string[] {
  if (wording.value === undefined) return valuesIn(filled);
  if (!wording.value.includes('<') && !wording.value.includes('|')) return [wording.value];
  let all: readonly string[] = NONE;
  for (const template of templatesOf(wording)) {
    let values = [''];
    for (const { text, bare, name, isList } of template) {
      const own = name ? valuesIn(filled, name) : NONE;
      if (own.length > 1 && !isList)
        values = values.flatMap((one) => own.map((choice) => one + text + choice)).slice(0, MOST_VALUES);
      else {
        const added = own.length ? text + (own.length > 1 ? own.join(', ') : own[0]) : bare;
        for (let at = 0; at < values.length; at++) values[at] += added;
      }
    }
    all = all.length ? [...all, ...values] : values;
  }
  return all;
}
