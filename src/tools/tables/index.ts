import { literal, msg } from '../../core/1-languages/message';
import type { Module } from '../../core/2-model/module/module';
import { STORIES, verbStory, type Story } from '../../core/2-model/module/story';
import { CARDS, type Cards } from '../../core/2-model/module/views';
import { ROLLED_ROWS } from '../../core/5-show/reading/page';
import { ROW, SKIPPED, TABLE_RESULT, titleRolled } from './lines';
import { tableVerb } from './roll';
import { rolledRows } from './roller';

/** The players see only a table's dice, because its name and rows may give away the GM's plans. */
const TABLE_STORY: Story = {
  verbs: [
    verbStory(tableVerb, {
      lead(action, lines) {
        const title = titleRolled(action, lines);
        return title ? literal(title) : msg('A roll on a table');
      },
      seen: 'screen',
    }),
  ],
};

const TABLE_CARDS: Cards = { starts: () => [{ label: msg('A table…'), command: 'rollOnTable' }] };

export const tables: Module = {
  verbs: [tableVerb],
  lines: [ROW, SKIPPED, TABLE_RESULT],
  hooks: [STORIES.with(TABLE_STORY), CARDS.with(TABLE_CARDS), ROLLED_ROWS.with(rolledRows)],
};
