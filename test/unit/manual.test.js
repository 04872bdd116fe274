import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assert } from 'chai';
import MarkdownIt from 'markdown-it';
import { orRefusal, Refusal } from '../../src/core/1-languages/problem';
import { prepare } from '../../src/core/3-play/actions/play';
import { planIn } from '../../src/core/4-workspace/writer';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { listedRolls } from '../../src/core/5-show/lenses/printed';
import { Game, t } from '../support/game';
import { readAction, readNote, verbWords } from '../support/rules';
import { CALTROP } from '../support/sheets';

/** Plays the examples of the manual and the README, in campaigns that are made of the manual's own files. */

const FOR_DEVELOPERS = ['architecture.md', 'figures.md'];
const markdown = new MarkdownIt({ html: true });

/** An example of a note is parsed too, so that its prompts and records count as the page's. */
const tokensOf = (text) =>
  markdown
    .parse(text, {})
    .flatMap((token) => (token.info === 'markdown' ? [token, ...tokensOf(token.content)] : token));

function readPage(path) {
  const tokens = tokensOf(readFileSync(path, 'utf8'));
  const inline = tokens.flatMap(({ children }) => children ?? []);
  const tables = [];
  tokens.forEach(({ type }, index) => {
    if (type === 'table_open') tables.push([]);
    if (type === 'tr_open') tables.at(-1).push([]);
    if (type === 'th_open' || type === 'td_open')
      tables
        .at(-1)
        .at(-1)
        .push(tokens[index + 1]);
  });
  return {
    path,
    spans: codeIn(inline),
    links: inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []),
    headings: tokens.filter((_, index) => tokens[index - 1]?.type === 'heading_open').map(({ content }) => content),
    fences: (language) => tokens.filter(({ info }) => info === language).map(({ content }) => content),
    rowsUnder: (title) => tables.filter(([[first]]) => first.content === title).flatMap((rows) => rows.slice(1)),
  };
}

const codeIn = (tokens) => tokens.filter(({ type }) => type === 'code_inline').map(({ content }) => content);

const PAGES = ['README.md', ...readdirSync('docs').map((name) => join('docs', name))].map(readPage);
const GUIDES = PAGES.filter(({ path }) => !FOR_DEVELOPERS.some((name) => path.endsWith(name)));
const all = (pick) => GUIDES.flatMap(pick);

/** A YAML example names its file in its first line. One that is "continued" goes on from the last of that name. */
const FILES = [];
for (const text of all((page) => page.fences('yaml'))) {
  const [, path, isContinued] = /^# (\S+\.yaml)(, continued)?\n/.exec(text) ?? [];
  FILES.push({ path, text: (isContinued ? FILES.findLast((file) => file.path === path).text : '') + text });
}
const shown = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, FILES.findLast((file) => file.path === path).text]));
const noteWith = (words) => all((page) => page.fences('markdown')).find((text) => text.includes(words));

const sheet = (name, values) => ({ [`characters/${name.toLowerCase()}.yaml`]: `name: ${name}\n${values}\n` });
const d20Sheet = (name, role) =>
  sheet(name, `role: ${role}\nlevel: 1\nac: 12\nhealth: 20/30\nweapon: d8\nstats: { str: +3, dex: +1 }`);

const NOTES = {
  'Loot.md': `${noteWith('^pockets')}\n${noteWith('## Road')}`,
  'Inns.md':
    '| d4 | Inn | Keeper |\n|-|-|-|\n| 1-2 | Eel | Bo |\n| 3-4 | Oar | Di |\n^inns\n\n' +
    '| d4 (day) | d4 (night) | Who |\n|-|-|-|\n| 1-3 | 1 | a carter |\n| 4 | 2-4 | a thief |\n^guests\n',
  'Cards.md': '- The Tower\n- The Moon\n- The Star\n\n^omens\n',
  'Marta.md': '#npc\n\nShe keeps the ferry.\n',
};
const ROLKORN = {
  ...NOTES,
  ...shown('characters/mira.yaml', 'tracks/marsh-fever.yaml'),
  ...sheet('Bram', 'backgrounds: { smith: 4 }'),
};
const POOLS = {
  ...CALTROP,
  ...shown('characters/nix.yaml', 'tracks/marsh-fever.yaml', 'rules/bellringer.yaml'),
  ...sheet('Wren', 'class: Bellringer'),
  'characters/ilsa.yaml': `${CALTROP['characters/ilsa.yaml']}effects: { Mage Armor: { absorb: 2 } }\n`,
  'rollbook.yaml': 'caltrop: { advancement: story }\n',
};
const D20 = {
  ...shown('characters/sefa.yaml', 'clocks.yaml'),
  ...d20Sheet('Oda', 'player'),
  ...d20Sheet('Ulf', 'player'),
  ...d20Sheet('Marta', 'npc'),
  ...d20Sheet('Goblin', 'foe'),
  ...d20Sheet('Wolf', 'foe'),
  'book.md': noteWith('Mudlark'),
  'rollbook.yaml': 'games: [d20]\n',
};
const EMBER = shown('games/ember.yaml', 'characters/kira.yaml');
const builtIn = (game, values = '') => ({
  ...EMBER,
  'games/ember.yaml': '',
  ...sheet('Kira', `stats: { edge: 2, dex: 12, str: 10 }\n${values}`),
  ...sheet('Wolf', 'role: foe\nhealth: 20\nstats: { str: 10 }'),
  'rollbook.yaml': `games: [${game}]\n`,
});

/** Always the second face, so that a check fails and an attack leaves a choice. */
const twos = (count) => Array(count).fill(2);

/** Once it is set, a rehearsal plans and checks each record and its sheets but keeps none, so examples can share it. */
class Rehearsal extends Game {
  edit(plan) {
    if (!this.isSet) return super.edit(plan);
    const edits = orRefusal(() => planIn(this.target, plan));
    return edits instanceof Refusal ? { error: t(edits.problem.message) } : edits;
  }
}

/** Moments of an evening: a campaign's files, and what has been played so far. */
const MOMENTS = [
  [ROLKORN],
  [ROLKORN, 'check: Mira vs 13, helped by Bram', 'set: Mira (Sanity 2)', 'draw: [[Cards#^omens]]'],
  [ROLKORN, 'check: Mira vs 13', 'tension:'],
  [ROLKORN, 'check: party vs 13'],
  [ROLKORN, 'conflict: Mira vs Bram'],
  [POOLS],
  [POOLS, 'combat: Ghoul x3, Wight', 'set: Brand (health 2)'],
  [POOLS, 'combat: Ghoul x3', 'attack: Brand (Forceful) vs Ghoul 1'],
  [D20],
  [D20, 'combat: Goblin x3, Wolf x2, Ogre (health 30, ac 11, dex -1)', 'order: d20', 'set: Oda (status prone)'],
  [D20, 'combat: Ogre, Troll, Mudlark x2', 'set: Ogre (down)'],
  [EMBER],
  [{ ...shown('games/lamp.yaml'), 'rollbook.yaml': 'name: Lamp', 'book.md': noteWith('Warden') }, 'combat: Warden x2'],
  ...['2d6', 'Forged in the Dark', 'Ironsworn', 'Cairn'].map((game) => [builtIn(game)]),
  [builtIn('Fate', 'stress: 1')],
].map(([files, ...played]) => {
  let game;
  return () => {
    if (game) return game;
    game = new Rehearsal(files);
    for (const prompt of played) assert.isUndefined(game.try(prompt, twos).error, prompt);
    game.isSet = true;
    return game;
  };
});

/** Only a prompt that names nobody, or asks for the players' totals, may need an answer. */
function answered(prompt, world) {
  let action = readAction(prompt);
  const mayAsk = !action.who.some(({ name }) => name) || /\brolled\b(?! \d)/.test(prompt);
  for (let turns = mayAsk ? 4 : 0, next; turns-- && (next = prepare(action, world)).kind === 'question';) {
    const apply = next.question.options()[0]?.apply ?? orRefusal(() => next.question.typed?.read('11 12 13'));
    if (typeof apply === 'function') action = apply(action);
  }
  return action;
}

/** Gives the examples that work at none of the moments, each with its refusals. `refusal` tries one at a moment. */
function failing(examples, refusal) {
  return examples.flatMap((example) => {
    const reasons = new Set();
    for (const [index, moment] of MOMENTS.entries()) {
      const reason = refusal(example, moment());
      if (!reason) {
        // The next example most likely belongs to the same moment.
        MOMENTS.unshift(...MOMENTS.splice(index, 1));
        return [];
      }
      reasons.add(reason);
    }
    return `${example}: ${[...reasons].join(' / ')}`;
  });
}

const refusalOf = (prompt, game) => game.try(answered(prompt, game.world), twos).error;

const OTHER_TOOLS = /^(dice|rdm): .|^\[\[(\/|\d)/;
const isPrompt = (text) => verbWords().includes(/^(\w+):/.exec(text)?.[1]) || OTHER_TOOLS.test(text);

describe('the manual', () => {
  for (const page of GUIDES) {
    const macros = page.fences('json').map((text) => JSON.parse(text).args.text);
    const prompts = new Set([...page.spans.filter(isPrompt), ...macros]);
    if (prompts.size)
      it(`plays every prompt of ${page.path}`, () => assert.deepEqual(failing([...prompts], refusalOf), []));
  }

  it('has no prompt whose verb is gone', () => {
    const prompts = all((page) => page.rowsUnder('Prompt')).flatMap(([cell]) => codeIn(cell.children));
    assert.isAbove(prompts.length, 80);
    assert.deepEqual(
      prompts.filter((text) => !isPrompt(text)),
      [],
    );
  });

  it('has Quick Roll lines that Enter plays', () => {
    const lines = all((page) => page.rowsUnder('Type')).flatMap(([cell]) => codeIn(cell.children));
    assert.isAbove(lines.length, 30);
    const refused = failing(lines, (typed, game) => {
      const [first] = quickLines(typed, game.world);
      if (first.kind === 'roll') return refusalOf(first.text, game);
      return ['problem', 'completion'].includes(first.kind) && t(first.label);
    });
    assert.deepEqual(refused, []);
  });

  it('has YAML files without a fault or a warning', () => {
    assert.isAbove(FILES.length, 10);
    for (const { path, text } of FILES) {
      assert.isDefined(path, `This example does not name its file:\n${text}`);
      const campaign = [ROLKORN, POOLS, D20, EMBER].find((files) => path in files && path !== 'rollbook.yaml');
      assert.deepEqual(
        new Game({ ...campaign, [path]: text }).faults(path).map((fault) => fault.text),
        [],
        path,
      );
    }
  });

  it('shows records as they are written', () => {
    const blocks = all((page) => page.fences('rollbook'));
    assert.isAbove(blocks.length, 2);
    for (const block of blocks) {
      const game = new Game(block.includes('Kira') ? EMBER : ROLKORN);
      for (const record of block.trim().split(/\n(?=#)/)) {
        const [head, ...lines] = record.split('\n');
        const faces = [...lines.join().matchAll(/\b\d*d\d+((?: \d+)+)/g)].flatMap(([, row]) => row.trim().split(' '));
        const written = game.run(head.replace(/^#\d+ /, ''), ...faces.map(Number));
        // A record cannot say that its label came from the prose, so playing it again types the label.
        assert.equal(written.replace('\n   (label as typed)', ''), record);
      }
    }
  });

  it('finds the printed rolls that it promises', () => {
    const found = (text, files) => listedRolls(readNote(text), new Game(files).world.campaign).map((one) => one.prompt);
    const rows = all((page) => page.rowsUnder('The book says'));
    assert.isAbove(rows.length, 3);
    for (const [words, prompt] of rows) assert.deepEqual(found(words.content, D20), codeIn(prompt.children));
    assert.deepEqual(found('Now test your wits. Never test edge.', EMBER), ['roll: (Face Danger, wits)']);
  });

  it('links only to pages, headings and pictures that exist', () => {
    const slug = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, '')
        .replaceAll(' ', '-');
    for (const page of PAGES)
      for (const link of page.links.filter((one) => !one.startsWith('https:'))) {
        const [file, anchor] = link.split('#');
        const path = file ? join(page.path, '..', file) : page.path;
        assert.isTrue(existsSync(path), `${page.path}: ${link}`);
        if (anchor) assert.include(readPage(path).headings.map(slug), anchor, `${page.path}: ${link}`);
      }
  });
});
