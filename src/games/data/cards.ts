import { cached } from '../../core/1-languages/cached';
import { msg, word } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import { signed } from '../../core/1-languages/text';
import type { Item } from '../../core/1-languages/yaml/tree';
import { extra, type Character } from '../../core/2-model/campaign/campaign';
import { gamesIn } from '../../core/2-model/campaign/game';
import { addsTerms, chips, form, oneOff, pickOne, required, row, toggles, words } from '../../core/2-model/cards/build';
import type { Button, CardForm, CardOption, CardPart } from '../../core/2-model/cards/parts';
import { given } from '../../core/2-model/module/verb';
import type { Cards, PlayerCards } from '../../core/2-model/module/views';
import type { World } from '../../core/2-model/module/world';
import { PARTY, type Term } from '../../core/2-model/prompts/action';
import { printTerm } from '../../core/2-model/prompts/print';
import { castOf } from '../../core/3-play/scene/cast';
import { sheetValues } from '../../core/3-play/scene/values';
import { circumstanceToggles } from '../../core/5-show/dashboard/circumstances';
import { openCombat } from '../../tools/combat/rules';
import { isDown } from '../../tools/health/sheet';
import { meterPart } from '../../tools/set/meter';
import { blockEntries } from './blocks';
import { gamesOf } from './files';
import { findNamed, includesName, isHealth, needsOf, takesDice, type DataGame, type Move, type Named } from './game';
import { intentsOf, isAttack, type Intent, type SheetAction } from './intent';
import { changeable, metersOf, useMeter, usesOf } from './meters';
import { fullName, isAimed, isForTheDown, moveAction, movesOf, openMoves } from './moves';
import {
  amountText,
  attackActions,
  attackStats,
  isArmedFor,
  lastAttack,
  likelyTargets,
  offeredStats,
  sideOf,
  usualStat,
} from './offers';
import { isForStatuses } from './statuses';
import { holdsFor, isDead, shownValue } from './values';
import { isListed, SKILLS, statAmount, writtenOn } from './written';

/** A hero's stats, meters, actions and moves on the dashboard, and the attacks of everyone in a fight. */

export const GAME_CARDS: Cards = {
  hero(who, world) {
    const hasAttacks = intentsOf(who).some(isAttack);
    const moves = movesFor(who).filter((move) => !hasAttacks || !isAimed(move) || isArmedFor(who, move));
    return {
      rolls: [...actionButtons(who, world), ...(moves.length ? [moveForm(who, moves, world)] : [])],
      state: meterParts(who, world),
      more: [...useParts(who), ...valueParts(who)],
    };
  },
  scores: (who) =>
    gamesOf(who.setting).flatMap((game) =>
      game.stats.flatMap((stat) => {
        const written = writtenOn(who, stat);
        if (!written) return [];
        const [text = '', amount, key = ''] = [written.item.text, statAmount(who, game, written), written.path[0]];
        const isScore = typeof amount === 'number' && /^\d+$/.test(text) && amount !== Number(text);
        return { name: word(stat.name), text: isScore ? `${text} (${signed(amount)})` : text, key };
      }),
    ),
  starts(world) {
    const { party, setting } = world.campaign;
    const moves = movesOf(setting).filter((move) => !move.problem && !move.while && !isAimed(move));
    if (party.length < 2 || !moves.length) return [];
    return [{ label: msg('Party move…'), primary: true, opens: [moveForm(extra(PARTY, setting), moves, world)] }];
  },
  fighter(who, world) {
    const attacks = isDown(who) ? [] : movesFor(who).filter(isAimed);
    const rolls = attacks.length ? [attackForm(who, attacks, world)] : [];
    // A hero gets only rolls here, since the rest of their row in a fight comes from their own card.
    if (who.role === 'player') return { rolls };
    return { rolls: [...rolls, ...actionButtons(who, world)], state: meterParts(who, world), more: useParts(who) };
  },
};

export const PLAYER_GAME_CARDS: PlayerCards = { hero: (who, world) => ({ state: meterParts(who, world, false) }) };

/** The games to draw on someone's card. If the sheet fits one game, games whose stats it wholly lacks are left out. */
const gamesOn = cached((who: Character): DataGame[] => {
  const all = gamesOf(who.setting);
  const shows = ({ stats, skills, moves }: DataGame) =>
    [...stats, ...skills, ...moves.flatMap(({ inputs = [] }) => inputs)].some((one) => writtenOn(who, one)) ||
    intentsOf(who).some(({ move }) => move && moves.includes(move));
  const hasGame = all.some(shows) || gamesIn(who.setting).some((game) => game.isNamed && game.isSeenIn?.(who));
  return all.filter((game) => !hasGame || !game.stats.length || shows(game));
});

/** The moves on someone's card. The downed get the game's moves for that state, or else all moves but attacks. */
function movesFor(who: Character): Move[] {
  const open = openMoves(who).filter(({ game }) => gamesOn(who).includes(game));
  if (!isDown(who)) return open;
  const hasOwn = movesOf(who.setting).some((move) => !move.problem && !move.after && isForTheDown(move));
  return open.filter((move) => (hasOwn ? isForTheDown(move) : !isAimed(move)));
}

const valueParts = cached((who: Character): CardPart[] => {
  const shown = (kind: 'stats' | 'derived') =>
    gamesOn(who).flatMap((game) =>
      game[kind].flatMap((value) => {
        // A value whose default is just another value, as initiative's is dex, is left out unless the sheet states it.
        const isEcho = findNamed(game.values, value.start?.text ?? '') && !writtenOn(who, value);
        const amount = isEcho ? undefined : shownValue(who, value);
        return amount === undefined ? [] : words(String(amount), undefined, { lead: word(value.name) });
      }),
    );
  return [{ kind: 'group', layout: 'scores', parts: shown('stats') }, row(...shown('derived'))];
});

/** Someone's meters, except health, which has its own tool. Anyone but a hero shows only those on their sheet. */
function meterParts(who: Character, world: World, isLive = true): CardPart[] {
  return metersOf(who.setting).flatMap((meter) => {
    const { game, name } = meter;
    const isTheirs =
      who.role === 'player'
        ? gamesOn(who).includes(game) || writtenOn(who, meter)
        : name !== game.spoils && writtenOn(who, meter);
    if (isHealth(name) || !isTheirs || !holdsFor(who, game, meter.while)) return [];
    return unlessRefused(() => meterPart(changeable(world, who, name, game), isLive)) ?? [];
  });
}

function useParts(who: Character): CardPart[] {
  return usesOf(who).flatMap(({ name }) => unlessRefused(() => meterPart(useMeter(who, name))) ?? []);
}

const chipOf = ({ name, item }: SheetAction) => ({ label: name, hint: item.text });
const buttonOf = (who: Character, own: SheetAction): Button => ({ ...chipOf(own), action: moveAction(who, own.name) });

export function entryButtons(who: Character, entry: Item): Button[] {
  return blockEntries(who).flatMap(({ item, actions }) =>
    item === entry ? actions.map((one) => buttonOf(who, one)) : [],
  );
}

const MOST_TARGETS = 24;

const targetChips = (people: readonly Character[]) =>
  people.slice(0, MOST_TARGETS).map(({ name }) => ({ label: name, adds: { targets: [{ name }] } }));

/** Buttons for a sheet's actions. In a fight, one with targets opens a list, and attacks go to `attackForm`. */
function actionButtons(who: Character, world: World): CardPart[] {
  const intents = isDown(who) ? [] : intentsOf(who).filter((one) => !openCombat(world) || !isAttack(one));
  const button = (intent: Intent): Button => {
    const [own, side] = [given(intent.action), sideOf(intent)];
    if (!side || !world.scene.ongoing) return buttonOf(who, own);
    const people = likelyTargets(who, world, side, true).filter(
      (one) => !(one.role === 'player' ? isDead : isDown)(one),
    );
    const list = toggles('targets', msg('On whom?'), targetChips(people));
    const opened = form(`action ${own.name}`, moveAction(who, own.name), [list], { submit: msg('Roll') });
    return { ...chipOf(own), opens: [opened] };
  };
  return chips(intents.map(button));
}

function moveOption(who: Character, move: Move, rest: Partial<CardOption>): CardOption {
  return { label: word(move.name), hint: word(move.text ?? ''), adds: addsTerms(fullName(move, who.setting)), ...rest };
}

function statChip(stat: Named, rest: Partial<CardOption>): CardOption {
  return { label: word(stat.name), value: amountText(stat), adds: addsTerms(stat.name), ...rest };
}

const TARGET = { kind: 'field', name: msg('Target'), into: { number: 'against' }, kept: true } as const;

/** The form for a move: pick the move, then click a stat to play it. Optional parts stand between the two. */
function moveForm(who: Character, moves: readonly Move[], world: World): CardForm {
  const options = moves.map((move) => {
    const needs = needsOf(move);
    // The party as a whole has no sheet, so its stats are offered without numbers.
    const stats = (needs.stat ? offeredStats(who.path ? who : undefined, move) : [])
      // A skill that the sheet omits is left out, since it equals its stat and would crowd the card.
      .filter((one) => one.kind !== 'skill' || writtenOn(who, one) || isListed(who, SKILLS, one))
      .map((stat) => statChip(stat, { plays: true }));
    const details = [...optionChips(who, move, world), ...inputParts(who, move), ...foeChips(who, move, world)];
    if (!stats.length && !details.length && !needs.target && !includesName(needs.inDice, 'bonus'))
      return moveOption(who, move, { plays: true });
    const target = { ...TARGET, id: `target ${move.name}`, placeholder: /^\d+$/.exec(move.target?.text ?? '')?.[0] };
    const numbers = row(...(needs.target && !needs.foeOrNumber ? [target] : []), oneOff());
    const last = pickOne(
      `stat ${move.name}`,
      msg('Roll with'),
      stats.length ? stats : [{ label: msg('Roll'), plays: true }],
    );
    return moveOption(who, move, { parts: [...details, numbers, last] });
  });
  return form('move', moveAction(who), [pickOne('move', msg('Moves'), options)]);
}

/** An attack form that is filled in with the last attack's stat and weapon, so that one click on a foe plays it. */
function attackForm(who: Character, attacks: readonly Move[], world: World): CardForm {
  const { all, ready = all[0] } = attackActions(who, world);
  const actions = all.map((intent) => {
    const [own, parts] = [given(intent.action), [...optionChips(who, given(intent.move), world), oneOff()]];
    return { ...chipOf(own), adds: addsTerms(own.name), on: intent === ready, parts };
  });
  const moves = attacks
    .filter((move) => !all.length || isArmedFor(who, move))
    .map((move) => {
      const [before, usual] = [lastAttack(who, world), usualStat(who, move, world)];
      const on = !ready && move === (before?.move ?? attacks[0]);
      const stats = attackStats(who, move).map((stat) => statChip(stat, { on: stat.name === usual }));
      const statRow = pickOne(`stat ${move.name}`, msg('Roll with'), stats, { kept: true });
      const inputs = inputParts(who, move, on ? before?.terms : []);
      return moveOption(who, move, { on, parts: [statRow, ...inputs, ...optionChips(who, move, world), oneOff()] });
    });
  const list = pickOne('move', msg('Moves'), [...actions, ...moves], { list: !all.length, needed: true, kept: true });
  return form('attack move', moveAction(who), [list], { aimed: true });
}

/** A move's options for a card, less those that a status brings and those that change a save's results. */
const ownOptions = cached((move: Move): CardOption[] =>
  move.options
    .filter((one) => !one.problem && !isForStatuses(move.game, one) && !(needsOf(move).resists && one.results))
    .map(({ name, text = '' }) => ({ label: word(name), hint: word(text), adds: addsTerms(name) })),
);

function optionChips(who: Character, move: Move, world: World): CardPart[] {
  const extras = move.extras.flatMap((extra) => {
    const amount = writtenOn(who, extra)?.amount;
    return amount === undefined ? [] : { label: word(extra.name), value: String(amount), adds: addsTerms(extra.name) };
  });
  const options = [...ownOptions(move), ...extras, ...circumstanceToggles(who, world)];
  return options.length ? [toggles(`options ${move.name}`, msg('Options'), options)] : [];
}

/** A field for each input that has no value yet. An input that is dice offers the sheet's other dice. */
function inputParts(who: Character, move: Move, before: readonly Term[] = []): CardPart[] {
  const { game, extras, inputs = [] } = move;
  return inputs.flatMap((input): CardPart[] => {
    const { name, start, asks } = input;
    const id = `${name} ${move.name}`;
    if (!start && !asks && !writtenOn(who, input)) return [required(id, word(name), { of: 'who', term: name })];
    if (!takesDice(input)) return [];
    const others = sheetValues(who).flatMap(({ name: label, amount: value }) => {
      if (typeof value !== 'string' || findNamed<Named>([...game.values, ...inputs, ...extras], label)) return [];
      return { label, value, adds: addsTerms(`${name} ${label}`), on: Boolean(findNamed(before, `${name} ${label}`)) };
    });
    const typed = findNamed(before, name);
    const options = [...others, ...(typed ? [{ label: printTerm(typed), adds: addsTerms(typed), on: true }] : [])];
    return options.length ? [pickOne(id, word(name), options, { kept: true })] : [];
  });
}

/** In a fight, the foes to aim at. Outside a fight, the move asks for its target. */
function foeChips(who: Character, move: Move, { scene, campaign }: World): CardPart[] {
  const cast = isAimed(move) ? castOf(scene.ongoing, campaign) : [];
  const foes = cast.filter(({ role, name }) => role === 'foe' && name !== who.name);
  return foes.length ? [pickOne(`foe ${move.name}`, msg('Against whom?'), targetChips(foes), { kept: true })] : [];
}
