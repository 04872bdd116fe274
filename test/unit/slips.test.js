import { assert } from 'chai';
import { spliced } from '../../src/core/1-languages/text';
import { characterNameFault } from '../../src/core/3-play/creating/templates';
import { checkNote } from '../../src/core/5-show/help/check-note';
import { Game, NOTE, t } from '../support/game';
import { builtInTable } from '../support/moves';
import { CALTROP, ROLKORN } from '../support/sheets';

const FILES = { ...ROLKORN, ...CALTROP, 'characters/tam.yaml': 'name: Tam Heron\nclass: Cleric\n' };

describe('a mistyped prompt in a campaign', () => {
  for (const [typed, mended] of Object.entries({
    'chek: Mira vs 13': 'check: Mira vs 13',
    'check Mira vs 13': 'check: Mira vs 13',
    'roll; 2d6': 'roll: 2d6',
    'check: Tam v 12': 'check: Tam vs 12',
    'check: Tam DC 12': 'check: Tam vs 12',
    'check: Tam 12': 'check: Tam vs 12',
    'check: Mira and Bram vs 12': 'check: Mira, Bram vs 12',
    'check: all vs 12': 'check: party vs 12',
    'damge: Mira (2)': 'damage: Mira (2)',
    'set Mira (Sanity +1)': 'set: Mira (Sanity +1)',
    'resist: prty vs Sanity': 'resist: party vs Sanity',
    'rest:': 'time: rest',
    'level up: Nix': 'level: Nix',
    'heal: Nix 2': 'set: Nix (health +2)',
  })) {
    it(`${typed} gets a diagnostic with its fix`, () => {
      const g = new Game({ ...FILES, [NOTE]: `So \`${typed}\`.` });
      const [finding, another] = checkNote(g.note, g.world);
      assert.isUndefined(another);
      assert.equal(finding.fixes[0].splices.reduce(spliced, g.text()), `So \`${mended}\`.`);
    });
  }

  it('is not an attack on a foe of the open fight, though a prompt for another fight comes first', () => {
    const g = new Game({ ...FILES, [NOTE]: '`combat: Rat`\n\n`attack: Nix (Agile) vs Ghoul`\n\n# Now\n' });
    assert.lengthOf(checkNote(g.note, g.world), 1);
    g.try('combat: Ghoul');
    assert.isEmpty(checkNote(g.note, g.world));
  });

  it('is not seen in other code', () => {
    const g = new Game({
      ...FILES,
      [NOTE]:
        '`set -e`, `time make`, `role: npc`, `use strict`, `hp: 5`, `name: Mira`, `dice: 2d6`, `weapon: d8`, `status: prone`, `check it` and `end 3`',
    });
    assert.isEmpty(checkNote(g.note, g.world));
  });
});

describe('a new name', () => {
  const fault = (name, own) =>
    ((message) => message && t(message))(characterNameFault(name, new Game(FILES).world.campaign, own));

  it('is refused where it would take over another’s prompts', () => {
    assert.include(fault('Tam', 'characters/bram.yaml'), 'for Tam Heron');
    assert.include(fault('mira'), 'for Mira Vale');
    assert.include(fault('Party'), 'for the party');
    assert.include(fault('Sparrow'), 'mira.yaml also goes by');
  });

  it('may shorten its owner’s own, or only start like another', () => {
    assert.deepEqual([fault('Tam', 'characters/tam.yaml'), fault('Mira Stone')], [undefined, undefined]);
  });
});

describe('the Russian words that the screen shows', () => {
  it('play as the English ones, which the record holds', () => {
    const g = new Game(FILES);
    assert.include(g.run('resist: Mira vs Рассудок', 20), 'vs Sanity');
    assert.match(g.run('set: Corma (здоровье 2, Рассудок +1)'), /health 4 → 2[^]*Sanity 0 → 1/);
    assert.include(g.run('use: Tam (Исцеление) on Corma', 4, 1), 'Corma regains 1');
    assert.include(g.run('situation: Опасность'), 'Danger');
  });

  it('are not blamed for another slip in the prompt', () => {
    new Game(FILES).refuses('resist: Некто vs Рассудок', /no sheet or foe named “Некто”/);
  });

  it('name a game’s moves, inputs and values, in dice too', () => {
    const g = builtInTable('d20', 'stats: { str: 1, dex: 3 }\nlevel: 1', 'ac: 10');
    assert.include(g.run('roll: Oda (Атака, СИЛ, оружие d8) vs Ghoul', 15, 8), '(Attack, str +1, weapon d8)');
    assert.match(g.run('roll: Oda (d20 + ЛОВ) vs 12', 9), /\(d20 \+ ЛОВ\)[^]*= 12/);
    g.run('combat: Ghoul');
    assert.match(g.run('order: d20 + ЛОВ', 10, 10), /d20 \+ ЛОВ\n +Oda acts at 13/);
  });

  it('leave a GM’s own Russian alone', () => {
    const g = new Game(FILES);
    assert.include(g.run('check: Mira (здоровье +1) vs 3', 9), '(здоровье +1)');
    g.refuses('resist: Mira vs Здоровье', /no track named “Здоровье”/);
  });
});
