import { asKeyword } from '../../core/1-languages/keywords';
import { msg, word } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { capitalised } from '../../core/1-languages/text';
import { itemAt, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Field, Slot } from '../../core/2-model/campaign/field';
import type { Recorder } from '../../core/2-model/module/verb';
import { NAME } from '../../core/2-model/records/codecs';
import { oneOf } from '../../core/2-model/records/template';
import { meterAt, shiftMeter } from '../../tools/set/meter';
import { sameStat, statNamed } from './options';
import { KIT, statValue } from './sheet';

/** The values on a sheet that Caltrop's records change. */

export const COUNTER_NAMES = ['doses', 'xp', 'level'] as const;
type Counter = (typeof COUNTER_NAMES)[number];

export const COUNTER_FIELD: Field = {
  claims: (name) => asKeyword(name, COUNTER_NAMES),
  path: (name) => [name],
  get: (who, name: Counter) => KIT.need(who, name)[name],
  scale: (_value, _who, name) => ({ min: Number(name === 'level') }),
};

export function addTo(recorder: Recorder, who: Character, key: Counter, amount: number): void {
  shiftMeter(recorder, meterAt(recorder.now(who), { field: COUNTER_FIELD, key }), amount);
}

export const STAT_FIELD: Field = {
  claims: (name, who) => ((stat) => stat && capitalised(stat))(statNamed(name, who)),
  path: (name, who) => {
    const stats = itemAt(who.root, ['stats']);
    const typed = stats && pairsIn(stats)?.find(({ key }) => sameStat(key, name))?.key;
    return ['stats', typed ?? statNamed(name, who) ?? name];
  },
  get: (who, name) => statValue(who, statNamed(name, who) ?? name),
};

export function statSlot(stat: string): Slot {
  return { field: STAT_FIELD, key: capitalised(stat) };
}

export const ARMOR_STATES = ['intact', 'damaged'] as const;

export const ARMOR_SLOT: Slot = {
  key: '',
  field: {
    word: 'armor',
    single: true,
    codec: () => oneOf<string>(ARMOR_STATES),
    path: () => ['armor'],
    get: (who) => KIT.need(who, 'armor').armor ?? null,
  },
};

function recipeSlot(name: 'coating' | 'recipe', fleeting?: boolean): Slot {
  const get = (who: Character) => KIT.need(who, name)[name] ?? null;
  return { key: '', field: { word: name, single: true, codec: () => NAME, path: () => [name], get, fleeting } };
}

export const COATING_SLOT = recipeSlot('coating', true);
export const RECIPE_SLOT = recipeSlot('recipe');

/** The value that a record gives to an ability once it is on the sheet's list. */
export const KNOWN = 'known';

const namesIn = (item: Item | undefined) =>
  (item?.items?.map(({ text = '' }) => text) ?? item?.text?.split(',') ?? []).map((name) => name.trim());

const knownAmong = (names: readonly string[], name: string) =>
  names.some((one) => sameName(one, name)) ? KNOWN : null;

export const ABILITY_FIELD: Field = {
  word: 'ability',
  codec: () => oneOf<string>([KNOWN]),
  path: () => ['abilities'],
  get: (who, name) => knownAmong(KIT.need(who, 'abilities').learned, name),
  written: (item, name) => knownAmong(namesIn(item), name),
  stored: (value, old, name) => [...namesIn(old).filter((one) => !sameName(one, name)), ...(value ? [name] : [])],
  text: ({ who, key }) => msg('{who} learns {name}', { who, name: word(key) }),
};
