import { givenDice } from '../../1-languages/dice/dice';
import { escapeMarkdown } from '../../1-languages/markdown/markup';
import { msg, type Translate } from '../../1-languages/message';
import { unlessRefused } from '../../1-languages/problem';
import { sum } from '../../1-languages/text';
import { withCharacters } from '../../2-model/campaign/assemble';
import { holdersNamed, type Campaign, type Character } from '../../2-model/campaign/campaign';
import { slotOf, withValue } from '../../2-model/campaign/field';
import { drawsOf, toneOf } from '../../2-model/module/line';
import { STORIES, storyOfVerb, type Try } from '../../2-model/module/story';
import type { World } from '../../2-model/module/world';
import { printEvent } from '../../2-model/notes/record-lines';
import { tablesIn } from '../../2-model/notes/table-lookup';
import type { Entry, Event } from '../../2-model/records/event';
import { play, prepare } from '../../3-play/actions/play';
import { holds, sheetChanges, valueBefore } from '../../3-play/mending/sheet-edit';
import type { OpenSession } from '../../3-play/scene/open-session';
import { sceneOf } from '../../3-play/scene/read-scene';
import { heroNamed } from '../players/public';

interface Luck {
  readonly hero: Character;
  readonly tries: readonly Try[];
}

const NOWHERE = {
  scene: sceneOf([]),
  tables: tablesIn({ paths: () => [], note: () => undefined, index: () => [] }),
  path: '',
};

/** Each hero's luck, from every roll of theirs that was not secret and could succeed or fail. */
export function luckOf(told: readonly OpenSession[], later: readonly OpenSession[], campaign: Campaign): Luck[] {
  const tries: Try[] = [];
  // The sheets are wound back record by record, since a move's odds depend on the values at the time.
  const sheets = new Map<string, Character>();
  const worldThen = () => ({ ...NOWHERE, campaign: withCharacters(campaign, sheets) });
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

const resultsIn = (events: readonly Event[]) =>
  events.filter((event) => drawsOf(event).length && toneOf(event) !== 'plain');

export function mayBeMove({ action, events, rules }: Entry): boolean {
  if (!action?.who.length || action.targets.length) return false;
  return resultsIn(events).length > 0 && storyOfVerb(action, rules)?.seen === 'recap';
}

/**
 * A move's record holds no odds, so they come from the game's file, as long as that still gives the same record. Any
 * result but a bad one is a success. A move against a foe is left out, as its chance gives away the foe's numbers.
 */
function triesOfMove(entry: Entry, worldThen: () => World): Try[] {
  const { action, events, rules } = entry;
  const rolled = resultsIn(events);
  if (!action || !mayBeMove(entry)) return [];
  const world = worldThen();
  const faces = events.flatMap(drawsOf).flatMap((draw) => draw.faces);
  const [prepared, again] = [prepare(action, world), play(action, world, givenDice(faces))];
  const lines = (some: readonly Event[]) =>
    resultsIn(some)
      .map((event) => printEvent(event, rules))
      .join('\n');
  if (prepared.kind !== 'plan' || again.kind !== 'outcome' || lines(again.events) !== lines(events)) return [];
  const { forecast } = prepared.plan;
  return rolled.flatMap((event): Try[] => {
    const results = unlessRefused(
      () => forecast?.results?.() ?? forecast?.resultsOfEach?.().find(({ who }) => who === event.who)?.results,
    );
    const bad = results?.filter(({ tone }) => tone === 'bad') ?? [];
    if (!bad.length) return [];
    const [die, another] = drawsOf(event).flatMap(({ sides, faces }) => faces.map((face) => ({ sides, face })));
    const chance = 1 - sum(bad.map((result) => result.chance));
    const d20 = die?.sides === 20 && !another ? die.face : undefined;
    return [{ who: event.who, chance, succeeded: toneOf(event) !== 'bad', d20 }];
  });
}
