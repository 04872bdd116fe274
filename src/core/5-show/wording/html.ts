import { escapeHtml } from '../../1-languages/markdown/markup';
import type { Translate } from '../../1-languages/message';
import type { Span } from '../../1-languages/problem';
import type { Die } from '../../2-model/cards/parts';
import { diceOf, toneOf } from '../../2-model/module/line';
import type { RecordBlock, WrittenRecord } from '../../2-model/notes/record';
import { eventText, recordView, worded, workedSentence } from './records';

/** Prompts and records as HTML for the Markdown preview and the reading view, which `webview/reading/records.css` styles. */

export function chipHtml(text: string): string {
  const colon = text.indexOf(':');
  return `<span class="rollbook-chip"><b>${escapeHtml(text.slice(0, colon).trim())}</b> ${escapeHtml(text.slice(colon + 1).trim())}</span>`;
}

const MOST_DICE = 30;

function diceHtml(dice: readonly Die[], more = 0): string {
  const drawn = ({ sides, face, spare, tone }: Die) =>
    `<span class="rollbook-die d${sides}${spare ? ' spare' : tone ? ` ${tone}` : ''}" role="img" aria-label="d${sides}: ${face}">${face}</span>`;
  return dice.slice(0, MOST_DICE).map(drawn).join('') + (more || dice.length > MOST_DICE ? '…' : '');
}

/** The start of a record's `<details>`: its summary line and its workings. The caller adds buttons and closes it. */
const openingHtml = worded((entry, t) => {
  const { number, label, tone, dice, moreDice } = recordView(entry, t);
  const lines = entry.events.flatMap((event) => {
    const text = eventText(event, entry.rules);
    if (!text) return [];
    return `<div class="rollbook-line ${toneOf(event)}">${diceHtml(diceOf(event))}<span>${escapeHtml(t(text))}</span></div>`;
  });
  return [
    `<details class="rollbook-record ${tone}" id="record-${number}"><summary>`,
    `<span class="rollbook-sentence">${escapeHtml(workedSentence(entry, t))}</span>`,
    `<span class="rollbook-dice">${diceHtml(dice, moreDice)}</span>`,
    `<span class="rollbook-number">#${number}</span>`,
    `</summary><div class="rollbook-lines">${label ? `<i>${escapeHtml(label)}</i>` : ''}${lines.join('')}`,
  ].join('');
});

/**
 * The HTML for one fence of records, whose spans count in `text`. Remarks and unreadable lines are shown as written.
 * `buttons` gives the buttons for inside each record, and those for below it.
 */
export function recordsHtml(
  { records, faults }: RecordBlock,
  text: string,
  t: Translate,
  buttons?: (record: WrittenRecord) => { within: string; below: string },
): string {
  const raw = (spans: readonly Span[], base: number) =>
    spans
      .toSorted((a, b) => a.from - b.from)
      .map(({ from, to }) => `<div class="rollbook-raw">${escapeHtml(text.slice(base + from, base + to))}</div>`)
      .join('');
  const drawn = records.map((record) => {
    const { within = '', below = '' } = buttons?.(record) ?? {};
    const unread = raw([...record.faults, ...record.remarks], record.from);
    return `${openingHtml(record.entry, t)}${within}</div></details>${unread}${below}`;
  });
  return raw(faults, 0) + drawn.join('');
}
