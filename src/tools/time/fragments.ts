import { action } from '../../core/2-model/prompts/action';
import { any, bare, maybe, one, phrase, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import type { Line } from '../../core/5-show/help/line';
import { doubted, mapped, meaning } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { openCombat } from '../combat/rules';
import { turnsOf } from '../combat/turns';
import { restsIn } from '../effects/effect';
import { lengths } from '../effects/fragments';
import type { Time } from './time';

/** The words for each length of time. Of two lengths such as `long rest|day`, the first that the game has is used. */
const LAPSES = {
  round: WORDS.round,
  turn: 'turn, ход',
  rest: 'rest, a break, breather, catch their breath, отдых*, отдохн*, привал, передышка, передохн*',
  'short rest|rest': 'short rest, коротк* отдых, коротк* привал',
  'long rest|day':
    'long rest, sleep* for the night, rest* for the night, ночу*, ночлег, ночевка, долг* отдых, длинн* отдых, длительн* отдых, продолжительн* отдых',
  day: 'day, morning, dawn, overnight, sunrise, tomorrow, день, утро, наутро, сутки, рассвет',
  '7 days': 'week, неделя',
  '1 hour': 'hour, час',
  '90 minutes': 'hour and a half, полтора часа',
  '30 minutes': 'half an hour, half hour, полчаса',
  '15 minutes': 'quarter of an hour, quarter hour, четверть часа',
};

const PASSES =
  'pass, later, elapse, wait, spend, travel, walk, march, skip, жд*, подожд*, прош*, проход*, спустя, через, минул*, пропус*, ~мота*, идут, едут, ~трат*';
const IDLE = `time, take, by, advance, fast, forward, jump, move, up, done, end, over, after, another, one, who, whose, player, guy, person, next, new, following, top, start, begin,
  come, dawns, breaks, till, until, sleep, camp, игрок, кто, чей, переда*, переход*, дальше, конец, заверш*, законч*, след, время, следующий, новый, еще, наступ*, наста*, до, спят, устраива*`;

/** Quick Roll's phrases for time: `rest`, `long rest`, `day`, `10 minutes`, `oda rests`, and `next` in a fight. */
export function timeFragments(line: Line): Phrase[] {
  const combat = openCombat(line.world);
  const next = [...line.names(['next'], String, true), ...line.said('nxt, mov* on, дальше, далее, след, следующий')];
  const named = line.keyed(LAPSES);
  const hour = [...named, ...lengths(line)].filter(({ value }) => value === '1 hour');
  const rests = named.filter(({ value }) => value.endsWith('rest'));
  const own = line.names(restsIn(line.world.campaign.setting), ({ name, otherNames = [] }) => [name, ...otherNames]);
  const onward = combat ? meaning(doubted(next, 0.1), turnsOf(combat).places.length ? 'turn' : 'round') : [];
  const slots = {
    lapses: one([
      ...named,
      ...mapped(own, ({ name }) => name),
      ...line.beside(hour, rests),
      ...lengths(line),
      ...onward,
    ]),
    filler: any(PASSES, IDLE),
    party: maybe(line.anyone.filter(({ value }) => value.characters === line.world.campaign.party)),
    only: maybe(doubted(line.person, 1)),
    done: maybe(
      line.before(line.person, line.said('done, finished, end, pass, skip, все, законч*, заверш*, пропуск*')),
    ),
    // Free text needs a word such as `they` or `party` beside it, or `brb 5 min` would move time on.
    label: maybe(line.has(`they, party, они, ${PASSES}`) ? line.text() : []),
  };
  return [
    phrase(slots, ({ lapses, only, party, label }) => {
      const isRest = lapses.includes('rest') || own.some(({ value }) => value.name === lapses);
      if (only && (party ?? !isRest)) return undefined;
      const isStated = line.typed.includes(',') || (/ |rest/.test(lapses) && !line.has('rest of'));
      const subjects = label && !/^\d/.test(lapses) ? [] : lapses.split('|');
      return subjects.map((subject, rank) =>
        (isStated ? unlikely : bare)(
          action<Time>('time', { subject, label, only: only && { name: only.name } }),
          rank / 10,
        ),
      );
    }),
  ];
}
