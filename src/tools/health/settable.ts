import { asKeyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { option } from '../../core/2-model/module/verb';
import { withTerms } from '../../core/3-play/scene/questions';
import { EFFECTS } from '../effects/sheet';
import { meterAt, wantedNumber, type Meter, type Settable } from '../set/meter';
import { healthIn, healthMeter, knockDown, setMaxHealth, standUp } from './harm';
import { DOWN_STATUSES, halfNamed, HEALTH, HEALTH_FIELD, HEALTH_NAMES, healthOf, healthText, isDown } from './sheet';

/** `set:` for health and its maximum, and for the words `down`, `dead` and `up`. */
export const SET_HEALTH: Settable = {
  edit({ name, value }, who, world, terms) {
    const state = value === undefined ? asKeyword(name, [...DOWN_STATUSES, 'up'] as const) : undefined;
    if (!state) return undefined;
    EFFECTS.need(who, 'effects');
    if (healthIn(world, who).now === 0 && state === 'up' && !terms.some((term) => halfNamed(term.name)))
      refuse('illegal', msg('{name} is at 0 health.', { name: who.name }));
    return (recorder) => (state === 'up' ? standUp(recorder, who, DOWN_STATUSES) : knockDown(recorder, who, state));
  },
  meter(term, who, world, terms) {
    const half = halfNamed(term.name);
    if (!half) return undefined;
    const [{ now, max }, meter] = [healthIn(world, who), healthMeter(world, who)];
    if (half === 'max') {
      const write: Meter['write'] = (recorder, to) => setMaxHealth(recorder, who, to);
      const value = max ?? (term.signed ? HEALTH.need(who).max : 1);
      return meterAt(who, { field: HEALTH_FIELD, key: HEALTH_NAMES.max }, { write }, value);
    }
    if (now === undefined) return term.signed ? meter : healthMeter(world, who, { now: 0, taken: 0 });
    // Health may rise to a maximum that a later term sets. An earlier term's maximum is already written.
    const newMax = terms.find((other) => halfNamed(other.name) === 'max');
    if (newMax && max)
      return { ...meter, max: terms.indexOf(newMax) > terms.indexOf(term) ? wantedNumber(newMax, max) : max };
    return {
      ...meter,
      objection: (wanted) =>
        !term.signed &&
        wanted > (max ?? wanted) &&
        msg('Full health for {name} is {max}.', { name: who.name, max: max ?? 0 }),
    };
  },
  offers: (who) => [
    { name: HEALTH_NAMES.now, detail: who && healthText(who), isStepped: !who || healthOf(who).isStated },
    { name: HEALTH_NAMES.max },
  ],
  words: ['down'],
  options: (who) =>
    who && who.role !== 'player' && !isDown(who) ? [option(msg('down'), withTerms('who', { name: 'down' }))] : [],
};
