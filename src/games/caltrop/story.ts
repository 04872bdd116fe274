import { msg, word, type Message } from '../../core/1-languages/message';
import { isCast, namesText, termsText, whose } from '../../core/2-model/cards/phrases';
import { lineStory, verbStory, type Story } from '../../core/2-model/module/story';
import type { Action } from '../../core/2-model/prompts/action';
import type { Event } from '../../core/2-model/records/event';
import { sideBySide, together, workedClause } from '../../core/5-show/wording/sentence';
import { sourceName } from './effect';
import { ABILITY_FIELD, ARMOR_SLOT, COATING_SLOT } from './fields';
import { POOL, STOPPED } from './lines';
import { successOf } from './pool-size';
import { attackVerb } from './verbs/attack';
import { chooseVerb } from './verbs/choose';
import { levelVerb } from './verbs/level';
import { poolVerb } from './verbs/pool';
import { isOnOthers, useVerb } from './verbs/use';

export const CALTROP_STORY: Story = {
  verbs: [
    verbStory(poolVerb, { lead: poolLead, seen: 'recap' }),
    verbStory(attackVerb, { lead: (action, lines) => withResult(attackVerb.title(action), lines), seen: 'screen' }),
    verbStory(useVerb, { lead: (action, lines) => withResult(usedText(action), lines), seen: 'recap' }),
    verbStory(chooseVerb, { lead: ({ who }) => msg('The choice is “{terms}”', { terms: termsText(who[0]) }) }),
    verbStory(levelVerb, {
      lead: ({ who }) => msg('{name} gains a level', { name: namesText(who) }),
      seen: 'recap',
      standsOut: true,
    }),
  ],
  lines: [
    lineStory(POOL, {
      clause: () => undefined,
      worked: ({ who, draw, highest }) =>
        workedClause(
          who,
          draw && draw.faces.length > 1
            ? msg('{highest}, the highest of {faces}', { highest, faces: draw.faces.join(' ') })
            : highest,
        ),
      seen: 'outcome',
    }),
    lineStory(STOPPED, {
      clause: ({ by, amount, who }) => msg('{by} stops {amount} damage to {who}', { by: sourceName(by), amount, who }),
      seen: 'heroes',
    }),
  ],
  change({ who, field, key, before, after }) {
    if (field === ABILITY_FIELD.word)
      return after === null ? undefined : msg('{who} learns {name}', { who, name: word(key.replace(/^.*\//, '')) });
    if (field === ARMOR_SLOT.field.word && after)
      return msg('{who}’s armor is {state}', { who, state: word(String(after)) });
    if (field === COATING_SLOT.field.word)
      return after
        ? msg('{who}’s blade is coated with {poison}', { who, poison: word(String(after)) })
        : msg('{who}’s blade is clean again', { who });
    if (!field && key === 'level') return msg('{who} is now level {level}', { who, level: Number(after) });
    if (!field && key === 'doses')
      return msg('{who} has {count} {count:dose|doses} left', { who, count: Number(after) });
    const gained = !field && key === 'xp' ? Number(after) - Number(before) : 0;
    return gained > 0 ? msg('{who} gains {count} xp', { who, count: gained }) : undefined;
  },
  luck: ({ events }) =>
    POOL.all(events).flatMap(({ who, draw, highest }) =>
      draw ? { who, chance: successOf(draw.faces.length), succeeded: highest >= 3 } : [],
    ),
};

const RESULTS = {
  'Absolute Failure': msg('fails outright'),
  'Partial Failure': msg('falls short'),
  'Partial Success': msg('succeeds in part'),
  'Absolute Success': msg('succeeds outright'),
};

function withResult(deed: Message, lines: readonly Event[]): Message {
  const rolled = POOL.first(lines);
  return rolled ? msg('{deed} and {result}', { deed, result: RESULTS[rolled.name] }) : deed;
}

function poolLead(action: Action, lines: readonly Event[]): Message {
  const rolls = POOL.all(lines);
  const [stat, another] = new Set(action.who.map(({ terms }) => terms?.[0]?.name));
  const each = sideBySide(rolls.map(({ who, name }) => whose(who, RESULTS[name])));
  if (rolls.some(({ who }) => who))
    return stat && !another ? msg('On {stat}, {each}', { stat: word(stat), each }) : each;
  if (isCast(action)) return withResult(poolVerb.title(action), lines);
  return msg('A pool of {dice} {result}', {
    dice: `${action.subject ?? ''}d4`,
    result: rolls[0] ? RESULTS[rolls[0].name] : '',
  });
}

function usedText(action: Action): Message {
  const used = { name: namesText(action.who), ability: word(action.who[0]?.terms?.[0]?.name ?? '') };
  return isOnOthers(action)
    ? msg('{name} uses {ability} on {target}', { ...used, target: together(action.targets.map(({ name }) => name)) })
    : msg('{name} uses {ability}', used);
}
