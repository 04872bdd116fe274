import { rulesOf } from './core/2-model/module/module';
import { caltrop } from './games/caltrop';
import { dataGames } from './games/data';
import { rolkorn } from './games/rolkorn';
import { backgrounds } from './tools/backgrounds';
import { books } from './tools/books';
import { clocks } from './tools/clocks';
import { combat } from './tools/combat';
import { decks } from './tools/decks';
import { dice } from './tools/dice';
import { effects } from './tools/effects';
import { health } from './tools/health';
import { items } from './tools/items';
import { set } from './tools/set';
import { steps } from './tools/steps';
import { tables } from './tools/tables';
import { time } from './tools/time';
import { tracks } from './tools/tracks';
import { twists } from './tools/twists';

/** Every tool and game. Where several could take a prompt or a name, the first in this list does. */
export const RULES = rulesOf([
  dice,
  tables,
  decks,
  backgrounds,
  rolkorn,
  caltrop,
  health,
  tracks,
  effects,
  items,
  combat,
  twists,
  dataGames,
  clocks,
  time,
  set,
  steps,
  books,
]);
