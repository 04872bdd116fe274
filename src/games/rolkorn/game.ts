import { cached } from '../../core/1-languages/cached';
import { namesSlot } from '../../core/1-languages/markdown/phrases';
import { msg } from '../../core/1-languages/message';
import { orRefusal, Refusal } from '../../core/1-languages/problem';
import type { PlainMap } from '../../core/1-languages/yaml/tree';
import { HEALTH_LABEL } from '../../core/2-model/campaign/block-labels';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import type { Asker, Game, Paragraph } from '../../core/2-model/campaign/game';
import { actorWith } from '../../core/2-model/prompts/action';
import { printActor } from '../../core/2-model/prompts/print';
import { readTerms } from '../../core/2-model/prompts/prompt';
import { printName } from '../../core/2-model/prompts/syntax';
import { BACKGROUNDS, sheetFromBackstory, sheetWithBackgrounds } from '../../tools/backgrounds/sheet';
import { gamePhrases, lazyPhrases, withRussian } from '../../tools/books';
import { tracksIn } from '../../tools/tracks/file';
import { ROLKORN_DEFAULTS, ROLKORN_OPTIONS } from './options';
import phrases from './phrases.yaml';

export const ROLKORN_NAME = 'Rolkorn';

const source = lazyPhrases(phrases);

const phrasesIn = cached((setting: Setting) => {
  const tracks = tracksIn(setting).all.map(({ name }) => [printName(name, setting.rules), withRussian(name)] as const);
  return gamePhrases({ ...source(), track: namesSlot(tracks) });
});

export function rolkornGame(setting: Setting): Game {
  const { tensionRounds, tensionCost, conflictRounds } = ROLKORN_DEFAULTS;
  return {
    name: ROLKORN_NAME,
    about: msg('d20 checks, Tension and conflicts'),
    isNamed: Boolean(ROLKORN_OPTIONS.of(setting).rolkorn),
    isSeenIn: (who) => BACKGROUNDS.of(who).size > 0,
    byDefault: true,
    phrases: () => phrasesIn(setting),
    labels: () => [
      HEALTH_LABEL,
      { key: 'backgrounds', kind: 'map', names: ['Backgrounds', 'Background', 'Предыстории', 'Черты'] },
    ],
    start: {
      options: [
        'rolkorn:',
        `  tensionRounds: ${tensionRounds}`,
        `  tensionCost: ${tensionCost} # table | flat`,
        `  conflictRounds: ${conflictRounds}`,
      ],
      text: msg('The scene opens.'),
      prompt: 'roll: situation',
      guide: firstSteps,
    },
    hero: {
      label: msg('A Rolkorn hero'),
      description: msg('a backstory and backgrounds'),
      backstory: { sizes: SIZES, sheetOf: sheetFromBackstory },
      askOther: askBackgrounds,
    },
  };
}

const SIZES = [
  { value: 1, guide: msg('Loosely related experience') },
  { value: 2, guide: msg('A trade, a talent, a belief or a fear') },
  { value: 4, guide: msg('The core of who they are') },
];

/** The rest of the first note, from which a GM who has not read the rules can run the game. */
function firstSteps({ party: [hero], rules }: Campaign): Paragraph[] {
  const [best] = [...(hero ? BACKGROUNDS.of(hero) : [])].sort((a, b) => b[1] - a[1]);
  const who = hero ? `${printActor(actorWith(hero.name, ...(best ? [best[0]] : [])), rules)} ` : '';
  return [
    { text: msg('Roll one whenever a scene opens or changes sharply. It makes new tasks harder or easier.') },
    { text: msg('A first try at something hard.'), prompt: `check: ${who}vs 12` },
    {
      text: msg(
        'You choose the number: 5 is easy, 10 about even, 15 hard, and `vs d20` lets the die say. The backgrounds that bear on it go in brackets after the name.',
      ),
    },
    {
      text: msg(
        'A hero who fails lets it stand, or rolls Tension. That shifts the difficulty and may cost rounds, and with any round left they try again.',
      ),
    },
    { text: msg('After a key scene, see where the story turns.'), prompt: 'roll: twist' },
  ];
}

async function askBackgrounds(asker: Asker): Promise<PlainMap> {
  const typed = await asker.input(
    msg('Backgrounds: 1 loosely related, 2 a trade or fear, 4 the very core'),
    msg('picked locks +2, fear of deep water -2'),
    (text) => {
      const terms = orRefusal(() => readTerms(text));
      return terms instanceof Refusal ? terms.problem.message : undefined;
    },
  );
  return sheetWithBackgrounds({ terms: readTerms(typed) });
}
