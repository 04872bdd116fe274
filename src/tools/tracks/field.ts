import { LIMITS } from '../../core/1-languages/limits';
import { msg, word, type Message } from '../../core/1-languages/message';
import { oneLine } from '../../core/1-languages/text';
import { integerIn, isBlank, itemAt, pairsIn } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import { pathToValue, type Field } from '../../core/2-model/campaign/field';
import { setAction } from '../../core/2-model/cards/build';
import { line } from '../../core/2-model/module/line';
import { changeText, printValue, type Value } from '../../core/2-model/records/change';
import { INT, TEXT } from '../../core/2-model/records/codecs';
import { codec, oneOf } from '../../core/2-model/records/template';
import { meterAt, type Meter, type Step } from '../set/meter';
import { tracksIn } from './file';
import { BOXES, partsFilled, type Fill, type Track } from './rules';
import { fillOf, neededFill } from './sheet';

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

export const hasParts = (value: Value) => typeof value === 'string' && /parts?\)$/.test(value);

export const TRACK: Field = {
  codec: () => codec(String.raw`-?\d{1,15} \(\d+ parts?\)`, (text) => String(fillValue(fillFrom(text))), String),
  claims: (name, who) =>
    itemAt(who.root, ['tracks', name]) || (tracksIn(who.setting).exact(name).length && !pathToValue(who.root, name))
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
    // Without its file, a track's boxes are taken to have as many parts as any may have.
    const track = tracksIn(who.setting).exact(name)[0]?.value ?? { parts: LIMITS.parts };
    return {
      value: partsFilled(fillFrom(value), track),
      min: 0,
      max: BOXES * track.parts,
      valueAt: (parts) => fillValue({ boxes: Math.floor(parts / track.parts), parts: parts % track.parts }),
    };
  },
  text: (change) => ([change.before, change.after].some(hasParts) ? changeText(change, countedFill) : undefined),
};

export const STAGE = line<{ kind: 'stage'; stage: number; text?: string; lifted?: 'lifts' }>({
  kind: 'stage',
  template: 'stage {stage}[ {text}][ {lifted}]',
  fields: { stage: INT, text: TEXT, lifted: oneOf(['lifts']) },
  text: ({ stage, text = '…', lifted }) =>
    lifted ? msg('stage {stage} lifts', { stage }) : msg('stage {stage}: {text}', { stage, text: word(text) }),
});

/** A track counts in parts of a box. A change to it states each stage that comes in or lifts. */
export function trackMeter(who: Character, track: Track, fill = neededFill(who, track.name)): Meter {
  const { name, parts: per } = track;
  const meter = meterAt(who, { field: TRACK, key: name }, { look: 'boxes', per }, fillValue(fill));
  const inParts = (step: Step) => ({ name: per > 1 ? `${name} parts` : name, ...step });
  const stage = (number: number) => {
    const text = oneLine(track.stages[number - 1] ?? '');
    return STAGE.of({ stage: number, ...(text && { text }) });
  };
  return {
    ...meter,
    name: msg('{name}, {track}', { name: who.name, track: word(name) }),
    click: ({ value, signed }) =>
      signed
        ? setAction(who, inParts({ value, signed }))
        : setAction(
            who,
            { name, value: Math.floor(value / per) },
            ...(value % per ? [inParts({ value: value % per })] : []),
          ),
    write(recorder, parts) {
      const [before, after] = [fillOf(recorder.now(who), name).boxes, Math.floor(parts / per)];
      meter.write(recorder, parts);
      for (let box = before + 1; box <= after; box++) recorder.note(stage(box));
      for (let box = before; box > after; box--) recorder.note(STAGE.of({ ...stage(box), lifted: 'lifts' }));
    },
  };
}
