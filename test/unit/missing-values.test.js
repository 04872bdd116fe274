import { assert } from 'chai';
import { prepare } from '../../src/core/3-play/actions/play';
import { headlines } from '../../src/core/5-show/wording/records';
import { Game, t } from '../support/game';
import { builtInTable, emberTable, linesOf } from '../support/moves';
import { readAction } from '../support/rules';

/** Answers each question by typing, and gives the action with the questions' titles. */
function answering(game, prompt, ...answers) {
  let action = readAction(prompt);
  const asked = answers.map((answer) => {
    const { question, problem } = prepare(action, game.world);
    assert.isDefined(question, problem ? t(problem.message) : `nothing to answer with ${answer}`);
    action = question.typed.read(answer)(action);
    return t(question.title);
  });
  return { action, asked };
}

const ARMED = 'stats: { str: 3 }\nlevel: 5\nweapon: d8\nac: 16\nhealth: 20';

describe('a value that a roll needs', () => {
  it('may be a stat of a foe with no sheet, where a sheet that omits it is untrained', () => {
    const game = builtInTable('d20', ARMED);
    game.run('combat: Ogre x2');
    assert.equal(game.refuses('roll: Ogre 1 (Save, dex) vs 12', /Ogre 1’s dex/).code, 'incomplete');
    game.run(answering(game, 'roll: Ogre 1 (Save, dex) vs 12', '2').action, 4);
    assert.include(game.run('roll: Ogre 2 (Save, dex) vs 12', 4), 'd20 4 + 2 = 6');
    assert.include(game.run('roll: Oda (Save, dex) vs 12', 4), '= 4 against 12');
  });

  it('is asked for once, kept for a foe’s kind, and undone with its record', () => {
    const game = builtInTable('d20', ARMED);
    game.run('combat: Ogre x2');
    assert.equal(game.refuses('roll: Oda (Attack, str) vs Ogre 1', /Ogre 1’s ac/).code, 'incomplete');
    const { action } = answering(game, 'roll: Oda (Attack, str) vs Ogre 1', '11');
    assert.deepEqual(linesOf(game.run(action, 4)), [
      'Ogre 1: ac none → 11',
      'Ogre 2: ac none → 11',
      'd20 4 + 6 = 10 against 11 → Miss',
    ]);
    assert.deepEqual(
      headlines(game.note.entries[1]).map(({ kind }) => kind),
      ['sumResult'],
    );
    game.run('adjust: (add Ogre)');
    for (const number of [2, 3]) assert.include(game.run(`roll: Oda (Attack, str) vs Ogre ${number}`, 5, 2), '→ Hit');
    for (const number of [5, 4, 3, 2]) assert.isUndefined(game.undo(number).error);
    game.refuses('roll: Oda (Attack, str) vs Ogre 2', /Ogre 2’s ac/);
  });

  it('is a foe’s whole bonus and damage, as a stat block prints them, in the next session too', () => {
    const game = builtInTable('d20', ARMED);
    game.run('combat: Ogre');
    const { action, asked } = answering(game, 'roll: Ogre (Attack) vs Oda', '+6', '13 (2d8 + 4)');
    assert.deepEqual(asked, ['What is Ogre’s to hit?', 'What is Ogre’s weapon?']);
    assert.include(game.run(action, 10, 1, 2), 'Oda: health 20 → 13');
    game.nextSession();
    assert.include(game.run('roll: Ogre (Attack) vs Oda', 10, 1, 1), 'Oda: health 13 → 7');
  });

  it('is kept on a hero’s sheet, survives Correct, and undoes to the byte', () => {
    const game = builtInTable('d20', 'stats: { str: 3 }', 'ac: 12\nhealth: 9');
    const before = game.text('characters/oda.yaml');
    const { action, asked } = answering(game, 'roll: Oda (Attack, str) vs Ghoul', '5', 'd8');
    assert.deepEqual(asked, ['What is Oda’s level?', 'What is Oda’s weapon?']);
    assert.include(game.run(action, 5), '5 + 6 = 11 against 12 → Miss');
    assert.match(game.text('characters/oda.yaml'), /level: 5\n[^]*weapon: d8\n/);
    const corrected = game
      .text()
      .match(/#1 (.*)/)[1]
      .replace('str +3', 'str +4');
    assert.include(game.correct(1, corrected, { dice: [2] }).record, 'Ghoul: health 9 → 3');
    game.run('roll: Oda (Attack, str) vs Ghoul', 2);
    for (const number of [2, 1]) assert.isUndefined(game.undo(number).error);
    assert.equal(game.text('characters/oda.yaml'), before);
  });

  it('is not asked where the prompt has said it of a foe, while a hero’s weapon stays for one roll', () => {
    const game = builtInTable('d20', 'proficiency: 2\nac: 10\nstr: 10');
    game.run('combat: Ogre x2');
    game.run('roll: Oda (Attack, weapon d4) vs Ogre 1 (armor class 11)', 2);
    game.run('roll: Ogre 1 (Attack, to hit +6, weapon d6) vs Oda', 2);
    assert.include(game.run('roll: Ogre 2 (Attack) vs Oda', 2), '2 + 6 = 8');
    assert.include(game.run('roll: Oda (Attack, weapon d4) vs Ogre 2', 2), 'against 11');
    game.refuses('roll: Oda (Attack) vs Ogre 2', /Oda’s weapon/);
  });

  it('is health only where a formula reads it', () => {
    const game = builtInTable('Cairn', 'weapon: d6');
    game.run('combat: Ogre x2');
    game.run('damage: Ogre 1 (2)');
    const { action, asked } = answering(game, 'roll: Oda (Attack) vs Ogre 1', '4', '4');
    assert.sameMembers(asked, ['What is Ogre 1’s health?', 'What is Ogre 1’s str?']);
    assert.include(game.run(action, 1), 'Ogre 1: health 4 → 3');
    assert.include(game.run('roll: Oda (Attack) vs Ogre 2', 1), 'Ogre 2: health 6 → 5');
  });

  it('is used and kept nowhere for an extra or a statblock', () => {
    const text = '```statblock\nname: Eel\nhp: 5\n```\n';
    const game = new Game({ 'rollbook.yaml': 'games: [Cairn]\nfolders: { foes: Foes }', 'Foes/Eel.md': text });
    assert.deepEqual(linesOf(game.run(answering(game, 'roll: Eel (Save, dex)', '12').action, 12)), [
      'd20 12, total 12 → Success',
    ]);
    assert.equal(game.text('Foes/Eel.md'), text);
  });

  it('is asked for in plain dice where somebody else has it, and is otherwise a slip', () => {
    const game = new Game({ 'characters/oda.yaml': 'name: Oda\ndex: 3\n', 'characters/ulf.yaml': 'name: Ulf\n' });
    assert.include(game.run(answering(game, 'roll: party (d20 + dex)', '-1').action, 5, 5), 'total 4');
    assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\ndex: -1\n');
    assert.equal(game.refuses('roll: Ulf (d20 + luck)', /no value named/).code, 'unknown-name');
  });

  it('is asked for in any game’s file, and a wrong answer is refused', () => {
    const game = emberTable({ 'games/ember.yaml': 'stats: { grit: ask }\nmoves: { Try: { dice: d6 } }' });
    assert.throws(() => answering(game, 'roll: Ulf (Try, grit)', 'd6'), /whole number/);
    assert.include(game.run(answering(game, 'roll: Ulf (Try, grit)', '2').action, 1), 'total 3');
    assert.include(game.run('roll: Ulf (Try, grit)', 2), 'total 4');
  });
});

describe('a roll with no target', () => {
  it('has its total and no verdict', () => {
    const game = builtInTable('d20', ARMED);
    assert.deepEqual(linesOf(game.run('roll: Oda (Check, str)', 11)), ['d20 11 + 3 = 14']);
    assert.deepEqual(linesOf(game.run('roll: Oda (Attack, str)', 20)), ['d20 20 + 6 = 26']);
    assert.equal(t(game.forecast('roll: Oda (Save, str)').brief()), '4 to 23, mean 13.5');
    assert.deepEqual(linesOf(builtInTable('Fate').run('roll: Oda (Overcome, quick, invoke)', 3, 3, 3, 3)), [
      '4dF + + + +, total 6',
      'Oda: fate points 3 → 2',
    ]);
  });

  it('is a contest against someone, once the GM says what they roll with', () => {
    const game = builtInTable('d20', ARMED, 'stats: { dex: 2 }');
    game.refuses('roll: Oda (Check, str) vs Ghoul', /What does Ghoul roll with/);
    const against = (answer, ...faces) =>
      linesOf(game.run(answering(game, 'roll: Oda (Check, str) vs Ghoul', answer).action, ...faces));
    assert.match(against('acrobatics', 10, 12).join(), /total 13 against 14 → Failure$/);
    assert.match(against('-1', 10, 12).join(), /total 13 against 11 → Success$/);
    assert.deepEqual(against('14', 10), ['d20 10 + 3 = 13 against 14 → Failure']);
  });
});

describe('a hero', () => {
  it('is meant by any word of their name, unless it begins another name', () => {
    const game = new Game({ 'characters/a.yaml': 'name: Brother Odo', 'characters/b.yaml': 'name: Mira "Ash" Vale' });
    assert.include(game.run('check: Odo vs 12', 3), 'check: Brother Odo');
    assert.include(game.run('roll: ash (d20)', 3), 'Vale');
    game.write('characters/c.yaml', 'name: Old Odo');
    game.refuses('check: Odo vs 12', /could be/);
    game.write('characters/d.yaml', 'name: Odo the Lesser\nrole: npc');
    assert.include(game.run('check: Odo vs 12', 3), 'Odo the Lesser');
  });

  it('is no template, and no note of plans', () => {
    const notes = {
      Oda: 'hp: 9',
      Ulf: 'class: Ranger',
      Sefa: 'role: player',
      Bram: 'abilities: { dex: +2 }',
      Plans: 'tags: [prep]\nstatus: draft\nsession: 12\ndate: 2026-03-01\nnext: 3/1/2026',
      Blank: 'name:\nhp:\nclass: ""\nstats: { str: , dex: }',
      'New hero': 'name: "{{title}}"\nhp: 10',
      Templater: 'hp: <% tp.x %>\nclass: [{{c}',
      '_Hero template': 'hp: 10',
    };
    const files = Object.entries(notes).map(([name, front]) => [`Party/${name}.md`, `---\n${front}\n---\n`]);
    const { sheets } = new Game({ 'rollbook.yaml': 'folders: { players: Party }', ...Object.fromEntries(files) }).world
      .campaign;
    assert.sameMembers(
      sheets.all.map(({ name }) => name),
      ['Oda', 'Ulf', 'Sefa', 'Bram'],
    );
  });
});
