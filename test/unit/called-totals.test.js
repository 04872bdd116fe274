import { assert } from 'chai';
import { prepare } from '../../src/core/3-play/actions/play';
import { printPrompt } from '../../src/core/2-model/prompts/print';
import { quickLines } from '../../src/core/5-show/help/quick-roll';
import { isDown } from '../../src/tools/health/sheet';
import { recapOf } from '../../src/core/5-show/recap/recap';
import { Game, NOTE, t } from '../support/game';
import { builtInTable, linesOf, resultOf } from '../support/moves';
import { readAction } from '../support/rules';

const d20 = () =>
  new Game({
    'rollbook.yaml': 'games: [d20]',
    'characters/oda.yaml': 'name: Oda\nstats: { str: 3, dex: 2 }\nac: 14\nhealth: 9/9\nweapon: d8\n',
    'characters/ulf.yaml': 'name: Ulf\nstats: { dex: 1 }\nhealth: 9/9\n',
    'characters/wolf.yaml': 'name: Wolf\nrole: foe\nac: 13\nhealth: 40\n',
  });
const plain = () =>
  new Game({
    'characters/mira.yaml': 'name: Mira\nbackgrounds: { smith: 2 }\ninit: 2\n',
    'characters/pip.yaml': 'name: Pip\nbackgrounds: { thief: 1 }\nstats: { agile: 2 }\n',
  });

/** The prompt that comes of typing these answers, and the questions that were asked. */
function answered(game, prompt, ...answers) {
  let action = readAction(prompt);
  const titles = answers.map((answer) => {
    const { question } = prepare(action, game.world);
    action = question.typed.read(answer)(question.start?.(action) ?? action);
    return t(question.title);
  });
  return [printPrompt(action, game.world.campaign.rules), ...titles];
}

describe('a total that a player calls out', () => {
  it('draws no die for a move, and asks for nothing that only the total needs', () => {
    const game = d20();
    assert.deepEqual(linesOf(game.run('roll: Oda (Check, stealth, rolled 17) vs 15')), [
      'no dice, total 17 against 15 → Success',
    ]);
    assert.equal(resultOf(game, 'roll: Oda (Save, rolled -1) vs 5'), 'Failure');
    assert.match(game.run('roll: Oda (Attack, str, rolled 24) vs Wolf', 4), /→ Hit\n[^]*takes 7/);
    assert.match(
      game.run('roll: Oda (Attack, str, rolled 25, natural 20) vs Wolf', 4, 4),
      /Critical hit\n[^]*takes 11/,
    );
    assert.equal(resultOf(game, 'roll: Oda (Attack, str, rolled 13, nat 1) vs Wolf'), 'Miss');
    assert.match(game.run('roll: Wolf (Save, dex, damage 4, dc 10) vs Oda (rolled 3), Ulf', 15), /Oda no dice/);
  });

  it('is the die itself where nothing is added, and gives way to a status that settles the roll', () => {
    const game = d20();
    game.run('set: Oda (health 0)');
    assert.equal(resultOf(game, 'roll: Oda (Death Save, rolled 20)'), 'Revived');
    game.run('set: Ulf (status stunned)');
    assert.equal(resultOf(game, 'roll: Ulf (Save, dex, rolled 19) vs 10'), 'Failure');
    assert.equal(resultOf(builtInTable('Cairn', 'str: 20'), 'roll: Oda (Save, str, rolled 20)'), 'Failure');
  });

  it('leaves the other side’s dice to Rollbook', () => {
    assert.equal(resultOf(builtInTable('Ironsworn'), 'roll: Oda (Action Roll, rolled 7)', 3, 8), 'Weak hit');
    assert.equal(resultOf(builtInTable('Forged in the Dark'), 'roll: Oda (Action, hunt, rolled 5)'), 'Partial success');
  });

  it('works with plain dice, checks, conflicts and pools, whose records read back', () => {
    const game = plain();
    assert.include(game.run('roll: Mira (d20 + luck, rolled 17) vs 15'), 'no dice, total 17 against 15 → success');
    assert.include(game.run('roll: Mira (rolled 3) vs 15'), '→ failure');
    assert.include(game.run('pool: Pip (Agile, rolled 3)'), '(called out) → 3 Partial Success');
    assert.include(game.run('check: Mira (rolled 17), Pip vs 13', 15), 'Mira (called out) = 17 vs 13 → success');
    game.run('conflict: Mira (smith) vs Pip');
    assert.include(game.run('exchange: (rolled 9) vs (rolled 9)'), 'Mira (called out) = 9');
    assert.include(game.run('exchange:', 5, 7), 'Mira d20 5 + 2 = 7');
    while (game.note.entries.length) assert.isUndefined(game.undo().error);
  });

  it('counts for one attempt only', () => {
    const game = plain();
    assert.include(game.run('check: Mira (smith, rolled 4) vs 13'), '(smith +2, rolled 4)');
    game.run('tension:', 3);
    assert.include(game.run('retry:', 2), 'd20 2 + 2 = 4');
  });

  it('may be a helper’s reroll', () => {
    const game = plain();
    game.run('check: Mira vs 13', 2);
    assert.match(game.run('reroll: from Pip, rolled 14'), /from Pip, rolled 14\n.*\(called out\) = 14 vs 13 → success/);
    assert.include(game.correct(2, 'reroll: #1 from Pip, rolled 9').record, '= 9 vs 13 → failure');
  });

  it('is refused where it could not count', () => {
    const game = plain();
    game.refuses('check: Mira vs 13, helped by Pip (rolled 12)', /Pip rolls no die/);
    game.refuses('conflict: Mira (rolled 3) vs Pip', /Mira rolls no die/);
    game.refuses('pool: Pip (Agile, rolled 5)', /d4 cannot show 5/);
    d20().refuses('roll: Oda (Check, natural 20) vs 9', /rolled 17/);
    d20().refuses('roll: Oda (Check, rolled 3, rolled 4) vs 9', /twice/);
  });

  it('is asked of the whole party in one box', () => {
    assert.deepEqual(answered(d20(), 'roll: party (Check, stealth, rolled) vs 15', '17 -'), [
      'roll: Oda (Check, stealth, rolled 17), Ulf (Check, stealth) vs 15',
      'What did they roll? Oda, Ulf',
    ]);
    assert.equal(
      answered(plain(), 'check: party (rolled) vs 13', '4, 12')[0],
      'check: Mira (rolled 4), Pip (rolled 12) vs 13',
    );
    assert.throws(() => answered(d20(), 'roll: party (Check, rolled) vs 15', '17'));
  });

  it('is read by Quick Roll', () => {
    const game = d20();
    game.run('combat: Wolf x2');
    const first = (typed, { world } = game) => quickLines(typed, world)[0].text;
    assert.equal(first('oda stealth rolled 17 vs 15'), 'roll: Oda (Check, stealth, rolled 17) vs 15');
    assert.equal(first('init oda 17 ulf 9'), 'order: Oda 17, Ulf 9');
    assert.equal(first('mira rolled 17 vs 13', plain()), 'check: Mira (rolled 17) vs 13');
    assert.equal(first('pip agile rolled 3', plain()), 'pool: Pip (Agile, rolled 3)');
  });
});

describe('a d20 hero who has only a name', () => {
  const named = () =>
    new Game({
      'rollbook.yaml': 'games: [d20]',
      'characters/ann.yaml': 'name: Ann\nstats: { str: 3 }\n',
      'characters/oda.yaml': 'name: Oda Brandt\n',
      'characters/ulf.yaml': 'name: Ulf\n',
      'characters/wisp.yaml': 'name: Wisp\nrole: foe\nactions: { Flash: "Save, dex, dc 12, damage 3" }\n',
    });

  it('is asked for a total, while a hero with some stats is untrained in the rest', () => {
    const game = named();
    assert.equal(game.refuses('roll: Oda (Check, perception) vs 15', /What did they roll/).code, 'incomplete');
    const [prompt, title] = answered(game, 'roll: party (Check, perception) vs 15', '17, 9');
    assert.equal(title, 'Check (perception) vs 15 · What did they roll? Oda Brandt, Ulf');
    assert.include(
      game.run(prompt, 12),
      'Ann (Check, perception +0), Oda Brandt (Check, perception, rolled 17), Ulf (Check, perception, rolled 9)',
    );
  });

  it('may be answered by name, with a bonus to roll here, or as the target of a save', () => {
    const game = named();
    assert.equal(
      answered(game, 'roll: Oda, Ulf (Save, Dexterity) vs 15', 'ulf +3', 'Oda 4')[0],
      'roll: Oda Brandt (Save, Dexterity, rolled 4), Ulf (Save, dex +3) vs 15',
    );
    assert.match(game.run(answered(game, 'roll: Wisp (Flash) vs Oda', '11')[0]), /total 11 against 12[^]*takes 3/);
    for (const slip of ['Ann 4', '4 5', 'many'])
      assert.throws(() => answered(game, 'roll: Oda (Save, dex) vs 15', slip), /Type each total/, slip);
  });

  it('calls out their place in the turn order', () => {
    const game = named();
    game.run('combat: Wisp');
    assert.equal(
      answered(game, 'order: d20 + initiative', '- 17 9')[0],
      'order: d20 + initiative, Oda Brandt 17, Ulf 9',
    );
    game.run('order: d20', 1, 2, 3, 4);
  });

  it('is told what to roll against a monster’s action', () =>
    assert.equal(answered(named(), 'roll: Wisp (Flash) vs Ulf', '3')[1], 'Save (dex) vs 12 · What did they roll? Ulf'));

  it('may have the total typed before the name', () =>
    assert.equal(answered(named(), 'roll: (Save, dex) vs 12', '17')[0], 'roll: (Save, dex, rolled 17) vs 12'));

  it('is asked for the places at once, and takes them by name in any order', () => {
    const game = named();
    game.run('combat: Wisp');
    assert.deepEqual(answered(game, 'order:', 'ulf 9, oda 17, ann 4'), [
      'order: Ann 4, Oda Brandt 17, Ulf 9',
      'What did they roll? Ann, Oda Brandt, Ulf',
    ]);
    assert.throws(() => answered(game, 'order:', 'ulf 9, ulf 17, ann 4'), /by name or in that order/);
    const rolling = d20();
    rolling.run('combat: Wolf');
    assert.equal(answered(rolling, 'order:', 'ulf 9 oda 17')[0], 'order: Oda 17, Ulf 9');
    assert.equal(answered(rolling, 'order:', 'd20 + 2')[0], 'order: d20 + 2');
  });

  it('calls out the damage of each hit, and of no miss, and nothing is kept', () => {
    const game = named();
    game.run('combat: Ogre (health 30, ac 12)');
    const attack = 'roll: Ulf (Attack) vs Ogre';
    const [hit, ...asked] = answered(game, attack, '17', '5');
    assert.deepEqual(asked, ['Attack · What did they roll? Ulf', 'How much damage?']);
    assert.include(game.run(hit), 'health 30 → 25');
    assert.match(game.run(answered(game, attack, '24 nat 20', '9')[0]), /Critical hit[^]*health 25 → 16/);
    assert.include(game.run(answered(game, attack, '11')[0]), 'Miss');
    assert.throws(() => answered(game, attack, 'nat 20'), /total first/);
    assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\n');
  });

  it('rolls their own death saves, and gets up when healed, with or without damage counted', () => {
    for (const cure of ['set: Ulf (health +7)', 'time: long rest']) {
      const game = named();
      game.run('set: Ulf (down)');
      assert.include(game.run(answered(game, 'roll: Ulf (Death Save)', '1')[0]), 'Two failures');
      assert.include(game.run(answered(game, 'roll: Ulf (Death Save)', '+0')[0], 12), 'Success');
      game.run(cure);
      assert.isFalse(isDown(game.sheet('Ulf')), cure);
      assert.notMatch(game.text('characters/ulf.yaml'), /failures: [1-3]/);
    }
  });

  it('can be given an armour class, which the recap does not count as a change', () => {
    const game = named();
    game.run('set: Ulf (ac 16)');
    assert.equal(game.text('characters/ulf.yaml'), 'name: Ulf\nac: 16\n');
    const request = { campaign: game.world.campaign, notes: [{ path: NOTE, note: game.note }] };
    assert.notInclude(recapOf(request, t).markdown(), '16');
  });

  it('falls once in the recap, in the sentence of the fight', () => {
    const game = named();
    game.run('combat: Wisp');
    game.run('set: Ulf (down)');
    const request = { campaign: game.world.campaign, notes: [{ path: NOTE, note: game.note }] };
    assert.deepEqual(
      recapOf(request, t)
        .markdown()
        .match(/Ulf \w+/g),
      ['Ulf falls'],
    );
  });

  it('is understood by Quick Roll as the table says it', () => {
    const game = named();
    game.run('combat: Ogre (health 30, ac 12)');
    game.run('set: Oda (down)');
    for (const [typed, meant] of Object.entries({
      'ulf attacks ogre 18': 'roll: Ulf (Attack, rolled 18) vs Ogre',
      'ulf hits ogre with 17 for 5': 'roll: Ulf (Attack, rolled 17, damage 5) vs Ogre',
      'ulf hits ogre for 5': 'damage: Ogre (5) from Ulf',
      'oda death save 8': 'roll: Oda Brandt (Death Save, rolled 8)',
      'oda is up': 'set: Oda Brandt (up)',
      'ulf ac 16': 'set: Ulf (ac 16)',
    }))
      assert.include(quickLines(typed, game.world)[0], { kind: 'roll', text: meant }, typed);
  });

  it('can be given with the total where the picker asks who rolls', () => {
    assert.equal(
      answered(named(), 'roll: (Check, perception) vs 15', 'Oda 17 ulf 9')[0],
      'roll: Oda Brandt (Check, perception, rolled 17), Ulf (Check, perception, rolled 9) vs 15',
    );
  });
});

describe('the turn order', () => {
  it('takes the places that are called out, and rolls the rest', () => {
    const game = d20();
    game.run('combat: Wolf x2');
    assert.deepEqual(
      game
        .run('order: Oda 17, Wolf 2 3', 8, 20)
        .split('\n')
        .map((line) => line.trim()),
      [
        '#2 order: d20 + initiative, Oda 17, Wolf 2 3',
        'Oda acts at 17',
        'Ulf acts at 9 (d20 8 + 1)',
        'Wolf 1 acts at 20 (d20 20 + 0)',
        'Wolf 2 acts at 3',
        'Wolf 1 has the turn',
      ],
    );
    assert.equal(answered(game, 'order: rolled', '5 -')[0], 'order: Oda 5');
    game.refuses('order: Wolf 2', /total after “Wolf 2”/);
    game.refuses('order: Oda 1, Oda 2', /twice/);
  });

  it('asks once for a value that a fighter lacks, and of a latecomer too', () => {
    const game = plain();
    game.run('combat: Rat x2');
    assert.equal(game.try('order: d20 + init').code, 'incomplete');
    const [prompt, ...titles] = answered(game, 'order: d20 + init', '1', '3');
    assert.deepEqual(titles, ['What is Pip’s init?', 'What is Rat 1’s init?']);
    assert.include(game.run(prompt, 1, 1, 1, 1), 'Rat 2 acts at 4');
    game.run('order: d20 + init', 1, 1, 1, 1);
    assert.include(game.run(answered(game, 'adjust: (add Bat x2)', '5')[0], 1, 1), 'Bat 2 acts at 6');
  });
});
