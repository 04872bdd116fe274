import { escapeHtml } from '../../1-languages/markdown/markup';
import { msg, type Translate } from '../../1-languages/message';
import { shorten } from '../../1-languages/text';
import type { Campaign, Character } from '../../2-model/campaign/campaign';
import { ANY_VALUE, currentValue, onlyRestates, slotOf } from '../../2-model/campaign/field';
import { STORIES } from '../../2-model/module/story';
import { changesIn, sameValue, valueKey, type Change, type Value } from '../../2-model/records/change';
import type { OpenSession } from '../../3-play/scene/open-session';
import { heroNamed } from '../players/public';

/** How the heroes' values moved, as the players know them. */

const MOST_HEROES = 12;
const HIGHEST = 1000;

/** Whether a recap tells a change. It omits passing values, and one that is only first written down, such as armour. */
export function isNews(change: Change, hero: Character): boolean {
  const { field } = slotOf(hero, change);
  return !field.fleeting && (change.before !== null || field !== ANY_VALUE);
}

function changesTo(hero: Character, { records }: OpenSession, campaign: Campaign): Change[] {
  return records
    .flatMap(({ entry }) => changesIn(entry.events))
    .filter((change) => heroNamed(campaign, change.who) === hero && isNews(change, hero))
    .filter((change) => !onlyRestates(change, campaign.rules))
    .map((change) => ({ ...change, who: hero.name }));
}

/** One change for each value that ends other than it began. */
export function netChanges(sessions: readonly OpenSession[], campaign: Campaign): Change[] {
  const net = new Map<string, Change>();
  for (const hero of campaign.party)
    for (const change of sessions.flatMap((session) => changesTo(hero, session, campaign)))
      net.set(valueKey(change), { ...change, before: (net.get(valueKey(change)) ?? change).before });
  // A count that is not on the sheet is zero.
  const counted = (value: Value, other: Value) => value ?? (typeof other === 'number' ? 0 : null);
  return [...net.values()]
    .map(({ before, after, ...rest }) => ({ ...rest, before: counted(before, after), after: counted(after, before) }))
    .filter(({ before, after }) => !sameValue(before, after));
}

/** A chart line for each hero on each charted value, from the start to the end of each session. */
export function recapChart(sessions: readonly OpenSession[], campaign: Campaign, t: Translate): string | undefined {
  const panels = STORIES.all(campaign.rules)
    .flatMap((story) => story.gauges?.(campaign) ?? [])
    .map((gauge): Panel => {
      const heroes = campaign.party.slice(0, MOST_HEROES).filter((hero) => gauge.max(hero) !== undefined);
      const series = heroes.map((hero) => {
        const place = { who: hero.name, field: '', key: gauge.key };
        const changes = sessions.map((session) =>
          changesTo(hero, session, campaign).filter((change) => valueKey(change) === valueKey(place)),
        );
        let value = changes.flat()[0]?.before ?? currentValue(hero, slotOf(hero, place)) ?? 0;
        const values = [value, ...changes.map((own) => (value = own.at(-1)?.after ?? value))];
        return { name: shorten(hero.name, 22), values: values.map((one) => gauge.amount?.(one) ?? Number(one)) };
      });
      const max = Math.min(HIGHEST, Math.max(1, ...heroes.map((hero) => gauge.max(hero) ?? 0)));
      return { title: t(gauge.name), max, series };
    })
    .filter(({ series }) => series.length);
  const ticks = [t(msg('start')), ...sessions.map((_session, index) => String(index + 1))];
  return panels.length ? chartSvg(panels, ticks, t(msg('Tracks and health across sessions'))) : undefined;
}

interface Panel {
  readonly title: string;
  readonly max: number;
  /** A value for the start and then for the end of each session. */
  readonly series: readonly { readonly name: string; readonly values: readonly number[] }[];
}

const COLOURS = ['#0072b2', '#d55e00', '#007a5a', '#b0508a', '#8a6500', '#3a3a3a', '#5b3fa8', '#a3122a'];
const DASHES = ['none', '7 4', '2 4', '10 4 2 4'];
const [WIDTH, LEFT, RIGHT, PLOT] = [720, 44, 500, 130];

/** One small line chart for each track and for health. Dashes tell lines apart as well as colours do. */
function chartSvg(panels: readonly Panel[], ticks: readonly string[], title: string): string {
  const text = (x: number, y: number, content: string, rest = '') =>
    `<text x="${x}" y="${y}" ${rest}>${escapeHtml(content)}</text>`;
  const x = (index: number) => Math.round(LEFT + ((RIGHT - LEFT) * index) / Math.max(1, ticks.length - 1));
  let top = 0;
  const drawn = panels.map(({ title: name, max, series }) => {
    const floor = top + 44 + PLOT;
    const y = (value: number) => Math.round((floor - (PLOT * value) / max) * 10) / 10;
    const levels = Array.from({ length: max + 1 }, (_, level) => level).filter(
      (level) => level % Math.ceil(max / 6) === 0,
    );
    const parts = [
      text(LEFT, top + 26, name, 'font-weight="600" font-size="15"'),
      ...levels.map(
        (level) =>
          `<path d="M${LEFT} ${y(level)}H${RIGHT}" stroke="#ddd"/>${text(LEFT - 8, y(level) + 4, String(level), 'text-anchor="end"')}`,
      ),
      ...ticks.map((tick, index) =>
        index % Math.ceil(ticks.length / 12) ? '' : text(x(index), floor + 20, tick, 'text-anchor="middle"'),
      ),
      ...series.map(({ name: hero, values }, index) => {
        const stroke = `fill="none" stroke="${COLOURS[index % COLOURS.length] ?? ''}" stroke-width="2.5" stroke-dasharray="${DASHES[index % DASHES.length] ?? ''}"`;
        // Equal values are drawn a little apart, or one hero's line would hide another's.
        const apart = (index - (series.length - 1) / 2) * 2;
        const key = top + 48 + index * 18;
        const points = values.map((value, at) => `${x(at)},${y(value) + apart}`).join(' ');
        return `<polyline points="${points}" ${stroke}/><path d="M${RIGHT + 20} ${key}h30" ${stroke}/>${text(RIGHT + 58, key + 4, hero)}`;
      }),
    ];
    top = Math.max(floor + 30, top + 48 + series.length * 18);
    return parts.join('\n');
  });
  const head = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${top + 6}" width="${WIDTH}" font-family="sans-serif" font-size="12" fill="#222" role="img">`;
  const ground = `<title>${escapeHtml(title)}</title>\n<rect width="100%" height="100%" fill="#fff"/>`;
  return [head, ground, ...drawn, '</svg>\n'].join('\n');
}
