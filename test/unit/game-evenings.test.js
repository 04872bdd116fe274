import { assert } from 'chai';
import fc from 'fast-check';
import { diceOf, LINES } from '../../src/core/2-model/module/line';
import { action } from '../../src/core/2-model/prompts/action';
import { isChange } from '../../src/core/2-model/records/change';
import { prepare } from '../../src/core/3-play/actions/play';
import { Replay } from '../../src/core/3-play/mending/correct';
import { dashboardSnapshot } from '../../src/core/5-show/dashboard/dashboard';
import { BUILT_IN } from '../../src/games/data/files';
import { metersOf } from '../../src/games/data/meters';
import { moveVerb } from '../../src/games/data/verb';
import ember from '../fixtures/games/ember.yaml';
import lantern from '../fixtures/games/lantern.yaml';
import percentile from '../fixtures/games/percentile.yaml';
import wildDice from '../fixtures/games/wild-dice.yaml';
import { smallNotation } from '../support/dice';
import { diceFrom, evenings, holds, seeded, seeds, Tally } from '../support/evenings';
import { Game, t } from '../support/game';
import { Campaign } from '../support/players';
import { printEvent, printPrompt, readAction, RULES } from '../support/rules';

const GAMES = [...BUILT_IN.map(({ text }) => text), ember, lantern, percentile, wildDice];
const SHEETS = {
  'characters/oda.yaml':
    'name: Oda  # first\nstats: { edge: 2, str: 3, prowl: 2 }\nskills:\n  fight: 3\nhp: 12/20\nweapon: d8+1\n',
  'characters/ulf.yaml': 'name: D4 Ulf\nhp: 3',
  'characters/ghoul.yaml': 'name: Ghoul\nrole: foe\nhealth: 9\narmor: 1\n',
};
const acting = (actions) =>
  `actions:\n${Object.entries(actions)
    .map(([name, terms]) => `  ${name}: ${terms}\n`)
    .join('')}`;
/** A d20 party whose actions spend, heal, sustain and force saves, and a foe that often fells them. */
const CASTERS = {
  'characters/oda.yaml': `name: Oda\nlevel: 3\nhp: 9/9\nac: 9\ntemp hp: 2\nresistances: [fire]\nuses: { slots 1: 3 per short rest }\n${acting(
    {
      Burst: 'Save, dex, dc 12, damage 2d6 fire, half, spends slots 1',
      Hold: 'Save, wis, dc 18, status paralyzed 2 rounds, concentration',
      Mend: 'heal d8',
    },
  )}`,
  'characters/ulf.yaml': `name: Ulf\nhp: 4\nvulnerabilities: fire\nac: 9\n${acting({ Bow: 'Attack, to hit +5, damage d6 piercing plus d4 fire', Bless: 'status blessed, concentration, self' })}`,
  'characters/ghoul.yaml': `name: Ghoul\nrole: foe\nhealth: 9\nac: 8\n${acting({ Claw: 'Attack, to hit +6, damage d6, status poisoned', Wail: 'damage d4 fire' })}`,
};
const OTHERS = [
  'combat: Ghoul x2, Ogre (health 30, ac 11)',
  'end:',
  'time: rest',
  'time: day',
  'damage: Oda (d4)',
  'roll: party (d20 + 1) vs 9',
  'roll: 3d6kh2/2 vs 4',
];

/** A move, with every question answered from its own options, or with a number where there are none. */
function drawMove(g, below) {
  const { world } = g;
  const pick = (items) => items[below(items.length)];
  const meter = pick(metersOf(world.campaign.setting));
  if (below(4) === 0) return readAction(pick([...OTHERS, `set: party (${meter.name} ${pick(['+2', '-3', '1'])})`]));
  let made = action('roll', moveVerb.commands[0].start);
  for (let prepared; (prepared = prepare(made, world, { asks: true })).kind === 'question';) {
    const { options, typed } = prepared.question;
    const numbers = () => Array.from({ length: typed.hint.args?.count ?? 1 }, () => below(10)).join(' ');
    made = (pick(options())?.apply ?? typed.read(numbers()))(made);
  }
  return made;
}

describe('property: an evening of a game from a file', () => {
  const played = (runs, games, sheets) => {
    const tally = new Tally();
    holds(runs, fc.constantFrom(...games), evenings(25), (text, steps) => {
      const g = new Campaign({ 'games/game.yaml': text, ...sheets });
      for (const seed of steps) {
        const below = seeded(seed);
        below(1);
        const made = drawMove(g, below);
        const before = made.flags.includes('secret') && [g.screen(), g.recap()];
        let drawn = 0;
        const { outcome, error, number } = g.try(
          made,
          (count, sides) => ((drawn += count), diceFrom(below)(count, sides)),
        );
        assert.isFalse(Boolean(error && drawn), `${printPrompt(made)}: ${error}`);
        if (error) continue;
        if (before) assert.deepEqual([g.screen(), g.recap()], before, tally.add('secret'));
        const entry = g.note.entries.find((one) => one.number === number);
        assert.equal(entry.events.flatMap(diceOf).length, drawn);
        for (const event of entry.events) {
          const readers = LINES.all(RULES).filter((line) => line.read(printEvent(event)));
          assert.deepEqual(
            readers.map(({ kind }) => kind),
            isChange(event) ? [] : [event.kind],
            printEvent(event),
          );
          tally.add(event.kind);
        }
        if (outcome.action.who.length > 1) tally.add('group');
        if (outcome.events.some(({ who }) => /^(?:Ghoul \d|Ogre)/.test(who)) && made.verb === 'roll')
          tally.add('a foe in the note');
        dashboardSnapshot(g.world, { problems: [] }, t);
      }
      for (const entry of g.note.entries) {
        const again = new Replay(g.world, entry.number).play(entry, entry.action, () => assert.fail('a new die'));
        const told = (events) => events.map(printEvent).filter((line) => !line.startsWith('('));
        assert.deepEqual(told(again.events), told(entry.events), g.text());
      }
      while (g.note.entries.length) assert.isUndefined(g.undo().error);
      for (const path in sheets) assert.equal(g.text(path), sheets[path]);
    });
    return tally;
  };

  it('holds up with actions, statuses and dying', () => {
    const tally = played(12, [BUILT_IN[0].text], CASTERS);
    assert.deepEqual(tally.rare(['influenced', 'defence', 'heal', 'hit', 'down', 'group'], 2), []);
  });

  it('reads back as played, corrects to itself, shows no secret, and undoes to the byte', () => {
    const tally = played(30, GAMES, SHEETS);
    assert.deepEqual(
      tally.rare(
        ['sumResult', 'rollsResult', 'amount', 'say', 'change', 'down', 'group', 'secret', 'a foe in the note'],
        2,
      ),
      [],
    );
  });
});

describe('property: any notation that the dice library accepts', () => {
  const wide = fc.constantFrom(
    'd1000000',
    '999d6',
    '900d2!',
    '6d6u',
    'd20!>1',
    '1d6min9',
    'd6max0',
    '4dF',
    '0.001',
    '1000000',
    '-3',
  );
  const part = fc.oneof(smallNotation, wide);
  const notations = fc.oneof(
    smallNotation,
    fc.tuple(part, fc.constantFrom('+', '-', '*', '/', '%', '^', '**'), part).map((parts) => parts.join('')),
    fc
      .tuple(fc.constantFrom('exp', 'tan', 'sin', 'sign', 'ceil', 'log', 'sqrt'), part)
      .map(([name, inner]) => `${name}(${inner})`),
    fc.tuple(fc.constantFrom('pow', 'max'), part, part).map(([name, a, b]) => `${name}(${a},${b})`),
    fc
      .tuple(smallNotation, fc.constantFrom('cs>2', 'cf<2', 'sa', ' [fire]', ' # a → b = 3', ' /* x */'))
      .map((parts) => parts.join('')),
  );

  it('is recorded, or is refused before a die is drawn', () => {
    const tally = new Tally();
    holds(400, notations, seeds, (notation, seed) => {
      let drawn = 0;
      const below = seeded(seed);
      // The lowest and highest faces are where a total goes wrong.
      const face = (sides) => [1, sides, below(sides) + 1][below(3)];
      const g = new Game();
      const { error, outcome } = g.try(
        `roll: ${notation}`,
        (count, sides) => ((drawn += count), Array.from({ length: count }, () => face(sides))),
      );
      if (error) assert.equal(drawn, 0, `${notation}: ${error}`);
      else assert.deepInclude(g.note.entries[0].events[0], { total: outcome.events[0].total });
      tally.add(
        error
          ? /notation/.test(error)
            ? 'unread'
            : 'refused'
          : Number.isInteger(outcome.events[0].total)
            ? 'whole'
            : 'fraction',
      );
    });
    assert.deepEqual(tally.rare(['refused', 'whole', 'fraction'], 15), []);
  });
});
