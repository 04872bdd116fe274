import { LIMITS, outsideLimits } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import { entryNamed } from '../../core/1-languages/names';
import { oneLine } from '../../core/1-languages/text';
import { integerIn, isBlank, itemAt, pairsIn } from '../../core/1-languages/yaml/tree';
import type { Campaign, Character } from '../../core/2-model/campaign/campaign';
import { ANY_VALUE, pathToValue, writtenValue, type Field } from '../../core/2-model/campaign/field';
import { setAction } from '../../core/2-model/cards/build';
import { line } from '../../core/2-model/module/line';
import { wholeName, type Term } from '../../core/2-model/prompts/action';
import { changeText, printValue, type Change, type Value } from '../../core/2-model/records/change';
import { INT, TEXT } from '../../core/2-model/records/codecs';
import { codec, oneOf } from '../../core/2-model/records/template';
import { BACKGROUNDS } from '../backgrounds/sheet';
import { meterAt, wantedNumber, withinBounds, type Meter, type Settable } from '../set/meter';
import { findTrack, tracksIn } from './file';
import { BOXES, partsFilled, type Fill, type Track } from './rules';
import { fillOf, neededFill, tracksInUse } from './sheet';

/** A fill as records print it: `2`, or `1 (2 parts)`. */
export function fillValue({ boxes, parts }: Fill): Value {
  return parts ? `${boxes} (${parts} ${parts === 1 ? 'part' : 'parts'})` : boxes;
}

export function fillFrom(value: Value): Fill {
  const [boxes = 0, parts = 0] = printValue(value).match(/-?\d+/g)?.map(Number) ?? [];
  return { boxes, parts };
}

export function fillText({ boxes, parts }: Fill): Message {
  if (parts && !boxes) return msg('{parts} {parts:part|parts}', { parts });
  return parts ? msg('{boxes} and {parts} {parts:part|parts}', { boxes, parts }) : word(String(boxes));
}

/** Words a fill as "2 boxes", since a bare 2 would be unclear beside "1 part". */
export function countedFill(value: Value): Message {
  const { boxes, parts } = fillFrom(value);
  return boxes && !parts ? msg('{boxes} {boxes:box|boxes}', { boxes }) : fillText({ boxes, parts });
}

export const hasParts = ({ before, after }: Change) => [before, after].some((one) => /parts?\)$/.test(String(one)));

export const TRACK: Field = {
  codec: () => codec(String.raw`-?\d{1,15} \(\d+ parts?\)`, (text) => String(fillValue(fillFrom(text))), String),
  claims: (name, { root, setting }) =>
    itemAt(root, ['tracks', name]) || (tracksIn(setting).exact(name).length && !pathToValue(root, name))
      ? name
      : undefined,
  path: (name) => ['tracks', name],
  get: (who, name) => fillValue(neededFill(who, name)),
  written(item) {
    if (!pairsIn(item)) return integerIn(item);
    const [boxes, parts] = ['boxes', 'parts'].map((name) => {
      const count = itemAt(item, [name]);
      return count && !isBlank(count) ? integerIn(count) : 0;
    });
    return boxes === undefined || parts === undefined ? undefined : fillValue({ boxes, parts });
  },
  stored(value, old) {
    if (value === null) return null;
    const { boxes, parts } = fillFrom(value);
    if (!old || !pairsIn(old)) return parts ? { boxes, parts } : boxes;
    const kept = (name: string, count: number) => (count || itemAt(old, [name]) ? count : undefined);
    return { boxes: kept('boxes', boxes), parts: kept('parts', parts) };
  },
  scale(value, who, name) {
    // If the track's file is gone, its boxes are assumed to have the most parts allowed.
    const track = tracksIn(who.setting).exact(name)[0]?.value ?? { parts: LIMITS.parts };
    const valueAt = (parts: number) =>
      fillValue({ boxes: Math.floor(parts / track.parts), parts: parts % track.parts });
    return { value: partsFilled(fillFrom(value), track), min: 0, max: BOXES * track.parts, valueAt };
  },
  text: (change) => (hasParts(change) ? changeText(change, countedFill) : undefined),
};

export const stageText = (stage: number, text: string) => msg('stage {stage}: {text}', { stage, text: word(text) });

export const STAGE = line<{ kind: 'stage'; stage: number; text?: string; lifted?: 'lifts' }>({
  kind: 'stage',
  template: 'stage {stage}[ {text}][ {lifted}]',
  fields: { stage: INT, text: TEXT, lifted: oneOf(['lifts']) },
  text: ({ stage, text, lifted }) =>
    lifted ? msg('stage {stage} lifts', { stage }) : text ? stageText(stage, text) : undefined,
});

/** A track as a meter, counted in parts of a box. A change also records each stage that begins or ends. */
export function trackMeter(who: Character, track: Track, fill = neededFill(who, track.name)): Meter {
  const { name, parts: per } = track;
  const meter = meterAt(who, { field: TRACK, key: name }, { look: 'boxes', per }, fillValue(fill));
  const stage = (number: number) => {
    const text = oneLine(track.stages[number - 1] ?? '');
    return { stage: number, ...(text && { text }) };
  };
  return {
    ...meter,
    name: msg('{name}, {track}', { name: who.name, track: word(name) }),
    click({ value, signed }) {
      if (signed) return setAction(who, { name: per > 1 ? `${name} parts` : name, value, signed });
      const parts = value % per ? [{ name: `${name} parts`, value: value % per }] : [];
      return setAction(who, { name, value: Math.floor(value / per) }, ...parts);
    },
    write(recorder, parts) {
      const [before, after] = [fillOf(recorder.now(who), name).boxes, Math.floor(parts / per)];
      meter.write(recorder, parts);
      for (let box = before + 1; box <= after; box++) recorder.note(STAGE.of(stage(box)));
      for (let box = before; box > after; box--) recorder.note(STAGE.of({ ...stage(box), lifted: 'lifts' }));
    },
  };
}

/** `set:` for tracks: `Sanity +1`, `Marsh Fever parts 2`. Several terms for one track make a single change. */
export const SET_TRACK: Settable = {
  comesLast: true,
  meter(term, who, { campaign }, terms) {
    const { track, inParts } = meaningOf(term, who, campaign) ?? {};
    if (!track) return undefined;
    const meter = trackMeter(who, track);
    const own = terms.filter((other) => meaningOf(other, who, campaign)?.track === track);
    const after = (parts: number, one: Term) => {
      const [step, boxes] = meaningOf(one, who, campaign)?.inParts
        ? [1, parts - (parts % track.parts)]
        : [track.parts, 0];
      return withinBounds(meter, (one.signed ? parts : boxes) + wantedNumber(one, 0) * step);
    };
    const max = inParts ? track.parts : BOXES;
    return {
      ...meter,
      wanted: term === own[0] ? own.reduce(after, meter.value) : meter.value,
      objection: () => !term.signed && Number(term.value) > max && outsideLimits(wholeName(term), 0, max),
    };
  },
  offers: (who, { campaign }) =>
    tracksInUse(campaign).map(({ name }) => ({ name, detail: who && fillText(fillOf(who, name)), isStepped: true })),
};

/** The track that a term names on this sheet, and whether the term counts its parts. */
function meaningOf({ name }: Term, who: Character, campaign: Campaign): { track: Track; inParts: boolean } | undefined {
  // A background's whole name comes before a track that only starts with the same word.
  if (entryNamed(BACKGROUNDS.of(who), name)) return undefined;
  const inBoxes = findTrack(campaign, name);
  const track = inBoxes ?? findTrack(campaign, name.replace(/ parts?$/i, ''));
  if (!track) return undefined;
  // A top-level `sanity: 60` is too large for the track, so it is left as another game's value.
  const own = writtenValue(who, { field: ANY_VALUE, key: track.name });
  const isFree = tracksInUse(campaign).includes(track) && !(typeof own === 'number' && own > BOXES);
  return isFree || itemAt(who.root, ['tracks', track.name]) ? { track, inParts: !inBoxes } : undefined;
}
