import { assert } from 'chai';
import fc from 'fast-check';
import { lineNumber, spliced } from '../../src/core/1-languages/text';
import { prepare, resolve } from '../../src/core/3-play/actions/play';
import { BUILT_IN } from '../../src/games/data/files';
import percentile from '../fixtures/games/percentile.yaml';
import threePools from '../fixtures/games/three-pools.yaml';
import wildDice from '../fixtures/games/wild-dice.yaml';
import { assertAgrees } from '../support/dice';
import { Game } from '../support/game';
import { builtInTable, chancesFor, emberTable, resultOf } from '../support/moves';
import { readAction } from '../support/rules';

const withMove = (lines) =>
  emberTable({
    'games/x.yaml': `moves:\n  Fine: { dice: d4 }\n  Odd:\n${lines.map((line) => `    ${line}\n`).join('')}`,
  });

describe('a formula', () => {
  const valueOf = (text) =>
    Number(/total (\S+)/.exec(withMove(['dice: d1', `total: "${text}"`]).run('roll: Oda (Odd)', 1))[1]);
  const CASES = {
    '1 + 2 * 3 - -1': 8,
    '7 / 2': 3.5,
    'floor(1 / 49 * 49) + ceil(0.1 * 3 * 10)': 4,
    'not edge > 3 and not not wits': 1,
    '0 or 1 and 0': 0,
    'IF(Animal_Lore != 3, 1 / 0, abs(-2))': 2,
    'min(guard, 20, stealth) + max(stress, supply)': 10,
    'if(dice - 1, 6 / (dice - 1), 9)': 9,
    'dice == 1 or 6 / (dice - 1) > 2': 1,
    'count(2 > dice) + highest(dice) + lowest(dice)': 3,
  };
  for (const [text, value] of Object.entries(CASES)) it(`works out ${text}`, () => assert.equal(valueOf(text), value));

  it('makes up no number for a division by a rolled zero', () => {
    for (const rule of [
      'total: 6 / (dice - 1)',
      'total: min(3, 6 / (dice - 1))',
      'results: { A: 6 / (dice - 1) > 2, B: {} }',
      'change: { stress: 6 / (dice - 1) }',
    ]) {
      const game = withMove(['dice: d6', rule]);
      assert.match(game.try('roll: Oda (Odd)', [1]).error, /divides by a zero/, rule);
      game.forecast('roll: Oda (Odd)').summary();
      game.run('roll: Oda (Odd)', 3);
    }
    const guarded = withMove(['dice: d6', 'results: { Nil: dice == 1, A: 6 / (dice - 1) > 2, B: {} }']);
    assert.include(guarded.run('roll: Oda (Odd)', 1), 'Nil');
  });

  it('takes an exploded die as one die, though the dice are sorted', () => {
    for (const dice of ['2d6!', '2d6!s', '2d6!sd']) {
      const game = withMove([`dice: ${dice}`, 'total: highest(dice) * 10 + count(dice >= 1)']);
      assert.include(game.run('roll: Oda (Odd)', 6, 5, 2), 'total 82', dice);
    }
  });
});

describe('a fault in a game’s file', () => {
  const CASES = [
    [['dice: d6', 'total: 1 +'], '1 +', /not a formula/],
    [['dice: d6', 'results: { A: total = 3 }'], 'total = 3', /Did you mean “total == 3”/],
    [['dice: d6', 'total: flor(dice)'], 'flor', /Did you mean “floor”/],
    [['dice: d6', 'total: if(dice, 2)'], 'if', /takes 3 values/],
    [['dice: d6', 'total: highest(edge)'], 'highest', /name of some dice/],
    [['dice: d6', 'total: total + 1'], 'total', /not known yet/],
    [['dice: d6', 'total: (1 +)d6'], '(1 +)d6', /not a formula/],
    [['dice: d6', 'total: again(dice)'], 'again', /name of some dice/],
    [['dice: (dice)d6'], 'dice', /not known yet/],
    [['dice: d6', 'total: constructor.name'], 'constructor', /Only “foe”/],
    [['dice: d6', 'total: process.exit(1)'], 'process.exit(1)', /not a formula/],
    [['dice: d6', `total: ${'('.repeat(17)}1${')'.repeat(17)}`], undefined, /16 levels/],
    [['dice: d6', `total: ${'1+'.repeat(250)}1`], undefined, /500 characters/],
    [['dice: 2d6 +'], '2d6 +', /not dice notation/],
    [['dice: d6', 'reslts: {}'], 'reslts', /Did you mean “results”/],
    [['dice: d6', 'results: { A: { tone: great } }'], 'great', /good, mixed, bad/],
    [['text: Nothing.'], 'Odd', /“dice” is missing/],
    [['dice: d6', 'results:', '  A: { when: min(1, 2, dice) > 3, tone: good }'], 'min(1, 2, dice) > 3', /at the comma/],
    [['dice: d6', 'total: dice + wist'], 'wist', /“wist”/],
    [['dice: d6', 'results: { A: 4 <= total <= 5 }'], '4 <= total <= 5', /two things at a time/],
    [['dice: d6', 'results: { A: 7-9, B: }'], '7-9', /Did you mean “total >= 7 and total <= 9”/],
    [['dice: d6', 'results: { A: { when: 6 } }'], '6', /Did you mean “total == 6”/],
    [['dice: d6', 'results: { A: 10+ }'], '10+', /Did you mean “total >= 10”/],
    [['dice: d6', 'results: { A: { say: Well, then } }'], 'Well, then', /at the comma/],
  ];
  for (const [lines, at, message] of CASES) {
    it(`stops one move for ${lines.at(-1).slice(0, 40)}`, () => {
      const game = withMove(lines);
      const [fault, ...others] = game.faults('games/x.yaml');
      assert.match(fault.text, message);
      assert.isEmpty(others);
      if (at) assert.equal(fault.at, at);
      game.refuses('roll: Oda (Odd)', new RegExp(`x.yaml, line ${lineNumber(game.text('games/x.yaml'), fault.from)}:`));
      game.run('roll: Oda (Fine)', 1);
    });
  }

  it('has a fix that puts back what the comma cut', () => {
    const game = withMove(['dice: d6', 'results:', '  A: { when: min(4, dice) > 3, tone: good }']);
    const [fault] = game.faults('games/x.yaml');
    game.write('games/x.yaml', spliced(game.text('games/x.yaml'), { ...fault, text: fault.suggestions[0] }));
    assert.equal(resultOf(game, 'roll: Oda (Odd)', 5), 'A');
  });

  it('is not a bare result after a whole condition', () => {
    const game = withMove(['dice: d6', 'results: { A: total > 3, B }']);
    assert.isEmpty(game.faults('games/x.yaml'));
    assert.equal(resultOf(game, 'roll: Oda (Odd)', 2), 'B');
  });

  it('stops only the rolls that need a value or an option', () => {
    const game = emberTable({
      'games/x.yaml':
        'derived:\n  a: b + 1\n  b: a\nmoves:\n  Try:\n    dice: d6\n    options:\n      broken: { total: 1 + }\n',
    });
    assert.deepEqual(
      game
        .faults('games/x.yaml')
        .map(({ at }) => at)
        .sort(),
      ['1 +', 'a', 'b'],
    );
    game.refuses('roll: Oda (Try, a)', /line 2: These values depend on each other: a → b → a/);
    game.refuses('roll: Oda (Try, broken)', /line 8/);
    game.run('roll: Oda (Try, edge)', 1);
  });

  it('stops a cycle through two games, and a chain past the limit', () => {
    const chain = Array.from({ length: 3000 }, (_, index) => `  v${index}: v${index + 1} + v${index + 1}\n`).join('');
    const game = emberTable({
      'games/x.yaml': 'derived: { a: b }\n',
      'games/y.yaml': 'derived: { b: a }\n',
      'games/z.yaml': `derived:\n${chain}  v3000: 1\n`,
    });
    game.refuses('roll: Oda (Delve, a)', /depend on each other/);
    game.refuses('roll: Oda (Delve, v0)', /16 levels/);
    assert.include(game.run('roll: Oda (d4 + v2997)', 1), '= 9');
  });

  it('is one name for two of its moves, values and options', () => {
    for (const text of [
      'stats: { run: 0 }\nmoves:\n  Run: { dice: d6 }\n',
      'moves:\n  Run: { dice: d6, options: { run: {} } }\n',
      'moves:\n  Run: { dice: d6 }\n  run: { dice: d8 }\n',
    ]) {
      const game = emberTable({ 'games/x.yaml': text });
      assert.match(game.faults('games/x.yaml')[0].text, /already names/);
      game.refuses('roll: Oda (Run)', /already names/);
    }
  });

  it('names the file where none of it can be read, and a game that does not exist', () => {
    emberTable({ 'games/ember.yaml': 'moves: {\n' }).refuses('roll: Oda (Face Danger)', /ember.yaml, line 1/);
    assert.match(builtInTable('Fait').faults('rollbook.yaml')[0].text, /Fait/);
  });
});

describe('the built-in games', () => {
  it('have no faults, and start New Game with none', () => {
    for (const { name, text } of BUILT_IN) {
      const game = new Game({ 'games/copy.yaml': text });
      assert.isEmpty(game.faults('games/copy.yaml'), name);
      assert.deepEqual(game.world.campaign.games, [name]);
    }
  });

  it('give way to a campaign’s file of the same name', () => {
    const game = builtInTable('d20');
    game.write('games/mine.yaml', 'name: D20\nmoves:\n  Check: { dice: 3d6 }\n');
    assert.include(game.run('roll: Oda (Check)', 1, 2, 3), 'total 6');
    game.refuses('roll: Oda (Save)', /Save/);
  });

  it('play d20: a 20 rolls the damage dice twice, and a 1 misses', () => {
    const game = builtInTable(
      'd20',
      'stats: { str: 3 }\nweapon: d8+1\nhealth: 28\nlevel: 1\nac: 10',
      'ac: 13 (hide)\nhp: 40\nto hit: 4\nweapon: d6',
    );
    assert.include(game.run('roll: Oda (Attack, str) vs Ghoul', 8, 5), 'health 40 → 31');
    assert.include(game.run('roll: Oda (Attack, str) vs Ghoul', 20, 5, 2), 'health 31 → 20');
    assert.equal(resultOf(game, 'roll: Oda (Attack, +30) vs Ghoul', 1), 'Miss');
    assert.include(game.run('roll: Ghoul (Attack) vs Oda', 6, 6), 'health 28 → 22');
    assert.include(game.run('time: day'), 'Oda: health 22 → 28');
    assert.closeTo(chancesFor(game, 'roll: Oda (Check, str, proficient, disadvantage) vs 16').Success, 0.25, 1e-12);
    game.refuses('roll: Oda (Attack, critical, critical) vs Ghoul', /given twice/);
    game.refuses('roll: Oda (Attack, dex, crit 19, crit 18) vs Ghoul', /given twice/);
    assert.include(builtInTable('2d6').run('roll: Oda (Move, advantage, disadvantage)', 3, 4), '2d6 3 4');
  });

  it('play 2d6', () => {
    const game = builtInTable('2d6');
    assert.deepEqual(
      [
        [5, 5],
        [4, 3],
        [3, 3],
      ].map((faces) => resultOf(game, 'roll: Oda (Move)', ...faces)),
      ['Strong hit', 'Weak hit', 'Miss'],
    );
    assert.include(game.text('characters/oda.yaml'), 'xp: 1');
  });

  it('play Forged in the Dark: no dice is the lower of two, and resisting costs 6 less the best die', () => {
    const game = builtInTable('Forged in the Dark', 'stats: { prowl: 2, wreck: 1 }');
    assert.deepEqual(
      Object.values(chancesFor(game, 'roll: Oda (Action, hunt)')).map((chance) => Math.round(chance * 36)),
      [0, 1, 8, 27],
    );
    assert.match(game.run('roll: Oda (Action, prowl, push)', 6, 1, 6), /Critical[^]*stress 0 → 2/);
    assert.include(game.run('roll: Oda (Resistance, prowess)', 2, 4), 'stress 2 → 4');
    assert.include(game.run('roll: Oda (Resistance, prowess)', 6, 6), 'stress 4 → 3');
    assert.match(game.run('roll: Oda (Vice)', 5, 4), /Overindulged[^]*stress 3 → 0/);
    game.run('set: Oda (stress 8)');
    assert.match(game.run('roll: Oda (Resistance, prowess)', 5, 5), /Trauma[^]*stress 8 → 0[^]*trauma 0 → 1/);
  });

  it('play Ironsworn: ties lose, 10 is the most, and momentum cuts both ways', () => {
    const game = builtInTable('Ironsworn', 'stats: { edge: 3 }\nmomentum: 9');
    assert.equal(resultOf(game, 'roll: Oda (Action Roll, edge, +5)', 6, 10, 10), 'Miss with a match');
    assert.equal(resultOf(game, 'roll: Oda (Action Roll, edge)', 1, 4, 8), 'Miss');
    game.correct(2, 'roll: Oda (Action Roll, edge, burn)');
    assert.match(game.text(), /total 9 → Strong hit\s+Oda: momentum 9 → 2/);
    game.run('set: Oda (momentum -6)');
    assert.include(game.run('roll: Oda (Face Danger, edge)', 4, 2, 3), 'total 3 → Weak hit');
    const oracle = chancesFor(game, 'roll: Oda (Oracle, likely)');
    assert.closeTo(oracle.Yes + oracle['Yes with a match'], 0.75, 1e-12);
    game.refuses('roll: Oda (Progress Roll)', /progress/);
    assert.equal(resultOf(game, 'roll: Oda (Progress Roll, progress 7)', 6, 7), 'Weak hit');
  });

  it('play Ironsworn’s Face Danger with burnt momentum, which the hit then raises', () => {
    const game = builtInTable('Ironsworn', 'momentum: 8\nedge: 1');
    game.run('roll: Oda (Face Danger, edge)', 1, 6, 7);
    assert.isUndefined(game.correct(1, 'roll: Oda (Face Danger, edge, burn)').error);
    assert.include(game.text(), '→ Strong hit');
    assert.include(game.text('characters/oda.yaml'), 'momentum: 3');
  });

  it('play Cairn: saves roll under, and damage runs on into STR', () => {
    const game = builtInTable('Cairn', 'stats: { dex: 12 }\nweapon: d8', 'hp: 4\narmor: 1\nstats: { str: 8 }');
    assert.closeTo(chancesFor(game, 'roll: Oda (Save, dex)').Success, 0.6, 1e-12);
    assert.equal(resultOf(game, 'roll: Oda (Attack, impaired) vs Ghoul', 1), 'No harm');
    const record = game.run('roll: Oda (Attack) vs Ghoul', 8);
    assert.match(record, /Wounded[^]*health 4 → 0[^]*str 8 → 5/);
    assert.notInclude(record, 'is down');
    assert.match(game.run('roll: Oda (Attack, enhanced) vs Ghoul', 6), /Killed[^]*Ghoul is down/);
  });

  it('play Fate: three shifts are style, and an attack’s shifts are stress', () => {
    const game = builtInTable('Fate', 'skills: { fight: 3 }', 'defense: 1');
    assert.closeTo(chancesFor(game, 'roll: Oda (Overcome, fight) vs 3').Tie, 19 / 81, 1e-12);
    assert.match(
      game.run('roll: Oda (Overcome, fight, invoke) vs 2', 2, 2, 2, 2),
      /Success with style[^]*fate points 3 → 2/,
    );
    assert.match(
      game.run('roll: Oda (Overcome, fight, invoke, second invoke) vs 7', 2, 2, 2, 2),
      /total 7 against 7 → Tie[^]*fate points \d → 0/,
    );
    assert.match(
      game.run('roll: Oda (Attack, fight) vs Ghoul', 3, 2, 2, 2, 3, 2, 2, 2),
      /total 4 against 2 → Success[^]*Ghoul: stress 0 → 2/,
    );
  });
});

describe('games written by the manual', () => {
  const table = (text, hero) => {
    const game = emberTable({ 'games/ember.yaml': text, 'characters/oda.yaml': `name: Oda\n${hero}\n` });
    assert.isEmpty(game.faults('games/ember.yaml'));
    return game;
  };

  it('play step dice that explode, beside a wild die', () => {
    const game = table(wildDice, 'stats: { agility: d8, strength: 6 }\nwounds: 1');
    assert.include(game.run('roll: Oda (Trait, agility)', 8, 1, 2), 'total 8 against 4 (good) → Raise');
    assert.closeTo(chancesFor(game, 'roll: Oda (Trait, agility, +1)').Failure, 3 / 16 - 1 / 48, 1e-9);
    assert.include(game.run('roll: Oda (Damage, raise) vs Ghoul', 5, 5, 3), 'wounds 0 → 2');
  });

  it('play percentile dice that roll under', () => {
    const game = table(percentile, 'stats: { pow: 60, spot hidden: 50 }');
    assert.closeTo(chancesFor(game, 'roll: Oda (Skill, spot hidden)').Failure, 0.49, 1e-12);
    const { Failure, Fumble } = chancesFor(game, 'roll: Oda (Skill, spot hidden, bonus die)');
    assert.closeTo(Failure + Fumble, 0.25, 1e-12);
    assert.include(game.run('roll: Oda (Horror, most d10)', 61, 9), 'sanity 60 → 51');
  });

  it('play three pools that count sixes', () => {
    const game = table(threePools, 'stats: { might: 4 }');
    assert.closeTo(chancesFor(game, 'roll: Oda (Test, might, training 2, tool 1)').Failure, (5 / 6) ** 7, 1e-12);
    assert.match(game.run('roll: Oda (Push, again base 2, others 1)', 1, 6, 1), /Success[^]*might 4 → 3/);
  });
});

describe('property: a move’s odds', () => {
  const dice = fc.constantFrom('d3', '2d3', '3d2kh2', 'd2+d3', '2d2!', '2d3>=2', '(stat)d2', 'dF', '{d2,d3}kl1');
  const value = fc.constantFrom(
    'a',
    'b',
    'total',
    'highest(a)',
    'lowest(b)',
    'count(a >= 2)',
    'count(b < a)',
    'count(a == highest(b))',
    'stat',
    'd2',
    'a / (b + 2)',
  );
  const test = fc
    .tuple(value, fc.constantFrom('==', '<', '>=', '!='), fc.oneof(value, fc.integer({ min: 0, max: 5 })))
    .map((parts) => parts.join(' '));
  const condition = fc.oneof(
    test,
    fc.tuple(test, fc.constantFrom('and', 'or', 'and not'), test).map((parts) => parts.join(' ')),
  );

  it('are those of trying every face on the real roller', function () {
    this.timeout(0);
    let spread = 0;
    const numRuns = Number(process.env.ROLLBOOK_RUNS ?? 60);
    fc.assert(
      fc.property(dice, dice, condition, condition, fc.nat(2), (a, b, first, second, stat) => {
        const { world } = withMove([
          `dice: { a: "${a}", b: "${b}" }`,
          `results: { A: "${first}", B: "${second}", C: }`,
        ]);
        const { plan } = prepare(readAction(`roll: Oda (Odd, edge ${stat})`), world);
        const chances = new Map(plan.forecast.results().map(({ name, chance }) => [name, chance]));
        assertAgrees(chances, (faces) => resolve(plan, world, faces).events[0].result);
        spread += Number([...chances.values()].filter(Boolean).length > 1);
      }),
      { seed: 14, numRuns },
    );
    assert.isAbove(spread, numRuns / 4);
  });
});
