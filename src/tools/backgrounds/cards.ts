import { msg, type Message } from '../../core/1-languages/message';
import { signed } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { oneOff, pickOne, required, row, toggles } from '../../core/2-model/cards/build';
import { addsActor } from '../../core/2-model/cards/draft';
import type { CardOption, CardOptions, CardPart } from '../../core/2-model/cards/parts';
import type { World } from '../../core/2-model/module/world';
import { actorWith } from '../../core/2-model/prompts/action';
import { everyone } from '../../core/3-play/scene/cast';
import { circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { MOST_SHOWN } from '../../core/5-show/dashboard/dashboard';
import { BACKGROUNDS } from './sheet';

/** Parts of the forms for any roll that backgrounds add to. `of` is where in the action the backgrounds go. */

export function backgroundOptions(who: Character, of: string): CardOption[] {
  return [...BACKGROUNDS.of(who)].map(([name, value]) => ({
    label: name,
    value: signed(value),
    adds: addsActor(of, actorWith(who.name, { name, value, signed: true })),
  }));
}

export function whatCounts(who: Character, of: string, options: readonly CardOption[]): CardOptions {
  return toggles(`counts ${of} ${who.name}`, msg('What counts for {name}?', { name: who.name }), options);
}

function allThatCounts(who: Character, world: World, of: string): CardOptions {
  return whatCounts(who, of, [...backgroundOptions(who, of), ...circumstanceToggles(who, world, of)]);
}

/** A list to pick a roller from, or type a new name in, with what counts for them. Index `first` starts out picked. */
export function rollerParts(world: World, of: string, name: Message, first = 0): CardPart {
  const people = everyone(world).slice(0, MOST_SHOWN.people);
  const options = people.map((who, index): CardOption => ({
    label: who.name,
    on: index === Math.min(first, people.length - 1),
    adds: addsActor(of, { name: who.name }),
    parts: [allThatCounts(who, world, of)],
  }));
  const someone = { label: msg('Someone else…'), parts: [required(`name ${of}`, msg('Name'), { of, as: 'name' })] };
  const list = pickOne(of, name, [...options, someone], { list: true, kept: true });
  return { ...row(list, oneOff(msg('Bonus'), of)), name };
}

const MOST_HELPERS = 8;

/** A helper from the party, with what they add. */
export function helperOptions(world: World, helped?: Character): CardOptions {
  const helpers = world.campaign.party.filter((hero) => hero !== helped).slice(0, MOST_HELPERS);
  const options = helpers.map((who) => ({
    label: who.name,
    adds: addsActor('helper', { name: who.name }),
    parts: [
      row(whatCounts(who, 'helper', backgroundOptions(who, 'helper')), oneOff(msg('Helper’s one-off'), 'helper')),
    ],
  }));
  return pickOne('helper', msg('Helped by'), options, { captioned: true });
}

/** A row for each hero, who takes part until they are switched off. */
export function partyParts(world: World): CardPart[] {
  return world.campaign.party.slice(0, MOST_SHOWN.party).map((who) => {
    const { name } = who;
    const hero = { label: name, on: true, adds: { who: [{ name }] }, parts: [allThatCounts(who, world, 'who')] };
    return row(toggles(`hero ${name}`, name, [hero]));
  });
}
