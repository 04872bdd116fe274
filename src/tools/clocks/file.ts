import * as z from 'zod/mini';
import { outsideLimits } from '../../core/1-languages/limits';
import { literal, msg, type Message } from '../../core/1-languages/message';
import { Directory } from '../../core/1-languages/names';
import { errorAt, refuse, withSuggestion } from '../../core/1-languages/problem';
import { key, nameText, whole } from '../../core/1-languages/schema';
import { keyReader } from '../../core/1-languages/yaml/reader';
import { itemAt, pairsIn, type Item, type Plain } from '../../core/1-languages/yaml/tree';
import { holdersNamed, type Campaign, type Character } from '../../core/2-model/campaign/campaign';
import { writtenValue, type Field } from '../../core/2-model/campaign/field';
import type { FileKind } from '../../core/2-model/campaign/files';
import { SEEN_ABOUT, SEEN_KEY } from '../../core/2-model/campaign/seen';
import { line } from '../../core/2-model/module/line';
import { given } from '../../core/2-model/module/verb';
import { action, actorWith, type Action, type Term } from '../../core/2-model/prompts/action';
import { printValue, type Value } from '../../core/2-model/records/change';
import { NAME } from '../../core/2-model/records/codecs';
import { codec } from '../../core/2-model/records/template';
import { listedAs, theOne } from '../../core/3-play/scene/cast';
import { meterAt, type Meter } from '../set/meter';

export const MOST_SEGMENTS = 100;

const PATH = 'clocks.yaml';

const DIAL_KEYS = {
  segments: z.optional(whole(1, MOST_SEGMENTS)),
  filled: key(whole(0, MOST_SEGMENTS), msg('Segments filled so far.')),
  secret: key(z.boolean(), msg('Kept out of the player view and the recap.')),
  [SEEN_KEY]: key(z.string(), SEEN_ABOUT),
};

const clocksSchema = z.record(nameText, z.strictObject(DIAL_KEYS));
const readDial = keyReader(DIAL_KEYS);

export const CLOCKS_FILE: FileKind<z.infer<typeof clocksSchema>> = {
  name: 'clocks',
  patterns: [String.raw`^clocks\.ya?ml$`],
  playedAt: PATH,
  schema: () => clocksSchema,
  check: ({ value = {}, place }) =>
    Object.entries(value).flatMap(([name, { segments, filled = 0, playersSee }]) => {
      if (segments === undefined)
        return playersSee ? [] : errorAt(place(name).key, msg('“{key}” is missing.', { key: 'segments' }));
      return filled > segments ? errorAt(place(name, 'filled').value, outsideLimits(filled, 0, segments)) : [];
    }),
};

export interface Clock {
  readonly name: string;
  readonly segments: number;
  readonly filled: number;
  readonly secret: boolean;
}

type Dial = Omit<Clock, 'name'>;

function dialIn(item: Item): Dial | undefined {
  // A `secret:` with no value counts as true, since a wrong guess the other way would show the clock.
  const { segments, filled = 0, secret = Boolean(itemAt(item, ['secret'])) } = readDial(item, '').values;
  return segments === undefined ? undefined : { segments, filled, secret };
}

/** `clocks.yaml`, held as a sheet is. While the file has a fault, this refuses with its line and cause. */
export function clocksFile(campaign: Campaign): Character {
  return given(listedAs(campaign.sheets, PATH, holdersNamed(campaign, PATH)));
}

/** The campaign's clocks, in the file's order. There are none while the file has a fault. */
export function clocksIn(campaign: Campaign): Clock[] {
  const root = holdersNamed(campaign, PATH)[0]?.value?.root;
  return ((root && pairsIn(root)) ?? []).flatMap(({ key: name, value }) => {
    const dial = dialIn(value);
    return dial ? [{ name, ...dial }] : [];
  });
}

export function clockNamed(campaign: Campaign, name: string): Clock {
  clocksFile(campaign);
  const all = new Directory(clocksIn(campaign), (clock) => [clock.name]);
  const suggestions = all.suggest(name);
  const message = withSuggestion(msg('There is no clock named “{name}”.', { name }), suggestions);
  // A prepared prompt may name a clock that starts later, so only a likely typo is marked as a fault in the note.
  return (
    theOne(all.find(name), name, (clock) => clock.name) ??
    refuse(suggestions.length ? 'unknown-name' : 'no-record', message, { culprit: name, suggestions })
  );
}

/** A clock as records print it: `2/6`, or `2/6 (secret)`. */
function dialValue({ filled, segments, secret }: Dial): string {
  return `${filled}/${segments}${secret ? ' (secret)' : ''}`;
}

export function dialFrom(value: Value): Dial | undefined {
  const [, filled, segments, secret] = /^(\d+)\/(\d+)( \(secret\))?$/.exec(printValue(value)) ?? [];
  return filled ? { filled: Number(filled), segments: Number(segments), secret: Boolean(secret) } : undefined;
}

export function dialText({ filled, segments }: Dial): Message {
  return msg('{filled} of {segments}', { filled, segments });
}

export const CLOCK: Field = {
  word: 'clock',
  codec: () => codec(String.raw`\d{1,3}/\d{1,3}(?: \(secret\))?`, String, String),
  path: (name) => [name],
  get: (file, name) => writtenValue(file, { field: CLOCK, key: name }) ?? null,
  written: (item) => (itemAt(item, ['segments']) ? ((dial) => dial && dialValue(dial))(dialIn(item)) : null),
  stored: (value, old) => clockMap(dialFrom(value), old && itemAt(old, [SEEN_KEY])?.text, old),
  seen: (value, old) => clockMap(old && dialIn(old), value === null ? undefined : String(value), old),
  hidesItself: ({ before, after }) => [before, after].some((value) => dialFrom(value)?.secret),
  scale(value) {
    const dial = dialFrom(value);
    if (!dial) return { value: NaN };
    return { value: dial.filled, min: 0, max: dial.segments, valueAt: (filled) => dialValue({ ...dial, filled }) };
  },
  text({ key: name, after }) {
    const dial = dialFrom(after);
    return dial ? msg('{name}: {value}', { name, value: dialText(dial) }) : msg('{name} ends', { name });
  },
};

/** A clock's YAML. One that was ended in secret stays in the file, with only what the players see. */
function clockMap(dial: Dial | undefined, seen: string | undefined, old: Item | undefined): Plain | null {
  if (!dial) return seen === undefined ? null : { [SEEN_KEY]: seen };
  const { segments, filled, secret } = dial;
  // A `secret:` value that the GM typed, such as `no`, keeps its spelling.
  const stated = old && dialIn(old)?.secret === secret ? itemAt(old, ['secret'])?.text : undefined;
  return { segments, filled, secret: stated ?? (secret || undefined), [SEEN_KEY]: seen };
}

export const CLOCK_FULL = line<{ kind: 'clockFull'; clock: string }>({
  kind: 'clockFull',
  template: 'clock {clock} is full',
  fields: { clock: NAME },
  text: ({ clock }) => msg('{name} is full', { name: clock }),
  tone: () => 'bad',
});

export function tickOf({ name }: Clock, term: Term): Action {
  return action('tick', { who: [actorWith(name, term)] });
}

export function clockMeter(campaign: Campaign, clock: Clock): Meter {
  const { name, filled, segments, secret } = clock;
  const meter = meterAt(clocksFile(campaign), { field: CLOCK, key: name }, {}, dialValue(clock));
  return {
    ...meter,
    look: 'clock',
    name: literal(name),
    label: secret ? msg('{name} (secret)', { name }) : name,
    tone: filled === segments ? 'bad' : 'plain',
    click: (step) => tickOf(clock, { name: step.signed ? '' : 'to', ...step }),
    write(recorder, to) {
      meter.write(recorder, to);
      if (recorder.events.length && to === segments) recorder.note(CLOCK_FULL.of({ clock: name }));
    },
  };
}
