import fc from 'fast-check';
import { RESUME } from '../../src/core/2-model/module/verb';
import { action } from '../../src/core/2-model/prompts/action';
import { prepare } from '../../src/core/3-play/actions/play';
import { castOf } from '../../src/core/3-play/scene/cast';
import { choiceSteps, nextSteps } from '../../src/core/3-play/scene/threads';
import { Game, NOTE } from './game';
import { PARTY } from './generators';
import { formOf, printPrompt, readAction, verbWords } from './rules';

/**
 * Whole evenings, played as a GM might: each step is drawn from what is open at that moment, and its questions are
 * answered from their own options. So a new verb is played here as soon as its module is listed.
 */

/** Prompts that no list of options leads to. `%` is a hero, and `&` someone of the ongoing fight. */
export const TYPED = [
  'roll: situation',
  'roll: twist',
  'roll: 2d6-d4+1',
  'roll: 3d6kh2/2',
  'roll: [[Cards#^omens]] +1',
  'draw: 2[[Cards#Omens]]',
  'check: % (luck +1) vs 15 "a \\"b\\""',
  'check: % vs =18, helped by Bram',
  'check: % vs Ogre (brute +4), 5 rounds',
  'check: party vs 14',
  'check: %, Guard (wakeful +1) vs d20, helped by Bram (smith)',
  'clock: Alarm (4)',
  'clock: Doom (6), secret',
  'tick: Alarm (+3)',
  'tick: Doom (+1)',
  'end: Alarm',
  'retry: (rope +1)',
  'exchange: (sly +1) "go" vs ()',
  'conflict: Mira (picked locks) vs Bram (smith), 2 rounds',
  'resist: party vs Marsh Fever',
  'resist: % vs Sanity, secret',
  'combat: Ghoul x2 (health 3), Ogre',
  'combat: Ghoul x3',
  'adjust: (add Rat x2, health 1)',
  'combat: d3 Rats (health d4, dex 2)',
  'order: d20',
  'order: d20, % 12',
  'pool: % (Agile, rolled 3)',
  'check: % (rolled 9) vs 12',
  'exchange: (rolled 11)',
  'time: turn',
  'damage: & (d4 + 1)',
  'set: & (status dazed 2 rounds)',
  'set: % (item torch +2, gold +5)',
  'set: % (torch -1)',
  'pool: party (Agile)',
  'attack: % (Forceful) vs &',
  'attack: % (Agile) vs &',
  'use: Ilsa (Enhance) on %',
  'use: Ilsa (Mage Armor)',
  'use: Nix (Coat) on %',
  'use: Zed (Illusion)',
  'use: Harran (Elemental Defense)',
  'damage: % (3) from &',
  'set: % (health 4, Marsh Fever parts +1)',
  'set: % (background swimming +2, xp +3)',
  'set: % (status prone, armor damaged)',
  'level: % (Cleric/Heal)',
  'level: % (health), overrule',
];

export const seeds = fc.integer({ min: 1, max: 2 ** 30 });

/** A seeded source of whole numbers below a limit. */
export function seeded(seed) {
  let state = seed;
  return (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
}

export const diceFrom = (below) => (count, sides) => Array.from({ length: count }, () => below(sides) + 1);

/** A property's time limit, which grows with the number of cases that `ROLLBOOK_RUNS` asks for. */
export const TIME_LIMIT = 120_000 + 2000 * Number(process.env.ROLLBOOK_RUNS ?? 0);

export const holds = (quickRuns, ...parts) =>
  fc.assert(fc.property(...parts), {
    seed: Number(process.env.ROLLBOOK_SEED ?? 2026),
    numRuns: Number(process.env.ROLLBOOK_RUNS ?? quickRuns),
  });

/** One seed for each step, so that a failing evening shrinks to the steps that matter. */
export const evenings = (maxLength) => fc.array(fc.noShrink(seeds), { maxLength, size: 'max' });

const OMENS = '## Omens\n\n- Tower\n- Moon\n- Moon\n- d4 crows\n\n^omens\n';

export const freshGame = (note = '') => new Game({ ...PARTY, [NOTE]: note, 'Cards.md': OMENS });

/** Something to do now. It may still be refused. */
export function drawAction({ world }, below) {
  const pick = (items) => items[below(items.length)];
  const { scene, campaign } = world;
  const open = [
    ...scene.choices.flatMap((choice) => choiceSteps(choice, world)),
    ...scene.threads.flatMap((thread) => nextSteps(thread, world)),
  ].flatMap((step) => Array(step.primary ? 4 : 1).fill(step.action));
  const typed = () =>
    readAction(
      pick(TYPED)
        .replace('%', pick(campaign.party).name)
        .replace('&', pick(castOf(scene.ongoing, campaign))?.name ?? 'Ogre'),
    );
  const source = below(10);
  let made = source < 4 && open.length ? pick(open) : source % 2 ? typed() : action(pick(verbWords()));
  for (let prepared, left = 6; left-- && (prepared = prepare(made, world)).kind === 'question';)
    made = pick(prepared.question.options())?.apply(made) ?? made;
  return made;
}

/** Counts how often each thing happened, so that a property can show that it reached the deep cases. */
export class Tally extends Map {
  add(name) {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  /** The names that came up fewer than `least` times, with their counts. */
  rare(names, least) {
    return names.filter((name) => !(this.get(name) >= least)).map((name) => `${name}: ${this.get(name) ?? 0}`);
  }
}

/** The action of a record with something changed, as a GM would correct it. */
function edited({ action: old }, { world }, below) {
  const other = world.campaign.party[below(world.campaign.party.length)].name;
  const [first, ...rest] = old.who;
  if (!first?.name) return formOf(old.verb).motives === 'only' ? old : { ...old, label: 'corrected' };
  const terms = first.terms?.map((term) => (term.value === undefined ? term : { ...term, value: term.value + 1 }));
  return { ...old, who: [terms && below(2) ? { ...first, terms } : { ...first, name: other }, ...rest] };
}

/**
 * Takes one step: mostly an action, and now and then Undo, Correct or, if `sessions` is set, Next Session.
 * `dress` may change an action before it is played. Gives what was done, and its result.
 */
export function takeStep(g, seed, { sessions, tally, dress = (made) => made } = {}) {
  const below = seeded(seed);
  below(1);
  const { entries } = g.note;
  const [roll, entry] = [below(40), entries[below(entries.length)]];
  const done = (what, result) => {
    if (!result?.error) tally?.add(what);
    return { what, ...result };
  };
  if (entry && roll < 2) return done('Undo', g.undo(entry.number, { dependents: true }));
  if (entry && roll < 6 && entry.action.verb !== RESUME) {
    const [made, dice] = [edited(entry, g, below), diceFrom(below)];
    const alone = g.correct(entry.number, made, { dice });
    return alone.code === 'dependents'
      ? done('Correct and replay', g.correct(entry.number, made, { dice, dependents: true }))
      : done('Correct', alone);
  }
  if (entry && roll === 6 && sessions) return done('Next Session', g.nextSession());
  const made = dress(drawAction(g, below), below);
  return done(made.verb, {
    prompt: printPrompt(made),
    ...g.try(made, diceFrom(below), below(2) ? below(400) : undefined),
  });
}
