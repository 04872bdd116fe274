import * as z from 'zod/mini';
import { asKeyword } from '../../core/1-languages/keywords';
import { LIMITS } from '../../core/1-languages/limits';
import { msg } from '../../core/1-languages/message';
import { entryNamed } from '../../core/1-languages/names';
import { errorAt, Refusal, warningAt, withSuggestion, type Fault, type Problem } from '../../core/1-languages/problem';
import { key, nameText, whole } from '../../core/1-languages/schema';
import { editFor, removeValue, setValue } from '../../core/1-languages/yaml/splice';
import { integerIn, pairsIn } from '../../core/1-languages/yaml/tree';
import { problemOn, type Campaign, type Character } from '../../core/2-model/campaign/campaign';
import { gamesIn } from '../../core/2-model/campaign/game';
import { sheetOrder, sheetPart } from '../../core/2-model/campaign/sheet';
import { Hook } from '../../core/2-model/rules';
import { readableTracks, tracksIn } from './file';
import { BOXES, type Fill, type Track } from './rules';

const boxCount = whole(0, BOXES);
const fillSchema = z.strictObject({ boxes: z.optional(boxCount), parts: z.optional(whole(0, LIMITS.parts)) });

export const TRACK_FILLS = sheetPart({
  shape: {
    tracks: key(z.record(nameText, z.union([boxCount, fillSchema])), msg('Full boxes on each condition track.')),
  },
  read({ tracks: written = {} }, { who, place, report, isFaulty }) {
    const isUnreadable = isFaulty('tracks');
    const known = tracksIn(who.setting);
    const fills = new Map<string, Fill>();
    // A track with too many parts is refused, but the sheet's other tracks still work.
    const problems = new Map<string, Problem>();
    for (const [name, value] of Object.entries(written)) {
      const { boxes = 0, parts = 0 } = typeof value === 'number' ? { boxes: value } : value;
      const [track] = known.exact(name);
      const isOverfull = track?.value && parts > (boxes === BOXES ? 0 : track.value.parts - 1);
      fills.set(name, { boxes, parts: isOverfull ? 0 : parts });
      if (!track) {
        const suggestions = known.suggest(name);
        const message = withSuggestion(msg('There is no track named “{name}”.', { name }), suggestions);
        report('tracks', { ...warningAt(place('tracks', name).key, message), suggestions });
      } else if (isOverfull) {
        const message = msg('Parts count towards the next box, which has {parts} in all. Raise “boxes” instead.', {
          parts: track.value.parts,
        });
        const fault = errorAt(place('tracks', name, 'parts').value, message);
        report('tracks', fault);
        problems.set(name, problemOn(who, fault));
      }
    }
    if (!isUnreadable) for (const fault of strayTracks(who, fills)) report('tracks', fault);
    return { fills, problems, isUnreadable };
  },
});

/** Warns of a track such as `sanity: 3` at the top of a sheet, unless one of the campaign's games reads it there. */
function strayTracks({ root, text, setting, path }: Character, fills: ReadonlyMap<string, Fill>): Fault[] {
  const { rules } = setting;
  return (path === undefined ? [] : (pairsIn(root) ?? [])).flatMap((pair): Fault[] => {
    const [typed, boxes] = [pair.key, integerIn(pair.value) ?? -1];
    const [track] = boxes >= 0 && boxes <= BOXES ? tracksIn(setting).exact(typed) : [];
    if (!track) return [];
    const named = gamesIn(setting).filter(({ isNamed }) => isNamed);
    const isOff = !track.path && named.length && !named.some(({ name }) => GAMES_WITH_SANITY.all(rules).includes(name));
    const isTwice = entryNamed(fills, typed);
    if ((isOff && !isTwice) || named.some(({ values = [] }) => asKeyword(typed, values))) return [];
    const moved = () =>
      removeValue(
        setValue(text, ['tracks', track.name], () => String(boxes), sheetOrder(rules)),
        [typed],
        false,
      );
    const edits = isTwice ? [] : editFor(msg('Move it under “{parent}”', { parent: 'tracks' }), text, moved);
    return [{ ...warningAt(pair, msg('“{key}” belongs under “{parent}”.', { key: typed, parent: 'tracks' })), edits }];
  });
}

/** A track's fill for display. A value that cannot be read is shown as empty. */
export function fillOf(who: Character, track: string): Fill {
  return entryNamed(TRACK_FILLS.of(who).fills, track)?.[1] ?? { boxes: 0, parts: 0 };
}

/** A track's fill for a roll or a change. It is refused if the sheet's value cannot be read. */
export function neededFill(who: Character, track: string): Fill {
  const { problems, isUnreadable } = TRACK_FILLS.of(who);
  if (isUnreadable) TRACK_FILLS.need(who, 'tracks');
  const problem = entryNamed(problems, track)?.[1];
  if (problem) throw new Refusal({ ...problem, culprit: who.name });
  return fillOf(who, track);
}

/** The names of the games that come with the built-in track. */
export const GAMES_WITH_SANITY = new Hook<string>();

/** The campaign's own tracks, and the built-in track where a game comes with it or a hero has it. */
export function tracksInUse(campaign: Campaign): Track[] {
  return readableTracks(campaign).filter(
    ({ name, path }) =>
      path !== undefined ||
      GAMES_WITH_SANITY.played(campaign).length > 0 ||
      campaign.party.some((hero) => entryNamed(TRACK_FILLS.of(hero).fills, name)),
  );
}
