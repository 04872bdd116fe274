import { msg, word } from '../../core/1-languages/message';
import type { Span } from '../../core/1-languages/problem';
import type { Campaign, Character } from '../../core/2-model/campaign/campaign';
import { isKind } from '../../core/2-model/campaign/files';
import { SHEET_FILE } from '../../core/2-model/campaign/sheet';
import type { Summary } from '../../core/2-model/cards/summary';
import { suggestion, type Help, type Mention, type Suggestion, type Topic } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { printName } from '../../core/2-model/prompts/syntax';
import { fillText } from './field';
import { readableTracks, TRACK_FILE, tracksIn } from './file';
import { trackDifficulty, type Track } from './rules';
import { fillOf, TRACK_FILLS, tracksInUse } from './sheet';

export function suggestTracks(who: Character | undefined, { campaign }: World): Suggestion[] {
  return readableTracks(campaign).map(({ name, worsens }) => {
    const detail = who ? fillText(fillOf(who, name)) : msg('{items}', { items: worsens.map(word) });
    return suggestion('value', name, detail, printName(name, campaign.rules));
  });
}

function trackSummary({ name, worsens, recovers, parts, locked, stages }: Track): Summary {
  return {
    title: word(name),
    lines: [
      msg('Resist with d20 against 10 + 2 for each full box. A failure fills one part, and a box has {parts}.', {
        parts,
      }),
      ...(locked ? [msg('Full boxes are never cleared.')] : []),
      ...(worsens.length ? [msg('Worsens: {items}', { items: worsens.map(word) })] : []),
      ...(recovers.length ? [msg('Recovers: {items}', { items: recovers.map(word) })] : []),
      ...stages.map((text, index) => msg('stage {stage}: {text}', { stage: index + 1, text: word(text) })),
    ],
  };
}

function trackTopic({ setting }: Campaign, name: string): Topic | undefined {
  const [found, another] = tracksIn(setting).find(name);
  const track = another ? undefined : found?.value;
  const home = track?.path === undefined ? undefined : { path: track.path, keys: ['name'] };
  return track && { id: `track ${track.name}`, summary: () => trackSummary(track), home };
}

export const TRACK_HELP: Help = {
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
    kind === SHEET_FILE.name && onKey && path.length === 1 && path[0] === 'tracks' ? [...tracksIn(setting).all] : [],
};
