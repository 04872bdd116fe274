import { assert } from 'chai';
import fc from 'fast-check';
import { buildGroups, inSource } from '../../src/core/5-show/lenses/lens-groups';
import { anchorIn, linkParts } from '../../src/core/5-show/reading/links';
import { blockHtml } from '../../src/core/5-show/reading/markdown';
import { pageOf } from '../../src/core/5-show/reading/page';
import {
  fenceMarks,
  foldedAtOnce,
  isFinished,
  meaningMarks,
  recordFencesIn,
} from '../../src/core/5-show/reading/source';
import { ShownBlocks } from '../../src/core/5-show/reading/update';
import { Game, NOTE, t } from '../support/game';
import { ROLKORN } from '../support/sheets';

const game = (text) => new Game({ ...ROLKORN, [NOTE]: text });
function destinations(g) {
  const own = { uri: NOTE, world: g.world, t };
  return { own };
}
const groups = (g) => buildGroups(g.note, destinations(g));
const page = (g) => pageOf(g.note, NOTE, groups(g), t);
const html = (g) => page(g).map(blockHtml).join('');
const drawn = (text) => html(game(text)).replace(/ data-line="\d+"|\n/g, '');
const buttons = (markup) =>
  [...markup.matchAll(/<button.*?<\/button>/g)].map(([one]) => one.replace(/<[^>]*>/g, '').trim());

const SAFE = 'Mira kneels. `check: Mira (picked locks) vs 13` Then she listens.\n\nThe end.\n';
const CHECK = 'check: Mira (picked locks) vs 13 "Mira kneels"';

describe('the reading view', () => {
  it('draws a prompt as a button in its sentence, which runs the lens', () => {
    const g = game(SAFE);
    assert.match(html(g), /<p[^>]*>Mira kneels\. <span class="prompt"><button[^]*50%<\/button><\/span> Then she/);
    assert.deepEqual(page(g)[0].lenses, groups(g)[0].commands);
  });

  it('marks a secret prompt, whose words the page does not show', () => {
    assert.notInclude(drawn('`roll: d6`'), 'Secret');
    assert.include(drawn('`roll: d6, secret`'), 'aria-label="Secret"');
  });

  it('holds a sign of the result, and a record with its arithmetic and next step, which opens to Undo and Correct', () => {
    const g = game(SAFE);
    g.try(CHECK, [8], 1);
    const [prose, records] = page(g).map(blockHtml);
    assert.match(prose, /class="result bad"[^>]*aria-label="10 vs 13: failure"/);
    assert.match(records.replaceAll('\u00A0', ' '), /fails: 8 \+ 2 = 10 against 13[^]*Roll Tension/);
    assert.match(records, /<summary><span class="rollbook-sentence">Mira Vale[^]*d20: 8[^]*<\/summary>/);
    assert.deepEqual(buttons(records).slice(0, 2), ['Undo', 'Correct…']);
    assert.notMatch(buttons(records).slice(2).join(), /Undo/);
  });

  it('marks the row of a list inside a list, and no other row for one below a page break', () => {
    const g = game('- A door.\n- Roll d2:\n  1. ash\n  2. bone\n\n# Omens\n\n|d2|X|\n|-|-|\n|1|crow|\n\n|2|wolf|\n');
    g.run('roll: [[note#table 3]]', 2);
    g.run('roll: [[note#Omens]]', 2);
    assert.deepEqual(html(g).match(/(?<=aria-current="true">)[^<]*/g), ['bone']);
  });

  it('marks the row that came up, and finds it again after the table is edited', () => {
    const g = game('- ash\n- bone\n- clay\n^loot\n\n| d4 | Omen |\n|-|-|\n| 1-3 | crow |\n| 4 | wolf |\n^omens\n');
    g.run('roll: [[note#^loot]]', 2);
    g.run('roll: [[note#^omens]]', 4);
    const marked = () =>
      html(g)
        .match(/aria-current[^]*?<\/(?:li|tr)>/g)
        .map((row) => /[a-z]+(?=<\/)/.exec(row)[0]);
    assert.deepEqual(marked(), ['bone', 'wolf']);
    assert.match(html(g), /Roll d3[^]*<ul[^]*Roll d4[^]*<table/);
    assert.notMatch(page(g).slice(0, 2).map(blockHtml).join(), /\^loot|\^omens/);
    g.write(NOTE, `- amber\n${g.text()}`);
    assert.deepEqual(marked(), ['bone', 'wolf']);
  });

  it('draws records in a list item after a prompt that wraps', () => {
    const g = game('- Loot: `roll:\n  2d6` pennies\n- nothing\n');
    g.try('roll: 2d6 "Loot"', [3, 4], 3);
    assert.match(html(g), /<li[^]*class="result[^]*<details[^]*<li/);
    assert.notInclude(html(g), '<pre');
  });

  for (const [what, text, expected] of [
    ['a passage', '> [!read] It is *warm*.\n> Very.', /data-callout="read">.*Show.*<p>It is <em>warm<\/em>.Very.<\/p>/],
    ['a callout', '> [!tip]- Secret\n> Run.', '<p class="title">Secret</p><p>Run.</p>'],
    ['a callout with no title', '> [!warning]\n> Run.', '<p class="title">Warning</p>'],
    ['a wikilink', '[[Mill#The wheel]]', /data-link="Mill#The wheel".*>Mill › The wheel<\/a>/],
    ['a wikilink in a cell', '| a | b |\n|-|-:|\n| [[Mill|it]] | 2 |', />it<\/a><\/td><td class="right">2/],
    ['a reference link', 'See [it][m].\n\n[m]: mill.md', 'data-link="mill.md"'],
    ['an embedded picture', '![[old map.png|300]]', '<img data-picture="old map.png" alt="old map.png" width="300">'],
    ['an HTML picture', '<img src="a.png" alt="A" class="x">', '<img data-picture="a.png" alt="A">'],
    ['task boxes', '- [ ] a\n- [x] b', '<li class="task">a</li><li class="task done">b</li>'],
    ['a highlight', 'a ==b *c*== d', '<mark>b <em>c</em></mark>'],
    [
      'no comments, ids or front matter',
      '---\na: b\n---\nx<!-- c -->%%d%% ^id\n\n<!--\ne\n\nf\n-->\n\n%%\ng\n\nh\n%%',
      /^<p>x <\/p>(?:<p><\/p>)*$/,
    ],
    ['code as it is', '`a %%b%% [[c]]`', '<code>a %%b%% [[c]]</code>'],
  ])
    it(`draws ${what}`, () => (expected instanceof RegExp ? assert.match : assert.include)(drawn(text), expected));

  it('keeps any text as text, and gives every lens of a prompt one button', () => {
    const pieces = [
      ...[
        '<script>',
        '<img src="https://x.test/a.png" onerror="a()">',
        '<b onclick="a()">',
        '<iframe src="a">',
        '"',
        '<',
      ],
      ...[
        '[a](javascript:a())',
        '[a](command:a)',
        '![a"b](a.png)',
        '[[a"><i x="]]',
        '> [!a"b] ',
        '{\uE0000}',
        '&#xE000;',
      ],
      ...[
        '`roll: 2d6`',
        '`roll: d6 "<svg>"`',
        '\n',
        '\n\n',
        '- ',
        '> ',
        '| a |\n|-|\n| ',
        '|',
        '[',
        '](a)',
        '![',
        '==',
        '*',
      ],
    ];
    let prompts = 0;
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }), (parts) => {
        const blocks = page(game(parts.join('')));
        for (const block of blocks) {
          const markup = blockHtml(block);
          for (const [tag] of markup.matchAll(/<[^>]*>/g))
            assert.match(
              tag,
              /^<\/?(?:p|a|b|em|strong|mark|img|ul|li|blockquote|table|thead|tbody|tr|th|td|span|div|button|code|pre|h\d|hr|br)(?: (?:class|type|role|tabindex|title|alt|(?:data|aria)-\w+)="[^"]*")*>$/,
            );
          assert.lengthOf(buttons(markup), block.lenses.length);
          prompts += block.lenses.length;
        }
      }),
      { seed: 16, numRuns: 400 },
    );
    assert.isAbove(prompts, 100);
  });

  it('sends only the blocks that an edit changes, even among blocks that are alike', () => {
    const g = game(`${'Same.\n\n'.repeat(3)}${SAFE}`);
    const shown = new ShownBlocks();
    const first = shown.update(g.note, page(g));
    assert.isUndefined(shown.update(g.note, page(g)));
    g.write(NOTE, g.text().replace('Same', 'Other'));
    const second = shown.update(g.note, page(g));
    assert.deepEqual(
      second.added.map(({ text }) => text),
      ['Other.'],
    );
    assert.include(second, { at: 0, replaced: 1 });
    assert.isUndefined(shown.withId(first.order[0]));
    g.try(CHECK, [8], g.text().indexOf('Mira'));
    assert.deepEqual(
      shown.update(g.note, page(g)).added.map(({ text }) => text.slice(0, 4)),
      ['Mira', '```r'],
    );
  });

  it('draws what is in sight ahead of the rest, and ends as a whole drawing would', () => {
    const g = game(Array.from({ length: 300 }, (_, n) => `Door ${n}. \`roll: d6\``).join('\n\n'));
    const shown = new ShownBlocks();
    const { order: ids, added } = shown.update(g.note, page(g));
    const blocks = new Map(added.map(({ id, text }) => [id, text]));
    const apply = (within) => {
      const update = shown.update(g.note, pageOf(g.note, NOTE, groups(g), t, [], within));
      for (const { id, text } of update?.added ?? []) blocks.set(id, text);
      if (update) ids.splice(update.at, update.replaced, ...update.order);
      return update?.added.length;
    };
    shown.scrolledTo(ids[150]);
    g.try('roll: d6 "Door 152"', [3], g.text().indexOf('Door 152'));
    const near = shown.near(g.note);
    assert.isBelow(near.to - near.from, g.text().length / 2);
    assert.equal(apply(near), 2);
    assert.deepEqual(
      ids.map((id) => blocks.get(id)),
      page(g).map(({ text }) => text),
    );
    assert.isUndefined(apply());
    for (const [before, after] of [
      ['Door 2.', 'Gate 2.'],
      ['Door 153.', '````\nDoor 153.'],
    ]) {
      g.write(NOTE, g.text().replace(before, after));
      assert.isUndefined(shown.near(g.note), after);
      apply();
    }
  });

  it('finds the heading or block that a link names', () => {
    const { note } = game('# A\n\n## The Old Mill!\n\nText ^one\n\n- a\n\n^two\n');
    const at = (link) => note.text.slice(anchorIn(note, linkParts(link).anchor) ?? Infinity).split('\n')[0];
    assert.deepEqual(['x.md#the-old-mill', 'x#A#The%20Old%20Mill', '#^one', 'x^two', '#none'].map(at), [
      '## The Old Mill!',
      '## The Old Mill!',
      'Text ^one',
      'a',
      '',
    ]);
  });
});

describe('the source view', () => {
  const titles = (g) =>
    groups(g).flatMap(({ commands }) => inSource(commands).map(({ title }) => title.replace(/^\S+\u00A0/, '')));
  const marks = (g) => recordFencesIn(g.note).flatMap((fence) => fenceMarks(g.note, fence, t));
  const said = (g) => marks(g).map(({ text }) => text.replaceAll('\u00A0', ' '));

  it('says a result once, on its fence, with each step once and one blank line around it', () => {
    const g = game(SAFE);
    g.try(CHECK, [8], 1);
    assert.deepEqual(said(g), ['Mira Vale fails: 8 + 2 = 10 against 13.']);
    assert.match(titles(g).join('|'), /^Again\|Roll Tension[^|]*\|Reroll…\|Adjust…\|Let it stand\|Undo\|Correct…$/);
    assert.match(g.text(), /listens\.\n\n```rollbook\n[^`]*```\n\nThe end/);
    g.try('end: #1', [], 1);
    assert.deepEqual(said(g), ['Mira Vale fails: 8 + 2 = 10 against 13. (and 1 more)']);
  });

  it('keeps in the lens a result that its fence only counts', () => {
    const g = game('`roll: d6 "wolves"` and `roll: d8 "crows"`\n');
    g.try('roll: d6 "wolves"', [2], 1);
    g.try('roll: d8 "crows"', [5], 1);
    assert.deepEqual(titles(g).slice(0, 3), ['wolves: 2 (#1)', 'Again', 'crows: Again']);
  });

  it('says what the newest result means, in the source and on the page', () => {
    const g = game(SAFE);
    const meaning = () => meaningMarks(g.note, groups(g)).map(({ text }) => text);
    g.try(CHECK, [8], 1);
    assert.match(meaning().join(), /^Let it stand.*Tension to try again\.$/);
    g.run('roll: twist', 2);
    assert.deepEqual(meaning(), ['This leads nowhere: they need another way.']);
    assert.lengthOf(html(g).match(/class="meaning"/g), 1);
    assert.include(html(g), meaning()[0]);
  });

  it('sets a long result on two lines, and ends a longer one at a clause', () => {
    const row = 'A ferryman who will not take coin waits at the bank, and asks each passenger for the name of a friend';
    const g = game(`| d2 | Met |\n|---|---|\n| 1 | ${row} |\n| 2 | no one |\n^met\n\nThe end.\n`);
    g.run('roll: [[#^met]]', 1);
    assert.include(said(g).join(' '), row);
    assert.equal(marks(g)[0].at, g.text().indexOf('```') - 1);
    const crowd = game('They listen.\n');
    crowd.run(`check: ${[...'ABCDEFG'].map((one) => `${one}nders Long`).join(', ')} vs 10`, 1, 20, 1, 20, 1, 20, 1);
    const sung = game('It sings.\n');
    sung.run('resist: Mira, Bram vs Sanity', 1, 1);
    for (const one of [g, crowd, sung]) for (const text of said(one)) assert.match(text, /^[^…]{1,76}$/);
  });

  it('folds a whole evening at once, and of a very long note only the nearest', () => {
    const fences = (count) => Array.from({ length: count }, (_, index) => ({ line: 10 * index }));
    assert.lengthOf(foldedAtOnce(fences(40), 0, 400), 40);
    assert.deepEqual(foldedAtOnce(fences(2000), 5002, 20_000), [{ line: 5000 }, { line: 5010 }]);
  });

  it('folds no fence with a next step, the newest record or an unreadable line', () => {
    const g = game('a\n\nb\n\nc\n\nd\n');
    const after = (word) => g.text().indexOf(`\n${word}\n`) + 1;
    g.try('roll: d6', [1], after('a'));
    g.try('roll: d8', [1], after('b'));
    g.try('conflict: Mira vs Bram', [], after('c'));
    g.try('roll: d10', [1], after('d'));
    g.write(NOTE, g.text().replace('#2', 'what?\n#2'));
    assert.deepEqual(recordFencesIn(g.note).map(isFinished(g.note, groups(g))), [true, false, false, false]);
  });
});
