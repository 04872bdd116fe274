import { msg, word, type Message } from '../../core/1-languages/message';
import { oneLine } from '../../core/1-languages/text';
import { integerIn, isBlank, itemAt, pairsIn } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import { pathToValue, type Field } from '../../core/2-model/campaign/field';
import { movedAlong } from '../../core/2-model/campaign/seen';
import { line } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import { changeText, printValue, type Value } from '../../core/2-model/records/change';
import { INT, TEXT } from '../../core/2-model/records/codecs';
import { codec, oneOf } from '../../core/2-model/records/template';
import { tracksIn } from './file';
import { BOXES, fillFromParts, partsFilled, type Fill, type Track } from './rules';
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
  follow(known, { key, before, after }, who) {
    const track = tracksIn(who.setting).exact(key)[0]?.value;
    if (!track) return undefined;
    const parts = (value: Value) => partsFilled(fillFrom(value), track);
    return fillValue(fillFromParts(movedAlong(parts(known), parts(before), parts(after), parts(BOXES)), track));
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

/** Sets a track and states each stage that comes in or lifts. */
export function fillTrack(recorder: Recorder, who: Character, track: Track, fill: Fill): void {
  const before = fillOf(recorder.now(who), track.name).boxes;
  recorder.set(who, { field: TRACK, key: track.name }, fillValue(fill));
  const stage = (number: number) => {
    const text = oneLine(track.stages[number - 1] ?? '');
    return STAGE.of({ stage: number, ...(text && { text }) });
  };
  for (let box = before + 1; box <= fill.boxes; box++) recorder.note(stage(box));
  for (let box = before; box > fill.boxes; box--) recorder.note(STAGE.of({ ...stage(box), lifted: 'lifts' }));
}
