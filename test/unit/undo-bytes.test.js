import { assert } from 'chai';
import { plainLines } from '../../src/core/1-languages/text';
import { diceFrom, holds, seeded, seeds, Tally, TIME_LIMIT } from '../support/evenings';
import { Game, NOTE } from '../support/game';
import { markdown } from '../support/generators';

/** Each part of a sheet in the ways that people type it, and the prompts that change it. */
const PARTS = {
  health: [
    ['', 'health: 3', 'HP:   "3"  # ouch', 'hp: 3/4', 'Hit Points: 3 of 4 (1d8)', 'health:', 'health: ~', 'health: +3'],
    ['health: { current: 3, max: 4 }', 'health:\n    max: 4\n\n    current: 3 # now', 'max_health: 4\ncurrent hp: 03'],
    ['damage: Ilka (1)', 'set: Ilka (health +1)', 'set: Ilka (max health +2)'],
  ],
  items: [
    ['', 'items: [rope]', 'items:\n  - rope', 'items:\n- rope # fifty feet\n- "lamp"', "Items: [ 'Rope', lamp, ]"],
    ['items: [lamp, rope, rope]', 'items:\n  rope: 1', 'items: {rope: 2,lamp: 1}', 'items:', 'items: []', 'items: {}'],
    ['items: none', 'items:  # pack\n   - rope: 1\n\n   - lamp: "2"', 'items: [\n  lamp,\n  rope, # long\n  map\n]'],
    ['items:\n  # worn\n  rope:\n  lamp: 1,200', 'items: {\n  rope: 1, # long\n  lamp: 2 # brass\n}'],
    ['set: Ilka (drop rope)', 'set: Ilka (drop lamp)', 'set: Ilka (item axe +1)', 'set: Ilka (item rope +1)'],
  ],
  gold: [
    ['', 'gold: 5', 'Gold: "5"', 'purse: { gold: 5, silver: 1 }', 'money:\n gold: 5.0', 'gold:   # none yet'],
    ['set: Ilka (gold +2)'],
  ],
  tracks: [
    ['', 'tracks:', 'tracks: {}', 'tracks: []', 'tracks: ~', 'tracks: none', 'tracks: # soon', 'Tracks: {sanity: 1}'],
    [
      'tracks:\n  - Sanity: 1\n  - Fever: { boxes: 1 }',
      'tracks:\n      Fever:\n        parts: 1  # damp\n      Sanity:',
    ],
    ['set: Ilka (Sanity +1)', 'set: Ilka (Sanity 0)', 'set: Ilka (Fever parts +1)', 'set: Ilka (Fever +1)'],
  ],
  effects: [
    ['', 'effects:', 'effects: { }', 'effects:\n  dazed:   # the fall\n    status: dazed\n    until: rest'],
    ['effects: { zeal: {dice: 1, until: rest}, dazed: {status: "dazed", minutes: 30} }', 'effects: null'],
    ['effects:\n- dazed: { status: dazed, until: rest }\n\n# old\n- zeal: { dice: +1, until: day }'],
    ['set: Ilka (status prone)', 'set: Ilka (status asleep until rest)', 'time: rest', 'time: 10 minutes'],
  ],
  backgrounds: [
    ['', 'backgrounds:', 'backgrounds: {}', 'backgrounds:\n  swimming: +1', 'Backgrounds: [swimming: 1, "cards": 2]'],
    ['set: Ilka (background swimming +2)', 'set: Ilka (background riding +1)'],
  ],
  abilities: [
    ['', 'abilities:', 'abilities: []', 'abilities: Mage Armor', 'abilities:\n    - Mage Armor   # a gift'],
    ['abilities: "Mage Armor"', 'abilities: Mage Armor, Enhance'],
    ['level: Ilka (Cleric/Heal), overrule', 'level: Ilka (health), overrule'],
  ],
  kit: [
    ['', 'xp: 1\narmor: Intact', "Experience: '1'\narmour: 'intact' # dented", 'xp:\narmor:', 'stats: {Agile: 1}'],
    ['stats:\n\n  agile: 1\nxp: >-\n  1'],
    ['set: Ilka (xp +1)', 'set: Ilka (armor damaged)', 'set: Ilka (agile 2)'],
  ],
};
const CLOCKS = [
  ['', '\n', '# The clocks', '# The clocks\n', '---\n', '---\n# none\n...\n', '{}', '{ }\n', '~\n'],
  ['Alarm: {segments: 4}', '# Above\nAlarm:   # the bell\n    Segments: "4"\n\n    filled: 1\n# Below\n\n'],
  ['Tide: { segments: 6, secret: no }\n\nAlarm: { filled: 1, segments: 4, secret: yes }\n', '  Alarm:\n   segments: 4'],
  [
    '{ Alarm: { segments: 4, filled: }, Tide: { segments: 8 } }',
    '- Alarm: { segments: 4 }\n- Tide:\n    segments: 6\n',
  ],
].flat();
const CLOCK_PROMPTS = ['clock: Bell (6)', 'clock: Zeal (4), secret', 'end: Bell', 'tick: Alarm', 'end: Alarm'].concat([
  'clock: Alarm (8), overrule',
  'tick: Tide (+2)',
  'end: Tide',
]);

const stylesOf = (part) => PARTS[part].slice(0, -1).flat();
const promptsOf = (part) => PARTS[part].at(-1);

/** Ways to save a whole sheet. The editor keeps a file's line ends and BOM, and the core never sees them. */
const SAVED = [
  (yaml) => ['characters/ilka.yaml', `${yaml}\n`],
  (yaml) => ['characters/ilka.yaml', yaml],
  (yaml) => ['characters/ilka.yaml', `\uFEFF---\n${yaml}\n\n# The end\n...\n`.replaceAll('\n', '\r\n')],
  (yaml) => ['characters/ilka.yaml', `# Ilka\n\n${yaml.replace(/^(?=.)/gm, '  ')}\n\n\n`],
  (yaml) => ['Party/Ilka.md', `---\n${yaml}\n---\n\nhealth: 3 is only prose here.\n`],
];

const WHO = 'name: Ilka\nrole: player\nclass: Gladiator';
const gameWith = ([path, text], more) =>
  new Game({
    'rollbook.yaml': 'folders: { players: Party }',
    'tracks/fever.yaml': 'name: Fever\nparts: 3',
    'tracks/sanity.yaml': 'name: Sanity',
    [path]: text,
    ...more,
  });
const textsOf = (g) =>
  Object.fromEntries(
    [...g.files, ...g.notes].flatMap(([path, { text }]) => (text && path !== NOTE ? [[path, text]] : [])),
  );

describe('Undo restores the bytes', () => {
  /** Plays each pair of prompts, and undoes them from the last and from the first. Gives the tries that failed. */
  function failuresIn(file, prompts, tally) {
    const pairs = prompts.flatMap((first) => [[first], ...prompts.map((second) => [first, second])]);
    return pairs.flatMap((pair) =>
      [undefined, 1].slice(0, pair.length).flatMap((first) => {
        const g = gameWith(file);
        const refused = pair.map((prompt) => g.try(prompt)).find(({ error }) => error);
        // The rules may refuse a change, such as dropping what is not carried. The file's layout may not.
        if (refused && !/changed alone|not valid YAML/.test(refused.error)) return [];
        tally.add('tries');
        tally.add(file[0]);
        const errors = [refused?.error, g.undo(first, { dependents: true }).error, g.note.entries[0] && g.undo().error];
        const text = g.text(file[0]);
        if (text === plainLines(file[1]) && !errors.some(Boolean)) return [];
        return JSON.stringify([file[1], pair, first, errors.find(Boolean) ?? text]);
      }),
    );
  }

  it('of every kind of value, however it is typed, in and out of order', () => {
    const tally = new Tally();
    let turn = 0;
    const failures = [
      ...Object.keys(PARTS).flatMap((part) =>
        stylesOf(part).flatMap((style) => {
          const yaml = (turn % 2 ? [WHO, style] : [style, WHO]).join('\n').trim();
          return failuresIn(SAVED[turn++ % SAVED.length](yaml), promptsOf(part), tally);
        }),
      ),
      ...CLOCKS.flatMap((text) => failuresIn(['clocks.yaml', text], CLOCK_PROMPTS, tally)),
    ];
    assert.equal(failures.length, 0, `of ${tally.get('tries')}:\n${failures.join('\n')}\n`);
    assert.deepEqual(tally.rare(['characters/ilka.yaml', 'Party/Ilka.md', 'clocks.yaml'], 150), []);
  }).timeout(TIME_LIMIT);

  it('and keeps what the GM has typed into the sheet since', () => {
    const g = gameWith(['characters/ilka.yaml', 'name: Ilka\ngold: 5\n']);
    g.run('set: Ilka (gold +2)');
    g.run('set: Ilka (status prone)');
    const typed = 'effects:\n  prone:   # on the stairs\n    status: prone\nname: Ilka\ngold: 7\n';
    g.write('characters/ilka.yaml', typed);
    g.undo(1);
    assert.equal(g.text('characters/ilka.yaml'), typed.replace('7', '5'));
  });
});

describe('property: Undo in any order', () => {
  it('leaves the sheets as if the record had never been played, and at last restores every file', () => {
    const tally = new Tally();
    const prompts = [...Object.keys(PARTS).flatMap(promptsOf), ...CLOCK_PROMPTS];
    holds(120, seeds, markdown, (seed, prose) => {
      const below = seeded(seed);
      below(1);
      const pick = (items) => items[below(items.length)];
      const lines = [WHO];
      for (const part in PARTS) lines.splice(below(lines.length + 1), 0, pick(stylesOf(part)));
      const file = pick(SAVED)(lines.filter(Boolean).join(pick(['\n', '\n\n', '\n# and\n'])));
      const more = { 'clocks.yaml': pick(CLOCKS), [NOTE]: prose };
      const [g, start] = [gameWith(file, more), gameWith(file, more)];
      const undo = () => {
        const { number } = pick(g.note.entries);
        tally.add(number === g.note.entries.at(-1).number ? 'the newest' : 'an earlier one');
        assert.isUndefined(g.undo(number, { dependents: true }).error);
      };
      for (let left = 10; left--;) {
        const { error = '' } = g.try(
          pick(prompts).replace(/(?<!secret)$/, below(3) ? '' : ', secret'),
          diceFrom(below),
          below(3) ? below(g.text().length + 1) : undefined,
        );
        assert.notMatch(error, /changed alone|not valid YAML/, JSON.stringify(textsOf(g)));
        if (g.note.entries.length && !below(5)) undo();
      }
      while (g.note.entries.length) undo();
      assert.deepEqual(textsOf(g), textsOf(start));
      assert.equal(g.text(), prose);
    });
    assert.deepEqual(tally.rare(['the newest', 'an earlier one'], 150), []);
  });
});
