import type { Character } from '../../core/2-model/campaign/campaign';
import { action, actorWith } from '../../core/2-model/prompts/action';
import { bare, maybe, offered, one, phrase, type Phrase } from '../../core/5-show/help/fragments';
import type { Line } from '../../core/5-show/help/line';
import { doubted, mapped, meaning, OFFER, type Matches } from '../../core/5-show/help/matches';
import { amountSlots, changeOf, counts, GETS } from '../set/fragments';
import { ITEMS } from './sheet';

/** Each coin's names. The first is used on a sheet that has none of them. */
const COINS = [
  'gold, gp, g, gold pieces, gold coins, золото, золотых, золотых монет, зм, зол, голда',
  'silver, sp, silver pieces, silver coins, серебро, серебряных, см',
  'copper, cp, copper pieces, copper coins, медь, медных, мм',
];

const GIVES = `give, gave, hand, pass, pay, paid, lend, lent, loan, toss, throw, slip, send, share, return, owe, gift,
  дает, дал, ~дари*, отда*, переда*, ~плат*, одолж*, одалж*, возвращ*, верну*`;
const DROPS = 'drop, discard, ditch, throw* away, выбрасыва*, выброси*, выкидыва*, роня*, урони*';

/** These words do not prove that something is an item, since people also find an answer or get an idea. */
const VAGUE =
  'the, gives, find, found, get, got, gain, win, won, earn, keep, recover, raise, наход*, нашел, нашл*, найд*, получ*, выигр*';

const held = (who: Character) => ITEMS.of(who);

/** A thing, by the name that a term of `set:` gives it on this sheet. */
interface Thing {
  readonly kind: 'money' | 'known' | 'new';
  readonly nameFor: (who: Character) => string;
  readonly at: number;
}

function things(line: Line): Matches<Thing> {
  const coin = (names: string[]) => (who: Character) =>
    held(who).find(({ name }) => names.includes(name.toLowerCase()))?.name ?? names[0] ?? '';
  const purse = (who: Character) => held(who).find(({ isMoney }) => isMoney)?.name ?? 'coins';
  const item = (name: string) => (who: Character) =>
    held(who).some((one) => one.name === name) ? name : `item ${name}`;
  const known = [...line.people, ...line.world.campaign.party]
    .flatMap(held)
    .flatMap(({ name, isMoney }) => (isMoney ? [] : name));
  const of = (kind: Thing['kind'], names: Matches<string>, named: (name: string) => Thing['nameFor']) =>
    mapped(names, (name, at) => ({ kind, nameFor: named(name), at }));
  const money = [
    ...COINS.flatMap((names) => of('money', line.said(names), () => coin(names.split(', ')))),
    ...of('money', line.said('coin, money, монета, монет, деньги, денег'), () => purse),
  ];
  // Money right after a number is never a label.
  line.reserve(money.filter(({ from }) => line.is(from - 1, /\d/)));
  const others = line.text(3).filter(({ to }) => !line.is(to - 1, /^(?:back|обратно)$/));
  return [...money, ...of('known', line.names([...new Set(known)], String, true), item), ...of('new', others, item)];
}

/** In `oda 12 rope`, a number above this is likelier a difficulty than a count. */
const MOST_UNSAID = 5;

/** Quick Roll's phrases for items: `oda gp +5`, `oda finds 3 torches`, `oda gives ulf a rope`, `oda drops rope`. */
export function itemFragments(line: Line): Phrase[] {
  const thing = one(things(line));
  const slots = amountSlots(line);
  const shared = [...line.said('each, apiece, каждому'), ...doubted(line.said('loot, treasure, добыча'), OFFER)];
  const party = meaning(shared, {
    names: ['party'],
    characters: line.world.campaign.party,
  });
  // In Russian, a name in the dative case is enough to say who gets something.
  const isDative = line.person.some(
    ({ value, from }) =>
      line.is(from, /[ую]$|[^и]е$/) && !value.name.toLowerCase().includes(line.typed[from]?.toLowerCase() ?? ''),
  );
  const source = line.after(line.said('from, off, у, от, с, со'), line.person);
  const isTaken = source.some(({ from }) => !line.is(from, /^у$/));
  return [
    phrase(
      { ...slots, who: one(line.group, doubted(party, 0.1)), said: maybe(line.rule('item, предмет')), thing },
      ({ who, how, amount, said, thing: { kind, nameFor, at } }) => {
        const { value = 1, signed } = amount ?? {};
        const isPlain = kind === 'money' || (kind === 'known' && (isDative || (amount && value <= MOST_UNSAID)));
        const unsaid = signed === undefined && (said ?? isPlain) ? (isTaken ? 'loses' : 'gains') : undefined;
        const way = how === 'takes' && kind !== 'new' && line.has('take, took') ? 'gains' : (how ?? unsaid);
        // An unknown word is an item only after an amount, an article or `item`, so `oda gets angry` adds nothing.
        const isThing =
          Boolean(said) || (way === 'gains' && (amount !== undefined || line.is(at - 1, /^(?:an?|the|some)$|[а-я]/)));
        if (!counts(line, at, amount, how) && (kind !== 'money' || how)) return undefined;
        if (way === 'takes' || (kind === 'new' && !isThing) || (!amount && (kind === 'money' || way === 'sets')))
          return undefined;
        const actors = who.characters.flatMap((hero) => {
          const term =
            !amount && kind === 'new' ? { name: nameFor(hero) } : changeOf(nameFor(hero), way, amount ?? { value: 1 });
          return term ? actorWith(hero.name, term) : [];
        });
        const change = action('set', { who: actors });
        if (kind === 'new' && !said && !amount && line.has(VAGUE)) return offered(change);
        return actors.length > 0 && ((how ?? signed ?? said) ? change : bare(change));
      },
    ),
    phrase(
      {
        from: one(line.before(line.person, line.said(GIVES)), source),
        to: one(
          line.person,
          source.length ? line.before(line.person, line.said(`${GETS}, take, took, borrow, забира*, забрал*`)) : [],
        ),
        said: maybe('move, transfer, back, over, переда*, перевед*, перелож*'),
        count: maybe(line.numbers),
        thing,
      },
      ({ from, to, count, thing: { kind, nameFor } }) => {
        const change = (who: Character, sign: number) =>
          actorWith(who.name, { name: nameFor(who), value: sign * (count ?? 1), signed: true });
        const isCounted = kind === 'known' || (kind === 'money' && count !== undefined);
        return isCounted && action('set', { who: [change(from, -1), change(to, 1)] });
      },
    ),
    phrase(
      { who: one(line.person), said: one(DROPS), count: maybe(line.numbers), thing },
      ({ who, count, thing: { nameFor } }) => {
        const term = count ? { name: nameFor(who), value: -count, signed: true } : { name: `drop ${nameFor(who)}` };
        return action('set', { who: [actorWith(who.name, term)] });
      },
    ),
  ];
}
