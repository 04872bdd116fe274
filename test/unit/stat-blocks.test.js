import { assert } from 'chai';
import { unlessRefused } from '../../src/core/1-languages/problem';
import { findValue } from '../../src/core/3-play/scene/values';
import { checkBlocks } from '../../src/core/5-show/help/check-blocks';
import { listedRolls } from '../../src/core/5-show/lenses/printed';
import { screenText } from '../../src/core/5-show/players/text';
import { foeHtml, withFoes } from '../../src/core/5-show/reading/foes';
import { pageOf } from '../../src/core/5-show/reading/page';
import { statBlock } from '../../src/core/5-show/wording/sheet-text';
import { actionsOf, intentsOf } from '../../src/games/data/intent';
import { healthOf } from '../../src/tools/health/sheet';
import { classic, PRINTINGS } from '../support/blocks';
import { Game, t } from '../support/game';
import { at, ROOT } from '../support/memory-store';
import { PlayersTable as Table } from '../support/players';
import fc from 'fast-check';

const ODA = 'name: Oda\nac: 12\nhealth: 30\nlevel: 1\nweapon: d8\nstats: { str: +3, dex: +1 }\n';
const table = (books, game = 'd20') =>
  new Game({ 'rollbook.yaml': `games: [${game}]\n`, 'characters/oda.yaml': ODA, ...books });
const names = (g) => g.world.campaign.bestiary.all.map(({ name }) => name);
const actions = (who) => Object.fromEntries(actionsOf(who).map(({ name, item }) => [name, item.text]));

describe('a printed stat block', () => {
  for (const [form, text] of Object.entries(PRINTINGS))
    it(`is read from ${form}`, () => {
      const g = table({ 'book.md': `# The river\n\nIt is wide, and it is cold.\n\n${text}\n\n# The bank\n` });
      assert.deepEqual(names(g), ['Mudlark']);
      const who = g.sheet('Mudlark');
      assert.deepEqual([findValue(who, 'ac'), healthOf(who).max, findValue(who, 'dex')], [14, 22, 2]);
      assert.match(Object.values(actions(who))[0], /^Attack, to hit \+4, damage 2d4\+2(?: slashing)?$/);
    });

  it('keeps its closing lore apart from its last action', () => {
    const text = '## Eel\n\n**AC** 12\n\n**HP** 9\n\n### Actions\n\n**Bite.** +4 to hit. Hit: 1d6 damage.\n\n';
    const g = table({ 'book.md': `${text}If it bites twice, it holds on.\n\nEels grow to 8 feet.\n` });
    const said = (key) => g.sheet('Eel').root.pairs.find((one) => one.key === key).value.items[0].pairs[1].value.text;
    assert.match(said('actions'), /it holds on\.$/);
    assert.equal(said('notes'), 'Eels grow to 8 feet.');
  });

  it('fights as a copy with its printed attacks, saves and lists, and its book stays as it is', () => {
    const g = table({ 'book.md': classic() });
    assert.include(g.run('combat: Mudlark x2'), 'Mudlark 2 joins, health 22 of 22, copy of Mudlark');
    assert.include(g.run('roll: Mudlark 1 (Boat Hook) vs Oda', 8, 3, 3), 'health 30 → 22');
    assert.include(g.run('roll: Mudlark 1 (Boat Hook Save) vs Oda', 7), '= 10 against 11');
    assert.include(g.run('roll: Mudlark 1 (Silt) vs Oda', 4, 4, 11), 'health 22 → 18');
    assert.include(g.run('roll: Mudlark 1 (Save, dex) vs 10', 6), '= 10 against 10');
    assert.include(g.run('roll: Mudlark 1 (Check, stealth) vs 10', 4), '= 10 against 10');
    assert.include(g.run('damage: Mudlark 2 (8 cold)'), 'health 22 → 18');
    g.refuses('damage: [[Mudlark (book)]] (1)', /book.md, line \d+: Mudlark is a statblock/);
    assert.equal(findValue(g.foe('Mudlark 1'), 'xp'), 1200);
    assert.equal(g.text('book.md'), classic());
  });

  it('goes on through lesser headings that it does not know, and a fence ends with its quote', () => {
    const fence = (name) => `> \`\`\`statblock\n> name: ${name}\n> hp: 3\n\nProse: it is: not YAML.\n\n`;
    const g = table({
      'a.md': classic().replace('### Actions', '### Deeds'),
      'b.md': `${fence('Eel')}${fence('Elver').replace('\n\n', '\n> ```\n\n')}`,
    });
    assert.lengthOf(intentsOf(g.sheet('Mudlark')), 3);
    assert.match(g.run('combat: Eel, Elver'), /Eel joins, health 3[^]*Elver joins, health 3/);
  });

  it('gives a fence’s saves and skills', () => {
    const g = table({ 'book.md': PRINTINGS['a fence in a quote'] });
    g.run('combat: Mudlark');
    assert.include(g.run('roll: Mudlark (Save, dex) vs 10', 6), '= 10 against 10');
    assert.include(g.run('roll: Mudlark (Check, stealth) vs 10', 4), '= 10 against 10');
  });

  it('reads the attacks that are worded otherwise', () => {
    const hit = (bonus, words) =>
      `**A.** Melee Weapon Attack: ${bonus} to hit, reach 5 ft. or range 20/60 ft., one target. Hit: ${words}`;
    for (const [text, brackets] of [
      [hit('+0', '1 piercing damage.'), 'Attack, to hit +0, damage 1 piercing'],
      [hit('−1', '1 (1d4 − 1) slashing damage.'), 'Attack, to hit -1, damage 1d4-1 slashing'],
      [
        hit('+5', '5 (1d6 + 2) cold damage plus 7 (2d6) fire damage.'),
        'Attack, to hit +5, damage 1d6+2 cold, extra 2d6 fire',
      ],
      [hit('+5', '7 (2d6) cold damage, or 3 (1d6) cold damage if it is hurt.'), 'Attack, to hit +5, damage 2d6 cold'],
      [hit('+5', 'The target is restrained.'), 'Attack, to hit +5, damage 0'],
      [hit('+5', 'twice its level in damage.'), 'Attack, to hit +5'],
    ])
      assert.deepEqual(actions(table({ 'book.md': `# Eel\nAC 9, HP 4\n\n${text}` }).sheet('Eel')), { A: brackets });
  });

  it('is one line in Cairn, where the higher of two weapons counts', () => {
    const g = table(
      { 'book.md': '# Eel King\n\n6 HP, 1 Armor, 14 STR, 8 DEX, 3 WIL, long teeth (d6+d6), tail (d8, _blast_)\n' },
      'Cairn',
    );
    g.run('combat: Eel King');
    assert.deepEqual(
      ['armor', 'str', 'dex', 'wil'].map((name) => findValue(g.foe('Eel King'), name)),
      [1, 14, 8, 3],
    );
    assert.include(g.run('roll: Eel King (Long teeth) vs Oda', 2, 5), 'health 30 → 25');
    assert.include(g.run('roll: Eel King (Tail) vs Oda', 8), 'health 25 → 17');
  });

  it('has Caltrop Core’s stats in a campaign of that game', () => {
    const g = new Game({
      'rollbook.yaml': 'caltrop: { combat: tactical }',
      'book.md': '**Bog Hound**: Health 6, Agile 3, Forceful 2\n',
    });
    assert.include(g.run('combat: Bog Hound'), 'health 6 of 6');
    assert.match(g.run('pool: Bog Hound (Agile)', 1, 2, 4), /3d4/);
  });

  it('has Rolkorn’s backgrounds in a campaign of that game', () => {
    const g = new Game({
      'rollbook.yaml': 'rolkorn: {}',
      'book.md': '## Reeve\n\n**Health** 5\n**Backgrounds** practised liar +4, guilty conscience −2\n',
    });
    assert.include(g.run('combat: Reeve'), 'health 5 of 5');
    assert.include(g.run('check: Reeve (practised liar, guilty conscience) vs 12', 10), '= 12 vs 12');
  });

  it('leaves unknown an armour that counts down, unless its rising number stands beside it', () => {
    const armour = (line) => unlessRefused(() => findValue(table({ 'a.md': `# Eel\n\n${line}` }).sheet('Eel'), 'ac'));
    assert.deepEqual(
      [
        'AC 5, HD 2, hp 9, ML 8',
        'AC 5 [14], HD 2, hp 9',
        'AC 14 [5], HD 2, hp 9',
        'AC 14, HD 2, hp 9',
        'AC 8, HP 22',
      ].map(armour),
      [undefined, 14, 14, 14, 8],
    );
  });

  it('takes its name from no title of several foes, and from no note that it stands far down in', () => {
    const g = table({
      'a.md':
        '# Mill\n\n## Противники\n\n- **2 Eels** (level 4)\n  - **Stats:** AC 15, HP 45\n\n## Enemies\n\nAC 9, HP 4\n',
      'b.md': `${'It rains, and rains.\n\n'.repeat(20)}AC 9, HP 4\n`,
      'c.md': '# Ratings\n\n| CR | AC | HP |\n|-|-|-|\n| 1 | 12 | 30 |\n| 2 | 13 | 45 |\n',
      'Pike.md': '## Stats\n\nAC 9, HP 4\n',
      'd.md': '**Overview**\n\n- **Name:** Heron\n- **AC** 9\n- **HP** 4\n',
    });
    assert.sameMembers(names(g), ['Eels', 'Pike', 'Heron']);
  });

  it('has the labels of a GM’s own game, and of no game that is not played', () => {
    const books = { 'book.md': `${classic()}\n## Warden\n\nWounds 3; Grit 2; Ward 9\n` };
    const g = table(books, 'Lamp');
    g.write(
      'games/lamp.yaml',
      'stats: { grit: 0 }\nderived: { guard: ask }\nlabels: { health: [Wounds], guard: [Ward] }\n',
    );
    assert.deepEqual(names(g), ['Warden']);
    assert.deepEqual([findValue(g.sheet('Warden'), 'guard'), healthOf(g.sheet('Warden')).max], [9, 3]);
    assert.deepEqual(names(new Game(books)), []);
  });

  it('leaves unknown what it does not understand, and stops no other block', () => {
    const damaged = classic('Spirit')
      .replace('14 (wet leather)', '11 + the spell’s level')
      .replace('22 (5d8)', 'half its caller’s')
      .replace('| 13 (+1) ', '');
    const g = table({ 'book.md': `${damaged}\n\`\`\`statblock\nname: Torn\nhp: [\n\`\`\`\n${classic()}` });
    assert.include(g.run('combat: Spirit, Mudlark'), 'Spirit joins, health unknown');
    assert.equal(g.try('roll: Oda (Attack, str) vs Spirit').code, 'incomplete');
    assert.equal(g.try('roll: Spirit (Check, dex) vs 10').code, 'incomplete');
    g.refuses('combat: Torn', /book.md, line \d+/);
    assert.include(foeHtml('Spirit', g.world, t), 'half its caller');
    g.write(
      'more.md',
      `${classic('Eel').replace('*Hit:* 7', '*Hit:* its level or')}\nAC 3, HP 4, DEX +1\n\nAC 4, HP 5\n`,
    );
    const said = (path) =>
      checkBlocks(g.folder.sheetNote(path), g.world.campaign).partial.map(({ message }) => t(message));
    assert.match(said('book.md').join('|'), /^Spirit is only partly[^|]*: Armor Class, Hit Points, str, dex,[^|]*$/);
    assert.match(said('more.md').join('|'), /^Eel is only partly.*: Boat Hook\.\|.* no name/);
  });

  it('is the nearer of two with one name, and stays that one', () => {
    const g = table({ 'a/book.md': classic('Mudlark', 5), 'b/book.md': classic('Mudlark', 9) });
    g.write('note.md', classic('Mudlark', 30).replace('14 (wet', '17 (wet'));
    assert.include(g.run('combat: Mudlark'), 'health 30 of 30, copy of [[Mudlark (note)]]');
    assert.equal(findValue(g.foe('Mudlark'), 'ac'), 17);
    for (const path of ['a/book.md', 'b/book.md']) g.delete(path);
    assert.equal(findValue(g.foe('Mudlark'), 'ac'), 17);
  });

  it('is not made of prose, prompts, records, comments or examples', () => {
    const g = table({
      'book.md': `# Door\n\nThe door has AC 15 and 18 hit points.\n\n\`combat: Ogre (health 59, ac 11)\`\n\n<!--\n${classic()}-->\n\n\`\`\`md\n${classic()}\`\`\`\n`,
    });
    g.run('combat: Ogre (health 59, ac 11, str 4)');
    assert.deepEqual(names(g), []);
  });

  it('takes no name from a hero', () => {
    const g = table({ 'book.md': classic('Scout'), 'characters/finch.yaml': 'name: Scout Finch\n' });
    assert.include(g.run('roll: Scout (Check, dex, rolled 4) vs 10'), 'Scout Finch');
    assert.include(g.run('combat: Scout x2'), 'Scout 1 joins, health 22');
  });
});

describe('a monster', () => {
  it('has a button on its card for each printed roll', () => {
    const g = table({ 'book.md': classic().replace('in an hour', 'in 1d4 hours') });
    g.run('combat: Mudlark');
    const [{ parts }] = statBlock(g.foe('Mudlark'), [], g.world);
    const labels = parts.flatMap(({ buttons = [] }) => buttons.map(({ label }) => label));
    assert.deepEqual(labels, ['1d4 hours', 'Boat Hook', 'Boat Hook Save', 'Silt']);
  });

  it('shows its block from its name on the page, as text', () => {
    const text = 'A mudlark digs, and the mudlark sings. See [[Mudlark]].\n\nA [mudlark](x.md).\n';
    const g = table({ 'book.md': classic().replace('It knows', '&lt;img src=x&gt;'), 'note.md': text });
    const blocks = withFoes(pageOf(g.note, 'note.md', [], t), g.note, g.world.campaign);
    assert.deepEqual(
      blocks.map(({ inserts }) => inserts.map(({ from, to }) => [from, to])),
      [[[2, 9]], []],
    );
    assert.match(foeHtml('Mudlark', g.world, t), /14 \(wet leather\)[^]*&#60;img[^]*Boat Hook/);
  });

  it('keeps what it can do from the players', async () => {
    const c = new Table({ ...CAMPAIGN, 'book.md': classic() });
    await c.run('combat: Mudlark x2');
    const text = screenText(await c.screen(), t);
    assert.include(text, 'Mudlark 2');
    assert.notMatch(text, /Boat Hook|Silt|Low Tide|leather|cold|22/);
  });
});

const CAMPAIGN = { 'rollbook.yaml': 'games: [d20]\n', 'characters/oda.yaml': ODA, 'sessions/1.md': '# One\n' };

describe('a bestiary in the store', () => {
  const many = Object.fromEntries(
    Array.from({ length: 40 }, (_, n) => [`beasts/${n}.md`, classic(`Eel ${'I'.repeat(n + 1)}`)]),
  );

  it('holds up only an action that names one of its monsters', async () => {
    const c = new Table({ ...CAMPAIGN, ...many, 'z.md': classic() });
    let open;
    const [read, gate] = [c.read.bind(c), new Promise((resolve) => (open = resolve))];
    c.read = async (address) => (address === at('z.md') && (await gate), read(address));
    assert.include(await c.run('roll: Oda (Check, str) vs 10', 7), '= 10 against 10');
    const fight = c.run('combat: Mudlark');
    setTimeout(open, 20);
    assert.include(await fight, 'health 22 of 22');
  });

  it('is neither read nor put together again by an action, and follows an edit', async () => {
    const c = new Table({ ...CAMPAIGN, ...many, 'book.md': classic() });
    await c.run('combat: Mudlark');
    const folder = await c.store.at(ROOT);
    const { bestiary } = folder.campaign;
    c.calls.length = 0;
    await c.run('roll: Mudlark (Boat Hook) vs Oda', 8, 3, 3);
    assert.strictEqual(folder.campaign.bestiary, bestiary);
    assert.notMatch(c.calls.join(), /beasts\/\d|book.md/);
    await c.type('book.md', (text) => text.replace('+4 to hit', '+9 to hit'));
    assert.include(await c.run('roll: Mudlark (Boat Hook) vs Oda', 3, 1, 1), '= 12 against 12');
  });

  it('gives each printed fight the nearer of a book’s two blocks', async () => {
    const chapter = (health) =>
      `# Chapter\n\nThere are two mudlarks here.\n\n${classic('Mudlark', health)}\n${'Mud. '.repeat(200)}\n\n`;
    const c = new Table({ ...CAMPAIGN, 'book.md': chapter(5) + chapter(9) });
    await c.run('roll: d6', 1);
    const folder = await c.store.at(ROOT);
    const rolls = listedRolls(await folder.loadNote('book.md'), folder.campaign);
    const prompts = rolls.map(({ prompt }) => prompt).filter((prompt) => prompt.startsWith('combat'));
    assert.deepEqual(prompts, ['combat: [[Mudlark (book)]] x2', 'combat: [[Mudlark (book 2)]] x2']);
    assert.include(await c.run(prompts[1]), 'Mudlark 2 joins, health 9 of 9');
    assert.notMatch(JSON.stringify(await c.screen()) + (await c.recap('sessions/1.md')), /\(book/);
  });

  it('gives a prompt the nearer of them too, and lists the actions of both', async () => {
    const book = `${classic('Mudlark', 5)}\n${'Mud. '.repeat(200)}\n\n# Two\n\n\`combat: Mudlark x2\`\n\n${classic('Mudlark', 9)}`;
    const c = new Table({ ...CAMPAIGN, 'book.md': book });
    await c.run('roll: d6', 1);
    assert.isUndefined((await c.click('book.md', /Mudlark/)).error);
    const folder = await c.store.at(ROOT);
    assert.include((await folder.loadNote('sessions/1.md')).text, 'Mudlark 2 joins, health 9 of 9');
    assert.match((await c.titles('book.md')).join(), /#2/);
    const hooks = listedRolls(await folder.loadNote('book.md'), folder.campaign).filter(
      ({ printed }) => printed === 'Boat Hook',
    );
    assert.deepEqual(
      hooks.map(({ line }) => book.split('\n')[line].slice(0, 12)),
      ['***Boat Hook', '***Boat Hook'],
    );
    assert.include(await c.run(`${hooks[1].prompt} vs Oda`, 8, 3, 3), 'health 30 → 22');
  });

  it('is not read in a folder that is no campaign', async () => {
    const c = new Table(many);
    await c.store.complete(await c.store.at(ROOT));
    assert.notMatch(c.calls.join(), /read /);
  });
});

describe('the reader of stat blocks', () => {
  it('property: damage to one block breaks nothing, spares its neighbours, and invents no number', () => {
    const scraps = [
      '',
      '\n',
      '\n\n',
      '**',
      '|',
      '(',
      ')',
      '> ',
      '<br>',
      '<tr>',
      '# ',
      ', ',
      'HP ',
      'AC ',
      'DEX',
      ' + ',
      '−',
      'd',
      '.',
      '\uE000',
    ];
    const cut = fc.tuple(fc.nat(900), fc.nat(12), fc.constantFrom(...scraps));
    const forms = Object.values(PRINTINGS).filter((text) => !text.includes('```'));
    const seen = { whole: 0, partial: 0, lost: 0 };
    const g = table({});
    fc.assert(
      fc.property(fc.constantFrom(...forms), fc.array(cut, { minLength: 1, maxLength: 6 }), (form, cuts) => {
        const damaged = cuts.reduce((text, [at, length, scrap]) => {
          const from = at % text.length;
          return text.slice(0, from) + scrap + text.slice(from + length);
        }, form);
        g.write('book.md', `${classic('Before', 31)}\n# Middle\n\n${damaged}\n\n${classic('After', 47)}`);
        const { campaign } = g.world;
        for (const [name, health] of [
          ['Before', 31],
          ['After', 47],
        ]) {
          const who = g.sheet(name);
          assert.deepEqual([findValue(who, 'ac'), healthOf(who).max, intentsOf(who).length], [14, health, 3]);
        }
        const middle = campaign.bestiary.all.filter(({ name }) => !['Before', 'After'].includes(name));
        for (const { name, value: who } of middle) {
          foeHtml(name, g.world, t);
          for (const number of [unlessRefused(() => findValue(who, 'ac')), healthOf(who).max])
            if (typeof number === 'number') assert.include(damaged.replace(/\D/g, ''), String(Math.abs(number)));
        }
        const { partial } = checkBlocks(g.folder.sheetNote('book.md'), campaign);
        seen[partial.length ? 'partial' : middle.length ? 'whole' : 'lost']++;
      }),
      { seed: Number(process.env.ROLLBOOK_SEED ?? 25), numRuns: Number(process.env.ROLLBOOK_RUNS ?? 300) },
    );
    for (const [kind, count] of Object.entries(seen)) assert.isAbove(count, 10, kind);
  });
});
