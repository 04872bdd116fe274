import { msg, type Message } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { chips, form, required, row, setAction, words } from '../../core/2-model/cards/build';
import type { CardForm, CardPart } from '../../core/2-model/cards/parts';
import type { Cards } from '../../core/2-model/module/views';
import { MOST_SHOWN } from '../../core/5-show/dashboard/dashboard';
import { meterPart } from '../set/meter';
import { giveAction, lootOf, lootText } from './loot';
import { itemMeter, ITEMS, keepsItems, type Holding } from './sheet';

const MOST_ITEMS = 60;

function holdingPart(who: Character, held: Holding): CardPart {
  const { name, count, text, isMoney } = held;
  if (count === undefined) return words(text ? `${name}: ${text}` : name, 'dim');
  const amount = (id: string, sign: '+' | '-', label: Message) =>
    form(`${id} ${name}`, setAction(who), [required(id, label, { change: `item ${name}`, sign })]);
  const drop = { label: msg('Drop {name}', { name }), action: setAction(who, { name: `drop ${name}` }) };
  const opens = [
    row(amount('gain', '+', msg('Gain')), amount('spend', '-', msg('Spend'))),
    ...chips(isMoney ? [] : [drop]),
  ];
  return meterPart({ ...itemMeter(who, held), opens });
}

function newItemForm({ name }: Character): CardForm {
  const field = required(
    'item',
    msg('A new item for {name}', { name }),
    { keyword: 'item' },
    msg('New item: 3 torches'),
  );
  return form('item', setAction({ name }), [field]);
}

export const ITEM_CARDS: Cards = {
  hero(who, { campaign }) {
    if (!keepsItems(campaign)) return undefined;
    const held = ITEMS.of(who).slice(0, MOST_ITEMS);
    const partsOf = (money: boolean) => held.filter((one) => one.isMoney === money).map((one) => holdingPart(who, one));
    const [money, things] = [partsOf(true), partsOf(false)];
    return {
      state: money.length ? [row(...money)] : [],
      more: [...(things.length ? [row(...things)] : []), newItemForm(who)],
    };
  },
  circumstances: (who) =>
    ITEMS.of(who).flatMap(({ name, count, text = '' }) =>
      count === undefined ? `${name} ${text}` : count > 0 ? name : [],
    ),
  offers(world) {
    const heroes = world.campaign.party
      .slice(0, MOST_SHOWN.party)
      .flatMap(({ name }) => ((give) => (give ? [{ label: name, action: give }] : []))(giveAction(world, name)));
    const hint = lootText(lootOf(world.scene.entries.at(-1)));
    return heroes.length
      ? [row(words(msg('Give to'), 'dim', { hint }), ...chips(heroes.map((hero) => ({ ...hero, hint }))))]
      : [];
  },
};
