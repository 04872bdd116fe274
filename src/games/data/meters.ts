import { cached } from '../../core/1-languages/cached';
import { nameKey } from '../../core/1-languages/formulas/formula';
import { keyword } from '../../core/1-languages/keywords';
import { msg, word } from '../../core/1-languages/message';
import { refuse, unlessRefused } from '../../core/1-languages/problem';
import { shorten } from '../../core/1-languages/text';
import { integerIn, itemAt } from '../../core/1-languages/yaml/tree';
import type { Character } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import type { Recorder } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { refuseAt, sheetValue } from '../../core/3-play/scene/values';
import type { Lapse } from '../../tools/effects/effect';
import { dealDamage, healthMeter, untyped, watchingFall } from '../../tools/health/harm';
import type { HealthRules } from '../../tools/health/rules';
import { meterAt, setMeter, shiftMeter, type Meter, type Settable } from '../../tools/set/meter';
import { gamesOf } from './files';
import { sound, type DataGame } from './game';
import { amountOf, definitionOf, isDead, isHealth, isKeptAsHealth, numberFor, startOf, type Owned } from './values';
import { hasScores, scoreScale, writtenOn } from './written';
import { type Field } from '../../core/2-model/campaign/field';

/** The numbers that moves, `set:` and time change. */

export const metersOf = cached((setting: Setting): Owned[] => {
  const all = gamesOf(setting).flatMap((game) =>
    game.values.filter(({ kind }) => kind === 'meter').map((value) => ({ game, value })),
  );
  return all.filter(
    ({ value }, index) => all.findIndex((other) => nameKey(other.value.name) === nameKey(value.name)) === index,
  );
});

/** Refuses a value that is missing, or that is no whole number. */
export function changeable(world: World, who: Character, name: string, game: DataGame): Meter {
  const owned = definitionOf(who, name, game);
  if (owned) sound(owned.value);
  if (isKeptAsHealth(name, owned)) return healthMeter(world, who);
  const written = owned ? writtenOn(who, owned.value) : sheetValue(who, name);
  // A change to a score goes to the score, and not to the modifier that it gives.
  const valueOn = (now: Character) => {
    const item = written && itemAt(now.root, written.path);
    return item ? (integerIn(item) ?? item.text ?? '') : amountOf(now, name, game);
  };
  const [value, scored] = [valueOn(who), owned?.value.kind === 'stat' ? owned.game : undefined];
  if (!Number.isInteger(value) && !scoreScale(scored, value)) {
    const message =
      written && integerIn(written.item) !== undefined
        ? msg('This value cannot be changed alone, as the file is laid out. Write it as a plain “key: value” line.')
        : msg('“{text}” is not a whole number.', { text: shorten(written?.item.text ?? String(value), 40) });
    refuseAt(who, { ...(written?.item ?? who.root), severity: 'error', message });
  }
  // Undo finds the value by the name in the record, so that name must work without the game's file.
  const own = owned?.value.name;
  const key = written && keyword(written.name) !== keyword(own ?? '') ? written.name : (own ?? name);
  const path = written?.path ?? pathFor(key, owned);
  const scale: Field['scale'] = (held, now) => {
    const [min, max] = [owned?.value.min, owned?.value.max].map(
      (rule) => rule && owned && numberFor(now, owned.game, rule),
    );
    return { min: min ?? (owned?.value.kind === 'meter' ? 0 : undefined), max, ...scoreScale(scored, held) };
  };
  const meter = meterAt(who, { key, field: { path: () => [...path], get: valueOn, scale } }, { label: word(name) });
  return {
    ...meter,
    look: 'boxes',
    overrulable: 'both',
    write: (recorder, to) => watchingFall(recorder, who, () => meter.write(recorder, to)),
  };
}

/** Makes one of a move's changes. Health that a move takes away is damage. */
export function changeBy(
  recorder: Recorder,
  who: Character,
  name: string,
  game: DataGame,
  by: number,
  from?: Character,
): void {
  if (by < 0 && isKeptAsHealth(name, definitionOf(who, name, game)))
    dealDamage(recorder, { victim: who, parts: untyped(-by), from });
  else shiftMeter(recorder, changeable(recorder.world, recorder.now(who), name, game), by);
}

/** Where a value goes on a sheet that omits it. */
export function pathFor(name: string, owned: Owned | undefined): string[] {
  const kind = owned?.value.kind;
  return kind === 'stat' || kind === 'skill' ? [`${kind}s`, name] : [name];
}

export const SET_GAME_VALUE: Settable = {
  rank: 0,
  meter(term, who, world) {
    const owned = definitionOf(who, term.name);
    if (!owned || isKeptAsHealth(term.name, owned)) return undefined;
    // `set:` itself gives a foe a value that it lacks, since the rest of its kind take it too.
    if (who.path === undefined && !term.signed && owned.value.kind !== 'meter' && !writtenOn(who, owned.value))
      return undefined;
    if (term.signed && owned.value.kind === 'stat' && !writtenOn(who, owned.value) && hasScores(who, owned.game))
      refuse(
        'incomplete',
        msg('{name} has no score for {stat}. Give it, as in “{stat} 12”.', { name: who.name, stat: owned.value.name }),
      );
    return changeable(world, who, term.name, owned.game);
  },
  offers: (_who, { campaign }) =>
    gamesOf(campaign.setting).flatMap(({ values }) =>
      values.flatMap((value) => {
        const isStepped = metersOf(campaign.setting).some((one) => one.value === value);
        return isHealth(value.name) ? [] : { name: value.name, isStepped };
      }),
    ),
};

function hasOwnMaximum(who: Character): boolean {
  return (
    Boolean(sheetValue(who, 'max health')) ||
    /\//.test(sheetValue(who, 'health')?.item.text ?? '') ||
    Boolean(itemAt(who.root, ['health', 'max']))
  );
}

export const GAME_HEALTH: HealthRules = {
  isDown(who) {
    const { game, value } = metersOf(who.setting).find((one) => isHealth(one.value.name)) ?? {};
    const down = value?.down;
    return game && down && unlessRefused(() => numberFor(who, game, down) !== 0);
  },
  given(who) {
    const owned = metersOf(who.setting).find(({ value }) => isHealth(value.name));
    if (!owned || hasOwnMaximum(who)) return owned && {};
    const max = owned.value.max;
    return {
      start: owned.value.start && unlessRefused(() => Number(startOf(who, owned))),
      max: max && unlessRefused(() => numberFor(who, owned.game, max)),
    };
  },
};

/** A day has a rest in it. A hero whose value cannot be read is passed over, so that time goes on. */
export function refill(recorder: Recorder, lapse: Lapse): void {
  const { campaign } = recorder.world;
  const due = metersOf(campaign.setting).filter(
    ({ value }) => value.refill && (lapse === 'day' || lapse === value.refill),
  );
  for (const hero of due.length ? campaign.party.filter((hero) => !isDead(hero)) : []) {
    for (const owned of due) {
      unlessRefused(() => {
        const who = recorder.now(hero);
        const { name, start, max, refilled } = owned.value;
        const meter = changeable(recorder.world, who, name, owned.game);
        const toFull = isHealth(name) && !(start && max && !hasOwnMaximum(who));
        const usual = () => (toFull ? (meter.max ?? meter.value) : Number(startOf(who, owned)));
        setMeter(recorder, meter, refilled ? numberFor(who, owned.game, refilled) : usual());
      });
    }
  }
}
