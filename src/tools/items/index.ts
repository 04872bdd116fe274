import { literal, msg, word } from '../../core/1-languages/message';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, type Story } from '../../core/2-model/module/story';
import { CARDS, FOLLOW_UPS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { SETTABLE } from '../set/meter';
import { ITEM_CARDS } from './cards';
import { itemFragments } from './fragments';
import { giveAction } from './loot';
import { SET_ITEMS } from './settable';
import { isMoney, ITEM_FIELD, ITEMS } from './sheet';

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
    FOLLOW_UPS.with((world) => ((give) => (give ? [{ label: msg('Give to…'), action: give }] : []))(giveAction(world))),
  ],
};
