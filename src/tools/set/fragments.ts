import type { Character } from '../../core/2-model/campaign/campaign';
import { action, actorWith, PARTY, type Action, type Term } from '../../core/2-model/prompts/action';
import { any, maybe, one, phrase, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import { newNamesIn } from '../../core/5-show/help/free-text';
import type { Group, Line } from '../../core/5-show/help/line';
import { doubted, mapped, meaning, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { meterNames } from './meter';
import type { SetAction } from './set';

export function forEach(verb: string, { names }: Pick<Group, 'names'>, term: Term): Action {
  return action(verb, { who: names.map((name) => actorWith(name, term)) });
}

/** Names the healer or the killer in a `set:`. */
export const doneBy = (doer: Character | undefined, change: Action): SetAction =>
  doer ? { ...change, by: { name: doer.name } } : change;

export type Amount = Omit<Term, 'name'>;
type How = 'gains' | 'takes' | 'loses' | 'sets';

/** Finds an amount in a Quick Roll line: `5`, `by 5`, `+5`, `2d4`, `-d6`. */
export function amounts(line: Line): Matches<Amount> {
  const plain = [...mapped(line.numbers, (value) => ({ value })), ...mapped(line.dice(), (dice) => ({ dice }))];
  return [
    ...plain,
    ...line.after<Amount>(line.said('by, x, х'), plain),
    ...mapped(line.signed, (value) => ({ value, signed: true })),
    ...(['+', '-'] as const).flatMap((sign) =>
      mapped(line.dice(sign), (dice) => ({ dice: sign + dice, signed: true })),
    ),
  ];
}

export const GETS = 'get, got, receive, grab, steal, stole, получ*, берет, взял*, ~крад*, украл*';
const GAINS = `${GETS}, gain, recover, give, add, earn, find, found, loot, award, grant, reward, raise, increase, bump, plus, up, pick* up,
  pocket, win, won, acquire, obtain, collect, buy, bought, craft, scavenge, gather, keep, hand,
  плюс, дать, дай, даем, дают, выда*, добав*, прибав*, накин*, начисл*, наход*, нашел, нашл*, найд*, подбира*, подобра*, повыс*, увелич*, подним*,
  ~куп*, выигр*, заработ*, награ*, ~собира*, собрал*, запиши, верни, достается`;
const LOSES = `lose, lost, spend, spent, use, us* up, uses up, down, expend, consume, drink, drank, eat, ate, burn, light, lit, minus, break, broke, snap, throw,
  remove, deduct, lower, reduce, decrease, subtract, sell, sold, donate, tip, bribe, waste, robbed, fined, quaff, cross* off, strike off, mark* off, dock, charge, fires, shoot,
  минус, ~теря*, ~трат*, ~расход*, использ*, пьет, выпи*, ест, съе*, ~жига*, ~жег*, ~жгл*, ~лома*, разбил*, разбива*, выпус*, забери, забрать, прода*, проигр*, ~жертв*,
  отним*, отнять, убер*, убрать, спиши, списать, вычти, вычерк*, сними, сниз*, уменьш*, пониз*`;
const SETS = 'set, задать, установ*, постав*';
export const APIECE = 'each, apiece, каждому';
const EVERYONE = `${APIECE}, all, both, every, everyone, everybody, по, все, всем, каждый, оба, обоим`;
const SPLITS = 'split, share, divide, between them, among them, in all, in total, на всех, поровну, делят, ~дели*';

/** The slots for a change to a number: whose it is, the amount, and a word that says which way. */
export function amountSlots(line: Line) {
  const away = line.said('from, off, away');
  // Word order decides who pays: Oda loses money in `oda pays`, and gains it in `pay oda`.
  const isPayer = (at: number) => line.anyone.some(({ from }) => from < at);
  const pays = mapped(line.said('pay, paid, ~плат*'), (_, at): How => (isPayer(at) ? 'loses' : 'gains'));
  const takes = meaning<How>(line.said('take, took, mark, suffer'), away.length ? 'loses' : 'takes');
  const gains = away.length ? [] : line.keyed({ gains: GAINS });
  const has = line.keyed({ sets: 'at, now, has, have, becomes, теперь' }).filter(({ to }) => line.is(to, /^\d/));
  const exactly = [
    ...mapped(line.like(/^=\d{1,6}$/), (text) => Number(text.slice(1))),
    ...line.touching(doubted(line.said('to, до'), -0.1), line.numbers, (_, value) => value),
  ];
  const stated = mapped(exactly, (value): Amount => ({ value, signed: false }));
  return {
    who: one(line.group),
    how: maybe<How>(gains, takes, pays, line.keyed({ loses: LOSES, sets: SETS }), doubted(has, -0.02)),
    amount: maybe(amounts(line), stated),
    filler: any(away, WORDS.more, APIECE, 'worth of, back, inventory, bag, pack, purse, sheet, обратно, инвентарь'),
  };
}

export const isLoss = ({ value, dice }: Amount) => dice?.startsWith('-') ?? Number(value) < 0;

/** The term for a change to a number. Gives nothing where the words do not say which way it goes, or say both. */
export function changeOf(name: string, how: How | undefined, { value, dice, signed }: Amount): Term | undefined {
  if (signed && how && how !== 'sets' && isLoss({ value, dice }) !== (how === 'loses')) return undefined;
  if (signed !== undefined || how === 'sets') return { name, value, dice, signed };
  const sign = how === 'loses' ? -1 : 1;
  return (
    how && (dice ? { name, dice: (sign < 0 ? '-' : '+') + dice } : { name, value: sign * Number(value), signed: true })
  );
}

/** Whether an amount counts a thing. It must be right before it or after `by`, unlike `mira 12 break the lock`. */
export function counts(line: Line, at: number, amount: Amount | undefined, how: How | undefined): boolean {
  if (!amount || amount.signed !== undefined || how === 'sets') return true;
  const end = line.is(at - 1, /^(?:more|extra|of)$/) ? at - 1 : at;
  return [...line.numbers, ...line.dice()].some(({ to }) => to === end) || line.has('by, x, х, на');
}

/** The slots for money, things or XP, which several may share. With no name in the line, they are the party's. */
export function poolSlots(line: Line) {
  return { ...amountSlots(line), who: maybe(line.group), split: any(SPLITS), loot: maybe('loot, treasure, добыча') };
}

export const partyOf = ({ world }: Line): Group => ({ names: [PARTY], characters: world.campaign.party });

/**
 * The ways in which a change may fall on several people: on each in full, or shared out, or on one of them where it
 * cannot be shared. Unless the line says which, there are two, and Enter takes neither of two equally likely readings.
 */
export function amongAll(line: Line, who: Group, termOf: (one: Character) => Term | undefined): Action[] {
  const terms = who.characters.flatMap((one) => termOf(one) ?? []);
  // Where the sheets differ, the longest name suits anyone: `item rope` also adds to a rope that is carried.
  const [term] = terms.toSorted((a, b) => b.name.length - a.name.length);
  if (!term) return [];
  const giving = (valueAt: (index: number) => number | undefined) =>
    action('set', {
      who: who.characters.map(({ name }, at) => actorWith(name, { ...(terms[at] ?? term), value: valueAt(at) })),
    });
  const each = terms.every(({ name }) => name === term.name) ? forEach('set', who, term) : giving(() => term.value);
  if (terms.length === 1 || (term.value !== undefined && !term.signed)) return [each];
  // What does not divide evenly goes to the first heroes, one apiece, so that the shares add up to the amount.
  const [sign, size] = [Math.sign(term.value ?? 0), Math.abs(term.value ?? 0)];
  const shared = size >= terms.length ? [giving((at) => sign * Math.ceil((size - at) / terms.length))] : [];
  if (line.has(SPLITS)) return shared;
  if (line.has(EVERYONE)) return [each];
  return [...(shared.length || term.name === 'xp' ? shared : [action('set', { who: [actorWith('', term)] })]), each];
}

/** Quick Roll's phrases for `set:`: `ruth xp +1`, `ruth gains 2 stress`, `set ruth xp 4`, `ruth armor intact`. */
export function setFragments(line: Line): Phrase[] {
  const names = line.people.flatMap((who) => meterNames(who, line.world));
  const own = doubted(line.names([...new Set(names)], String, true), 0.1);
  // Things and money have phrases of their own, which come first.
  const name = one(mapped([...own, ...newNamesIn(line)], (text, at) => ({ text, at })));
  return [
    phrase({ ...amountSlots(line), name }, ({ who, how, amount, name: { text, at } }) => {
      if (!counts(line, at, amount, how)) return undefined;
      // A bare number sets nothing, since `oda edge 12` is a roll.
      const term = amount ? changeOf(text, how, amount) : { name: text };
      const isWorded = !amount && (!how || how === 'sets') && text.includes(' ') && !/^(?:item|status) /i.test(text);
      return term && (amount !== undefined || isWorded) && unlikely(forEach('set', who, term), how ? 0.6 : 2.6);
    }),
    phrase({ ...poolSlots(line), xp: one(line.rule(WORDS.xp)) }, ({ who = partyOf(line), how, amount }) => {
      const term = amount && changeOf('xp', how ?? (amount.signed === undefined ? 'gains' : undefined), amount);
      return amongAll(line, who, () => term).map((change) => unlikely(change, 0.5));
    }),
  ];
}
