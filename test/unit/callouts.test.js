import { assert } from 'chai';
import { spliced } from '../../src/core/1-languages/text';
import { placeRecord } from '../../src/core/2-model/notes/placement';
import { calloutAt, selectedWords, storyLinesIn } from '../../src/core/3-play/creating/callouts';
import { leftoversIn, previously, printLeftovers } from '../../src/core/3-play/creating/next-session';
import { picturePath } from '../../src/core/2-model/notes/table-lookup';
import { addProse, proseTyped, selectionAsStoryLine } from '../../src/core/5-show/story/lines';
import { t } from '../support/game';
import { readNote } from '../support/rules';

const RECORD = '#1 roll: d6\n   d6 4 = 4';
const BLOCK = `\`\`\`rollbook\n${RECORD}\n\`\`\``;

function shown(text) {
  const note = readNote(text);
  return note.passages.map((placed) => placed.passage.link ?? calloutAt(note, placed).paragraphs);
}

describe('a selection', () => {
  it('gives the players just its words, and no prompt, comment or record among them', () => {
    const text = `GM. A **cold** hall. \`roll: d6\` %%GM%%\n\n${BLOCK}\n\n- Ivy\n- Tracks (GM)\n\nGM.\n`;
    const span = { from: text.indexOf('A '), to: text.indexOf(' (GM)') };
    assert.deepEqual(selectedWords(readNote(text), span).paragraphs, ['A cold hall.', 'Ivy', 'Tracks']);
  });
});

describe('callouts', () => {
  it('give the players their words, and no prompt, comment, record or inner quote', () => {
    const text = [
      '> [!READ]- The **door** is [[Crypt|warm]]. `check: vs 12, secret` %%GM%%',
      '>',
      ...BLOCK.split('\n').map((line) => `> ${line}`),
      '>',
      '> > [!secret] GM',
      '>',
      '> - It hums. <!-- GM -->',
      '> - It ticks. %% GM',
      '',
      '> GM',
      '',
      '[!read] GM',
    ].join('\n');
    assert.deepEqual(shown(text), [['The door is warm.', 'It hums.', 'It ticks.']]);
  });

  it('keep the breaks of a title or a verse, and join wrapped lines', () => {
    const long = 'The mere has drawn back from the tower like a lip from a';
    assert.deepEqual(shown(`> [!story] Dawn\r\n> ${long}\r\n> tooth.`), [[`Dawn\n${long} tooth.`]]);
  });

  it('find pictures, but not those of the web, or in code or comments', () => {
    const text =
      '![a](a%20b.png "x") ![[c.JPG|300]] ![](<d e.svg>) `![](no.png)` %%![[no.png]]%% ![](https://x/no.png) ![[Note]]';
    assert.deepEqual(shown(text), ['a%20b.png', 'c.JPG', 'd e.svg']);
  });

  it('take pictures from the campaign alone', () => {
    const pictures = ['art/a b.png', 'art/map.png', 'sessions/map.png'];
    const found = (link) => picturePath(link, 'sessions/1.md', pictures);
    assert.deepEqual(['map.png', '../art/map.png', '/art/map.png', 'a%20b.png', '[[A B.png|20]]'].map(found), [
      'sessions/map.png',
      'art/map.png',
      'art/map.png',
      'art/a b.png',
      'art/a b.png',
    ]);
    assert.isUndefined(found('../../art/map.png'));
  });
});

describe('a story line', () => {
  const after = (text, edit) => spliced(text, edit(readNote(text)).splice);

  it('goes below the paragraph at the cursor and its records, and the next record goes below it', () => {
    const text = `One \`roll: d6\`\n\n${BLOCK}\n\nTwo\n`;
    const { splice, cursor } = addProse(readNote(text), 'story', proseTyped('Story: He left.').words, 2);
    const { note } = placeRecord(readNote(spliced(text, splice)), 'note.md', RECORD.replace('#1', '#2'), cursor);
    assert.match(note.text, /^One.*\n\n```[^>]*```\n\n> \[!story\] He left\.\n\n```rollbook\n#2[^>]*```\n+Two\n$/);
  });

  it('starts a scene below the one in play and at its level, and keeps a note from the players', () => {
    const text = '# Night\n\n### Quay\n\nOne\n\nTwo\n\n### Hold\n';
    const added = (typed) =>
      addProse(readNote(text), proseTyped(typed).kind, proseTyped(typed).words, text.indexOf('One')).note;
    assert.match(added('scene: The docks').text, /Two\n\n### The docks\n+### Hold\n$/);
    assert.match(added('note: She lies.').text, /One\n\n> \[!note\] She lies\.\n+Two/);
    assert.isEmpty(added('note: She lies.').passages);
  });

  it('starts an empty note, and ends one', () => {
    assert.equal(
      after('', (note) => addProse(note, 'story', 'A')),
      '> [!story] A\n\n',
    );
    assert.equal(
      after('# T\n', (note) => addProse(note, 'story', 'A')),
      '# T\n\n> [!story] A\n\n',
    );
  });

  it('is made of the selection, which is copied where it cannot be moved', () => {
    const select = (text, words) =>
      after(text, (note) =>
        selectionAsStoryLine(note, { from: text.indexOf(words), to: text.indexOf(words) + words.length }),
      );
    assert.match(select('GM. He left. GM too.', 'He left.'), /^GM\.\n\n> \[!story\] He left\.\n\n+GM too\.$/);
    assert.equal(
      select('- He left. `roll: d6`', '- He left. `roll: d6`'),
      '- He left. `roll: d6`\n\n> [!story] He left.\n\n',
    );
    assert.throws(() => select(BLOCK, 'd6'));
  });

  it('is refused where an unclosed fence would swallow it', () => {
    assert.throws(() => addProse(readNote('```\ncode'), 'story', 'A'));
  });
});

describe('the next session', () => {
  const note = readNote(
    [
      '# One',
      ...[1, 2, 3, 4].map((number) => `> [!story] Line ${number}.`),
      '- [x] done\n- [ ] ask the\n  ferryman',
      `## Played\n\n\`roll: d6\`\n\n${BLOCK}`,
      '### Cellar\n\n`roll: d8`\n\n- [ ] its own box',
      '## Talk\n\nNo prompt.',
      '## Tower\n\n### Top\n\n`roll: d4`\n',
    ].join('\n\n'),
  );

  it('starts with the last story lines, to read out', () => {
    const text = previously(note, t);
    assert.deepEqual(shown(text), [['Previously…', 'Line 2.', 'Line 3.', 'Line 4.']]);
    assert.isEmpty(storyLinesIn(readNote(text)));
  });

  it('is offered the unticked boxes and the scenes that were never rolled', () => {
    const leftovers = leftoversIn(note);
    assert.deepEqual(
      leftovers.map(({ title }) => title),
      ['ask the ferryman', 'Cellar', 'Tower'],
    );
    assert.equal(
      printLeftovers([leftovers[0], leftovers[2]]),
      '- [ ] ask the\n  ferryman\n\n## Tower\n\n### Top\n\n`roll: d4`',
    );
  });
});
