import { readFileSync } from 'node:fs';
import { assert } from 'chai';
import MarkdownIt from 'markdown-it';
import { actionOf } from '../../src/core/2-model/notes/answers';
import { dashboardSnapshot } from '../../src/core/5-show/dashboard/dashboard';
import { recordView } from '../../src/core/5-show/wording/records';
import { NOTE, t } from '../support/game';
import { recapOf } from '../../src/core/5-show/recap/recap';
import { addProse } from '../../src/core/5-show/story/lines';
import { Campaign, PlayersTable, foesOn, metersIn } from '../support/players';
import { readNote } from '../support/rules';
import { CALTROP, ROLKORN } from '../support/sheets';

const FILES = {
  ...ROLKORN,
  'characters/nix.yaml': `${CALTROP['characters/nix.yaml']}portrait: nix.png`,
  'characters/spy.yaml': 'name: Envoy\nrole: npc\nbackstory: HIDDEN\nbackgrounds: { HIDDEN trade: 4 }\nhealth: 7331',
  'lore.md': '- HIDDEN lore\n\n^lore',
};

function evening() {
  const g = new Campaign({ ...FILES, [NOTE]: '# One\n' });
  const screens = [];
  const run = (...args) => {
    g.run(...args);
    screens.push(g.screen());
  };
  run('roll: situation "prose"', 2);
  g.type('## The &lt;b>vault&lt;/b>\n\nHIDDEN prose.\n\n> [!story] They break in.\n\n> [!read] HIDDEN from the recap.');
  run('check: Mira (picked locks) vs =13 "prose: the safe"', 5);
  run('tension: #2', 3);
  run('retry: #2', 12);
  g.type('## HIDDEN room');
  run('check: [[HIDDEN watcher]] vs =9137 "HIDDEN", secret', 1);
  run('tension: #5', 4);
  run('resist: Bram vs Sanity "HIDDEN", secret', 1);
  g.type('## The road');
  run('resist: Mira vs Sanity', 1);
  run('conflict: Mira "flee" vs Envoy (HIDDEN trade) "stall", 1 round');
  run('exchange:', 20, 1);
  run('roll: [[lore#^lore]]', 1);
  g.type('> [!story] The dead rise.');
  run('combat: Wight (health 7331), Envoy');
  run('attack: Nix (Agile) vs Wight', 4, 1, 1);
  run('set: Envoy (health 7329)');
  return { g, screens };
}

describe('the players’ screen', () => {
  it('never holds secrets, prose, NPC sheets or foe health', () => {
    const { g, screens } = evening();
    assert.notMatch(JSON.stringify(screens), /HIDDEN|lore|prose|9137|73[23]\d/);
    assert.match(JSON.stringify(dashboardSnapshot(g.world, { problems: [] }, t)), /HIDDEN/);
    const last = screens.at(-1);
    assert.include(metersIn(last.party), { 'Bram, Sanity': 0, 'Mira Vale, Sanity': 3, 'Nix, Sanity': 0 });
    assert.match(t(last.status[0].text), /^Complications/);
    assert.deepEqual(
      [foesOn(last)[0], last.latest.headline],
      ['Wight: hurt', 'Nix attacks Wight and succeeds outright'],
    );
    assert.include(metersIn(screens[2].cards), { Difficulty: 11, Rounds: 2 });
    assert.equal(last.party.at(-1).portrait, 'characters/nix.yaml → nix.png');
  });

  it('lets a failed check go, and the recap tells it once', () => {
    const g = new Campaign(FILES);
    g.run('check: Mira vs 20', 1);
    assert.lengthOf(g.screen().cards, 1);
    g.run('roll: d6', 1);
    assert.isEmpty(g.screen().cards);
    g.nextSession();
    g.run('set: Nix (xp +1)');
    assert.isEmpty(g.screen().cards);
    assert.deepEqual(g.recap(null).match(/Mira Vale (?:fails|tries).*/g), ['Mira Vale fails at a very hard task.']);
  });
});

describe('a recap', () => {
  it('is the story lines and the open outcomes under their scenes, then the changes and the luck', () => {
    const { g } = evening();
    const recap = g.recap();
    assert.notMatch(recap, /HIDDEN|9137|73[23]\d|Bram/);
    assert.deepEqual(recap.split('\n\n').slice(0, 11), [
      '# Recap: One',
      '**Previously…**',
      '## The \\<b\\>vault\\</b\\>',
      'They break in.',
      '*Prose: the safe.* Mira Vale fails at first, and then succeeds at a tricky task, with help from “picked locks”.',
      '## The road',
      'Mira Vale fails against Sanity: Sanity rises from 2 to 3; “a new phobia and stronger hallucinations” sets in. Mira Vale gets the better of Envoy: Mira Vale’s aim is “flee”.',
      'The dead rise.',
      'The heroes fight Wight and Envoy, and it is not over yet.',
      '## What changed',
      '- Mira Vale: Sanity 2 → 3',
    ]);
    // 0.5 + 0.6 at the safe, 0.35 for Sanity, and 120/400 against the Envoy.
    assert.include(recap, '| Mira Vale | 4 | 2 | 1.75 | +0.25 | 9.5 |');
    assert.notInclude(new MarkdownIt({ html: true }).render(recap), '<b>');
    assert.lengthOf(g.recap(null).match(/<polyline/g), 4);
  });

  it('has no label that is the GM’s prose, even once that is reworded or carried over', () => {
    const g = new Campaign({
      ...FILES,
      [NOTE]: 'The answer is HIDDEN `check: Mira vs 20` or `check: Bram vs 20 "the riddle"`',
    });
    for (const prompt of g.note.prompts) g.try(actionOf(prompt), [1], 0);
    assert.include(g.text(), '"The answer is HIDDEN"');
    assert.notInclude(g.recap(), 'HIDDEN');
    g.write(NOTE, g.text().replace('The answer is HIDDEN `', 'Other words `'));
    g.nextSession();
    g.run('tension: #1', 4);
    g.run('retry: #1', 20);
    assert.notInclude(g.published, 'HIDDEN');
    assert.match(g.recap(null), /\*The riddle\.\* Bram fails[^]*Mira Vale fails at first/);
  });

  it('has no label from the prose of another note, once that is reworded or has lost its prompt', () => {
    const g = new Campaign({ ...FILES, [NOTE]: '# One\n' });
    const prep = (text) => (g.earlier = [{ path: 'prep.md', note: readNote(text) }]);
    prep('It is dark. The answer is **HIDDEN**. `check: Sparrow vs 12`');
    g.try(actionOf(g.earlier[0].note.prompts[0]), [20]);
    g.run('check: Bram vs 12 "the riddle"', 20);
    assert.include(g.text(), '"The answer is HIDDEN"');
    for (const text of ['Other words. `check: Sparrow vs 12`', 'It is dark. `roll: d6`', '']) {
      prep(text);
      assert.include(g.recap(), '\nMira Vale succeeds at a tricky task. *The riddle.* Bram succeeds');
    }
  });

  it('of the campaign does not name a note that has nothing to tell', () => {
    const g = new Campaign({ ...FILES, [NOTE]: '# HIDDEN plot\n\n> [!story] HIDDEN so far.\n' });
    g.run('check: Mira vs 12, secret', 20);
    g.nextSession();
    g.write(NOTE, '# HIDDEN tables\n');
    g.run('roll: [[lore#^lore]]', 1);
    assert.match(g.recap(null), /^# Recap: Test\n\n\*\*Previously…\*\*\n\nNothing has happened in the open yet\.\n/);
    assert.notInclude(g.recap(null), 'HIDDEN');
  });

  it('goes in the order of play, wherever the records stand', () => {
    const g = new Campaign({
      ...FILES,
      [NOTE]:
        '# One\n\n## Gate\n\n> [!story] A gate.\n\nX\n\n> [!story] It shuts.\n\n## Hall\n\n> [!story] A hall.\n\nY\n\n## Dawn\n\n> [!story] Light.\n',
    });
    for (const [prompt, after] of [
      ['check: Mira vs 5', '\nY'],
      ['check: Bram vs 5', '\nX'],
      ['check: Nix vs 5', '\nY'],
    ])
      g.try(prompt, [20], g.text().indexOf(after) + 1);
    assert.equal(
      g.recap().replaceAll(' at an easy task', '').split('\n\n').slice(2, 14).join('|'),
      '## Hall|A hall.|Mira Vale succeeds.|## Gate|A gate.|Bram succeeds.|It shuts.|## Hall|Nix succeeds.|## Dawn|Light.|## Luck',
    );
  });

  it('tells a hero’s own backgrounds and helper, and nothing that the GM made up or a secret bore on', () => {
    const g = new Campaign(FILES);
    g.run('check: Mira (picked locks, deep water, HIDDEN +1) vs 15, helped by Bram', 1);
    assert.include(
      g.recap(),
      'at a hard task, with help from “picked locks” and Bram, hindered by “fear of deep water”.',
    );
    g.run('situation: Danger, secret');
    g.run('check: Bram (smith) vs 15', 20);
    assert.include(g.recap(), ' Bram succeeds.\n');
    assert.notInclude(g.recap(), 'HIDDEN');
  });

  it('leaves out the story lines of scenes with no open roll, unless the GM says that they were played', () => {
    const scene = (name, rolls) => `## ${name}\n\n> [!story] ${name} happens.\n\n${rolls ? '`roll: d6`' : 'Talk.'}\n\n`;
    const text = scene('Skipped', true) + scene('Inn') + scene('Gate', true) + scene('Hall', true) + scene('Dawn');
    const g = new Campaign({ ...FILES, [NOTE]: `# One\n\n${text}` });
    g.try('check: Mira vs 5', [20], g.text().indexOf('Gate happens'));
    g.try('check: Mira vs 5, secret', [20], g.text().indexOf('Hall happens'));
    assert.deepEqual(g.recap().match(/\w+(?= happens)/g), ['Inn', 'Gate']);
    const request = { campaign: g.world.campaign, notes: g.sessions };
    const { skipped } = recapOf(request, t);
    assert.deepEqual(
      skipped.map(({ title }) => title),
      ['Skipped', 'Hall', 'Dawn'],
    );
    const told = recapOf({ ...request, diceless: [skipped[0], skipped[2]] }, t).markdown();
    assert.deepEqual(told.match(/\w+(?= happens)/g), ['Skipped', 'Inn', 'Gate', 'Dawn']);
  });

  it('names nobody in a move that nobody rolls', () => {
    const g = new Campaign({ 'rollbook.yaml': 'games: [ironsworn]' });
    g.run('roll: (Oracle)', 98);
    assert.equal(g.recap().split('\n\n')[2], 'Oracle gives “Yes”.\n');
  });

  it('tells once what several heroes gain alike', () => {
    const g = new Campaign(FILES);
    g.run('set: Mira, Bram (gold 30)');
    assert.include(recordView(g.note.entries[0], t).sentence, 'ach of Mira Vale and Bram gains 30 gold');
  });

  it('tells three story lines in the order in which they were added, one blank line apart', () => {
    const g = new Campaign({ [NOTE]: '# One\n\nProse.\n\nLater.\n' });
    let offset = g.text().indexOf('Prose');
    for (const words of ['First.', 'Second.', 'Third.']) {
      const edit = addProse(g.note, 'story', words, offset);
      g.write(NOTE, edit.note.text);
      offset = edit.cursor;
    }
    assert.include(g.text(), 'Prose.\n\n> [!story] First.\n\n> [!story] Second.\n\n> [!story] Third.\n');
    assert.include(g.recap(), 'First.\n\nSecond.\n\nThird.');
  });

  it('says how each fight ends, also one that was carried over and needed no die', () => {
    const g = new Campaign(FILES);
    const run = (...prompts) => prompts.forEach((prompt) => g.run(prompt));
    run('combat: Ghoul x2 (health 2), Rat (health 1)', 'damage: Ghoul 1 (2)');
    assert.include(g.recap(), 'The heroes fight Ghoul ×2 and Rat, and it is not over yet: Ghoul 1 falls.');
    g.nextSession();
    assert.include(g.recap(), 'Nothing has happened');
    run('damage: Ghoul 2 (2)', 'adjust: (remove Rat)', 'end:', 'combat: Ogre');
    assert.include(g.recap(), 'The heroes defeat Ghoul ×2 and Rat: Rat flees.');
    g.nextSession();
    run('end:');
    assert.include(g.recap(), 'The heroes fight Ogre, and then it is over.');
  });

  it('says how a conflict that was carried over ends', () => {
    const carried = (...step) => {
      const g = new Campaign(FILES);
      g.run('conflict: Mira vs Envoy, 1 round');
      assert.include(g.recap(), 'nothing is settled yet');
      g.nextSession();
      g.run(...step);
      return g.recap();
    };
    assert.include(carried('exchange:', 1, 20), 'Envoy gets the better of Mira Vale.');
    assert.match(carried('end:'), /Mira Vale and Envoy (?:break off|are evenly)/);
  });

  it('tells a hero’s plain dice where they succeed or fail, and no bare total', () => {
    const g = new Campaign(FILES);
    g.run('roll: Nix (d20 + agile) vs 14 "the ledge"', 15);
    for (const prompt of ['roll: Nix (d20)', 'roll: d20 vs 10', 'roll: Envoy (d20) vs 10', 'roll: d20'])
      g.run(prompt, 12);
    assert.include(g.recap(), '**Previously…**\n\n*The ledge.* Nix succeeds.\n');
    assert.notMatch(g.recap(), /12|Envoy|roll succeeds/);
  });

  it('of the campaign tells no heading of an NPC’s note, whether a lens or a macro rolled there', async () => {
    const npc = 'People/Grieve.md';
    const c = new PlayersTable({
      ...FILES,
      'sessions/1.md': '# One\n',
      [npc]: '# HIDDEN\n\n## HIDDEN plan\n\n> [!story] HIDDEN\n\n`check: Mira vs =1`\n',
    });
    await c.run('check: Bram vs 5', 20);
    await c.click(npc, /Check/);
    await c.attempt('check: Nix vs 5', [20], npc);
    assert.include(await c.recap(), 'Bram succeeds at an easy task. Mira Vale succeeds');
    assert.notMatch(await c.recap(), /HIDDEN|Grieve/);
  });

  it('tells the note’s title from a scene’s', () => {
    const headings = (text) => new Campaign({ [NOTE]: text }).recap().match(/^#.*/gm);
    const told = '\n\n> [!story] So.\n\n';
    assert.deepEqual(headings(`![](a.png)\n\n# One${told}## Gate${told}`), ['# Recap: One', '## Gate']);
    assert.deepEqual(headings(`## Gate${told}## Hall${told}`), ['# Recap: note', '## Gate', '## Hall']);
  });

  it('keeps a callout’s title apart from its words, and leaves its footnotes out', () => {
    const g = new Campaign({ [NOTE]: '> [!story] The bargain\n> Grieve left[^1],\n> for good ^[HIDDEN [[lie]]].' });
    assert.include(g.recap(), '\nThe bargain\n\nGrieve left, for good.\n');
  });

  it('counts a move by the odds of its moment, while its game still gives its record', () => {
    const game = (total) =>
      `name: Grit\nmeters: { grit: { start: 2 } }\nmoves:\n  Hold:\n    dice: d6\n    total: ${total}\n` +
      '    results: { Success: total > 6 - grit, Failure: { change: { grit: +1 } } }';
    const g = new Campaign({ ...FILES, 'games/grit.yaml': game('dice') });
    g.run('roll: Bram (Hold)', 1);
    g.nextSession();
    g.run('roll: Bram, Nix (Hold)', 1, 6);
    g.run('roll: Nix (Hold) vs Envoy', 6);
    // Bram's chances were 2 in 6 and then 3 in 6.
    assert.include(g.recap(null), '| Bram | 2 | 0 | 0.83 | −0.83 |\n| Nix | 1 | 1 | 0.33 | +0.67 |');
    assert.include(g.recap('sessions/1.md'), '| Bram | 1 | 0 | 0.33 | −0.33 |');
    g.write('games/grit.yaml', game('dice + 1'));
    assert.notInclude(g.recap(null), 'Luck');
  });

  it('tells the heroes’ part of a roll that they share with an NPC', () => {
    const g = new Campaign(FILES);
    g.run('resist: Bram, Envoy, Nix vs Marsh Fever', 1, 1, 20);
    assert.include(
      g.recap(),
      '\nBram fails against Marsh Fever, while Nix holds out: Bram’s Marsh Fever rises from 0 to 1 part.\n',
    );
  });

  it('keeps a control character in a name out of its chart', () => {
    const g = new Campaign({ 'characters/a.yaml': 'name: "Be\\all\\u202E"\nhealth: 3' });
    g.run('roll: d6', 1);
    assert.match(g.recap(null), />Be\uFFFDll\uFFFD<\/text>/);
  });
});

describe('a record’s sentence', () => {
  const { entries } = readNote(readFileSync('test/fixtures/format-1/sessions/1.md', 'utf8'));
  const sentences = entries.map((entry) => recordView(entry, t).sentence);

  it('is plain words for every kind of record', () => {
    for (const sentence of sentences) assert.match(sentence, /^[\p{Lu}\d][^{}→]*[.…”]$/u);
  });

  it('says who did what, how it came out, and what followed', () => {
    assert.deepEqual(
      [4, 8, 13, 22, 26, 29, 37].map((number) => sentences[number - 1]),
      [
        'Roll 2d6-d4+1: 1.',
        'Mira Vale fails: 3 against 17.',
        'Tension is Breakthrough: the difficulty is 12, with 2 rounds left.',
        'Mira Vale fails against Marsh Fever, while Bram holds out: Mira Vale’s Marsh Fever rises from 0 to 1 part.',
        'A fight begins against Ghoul ×2 and Ogre.',
        'Vashi rolls Agile and fails outright: Vashi gains 1 xp; Vashi can level up.',
        'Tam uses Heal on Nix and succeeds outright: Nix regains 1 health.',
      ],
    );
  });

  it('tells an effect in words', () => {
    const g = new Campaign(CALTROP);
    g.run('use: Ilsa (Enhance) on Tam', 4, 1, 1);
    assert.include(recordView(g.note.entries[0], t).sentence, 'Enhance: +1 to every stat for 2 more rolls');
  });
});
