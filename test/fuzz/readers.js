import { readFileSync } from 'node:fs';
import { once } from '../../src/core/1-languages/cached';
import { unlessRefused } from '../../src/core/1-languages/problem';
import { tableFaults } from '../../src/core/1-languages/tables/faults';
import { isRollable } from '../../src/core/2-model/notes/anchors';
import { fenced } from '../../src/core/2-model/notes/placement';
import { mayHoldGame } from '../../src/core/2-model/notes/signs';
import { indexNote } from '../../src/core/2-model/notes/table-lookup';
import { prepare } from '../../src/core/3-play/actions/play';
import { findValue } from '../../src/core/3-play/scene/values';
import { checkBlocks } from '../../src/core/5-show/help/check-blocks';
import { checkNote } from '../../src/core/5-show/help/check-note';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { buildGroups } from '../../src/core/5-show/lenses/lens-groups';
import { listedRolls } from '../../src/core/5-show/lenses/printed';
import { recordView } from '../../src/core/5-show/wording/records';
import { PRINTINGS } from '../support/blocks';
import { Game, NOTE, t } from '../support/game';
import { PARTY } from '../support/generators';
import { tableAt } from '../support/quick-roll';
import { printPrompt, readNote, readTyped } from '../support/rules';

const file = (path) => readFileSync(path, 'utf8');
const all = (pattern, ...paths) => paths.flatMap((path) => [...file(path).matchAll(pattern)].map((found) => found[1]));
const EVENINGS = 'test/fixtures/golden-evenings.txt';
const ADVENTURE = 'examples/the-salt-stair/the-salt-stair.md';

const TYPED = JSON.parse(file('test/fixtures/quick-roll/lines.json'));

const party = once(() => new Game(PARTY));
const d20 = once(
  () => new Game({ 'rollbook.yaml': 'games: [d20]\n', 'characters/oda.yaml': 'name: Oda\nhealth: 9\n' }),
);

/** Makes the text a game's note, and builds its lenses and diagnostics. */
function opened(game, text) {
  game.folder.put(NOTE, text, readNote(text));
  const { note, world } = game;
  return { note, world, groups: buildGroups(note, { own: { uri: NOTE, world, t } }), findings: checkNote(note, world) };
}

const NOTES = [
  '---\ntags: [inn]\n---\n# The *Inn* #\n\nShe pays. `roll: 2d6` %% a\n\nsecret %% and [[2d6+1]] #npc <!-- b --> `dice: 1d4|nodice`',
  '> [!read-aloud] A hall\n> ![map](hall.png) and ![[door.jpg|200]]\n>\n> - **Listen** `check: Mira vs 11`\n>   1. [[/r 1d20]]{Ear}\n\n%% c %%',
  'Title\n=====\n\n<div class="boxed">Read &amp; [go](a.md) `roll: d4`</div>\n\n~~~js\ncode\n~~~\n\n    indented\n\n%% d %%',
];

const TABLES = [
  '| d6 | Who |\n|---|---|\n| 1-2 | 2d4 wolves |\n| 3, 4 | **a pedlar** |\n| 5+ | `roll: d4` crows |\n^who',
  '| d4 | Name | d4 | Name |\n|-|-|-|-|\n| 1 | Ann | 3 | Cy |\n| 2 | Bo | 4 | Di |',
  '| d4 (day) | d4 (night) | Who |\n|-|-|-|\n| 1-3 | 1 | farmer |\n| 4 | — | pedlar |\n| | 2-4 | wolf |',
  'Roll d4:\n\n| Day | Night | Who |\n|-|-|-|\n| 1-3 | 1 | farmer |\n| 4 | 2-4 | wolf |',
  '| d2 | d4 | Place |\n|-|-|-|\n| 1 | 1-2 | cave |\n| | 3-4 | mine |\n| 2 | 1-4 | tower |',
  '| d2/d2 | 1 | 2 |\n|-|-|-|\n| 1 | a | b |\n| 2 | c | d |',
  '| 2d6 minus days | Mood |\n|-|-|\n| 6 or less | sour |\n| 7–9 | wary |\n| Otherwise | warm |',
  '| Roll | Find |\n|-|-|\n| 50% | nothing |\n| 30% | [[#^who]] |\n| 20% | gold |',
  '## Road (2d6)\n\n- 2-6: nobody\n- **7-11** a carter\n- On a 12, a dragon',
  'Roll 2d4, take the higher:\n\n1. rain\n2. fog\n3. hail\n4. sun\n\n^sky',
  '<table><tr><th>d%</th><th>Gem</th></tr>\n<tr><td>01-60</td><td>jet</td></tr><tr><td>61-00</td><td>opal</td></tr></table>',
];

/**
 * `read` runs a reader as the product does, on a text made from the sample with that index. It tells how far the text
 * got, and `deep` is the share of inputs that must get so far. `longest` is the length to which an input is grown.
 */
export const READERS = {
  notes: {
    samples: () => [...NOTES, ...file('examples/the-drowned-bell/sessions/01-the-drowned-bell.md').split(/\n(?=## )/)],
    longest: 80_000,
    deep: { prompts: 0.5, recorded: 0.5 },
    read(text) {
      mayHoldGame(text);
      const { note } = opened(party(), text);
      indexNote(note, NOTE);
      return { prompts: note.prompts.length, recorded: party().try('roll: d6', [1], text.length >> 1).record };
    },
  },
  prompts: {
    samples: () => [
      ...all(/^> (.+) \|/gm, EVENINGS),
      ...all(/`([a-z]+: [^`]+|\[\[[^`]+)`/g, 'docs/prompts.md', 'docs/tables.md'),
    ],
    longest: 3600,
    deep: { parsed: 0.2, planned: 0.05, refused: 0.1 },
    read(text) {
      const { action, problem, tokens } = readTyped(text);
      if (action) printPrompt(action);
      const planned = action && prepare(action, party().world).kind === 'plan';
      return { parsed: action, planned, refused: problem && tokens.length };
    },
  },
  records: {
    samples() {
      const records = all(/^(#\d+ .*(?:\n {3}.*)*)/gm, EVENINGS, 'test/fixtures/format-1/sessions/1.md');
      return records.map((_record, at) => `Door \`roll: d6\`\n\n${fenced(records.slice(at, at + 5).join('\n'))}\n`);
    },
    longest: 80_000,
    deep: { whole: 0.1, mendable: 0.2, threads: 0.2 },
    read(text) {
      const { note, world } = opened(party(), text);
      for (const entry of note.entries) recordView(entry, t);
      const mendable = note.entries.some(({ faulty }) => faulty);
      return { whole: note.entries.length && !mendable, mendable, threads: world.scene.threads.length };
    },
  },
  'Quick Roll': {
    samples: () => TYPED.map(([, , typed]) => typed),
    longest: 3600,
    deep: { rolls: 0.2, refused: 0.05 },
    read(text, sample) {
      const [table, state] = TYPED[sample];
      const [first] = quickLines(text, tableAt(table, state).world);
      return { rolls: first?.kind === 'roll', refused: first?.kind === 'problem' };
    },
  },
  phrases: {
    samples: () =>
      [ADVENTURE, 'docs/books.md']
        .flatMap((path) => file(path).split(/\n\n|\n(?=\|)/))
        .filter((text) => /\bDC\b|\dd\d|difficulty/.test(text)),
    longest: 80_000,
    deep: { d20: 0.3, Rolkorn: 0.05 },
    read(text) {
      const found = (game) => listedRolls(readNote(text), game.world.campaign).length;
      return { d20: found(d20()), Rolkorn: found(party()) };
    },
  },
  'stat blocks': {
    samples: () => Object.values(PRINTINGS),
    longest: 80_000,
    deep: { found: 0.5, health: 0.5, attacks: 0.3 },
    read(text) {
      const { folder } = d20();
      folder.put('book.md', text);
      const [who] = folder.campaign.bestiary.all.flatMap(({ value }) => value ?? []);
      checkBlocks(folder.sheetNote('book.md'), folder.campaign);
      const rolls = listedRolls(folder.note('book.md'), folder.campaign);
      const health = who && unlessRefused(() => findValue(who, 'health'));
      folder.put('book.md', '');
      return { found: who, health, attacks: rolls.some(({ prompt }) => who && prompt.includes(who.name)) };
    },
  },
  tables: {
    samples: () => [...TABLES, ...file('examples/the-drowned-bell/tables.md').split(/\n(?=## )/)],
    longest: 80_000,
    deep: { rollable: 0.3, warned: 0.05, rolled: 0.2 },
    read(text) {
      const tables = opened(party(), text).note.tables.filter(isRollable);
      const { record } = party().try('roll: [[#table 1]]', (count, sides) => Array(count).fill(sides));
      return { rollable: tables.length, warned: tables.some(({ table }) => tableFaults(table).length), rolled: record };
    },
  },
};
