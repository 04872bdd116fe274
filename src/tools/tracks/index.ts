import { msg, word, type Message } from '../../core/1-languages/message';
import type { Span } from '../../core/1-languages/problem';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import { isKind } from '../../core/2-model/campaign/files';
import { SHEET_FILE } from '../../core/2-model/campaign/sheet';
import type { Module } from '../../core/2-model/module/module';
import { lineStory, STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { CARDS, PLAYER_CARDS, type Help, type Mention, type Topic } from '../../core/2-model/module/views';
import type { Action } from '../../core/2-model/prompts/action';
import type { Event } from '../../core/2-model/records/event';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { movedClause, together } from '../../core/5-show/wording/sentence';
import { ATTEMPT } from '../backgrounds/attempt';
import { SETTABLE } from '../set/meter';
import { TRACK_CARDS, TRACK_PLAYER_CARDS, tracksSeen } from './cards';
import { NEW_TRACK, TRACK_FILE, tracksIn } from './file';
import { trackFragments } from './fragments';
import { countedFill, fillFrom, fillText, hasParts, SET_TRACK, STAGE, stageText, TRACK } from './meter';
import { recoverVerb, RECOVERY, resistVerb } from './rolls';
import { BOXES, partsFilled, trackDifficulty } from './rules';
import { fillOf, TRACK_FILLS, tracksInUse } from './sheet';

function trackTopic({ setting }: Campaign, typed: string): Topic | undefined {
  const [found, another] = tracksIn(setting).find(typed);
  if (another || !found?.value) return undefined;
  const { name, path, worsens, recovers, parts, locked, stages } = found.value;
  const lines = [
    msg('Resist with d20 against 10 + 2 for each full box. A failure fills one part, and a box has {parts}.', {
      parts,
    }),
    ...(locked ? [msg('Full boxes are never cleared.')] : []),
    ...(worsens.length ? [msg('Worsens: {items}', { items: worsens.map(word) })] : []),
    ...(recovers.length ? [msg('Recovers: {items}', { items: recovers.map(word) })] : []),
    ...stages.map((text, index) => stageText(index + 1, text)),
  ];
  const home = path === undefined ? undefined : { path, keys: ['name'] };
  return { id: `track ${name}`, summary: () => ({ title: word(name), lines }), home };
}

const TRACK_HELP: Help = {
  topicOf({ role, text, actor }, _who, typed, { campaign }) {
    if (role === 'term') return trackTopic(campaign, text.replace(/ parts$/i, ''));
    const isTrack = role === 'name' && typed?.verb === 'resist' && actor && typed.targets.includes(actor);
    return isTrack ? trackTopic(campaign, text) : undefined;
  },
  mentionsIn(file, who, campaign) {
    const at = (span: Span, name: string): Mention[] => {
      const topic = trackTopic(campaign, name);
      return topic ? [{ ...span, topic }] : [];
    };
    if (who) return [...TRACK_FILLS.of(who).fills.keys()].flatMap((name) => at(file.place('tracks', name).key, name));
    return isKind(TRACK_FILE, file) && file.value ? at(file.place('name').value, file.value.name) : [];
  },
  describe: (who, { campaign }) =>
    tracksInUse(campaign).flatMap(({ name }) => {
      const fill = fillOf(who, name);
      const difficulty = msg('difficulty {value}', { value: trackDifficulty(fill) });
      const items = [msg('{name} {value}', { name: word(name), value: fillText(fill) }), difficulty];
      return fill.boxes || fill.parts || who.role === 'player' ? [msg('{items}', { items })] : [];
    }),
  namesAt: (kind, path, onKey, { setting }) =>
    kind === SHEET_FILE.name && onKey && path.join() === 'tracks' ? [...tracksIn(setting).all] : [],
};

const subject = (names: readonly string[]) => ({ names: together(names), count: names.length });

function resistLead({ who, targets }: Action, lines: readonly Event[]): Message {
  const track = word(targets[0]?.name ?? '');
  const [failed = [], held = []] = ['failure', 'success'].map((outcome) =>
    ATTEMPT.all(lines).flatMap((roll) => (roll.outcome === outcome ? (roll.who ?? who[0]?.name ?? []) : [])),
  );
  const fail = msg('{names} {count:fails|fail} against {track}', { ...subject(failed), track });
  if (!held.length) return fail;
  return failed.length
    ? msg('{others}, while {names} {count:holds|hold} out', { ...subject(held), others: fail })
    : msg('{names} {count:holds|hold} out against {track}', { ...subject(held), track });
}

const recoverLead = ({ who }: Action) => msg('{names} {count:recovers|recover}', subject(who.map(({ name }) => name)));

const TRACK_STORY: Story = {
  verbs: [
    verbStory(resistVerb, { lead: resistLead, seen: 'recap', standsOut: true }),
    verbStory(recoverVerb, { lead: recoverLead, seen: 'recap', standsOut: true }),
  ],
  lines: [
    lineStory(RECOVERY, { clause: () => undefined }),
    lineStory(STAGE, {
      clause: ({ text, lifted }) => (text && !lifted ? msg('“{text}” sets in', { text: word(text) }) : undefined),
      seen: 'heroes',
    }),
  ],
  change(change, what) {
    if (change.field || !hasParts(change)) return undefined;
    const [before, after] = [fillFrom(change.before), fillFrom(change.after)];
    const rises = (after.boxes - before.boxes || after.parts - before.parts) > 0;
    return movedClause(what, rises, countedFill(change.before), countedFill(change.after));
  },
  // A name that no readable track has may belong to a secret track that was since broken, renamed or deleted.
  secretNames({ setting, party }, { action }) {
    const tracks = tracksIn(setting);
    const recovered = action?.verb === recoverVerb.word ? action.who.flatMap(({ terms = [] }) => terms) : [];
    const rolled = action?.verb === resistVerb.word ? action.targets : recovered;
    const marked = party.flatMap((hero) => [...TRACK_FILLS.of(hero).fills.keys()]);
    return [...[...tracks.all, ...rolled].map(({ name }) => name), ...marked].filter(
      (name) => name && !tracks.exact(name).some(({ value }) => value && !value.secret),
    );
  },
  gauges: (campaign) =>
    tracksSeen(campaign).map((track) => ({
      name: word(track.name),
      key: track.name,
      max: () => BOXES,
      amount: (value) => partsFilled(fillFrom(value), track) / track.parts,
    })),
};

/** Conditions that worsen box by box, such as Sanity. */
export const tracks: Module = {
  verbs: [resistVerb, recoverVerb],
  lines: [RECOVERY, STAGE],
  sheet: [TRACK_FILLS],
  fields: [TRACK],
  files: [TRACK_FILE],
  creators: [NEW_TRACK],
  help: TRACK_HELP,
  hooks: [
    FRAGMENTS.with(trackFragments),
    STORIES.with(TRACK_STORY),
    CARDS.with(TRACK_CARDS),
    PLAYER_CARDS.with(TRACK_PLAYER_CARDS),
    SETTABLE.with(SET_TRACK),
  ],
};
