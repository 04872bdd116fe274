import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { until, Window } from '../../scripts/window.mjs';

/**
 * Gives what `work` does with a real window on these files. Its `ask` has `window-host.js` take a step, and gives that
 * step's `value` and how many `ms` it took.
 */
export async function inWindow(runInHost, files, work, prepare) {
  let rows;
  const write = async ({ first }) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(first, 'campaign', path)), { recursive: true });
      writeFileSync(join(first, 'campaign', path), text);
    }
    await prepare?.(join(first, 'campaign'));
  };
  const drive = async (page, folder) => {
    let asked = 0;
    const ask = async (...step) => {
      writeFileSync(join(folder, `ask-${++asked}`), JSON.stringify(step));
      const read = () => JSON.parse(readFileSync(join(folder, `answer-${asked}`), 'utf8'));
      const answer = await until(read, step.join(' '), 60_000);
      if (answer.error) throw new Error(answer.error);
      return answer;
    };
    rows = await work(Object.assign(new Window(), { page }), ask).catch(async (error) => {
      await page.screenshot({ path: 'out/failed-bench.png' });
      throw error;
    });
    await ask('end');
  };
  await runInHost('code-server', "export { run } from './test/bench/window-host.js';", { drive, prepare: write });
  return rows;
}
