import { assert } from 'chai';
import { spliced } from '../../src/core/1-languages/text';
import { prepare } from '../../src/core/3-play/actions/play';
import { conflictOdds, exchangeOdds } from '../../src/games/rolkorn/rules';
import { NEW_TRACK } from '../../src/tools/tracks/file';
import { fillOf } from '../../src/tools/tracks/sheet';
import { Game, t } from '../support/game';
import { readAction } from '../support/rules';
import { ROLKORN } from '../support/sheets';

const game = (options = '', more = {}) =>
  new Game({ ...ROLKORN, 'rollbook.yaml': `rolkorn: { ${options} }\n`, ...more });
const exactly = (actual, expected) => assert.closeTo(actual, expected, 1e-13);

describe('Rolkorn: the published examples', () => {
  it('rolls a difficulty of 20 from a 15 in Danger', () => {
    const g = game();
    g.run('situation: Danger');
    assert.include(g.run('check: Bram vs d20', 15, 1), 'difficulty d20 15 + Danger 5 = 20');
  });

  it('adds a background and a helper', () => {
    assert.include(
      game().run('check: Bram (smith) vs 16, helped by Mira (picked locks)', 10),
      'd20 10 + 4 + 2 = 16 vs 16 → success',
    );
  });

  for (const [cost, after] of [
    ['flat', 'difficulty 13 → 16, rounds 3 → 2'],
    ['table', 'difficulty 13 → 16, rounds 3 → 0, defeat'],
  ]) {
    it(`plays the safe under the ${cost} cost`, () => {
      const g = game(`tensionCost: ${cost}`);
      g.run('roll: situation', 2);
      assert.include(g.run('check: Mira (picked locks) vs d20', 10, 8), 'd20 8 + 2 = 10 vs 13 → failure');
      assert.isTrue(g.run('tension:', 1).endsWith(after));
    });
  }

  it('plays the Warrior against the Rogue', () => {
    const g = game();
    g.run('conflict: Warrior (novice +2) vs Rogue (dexterous +4), 3 rounds');
    assert.match(g.run('exchange: #1', 13, 10), /= 15\n.*= 14\n.*Warrior wins/);
    assert.include(g.run('tension: #1', 1), 'Rogue carries +0 → -3');
    assert.match(g.run('exchange: #1', 2, 18), /Rogue d20 18 \+ 4 - 3 = 19\n.*Rogue wins/);
    assert.include(g.run('tension: #1', 4), 'Warrior carries +0 → +3');
    assert.match(g.run('exchange: #1', 10, 10), /Warrior d20 10 \+ 2 \+ 3 = 15[^]*conflict → Warrior wins/);
    g.refuses('tension: #1', /already over/);
  });

  it('writes the records of the format to the letter', () => {
    const g = game();
    g.run('roll: situation', 2);
    const records = [
      g.run('check: Mira (picked locks) vs d20 "crack the safe"', 10, 8),
      g.run('tension: #2', 3),
      g.run('retry: #2', 12),
      g.run('resist: Mira (steady nerves) vs Sanity', 9),
    ];
    assert.deepEqual(records.join('\n').split('\n'), [
      '#2 check: Mira Vale (picked locks +2) vs d20 "crack the safe"',
      '   difficulty d20 10 + Complications 3 = 13, rounds 3',
      '   d20 8 + 2 = 10 vs 13 → failure',
      '   (label as typed)',
      '#3 tension: #2',
      '   d4 3 → Perseverance, difficulty 13 → 11, rounds 3 → 2',
      '#4 retry: #2',
      '   d20 12 + 2 = 14 vs 11 → success',
      '#5 resist: Mira Vale (steady nerves +1) vs Sanity',
      '   d20 9 + 1 = 10 vs 14 → failure',
      '   Mira Vale: Sanity 2 → 3',
      '   stage 3 "a new phobia and stronger hallucinations"',
    ]);
  });
});

describe('Rolkorn: odds', () => {
  it('matches the reference for a task', () => {
    const { now, withReroll, toEnd } = game().forecast('check: Mira (picked locks) vs 13');
    assert.deepEqual([now, withReroll], [1 / 2, 3 / 4]);
    exactly(toEnd(), 3212537 / 4096000);
    exactly(game('tensionCost: flat').forecast('check: Mira (picked locks) vs 13').toEnd(), 11459 / 12800);
    assert.equal((game().forecast('check: Bram vs 20').toEnd() * 100).toFixed(2), '28.92');
  });

  it('matches the reference for an exchange, and sums to 1 over a conflict', () => {
    assert.deepEqual(exchangeOdds(2), [229 / 400, 9 / 200, 153 / 400]);
    const start = { lead: 2, carried: 0, tally: 0 };
    exactly(
      conflictOdds({ ...start, roundsLeft: 1 }, { conflictTies: 'reroll', conflictModifiers: 'sum' })[0],
      229 / 382,
    );
    exactly(
      conflictOdds({ ...start, roundsLeft: 4 }, { conflictTies: 'stalemate', conflictModifiers: 'next' }).reduce(
        (a, b) => a + b,
      ),
      1,
    );
  });

  it('counts a retry’s one-off for that attempt alone, and no reroll after a helper', () => {
    const g = game('tensionCost: flat');
    g.run('check: Mira vs 18, 3 rounds, helped by Bram (smith)', 1);
    g.run('tension:', 4);
    const { now, withReroll, toEnd } = g.forecast('retry: (crowbar +5)');
    assert.deepEqual([now, withReroll], [3 / 4, undefined]);
    // After a failure, one more attempt is left: at 18, 14, 13 or 12, with +4.
    exactly(toEnd(), 3 / 4 + (1 / 4) * ((7 + 11 + 12 + 13) / 80));
  });

  it('copes with the largest numbers', () => {
    assert.equal(game().forecast('check: Bram vs 1000000, 100 rounds').toEnd(), 0);
  });
});

describe('Rolkorn: tasks', () => {
  it('adds the Situation to chosen and rolled difficulties alone', () => {
    const g = game();
    g.run('roll: situation', 4);
    assert.include(g.run('check: Bram vs 13', 1), 'difficulty 13 - Fortune 3 = 10');
    assert.include(g.run('check: Bram vs =13', 1), 'difficulty 13, rounds 3');
    assert.include(g.run('check: Bram vs Ogre (brute +4), 5 rounds', 7, 1), 'difficulty d20 7 + Ogre 4 = 11, rounds 5');
    g.run('situation: danger');
    g.run('tension: #2', 4);
    assert.include(g.run('retry: #2', 7), 'vs 7 → success');
  });

  it('takes signed, overridden and one-off backgrounds, with no criticals', () => {
    assert.include(
      game().run('check: sparrow (fear of deep water, picked locks +7, crowbar +1) vs =27', 20),
      'd20 20 - 2 + 7 + 1 = 26 vs 27 → failure',
    );
  });

  it('takes a difficulty by its word, and a background by any of its words', () => {
    assert.include(game().run('check: Mira (locks) vs Hard', 1), '(picked locks +2) vs 15\n   difficulty 15,');
    const g = game('', { 'characters/h.yaml': 'name: Hard\nrole: npc', 'characters/o.yaml': 'name: Brother Osric' });
    assert.include(g.run('check: Bram vs hard', 7, 1), 'difficulty d20 7 + Hard 0');
    assert.match(t(g.forecast('check: Osric, Bram vs 11').brief()), /^Osric 50%/);
    g.refuses('check: Osirc (smith) vs 10', /Did you mean “Brother Osric”/);
  });

  it('allows one helper an attempt, and the reroll only before Tension', () => {
    const g = game();
    g.run('check: Mira (picked locks) vs 18', 2);
    assert.include(g.run('reroll: #1 from Bram', 3), 'd20 3 + 2 = 5');
    g.refuses('reroll: #1 from Bram', /one helper/);
    g.refuses('retry: #1', /Roll Tension/);
    g.run('tension:', 4);
    g.refuses('reroll: #1 from Bram', /before Tension/);
    assert.include(g.run('retry: (crowbar +1)', 1), 'd20 1 + 2 + 1 = 4');
    assert.include(g.run('reroll: from Bram', 2), 'd20 2 + 2 + 1 = 5');
    g.run('tension:', 4);
    assert.include(g.run('retry:', 1), 'd20 1 + 2 = 3');
  });

  it('lets a helper with no background that applies grant the reroll', () => {
    const g = game();
    assert.equal(g.forecast('check: Mira vs 11, helped by Bram').withReroll, 3 / 4);
    g.run('check: Mira vs 11, helped by Bram', 2);
    g.nextSession();
    assert.include(g.run('reroll:', 3), 'reroll: #1 from Bram');
    g.refuses('reroll: #1 from Bram', /one helper/);
    g.run('check: Mira vs 11, helped by Bram (smith)', 2);
    g.refuses('reroll: #3 from Bram', /one helper/);
  });

  it('stops only the rolls that need a faulty background', () => {
    const g = game('', { 'characters/ash.yaml': 'name: Ash\nbackground: Soldier\n' });
    assert.include(g.run('check: Ash (rope +1) vs 10', 9), 'success');
    assert.include(g.run('resist: Ash vs Sanity', 1), 'Ash: Sanity 0 → 1');
    g.refuses('check: Ash (Soldier) vs 10', /ash.yaml, line 2/);
  });

  it('interrupts, adjusts, reopens a defeat and ends', () => {
    const g = game();
    g.run('check: Mira vs 14', 1);
    g.run('check: Bram vs 14', 1);
    assert.include(g.run('tension:', 2), 'tension: #2');
    g.run('tension: #1', 1);
    g.refuses('retry: #1', /defeat/);
    assert.include(g.run('adjust: #1 (rounds +2, difficulty 15)'), 'rounds 0 → 2\n   difficulty 17 → 15');
    assert.include(g.run('retry: #1', 3), 'vs 15');
    g.run('end: #1');
    g.refuses('tension: #1', /ended/);
  });

  it('names the twists', () => {
    assert.deepEqual(
      [1, 2, 3, 4].map((face) => game().run('roll: twist', face).split('→ ')[1]),
      ['Setback/Escalation', 'Dead End', 'Fork/Clue', 'Progress'],
    );
  });

  it('refuses bad names before rolling', () => {
    const g = game('', {
      'characters/m2.yaml': 'name: Mira Stone',
      'characters/ash.yaml': 'name: Ash\nbackgrounds: [oops',
    });
    g.refuses('check: Mira vs 10', /could be: Mira Stone, Mira Vale/);
    g.refuses('check: Bram (smyth) vs 10', /Did you mean “smith”/);
    g.refuses('check: Barm (smith) vs 10', /Did you mean “Bram”/);
    g.refuses('check: Ash (quick +1) vs 10', /characters\/ash.yaml, line 2/);
    g.refuses('check: Bram vs 10, secrt', /not an option/);
    assert.match(
      g.run('resist: party vs Sanity', 20, 20, 20),
      /Bram d20.*\n.*Mira Stone.*\n.*Mira Vale.*\n.*Ash is left out/,
    );
  });
});

describe('Rolkorn: conflicts', () => {
  const begun = (options) => {
    const g = game(options);
    g.run('conflict: Mira (picked locks) "flee" vs Bram "grab her", 2 rounds');
    return g;
  };

  it('carries over what an exchange leaves out', () => {
    const g = begun();
    assert.include(
      g.run('exchange: vs (smith)', 10, 1),
      'exchange: #1 (picked locks +2) "flee" vs (smith +4) "grab her"',
    );
    g.refuses('exchange: #1', /Bram rolls Tension/);
    g.run('tension:', 2);
    assert.match(
      g.run('exchange: () "hide"', 1, 10),
      /\(\) "hide" vs \(smith \+4\) "grab her"[^]*Bram d20 10 \+ 4 \+ 1[^]*conflict → draw/,
    );
  });

  it('rerolls a tie, or spends the round on it', () => {
    const [reroll, stalemate] = [begun(), begun('conflictTies: stalemate')];
    for (const g of [reroll, stalemate]) g.run('exchange:', 8, 10);
    reroll.refuses('tension: #1', /Nobody owes/);
    assert.include(reroll.run('exchange:', 9, 1), 'round 1 of 2');
    assert.include(stalemate.run('exchange:', 9, 1), 'conflict → Mira Vale wins');
  });

  it('keeps modifiers past a win, or spends them on one roll', () => {
    for (const [option, third] of [
      ['sum', 'Bram d20 5 + 3 = 8'],
      ['next', 'Bram d20 5 = 5'],
    ]) {
      const g = begun(`conflictModifiers: ${option}`);
      g.run('adjust: #1 (rounds 3)');
      g.run('exchange:', 10, 1);
      g.run('tension:', 4);
      assert.include(g.run('exchange:', 1, 10), 'Bram d20 10 + 3');
      g.run('tension:', 2);
      assert.include(g.run('exchange:', 1, 5), third);
    }
  });

  it('gives a verdict when it is stopped early', () => {
    const g = begun();
    g.run('exchange:', 1, 10);
    assert.include(g.run('end: #1'), 'conflict → Bram wins');
  });
});

describe('Rolkorn: tracks', () => {
  it('fills parts, and counts only full boxes', () => {
    const g = game();
    assert.include(g.run('resist: Bram vs marsh fever', 9), 'Marsh Fever 0 → 0 (1 part)');
    g.run('resist: Bram vs Marsh Fever', 1);
    assert.match(g.run('resist: Bram vs Marsh Fever', 1), /vs 10[^]*0 \(2 parts\) → 1\n.*stage 1 "Chills"/);
    assert.notInclude(g.run('resist: Bram vs Marsh Fever', 12), 'Bram:');
    assert.match(g.run('recover: Bram (Marsh Fever)', 2), /1 → 0 \(1 part\)\n.*stage 1 "Chills" lifts/);
  });

  it('keeps full boxes when locked, and may recover by boxes', () => {
    const g = game('', {
      'tracks/a.yaml': 'name: Rot\nparts: 3\nlocked: true',
      'tracks/b.yaml': 'name: Dread\nparts: 2\nrecovery: boxes',
      'tracks/c.yaml': 'name: Doom\nlocked: yes',
    });
    g.run('set: Bram (Rot 1, Rot parts 2, Dread 3, Dread parts +1)');
    assert.include(g.run('recover: Bram (Rot)', 4), 'Rot 1 (2 parts) → 1');
    assert.include(g.run('recover: Bram (Dread)', 2), 'Dread 3 (1 part) → 1 (1 part)');
    assert.match(g.faults('tracks/c.yaml')[0].text, /never recover/);
  });

  it('does not offer a recovery that a locked track cannot make', () => {
    const g = game('', { 'tracks/a.yaml': 'name: Rot\nparts: 3\nlocked: true' });
    const offered = () =>
      prepare(readAction('recover: Bram'), g.world)
        .question.options()
        .map(({ label }) => t(label));
    g.run('set: Bram (Rot 2)');
    assert.notInclude(offered(), 'Rot');
    g.run('set: Bram (Rot parts 1)');
    assert.include(offered(), 'Rot');
  });

  it('stops only the rolls on a track whose value is at fault', () => {
    const g = game('', {
      'characters/ash.yaml': 'name: Ash\ntracks:\n  Marsh Fever: { boxes: 1, parts: 5 }\n',
      'characters/oak.yaml': 'name: Oak\ntracks: [mad]\n',
    });
    assert.include(g.faults('characters/ash.yaml')[0], { severity: 'error', at: '5' });
    g.refuses('resist: Ash vs Marsh Fever', /ash.yaml, line 3/);
    g.refuses('resist: Oak vs Sanity', /oak.yaml, line 2/);
    assert.include(g.run('check: Oak vs 10', 10), 'success');
    assert.match(g.run('resist: party vs Sanity', 20, 20, 20), /Ash d20[^]*Oak is left out/);
  });

  it('moves a track from the top of a sheet', () => {
    const [path, text] = ['characters/ash.yaml', 'name: Ash\nsanity: 3\nluck: 2\n'];
    const g = game('', { [path]: text });
    const [fault] = g.faults(path);
    assert.include(fault, { severity: 'warning', at: 'sanity' });
    g.write(path, fault.edits[0].splices.reduce(spliced, text));
    assert.deepEqual([g.faults(path), fillOf(g.sheet('Ash'), 'Sanity').boxes], [[], 3]);
    assert.include(g.text(path), 'luck: 2');
  });

  it('says in the box what a new track cannot be', async () => {
    const boxes = [];
    const input = async (_title, _example, validate) => (boxes.push(validate), boxes.length === 1 ? 'Rot' : '');
    const g = game();
    const { text } = await NEW_TRACK.ask({ input }, g.world.campaign);
    assert.match(t(boxes[0]('Health')), /sheet’s own value/);
    assert.isUndefined(boxes[0]('Sanity'));
    assert.match(t(boxes.at(-1)('a, b, c, d, e, f')), /five stages, and this one lists 6/);
    assert.isUndefined(boxes.at(-1)('a, b'));
    g.write('tracks/rot.yaml', text);
    assert.isEmpty(g.faults('tracks/rot.yaml'));
    assert.notInclude(g.run(/`(.+)`/.exec(text)[1], 1, 1), '"Rot 1"');
  });

  it('stays at five boxes and difficulty 20', () => {
    const g = game();
    assert.include(g.run('set: Mira (Sanity +9)'), 'Sanity 2 → 5');
    assert.isTrue(
      g.run('resist: Mira vs Sanity, helped by Bram (smith)', 15).endsWith('d20 15 + 4 = 19 vs 20 → failure'),
    );
  });
});

describe('undo and Next Session', () => {
  it('refuses and names what depends on a record, or has changed', () => {
    const g = game();
    g.run('roll: situation', 1);
    g.run('check: Mira vs 10', 1);
    g.run('tension:', 4);
    g.run('resist: Mira vs Sanity', 1);
    assert.match(g.undo(1).error, /depend on #1: #2, #3/);
    g.write('characters/mira.yaml', g.text('characters/mira.yaml').replace('Sanity: 3', 'Sanity: 5'));
    assert.match(g.undo().error, /Sanity 3, and it is 5 now/);
    g.undo(4, { changed: true });
    g.undo(1, { dependents: true });
    assert.deepEqual([g.text(), fillOf(g.sheet('Mira'), 'Sanity').boxes], ['', 5]);
  });

  it('resumes the Situation, a task and a conflict without the old note', () => {
    const g = game();
    g.run('roll: situation', 2);
    g.run('check: Mira (picked locks) vs 11 "the safe", secret', 1);
    g.run('tension:', 3);
    g.run('conflict: Mira "flee" vs Bram (smith) "hold" "the door"');
    g.run('exchange:', 1, 20);
    g.nextSession();
    assert.isTrue(g.world.scene.secret.has(2));
    assert.include(g.run('retry: #2', 10), 'd20 10 + 2 = 12 vs 12 → success');
    assert.include(g.run('tension: #3', 4), 'Mira Vale carries +0 → +3');
    assert.match(
      g.run('exchange: #3', 10, 1),
      /"flee" vs \(smith \+4\) "hold"[^]*round 2 of 3 → Mira Vale wins, tally 1-1/,
    );
    assert.include(g.run('check: Bram vs 10', 1), 'Complications 3');
  });
});
