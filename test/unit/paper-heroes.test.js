import { assert } from 'chai';
import { oddsOf } from '../../src/core/3-play/actions/play';
import { askTable, gamesThatFit } from '../../src/core/3-play/creating/new-sheet';
import { RULES } from '../../src/modules';
import { Game, t } from '../support/game';
import { readAction, readNote } from '../support/rules';
import { SESSION, Table } from '../support/table';

const FILES = {
  'rollbook.yaml': 'games: [d20]',
  'characters/oda.yaml': 'name: Oda\nhealth: 12\nlevel: 1\nskills: [athletics]\n',
  'characters/ulf.yaml': 'name: Ulf\n',
  [SESSION]: '',
};

describe('a d20 hero with no stats, in a macro', () => {
  it('rolls untrained, since nobody is there to call out a total', async () => {
    const table = new Table(FILES);
    const run = async (prompt, ...faces) => (await table.attempt(prompt, faces, SESSION)).record;
    assert.include(await run('roll: party (Check, athletics) vs 12', 9, 9), 'athletics +2), Ulf (Check, athletics +0)');
    assert.include(await run('roll: Ulf (Check) vs 12', 12), '= 12 against 12');
    await run('combat: Ogre (dex 1)');
    assert.include(await run('order: d20 + dex', 5, 6, 7), 'Ulf acts at 6');
  });

  it('has odds', () =>
    assert.closeTo(oddsOf(readAction('roll: Ulf (Save, dex) vs 11'), new Game(FILES).world)[0].chance, 0.5, 1e-9));
});

describe('the questions of Play This Adventure', () => {
  /** Each answer is the typed text or the index of a choice, and the first is both. */
  async function asked(book, ...answers) {
    const titles = [];
    const next = (title) => (titles.push(t(title)), answers.shift());
    const asker = {
      typeAndPick(title, _example, choices) {
        const [text, at] = next(title);
        return { text, value: choices[at].value };
      },
      pickOne: (title, choices) => choices[next(title)].value,
      input: next,
    };
    const { game, names } = await askTable(asker, gamesThatFit([readNote(book)], RULES), new Game({}).world.campaign);
    return [game.name, names, titles.length];
  }
  const BOOK = 'Make a DC 13 Dexterity saving throw.';

  it('are one, where the book shows its game', async () =>
    assert.deepEqual(await asked(BOOK, ['Oda, Ulf', 0]), ['d20', ['Oda', 'Ulf'], 1]));

  it('take no bestiary for the adventure', () => {
    const bestiary = `## Wisp\n\n**Armor Class** 12\n**Hit Points** 9\n\n**Flash.** ${BOOK} ${BOOK}\n`;
    assert.equal(gamesThatFit([readNote(bestiary), readNote(BOOK)], RULES)[0].value.best, 1);
  });

  it('ask for the game where the GM wants another, or where none fits', async () => {
    assert.deepEqual(await asked(BOOK, ['Oda', 1], 1), ['Cairn', ['Oda'], 2]);
    assert.deepEqual(await asked('It rains.', ['Oda', 0], 0), ['Rolkorn', ['Oda'], 2]);
  });

  it('ask again for names that are missing, and take no game’s name for a hero’s', async () => {
    assert.deepEqual(await asked(BOOK, ['', 0], 'Oda'), ['d20', ['Oda'], 2]);
    assert.deepEqual(await asked(BOOK, ['cairn', 0], 'Oda'), ['Cairn', ['Oda'], 2]);
  });
});
