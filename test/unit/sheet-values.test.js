import { assert } from 'chai';
import { Game } from '../support/game';
import { builtInTable, emberTable, linesOf } from '../support/moves';

/** What a d20 move adds for these terms, as its record states it. */
const added = (sheet, terms = 'Check, str') =>
  /, (.*)\) vs/.exec(builtInTable('d20', sheet).run(`roll: Oda (${terms}) vs 10`, 10))[1];

describe('a stat as people write it', () => {
  const THREE = [
    'stats: { str: 3 }',
    'stats: { str: +3, dex: 14 }',
    'stats: { str: 16 (+3) }',
    'str: +3 (16)',
    'str: 16/+3',
    'stats: { str: 16, dex: 14 }',
    'stats: { str: 17, dex: 0 }',
    'Strength: 3',
    'STR: 16',
    'Сила: 16',
    'abilities: { strength: 16 }',
    'stats: [16, 12, 16, 7, 11, 10]',
    'stats: [3, 1, 2, 0, 1, -1]',
    'stats: 16 (+3), 12 (+1), 16 (+3), 7 (-2), 11 (+0), 10 (+0)',
    'saves: { str: 5 }\nabilities: { str: 3 }',
  ];
  for (const sheet of THREE)
    it(`is +3 in ${sheet}`, () => {
      assert.equal(added(sheet), 'str +3');
      assert.include(builtInTable('d20', sheet).run('roll: Oda (d20 + strength)', 10), '= 13');
    });

  it('is told by the other stats where its size does not tell', () => {
    assert.equal(added('stats: { str: 8, dex: 14 }'), 'str -1');
    assert.equal(added('stats: { str: 8, dex: -1 }'), 'str +8');
    assert.equal(added('stats: { str: 10 }'), 'str +0');
    assert.equal(added('stats: [2, 15, 8, 2, 12, 4]'), 'str -4');
  });

  it('is refused with its line and both fixes where nothing tells', () => {
    for (const sheet of ['stats: { str: 8 }', 'stats: { str: 8, dex: 16, con: 0 }']) {
      const game = builtInTable('d20', sheet);
      game.refuses('roll: Oda (Check, str) vs 10', /oda.yaml, line 2: .*“\+8” or “8 \(-1\)”/);
      assert.deepEqual(game.faults('characters/oda.yaml')[0].suggestions, ['+8', '8 (-1)']);
    }
  });

  it('is refused with its line where it cannot be read, and never has the default', () => {
    for (const sheet of [
      'str: high',
      'str: { score: 16 }',
      'stats: [16, 12]',
      'stats: { stre: 3 }',
      'stats: { Strenght: 3 }',
    ])
      builtInTable('d20', sheet).refuses('roll: Oda (Check, str) vs 10', /oda.yaml, line 2/);
    builtInTable('d20', '', 'ac: high').refuses(
      'roll: Oda (Attack, weapon d6, to hit 2) vs Ghoul',
      /ghoul.yaml, line 3/,
    );
  });

  it('is the score in a game that rolls under it, and the modifier for plain dice', () => {
    assert.include(builtInTable('Cairn', 'Strength: 16 (+3)').run('roll: Oda (Save, str)', 16), 'Success');
    assert.include(builtInTable('Cairn', 'stats: [9, 14, 8]').run('roll: Oda (Save, dex)', 14), 'Success');
    assert.include(builtInTable('', 'str: 16 (+3)').run('roll: Oda (d20 + str)', 10), '= 13');
  });

  it('moves the modifier that is written beside its score', () => {
    const game = builtInTable('d20', 'stats: { str: 16 (+3), dex: +2 (14), con: "8/−1", wis: 12 (+3) }');
    const before = game.sheet('Oda').text;
    assert.include(game.run('set: Oda (str +2, dex 9, con -1, wis +2)'), 'Oda: str 16 (+3) → 18 (+4)');
    assert.include(game.sheet('Oda').text, '{ str: 18 (+4), dex: -1 (9), con: "7/-2", wis: 14 (+4) }');
    game.undo();
    assert.equal(game.sheet('Oda').text, before);
  });

  it('changes where it stands, as a score, and undoes to the byte', () => {
    const game = builtInTable('d20', 'stats: { Strength: 17 }');
    assert.deepEqual(linesOf(game.run('set: Oda (str +1)')), ['Oda: Strength 17 → 18']);
    assert.include(game.run('roll: Oda (Check, Сила) vs 10', 1), 'str +4');
    game.undo(1);
    assert.equal(game.text('characters/oda.yaml'), 'name: Oda\nstats: { Strength: 17 }\n');
    builtInTable('d20', 'stats: [16, 12, 16, 7, 11, 10]').refuses('set: Oda (str +1)', /line 2.*key: value/);
  });

  it('is a modifier in a statblock that gives signs', () => {
    const game = new Game({
      'rollbook.yaml': 'games: [d20]\nfolders: { foes: Foes }',
      'Foes/Eel.md': '```statblock\nname: Eel\nhp: 5\nStats: [+0, +1, +1, -1, -1, -2]\n```\n',
    });
    game.run('combat: Eel');
    assert.include(game.run('roll: Eel (Check, dex) vs 10', 1), 'dex +1');
  });

  it('follows any game’s own names and scores', () => {
    const game = emberTable({
      'games/ember.yaml':
        'stats: { grit: 0 }\nscores: { modifier: floor(score / 3) - 2, either: [3, 4] }\nskills: { climb: grit }\n' +
        'moves: { Try: { dice: 2d6 } }\nnames: { grit: [Endurance], Try: [Versuch], tyr: [x] }',
      'characters/ulf.yaml': 'name: Ulf\nEndurance: 12',
    });
    assert.include(game.run('roll: Ulf (versuch, climb)', 1, 1), '(Try, climb +2)');
    assert.deepEqual(
      game.faults('games/ember.yaml').map(({ at }) => at),
      ['tyr'],
    );
  });
});

describe('a skill or a save', () => {
  it('is the sheet’s own number, or else its stat', () => {
    assert.equal(added('dex: 2\nskills: { stealth: 5 }', 'Check, stealth'), 'stealth +5');
    assert.equal(added('dex: 2', 'Check, скрытность'), 'stealth +2');
    assert.equal(added('int: 1\nreligion: Pelor', 'Check, religion'), 'religion +1');
    assert.equal(added('dex: 2\nsaves: { dex: 5 }', 'Save, dex'), 'dex +5');
    assert.equal(added('dex: 2\nsaves: [{ Dexterity: 5 }]', 'saving throw, dex'), 'dex +5');
    assert.equal(added('dex: 2\nsaves: { dex: 5 }', 'Check, dex'), 'dex +2');
  });

  it('adds training where a list names it', () => {
    const sheet = 'dex: 2\nproficiency: 3\nskills: [Stealth]\nsaves: dex, int';
    assert.equal(added(sheet, 'Check, stealth'), 'stealth +5');
    assert.equal(added(sheet, 'Check, acrobatics'), 'acrobatics +2');
    assert.equal(added(sheet, 'Save, dex'), 'dex +5');
  });
});
