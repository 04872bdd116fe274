import { pause } from '../../../scripts/window.mjs';
import { ROLKORN } from '../../support/sheets';
import { inWindow } from '../in-window';
import { median, sessionNote } from '../work';

/** In the editor: from the record's first line on screen to the result on its fence. */
function editToMark() {
  const lines = () =>
    [...document.querySelectorAll('.view-line')].filter(({ textContent }) => /^\s*#\d+\sroll/.test(textContent));
  const marked = () =>
    lines().length &&
    [...document.querySelectorAll('.view-line')].some(
      (line) =>
        /rollbook/.test(line.textContent) &&
        [...line.querySelectorAll('span')].some((span) =>
          window.getComputedStyle(span, '::after').content.includes('2d6'),
        ),
    );
  return new Promise((resolve, reject) => {
    let edited;
    setTimeout(() => reject(new Error(edited ? 'No result was drawn.' : 'No record came into sight.')), 30_000);
    const look = () => {
      if (lines().length) edited ??= performance.now();
      if (marked()) resolve(performance.now() - edited);
      else window.requestAnimationFrame(look);
    };
    look();
  });
}

export const measure = (runInHost) =>
  inWindow(runInHost, { ...ROLKORN, 'sessions/1.md': sessionNote(2000) }, async ({ page }, ask) => {
    const times = [];
    for (let round = 0; round < 7; round++) {
      await ask('show', 'sessions/1.md', `## Scene ${100 + 20 * round}\n`, 'roll: 2d6');
      await pause(2000);
      times.push((await Promise.all([page.evaluate(editToMark), ask('command', 'rollbook.rollAtCursor')]))[0]);
    }
    const [usual, slowest] = [median(times), Math.max(...times)].map((ms) => `${ms.toFixed(0)} ms`);
    return [['The source view, edit to result on the record’s fence', usual, 'within 100 ms', `slowest ${slowest}`]];
  });
