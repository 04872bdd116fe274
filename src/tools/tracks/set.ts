import { msg } from '../../core/1-languages/message';
import { entryNamed } from '../../core/1-languages/names';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { World } from '../../core/2-model/module/world';
import { wholeName, type Term } from '../../core/2-model/prompts/action';
import { BACKGROUNDS } from '../backgrounds/sheet';
import { stepOptions, wantedNumber, withinBounds, type Meter, type Settable } from '../set/meter';
import { fillTrack } from './field';
import { findTrack } from './file';
import { suggestTracks } from './help';
import { BOXES, fillFromParts, partsFilled, type Track } from './rules';
import { claimsName, neededFill, tracksInUse } from './sheet';

/** A track as a meter, which counts in parts of a box. */
export function trackMeter(who: Character, track: Track): Meter {
  return {
    value: partsFilled(neededFill(who, track.name), track),
    min: 0,
    max: BOXES * track.parts,
    write: (recorder, parts) => fillTrack(recorder, who, track, fillFromParts(parts, track)),
  };
}

/** `Sanity 3`, `Sanity +1` and `Marsh Fever parts 2`. The first term for a track makes the change of all its terms. */
export const SET_TRACK: Settable = {
  comesLast: true,
  meter(term, who, { world, terms }) {
    const { track, inParts } = meaningOf(term, who, world) ?? {};
    if (!track) return undefined;
    const meter = trackMeter(who, track);
    const own = terms.filter((other) => meaningOf(other, who, world)?.track === track);
    const after = (parts: number, one: Term) => {
      const [step, boxes] = meaningOf(one, who, world)?.inParts ? [1, parts - (parts % track.parts)] : [track.parts, 0];
      const base = one.signed ? parts : boxes;
      return withinBounds(meter, base + wantedNumber(one, 0) * step);
    };
    const max = inParts ? track.parts : BOXES;
    return {
      ...meter,
      wanted: () => (term === own[0] ? own.reduce(after, meter.value) : meter.value),
      objection: () =>
        !term.signed && Number(term.value) > max
          ? msg('{text} is outside the limits: {min} to {max}.', { text: wholeName(term), min: 0, max })
          : undefined,
    };
  },
  names: (_who, { campaign }) => tracksInUse(campaign).map(({ name }) => name),
  options: (_who, { campaign }) => tracksInUse(campaign).flatMap(({ name }) => stepOptions(name)),
  suggest: suggestTracks,
};

function meaningOf(
  { name }: Term,
  who: Character,
  { campaign }: World,
): { track: Track; inParts: boolean } | undefined {
  // A background's whole name comes before a track that only starts with the same word.
  if (entryNamed(BACKGROUNDS.of(who), name)) return undefined;
  const inBoxes = findTrack(campaign, name);
  const track = inBoxes ?? findTrack(campaign, name.replace(/ parts?$/i, ''));
  if (!track || !claimsName(track, who, campaign)) return undefined;
  return { track, inParts: !inBoxes };
}
