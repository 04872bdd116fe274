import { assert } from 'chai';
import { checkBook } from '../../src/core/5-show/help/check-book';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { fightWith, foeHtml } from '../../src/core/5-show/reading/foes';
import { recordView } from '../../src/core/5-show/wording/records';
import { gameOffers } from '../../src/games/data/offers';
import { Game, t } from '../support/game';
import { printPrompt, readNote } from '../support/rules';

const ADDER = `## Fen Adder

**Armor Class** 12
**Hit Points** 9 (2d8)
**Challenge** 4 (1,100 XP)

**Bite.** Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage, and the target must
make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage on a failed save.
`;

const table = () =>
  new Game({
    'rollbook.yaml': 'games: [d20]',
    'characters/oda.yaml': 'name: Oda\nac: 14\n',
    'adder.md': ADDER,
    'book.md': `# The fen\n\nMake a DC 12 Dexterity saving throw.\n\n${ADDER.replace('Fen', 'Bog')}`,
  });

describe('a printed monster in play', () => {
  it('starts a fight from its block on the page, or joins the open one', () => {
    const game = table();
    const prompt = (name) => printPrompt(fightWith(name, game.world).action);
    assert.include(game.run(prompt('Fen Adder')), 'combat: Fen Adder');
    assert.match(game.run(prompt('Bog Adder')), /adjust: #1[^]*Bog Adder joins/);
  });

  it('shows its worth once', () => {
    assert.lengthOf(foeHtml('Fen Adder', table().world, t).match(/XP/g), 1);
  });

  it('offers the save that its attack forces, after a hit and not after a miss', () => {
    const game = table();
    game.run('combat: Fen Adder');
    assert.equal(quickLines('adder bites oda', game.world)[0].text, 'roll: Fen Adder (Bite) vs Oda');
    const told = () => recordView(game.world.scene.entries.at(-1), t).sentence;
    const offered = () => gameOffers(game.world).map(({ action }) => printPrompt(action));
    game.run('roll: Fen Adder (Bite) vs Oda', 2);
    assert.include(told(), 'against Oda and misses');
    assert.isEmpty(offered());
    game.run('roll: Fen Adder (Bite) vs Oda', 15, 3);
    assert.include(told(), 'against Oda and hits');
    assert.deepEqual(offered(), ['roll: Fen Adder (Bite Save) vs Oda']);
    game.run('roll: Fen Adder (Bite Save) vs Oda (rolled 15)', 1, 1);
    assert.isEmpty(offered());
    game.run('roll: Oda (Check, perception, rolled 9) vs 12');
    assert.include(told(), 'Oda rolls Check (perception) and fails');
  });

  it('is counted by Check Campaign, and has no row there when it is a file of its own', () => {
    const game = table();
    const checked = (path) => checkBook(readNote(game.text(path)), game.folder.sheetNote(path), game.world.campaign);
    assert.isEmpty(checked('adder.md').said);
    assert.equal(checked('adder.md').counts.blocks, 1);
    assert.lengthOf(checked('book.md').said, 2);
  });
});
