import { rounded } from '../../core/1-languages/dice/expression';
import { literal, msg, word, type Message } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { CAMPAIGN_FILE } from '../../core/2-model/campaign/files';
import { SHEET_FILE } from '../../core/2-model/campaign/sheet';
import { listed } from '../../core/2-model/cards/phrases';
import { briefOf, suggestion, type Help, type Suggestion, type Topic } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { PARTY, type Term } from '../../core/2-model/prompts/action';
import { printTermName } from '../../core/2-model/prompts/print';
import { printName } from '../../core/2-model/prompts/syntax';
import { everyone } from '../../core/3-play/scene/cast';
import { GIVEN_NAMES } from './check';
import { BUILT_IN, GAME_FILE, gamesOf } from './files';
import { findNamed, type DataGame, type GameValue, type MoveRules, type ValueChange } from './game';
import { actionIn, actionsOf, intentsOf } from './intent';
import { amountText, offeredStats } from './questions';
import { findMove, fullName, movesOf } from './request';
import { definitionOf, isHealth, ownValue, type Owned } from './values';
import { ACTIONS, USES, writtenOn } from './written';

/** Completion, hovers and Go to Definition for moves and a game's values. */

export function subjectSuggestions(world: World): Suggestion[] {
  const { setting } = world.campaign;
  return [
    suggestion('name', PARTY, msg('The whole party')),
    ...nearbyPeople(world).map((who) =>
      suggestion('name', who.name, briefOf(who), `${printName(who.name, world.campaign.rules)} `),
    ),
    ...movesOf(setting).map((one) =>
      suggestion('value', `(${fullName(one, setting)})`, word(one.move.rules.text ?? '')),
    ),
  ];
}

/** A bestiary may hold thousands. */
const MOST_PEOPLE = 200;

function nearbyPeople(world: World): Character[] {
  return everyone(world).slice(0, MOST_PEOPLE);
}

/** Completion inside brackets: the moves until one is named, and then the terms that the named move takes. */
export function termSuggestions(
  who: Character | undefined,
  { campaign: { setting } }: World,
  typed: readonly Term[],
): Suggestion[] {
  const value = (name: string, detail?: Message) => suggestion('value', name, detail, printTermName(name));
  const own = who && actionIn(who, typed);
  const found = own
    ? intentsOf(who).find(({ action }) => action === own)?.found
    : unlessRefused(() => findMove(setting, typed));
  if (!found)
    return [
      ...(who && !typed.length ? actionsOf(who) : []).map(({ name, item }) => value(name, literal(item.text ?? ''))),
      ...movesOf(setting).map((one) => value(fullName(one, setting), word(one.move.rules.text ?? ''))),
    ];
  const harms = found.move.rules.results?.some(({ deals, takes }) => deals ?? takes);
  return [
    ...offeredStats(who, found).map(({ name, amount }) =>
      value(name, amount === undefined ? undefined : literal(amountText(amount))),
    ),
    ...found.move.options.map(({ name, rules }) => suggestion('keyword', name, word(rules.text ?? ''))),
    ...(found.move.rules.inputs ?? []).map(({ name, start }) =>
      suggestion('keyword', name, start && literal(start.text), `${name} `),
    ),
    ...[...(harms ? ['damage', 'status'] : []), ...found.move.extras.map(({ name }) => name)].map((name) =>
      suggestion('keyword', name, undefined, `${name} `),
    ),
  ].filter(({ label }) => !findNamed(typed, label));
}

function rulesText({ text, dice, total, target, bonus = [], change = [], results = [] }: MoveRules): Message[] {
  const changes = (all: readonly ValueChange[]) =>
    all.map(({ owner, name, amount }) => `${owner ? `${owner}.` : ''}${name} ${amount.text}`);
  const keyed = (key: string, values: readonly (string | undefined)[]) =>
    values.some(Boolean) ? [literal(`${key}: ${values.filter(Boolean).join(', ')}`)] : [];
  return [
    ...(text ? [word(text)] : []),
    ...(dice ?? []).flatMap((one) => keyed(one.name, [one.text])),
    ...keyed('total', [total?.text]),
    ...keyed('target', [target?.text]),
    ...keyed(
      'bonus',
      bonus.map((one) => one.text),
    ),
    ...keyed('change', changes(change)),
    ...results.map((one) =>
      msg('{who}: {what}', {
        who: word(one.name),
        what: listed([one.when?.text ?? msg('otherwise'), ...changes(one.change)], 9),
      }),
    ),
  ];
}

function topic(game: DataGame, keys: readonly string[], lines: () => Message[]): Topic {
  return {
    id: `game ${game.name} ${keys.join(' ')}`,
    home: game.path ? { path: game.path, keys } : undefined,
    summary: () => ({
      title: msg('{title} · {odds}', { title: word(keys.at(-1) ?? ''), odds: game.name }),
      lines: lines(),
    }),
  };
}

const SECTIONS = { stat: 'stats', skill: 'skills', derived: 'derived', meter: 'meters' };

function valueText(who: Character, owned: Owned): Message[] {
  const amount = unlessRefused(() => ownValue(who, owned));
  return amount === undefined
    ? []
    : [
        msg('{name} {value}', {
          name: word(owned.value.name),
          value: typeof amount === 'number' ? rounded(amount) : amount,
        }),
      ];
}

export const GAME_HELP: Help = {
  topicOf({ role, text, actor }, who, typed, { campaign: { setting } }) {
    if (role !== 'term' || !actor || !['roll', 'set'].includes(typed?.verb ?? '')) return undefined;
    const own = who && findNamed(actionsOf(who), text);
    if (own)
      return {
        id: `action ${who.name} ${own.name}`,
        home: who.path ? { path: who.path, keys: ['actions', own.name] } : undefined,
        summary: () => ({ title: literal(own.name), lines: [literal(own.item.text ?? '')] }),
      };
    const found = typed?.verb === 'roll' ? findMove(setting, actor.terms ?? []) : undefined;
    if (found && found.term.name === text)
      return topic(found.game, ['moves', found.move.name], () => rulesText(found.move.rules));
    const chosen = findNamed(found?.move.options, text);
    if (found && chosen)
      return topic(found.game, ['moves', found.move.name, 'options', chosen.name], () => rulesText(chosen.rules));
    const owned = who && definitionOf(who, text, found?.game);
    if (!who || !owned) return undefined;
    const { kind, name, start } = owned.value;
    return topic(owned.game, [SECTIONS[kind], name], () => [
      ...valueText(who, owned),
      ...((kind === 'derived' || kind === 'skill') && start ? [literal(start.text)] : []),
    ]);
  },
  describe: (who) =>
    gamesOf(who.setting).flatMap((game) => {
      const shown = game.values.filter(
        (value) =>
          !isHealth(value.name) && ((who.role === 'player' && value.kind !== 'skill') || writtenOn(who, value)),
      );
      return shown.length
        ? [
            listed(
              shown.flatMap((value) => valueText(who, { game, value })),
              40,
            ),
          ]
        : [];
    }),
  namesAt(kind, path, onKey, { setting }) {
    const values = (...kinds: GameValue['kind'][]) =>
      gamesOf(setting).flatMap((game) =>
        game.values.filter((value) => kinds.includes(value.kind)).map(({ name }) => ({ name })),
      );
    if (kind === CAMPAIGN_FILE.name) return path[0] === 'games' ? BUILT_IN.map(({ name }) => ({ name })) : [];
    if (kind === SHEET_FILE.name && onKey)
      return path.length
        ? (['stat', 'skill'] as const).flatMap((one) => (path.join() === SECTIONS[one] ? values(one) : []))
        : [
            ...values('meter', 'derived'),
            ...(gamesOf(setting).length ? [ACTIONS, USES] : []).map(({ name }) => ({ name })),
          ];
    if (kind !== GAME_FILE.name) return [];
    if (onKey)
      return path.at(-1) === 'change' ? values('meter').flatMap(({ name }) => [{ name }, { name: `foe.${name}` }]) : [];
    const isFormula = path.length > 1 && !['text', 'say', 'tone', 'refill'].includes(path.at(-1) ?? '');
    return isFormula
      ? [...GIVEN_NAMES, ...values('stat', 'derived', 'meter').map(({ name }) => name.replaceAll(' ', '_'))].map(
          (name) => ({ name }),
        )
      : [];
  },
};
