import { assert } from 'chai';
import { isRollable } from '../../src/core/2-model/notes/anchors';
import { actionOf } from '../../src/core/2-model/notes/answers';
import { mayHoldGame } from '../../src/core/2-model/notes/signs';
import { calloutAt } from '../../src/core/3-play/creating/callouts';
import { keptByEdit } from '../../src/core/5-show/lenses/kept';
import { blockHtml } from '../../src/core/5-show/reading/markdown';
import { Game } from '../support/game';
import { readNote } from '../support/rules';

const shown = (text) => {
  const note = readNote(`${text}\n\nThe key is under the mat.\n`);
  return note.passages.map((placed) => calloutAt(note, placed).paragraphs);
};

describe('boxed text', () => {
  it('is shown to the players in each of its usual forms, and nothing after it is', () => {
    for (const text of [
      '> [!read|wide] Rain.\n>\n> Mud.',
      '> [!readaloud]\n> Rain.\n>\n> Mud.',
      '> [!Read-Aloud]+ Rain.\n>\n> Mud.',
      '> [!quote] Read aloud\n> Rain.\n>\n> Mud.',
      '> **Read aloud:** Rain.\n>\n> Mud.',
      'It is a trap. When they enter, read:\n\n> Rain.\n>\n> Mud.',
      'Read or paraphrase the following:\n> Rain.\n>\n> Mud.',
      'Then read:\n\n> [!readaloud]\n> Rain.\n>\n> Mud.',
      '**Read aloud (at night):**\n\n> Rain.\n>\n> Mud.',
      '{{descriptive\nRain.\n\nMud.\n}}\nIt is a trap.',
      '<div class="description">\n<p>Rain.</p>\n\n<p>Mud.</p>\n</div>',
      '**Read aloud:**\n\n> Rain.\n>\n> Mud.',
      '**Read aloud:**\n\nRead this slowly.\n\n> Rain.\n>\n> Mud.',
      '### Read-Aloud (the gate)\n\nUse a soft voice.\n\n> Rain.\n>\n> Mud.\n\n### Notes\n\n> It is a trap.',
      '## Read aloud\n\n**Read aloud:**\n\n> Rain.\n>\n> Mud.',
      'Прочитайте вслух:\n> Rain.\n>\n> Mud.',
      '<div class="wide descriptive">\n\nRain.\n\nMud.\n\n</div>',
      "<div class='read-aloud'>\nRain.\n\nMud.</div> It is a trap.",
    ]) {
      assert.deepEqual(shown(text), [['Rain.', 'Mud.']], text);
      assert.equal(mayHoldGame(text), /\[!read/i.test(text), text);
    }
    for (const text of [
      'Read aloud: *Rain.*',
      'Read aloud:\n\nRain.',
      '## The gate: read aloud\n\n*Rain.*\n\n*(Wait for them.)*\n\n**It is a trap.**',
      '```ad-readaloud\ntitle: For the GM\nRain.\n```',
      '<aside class="boxed-text"><p>Rain.</p></aside><p>It is a trap.</p>',
      '<div class="descriptive">Rain.\n\nIt is a trap.\n\n<div class="note">So is this.</div>',
    ])
      assert.deepEqual(shown(text), [['Rain.']], text);
  });

  it('gets its lens when an edit puts it under a far heading', () => {
    const text = `## Read aloud\n\n${`${'Far. '.repeat(200)}\n\n`.repeat(4)}Rain.\n`;
    const before = readNote(text);
    const after = readNote(text.replace('Rain.', '> Rain.'), before);
    const { folder } = new Game({ 'rollbook.yaml': '' });
    assert.equal(keptByEdit(before, after, { own: { world: folder.world(after, 'note.md') } }), 'nothing');
  });

  it('is drawn as a box, whichever way it is marked', () => {
    for (const text of ['<div class="description">\n<p>Rain.</p>\n</div>', '{{descriptive\nRain.\n}}'])
      assert.match(
        blockHtml({ text, inserts: [] }),
        /^<blockquote data-callout="read"[^{}]*Rain[^{}]*<\/blockquote>/,
        text,
      );
  });

  it('is not any quote, callout or sentence', () => {
    for (const text of [
      '> Rain.',
      'They read:\n\nIt is a trap.',
      '## Notes (not read-aloud)\n\n> It is a trap.',
      'Bread:\n> Rain.',
      '> [!note] Rain.',
      'Read aloud, the spell burns.',
      '<div class="note">Rain.</div>',
    ])
      assert.isEmpty(shown(text), text);
  });
});

describe('what other tools write', () => {
  it('places a picture, and gives a callout its options', () => {
    const text = '> [!readaloud|wide] Rain.\n\n![[map.png#left]] ![](map.png#left)';
    assert.deepEqual(
      readNote(text).passages.map(({ passage }) => passage.link),
      [undefined, 'map.png', 'map.png'],
    );
    assert.match(blockHtml({ text, inserts: [] }), /data-callout="read"[^]*>Rain[^]*<img data-picture="map.png"/);
  });

  it('gives a table another die with “lookup”', () => {
    const [lookup, plain] = readNote('`dice: [[a#^b]]|Who|lookup=1d4+1|nodice` `dice: 1d6|noparens`').prompts.map(
      actionOf,
    );
    assert.include(lookup.table, { link: 'a#^b', column: 'Who', dice: '1d4+1' });
    assert.equal(plain.subject, '1d6');
  });

  it('offers no roll on an infobox, or on a log of rolls', () => {
    for (const text of [
      '| Damage | 1d8 |\n|-|-|\n| Weight | 3 |\n| Cost | 5 |',
      '| Day | Roll | Result |\n|-|-|-|\n| 1 | 47 | Fog |\n| 2 | 14 | Rain |\n| 3 | 68 | Sun |',
      '> [!infobox]\n> | | |\n> |-|-|\n> | Age | 30 |\n> | Home | Vell |\n> ^infobox',
    ])
      assert.isEmpty(readNote(text).tables.filter(isRollable), text);
  });

  it('rolls a table in HTML, without its footnotes', () => {
    const html =
      '<table>\n<tr><th>1d4</th><th>Tide</th></tr>\n<tr>\n<td>1–3</td>\n<td><b>Low</b></td></tr>\n<tr><td>4<td>High\n</table>\n';
    const g = new Game({ 'sea.md': `# Tides\n\n${html}` });
    assert.include(g.run('roll: [[sea#Tides]]', 3), 'Low');
    assert.include(g.run('roll: [[sea#Tides]]', 4), 'High');
    const noted = html
      .replace('<td>4', '<td>4<sup>1</sup>')
      .replace('</table>', '<tr><td colspan=2>1 At night.</table>');
    assert.deepEqual(
      readNote(noted).tables[0].table.rows.map(({ keys }) => keys.join()),
      ['1,3', '4,4'],
    );
  });

  it('ends a d100 at 0', () => {
    const [{ table }] = readNote('| d100 | Fate |\n|-|-|\n| 1-96 | Life |\n| 97-0 | Death |').tables;
    assert.deepEqual(table.rows[1].keys, [[97, 100]]);
  });
});
