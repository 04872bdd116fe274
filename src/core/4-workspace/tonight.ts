import { cached } from '../1-languages/cached';
import { msg } from '../1-languages/message';
import { nearest } from '../1-languages/names';
import { withSuggestion, type Fault } from '../1-languages/problem';
import type { Campaign } from '../2-model/campaign/campaign';
import { CAMPAIGN_FILE, filesOf } from '../2-model/campaign/files';
import type { Note } from '../2-model/notes/note';
import { printedIn } from '../2-model/notes/printed';
import { notePath } from '../2-model/notes/table-lookup';
import type { CampaignFolder } from './folder';

/** Works out from a campaign's files which note is the session in play. */

export const SESSIONS = 'sessions/';

export const isSessionPath = (path: string) => path.toLowerCase().startsWith(SESSIONS);

const sessionsAmong = cached((notes: readonly string[]): readonly string[] => notes.filter(isSessionPath));

export const sessionsIn = ({ listing }: CampaignFolder) => sessionsAmong(listing.notes);

/** Whether a folder is just unrelated notes, with neither campaign files nor `sessions/`. */
export const isLoose = (folder: CampaignFolder) => !folder.campaign.exists && !sessionsIn(folder).length;

/**
 * Whether a note is a book, which is never written in. A book has no record and no Rollbook prompt, but prints rolls
 * or, in a campaign, holds a table or another tool's roll.
 */
export function isBook(note: Note, campaign: Campaign): boolean {
  if (note.entries.length || note.prompts.some(({ found }) => !found.prompt.foreign && !found.inTable)) return false;
  return (campaign.exists && note.prompts.length + note.tables.length > 0) || printedIn(note, campaign).length > 0;
}

/** The note that `session:` in `rollbook.yaml` names, if it exists. */
export function pinnedIn(folder: CampaignFolder): string | undefined {
  const name = filesOf(CAMPAIGN_FILE, folder.options)[0]?.value?.session;
  return name ? notePath(name.replaceAll('\\', '/'), '', folder.listing.notes) : undefined;
}

/** A warning for a `session:` that names no note. */
export function pinFaults(folder: CampaignFolder): Fault[] {
  const [file] = filesOf(CAMPAIGN_FILE, folder.campaign.setting);
  const name = file?.value?.session;
  if (!name || pinnedIn(folder) !== undefined) return [];
  const suggestions = nearest(name, folder.listing.notes);
  const message = withSuggestion(msg('There is no note named “{name}”.', { name }), suggestions);
  return [{ ...file.place('session').value, severity: 'warning', message, suggestions }];
}

/** A note whose text lacks this has no records. */
export const RECORD_SIGN = /[`~]{3}[ \t]*rollbook/i;

const hasRecords = Object.assign(({ entries }: Note) => entries.length > 0, { sign: RECORD_SIGN });

/** The last note under `sessions/` with records, or with no such folder the last note with records. No earlier one is read. */
export async function lastPlayed(folder: CampaignFolder): Promise<string | undefined> {
  const sessions = sessionsIn(folder);
  for (const path of sessions.toReversed()) if (hasRecords(await folder.loadNote(path))) return path;
  const waiting = sessions.length || !folder.campaign.exists ? [] : [...folder.listing.notes];
  for (let size = 1; waiting.length; size *= 4) {
    const paths = waiting.splice(-size);
    const found = (await folder.scanNotes(paths, hasRecords)).lastIndexOf(true);
    if (found >= 0) return paths[found];
  }
  return undefined;
}

/** The path and number of the session `count` after `previous`. The new name follows the old where it can. */
export function sessionAfter(folder: CampaignFolder, previous: string, count: number) {
  const counted = isSessionPath(previous) ? /^(.*\/\D*)(\d{1,4})\.md$/i.exec(previous) : null;
  const [, stem = `${SESSIONS}session-`, digits = '00'] = counted ?? [];
  const number = (counted ? Number(digits) : sessionsIn(folder).length) + count;
  return { number, path: `${stem}${String(number).padStart(digits.length, '0')}.md` };
}
