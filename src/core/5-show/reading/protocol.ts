import * as z from 'zod/mini';

/** What passes between the extension and the reading view. */

/**
 * What Rollbook draws in a block of Markdown. `from` and `to` count from the block's start.
 * A `prompt` stands in for its span, `printed` for the words of its span, `records` for the fence on that line, and a `bar` of buttons goes above that line.
 */
export type Insert =
  | { readonly kind: 'prompt' | 'printed'; readonly from: number; readonly to: number; readonly html: string }
  | { readonly kind: 'records' | 'bar'; readonly from: number; readonly html: string }
  | { readonly kind: 'rolled row'; readonly from: number };

/** One top-level block of the note. */
export interface PageBlock {
  readonly text: string;
  readonly inserts: readonly Insert[];
}

/** A change to the page: `order` replaces `replaced` blocks from index `at`, and `added` has the new blocks. */
export interface PageUpdate {
  readonly at: number;
  readonly replaced: number;
  readonly order: readonly number[];
  readonly added: readonly (PageBlock & { readonly id: number })[];
}

export type ToReader =
  | ({ readonly type: 'update'; readonly locale: string; readonly notice?: string } & PageUpdate)
  | { readonly type: 'show'; readonly block: number; readonly record?: number }
  | { readonly type: 'foe'; readonly html: string }
  | { readonly type: 'picture'; readonly link: string; readonly address?: string };

/** The page names a button by its place, so it can run nothing that the extension did not put there. */
export const fromReaderSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('press'), block: z.int(), button: z.int() }),
  z.object({ type: z.literal('source'), block: z.int(), line: z.int() }),
  z.object({ type: z.literal('scrolled'), block: z.int() }),
  z.object({ type: z.literal('link'), link: z.string() }),
  z.object({ type: z.literal('foe'), name: z.string() }),
  z.object({ type: z.literal('fight'), name: z.string() }),
  z.object({ type: z.literal('picture'), link: z.string() }),
]);

export type FromReader = z.infer<typeof fromReaderSchema>;
