import { msg } from '../../core/1-languages/message';
import { fold, singularsOf } from '../../core/1-languages/names';
import { isCast, namesText } from '../../core/2-model/cards/phrases';
import { option, type Question, type Verb } from '../../core/2-model/module/verb';
import { suggestion } from '../../core/2-model/module/views';
import { lastOf, type World } from '../../core/2-model/module/world';
import { readAction } from '../../core/2-model/notes/inline';
import type { Action, Actor } from '../../core/2-model/prompts/action';
import { bestiary, everyone } from '../../core/3-play/scene/cast';
import { healthText } from '../health/sheet';
import { addingFoes } from './adjust';
import { joining } from './joining';
import { COMBAT_ROUND } from './lines';
import { COMBAT_RULES, openCombat } from './rules';

export const combatVerb: Verb = {
  word: 'combat',
  form: { who: 'many', counts: true, dice: true },
  about: msg('start a fight'),
  commands: [{ name: 'combat', title: msg('Start Combat…') }],
  title: (action) => (isCast(action) ? msg('Combat: {name}', { name: namesText(action.who) }) : msg('Combat')),
  isUnmistakable: ({ who }) => who.some(({ count, countDice, terms }) => count ?? countDice ?? terms),
  ask: ({ who }, world) => (who.length ? undefined : foesQuestion(world)),
  plan(action, world) {
    const foes = joining(world, action.who);
    const { campaign } = world;
    const modes = COMBAT_RULES.all(campaign.rules).flatMap((rules) => rules.modes ?? []);
    const [usual] = COMBAT_RULES.played(campaign).flatMap((rules) => rules.usualMode?.(campaign) ?? []);
    const mode = modes.find((one) => action.flags.includes(one)) ?? usual;
    const start = COMBAT_ROUND.of({ ...(mode && { mode }), round: 1 });
    return {
      action,
      opens: [start, ...foes.most],
      resolve(recorder) {
        recorder.note(start);
        foes.resolve(recorder);
      },
    };
  },
  besides({ who }, world) {
    const open = openCombat(world);
    const isIn = ({ name }: Actor) =>
      [name, ...singularsOf(name)].some((one) => open?.cast.has(fold(one)) || open?.cast.has(fold(`${one} 1`)));
    if (!open || who.every(isIn)) return [];
    return [{ label: msg('Join the open fight'), action: addingFoes(who, world), follows: lastOf(open) }];
  },
  suggest: { terms: () => ['health', 'xp'].map((name) => suggestion('keyword', name)) },
};

function foesQuestion(world: World): Question {
  const add = (who: Action['who']) => (before: Action) => ({ ...before, who: [...before.who, ...who] });
  return {
    title: msg('Who are the foes?'),
    many: true,
    options: () =>
      [...everyone(world), ...bestiary(world.campaign)]
        .filter(({ role, path }) => role !== 'player' && path)
        .map((foe) => option(foe.name, add([{ name: foe.name }]), { description: healthText(foe) })),
    typed: {
      hint: msg('Tick any, or type: Ghoul x3 (health 2), Wight'),
      read: (text) => add(readAction(`combat: ${text}`, world.campaign.rules).who),
    },
  };
}
