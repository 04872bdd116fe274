import { msg, word } from '../../core/1-languages/message';
import type { Campaign, Character } from '../../core/2-model/campaign/campaign';
import { buttons, chips, form, oneOff, pickOne, row, stack, words } from '../../core/2-model/cards/build';
import type { CardField, CardForm, CardPart } from '../../core/2-model/cards/parts';
import { listed } from '../../core/2-model/cards/phrases';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith } from '../../core/2-model/prompts/action';
import { helperOptions, partyParts } from '../backgrounds/cards';
import { meterPart } from '../set/meter';
import { readableTracks } from './file';
import { trackMeter } from './meter';
import { BOXES, canRecover, partsFilled, trackDifficulty, type Track } from './rules';
import { fillOf, tracksInUse } from './sheet';

function stagesOf(who: Character, { name, stages }: Track): readonly string[] {
  return stages.slice(0, fillOf(who, name).boxes);
}

const trackPart = (who: Character, track: Track, isLive: boolean) =>
  meterPart(trackMeter(who, track, fillOf(who, track.name)), isLive);

function stageWords(who: Character, track: Track): CardPart[] {
  const stages = stagesOf(who, track);
  return stages.length ? [words(listed(stages.map(word), BOXES), 'quote')] : [];
}

function trackRow(who: Character, track: Track): CardPart {
  const fill = fillOf(who, track.name);
  const recover = {
    icon: 'heart',
    label: msg('Roll recovery: {name}, {track}', { name: who.name, track: word(track.name) }),
    action: action('recover', { who: [actorWith(who.name, track.name)] }),
  };
  const resist = {
    label: msg('vs {value}', { value: trackDifficulty(fill) }),
    hint: msg('Roll to resist'),
    action: action('resist', { who: [{ name: who.name }], targets: [{ name: track.name }] }),
  };
  return stack(
    row(...[trackPart(who, track, true), ...buttons(canRecover(fill, track) ? [recover] : []), ...chips([resist])]),
    ...stageWords(who, track),
  );
}

function resistForm(world: World, tracks: readonly Track[]): CardForm {
  const options = tracks.map(({ name }) => ({ label: word(name), adds: { targets: [{ name }] } }));
  const bonus: CardField = { ...oneOff(), into: { of: 'who', term: '', signed: true, each: true } };
  const first = row(pickOne('track', msg('Track'), options, { list: true, kept: true }), bonus);
  const label =
    options.length > 1 ? msg('Roll to resist') : msg('Roll to resist: {track}', { track: options[0]?.label ?? '' });
  return form('resist', action('resist'), [first, ...partyParts(world), helperOptions(world)], { submit: label });
}

const isMarked = (who: Character, track: Track) => partsFilled(fillOf(who, track.name), track) > 0;

export const TRACK_CARDS: Cards = {
  hero(who, { campaign }) {
    const rows = (marked: boolean) =>
      tracksInUse(campaign).flatMap((track) => (isMarked(who, track) === marked ? [trackRow(who, track)] : []));
    return { state: rows(true), more: rows(false) };
  },
  circumstances: (who, { campaign }) => tracksInUse(campaign).flatMap((track) => stagesOf(who, track)),
  starts(world) {
    const tracks = world.campaign.party.length ? tracksInUse(world.campaign) : [];
    return tracks.length ? [{ label: msg('Condition…'), opens: [resistForm(world, tracks)] }] : [];
  },
};

/** The tracks that the players know of: those that are not secret, and that some hero has a mark in. */
export function tracksSeen(campaign: Campaign): Track[] {
  return readableTracks(campaign).filter(
    (track) => !track.secret && campaign.party.some((hero) => isMarked(hero, track)),
  );
}

export const TRACK_PLAYER_CARDS: PlayerCards = {
  hero: (who, { campaign }) => ({
    // The boxes come before all the stages, so that they stand level from hero to hero.
    state: [
      ...tracksSeen(campaign).map((track) => row(trackPart(who, track, false))),
      ...tracksSeen(campaign).flatMap((track) => stageWords(who, track)),
    ],
  }),
};
