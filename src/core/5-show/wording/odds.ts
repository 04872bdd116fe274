import { msg, word, type Message, type Translate } from '../../1-languages/message';
import { unlessRefused } from '../../1-languages/problem';
import { percent } from '../../2-model/cards/phrases';
import type { OddsView } from '../../2-model/cards/snapshot';
import type { Summary } from '../../2-model/cards/summary';
import { titleOf, type Forecast, type Plan } from '../../2-model/module/verb';
import type { Rules } from '../../2-model/rules';
import type { Prepared } from '../../3-play/actions/play';
import { spreadChart } from './spread';

export function forecastOf(prepared: Prepared | undefined): Forecast | undefined {
  return prepared?.kind === 'plan' ? prepared.plan.forecast : undefined;
}

/** A title with its chance after it, where it has one. */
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
export function oddsSummary(
  { action, forecast }: Plan,
  rules: Rules,
): (Summary & { readonly chart?: string }) | undefined {
  if (!forecast) return undefined;
  const spread = unlessRefused(() => forecast.spread?.());
  return {
    title: titleOf(action, rules),
    lines: forecast.lines(2),
    chart: spread && spreadChart(spread),
  };
}
