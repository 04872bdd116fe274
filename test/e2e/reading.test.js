import { readFileSync } from 'node:fs';
import { assert } from 'chai';
import axe from 'axe-core';
import { until } from '../../scripts/window.mjs';
import { installed } from '../support/installed';
import { ROLKORN } from '../support/sheets';

const NOTE = 'sessions/1.md';
const TEXT = `# The vault

Mira kneels. \`check: Mira (picked locks) vs 13\`

Inside lie \`roll: d6\` coins, as the [[lore#Late]] says.

![a map](../map.svg) ![far away](https://example.invalid/a.png) <script>document.title = 'ran'</script>

| d4 | Omen |
|---|---|
| 1-3 | crow |
| 4 | wolf |

Last line.
`;
const FILES = {
  ...ROLKORN,
  [NOTE]: TEXT,
  'lore.md': `# Lore\n\n${'Long ago.\n\n'.repeat(80)}## Late\n\nThe end.\n`,
  'map.svg': readFileSync('media/icon.svg', 'utf8'),
};

describe('reading a note', () => {
  const editor = installed({ settings: { 'rollbook.dice': 'physical' } });
  let w, page;
  const button = (text) => page.locator('button', { hasText: text }).filter({ visible: true }).first();
  const source = (text) => w.page.locator('.view-line', { hasText: text });

  it('plays a check from the page, by mouse and by keys', async () => {
    w = await editor.open(FILES, NOTE, { width: 1400, height: 1100 });
    await w.page.locator('.editor-actions [aria-label^="Open Reading View"]').click();
    page = await w.frameWith('main.reading button');
    await until(async () => (await w.page.locator('.tab').count()) === 1, 'the page to take the place of the source');
    await page.evaluate(() => (document.querySelector('h1').kept = true));
    await button('50%').click();
    await w.type(/d20/, '8');
    await page.locator('#record-1 summary', { hasText: 'fails: 8 + 2 = 10 against 13' }).waitFor();
    await page.locator('.meaning', { hasText: 'Tension to try again' }).waitFor();
    await page.locator('button.result:focus').waitFor();
    await w.page.keyboard.press('Tab');
    await w.page.keyboard.press('Enter');
    await w.type(/d4/, '3');
    await w.saved(NOTE, /#2 tension: #1/);
    await page.locator('#record-2 summary').click();
    await page.locator('#record-2 button', { hasText: 'Undo' }).click();
    await page.locator('#record-2').waitFor({ state: 'detached' });
    assert.isTrue(await page.evaluate(() => document.querySelector('h1').kept), 'the heading was drawn again');
  });

  it("marks a table's row, shows the campaign's picture alone, and passes axe", async () => {
    await button('Roll d4').click();
    await w.type(/d4/, '4');
    await page.locator('tr[aria-current]', { hasText: 'wolf' }).waitFor();
    await until(() => page.evaluate(() => document.querySelector('img[alt="a map"]').naturalWidth > 0));
    await page.locator('.missing', { hasText: 'far away' }).waitFor();
    await page.locator('p', { hasText: '<script>' }).waitFor();
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run('main'));
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    assert.deepEqual(w.violations, []);
  });

  it('goes to the source at a double click, where results show and finished records fold', async () => {
    await page.locator('p', { hasText: 'Last line' }).dblclick({ position: { x: 10, y: 10 } });
    const line = w.read(NOTE).split('\n').indexOf('Last line.') + 1;
    await w.page.locator('.statusbar', { hasText: `Ln ${line},` }).waitFor();
    await w.goToLine(1);
    await until(async () => (await w.marks()).some((mark) => /^Mira Vale fails/.test(mark)));
    await source('#2 roll').waitFor();
    await w.clickLens('Roll d6');
    await w.type(/d6/, '5');
    await source('#3 roll').waitFor();
    await source('#2 roll').waitFor({ state: 'detached' });
    assert.match((await w.marks()).join('|'), /^Mira Vale fails[^|]*\|Roll d6: 5\.\|[^|]*wolf[^|]*$/);
    await w.page.keyboard.type('It is dark.');
    await w.page.keyboard.press('ControlOrMeta+s');
    await w.saved(NOTE, /d6 5 = 5\n```\n\nIt is dark\.\n\n[^\n]/);
  });

  it('follows edits as they are typed, and a link to its heading, and keeps its place through a reload', async () => {
    await w.command('Rollbook: Open Reading View to the Side');
    page = await w.frameWith('main.reading #record-3');
    await source('Last line').click();
    await w.page.keyboard.type(' Or not.');
    await page.locator('p', { hasText: 'Last line. Or not.' }).waitFor();
    await page.locator('a', { hasText: 'lore' }).click();
    const showsHeading = async () =>
      (await w.frameWith('main.reading h2')).evaluate(
        () => window.scrollY > 0 && document.querySelector('h2').getBoundingClientRect().bottom < window.innerHeight,
      );
    await until(showsHeading);
    const lore = await w.frameWith('main.reading h2');
    await w.command('Developer: Reload Webviews');
    await until(async () => (await w.frameWith('main.reading h2')) !== lore && showsHeading());
  });
});
