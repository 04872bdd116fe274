import { msg, type Message } from '../../core/1-languages/message';
import { byName, sameName } from '../../core/1-languages/names';
import { signed } from '../../core/1-languages/text';
import { buttons, oneOff, row, stack, words } from '../../core/2-model/cards/build';
import { addsActor } from '../../core/2-model/cards/draft';
import type { CardForm, CardPart } from '../../core/2-model/cards/parts';
import { isOpen } from '../../core/2-model/module/thread-kind';
import type { ThreadCard } from '../../core/2-model/module/views';
import { lastOf, type World } from '../../core/2-model/module/world';
import { action } from '../../core/2-model/prompts/action';
import { nextSteps } from '../../core/3-play/scene/threads';
import { circumstancesOf } from '../../core/5-show/dashboard/circumstances';
import { readySteps } from '../../core/5-show/dashboard/dashboard';
import { actorWithParts, bonusOf, statedParts } from '../../tools/backgrounds/roller';
import { BACKGROUNDS } from '../../tools/backgrounds/sheet';
import { CONFLICT, type Conflict } from './conflict';
import { CONFLICT_ROUND } from './conflict-lines';
import { adjustable } from './task-card';

const SIDES = [0, 1] as const;

function conflictStatus(conflict: Conflict): Message {
  const round = Math.min(conflict.rounds, conflict.played + Number(conflict.loser === undefined));
  return CONFLICT.status?.(conflict) ?? msg('Round {round} of {of}', { round, of: conflict.rounds });
}

/** A side's rounds won, name and Tension. */
function standing({ sides, tally, carried }: Conflict, index: 0 | 1): CardPart[] {
  return [
    row(words(sides[index].name, 'strong'), words(String(tally[index]), 'big', { hint: msg('Rounds won') })),
    ...(carried[index] ? [words(msg('Tension {value}', { value: signed(carried[index]) }), 'dim')] : []),
  ];
}

function faceToFace(conflict: Conflict, more: (index: 0 | 1) => CardPart[]): CardPart {
  const parts = SIDES.map((index) => stack(...standing(conflict, index), ...more(index)));
  return { kind: 'group', layout: 'columns', parts };
}

/** A conflict with nothing to click. The players get a hero's motive, and never an NPC's. */
export function shownConflict(conflict: Conflict, tellsMotive: (name: string) => boolean = () => true): ThreadCard {
  const motive = (index: 0 | 1) => {
    const { name, motive: text } = conflict.sides[index];
    return text && tellsMotive(name) ? [words(text, 'quote')] : [];
  };
  return {
    title: msg('Conflict'),
    status: conflictStatus(conflict),
    rank: 'playing',
    parts: [faceToFace(conflict, motive)],
  };
}

/**
 * The motive and backgrounds for the coming round. A bonus with no name carries over if the conflict opened with it, as
 * in `Guard (+3)`. A bonus that was added for a round is spent.
 */
function nextRound(conflict: Conflict, index: 0 | 1, world: World): CardPart[] {
  const [side, of] = [conflict.sides[index], index ? 'targets' : 'who'] as const;
  const sheet = world.campaign.sheets.exact(side.name)[0]?.value;
  const opening = statedParts(conflict.entries[0]?.action?.[of][0]).filter(({ name }) => !name);
  const lasting = opening.length ? [{ name: '', value: bonusOf(opening) }] : [];
  const stated = [...statedParts(side).filter(({ name }) => name), ...lasting];
  const own = sheet
    ? [...[...BACKGROUNDS.of(sheet)].map(([name, value]) => ({ name, value })), ...circumstancesOf(sheet, world)]
    : [];
  const options = [...stated, ...own.filter(({ name }) => !stated.some((part) => sameName(part.name, name)))]
    .sort(byName)
    .map((part) => ({
      label: part.name,
      value: signed(part.value),
      on: stated.includes(part),
      adds: addsActor(of, actorWithParts('', [part])),
    }));
  const name = msg('What does {name} want?', { name: side.name });
  return [
    {
      kind: 'field',
      id: `motive ${of}`,
      name,
      placeholder: msg('motive'),
      value: side.motive,
      into: { of, as: 'motive' },
    },
    { kind: 'options', id: of, name: msg('What counts for {name}?', { name: side.name }), pick: 'any', options },
    oneOff(msg('One-off'), of),
  ];
}

export function conflictCard(conflict: Conflict, world: World): ThreadCard {
  const shown = shownConflict(conflict);
  if (!isOpen(conflict)) return { ...shown, status: undefined };
  const steps = readySteps(nextSteps(conflict, world), world);
  const step = steps.find(({ primary }) => primary);
  const isRound = step?.action.verb === 'exchange';
  const cleared = [{ name: '', terms: [], motive: '' }];
  // One form serves for Tension too, so that a motive can be typed while the loser rolls.
  const form: CardForm = {
    kind: 'form',
    id: `round after ${conflict.entries.findLast(({ events }) => CONFLICT_ROUND.first(events))?.number ?? 0}`,
    action: action('exchange', { ref: conflict.number, who: cleared, targets: cleared }),
    follows: lastOf(conflict),
    parts: [faceToFace(conflict, (index) => nextRound(conflict, index, world))],
    submit: isRound ? step.label : undefined,
  };
  const rounds = adjustable(conflict, 'rounds', msg('Rounds'), { value: conflict.rounds }, true);
  return {
    ...shown,
    title: CONFLICT.title(conflict),
    // The one-line card offers no round, because a plain `exchange:` would repeat the last round's one-off bonus.
    step: isRound ? undefined : step,
    parts: [form, row(...buttons(steps.filter((one) => !isRound || one !== step)), rounds)],
  };
}
