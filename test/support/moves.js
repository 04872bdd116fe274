import { oddsOf } from '../../src/core/3-play/actions/play';
import ember from '../fixtures/games/ember.yaml';
import { Game } from './game';
import { readAction } from './rules';

export const ODA =
  'name: Oda Brandt\nstats: { edge: 2, iron: 1, wits: 1 }\nskills: { stealth: 5, animal lore: 3 }\nstress: 2\naxe: d8+1\n';

/** Oda, Ulf and a ghoul, with the game `Ember` unless `files` replaces it. */
export function emberTable(files = {}) {
  return new Game({
    'games/ember.yaml': ember,
    'characters/oda.yaml': ODA,
    'characters/ulf.yaml': 'name: Ulf\n',
    'characters/ghoul.yaml': 'name: Ghoul\nrole: foe\nstats: { edge: 3 }\nhealth: 6\n',
    ...files,
  });
}

/** A hero and a foe with these lines on their sheets, in a built-in game. */
export function builtInTable(name, hero = '', foe = '') {
  return new Game({
    'rollbook.yaml': `games: [${name}]\n`,
    'characters/oda.yaml': `name: Oda\n${hero}\n`,
    'characters/ghoul.yaml': `name: Ghoul\nrole: foe\n${foe}\n`,
  });
}

/** A record's lines below its first, less those that only serve undo. */
export function linesOf(record) {
  return record
    .split('\n')
    .slice(1)
    .map((line) => line.trim())
    .filter((line) => !line.startsWith('('));
}

export function resultOf(game, prompt, ...faces) {
  return /→ (.*)/.exec(game.run(prompt, ...faces))[1];
}

export function chancesFor(game, prompt) {
  return Object.fromEntries(oddsOf(readAction(prompt), game.world).map(({ name, chance }) => [name, chance]));
}
