import { asKeyword } from '../../core/1-languages/keywords';
import { unlessRefused } from '../../core/1-languages/problem';
import { oneLine } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { SAY } from '../../core/2-model/module/line';
import { given, type Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { changesIn } from '../../core/2-model/records/change';
import type { Entry } from '../../core/2-model/records/event';
import { findCharacter } from '../../core/3-play/scene/cast';
import { EFFECT_FIELD, setEffect } from '../../tools/effects/sheet';
import { SET_STATUS } from '../../tools/effects/status';
import { knockDown } from '../../tools/health/harm';
import { DOWN_STATUSES } from '../../tools/health/sheet';
import { setMeter, type Edit } from '../../tools/set/meter';
import { gamesOf } from './files';
import { findNamed, type DataGame, type Outcome } from './game';
import { changeable, changeBy, metersOf } from './meters';
import { leading } from './payload';
import { holdsFor, numberWith, sourceOf, startOf, type Owned } from './values';
import { writtenOn } from './written';

/** What a game's file makes of a status, and of a meter that fills, empties or no longer applies. */

/** Checks `prone` or `stunned 1 round`, and gives the step that puts it on someone. */
export function statusEdit(text: string, who: Character, world: World): Edit {
  return given(SET_STATUS.edit?.({ name: `status ${text}` }, who, world, []));
}

export function changeStatuses(recorder: Recorder, who: Character, game: DataGame, { status, clear }: Outcome): void {
  const ended =
    clear === undefined ? undefined : sourceOf(recorder.now(who), findNamed(game.statuses, clear) ?? { name: clear });
  if (ended !== undefined) setEffect(recorder, who, ended, null);
  if (status === undefined || !recorder.keepsValues(who)) return;
  const fall = asKeyword(status, DOWN_STATUSES);
  if (fall) knockDown(recorder, who, fall);
  else statusEdit(status, recorder.now(who), recorder.world)(recorder);
}

/** An outcome that follows from no roll. Its amounts are worked out for `before`, with the names in `names`. */
export function befall(recorder: Recorder, before: Character, game: DataGame, outcome: Outcome, names = {}): void {
  if (outcome.say) recorder.note(SAY.of({ text: oneLine(outcome.say) }));
  // The dice are down by now, so a value that cannot be read or changed is passed over.
  for (const { name, amount } of outcome.change)
    unlessRefused(() => changeBy(recorder, before, name, game, numberWith(before, game, amount, names)));
  unlessRefused(() => changeStatuses(recorder, before, game, outcome));
}

/** Ends a status that someone's own action gave them, and with it the statuses which that action gave to others. */
export function endSustained(recorder: Recorder, who: Character, text: string): void {
  const { world } = recorder;
  const status = leading(
    gamesOf(who.setting).flatMap(({ statuses }) => statuses),
    text,
  )?.one;
  const source = status && sourceOf(who, status);
  if (source === undefined) return;
  const gains = ({ events }: Entry) =>
    changesIn(events).filter(({ field, after }) => field === EFFECT_FIELD.word && after !== null);
  const began = world.scene.entries.findLast((entry) =>
    gains(entry).some((one) => one.who === who.name && one.key === source && one.before === null),
  );
  setEffect(recorder, who, source, null);
  for (const { who: name, key } of began?.action?.verb === 'roll' ? gains(began) : []) {
    const bearer = asKeyword(key, DOWN_STATUSES) ? undefined : unlessRefused(() => findCharacter(world, name));
    if (bearer) unlessRefused(() => setEffect(recorder, bearer, key, null));
  }
}

/** One meter's outcome may fill another, as stress does trauma, but a file cannot make that go on for ever. */
const MOST_STEPS = 4;

/** Runs after every action, for everyone whom it changed. */
export function settle(recorder: Recorder): void {
  const { setting } = recorder.world.campaign;
  for (const first of recorder.touched.filter((who) => who.setting === setting && gamesOf(setting).length)) {
    let before = first;
    for (let step = 0; step < MOST_STEPS && before !== recorder.now(first); step++) {
      const now = recorder.now(first);
      for (const owned of metersOf(setting)) reachBound(recorder, before, now, owned);
      before = now;
    }
    for (const game of gamesOf(setting)) endLapsed(recorder, first, game);
  }
}

function reachBound(recorder: Recorder, before: Character, now: Character, { game, value }: Owned): void {
  if (!value.full && !value.empty) return;
  const [was, meter] = [before, now].map((who) =>
    unlessRefused(() => changeable(recorder.world, who, value.name, game)),
  );
  if (!was || !meter) return;
  if (value.full && meter.value > was.value && meter.value >= (meter.max ?? Infinity))
    befall(recorder, now, game, value.full);
  if (value.empty && meter.value < was.value && meter.value <= (meter.min ?? 0))
    befall(recorder, now, game, value.empty);
}

function endLapsed(recorder: Recorder, who: Character, game: DataGame): void {
  for (const status of game.statuses) {
    const source = status.while && sourceOf(recorder.now(who), status);
    if (source !== undefined && !holdsFor(recorder.now(who), game, status.while))
      setEffect(recorder, who, source, null);
  }
  for (const status of game.statuses)
    if (status.own && sourceOf(recorder.now(who), status) === undefined) endSustained(recorder, who, status.name);
  for (const value of game.values) {
    const now = recorder.now(who);
    if (value.while && writtenOn(now, value) && !holdsFor(now, game, value.while))
      unlessRefused(() =>
        setMeter(recorder, changeable(recorder.world, now, value.name, game), Number(startOf(now, { game, value }))),
      );
  }
}
