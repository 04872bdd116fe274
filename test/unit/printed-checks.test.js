import { assert } from 'chai';
import { printedIn } from '../../src/core/2-model/notes/printed';
import { prepare } from '../../src/core/3-play/actions/play';
import { Game } from '../support/game';
import { printPrompt, readAction, readNote } from '../support/rules';
import { Table } from '../support/table';

const heroes = Object.fromEntries(['Oda', 'Ulf', 'Sefa'].map((name) => [`characters/${name}.yaml`, `name: ${name}`]));
const table = () => new Game({ 'rollbook.yaml': 'games: [d20]', ...heroes });

describe('a table with a column of difficulties', () => {
  const rolls = (text) =>
    printedIn(readNote(text), table().world.campaign).map(({ from, to, choices }) => [
      text.slice(from, to),
      ...choices.map(({ prompt }) => prompt),
    ]);

  it('makes a button of the cell before each number', () => {
    const text = `# The well

| Way | Check | **DC** | If it fails |
|---|---|---|---|
| Climb | Athletics (reaction) | 10 | Dex save DC 12 |
| Listen | Arcana or Nature | **14** | Nothing |
| Look | Perception DC 13 | 13 | Nothing |
`;
    assert.deepEqual(rolls(text), [
      ['Athletics', 'roll: (Check, athletics) vs 10'],
      ['Dex save DC 12', 'roll: (Save, dex) vs 12'],
      ['Arcana or Nature', 'roll: (Check, arcana) vs 14', 'roll: (Check, nature) vs 14'],
      ['Perception DC 13', 'roll: (Check, perception) vs 13'],
    ]);
  });

  it('has its lenses over each row', async () => {
    const rows = [10, 11, 'DC 12', '**13**'].map((dc) => `| Stealth | ${dc} |\n`).join('');
    const book = `| Check | DC |\n|---|---|\n${rows}`;
    const titles = await new Table({ 'rollbook.yaml': 'games: [d20]', ...heroes, 'book.md': book }).titles('book.md');
    assert.lengthOf(
      titles.filter((title) => /DC 1\d Stealth/.test(title)),
      4,
    );
  });

  it('offers nothing without a skill and a single number', () => {
    for (const row of ['Athletics | 10-12', 'Athletics | —', 'Pick a lock | 15', 'Passive Perception | 12'])
      assert.isEmpty(rolls(`| Check | DC |\n|---|---|\n| ${row} |\n`), row);
    assert.isEmpty(rolls('| Skill | Bonus |\n|---|---|\n| Athletics | 4 |\n'));
  });
});

describe('some of the party', () => {
  const answered = (prompt, names, game) => {
    const action = readAction(prompt);
    return printPrompt(prepare(action, game.world).question.typed.read(names)(action));
  };

  it('take printed damage together, from one roll', () => {
    const game = table();
    const record = game.run(answered('damage: (1d6 cold)', 'oda, ulf', game), 4);
    assert.match(record, /Oda takes 4[^]*Ulf takes 4/);
    assert.notInclude(record, 'Sefa');
  });

  it('make a printed save together', () =>
    assert.equal(answered('roll: (Save, dex) vs 12', 'oda, ulf', table()), 'roll: Oda, Ulf (Save, dex) vs 12'));

  it('are all known', () => assert.throws(() => answered('damage: (1d6)', 'oda, nobody', table())));
});
