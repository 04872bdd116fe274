import { assert } from 'chai';
import { sheetValue } from '../../src/core/3-play/scene/values';
import { dashboardSnapshot } from '../../src/core/5-show/dashboard/dashboard';
import { recordView } from '../../src/core/5-show/wording/records';
import { effectsOf } from '../../src/tools/effects/sheet';
import { healthOf, healthText, isDown } from '../../src/tools/health/sheet';
import { NOTE, t } from '../support/game';
import { Campaign, foesOn } from '../support/players';
import { printPrompt, readAction, verbFor } from '../support/rules';

const ODA = 'characters/oda.yaml';
const HUSK = 'characters/husk.yaml';
const FILES = {
  'rollbook.yaml': 'games: [d20]\n',
  [ODA]: 'name: Oda\nhp: 10/10\nweapon: d8\nto hit: 2\nstats: { str: 1, dex: 2 }\n',
  'characters/ulf.yaml': 'name: Ulf\nhp: 10/10\n',
  [HUSK]: 'name: Husk\nrole: foe\nhp: 9\nac: 18\n',
};
const game = (more = {}) => new Campaign({ ...FILES, ...more });
const valueOf = (who, name) => sheetValue(who, name)?.amount;

describe('health that nobody gave', () => {
  it('is counted upwards until the GM says that the foe is down', () => {
    const g = game();
    assert.include(g.run('combat: Ogre x2'), 'Ogre 1 joins, health unknown');
    g.run('order: d20', 20, 15, 10, 5);
    g.run('damage: Ogre 1 (4)');
    assert.include(g.run('roll: Oda (Attack, str) vs Ogre 1 (ac 10)', 15, 4), 'Ogre 1 takes 5');
    g.nextSession();
    assert.equal(t(healthText(g.foe('Ogre 1'))), 'has taken 9');
    assert.deepEqual(foesOn(g.screen()), ['Ogre 1: hurt', 'Ogre 2: unhurt']);
    assert.include(JSON.stringify(dashboardSnapshot(g.world, { problems: [] }, t)), '"name":"down"');
    g.run('set: Ogre 1 (down)');
    assert.equal(recordView(g.note.entries.at(-1), t).result, 'Ogre 1 is down');
    g.run('time: turn');
    assert.include(g.run('time: turn'), 'Ogre 2 has the turn');
    assert.include(g.run('set: Ogre 2 (dead)'), 'Ogre 2 is dead');
    assert.deepEqual(foesOn(g.screen()), ['Ogre 1: down', 'Ogre 2: down']);
    g.run('set: Ogre 1 (health +2)');
    assert.deepEqual([isDown(g.foe('Ogre 1')), healthOf(g.foe('Ogre 1')).taken], [false, 7]);
  });

  it('comes off a maximum that is given later', () => {
    const g = game();
    for (const prompt of ['combat: Ogre', 'damage: Ogre (9)', 'set: Ogre (max health 30)']) g.run(prompt);
    g.nextSession();
    assert.include(g.text(), 'Ogre joins, health 21 of 30');
    assert.include(g.run('set: Ogre (down)'), 'health 21 → 0\n   Ogre is down');
    g.refuses('set: Ogre (up)', /at 0 health/);
  });

  for (const options of ['games: [d20]', 'games: [2d6]', 'name: A'])
    it(`is never written on a sheet, with “${options}”`, () => {
      const files = { [ODA]: 'name: Oda\n', 'Foes/Bog.md': '---\nac: 12\n---\n' };
      const g = new Campaign({ ...files, 'rollbook.yaml': `${options}\nfolders: { foes: Foes }\n` });
      g.run('damage: Oda, Bog (3)');
      g.run('set: Oda (health +1)');
      assert.equal(g.text(ODA), 'name: Oda\ndamageTaken: 2\n');
      assert.notMatch(g.text('Foes/Bog.md'), /health/i);
      assert.include(g.recap(), 'Oda regains 1 health');
      g.undo(1, { dependents: true });
      for (const [path, text] of Object.entries(files)) assert.equal(g.text(path), text);
    });

  it('is the game’s own where its rules give one', () => {
    const bare = { [ODA]: 'name: Oda\n' };
    const caltrop = [
      { 'rollbook.yaml': 'caltrop: { maxStat: 3 }' },
      { 'characters/bo.yaml': 'name: Bo\nclass: Fighter' },
    ];
    for (const [files, full] of [...caltrop.map((one) => [one, 4]), [{ 'rollbook.yaml': 'games: [Ironsworn]' }, 5]]) {
      const g = new Campaign({ ...bare, ...files });
      assert.include(g.run('damage: Oda (3)'), `health ${full} → ${full - 3}`);
      g.nextSession();
      assert.include(g.run('set: Oda (health +9)'), `→ ${full}`);
    }
    assert.include(new Campaign(caltrop[1]).run('combat: Ghoul'), 'health 4 of 4');
  });

  it('keeps secret damage out of the count that the players see', () => {
    const g = game();
    for (const prompt of ['combat: Ogre', 'damage: Ogre (2)', 'damage: Ogre (70), secret', 'set: Ogre (down), secret'])
      g.run(prompt);
    assert.deepEqual(foesOn(g.screen()), ['Ogre: hurt']);
  });

  it('still reads and undoes a record that began from an old default', () => {
    const g = game({ [ODA]: 'name: Oda\nhealth: 7\nmaxHealth: 10\n' });
    const lines = ['Oda takes 3', 'Oda: max health none → 10', 'Oda: health 10 → 7', '(new on the sheet)'];
    g.write(NOTE, `\`\`\`rollbook\n#1 damage: Oda (3)\n   ${lines.join('\n   ')}\n\`\`\`\n`);
    assert.isUndefined(g.undo(1).error);
    assert.equal(g.text(ODA), 'name: Oda\n');
  });
});

describe('the foes of a fight', () => {
  it('are copies with a count of one', () => {
    const g = game();
    g.run('combat: Husk x1');
    g.run('damage: Husk (2)');
    assert.equal(g.text(HUSK), FILES[HUSK]);
    assert.equal(healthOf(g.foe('Husk')).now, 7);
  });

  it('share a value that one of their kind is given, and so do latecomers', () => {
    const g = game();
    g.run('combat: Ogre x2, Rat (weapon d4 + 1)');
    g.run('set: Ogre 1 (ac 13, weapon 2d8)');
    g.run('set: Ogre 1 (ac 11, weapon d10)');
    g.run('adjust: (add Ogre)');
    g.nextSession();
    const values = (name) => ['ac', 'weapon'].map((key) => valueOf(g.foe(name), key));
    assert.deepEqual(['Ogre 1', 'Ogre 2', 'Ogre 3', 'Rat'].map(values), [
      [11, 'd10'],
      [13, '2d8'],
      [13, '2d8'],
      [undefined, 'd4+1'],
    ]);
  });

  it('are found in an older fight, which keeps its secrecy', () => {
    const g = game();
    g.run('combat: Husk x2, secret');
    g.run('combat: Wolf');
    assert.include(g.run('damage: Husk 2 (3), Wolf (1)'), '(in #1)');
    g.run('roll: Oda (Attack, str) vs Husk 2', 2);
    assert.notInclude(g.published, 'Husk');
    assert.equal(g.undo(1).code, 'dependents');
    g.run('end: #2');
    assert.equal(healthOf(g.foe('Husk 2')).now, 6);
  });

  it('are offered to the open fight, until they are in it', () => {
    const g = game();
    const action = readAction('combat: Wolf x2 (hp 3)');
    const offered = () =>
      verbFor(action)
        .besides(action, g.world)
        .map((step) => printPrompt(step.action));
    assert.isEmpty(offered());
    g.run('combat: Husk x2');
    assert.deepEqual(offered(), ['adjust: #1 (add Wolf x2, hp 3)']);
    g.run(offered()[0]);
    assert.isEmpty(offered());
  });

  it('are refused while their original is broken, renamed or deleted, but can flee', () => {
    for (const [spoil, why] of [
      [(g) => g.write(HUSK, 'name: Husk\nac: [18\n'), /husk.yaml, line \d/],
      [(g) => g.write(HUSK, FILES[HUSK].replace('Husk', 'Shell')), /Husk \d is a copy of Husk/],
      [(g) => g.delete(HUSK), /Husk \d is a copy of Husk/],
    ]) {
      const g = game();
      g.run('combat: Husk x2');
      spoil(g);
      for (const prompt of ['roll: Oda (Attack, str) vs Husk 2', 'roll: Husk 1 (d20 + dex)', 'order: d20 + dex'])
        g.refuses(prompt, why);
      g.run('adjust: (flee Husk 1)');
      g.write(HUSK, FILES[HUSK]);
      assert.include(g.run('roll: Oda (Attack, str) vs Husk 2', 2), 'against 18');
    }
  });
});

describe('set', () => {
  it('keeps health within a lowered maximum', () => {
    const g = game();
    g.run('set: Oda (max health -5)');
    assert.include(g.text(ODA), 'hp: 5/5');
    g.undo();
    assert.equal(g.text(ODA), FILES[ODA]);
    for (const [terms, health] of [
      ['max health +2, health +99', '12/12'],
      ['health +99, max health +2', '14/14'],
      ['max health 20, health 19', '19/20'],
      ['health 30, max health 30', '30/30'],
    ]) {
      g.run(`set: Oda (${terms})`);
      assert.include(g.text(ODA), `hp: ${health}`);
    }
  });

  it('leaves another game’s sanity to the sheet', () => {
    for (const options of ['games: [d20]', 'name: A']) {
      const g = game({ [ODA]: 'name: Oda\nsanity: 60\n', 'rollbook.yaml': options });
      assert.include(g.run('set: Oda (sanity -5)'), 'Oda: sanity 60 → 55');
      assert.include(g.run('set: Oda (sanity +5)'), 'Oda: sanity 55 → 60');
      assert.equal(g.text(ODA), 'name: Oda\nsanity: 60\n');
    }
    const low = game({ [ODA]: 'name: Oda\nsanity: 3\n' });
    assert.isEmpty(low.faults(ODA));
    assert.include(low.run('set: Oda (sanity +9)'), '3 → 12');
    low.refuses('set: Ulf (Sanity +1)', /no value or track/);
  });

  it('takes dice for any amount, and stops them at a bound', () => {
    const g = game({ [ODA]: 'name: Oda\nhp: 1/10\ngold: 3\nluck: 1\n', 'tracks/rot.yaml': 'name: Rot' });
    assert.include(g.run('set: Oda (health +2d4+2)', 1, 2), '2d4 1 2 + 2 = 5\n   Oda: health 1 → 6');
    assert.include(g.run('set: Oda (health -d4+1)', 1), 'health 6 → 4');
    assert.include(g.run('set: Oda (health 2d6)', 6, 6), 'health 4 → 10');
    assert.include(g.run('set: Oda (gold -d6)', 6), 'gold 3 → 0');
    assert.include(g.run('set: Oda (Rot d8)', 8), 'Rot 0 → 5');
    assert.match(g.run('set: Oda (luck +d4, item torch +d6)', 2, 3), /luck 1 → 3\n.*item torch none → 3/);
    assert.include(g.run('set: Oda (item d4 nails)', 2), 'item nails none → 2');
    assert.match(g.run('set: Oda (gold +d6 secret)', 2), /, secret\n[^]*gold 0 → 2/);
    g.refuses('set: Oda (glod +d6)', /Did you mean “gold”/);
  });

  it('leaves dice in the name of a status or an item', () => {
    const g = game();
    assert.include(g.run('set: Oda (status inspired d6)'), '{ status: inspired d6 }');
    assert.include(g.run('set: Oda (clear inspired d6)'), '→ none');
    assert.include(g.run('set: Oda (item lucky d20 +2)'), '[[lucky d20]] none → 2');
    assert.include(g.run('set: Oda (lucky d20 -1)'), '[[lucky d20]] 2 → 1');
  });

  it('hides what says “secret” inside the brackets, and a clock or track with an empty `secret:`', () => {
    const g = game({ 'clocks.yaml': 'Doom:\n  segments: 6\n  secret:\n', 'tracks/rot.yaml': 'name: Rot\nsecret:\n' });
    assert.match(g.run('set: Oda (status cursed secret)'), /^#1 set: Oda \(status cursed\), secret\n/);
    for (const terms of ['status hexed, secret', 'status secretly marked 2 rounds', 'item idol secret', 'Rot +1'])
      g.run(`set: Oda (${terms})`);
    g.run('tick: Doom');
    assert.notMatch(g.published, /cursed|hexed|marked|idol|Rot|Doom/);
    assert.notInclude(g.run('set: Oda (status keeps a secret)'), ', secret');
  });
});

describe('a status', () => {
  /** The order is Oda, Ulf, Ogre. Gives whose turn it is at each step until the status ends. */
  function turnsUnder(turnsFirst, prompt, carriesOver) {
    const g = game();
    g.run('combat: Ogre');
    g.run('order: d20', 20, 10, 5);
    for (let turn = 0; turn < turnsFirst; turn++) g.run('time: turn');
    g.run(prompt);
    if (carriesOver) g.nextSession();
    const turns = [];
    while (effectsOf(g.sheet('Ulf')).size && turns.length < 10)
      turns.push(/(\w+) has the turn/.exec(g.run('time: turn'))[1]);
    return turns.join(' ');
  }

  it('ends at the same place in a later round', () => {
    for (const carriesOver of [false, true]) {
      assert.equal(turnsUnder(2, 'set: Ulf (status dazed 1 round)', carriesOver), 'Oda Ulf Ogre');
      assert.equal(turnsUnder(0, 'set: Ulf (status dazed 2 rounds)', carriesOver), 'Ulf Ogre Oda Ulf Ogre Oda');
      assert.equal(turnsUnder(1, 'set: Ulf (status raging 1 round)', carriesOver), 'Ogre Oda Ulf Ogre');
    }
  });

  it('that lasts until damage ends with a move’s hit, and not with its miss', () => {
    const g = game();
    g.run('combat: Husk x1');
    g.run('set: Husk (status asleep until damage)');
    g.run('roll: Oda (Attack, str) vs Husk', 2);
    assert.hasAllKeys(effectsOf(g.foe('Husk')), ['asleep']);
    g.run('roll: Oda (Attack, str) vs Husk', 19, 3);
    assert.isEmpty(effectsOf(g.foe('Husk')));
  });
});
