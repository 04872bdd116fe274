import { assert } from 'chai';
import { recapOf } from '../../src/core/5-show/recap/recap';
import { character } from '../../src/core/3-play/scene/cast';
import { GAME_CARDS } from '../../src/games/data/cards';
import { healthOf } from '../../src/tools/health/sheet';
import { Game, NOTE, t } from '../support/game';
import { builtInTable, emberTable, linesOf, resultOf } from '../support/moves';
import { CALTROP, ROLKORN } from '../support/sheets';

const firstLine = (record) => record.split('\n')[0].replace(/^#\d+ /, '');

describe('a move as people type it', () => {
  it('follows a game whose name is dice', () => {
    const game = builtInTable('d20, 2d6, Cairn', 'stats: { str: 3 }\nluck: 2');
    assert.equal(firstLine(game.run('roll: Oda (d20/Save, str) vs 12', 9)), 'roll: Oda (d20/Save, str +3) vs 12');
    const request = { campaign: game.world.campaign, notes: [{ path: NOTE, note: game.note }], path: NOTE };
    assert.include(recapOf(request, t).markdown(), 'Oda rolls Save (str) and succeeds');
    assert.isUndefined(game.correct(1, 'roll: Oda (d20/Save, str +3) vs 13').error);
    assert.equal(resultOf(game, 'roll: party (2d6/Move, str)', 3, 4), 'Strong hit');
    assert.equal(resultOf(game, 'roll: Oda (d20 / Death Save)', 1), 'Two failures');
    assert.equal(resultOf(game, 'roll: Oda (d20/luck) vs 5', 10), 'success');
  });

  it('may open with dice, or hold a plus', () => {
    const game = emberTable({ 'games/x.yaml': 'moves: { D20 Test: { dice: d20 }, Hit+Run: { dice: d4 } }' });
    assert.include(game.run('roll: Oda (d20 test, edge)', 9), 'total 11');
    assert.include(game.run('roll: Oda (Hit+Run, edge)', 1), 'total 3');
  });

  it('joins its values with a plus', () => {
    const typed = (terms) => firstLine(emberTable().run(`roll: Oda (${terms})`, 6, 6));
    for (const terms of ['Face Danger +edge', 'Face Danger, +edge', 'Face Danger + Edge'])
      assert.equal(typed(terms), 'roll: Oda Brandt (Face Danger, edge +2)');
    assert.equal(typed('Face Danger, edge + wits + 2'), 'roll: Oda Brandt (Face Danger, edge +2, wits +1, +2)');
    assert.include(emberTable().run('roll: Oda (Face Danger, edge + d4)', 1, 1, 4), 'd4 4 as bonus, total 8');
  });

  it('asks for the foe whose value harms the roller', () => {
    const game = emberTable({ 'games/x.yaml': 'moves: { Dodge: { dice: d6, change: { stress: foe.edge } } }' });
    game.refuses('roll: Oda (Dodge, edge)', /Against whom/);
    assert.include(game.run('roll: Oda (Dodge, edge) vs Ghoul', 1), 'stress 2 → 5');
  });

  it('is dice where it names a stat whose default is a die', () => {
    assert.include(emberTable({ 'games/x.yaml': 'stats: { torch: d8 }' }).run('roll: Ulf (torch)', 7), 'd8 7');
  });
});

describe('a sheet in a game from a file', () => {
  it('is read under the spelling that a change would write to', () => {
    assert.include(builtInTable('2d6', 'experience: 100').run('roll: Oda (Move, bold)', 1, 1), 'xp 100 → 101');
    assert.equal(
      resultOf(builtInTable('Cairn', 'weapon: d6', 'armour: 2\nhp: 3\nstr: 9'), 'roll: Oda (Attack) vs Ghoul', 2),
      'No harm',
    );
    assert.equal(
      resultOf(
        builtInTable('d20', 'weapon: d6\nlevel: 1\nstr: 10', 'armor class: 15'),
        'roll: Oda (Attack) vs Ghoul',
        12,
      ),
      'Miss',
    );
  });

  it('is warned of a stat that the game would pass over', () => {
    const warned = (name, stats) =>
      builtInTable(name, `stats: { ${stats} }`)
        .faults('characters/oda.yaml')
        .map(({ at, suggestions }) => [at, ...(suggestions ?? [])].join(' → '));
    assert.deepEqual(warned('d20', 'Strength: 3, dxe: 2, luck: 1, int: 1, intimidation: 2'), ['dxe → dex']);
    assert.deepEqual(warned('2d6', 'harm: 2'), ['harm']);
  });

  it('gets nothing from Caltrop Core for a word that they share', () => {
    for (const name of ['Fighter', 'Fighter 3', 'Gladiator']) {
      const game = builtInTable('d20', `class: ${name}\nhp: 20/20`);
      game.run('combat: Ghoul');
      assert.include(game.run('damage: Oda (3)'), 'health 20 → 17');
    }
    assert.isFalse(healthOf(builtInTable('Fate', 'stats: { forceful: 2 }').sheet('Oda')).isStated);
    const game = builtInTable('d20', 'skills: { insight: 3 }');
    assert.deepEqual(linesOf(game.run('set: Oda (insight +1)')), ['Oda: value insight 3 → 4']);
    assert.isUndefined(game.undo(1).error);
    assert.include(game.text('characters/oda.yaml'), 'skills: { insight: 3 }');
    game.refuses('set: Oda (agile 2)', /no value/);
  });

  it('keeps its Armor where it is a Caltrop hero’s', () => {
    assert.include(emberTable(CALTROP).run('damage: Brand (1)'), 'use armor');
  });
});

describe('Rolkorn and Caltrop Core', () => {
  it('take a background for itself, though a stat has its name', () => {
    const game = new Game({ 'characters/mira.yaml': 'name: Mira\nbackgrounds: { charm: 2 }\n' });
    game.run('set: Mira (charm +1)');
    assert.equal(game.text('characters/mira.yaml'), 'name: Mira\nbackgrounds: { charm: 3 }\n');
    assert.deepEqual(game.world.campaign.games, ['Rolkorn']);
  });

  it('leave the reroll to a helper who adds nothing', () => {
    const game = new Game(ROLKORN);
    game.run('check: Mira vs 18, helped by Bram (smith 0)', 3);
    assert.equal(firstLine(game.run('reroll:', 4)), 'reroll: #1 from Bram');
  });

  it('leave the opponent out of the party', () => {
    assert.equal(firstLine(new Game(ROLKORN).run('check: party vs Bram', 3, 4)), 'check: Mira Vale vs Bram');
  });

  it('give a group’s claimed ability to those who have it', () => {
    const record = new Game(CALTROP).run('pool: Vashi, Brand (Agile, Sea Legs)', 1, 2, 3);
    assert.equal(firstLine(record), 'pool: Vashi (Agile 1, Sea Legs), Brand (Agile 1)');
  });

  it('refuse before any die where a result could not be written', () => {
    const withAnn = (line) =>
      new Game({
        ...CALTROP,
        'rollbook.yaml': 'caltrop: { advancement: fail-forward }',
        'characters/ann.yaml': `name: Ann\n${line}\n`,
      });
    withAnn('xp: many').refuses('pool: Ann (Agile)', /“many”/);
    for (const prompt of ['attack: Ann (Agile) vs Rat', 'use: Tam (Heal) on Ann'])
      withAnn('health: lots').refuses(prompt, /“lots”/);
    for (const prompt of [
      'use: Ilsa (Enhance) on Ann',
      'use: Vashi (Find The Path)',
      'attack: Nix (Agile) vs Ann, touch',
    ])
      withAnn('effects: [3]').refuses(prompt, /ann.yaml, line 2/);
  });

  it('spend the uses of a damage bonus and of a shield on blows', () => {
    const game = new Game({
      'rules/rage.yaml': 'Rage: { steps: [{ deals: 1, uses: 1 }, { absorb: 5, uses: 1 }] }',
      'characters/ann.yaml': 'name: Ann\nabilities: [Rage]\n',
    });
    game.run('use: Ann (Rage)');
    assert.include(game.run('attack: Ann (Agile) vs Rat', 3), 'Rat takes 2');
    assert.include(game.run('attack: Ann (Agile) vs Rat', 3), 'Rat takes 1');
    assert.notInclude(game.run('damage: Ann (1)'), 'health');
    assert.include(game.run('damage: Ann (1)'), 'health 4 → 3');
  });

  it('pass over a stat that is named like a sheet’s own key', () => {
    const game = new Game({
      'rollbook.yaml': 'caltrop: { stats: [Grit, Health] }',
      'characters/ann.yaml': 'name: Ann\n',
    });
    assert.deepEqual(
      game.faults('rollbook.yaml').map(({ at }) => at),
      ['Health'],
    );
    game.run('damage: Ann (1)');
    assert.isUndefined(game.undo(1).error);
    assert.equal(game.text('characters/ann.yaml'), 'name: Ann\n');
  });
});

describe('the list of a campaign’s games', () => {
  it('takes Rolkorn and Caltrop Core by name too', () => {
    for (const caltrop of ['caltrop', 'Caltrop Core']) {
      const game = builtInTable(`Rolkorn, ${caltrop}, d20`);
      assert.isEmpty(game.faults('rollbook.yaml'));
      assert.match(game.world.campaign.games.toSorted().join(), /^Caltrop Core.*,Rolkorn,d20$/);
    }
    assert.deepEqual(builtInTable('Rolkron').faults('rollbook.yaml')[0].suggestions, ['Rolkorn']);
  });
});

describe('a card in a campaign of several games', () => {
  it('has a game’s moves only where the sheet has some of its stats, or shows no game at all', () => {
    const { world } = new Game({
      ...CALTROP,
      'rollbook.yaml': 'games: [caltrop, d20, Ironsworn]',
      'characters/oda.yaml': 'name: Oda\nstats: { dex: 2 }',
      'characters/ulf.yaml': 'name: Ulf',
    });
    const gamesFor = (name) => {
      const card = JSON.stringify(GAME_CARDS.hero(character(world, name), world));
      return ['Check', 'Face Danger', 'momentum'].filter((word) => card.includes(word));
    };
    assert.deepEqual(['Vashi', 'Oda', 'Ulf'].map(gamesFor), [[], ['Check'], ['Check', 'Face Danger', 'momentum']]);
  });
});
