import { assert } from 'chai';
import { gamesIn } from '../../src/core/2-model/campaign/game';
import { withGames } from '../../src/core/3-play/creating/new-sheet';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { NEW_GAME } from '../../src/games/data/create';
import { isDown } from '../../src/tools/health/sheet';
import { Game } from '../support/game';
import { builtInTable, resultOf } from '../support/moves';

const BLANK = [2, 2, 2, 2];

describe('Fate', () => {
  const attack = (game, shifts) => game.run(`roll: Ghoul (Attack, +${shifts}) vs Oda`, ...BLANK, ...BLANK);

  it('puts what stress cannot hold on consequences, and then takes a hero out', () => {
    const game = builtInTable('Fate', 'stress: 5\ndefense: 0');
    assert.match(attack(game, 7), /stress 5 → 6[^]*mild 0 → 1[^]*moderate 0 → 1/);
    assert.match(attack(game, 1), /severe 0 → 1/);
    assert.include(attack(game, 1), 'Taken out');
    assert.isTrue(isDown(game.sheet('Oda')));
  });

  it('has a foe defend with its skill, and gives it no consequences', () => {
    const game = builtInTable('Fate', '', 'skills: { Fight: 4, Athletics: 2 }\nstress boxes: 2');
    assert.match(game.run('roll: Oda (Attack, +5) vs Ghoul', ...BLANK, ...BLANK), /against 2[^]*Taken out/);
  });

  it('takes as many invokes as there are points for', () => {
    const game = builtInTable('Fate', 'fate points: 2');
    assert.include(game.run('roll: Oda (Overcome, quick, free invoke, free invoke) vs 2', ...BLANK), 'total 4');
    game.refuses('roll: Oda (Overcome, invoke, invoke, invoke) vs 2', /only 2 times/);
    assert.match(game.run('roll: Oda (Overcome, invoke, invoke) vs 2', ...BLANK), /total 4[^]*→ 0/);
    game.refuses('roll: Oda (Overcome, invoke) vs 2', /cannot take “invoke”/);
  });

  it('clears stress with the scene, and refreshes points with the session', () => {
    const game = builtInTable('Fate', 'stress: 4\nfate points: 1');
    assert.notInclude(game.run('time: new scene'), 'fate points');
    assert.include(game.text('characters/oda.yaml'), 'stress: 0');
    assert.include(game.run('time: session'), 'fate points 1 → 3');
    game.run('set: Oda (fate points 5)');
    assert.notInclude(game.run('time: session'), 'fate points');
  });
});

describe('Cairn', () => {
  const table = () =>
    builtInTable('Cairn', 'str: 10\nhealth: 4\nweapon: d8+d8', 'str: 8\nhealth: 9\narmor: 1\nweapon: d6');

  it('keeps the higher of two dice, and rolls a blast for each target', () => {
    const game = table();
    game.run('combat: Ghoul x2');
    assert.match(
      game.run('roll: Oda (Attack, blast) vs Ghoul 1, Ghoul 2', 3, 5, 2, 1),
      /Ghoul 1 takes 4[^]*Ghoul 2 takes 1/,
    );
  });

  it('takes the rest of any damage off STR, and kills at 0', () => {
    const game = table();
    assert.match(game.run('damage: Oda (7)'), /health 4 → 0[^]*str 10 → 7[^]*STR save/);
    assert.isFalse(isDown(game.sheet('Oda')));
    assert.include(game.run('damage: Oda (7)'), 'is dead');
  });

  it('shows a hero’s wound as bad', () => {
    assert.include(table().run('roll: Ghoul (Attack) vs Oda', 6), '(bad) → Wounded');
  });

  it('takes damage for a foe whose STR nobody gave', () => {
    const game = table();
    game.run('combat: Ogre (health 2), Imp');
    assert.notInclude(game.run('damage: Ogre (5)'), ' str ');
    assert.include(game.run('damage: Imp (5)'), 'takes 5');
  });
});

describe('Forged in the Dark', () => {
  it('gives trauma for a push that fills stress', () => {
    const game = builtInTable('Forged in the Dark', 'stress: 8');
    game.run('roll: Oda (Action, hunt, push)', 4);
    assert.match(game.text('characters/oda.yaml'), /stress: 0\n+trauma: 1/);
  });

  it('records one position and one effect, and takes a push or a bargain', () => {
    const game = builtInTable('Forged in the Dark');
    assert.include(game.run('roll: Oda (Action, hunt, desperate, great, bargain)', 4), 'desperate, great');
    game.refuses('roll: Oda (Action, hunt, push, bargain)', /do not go together/);
    game.refuses('roll: Oda (Action, hunt, risky, desperate)', /do not go together/);
  });

  it('marks harm by level, and moves it up from a full row', () => {
    const game = builtInTable('Forged in the Dark', '', 'health: 5');
    const marks = [1, 1, 1, 3, 3].map(
      (level) => /\w+ harm|fatal/.exec(game.run(`damage: Oda (${level})`).replace('The harm', ''))[0],
    );
    assert.deepEqual(marks, ['lesser harm', 'lesser harm', 'moderate harm', 'severe harm', 'fatal']);
    assert.include(game.run('damage: Ghoul (2)'), 'health 5 → 3');
  });
});

describe('Ironsworn', () => {
  it('burns only momentum that can cancel a die, and resets it by debilities', () => {
    const game = builtInTable('Ironsworn', 'edge: 1\nmomentum: 1');
    game.refuses('roll: Oda (Action Roll, edge, burn)', /cannot take “burn”/);
    game.run('set: Oda (momentum 8, status shaken)');
    assert.include(game.run('roll: Oda (Action Roll, edge, burn)', 1, 5, 6), 'momentum 8 → 1');
    assert.include(game.run('set: Oda (momentum +20)'), '→ 9');
  });

  it('plays on at 0 health', () => {
    const game = builtInTable('Ironsworn');
    assert.notInclude(game.run('damage: Oda (5)'), 'down');
    assert.include(game.run('damage: Ghoul (5)'), 'down');
  });

  it('keeps a vow’s progress, and rolls its full boxes', () => {
    const game = builtInTable('Ironsworn');
    game.run('roll: Oda (Reach a Milestone, troublesome)');
    assert.include(game.run('roll: Oda (Reach a Milestone, extreme)'), 'vow 12 → 14');
    assert.equal(resultOf(game, 'roll: Oda (Fulfill Your Vow)', 2, 3), 'Weak hit');
  });

  it('has matches on the oracle', () => {
    const results = [44, 45, 66, 100].map((face) => resultOf(builtInTable('Ironsworn'), 'roll: (Oracle)', face));
    assert.deepEqual(results, ['No with a match', 'No', 'Yes with a match', 'Yes with a match']);
  });
});

describe('any built-in game', () => {
  it('rolls a move that needs nobody without asking who', () => {
    const game = builtInTable('Forged in the Dark, Ironsworn');
    assert.equal(resultOf(game, 'roll: (Fortune, +2)', 2, 6), 'Success');
    assert.equal(quickLines('oracle likely', game.world)[0].text, 'roll: (Oracle, likely)');
    assert.equal(game.try('roll: (Vice)').code, 'incomplete');
  });

  it('is marked where an earlier game says what health is', () => {
    assert.match(JSON.stringify(builtInTable('Ironsworn, d20').faults('rollbook.yaml')), /says what health is too/);
  });

  it('is added to the campaign with its first hero, and the games in play stay', () => {
    const after = (game, name) => {
      const { campaign } = game.world;
      const chosen = gamesIn(campaign.setting).filter((one) => one.name === name);
      game.write('rollbook.yaml', withGames(game.text('rollbook.yaml'), chosen, campaign));
      return game.world.campaign.games;
    };
    assert.sameMembers(after(builtInTable('Fate'), 'Cairn'), ['Fate', 'Cairn']);
    assert.sameMembers(after(builtInTable('Fate'), 'Rolkorn'), ['Fate', 'Rolkorn']);
    const unnamed = new Game({
      'rollbook.yaml': 'name: A',
      'characters/mira.yaml': 'name: Mira\nbackgrounds: { smith: 2 }',
    });
    assert.sameMembers(after(unnamed, 'Fate'), ['Fate', 'Rolkorn']);
  });

  it('is replaced by its copy', async () => {
    const game = builtInTable('Fate');
    const asker = { pickOne: async (_, all) => all.at(-1).value, input: async () => 'Doom' };
    game.write('games/doom.yaml', (await NEW_GAME.ask(asker, game.world.campaign)).text);
    assert.deepEqual(game.world.campaign.games, ['Doom']);
    assert.isEmpty([...game.faults('rollbook.yaml'), ...game.faults('games/doom.yaml')]);
  });
});

describe('a foe’s attack on a hero', () => {
  it('is shown as the party fares, also where only the result’s name gives its tone', () => {
    const game = builtInTable('d20', 'ac: 12\nhealth: 20');
    game.run('combat: Ogre (health 9, to hit 4, weapon d6)');
    assert.include(game.run('roll: Ogre (Attack) vs Oda', 15, 3), '(bad) → Hit');
    assert.include(game.run('roll: Ogre (Attack) vs Oda', 2), '(good) → Miss');
  });
});
