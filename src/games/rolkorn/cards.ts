import { msg, type Message } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { form, LABEL_FIELD, oneOff, pickOne, row, toggles, words } from '../../core/2-model/cards/build';
import type { Button, CardField, CardForm, CardPart } from '../../core/2-model/cards/parts';
import { toneOf } from '../../core/2-model/module/line';
import { isOpen, isThread } from '../../core/2-model/module/thread-kind';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action } from '../../core/2-model/prompts/action';
import type { Entry } from '../../core/2-model/records/event';
import { circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { heroNamed } from '../../core/5-show/players/public';
import { eventText } from '../../core/5-show/wording/records';
import { backgroundOptions, helperOptions, partyParts, rollerParts, whatCounts } from '../../tools/backgrounds/cards';
import { BACKGROUNDS } from '../../tools/backgrounds/sheet';
import { CARRY, CONFLICT, CONFLICT_ROUND, type Conflict } from './conflict';
import { DIFFICULTIES } from './difficulty';
import { GROUP_CHECK } from './group';
import { rolkornOptions } from './options';
import { TENSION_TABLE } from './rules';
import { SITUATION, SITUATION_TABLE, situationIn } from './situation';
import { mayReroll, TASK, TENSION, type Task } from './task';
import { conflictCard, groupCard, shownConflict, shownTask, taskCard } from './thread-cards';

function situationBadge({ scene, campaign: { rules } }: World): CardPart[] {
  const { situation } = situationIn(scene);
  if (!situation) return [];
  const event = SITUATION.of(situation);
  return [
    words(eventText(event, rules) ?? '', 'badge', {
      tone: toneOf(event),
      hint: SITUATION_TABLE[situation.name].meaning,
    }),
  ];
}

const DIFFICULTY_CHIPS = pickOne(
  'difficulty',
  msg('Difficulty'),
  DIFFICULTIES.map(([difficulty, hint]) => ({ label: String(difficulty), hint, adds: { difficulty }, plays: true })),
);

const DIFFICULTY_GUIDE = msg('Click a difficulty to roll: 10 is about even, 15 is hard. The Situation is added.');

const OWN_DIFFICULTY: CardField = { kind: 'field', id: 'number', name: msg('vs'), into: { number: 'difficulty' } };

const ROUNDS_FIELD: CardField = { kind: 'field', id: 'rounds', name: msg('Rounds'), into: { number: 'rounds' } };

/** A hero's form for a check. The GM picks what counts, and a click on a difficulty rolls. */
function checkForm(who: Character, world: World): CardForm {
  const parts = [
    whatCounts(who, 'who', backgroundOptions(who, 'who')),
    toggles('circumstances', msg('What else counts?'), circumstanceToggles(who, world)),
    helperOptions(world, who),
    row(LABEL_FIELD, oneOff(), OWN_DIFFICULTY),
    DIFFICULTY_CHIPS,
  ];
  return form('check', action('check', { who: [{ name: who.name }] }), parts, { guide: DIFFICULTY_GUIDE });
}

function groupForm(world: World): CardForm {
  const parts = [...partyParts(world), row(LABEL_FIELD, OWN_DIFFICULTY), DIFFICULTY_CHIPS];
  return form('group', action('check'), parts, { guide: DIFFICULTY_GUIDE });
}

function conflictForm(world: World): CardForm {
  const placeholder = String(rolkornOptions(world).conflictRounds);
  const parts = [
    rollerParts(world, 'who', msg('First side')),
    rollerParts(world, 'targets', msg('Second side'), 1),
    row({ ...LABEL_FIELD, name: msg('Over what?') }, { ...ROUNDS_FIELD, placeholder }),
  ];
  return form('conflict', action('conflict'), parts, { submit: msg('Start the conflict') });
}

const WHEN_TO_ROLL = msg('Roll a Situation when a scene opens or changes sharply.');

function starts(world: World): Button[] {
  return [
    ...(world.campaign.party.length > 1 ? [{ label: msg('Everyone…'), opens: [groupForm(world)] }] : []),
    { label: msg('Check…'), action: action('check') },
    { label: msg('Conflict…'), opens: [conflictForm(world)] },
    { label: msg('Situation'), hint: WHEN_TO_ROLL, action: action('roll', { subject: 'situation' }) },
    { label: msg('Twist'), hint: msg('Roll one after a key scene.'), action: action('roll', { subject: 'twist' }) },
  ].map((button) => ({ ...button, primary: true }));
}

export const ROLKORN_CARDS: Cards = {
  status: situationBadge,
  thread(thread, world) {
    if (isThread(GROUP_CHECK, thread)) return groupCard(thread, world);
    if (isThread(TASK, thread)) return taskCard(thread, world);
    return isThread(CONFLICT, thread) ? conflictCard(thread, world) : undefined;
  },
  meaning: (entry, world) => (entry ? meaningOf(entry, world) : world.campaign.exists ? WHEN_TO_ROLL : undefined),
  hero(who, world) {
    const isOfAnotherGame = !BACKGROUNDS.of(who).size && world.campaign.games.length > 1;
    return world.campaign.exists && !isOfAnotherGame ? { rolls: [checkForm(who, world)] } : undefined;
  },
  starts: (world) => (world.campaign.exists ? starts(world) : []),
};

export const ROLKORN_PLAYER_CARDS: PlayerCards = {
  status: situationBadge,
  thread(thread, world) {
    if (isThread(TASK, thread)) return shownTask(thread, world);
    return isThread(CONFLICT, thread) ? shownConflict(thread, (name) => heroNamed(world.campaign, name)) : undefined;
  },
};

/** One line that tells a GM who has not read the rules what the latest record means, or what may follow it. */
function meaningOf(entry: Entry, world: World): Message | undefined {
  const [situation, thread] = [SITUATION.first(entry.events), world.scene.threadOf.get(entry.number)];
  if (situation) return SITUATION_TABLE[situation.name].meaning;
  if (thread?.ended) return undefined;
  if (isThread(TASK, thread)) return taskMeaning(thread, entry);
  if (!thread || !isOpen(thread)) return undefined;
  if (isThread(CONFLICT, thread)) return conflictMeaning(thread, entry, world);
  return isThread(GROUP_CHECK, thread) ? msg('Each who failed may roll Tension to try again.') : undefined;
}

function taskMeaning(task: Task, { events }: Entry): Message | undefined {
  if (task.after === 'success') return undefined;
  if (task.rounds === 0) return msg('No rounds are left, so the task is lost.');
  const tension = TENSION.first(events);
  if (task.after === 'Tension') return tension && TENSION_TABLE[tension.name].meaning;
  return mayReroll(task)
    ? msg('Let it stand, take a helper’s reroll, or risk rounds on Tension to try again.')
    : msg('Let it stand, or risk rounds on Tension to try again.');
}

function conflictMeaning({ loser }: Conflict, { events }: Entry, world: World): Message {
  if (CARRY.first(events))
    return rolkornOptions(world).conflictModifiers === 'sum'
      ? msg('It stays on their rolls until the conflict ends.')
      : msg('It counts on their next roll only.');
  if (loser !== undefined) return msg('The winner gets their way; the loser rolls Tension.');
  return CONFLICT_ROUND.first(events)
    ? msg('Neither gets their way, and nobody rolls Tension.')
    : msg('Each says what they want; the higher roll gets it.');
}
