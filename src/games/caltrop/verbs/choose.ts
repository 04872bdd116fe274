import { msg } from '../../../core/1-languages/message';
import { refuse } from '../../../core/1-languages/problem';
import { capitalised, sum } from '../../../core/1-languages/text';
import type { Character } from '../../../core/2-model/campaign/campaign';
import { termsText } from '../../../core/2-model/cards/phrases';
import {
  forbid,
  given,
  option,
  type Option,
  type Plan,
  type Question,
  type Verb,
} from '../../../core/2-model/module/verb';
import { suggestion } from '../../../core/2-model/module/views';
import type { OpenChoice, World } from '../../../core/2-model/module/world';
import { actorWith, counted, termNamed, wholeName, type Action, type Term } from '../../../core/2-model/prompts/action';
import { character, characterOrExtra } from '../../../core/3-play/scene/cast';
import { typedTerms, withTerms } from '../../../core/3-play/scene/questions';
import { oneOfWords } from '../../../tools/effects/status';
import { standingFoes } from '../../../tools/health/damage';
import { dealDamage, untyped } from '../../../tools/health/harm';
import { healthText } from '../../../tools/health/sheet';
import { intactArmor } from '../defences';
import { answersTo, choicesKey, choiceTitle, COSTS, isChoice, picksFor, type Choice } from '../lines';
import { caltropOptions, statNames } from '../options';
import { opponentNamed } from '../pools';
import { giveEffect } from '../steps';

export const chooseVerb: Verb = {
  word: 'choose',
  form: { ref: true, who: 'terms' },
  about: msg('settle an open choice'),
  commands: [{ name: 'choose', title: msg('Settle Choice…') }],
  title: ({ who }) => msg('Choice: {terms}', { terms: termsText(who[0]) }),
  settles: 'one',
  joinsOngoing: true,
  ask: chooseQuestion,
  plan(action, world) {
    const { number, choice } = openChoice(action, world);
    const { terms, resolve } = settle(action, world, choice, given(action.who[0]?.terms));
    return { action: { ...action, ref: number, who: [actorWith('', ...terms)] }, needsNoLines: true, resolve };
  },
  touches({ ref }, { entries }) {
    const choices = entries.findLast(({ number }) => number === ref)?.events.filter(isChoice) ?? [];
    return { writes: choices.map(({ who }) => choicesKey(who)) };
  },
  suggest: {
    terms: (_who, { campaign }) => [...COSTS, ...statNames(campaign)].map((name) => suggestion('keyword', name)),
  },
};

function openChoice({ ref }: Action, { scene }: World): OpenChoice<Choice> {
  const number = ref ?? scene.choices.at(-1)?.number;
  const open = scene.choices.find((one): one is OpenChoice<Choice> => one.number === number && isChoice(one.choice));
  const message = ref === undefined ? msg('No choice is open.') : msg('#{number} has no choice open.', { number: ref });
  return open ?? refuse('no-record', message);
}

function settle(
  action: Action,
  world: World,
  choice: Choice,
  terms: readonly Term[],
): { terms: (string | Term)[]; resolve: Plan['resolve'] } {
  const chooser = characterOrExtra(world, choice.who);
  const typed = terms.map(wholeName).join(', ');
  if (choice.kind === 'cost') {
    const picked = oneOfWords(typed.replace(/armour/i, 'armor'), choice.options);
    const armor = picked === 'use armor' ? 'used' : 'declined';
    if (armor === 'used' && !intactArmor(chooser))
      refuse('illegal', msg('{name} has no intact armor.', { name: chooser.name }));
    const from = choice.from === undefined ? undefined : characterOrExtra(world, choice.from);
    return {
      terms: [picked],
      resolve(recorder) {
        if (picked === 'worse position') giveEffect(recorder, chooser, picked, { dice: -1, uses: 1 });
        else dealDamage(recorder, { victim: chooser, parts: untyped(choice.damage), from, armor });
      },
    };
  }
  if (choice.kind === 'pickStat') {
    const [stat, target] = [oneOfWords(typed, caltropOptions(chooser).stats), character(world, choice.target)];
    return {
      terms: [capitalised(stat)],
      resolve: (recorder) => giveEffect(recorder, target, choice.source, { ...choice.effect, stat }),
    };
  }

  const shares = new Map<string, { target: Character; count: number }>();
  for (const term of terms) {
    const { name, count = 1 } = counted(wholeName(term));
    const target = opponentNamed(action, world, { name });
    shares.set(target.name, { target, count: count + (shares.get(target.name)?.count ?? 0) });
  }
  const picked = [...shares.values()];
  if (choice.kind === 'pickTargets') {
    if (picked.length > choice.count) forbid(action, choiceTitle(choice));
    return {
      terms: picked.map(({ target }) => termNamed(target.name)),
      resolve: (recorder) => picked.forEach(({ target }) => giveEffect(recorder, target, choice.source, choice.effect)),
    };
  }
  // A single target that is named with no count takes all the damage.
  if (picked[0] && terms.length === 1 && counted(typed).count === undefined) picked[0].count = choice.damage;
  if (sum(picked.map(({ count }) => count)) !== choice.damage)
    forbid(action, msg('Share out exactly {damage} damage, as in “Ghoul 1 x2, Ghoul 2”.', { damage: choice.damage }));
  return {
    terms: picked.map(({ target, count }) => `${target.name} x${count}`),
    resolve: (recorder) =>
      picked.forEach(({ target, count }) =>
        dealDamage(recorder, { victim: target, parts: untyped(count), from: chooser }),
      ),
  };
}

function chooseQuestion(action: Action, world: World): Question | undefined {
  const { choice } = openChoice(action, world);
  if (action.who[0]?.terms) return undefined;
  const pick = (name: string, rest?: Partial<Option>) => option(name, withTerms('who', termNamed(name)), rest);
  const [title, answers] = [choiceTitle(choice), answersTo(choice, world.campaign)];
  if (answers) return { title, options: () => answers.map((name) => pick(name)) };
  return {
    title,
    many: picksFor(choice) > 1,
    options: () => standingFoes(world).map((foe) => pick(foe.name, { description: healthText(foe) })),
    typed: typedTerms('who', msg('Pick, or type names: Ghoul 1 x2, Ghoul 2')),
  };
}
