import { assert } from 'chai';
import { openingName, sentenceWith, wholeWords } from '../../src/core/1-languages/prose';
import { gamesIn } from '../../src/core/2-model/campaign/game';
import { printedIn } from '../../src/core/2-model/notes/printed';
import { askHero } from '../../src/core/3-play/creating/new-sheet';
import { fileText, firstNote } from '../../src/core/3-play/creating/templates';
import { BACKGROUND_HELP } from '../../src/tools/backgrounds/sheet';
import { Game, NOTE, t } from '../support/game';

const TEXT =
  'A locksmith raised her.  \r\nShe has picked\nlocks ever since: "all" of them!\n\nОна не умеет плавать. No: #1 fear.';
const mark = (words, value, name = words) => ({ words, name, value });
const HERO = {
  name: ' Mira ',
  text: TEXT,
  marks: [mark('picked locks', 2), mark('не умеет плавать', -2, 'страх воды')],
};

/** Hands in each draft until one is taken. Gives the campaign with that hero, and what was said of the others. */
async function made(...drafts) {
  const g = new Game({ 'rollbook.yaml': 'format: 2\n', 'characters/bram.yaml': 'name: Bram\nrole: npc\n' });
  const games = gamesIn(g.world.campaign.setting).filter(({ hero }) => hero.backstory);
  const faults = [];
  const page = async (_sizes, faultOf) => drafts.find((draft) => !(faultOf(draft) && faults.push(t(faultOf(draft)))));
  g.write('characters/mira.yaml', fileText(await askHero({}, g.world.campaign, games, page)));
  return { g, games, faults };
}

describe('a hero from a backstory', () => {
  it('keeps the backstory, and quotes a background’s sentence even under another name', async () => {
    const { g } = await made(HERO);
    const hover = (text) => BACKGROUND_HELP.topicOf({ role: 'term', text }, g.sheet('Mira')).summary().lines.map(t);
    assert.deepEqual(g.faults('characters/mira.yaml'), []);
    assert.deepEqual(hover('picked locks'), ['“She has picked locks ever since: "all" of them!”', 'Mira']);
    assert.equal(hover('страх воды')[0], '“Она не умеет плавать.”');
    assert.include(g.run('check: Mira (страх воды) vs 10', 11), '11 - 2 = 9');
  });

  it('says what is wrong with a draft, and leaves out an empty background', async () => {
    const { g, faults } = await made(
      { ...HERO, name: '' },
      { ...HERO, name: 'bram' },
      { ...HERO, marks: [mark('locks', 1), mark('Locks', 2)] },
      { ...HERO, marks: [mark('x'.repeat(201), 1)] },
      { name: 'Mira', text: '', marks: [mark('', 2), mark('smith', 4, ' ')] },
    );
    assert.match(faults.join('|'), /^Type a name.*also goes by.*given twice.*over the limit[^|]*$/);
    assert.equal(g.text('characters/mira.yaml'), 'name: Mira\nbackgrounds:\n  smith: 4\n');
  });

  for (const name of ['picked locks', 'tall, dark (and "grim")', 'served 12', 'can`t lie'])
    it(`starts a first note whose check rolls with “${name}”, and whose guidance is no roll`, async () => {
      const { g, games } = await made({ ...HERO, marks: [mark('shy', -4), mark(name, 2)] });
      g.write(NOTE, firstNote(games, g.world.campaign, t).join('\n\n'));
      assert.deepEqual(printedIn(g.note, g.world.campaign), []);
      assert.include(g.run(g.note.prompts[1].found.text, 10), '10 + 2 = 12 vs 12');
    });

  it('takes a selection as whole words', () => {
    const text = 'The locksmith’s fen-born heir, ловкая.';
    const words = (from, to) => ((span) => span && text.slice(span.from, span.to))(wholeWords(text, { from, to }));
    assert.deepEqual(
      [words(6, 8), words(15, 18), words(27, 33), words(29, 31), words(6, 6)],
      ['locksmith’s', 'fen-born', 'heir, ловкая', undefined, undefined],
    );
    assert.deepEqual(wholeWords('a thief (and proud), too', { from: 2, to: 20 }), { from: 2, to: 19 });
    assert.equal(sentenceWith('A locksmith. He hates locks.', 'Locks'), 'He hates locks.');
  });

  it('offers a name only where the text opens with one', () => {
    const names = {
      'Mira Vale was born': 'Mira Vale',
      '# Harran the Wise\n\nHe': 'Harran the Wise',
      'Мира выросла у реки': 'Мира',
      'Brother Osric kept bees': 'Brother Osric',
      'Name: Tam\nA priest': 'Tam',
    };
    assert.deepEqual(Object.keys(names).map(openingName), Object.values(names));
    for (const text of [
      'She was born',
      'Raised by wolves',
      'When Mira was six',
      'Она была вором',
      'The Guild was her home',
      'Backstory\nx',
    ])
      assert.isUndefined(openingName(text), text);
  });
});
