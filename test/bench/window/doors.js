import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pause } from '../../../scripts/window.mjs';
import { CAMPAIGNS, FEATURES, OPENING, TONIGHT } from '../campaigns';
import { inWindow } from '../in-window';
import { median, ratio } from '../work';

/** In a frame: notes when the GM last pressed or clicked, and gives `watch`, which waits until a result is drawn. */
function listen() {
  for (const type of ['mouseup', 'keydown']) window.addEventListener(type, () => (window.gesture = Date.now()), true);
  window.watch = (selector, text) => {
    const count = () => [...document.querySelectorAll(selector)].filter((one) => one.textContent.includes(text)).length;
    const before = count();
    window.drawn = new Promise((resolve, reject) => {
      const observer = new window.MutationObserver(() => {
        if (count() <= before) return;
        observer.disconnect();
        window.requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      });
      observer.observe(document.body, { childList: true, subtree: true, attributes: true });
      setTimeout(() => reject(new Error(`Nothing was drawn as ${selector}.`)), 10_000);
    });
  };
}

/** Times every feature through every way in. `ROLLBOOK_BOOKS` names a folder of real books for the large campaign. */
export async function measure(runInHost) {
  const { ROLLBOOK_BOOKS: books } = process.env;
  const addBooks = (folder) => books && cpSync(books, join(folder, 'books'), { recursive: true });
  return [
    ...(await inWindow(runInHost, CAMPAIGNS.small(), (w, ask) => throughEveryDoor('Small', w, ask))),
    ...(await inWindow(runInHost, CAMPAIGNS.large(), (w, ask) => throughEveryDoor('Large', w, ask), addBooks)),
  ];
}

async function throughEveryDoor(size, w, ask) {
  const { page } = w;
  const note = { file: TONIGHT };
  await ask('show', TONIGHT, 'It begins');
  const dashboard = await w.dashboard();
  let number;
  for (const [text, dice] of OPENING) number = (await ask('command', 'rollbook.run', { text, dice })).value + 1;
  await Promise.all([page, dashboard].map((frame) => frame.evaluate(listen)));
  const inDashboard = [dashboard, `.head [data-number="${number}"]`, ''];
  const bench = page.locator('.statusbar-item', { hasText: 'Bench' });
  const gestureIn = (frame) => frame.evaluate(() => window.gesture);

  /** From the gesture in `frame` to the first picture with the result. The record is then undone. */
  const timed = async (frame, gesture, [view, ...sign]) => {
    await pause(600);
    await view.evaluate((given) => window.watch(...given), sign);
    await gesture();
    const ms = (await view.evaluate(() => window.drawn)) - (await gestureIn(frame));
    await pause(100);
    await ask('command', 'rollbook.undo', { number });
    return ms;
  };
  const bare = async () => {
    await ask('bind', 'bareEdit', TONIGHT, 'It begins');
    await pause(600);
    await bench.click();
    await pause(400);
    return (await ask('ended')).value - (await gestureIn(page));
  };
  const show = (name) => ask('show', TONIGHT, '## Tonight', `The ${name}. `);
  const row = (text) => page.locator('.customview-tree .monaco-list-row', { hasText: text }).first();
  let reader;

  const DOORS = {
    async lens(name) {
      await show(name);
      await pause(500);
      const line = await page.locator('.view-line', { hasText: new RegExp(`^The\\s${name}\\.`) }).boundingBox();
      const click = () => page.mouse.click(line.x + 25, line.y - 7);
      return timed(page, click, [page, '.view-line span[class*="ced-"]', '']);
    },
    async 'Quick Roll'(name, { prompt }) {
      await ask('bind', 'command', 'rollbook.quickRoll');
      await bench.click();
      await w.asked('Quick Roll');
      await w.box.fill(prompt);
      return timed(page, () => page.keyboard.press('Enter'), inDashboard);
    },
    async macro(name, { prompt }) {
      await ask('bind', 'command', 'rollbook.run', { text: prompt });
      return timed(page, () => bench.click(), inDashboard);
    },
    async dashboard(name, { dashboard: clicks }) {
      if (!clicks) return undefined;
      const steps = clicks.map((step) => {
        const [selector, text] = [step].flat();
        return () => dashboard.locator(selector).first()[text ? 'fill' : 'click'](text);
      });
      for (const step of steps.slice(0, -1)) await step();
      return timed(dashboard, steps.at(-1), inDashboard);
    },
    async tree(name, { tree: [branch, leaf, button] = [] }) {
      if (!branch) return undefined;
      const header = page.locator('.pane-header[aria-expanded="false"]', { hasText: 'Campaign' });
      if (await header.count()) {
        await header.click();
        for (const open of ['Sessions', 'Characters']) await row(open).click();
      }
      const isOpen = (await row(branch).getAttribute('aria-expanded')) === 'true';
      if (!isOpen) await row(branch).click();
      await row(leaf).hover();
      const ms = await timed(page, () => row(leaf).getByLabel(button).first().click(), inDashboard);
      await row(branch).click();
      return ms;
    },
    async page(name) {
      if (!reader) {
        await ask('command', 'rollbook.openReadingView', note);
        await (reader = await w.frameWith('main.reading button')).evaluate(listen);
      }
      const button = reader.locator('section', { hasText: `The ${name}.` }).locator('button.main');
      await button.last().evaluate((element) => element.scrollIntoView({ block: 'center' }));
      return timed(reader, () => button.last().click(), [reader, `#record-${number}`, '']);
    },
  };

  const rows = [];
  for (const [door, play] of Object.entries(DOORS)) {
    if (!new RegExp(process.env.ROLLBOOK_DOORS ?? '').test(`${size} ${door}`)) continue;
    const [times, floors] = [new Map(), []];
    for (const [name, feature] of Object.entries(FEATURES)) {
      const ms = await play(name, feature);
      if (ms === undefined) continue;
      times.set(name, ms);
      if (times.size % 4 === 1 || floors.length < 3) floors.push(await bare());
    }
    // One slow sample may be the machine's doing, so the slowest feature is played twice more.
    const [[slowest, first]] = [...times].sort(([, a], [, b]) => b - a);
    const again = () => play(slowest, FEATURES[slowest]);
    const worst = median([first, await again(), await again()]);
    if (process.env.ROLLBOOK_DOORS) console.error(door, JSON.stringify([...times]), floors);
    const cells = ratio(`${size} campaign, ${door}`, [median(times.values()), median(floors)], 1.2);
    rows.push([...cells.slice(0, -1), `${cells.at(-1)}; the slowest of ${times.size}, ${slowest}, ${worst} ms`]);
  }
  return rows;
}
