import { assert } from 'chai';
import { button, chip, installed, start } from '../support/installed';
import { pause, until } from '../../scripts/window.mjs';

const NOTE = 'sessions/session-01.md';
const MIRA = 'characters/mira-vale.yaml';

// Real dice make the evening the same every time, and are tested by it too.
describe('a Rolkorn evening, from an empty folder', () => {
  const editor = installed({ settings: { 'rollbook.dice': 'physical' } });
  let w, dashboard;

  const heroPage = () => w.frameWith('main.backstory textarea');
  const mark = async (page, words, size) => {
    await page.locator('textarea').evaluate((box, own) => {
      box.focus();
      box.setSelectionRange(box.value.indexOf(own), box.value.indexOf(own) + own.length);
    }, words);
    await page.locator('h2', { hasText: words }).waitFor();
    await page.getByRole('button', { name: size, exact: true }).click();
  };

  it('goes from nothing to a first check with one’s own hero in six steps', async () => {
    w = await editor.open({});
    const steps = [
      () => w.command('Rollbook: New Campaign'),
      () => w.pick('Which game?', 'Rolkorn'),
      async () => (await heroPage()).locator('textarea').fill('Mira Vale has picked locks for years.'),
      async () => mark(await heroPage(), 'picked locks', '+2'),
      async () => button(await heroPage(), 'Make the hero').click(),
      () => w.clickLens('Check: Mira Vale · 55%'),
    ];
    for (const step of steps) await step();
    await w.type('Mira Vale: d20, +2 against 12', '9');
    await w.saved(NOTE, /#1 check: Mira Vale \(picked locks \+2\) vs 12/);
    await until(async () => /^Mira Vale fails[^|]*\|Let it stand[^|]*$/.test((await w.marks()).join('|')));
    dashboard = await w.frameWith('main.dashboard');
    await dashboard.getByLabel('Undo #1').click();
    await until(() => !w.read(NOTE).includes('#1'));
  });

  it('keeps a backstory through a closed page and a missing name', async () => {
    const begin = async () => {
      await w.command('Rollbook: New Character');
      await w.pick('New character', 'A Rolkorn hero');
      return heroPage();
    };
    const first = await begin();
    await first.locator('textarea').fill('He works the forge.');
    await mark(first, 'works the forge', '+4');
    await button(first, 'Make the hero').click();
    await first.getByRole('alert').getByText('Type a name').waitFor();
    await w.page.locator('.tab', { hasText: 'A new hero' }).click({ button: 'middle' });
    await until(() => first.isDetached());
    const page = await begin();
    await page.getByLabel('Name', { exact: true }).fill('Bram');
    await page.locator('li input').fill('smith');
    await w.page.keyboard.press('Escape');
    await w.page.keyboard.press('ControlOrMeta+Enter');
    await dashboard.locator('.member', { hasText: 'Bram' }).waitFor();
    assert.equal(
      w.read('characters/bram.yaml'),
      'name: Bram\nbackstory: He works the forge.\nbackgrounds:\n  smith: 4\nbackgroundWords:\n  smith: works the forge\n',
    );
  });

  it('rolls a Situation from its lens', async () => {
    await w.openFile('session-01.md');
    await w.clickLens('Situation');
    await w.type('d4, Situation', '2');
    await dashboard.locator('.head .badge', { hasText: 'Complications' }).waitFor();
    await until(async () => (await w.marks()).join().includes('Complications'));
  });

  it('fails at a safe from the palette, and goes through Tension by lenses', async () => {
    await w.command('Rollbook: Check (d20)');
    await w.pick('Who tries?', 'Mira Vale');
    await w.tick('What counts', 'picked locks');
    await w.asked('Against what');
    assert.include(await w.row('10').innerText(), '50%');
    await w.pick('Against what', 'Roll it');
    await w.type('d20, the difficulty', '10');
    await w.type('Mira Vale: d20, +2 against 13', '8');
    for (const [lens, asked, face] of [
      ['Roll Tension', 'd4, Tension', '3'],
      ['Try again', 'against 11', '4'],
      ['Roll Tension', 'd4, Tension', '4'],
      ['Try again', 'against 8', '6'],
    ]) {
      await w.clickLens(lens);
      await w.type(asked, face);
    }
    await w.saved(NOTE, /#6 retry: #2\n {3}d20 6 \+ 2 = 8 vs 8 → success/);
  });

  it('plays a conflict from the dashboard alone, across a reload', async () => {
    const round = async (number, first, second) => {
      await button(dashboard, `Roll round ${number} of 3`).click();
      await w.type('Bram: d20', first);
      await w.type('Mira Vale: d20', second);
    };
    const tension = async (name, face) => {
      await button(dashboard, `Roll Tension for ${name}`).click();
      await w.type(`${name}: d4`, face);
    };
    await start(dashboard, 'Conflict');
    await chip(dashboard.locator('.starts'), 'smith').click();
    await button(dashboard, 'Start the conflict').click();
    await dashboard.getByLabel('What does Bram want?').fill('keep the key');
    await round(1, '10', '9');
    await tension('Mira Vale', '4');

    await dashboard.getByLabel('What does Mira Vale want?').fill('half-typed');
    await pause(1500);
    await w.reload();
    dashboard = await w.dashboard();
    await dashboard.locator('.conflict', { hasText: 'Tension +3' }).waitFor();
    await dashboard.getByLabel('What does Mira Vale want?').fill('run');
    await chip(dashboard.locator('.conflict'), 'picked locks').click();
    await round(2, '1', '10');
    await tension('Bram', '1');
    await round(3, '10', '7');
    await w.saved(
      NOTE,
      /exchange: #7 \(smith \+4\) "keep the key" vs \(picked locks \+2\) "run"\n.*Bram d20 10 \+ 4 - 3 = 11\n.*7 \+ 2 \+ 3 = 12\n.*\n.*conflict → Mira Vale wins/,
    );
  });

  it('fails a Sanity roll, and undoes it', async () => {
    const before = [w.read(NOTE), w.read(MIRA)];
    await start(dashboard, 'Condition');
    await chip(dashboard.locator('.starts'), 'Bram').click();
    await button(dashboard, 'Roll to resist').click();
    await w.type('Mira Vale: d20', '3');
    await w.saved(MIRA, /Sanity: 1/);
    await dashboard.locator('.member', { hasText: 'Sanity 1' }).waitFor();
    await dashboard.getByLabel('Undo #13').click();
    await until(() => w.read(MIRA) === before[1]);
    assert.equal(w.read(NOTE), before[0]);
  });

  it('carries on in the next session’s note', async () => {
    await w.quickRoll('check: Bram (smith) vs 15 "the grate"');
    await w.type('Bram: d20', '2');
    await w.saved(NOTE, /the grate/);
    await w.command('Rollbook: Next Session');
    await dashboard.locator('h1', { hasText: 'session-02' }).waitFor();
    await chip(dashboard, 'Roll Tension').click();
    await w.type('Bram: d4', '3');
    await w.saved('sessions/session-02.md', /Complications[^]*the grate[^]*difficulty 18 → 16/);
    assert.isEmpty(w.violations);
  });

  it('creates a track and Caltrop heroes, within the stat limits', async () => {
    await w.command('Rollbook: New Track');
    for (const [asked, text] of [
      ['Track name', 'Dread'],
      ['worsens', 'bells'],
      ['restores', ''],
      ['Parts', '2'],
      ['stages', 'a, b, c, d, e'],
    ])
      await w.type(asked, text);
    await dashboard.locator('.member .fighter', { hasText: 'Bram' }).click();
    await dashboard.getByRole('slider', { name: 'Bram, Dread' }).locator('.cell').nth(2).click();
    await w.saved('characters/bram.yaml', /Dread: \{ boxes: 1, parts: 1 \}/);

    await w.command('Rollbook: New Character');
    await w.pick('New character', 'another game');
    await w.pick('Which game?', 'A Caltrop Core hero');
    await w.type('Name', 'Nix');
    await w.type('Upbringing', 'Dockside');
    for (const [asked, row] of [
      ['upbringing raise', 'Agile'],
      ['Class', 'Rogue'],
      ['training', 'Agile'],
      ['Recipe', 'Uglollaweed'],
    ])
      await w.pick(asked, row);
    await w.saved('characters/nix.yaml', /class: Rogue[^]*agile: 3[^]*recipe: Uglollaweed\ndoses: 3/);
    await w.command('Rollbook: New Character');
    await w.pick('New character', 'Corma');
    await w.saved('characters/corma-the-long-eared.yaml', /class: Gladiator/);
  });
});
