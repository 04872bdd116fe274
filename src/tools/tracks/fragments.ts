import { action, actorWith } from '../../core/2-model/prompts/action';
import { any, maybe, offered, one, phrase, some, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import type { Line } from '../../core/5-show/help/line';
import { rollerSlots, shareTerms, withEachBackground } from '../backgrounds/fragments';
import type { Helped } from '../backgrounds/roller';
import { amountSlots, forEach } from '../set/fragments';
import { BOXES, canRecover } from './rules';
import { fillOf, tracksInUse } from './sheet';

/** Quick Roll's phrases for tracks: `all sanity`, `ruth steady sanity`, `ruth sanity +1`, `ruth sanity rec`. */
export function trackFragments(line: Line): Phrase[] {
  const tracks = line.names(tracksInUse(line.world.campaign), ({ name }) => name);
  const track = one(tracks, line.after(line.versus, tracks));
  const said = any(line.rule('resist, сопротивл*'), 'check, save, test, roll, face, trigger, бросок, провер*, спас*');
  const recover = [...line.names(['Recover']), ...line.rule('recovery, restore, regain, восстан*')];
  return [
    phrase({ track, said }, ({ track: { name } }) => unlikely(action('resist', { targets: [{ name }] }), 1)),
    phrase(
      { ...rollerSlots(line), track, said, label: maybe(line.text()) },
      ({ who, terms, helper, track: one, said: words, label }) => {
        const shared = shareTerms(who, terms, helper);
        if (!shared || (label && !words.length)) return undefined;
        const targets = [{ name: one.name }];
        const roll = action<Helped>('resist', { who: shared.who, helper: shared.others[0], label, targets });
        const mayRecover = who.some(({ characters }) =>
          characters.some((hero) => canRecover(fillOf(hero, one.name), one)),
        );
        return [
          // A lone signed number beside a track more likely changes the track, so the roll is ranked lower.
          unlikely(roll, words.length ? 0 : 0.3),
          ...withEachBackground(roll, who),
          mayRecover && offered(forEach('recover', { names: who.map(({ name }) => name) }, { name: one.name })),
        ];
      },
    ),
    phrase(
      {
        who: some(line.anyone),
        track: maybe(tracks),
        said: one(recover),
        filler: any('check, some, bit, d4, немного, провер*'),
      },
      ({ who, track: named }) =>
        action('recover', { who: who.map(({ name }) => (named ? actorWith(name, named.name) : { name })) }),
    ),
    phrase(
      {
        ...amountSlots(line),
        track: one(tracks),
        box: maybe('box, point, damage, клетка, ячейка, деление'),
        fills: maybe('fill, tick, cross, заполн*, закрас*, отмет*'),
      },
      ({ who, how: typed, fills, amount, track: { name } }) => {
        const how = fills ? 'loses' : typed;
        const { value = 1, signed } = amount ?? {};
        // To lose sanity fills a box, since a track counts what is lost. To gain it is ambiguous, and is not read.
        if (amount ? amount.dice : how !== 'loses' || line.typed.includes(',')) return undefined;
        if (value > BOXES || how === 'gains' || (typed === 'loses' && signed)) return undefined;
        return forEach('set', who, { name, value, signed: signed ?? (how === 'loses' || how === 'takes') });
      },
    ),
  ];
}
