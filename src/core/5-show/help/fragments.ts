import type { Message } from '../../1-languages/message';
import { oneLine } from '../../1-languages/text';
import type { World } from '../../2-model/module/world';
import { flagged, type Action, type Actor, type Term } from '../../2-model/prompts/action';
import { Hook } from '../../2-model/rules';
import { remarksAmong } from './free-text';
import { Line } from './line';
import { doubted, meaning, OFFER, type Match, type Matches } from './matches';

/**
 * Quick Roll's grammar. Each module lists the phrases that it understands. A phrase is a set of slots, which the words
 * of a line fill in any order, and it gives a reading only where every word is in a slot or is filler.
 */

export const FRAGMENTS = new Hook<(line: Line) => Phrase[]>();

const EVERY_FLAG = {
  secret: `secret, secretly, in secret, sec, secr, secre, gm, dm, gm only, dm only, privately, behind the screen, behind screen, my eyes only,
    just for me, only for me, for myself, on the quiet, on the sly, hidden from players, hide it, don* show, don* tell, don* show players, don* show the players, don* tell the players, don* tell players,
    не показыва*, не показыва* игрокам, не говори*, для себя, только мне, только для меня,
    тайно, тайный, тайком, втайне, секретно, секретный, секрет, за ширмой, в закрытую, взакрытую, втихую, втихаря, в тайне, втемную, приватно`,
  overrule: 'overrule',
};

/** Words that make a roll secret only at either end of the line, since they are everyday words too. */
const HIDDEN = 'hidden, private, blind, whisper, скрыто, скрытый, закрытый';
const QUIET = 'quiet, quietly, silently, скрытно, тихо, по-тихому';

/** What may fill a slot: some matches, or a list of words that is looked for in the line. */
type Source<T> = Matches<T> | string;

interface Slot<R> {
  readonly sources: readonly Source<unknown>[];
  readonly isNeeded: boolean;
  readonly most: number;
  /** Never set. It only carries the type of what the slot gives. */
  readonly gives?: R;
}

const slot = (sources: readonly Source<unknown>[], isNeeded: boolean, most = 8) => ({ sources, isNeeded, most });

export const one = <T = string>(...sources: Source<T>[]): Slot<T> => slot(sources, true, 1);
export const maybe = <T = string>(...sources: Source<T>[]): Slot<T | undefined> => slot(sources, false, 1);
export const some = <T = string>(...sources: Source<T>[]): Slot<T[]> => slot(sources, true);
export const any = <T = string>(...sources: Source<T>[]): Slot<T[]> => slot(sources, false);

const matchesOf = ({ sources }: Slot<unknown>, line: Line) =>
  sources.flatMap((source) => (typeof source === 'string' ? line.said(source) : source));

export type Meaning = Action | (Omit<Reading, 'matches'> & { readonly isBare?: boolean }) | false | undefined;

/** A reading of the line. The higher its `doubt`, the lower it is listed. */
export const unlikely = (action: Action, doubt = 0): Meaning => ({ action, doubt });

/** A reading of a line with no verb, such as `oda 5 gold`. It allows no other words, which could reverse it. */
export const bare = (action: Action, doubt = 0): Meaning => ({ action, doubt, isBare: true });

/** A reading that goes beyond what was typed. It is listed, but Enter alone does not take it. */
export const offered = (action: Action): Meaning => bare(action, OFFER);

/** Makes actors who share the brackets of the last name, as in `Oda, Ulf (Save, dex)`. */
export const sharing = (names: readonly string[], ...terms: Term[]): Actor[] =>
  names.map((name, index) => (terms.length && index === names.length - 1 ? { name, terms } : { name }));

export interface Phrase {
  readonly slots: Readonly<Record<string, Slot<unknown>>>;
  readonly mean: (found: Record<string, unknown>) => Meaning | readonly Meaning[];
}

/** Makes a Quick Roll phrase. `mean` need not check its action, since one that names nothing real is dropped later. */
export function phrase<F>(
  slots: { readonly [K in keyof F]: Slot<F[K]> },
  mean: (found: F) => Meaning | readonly Meaning[],
): Phrase {
  return { slots, mean: (found) => mean(found as F) };
}

export interface Reading {
  readonly action: Action;
  readonly doubt: number;
  /** Why the action cannot be played now, where its prompt could not say so. */
  readonly refusal?: Message;
  readonly matches: Matches<unknown>;
}

export const MOST_WORDS = 24;
const MOST_STEPS = 20_000;

/** A line's readings, likeliest first. A quoted label, a remark, `secret` and `overrule` go with any phrase. */
export function readingsOf(text: string, world: World): { line: Line; readings: Reading[] } {
  const [, before = '', quote = '', after = ''] = /^([^"“«]*)(?:["“«]([^"”»]*).?(.*))?/s.exec(text) ?? [];
  const line = new Line(`${before} ${after}`, world);
  if (line.typed.length > MOST_WORDS) return { line, readings: [] };
  const isAtAnEnd = ({ from, to }: Match<string>) =>
    !from || (to === line.typed.length && !line.is(from - 1, /^(?:is|are)$/));
  // Beside a name, “quietly” may mean sneaking, so it makes the roll secret only as the first word.
  const quiet = line.said(QUIET).filter(({ to }) => to === 1 || !line.people.length);
  const hidden = line.reserve([...line.said(HIDDEN), ...quiet].filter(isAtAnEnd));
  const flags = any(meaning(doubted(hidden, 0.2), 'secret'), doubted(line.keyed(EVERY_FLAG, 'rule'), -0.01));
  const phrases = () => FRAGMENTS.played(world.campaign).flatMap((of) => of(line));
  // Every module reads the line once first, since only words that none of them knows may be free text.
  for (const { slots } of phrases()) for (const own of Object.values(slots)) matchesOf(own, line);
  const asides = any(doubted(remarksAmong(line.text(), line, line.anyone), 1));
  // A question, such as `is oda prone`, must change nothing on Enter.
  const isQuestion = /^\s*(?:is|are|how|whose|where|does \d+|чей|сколько|где) /i.test(text);
  const asks = isQuestion && !line.typed.slice(0, -1).includes(',') ? OFFER : 0;
  const readings: Reading[] = [];
  for (const { slots, mean } of phrases()) {
    fill({ ...slots, everyFlag: flags, asides }, line, (found, matches) => {
      for (const each of [mean(found)].flat()) {
        if (!each) continue;
        const { action: meant, doubt, isBare, refusal } = 'verb' in each ? { action: each, doubt: 0 } : each;
        const remarks = found.asides as string[];
        if (isBare && remarks.length) continue;
        const label = [meant.label, ...remarks, oneLine(quote)].filter(Boolean).join(', ') || undefined;
        const action = (found.everyFlag as string[]).reduce<Action>(flagged, { ...meant, label });
        const total = matches.reduce((sum, match) => sum + match.doubt, doubt + asks);
        readings.push({ action, matches, refusal, doubt: total });
      }
    });
  }
  return { line, readings: readings.sort((a, b) => a.doubt - b.doubt) };
}

const valueOf = ({ value }: Match<unknown>) => value;

/** Calls `take` for each way to put all the words into the slots of a phrase. */
function fill(
  slots: Phrase['slots'],
  line: Line,
  take: (found: Record<string, unknown>, matches: Matches<unknown>) => void,
): void {
  const all = Object.entries(slots).map(([key, own]) => {
    return { ...own, key, matches: matchesOf(own, line), taken: [] as Match<unknown>[] };
  });
  if (all.some(({ isNeeded, matches }) => isNeeded && !matches.length)) return;
  const choices = all.flatMap((own) => own.matches.map((match) => ({ own, match })));
  choices.sort((a, b) => a.match.doubt - b.match.doubt);
  let steps = 0;
  const goOn = (at: number) => {
    if (++steps > MOST_STEPS) return;
    if (at === line.typed.length && all.every(({ isNeeded, taken }) => !isNeeded || taken.length)) {
      const values = all.map(({ key, most, taken }) => [key, most > 1 ? taken.map(valueOf) : taken[0]?.value] as const);
      const matches = all.flatMap(({ taken }) => taken);
      take(Object.fromEntries(values), matches);
    }
    if (line.isFiller(at)) goOn(at + 1);
    for (const { own, match } of choices) {
      if (match.from !== at || own.taken.length === own.most) continue;
      own.taken.push(match);
      goOn(match.to);
      own.taken.pop();
    }
  };
  goOn(0);
}
