import type { Module } from '../../core/2-model/module/module';
import { STORIES } from '../../core/2-model/module/story';
import { CARDS, PLAYER_CARDS } from '../../core/2-model/module/views';
import { FRAGMENTS } from '../../core/5-show/help/fragments';
import { DIFFICULTY_IN } from '../../tools/backgrounds/attempt';
import { GAMES_WITH_SANITY } from '../../tools/tracks/sheet';
import { ROLKORN_CARDS, ROLKORN_PLAYER_CARDS } from './cards';
import { CONFLICT } from './conflict';
import { CARRY, CONFLICT_ROUND, CONFLICT_STANDING, SIDE, VERDICT } from './conflict-lines';
import { checkFragments } from './fragments';
import { ROLKORN_NAME, rolkornGame } from './game';
import { GROUP_CHECK } from './group';
import { ROLKORN_OPTIONS } from './options';
import { ADJUSTED } from './rounds';
import { carrySituation, rollSituationVerb, SITUATION, situationVerb } from './situation';
import { ROLKORN_STORY } from './story';
import { TASK } from './task';
import { DIFFICULTY, TASK_STANDING, TENSION } from './task-lines';
import { checkVerb } from './verbs/check';
import { conflictVerb, exchangeVerb } from './verbs/conflict';
import { rerollVerb, retryVerb, tensionVerb } from './verbs/pressing-on';

export const rolkorn: Module = {
  verbs: [checkVerb, conflictVerb, rollSituationVerb, situationVerb, tensionVerb, retryVerb, rerollVerb, exchangeVerb],
  lines: [
    DIFFICULTY,
    SITUATION,
    TENSION,
    ADJUSTED,
    TASK_STANDING,
    SIDE,
    CONFLICT_ROUND,
    CARRY,
    VERDICT,
    CONFLICT_STANDING,
  ],
  threads: [GROUP_CHECK, TASK, CONFLICT],
  options: ROLKORN_OPTIONS,
  games: (setting) => [rolkornGame(setting)],
  carryOver: carrySituation,
  hooks: [
    FRAGMENTS.with(checkFragments),
    STORIES.with(ROLKORN_STORY),
    CARDS.with(ROLKORN_CARDS),
    PLAYER_CARDS.with(ROLKORN_PLAYER_CARDS),
    GAMES_WITH_SANITY.with(ROLKORN_NAME),
    DIFFICULTY_IN.with((earlier) => DIFFICULTY.first(earlier)?.value),
  ],
};
