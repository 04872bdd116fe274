import { compact } from '../../1-languages/groups';
import { msg } from '../../1-languages/message';
import type { Fault, Span } from '../../1-languages/problem';
import { linesOf, type SourceLine } from '../../1-languages/text';
import { verbFor } from '../module/verb';
import { typedLabel, type Action } from '../prompts/action';
import { printPrompt } from '../prompts/print';
import { parsePrompt } from '../prompts/prompt';
import { BRACKETED, QUOTED } from '../prompts/syntax';
import type { Entry, Event } from '../records/event';
import type { Rules } from '../rules';
import { printEvent, readEvent } from './record-lines';

export const FENCE = 'rollbook';

/** The line that marks a record's label as typed by the GM. Any other label is taken to be the GM's prose. */
const AS_TYPED = '(label as typed)';

export function printRecord(number: number, action: Action, events: readonly Event[], rules: Rules): string {
  const lines = [...events.map((event) => printEvent(event, rules)), ...(typedLabel(action) ? [AS_TYPED] : [])];
  return [`#${number} ${printPrompt(action, rules)}`, ...lines].join('\n   ');
}

/** The place in another note that a record was rolled from. It is written as the record's last line. */
export interface Origin {
  /** The other note, as a link spells it. */
  readonly note: string;
  readonly heading: string;
  /** Which roll under the heading made the record, counting from 1, where several could have. */
  readonly nth: number;
}

const ORIGIN = /^from \[\[([^#\]]+)#?([^\]]*)\]\](?: \((\d{1,6})\))?$/;

/** The line that names a record's origin, with the line break before it. */
export function originLine(origin: Origin | undefined): string {
  if (!origin) return '';
  const { note, heading, nth } = origin;
  return `\n   from [[${note}${heading && `#${heading}`}]]${nth > 1 ? ` (${nth})` : ''}`;
}

export interface RecordBlock {
  readonly records: readonly WrittenRecord[];
  /** Faults for the lines that stand before any record. */
  readonly faults: readonly Fault[];
  /** The highest record number that any line of the fence gives or refers to. */
  readonly highest: number;
}

const HEAD = /^#\d{1,9}(?!\d)\s*/;
/** Matches labels and links, inside which `#` and `//` are plain text. An escaped quote opens no label. */
const OPAQUE = new RegExp(String.raw`((?<!\\)${QUOTED}|${BRACKETED})`);
const NUMBERS = new RegExp(String.raw`${OPAQUE.source}|#(\d{1,9})(?!\d)`, 'g');
const UNREADABLE = msg('Rollbook cannot read this line. Mend it, or start it with // to make it a remark.');

const spanOf = ({ from, text }: SourceLine, base = 0) => ({ from: from - base, to: from - base + text.length });
const faultAt = (span: Span, message = UNREADABLE): Fault => ({ ...span, severity: 'error', message });

/** Reads the records in the `body` of a fence. `quoted` says that the fence stands in a quote. */
export function readBlock(
  text: string,
  rules: Rules,
  body: Span = { from: 0, to: text.length },
  quoted = false,
): RecordBlock {
  const groups: SourceLine[][] = [];
  const faults: Fault[] = [];
  let highest = 0;
  for (const line of linesOf(text, body, quoted)) {
    if (line.text.includes('#', 1))
      for (let found; (found = NUMBERS.exec(line.text));) highest = Math.max(highest, Number(found[2] ?? 0));
    if (HEAD.test(line.text)) groups.push([line]);
    else if (groups.length) groups.at(-1)?.push(line);
    else if (!line.text.startsWith('//')) faults.push(faultAt(spanOf(line)));
  }
  const records = groups.map((group) => new WrittenRecord(group, text, quoted, rules));
  for (const { entry } of records) highest = Math.max(highest, entry.number);
  return { records, faults: compact(faults), highest };
}

/**
 * A record as it stands in a fence. Its inner spans count from its own `from`. A note has thousands of records, so
 * what only mending and hovers need is worked out from the text when they ask.
 */
export class WrittenRecord implements Span {
  readonly from: number;
  readonly to: number;
  readonly entry: Entry;
  readonly origin?: Origin & Span;
  readonly faults: readonly Fault[];
  #lines?: readonly Span[];
  #content?: string;

  constructor(
    source: readonly SourceLine[],
    private readonly block: string,
    private readonly quoted: boolean,
    rules: Rules,
  ) {
    const first = source[0] as SourceLine;
    const last = source.at(-1) ?? first;
    this.from = first.from;
    this.to = last.from + last.text.length;
    const head = withoutRemark(first.text);
    const prompt = head.replace(HEAD, '');
    const { action, problem } = parsePrompt(prompt, rules);
    const events: Event[] = [];
    const faults: Fault[] = [];
    let isTyped = false;
    for (const line of source) {
      const text = line === first ? '' : withoutRemark(line.text);
      const link = text.startsWith('from [[') && ORIGIN.exec(text);
      if (link) {
        const [, note = '', heading = '', nth = '1'] = link;
        this.origin = { ...spanOf({ ...line, text }, this.from), note, heading, nth: Number(nth) };
      } else if (text === AS_TYPED) isTyped = true;
      else if (text) {
        const event = readEvent(text, rules) ?? readEvent(tidied(text), rules);
        if (event) events.push(event);
        else faults.push(faultAt(spanOf({ ...line, text }, this.from)));
      }
    }
    if (action?.label && !isTyped) action.prose = action.label;
    const isCut = action && !faults.length && verbFor(action, rules).isWhole?.(events) === false;
    const message = isCut ? msg('This record has lost the line that says what happened.') : problem?.message;
    if (message) faults.unshift(faultAt({ from: 0, to: head.length }, message));

    const number = parseInt(head.slice(1), 10);
    const ref = action ? action.ref : Number(/#(\d{1,9})/.exec(prompt)?.[1]) || undefined;
    const entry = { rules, number, action, ref, events: compact(events) };
    this.entry = faults.length ? { ...entry, faulty: true } : entry;
    this.faults = compact(faults);
  }

  get prompt(): string {
    return this.said[0]?.text.replace(HEAD, '') ?? '';
  }

  get promptAt(): number {
    return HEAD.exec(this.said[0]?.text ?? '')?.[0].length ?? 0;
  }

  /** The span of each of the entry's events. */
  get lines(): readonly Span[] {
    if (this.#lines) return this.#lines;
    const faulty = new Set(this.faults.map(({ from }) => this.from + from));
    const isEvent = ({ from, text }: SourceLine, at: number) =>
      at && text !== AS_TYPED && !ORIGIN.test(text) && !faulty.has(from);
    return (this.#lines = this.said.filter(isEvent).map((line) => spanOf(line, this.from)));
  }

  get remarks(): Span[] {
    return this.source.flatMap((line) => {
      const at = line.text.indexOf('//', withoutRemark(line.text).length);
      return at < 0 ? [] : { ...spanOf(line, this.from), from: line.from - this.from + at };
    });
  }

  /** The lines without remarks, to tell a record pasted twice from two records with the same number. */
  get content(): string {
    return (this.#content ??= this.said.map(({ text }) => text).join('\n'));
  }

  private get said(): SourceLine[] {
    return this.source.map(({ from, text }) => ({ from, text: withoutRemark(text) })).filter(({ text }) => text);
  }

  private get source(): SourceLine[] {
    return linesOf(this.block, this, this.quoted);
  }
}

function withoutRemark(text: string): string {
  if (!text.includes('//')) return text;
  let at = 0;
  for (const [index, piece] of text.split(OPAQUE).entries()) {
    const remark = index % 2 ? -1 : piece.indexOf('//');
    if (remark >= 0) return text.slice(0, at + remark).trimEnd();
    at += piece.length;
  }
  return text;
}

/** Puts a line that was typed by hand, or changed by smart punctuation, back into the printed form. */
function tidied(text: string): string {
  const plain = (piece: string) =>
    piece
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/\s+/g, ' ')
      .replace(/ ?(?:->|→) ?/g, ' → ');
  const straight = text.includes('"') ? text : text.replace(/[“”]/g, '"');
  const pieces = straight.split(OPAQUE);
  return pieces.map((piece, index) => (index % 2 ? piece : plain(piece))).join('');
}
