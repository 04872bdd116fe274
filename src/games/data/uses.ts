import { cached } from '../../core/1-languages/cached';
import { asKeyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import type { Fault } from '../../core/1-languages/problem';
import { oneLine, plainMarks } from '../../core/1-languages/text';
import { itemOf, pairsIn, type Item } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Field } from '../../core/2-model/campaign/field';
import { Recorder } from '../../core/2-model/module/verb';
import { refuseAt } from '../../core/3-play/scene/values';
import type { Lapse } from '../../tools/effects/effect';
import { meterAt, type Meter, type Settable } from '../../tools/set/meter';
import { gamesOf } from './files';
import { findNamed, type Rest } from './game';
import { REFILLS } from './schema';
import { isDead } from './values';
import { USES, valuesNamed } from './written';

/** A sheet's own meters, which its actions spend: `uses: { slots 3: 2/2 long rest }`. */

export interface Use {
  readonly name: string;
  readonly item: Item;
  /** Missing where the text cannot be read. */
  readonly left?: number;
  readonly max?: number;
  /** The words after the numbers, which say when the use is restored. */
  readonly rest: string;
}

/** `2/3 long rest`, `3 per day`, `1/day` or a bare `5`. One number before a rest is the maximum too. */
function readUse(item: Item): Omit<Use, 'name' | 'item'> {
  const text = oneLine(plainMarks(item.text ?? ''));
  const [, left, max, rest = ''] =
    /^(\d{1,6})(?: ?(?:\/|of|из) ?(\d{1,6}))?(?:(?: ?[/,] ?| per | )\(?(\p{L}.*?)\)?)?$/u.exec(text) ?? [];
  const most = max ?? (rest ? left : undefined);
  return {
    left: left === undefined ? undefined : Number(left),
    max: most === undefined ? undefined : Number(most),
    rest,
  };
}

const usesKey = (who: Character) => valuesNamed(who, USES).find(({ path }) => path.length === 1);

export const usesOf = cached((who: Character): Use[] =>
  (pairsIn(usesKey(who)?.item ?? itemOf({})) ?? []).map(({ key, value }) => ({
    name: key,
    item: value,
    ...readUse(value),
  })),
);

export const USE_FIELD: Field = {
  word: 'uses',
  fleeting: true,
  path: (name, who) => [usesKey(who)?.name ?? USES.name, name],
  get: (who, name) => findNamed(usesOf(who), name)?.left ?? null,
  scale: (_value, who, name) => ({ min: 0, max: findNamed(usesOf(who), name)?.max }),
  text: ({ key, after }) => msg('{name}: {count} left', { name: key, count: after ?? 0 }),
  written: (item) => readUse(item).left,
  stored(value, old) {
    const { max, rest = '' } = old ? readUse(old) : {};
    return value === null || max === undefined ? value : `${value}/${max} ${rest}`.trim();
  },
};

export function useMeter(who: Character, { name, item, left }: Use): Meter {
  if (left === undefined) refuseAt(who, unreadableUse(item));
  return meterAt(who, { field: USE_FIELD, key: name }, { look: 'pips', label: name, overrulable: 'max' });
}

function unreadableUse({ from, to }: Item): Fault {
  return { from, to, severity: 'error', message: msg('Write what is left, the most, and the rest: “2/3 long rest”.') };
}

function lapseOf(who: Character, { rest }: Use): Rest['lapse'] | undefined {
  const rests = gamesOf(who.setting).flatMap((game) => game.rests);
  return findNamed(rests, rest)?.lapse ?? asKeyword(rest, REFILLS);
}

export function useFaults(who: Character): Fault[] {
  return usesOf(who).flatMap((use): Fault | never[] => {
    if (use.left === undefined) return unreadableUse(use.item);
    // A monster's recharge is rolled by the GM, so it names no rest.
    if (!use.rest || lapseOf(who, use) || /\d/.test(use.rest)) return [];
    const words = [...gamesOf(who.setting).flatMap(({ rests }) => rests.map(({ name }) => name)), ...REFILLS];
    return {
      ...unreadableUse(use.item),
      severity: 'warning',
      message: msg('“{text}” is not one of: {words}.', { text: use.rest, words }),
    };
  });
}

export function refillUses(recorder: Recorder, lapse: Lapse): void {
  for (const who of recorder.world.campaign.party.filter((hero) => !isDead(hero)))
    for (const use of usesOf(recorder.now(who))) {
      const due = lapseOf(who, use);
      if (due && (lapse === 'day' || lapse === due) && Number(use.left) < Number(use.max))
        recorder.set(who, { field: USE_FIELD, key: use.name }, Number(use.max));
    }
}

/** `set: Sefa (slots 3 -1)`. */
export const SET_USE: Settable = {
  rank: 0,
  meter(term, who) {
    const use = findNamed(usesOf(who), term.name);
    return use && useMeter(who, use);
  },
  offers: (who) => (who ? usesOf(who) : []),
};
