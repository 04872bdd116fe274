import type { Spread } from '../../1-languages/dice/odds';
import { msg, word, type Message, type Translate } from '../../1-languages/message';
import { unlessRefused } from '../../1-languages/problem';
import { percent } from '../../2-model/cards/phrases';
import type { OddsView } from '../../2-model/cards/snapshot';
import type { Summary } from '../../2-model/cards/summary';
import { titleOf, type Forecast, type Plan } from '../../2-model/module/verb';
import type { Rules } from '../../2-model/rules';
import type { Prepared } from '../../3-play/actions/play';

export function forecastOf(prepared: Prepared | undefined): Forecast | undefined {
  return prepared?.kind === 'plan' ? prepared.plan.forecast : undefined;
}

export function withOdds(title: Message, prepared: Prepared): Message {
  const odds = forecastOf(prepared)?.brief();
  return odds ? msg('{title} · {odds}', { title, odds }) : title;
}

export function oddsView(prepared: Prepared, t: Translate): OddsView | undefined {
  if (prepared.kind === 'problem') return { text: t(prepared.problem.message), problem: true };
  const forecast = forecastOf(prepared);
  const text = forecast?.summary?.() ?? forecast?.brief();
  if (!forecast || !text) return undefined;
  const results = unlessRefused(() => forecast.results?.()) ?? [];
  const bar = results.map(({ name, chance, tone }) => ({ label: `${t(word(name))} ${percent(chance)}`, chance, tone }));
  const toned = bar.length > 2 && bar.some(({ tone }) => tone !== 'plain');
  return { text: t(text), hint: forecast.lines(2).map(t).join('\n'), ...(toned && { bar }) };
}

/** A hover's account of a roll, with a chart of its totals where it has them. */
export function oddsSummary({ action, forecast }: Plan, rules: Rules): (Summary & { chart?: string }) | undefined {
  if (!forecast) return undefined;
  const spread = unlessRefused(() => forecast.spread?.());
  return { title: titleOf(action, rules), lines: forecast.lines(2), chart: spread && spreadChart(spread) };
}

const ROWS = 20;
const WIDTH = 20;
const EIGHTHS = ' ▏▎▍▌▋▊▉';

const UNSEEN = 0.00005;

/** Drops the totals at each end that are too unlikely to show. They would squeeze `d6!` or `100d6` into a few rows. */
function likelyPart(totals: [number, number][]): [number, number][] {
  const tail = (side: readonly [number, number][]) => {
    let chance = 0;
    return totals.length > ROWS ? side.findIndex(([, more]) => (chance += more) > UNSEEN) : 0;
  };
  return totals.slice(tail(totals), totals.length - tail(totals.toReversed()));
}

/** A small bar chart of a distribution, in monospace text. A wide distribution is grouped into ranges. */
function spreadChart({ distribution }: Spread): string | undefined {
  const totals = likelyPart([...(distribution ?? [])].sort(([a], [b]) => a - b));
  if (totals.length < 2) return undefined;
  const size = Math.ceil(totals.length / ROWS);
  const rows = Array.from({ length: Math.ceil(totals.length / size) }, (_, row) => {
    const group = totals.slice(row * size, (row + 1) * size);
    const ends = new Set([group[0]?.[0], group.at(-1)?.[0]]);
    return { label: [...ends].join('–'), chance: group.reduce((all, [, chance]) => all + chance, 0) };
  });
  const most = Math.max(...rows.map(({ chance }) => chance));
  const labels = Math.max(...rows.map(({ label }) => label.length));
  return rows
    .map(({ label, chance }) => {
      const eighths = Math.max(1, Math.round((chance / most) * WIDTH * 8));
      const bar = '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS.charAt(eighths % 8).trim();
      return `${label.padStart(labels)} ${bar.padEnd(WIDTH)} ${percent(chance, 2)}`;
    })
    .join('\n');
}
