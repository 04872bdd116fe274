import { assert } from 'chai';
import { oddsOf } from '../../src/core/3-play/actions/play';
import { Game } from '../support/game';
import { readAction } from '../support/rules';
import { SESSION, Table } from '../support/table';

const FILES = {
  'rollbook.yaml': 'games: [d20]',
  'characters/oda.yaml': 'name: Oda\nhealth: 12\nlevel: 1\nskills: [athletics]\n',
  'characters/ulf.yaml': 'name: Ulf\n',
  [SESSION]: '',
};

describe('a d20 hero with no stats, in a macro', () => {
  it('rolls untrained, since nobody is there to call out a total', async () => {
    const table = new Table(FILES);
    const run = async (prompt, ...faces) => (await table.attempt(prompt, faces, SESSION)).record;
    assert.include(await run('roll: party (Check, athletics) vs 12', 9, 9), 'athletics +2), Ulf (Check, athletics +0)');
    assert.include(await run('roll: Ulf (Check) vs 12', 12), '= 12 against 12');
    await run('combat: Ogre (dex 1)');
    assert.include(await run('order: d20 + dex', 5, 6, 7), 'Ulf acts at 6');
  });

  it('has odds', () =>
    assert.closeTo(oddsOf(readAction('roll: Ulf (Save, dex) vs 11'), new Game(FILES).world)[0].chance, 0.5, 1e-9));
});
