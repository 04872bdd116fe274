import { msg } from '../../core/1-languages/message';
import { chips, form, required } from '../../core/2-model/cards/build';
import type { Module } from '../../core/2-model/module/module';
import { STORIES } from '../../core/2-model/module/story';
import { CARDS, type Cards } from '../../core/2-model/module/views';
import { action } from '../../core/2-model/prompts/action';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { diceGuesses } from './fragments';
import { AMOUNT, ROLLS_RESULT, SUM_RESULT, UNWRITTEN } from './lines';
import { namedValuesVerb } from './named-values';
import { rollVerb } from './roll';
import { DICE_STORY } from './story';

const USUAL_DICE = ['d4', 'd6', 'd8', 'd10', 'd12', 'd20', 'd100'];

const DICE_PARTS = [
  ...chips(USUAL_DICE.map((subject) => ({ label: subject, action: action('roll', { subject }) }))),
  required('text', msg('Dice or any prompt'), { prompt: ['', ''] }, '4d6kh3+2'),
];

const DICE_FORM = form('dice', action('roll'), DICE_PARTS, { submit: msg('Roll') });

const DICE_CARDS: Cards = { starts: () => [{ label: msg('Dice…'), opens: [DICE_FORM], stays: true }] };

export const dice: Module = {
  verbs: [namedValuesVerb, rollVerb],
  lines: [SUM_RESULT, ROLLS_RESULT, AMOUNT, UNWRITTEN],
  hooks: [STORIES.with(DICE_STORY), CARDS.with(DICE_CARDS), FRAGMENTS.with(diceGuesses)],
};
