import { action, actorWith, type Action, type Term } from '../../core/2-model/prompts/action';
import { any, maybe, one, phrase, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import { newNamesIn } from '../../core/5-show/help/free-text';
import type { Group, Line } from '../../core/5-show/help/line';
import { doubted, mapped, meaning, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { meterNames } from './meter';

export function forEach(verb: string, { names }: Pick<Group, 'names'>, term: Term): Action {
  return action(verb, { who: names.map((name) => actorWith(name, term)) });
}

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
    filler: any(
      away,
      WORDS.more,
      'each, worth of, back, inventory, bag, pack, purse, sheet, каждому, обратно, инвентарь',
    ),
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

/** Whether a number counts a thing. It must be right before it or after `by`, unlike `mira 12 break the lock`. */
export function counts(line: Line, at: number, amount: Amount | undefined, how: How | undefined): boolean {
  if (amount?.value === undefined || amount.signed !== undefined || how === 'sets') return true;
  const end = line.is(at - 1, /^(?:more|extra|of)$/) ? at - 1 : at;
  return line.numbers.some(({ to }) => to === end) || line.has('by, x, х, на');
}

/** Quick Roll's phrases for `set:`: `ruth xp +1`, `ruth gains 2 stress`, `set ruth xp 4`, `ruth armor intact`. */
export function setFragments(line: Line): Phrase[] {
  const names = line.people.flatMap((who) => meterNames(who, line.world));
  const own = [...doubted(line.names([...new Set(names)], String, true), 0.1), ...line.keyed({ xp: WORDS.xp }, 'rule')];
  // Things and money have phrases of their own, which come first.
  const name = one(mapped([...own, ...newNamesIn(line)], (text, at) => ({ text, at })));
  return [
    phrase({ ...amountSlots(line), name }, ({ who, how, amount, name: { text, at } }) => {
      if (text !== 'xp' && !counts(line, at, amount, how)) return undefined;
      // A bare number sets nothing, since `oda edge 12` is a roll. For XP alone, it means a gain.
      const term = amount
        ? changeOf(text, how ?? (text === 'xp' && amount.signed === undefined ? 'gains' : undefined), amount)
        : { name: text };
      const isWorded = !amount && (!how || how === 'sets') && text.includes(' ') && !/^(?:item|status) /i.test(text);
      const doubt = (how ?? text === 'xp') ? 0.5 : 2.5;
      return term && (amount !== undefined || isWorded) && unlikely(forEach('set', who, term), doubt);
    }),
  ];
}
