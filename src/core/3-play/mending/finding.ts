import { msg, type Message } from '../../1-languages/message';
import type { Fault, Span, Splice } from '../../1-languages/problem';
import { scalar } from '../../1-languages/yaml/splice';
import type { PlainMap } from '../../1-languages/yaml/tree';
import type { Change } from '../../2-model/records/change';
import type { Made } from './sheet-edit';

/** A way to mend a fault: edits to its own file, or something that a command does. */
export type Fix = { readonly title: Message } & ({ readonly splices: readonly Splice[] } | { readonly repair: Repair });

/** A recorded change that is to be taken back from the sheet at `path`. */
export interface Revert extends Made {
  readonly path: string;
}

export type Repair =
  | { readonly kind: 'createSheet'; readonly name: string; readonly values: PlainMap }
  | { readonly kind: 'setValue'; readonly path: string; readonly change: Change }
  | { readonly kind: 'revert'; readonly revert: Revert }
  | { readonly kind: 'keepSecrets' }
  | { readonly kind: 'forget'; readonly revert: Revert };

export interface Finding extends Fault {
  readonly fixes?: readonly Fix[];
}

export function replacements({ from, to }: Span, texts: readonly string[] = []): Fix[] {
  return texts
    .slice(0, 5)
    .map((text) => ({ title: msg('Change to “{text}”', { text }), splices: [{ from, to, text }] }));
}

/** A fault in a YAML file, with its fixes. */
export function findingIn(fault: Fault): Finding {
  return { ...fault, fixes: [...(fault.edits ?? []), ...replacements(fault, fault.suggestions?.map(scalar))] };
}
