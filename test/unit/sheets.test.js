import { assert } from 'chai';
import { spliced } from '../../src/core/1-languages/text';
import { cursorInYaml } from '../../src/core/1-languages/yaml/shape';
import { FILE_KINDS } from '../../src/core/2-model/campaign/files';
import { renamed } from '../../src/core/3-play/mending/sheet-edit';
import { Game } from '../support/game';
import { RULES, schemaOf } from '../support/rules';

const PATH = 'characters/z.yml';
const CLEAN = 'name: Zoë\nbackgrounds:\n  herb lore: 2\n  timid: -1\nstats: { agile: 2 }\nhealth: 3\nmaxHealth: 5\n';
const game = (text, more) => new Game({ [PATH]: text, ...more });

describe('sheets as people type them', () => {
  const VARIANTS = {
    'other cases and spellings': CLEAN.replace('name', 'Name')
      .replace('maxHealth', 'Max Health')
      .replace('agile', 'Agility')
      .replace('health: 3', 'HP: 3'),
    'snake case': CLEAN.replace('maxHealth', 'max_health'),
    'quoted and signed numbers': CLEAN.replace('lore: 2', 'lore: "+2"')
      .replace('-1', '−1')
      .replace('health: 3', "health: '3'"),
    'a BOM and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'the other normal form': CLEAN.normalize('NFD'),
    'empty values': `${CLEAN}tracks:\nabilities: ~\nclass:\n`,
    'non-breaking spaces': CLEAN.replaceAll(' ', '\u00A0'),
    'a list of one-key maps': CLEAN.replace('  herb', '- herb').replace('  timid', '- timid'),
    'document markers and unknown keys': `---\n${CLEAN}portrait: { file: z.png }\n---\n`,
    'an alias and a merge':
      'base: &b { health: 3, maxHealth: 9 }\n<<: *b\nname: Zoë\nmaxHealth: 5\nbackgrounds: { herb lore: &two 2, timid: -1 }\nstats: { agile: *two }\n',
    JSON: JSON.stringify(
      { name: 'Zoë', backgrounds: { 'herb lore': 2, timid: -1 }, stats: { agile: 2 }, health: 3, maxHealth: 5 },
      null,
      2,
    ),
  };
  for (const [name, text] of Object.entries(VARIANTS)) {
    it(`reads and restores a sheet with ${name}`, () => {
      const g = game(text);
      const before = g.text(PATH);
      assert.isEmpty(g.faults(PATH));
      assert.include(g.run('check: ZOË (Herb  Lore, timid) vs 5', 4), 'd20 4 + 2 - 1 = 5');
      assert.include(g.run('pool: zoë (Agile)', 1, 1), 'Agile 2');
      assert.include(g.run('set: Zoë (health +9, Sanity 1)'), 'health 3 → 5');
      g.undo();
      assert.equal(g.text(PATH), before);
    });
  }

  const FAULTS = [
    ['', '', /“name” is missing/],
    ['```yaml\nname: Z\n```', '```yaml', /code fence/],
    ['name: Z\nhealth: lots', 'lots', /not a whole number/],
    ['name: Z\nhealth: 1.5', '1.5', /not a whole number/],
    ['name: Z\nstats:\n  forceful: 80000000', '80000000', /outside the limits: 1 to 100/],
    ['name: Z\nforceful: 3', 'forceful', /belongs under “stats”/],
    ['name: Z\nstats: {agile:3}', 'agile:3', /space after each colon/],
    ['name: Z\nhealth: 1\nHealth: 2', 'Health', /twice/],
    ['name: Z\nbackgrounds:\n  - picked locks +2', 'backgrounds', /key: value/],
    ['name: Z\nbackgrounds: Soldier', 'Soldier', /not just “Soldier”/],
    ['name: Z\nbackstory: "She said\nxp: 1\nlevel: 2', '"She said', /this " is never closed/],
    ['name: Z\nstats: { agile: 2\nxp: 1', '{ agile: 2', /this \{ is never closed/],
    ['name: Z\nbackstory: Her motto: never', 'Her motto: never', /colon needs quotes/],
    ['name: Z\nbackgrounds:\n\tsmith: 2', '\tsmith: 2', /a tab/],
    ['name: Z\nhealth 4\nxp: 1', 'health 4', /colon and a space/],
    ['name: Z\nrole: villain', 'villain', /not one of: player, npc, foe/],
    ['name: Z\nclass: Rouge', 'Rouge', /Did you mean “Rogue”/],
    ['name: Z\nhelth: 3', 'helth', /Did you mean “health”/],
    ['name: Z\ntracks: { Santy: 1 }', 'Santy', /Did you mean “Sanity”/],
    ['name: Z\nbackgrounds:\n  smith:', 'smith', /no value/],
    ['name: Z\n<<<<<<< HEAD\nhealth: 1\n=======\n>>>>>>> x', '<<<<<<< HEAD', /merge conflict/],
    [`name: Z\nx: ${'['.repeat(100_000)}`, undefined, /64 levels/],
    [`name: Z\nx: ${'a'.repeat(1024 * 1024)}`, 'name: Z', /1 MB/],
  ];
  for (const [text, at, pattern] of FAULTS) {
    it(`says ${pattern} at the place`, () => {
      const [fault] = game(text).faults(PATH);
      assert.match(fault.text, pattern);
      if (at !== undefined) assert.equal(fault.at, at);
    });
  }

  it('treats another script like a Latin name', () => {
    assert.include(
      game('name: Зоя Ёлкина\nbackgrounds:\n  травница: 2\n').run('check: зоя (Травница) vs 5', 3),
      'Зоя Ёлкина (травница +2)',
    );
  });

  it('flags two sheets with one name, and rolls for neither', () => {
    const g = game('name: Zed', { 'x.character.yaml': 'name: zed' });
    assert.match(g.faults(PATH)[0].text, /x.character.yaml also goes by/);
    g.refuses('check: Zed vs 1', /z.yml, x.character.yaml/);
  });

  it('writes nothing in a campaign of a newer format, or with unreadable options', () => {
    game(CLEAN, { 'rollbook.yaml': 'format: 3' }).refuses('roll: d6', /newer Rollbook/);
    game(CLEAN, { 'rollbook.yaml': 'rolkorn:\n  tensionCost: free' }).refuses(
      'check: Zoë vs 1',
      /rollbook.yaml, line 2/,
    );
  });
});

const SANITY = { 'tracks/sanity.yaml': 'name: Sanity\n' };

describe('a value that one game cannot use', () => {
  const VALUES = [
    'armor: 2',
    'background: Soldier',
    'class: Wizard',
    'class: [Fighter, Rogue]',
    'level: 0',
    'level: 3rd',
    'role: innkeeper',
    'xp: 6,500',
    'stats: { agility: d8 }',
    'stats: [16, 12]',
    'abilities: { str: 10 }',
    'effects: none',
  ];
  for (const line of VALUES) {
    it(`${line} stops neither a check, nor a change, nor damage`, () => {
      for (const options of ['name: A', 'caltrop: { health: 4 }']) {
        const g = game(`name: Oda\n${line}\n`, { 'rollbook.yaml': options, ...SANITY });
        g.run('check: Oda vs 3', 9);
        g.run('set: Oda (Sanity 1, status prone)');
        assert.include(g.run('damage: Oda (1)'), options === 'name: A' ? 'damage taken 0 → 1' : 'health 4 → 3');
        while (g.note.entries.length) g.undo();
        assert.equal(g.text(PATH), `name: Oda\n${line}\n`);
      }
    });
  }

  it('stops the roll that needs it, with its line and cause', () => {
    game('name: Oda\nxp: 6,500').refuses('set: Oda (xp +1)', /z.yml, line 2: “6,500” is not a whole number/);
    game('name: Oda\nstats: { agility: d8 }').refuses('pool: Oda (Agile)', /line 2: “d8” is not a whole number/);
  });

  it('can still be set, like any number on the sheet', () => {
    const g = game('name: Oda\nac: 12\nskills: { Stealth: "+5" }\n');
    assert.match(g.run('set: Oda (AC +1, stealth 6)'), /Oda: ac 12 → 13\n +Oda: Stealth 5 → 6$/);
    assert.equal(g.text(PATH), 'name: Oda\nac: 13\nskills: { Stealth: "+6" }\n');
    g.undo();
    assert.equal(g.text(PATH), 'name: Oda\nac: 12\nskills: { Stealth: "+5" }\n');
  });
});

describe('a sheet that is not what it seems', () => {
  for (const [path, text, role] of [
    [PATH, 'name: Oda\ntype: NPC\n', 'npc'],
    ['characters/npcs/oda.yaml', 'name: Oda\n', 'npc'],
    ['characters/Monsters/oda.yaml', 'name: Oda\n', 'foe'],
  ]) {
    it(`is offered “role: ${role}” for ${JSON.stringify(text)} in ${path}`, () => {
      const g = new Game({ [path]: text });
      const [{ severity, edits }] = g.faults(path);
      g.write(path, edits[0].splices.reduce(spliced, text));
      assert.deepEqual([severity, g.sheet('Oda').role, g.faults(path)], ['warning', role, []]);
    });
  }

  for (const text of [
    'name: Bo\n---\nname: Ann\n',
    '- name: Bo\n- name: Ann\n',
    'characters:\n  - { name: Bo }\n  - { name: Ann }\n',
    'Bo:\n  health: 3\nAnn:\n  health: 2\n',
    'name: "Red" Ann\n',
  ]) {
    it(`names the fault of ${JSON.stringify(text)}, and rolls no extra`, () => {
      game(text).refuses('check: Ann vs 3', /z.yml, line \d/);
    });
  }

  it('keeps an alias that stands for nothing, or for itself, to that sheet', () => {
    for (const text of ['name: Z\nx: &e\naliases: [*e]', 'name: Z\naliases: &e [*e]']) {
      const g = game(text, { 'characters/bo.yaml': 'name: Bo' });
      assert.match(g.faults(PATH)[0].text, /alias stands for nothing/);
      g.run('check: Bo vs 3', 9);
    }
  });

  it('merges every << key', () => {
    const g = game('name: Z\na: &a { level: 2 }\nb: &b { xp: 2 }\n<<: *a\n<<: *b\n');
    assert.include(g.run('set: Z (xp +1)'), 'xp 2 → 3');
  });
});

describe('sheet edits', () => {
  const EDITS = [
    [
      "# me\nname: 'Ilka'\nhealth: 4  # bandaged\nmax hp: 4\n",
      'damage: Ilka (1)',
      "# me\nname: 'Ilka'\nhealth: 3  # bandaged\nmax hp: 4\n",
    ],
    ['name: Ilka\nbackgrounds: { a: "+2" }', 'set: Ilka (a 5)', 'name: Ilka\nbackgrounds: { a: "+5" }'],
    [
      'name: Ilka\nstats:\n    agile: 2\n',
      'set: Ilka (Sanity 1)',
      'name: Ilka\nstats:\n    agile: 2\ntracks:\n    Sanity: 1\n',
    ],
    ['name: Ilka\ntracks: # none yet\n', 'set: Ilka (Sanity 1)', 'name: Ilka\ntracks: # none yet\n  Sanity: 1\n'],
    ['name: Ilka\nArmour: Intact\n', 'set: Ilka (armor damaged)', 'name: Ilka\nArmour: Damaged\n'],
  ];
  for (const [before, prompt, after] of EDITS) {
    it(`${prompt} changes its value alone`, () => {
      const g = game(before, SANITY);
      g.run(prompt);
      assert.equal(g.text(PATH), after);
      g.undo();
      assert.equal(g.text(PATH), before);
    });
  }

  it('refuses a value that an alias shares', () => {
    game('name: Ilka\nhealth: &h 4\nmaxHealth: *h\n').refuses('damage: Ilka (1)', /z.yml, line 2: .*alias/);
  });

  it('keeps the old name as an alias on renaming', () => {
    assert.equal(
      renamed(game("name: 'Ilka' # hm\nhealth: 1\n").sheet('Ilka'), [], 'Ilka, the Red'),
      "name: 'Ilka, the Red' # hm\naliases: [Ilka]\nhealth: 1\n",
    );
  });

  it('knows where a half-typed line stands', () => {
    const at = (kind, text) =>
      (({ path, onKey, column }) => [path.join('.'), onKey, column])(
        cursorInYaml(schemaOf(FILE_KINDS.all(RULES).find(({ name }) => name === kind)), text.split('\n')),
      );
    assert.deepEqual(at('sheet', 'name: A\nStats:\n  ag'), ['stats', true, 2]);
    assert.deepEqual(at('sheet', 'abilities: [Heal, Fi'), ['abilities', false, 18]);
    assert.deepEqual(at('campaign', 'rolkorn: { tensionRounds: 2, tensionCost: '), ['rolkorn.tensionCost', false, 42]);
    assert.deepEqual(at('rules', 'Zap:\n  results:\n    4: [{ to: target, da'), ['Zap.results.4', true, 22]);
  });
});
