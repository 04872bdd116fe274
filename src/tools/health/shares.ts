import { msg } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { Recorder } from '../../core/2-model/module/verb';
import type { Amendment } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { actorWith, type Action, type Actor } from '../../core/2-model/prompts/action';
import { formOf, type PromptOption } from '../../core/2-model/prompts/form';
import { peopleOption } from '../../core/2-model/prompts/people';
import type { Part } from '../../core/2-model/records/event';
import { character, findCharacter } from '../../core/3-play/scene/cast';
import { oneOfWords } from '../effects/status';
import { DEFENCE, HIT } from './lines';

/** Half, Double or None, the GM's last word on damage. It is in the prompt, so Correct applies it to the same dice. */

interface Shared extends Action {
  taking?: Actor[];
}

/** The option `, taking Husk 1 (half)`. A module adds it to each of its verbs that deal damage. */
export const TAKING: PromptOption<Shared> = peopleOption('taking');

const SHARES = [
  { name: 'half', label: msg('Half'), factor: 0.5 },
  { name: 'double', label: msg('Double'), factor: 2 },
  { name: 'none', label: msg('None'), factor: 0 },
];

const isFor = ({ name }: Actor, victim: string, world: World) =>
  sameName(findCharacter(world, name)?.name ?? name, victim);

function shareOf({ taking = [] }: Shared, victim: string, world: World) {
  const [term] = taking.find((one) => isFor(one, victim, world))?.terms ?? [];
  return SHARES.find(({ name }) => sameName(name, term?.name ?? ''));
}

/** Refuses a typo in a `taking` option, which would otherwise deal the whole damage unnoticed. */
export function checkShares({ taking = [], who, targets }: Shared, world: World): void {
  for (const { name, terms } of taking) {
    if (![...who, ...targets].some((one) => sameName(one.name, name))) character(world, name);
    oneOfWords(
      terms?.[0]?.name ?? '',
      SHARES.map((share) => share.name),
    );
  }
}

/** The parts of a hit, scaled as the prompt says. The whole is rounded down, and not each part. */
export function sharedParts(recorder: Recorder, victim: Character, parts: readonly Part[]): readonly Part[] {
  const share = shareOf(recorder.action, victim.name, recorder.world);
  if (!share) return parts;
  const upTo = (count: number) => sum(parts.slice(0, count).map(({ value }) => value));
  const scaled = (count: number) => Math.floor(upTo(count) * share.factor);
  recorder.note(
    DEFENCE.of({ who: victim.name, source: share.name, before: upTo(parts.length), after: scaled(parts.length) }),
  );
  return parts.map(({ name }, index) => ({ name, value: scaled(index + 1) - scaled(index) }));
}

/** The Half, Double and None buttons for everyone hurt in the newest record. Full replaces the one in force. */
export function shareOffers(world: World): Amendment[] {
  const { scene, campaign } = world;
  const { action: played, events = [] } = scene.entries.at(-1) ?? {};
  if (!played || !formOf(played.verb, campaign.rules)?.options?.includes(TAKING)) return [];
  const hurt = events.flatMap((event) =>
    HIT.is(event) || (DEFENCE.is(event) && event.before !== undefined) ? event.who : [],
  );
  const { taking = [] }: Shared = played;
  return [...new Set(hurt)].flatMap((about) =>
    SHARES.map((share) => {
      const isTaken = shareOf(played, about, world) === share;
      const others = taking.filter((one) => !isFor(one, about, world));
      const action: Shared = { ...played, taking: isTaken ? others : [...others, actorWith(about, share.name)] };
      return { label: isTaken ? msg('Full') : share.label, action, about };
    }),
  );
}
