import { keyword } from '../../1-languages/keywords';
import { signed } from '../../1-languages/text';
import { integerIn, itemAt, pairsIn, type Item, type KeyValue } from '../../1-languages/yaml/tree';
import { PRINTED } from './block-reader';

/** The key of a statblock's row of stats. Its format says that six of them are ability scores, whatever the game. */
export const STATBLOCK_ROW = 'statblock stats';

/**
 * A statblock's values in the shape of a sheet's. `abilityMods` becomes a row of signed stats, and where a layout has
 * only a described `health: [{ name: HP, desc: "7" }]`, that gives the number.
 */
export function statblockValues(root: Item): Item {
  const all = pairsIn(root);
  if (!all) return root;
  const single = new Set(all.filter(({ value }) => value.text !== undefined).map(({ key }) => keyword(key)));
  const pairs = all.flatMap((pair): KeyValue[] => {
    const { items } = pair.value;
    const key = keyword(pair.key);
    if (!items) return [pair];
    if (single.has(key)) return [];
    // Among scores, a 0 counts as the lowest score, and must not be taken for a modifier.
    const scores = items.some((item) => (integerIn(item) ?? 0) > 10) ? items.map(withoutZero) : items;
    if (key === 'stats' && !pairsIn(pair.value))
      return [{ ...pair, key: STATBLOCK_ROW, value: { ...pair.value, items: scores } }];
    if (key === 'abilitymods')
      return [{ ...pair, key: STATBLOCK_ROW, value: { ...pair.value, items: items.map(withSign) } }];
    const described =
      key === keyword('hp') ? items.map((item) => itemAt(item, ['desc'])).find((item) => item?.text) : undefined;
    return [
      described
        ? { ...pair, value: { ...described, text: /^\d+/.exec(described.text ?? '')?.[0] ?? described.text } }
        : pair,
    ];
  });
  const { from } = root;
  return { ...root, pairs: [...pairs, { key: PRINTED, from, to: from, value: { from, to: from, text: 'true' } }] };
}

const withoutZero = (item: Item) => (item.text === '0' ? { ...item, text: '1' } : item);

function withSign(item: Item): Item {
  const number = integerIn(item);
  return number === undefined ? item : { ...item, text: signed(number) };
}
