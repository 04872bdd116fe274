import { groupBy } from '../../1-languages/groups';
import type { Span } from '../../1-languages/problem';
import { difference } from '../../1-languages/text';
import type { Note } from '../../2-model/notes/note';
import type { NoteBlock } from './page';
import type { PageUpdate } from './protocol';

interface Numbered {
  readonly id: number;
  /** A text that is equal for blocks that look the same. */
  readonly look: string;
  readonly block: NoteBlock;
}

/** This many blocks on either side of the one in sight fill any screen. */
const NEAR = 60;

function lookOf({ text, inserts }: NoteBlock): string {
  return inserts.reduce((look, insert) => `${look}\0${insert.from}${'html' in insert ? insert.html : ''}`, text);
}

/** What one page shows. A block keeps its id for as long as it looks the same, so only those that change are drawn. */
export class ShownBlocks {
  private shown: readonly Numbered[] = [];
  private note?: Note;
  private lastId = 0;
  /** The index of the block at the top of the screen. */
  private top = 0;

  /** Notes that the reader has scrolled to this block. */
  scrolledTo(id: number): void {
    this.top = Math.max(0, this.indexOf(id));
  }

  /** The span of `note` around what is in sight, to be drawn ahead of the rest. There is none if the text changed outside it. */
  near(note: Note): Span | undefined {
    const { note: old, top } = this;
    if (!old) return undefined;
    const [head, tail] = [Math.max(0, top - NEAR), Math.max(0, this.shown.length - top - NEAR)];
    const spanIn = ({ blocks, text }: Note) => ({
      from: head && (blocks[head]?.from ?? NaN),
      to: tail ? (blocks.at(-tail)?.from ?? NaN) : text.length,
    });
    const [before, after, edit] = [spanIn(old), spanIn(note), difference(old.text, note.text)];
    const isInside = old.text === note.text || (edit.from >= before.from && edit.to <= before.to);
    const isAligned = before.from === after.from && old.text.length - before.to === note.text.length - after.to;
    return isInside && isAligned ? after : undefined;
  }

  /** Takes the note's blocks, or those of a `near` span, and gives the update to send, if the page needs one. */
  update(note: Note, blocks: readonly NoteBlock[]): PageUpdate | undefined {
    const [isNew, old] = [!this.note, this.shown];
    const start = blocks[0]?.index ?? 0;
    const was = old.slice(start, old.length - (note.blocks.length - start - blocks.length));
    const looks = blocks.map(lookOf);
    // Unchanged blocks at the start and the end are matched by position, so that look-alikes do not swap ids.
    const most = Math.min(was.length, looks.length);
    let [head, tail] = [0, 0];
    while (head < most && was[head]?.look === looks[head]) head++;
    while (head + tail < most && was.at(-1 - tail)?.look === looks.at(-1 - tail)) tail++;
    const replaced = was.slice(head, was.length - tail);
    const spare = groupBy(replaced.toReversed(), ({ look }) => [look]);

    const added: PageUpdate['added'][number][] = [];
    const now = blocks.map((block, index) => {
      const look = looks[index] ?? '';
      const inPlace =
        index < head ? was[index] : index >= blocks.length - tail ? was.at(index - blocks.length) : undefined;
      const kept = inPlace?.id ?? spare.get(look)?.pop()?.id;
      const id = kept ?? ++this.lastId;
      if (kept === undefined) added.push({ id, text: block.text, inserts: block.inserts });
      return { id, look, block };
    });
    [this.note, this.shown] = [note, old.slice(0, start).concat(now, old.slice(start + was.length))];
    const order = now.slice(head, now.length - tail).map(({ id }) => id);
    return isNew || order.length || replaced.length
      ? { at: start + head, replaced: replaced.length, order, added }
      : undefined;
  }

  /** Call this when the page has reloaded, so that the next update sends every block. */
  forget(): void {
    [this.note, this.shown] = [undefined, []];
  }

  withId(id: number): NoteBlock | undefined {
    return this.shown[this.indexOf(id)]?.block;
  }

  /** Where a block starts in the note: by default, the block at the top of the screen. */
  offsetOf(id?: number): number {
    return this.note?.blocks[id === undefined ? this.top : this.indexOf(id)]?.from ?? 0;
  }

  idAt(offset: number): number | undefined {
    return this.shown[this.note?.blocks.findLastIndex(({ from }) => from <= offset) ?? 0]?.id;
  }

  private indexOf(id: number): number {
    return this.shown.findIndex((one) => one.id === id);
  }
}
