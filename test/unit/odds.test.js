import { assert } from 'chai';
import fc from 'fast-check';
import { randomDice } from '../../src/core/1-languages/dice/dice';
import { readNotation } from '../../src/core/1-languages/dice/notation';
import { chancesOf, spreadOf } from '../../src/core/1-languages/dice/odds';
import { orRefusal, Refusal } from '../../src/core/1-languages/problem';
import { sum } from '../../src/core/1-languages/text';
import { assertAgrees, smallNotation } from '../support/dice';

const chances = (notation) => chancesOf(readNotation(notation).total);
const mean = (notation) => spreadOf(readNotation(notation)).mean;

describe('exact odds', () => {
  it('match figures worked out by other means', () => {
    assert.closeTo(chances('5d10>=8').get(0), 0.7 ** 5, 1e-12);
    assert.closeTo(chances('6d6kh1').get(6), 1 - (5 / 6) ** 6, 1e-12);
    assert.closeTo(chances('d6!').get(8), 1 / 36, 1e-12);
    assert.isUndefined(chances('d6!').get(6));
    assert.closeTo(mean('10d6!'), 42, 1e-8);
    assert.closeTo(mean('100d6'), 350, 1e-9);
    assert.closeTo(mean('20d10>=8'), 6, 1e-12);
    assert.closeTo(mean('2d6ro<3'), 25 / 3, 1e-12);
    assert.closeTo(mean('7d10!=10>=8'), 7 / 3, 1e-9);
    assert.closeTo(chances('4dF').get(0), 19 / 81, 1e-12);
    assert.closeTo(chances('d66').get(42), 1 / 36, 1e-12);
    assert.closeTo(chances('20d6kh3').get(18), 1 - (5 / 6) ** 20 * (1 + 20 / 5 + 190 / 25), 1e-12);
  });

  it('add up to 1 for large and endless pools', () => {
    for (const notation of ['10d10!!kh5', '4d6!kh3', '8d100kh4', '999d10>=8', '3d10!>=8', '999d6kh1', '{d8!!,d6!!}kh1'])
      assert.closeTo(sum([...chances(notation).values()]), 1, 1e-9, notation);
  });

  it('are refused past the limit, and the dice still roll', () => {
    for (const notation of ['999d1000', 'd1000000', '100d100kh50', '{3d6*2}kh2']) {
      assert.equal(orRefusal(() => chances(notation)).problem.code, 'limit', notation);
      assert.isAbove(readNotation(notation).roll(randomDice).total, 0);
    }
  });
});

describe('property: odds', () => {
  it('are those of trying every face on the real roller', function () {
    this.timeout(0);
    const reached = new Set();
    fc.assert(
      fc.property(smallNotation, (notation) => {
        const roll = orRefusal(() => readNotation(notation));
        fc.pre(!(roll instanceof Refusal));
        const worked = orRefusal(() => chancesOf(roll.total));
        fc.pre(!(worked instanceof Refusal));
        assertAgrees(worked, (dice) => roll.roll(dice).total);
        for (const [feature] of notation.matchAll(/!!|!p|!o|!|ro|r|uo|u|k[hl]|d[hl]|f<|min|max|dF|\{|\//g))
          reached.add(feature);
      }),
      { seed: 14, numRuns: Number(process.env.ROLLBOOK_RUNS ?? 250) },
    );
    assert.includeMembers([...reached], '!! !p !o ! ro r uo u kh kl dh dl f< min max dF { /'.split(' '));
  });
});
