/** Other spellings of the keys that sheets have in any game, in lower case and without spaces. */
const SPELLINGS = {
  aliases: 'alias',
  player: 'pc hero',
  foe: 'enemy',
  health: 'hp hitpoints',
  currenthealth: 'currenthp curhp hpcur hpcurrent healthcurrent currenthitpoints',
  maxhealth: 'maxhp hpmax healthmax maximumhealth maximumhp maxhitpoints hitpointsmax hitpointmaximum',
  ac: 'armorclass armourclass',
  armor: 'armour',
  xp: 'experience',
  abilities: 'ability',
  backgrounds: 'background',
  effects: 'effect',
  tracks: 'track',
};

const synonyms = new Map(
  Object.entries(SPELLINGS).flatMap(([key, others]) => others.split(' ').map((other) => [other, key] as const)),
);

/** One spelling for a key or a fixed word, however it was typed: `Max Health`, `max_health`, `HP`. */
export function keyword(typed: string): string {
  const plain = /^[ -~]*$/.test(typed) ? typed : typed.normalize('NFKC');
  const bare = /^[a-z]+$/.test(typed) ? typed : plain.toLowerCase().replace(/[\s_\u2010-\u2015-]+/g, '');
  return synonyms.get(bare) ?? bare;
}

export function asKeyword<T extends string>(typed: string, words: readonly T[]): T | undefined {
  const key = keyword(typed);
  return words.find((candidate) => keyword(candidate) === key);
}
