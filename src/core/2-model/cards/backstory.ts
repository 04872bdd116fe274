import * as z from 'zod/mini';
import type { Message } from '../../1-languages/message';

/** What the GM has on the page that makes a hero. A mark's `words` are selected in the text, and its `name` is for the sheet. */
export const backstorySchema = z.object({
  name: z.string(),
  text: z.string(),
  marks: z.array(z.object({ words: z.string(), name: z.string(), value: z.int() })),
});

export type Backstory = z.infer<typeof backstorySchema>;

/** A bonus or penalty that marked words of a backstory may be given, with the game's guidance on choosing it. */
export interface MarkSize {
  readonly value: number;
  readonly guide: Message;
}

export interface BackstorySnapshot {
  readonly view: 'backstory';
  readonly sizes: readonly MarkSize[];
  /** The text and marks that the backstory page shows when it opens. */
  readonly draft: Backstory;
  /** Why the hero could not be made, until the GM changes something. */
  readonly fault?: Message;
}
