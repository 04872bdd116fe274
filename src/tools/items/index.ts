import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import type { Character } from '../../core/2-model/campaign/campaign';
import { chips, form, required, row, setAction, words } from '../../core/2-model/cards/build';
import type { CardForm, CardPart } from '../../core/2-model/cards/parts';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, type Story } from '../../core/2-model/module/story';
import { CARDS, FOLLOW_UPS, type Cards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import type { Action } from '../../core/2-model/prompts/action';
import { changesIn } from '../../core/2-model/records/change';
import { MOST_SHOWN } from '../../core/5-show/dashboard/dashboard';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { meterPart, SETTABLE } from '../set/meter';
import { itemFragments } from './fragments';
import { lootOf, lootTerms, lootText, SET_ITEMS } from './set';
import { isMoney, ITEM_FIELD, itemMeter, ITEMS, keepsItems, type Holding } from './sheet';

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
  const label = msg('A new item for {name}', { name });
  return form('item', setAction({ name }), [required('item', label, { keyword: 'item' }, msg('New item: 3 torches'))]);
}

const ITEM_CARDS: Cards = {
  hero(who, { campaign, scene }) {
    if (!keepsItems(campaign)) return undefined;
    // A thing that has just run out stays for one record, so that the next one does not slide under the pointer.
    const changed = changesIn(scene.entries.at(-1)?.events ?? []);
    const isShown = ({ name, count, isMoney }: Holding) =>
      count !== 0 || isMoney || changed.some((one) => one.who === who.name && sameName(one.key, name));
    const held = ITEMS.of(who).filter(isShown).slice(0, MOST_ITEMS);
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
    const hint = lootText(lootOf(world.scene));
    const heroes = world.campaign.party.slice(0, MOST_SHOWN.party).flatMap(({ name }) => giveSteps(world, name, name));
    const buttons = chips(heroes.map((hero) => ({ ...hero, hint })));
    return heroes.length ? [row(words(msg('Give to'), 'dim', { hint }), ...buttons)] : [];
  },
};

/** The step that gives the latest result to a hero, if it is loot. Without a name, it asks who gets it. */
function giveSteps<L>({ scene, campaign }: World, label: L, name = ''): { label: L; action: Action }[] {
  const loot = lootOf(scene);
  return loot.length && keepsItems(campaign) ? [{ label, action: setAction({ name }, ...lootTerms(loot)) }] : [];
}

const ITEM_STORY: Story = {
  change({ who, field, key, before, after }) {
    if (field !== ITEM_FIELD.word && !(field === '' && isMoney(key))) return undefined;
    const gained = Number(after) - Number(before);
    const money = { who, count: Math.abs(gained), money: word(key) };
    if (isMoney(key))
      return gained > 0 ? msg('{who} gains {count} {money}', money) : msg('{who} parts with {count} {money}', money);
    // The count follows the name, so that the GM's own word need not be made plural.
    const thing = literal(Math.abs(gained) > 1 ? `${key} ×${Math.abs(gained)}` : key);
    return gained > 0 ? msg('{who} gains {thing}', { who, thing }) : msg('{who} parts with {thing}', { who, thing });
  },
};

/** Counted things and money on a sheet, and handing a rolled result to a hero. */
export const items: Module = {
  sheet: [ITEMS],
  fields: [ITEM_FIELD],
  hooks: [
    SETTABLE.with(SET_ITEMS),
    STORIES.with(ITEM_STORY),
    FRAGMENTS.with(itemFragments),
    CARDS.with(ITEM_CARDS),
    FOLLOW_UPS.with((world) => giveSteps(world, msg('Give to…'))),
  ],
};
