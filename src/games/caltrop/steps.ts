import { addendValue } from '../../core/1-languages/dice/dice';
import { word } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { oneLine } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { SAY, SUM } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { changeEffects, EFFECTS, setEffect } from '../../tools/effects/sheet';
import { dealDamage, heal, untyped } from '../../tools/health/harm';
import { checkedHealth } from '../../tools/health/sheet';
import { workOut, type Step, type StepAmount } from './ability';
import { CALTROP_EFFECT_KEYS, type CaltropEffect } from './effect';
import { PICK_STAT, PICK_TARGETS, SPLIT } from './lines';
import { heroOf } from './sheet';

/** Plays the steps of an ability or a recipe. Built-in and homebrew ones are treated alike. */

interface Aim {
  readonly user: Character;
  readonly targets: readonly Character[];
}

interface Casting extends Aim {
  readonly source: string;
  readonly fours: number;
}

/** Checks every sheet that the steps may change, so that nothing is refused after the dice are rolled. */
export function checkSteps(world: World, steps: readonly Step[], casting: Aim): void {
  for (const step of steps.filter(({ say }) => say === undefined))
    for (const who of recipients(world, step, casting)) {
      if ((step.damage ?? step.heal) === undefined) EFFECTS.need(who, 'effects');
      else checkedHealth(who);
    }
}

export function runSteps(recorder: Recorder, steps: readonly Step[], casting: Casting): void {
  const { user, targets, source } = casting;
  const amount = (written: StepAmount) =>
    workOut(written, casting.fours, (count, sides) => {
      const addend = { sign: 1, draw: { sides, faces: recorder.dice(count, sides, { why: word(source) }) } } as const;
      recorder.note(SUM.of({ addends: [addend], total: addendValue(addend) }));
      return addendValue(addend);
    });
  const keys = new Set<string>();

  for (const step of steps) {
    if (step.say !== undefined) {
      recorder.note(SAY.of({ text: oneLine(step.say) }));
      continue;
    }
    if (step.damage !== undefined || step.heal !== undefined) {
      const value = amount(step.damage ?? step.heal ?? 0);
      if (value <= 0) continue;
      if (step.to === 'split' && targets.length !== 1) recorder.note(SPLIT.of({ who: user.name, damage: value }));
      else
        for (const who of recipients(recorder.world, step, casting)) {
          if (step.heal === undefined) dealDamage(recorder, { victim: who, parts: untyped(value), from: user });
          else heal(recorder, who, value);
        }
      continue;
    }

    const effect = effectOf(step, casting, amount);
    if (!effect) continue;
    // An effect is keyed by its ability, so a recast replaces it. A ban on recasting or a second effect gets a suffix.
    let key = step.bars ? `${source} barred` : step.for === 'ability' ? `${source} again` : source;
    for (let count = 2; keys.has(key); count++) key = `${source} ${'I'.repeat(count)}`;
    keys.add(key);
    const count = step.to === 'chosen' ? amount(step.count ?? 1) : Infinity;
    if (count < 1) continue;
    if (step.to === 'chosen' && (!targets.length || targets.length > count))
      recorder.note(PICK_TARGETS.of({ who: user.name, count, source: key, effect }));
    else
      for (const who of recipients(recorder.world, step, casting)) {
        if (step.stat === 'pick')
          recorder.note(PICK_STAT.of({ who: user.name, target: who.name, source: key, effect }));
        else giveEffect(recorder, who, key, effect);
      }
  }
}

export function giveEffect(recorder: Recorder, who: Character, source: string, effect: CaltropEffect): void {
  if (recorder.keepsValues(who)) setEffect(recorder, who, source, effect);
  else recorder.note(SAY.of({ text: `${who.name}: ${effect.status ?? source}` }));
}

function recipients({ campaign }: World, { to = 'self' }: Step, { user, targets }: Aim): readonly Character[] {
  const allies = campaign.party.filter(({ path }) => user.role === 'player' && path !== user.path);
  return { self: [user], target: targets, chosen: targets, split: targets, party: [user, ...allies], allies }[to];
}

/** The effect that a step gives. There is none if its amount is 0, as `1 per 4` is when no 4 was rolled. */
function effectOf(
  step: Step,
  { source, targets }: Casting,
  amount: (written: StepAmount) => number,
): CaltropEffect | undefined {
  const worked = (written?: StepAmount) => (written === undefined ? undefined : amount(written));
  const effect: CaltropEffect = {
    dice: worked(step.dice),
    stat: step.stat === 'pick' ? undefined : step.stat,
    deals: worked(step.deals),
    absorb: step.absorb === 'all' ? 'all' : worked(step.absorb),
    bars: step.bars,
    status: step.status && oneLine(step.status),
    cap: step.cap,
    for: step.for,
    against: step.for === 'opponent' ? targets[0]?.name : step.for === 'ability' ? source : undefined,
    uses: step.uses,
    rounds: step.rounds,
    minutes: worked(step.minutes),
    until: step.until,
  };
  const spent =
    [effect.absorb, effect.minutes].some((value) => typeof value === 'number' && value < 1) ||
    effect.dice === 0 ||
    effect.deals === 0;
  return spent ? undefined : Object.fromEntries(Object.entries(effect).filter(([, value]) => value !== undefined));
}

/** Ends the attacker's effects that come from abilities with `endsOn: attack`. */
export function endPeacefulEffects(recorder: Recorder, attacker: Character): void {
  const peaceful = heroOf(attacker).abilities.filter(({ endsOn }) => endsOn === 'attack');
  changeEffects(recorder, [attacker], (effect, source) =>
    peaceful.some(({ name }) => sameName(name, CALTROP_EFFECT_KEYS.sourceOf(source))) ? null : effect,
  );
}
