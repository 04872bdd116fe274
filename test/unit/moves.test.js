import { assert } from 'chai';
import { randomDice } from '../../src/core/1-languages/dice/dice';
import { orRefusal } from '../../src/core/1-languages/problem';
import { oddsOf, prepare } from '../../src/core/3-play/actions/play';
import { recordView } from '../../src/core/5-show/wording/records';
import { Game, t } from '../support/game';
import { chancesFor, emberTable, linesOf, ODA } from '../support/moves';
import { printPrompt, readAction } from '../support/rules';

const close = (actual, expected) => {
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  for (const name in expected) assert.closeTo(actual[name], expected[name], 1e-12, name);
};

describe('a move', () => {
  it('records its sum, its result, its words and its change', () => {
    const game = emberTable();
    assert.equal(
      game.run('roll: oda (face danger, EDGE, rope +1) "the ford"', 2, 3),
      [
        '#1 roll: Oda Brandt (Face Danger, edge +2, rope +1) "the ford"',
        '   2d6 2 3 + 3 = 8 → Weak hit',
        '   "It costs you."',
        '   Oda Brandt: stress 2 → 3',
        '   (label as typed)',
      ].join('\n'),
    );
    assert.equal(game.text('characters/oda.yaml'), ODA.replace('stress: 2', 'stress: 3'));
  });

  it('takes a number in the place of a sheet’s, several values, and dice as a bonus', () => {
    const game = emberTable();
    const first = (prompt, ...faces) => linesOf(game.run(prompt, ...faces))[0];
    assert.equal(first('roll: Oda (Face Danger, edge +5)', 2, 3), '2d6 2 3 + 5 = 10 → Strong hit');
    assert.equal(first('roll: Oda (Face Danger, wits, animal_lore, -1)', 2, 3), '2d6 2 3 + 3 = 8 → Weak hit');
    assert.equal(first('roll: Oda (Face Danger, bless d4)', 2, 3, 4), '2d6 2 3; d4 4 as bonus, total 9 → Weak hit');
    assert.equal(first('roll: Oda (Face Danger +2, edge)', 2, 3), '2d6 2 3 + 4 = 9 → Weak hit');
  });

  it('rolls damage only on a hit, against a copy in a fight', () => {
    const game = emberTable();
    game.run('combat: Ghoul x2');
    assert.deepEqual(linesOf(game.run('roll: Oda (Strike, iron) vs Ghoul 2', 11)), [
      'd20 11 + 1 = 12 against 13 → Miss',
    ]);
    assert.deepEqual(linesOf(game.run('roll: Oda (Strike, iron, weapon d8, advantage) vs Ghoul 2', 3, 12, 4)), [
      '2d20 3 12 keeping 12, total 13 against 13 → Hit',
      'rolled d8 4 as weapon for health -5',
      'Ghoul 2 takes 5',
      'Ghoul 2: health 6 → 1',
    ]);
    assert.includeMembers(linesOf(game.run('roll: Oda (Strike, weapon axe) vs Ghoul 2', 20, 1)), [
      'Ghoul 2: health 1 → 0',
      'Ghoul 2 is down',
    ]);
    assert.include(game.text('characters/ghoul.yaml'), 'health: 6');
  });

  it('reads a foe’s values from the prompt that brought it in, or from its own', () => {
    const game = emberTable();
    game.run('combat: Ogre (health 30, guard 11)');
    assert.include(game.run('roll: Oda (Strike) vs Ogre', 11, 6), 'Ogre: health 30 → 23');
    assert.include(game.run('roll: Oda (Strike) vs Sentry (guard 4)', 3), 'against 4 → Miss');
  });

  it('tells the damage where there is only a number to beat', () => {
    assert.deepEqual(linesOf(emberTable().run('roll: Oda (Strike, iron) vs 14', 13, 2)), [
      'd20 13 + 1 = 14 against 14 → Hit',
      'rolled d6 2 as weapon for health -3',
    ]);
  });

  it('rolls no dice for a count of zero or less', () => {
    assert.deepEqual(linesOf(emberTable().run('roll: Ulf (Sneak, wits, -1)')), ['no dice, total 0 → Failure']);
  });

  it('draws named rolls in order', () => {
    assert.deepEqual(linesOf(emberTable().run('roll: Oda (Delve, edge)', 4, 3, 9)), [
      'd6 4 as action; 2d10 3 9 as challenge, total 6 → Weak hit',
    ]);
  });

  it('is one record for several, and Correct leaves each their dice', () => {
    const game = emberTable();
    const record = game.run('roll: party (Face Danger, wits)', 6, 6, 1, 1);
    assert.equal(record, emberTable().run('roll: Oda, Ulf (Face Danger, wits)', 6, 6, 1, 1));
    assert.deepEqual(linesOf(record), [
      'Oda Brandt 2d6 6 6 + 1 = 13 → Strong hit',
      'Ulf 2d6 1 1 = 2 → Miss',
      'Ulf: stress 0 → 2',
    ]);
    assert.isUndefined(game.correct(1, 'roll: Ulf, Oda (Face Danger, edge)').error);
    assert.include(game.text(), 'Oda Brandt 2d6 6 6 + 2 = 14');
  });

  it('reads and undoes to the byte once its game has gone', () => {
    const game = emberTable();
    game.run('roll: party (Face Danger)', 1, 1, 1, 1);
    game.run('roll: Oda (Strike, advantage) vs Ghoul', 20, 1, 2);
    game.delete('games/ember.yaml');
    assert.deepEqual(
      game.note.entries.map((entry) => [Boolean(entry.faulty), recordView(entry, t).tone]),
      [
        [false, 'bad'],
        [false, 'good'],
      ],
    );
    for (const number of [2, 1]) assert.isUndefined(game.undo(number).error);
    for (const name of ['oda', 'ulf', 'ghoul'])
      assert.equal(game.text(`characters/${name}.yaml`), emberTable().text(`characters/${name}.yaml`));
  });

  it('keeps results in the file’s order, with their tone and any name', () => {
    const game = emberTable({
      'games/x.yaml':
        'moves:\n  Luck:\n    dice: d6\n    results:\n      6: total >= 6\n      "a → b // c": { when: total >= 3, tone: mixed }\n      1: total >= 2\n',
    });
    assert.deepEqual(
      oddsOf(readAction('roll: Oda (Luck)'), game.world).map(({ name }) => name),
      ['6', 'a → b // c', '1', 'no result'],
    );
    assert.deepEqual(
      [6, 3, 1].map((face) => linesOf(game.run('roll: Oda (Luck)', face))[0]),
      ['d6 6 = 6 → 6', 'd6 3 = 3 (mixed) → "a → b // c"', 'd6 1, total 1'],
    );
    assert.deepEqual(
      game.note.entries.map((entry) => recordView(entry, t).tone),
      ['plain', 'mixed', 'plain'],
    );
  });

  it('takes a result’s tone from Russian words too', () => {
    const results = '{ Успех: total > 3, Частичный успех: total > 2, Неудача: total > 1, Провал: }';
    const game = emberTable({ 'games/x.yaml': `moves:\n  Try: { dice: d4, results: ${results} }\n` });
    for (const face of [4, 3, 2, 1]) game.run('roll: Oda (Try)', face);
    assert.deepEqual(
      game.note.entries.map((entry) => recordView(entry, t).tone),
      ['good', 'mixed', 'bad', 'bad'],
    );
  });

  it('needs its game’s name where two games share it', () => {
    const game = emberTable({ 'x.game.yaml': 'name: Ash\nmoves:\n  Strike: { dice: d4 }\n' });
    assert.equal(game.refuses('roll: Oda (Strike) vs 3', /Ember\/Strike/).code, 'ambiguous-name');
    assert.include(game.run('roll: Oda (ash/strike)', 3), '(Ash/Strike)');
  });

  it('is refused before any die where something is wrong', () => {
    const game = emberTable({ 'characters/bo.yaml': 'name: Bo\nstats: { edge: lots }\nstress: 2/9\n' });
    game.refuses('roll: Oda (Face Dangr)', /Did you mean “Face Danger”/);
    game.refuses('roll: Oda (Face Danger, egde)', /Did you mean “edge”/);
    game.refuses('roll: Odaa (Face Danger, edge)', /Did you mean “Oda Brandt”/);
    game.refuses('roll: Sefa (Fireball) vs Oda', /no sheet or foe named “Sefa”/);
    game.refuses('roll: Guard (Face Dangr, +2)', /Did you mean “Face Danger”/);
    game.refuses('roll: Oda (Strike) vs Nobody', /no sheet or foe/);
    game.refuses('roll: Oda (Attack)', /a move of d20/);
    game.refuses('roll: Oda (Sneak, axe)', /must be a number/);
    game.refuses('roll: Oda (Sneak, +5000)', /limit/);
    game.refuses('roll: Bo (Delve, edge)', /bo.yaml, line 2/);
    game.refuses('roll: Bo (Face Danger)', /bo.yaml, line 3/);
    assert.include(game.run('roll: Bo (Delve, wits)', 1, 1, 1), 'Miss');
    assert.include(game.run('roll: Guard (Face Danger, +2)', 1, 1), '   stress +2, on no sheet');
  });

  it('asks only for what is missing', () => {
    const asked = (text, ...picks) => {
      const { world } = emberTable();
      let action = readAction(text);
      for (const pick of picks) {
        const { question } = prepare(action, world, { asks: true });
        action = question
          .options()
          .find(({ label }) => t(label) === pick)
          .apply(question.start?.(action) ?? action);
      }
      return printPrompt(prepare(action, world, { asks: true }).plan.action);
    };
    assert.equal(
      asked('roll: (Face Danger)', 'Oda Brandt', 'stealth +5'),
      'roll: Oda Brandt (Face Danger, stealth +5)',
    );
    assert.equal(asked('roll: Face Danger', 'Ulf', 'No stat'), 'roll: Ulf (Face Danger, +0)');
    assert.equal(
      asked('roll: Oda', 'Strike', 'Ghoul', 'advantage', 'iron +1'),
      'roll: Oda Brandt (Strike, advantage, iron +1) vs Ghoul',
    );
    assert.equal(asked('roll: Oda (Sneak, wits)'), 'roll: Oda Brandt (Sneak, wits +1)');
  });

  it('has exact odds, on its lens too', () => {
    const game = emberTable();
    close(chancesFor(game, 'roll: Oda (Face Danger, wits)'), {
      'Strong hit': 10 / 36,
      'Weak hit': 16 / 36,
      Miss: 10 / 36,
    });
    close(chancesFor(game, 'roll: Oda (Sneak, edge)'), { Critical: 1 / 36, Success: 26 / 36, Failure: 9 / 36 });
    close(chancesFor(game, 'roll: Oda (Strike, advantage) vs 30'), { Hit: 39 / 400, Miss: 361 / 400 });
    close(chancesFor(game, 'roll: Oda (Delve, edge)'), {
      'Strong hit': 139 / 600,
      'Weak hit': 262 / 600,
      Miss: 199 / 600,
    });
    assert.equal(t(game.forecast('roll: Oda (Face Danger, wits)').brief()), 'Strong hit 28%, Weak hit 44%, Miss 28%');
    assert.equal(t(game.forecast('roll: party (Face Danger, wits)').brief()), 'Oda 72%, Ulf 58%');
  });

  it('rolls without odds past the limit', () => {
    const game = emberTable();
    assert.equal(orRefusal(() => chancesFor(game, 'roll: 900d1000 vs 5')).problem.code, 'limit');
    assert.isUndefined(game.forecast('roll: 900d1000 vs 5').brief());
    assert.include(game.try('roll: 900d1000 vs 5', randomDice).record, '→ success');
  });
});

describe('a game’s meters', () => {
  it('stay within their bounds, and refill with time', () => {
    const game = emberTable();
    const changes = (prompt) => linesOf(game.run(prompt));
    assert.deepEqual(changes('set: Oda (stress +20, supply +5, edge +1, stealth 6)'), [
      'Oda Brandt: stress 2 → 9',
      'Oda Brandt: supply 5 → 6',
      'Oda Brandt: edge 2 → 3',
      'Oda Brandt: stealth 5 → 6',
    ]);
    assert.deepEqual(changes('set: Ulf (iron 2, supply -9)'), ['Ulf: iron 0 → 2', 'Ulf: supply 5 → 0']);
    assert.match(game.text('characters/ulf.yaml'), /stats:\s+iron: 2/);
    assert.include(changes('damage: Ulf (2)'), 'Ulf: health 6 → 4');
    assert.deepEqual(changes('time: rest'), ['Ulf: health 4 → 6']);
    assert.deepEqual(changes('time: day'), ['Oda Brandt: supply 6 → 5', 'Ulf: supply 0 → 5']);
    while (game.note.entries.length) assert.isUndefined(game.undo(game.note.entries.at(-1).number).error);
    assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\n');
  });

  it('and stats undo under the names that other games use', () => {
    for (const kind of ['stats', 'meters']) {
      const names = [
        'armor',
        'xp',
        'level',
        'forceful',
        'value',
        'Сила',
        'luck 2',
        ...(kind === 'stats' ? ['hp'] : []),
      ];
      const game = emberTable({ 'games/ember.yaml': `${kind}:\n${names.map((name) => `  ${name}: 5\n`).join('')}` });
      for (const name of names) assert.match(game.run(`set: Ulf (${name} +2)`), /[05] → [27]/, name);
      while (game.note.entries.length) assert.isUndefined(game.undo().error);
      assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\n');
    }
  });

  it('come before another game’s names', () => {
    const game = emberTable({ 'games/x.yaml': 'meters:\n  sanity: { start: 50, max: 99 }\n' });
    game.run('set: Ulf (sanity -7)');
    assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\nsanity: 43\n');
    assert.isEmpty(game.faults('characters/ulf.yaml'));
    game.undo(1);
    assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\n');
  });
});

describe('a roll with no game', () => {
  const table = () =>
    new Game({
      'characters/oda.yaml': 'name: Oda\ndex: 3\nmods: { bad luck: -1 }\nsword: d8+1\n',
      'characters/max.yaml': 'name: Max\ndex: 0\n',
    });
  const CASES = [
    ['Oda (d20 + dex) vs 14', [11], 'd20 11 + 3 = 14 against 14 → success'],
    ['Oda (dex + d20 - bad_luck) vs DC 16', [11], '3 + d20 11 + 1 = 15 against 16 → failure'],
    ['Oda (d20, dex, rope +1)', [11], 'd20 11 + 3 + 1 = 15'],
    ['Oda (d20 + Bad Luck)', [4], 'd20 4 - 1 = 3'],
    ['Oda (sword + 2)', [4], 'd8 4 + 1 + 2 = 7'],
    ['Oda (20 - sword) vs 1', [4], 'd8 4, total 15 against 1 → success'],
    ['Oda ((dex)d6kh1) vs 6', [1, 6, 2], '3d6 1 6 2 keeping 6, total 6 against 6 → success'],
    ['Max ((dex)d6)', [], 'no dice, total 0'],
    ['Max (d20+1)', [5], 'd20 5 + 1 = 6'],
    ['Guard (d20+1) vs 6', [5], 'd20 5 + 1 = 6 against 6 → success'],
    ['2d6+1 vs 8', [3, 4], '2d6 3 4 + 1 = 8 against 8 → success'],
    ['5d10>=8 vs 2', [8, 1, 1, 1, 1], '5d10 8 1 1 1 1, total 1 against 2 → failure'],
    ['(d6+1)*2 vs -1', [1], 'd6 1, total 4 against -1 → success'],
    ['4dF vs 1', [1, 2, 3, 3], '4dF - 0 + +, total 1 against 1 → success'],
  ];
  for (const [prompt, faces, line] of CASES) {
    it(`plays ${prompt}`, () => {
      const game = table();
      assert.deepEqual(linesOf(game.run(`roll: ${prompt}`, ...faces)), [line]);
      const before = game.text();
      assert.isUndefined(game.correct(1, game.note.entries[0].action).error);
      assert.equal(game.text(), before);
    });
  }

  it('leaves dice that look like a name as dice', () => {
    for (const notation of ['floor(d6/2)', 'max(d6,d8)', '(2+1)d6', 'd(66)', '2*(d6)', '2d6 [fire (hot)]', 'abs(d6-3)'])
      assert.isEmpty(readAction(`roll: ${notation}`).who, notation);
  });

  it('tells a linked name from a table', () => {
    assert.include(emberTable().run('roll: [[Oda Brandt]], [[Ulf]] (Strike) vs [[Ghoul]]', 1, 1), 'Ulf d20 1');
    for (const table of ['[[Cats vs Dogs#^x]]', '(d4+1)[[N#^x]]', '(2)[[N#^x]]', '[[N#^x]]|Loot (rare)', '[](N.md#^x)'])
      assert.isDefined(readAction(`roll: ${table}`).table, table);
  });

  it('names the value that is missing', () => {
    table().refuses('roll: Oda (d20 + dexx)', /Oda has no value named “dexx”. Did you mean “dex”/);
    table().refuses('roll: Odda (d20 + dex)', /no sheet/);
    table().refuses('roll: d20 vs Oda', /against a number/);
    table().refuses('roll: Oda, (d20)', /no comma/);
    table().refuses(`roll: ${'(1)'.repeat(60)}d6`, /notation/);
  });

  it('lists success and failure, or else the totals', () => {
    close(chancesFor(table(), 'roll: Oda (d20 + dex) vs 14'), { success: 0.5, failure: 0.5 });
    close(chancesFor(table(), 'roll: 2d2'), { 2: 0.25, 3: 0.5, 4: 0.25 });
    assert.deepEqual(
      ['5d10>=8', 'd6!'].map((dice) => t(table().forecast(`roll: ${dice}`).brief())),
      ['0 to 5, mean 1.5', '1 or more, mean 4.2'],
    );
  });
});
