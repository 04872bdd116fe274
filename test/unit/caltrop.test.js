import { assert } from 'chai';
import { latestMeaning } from '../../src/core/2-model/module/views';
import { dashboardSnapshot } from '../../src/core/5-show/dashboard/dashboard';
import { recordView } from '../../src/core/5-show/wording/records';
import { chanceOfFours, resultOdds } from '../../src/games/caltrop/pool-size';
import { heroOf } from '../../src/games/caltrop/sheet';
import { effectsOf } from '../../src/tools/effects/sheet';
import { healthOf } from '../../src/tools/health/sheet';
import { Game, t } from '../support/game';
import { resumeRecords } from '../support/rules';
import { CALTROP } from '../support/sheets';

function fight(options = '', more = {}) {
  const g = new Game({ ...CALTROP, 'rollbook.yaml': `caltrop: { ${options} }\n`, ...more });
  g.run('combat: Ghoul x3 (health 2), Wight (health 9)');
  return g;
}
const effects = (who) => Object.fromEntries(effectsOf(who));
const size = (g, prompt) => g.forecast(prompt).size;
/** `count` faces whose highest is `result`, with a single 4 at most. */
const showing = (result, count) => [result, ...Array(count - 1).fill(1)];
const withRecipe = (recipe) => ({
  'characters/nix.yaml': CALTROP['characters/nix.yaml'].replace('Uglollaweed', recipe),
});

describe('Caltrop: rolls', () => {
  it('matches the reference odds', () => {
    assert.deepEqual(resultOdds(3), [1 / 64, 7 / 64, 19 / 64, 37 / 64]);
    assert.equal(chanceOfFours(4, 2), 27 / 128);
    assert.equal(fight().forecast('attack: Nix (Agile) vs Wight').meanDamage(), 93 / 64);
    assert.equal(fight().forecast('attack: Brand (Forceful) vs Wight').meanDamage(), 13 / 8);
  });

  it('rolls one stat, two, a bare pool and one-off dice', () => {
    const g = fight();
    assert.include(g.run('pool: 3', 1, 3, 2), '3d4 1 3 2 → 3 Partial Success');
    assert.include(g.run('pool: Corma (Agile+Charming, rope +1)', 1, 1, 2, 1), '4d4: Agile 2 + Charming 1 + rope 1');
    assert.include(g.run('pool: Corma (Insightful, mud -3)', 1), '1 Absolute Failure');
    g.refuses('pool: 101', /limit is 100/);
    g.refuses('pool: Corma (Agil)', /Did you mean “Agile”/);
  });

  it('never lets a Situation touch a pool', () => {
    const g = fight();
    g.run('situation: Danger');
    assert.equal(size(g, 'pool: Corma (Agile)'), 2);
  });

  it('refuses a stat of 4 until it is overruled or allowed', () => {
    const big = { 'characters/big.yaml': 'name: Big\nstats: { forceful: 4 }' };
    assert.isTrue(fight('', big).refuses('pool: Big (Forceful)', /never passes 3/).overrulable);
    assert.equal(size(fight('', big), 'pool: Big (Forceful), overrule'), 4);
    assert.equal(size(fight('maxStat: 4', big), 'pool: Big (Forceful)'), 4);
  });
});

describe('Caltrop: combat', () => {
  it('plays each result, by an adjustable table', () => {
    const g = fight('damage: { 1: 2, 4: 3 }');
    assert.include(g.run('attack: Vashi (Forceful) vs Wight', 1, 1), 'Vashi: health 4 → 2');
    assert.include(g.run('attack: Vashi vs Wight', 3, 1), 'Wight: health 9 → 8');
    assert.include(g.run('attack: Vashi vs Ghoul 1', 4, 4), 'Ghoul 1: health 2 → 0\n   Ghoul 1 is down');
    g.refuses('attack: Vashi vs Ghoul 1', /0 health/);
    g.refuses('attack: Vashi vs Ghoul', /could be/);
    g.refuses('attack: Vashi vs Wigth', /Did you mean “Wight”/);
  });

  it('leaves the choice on a 2 open until the hero’s next roll', () => {
    const g = fight();
    g.run('attack: Vashi (Forceful) vs Wight', 2, 1);
    g.refuses('pool: Vashi (Agile)', /choice left open by #2/);
    g.refuses('choose: #2 (use armor)', /not one of/);
    g.run('choose: #2 (worse position)');
    assert.include(g.run('attack: Vashi vs Wight', 2), '1d4: Forceful 2 - worse position 1');
    assert.include(g.run('choose: (take damage)'), 'Vashi: health 4 → 3');
    assert.isEmpty(effects(g.sheet('Vashi')));
  });

  it('takes reinforcements, flight, and foes with sheets', () => {
    const g = fight('atZeroHealth: dead', { 'characters/ogre.yaml': 'name: Ogre\nrole: foe\nhealth: 2\n' });
    assert.match(
      g.run('adjust: #1 (add Ghoul x2, add Ogre, flee Ghoul 2)'),
      /Ghoul 4 joins, health 2 of 2\n.*Ghoul 5.*\n.*Ogre joins\n.*Ghoul 2 flees/,
    );
    g.refuses('attack: Nix (Agile) vs Ghoul 2', /not in this combat/);
    assert.include(g.run('attack: Nix (Agile) vs Ogre', 4, 1, 1), 'Ogre is dead');
    assert.include(g.text('characters/ogre.yaml'), 'health: 0');
    g.refuses('adjust: #1 (add Rat x999)', /1000 foes/);
  });

  it('settles a fast combat with one roll', () => {
    const g = fight('combat: fast');
    assert.match(g.run('attack: Brand (Forceful)', 4, 4, 1), /Absolute Success\n {3}ended$/);
    assert.isUndefined(g.world.scene.ongoing);
  });

  it('clears short effects at the end only when asked to', () => {
    for (const [option, left] of [
      ['', ['Mage Armor']],
      [', clear effects', []],
    ]) {
      const g = fight();
      g.run('use: Ilsa (Mage Armor)', 4, 1, 1);
      g.run(`end: #1${option}`);
      assert.deepEqual([...effectsOf(g.sheet('Ilsa')).keys()], left);
    }
  });

  it('resumes a fight in the next note', () => {
    const g = fight();
    g.run('use: Nix (Coat)');
    g.run('attack: Nix (Agile) vs Wight', 3, 1, 1, 2);
    g.run('damage: Corma (1)');
    g.run('attack: Vashi (Forceful) vs Ghoul 1', 2, 1);
    const values = (who) => [healthOf(who), effectsOf(who), heroOf(who)];
    const before = values(g.foe('Wight'));
    g.nextSession();
    assert.deepEqual(values(g.foe('Wight')), before);
    assert.include(g.run('damage: Corma (1)'), 'health 4 → 3');
    assert.include(g.run('choose: (take damage)'), 'Vashi: health 4 → 3');
  });
});

describe('Caltrop: abilities', () => {
  it('Armor cancels one whole hit, by choice', () => {
    const g = fight();
    assert.include(g.run('damage: Brand (3) from Wight'), 'must choose: take damage, use armor; damage 3');
    assert.include(g.run('choose: #2 (use armor)'), 'Armor stops 3 for Brand\n   Brand: armor intact → damaged');
    assert.include(g.run('attack: Brand (Forceful) vs Wight', 1, 1, 1), 'health 4 → 3');
    g.run('set: Brand (armor intact)');
    assert.include(g.run('attack: Brand vs Wight', 2, 1, 1), 'take damage, worse position, use armor');
  });

  it('Fierce adds one for each 4 after the first', () => {
    const dealt = (...faces) => /takes (\d)/.exec(fight().run('attack: Brand (Forceful) vs Wight', ...faces))[1];
    assert.deepEqual([dealt(3, 3, 3), dealt(4, 1, 1), dealt(4, 4, 1), dealt(4, 4, 4)], ['1', '2', '3', '4']);
  });

  it('Street Smart reads the ordinary table', () => {
    const names = [1, 2, 3, 4].map(
      (result) =>
        fight()
          .run('use: Nix (Street Smart)', ...showing(result, 4))
          .split('→ ')[1],
    );
    assert.deepEqual(names, ['1 Absolute Failure', '2 Partial Failure', '3 Partial Success', '4 Absolute Success']);
  });

  for (const [healer, count] of [
    ['Tam', 4],
    ['Harran', 3],
  ]) {
    it(`Heal by ${healer} gives 1 for each 4, up to full, and never to the healer`, () => {
      const g = fight();
      g.run('set: Nix (health 1)');
      for (const result of [1, 2, 3])
        assert.notInclude(g.run(`use: ${healer} (Heal) on Nix`, ...showing(result, count)), 'Nix:');
      assert.match(g.run(`use: ${healer} (Heal) on Nix`, ...[4, 1, 4, 2].slice(0, count)), /d4 4 1 4[^]*health 1 → 3/);
      assert.include(g.run(`use: ${healer} (Heal) on Nix`, ...Array(count).fill(4)), 'health 3 → 4');
      assert.isTrue(g.refuses(`use: ${healer} (Heal) on ${healer}`, /themselves/).overrulable);
    });
  }

  it('Turn Undead holds them off on 3, and routs them on 4', () => {
    const record = (result) => fight().run('use: Tam (Turn Undead)', result, 1);
    for (const result of [1, 2]) assert.notInclude(record(result), 'undead');
    assert.match(record(3), /cannot come within reach[^]*status: holding off the undead/);
    assert.notInclude(record(3), 'flee');
    assert.match(record(4), /cannot come within reach[^]*mindless ones flee/);
  });

  it('Mage Armor absorbs 2 for each 4, and cannot be recast until spent or expired', () => {
    const g = fight();
    for (const result of [1, 2, 3]) assert.notInclude(g.run('use: Ilsa (Mage Armor)', result, 1, 1), 'effect');
    assert.isTrue(g.refuses('damage: Nix (1), behind Ilsa', /Ilsa has no shield/).overrulable);
    g.run('use: Ilsa (Mage Armor)', 4, 4, 1);
    g.refuses('use: Ilsa (Mage Armor)', /until it is spent/);
    assert.include(g.run('damage: Nix (1), behind Ilsa'), 'Mage Armor stops 1 for Nix');
    assert.match(g.run('damage: Ilsa (4)'), /stops 3[^]*health 4 → 3/);
    g.run('use: Ilsa (Mage Armor)', 4, 1, 1);
    g.run('time: 4 minutes');
    assert.deepEqual(effects(g.sheet('Ilsa')), { 'Mage Armor': { absorb: 2, minutes: 1 } });
    g.run('time: 1 minute');
    g.run('use: Ilsa (Mage Armor)', 1, 1, 1);
  });

  it('Enhance on a 4 raises every stat for two rolls, never past 4', () => {
    const g = fight();
    g.run('use: Ilsa (Enhance) on Brand', 4, 1, 1);
    assert.include(g.run('pool: Brand (Forceful, Agile)', ...showing(1, 6)), 'Forceful 3 + Agile 1 + Enhance 2');
    assert.equal(size(g, 'pool: Brand (Forceful 4)'), 4);
    g.run('pool: Brand (Charming)', 1, 1);
    assert.equal(size(g, 'pool: Brand (Forceful)'), 3);
  });

  it('Enhance on a 3 or 2 raises a stat picked afterwards, and a 2 bars it until a rest', () => {
    const g = fight();
    g.run('use: Ilsa (Enhance) on Nix', 3, 1, 1);
    g.run('choose: #2 (Agile)');
    assert.deepEqual([size(g, 'pool: Nix (Agile)'), size(g, 'pool: Nix (Charming)')], [4, 1]);
    g.run('pool: Nix (Charming)', 1);
    assert.equal(size(g, 'pool: Nix (Agile)'), 3);
    g.run('use: Ilsa (Enhance) on Ilsa', 2, 1, 1);
    g.run('choose: (Charming)');
    g.run('time: 30 minutes');
    g.refuses('use: Ilsa (Enhance) on Nix', /must rest/);
    g.run('time: rest');
    assert.equal(size(g, 'use: Ilsa (Enhance) on Nix'), 3);
  });

  it('Enhance on a 1 costs the caster a die', () => {
    const g = fight();
    g.run('use: Ilsa (Enhance) on Nix', 1, 1, 1);
    assert.deepEqual([size(g, 'pool: Ilsa (Insightful)'), size(g, 'pool: Nix (Agile)')], [1, 3]);
  });

  it('Elemental Bolt deals 1 for each 4', () => {
    const g = fight();
    for (const result of [1, 2, 3])
      assert.notInclude(g.run('use: Zed (Elemental Bolt) on Wight', ...showing(result, 4)), 'takes');
    assert.include(g.run('use: Zed (Elemental Bolt) on Wight', 4, 4, 4, 1), 'health 9 → 6');
  });

  it('Illusion has each of its four results', () => {
    const g = fight();
    assert.include(g.run('use: Zed (Illusion)', 4, 4, 1, 1), 'up to 2');
    g.refuses('choose: (Ghoul 1, Ghoul 2, Wight)', /at most 2/);
    g.run('choose: (Ghoul 1, Ghoul 2)');
    assert.equal(effectsOf(g.foe('Ghoul 2')).get('Illusion').status, 'frightened or confused');
    assert.include(g.run('use: Zed (Illusion) on Ghoul 3', 3, 1, 1, 1), 'Ghoul 3: effect Illusion');
    g.run('use: Zed (Illusion) on Wight', 2, 1, 1, 1);
    assert.match(g.run('time: round'), /Wight: effect Illusion .* → none/);
    g.refuses('use: Zed (Illusion)', /cannot use Illusion again yet/);
    g.run('time: round');
    g.run('use: Zed (Illusion)', 1, 1, 1, 1);
    assert.equal(size(g, 'pool: Zed (Charming)'), 2);
  });

  it('Elemental Defense splits each further 4', () => {
    const g = fight();
    for (const result of [1, 2, 3])
      assert.notInclude(g.run('use: Harran (Elemental Defense)', ...showing(result, 4)), 'blocked');
    assert.notInclude(g.run('use: Harran (Elemental Defense)', 4, 1, 1, 1), 'must choose');
    assert.include(g.run('use: Harran (Elemental Defense)', 4, 4, 4, 4), 'where 3 damage goes');
    g.refuses('choose: (Ghoul 1, Wight)', /exactly 3/);
    assert.match(g.run('choose: (Ghoul 1 x2, Wight)'), /Ghoul 1 is down[^]*Wight: health 9 → 8/);
  });

  it('The Dance replaces the cost of a 2, against that opponent, unless outnumbered', () => {
    const g = fight();
    assert.notInclude(g.run('attack: Corma (Forceful) vs Wight', 2, 1), 'must choose');
    assert.deepEqual([size(g, 'attack: Corma vs Ghoul 1'), size(g, 'pool: Corma (Forceful)')], [2, 2]);
    g.run('use: Ilsa (Enhance) on Corma', 4, 1, 1);
    assert.include(g.run('attack: Corma vs Wight', 3, 1, 1, 1), '4d4: Forceful 2 + Enhance 1 + The Dance 1');
    assert.include(g.run('attack: Corma vs Wight, outnumbered', 2, 1, 1), 'must choose');
  });

  it('The Tricks cancels the first damage of each combat', () => {
    const g = fight();
    assert.include(g.run('damage: Corma (3)'), 'The Tricks stops 3');
    assert.include(g.run('attack: Corma (Agile) vs Wight', 1, 1), 'health 4 → 3');
    g.run('end: #1');
    assert.include(g.run('damage: Corma (1)'), 'health 3 → 2');
    g.run('combat: Rat');
    assert.include(g.run('damage: Corma (1)'), 'The Tricks stops 1');
  });

  it('Find The Path has each of its four results', () => {
    const after = (result) => ((g) => (g.run('use: Vashi (Find The Path)', result, 1), g))(fight());
    assert.deepEqual(
      ['Vashi (Agile)', 'Nix (Agile)', 'Nix (Agile, Forceful)', 'Nix (Agile, Forceful, Charming)'].map((roll) =>
        size(after(4), `pool: ${roll}`),
      ),
      [2, 4, 4, 5],
    );
    assert.equal(size(after(3), 'pool: Nix (Agile)'), 3);
    const unsure = after(2);
    unsure.run('pool: Vashi (Insightful)', 1, 1);
    unsure.run('time: rest');
    assert.equal(size(unsure, 'use: Vashi (Find The Path)'), 1);
    unsure.run('time: day');
    assert.equal(size(unsure, 'use: Vashi (Find The Path)'), 2);
    const lost = after(1);
    lost.run('pool: Nix (Forceful)', 1);
    lost.run('pool: Nix (Agile)', 1, 1);
    assert.equal(size(lost, 'pool: Nix (Agile)'), 3);
  });

  it('Sea Legs adds one die, once, to a pool with Agile, when claimed', () => {
    const g = fight();
    assert.deepEqual(
      ['Agile', 'Agile, Sea Legs', 'Agile, Forceful, Sea Legs, Sea Legs'].map((terms) =>
        size(g, `pool: Vashi (${terms})`),
      ),
      [1, 2, 4],
    );
    g.refuses('pool: Vashi (Forceful, Sea Legs)', /adds nothing/);
  });
});

describe('Caltrop: poison', () => {
  const RECIPES = [
    ['Oil of Noric', 4, [], { status: 'asleep', until: 'damage' }],
    ['Uglollaweed', 3, [2], { deals: -1, minutes: 20 }],
    ["Ossiga's Disapproval", 3, [], { dice: 1, for: 'attackers', minutes: 60 }],
    ["Swamp's Embrace", 3, [4], { status: 'confused and hallucinating', minutes: 40 }],
  ];
  for (const [recipe, least, duration, effect] of RECIPES) {
    for (const result of [1, 2, 3, 4]) {
      it(`${recipe} on an ally’s ${result}`, () => {
        const g = fight('', withRecipe(recipe));
        g.run('use: Nix (Coat) on Vashi');
        const takes = result === 1 || result >= least;
        g.run('attack: Vashi (Forceful) vs Wight', result, 1, ...(takes ? duration : []));
        assert.deepEqual(effects(g.foe('Wight')), result >= least ? { [recipe]: effect } : {});
        assert.deepEqual(effects(g.sheet('Vashi')), result === 1 ? { [recipe]: effect } : {});
        assert.deepEqual(
          [heroOf(g.sheet('Vashi')).coating, heroOf(g.sheet('Nix')).doses, healthOf(g.foe('Wight')).now],
          [takes ? undefined : recipe, 2, 9 - Math.max(0, result - 2)],
        );
      });
    }
  }

  it('counts doses, brews more, and spares the poisoner', () => {
    const g = fight();
    for (const name of ['Nix', 'Brand', 'Tam']) g.run(`use: Nix (Coat) on ${name}`);
    assert.isTrue(g.refuses('use: Nix (Coat) on Zed', /no doses/).overrulable);
    assert.include(g.run('use: Nix (Brew)'), 'doses 0 → 3');
    g.refuses('use: Nix (Coat) on Tam', /already carries/);
    assert.notInclude(g.run('attack: Nix (Agile) vs Wight', 1, 1, 1), 'effect');
  });

  it('works by a touch that deals no damage, and later damage ends the sleep', () => {
    const g = fight('', withRecipe('Oil of Noric'));
    assert.notInclude(g.run('attack: Nix (Agile) vs Wight, touch', 4, 1, 1), 'takes');
    assert.hasAllKeys(effects(g.foe('Wight')), ['Oil of Noric']);
    g.run('damage: Wight (1)');
    assert.isEmpty(effects(g.foe('Wight')));
  });
});

describe('Caltrop: interactions', () => {
  it('spares a poisoner their own recipe, whoever wields it', () => {
    const g = fight();
    g.run('use: Nix (Coat) on Vashi');
    assert.notInclude(g.run('attack: Vashi (Forceful) vs Nix', 3, 1), 'Uglollaweed');
  });

  it('lets a defence that is always in force meet a hit once, though Armor is asked about', () => {
    const g = fight('', {
      'rules/hide.yaml': 'Thick Hide: { passive: [{ absorb: 1 }] }\n',
      'characters/brand.yaml': `${CALTROP['characters/brand.yaml']}abilities: [Thick Hide]\n`,
    });
    assert.match(g.run('damage: Brand (3) from Wight'), /Thick Hide stops 1[^]*damage 2$/);
    assert.include(g.run('choose: (take damage)'), 'health 4 → 2');
  });

  it('ends Turn Undead when its cleric attacks, and not when they heal', () => {
    const g = fight();
    g.run('use: Tam (Turn Undead)', 3, 1);
    g.run('use: Tam (Heal) on Nix', 1, 1, 1, 1);
    assert.hasAllKeys(effects(g.sheet('Tam')), ['Turn Undead']);
    g.run('attack: Tam (Agile) vs Wight', 3);
    assert.isEmpty(effects(g.sheet('Tam')));
  });

  it('lets a sleeping foe strike nobody', () => {
    const g = fight('', withRecipe('Oil of Noric'));
    g.run('attack: Nix (Agile) vs Wight, touch', 4, 1, 1);
    for (const result of [1, 2])
      assert.match(g.run('attack: Vashi (Forceful) vs Wight', result, 1), /Failure\n {3}Wight sleeps on$/);
  });

  it('counts Enhance before Find The Path’s cap', () => {
    const g = fight();
    g.run('use: Ilsa (Enhance) on Nix', 4, 1, 1);
    g.run('use: Vashi (Find The Path)', 4, 1);
    assert.deepEqual(
      [size(g, 'pool: Nix (Agile)'), size(g, 'pool: Nix (Forceful)'), size(g, 'pool: Nix (Agile, rope +1)')],
      [4, 3, 5],
    );
  });

  it('does not spend The Tricks on a blow that Uglollaweed stopped', () => {
    const g = fight();
    g.run('attack: Nix (Agile) vs Wight, touch', 3, 1, 1, 1);
    assert.notInclude(g.run('attack: Corma (Agile) vs Wight', 1, 1), 'Tricks');
    assert.match(g.run('damage: Corma (3) from Wight'), /Uglollaweed stops 1.*\n.*The Tricks stops 2/);
  });

  it('offers Armor only for what gets past a shield', () => {
    const g = fight('', { 'characters/brand.yaml': `${CALTROP['characters/brand.yaml']}abilities: [Mage Armor]\n` });
    g.run('use: Brand (Mage Armor)', 4, 1, 1, 1);
    assert.notInclude(g.run('damage: Brand (1)'), 'must choose');
    assert.match(g.run('damage: Brand (3)'), /Mage Armor stops 1[^]*use armor; damage 2/);
    assert.include(g.run('choose: (take damage)'), 'health 4 → 2');
  });

  it('lets Fierce count the die from Ossiga’s Disapproval', () => {
    const g = fight('', withRecipe('Ossiga’s Disapproval'));
    g.run('attack: Nix (Agile) vs Wight, touch', 3, 1, 1);
    assert.match(
      g.run('attack: Brand (Forceful) vs Wight', 4, 4, 4, 4),
      /Forceful 3 \+ Ossiga's Disapproval 1[^]*takes 5 \(2 \+ Fierce 3\)/,
    );
  });
});

describe('Caltrop: advancement and homebrew', () => {
  it('fails forward', () => {
    const g = fight('advancement: fail-forward, xpPerLevel: 2');
    assert.notInclude(g.run('pool: Nix (Forceful)', 3), 'xp');
    g.run('pool: Nix (Forceful)', 1);
    g.refuses('level: Nix (health)', /1 of the 2 XP/);
    assert.include(g.run('pool: Nix (Forceful)', 2), 'Nix can level up');
    g.refuses('level: Nix (Agile)', /never passes 3/);
    g.run('level: Nix (health)');
    assert.include(
      { ...heroOf(g.sheet('Nix')), ...healthOf(g.sheet('Nix')) },
      { level: 2, now: 5, max: 5, maxIsImplied: false },
    );
  });

  it('awards a foe’s worth, and levels by the campaign’s list', () => {
    const g = fight('advancement: xp, levels: [3], foeXp: 3');
    assert.match(g.run('attack: Nix (Agile) vs Ghoul 1', 4, 1, 1), /Brand: xp 0 → 3[^]*Nix can level up/);
    g.refuses('level: Nix (Heal)', /Cleric\/Heal, Spirit Shaman\/Heal/);
    g.run('level: Nix (Cleric/Heal)');
    assert.equal(size(g, 'use: Nix (Heal) on Tam'), 2);
  });

  it('gives story levels freely, and none when advancement is off', () => {
    assert.include(fight('advancement: story').run('level: Tam (Agile)'), 'Tam: Agile 1 → 2');
    for (const prompt of ['level: Tam (Agile)', 'level: Tam']) fight().refuses(prompt, /Advancement is off/);
  });

  it('plays a homebrew class, which may replace and borrow built-ins', () => {
    const rules = `Bard:\n  abilities:\n    Fierce:\n    Song:\n      roll: Charming + Agile\n      results:\n        3+: [{ to: allies, heal: 1 }, { to: allies, dice: 2, for: attack, uses: 1 }]\nEnhance:\n  roll: [agile]\n  results: { 1-4: [{ say: Fizzle. }] }\n`;
    const g = fight('', {
      'rules/bard.yaml': rules,
      'characters/lute.yaml': 'name: Lute\nclass: bard\nstats: { forceful: 2 }',
    });
    g.run('set: Nix (health 2)');
    assert.include(g.run('use: Lute (Song)', 3, 1), 'Nix: health 2 → 3');
    assert.deepEqual([size(g, 'attack: Nix (Agile) vs Wight'), size(g, 'pool: Nix (Agile)')], [5, 3]);
    assert.include(g.run('attack: Lute (Forceful) vs Wight', 4, 4), 'Fierce 1');
    assert.include(g.run('use: Ilsa (Enhance)', 2), '"Fizzle."');
  });

  it('points at the word that a homebrew file gets wrong, and does not play the built-in instead', () => {
    const g = fight('', { 'rules/x.yaml': 'Enhance:\n  roll: [agile]\n  results:\n    4: [{ damge: 1 }]\n' });
    assert.include(g.faults('rules/x.yaml')[0], { at: 'damge', severity: 'error' });
    g.refuses('use: Ilsa (Enhance) on Nix', /rules\/x.yaml, line 4/);
    g.run('pool: Nix (Forceful)', 1);
  });
});

describe('Caltrop: what GMs type', () => {
  it('counts the 4s among faces that a player calls out, and takes `rolled` for no stat', () => {
    const g = fight();
    g.refuses('attack: Brand (Forceful, rolled 44) vs Wight', /3d4. Give its highest die, or every face/);
    assert.match(g.run('attack: Brand (Forceful, rolled 414) vs Wight'), /3d4 4 1 4 →[^]*takes 3/);
    assert.include(g.correct(2, 'attack: Brand (Forceful, rolled 411) vs Wight').record, 'takes 2');
    g.nextSession();
    assert.match(g.text(), /Brand attacks with Forceful$/m);
  });

  it('says why a rest has healed nobody, and that a foe’s armor stops nothing', () => {
    const g = fight();
    const meaning = (prompt) => (g.run(prompt), ((text) => text && t(text))(latestMeaning(g.world)));
    assert.isUndefined(meaning('time: rest'));
    g.run('damage: Nix (1)');
    assert.include(meaning('time: rest'), 'no health for a rest');
    assert.include(meaning('combat: Chief (armor 1)'), 'armor stops nothing');
  });

  it('adds a bonus after two stats or after an ability', () => {
    assert.deepEqual(
      [size(fight(), 'pool: Corma (Agile + Forceful +1)'), size(fight(), 'use: Nix (Street Smart +1)')],
      [5, 5],
    );
  });

  it('does not take goblins for the Goblin Boss, whose full health the note remembers', () => {
    const g = fight('', { 'characters/boss.yaml': 'name: Goblin Boss\nrole: foe\nhealth: 9' });
    assert.match(g.run('combat: Goblin x2, Goblin Boss'), /Goblin 2 joins, health 4 of 4\n.*Goblin Boss joins$/);
    g.run('damage: Goblin Boss (7)');
    assert.include(g.run('set: Goblin Boss (health +20)'), '2 → 9');
  });

  it('carries a secret foe into the next note in secret', () => {
    const g = fight();
    g.run('adjust: #1 (add Assassin), secret');
    assert.deepEqual(
      resumeRecords(g.world.scene).map(({ action, events }) => [
        action.flags,
        events.some(({ who }) => who === 'Assassin'),
      ]),
      [
        [[], false],
        [['secret'], true],
      ],
    );
  });
});

describe('Caltrop: groups', () => {
  it('rolls a party in name order, as one record with one undo', () => {
    const g = new Game({
      'rollbook.yaml': 'caltrop: { advancement: fail-forward }',
      'characters/b.yaml': 'name: Bo\nstats: { agile: 2 }\n',
      'characters/a.yaml': 'name: Al\nclass: Rogue\n',
      'characters/c.yaml': 'name: Cy\nclass: Rogue\nhealth: 0\n',
    });
    assert.equal(t(g.forecast('pool: party (Agile)').brief()), 'Al 50%, Bo 75%');
    assert.match(
      g.run('pool: party (Agile)', 1, 4, 2),
      /^#1 pool: Al \(Agile 1\), Bo \(Agile 2\)\n[^]*Al d4 1 → 1 Absolute Failure\n.*Al: xp 0 → 1[^]*Bo 2d4 4 2 → 4 Absolute Success$/,
    );
    assert.include(recordView(g.note.entries[0], t).result, 'Absolute Failure: Al · Absolute Success: Bo');
    g.undo(1);
    assert.equal(g.text('characters/a.yaml'), 'name: Al\nclass: Rogue\n');
    assert.match(g.run('pool: Bo (Charming), Al (Agile, rope +1)', 3, 1, 2), /Bo d4 3 →[^]*Al 2d4 1 2 →/);
  });
});

describe('Caltrop: a game with its own stats', () => {
  const game = (rules = 'Sneak: { roll: Grace + Wits, results: { 4: [{ stat: pick, uses: 1 }] } }') =>
    new Game({
      'rollbook.yaml': 'caltrop: { stats: [Grit, Grace, Wits], advancement: story }',
      'characters/oda.yaml': 'name: Oda\nclass: Cleric\nstats: { grit: 3, Grace: 2 }\nabilities: [Sneak]\n',
      'rules/own.yaml': rules,
    });

  it('uses them on sheets, in pools, in homebrew and at a level', () => {
    const g = game();
    assert.isEmpty([...g.faults('characters/oda.yaml'), ...g.faults('rules/own.yaml')]);
    assert.include(g.run('use: Oda (Sneak)', 4, 1, 1), '3d4: Grace 2 + Wits 1');
    g.run('choose: (grit)');
    assert.equal(size(g, 'pool: Oda (Grit)'), 4);
    assert.include(g.run('level: Oda (Grace)'), 'Oda: Grace 2 → 3');
    g.run('set: Oda (wits +1)');
    assert.include(g.text('characters/oda.yaml'), '{ grit: 3, Grace: 3, Wits: 2 }');
    g.run('combat: Rat (health 9)');
    g.run('attack: Oda (Wits) vs Rat', 3, 1);
    g.nextSession();
    assert.equal(size(g, 'attack: Oda vs Rat'), 2);
  });

  it('knows the usual four no more', () => {
    const dashboard = JSON.stringify(dashboardSnapshot(game().world, { problems: [] }, t));
    assert.include(dashboard, 'Wits');
    assert.notInclude(dashboard, 'Forceful');
    game().refuses('pool: Oda (Agile)', /not one of: Grit, Grace, Wits/);
    game().refuses('use: Oda (Turn Undead)', /Charming is not one of this campaign’s stats/);
    const g = game('Sneak: { roll: [Grase] }');
    assert.deepInclude(g.faults('rules/own.yaml')[0], { at: 'Grase', suggestions: ['Grace'] });
    g.refuses('use: Oda (Sneak)', /rules\/own.yaml, line 1/);
  });
});
