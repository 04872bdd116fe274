import { cached } from '../../core/1-languages/cached';
import { asKeyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import type { Fault } from '../../core/1-languages/problem';
import { oneLine, plainMarks } from '../../core/1-languages/text';
import { itemOf, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Field } from '../../core/2-model/campaign/field';
import type { Setting } from '../../core/2-model/campaign/files';
import { given } from '../../core/2-model/module/verb';
import { refuseAt } from '../../core/3-play/scene/values';
import { restsIn } from '../../tools/effects/effect';
import { meterAt, type Meter } from '../../tools/set/meter';
import { findNamed } from './game';
import { LAPSES } from './schema';
import { isAtTop, USES, valuesNamed } from './written';

/** A sheet's own meters, which its actions spend: `uses: { slots 3: 2/2 long rest }`. */

/** Reads `2/3 long rest`, `3 per day`, `1/day` or a bare `5`. One number before a rest is the maximum too. */
function readUse(item: Item): { left?: number; max?: number; rest: string } {
  const text = oneLine(plainMarks(item.text ?? ''));
  const [, first, second, rest = ''] =
    /^(\d{1,6})(?: ?(?:\/|of|из) ?(\d{1,6}))?(?:(?: ?[/,] ?| per | )\(?(\p{L}.*?)\)?)?$/u.exec(text) ?? [];
  const [left, max] = [first, second ?? (rest && first)].map((digits) => (digits ? Number(digits) : undefined));
  return { left, max, rest };
}

const usesIn = (who: Character) => valuesNamed(who, USES).find(isAtTop);

export const usesOf = cached((who: Character) =>
  (pairsIn(usesIn(who)?.item ?? itemOf({})) ?? []).map(({ key, value }) => ({
    name: key,
    item: value,
    ...readUse(value),
  })),
);

export const USE_FIELD: Field = {
  word: 'uses',
  fleeting: true,
  path: (name, who) => [usesIn(who)?.name ?? USES.name, name],
  get: (who, name) => findNamed(usesOf(who), name)?.left ?? null,
  scale: (_value, who, name) => ({ min: 0, max: findNamed(usesOf(who), name)?.max }),
  text: ({ key, after }) => msg('{name}: {count} left', { name: key, count: after ?? 0 }),
  written: (item) => readUse(item).left,
  stored(value, old) {
    const { max, rest = '' } = old ? readUse(old) : {};
    return value === null || max === undefined ? value : `${value}/${max} ${rest}`.trim();
  },
};

const UNREADABLE = msg('Write what is left, the most, and the rest: “2/3 long rest”.');

export function useMeter(who: Character, typed: string): Meter {
  const { name, item, left } = given(findNamed(usesOf(who), typed));
  if (left === undefined) refuseAt(who, { ...item, severity: 'error', message: UNREADABLE });
  return meterAt(who, { field: USE_FIELD, key: name }, { look: 'pips', label: name, overrulable: 'max' });
}

/** How long a rest is, given as “rest”, as “day” or by a game's own word for it. */
export function lapseNamed(setting: Setting, rest: string): 'rest' | 'day' | undefined {
  return findNamed(restsIn(setting), rest)?.lapse ?? asKeyword(rest, LAPSES);
}

export function useFaults(who: Character): Fault[] {
  return usesOf(who).flatMap(({ left, rest, item: { from, to } }): Fault | never[] => {
    if (left === undefined) return { from, to, severity: 'error', message: UNREADABLE };
    // A monster's recharge is rolled by the GM, so it names no rest.
    if (!rest || lapseNamed(who.setting, rest) || /\d/.test(rest)) return [];
    const words = [...restsIn(who.setting).map(({ name }) => name), ...LAPSES];
    return { from, to, severity: 'warning', message: msg('“{text}” is not one of: {words}.', { text: rest, words }) };
  });
}
