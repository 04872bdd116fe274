import { isPicturePath } from '../1-languages/markdown/passages';
import { msg } from '../1-languages/message';
import { causeOf, type Problem } from '../1-languages/problem';
import { CAMPAIGN_FILE, kindOf } from '../2-model/campaign/files';
import type { Rules } from '../2-model/rules';
import { isNotePath, joined, nameOf, type Address } from './address';
import type { Files } from './files';

/** The names of a campaign's files, as paths from its folder. */
export interface Listing {
  readonly yaml: readonly string[];
  readonly notes: readonly string[];
  readonly pictures: readonly string[];
  /** Folders below that are campaigns of their own. */
  readonly nested: readonly string[];
  /** Set when some of the campaign's own files may be missing from the lists. */
  readonly problem?: Problem;
  /** Set when the search stopped early in a folder with no `rollbook.yaml`. It refuses no roll. */
  readonly warning?: Problem;
}

export const NO_FILES: Listing = { yaml: [], notes: [], pictures: [], nested: [] };

/**
 * A folder with no `rollbook.yaml` may be any project, so its search stops with a warning at `unmarked`. A campaign is searched
 * whole or refused. Up to `timed` folders, each one's time is noted, to tell later whether it gained or lost a file.
 */
const MOST_FOLDERS = { timed: 60, unmarked: 3000, campaign: 30_000 };

export const inPathOrder = new Intl.Collator('en', { numeric: true }).compare;
export const isOptionsPath = (path: string) =>
  CAMPAIGN_FILE.patterns.some((source) => new RegExp(source, 'i').test(path));
export const isSkipped = (name: string) => name.startsWith('.') || name === 'node_modules';

/** Each folder's time of change when it was listed. It is 0 where the file system keeps none. */
export type FolderTimes = ReadonlyMap<string, number>;

export const timeOf = (files: Files, folder: Address) =>
  files.stat(folder).then(
    (stat) => stat?.mtime ?? 0,
    () => 0,
  );

/** Walks the folders itself, since a virtual workspace may have no search. */
export async function listFiles(
  files: Files,
  root: Address,
  rules: Rules,
): Promise<{ listing: Listing; times?: FolderTimes }> {
  const found: Record<'yaml' | 'notes' | 'pictures' | 'nested', string[]> = {
    yaml: [],
    notes: [],
    pictures: [],
    nested: [],
  };
  const times = new Map<string, number>();
  let [problem, count]: [Problem | undefined, number] = [undefined, 0];
  let warning: Problem | undefined;
  const list = async (folder: string) => {
    if (count <= MOST_FOLDERS.timed) times.set(folder, await timeOf(files, joined(root, folder)));
    const entries = await files.list(joined(root, folder)).catch((error: unknown) => {
      files.report(error);
      const message = msg('{path} cannot be read: {cause}', { path: folder || nameOf(root), cause: causeOf(error) });
      if (!folder || kindOf(`${folder}any.yaml`, rules)) problem ??= { code: 'bad-file', message };
      return [];
    });
    return { folder, entries };
  };
  for (let level = ['']; level.length;) {
    const isCampaign = found.yaml.some(isOptionsPath);
    if (!isCampaign && count + level.length > MOST_FOLDERS.unmarked) {
      level = level.slice(0, MOST_FOLDERS.unmarked - count);
      const max = MOST_FOLDERS.unmarked;
      const message = msg('Only {max} folders were searched. Put a rollbook.yaml in the campaign’s folder.', { max });
      warning = { code: 'limit', message };
    }
    if ((count += level.length) > MOST_FOLDERS.campaign) {
      const message = msg('The campaign is over the limit of {max} folders.', { max: MOST_FOLDERS.campaign });
      problem = { code: 'limit', message };
      break;
    }
    const listings = await Promise.all(level.map(list));
    level = [];
    for (const { folder, entries } of listings) {
      if (folder && entries.some(({ name }) => isOptionsPath(name))) {
        found.nested.push(folder);
        continue;
      }
      for (const { name, isFolder } of entries.filter(({ name }) => !isSkipped(name))) {
        const path = folder + name;
        if (isFolder) level.push(`${path}/`);
        else if (isNotePath(path)) found.notes.push(path);
        else if (kindOf(path, rules)) found.yaml.push(path);
        else if (isPicturePath(path)) found.pictures.push(path);
      }
    }
  }
  for (const paths of [found.yaml, found.notes]) paths.sort(inPathOrder);
  return { listing: { ...found, problem, warning }, times: count <= MOST_FOLDERS.timed ? times : undefined };
}
