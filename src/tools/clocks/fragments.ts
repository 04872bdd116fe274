import { capitalised } from '../../core/1-languages/text';
import { action, actorWith } from '../../core/2-model/prompts/action';
import { any, bare, maybe, one, phrase, type Phrase } from '../../core/5-show/help/fragments';
import { newNamesIn } from '../../core/5-show/help/free-text';
import type { Line } from '../../core/5-show/help/line';
import { doubted } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { amounts } from '../set/fragments';
import { clocksIn, tickOf } from './file';

const CLOCK = 'clock, countdown, timer, часы, таймер, счетчик, отсчет';
const SEGMENT =
  'segment, seg, step, part, piece, slice, wedge, section, notch, box, size, сегмент, деление, делений, сектор, шаг, част*, клет*';
const WAYS = {
  up: `tick, push, advance, move, progress, rise, raise, grow, increase, fill, up, forward, ahead, add, bump, mark, plus, nudge, creep, climb, gain, get,
    плюс, вперед, тик*, ~двин*, ~двиг*, заполн*, закрас*, отмет*, добав*, прибав*, раст*, вырос*, подним*, увелич*, повыс*`,
  down: `untick, back, down, clear, reduce, rewind, lower, drop, decrease, minus, erase, off, lose, recede,
    минус, назад, откат*, отмот*, сниз*, уменьш*, пада*, сотри, сними`,
};

/** `clock alarm 6` starts a clock, `alarm`, `alarm -1` and `tick alarm 2` move it, and `alarm 3` sets it. */
export function clockFragments(line: Line): Phrase[] {
  const clock = one(line.names(clocksIn(line.world.campaign), ({ name }) => name, true));
  const filler = any(SEGMENT, WORDS.starts, 'add, put, need, tick, called, named, добав*, ~став*');
  const idle = any(CLOCK, SEGMENT, WORDS.more, 'set, times, by, wind, knock, turn, take, раз');
  const to = doubted(line.after(line.said('to, at, до'), line.numbers), -0.1);
  return [
    phrase(
      { said: one(CLOCK), filler, name: one(newNamesIn(line)), size: one(line.numbers) },
      ({ name, size }) =>
        !/^(?:new|start|add|create|segments?|нов\p{L}*)$/iu.test(name) &&
        action('clock', { who: [actorWith(capitalised(name), { name: '', value: size })] }),
    ),
    phrase(
      { clock, way: any(line.keyed(WAYS)), filler: idle, amount: maybe(amounts(line)), to: maybe(to) },
      ({ clock: named, way: ways, amount, to: filled }) => {
        // A word for down outranks a word for up, so `tick back` goes down.
        const sign = ways.includes('down') ? -1 : ways.length ? 1 : undefined;
        const { value = 1, dice, signed } = amount ?? {};
        if (dice ?? (amount && filled !== undefined)) return undefined;
        if (filled !== undefined || (amount && !signed && !sign && !line.has('by, на, more, еще')))
          return bare(tickOf(named, { name: 'to', value: filled ?? value }));
        const tick = tickOf(named, { name: '', value: signed ? value : value * (sign ?? 1), signed: true });
        return (amount ?? sign) ? tick : bare(tick);
      },
    ),
    phrase({ clock, filler: any(CLOCK), said: one('end, remove, delete, убрать, удал*') }, ({ clock: { name } }) =>
      action('end', { who: [{ name }] }),
    ),
  ];
}
