import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { signed } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { option, type Option, type Question } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { actorWith, type Action, type Term } from '../../core/2-model/prompts/action';
import { characterOrExtra, findCharacter, isParty, members } from '../../core/3-play/scene/cast';
import { secretOption, typedTerms, withTerms, type Side } from '../../core/3-play/scene/questions';
import type { Helped } from './roller';
import { BACKGROUNDS } from './sheet';

interface BackgroundAsking {
  /** The name of whoever rolls, for a step such as `retry:`, whose prompt does not name them. */
  readonly name?: string;
  readonly picked?: readonly Term[];
  readonly helpers?: boolean;
  readonly then?: Question['then'];
}

/** Asks which backgrounds count, unless the prompt already has brackets. */
export function backgroundsQuestion(
  typed: Helped,
  world: World,
  side: Side,
  { name, picked = [], helpers, then }: BackgroundAsking = {},
): Question | undefined {
  const who = findCharacter(world, name ?? typed[side][0]?.name ?? '');
  if (typed[side][0]?.terms || (!who && name === undefined)) return then?.(typed);
  const unpicked = [...(who ? BACKGROUNDS.of(who) : [])].filter(
    ([known]) => !picked.some(({ name }) => name === known),
  );
  const own = [...picked, ...unpicked.map(([known, value]) => ({ name: known, value, signed: true }))];
  const choice = (term: Term) =>
    option(term.name, withTerms(side, term), {
      description: word(signed(term.value ?? 0)),
      picked: picked.includes(term),
    });
  return {
    title: msg('What counts for {name}?', { name: who?.name ?? name ?? '' }),
    many: true,
    then,
    start: picked.length ? withTerms(side) : undefined,
    options: () => [
      ...own.map(choice),
      ...(helpers && !typed.helper ? world.campaign.party.filter((hero) => hero !== who).flatMap(helpOptions) : []),
      ...(helpers && !typed.flags.includes('secret') ? [secretOption()] : []),
    ],
    typed: typedTerms(side, msg('Tick any, or type a one-off: crowbar +1')),
  };
}

/** An option for each of a hero's backgrounds, such as “Bram: smith +4”. */
function optionsOf(hero: Character, apply: (background: string) => Option['apply'], group: Message, least = -Infinity) {
  return [...BACKGROUNDS.of(hero)]
    .filter(([, value]) => value >= least)
    .map(([name, value]) => option(`${hero.name}: ${name}`, apply(name), { description: word(signed(value)), group }));
}

function helpOptions(hero: Character): Option[] {
  const helping = (background: string) => (before: Helped) => {
    const earlier = before.helper?.name === hero.name ? (before.helper.terms ?? []) : [];
    return { ...before, helper: actorWith(hero.name, ...earlier, background) };
  };
  return optionsOf(hero, helping, msg('One helper'), 1);
}

/** Asks in one picker which backgrounds count for each of a group. Enter with nothing ticked takes none. */
export function groupQuestion(typed: Action, world: World): Question | undefined {
  const open = members(world, typed.who, characterOrExtra).filter(({ actor }) => !actor.terms);
  const choices = open.flatMap(({ character: who }) =>
    optionsOf(who, (name) => counting(who.name, name), literal(who.name)),
  );
  if (!choices.length) return undefined;
  return {
    title: msg('What counts for each of them?'),
    optional: true,
    many: true,
    // Empty brackets say that the question has been answered.
    start: (before) => ({ ...before, who: before.who.map((actor) => ({ terms: [], ...actor })) }),
    options: () => [...choices, ...(typed.flags.includes('secret') ? [] : [secretOption()])],
  };
}

/** Asks for the backgrounds of a prompt that says `party` with no brackets. */
export function partyQuestion(typed: Action, world: World): Question | undefined {
  const isOpen = typed.who.some(({ name, terms }) => !terms && isParty(world.campaign, name));
  return isOpen ? groupQuestion(typed, world) : undefined;
}

function counting(name: string, background: string): Option['apply'] {
  return (before) => {
    const own = before.who.find((actor) => sameName(actor.name, name));
    const actor = actorWith(name, ...(own?.terms ?? []), background);
    return { ...before, who: own ? before.who.map((one) => (one === own ? actor : one)) : [...before.who, actor] };
  };
}
