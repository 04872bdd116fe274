import { assert } from 'chai';
import { recordNumbered } from '../../src/core/2-model/notes/note';
import { fenced } from '../../src/core/2-model/notes/placement';
import { headingAbove, offsetOfPlay, scenesIn } from '../../src/core/2-model/notes/scenes';
import { prepare } from '../../src/core/3-play/actions/play';
import { threadTitle } from '../../src/core/3-play/scene/questions';
import { nextSteps } from '../../src/core/3-play/scene/threads';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { recordView } from '../../src/core/5-show/wording/records';
import { Game, t } from '../support/game';
import { Campaign } from '../support/players';
import { printPrompt, readAction, readNote, resumeRecords } from '../support/rules';

const SHEETS = {
  'characters/ruth.yaml': 'name: Ruth Calloway\nbackgrounds: { reads the tides: 2, steady nerves: 1 }\n',
  'characters/ilsa.yaml': 'name: Ilsa\nbackgrounds: { quick: 2 }\n',
  'characters/tam.yaml': 'name: Tam\n',
  'characters/guard.yaml': 'name: Guard\nrole: npc\n',
};
const game = (more) => new Game({ ...SHEETS, ...more });
const steps = (g, number) => nextSteps(g.world.scene.threadOf.get(number), g.world).map(({ label }) => t(label));

describe('groups', () => {
  it('rolls the party in name order against one difficulty, as one record', () => {
    const g = game();
    assert.deepEqual(g.run('check: party (quick) vs d20 "listen"', 12, 10, 11, 3).split('\n'), [
      '#1 check: Ilsa (quick +2), Ruth Calloway, Tam vs d20 "listen"',
      '   difficulty d20 12 = 12, rounds 3',
      '   Ilsa d20 10 + 2 = 12 vs 12 → success',
      '   Ruth Calloway d20 11 = 11 vs 12 → failure',
      '   Tam d20 3 = 3 vs 12 → failure',
      '   (label as typed)',
    ]);
    assert.equal(recordView(g.note.entries[0], t).result, 'failure: Ruth Calloway, Tam · success: Ilsa');
    g.undo();
    assert.equal(g.text(), '');
  });

  it('rolls in the order named, and a helper adds to all but themselves', () => {
    assert.match(
      game().run('check: Tam, Ilsa vs 12, helped by Ilsa (quick)', 10, 10),
      /Tam d20 10 \+ 2 = 12.*\n.*Ilsa d20 10 = 10/,
    );
  });

  it('lets each who failed press on alone', () => {
    const g = game();
    g.run('check: Ruth (reads), Tam, Ilsa vs 12 "listen"', 1, 1, 20);
    assert.deepEqual(steps(g, 1), ['Tension for Ruth Calloway', 'Tension for Tam', 'Reroll…']);
    g.refuses('tension: #1', /Who presses on/);
    g.refuses('tension: #1 for Ilsa', /no failed attempt/);
    g.refuses('retry: #1', /presses on alone/);
    assert.include(
      g.run('tension: for Ruth', 3),
      '#2 tension: #1 for Ruth Calloway\n   d4 3 → Perseverance, difficulty 12 → 10',
    );
    assert.include(g.run('reroll: #1 from Ilsa', 2), 'reroll: #1 for Tam from Ilsa\n   d20 2 = 2 vs 12');
    assert.isEmpty(steps(g, 1));
    assert.include(g.run('retry: #1', 7), 'retry: #2\n   d20 7 + 2 = 9 vs 10 → failure');
    assert.match(g.undo(1).error, /#2, #3, #4/);
    assert.isUndefined(g.undo(3).error);
    assert.deepEqual(steps(g, 1), ['Roll Tension for Tam', 'Reroll…']);
    g.nextSession();
    assert.include(g.text(), 'resume: Ruth Calloway (reads the tides +2) "listen"');
    assert.notInclude(g.text(), 'Tam');
  });

  it('is told in one sentence', () => {
    const g = new Campaign(SHEETS);
    g.run('check: party vs 12', 20, 20, 1);
    assert.equal(g.screen().latest.headline, 'Tam fails, while Ilsa and Ruth Calloway succeed');
    g.run('tension:', 4);
    g.run('retry:', 20);
    assert.match(g.recap(), /Tam fails, while .* succeed[^]*Tam fails at first, and then succeeds/);
  });

  for (const prompt of ['check: party vs 12', 'resist: party vs Sanity']) {
    it(`asks once what counts for each hero in ${prompt}`, () => {
      const [g, typed] = [game(), readAction(prompt)];
      const { question } = prepare(typed, g.world, { asks: true });
      const answered = (...picked) => {
        const options = question.options().filter(({ label }) => picked.includes(t(label)));
        const ticked = options.reduce((before, { apply }) => apply(before), question.start(typed));
        return printPrompt(prepare(ticked, g.world, { asks: true }).plan.action);
      };
      assert.include(answered(), ': Ilsa, Ruth Calloway, Tam vs');
      assert.include(
        answered('Ilsa: quick', 'Ruth Calloway: steady nerves'),
        'Ilsa (quick +2), Ruth Calloway (steady nerves +1), Tam',
      );
    });
  }
});

describe('a failed check', () => {
  it('is left behind by a new Situation or five records, unless it was pressed', () => {
    for (const later of [['situation: Neutral'], Array(5).fill('set: Tam (Sanity +1)')]) {
      const g = game();
      g.run('check: Ruth vs 12', 1);
      g.run('check: Ilsa vs 12', 1);
      g.run('tension:', 4);
      for (const prompt of later) g.run(prompt);
      assert.deepEqual(steps(g, 1), ['Roll Tension']);
      g.nextSession();
      assert.deepEqual(g.world.scene.threads.map(threadTitle), ['Ilsa']);
    }
  });

  it('is carried over once when the evening ends on it', () => {
    const g = game();
    g.run('check: Ruth vs 12', 1);
    g.nextSession();
    assert.include(steps(g, 1), 'Reroll…');
    assert.isEmpty(resumeRecords(g.world.scene));
  });

  it('takes its label from the question for its difficulty', () => {
    const [g, typed] = [game(), readAction('check: Tam')];
    const answered = prepare(typed, g.world).question.typed.read('14 force the door')(typed);
    assert.equal(printPrompt(answered), 'check: Tam vs 14 "force the door"');
  });
});

describe('Quick Roll', () => {
  const lines = (g, text) => quickLines(text, g.world);
  const firsts = (g, cases) => {
    for (const [typed, meant] of Object.entries(cases))
      assert.include(lines(g, typed)[0], { kind: 'roll', text: meant }, typed);
  };

  it('reads fragments of checks and tracks', () => {
    firsts(game(), {
      'ruth 12': 'check: Ruth Calloway vs 12',
      ru12: 'check: Ruth Calloway vs 12',
      'ruth reads 12': 'check: Ruth Calloway (reads the tides) vs 12',
      'call +1 12 tides': 'check: Ruth Calloway (+1, reads the tides) vs 12',
      'tam =15 force the door': 'check: Tam vs =15 "force the door"',
      'tam d20 secret': 'check: Tam vs d20, secret',
      'ilsa tam quick 12': 'check: Ilsa (quick), Tam vs 12',
      'all 12 "listen"': 'check: party vs 12 "listen"',
      'tam vs gua': 'check: Tam vs Guard',
      'ilsa qui vs town crier +2': 'check: Ilsa (quick) vs Town crier (+2)',
      'tam vs ruth steady': 'conflict: Tam vs Ruth Calloway (steady nerves)',
      'conflict ilsa qui vs warden +2': 'conflict: Ilsa (quick) vs Warden (+2)',
      'check ruth vs 9': 'check: Ruth Calloway vs 9',
      'all sanity': 'resist: party vs Sanity',
      'все рассудок': 'resist: party vs Sanity',
      'ruth steady san': 'resist: Ruth Calloway (steady nerves) vs Sanity',
      'tam san +1': 'set: Tam (Sanity +1)',
      'tam 12 sec': 'check: Tam vs 12, secret',
      sanity: 'resist: vs Sanity',
      sit: 'roll: situation',
      'clock rising tide 6': 'clock: Rising tide (6)',
      '2d6 + 1 stealth secret': 'roll: 2d6+1 "stealth", secret',
      '2d6+1': '2d6+1',
      'check: Tam vs 3': 'check: Tam vs 3',
    });
  });

  it('lists each background after the plain check, with odds', () => {
    assert.deepEqual(
      lines(game(), 'ruth 12').map(({ label, description }) => `${t(label)} ${t(description)}`),
      [
        'check: Ruth Calloway vs 12 45%',
        'check: Ruth Calloway (reads the tides +2) vs 12 55%',
        'check: Ruth Calloway (steady nerves +1) vs 12 50%',
      ],
    );
  });

  it('reads fragments of a fight', () => {
    const g = new Game({
      'characters/brand.yaml': 'name: Brand\nclass: Gladiator\nstats: { forceful: 2 }\nhealth: 4\n',
    });
    g.run('combat: Skeleton x2');
    firsts(g, {
      'brand skel 2': 'attack: Brand (Forceful) vs Skeleton 2',
      'brand agi skel 1': 'attack: Brand (Agile) vs Skeleton 1',
      'skel 2 -3': 'damage: Skeleton 2 (3)',
      'brand +1': 'set: Brand (health +1)',
      'brand ins': 'pool: Brand (Insightful)',
      brand: 'pool: Brand',
      'skel 1 -d6+1': 'damage: Skeleton 1 (d6+1)',
      'skel 2 dazed 2 rounds': 'set: Skeleton 2 (status dazed 2 rounds)',
      'skel 2 flees': 'adjust: #1 (flee Skeleton 2)',
      '2 skeletons': 'adjust: #1 (add Skeleton x2)',
      'add 2 wolves': 'adjust: #1 (add Wolves x2)',
      next: 'time: round',
    });
    assert.notMatch(lines(g, 'brand 12')[0].text, /check/);
  });

  it('reads fragments that start a fight, change a sheet, set a clock and pass time', () => {
    const g = new Game({ 'characters/brand.yaml': 'name: Brand\nclass: Gladiator\nstats: { forceful: 2 }\nxp: 1\n' });
    g.write('characters/skeleton.yaml', 'name: Skeleton\nrole: foe\n');
    g.run('clock: Tide (6)');
    firsts(g, {
      '3 skeletons': 'combat: Skeleton x3',
      'combat: 3 skeletons': 'combat: Skeleton x3',
      'skeleton x3': 'combat: Skeleton x3',
      'fight ogre': 'combat: Ogre',
      'brand xp +1': 'set: Brand (xp +1)',
      'brand gold +20': 'set: Brand (gold +20)',
      'brand status prone': 'set: Brand (status prone)',
      'brand item rope': 'set: Brand (item rope)',
      'set brand xp 4': 'set: Brand (xp 4)',
      'tide 3': 'tick: Tide (to 3)',
      rest: 'time: rest',
      '1 hour': 'time: 1 hour',
      '2d6 stealth': 'roll: 2d6 "stealth"',
    });
    assert.notInclude(
      lines(g, 'brand forceful 12').map(({ kind }) => kind),
      'roll',
    );
  });

  it('offers the next step, and the hero before an extra one slip away', () => {
    const g = game();
    g.run('check: Tam vs 12', 1);
    firsts(g, { ten: 'tension: #1' });
    assert.deepEqual(
      lines(g, 'check: Ilas vs 13').map(({ kind, text }) => kind === 'roll' && text),
      [false, 'check: Ilsa vs 13', 'check: Ilas vs 13'],
    );
    assert.deepEqual(
      lines(g, 'ilas 13').map(({ kind, text }) => kind === 'roll' && text),
      [false, 'check: Ilsa vs 13'],
    );
  });

  it('rolls nothing for words that mean nothing, and leaves notes and macros strict', () => {
    assert.deepEqual(
      lines(game(), 'xyzzy plugh').map(({ kind }) => kind),
      ['problem'],
    );
    assert.throws(() => readAction('ruth 12'));
  });
});

describe('where play is', () => {
  const record = (number, verb = 'roll: d6\n   d6 1 = 1') => fenced(`#${number} ${verb}`);
  const note = readNote(
    `# Gate\n\n${record(1)}\n\n# Hall\n\n${record(2)}\n\nProse.\n\n${record(3)}\n\n# Crypt\n\nDark.\n`,
  );
  const heading = (mark, follows) => headingAbove(note, offsetOfPlay(note, mark, follows)).leaf.heading;
  const crypt = scenesIn(note)[2].end;

  it('is at the newest record, or where the GM has typed since', () => {
    assert.equal(heading(), 'Hall');
    assert.equal(heading({ offset: crypt, after: 2 }), 'Hall');
    assert.equal(heading({ offset: crypt, after: 3 }), 'Crypt');
  });

  it('keeps a step in the scene of its record, unless the GM has typed since', () => {
    assert.equal(heading(undefined, 1), 'Gate');
    assert.equal(offsetOfPlay(note, undefined, 2), recordNumbered(note, 3).from);
    assert.equal(heading({ offset: crypt, after: 0 }, 1), 'Gate');
    assert.equal(heading({ offset: crypt, after: 3 }, 1), 'Crypt');
  });

  it('has not begun in a note with only carried records', () => {
    assert.isUndefined(offsetOfPlay(readNote(record(1, 'resume: situation\n   Neutral, difficulty +0'))));
  });
});
