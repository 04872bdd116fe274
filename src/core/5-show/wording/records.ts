import { msg, word, type Message, type Translate } from '../../1-languages/message';
import { shorten } from '../../1-languages/text';
import { FIELDS, onlyRestates } from '../../2-model/campaign/field';
import type { RecordView } from '../../2-model/cards/snapshot';
import { diceOf, drawsOf, lineOf, toneOf } from '../../2-model/module/line';
import { storyOfLine } from '../../2-model/module/story';
import { titleOf, verbFor } from '../../2-model/module/verb';
import { changeText, isChange } from '../../2-model/records/change';
import type { Entry, Event } from '../../2-model/records/event';
import type { Rules } from '../../2-model/rules';
import { sentenceOf, sentenceText } from './sentence';

/** Records in the user's language, for lenses, the log, the preview and the recap. */

/** One line of a record without its dice. */
export function eventText(event: Event, rules: Rules): Message | undefined {
  if (!isChange(event)) return lineOf(event)?.text?.(event);
  const fields = FIELDS.all(rules).filter(({ word: own = '' }) => own === event.field);
  return fields.map((field) => field.text?.(event, rules)).find(Boolean) ?? changeText(event);
}

/** The lines that give a record's outcome, without its arithmetic. */
export function headlines(entry: Entry): Event[] {
  // The cap bounds the work, since each of these lines is compared with all others. No summary shows so many.
  const covering = entry.events.filter((event) => lineOf(event)?.covers !== undefined).slice(0, 100);
  const firstRoll = entry.events.findIndex((event) => drawsOf(event).length);
  return entry.events.filter(
    (event, index) =>
      // A value that was first written down before the dice is only the GM's answer to a question, and is left out.
      !(index < firstRoll && isChange(event) && event.before === null) &&
      !onlyRestates(event, entry.rules) &&
      !lineOf(event)?.isWorking?.(event, entry) &&
      !covering.some((other) => other !== event && lineOf(other)?.covers?.(other, event)),
  );
}

/** The lines for a record's sentence: its headlines, and any arithmetic that its module has words for. */
export function clauseLines(entry: Entry, lines = headlines(entry)): Event[] {
  const brief = new Set(lines);
  return entry.events.filter(
    (event) => brief.has(event) || (storyOfLine(event, entry.rules)?.clause && lineOf(event)?.isWorking),
  );
}

/** A record's sentence with why it came out so: the dice, the bonus and the target. */
export function workedSentence(entry: Entry, t: Translate): string {
  return shorten(sentenceText(sentenceOf(entry.action, entry.events, clauseLines(entry), entry.rules, true), t), 600);
}

const MOST_DICE = 12;
const MOST_LINES = 12;

/** Words each record once, and again only when the language changes. */
export function worded<T>(work: (entry: Entry, t: Translate) => T): typeof work {
  const known = new WeakMap<Entry, { language: string; words: T }>();
  return (entry, t) => {
    // `t` stays the same function when the language changes, so a translated word is used to notice the change.
    const [language, last] = [t(word('Undo')), known.get(entry)];
    const now = last?.language === language ? last : { language, words: work(entry, t) };
    known.set(entry, now);
    return now.words;
  };
}

export const recordView = worded((entry, t): RecordView => {
  const [{ number, action, events }, lines] = [entry, headlines(entry)];
  const told = action && verbFor(action, entry.rules).tell?.(entry, lines);
  const dice = told?.dice ?? events.flatMap(diceOf);
  const tones = new Set(events.map(toneOf).filter((tone) => tone !== 'plain'));
  const result = told?.result ?? lines.slice(0, MOST_LINES).flatMap((event) => eventText(event, entry.rules) ?? []);
  return {
    number,
    title: t(action ? (told?.title ?? titleOf(action, entry.rules)) : msg('Unreadable record')),
    label: action?.label,
    sentence: shorten(sentenceText(sentenceOf(action, events, clauseLines(entry, lines), entry.rules), t), 400),
    result: shorten(result.map(t).join(' · '), 400),
    tone: tones.size > 1 ? 'mixed' : ([...tones][0] ?? 'plain'),
    dice: dice.slice(0, MOST_DICE),
    moreDice: Math.max(0, dice.length - MOST_DICE),
  };
});
