import { assert } from 'chai';
import * as vscode from 'vscode';
import { closeAll, command, Folder, NOTE } from '../support/editor';
import { ROLKORN } from '../support/sheets';

const campaign = (note, more = {}) => Folder.of({ ...ROLKORN, [NOTE]: note, ...more });
const records = (text) => text.match(/#\d+ \w+:/g) ?? [];

describe('lenses', () => {
  afterEach(closeAll);

  it('show the chance, then the next step', async () => {
    const c = await campaign('`check: Mira (picked locks) vs 13`\n\n`check: Mira vs =30`\n');
    assert.deepEqual(await c.titles(), ['Check: Mira Vale · 50%', 'Check: Mira Vale · 0%']);
    await (await c.lenses())[1].click();
    assert.match((await c.titles()).join('|'), /50%\|Again\|Roll Tension · .*Let it stand\|Undo\|Correct/);
  });

  it('resume from the files alone, drawing no die and changing no byte', async () => {
    const first = await campaign('A twist `roll: twist`\n');
    await first.run('roll: twist "A twist"', 3);
    await first.run('check: Bram vs 14', 1);
    await first.run('tension:', 3);
    const text = await first.read();
    const copy = await campaign(text);
    const titles = (await copy.titles()).join('|');
    assert.match(titles, /Fork\/Clue[^|]* \(#1\).*Try again · 45%/);
    assert.equal(await copy.read(), text);
  });

  it('keep one result through edits around the prompt', async () => {
    const c = await campaign('- [ ] Bribe the ferryman `roll: d20+2`\n');
    await (await c.lenses())[0].click();
    await c.replace('[ ] Bribe', '[x] At last, 🎲 bribe');
    assert.equal((await c.titles())[0], 'Again');
    assert.lengthOf(records(await c.read()), 1);
  });

  it('roll once on a double click, on a prompt or a step', async () => {
    const c = await campaign('`check: Mira vs =30, 9 rounds`\n');
    const twice = async (lens) => Promise.all([lens.click(), lens.click()]);
    await twice((await c.lenses())[0]);
    await twice((await c.lenses()).find(({ title }) => title.includes('Tension')));
    assert.deepEqual(records(await c.read()), ['#1 check:', '#2 tension:']);
  });

  it('put racing rolls each by its own prompt', async () => {
    const c = await campaign('A `roll: d4`\n\nB `roll: d6`\n\nC `roll: d8`\n');
    await Promise.all((await c.lenses()).map((lens) => lens.click()));
    assert.match(
      await c.read(),
      /^A .*\n\n```rollbook\n#\d roll: d4 "A"[^`]*```\n\nB .*\n\n```rollbook\n#\d roll: d6 "B"[^`]*```\n\nC .*\n\n```rollbook\n#\d roll: d8 "C"/,
    );
  });

  it('find their prompt again after an edit, or roll nothing', async () => {
    const c = await campaign('Top\n\nGo `roll: d6`\n\nGo `roll: d6`\n');
    const [first, second] = await c.lenses();
    await c.replace('Top', 'Top\n1\n2\n3\n4\n5');
    await second.click();
    assert.match(await c.read(), /Go `roll: d6`\n\nGo `roll: d6`\n\n```rollbook/);
    await c.replace('Top', 'Go `roll: d6`\n\nTop');
    assert.equal((await first.click()).code, 'changed');
  });

  it('move with their prompts as the GM types', async () => {
    const c = await Folder.of({ [NOTE]: 'Dusk.\n\n`roll: d6`\n' });
    const lines = async () => (await c.lenses()).map(({ line }) => line);
    assert.deepEqual(await lines(), [2]);
    await c.replace('Dusk', 'Dusk falls');
    assert.deepEqual(await lines(), [2]);
    await c.replace('falls', 'and\nrain');
    assert.deepEqual(await lines(), [3]);
  });

  it('tell two rolls on one line apart', async () => {
    const c = await campaign('Wolves `roll: d4`, crows `roll: d4`.\n');
    await c.run('roll: d4 "crows"', 4);
    await c.run('roll: d4 "Wolves"', 1);
    assert.includeMembers(await c.titles(), ['Wolves: Again', 'crows: 4 (#1)']);
  });

  it('stand in containers but not in fences, and leave wikilinks alone', async () => {
    const c = await campaign(
      '> [!warning]\n> - `roll: d4`\n\n- a\n  - b\n    - `roll: d6`\n\n| x |\n|-|\n| `roll: d8` |\n\n~~~\n`roll: d10`\n~~~\n\nSee [[Cellar 12]] and [[D20 house rules]], lose [[1d4]] torches.\n',
    );
    assert.deepEqual(
      (await c.titles()).map((title) => title.split(' · ')[0]),
      ['Roll d4', 'Roll d6', 'Roll d8', 'Roll 1d4'],
    );
    for (const lens of await c.lenses()) await lens.click();
    assert.match(await c.read(), /^> {3}#1[^]*^ {6}#2[^]*\|\n\n```rollbook\n#3/m);
  });

  it('record in the pinned note, and still show the result', async () => {
    const c = await campaign('', { 'prep.md': 'Safe `check: Mira vs =30`\n' });
    await c.open();
    await command('rollbook.pin');
    await (await c.lenses('prep.md'))[0].click();
    assert.match((await c.titles('prep.md')).join('|'), /fails: .* \(#1\)\|Roll Tension/);
    assert.deepEqual([records(await c.read()), records(await c.read('prep.md'))], [['#1 check:'], []]);
    const [link] = await command('vscode.executeLinkProvider', c.uri(), 1);
    assert.equal(link.target.path, c.uri('prep.md').path);
  });

  it('roll a reference note’s table into the session note', async () => {
    const table = '# Loot\n\n| d1 | Find |\n|---|---|\n| 1 | a `dice: [[Deep/More#^x]]` |\n';
    const c = await campaign('', { 'ref.md': table, 'Deep/More.md': '- key\n\n^x' });
    await (await c.lenses('ref.md'))[0].click();
    assert.include(await c.read(), 'result "a key"');
    assert.include(await c.titles('ref.md'), 'a key (#1)');
    assert.equal(await c.read('ref.md'), table);
  });

  it('roll at the cursor', async () => {
    const c = await campaign('A `roll: d4` B `roll: d6` C\n');
    (await c.open()).selection = new vscode.Selection(0, 26, 0, 26);
    assert.include((await command('rollbook.rollAtCursor')).record, 'd6 "B"');
  });
});
