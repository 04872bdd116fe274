import { assert } from 'chai';
import * as vscode from 'vscode';
import { closeAll, command, Folder, NOTE } from '../support/editor';
import { ROLKORN } from '../support/sheets';

describe('the story’s commands', () => {
  afterEach(closeAll);

  it('write the recap of a named note without asking, and never over an edited one', async () => {
    const c = await Folder.of({
      ...ROLKORN,
      [NOTE]: '# One\n\nGM prose.\n\n> [!story] They set out.\n\n## Crypt\n\n> [!story] It opens.\n\n`roll: d6`\n',
      'recaps/1.md': 'Mine',
    });
    const note = c.uri(NOTE).toString();
    const written = { ok: true, file: c.uri('recaps/1-2.md').toString(), skipped: ['Crypt'] };
    assert.deepEqual(await command('rollbook.writeRecap', { note }), written);
    assert.deepEqual(await command('rollbook.writeRecap', { note }), written);
    assert.equal(await c.read('recaps/1-2.md'), '# Recap: One\n\n**Previously…**\n\nThey set out.\n');
    assert.equal(await c.read('recaps/1.md'), 'Mine');
    assert.include(await command('rollbook.writeRecap', { note: c.uri('gone.md') }), { ok: false, code: 'no-note' });
  });

  it('give a macro the players’ screen as text, with no secret in it', async () => {
    const c = await Folder.of({
      'rollbook.yaml': 'format: 1\n',
      'characters/oda.yaml': 'name: Oda\nhealth: 20\nmaxHealth: 20\n',
      [NOTE]: '# One\n',
    });
    const note = c.uri(NOTE).toString();
    for (const text of ['damage: Oda (5), secret', 'damage: Oda (2)']) await command('rollbook.run', { text, note });
    assert.match((await command('rollbook.playerView', { note })).text, /Oda 18\/20/);
    assert.deepEqual(await command('rollbook.playerView'), await command('rollbook.playerView', { note }));
    assert.equal(await c.read('rollbook.yaml'), 'format: 2\n');
    assert.include(await command('rollbook.playerView', { note: c.uri('gone.md') }), { ok: false, code: 'no-note' });
  });

  it('turn the selection into a story line, which gets a Show lens', async () => {
    const c = await Folder.of({ ...ROLKORN, [NOTE]: 'He lies. He leaves.\n' });
    await c.open();
    vscode.window.activeTextEditor.selection = new vscode.Selection(0, 9, 0, 19);
    await command('rollbook.addStoryLine');
    assert.equal(await c.read(NOTE), 'He lies.\n\n> [!story] He leaves.\n\n');
    assert.deepEqual(await c.titles(), ['Show']);
  });
});
