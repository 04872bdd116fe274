import { onD4 } from '../../../core/1-languages/dice/rows';
import { asKeyword } from '../../../core/1-languages/keywords';
import { msg, type Message } from '../../../core/1-languages/message';
import { fold } from '../../../core/1-languages/names';
import { refuse } from '../../../core/1-languages/problem';
import { sum } from '../../../core/1-languages/text';
import type { Character } from '../../../core/2-model/campaign/campaign';
import { isCast, namesText } from '../../../core/2-model/cards/phrases';
import { ENDED } from '../../../core/2-model/module/line';
import {
  forbid,
  given,
  option,
  type Plan,
  type Question,
  type Recorder,
  type Verb,
} from '../../../core/2-model/module/verb';
import type { World } from '../../../core/2-model/module/world';
import { flagged, type Action } from '../../../core/2-model/prompts/action';
import { character, characterOrExtra, everyone } from '../../../core/3-play/scene/cast';
import { whoQuestion } from '../../../core/3-play/scene/questions';
import { endCombatEffects } from '../../../tools/combat/thread';
import { EFFECTS, effectsOf } from '../../../tools/effects/sheet';
import { foeQuestion, standingFoes } from '../../../tools/health/damage';
import { dealDamage, untyped } from '../../../tools/health/harm';
import { checkedHealth, healthText } from '../../../tools/health/sheet';
import { stepsFor } from '../ability';
import { defeated } from '../advancement';
import { COST } from '../choices';
import { attackBonuses, intactArmor } from '../defences';
import { isFast, usualStats } from '../fight';
import { expected, poolForecast } from '../forecast';
import { POOL, SLEEPS } from '../lines';
import { caltropOptions } from '../options';
import { batchOf, deliver, prepareDose } from '../poison';
import { opponentNamed, poolSuggestions, preparePool, ready, rollPool, statQuestion, type PoolResult } from '../pools';
import { heroOf } from '../sheet';
import { endPeacefulEffects, runSteps } from '../steps';

export const attackVerb: Verb = {
  word: 'attack',
  form: {
    who: 'one',
    link: 'vs',
    targets: 'one',
    options: [{ name: 'outnumbered', inName: 'outnumbered$' }, { name: 'touch' }],
  },
  about: msg('a blow in a fight'),
  commands: [{ name: 'attack', title: msg('Attack…') }],
  title(action) {
    if (!isCast(action)) return msg('Attack');
    const [name, target] = [namesText(action.who), namesText(action.targets)];
    return action.targets.length ? msg('{name} attacks {target}', { name, target }) : msg('{name} attacks', { name });
  },
  isUnmistakable: ({ targets }) => targets.length > 0,
  isWhole: (events) => POOL.first(events) !== undefined,
  joinsOngoing: true,
  ask: attackQuestion,
  plan: planAttack,
  suggest: { terms: poolSuggestions },
};

function attackQuestion(action: Action, world: World): Question | undefined {
  const [actor] = action.who;
  if (!actor?.name)
    return whoQuestion(msg('Who attacks?'), world, 'who', {
      among: everyone(world).filter(({ role }) => role !== 'foe'),
      describe: healthText,
    });
  if (!action.targets[0]?.name && !isFast(world)) return foeQuestion(msg('Against whom?'), world);
  if (actor.terms ?? usualStats(world, characterOrExtra(world, actor.name).name)) return undefined;
  const who = character(world, actor.name);
  const flag = (label: Message, name: 'outnumbered' | 'touch') =>
    option(label, (before) => flagged(before, name), { group: msg('Options') });
  return statQuestion(who, [
    flag(msg('Outnumbered'), 'outnumbered'),
    ...(batchOf(who) ? [flag(msg('Poisoned touch'), 'touch')] : []),
  ]);
}

function planAttack(action: Action, world: World): Plan {
  const actor = given(action.who[0]);
  const attacker = ready(action, world, actor);
  const fast = isFast(world);
  const foe = action.targets[0] && opponentNamed(action, world, action.targets[0]);
  if (foe?.name === attacker.name) refuse('illegal', msg('The two sides need different names.'));
  if (
    attacker.role === 'foe' &&
    foe?.role === 'player' &&
    (attacker.path !== undefined || world.scene.ongoing?.cast?.has(fold(attacker.name)))
  ) {
    forbid(action, msg('Only the players’ side rolls. For a foe’s blow, use “damage:”.'));
  }
  const outnumbered = action.flags.includes('outnumbered');
  const touch = action.flags.includes('touch');
  const dose = touch && !heroOf(attacker).coating ? prepareDose(action, attacker, attacker) : undefined;
  const pool = preparePool(action, world, attacker, given(actor.terms ?? usualStats(world, attacker.name)), {
    opponent: foe,
    outnumbered,
  });
  const dealt = ({ highest, fours }: PoolResult) =>
    highest < 3 || touch
      ? []
      : [
          { name: '', value: onD4(caltropOptions(world.campaign).damage, highest) },
          ...attackBonuses(attacker, fours, outnumbered),
        ];
  const meanDamage = () =>
    expected(pool.pool.size, (highest, fours) => sum(dealt({ highest, fours }).map(({ value }) => value)));
  const target = fast ? foe : given(foe);
  if (!fast) checkedHealth(attacker);
  if (foe && (dose ?? heroOf(attacker).coating)) EFFECTS.need(foe, 'effects');

  const exchangeBlows = (recorder: Recorder, against: Character, result: PoolResult) => {
    const set = heroOf(attacker).abilities.filter(
      ({ when, unless, results }) =>
        when === 'attack' && !(unless && outnumbered) && stepsFor(results, result.highest).length,
    );
    const damage = onD4(caltropOptions(world.campaign).damage, result.highest);
    if (!set.some(({ instead }) => instead)) {
      if (result.highest >= 3)
        dealDamage(recorder, { victim: against, parts: dealt(result), from: touch ? undefined : attacker });
      else if (isAsleep(against)) recorder.note(SLEEPS.of({ who: against.name }));
      else if (result.highest === 1) dealDamage(recorder, { victim: attacker, parts: untyped(damage), from: against });
      else if (damage > 0) {
        const options = [
          'take damage',
          'worse position',
          ...(intactArmor(attacker) ? (['use armor'] as const) : []),
        ] as const;
        recorder.note(COST.of({ who: attacker.name, options: [...options], damage, from: against.name }));
      }
    }
    for (const { name, results } of set)
      runSteps(recorder, stepsFor(results, result.highest), {
        source: name,
        user: attacker,
        targets: [against],
        fours: result.fours,
      });
  };

  return {
    action: { ...action, who: [{ name: attacker.name, terms: pool.terms }], targets: foe ? [{ name: foe.name }] : [] },
    forecast: poolForecast(pool.pool, fast ? undefined : meanDamage),
    resolve(recorder) {
      dose?.(recorder);
      const result = rollPool(recorder, pool);
      endPeacefulEffects(recorder, attacker);
      if (target && !fast) exchangeBlows(recorder, target, result);
      deliver(recorder, attacker, target, result);
      if (!fast || !world.scene.ongoing) return;
      if (result.highest >= 3) defeated(recorder, standingFoes(world));
      endCombatEffects(recorder, action);
      recorder.note(ENDED.of({}));
    },
  };
}

function isAsleep(who: Character): boolean {
  return [...effectsOf(who).values()].some(({ status = '' }) => asKeyword(status, ['asleep', 'sleeping']));
}
