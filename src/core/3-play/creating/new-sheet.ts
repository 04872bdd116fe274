import { msg, word, type Message } from '../../1-languages/message';
import { sameName } from '../../1-languages/names';
import { oneLine, plainLines } from '../../1-languages/text';
import { addToList } from '../../1-languages/yaml/splice';
import type { PlainMap } from '../../1-languages/yaml/tree';
import type { Campaign, Role } from '../../2-model/campaign/campaign';
import { gamesIn, type Asker, type Game, type Pickable } from '../../2-model/campaign/game';
import type { Backstory, MarkSize } from '../../2-model/cards/backstory';
import { listed } from '../../2-model/cards/phrases';
import type { Rules } from '../../2-model/rules';
import { characterNameFault, nameFault } from './templates';

export type NewSheet = PlainMap & { readonly name: string };

/** Has the GM write and mark a backstory, until `faultOf` finds nothing wrong with it. */
export type AskBackstory = (
  sizes: readonly MarkSize[],
  faultOf: (draft: Backstory) => Message | undefined,
) => Promise<Backstory>;

/** What New Character offers: a hero of some games, someone else, or one who is ready-made. */
type Start = { readonly games: readonly Game[] } | { readonly other: true } | { readonly ready: NewSheet };

/** The choices of games for a hero: each game alone, and then the games that share sheets together. */
function gameChoices(games: readonly Game[]): Game[][] {
  const sharing = games.filter((game) => game.isSeenIn !== undefined);
  const alone = (among: readonly Game[]) => among.map((game) => [game]);
  return [
    ...alone(sharing),
    ...(sharing.length > 1 ? [sharing] : []),
    ...alone(games.filter((game) => !sharing.includes(game))),
  ];
}

const namesOfGames = (games: readonly Game[]) => listed(games.map(({ name }) => word(name)));

/** `games` are those of a new hero, which the campaign may not play yet. */
export async function askSheet(
  asker: Asker,
  campaign: Campaign,
  askBackstory: AskBackstory,
): Promise<{ sheet: NewSheet; games?: readonly Game[] }> {
  const all = gamesIn(campaign.setting);
  const inUse = ({ name }: Game) => campaign.games.includes(name);
  const startsFor = (areInUse: boolean): Pickable<Start>[] =>
    gameChoices(all)
      .filter((games) => games.every(inUse) === areInUse)
      .map((games) => {
        const [only, second] = games;
        return only && !second
          ? { value: { games }, label: only.hero.label, description: only.hero.description }
          : { value: { games }, label: msg('A hero for both games'), description: namesOfGames(games) };
      });
  const readyMade = (areInUse: boolean): Pickable<Start>[] =>
    all
      .flatMap((game) => (inUse(game) === areInUse ? (game.hero.readyMade?.(campaign) ?? []) : []))
      .map((one) => ({ ...one, value: { ready: one.value } }));
  const start =
    (await asker.pickOne<Start | undefined>(msg('New character'), [
      ...startsFor(true),
      { value: { other: true }, label: msg('An NPC or a foe') },
      ...readyMade(true),
      { value: undefined, label: msg('A hero of another game…') },
    ])) ?? (await asker.pickOne(msg('Which game?'), [...startsFor(false), ...readyMade(false)]));
  if ('ready' in start) return { sheet: start.ready };
  if ('games' in start) return { ...start, sheet: await askHero(asker, campaign, start.games, askBackstory) };

  const name = await askName(asker, campaign);
  const role = await asker.pickOne<Role>(msg('Role'), [
    { value: 'npc', label: msg('An NPC') },
    { value: 'foe', label: msg('A foe') },
  ]);
  let sheet: NewSheet = { name, role };
  for (const { hero } of all.filter(inUse)) sheet = { ...sheet, ...(await hero.askOther?.(asker, campaign, role)) };
  return { sheet };
}

/** `rollbook.yaml` with these games added. Games that only the sheets showed are named too, so they stay in play. */
export function withGames(text: string, games: readonly Game[], { setting, games: inUse, party }: Campaign): string {
  const isAdded = (game: Game) =>
    !game.isNamed &&
    (games.some(({ name }) => name === game.name) ||
      (inUse.includes(game.name) && party.some((who) => game.isSeenIn?.(who))));
  return gamesIn(setting)
    .filter(isAdded)
    .reduce(
      (before, game) =>
        game.isSeenIn
          ? [before.trimEnd() || [], game.start.options, ''].flat().join(before.includes('\r\n') ? '\r\n' : '\n')
          : addToList(before, 'games', game.name, []),
      text,
    );
}

function askName(asker: Asker, campaign: Campaign): Promise<string> {
  return asker.input(msg('Name'), msg('Such as Mira Vale'), (text) => characterNameFault(text, campaign));
}

/** A hero of these games starts from a backstory if one of the games does, and otherwise from a name. */
export async function askHero(
  asker: Asker,
  campaign: Campaign,
  games: readonly Game[],
  askBackstory: AskBackstory,
): Promise<NewSheet> {
  const story = games.map(({ hero }) => hero.backstory).find(Boolean);
  const written = story && tidied(await askBackstory(story.sizes, (draft) => backstoryFault(tidied(draft), campaign)));
  let sheet: NewSheet = written
    ? { name: written.name, backstory: written.text, ...story.sheetOf(written) }
    : { name: await askName(asker, campaign) };
  for (const { hero } of games) sheet = { ...sheet, ...(await hero.ask?.(asker, campaign)) };
  return sheet;
}

function tidied({ name, text, marks }: Backstory): Backstory {
  // A backtick in a name would end the prompt that it stands in.
  const asName = (words: string) => oneLine(words).replaceAll('`', '’');
  return {
    name: asName(name),
    text: plainLines(text)
      .replace(/[ \t]+$/gm, '')
      .trim(),
    marks: marks
      .map((mark) => ({ ...mark, name: asName(mark.name) || asName(mark.words) }))
      .filter((mark) => mark.name),
  };
}

function backstoryFault({ name, marks }: Backstory, campaign: Campaign): Message | undefined {
  const twice = marks.find((mark, index) => marks.findIndex((other) => sameName(other.name, mark.name)) < index);
  return (
    characterNameFault(name, campaign) ??
    marks.map((mark) => nameFault(mark.name)).find(Boolean) ??
    (twice && msg('“{key}” is given twice.', { key: twice.name }))
  );
}

export function askGames(asker: Asker, rules: Rules): Promise<Game[]> {
  return asker.pickOne(
    msg('Which game?'),
    gameChoices(gamesIn({ files: [], rules })).map((games) => {
      const [only, second] = games;
      return only && !second
        ? { value: games, label: word(only.name), description: only.about }
        : { value: games, label: msg('Both'), description: namesOfGames(games) };
    }),
  );
}
