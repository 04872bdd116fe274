import type { Module } from '../../core/2-model/module/module';
import { STORIES } from '../../core/2-model/module/story';
import { CARDS, PLAYER_CARDS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { SETTABLE } from '../set/meter';
import { TRACK_CARDS, TRACK_PLAYER_CARDS } from './cards';
import { STAGE, TRACK } from './field';
import { NEW_TRACK, TRACK_FILE } from './file';
import { trackFragments } from './fragments';
import { TRACK_HELP } from './help';
import { recoverVerb, RECOVERY, resistVerb } from './rolls';
import { SET_TRACK } from './set';
import { TRACK_FILLS } from './sheet';
import { TRACK_STORY } from './story';

/** Conditions that worsen box by box, such as Sanity. */
export const tracks: Module = {
  verbs: [resistVerb, recoverVerb],
  lines: [RECOVERY, STAGE],
  sheet: [TRACK_FILLS],
  fields: [TRACK],
  files: [TRACK_FILE],
  creators: [NEW_TRACK],
  help: TRACK_HELP,
  hooks: [
    FRAGMENTS.with(trackFragments),
    STORIES.with(TRACK_STORY),
    CARDS.with(TRACK_CARDS),
    PLAYER_CARDS.with(TRACK_PLAYER_CARDS),
    SETTABLE.with(SET_TRACK),
  ],
};
