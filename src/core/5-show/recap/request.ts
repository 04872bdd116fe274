import { withTypedSecrets } from '../../3-play/mending/reveal';
import { CampaignFolder } from '../../4-workspace/folder';
import { sessionsIn } from '../../4-workspace/tonight';
import { allRecords, inFormat2 } from '../../4-workspace/upgrade';
import { mayBeMove } from './move-luck';
import type { RecapRequest } from './recap';

/** Reads what a recap of the session at `own` needs, or with `isWhole` a recap of the campaign. */
export async function recapRequest(folder: CampaignFolder, own: string, isWhole: boolean): Promise<RecapRequest> {
  const sessions = sessionsIn(folder);
  // With no `sessions/` folder, the sessions are the notes with records that are not sheets.
  const others = isWhole && !sessions.length ? (await allRecords(folder)).map(({ path }) => path) : [];
  const paths = isWhole ? new Set([...sessions, ...others.filter((path) => !folder.sheetNote(path)), own]) : [own];
  const notes = await Promise.all([...paths].map(async (path) => ({ path, note: await folder.loadNote(path) })));
  // Only a move from a game's file needs the sheets as they then stood, which takes the later sessions.
  const needsLater = !isWhole && sessions.includes(own) && notes[0]?.note.entries.some(mayBeMove);
  const since = needsLater ? sessions.slice(sessions.indexOf(own) + 1) : [];
  const later = await Promise.all(since.map((path) => folder.loadNote(path)));
  const { note, campaign } = withTypedSecrets(await folder.loadNote(own), await inFormat2(folder));
  return { campaign, notes: notes.map((one) => (one.path === own ? { ...one, note } : one)), later, isWhole };
}
