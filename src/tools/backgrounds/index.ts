import type { Module } from '../../core/2-model/module/module';
import { STORIES } from '../../core/2-model/module/story';
import { RESUME } from '../../core/2-model/module/verb';
import { SETTABLE } from '../set/meter';
import { ATTEMPT } from './attempt';
import { HELPED_BY } from './roller';
import { BACKGROUND, BACKGROUND_HELP, BACKGROUND_WORDS, BACKGROUNDS, SET_BACKGROUND } from './sheet';
import { BACKGROUND_STORY } from './story';

/** Backgrounds, which a character adds to a d20 against a difficulty. */
export const backgrounds: Module = {
  promptOptions: { [RESUME]: [HELPED_BY] },
  lines: [ATTEMPT],
  sheet: [BACKGROUNDS, BACKGROUND_WORDS],
  fields: [BACKGROUND],
  help: BACKGROUND_HELP,
  hooks: [STORIES.with(BACKGROUND_STORY), SETTABLE.with(SET_BACKGROUND)],
};
