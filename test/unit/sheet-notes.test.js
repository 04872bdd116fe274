import { assert } from 'chai';
import fc from 'fast-check';
import { itemAt } from '../../src/core/1-languages/yaml/tree';
import { emptyFolders } from '../../src/core/2-model/campaign/sheet-folders';
import { answerTo, actionOf } from '../../src/core/2-model/notes/answers';
import { action } from '../../src/core/2-model/prompts/action';
import { prepare } from '../../src/core/3-play/actions/play';
import { renamed } from '../../src/core/3-play/mending/sheet-edit';
import { everyone } from '../../src/core/3-play/scene/cast';
import { findValue } from '../../src/core/3-play/scene/values';
import { Game, t } from '../support/game';
import { VAULT } from '../support/vault';

const ODA = 'Party/Oda Brandt.md';
const vault = (more) => new Game({ ...VAULT, ...more });
const roles = (g) =>
  Object.fromEntries(
    [...g.world.campaign.sheets.all, ...g.world.campaign.bestiary.all].map(({ name, value }) => [name, value?.role]),
  );

describe('Markdown sheets', () => {
  it('are the notes with front matter in the named folders, and the statblocks anywhere', () => {
    assert.deepEqual(roles(vault()), {
      'Oda Brandt': 'player',
      'The Ferryman': 'npc',
      Newt: 'foe',
      'Pale Wisp': 'foe',
      'Wisp Queen': 'foe',
    });
    assert.deepEqual(roles(vault({ 'rollbook.yaml': '' })), { Newt: 'foe', 'Pale Wisp': 'foe', 'Wisp Queen': 'foe' });
  });

  it('take the role of the deepest folder, however it is spelled', () => {
    const g = vault({
      'rollbook.yaml': 'folders: { npcs: ./people/, foes: People\\Villains }',
      'People/Villains/Orla.md': '---\n---\n',
    });
    assert.include(roles(g), { 'The Ferryman': 'npc', Orla: 'foe' });
  });

  it('change single values in the front matter, store a maximum, and undo to the byte', () => {
    const g = vault();
    assert.include(g.run('check: Oda (ropes) vs 10', 9), '9 + 2 = 11');
    g.run('damage: Oda (2)');
    assert.equal(g.text(ODA).replace('maxHealth: 9\n', ''), VAULT[ODA].replace('"9"', '"7"'));
    assert.match(g.text(ODA), /maxHealth: 9\n[^]*---\n\n# Oda/);
    g.run('set: Oda (edge +1)');
    assert.include(g.text(ODA), 'edge: 3');
    g.undo();
    g.undo();
    assert.equal(g.text(ODA), VAULT[ODA]);
  });

  it('give way to a YAML sheet of the same name', () => {
    const g = vault({ 'characters/oda.yaml': 'name: oda brandt\nhealth: 3\n' });
    assert.include(g.run('damage: Oda (1)'), 'health 3 → 2');
    assert.equal(g.text(ODA), VAULT[ODA]);
  });

  it('go by their file and aliases too, unless that is another’s name', () => {
    const g = vault({ 'People/Odd.md': '---\naliases: Newt, Oddments\n---\n' });
    assert.deepEqual(
      ['ferryman', 'Grieve', 'Newt', 'Oddments'].map((name) => g.sheet(name).name),
      ['The Ferryman', 'The Ferryman', 'Newt', 'Odd'],
    );
  });

  it('name the file and line of a fault, and are never taken for extras', () => {
    const g = vault({
      [ODA]: '---\nedge: 2\nhp: [9\n---\n',
      'Bestiary/Eel.md': '# Eel\n\n```statblock\nname: "Marsh Eel"\nhp: 1: 2\n```\n',
    });
    g.refuses('check: Oda vs 10', /Party\/Oda Brandt.md, line \d: This is not valid YAML/);
    g.refuses('combat: Marsh Eel', /Bestiary\/Eel.md, line 5/);
    g.run('combat: Newt');
  });

  it('warn of a folder that holds no notes', () => {
    const g = vault({ 'rollbook.yaml': 'folders: { players: Party, foes: Bestiry }' });
    const faults = emptyFolders(g.files.get('rollbook.yaml'), g.world.campaign.setting, Object.keys(VAULT));
    assert.deepEqual(
      faults.map(({ suggestions }) => suggestions),
      [['Bestiary']],
    );
  });

  it('are renamed in their front matter', () => {
    const text = renamed(vault().sheet('Oda'), [], 'Oda Holt');
    assert.equal(text, VAULT[ODA].replace('\n---', '\nname: Oda Holt\naliases: [Oda Brandt]\n---'));
  });

  it('property: a change touches the front matter alone, and undoes to the byte', () => {
    const line = fc.constantFrom(
      'hp: 9',
      'xp: "3"',
      '# mine',
      '',
      'tags: [a, b]',
      'notes: |\n  one\n  two',
      'tracks:\n  Sanity: 1',
    );
    const body = fc.constantFrom('', '\nhp: 2\n', '\n---\nxp: 1\n---\n', '\n```statblock\nhp: 20\nxp: 5\n```\n');
    const step = fc.constantFrom('damage: Oda (1)', 'set: Oda (xp +2)', 'set: Oda (Sanity +1)');
    let overStatblock = 0;
    fc.assert(
      fc.property(fc.uniqueArray(line), body, fc.array(step, { minLength: 1, maxLength: 3 }), (lines, rest, steps) => {
        const text = `---\nclass: Ranger\n${lines.map((one) => `${one}\n`).join('')}---${rest}`;
        const g = new Game({ 'rollbook.yaml': VAULT['rollbook.yaml'], [ODA]: text });
        for (const prompt of steps) g.run(prompt);
        assert.isTrue(g.text(ODA).endsWith(`\n---${rest}`));
        if (rest.includes('statblock') && g.text().includes('health 20 → 19')) overStatblock++;
        for (let left = steps.length; left; left--) assert.isUndefined(g.undo().error);
        assert.equal(g.text(ODA), text);
      }),
      { seed: 7, numRuns: 200 },
    );
    assert.isAbove(overStatblock, 3);
  });
});

describe('statblocks', () => {
  it('are copied into a fight with their values, and their note stays as it is', () => {
    const g = vault();
    assert.include(g.run('combat: Newt, Pale Wisp x2, Wisp Queen'), 'Newt joins');
    assert.include(g.run('damage: Newt (3)'), 'health 40 → 37');
    assert.include(g.run('damage: Pale Wisp 2 (1)'), 'health 7 → 6');
    assert.include(g.run('damage: Wisp Queen (1)'), 'health 30 → 29');
    assert.equal(itemAt(g.foe('Newt').root, ['ac']).text, '17');
    for (const path of Object.keys(VAULT)) assert.equal(g.text(path), VAULT[path]);
  });

  it('fight without the book’s mark after their name, and crowd no list of who acts', () => {
    const g = vault({
      'Bestiary/eel-xmm.md': '---\naliases: [Eel]\n---\n```statblock\nname: Eel (XMM)\nhp: 9\nac: 14\n```\n',
    });
    g.run('combat: Eel x2');
    assert.include(g.run('damage: Eel 2 (1)'), 'Eel 2: health 9 → 8');
    assert.equal(itemAt(g.foe('Eel 1').root, ['ac']).text, '14');
    assert.deepEqual(
      everyone(g.world).map(({ name }) => name),
      ['Oda Brandt', 'Eel 1', 'Eel 2', 'The Ferryman'],
    );
    assert.include(
      prepare(action('combat'), g.world)
        .question.options()
        .map(({ label }) => t(label)),
      'Pale Wisp',
    );
  });

  it('give their six scores as modifiers, to those that build on them too', () => {
    const queen = vault().sheet('Wisp Queen');
    assert.deepEqual(
      ['str', 'dex', 'con', 'int', 'wis', 'cha'].map((name) => findValue(queen, name)),
      [-4, 4, 0, -1, 1, 0],
    );
  });

  it('may be the front matter itself, with health only described', () => {
    const text =
      '---\nstatblock: true\nhealth:\n  - name: HP\n    desc: "7; weak to fire"\n---\n```statblock\ncreature: Mite\n```\n';
    const g = vault({ 'Bestiary/Mite.md': text });
    g.run('combat: Mite');
    assert.include(g.run('damage: Mite (1)'), 'health 7 → 6');
  });

  it('are never changed, and one shown as an example is none', () => {
    const g = vault({ 'Bestiary/How.md': '````md\n```statblock\nname: Sample\n```\n````\n' });
    g.refuses('damage: Pale Wisp (1)', /Wisps.md, line \d+: Pale Wisp is a statblock/);
    assert.notProperty(roles(g), 'Sample');
  });
});

describe('values that other tools’ rolls name', () => {
  const first = (g) => actionOf(g.note.prompts[0]);
  const rolled = (text, ...faces) => {
    const g = vault({ 'note.md': text });
    return g.run(first(g), ...faces).split('\n')[0];
  };

  it('come from the note’s front matter and fields', () => {
    assert.include(rolled('---\nDEX: 3\nluck: -1\n---\n`dice: 1d20 + dex + luck`', 9), 'd20+3-1');
    assert.include(rolled('Сила:: 2\n\n[blade:: d8+1]\n\n`dice: blade * Сила`', 5), '(d8+1)*2');
    assert.include(
      rolled('---\nlevel: 2\nabilities: { str: { mod: 4 } }\n---\n[[/r (@level)d6 + @abilities.str.mod]]', 1, 2),
      '+4',
    );
    assert.include(rolled('---\nstr: 1\n---\n[[1d20+@{str}]]', 9), 'd20+1');
  });

  it('leave the prompt answered by its record', () => {
    const g = vault({ 'note.md': '---\ndex: 3\n---\nDodge `dice: 1d20 + dex`\n' });
    g.run(first(g), 9);
    assert.lengthOf(
      g.note.prompts.filter((prompt) => answerTo(prompt, g.note, g.world.campaign)),
      1,
    );
  });

  it('come from the statblock of the note that they stand in', () => {
    const text =
      '```statblock\nname: Eel\nac: 14\nstats: [8, 16, 10, 2, 10, 4]\n```\n[[/r 1d20 + @abilities.dex.mod + @attributes.ac.value]]';
    const g = vault({ 'Bestiary/Eel.md': text });
    const prompt = actionOf(g.notes.get('Bestiary/Eel.md').prompts[0]);
    assert.match(prepare(prompt, { ...g.world, path: 'Bestiary/Eel.md' }).plan.action.subject, /d20\+3\+14$/);
  });

  it('ask whose they are among those who have them, and are refused where nobody has', () => {
    const g = vault({ 'note.md': '[[/r 1d6 + @edge]] `dice: d6 + nerve`' });
    const options = prepare(first(g), g.world).question.options();
    assert.deepEqual(
      options.map(({ label }) => t(label)),
      ['Oda Brandt'],
    );
    assert.include(g.run(options[0].apply(first(g)), 3), '= 5');
    g.refuses(actionOf(g.note.prompts[1]), /a number named “nerve”/);
  });
});
