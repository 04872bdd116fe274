import { assert } from 'chai';
import { answerTo } from '../../src/core/2-model/notes/answers';
import { spliced } from '../../src/core/1-languages/text';
import { checkNote } from '../../src/core/5-show/help/check-note';
import { Game, NOTE } from '../support/game';
import { ROLKORN } from '../support/sheets';

describe('Correct after a sheet was edited by hand', () => {
  const [ODA, HUSK] = ['characters/oda.yaml', 'characters/husk.yaml'];
  const game = (oda) =>
    new Game({
      'rollbook.yaml': 'games: [d20]',
      [ODA]: `name: Oda\nhealth: 9\nproficiency: 2\nstats: { str: 2, dex: 1 }\n${oda}`,
      [HUSK]: 'name: Husk\nrole: foe\nhealth: 40\nmaxHealth: 40\nac: 12\n',
    });
  const edit = (g, path, from, to) => g.write(path, g.text(path).replace(from, to));

  for (const [weapon, since] of [
    ['weapon: d8', 'weapon: d12'],
    ['weapon: d8+1', 'weapon: 2d6+3\nproficiency: 4'],
  ])
    for (const foe of ['Husk', 'Husk 1'])
      it(`keeps the dice and the armour of the time, with ${weapon} against ${foe}`, () => {
        const play = (bonus) => {
          const g = game(weapon);
          g.run(foe === 'Husk' ? 'time: rest' : 'combat: Husk x2');
          g.run(`roll: Oda (Attack, str${bonus}) vs ${foe}`, 10, 5);
          g.run(`roll: Oda (Attack, str) vs ${foe}`, 9, 7);
          return g;
        };
        const [g, meant] = [play(''), play(', +1')];
        edit(g, ODA, weapon, since);
        edit(g, HUSK, 'ac: 12', 'ac: 18');
        const { error } = g.correct(2, `roll: Oda (Attack, str, +1) vs ${foe}`, { dependents: true });
        assert.deepEqual([error, g.text()], [undefined, meant.text()]);
        assert.equal(g.text(HUSK), meant.text(HUSK).replace('ac: 12', 'ac: 18'));
        assert.include(g.text(ODA), since);
      });

  it('keeps a value that plain dice added', () => {
    const g = game('');
    g.run('roll: Oda (d20 + dex) vs 14', 12);
    edit(g, ODA, 'dex: 1', 'dex: 4');
    assert.include(g.correct(1, 'roll: Oda (d20 + dex) vs 15').record, '= 13 against 15');
  });

  it('takes a value that the correction itself gives', () => {
    const g = game('weapon: d8');
    g.run('roll: Oda (Attack, str) vs Husk', 10, 5);
    edit(g, HUSK, 'ac: 12', 'ac: 13');
    assert.include(g.correct(1, 'roll: Oda (Attack, str) vs Husk (ac 18)').record, 'against 18');
  });
});

describe('Correct of a name', () => {
  const cases = [
    ['clock: Alram (6)', 'clock: Alarm (6)', ['tick: % (+2)', 'tick: %', 'end: %'], ['Alram', 'Alarm']],
    [
      'combat: Rat x2 (health 3)',
      'combat: Bat x2 (health 3)',
      ['damage: % 2 (1)', 'adjust: (flee % 1)'],
      ['Rat', 'Bat'],
    ],
    [
      'set: Mira (item rop +3)',
      'set: Mira (item rope +3)',
      ['set: Mira (% -1)', 'set: Mira (drop %)'],
      ['rop', 'rope'],
    ],
  ];
  for (const [wrong, right, later, names] of cases)
    it(`carries later records along: ${right}`, () => {
      const [g, meant] = [wrong, right].map((first, index) => {
        const one = new Game(ROLKORN);
        for (const prompt of [first, ...later]) one.run(prompt.replace('%', names[index]));
        return one;
      });
      assert.isEmpty(g.correct(1, right, { dependents: true }).dropped);
      assert.equal(g.text(), meant.text());
    });
});

describe('a prompt', () => {
  const isAnswered = (prose, prompt) => {
    const sheets = { ...ROLKORN, 'characters/wren.yaml': 'name: Wren Ash\naliases: [Finch]' };
    const g = new Game({ ...sheets, [NOTE]: prose });
    assert.isUndefined(g.try(prompt, (count) => Array(count).fill(2), 0).error);
    return g.note.prompts.some((prompt) => answerTo(prompt, g.note, g.world.campaign));
  };

  it('does not show someone else’s roll as its own', () => {
    assert.isFalse(isAnswered('The safe `check: Mira vs 13`', 'check: Bram vs 13 "the door"'));
    assert.isFalse(isAnswered('`check: Mira vs 13`', 'check: Bram vs 13'));
    assert.isFalse(isAnswered('`check: party vs 13`', 'check: Bram vs 13'));
    assert.isFalse(isAnswered('`combat: Wolf`', 'combat: Rat x2'));
  });

  it('shows its own, however it spells the names', () => {
    for (const prompt of ['check: Finch vs 13', 'check: mira vs 13', 'check: party vs 13', 'combat: d4 Wolves'])
      assert.isTrue(isAnswered(`\`${prompt}\``, prompt), prompt);
  });

  for (const [typed, meant] of [
    ['check: Mira vs 13, helpd by Bram', 'check: Mira vs 13, helped by Bram'],
    ['check: Mira vs 13, 5 ronds', 'check: Mira vs 13, 5 rounds'],
    ['check: Mira vs 13, secert', 'check: Mira vs 13, secret'],
    ['roll: situaton', 'roll: situation'],
    ['roll: twsit', 'roll: twist'],
  ])
    it(`has a quick fix for ${typed}`, () => {
      const g = new Game({ ...ROLKORN, [NOTE]: `\`${typed}\`` });
      const [{ fixes }] = checkNote(g.note, g.world);
      assert.equal(fixes[0].splices.reduce(spliced, g.text()), `\`${meant}\``);
    });
});

describe('a step with no number', () => {
  it('goes to a task that is over only where nothing open takes it', () => {
    const g = new Game(ROLKORN);
    g.run('check: Mira vs 19, 3 rounds', 2);
    g.run('check: Bram vs 19, 1 round', 2);
    g.run('tension:', 3);
    assert.match(g.run('adjust: (rounds +1)'), /adjust: #1/);
    g.run('end: #1');
    assert.match(g.run('adjust: (rounds +1)'), /adjust: #2/);
  });
});

describe('a plain list of items', () => {
  it('counts a thing that is listed twice', () => {
    const g = new Game({ 'characters/oda.yaml': 'name: Oda\nitems: [potion, rope, potion]\n' });
    g.run('set: Oda (potion -1)');
    assert.equal(g.text('characters/oda.yaml'), 'name: Oda\nitems: [potion, rope]\n');
  });
});
