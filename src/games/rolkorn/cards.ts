import { msg } from '../../core/1-languages/message';
import type { Character } from '../../core/2-model/campaign/campaign';
import { form, LABEL_FIELD, oneOff, pickOne, row, toggles, words } from '../../core/2-model/cards/build';
import type { CardField, CardForm, CardPart } from '../../core/2-model/cards/parts';
import { toneOf } from '../../core/2-model/module/line';
import { isThread } from '../../core/2-model/module/thread-kind';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action } from '../../core/2-model/prompts/action';
import { circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { heroNamed } from '../../core/5-show/players/told';
import { eventText } from '../../core/5-show/wording/records';
import { backgroundOptions, helperOptions, partyParts, rollerParts, whatCounts } from '../../tools/backgrounds/cards';
import { BACKGROUNDS } from '../../tools/backgrounds/sheet';
import { CONFLICT } from './conflict';
import { conflictCard, shownConflict } from './conflict-card';
import { DIFFICULTIES } from './difficulty';
import { GROUP_CHECK } from './group';
import { meaningOf } from './meaning';
import { rolkornOptions } from './options';
import { SITUATION, SITUATION_MEANINGS, situationIn } from './situation';
import { TASK } from './task';
import { groupCard, shownTask, taskCard } from './task-card';

function situationBadge({ scene, campaign: { rules } }: World): CardPart[] {
  const { situation } = situationIn(scene);
  if (!situation) return [];
  const event = SITUATION.of(situation);
  return [
    words(eventText(event, rules) ?? '', 'badge', { tone: toneOf(event), hint: SITUATION_MEANINGS[situation.name] }),
  ];
}

const DIFFICULTY_CHIPS = pickOne(
  'difficulty',
  msg('Difficulty'),
  DIFFICULTIES.map(([difficulty, hint]) => ({ label: String(difficulty), hint, adds: { difficulty }, plays: true })),
);

const DIFFICULTY_GUIDE = msg('Click a difficulty to roll: 10 is about even, 15 is hard. The Situation is added.');

const OWN_DIFFICULTY: CardField = { kind: 'field', id: 'number', name: msg('vs'), into: { number: 'difficulty' } };

/** The GM picks what counts, and a click on a difficulty rolls. */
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
  const rounds: CardField = {
    kind: 'field',
    id: 'rounds',
    name: msg('Rounds'),
    placeholder,
    into: { number: 'rounds' },
  };
  const parts = [
    rollerParts(world, 'who', msg('First side')),
    rollerParts(world, 'targets', msg('Second side'), 1),
    row({ ...LABEL_FIELD, name: msg('Over what?') }, rounds),
  ];
  return form('conflict', action('conflict'), parts, { submit: msg('Start the conflict') });
}

const TWIST_START = {
  label: msg('Twist'),
  hint: msg('Roll one after a key scene.'),
  action: action('roll', { subject: 'twist' }),
};

const WHEN_TO_ROLL = msg('Roll a Situation when a scene opens or changes sharply.');

const isOffered = ({ campaign }: World) => campaign.exists;

export const ROLKORN_CARDS: Cards = {
  status: situationBadge,
  thread: (thread, world) =>
    isThread(GROUP_CHECK, thread)
      ? groupCard(thread, world)
      : isThread(TASK, thread)
        ? taskCard(thread, world)
        : isThread(CONFLICT, thread)
          ? conflictCard(thread, world)
          : undefined,
  meaning: (entry, world) => (entry ? meaningOf(entry, world) : isOffered(world) ? WHEN_TO_ROLL : undefined),
  hero(who, world) {
    const isOfAnotherGame = !BACKGROUNDS.of(who).size && world.campaign.games.length > 1;
    return isOffered(world) && !isOfAnotherGame ? { rolls: [checkForm(who, world)] } : undefined;
  },
  starts: (world) =>
    isOffered(world)
      ? [
          ...(world.campaign.party.length > 1 ? [{ label: msg('Everyone…'), opens: [groupForm(world)] }] : []),
          { label: msg('Check…'), action: action('check') },
          { label: msg('Conflict…'), opens: [conflictForm(world)] },
          { label: msg('Situation'), hint: WHEN_TO_ROLL, action: action('roll', { subject: 'situation' }) },
          TWIST_START,
        ].map((button) => ({ ...button, primary: true }))
      : [],
};

export const ROLKORN_PLAYER_CARDS: PlayerCards = {
  status: situationBadge,
  thread: (thread, world) =>
    isThread(TASK, thread)
      ? shownTask(thread, world)
      : isThread(CONFLICT, thread)
        ? shownConflict(thread, (name) => heroNamed(world.campaign, name) !== undefined)
        : undefined,
};
