import { BOX, findPassages, type Passage } from '../../1-languages/markdown/passages';
import { labelFrom, wordsOf } from '../../1-languages/markdown/words';
import type { Span } from '../../1-languages/problem';
import { ListTable } from '../../1-languages/tables/list';
import { blockId, findHtmlTables, findTables, type WrittenTable } from '../../1-languages/tables/read';
import type { Table } from '../../1-languages/tables/table';
import { lineStart, oneLine, type SourceLine } from '../../1-languages/text';
import type { Action } from '../prompts/action';
import type { Rules } from '../rules';
import { findPrompts, type InlinePrompt } from './inline';
import { FENCE, readBlock, type RecordBlock } from './record';

export interface LabelledPrompt extends InlinePrompt {
  /** The prompt's label, or else the words before it, made unique within its paragraph. */
  readonly words: string;
  /** The prompt stands in a row of a random table. */
  readonly inTable: boolean;
  readonly rules: Rules;
}

export interface PrintedRoll extends Span {
  /** The roll's words as a reader sees them, without markup. */
  readonly words: string;
  /** The prompts that the words stand for. There are several where the words offer a choice. */
  readonly choices: readonly PrintedChoice[];
}

export interface PrintedChoice {
  readonly prompt: string;
  readonly action: Action;
}

const RECORD_FENCE = new RegExp(`^[\`~]+[ \\t]*${FENCE}(?!\\S)`, 'i');

/** Text right after a comment or a tag is HTML to Markdown, but the GM wrote it as prose. */
const PROSE = /^(?:Paragraph|CommentBlock|HTMLBlock)$|Heading/;

interface Prose {
  /** Missing where the block is not prose, such as a block of code. */
  prompts?: readonly LabelledPrompt[];
  tables?: readonly Table[];
  passages?: readonly Passage[];
  heading?: string;
  /** The leaf is nothing but this block id. */
  id?: string;
}

/**
 * A block that holds no others. Its spans count from the start of the top-level block around it, whose text it has.
 * Its records are read at once. Its prose is read on first use, since many notes are opened for their records alone.
 */
export class Leaf implements Span {
  readonly fence?: RecordBlock;
  /** On the last leaf of an outermost list: where that list starts, and the first paragraph of each item. */
  endsList?: { readonly from: number; readonly items: readonly Span[] };
  /** The rolls that a phrasebook found here. A WeakMap of a long book's leaves would cost a fifth of the search. */
  printed?: { readonly book: object; readonly rolls: readonly PrintedRoll[] };
  private read?: Prose;

  constructor(
    private readonly block: string,
    readonly from: number,
    readonly to: number,
    /** Lezer's name for the block, such as `Paragraph` or `ATXHeading2`. */
    readonly kind: string,
    readonly inList: boolean,
    private readonly isOpenFence: boolean,
    private readonly rules: Rules,
  ) {
    if (kind === 'FencedCode' && RECORD_FENCE.test(this.text))
      this.fence = readBlock(this.lines.slice(1, isOpenFence ? undefined : -1), rules);
  }

  /** What starts a further line inside the same list item or quote. */
  get prefix(): string {
    const { before } = this;
    return this.inList || before.includes('>') ? before.replace(/[^>\t]/g, ' ') : '';
  }

  /** A fence or comment that runs on to the end of whatever holds it. */
  get unclosed(): boolean {
    if (this.kind === 'ObsidianComment') return !this.text.includes('%%', 2);
    return this.kind === 'CommentBlock' ? !this.text.includes('-->') : this.isOpenFence;
  }

  get prompts(): Prose['prompts'] {
    return this.prose.prompts;
  }

  get tables(): Prose['tables'] {
    return this.prose.tables;
  }

  get passages(): Prose['passages'] {
    return this.prose.passages;
  }

  get heading(): Prose['heading'] {
    return this.prose.heading;
  }

  get id(): Prose['id'] {
    return this.prose.id;
  }

  private get prose(): Prose {
    return (this.read ??= this.readProse());
  }

  private get text(): string {
    return this.block.slice(this.from, this.to);
  }

  private get before(): string {
    return this.block.slice(lineStart(this.block, this.from), this.from);
  }

  private get lines(): SourceLine[] {
    const quoted = this.before.includes('>');
    const lines: SourceLine[] = [];
    let at = this.from;
    for (const raw of this.text.split('\n')) {
      const start = quoted && at > this.from ? raw.replace(/^[\s>]+/, '') : raw.trimStart();
      if (start) lines.push({ from: at + raw.length - start.length, text: start.trimEnd() });
      at += raw.length + 1;
    }
    return lines;
  }

  private readProse(): Prose {
    const { from, kind, text, endsList, rules } = this;
    const prose: Prose = {};
    if (kind === 'Paragraph' || (/^(?:HTMLBlock|FencedCode)$/.test(kind) && BOX.test(text)))
      prose.passages = findPassages(text, from, this.before.includes('>'));
    if (kind === 'Paragraph' && text.includes('|')) {
      const tables = findTables(this.lines);
      prose.tables = tables.flatMap((written) => written.tables);
      prose.prompts = labelled(stretchesOf(this.block, this, tables), rules);
    } else if (PROSE.test(kind) && !this.unclosed && !/^<(?:pre|script|style|textarea)/i.test(text)) {
      prose.prompts = labelled([{ from, text }], rules);
      if (kind === 'HTMLBlock') prose.tables = findHtmlTables({ from, text });
      else if (kind.includes('Heading'))
        prose.heading = oneLine(wordsOf(text.replace(/^#+|\s#+\s*$|\n[\s>]*[=-]+\s*$/g, '')));
      else if (text.startsWith('^')) prose.id = blockId(text.trim());
    }
    if (endsList) {
      const items = endsList.items.map((item) => {
        const number = /(\d+)[.)][\s>]*$/.exec(this.block.slice(Math.max(0, item.from - 40), item.from))?.[1];
        return {
          from: item.from,
          text: this.block.slice(item.from, item.to),
          number: number === undefined ? undefined : Number(number),
        };
      });
      prose.tables = [...(prose.tables ?? []), new ListTable(items, endsList.from, this.to)];
    }
    return prose;
  }
}

/** A run of text that a code span cannot cross. `row` is the first cell of its row, which labels a prompt with no words. */
type Stretch = SourceLine & { readonly row?: string; readonly inTable?: boolean };

function stretchesOf(text: string, { from, to }: Span, tables: readonly WrittenTable[]): Stretch[] {
  const stretches: Stretch[] = [];
  let at = from;
  for (const table of tables) {
    stretches.push({ from: at, text: text.slice(at, table.from) });
    const inTable = table.tables.some(({ headed, id }) => headed ?? id);
    for (const cells of table.rows)
      for (const cell of cells)
        stretches.push({ from: cell.from, text: cell.text, row: cell === cells[0] ? '' : cells[0]?.text, inTable });
    at = table.to;
  }
  return [...stretches, { from: at, text: text.slice(at, to) }];
}

function labelled(stretches: readonly Stretch[], rules: Rules): LabelledPrompt[] {
  const all: LabelledPrompt[] = [];
  let used: Map<string, number> | undefined;
  for (const { from, text, row = '', inTable = false } of stretches) {
    const prompts = findPrompts(text, rules);
    let previousEnd = 0;
    for (const { from: start, to, at, text: own, prompt } of prompts) {
      const { label, verb, subject, table } = prompt.action ?? {};
      let words = label || labelFrom(text.slice(previousEnd, start)) || labelFrom(row);
      if (prompts.length > 1 || stretches.length > 1) {
        const key = [words, ...(label ? [own] : [verb, subject, table?.link, table?.column])].join('\n');
        const count = ((used ??= new Map<string, number>()).get(key) ?? 0) + 1;
        used.set(key, count);
        if (count > 1) words = `${words} (${count})`.trim();
      }
      all.push({ from: from + start, to: from + to, at: from + at, text: own, prompt, words, inTable, rules });
      previousEnd = to;
    }
  }
  return all;
}
