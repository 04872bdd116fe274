import { msg } from '../../core/1-languages/message';
import { entryNamed } from '../../core/1-languages/names';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { World } from '../../core/2-model/module/world';
import { wholeName, type Term } from '../../core/2-model/prompts/action';
import { BACKGROUNDS } from '../backgrounds/sheet';
import { wantedNumber, withinBounds, type Settable } from '../set/meter';
import { fillText, trackMeter } from './field';
import { findTrack } from './file';
import { BOXES, type Track } from './rules';
import { claimsName, fillOf, tracksInUse } from './sheet';

/** `Sanity 3`, `Sanity +1` and `Marsh Fever parts 2`. The first term for a track makes the change of all its terms. */
export const SET_TRACK: Settable = {
  comesLast: true,
  meter(term, who, world, terms) {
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
      wanted: term === own[0] ? own.reduce(after, meter.value) : meter.value,
      objection: () =>
        !term.signed &&
        Number(term.value) > max &&
        msg('{text} is outside the limits: {min} to {max}.', { text: wholeName(term), min: 0, max }),
    };
  },
  offers: (who, { campaign }) =>
    tracksInUse(campaign).map(({ name }) => ({ name, detail: who && fillText(fillOf(who, name)), isStepped: true })),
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
