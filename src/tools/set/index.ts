import { ANY_VALUE } from '../../core/2-model/campaign/field';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { setFragments } from './fragments';
import { setVerb } from './set';

const SET_STORY: Story = {
  verbs: [verbStory(setVerb, { lead: () => undefined, seen: 'recap', standsOut: true })],
};

export const set: Module = {
  verbs: [setVerb],
  // Any other value on a sheet, which may be dice. Records name it by its key alone.
  fields: [{ ...ANY_VALUE, word: undefined }],
  hooks: [FRAGMENTS.with(setFragments), STORIES.with(SET_STORY)],
};
