import type { Character } from '../../core/2-model/campaign/campaign';
import { action, actorWith } from '../../core/2-model/prompts/action';
import { any, bare, maybe, offered, one, phrase, type Phrase } from '../../core/5-show/help/fragments';
import { newNamesIn } from '../../core/5-show/help/free-text';
import type { Line } from '../../core/5-show/help/line';
import { mapped, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { amongAll, amounts, APIECE, changeOf, counts, GETS, partyOf, poolSlots } from '../set/fragments';
import { holdingNamed, ITEMS } from './sheet';

/** Each coin's names. The first is used on a sheet that has none of them. */
const COINS = [
  'gold, gp, g, gold pieces, gold coins, золото, золотых, золотых монет, зм, зол, голда',
  'silver, sp, silver pieces, silver coins, серебро, серебряных, см',
  'copper, cp, copper pieces, copper coins, медь, медных, мм',
];

const GIVES = `give, gave, hand, pass, pay, paid, lend, lent, loan, toss, throw, slip, send, share, return, owe, gift,
  дает, дал, ~дари*, отда*, переда*, ~плат*, одолж*, одалж*, возвращ*, верну*`;
const DRINKS = 'drink, drank, quaff, пьет, выпи*';
const DROPS = 'drop, discard, ditch, throw* away, выбрасыва*, выброси*, выкидыва*, роня*, урони*';

/** These words do not prove that something is an item, since people also find an answer or get an idea. */
const VAGUE =
  'the, gives, find, found, get, got, gain, win, won, earn, keep, recover, raise, наход*, нашел, нашл*, найд*, получ*, выигр*';

/** Such a name is surely an item's, though it may hold a word of the rules, as “potion of healing” does. */
const MAGICAL =
  /^(?:(?:(?:potion|elixir|scroll|wand|ring|amulet)s? of|зель[ея]|свит(?:ок|ка)) \S+(?: \S+)?|healing potions?)$/i;

/** Turns “potion of healing” into “healing potion”, and back. */
const turnedRound = (name: string) =>
  name.includes(' of ') ? name.replace(/^(.+?) of (.+)$/, '$2 $1') : name.replace(/^(.+) (\S+)$/, '$2 of $1');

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
  const carried = line.names([...new Set(known)], (name) => [name, turnedRound(name)], true);
  const magical = newNamesIn(line).filter(
    ({ value, from, to }) => MAGICAL.test(value) && !line.person.some((one) => from < one.to && one.from < to),
  );
  return [...money, ...of('known', [...carried, ...magical], item), ...of('new', others, item)];
}

/** In `oda 12 rope`, a number above this is likelier a difficulty than a count. */
const MOST_UNSAID = 5;

/** Quick Roll's phrases for items: `oda gp +5`, `oda finds 3 torches`, `oda gives ulf a rope`, `oda drops rope`. */
export function itemFragments(line: Line): Phrase[] {
  const thing = one(things(line));
  // In Russian, a name in the dative case is enough to say who gets something.
  const isDative = line.person.some(
    ({ value, from }) =>
      line.is(from, /[ую]$|[^и]е$/) && !value.name.toLowerCase().includes(line.typed[from]?.toLowerCase() ?? ''),
  );
  const source = line.after(line.said('from, off, у, от, с, со'), line.person);
  const isTaken = source.some(({ from }) => !line.is(from, /^у$/));
  return [
    phrase(
      { ...poolSlots(line), said: maybe(line.rule('item, предмет')), thing },
      ({ who, how, amount, said, split, loot, thing: { kind, nameFor, at } }) => {
        if (!who && kind !== 'money' && !loot && !split.length && !line.has(APIECE)) return undefined;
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
        const changes = amongAll(line, who ?? partyOf(line), (hero) =>
          !amount && kind === 'new' ? { name: nameFor(hero) } : changeOf(nameFor(hero), way, amount ?? { value: 1 }),
        );
        if (kind === 'new' && !said && !amount && line.has(VAGUE)) return changes.map(offered);
        return who && (how ?? signed ?? said) ? changes : changes.map((change) => bare(change));
      },
    ),
    // The amount after a potion is what it does, and not how many are drunk. A potion that heals by its name is sure.
    phrase(
      {
        who: one(line.person),
        said: one(DRINKS),
        thing,
        cures: any(WORDS.heals, WORDS.health),
        amount: one(amounts(line).filter(({ to }) => line.isIdle(to, Infinity) || line.is(to, /^(?:hp|health|хп)$/))),
      },
      ({ who, thing: { nameFor }, cures, amount }) => {
        const [name, cure] = [nameFor(who), changeOf('health', 'gains', amount)];
        const spent = holdingNamed(who, name) ? [{ name, value: -1, signed: true }] : [];
        const label = spent.length ? undefined : name.replace(/^item /, '');
        const drinking = cure && action('set', { who: [actorWith(who.name, ...spent, cure)], label });
        return drinking && (cures.length || /heal|леч|исцел/i.test(name) ? drinking : offered(drinking));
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
