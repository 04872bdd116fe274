import { groupBy } from '../../1-languages/groups';
import { wordsOf } from '../../1-languages/markdown/words';
import { literal, msg } from '../../1-languages/message';
import { byName } from '../../1-languages/names';
import type { ListedTable } from '../../1-languages/tables/table';
import { lineCounter, lineEnd, lineNumber, lineStart, oneLine, shorten, sum } from '../../1-languages/text';
import type { Character, ListedSheet } from '../../2-model/campaign/campaign';
import { roleOfNote } from '../../2-model/campaign/sheet-folders';
import { briefOf, OUTLINE, outlineSection, type OutlineEntry } from '../../2-model/module/views';
import type { World } from '../../2-model/module/world';
import { isRollable } from '../../2-model/notes/anchors';
import type { Note } from '../../2-model/notes/note';
import { indexNote, noteName } from '../../2-model/notes/table-lookup';
import { action } from '../../2-model/prompts/action';
import { isDescribed } from '../../3-play/scene/cast';
import { sceneOf } from '../../3-play/scene/read-scene';
import { characterTopic, mentionsIn } from '../help/mentions';
import { namesInProse } from '../help/prose';

/** What the tree is made from. */
export interface OutlineSource {
  readonly world: World;
  /** Every note that is not a sheet, in name order. `sessions` are those of them under `sessions/`. */
  readonly notes: readonly string[];
  readonly sessions: readonly string[];
  /** Runs `pick` on each note. Its result is cached until the note changes, as long as `pick` is the same function. */
  scan<T>(paths: readonly string[], pick: (note: Note, path: string) => T): Promise<T[]>;
}

/** With more notes than this, they are searched for tables only when the GM asks to see those. */
const SEARCHED_AT_ONCE = 200;
/** Only the newest sessions are read at once. The earlier ones wait in a branch of their own until it is opened. */
const RECENT_SESSIONS = 3;
const MOST_UNGROUPED_TABLES = 15;
const MOST_CHARACTERS_ON_SHOW = 30;

export async function campaignOutline(source: OutlineSource): Promise<OutlineEntry[]> {
  const { world, notes } = source;
  const [sessions, sheets] = [await sessionsOf(source), [...world.campaign.sheets.all].sort(byName)];
  const bySession = (entries: (some: Contents[]) => OutlineEntry[] | Promise<OutlineEntry[]>) =>
    withEarlier(sessions, async (paths) => entries(await source.scan(paths, contentsOf)));
  const entry = (sheet: ListedSheet) =>
    characterEntry(sheet, world, () => bySession((some) => scenesOf(sheet.path, some, source)).then(orNoScenes));
  const isFoe = ({ value, path }: ListedSheet) => (value?.role ?? roleOfNote(path, world.campaign.setting)) === 'foe';
  const others = sheets.filter((sheet) => !sheet.player && !isFoe(sheet));
  const characters = [...sheets.filter(({ player }) => player), ...others];
  const blocks = world.campaign.bestiary.all;
  const foes = () => [...sheets.filter(isFoe), ...blocks].sort(byName).map(entry);
  const tables = () => tableEntries(source);
  return [
    ...outlineSection(
      'sessions',
      msg('Sessions'),
      'book',
      await bySession((some) => some.map((one) => sessionEntry(one, world))),
    ),
    ...outlineSection('characters', msg('Characters'), 'organization', characters.map(entry)).map((one) => ({
      ...one,
      expanded: characters.length <= MOST_CHARACTERS_ON_SHOW,
    })),
    // A bestiary's blocks are read only when their branch is opened.
    ...(blocks.length > MOST_CHARACTERS_ON_SHOW
      ? [{ key: 'foes', label: msg('Foes'), icon: 'bug', children: () => Promise.resolve(foes()) }]
      : outlineSection('foes', msg('Foes'), 'bug', foes())),
    ...(notes.length > SEARCHED_AT_ONCE || sessions.length > 2 * RECENT_SESSIONS || (await tables()).length
      ? [{ key: 'tables', label: msg('Tables'), icon: 'table', children: tables }]
      : []),
    ...OUTLINE.played(world.campaign).flatMap((outliner) => outliner.sections?.(world) ?? []),
  ];
}

interface Contents {
  readonly path: string;
  readonly title: string;
  readonly records: number;
  readonly scenes: readonly { heading: string; line: number }[];
  readonly tables: readonly (ListedTable & { line?: number })[];
}

function contentsOf(note: Note, path: string): Contents {
  const lineOf = lineCounter(note.text);
  const headings = note.leaves.flatMap(({ leaf: { heading }, from }) =>
    heading ? [{ heading, line: lineOf(from) }] : [],
  );
  const titled = Boolean(note.leaves[0]?.leaf.heading);
  const starts = note.tables.filter(isRollable).map(({ from }) => lineOf(from));
  const tables = indexNote(note, path).tables.map((table, index) => ({ ...table, line: starts[index] }));
  const title = (titled ? headings[0]?.heading : undefined) ?? noteName(path);
  return { path, title, records: note.entries.length, scenes: headings.slice(Number(titled)), tables };
}

/** The sessions' paths, newest first. A campaign with no `sessions/` is searched for records. */
async function sessionsOf({ sessions, notes, world, scan }: OutlineSource): Promise<string[]> {
  const searched = sessions.length ? [] : await scan(notes, contentsOf);
  const played = searched.flatMap(({ path, records }) => (records ? path : []));
  return [...new Set([...sessions, ...played, ...(world.path ? [world.path] : [])])].reverse();
}

async function withEarlier(
  paths: readonly string[],
  entriesOf: (paths: readonly string[]) => Promise<OutlineEntry[]>,
): Promise<OutlineEntry[]> {
  if (paths.length <= 2 * RECENT_SESSIONS) return entriesOf(paths);
  const children = () => entriesOf(paths.slice(RECENT_SESSIONS));
  const earlier = { key: 'earlier', label: msg('Earlier sessions'), icon: 'history', children };
  return [...(await entriesOf(paths.slice(0, RECENT_SESSIONS))), earlier];
}

function sessionEntry({ path, title, records, scenes }: Contents, world: World): OutlineEntry {
  const count = msg('{count} {count:record|records}', { count: records });
  const children = () =>
    scenes.map(({ heading, line }, index) => ({ key: String(index), label: literal(heading), at: { path, line } }));
  return {
    key: path,
    label: literal(title),
    description: records ? count : undefined,
    icon: path === world.path ? 'play-circle' : 'note',
    at: { path },
    children: scenes.length ? children : undefined,
  };
}

function characterEntry(sheet: ListedSheet, world: World, children: OutlineEntry['children']): OutlineEntry {
  const { name, path, player, value: who } = sheet;
  const isRead = isDescribed(who, world.campaign);
  const [entry, problem] = [{ key: path, label: literal(name), children }, isRead ? sheet.problem : undefined];
  if (!who || problem) return { ...entry, icon: 'warning', description: problem?.message, at: problem?.file };
  return {
    ...entry,
    icon: player ? 'account' : who.role === 'npc' ? 'person' : 'blank',
    description: isRead ? briefOf(who) : undefined,
    get tooltip() {
      return characterTopic(who, world).summary?.();
    },
    at: {
      path,
      get line() {
        return who.template ? lineNumber(who.text, who.root.pairs?.[0]?.from ?? 0) : undefined;
      },
    },
    step: OUTLINE.played(world.campaign)
      .map((outliner) => outliner.stepFor?.(who))
      .find(Boolean),
  };
}

/** The search of the notes for characters' names. It is shared by all of them, and kept until a name changes. */
let search: { names: string; pick: (note: Note, path: string) => Map<string, SceneNaming[]> } | undefined;

async function scenesOf(
  sheet: string,
  sessions: readonly Contents[],
  { world, scan }: OutlineSource,
): Promise<OutlineEntry[]> {
  const names = JSON.stringify(
    world.campaign.sheets.all.map(({ path, name, aliases, value }) => [path, name, aliases, value?.role]),
  );
  if (search?.names !== names)
    search = { names, pick: (note, path) => scenesByCharacter(note, { ...world, path, scene: sceneOf(note.entries) }) };
  const found = await scan(
    sessions.map(({ path }) => path),
    search.pick,
  );
  return sessions.flatMap(({ path, title }, index) =>
    (found[index]?.get(sheet) ?? []).toReversed().map(({ heading = title, line, excerpt }) => ({
      key: `${path} ${line}`,
      label: literal(heading),
      description: literal(heading === title ? excerpt : title),
      tooltip: { title: literal(heading), lines: [literal(excerpt)] },
      at: { path, line },
    })),
  );
}

function orNoScenes(entries: OutlineEntry[]): OutlineEntry[] {
  return entries.length ? entries : [{ key: 'none', label: literal(''), description: msg('No scene names them yet.') }];
}

async function tableEntries({ notes, scan }: OutlineSource): Promise<OutlineEntry[]> {
  const holders = (await scan(notes, contentsOf)).filter(({ tables }) => tables.length);
  const entriesIn = ({ path, tables }: Contents) =>
    tables.map(({ title, die, link, line }): OutlineEntry => ({
      key: link,
      label: literal(title),
      description: literal(die),
      at: { path, line },
      step: { kind: 'roll', action: () => action('roll', { table: { link } }) },
    }));
  if (holders.length < 2 || sum(holders.map(({ tables }) => tables.length)) <= MOST_UNGROUPED_TABLES)
    return holders.flatMap(entriesIn);
  return holders.map((one) => ({
    key: one.path,
    label: literal(noteName(one.path)),
    icon: 'note',
    at: { path: one.path },
    children: () => entriesIn(one),
  }));
}

/** A stretch of a note under one heading that names a character. */
interface SceneNaming {
  readonly heading?: string;
  /** Where the scene first names the character, counted from 1, and the words around that. */
  readonly line: number;
  readonly excerpt: string;
}

const EXCERPT = { before: 50, length: 160 };

/** For each character, by their sheet's path, the scenes of a note that name them, in the note's order. */
function scenesByCharacter(note: Note, world: World): Map<string, SceneNaming[]> {
  const named = [
    ...namesInProse(note, world.campaign),
    ...mentionsIn(note, world).flatMap(({ from, topic }) => (topic.character ? [{ from, who: topic.character }] : [])),
  ].sort((a, b) => a.from - b.from);
  const headings = note.leaves.filter(({ leaf }) => leaf.heading !== undefined);
  const lineOf = lineCounter(note.text);
  const firsts = new Map<string, SceneNaming & { path: string }>();
  let scene = -1;
  for (const { from, who } of named) {
    while ((headings[scene + 1]?.from ?? Infinity) <= from) scene++;
    const path = sheetPathOf(who, world);
    const [key, heading] = [`${scene} ${path}`, headings[scene]?.leaf.heading];
    if (path && !firsts.has(key))
      firsts.set(key, { path, heading, line: lineOf(from), excerpt: excerptAt(note.text, from) });
  }
  return groupBy(firsts.values(), ({ path }) => [path]);
}

/** The path of a character's sheet. A copy such as Ghoul 2 gives the sheet that it was copied from. */
function sheetPathOf({ name, path }: Character, { campaign }: World): string | undefined {
  const [sheet, another] = path === undefined ? campaign.sheets.find(name.replace(/ \d+$/, '')) : [];
  return path ?? (another || sheet?.player ? undefined : sheet?.path);
}

function excerptAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  const from = offset - start > EXCERPT.before ? text.indexOf(' ', offset - EXCERPT.before) + 1 : start;
  const cut = from > start && from <= offset;
  const words = wordsOf(
    text.slice(cut ? from : start, lineEnd(text, offset)).replace(/^[\s>#*-]*(?:\[![\w-]+\])?/, ''),
  );
  return (cut ? '…' : '') + shorten(oneLine(words), EXCERPT.length);
}
