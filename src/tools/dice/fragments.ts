import { signed } from '../../core/1-languages/text';
import { action } from '../../core/2-model/prompts/action';
import { any, maybe, one, phrase, sharing, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import { newNamesIn } from '../../core/5-show/help/free-text';
import type { Line } from '../../core/5-show/help/line';
import { doubted, mapped } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { calledGuesses } from './called';
import type { RollAction } from './form';

/** Quick Roll's phrases for plain dice: `d20 stealth +5`, `d20 adv`, `oda d20+dex 14`. A game's reading comes first. */
export function diceGuesses(line: Line): Phrase[] {
  const ends = line.keyed({
    h: 'high*, best, better, top, лучш*, больш*, высш*',
    l: 'low*, worst, worse, худш*, меньш*, низш*',
  });
  const ways = line.keyed({
    k: 'keep, take, pick, бер*, взять, остав*',
    d: 'drop, discard, без, отброс*, убер*, убрать',
  });
  const kept = [...line.joined(ways, ends, (way, end) => way + end), ...mapped(doubted(ends, 0.1), (end) => `k${end}`)];
  const keeps = [
    ...line.keyed({ kh1: 'adv, advantage, преим*', kl1: 'dis, disadv, disadvantage, помеха' }, 'rule'),
    ...mapped(kept, (how) => `${how}1`),
    ...line.touching(
      [...kept, ...line.keyed({ kh: 'keep' })],
      doubted(line.numbers, -0.1),
      (how, count) => how + count,
    ),
  ];
  const plain = line.dice().filter(({ value }) => !/^\d/.test(value));
  const counted = line.touching(line.numbers, doubted(plain, -0.5), (count, die) => count + die);
  const valueNames = line.people.length && !keeps.length ? newNamesIn(line) : [];
  const damage = line.said(WORDS.damage);
  const harm = line.joined(line.text(), damage, (kind, word) => `${kind} ${word}`);
  return [
    phrase(
      {
        who: any(mapped(line.anyone, ({ name }) => name)),
        dice: one(line.dice(), counted, line.keyed({ d100: 'percentile, процентник, сотка', d20: 'двадцатка' })),
        filler: maybe('die, dice, кубик, кубы, кость'),
        bonuses: any(line.signed),
        values: any(line.touching(line.like(/^\+$/), doubted(valueNames, -2.5), (sign, name) => sign + name)),
        called: maybe(calledGuesses(line)),
        keep: maybe(keeps),
        against: maybe(line.target),
        label: maybe(line.text(), damage, harm),
      },
      ({ who: named, dice: typed, bonuses, values, called, keep, against, label }) => {
        const [, count, die, rest = ''] = /^(\d*)([dкд]\d+)($|[+-].*)/.exec(typed) ?? [];
        // `2d6 dis` is not read, since it means different things in different games.
        const isVague = Number(count) > 1 && !die?.endsWith('20') && !kept.length && !line.has('keep');
        if (keep && (!die || isVague)) return undefined;
        // A name, dice and an unknown word are not read as a plain roll, since they may mean a wound or a cure.
        if (label && named.length > Number(/^.(?:20|100)$/.test(die ?? ''))) return undefined;
        const own = keep ? `${Math.max(2, Number(count))}${die}${keep}${rest}` : typed;
        const dice = own + values.join('') + bonuses.map(signed).join('');
        // A called total or a value such as `dex` needs a roller, so with nobody named the GM is asked who rolls.
        const rollers = named.length || !(called ?? /[+-]\p{L}{2}/u.test(dice)) ? named : [''];
        const who = sharing(rollers, { name: '', dice }, ...(called ? [called] : []));
        return unlikely(action<RollAction>('roll', { who, subject: who.length ? undefined : dice, against, label }), 1);
      },
    ),
  ];
}
