import { rounded } from '../../core/1-languages/dice/expression';
import type { Amount } from '../../core/1-languages/formulas/compile';
import { msg, word } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import { extra, type Character } from '../../core/2-model/campaign/campaign';
import { addsTerms, form, oneOff, pickOne, row, toggles, words } from '../../core/2-model/cards/build';
import type { CardField, CardForm, CardOption, CardPart } from '../../core/2-model/cards/parts';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { action, actorWith, PARTY, type Action, type Term } from '../../core/2-model/prompts/action';
import { printTerm } from '../../core/2-model/prompts/print';
import { castOf } from '../../core/3-play/scene/cast';
import { sheetValues } from '../../core/3-play/scene/values';
import { circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { openCombat } from '../../tools/combat/rules';
import { isDown } from '../../tools/health/sheet';
import { meterPart } from '../../tools/set/meter';
import { actionButtons, actionChip, useParts } from './action-cards';
import { isForTheDown } from './damage';
import { gamesOf } from './files';
import { diceUse, findNamed, includesName, needsOf, takesDice, type GameMove } from './game';
import { intentsOf, isAttack } from './intent';
import { changeable, metersOf } from './meters';
import { amountText, offeredStats, sheetGivesBonus } from './questions';
import { fullName, movesOf } from './request';
import { isForStatuses } from './statuses';
import { attackActions, isArmedFor, lastAttack, usualStat } from './usual';
import { holdsFor, isHealth, ownValue } from './values';
import { isListed, SKILLS, statAmount, statsOf, writtenOn } from './written';

/** A hero's stats, meters and moves on the dashboard, and the attacks of everyone in a fight. */

export const GAME_CARDS: Cards = {
  hero(who, world) {
    const hasAttacks = intentsOf(who).some(isAttack);
    const moves = movesFor(who).filter((one) => !hasAttacks || !needsOf(one.move.rules).aimed || isArmedFor(who, one));
    const stats = gamesOf(who.setting).flatMap((game) =>
      game.values.flatMap((value) => {
        // A value that only stands for a stat, as a skill does, would only repeat that stat.
        const isEcho =
          value.kind === 'skill' || (findNamed(game.values, value.start?.text ?? '') && !writtenOn(who, value));
        const amount =
          value.kind === 'meter' || isEcho ? undefined : unlessRefused(() => ownValue(who, { game, value }));
        const text = typeof amount === 'number' ? rounded(amount) : amount;
        return text === undefined
          ? []
          : { kind: value.kind, part: words(String(text), undefined, { lead: word(value.name) }) };
      }),
    );
    const among = (areStats: boolean) =>
      stats.flatMap(({ kind, part }) => ((kind === 'stat') === areStats ? part : []));
    return {
      rolls: [...ownActions(who, world), ...(moves.length ? [moveForm(who, moves, world)] : [])],
      state: meterParts(who, world, true),
      more: [...useParts(who), { kind: 'group', layout: 'scores', parts: among(true) }, row(...among(false))],
    };
  },
  scores: (who) =>
    gamesOf(who.setting).flatMap((game) =>
      statsOf(game).flatMap((stat) => {
        const written = writtenOn(who, stat);
        if (!written) return [];
        const [text = '', amount] = [written.item.text, statAmount(who, game, written)];
        const isScore = typeof amount === 'number' && /^\d+$/.test(text) && amount !== Number(text);
        return {
          name: word(stat.name),
          text: isScore ? `${text} (${signed(amount)})` : text,
          key: written.path[0] ?? '',
        };
      }),
    ),
  starts(world) {
    const { party, setting } = world.campaign;
    const moves = movesOf(setting).filter(({ move }) => !move.problem && !move.while && !needsOf(move.rules).aimed);
    return party.length > 1 && moves.length
      ? [{ label: msg('Party move…'), primary: true, opens: [moveForm(extra(PARTY, setting), moves, world)] }]
      : [];
  },
  fighter(who, world) {
    const attacks = isDown(who) ? [] : movesFor(who).filter(({ move }) => needsOf(move.rules).aimed);
    const rolls = attacks.length ? [attackForm(who, attacks, world)] : [];
    // A hero's row in a fight takes everything but the rolls from the hero's own card.
    if (who.role === 'player') return { rolls };
    return { rolls: [...rolls, ...ownActions(who, world)], state: meterParts(who, world, true), more: useParts(who) };
  },
};

/** In a fight, attacks are left out here, since they are in the form that is aimed by a click on a foe. */
function ownActions(who: Character, world: World): CardPart[] {
  const all = isDown(who) ? [] : intentsOf(who);
  return actionButtons(openCombat(world) ? all.filter((intent) => !isAttack(intent)) : all, world);
}

export const PLAYER_GAME_CARDS: PlayerCards = { hero: (who, world) => ({ state: meterParts(who, world, false) }) };

/** Someone who is down gets the moves meant for that state. If the game has none, they get all moves but attacks. */
function movesFor(who: Character): GameMove[] {
  const all = movesOf(who.setting).filter(({ move }) => !move.problem && !move.after);
  const open = all.filter(({ game, move }) => holdsFor(who, game, move.while));
  if (!isDown(who)) return open;
  const hasOwn = all.some(({ move }) => isForTheDown(move));
  return open.filter(({ move }) => (hasOwn ? isForTheDown(move) : !needsOf(move.rules).aimed));
}

/** The health tool draws health, so it is left out. Anyone but a hero shows only the meters that they have. */
function meterParts(who: Character, world: World, live: boolean): CardPart[] {
  return metersOf(who.setting).flatMap(({ game, value }) => {
    const { name } = value;
    const shown =
      !isHealth(name) &&
      (who.role === 'player' || name !== game.spoils) &&
      (who.role === 'player' || writtenOn(who, value)) &&
      holdsFor(who, game, value.while);
    return (shown && unlessRefused(() => meterPart(changeable(world, who, name, game), live))) || [];
  });
}

function rollBy(who: Character): Action {
  return action('roll', { who: [actorWith(who.name)] });
}

function moveOption(one: GameMove, who: Character, rest: Partial<CardOption>): CardOption {
  return {
    label: word(one.move.name),
    hint: word(one.move.rules.text ?? ''),
    adds: addsTerms(fullName(one, who.setting)),
    ...rest,
  };
}

/** The form for a move: pick the move, then click a stat to play it. Optional parts stand between the two. */
function moveForm(who: Character, moves: readonly GameMove[], world: World): CardForm {
  const options = moves.map((one) => {
    const { rules } = one.move;
    const needs = needsOf(rules);
    const stats = needs.stat ? statChips(who, one, { plays: true }) : [];
    const details = [...optionChips(who, one, world), ...inputParts(who, one), ...foeChips(who, one, world)];
    if (!stats.length && !details.length && !needs.target && !includesName(diceUse(rules), 'bonus'))
      return moveOption(one, who, { plays: true });
    const target: CardField = {
      kind: 'field',
      id: `target ${one.move.name}`,
      name: msg('Target'),
      placeholder: /^\d+$/.test(rules.target?.text ?? '') ? rules.target?.text : undefined,
      into: { number: 'against' },
      kept: true,
    };
    const last: CardOption[] = stats.length ? stats : [{ label: msg('Roll'), plays: true }];
    const numbers = row(...(needs.target && !needs.foeOrNumber ? [target] : []), oneOff());
    return moveOption(one, who, {
      parts: [...details, numbers, pickOne(`stat ${one.move.name}`, msg('Roll with'), last)],
    });
  });
  return form('move', rollBy(who), [pickOne('move', msg('Moves'), options)]);
}

/** An attack form that is filled in with the last attack's stat and weapon, so that one click on a foe plays it. */
function attackForm(who: Character, attacks: readonly GameMove[], world: World): CardForm {
  const before = lastAttack(who, world);
  const { all, ready = all[0] } = attackActions(who, world);
  const actions = all.flatMap((intent) =>
    intent.found
      ? { ...actionChip(intent), on: intent === ready, parts: [...optionChips(who, intent.found, world), oneOff()] }
      : [],
  );
  const options = attacks
    .filter((one) => !all.length || isArmedFor(who, one))
    .map((one) => {
      const on = !ready && one.move === (before?.move ?? attacks[0]?.move);
      const terms = on ? (before?.terms ?? []) : [];
      const offered = needsOf(one.move.rules).stat && !sheetGivesBonus(who, one.move) ? offeredStats(who, one) : [];
      const usual = usualStat(who, one, world);
      const stats = offered.map((stat) => ({ ...statChip(stat), on: stat.name === usual }));
      const statRow = pickOne(`stat ${one.move.name}`, msg('Roll with'), stats, { kept: true });
      return moveOption(one, who, {
        on,
        parts: [statRow, ...inputParts(who, one, terms), ...optionChips(who, one, world), oneOff()],
      });
    });
  const list = pickOne('move', msg('Moves'), [...actions, ...options], {
    list: !actions.length,
    needed: true,
    kept: true,
  });
  return form('attack move', rollBy(who), [list], { aimed: true });
}

function statChip({ name, amount }: { name: string; amount?: Amount }): CardOption {
  return { label: word(name), value: amount === undefined ? undefined : amountText(amount), adds: addsTerms(name) };
}

function statChips(who: Character, one: GameMove, rest: Partial<CardOption>): CardOption[] {
  // A skill that the sheet omits is only its stat, and would crowd the card.
  const isShown = ({ name }: { name: string }) => {
    const value = findNamed(one.game.values, name);
    return value?.kind !== 'skill' || writtenOn(who, value) || isListed(who, SKILLS, value);
  };
  // The party as a whole has no sheet, so its stats are offered without numbers.
  return offeredStats(who.path ? who : undefined, one)
    .filter(isShown)
    .map((stat) => ({ ...statChip(stat), ...rest }));
}

function optionChips(who: Character, { game, move }: GameMove, world: World): CardPart[] {
  // Some options are hidden: a save from a card has no damage to halve, and a status brings its own options.
  const own = move.options
    .filter(
      (option) =>
        !option.problem && !isForStatuses(game, option) && !(needsOf(move.rules).resists && option.rules.results),
    )
    .map(({ name, rules }) => ({ label: word(name), hint: word(rules.text ?? ''), adds: addsTerms(name) }));
  const extras = move.extras.flatMap((extra) => {
    const amount = writtenOn(who, extra)?.amount;
    return amount === undefined ? [] : { label: word(extra.name), value: String(amount), adds: addsTerms(extra.name) };
  });
  const options = [...own, ...extras, ...circumstanceToggles(who, world)];
  return options.length ? [toggles(`options ${move.name}`, msg('Options'), options)] : [];
}

/** A field for each input that has no value yet. An input that is dice offers the sheet's other dice. */
function inputParts(who: Character, { game, move }: GameMove, before: readonly Term[] = []): CardPart[] {
  const dice = sheetValues(who).filter(
    ({ name, amount }) =>
      typeof amount === 'string' &&
      !findNamed(game.values, name) &&
      !findNamed([...(move.rules.inputs ?? []), ...move.extras], name),
  );
  return (move.rules.inputs ?? []).flatMap((input): CardPart[] => {
    const { name, start, asks } = input;
    const id = `${name} ${move.name}`;
    if (!start && !asks && !writtenOn(who, input))
      return [{ kind: 'field', id, name: word(name), into: { of: 'who', term: name }, needed: true }];
    if (!takesDice(input)) return [];
    const typed = findNamed(before, name);
    const options: CardOption[] = [
      ...dice.map((one) => ({
        label: one.name,
        value: String(one.amount),
        adds: addsTerms(`${name} ${one.name}`),
        on: Boolean(findNamed(before, `${name} ${one.name}`)),
      })),
      ...(typed ? [{ label: printTerm(typed), adds: addsTerms(typed), on: true }] : []),
    ];
    return options.length ? [{ kind: 'options', id, name: word(name), pick: 'one', kept: true, options }] : [];
  });
}

/** In a fight, the foes to aim at. Outside a fight, the move asks for its target. */
function foeChips(who: Character, { move }: GameMove, { scene, campaign }: World): CardPart[] {
  const foes = needsOf(move.rules).aimed
    ? castOf(scene.ongoing, campaign).filter(({ role, name }) => role === 'foe' && name !== who.name)
    : [];
  const options = foes.slice(0, 20).map(({ name }) => ({ label: name, adds: { targets: [{ name }] } }));
  return options.length ? [pickOne(`foe ${move.name}`, msg('Against whom?'), options, { kept: true })] : [];
}
