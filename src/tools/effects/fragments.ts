import { sameName } from '../../core/1-languages/names';
import { termNamed } from '../../core/2-model/prompts/action';
import { any, maybe, offered, one, phrase, some, type Phrase } from '../../core/5-show/help/fragments';
import type { Line } from '../../core/5-show/help/line';
import { doubted, mapped, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { fighters } from '../health/fragments';
import { forEach } from '../set/fragments';
import { effectsOf } from './sheet';

/** Statuses that need no word `status` before them. Each is recorded by its first name in the language typed. */
const USUAL = `prone, сбит с ног, knock* down, knock* over, trip, сби* с ног, сбей с ног, лежит, ничком, упал, повален
  poisoned, poison, отравлен, отрав*, яд
  stunned, stun, оглушён, оглуш*, ошеломл*, стан
  blinded, blind, ослеплён, ослеп*, слепота
  charmed, очарован, очарование
  frightened, frighten, scared, afraid, fear, terrified, испуган, напуган, ~пугай, испуг*, страх, боится
  grappled, схвачен, захват
  restrained, restrain, опутан
  paralyzed, paralys*, paralyz*, парализован, парали*
  invisible, invis, invisibility, невидим*
  unconscious, knock* out, pass* out, без сознания, теря* сознание, вырублен
  asleep, sleep, спит, уснул, засыпает, усып*, сон
  bleeding, bleed, кровотечение, кровоточ*, истека* кровью
  burning, on fire, ablaze, горит, горение, загорел*
  blessed, благословлён, благослов*
  cursed, проклят, проклятие
  ${'deafened incapacitated petrified exhausted dazed slowed drunk sick tired frozen bound stuck пьян устал болен'.replaceAll(' ', '\n')}`
  .split(/\n */)
  .map((list) => ({ list: list.replaceAll('ё', 'е'), names: list.replace(/[*~]/g, '').split(', ') }));

/** Words that end a status without naming it. */
const RECOVERIES = {
  prone: 'stand, stand* up, get* up, встает, встал*, поднима*',
  asleep: 'wake, wake* up, woke up, awake, просыпа*, просну*, ~буди*',
  frightened: 'calm, calm* down, успок*',
};

const CLEARS = `clear, remove, cure, end, stop, off, not, isnt, isn't, no longer, no more, lose, drop, shake* off, wear* off, wore off, shrug* off,
  snap* out, break* free, get* over, over, rid, lift, fade, expire, dispel, recover, gone, спада*, спал*, прош*, сня*, сним*, убрать, убер*,
  не, больше не, нет, перест*, останов*, законч*, конч*, избав*, ~леч*`;
const ADDS = `set, add, mark, give, put, apply, get, got, fall, knock, become, turn, feel, start, gain, under,
  налож*, повес*, навес*, получ*, теперь, пада*, стал*, станов*`;

const UNITS = {
  round: WORDS.round,
  minute: 'minute, min, m, минута, минут, мин',
  hour: 'hour, hr, hrs, h, час, ч',
  day: 'day, день, сутки, суток, дня, дней',
};

/** Finds a length of time, such as `2 rounds`, `d4 min` or `an hour`, and spells it as a prompt would. */
export function lengths(line: Line): Matches<string> {
  const counts = [...mapped(line.numbers, String), ...line.dice(), ...line.keyed({ '1': 'a, an, на' })];
  const units = line.keyed(UNITS, 'rule');
  const length = (count: string, unit: string) => `${count} ${unit}${count === '1' ? '' : 's'}`;
  // Russian puts a rough count last: `минут 10`.
  const rough = units.filter(({ from }) => line.is(from, /^(?:мин|час)/));
  const last = line.touching(rough, doubted(line.numbers, 0.1), (unit, count) => length(String(count), unit));
  return [...line.joined(counts, units, length), ...last];
}

/** Quick Roll's phrases for statuses: `oda prone`, `wight dazed 2 rounds`, `oda no longer prone`. */
export function statusFragments(line: Line): Phrase[] {
  const who = one(fighters(line));
  const said = maybe(line.rule('status, condition, статус, состояние'));
  const usual = line.weighed(
    USUAL.flatMap(({ list, names }) => mapped(line.said(list), (typed) => ({ typed, names }))),
  );
  const inUse = line.world.campaign.party.flatMap((hero) => [...effectsOf(hero).keys()]);
  const isRussian = (text: string) => /[а-я]/i.test(text);
  const written = mapped(
    usual,
    ({ typed, names }) =>
      inUse.find((name) => names.includes(name)) ?? names.find((name) => isRussian(name) === isRussian(typed)) ?? typed,
  );
  const ends = line.names(['round', 'combat', 'rest', 'day', 'damage'], String, true);
  const until = line.joined(
    line.rule('until, until next, until end of, till, до, до конца'),
    ends,
    (_, end) => `until ${end}`,
  );
  const effects = [...new Set(line.people.flatMap((one) => [...effectsOf(one).keys()]))];
  const heldAs = (first = '') =>
    effects.find((name) => USUAL.some(({ names }) => names[0] === first && names.some((one) => sameName(one, name))));
  const held = [
    ...line.names(effects, String, true),
    ...mapped(usual, ({ typed, names }) => heldAs(names[0]) ?? typed),
  ];
  return [
    phrase(
      {
        who,
        said,
        filler: any(ADDS),
        name: one(doubted(written, 0.1), line.text(2)),
        length: maybe(lengths(line), until),
      },
      ({ who: all, said: word, name, length }) => {
        const adding = forEach('set', all, { name: `status ${name} ${length ?? ''}`.trim() });
        // A participle that nothing else knows is taken for a status, even without the word `status`.
        const isState =
          line.unknown.length === 1 &&
          (/^[а-яё]{3,}[аяеё]н[аоы]?$/i.test(name) || (/^\p{L}{3,}ed$/u.test(name) && line.has('is, are, gets, mark')));
        // `oda waits 10 minutes` and `oda and ulf argue 3 rounds` say what people do, and are not statuses.
        const isDeed = all.names.length > 1 || /(?:[^s]s|[еёиуюая]т|ся)(?: |$)/i.test(name);
        const isSure =
          isState || written.some(({ value }) => value === name) || (length && (!isDeed || name.endsWith('ed')));
        return (word ?? isSure) ? adding : (length ?? line.has('is, are')) ? offered(adding) : undefined;
      },
    ),
    phrase(
      { who, said, clear: some(CLEARS), filler: any('anymore, any more, being, от, больше'), name: one(held) },
      ({ who: all, name }) => forEach('set', all, termNamed(`clear ${name}`)),
    ),
    phrase(
      { who, ended: one(mapped(line.keyed(RECOVERIES), heldAs)), again: maybe('again, back') },
      ({ who: all, ended }) => ended !== undefined && forEach('set', all, { name: `clear ${ended}` }),
    ),
  ];
}
