import type { Draw } from '../../core/1-languages/dice/draws';
import { onD4 } from '../../core/1-languages/dice/rows';
import { msg, word } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { capitalised, sum } from '../../core/1-languages/text';
import { reasons, whose } from '../../core/2-model/cards/phrases';
import { line, SUM } from '../../core/2-model/module/line';
import type { Action, Actor } from '../../core/2-model/prompts/action';
import { printLineName, readName, splitList } from '../../core/2-model/prompts/syntax';
import { isChange } from '../../core/2-model/records/change';
import { DRAW, INT, NAME, PARTS } from '../../core/2-model/records/codecs';
import type { Entry, Part } from '../../core/2-model/records/event';
import { codec, oneOf } from '../../core/2-model/records/template';
import { orCalled } from '../../tools/dice/called';
import { effectKey } from '../../tools/effects/sheet';
import { defencesKey } from '../../tools/health/lines';
import { sourceName } from './effect';
import { statAmong, USUAL_STATS } from './options';

export const POOL_RESULTS = ['Absolute Failure', 'Partial Failure', 'Partial Success', 'Absolute Success'] as const;

const TONES = ['bad', 'bad', 'mixed', 'good'] as const;

const MEANINGS = [
  msg('No, and things get much worse.'),
  msg('No.'),
  msg('Yes, with a complication.'),
  msg('Yes, and more.'),
] as const;

/** The key by which a roll depends on the choices that its roller had to settle first. Undo follows such keys. */
export function choicesKey(who: string): string {
  return `the choices of ${fold(who)}`;
}

/** The names of everyone in a record, since any of their effects may have changed its roll. */
function involved({ action, events }: Entry): string[] {
  const { who: actors = [], targets = [], behind }: Partial<Shielded> = action ?? {};
  const named = [...actors, ...targets, ...(behind ? [behind] : [])];
  return [...new Set([...named.map(({ name }) => name), ...events.flatMap(({ who }) => who ?? [])])];
}

/** A `damage:` whose victim stands behind someone else's shield. */
export interface Shielded extends Action {
  behind?: Actor;
}

/** The line that shows how a pool was built. It names the roller only where several roll in one record. */
export const BUILT = line<{ kind: 'built'; who?: string; size: number; parts: readonly Part[] }>({
  kind: 'built',
  template: '[{who} ]{size}d4: {parts}',
  fields: { who: NAME, size: INT, parts: PARTS },
  text: ({ who, size, parts }) => whose(who, msg('{size}d4: {reasons}', { size, reasons: reasons(parts) })),
  isWorking: () => true,
  recompute: (event) => ({ ...event, size: sum(event.parts.map(({ value }) => value)) }),
  touches: ({ who, parts }, entry) => ({
    reads: (who ? [who] : involved(entry)).flatMap((holder) => parts.map(({ name }) => effectKey(holder, name))),
  }),
});

export interface PoolRoll {
  readonly kind: 'pool';
  readonly who?: string;
  readonly draw?: Draw;
  readonly highest: number;
  readonly name: (typeof POOL_RESULTS)[number];
}

const rank = ({ name }: PoolRoll) => POOL_RESULTS.indexOf(name) + 1;

export const POOL = line<PoolRoll>({
  kind: 'pool',
  template: '[{who} ]{draw} → {highest} {name}',
  fields: { who: NAME, draw: orCalled(DRAW), highest: INT, name: oneOf(POOL_RESULTS) },
  text: ({ who, name }) => whose(who, word(name)),
  covers: (_event, other) => SUM.is(other) || (isChange(other) && other.field === 'effect' && other.before !== null),
  tone: (event) => onD4(TONES, rank(event)),
  draws: ({ draw }) => (draw ? [draw] : []),
  isSpare: ({ highest }, face) => face < highest,
  recompute(event) {
    const highest = Math.max(1, ...(event.draw?.faces ?? [Math.min(4, event.highest)]));
    return { ...event, highest, name: onD4(POOL_RESULTS, highest) };
  },
  rule: (event) => ({ title: word(event.name), lines: [onD4(MEANINGS, rank(event))] }),
  touches: (_event, { action }) => ({ reads: action?.who.map(({ name }) => choicesKey(name)) }),
});

export const STOPPED = line<{ kind: 'stopped'; by: string; amount: number; who: string }>({
  kind: 'stopped',
  template: '{by} stops {amount} for {who}',
  fields: { by: NAME, amount: INT, who: NAME },
  text: ({ by, amount }) => msg('{by} stops {amount}', { by: sourceName(by), amount }),
  touches: ({ by, who }, entry) => ({
    reads: involved(entry).map((holder) => effectKey(holder, by)),
    writes: [defencesKey(who)],
  }),
});

/** Carries the stats of a hero's last attack into the next session. */
export const STYLE = line<{ kind: 'style'; who: string; stats: readonly string[] }>({
  kind: 'style',
  template: '{who} attacks with {stats}',
  fields: {
    who: NAME,
    stats: codec<readonly string[]>(
      `(?:${NAME.pattern})(?:, (?:${NAME.pattern}))*`,
      (source) => splitList(source).map((name) => statAmong(name, USUAL_STATS) ?? readName(name)),
      (stats) => stats.map((stat) => printLineName(capitalised(stat))).join(', '),
    ),
  },
});

export const LEVEL_DUE = line<{ kind: 'levelDue'; who: string }>({
  kind: 'levelDue',
  template: '{who} can level up',
  fields: { who: NAME },
  text: ({ who }) => msg('{name} can level up', { name: who }),
});

export const SLEEPS = line<{ kind: 'sleeps'; who: string }>({
  kind: 'sleeps',
  template: '{who} sleeps on',
  fields: { who: NAME },
  text: ({ who }) => msg('{name} sleeps on', { name: who }),
});
