import { assert } from 'chai';
import { recordNumbered } from '../../src/core/2-model/notes/note';
import { fenced } from '../../src/core/2-model/notes/placement';
import { headingAbove, offsetOfPlay, scenesIn } from '../../src/core/2-model/notes/scenes';
import { prepare } from '../../src/core/3-play/actions/play';
import { threadTitle } from '../../src/core/3-play/scene/questions';
import { nextSteps } from '../../src/core/3-play/scene/threads';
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
