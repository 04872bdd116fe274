import { assert } from 'chai';
import { FOLLOW_UPS } from '../../src/core/2-model/module/views';
import { likelyOrderDice } from '../../src/tools/combat/order';
import lantern from '../fixtures/games/lantern.yaml';
import { Game, t } from '../support/game';
import { linesOf } from '../support/moves';

const ANN =
  'name: Ann\ngrit: 1\nactions:\n  Flare: Brace, wits, damage 3, chanting, spends 2 sparks\nuses: { sparks: 3 per camp }\n';

function table(rules = lantern) {
  const game = new Game({
    'games/lantern.yaml': rules,
    'characters/ann.yaml': ANN,
    'characters/shade.yaml': 'name: Shade\nrole: foe\nplate: 1\nwarded against: shadow\nglory: 3\n',
  });
  return Object.assign(game, { lines: (...play) => linesOf(game.run(...play)) });
}

const offered = ({ world }) =>
  FOLLOW_UPS.played(world.campaign)
    .flatMap((offer) => offer(world))
    .map(({ label }) => t(label));

describe('a game of one’s own', () => {
  it('says what damage meets and what takes it, wherever it comes from', () => {
    const game = table();
    assert.isEmpty(game.faults('games/lantern.yaml'));
    game.run('combat: Shade x1 (ward 1)');
    assert.deepEqual(game.lines('roll: Ann (Strike, grit, ambush 3) vs Shade', 4, 4).slice(1), [
      'for Shade, warded against to shadow turns 3 into 1',
      'for Shade, plate turns 3 into 2',
      'Shade takes 2',
      'Shade: ward 1 → 0',
      'Shade: strain 0 → 1',
    ]);
    assert.match(
      game.run('damage: Shade (5)'),
      /strain 1 → 4[^]*reeling[^]*"It leaves a mark."[^]*strain 4 → 0[^]*scars 0 → 1/,
    );
    assert.match(game.run('set: Shade (strain 4)'), /scars 1 → 2[^]*Shade is down/);
    game.run('end:');
    assert.deepEqual(offered(game), ['Share 3 glory: 3 each']);
  });

  it('has statuses that come with a meter, bring or cancel options, and end by themselves', () => {
    const game = table();
    assert.match(game.run('set: Ann (oil 0)'), /in the dark/);
    assert.match(game.run('roll: Ann (Strike, grit) vs Shade', 6, 1, 2), /keeping 1 2/);
    assert.match(game.run('roll: Ann (Strike, grit, helped) vs Shade', 1, 2), /2d6 1 2 \+ 1/);
    assert.match(game.run('roll: Shade (Strike, grit) vs Ann', 4, 4), /4 4 - 1 = 7/);
    game.run('set: Ann (status reeling)');
    assert.match(game.run('roll: Ann (Strike, grit, helped) vs Shade', 6, 1, 2), /keeping 1 2/);
    assert.match(game.run('time: camp'), /oil 0 → 2[^]*in the dark.* → none/);
  });

  it('has actions, uses, rests, a turn order, and moves that are offered when they are due', () => {
    const game = table();
    game.run('combat: Shade x1');
    assert.deepEqual(likelyOrderDice(game.world), ['2d6 + wits']);
    game.run('order: d6', 6, 1);
    assert.match(game.run('roll: Ann (Flare) vs Shade', 1, 1), /sparks 3 → 1[^]*chanting[^]*Shade takes 2/);
    game.refuses('roll: Ann (Flare) vs Shade', /only 1 of “sparks”/);
    game.run('damage: Ann (2)');
    assert.deepEqual(offered(game), ['Ann: Keep Chanting']);
    game.run('set: Ann (down)');
    game.run('time: round');
    assert.deepEqual(offered(game), ['Ann: Crawl']);
    assert.deepEqual(game.lines('time: breather'), ['Ann: strain 2 → 0']);
    assert.include(game.lines('time: camp'), 'Ann: uses sparks 1 → 3');
    while (game.note.entries.length) assert.isUndefined(game.undo().error);
    assert.equal(game.text('characters/ann.yaml'), ANN);
  });

  it('is told of a name that stands for none of its parts, which stops only what needs that part', () => {
    const slips = [
      ['cancels: hindered', 'cancels: hinderd'],
      ['Strike: hindered', 'Strik: hindered'],
      ['[ward, strain]', '[ward, strian]'],
      ['refill: camp', 'refill: cmap'],
    ];
    for (const [right, wrong] of slips) {
      const game = table(lantern.replace(right, wrong));
      assert.match(game.faults('games/lantern.yaml')[0].text, /is not one of/, wrong);
      assert.include(game.run('roll: Ann (Brace, grit)', 4, 4), 'Success');
    }
    table(lantern.replace('strain]', 'strian]')).refuses('damage: Ann (d6)', /lantern.yaml, line \d+/);
  });
});
