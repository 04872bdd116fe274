import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { assert } from 'chai';
import { installed } from '../support/installed';
import { ROLKORN } from '../support/sheets';
import { until, Window } from '../../scripts/window.mjs';

describe('mishaps at the table', () => {
  const editor = installed({ settings: { 'rollbook.dice': 'players' } });
  const SESSION = 'sessions/1.md';
  const MIRA = 'characters/mira.yaml';
  let w;

  it('offers real dice again after Escape, and lets an earlier one be mended', async () => {
    w = await editor.open({ ...ROLKORN, [SESSION]: '# One\n\nA scream. `resist: party vs Sanity`\n' }, SESSION);
    await w.quickRoll('resist: party vs Sanity');
    await w.type('Bram: d20', '19');
    await w.asked('Mira Vale: d20');
    await w.page.keyboard.press('Escape');
    await w.quickRoll('resist: party vs Sanity');
    await w.asked('Bram: d20');
    assert.equal(await w.box.inputValue(), '19');
    await w.page.keyboard.press('Enter');
    await w.asked('Mira Vale: d20');
    await w.page.locator('.quick-input-left-action-bar .codicon-quick-input-back').click();
    await w.type('Bram: d20', '18');
    await w.type('Mira Vale: d20', '1');
    await w.saved(SESSION, /Bram d20 18[^]*Mira Vale d20 1 /);
  });

  it('holds “Undo the rest” to its own record, after another roll', async () => {
    await w.openFile('mira.yaml');
    await w.page.keyboard.press('ControlOrMeta+a');
    await w.page.keyboard.insertText('name: Mira Vale\ntracks: { Sanity: 5 }');
    await w.page.keyboard.press('ControlOrMeta+s');
    await w.saved(MIRA, /Sanity: 5/);
    await w.command('Rollbook: Undo');
    await w.page.locator('.notifications-toasts .monaco-button', { hasText: 'Undo the rest' }).waitFor();
    await w.quickRoll('roll: situation');
    await w.saved(SESSION, /#2 roll: situation/);
    await w.command('Notifications: Show Notifications');
    await w.page.locator('.notifications-center .monaco-button', { hasText: 'Undo the rest' }).click();
    await until(() => !w.read(SESSION).includes('#1 resist'));
    assert.include(w.read(SESSION), '#2 roll: situation');
  });

  it('has logged that refusal, with its stack', async () => {
    await w.command('Output: Show Output Channels');
    await w.box.fill('Rollbook');
    await w.row('Rollbook').click();
    await w.page.locator('.part.panel .view-lines', { hasText: /at.*web\.js/ }).waitFor();
  });

  it('corrects an older record from its hover, and plays the later ones again', async () => {
    const records =
      '#1 check: Bram vs 15\n   difficulty 15, rounds 3\n   d20 9 = 9 vs 15 → failure\n#2 tension: #1\n   d4 3 → Perseverance, difficulty 15 → 13, rounds 3 → 2';
    w = await editor.open({ ...ROLKORN, [SESSION]: `# One\n\n\`\`\`rollbook\n${records}\n\`\`\`\n` }, SESSION);
    await w.lens('Try again').waitFor();
    await w.goToLine(5);
    await w.command('Show or Focus Hover');
    await w.page.locator('.monaco-hover a', { hasText: 'Correct' }).click();
    await w.type('Correct #1', 'check: Bram vs 18');
    await w.page.locator('.notifications-toasts .monaco-button', { hasText: 'Play them again' }).click();
    await w.saved(SESSION, /d20 9 = 9 vs 18 [^]*d4 3 → Perseverance, difficulty 18 → 16/);
  });

  it('mends a mistyped name from the message that its lens gives', async () => {
    await w.goToLine(2);
    await w.page.keyboard.insertText('`resist: Brma vs Sanity`');
    await w.page.locator('.squiggly-error').first().waitFor();
    await w.clickLens('Brma');
    await w.page.locator('.monaco-button', { hasText: 'Change to “Bram”' }).click();
    await w.lens('Sanity: Bram').waitFor();
  });

  it('draws the dashboard when it is opened from the status bar, beside the player view', async () => {
    await w.command('Rollbook: Show Player View');
    await w.frameWith('main.players');
    await w.page.locator('.statusbar-item', { hasText: '1.md' }).click();
    await (await w.frameWith('main.dashboard')).getByText('Try again').first().waitFor();
  });

  it('makes a folder for a new campaign in an empty window, and opens it', async () => {
    await w.close();
    w = editor.window = await Window.open(editor.browser, editor.server.address({}), editor.scratch);
    await w.command('Rollbook: New Campaign');
    await w.pick('Which game?', 'Rolkorn');
    await w.asked('Where should the campaign go?');
    await w.row('..').waitFor();
    await w.box.fill(`${editor.scratch}/1/`);
    await w.row('characters').waitFor();
    await w.page.locator('.quick-input-widget .monaco-button', { hasText: 'OK' }).filter({ visible: true }).click();
    await w.type('Campaign name', 'The Archive');
    await w.frameWith('main.backstory textarea');
    await w.page.locator('.tab', { hasText: 'A new hero' }).click({ button: 'middle' });
    await w.page.waitForURL(/folder=.*the-archive/);
    await w.lens('Situation').waitFor({ timeout: 60_000 });
    assert.isTrue(existsSync(join(editor.scratch, '1/the-archive/rollbook.yaml')));
  });
});
