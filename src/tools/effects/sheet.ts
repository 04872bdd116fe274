import * as z from 'zod/mini';
import { msg } from '../../core/1-languages/message';
import { entryNamed, fold } from '../../core/1-languages/names';
import { key } from '../../core/1-languages/schema';
import { keyReader } from '../../core/1-languages/yaml/reader';
import { readable, type Character } from '../../core/2-model/campaign/campaign';
import type { Field } from '../../core/2-model/campaign/field';
import { sheetPart } from '../../core/2-model/campaign/sheet';
import type { Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { valueKey } from '../../core/2-model/records/change';
import { codec } from '../../core/2-model/records/template';
import { castOf } from '../../core/3-play/scene/cast';
import {
  describeEffect,
  EFFECT_KEYS,
  effectMap,
  effectName,
  effectSchema,
  effectValues,
  printEffect,
  readEffect,
  type Effect,
} from './effect';

const effectsShape = EFFECT_KEYS.derive((_all, rules) => ({
  effects: key(z.record(z.string(), effectSchema(rules)), msg('Effects in force, by source.')),
}));

export const EFFECTS = sheetPart({
  shape: effectsShape,
  read: ({ effects = {} }): ReadonlyMap<string, Effect> => new Map(Object.entries(effects)),
});

export function effectsOf(who: Character): ReadonlyMap<string, Effect> {
  return EFFECTS.of(who);
}

const oneEffect = EFFECT_KEYS.derive((_all, rules) => keyReader({ effect: effectSchema(rules) }));

/** Whether an effect is a status with no duration, so that its name says all. */
export const isBare = (effect: Effect, source: string) => effect.status === source && Object.keys(effect).length === 1;

export const EFFECT_FIELD: Field = {
  word: 'effect',
  fleeting: true,
  codec: (rules) => codec(effectMap(rules).pattern, (text) => printEffect(readEffect(text, rules), rules), String),
  path: (source) => ['effects', source],
  get(who, source) {
    const [, effect] = entryNamed(EFFECTS.need(who, 'effects'), source) ?? [];
    return effect ? printEffect(effect, who.setting.rules) : null;
  },
  written(item, _source, rules) {
    const { effect } = oneEffect(rules)({ ...item, pairs: [{ ...item, key: 'effect', value: item }] }, '').values;
    return effect && printEffect(effect, rules);
  },
  stored: (value, _old, _source, rules) =>
    typeof value === 'string' ? effectValues(readEffect(value, rules), rules) : null,
  text({ who, key: source, after }, rules) {
    const name = effectName(source, rules);
    if (typeof after !== 'string') return msg('{who}: {name} ends', { who, name });
    const effect = readEffect(after, rules);
    if (isBare(effect, source)) return msg('{who}: {what}', { who, what: name });
    return msg('{who}: {name} ({effect})', { who, name, effect: describeEffect(effect, rules, source) });
  },
};

/** Gives, changes or with `null` ends an effect. */
export function setEffect(recorder: Recorder, who: Character, source: string, effect: Effect | null): void {
  recorder.set(who, { field: EFFECT_FIELD, key: source }, effect && printEffect(effect, recorder.world.campaign.rules));
}

export function changeEffects(
  recorder: Recorder,
  holders: readonly Character[],
  after: (effect: Effect, source: string) => Effect | null,
): void {
  for (const who of holders)
    for (const [source, effect] of effectsOf(recorder.now(who)))
      setEffect(recorder, who, source, after(effect, source));
}

/** Everyone who can hold an effect: each readable sheet, and the foes who exist only in the note. */
export function effectHolders({ campaign, scene }: World): Character[] {
  const inNote = castOf(scene.ongoing, campaign).filter(({ path }) => path === undefined);
  return [...readable(campaign.sheets).filter(({ name }) => !scene.ongoing?.cast?.get(fold(name))?.values), ...inNote];
}

/** The key by which a record depends on one effect on one character. Undo follows such keys. */
export function effectKey(who: string, source: string): string {
  return valueKey({ who, field: 'effect', key: source });
}
