import { assert } from 'chai';
import { AMENDMENTS, FOLLOW_UPS } from '../../src/core/2-model/module/views';
import { prepare } from '../../src/core/3-play/actions/play';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { recordView } from '../../src/core/5-show/wording/records';
import { effectsOf } from '../../src/tools/effects/sheet';
import { Game, t } from '../support/game';
import { chancesFor, linesOf, resultOf } from '../support/moves';
import { readAction } from '../support/rules';
import { CALTROP } from '../support/sheets';

const ODA = `name: Oda
level: 5
stats: { str: 3, dex: 2, con: 2 }
saves: { con: 5 }
ac: 16
health: 20/20
weapon: d8 slashing
sneak: 2d6
actions:
  Longsword: Attack, to hit +5, damage d8+3 slashing
  Flame Tongue: Attack, str, damage 7 (d8 + 3) slashing damage plus 2d6 fire, +1
  Second Wind: heal d10+5, self
uses:
  second wind: 1/short rest
`;
const SEFA = `name: Sefa
stats: { dex: 1, con: 1 }
ac: 12
dc: 14
health: 18/18
actions:
  Fireball: Save, dex, dc 15, damage 8d6 fire, half, spends slots 3
  Hold: Save, wis, status paralyzed 10 rounds, concentration
  Missiles: damage 3d4+3 force
  Cure: heal d8+3
uses:
  slots 3: 2/2 long rest  # at level 5
  slots 4: 1/1 long rest
`;

function table(husk = '') {
  const game = new Game({
    'rollbook.yaml': 'games: [d20]',
    'characters/oda.yaml': ODA,
    'characters/sefa.yaml': SEFA,
    'characters/husk.yaml': `name: Husk\nrole: foe\nac: 12\nhealth: 60\nxp: 50\nactions: { Slam: "Attack, to hit +4, damage 6 bludgeoning" }\n${husk}`,
  });
  game.run('combat: Husk x2');
  return game;
}

const lines = (game, prompt, ...faces) => linesOf(game.run(prompt, ...faces));
const taken = (game, prompt, ...faces) =>
  [...game.run(prompt, ...faces).matchAll(/takes (\d+)/g)].map(([, amount]) => Number(amount));
const THREES = Array(8).fill(3);

function undoesToTheByte(game) {
  while (game.note.entries.length) assert.isUndefined(game.undo().error);
  assert.deepEqual([game.text('characters/oda.yaml'), game.text('characters/sefa.yaml')], [ODA, SEFA]);
}

describe('a d20 attack', () => {
  it('adds extra dice to the damage alone, and doubles them on a critical hit', () => {
    const game = table();
    assert.deepEqual(lines(game, 'roll: Oda (Attack, dex, extra 2d6) vs Husk 1', 7, 4, 1, 2).slice(0, 2), [
      'd20 7 + 5 = 12 against 12 → Hit',
      'rolled d8 4 as weapon; 2d6 1 2 as extra for damage +9',
    ]);
    assert.deepEqual(taken(game, 'roll: Oda (Attack, dex, sneak) vs Husk 1', 20, 1, 1, 2, 2, 3, 3), [14]);
    assert.deepEqual(taken(game, 'roll: Oda (Attack, str, smite 2d8) vs Husk 2', 10, 1, 2, 3), [9]);
  });

  it('has exact odds with a wider critical hit, advantage and statuses', () => {
    const game = table();
    const chances = (terms) =>
      Object.values(chancesFor(game, `roll: Oda (${terms}) vs Husk 1`)).map((one) => Math.round(one * 1600));
    assert.deepEqual(chances('Longsword, crit 19'), [160, 960, 480]);
    assert.deepEqual(chances('Longsword, advantage'), [156, 1300, 144]);
    assert.deepEqual(chances('Longsword, advantage, disadvantage'), [80, 1040, 480]);
    game.run('set: Oda (status poisoned)');
    assert.deepEqual(chances('Longsword'), [4, 780, 816]);
    game.run('set: Oda (clear poisoned, status blessed)');
    assert.deepEqual(chances('Longsword'), [80, 1240, 280]);
  });

  it('meets a listed resistance, immunity or vulnerability by type, and says so', () => {
    const game = table(
      'resistances: [slashing, cold]\ndamage_immunities: poison; fire from nonmagical attacks\nvulnerabilities: radiant',
    );
    assert.includeMembers(lines(game, 'roll: Oda (Attack, str, sneak, smite d8) vs Husk 1', 10, 2, 1, 1, 3), [
      'for Husk 1, resistance to slashing turns 7 into 3',
      'for Husk 1, vulnerability to radiant turns 3 into 6',
      'Husk 1: health 60 → 51',
    ]);
    assert.deepEqual(lines(game, 'damage: Husk 2 (5 poison)'), ['for Husk 2, immunity to poison turns 5 into 0']);
    assert.deepEqual(taken(game, 'damage: Husk 2 (холод 5)'), [2]);
    assert.includeMembers(lines(game, 'roll: Oda (Flame Tongue) vs Husk 2', 5, 1, 2, 2), [
      'd20 5 + 7 = 12 against 12 → Hit',
      'Husk 2 may have immunity to fire',
      'Husk 2 takes 6',
    ]);
  });
});

describe('a sheet’s action', () => {
  it('is played as printed, with further terms after its name', () => {
    const game = table();
    assert.match(
      game.run('roll: Oda (longsword, adv, extra d4) vs Husk 2', 3, 7, 2, 1),
      /\(Longsword, to hit \+5, advantage, damage d8\+3 slashing, extra d4\)[^]*total 12 against 12[^]*Husk 2 takes 6/,
    );
    assert.deepEqual(taken(game, 'roll: Husk 1, Husk 2 (Slam) vs Oda', 12, 11), [6]);
    game.refuses('roll: Husk 1 (Attack) vs Oda', /to hit/);
    game.refuses('roll: Oda (Longswrd) vs Husk 1', /Did you mean “Longsword”/);
    assert.deepEqual(taken(game, 'roll: Oda (Longsword +2, damage +1) vs Husk 1', 5, 1), [5]);
    assert.include(game.run('roll: Oda (Check, status +1, heal 2, damage 3) vs 10', 4), '= 10');
  });

  it('forces a save on its targets in one record, spends its slot, and undoes as one', () => {
    const game = table();
    assert.deepEqual(
      lines(game, 'roll: Sefa (Fireball) vs Husk 1, Husk 2 (advantage)', ...THREES.with(0, 4), 14, 2, 15),
      [
        'Sefa: uses slots 3 2 → 1',
        'rolled 8d6 4 3 3 3 3 3 3 3 for damage +25',
        'Husk 1 d20 14 = 14 against 15 → Failure',
        'Husk 1 takes 25',
        'Husk 1: health 60 → 35',
        'Husk 2 2d20 2 15 keeping 15, total 15 against 15 → Success',
        'Husk 2 takes 12',
        'Husk 2: health 60 → 48',
      ],
    );
    assert.equal(recordView(game.note.entries[1], t).result, 'Husk 1: Failure, takes 25 · Husk 2: Success, takes 12');
    assert.include(game.text('characters/sefa.yaml'), 'slots 3: 1/2 long rest  # at');
    const corrected = game.correct(
      2,
      game
        .text()
        .match(/#2 (.*)/)[1]
        .replace('dc 15', 'dc 14'),
    );
    assert.match(corrected.record, /Husk 1 d20 14 = 14 against 14 → Success\n +Husk 1 takes 12/);
    assert.match(
      game.run('roll: Sefa (Fireball, damage d6, spends slots 4) vs party', 6, 1, 20),
      /slots 4 1 → 0[^]*Oda takes 6[^]*Sefa takes 3/,
    );
    undoesToTheByte(game);
  });

  it('is refused at 0 uses unless overruled, and its uses come back at their rest', () => {
    const game = table();
    game.run('set: Oda (health 5), Sefa (slots 3 -2)');
    assert.isTrue(game.refuses('roll: Sefa (Fireball) vs Husk 1', /only 0 of “slots 3”/).overrulable);
    assert.notInclude(game.run('roll: Sefa (Fireball) vs Husk 1, overrule', ...THREES, 1), 'uses');
    assert.includeMembers(lines(game, 'roll: Oda (Second Wind)', 2), [
      'Oda: uses second wind 1 → 0',
      'Oda: health 5 → 12',
    ]);
    game.run('end:');
    assert.deepEqual(lines(game, 'time: short rest'), ['Oda: uses second wind 0 → 1']);
    assert.sameMembers(lines(game, 'time: long rest'), ['Oda: health 12 → 20', 'Sefa: uses slots 3 0 → 2']);
    undoesToTheByte(game);
  });

  it('may take effect with no roll, or give a status on a failure', () => {
    const game = table();
    assert.deepEqual(taken(game, 'roll: Sefa (Missiles) vs Husk 1', 1, 2, 3), [9]);
    assert.include(lines(game, 'roll: Sefa (Cure) vs Husk 1', 2), 'Husk 1: health 51 → 56');
    game.refuses('roll: Sefa (Hold)', /Against whom/);
    const record = game.run('roll: Sefa (Hold) vs Husk 1, Husk 2', 13, 14);
    assert.match(
      record,
      /Sefa: effect concentrating none → .*rounds: 10[^]*against 14 → Failure\n +Husk 1: effect paralyzed none → .*rounds: 10/,
    );
    assert.notInclude(record, 'Husk 2: effect');
    assert.include(
      table('condition_immunities: paralyzed').run('roll: Sefa (Hold) vs Husk 1', 1),
      'immunity to paralyzed',
    );
  });

  it('is marked on its sheet where it cannot be played', () => {
    const game = table();
    game.write(
      'characters/x.yaml',
      'name: X\nactions:\n  A: Atack, +2\n  B: damage 2, spends ki\n  C: Attack, str\nuses: { rage: lots, luck: 1/dawn }',
    );
    assert.deepEqual(
      game.faults('characters/x.yaml').map(({ at }) => at),
      ['Atack, +2', 'damage 2, spends ki', 'lots', '1/dawn'],
    );
    game.refuses('roll: Oda (Check, str, damage 2d6) vs 10', /deals no damage/);
  });
});

describe('a spell that needs concentration', () => {
  const held = (game) => [1, 2].filter((number) => effectsOf(game.foe(`Husk ${number}`)).size);

  it('ends for its targets when that is lost, or when another begins', () => {
    for (const [prompt, ...faces] of [
      ['roll: Sefa (Concentration, damage 4)', 1],
      ['damage: Sefa (18)'],
      ['set: Sefa (clear concentrating)'],
    ]) {
      const game = table();
      game.run('roll: Sefa (Hold) vs Husk 1', 1);
      game.run('roll: Sefa (Hold) vs Husk 2', 1);
      game.run('damage: Sefa (1)');
      assert.deepEqual(held(game), [2]);
      game.run(prompt, ...faces);
      assert.isEmpty(held(game), prompt);
      undoesToTheByte(game);
    }
  });

  it('ends in a later session too, and leaves a status that it did not give', () => {
    const game = table();
    game.run('roll: Sefa (Hold) vs Husk 1, Oda', 1, 1);
    game.run('set: Husk 2 (status paralyzed)');
    game.nextSession();
    assert.deepEqual(held(game), [1, 2]);
    assert.match(game.run('roll: Sefa (Concentration, damage 4)', 1), /Oda: effect paralyzed .* → none/);
    assert.deepEqual(held(game), [2]);
  });
});

describe('a save against damage', () => {
  it('rolls the damage once and first, and a success takes half or none', () => {
    const game = table();
    assert.deepEqual(taken(game, 'roll: party (Save, dex, damage 4d6, half) vs 15', 1, 2, 3, 1, 13, 13), [3, 7]);
    assert.deepEqual(taken(game, 'roll: party (Save, dex, damage d6 fire, extra 2 cold) vs 15', 1, 13, 13), [3]);
    game.refuses('roll: party (Save, dex, damage 4d6)', /Against what/);
    assert.equal(t(game.forecast('roll: Sefa (Fireball) vs Husk 1, Husk 2').brief()), 'Husk 1 30%, Husk 2 30%');
  });
});

describe('a foe’s attack', () => {
  it('is bad when it hits the armour class that a player calls out, and several keep their chance to hit', () => {
    const game = table();
    assert.include(game.run('roll: Husk 1 (Slam) vs 14', 15), '(bad) → Hit');
    assert.equal(t(game.forecast('roll: Husk 1, Husk 2 (Slam) vs Oda').brief()), 'Husk 1 45%, Husk 2 45%');
  });
});

describe('a status', () => {
  it('brings options to its bearer and to those who attack them, and the record says why', () => {
    const game = table();
    game.run('set: Oda (status poisoned), Husk 1 (status prone), Husk 2 (status paralyzed)');
    assert.deepEqual(lines(game, 'roll: Oda (Check, str) vs 10', 9, 2), [
      'Oda is poisoned, which gives disadvantage',
      '2d20 9 2 keeping 2, total 5 against 10 → Failure',
    ]);
    const { title } = prepare(readAction('roll: Oda (Longsword) vs 12'), game.world).plan;
    assert.equal(t(title), 'Oda: Longsword (poisoned: disadvantage) vs 12');
    assert.equal(resultOf(game, 'roll: Oda (Check, str, no disadvantage) vs 10', 9), 'Success');
    assert.equal(resultOf(game, 'roll: Oda (Longsword, melee) vs Husk 1', 2), 'Miss');
    assert.equal(resultOf(game, 'roll: Oda (Longsword, ranged) vs Husk 1', 20, 2), 'Miss');
    assert.equal(resultOf(game, 'roll: Oda (Longsword, melee) vs Husk 2', 7, 1, 1), 'Critical hit');
    assert.equal(resultOf(game, 'roll: Husk 2 (Save, dex) vs 5', 20), 'Failure');
    assert.equal(resultOf(game, 'roll: Husk 2 (Save, wis) vs 5', 20), 'Success');
  });

  it('follows the fifth edition: the fallen lie prone, a held foe cannot dodge, and any immunity counts', () => {
    const game = table('condition_immunities: charmed, exhaustion');
    game.run('set: Husk 1 (status unconscious), Husk 2 (status dodging)');
    assert.include(game.run('roll: Oda (Longsword, ranged) vs Husk 1', 2), 'd20 2 + 5 = 7');
    assert.match(game.run('set: Husk 2 (status grappled)'), /dodging .* → none/);
    assert.include(game.run('roll: Oda (Save, wis, dc 9, status charmed) vs Husk 2', 1), 'immunity to charmed');
  });
});

describe('a d20 hero who is hurt', () => {
  it('loses temporary health first', () => {
    const game = table();
    game.run('set: Oda (temp hp 5)');
    assert.deepEqual(lines(game, 'damage: Oda (4)'), ['Oda takes 4', 'Oda: temp hp 5 → 1']);
    assert.includeMembers(lines(game, 'roll: Husk 1 (Slam) vs Oda', 15), ['Oda: temp hp 1 → 0', 'Oda: health 20 → 15']);
    undoesToTheByte(game);
  });

  it('is stable after three successes, and dying again after more damage', () => {
    const game = table();
    game.run('damage: Oda (25)');
    for (const face of [10, 3, 12]) game.run('roll: Oda (Death Save)', face);
    assert.match(game.run('roll: Oda (Death Save)', 19), /effect stable none →[^]*successes 3 → 0[^]*failures 1 → 0/);
    assert.match(
      game.run('roll: Husk 1 (Slam, melee) vs Oda', 2, 15),
      /Critical hit[^]*failures 0 → 2[^]*effect stable .* → none/,
    );
    assert.includeMembers(lines(game, 'roll: Sefa (Cure) vs Oda', 1), [
      'Oda: health 0 → 4',
      'Oda: death failures 2 → 0',
    ]);
    undoesToTheByte(game);
  });

  it('is dead after three failures, or after damage that leaves their maximum over', () => {
    const game = table();
    game.run('damage: Oda (39)');
    game.run('roll: Oda (Death Save)', 1);
    assert.include(lines(game, 'roll: Oda (Death Save)', 9), 'Oda is dead');
    game.refuses('roll: Oda (Death Save)', /Oda is dead/);
    assert.notInclude(game.run('roll: party (Check, wis) vs 10', 3), 'Oda');
    assert.include(lines(game, 'damage: Sefa (36)'), 'Sefa is dead');
    assert.isEmpty(lines(game, 'time: long rest'));
    undoesToTheByte(game);
  });

  it('keeps concentration by a save against half of the damage, and loses it on going down', () => {
    const game = table();
    game.run('set: Oda, Sefa (status concentrating)');
    assert.deepEqual(lines(game, 'roll: Oda (Concentration, damage 9)', 5), ['d20 5 + 5 = 10 against 10 → Success']);
    assert.match(
      game.run('roll: Oda (Concentration, damage 23)', 5),
      /against 11 → Failure[^]*concentrating .* → none/,
    );
    assert.include(game.run('roll: Sefa (Concentration, damage 70, +40)', 5), 'against 35');
    assert.match(game.run('damage: Sefa (18)'), /concentrating .* → none/);
  });

  it('ends what a caster sustained under an earlier name', () => {
    const game = table();
    game.run('roll: Sefa (Hold) vs Oda', 1);
    const { path } = game.sheet('Sefa');
    game.write(path, game.text(path).replace('name: Sefa', 'name: Vesna\naliases: [Sefa]'));
    assert.match(game.run('damage: Vesna (18)'), /Oda: effect paralyzed .* → none/);
  });
});

/** The steps on offer after the latest record, by label. */
const offers = ({ world }) =>
  new Map(
    [...FOLLOW_UPS.played(world.campaign), ...AMENDMENTS.played(world.campaign)]
      .flatMap((offer) => offer(world))
      .map((one) => [[one.about, t(one.label)].filter(Boolean).join(' '), one]),
  );

describe('what the latest record offers', () => {
  it('is Half, Double and None for each who was hurt, with the same dice', () => {
    const game = table();
    game.run('roll: Sefa (Fireball) vs Husk 1, Oda', ...THREES, 2, 2);
    const amend = (label) => game.correct(2, offers(game).get(label).action).record;
    assert.match(amend('Oda Half'), /Husk 1 takes 24[^]*half turns 24 into 12[^]*health 20 → 8/);
    assert.match(amend('Husk 1 Double'), /Husk 1 takes 48[^]*Oda takes 12/);
    assert.notInclude(amend('Oda None'), 'Oda: health');
    assert.match(amend('Oda Full'), /Oda is down/);
    undoesToTheByte(game);
  });

  it('is refused where a share or its name has a slip', () => {
    table().refuses('damage: Oda (d6), taking Oda (hlaf)', /Did you mean “half”/);
    table().refuses('damage: Oda (d6), taking Oad (half)', /Did you mean “Oda”/);
  });

  it('is the same in Caltrop Core, for an attack and for plain damage', () => {
    const game = new Game(CALTROP);
    game.run('combat: Rat');
    game.run('attack: Vashi (Agile) vs Rat', 4);
    assert.include(game.correct(2, offers(game).get('Rat Half').action).record, 'health 4 → 3');
    game.run('damage: Rat (1)');
    assert.include(game.correct(3, offers(game).get('Rat Double').action).record, 'health 3 → 1');
  });

  it('is a save for each hit on someone who concentrates, until it is made', () => {
    const game = table();
    game.run('damage: Sefa (1)');
    game.run('set: Oda, Sefa (status concentrating)');
    assert.isEmpty([...offers(game)]);
    game.run('damage: Oda, Sefa (5)');
    assert.include(game.run(offers(game).get('Oda: Concentration').action, 20), '(Concentration, con +5, damage 5)');
    assert.deepEqual([...offers(game).keys()], ['Sefa: Concentration']);
  });

  it('is a death save in the turn of the dying, and the stable and the dead have no turn', () => {
    const game = table();
    game.run('order: d20', 20, 15, 10, 5);
    game.run('damage: Sefa (18)');
    assert.include(game.run('time: turn'), 'Sefa');
    game.run(offers(game).get('Sefa: Death Save').action, 12);
    assert.isEmpty([...offers(game)]);
    game.run('set: Sefa (status stable)');
    game.run('time: round');
    assert.include(game.run('time: turn'), 'Husk 1');
  });

  it('is a share of the fallen foes’ XP at a fight’s end', () => {
    const game = table();
    game.run('set: Husk 1 (down)');
    game.run('end:');
    assert.deepEqual(lines(game, offers(game).get('Share 50 xp: 25 each').action), [
      'Oda: xp 0 → 25',
      'Sefa: xp 0 → 25',
    ]);
    undoesToTheByte(game);
  });
});

describe('a game’s rests', () => {
  it('end the statuses that last until them', () => {
    const game = table();
    game.run('end:');
    game.run('set: Oda (status drained until long rest, status winded until a short rest, status cursed until dawn)');
    assert.match(lines(game, 'time: short rest').join(), /^Oda: effect winded[^:]*\{.*→ none$/);
    assert.match(game.run('time: долгий отдых'), /time: long rest\n +Oda: effect drained/);
    assert.include(game.text('characters/oda.yaml'), 'cursed until dawn');
  });
});

describe('actions in Quick Roll', () => {
  const CASES = {
    'oda longsword husk 2': 'roll: Oda (Longsword) vs Husk 2',
    'oda attacks husk 1 with sword adv sneak': 'roll: Oda (Longsword, advantage, sneak) vs Husk 1',
    'oda flame husk 1 smite 2d8': 'roll: Oda (Flame Tongue, smite 2d8) vs Husk 1',
    'oda second wind': 'roll: Oda (Second Wind)',
    'sefa casts fireball on both husks': 'roll: Sefa (Fireball) vs Husk 1, Husk 2',
    'sefa fireball husk 1 oda': 'roll: Sefa (Fireball) vs Husk 1, Oda',
    'sefa cure oda': 'roll: Sefa (Cure) vs Oda',
    'husk 1 oda': 'roll: Husk 1 (Slam) vs Oda',
    'oda dex husk 1 extra 2d6 crit 19': 'roll: Oda (Attack, dex, extra 2d6, crit 19) vs Husk 1',
    'all dex save 15 4d6 fire half': 'roll: party (Save, dex, damage 4d6 fire, half) vs 15',
    'oda temp hp 5': 'set: Oda (temp hp 5)',
    'sefa slots 3 -1': 'set: Sefa ([[slots 3]] -1)',
    'long rest': 'time: long rest',
  };
  for (const [typed, meant] of Object.entries(CASES))
    it(`reads “${typed}”`, () => assert.equal(quickLines(typed, table().world)[0].text, meant));
});
