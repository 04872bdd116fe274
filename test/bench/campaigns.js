import { classic } from '../support/blocks';
import { CALTROP, ROLKORN } from '../support/sheets';
import { sessionNote } from './work';

/** The two campaigns in which every feature is timed through every way in. */

export const TONIGHT = 'sessions/tonight.md';

/** A prompt for each feature, and where it has them, its words in a book and its clicks on the dashboard and in the tree. */
export const FEATURES = {
  dice: { prompt: 'roll: 3d6+1', printed: 'The flood lasts 1d4 hours.' },
  situation: { prompt: 'roll: situation', dashboard: ['.starts >> text="Situation"'] },
  check: { prompt: 'check: Bram (smith) vs 12' },
  tension: { prompt: 'tension:', dashboard: ['.now >> text=/Roll Tension/'] },
  conflict: { prompt: 'conflict: Mira (steady nerves) "flee" vs Bram (smith) "hold her"' },
  twist: { prompt: 'roll: twist', dashboard: ['.starts >> text="Twist"'] },
  track: { prompt: 'resist: Mira (steady nerves) vs Sanity' },
  pool: { prompt: 'pool: Nix (Agile)' },
  fight: {
    prompt: 'combat: Mudlark x3',
    printed: 'Three mudlarks attack.',
    picks: 'Start a fight',
    tree: ['Foes', 'Bog Hound', 'Add to the Fight'],
  },
  attack: { prompt: 'attack: Nix (Agile) vs Ghoul 1', dashboard: ['.party .fighter >> text=Oda', '.foes .fighter'] },
  ability: { prompt: 'use: Harran (Heal) on Brand' },
  damage: {
    prompt: 'damage: Oda (1)',
    dashboard: ['role=button[name="Damage Oda"]', ['role=textbox[name="How much damage?"]', '1'], 'text=Deal damage'],
  },
  secret: { prompt: 'damage: Oda (2), secret' },
  move: { prompt: 'roll: Oda (Check, str) vs 14' },
  save: { prompt: 'roll: Oda (Save, dex, damage 2d6, half) vs 12' },
  item: { prompt: 'set: Mira (gold +5)' },
  status: { prompt: 'set: Oda (status prone)' },
  clock: { prompt: 'tick: Alarm', dashboard: ['.clock .cell'], tree: ['Clocks', 'Alarm', 'Tick'] },
  time: { prompt: 'time: 10 minutes', dashboard: ['text="Next round"'] },
  table: { prompt: 'roll: [[tables#Weather]]', tree: ['Tables', 'Sky', 'Roll'] },
  deck: { prompt: 'draw: [[tables#Omens]]' },
};

/** What is open when the timing starts, with its faces. */
export const OPENING = [
  ['clock: Alarm (8)'],
  ['combat: Ghoul x2 (health 19, ac 12)'],
  ['set: Brand (health -2)'],
  ['check: Mira (picked locks) vs 19', [2]],
];

const nameOf = (n) => `Mudlark ${String(n).replace(/\d/g, (digit) => 'abcdefghij'[digit])}`;
const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));

function campaign(records, more) {
  const prompts = Object.entries(FEATURES).map(([name, { prompt }]) => `The ${name}. \`${prompt}\``);
  const printed = Object.values(FEATURES).flatMap((feature) => feature.printed ?? []);
  const { 'characters/brand.yaml': brand, 'characters/nix.yaml': nix, 'characters/harran.yaml': harran } = CALTROP;
  return {
    ...ROLKORN,
    'rollbook.yaml': `format: 2\ngames: [d20]\nrolkorn: {}\ncaltrop: {}\nsession: ${TONIGHT}\n`,
    'characters/brand.yaml': brand,
    'characters/nix.yaml': nix,
    'characters/harran.yaml': harran,
    'characters/oda.yaml':
      'name: Oda\nstats: { str: 3, dex: 1 }\nlevel: 1\nweapon: d8\nac: 15\nhealth: 40\nmaxHealth: 40\n',
    'characters/hound.yaml': 'name: Bog Hound\nrole: foe\nhealth: 6\n',
    'tables.md':
      '# Weather\n\n| d2 | Sky |\n|-|-|\n| 1 | fog |\n| 2 | rain |\n\n# Omens\n\n- a crow\n- a bell\n- a key\n',
    'book.md': `# The weir\n\n${printed.join('\n\n')}\n\n${classic()}`,
    [TONIGHT]: `${sessionNote(records)}\n## Opening\n\nIt begins.\n\n## Tonight\n\n${prompts.join('\n\nRain.\n\n')}\n`,
    ...more,
  };
}

export const CAMPAIGNS = {
  small: () => campaign(20),
  large: () =>
    campaign(200, {
      ...many(150, (n) => [`sessions/${n + 1}.md`, sessionNote(100)]),
      ...many(2000, (n) => [`bestiary/${nameOf(n)}.md`, classic(nameOf(n), 1 + n)]),
    }),
};
