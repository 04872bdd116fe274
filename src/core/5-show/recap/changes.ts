import { msg, type Translate } from '../../1-languages/message';
import { shorten } from '../../1-languages/text';
import type { Campaign, Character } from '../../2-model/campaign/campaign';
import { currentValue, onlyRestates, slotOf } from '../../2-model/campaign/field';
import { STORIES } from '../../2-model/module/story';
import { changesIn, sameValue, valueKey, type Change, type Value } from '../../2-model/records/change';
import type { OpenSession } from '../../3-play/scene/open-session';
import { heroNamed } from '../players/told';
import { chartSvg, type Panel } from './chart';

/** How the heroes' values moved, as the players know them. */

const MOST_HEROES = 12;
const HIGHEST = 1000;

function changesTo(hero: Character, { records }: OpenSession, campaign: Campaign): Change[] {
  return records
    .flatMap(({ entry }) => changesIn(entry.events))
    .filter((change) => heroNamed(campaign, change.who) === hero && !slotOf(hero, change).field.fleeting)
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
