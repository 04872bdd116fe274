import { asKeyword } from '../../core/1-languages/keywords';
import { msg } from '../../core/1-languages/message';
import { refuse } from '../../core/1-languages/problem';
import { option } from '../../core/2-model/module/verb';
import { suggestion } from '../../core/2-model/module/views';
import { withTerms } from '../../core/3-play/scene/questions';
import { EFFECTS } from '../effects/sheet';
import { stepOptions, wantedNumber, type Settable } from '../set/meter';
import { healthIn, healthMeter, knockDown, setHealth, setMaxHealth, standUp } from './harm';
import { DOWN_STATUSES, halfNamed, HEALTH, HEALTH_NAMES, healthOf, healthText, isDown } from './sheet';

/** `set:` for health and its maximum, and for the words `down`, `dead` and `up`. */
export const SET_HEALTH: Settable = {
  edit({ name, value }, who, { world, terms }) {
    const state = value === undefined ? asKeyword(name, [...DOWN_STATUSES, 'up'] as const) : undefined;
    if (!state) return undefined;
    EFFECTS.need(who, 'effects');
    if (healthIn(world, who).now === 0 && state === 'up' && !terms.some((term) => halfNamed(term.name)))
      refuse('illegal', msg('{name} is at 0 health.', { name: who.name }));
    return (recorder) => (state === 'up' ? standUp(recorder, who, DOWN_STATUSES) : knockDown(recorder, who, state));
  },
  meter(term, who, { world, terms }) {
    const { name, signed } = term;
    const half = halfNamed(name);
    if (!half) return undefined;
    const { now, max } = healthIn(world, who);
    if (half === 'max') {
      const value = max ?? (signed ? HEALTH.need(who).max : 1);
      return { value, min: 1, write: (recorder, to) => setMaxHealth(recorder, who, to) };
    }
    if (now === undefined && signed) return healthMeter(world, who);
    if (now === undefined) return { value: 0, min: 0, write: (recorder, to) => setHealth(recorder, who, to) };
    // Health may rise to a maximum that the same prompt sets. An earlier term's maximum is already written.
    const newMax = terms.find((other) => halfNamed(other.name) === 'max');
    if (newMax && max) {
      const isAhead = terms.indexOf(newMax) > terms.indexOf(term);
      return { ...healthMeter(world, who), max: isAhead ? wantedNumber(newMax, max) : max };
    }
    return {
      ...healthMeter(world, who),
      objection: (wanted) =>
        !signed && max && wanted > max ? msg('Full health for {name} is {max}.', { name: who.name, max }) : undefined,
    };
  },
  names: () => Object.values(HEALTH_NAMES),
  options: (who) => [
    ...(!who || healthOf(who).isStated ? stepOptions(HEALTH_NAMES.now) : []),
    ...(who && who.role !== 'player' && !isDown(who) ? [option(msg('down'), withTerms('who', { name: 'down' }))] : []),
  ],
  suggest: (who) => [
    suggestion('value', HEALTH_NAMES.now, who && healthText(who)),
    ...[HEALTH_NAMES.max, 'down'].map((name) => suggestion('keyword', name)),
  ],
};
