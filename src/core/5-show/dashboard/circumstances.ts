import { fold } from '../../1-languages/names';
import { signed } from '../../1-languages/text';
import type { Character } from '../../2-model/campaign/campaign';
import { addsActor } from '../../2-model/cards/draft';
import type { CardOption } from '../../2-model/cards/parts';
import { CARDS } from '../../2-model/module/views';
import type { World } from '../../2-model/module/world';
import { actorWith } from '../../2-model/prompts/action';

/** The bonus in a text with a signed number, such as a stage's `-2 by lamplight`. The text's first words become its name. */
export function bonusIn(text: string): { name: string; value: number } | undefined {
  const [, before = '', sign, digits, after = ''] =
    /^(|.*?[\s(:,])([-+−–])(\d{1,3})(?![\p{L}\d%]|[.,]\d)(.*)$/su.exec(text) ?? [];
  const value = Number(digits) * (sign === '+' ? 1 : -1);
  const named = `${before} ${after}`.match(/\p{L}[\p{L}\p{M}]*(?:['’-]\p{L}+)*/gu) ?? [];
  return value ? { name: named.slice(0, 6).join(' '), value } : undefined;
}

/** What may count for or against someone's roll, from every module. */
export function circumstancesOf(who: Character, world: World): { name: string; value: number }[] {
  const all = CARDS.played(world.campaign)
    .flatMap((cards) => cards.circumstances?.(who, world) ?? [])
    .flatMap((text) => bonusIn(text) ?? []);
  // A prompt takes each name only once, so a later stage replaces an earlier stage of the same name.
  return [...new Map(all.map((bonus) => [fold(bonus.name), bonus])).values()];
}

export function circumstanceToggles(who: Character, world: World, of?: string): CardOption[] {
  return circumstancesOf(who, world).map(({ name, value }) => ({
    label: name,
    value: signed(value),
    adds: addsActor(of ?? 'who', actorWith(of ? who.name : '', { name, value, signed: true })),
  }));
}
