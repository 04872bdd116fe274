import * as z from 'zod/mini';
import { asKeyword } from '../../core/1-languages/keywords';
import { msg, word } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { key } from '../../core/1-languages/schema';
import { namesOf, type Character } from '../../core/2-model/campaign/campaign';
import { line } from '../../core/2-model/module/line';
import type { Recorder } from '../../core/2-model/module/verb';
import { NAME } from '../../core/2-model/records/codecs';
import { codec } from '../../core/2-model/records/template';
import type { Effect, EffectKeys } from '../../tools/effects/effect';
import { effectHolders, effectKey, EFFECTS, effectsOf, setEffect } from '../../tools/effects/sheet';
import { readStatus } from '../../tools/effects/status';
import { knockDown } from '../../tools/health/harm';
import { DOWN_STATUSES } from '../../tools/health/sheet';
import type { Edit } from '../../tools/set/meter';
import { gamesOf } from './files';
import { findNamed, leading, sound, type DataGame, type Move, type MoveOption, type Named, type Outcome } from './game';
import { hasStatus, sourceOf } from './values';

/** What statuses add to a move, and how a game gives, sustains and ends them. */

export const INFLUENCED = line<{ kind: 'influenced'; who: string; status: string; gives: string }>({
  kind: 'influenced',
  template: '{who} is {status}, which gives {gives}',
  fields: { who: NAME, status: NAME, gives: codec(String.raw`[^"→]+`, String, String) },
  text: ({ who, status, gives }) =>
    msg('{gives}, as {name} is {status}', { gives: word(gives), name: who, status: word(status) }),
  isWorking: () => true,
  touches: ({ who, status }) => ({ reads: [effectKey(who, status)] }),
});

/** The terms that the roller's and the foe's statuses add to a move. One with `only` needs that option too. */
export function broughtTo(move: Move, who: Character, foe: Character | undefined) {
  const by = (bearer: Character, ofFoe: boolean) =>
    move.game.statuses.flatMap((status) =>
      (hasStatus(bearer, status) ? (sound(status).brings ?? []) : [])
        .filter((one) => one.ofFoe === ofFoe && findNamed([move], one.name))
        .flatMap(({ only, terms }) => terms.map((term) => ({ bearer, status: status.name, only, term }))),
    );
  return [...by(who, false), ...(foe ? by(foe, true) : [])];
}

/** Whether an option exists for statuses: it decides what some status does, or settles a roll for a status. */
export function isForStatuses({ statuses }: DataGame, option: MoveOption): boolean {
  const settles = option.total ?? option.results;
  const names = statuses
    .flatMap(({ brings = [] }) => brings)
    .flatMap(({ only, terms }) => [only ?? [], settles ? terms.map(({ name }) => name) : []].flat());
  return names.some((name) => findNamed([option], name));
}

/** The status that a text such as `concentration 10 rounds` begins with, if an action gives it to its own user. */
export function ownStatusIn(text: string, { setting }: Character) {
  const all = gamesOf(setting).flatMap(({ statuses }) => statuses.filter(({ own }) => own));
  return leading(all, text);
}

type Sustained = Effect & { while?: string };

/** The link to a sustaining status is kept with the effect, so that it holds from one session to the next. */
export const SUSTAINED: EffectKeys = {
  does: {},
  limits: { while: key(z.string(), msg('Ends when someone loses the status that sustains it: Sefa concentrating.')) },
  describe: () => ({ does: [], limits: [] }),
};

export const sustainerText = (who: Named, status: Named) => `${who.name} ${status.name}`;

/** Checks `prone` or `stunned 1 round`, and gives the step that puts it on someone. */
export function statusEdit(text: string, who: Character, sustainer?: string): Edit {
  EFFECTS.need(who, 'effects');
  const read = readStatus(text, who.setting);
  return (recorder) => {
    const effect = read(recorder);
    const sustained: Sustained = { ...effect, while: asKeyword(effect.status, DOWN_STATUSES) ? undefined : sustainer };
    setEffect(recorder, who, effect.status, sustained);
  };
}

export function endStatus(recorder: Recorder, who: Character, status: Named): void {
  const source = sourceOf(recorder.now(who), status);
  if (source !== undefined) setEffect(recorder, who, source, null);
}

/** Ends a status that someone's own action gave them, and with it every status that it sustained. */
export function endSustained(recorder: Recorder, who: Character, status: Named): void {
  if (!hasStatus(who, status)) return;
  endStatus(recorder, who, status);
  // A caster who was renamed since the spell keeps the old name as an alias.
  const sheet = recorder.world.campaign.sheets.all.find(({ path }) => path !== undefined && path === who.path);
  const links = namesOf(sheet ?? who).map((name) => sustainerText({ name }, status));
  const isSustained = (effect: Sustained) => links.some((link) => sameName(effect.while ?? '', link));
  for (const bearer of effectHolders(recorder.world))
    for (const [source, effect] of effectsOf(recorder.now(bearer)))
      if (isSustained(effect)) setEffect(recorder, bearer, source, null);
}

export function changeStatuses(recorder: Recorder, who: Character, game: DataGame, { status, clear }: Outcome): void {
  if (clear !== undefined) endStatus(recorder, who, findNamed(game.statuses, clear) ?? { name: clear });
  if (status === undefined || !recorder.keepsValues(who)) return;
  const fall = asKeyword(status, DOWN_STATUSES);
  if (fall) knockDown(recorder, who, fall);
  else statusEdit(status, who)(recorder);
}
