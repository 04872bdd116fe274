import { assert } from 'chai';
import { fairFace, KeptFaces, randomDice, typedFaces } from '../../src/core/1-languages/dice/dice';
import { readNotation } from '../../src/core/1-languages/dice/notation';
import { spreadOf } from '../../src/core/1-languages/dice/odds';
import { orRefusal } from '../../src/core/1-languages/problem';
import { recordView } from '../../src/core/5-show/wording/records';
import { Game, t } from '../support/game';
import { findPrompts } from '../support/rules';

const total = (notation, ...faces) =>
  Number(
    new Game()
      .run(`roll: ${notation}`, ...faces)
      .split('= ')
      .at(-1),
  );

describe('dice', () => {
  it('draws again rather than favour the low faces', () => {
    const words = [2 ** 32 - 1, 2 ** 32 - 16, 2 ** 32 - 17];
    assert.equal(
      fairFace(20, () => words.shift()),
      20,
    );
    assert.isEmpty(words);
  });

  it('shows every face and no other', () => {
    assert.sameMembers([...new Set(randomDice(3000, 6))], [1, 2, 3, 4, 5, 6]);
  });

  it('gives the same faces when an action is planned again', () => {
    const kept = new KeptFaces(randomDice);
    assert.deepEqual(kept.fromStart()(50, 20), kept.fromStart()(50, 20));
  });

  it('gives a correction each face for the same roll', () => {
    const faces = (before, given, after) => {
      const g = new Game();
      g.run(before, ...given);
      return g.correct(1, after, { dice: () => [1] }).record.match(/(?<= {3}.*d20 )\d+/g);
    };
    assert.deepEqual(
      [faces('check: A vs d20', [10, 8], 'check: A vs 13'), faces('check: A vs 13', [17], 'check: A vs d20')],
      [['8'], ['1', '17']],
    );
  });

  it('reads typed faces', () => {
    assert.deepEqual(
      [typedFaces('4 2, 1', 3, 4), typedFaces('421', 3, 4), typedFaces('00', 1, 100)],
      [[4, 2, 1], [4, 2, 1], [100]],
    );
    assert.throws(() => typedFaces('5 1', 2, 4));
    assert.throws(() => typedFaces('1', 2, 4));
  });

  it('asks for real Fate dice as signs', () => {
    const calls = [];
    readNotation('4dF+d3').roll((_count, _sides, call) => (calls.push(call), [1]));
    assert.deepEqual(
      [calls[0], calls[4]],
      [
        { ahead: 3, fudge: true },
        { ahead: 0, fudge: false },
      ],
    );
    for (const text of ['+ - 0 +', '+-0+', '+1, −1, 0, 1'])
      assert.deepEqual(typedFaces(text, 4, 3, calls[0]), [3, 1, 2, 3]);
    assert.throws(() => typedFaces('3 1 2 3', 4, 3, calls[0]));
  });

  it('gives a division to two decimals', () => {
    const totals = ['d6/2', '1d6/4', 'd6/7', '0-d6/1000000'].map((text) => readNotation(text).roll(() => [3]).total);
    assert.deepEqual(totals, [1.5, 0.75, 0.43, 0]);
  });

  it('explodes a die only once after !o', () => {
    assert.deepEqual(
      [total('2d6!o', 6, 2, 6), total('d4!+d6!o>=5', 4, 4, 1, 5, 6), total('d6!o>0', 1, 1)],
      [14, 20, 2],
    );
  });

  it('keeps every die where it is asked to keep more than it has', () => {
    assert.deepEqual([total('2d6kh3', 2, 5), total('2d6dh3', 2, 5)], [7, 0]);
  });

  it('refuses before drawing what only some faces would leave without a total', () => {
    for (const notation of ['6/(d6-2)', 'd6/4dF', 'sqrt(d6-3)', 'log(3d6>4)', 'd100^d100', '6/{d6+d8}dh2'])
      assert.equal(orRefusal(() => readNotation(notation)).problem.code, 'dice', notation);
    assert.equal(orRefusal(() => readNotation('7d6u')).problem.code, 'limit');
  });

  it('reads notation as typed', () => {
    for (const notation of ['d20-4', 'd20 + -4', 'd20−4', 'D20 – 4', 'к20-4', '1 д 20 - 4'])
      assert.equal(total(notation, 3), -1, notation);
    assert.deepEqual(
      [
        total('d%', 100),
        total('d66', 4, 2),
        total('d(66)', 7),
        total('4d6kh3+2', 5, 3, 1, 6),
        total('2d20kh', 4, 9),
        total('d6!', 6, 2),
        total('4dF', 1, 2, 3, 3),
        total('d4 x 10', 3),
        total('к4х10', 2),
      ],
      [100, 42, 7, 16, 9, 8, 1, 30, 20],
    );
  });

  it('quotes what is no notation as it was typed', () => {
    new Game().refuses('roll: d20+5 to hit', /“d20\+5 to hit”/);
  });

  it('keeps every face in the order drawn', () => {
    assert.include(new Game().run('roll: 4d6sd', 1, 6, 2, 5), '4d6 1 6 2 5');
  });

  it('refuses too few, too many and impossible faces', () => {
    assert.deepEqual(
      [[1], [1, 2, 3], [1, 7], [1, 1.5]].map((faces) => new Game().try('roll: 2d6', faces).code),
      ['dice', 'dice', 'dice', 'dice'],
    );
  });

  it('refuses what is past a limit, or no notation, before drawing', () => {
    for (const notation of [
      '80000000d4',
      '1000d6',
      '2d4!>0',
      '999d2!>0',
      'd6r<7',
      'd1000001',
      Array(11).fill('999d6').join('+'),
      '(((((d6)))))',
    ]) {
      assert.equal(new Game().refuses(`roll: ${notation}`, /limit|never stop/).code, 'limit', notation);
    }
    for (const notation of ['1d6/0', '2d6 3', 'banana', 'd0', '2d6+', 'd6 + alert(1)'])
      new Game().refuses(`roll: ${notation}`, /notation|zero|no dice/);
  });

  it('works out exact spreads', () => {
    const sum = spreadOf(readNotation('2d6+1'));
    assert.include(sum, { min: 3, max: 13, mean: 8 });
    assert.closeTo(sum.distribution.get(8), 1 / 6, 1e-12);
    assert.closeTo(spreadOf(readNotation('4d6kh3')).mean, 15869 / 1296, 1e-9);
    assert.include(spreadOf(readNotation('999d1000')), { mean: 499999.5, distribution: undefined });
    assert.closeTo(spreadOf(readNotation('d6!')).mean, 4.2, 1e-9);
  });
});

describe('other tools’ rolls', () => {
  const read = (text) =>
    findPrompts(text).map(({ prompt: { action, problem } }) =>
      problem ? `! ${t(problem.message)}` : (action.subject ?? action.table),
    );

  const SAME = {
    '`dice: 1d20+2`': '1d20+2',
    '`dice:1d20`': '1d20',
    '`dice+: d6`': 'd6',
    '`dice-: d6`': 'd6',
    '`dice-mod: d6`': 'd6',
    '`dice: 2d6|nodice|form`': '2d6',
    '`dice: d6\\|text(a, b)`': 'd6',
    '`dice: 1d20+5⟹17`': '1d20+5',
    '`dice: 1d66%`': '1d66',
    '`dice: 1d66`': '1d(66)',
    '`dice: 1d%`': '1d100',
    '`dice: 3d6>5`': '3d6>5',
    '`dice: 4d6dl1`': '4d6dl1',
    '`dice: 3d6!`': '3d6!o',
    '`dice: 2d6r`': '2d6ro',
    '`dice: 2d6ri<3`': '2d6r<3',
    '`dice: 4d6>=5-=1`': '4d6>=5f=1',
    '`dice: d6/2|round`': 'round(d6/2)',
    '`dice: d6/2|floor|signed`': 'floor(d6/2)',
    '[[2d12]]': '2d12',
    '[[/r 3d6]]': '3d6',
    '[[/r 1d6r2]]': '1d6ro=2',
    '[[/roll 5d10x10]]': '5d10!=10',
    '[[/r 6d6cs>4]]': '6d6>4',
    '[[/r 2d20kh]]': '2d20kh',
    '[[1d20+3[STR]]]': '1d20+3',
    '[[3d6>5]]': '3d6>=5',
    '[[3d6!>4]]': '3d6!>=4',
    '[[2d6ro<2]]': '2d6ro<=2',
    '[[ 8d100k4 ]]': '8d100kh4',
    '`dice: [[Note#^id]]`': { link: 'Note#^id' },
    '`dice: 3[[Note^id]]`': { link: 'Note^id', draws: '3' },
    '`dice: 1d4+1[[Note^id]]\\|Keeper|nodice`': { link: 'Note^id', draws: '1d4+1', column: 'Keeper' },
    '`dice: [](My%20Note.md#^id)`': { link: 'My Note.md#^id' },
  };
  for (const [text, meaning] of Object.entries(SAME))
    it(`reads ${text}`, () => assert.deepEqual(read(text), [meaning]));

  for (const text of [
    '`dice: 1d6r2`',
    '`dice: d6!2`',
    '`dice: 1d[3,5]`',
    '`dice: d6 + str dex`',
    '`dice: #npc|+`',
    '`rdm:{2d6}`',
    '[[1d6r2]]',
    '[[1d20+?{Bonus}]]',
    '[[1d20+@{target|ac}]]',
    '[[/r 1d20@prof]]',
    '[[/r 1d6xo]]',
    '[[{2d6,d8}kh1]]',
  ]) {
    it(`refuses ${text} visibly`, () => assert.match(read(text).join(), /^! /));
  }

  it('shows a total with its sign where Dice Roller would', () => {
    const shown = (prompt, face) => {
      const g = new Game();
      g.run(prompt, face);
      const { result, sentence } = recordView(g.note.entries[0], t);
      return [result, sentence];
    };
    assert.deepEqual(shown('dice: d6-3|signed', 5), ['+2', 'Roll d6-3: +2.']);
    assert.deepEqual(shown('dice: d6-3|signed|noparens', 1), ['-2', 'Roll d6-3: -2.']);
    assert.deepEqual(shown('dice: d6-3', 5), ['2', 'Roll d6-3: 2.']);
  });

  it('leaves wikilinks alone', () => {
    assert.deepEqual(
      read('See [[Cellar 12]], [[D20 house rules]], [[d20pfsrd]], [[2024-01-05]] and ![[d6]], lose [[1d4]] torches.'),
      ['1d4'],
    );
  });

  it('keeps a GM roll secret, with its label', () => {
    assert.deepInclude(findPrompts('[[/gmr 1d4 #rounds]]{stun}')[0].prompt.action, {
      subject: '1d4',
      label: 'stun',
      flags: ['secret'],
    });
  });
});
