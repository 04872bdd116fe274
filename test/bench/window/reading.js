import { pause } from '../../../scripts/window.mjs';
import { ROLKORN } from '../../support/sheets';
import { inWindow } from '../in-window';
import { median, ratio, sessionNote, sideBySide } from '../work';

/** In the page: from the click to the frame that shows the result. Counts the blocks that were drawn for it. */
function clickToResult(round) {
  const section = [...document.querySelectorAll('section:has(li button.main)')][500 + round];
  section.scrollIntoView({ block: 'center' });
  return new Promise((resolve) => {
    let start;
    const observer = new window.MutationObserver((changes) => {
      const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
      if (!added.some((node) => node.querySelector('li button.result'))) return;
      observer.disconnect();
      window.requestAnimationFrame(() =>
        setTimeout(() => resolve({ ms: performance.now() - start, blocks: added.length })),
      );
    });
    setTimeout(() => {
      observer.observe(document.querySelector('main'), { childList: true });
      start = performance.now();
      section.querySelector('button.main').click();
    }, 1200);
  });
}

const [NOTE, TEXT] = ['sessions/1.md', sessionNote(2000)];

export const measure = (runInHost) =>
  inWindow(runInHost, { ...ROLKORN, [NOTE]: TEXT, 'bare.txt': TEXT }, async (w, ask) => {
    await ask('show', 'bare.txt');
    await ask('command', 'rollbook.openReadingViewToSide', { file: NOTE });
    const frame = await w.frameWith('main.reading button');
    const total = await frame.locator('section').count();
    const blocks = [];
    const click = async () => {
      const result = await frame.evaluate(clickToResult, blocks.length + 1);
      blocks.push(result.blocks);
      return result.ms;
    };
    const bare = async (path) => (await pause(1200), await ask('bareEdit', path, '## Scene 400\n')).ms;
    const against = (path) => sideBySide(9, click, () => bare(path));
    return [
      ratio(
        'The reading view, click to result on screen, against a bare edit and save of the note',
        await against(NOTE),
        1.5,
      ),
      ratio('The same, against a bare edit and save of its text in a `.txt` file', await against('bare.txt')),
      ['Blocks drawn again for that roll', median(blocks), 'its own', `of ${total.toLocaleString('en')}`],
    ];
  });
