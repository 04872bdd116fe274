import { msg } from '../../core/1-languages/message';
import { fold } from '../../core/1-languages/names';
import { refuse } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { given, option, type Option, type Plan, type Question } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { readAction } from '../../core/2-model/notes/inline';
import { action, counted, termNamed, wholeName, type Action, type Actor } from '../../core/2-model/prompts/action';
import { castOf, character, everyone, livingInNote, sheetNamed } from '../../core/3-play/scene/cast';
import { withTerms } from '../../core/3-play/scene/questions';
import type { RollAction } from '../dice/form';
import { answersFor, askingForValues, withValues } from '../dice/missing';
import { joining, participantOf } from './joining';
import { ALLY, FLEES, type Joins } from './lines';
import { openCombat, type Combat } from './rules';
import { latecomerRolls } from './turns';

/** Plans an `adjust:` of a fight: `add Ghoul x2, health 3`, `ally Marta` or `flee Ghoul 2`. */
export function adjustCombat(typed: RollAction, world: World, combat: Combat): Plan {
  const added: Actor[] = [];
  const allies: Character[] = [];
  const fled: string[] = [];
  const named = (name: string) => character({ ...world, scene: { ...world.scene, underWay: [combat] } }, name);
  for (const term of given(typed.who[0]?.terms)) {
    const [, verb = '', rest = ''] = /^(add|ally|flee|flees|remove) (.+)$/i.exec(wholeName(term)) ?? [];
    const last = added.at(-1);
    if (fold(verb) === 'add') added.push(counted(rest));
    else if (fold(verb) === 'ally') {
      const who = named(rest);
      if (who.role === 'player')
        refuse('illegal', msg('{name} is in this combat already, as every hero is.', { name: who.name }), {
          culprit: rest,
        });
      if (!mayBeAlly(who, combat) || allies.includes(who))
        refuse('illegal', msg('An ally is an NPC with a sheet, who is not yet in this combat.'), { culprit: rest });
      allies.push(who);
    } else if (verb) {
      const { name } = combat.cast.get(fold(rest)) ?? named(rest);
      if (!isOnASide(name, combat))
        refuse('illegal', msg('{name} is not in this combat.', { name }), { culprit: rest });
      fled.push(name);
    } else if (last) last.terms = [...(last.terms ?? []), term];
    else refuse('syntax', msg('A combat is adjusted with “add Ghoul x2” or “flee Ghoul 1”.'), { culprit: term.name });
  }
  const foes = joining(world, added, combat);
  // The newcomers are not in the fight yet, so an answer goes for all whose names differ only in their number.
  const answered = (who: Character) => {
    const isKin = ({ name }: Actor) => name.replace(/ \d+$/, '') === who.name.replace(/ \d+$/, '');
    const keeping = typed.keeping?.filter(isKin).map((one) => ({ ...one, name: who.name }));
    return withValues(who, answersFor(who, { ...typed, keeping }, world));
  };
  const rollsWith = (joins: readonly Joins[]) =>
    latecomerRolls([...allies, ...joins.flatMap((one) => foeOf(one, world) ?? [])].map(answered), combat);
  // This call only checks the newcomers' rolls for the turn order, before any die is rolled.
  askingForValues(world, () => rollsWith(foes.most));
  return {
    action: typed,
    resolve(recorder) {
      recorder.note(...allies.map(({ name }) => ALLY.of({ who: name })));
      rollsWith(foes.resolve(recorder))(recorder);
      recorder.note(...fled.map((who) => FLEES.of({ who })));
    },
  };
}

function foeOf(joins: Joins, { campaign }: World): Character | undefined {
  return livingInNote(participantOf(joins), campaign) ?? sheetNamed(campaign, joins.who, true);
}

function mayBeAlly({ name, role, template }: Character, { cast, allies }: Combat): boolean {
  return role !== 'player' && !template && !cast.has(fold(name)) && !allies.has(fold(name));
}

function isOnASide(name: string, { cast, allies }: Combat): boolean {
  const foe = cast.get(fold(name));
  return foe ? !foe.gone : allies.has(fold(name));
}

/** Starts a combat with these foes, or adds them to the open one. */
export function addingFoes(who: Actor[], world: World): Action {
  const open = openCombat(world);
  return open ? reinforcements(who)(action('adjust', { ref: open.number })) : action('combat', { who });
}

/** The foes of a `combat:`, as the terms of an `adjust:` that adds them. */
function reinforcements(who: readonly Actor[]): Option['apply'] {
  const add = ({ name, countDice, count }: Actor) =>
    ['add', countDice, name, !countDice && count !== undefined && `x${count}`].filter(Boolean).join(' ');
  return withTerms('who', ...who.flatMap((actor) => [termNamed(add(actor)), ...(actor.terms ?? [])]));
}

export function reinforceQuestion(combat: Combat, world: World): Question {
  return {
    title: msg('Who joins or flees?'),
    options: () => [
      ...[...castOf(combat, world.campaign).map(({ name }) => name), ...combat.allies.values()].map((name) =>
        option(msg('{name} flees', { name }), withTerms('who', termNamed(`flee ${name}`))),
      ),
      ...everyone(world)
        .filter((who) => who.role === 'npc' && mayBeAlly(who, combat))
        .flatMap(({ name }) => [
          option(msg('{name} fights against the party', { name }), withTerms('who', termNamed(`add ${name}`))),
          option(msg('{name} fights beside the party', { name }), withTerms('who', termNamed(`ally ${name}`))),
        ]),
    ],
    typed: {
      hint: msg('Pick who flees, or type who joins: Ghoul x2 (health 2)'),
      read: (text) => reinforcements(readAction(`combat: ${text}`, combat.rules).who),
      comesFirst: true,
    },
  };
}
