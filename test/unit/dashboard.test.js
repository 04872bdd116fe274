import { assert } from 'chai';
import { addsTerms } from '../../src/core/2-model/cards/build';
import { drafted, keptOf, withPick } from '../../src/core/2-model/cards/draft';
import { termNamed } from '../../src/core/2-model/prompts/action';
import { fileText } from '../../src/core/3-play/creating/templates';
import { bonusIn } from '../../src/core/5-show/dashboard/circumstances';
import { dashboardSnapshot } from '../../src/core/5-show/dashboard/dashboard';
import { keptSheet } from '../../src/core/5-show/dashboard/extras';
import { effectsOf } from '../../src/tools/effects/sheet';
import { ITEMS } from '../../src/tools/items/sheet';
import { Game, t } from '../support/game';
import { postedAction, printPrompt, readAction, verbFor } from '../support/rules';
import { CALTROP, ROLKORN } from '../support/sheets';
import { parse } from 'yaml';

const said = (wording) => (typeof wording === 'string' ? wording : t(wording));
const snapshot = (g) => dashboardSnapshot(g.world, { problems: [] }, t);
const hero = (g, name) => snapshot(g).party.find((one) => one.name.startsWith(name));
const start = (g, label) => snapshot(g).starts.find((one) => said(one.label) === label);
const card = (g, kind) => snapshot(g).cards.find((one) => one.kind === kind);
const fighter = (g, name) =>
  card(g, 'combat')
    .parts.at(-1)
    .fighters.find((one) => one.name.startsWith(name));

/** Every object inside, in order. */
function within(value) {
  return value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(within)] : [];
}
const labels = (parts) => within(parts).flatMap(({ buttons = [] }) => buttons.map(({ label }) => said(label)));

/** Fills in the first form among some parts, as the page does. */
class Filling {
  draft = {};

  constructor(parts) {
    this.form = within(parts).find(({ kind }) => kind === 'form');
  }

  part(test) {
    return within(this.form).find(test) ?? assert.fail(`no part for ${test}`);
  }

  pick(label, id) {
    const named = (option) => said(option.label) === label;
    const part = this.part((one) => one.options?.some(named) && (!id || one.id === id));
    this.draft = withPick(part, part.options.find(named), this.draft);
    return this;
  }

  type(id, text) {
    this.draft = { ...this.draft, [this.part((one) => one.kind === 'field' && one.id === id).id]: text };
    return this;
  }

  prompt(last) {
    const what = drafted(this.form, this.draft, last);
    return what && printPrompt(postedAction(JSON.parse(JSON.stringify(what))));
  }

  played() {
    this.draft = keptOf(this.form, this.draft);
    return this;
  }
}

describe('the dashboard', () => {
  it('offers only what the campaign uses', () => {
    const starts = (files) => snapshot(new Game(files)).starts.map(({ label }) => said(label));
    assert.includeMembers(starts(ROLKORN), ['Everyone…', 'Check…', 'Condition…']);
    assert.isEmpty(starts(ROLKORN).filter((label) => /Pool|Combat|Time/.test(label)));
    assert.isEmpty(starts(CALTROP).filter((label) => /Check|Conflict|Condition|Situation|Twist/.test(label)));
    assert.sameMembers(starts({}), ['Dice…']);
  });

  it('holds no action that would not read as a prompt', () => {
    const g = new Game({ ...ROLKORN, ...CALTROP, 'characters/ash.yaml': 'name: Ash, the Red\nhealth: 30' });
    g.run('check: Mira vs 20', 1);
    g.run('conflict: Mira vs Bram');
    g.run('combat: Ghoul x2');
    g.run('set: Nix (status prone)');
    g.run('attack: Brand (Forceful) vs Ghoul 1', 2, 1, 1);
    const actions = within(snapshot(g)).filter(({ verb, flags }) => verb && flags);
    assert.isAbove(actions.length, 200);
    for (const action of actions) assert.equal(postedAction({ action }).verb, action.verb);
  });

  it('starts a check from a background and a difficulty, which outranks a number typed before', () => {
    const form = new Filling(hero(new Game(ROLKORN), 'Mira').rolls).pick('picked locks').type('number', '7');
    assert.equal(form.prompt(), 'check: Mira Vale (picked locks +2) vs 7');
    assert.equal(form.pick('12').prompt(), 'check: Mira Vale (picked locks +2) vs 12');
    assert.isUndefined(form.type('one-off who', 'two').prompt());
  });

  it('offers a stage or a status with a signed number as a toggle', () => {
    const g = new Game({
      ...ROLKORN,
      'tracks/eyes.yaml': 'name: Eyes\nstages: [sore, -2 by lamplight, -4 blind, d, e]',
    });
    g.run('set: Bram (Eyes 2, status [[blessed +1]])');
    const form = new Filling(hero(g, 'Bram').rolls).pick('by lamplight').pick('blessed').pick('10');
    assert.match(g.run(form.prompt(), 11), /Bram \((?=.*by lamplight -2)(?=.*blessed \+1).* = 10 vs 10/s);
    assert.notInclude(JSON.stringify(form.form), 'blind');
    const found = ['rope (+1)', '−3 to run', 'T-800', '1-2 days', '+1d4 fire', '+10% prices'].map(bonusIn);
    assert.deepEqual(found.filter(Boolean), [
      { name: 'rope', value: 1 },
      { name: 'to run', value: -3 },
    ]);
  });

  it('spends the one-off bonus of a helper', () => {
    const form = new Filling(hero(new Game(ROLKORN), 'Bram').rolls).type('number', '13');
    form.pick('Mira Vale', 'helper').type('one-off helper', '+1');
    assert.equal(form.prompt(), 'check: Bram vs 13, helped by Mira Vale (+1)');
    assert.equal(
      form.played().pick('Mira Vale', 'helper').pick('10').prompt(),
      'check: Bram vs 10, helped by Mira Vale',
    );
  });

  it('spends a round’s one-off bonus, and keeps what the conflict opened with', () => {
    const g = new Game(ROLKORN);
    g.run('conflict: Mira (picked locks) "flee" vs Guard (+3) "hold"');
    const first = new Filling(card(g, 'conflict')).type('one-off targets', '1');
    assert.match(g.run(first.prompt(), 10, 2), /Mira Vale d20 10 \+ 2 = 12\n.*Guard d20 2 \+ 3 \+ 1 = 6/);
    g.run('tension:', 2);
    assert.equal(new Filling(card(g, 'conflict')).prompt(), 'exchange: #1 (picked locks +2) "flee" vs (+3) "hold"');
  });

  it('gives the Condition form a helper and a one-off for everyone', () => {
    const form = new Filling(start(new Game(ROLKORN), 'Condition…')).pick('steady nerves').type('one-off who', '-1');
    assert.equal(form.prompt(), 'resist: Bram (-1), Mira Vale (steady nerves +1, -1) vs Sanity');
    form.pick('Bram', 'hero Bram').pick('Bram', 'helper').pick('smith', 'counts helper Bram');
    assert.equal(form.prompt(), 'resist: Mira Vale (steady nerves +1, -1) vs Sanity, helped by Bram (smith +4)');
  });

  it('keeps failed checks to a line each until one is pressed on, and folds them away with the scene', () => {
    const g = new Game(ROLKORN);
    const ranks = () =>
      snapshot(g).cards.map(({ number, rank, secret }) => `${number} ${rank}${secret ? ' secret' : ''}`);
    for (const more of ['', ', secret', '']) g.run(`check: Mira vs 20${more}`, 1);
    assert.deepEqual(ranks(), ['3 waiting', '2 waiting secret', '1 waiting']);
    assert.equal(said(snapshot(g).cards[0].step.label), 'Roll Tension');
    g.run('tension: #1', 3);
    assert.deepEqual(ranks(), ['1 playing', '3 waiting', '2 waiting secret']);
    g.run('roll: situation', 1);
    assert.deepEqual(ranks(), ['1 past', '3 past', '2 past secret']);
  });

  it('offers no recovery on a locked track with only full boxes', () => {
    const g = new Game({ ...ROLKORN, 'tracks/scar.yaml': 'name: Scar\nparts: 2\nlocked: true' });
    g.run('set: Bram (Scar 1)');
    assert.notInclude(labels(hero(g, 'Bram')), 'Roll recovery: Bram, Scar');
    g.run('set: Bram (Scar parts +1)');
    assert.include(labels(hero(g, 'Bram')), 'Roll recovery: Bram, Scar');
  });

  it('deals one blow of any size with its source, and takes a one-off die on an attack', () => {
    const g = new Game(CALTROP);
    g.run('combat: Ghoul x2');
    const blow = new Filling(fighter(g, 'Nix').head);
    assert.isUndefined(blow.prompt());
    assert.equal(blow.type('amount', '2').pick('Ghoul 2').prompt(), 'damage: Nix (2) from Ghoul 2');
    const attack = new Filling(fighter(g, 'Nix').rolls).pick('Outnumbered').type('one-off who', '1');
    const foe = { targets: [{ name: 'Ghoul 1' }] };
    assert.equal(attack.prompt(foe), 'attack: Nix (Agile, +1) vs Ghoul 1, outnumbered');
    assert.equal(attack.played().prompt(foe), 'attack: Nix (Agile) vs Ghoul 1, outnumbered');
  });

  it('has an NPC ally on the combat card, with a row once they have acted', () => {
    const g = new Game({ ...CALTROP, 'characters/wren.yaml': 'name: Wren\nrole: npc' });
    g.run('combat: Ghoul');
    assert.isTrue(fighter(g, 'Wren').aside);
    g.run(new Filling(fighter(g, 'Wren').rolls).prompt({ targets: [{ name: 'Ghoul' }] }), 3);
    assert.include(fighter(g, 'Wren'), { aside: false, acted: true, side: 'party' });
  });

  it('ends a conflict with who won and the score, by its rounds or early', () => {
    const g = new Game(ROLKORN);
    g.run('conflict: Mira vs Guard, 1 round');
    g.run('exchange:', 2, 19);
    assert.equal(snapshot(g).log[0].result, 'Guard wins the conflict, 1–0');
    g.run('conflict: Mira vs Guard');
    g.run('end:');
    assert.equal(snapshot(g).log[0].result, 'The conflict is a draw, 0–0');
  });

  it('takes amounts, items and statuses as they are typed', () => {
    const g = new Game({ 'characters/oda.yaml': 'name: Oda\ngold: 20' });
    const enter = (id, text) => {
      const form = within(hero(g, 'Oda')).find((one) => one.kind === 'form' && one.parts[0].id === id);
      const prompt = new Filling(form).type(id, text).prompt();
      return prompt && g.run(prompt).split('\n')[1].trim();
    };
    const amounts = [
      ['gain', '+5'],
      ['gain', '5'],
      ['spend', '−5'],
      ['spend', '+ 3'],
      ['gain', '-2'],
      ['gain', 'five'],
    ];
    assert.deepEqual(
      amounts.map((typed) => enter(...typed)?.split(' → ')[1]),
      ['25', '30', '25', '22', '20', undefined],
    );
    const items = ['+1 sword', 'axe +2', '10 ft pole', 'rope (50 ft), frayed', 'key 12', 'd20'];
    for (const text of [...items, '3 torches', 'nail x4']) enter('item', text);
    assert.sameDeepMembers(
      ITEMS.of(g.sheet('Oda')).map(({ name, count }) => [name, count]),
      [['gold', 20], ...items.map((name) => [name, 1]), ['torches', 3], ['nail', 4]],
    );
    for (const text of ['-2 by lamplight', 'prone, blinded', 'blessed +1', 'dazed 2 rounds', 'marked (by Ulf)'])
      enter('status', text);
    const statuses = ['-2 by lamplight', 'prone', 'blinded', 'blessed +1', 'dazed', 'marked (by Ulf)'];
    assert.sameMembers([...effectsOf(g.sheet('Oda')).keys()], statuses);
    for (const { clear } of within(hero(g, 'Oda')).filter((one) => one.clear)) g.run(postedAction({ action: clear }));
    assert.isEmpty(effectsOf(g.sheet('Oda')));
  });

  it('records nothing that neither changes nor rolls anything', () => {
    const g = new Game({ ...ROLKORN, ...CALTROP });
    g.run('check: Mira vs 20', 1);
    g.write('clocks.yaml', 'Alarm: { segments: 4, filled: 4 }');
    const before = g.text();
    for (const prompt of ['set: Nix (health +1)', 'set: Mira (Sanity 2)', 'tick: Alarm', 'adjust: #1 (difficulty 20)'])
      assert.equal(g.try(prompt).code, 'unchanged', prompt);
    assert.equal(g.text(), before);
  });

  it('shows what ails a hero who is down, and offers only what they can do', () => {
    const g = new Game({ 'rollbook.yaml': 'games: [d20]', 'characters/oda.yaml': 'name: Oda\nhealth: 9\nweapon: d6' });
    const moves = ({ rolls }) =>
      new Filling(rolls).part(({ id, options }) => options && id === 'move').options.map(({ label }) => said(label));
    assert.deepEqual(moves(hero(g, 'Oda')), ['Check', 'Save', 'Attack']);
    g.run('combat: Husk (health 5, ac 10)');
    g.run('set: Oda (health 0, status prone)');
    assert.deepEqual(moves(fighter(g, 'Oda')), ['Death Save']);
    assert.include(JSON.stringify(fighter(g, 'Oda').state), 'prone');
    g.refuses('roll: Oda (Attack, str) vs Husk', /Oda is down/);
  });

  it('offers Heal on an ally, and neither on the healer nor on an NPC among the foes', () => {
    const npc = (name) => ({ [`characters/${name}.yaml`]: `name: ${name}\nrole: npc` });
    const g = new Game({ 'characters/tam.yaml': 'name: Tam\nclass: Cleric', ...npc('Wren'), ...npc('Rook') });
    g.run('combat: Rook');
    assert.equal(new Filling(fighter(g, 'Tam').rolls.at(-1)).pick('Wren').prompt(), 'use: Tam (Heal) on Wren');
    assert.lengthOf(new Filling(fighter(g, 'Tam').rolls.at(-1)).form.parts[0].options, 1);
  });

  it('shows a Rolkorn campaign nothing of fights, health, items or other games', () => {
    const g = new Game(ROLKORN);
    g.run('check: Mira vs 20', 1);
    assert.notMatch(JSON.stringify(snapshot(g)), /health|combat|damage|attack|\bitem\b|pool|move/i);
  });

  it('says in a line what each Rolkorn and Caltrop result means', () => {
    const meaning = (files, ...steps) => {
      const g = new Game(files);
      for (const step of steps) g.run(...step);
      return snapshot(g).meaning && said(snapshot(g).meaning);
    };
    const failed = ['check: Mira vs 20, 4 rounds', 1];
    const byFace = (files, before, prompt) => [1, 2, 3, 4].map((face) => meaning(files, ...before, [prompt, face]));
    const expectations = [
      [byFace(ROLKORN, [], 'roll: situation'), [/much harder/, /are harder/, /nothing hinders/, /easier/]],
      [byFace(ROLKORN, [failed], 'tension:'), [/harder/, /a bit easier/, /is easier/, /far easier/]],
      [byFace(ROLKORN, [], 'roll: twist'), [/worse/, /nowhere/, /clue/, /nearer/]],
      [byFace(CALTROP, [], 'pool: Nix (Forceful)'), [/^No, and/, /^No\.$/, /complication/, /and more/]],
    ];
    for (const [lines, patterns] of expectations) lines.forEach((line, at) => assert.match(line, patterns[at]));
    assert.match(meaning(ROLKORN), /Roll a Situation when/);
    assert.match(meaning(ROLKORN, failed), /reroll.*Tension/);
    assert.notMatch(meaning(ROLKORN, ['check: Mira vs 20, helped by Bram (smith)', 1]), /reroll/);
    assert.match(meaning(ROLKORN, ['check: Mira vs 20', 1], ['tension:', 1]), /lost/);
    assert.isUndefined(meaning(ROLKORN, ['check: Mira vs 2', 20]));
    assert.isUndefined(meaning(CALTROP));
    assert.isUndefined(meaning(CALTROP, ['use: Tam (Heal) on Nix', 4, 1, 1, 1]));
    assert.match(meaning(CALTROP, ['combat: Ghoul'], ['attack: Nix (Forceful) vs Ghoul', 4]), /lands hard/);
    assert.match(meaning(CALTROP, ['combat: Ghoul, fast'], ['attack: Nix (Forceful) vs Ghoul', 3]), /complication/);
    assert.match(meaning(CALTROP, ['use: Nix (Street Smart)', 3, 1, 1, 1]), /complication/);
    assert.isUndefined(meaning(CALTROP, ['use: Ilsa (Mage Armor)', 3, 1, 1]));
  });

  it('offers healing only to the hurt, by a number or by dice', () => {
    const g = new Game({ 'characters/oda.yaml': 'name: Oda\nhealth: 20/20' });
    assert.notInclude(labels(hero(g, 'Oda')), 'Heal Oda');
    g.run('damage: Oda (15)');
    const heal = (text) => new Filling(hero(g, 'Oda').head).type('healing', text).prompt();
    assert.include(g.run(heal('3')), 'health 5 → 8');
    assert.include(g.run(heal('2d4 + 2'), 1, 2), 'health 8 → 13');
    assert.include(g.run(heal('+99')), 'health 13 → 20');
  });

  it('keeps an extra, or a foe with no sheet, with what the records say of them', () => {
    const g = new Game({ ...ROLKORN, ...CALTROP });
    const kept = (name) => parse(fileText(keptSheet(name, g.world)));
    g.run('check: Mira vs Guard (watchful +2), helped by Urchin', 5, 1);
    assert.sameMembers(snapshot(g).log[0].extras, ['Guard', 'Urchin']);
    g.run('conflict: Guard (bribable -1, +3) vs Bram');
    g.run('pool: Guard (Forceful 2)', 1, 1);
    const guard = { name: 'Guard', role: 'npc', backgrounds: { watchful: 2, bribable: -1 }, stats: { forceful: 2 } };
    assert.deepEqual(kept('Guard'), guard);
    g.write('characters/guard.yaml', fileText(kept('Guard')));
    assert.isEmpty(g.faults('characters/guard.yaml'));
    assert.isEmpty(snapshot(g).log[0].extras);
    g.run('combat: Ghoul x2 (health 7), Guard x2');
    g.run('damage: Ghoul 2 (3)');
    g.run('set: Ghoul 1 (ac 13)');
    const keeps = (name) => within(fighter(g, name)).flatMap((one) => one.keeps ?? []);
    assert.deepEqual([keeps('Ghoul 2'), keeps('Guard 1')], [['Ghoul 2'], []]);
    assert.deepEqual(kept('Ghoul 2'), { name: 'Ghoul', role: 'foe', health: 7, maxHealth: 7, ac: 13 });
  });

  it('sets a foe’s block in a book’s order, whatever the order of its sheet', () => {
    const sheet = `name: Wolf\nrole: foe\nactions: [{ name: Bite, desc: It bites. }]\nsenses: keen nose\nstats: [12, 15, 12, 3, 12, 6]\nac: 13\nhp: 11\nsize: medium\ntype: beast`;
    const g = new Game({ 'rollbook.yaml': 'games: [d20]', 'characters/wolf.yaml': sheet });
    g.run('combat: Wolf x2');
    const told = ({ lead = '', text, parts }) => parts?.map(told) ?? `${said(lead)} ${said(text)}`.trim();
    const block = within(fighter(g, 'Wolf 1')).find(({ layout }) => layout === 'block');
    assert.deepEqual(told(block), [
      'Medium, beast',
      'AC 13',
      ['str 12 (+1)', 'dex 15 (+2)', 'con 12 (+1)', 'int 3 (-4)', 'wis 12 (+1)', 'cha 6 (-2)'],
      'Senses keen nose',
      'Actions',
      'Bite. It bites.',
    ]);
  });

  it('asks a new Apothecary for a recipe at their level', () => {
    const g = new Game({ ...CALTROP, 'rollbook.yaml': 'caltrop: { advancement: story }' });
    const before = g.text('characters/brand.yaml');
    const level = readAction('level: Brand (Apothecary)');
    const answer = verbFor(level)
      .ask(level, g.world)
      .options()
      .find(({ label }) => t(label) === 'Uglollaweed');
    assert.include(g.run(answer.apply(level)), 'Brand: recipe none → Uglollaweed');
    assert.include(g.run('use: Brand (Coat) on Nix'), 'Nix: coating none → Uglollaweed');
    g.undo();
    g.undo();
    assert.equal(g.text('characters/brand.yaml'), before);
    g.refuses('level: Brand (health, Uglollaweed)', /one reward/);
    g.run('level: Brand (Apothecary)');
  });

  it('asks on the card whether the end of a combat clears short effects', () => {
    const g = new Game(CALTROP);
    g.run('combat: Ghoul');
    assert.notInclude(labels(card(g, 'combat')), 'Clear them');
    g.run('use: Ilsa (Mage Armor)', 4, 1, 1);
    assert.includeMembers(labels(card(g, 'combat')), ['Clear them', 'Keep them']);
  });

  it('puts a choice in the head, and shares out damage by repeated picks', () => {
    const g = new Game(CALTROP);
    g.run('combat: Ghoul x2');
    g.run('attack: Brand (Forceful) vs Ghoul 1', 2, 1, 1);
    assert.equal(card(g, 'choice').rank, 'due');
    assert.include(labels(card(g, 'choice')), 'Use armor');
    const options = ['Ghoul 1', 'Ghoul 2'].map((name) => ({ label: name, adds: addsTerms(termNamed(name)) }));
    const parts = [{ kind: 'options', id: 'foes', pick: 3, repeats: true, options }];
    const share = new Filling({ kind: 'form', action: readAction('choose: #2'), parts });
    assert.equal(share.pick('Ghoul 1').pick('Ghoul 2').pick('Ghoul 1').prompt(), 'choose: #2 (Ghoul 1 x2, Ghoul 2)');
  });
});
