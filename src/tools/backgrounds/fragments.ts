import type { Character } from '../../core/2-model/campaign/campaign';
import { actorWith, type Action, type Actor, type Term } from '../../core/2-model/prompts/action';
import { any, maybe, offered, some } from '../../core/5-show/help/fragments';
import type { Line, Named } from '../../core/5-show/help/line';
import { doubted, mapped, placed, type Matches, type Placed } from '../../core/5-show/help/matches';
import { calledGuesses, isCalled } from '../dice/called';
import { BACKGROUNDS } from './sheet';

/** The parts of a line that say who rolls a d20, with which backgrounds, and with whose help. */

const backgroundsOf = (people: readonly Character[]) => [
  ...new Set(people.flatMap((who) => [...BACKGROUNDS.of(who).keys()])),
];

export function termSlot(line: Line) {
  const own = mapped(line.names(backgroundsOf(line.people)), (name): Term => ({ name }));
  // `smith +3` may give the background's size or a bonus. The size is likelier after `at`, or if the sheet says 3.
  const sized = line.joined(own, line.signed, ({ name }, value): Term => ({ name, value, signed: true }));
  const isPlain = ({ to, value: { name, value } }: (typeof sized)[number]) =>
    line.is(to - 2, /^(?:at|на)$/) || line.people.some((who) => BACKGROUNDS.of(who).get(name) === value);
  const stated = [
    ...doubted(sized.filter(isPlain), -0.1),
    ...sized.filter((match) => !line.is(match.to - 2, /^(?:and|with|и)$/)),
  ];
  return any(placed([...own, ...stated, ...line.bonus, ...calledGuesses(line)]));
}

export function helpers(line: Line): Matches<Placed<Named>> {
  const helps = line.rule(
    'help, helper, assist, assistance, aid, support, lend* a hand, giv* a hand, pitch* in, chip* in, back* her up, back* him up, помог*, помож*, помощь, помощник, страхует, подстрах*, поддерж*',
  );
  const person = line.anyone.filter(({ value }) => value.characters.length === 1);
  const by = line.after(helps, line.said('by, from, от'));
  return placed([
    ...line.after(by, person),
    ...line.beside(helps, person),
    ...doubted(line.after(line.said('with'), person), -0.02),
  ]);
}

export function rollerSlots(line: Line) {
  return {
    who: some(placed(line.anyone)),
    terms: termSlot(line),
    helper: maybe(helpers(line)),
    filler: any('using, use, as, like, being, apply, count, plus, background, как, плюс, использ*'),
  };
}

/**
 * Gives each term to the last person named before it who can use it, and else to all who roll and can. `others` are a
 * helper or an opponent. Gives nothing where a background is left over.
 */
export function shareTerms(
  rollers: readonly Placed<Named>[],
  terms: readonly Placed<Term>[],
  ...others: (Placed<Named> | undefined)[]
): { who: Actor[]; others: (Actor | undefined)[] } | undefined {
  const all = [...rollers, ...others.flatMap((one) => one ?? [])].sort((a, b) => a.at - b.at);
  const shares = terms.map(({ at, ...term }) => {
    const able = all.filter(
      ({ characters }) =>
        isCalled(term) ||
        (term.value !== undefined && !backgroundsOf(all.flatMap((one) => one.characters)).includes(term.name)) ||
        backgroundsOf(characters).includes(term.name),
    );
    const last = able.findLast((one) => one.at < at);
    const isShared = !last || (last === rollers.at(-1) && !terms.some((other) => other.at < last.at));
    const sharing = able.filter((one) => rollers.includes(one));
    return { term, owners: isShared ? (sharing.length ? sharing : able) : [last] };
  });
  const actorOf = (one: Placed<Named>): Actor => {
    const own = shares.filter(({ owners }) => owners.includes(one)).map(({ term }) => term);
    return own.length ? actorWith(one.name, ...own) : { name: one.name };
  };
  return shares.every(({ owners }) => owners.length)
    ? { who: rollers.map(actorOf), others: others.map((one) => one && actorOf(one)) }
    : undefined;
}

/** Where one hero rolls and names no background, offers the same roll once with each of their backgrounds. */
export function withEachBackground(roll: Action, [only, another]: readonly Named[]) {
  const terms = roll.who[0]?.terms ?? [];
  if (!only || another || only.characters.length > 1 || terms.some(({ value }) => value === undefined)) return [];
  return backgroundsOf(only.characters).map((name) =>
    offered({ ...roll, who: [actorWith(only.name, name, ...terms)] }),
  );
}
