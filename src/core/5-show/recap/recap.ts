import { escapeMarkdown } from '../../1-languages/markdown/markup';
import { literal, msg, word, type Message, type Translate } from '../../1-languages/message';
import type { Campaign } from '../../2-model/campaign/campaign';
import type { Sentence } from '../../2-model/module/story';
import { RESUME } from '../../2-model/module/verb';
import { recordNumbered, type Note, type PlacedLeaf } from '../../2-model/notes/note';
import { headingsIn } from '../../2-model/notes/scenes';
import { typedLabel } from '../../2-model/prompts/action';
import { storyLinesIn } from '../../3-play/creating/callouts';
import { isReached } from '../../3-play/creating/next-session';
import { withTypedSecrets } from '../../3-play/mending/reveal';
import type { OpenSession } from '../../3-play/scene/open-session';
import { sceneOf } from '../../3-play/scene/read-scene';
import { CampaignFolder } from '../../4-workspace/folder';
import { sessionsIn } from '../../4-workspace/tonight';
import { allRecords, inFormat2 } from '../../4-workspace/upgrade';
import { publicCampaign, publicSession } from '../players/public';
import { eventText } from '../wording/records';
import { sentenceText } from '../wording/sentence';
import { netChanges, recapChart } from './changes';
import { luckOf, luckTable, mayBeMove } from './luck';
import { outcomesOf } from './outcomes';

/** Writes the recap: the story lines under their scenes, with the open outcomes between them, and no other prose. */

interface SessionNote {
  readonly path: string;
  readonly note: Note;
}

interface RecapRequest {
  /** The campaign in format 2, which has its secrets on its sheets. */
  readonly campaign: Campaign;
  /** The sessions to tell, in order of play. No other note is told, since its headings and story lines are the GM's. */
  readonly notes: readonly SessionNote[];
  /** The later sessions, whose changes to the sheets are taken back to find a move's odds at its time. */
  readonly later?: readonly Note[];
  /** Whether `notes` are the whole campaign, which gets a chart. */
  readonly isWhole?: boolean;
  /** The scenes with no open roll that the GM says were played. */
  readonly diceless?: readonly UnrolledScene[];
}

/** A scene whose story lines may be mere preparation, because no open roll shows that play reached it. */
export interface UnrolledScene {
  readonly path: string;
  /** Where its heading starts. */
  readonly from: number;
  readonly title: string;
  readonly firstLine: string;
}

interface Recap {
  /** `chartFile` is the name under which the chart is saved beside the recap. */
  markdown(chartFile?: string): string;
  readonly chart?: string;
  /** The scenes whose story lines were left out. */
  readonly skipped: readonly UnrolledScene[];
}

export function recapOf(request: RecapRequest, t: Translate): Recap {
  const { campaign: whole, notes, later = [], isWhole, diceless = [] } = request;
  const say = (message: Message) => escapeMarkdown(t(message));
  const told = notes
    .map((one) => ({ ...one, session: publicSession(sceneOf(one.note.entries), whole) }))
    .filter(({ session }) => !isWhole || session.records.length)
    .map((one) => ({ ...one, ...storyBeats(one, one.session, diceless) }));
  const played = told.map(({ session }) => session);
  const campaign = publicCampaign(whole, played);

  const name = isWhole ? campaign.name : told[0] && titleOfNote(told[0]);
  const blocks = [
    `# ${say(msg('Recap: {title}', { title: name ?? msg('The whole campaign') }))}`,
    `**${say(msg('Previously…'))}**`,
  ];
  const stories = told.flatMap((one) => {
    const story = underScenes(
      one.note,
      [...one.beats, ...outcomeBeats(one.note, one.session, campaign, t)],
      isWhole ? '###' : '##',
    );
    // A note with nothing to tell is not named, since its title may give something away.
    return isWhole && story.length ? [`## ${escapeMarkdown(titleOfNote(one))}`, ...story] : story;
  });
  blocks.push(...(stories.length ? stories : [say(msg('Nothing has happened in the open yet.'))]));
  const changes = netChanges(played, campaign).map((change) => `- ${say(eventText(change, whole.rules) ?? word(''))}`);
  if (changes.length) blocks.push(`## ${say(msg('What changed'))}`, changes.join('\n'));
  const since = later.map(({ entries }) => publicSession(sceneOf(entries), whole));
  const luck = luckOf(played, since, campaign);
  const ending = luck.length ? [`## ${say(msg('Luck'))}`, luckTable(luck, t)] : [];
  const picture = (file: string) =>
    `![${say(msg('Tracks and health across sessions'))}](${encodeURI(file).replace(/[()]/g, '\\$&')})`;
  return {
    markdown: (chartFile) => `${[...blocks, ...(chartFile ? [picture(chartFile)] : []), ...ending].join('\n\n')}\n`,
    skipped: told.flatMap(({ skipped }) => skipped),
    chart: isWhole ? recapChart(played, campaign, t) : undefined,
  };
}

export function stemOf(path: string): string {
  return path.replace(/^.*[/:]|\.\w+$/g, '');
}

function titleOfNote({ note, path }: SessionNote): string {
  return headingsIn(note).title ?? stemOf(path);
}

interface Beat {
  readonly from: number;
  /** The passage's place in the order of play, on the scale of the records' numbers. */
  readonly time: number;
  readonly text: string;
  /** The passage is a paragraph of its own, as a story line is. Outcomes run on in one paragraph. */
  readonly apart?: boolean;
  /** The outcome has a label. One without it must not read as part of the outcome before it. */
  readonly isLabelled?: boolean;
}

const OUTCOMES_IN_A_PARAGRAPH = 4;

function outcomeBeats(note: Note, session: OpenSession, campaign: Campaign, t: Translate): Beat[] {
  const said = (sentence: Sentence) => escapeMarkdown(sentenceText(sentence, t));
  return outcomesOf(session, campaign).map(({ number, action, sentence }) => {
    const label = action && typedLabel(action);
    const text = (label ? `*${said({ clauses: [literal(label)] })}* ` : '') + said(sentence);
    return { from: recordNumbered(note, number)?.from ?? 0, time: number, text, isLabelled: Boolean(label) };
  });
}

/**
 * A story line has no number, so it takes its time from the open records around it: after those above it in its scene,
 * or else before those below it there. In a scene with no records, it follows the nearest scene above that has some.
 */
function storyBeats({ path, note }: SessionNote, { records }: OpenSession, diceless: readonly UnrolledScene[]) {
  const { headings } = headingsIn(note);
  const sceneAt = (offset: number) => headings.findLast(({ from }) => from < offset);
  const open = new Set(records.flatMap(({ entry }) => (entry.action?.verb === RESUME ? [] : entry.number)));
  const played = note.records.flatMap(({ from, to, written: { entry } }) =>
    open.has(entry.number) ? { from, to, number: entry.number, scene: sceneAt(from) } : [],
  );
  const numbersIn = (scene: PlacedLeaf | undefined, before = Infinity) =>
    played.flatMap((record) => (record.scene === scene && record.from < before ? record.number : []));
  const [wasReached, skipped] = [isReached(note, played), [] as UnrolledScene[]];
  const beats = storyLinesIn(note).flatMap((line): Beat[] => {
    const { from, paragraphs } = line;
    const heading = sceneAt(from);
    const isItsScene = (scene: UnrolledScene) => scene.path === path && scene.from === heading?.from;
    if (heading && !wasReached(line) && !diceless.some(isItsScene)) {
      const [title = '', firstLine = ''] = [heading.leaf.heading, paragraphs[0]];
      if (!skipped.some(isItsScene)) skipped.push({ path, from: heading.from, title, firstLine });
      return [];
    }
    const [above, all] = [numbersIn(sceneAt(from), from), numbersIn(sceneAt(from))];
    const earlier = all.length ? above : numbersIn(played.findLast((record) => record.from < from)?.scene, from);
    const time = all.length && !above.length ? Math.min(...all) - 0.25 : Math.max(0, ...earlier) + 0.5;
    return paragraphs.map((text) => ({ from, time, text: escapeMarkdown(text), apart: true }));
  });
  return { beats, skipped };
}

/** Tells the story lines and outcomes in the order of play. A heading is repeated if play returns to it. */
function underScenes(note: Note, beats: readonly Beat[], level: string): string[] {
  const { headings } = headingsIn(note);
  const blocks: string[] = [];
  let scene: PlacedLeaf | undefined;
  let run = 0;
  let wasLabelled = false;
  const inOrder = beats.toSorted((a, b) => a.time - b.time || a.from - b.from);
  for (const { from, text, apart, isLabelled = false } of inOrder) {
    const under = headings.findLast((heading) => heading.from < from);
    if (under && under !== scene) blocks.push(`${level} ${escapeMarkdown(under.leaf.heading ?? '')}`);
    const runsOn: boolean =
      under === scene && !apart && (isLabelled || !wasLabelled) && run % OUTCOMES_IN_A_PARAGRAPH > 0;
    blocks.push(runsOn ? `${blocks.pop() ?? ''} ${text}` : text);
    [scene, run, wasLabelled] = [under, apart ? 0 : runsOn ? run + 1 : 1, isLabelled];
  }
  return blocks;
}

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
