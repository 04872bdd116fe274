import { escapeMarkdown } from '../../1-languages/markdown/markup';
import { msg, type Translate } from '../../1-languages/message';
import { sum } from '../../1-languages/text';
import { withCharacters } from '../../2-model/campaign/assemble';
import { holdersNamed, type Campaign, type Character } from '../../2-model/campaign/campaign';
import { slotOf, withValue } from '../../2-model/campaign/field';
import { STORIES, type Try } from '../../2-model/module/story';
import { tablesIn } from '../../2-model/notes/table-lookup';
import { holds, sheetChanges, valueBefore } from '../../3-play/mending/sheet-edit';
import type { OpenSession } from '../../3-play/scene/open-session';
import { sceneOf } from '../../3-play/scene/read-scene';
import { heroNamed } from '../players/told';
import { triesOfMove } from './move-luck';

export interface Luck {
  readonly hero: Character;
  readonly tries: readonly Try[];
}

const NO_TABLES = tablesIn({ paths: () => [], note: () => undefined, index: () => [] });

/** Each hero's luck, from every roll of theirs that was not secret and could succeed or fail. */
export function luckOf(told: readonly OpenSession[], later: readonly OpenSession[], campaign: Campaign): Luck[] {
  const tries: Try[] = [];
  // The sheets are wound back record by record, since a move's odds are those of its moment.
  const sheets = new Map<string, Character>();
  const worldThen = () => ({
    campaign: withCharacters(campaign, sheets),
    scene: sceneOf([]),
    tables: NO_TABLES,
    path: '',
  });
  for (const session of [...told, ...later].reverse()) {
    const scene = sceneOf(session.records.map(({ entry }) => entry));
    const rollers = new Map(scene.entries.map(({ number, action }) => [number, action?.who[0]?.name]));
    const own: Try[][] = [];
    for (const { entry, restsOnSecret } of session.records.toReversed()) {
      for (const { change, hints } of sheetChanges(entry, scene).reverse()) {
        const [listed] = holdersNamed(campaign, change.who);
        const who = listed && (sheets.get(listed.path) ?? listed.value);
        if (who && holds(who, change, change.after))
          sheets.set(listed.path, withValue(who, slotOf(who, change), valueBefore(change, hints)));
      }
      // The chance of a roll that rests on a secret would give the secret away.
      if (restsOnSecret || !told.includes(session)) continue;
      const stated = STORIES.all(entry.rules).flatMap((story) => story.luck?.(entry) ?? []);
      const all = stated.length ? stated : triesOfMove(entry, worldThen);
      own.unshift(all.map((one) => ({ ...one, who: one.who ?? rollers.get(entry.ref ?? entry.number) })));
    }
    tries.push(...own.flat());
  }
  return campaign.party
    .map((hero) => ({ hero, tries: tries.filter(({ who = '' }) => heroNamed(campaign, who) === hero) }))
    .filter((luck) => luck.tries.length);
}

export function luckTable(all: readonly Luck[], t: Translate): string {
  const withD20 = all.some(({ tries }) => tries.some(({ d20 }) => d20));
  const head = [msg('Hero'), msg('Rolls'), msg('Successes'), msg('Expected'), msg('Luck')];
  if (withD20) head.push(msg('Mean d20 (10.5 expected)'));
  const decimal = (value: number, digits: number) => {
    const [whole = '', fraction = ''] = value.toFixed(digits).split('.');
    return t(msg('{whole}.{fraction}', { whole, fraction }));
  };
  const rows = all.map(({ hero, tries }) => {
    const successes = tries.filter(({ succeeded }) => succeeded).length;
    const expected = sum(tries.map(({ chance }) => chance));
    const d20s = tries.flatMap(({ d20 }) => d20 ?? []);
    return [
      escapeMarkdown(hero.name),
      tries.length,
      successes,
      decimal(expected, 2),
      `${successes < expected - 0.005 ? '−' : '+'}${decimal(Math.abs(successes - expected), 2)}`,
      ...(withD20 ? [d20s.length ? decimal(sum(d20s) / d20s.length, 1) : '—'] : []),
    ];
  });
  return [head.map((cell) => escapeMarkdown(t(cell))), head.map((_cell, at) => (at ? '---:' : '---')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
