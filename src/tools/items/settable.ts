import { asKeyword } from '../../core/1-languages/keywords';
import { literal, msg } from '../../core/1-languages/message';
import { Directory, nearest } from '../../core/1-languages/names';
import { errorAt } from '../../core/1-languages/problem';
import { placeIn } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import { pathToValue } from '../../core/2-model/campaign/field';
import { option } from '../../core/2-model/module/verb';
import { wholeName, type Term } from '../../core/2-model/prompts/action';
import { unknown } from '../../core/3-play/scene/cast';
import { withTerms } from '../../core/3-play/scene/questions';
import { refuseAt } from '../../core/3-play/scene/values';
import { refuseNotWhole, wantedNumber, type Settable } from '../set/meter';
import { itemCounted, lootOf, lootTerms, lootText } from './loot';
import { holdingNamed, isMoney, ITEM_FIELD, itemMeter, ITEMS, plainListOf, type Holding } from './sheet';

/** `set:` for items: `item torch +3` for anything, `torch -1` for what they carry, and `drop torch`. */
export const SET_ITEMS: Settable = {
  rank: 2,
  edit(term, who) {
    const { what, rest, own } = readTerm(term, who);
    if (what !== 'drop' || own) return undefined;
    const name = wholeName({ ...term, name: rest });
    const { slot } = countable(who, holdingNamed(who, name) ?? noSuchItem(who, name));
    return (recorder) => recorder.set(who, slot, null);
  },
  meter(term, who) {
    const { what, rest, own } = readTerm(term, who);
    const isNewMoney = isMoney(term.name) && term.value !== undefined && !pathToValue(who.root, term.name);
    if (!own && !what && !isNewMoney) return undefined;
    const added = term.value === undefined && !own ? itemCounted(rest) : undefined;
    const typed = own?.name ?? added?.name ?? (what ? rest : term.name);
    const fresh = { name: typed, slot: { field: ITEM_FIELD, key: typed }, count: 0 };
    const held = countable(who, holdingNamed(who, typed) ?? fresh);
    const meter = itemMeter(who, held);
    const wanted = added ? meter.value + added.count : wantedNumber(term, meter.value);
    if (wanted > 1 && held.slot.field === ITEM_FIELD && plainListOf(who)) refuseList(who);
    return { ...meter, wanted };
  },
  offers: (who) =>
    (who ? ITEMS.of(who) : []).map(({ name, count, text = '' }) => ({
      name,
      detail: literal(String(count ?? text)),
      isStepped: count !== undefined,
    })),
  words: ['item'],
  options(_who, { scene }) {
    const loot = lootOf(scene);
    return loot.length
      ? [option(msg('Give {loot}', { loot: lootText(loot) }), withTerms('who', ...lootTerms(loot)))]
      : [];
  },
};

/** Splits off `item` or `drop`. `own` is the thing that the whole term names: `potion` finds a potion of healing. */
function readTerm({ name }: Term, who: Character) {
  const [, first = '', rest = ''] = /^(\S+) (.+)$/.exec(name) ?? [];
  const [only, other] = pathToValue(who.root, name) ? [] : new Directory(ITEMS.of(who), (one) => [one.name]).find(name);
  return { what: asKeyword(first, ['item', 'drop']), rest, own: holdingNamed(who, name) ?? (other ? undefined : only) };
}

function countable<T extends Omit<Holding, 'isMoney'>>(who: Character, held: T): T {
  if (held.slot.field === ITEM_FIELD && plainListOf(who)?.text !== undefined) refuseList(who);
  return held.count === undefined ? refuseNotWhole(who, ['items', held.name]) : held;
}

function refuseList(who: Character): never {
  const message = msg('To count items, write each as “name: count”, such as “torch: 3”.');
  return refuseAt(who, errorAt(placeIn(who.root, who.text, ['items']).key, message));
}

function noSuchItem(who: Character, item: string): never {
  const names = ITEMS.of(who).map(({ name }) => name);
  return unknown(msg('{name} has no “{item}”.', { name: who.name, item }), item, nearest(item, names));
}
