import { cached } from '../../core/1-languages/cached';
import type { Character } from '../../core/2-model/campaign/campaign';
import { action, actorWith, termNamed, type Term } from '../../core/2-model/prompts/action';
import { sheetValues } from '../../core/3-play/scene/values';
import { any, maybe, offered, one, phrase, sharing, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import { asTerms, type Line } from '../../core/5-show/help/line';
import { doubted, mapped, placed, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { calledGuesses, calledTerm, isCalled } from '../../tools/dice/called';
import type { RollAction } from '../../tools/dice/form';
import { ATTACKS, fighter, fighters } from '../../tools/health/fragments';
import { gamesOf } from './files';
import { findNamed, isHealth, namesOf, needsOf, takesDice, type Move, type Named } from './game';
import { intentsOf, isAttack, type Intent } from './intent';
import { usesOf } from './meters';
import { fullName, isAimed, isForNobody, movesOf } from './moves';
import { attackActions, isArmedFor, offeredStats, usualStat } from './offers';
import { keepsOwnNumbers } from './written';

/** Quick Roll's phrases for moves: `oda face edge`, `all wis save 13`, `oda ghoul 2 adv`. */
export function moveGuesses(line: Line): Phrase[] {
  const moves = movesOf(line.world.campaign.setting).filter(({ problem }) => !problem);
  const firstAimed = moves.find(isAimed);
  return [
    ...moves.map((move, place) => movePhrase(line, move, place, move === firstAimed)),
    ...moves.filter(isForNobody).map((move) => nobodysPhrase(line, move)),
  ];
}

/** The phrase for a move that nobody rolls, such as `oracle likely` or `fortune +2`. */
function nobodysPhrase(line: Line, move: Move): Phrase {
  const slots = { said: one(line.names([move], namesOf)), terms: any<Term>(ruleTerms(line, move), line.bonus) };
  return phrase(slots, ({ terms }) =>
    action('roll', { who: [actorWith('', fullName(move, line.world.campaign.setting), ...terms)] }),
  );
}

/** The phrases that set a meter which soaks up damage, or an asked-for value: `oda temp hp 5`, `oda ac 16`. */
export function soakGuesses(line: Line): Phrase[] {
  const soaking = gamesOf(line.world.campaign.setting).flatMap(({ damage, values }) => [
    ...(damage?.meters ?? [])
      .flatMap(({ name }) => findNamed(values, name) ?? [])
      .filter(({ name, kind, max }) => kind === 'meter' && !max && !isHealth(name)),
    ...values.filter(({ name, asks }) => asks && name !== 'dc'),
  ]);
  const slots = {
    who: one(fighters(line)),
    meter: one(line.names(soaking, namesOf).filter(({ from }) => !line.is(from, /^(?:hp|hit|health|хит)/))),
    value: one(line.numbers),
    said: maybe('gain, get, give, add, получ*, дай'),
  };
  return [
    phrase(slots, ({ who, meter: { name }, value }) =>
      action('set', { who: who.names.map((whose) => actorWith(whose, { name, value })) }),
    ),
  ];
}

/** The phrases for a sheet's actions: `oda longsword wolf 2`, or just `wolf oda` for the wolf's usual attack. */
export function actionGuesses(line: Line): Phrase[] {
  return line.people
    .slice(0, MOST_ACTING)
    .flatMap((user) => intentsOf(user).map((intent) => actionPhrase(line, intent)));
}

const MOST_ACTING = 12;

function actionPhrase(line: Line, intent: Intent): Phrase {
  const { user, action: own = { name: '' }, move } = intent;
  const attacks = isAttack(intent) ? attackActions(user, line.world) : undefined;
  const users = fighters(line).filter(({ value }) => value.characters[0] === user);
  const spends = line.after(line.said('spends, spend, with, at, тратит'), line.names(usesOf(user), namesOf));
  return phrase(
    {
      who: one(placed(users)),
      said: maybe(line.names([own], shortNames, true)),
      verb: any(WORDS.uses, attacks ? line.said(ATTACKS) : []),
      terms: any<Term>(
        move ? ruleTerms(line, move) : [],
        move ? mapped(line.signed, (value) => ({ name: '', value, signed: true })) : [],
        mapped(spends, ({ name }) => termNamed(`spends ${name}`)),
      ),
      against: maybe(move && needsOf(move).target && !intent.isForced ? line.target : []),
      foes: any(placed(fighters(line)), placed(line.after(line.versus, fighters(line)))),
    },
    ({ who, said, terms, against, foes }) => {
      if (foes.some(({ at }) => against !== undefined || who.at > at)) return undefined;
      if (intent.isHarmful && foes.some(({ characters }) => characters.includes(user))) return undefined;
      const [rollers, targets] = [
        sharing(who.names, { name: own.name }, ...terms),
        foes.flatMap(({ names }) => sharing(names)),
      ];
      const roll = action<RollAction>('roll', { who: rollers, targets, against });
      // “Bite” alone means the attack, so the save that is named after it is ranked lower.
      if (said) return unlikely(roll, intent.isForced ? -0.15 : -0.2);
      const [foe, another] = foes.flatMap(({ characters }) => characters);
      if (!attacks || !move || !foe || another || foe.role === user.role) return undefined;
      if (attacks.ready === intent) return unlikely(roll, isArmedFor(user, move) && attacks.all.length === 1 ? 1 : 0.6);
      return offered(roll);
    },
  );
}

/** The names that an action may be typed as: `sword` for a longsword, and `missile` for Magic Missile. */
function shortNames({ name }: { readonly name: string }): string[] {
  const short = name.replace(/^(?:long|short|great|battle|war)(?=...)/i, '');
  return [name, short, ...name.split(' ').filter((word) => word.length > 3)];
}

/** The dice in a line that may be damage. A d20 is left out, since it is the roll itself. */
const besidesD20 = (line: Line) => line.dice().filter(({ value }) => !/^1?[dкд]20/.test(value));

/** A move's options and inputs, and its extra damage: `adv`, `crit 19`, `sneak` and `smite 2d8`. */
function ruleTerms(line: Line, move: Move): Matches<Term> {
  const inputs = line.names(move.inputs ?? [], namesOf);
  const extras = line.names(move.extras, namesOf, true);
  const harm = needsOf(move).resists ? besidesD20(line) : [];
  const types = harm.length ? line.names(move.game.damage?.types ?? [], namesOf, true) : [];
  const typed = [...harm, ...line.joined(harm, types, (dice, { name }) => `${dice} ${name}`)];
  const dice = [...line.dice(), ...line.dice('+')];
  const rolled = line.names<Named>([...(move.inputs ?? []), ...move.extras], namesOf, true);
  const wounds = [...doubted(typed, 0.1), ...line.beside(line.said(WORDS.damage), typed)];
  return [
    ...asTerms([...line.names(move.options, namesOf), ...doubted(extras, 0.3)]),
    ...calledGuesses(line),
    ...mapped(line.after(line.said('nat, natural'), line.numbers), (value) => ({ name: 'natural', value })),
    ...line.joined(inputs, [...line.numbers, ...line.signed], ({ name }, value) => ({ name, value })),
    ...line.joined(rolled, dice, ({ name }, dice) => ({ name, dice })),
    ...line.joined(dice, extras, (dice, { name }) => ({ name, dice })),
    ...mapped(wounds, (dice) => ({ name: 'damage', dice })),
  ];
}

/** What a player with their own dice calls out: `18 to hit`, `with 18 for 5`, and the 8 of `death save 8`. */
function calledOut(line: Line, move: Move): Matches<Term> {
  const { numbers } = line;
  if (!isAimed(move)) return needsOf(move).target ? [] : mapped(numbers, calledTerm);
  const totals = [
    ...(line.has('attack, atk, атак*') ? numbers : []),
    ...line.after(line.said('with'), numbers),
    ...line.before(numbers, line.said('to hit, на попадание')),
  ];
  const dealt = [...line.after(line.said('for, на'), numbers), ...line.beside(line.said(WORDS.damage), numbers)];
  return [...mapped(totals, calledTerm), ...mapped(dealt, (value) => ({ name: 'damage', value }))];
}

/** Cached, since every key press asks for the same stats many times. */
const statsFor = cached((who: Character) => cached((move: Move) => offeredStats(who, move)));

/** The phrase for a move, which a stat or a foe alone can imply. A move with an earlier `place` is likelier. */
function movePhrase(line: Line, move: Move, place: number, isUsualAttack: boolean): Phrase {
  const { world, people } = line;
  const needs = needsOf(move);
  const stats = new Map(
    [...offeredStats(undefined, move), ...people.slice(0, MOST_ACTING).flatMap((who) => statsFor(who)(move))].map(
      (stat) => [stat.name, stat],
    ),
  );
  const named = needs.stat ? line.names([...stats.values()], namesOf, !people.length) : [];
  const weapon = move.inputs?.find(takesDice)?.name;
  // In `oda bow ghoul`, the move's input gets the dice that Oda's sheet keeps under `bow`.
  const kept = people
    .flatMap(sheetValues)
    .filter(({ name, amount }) => typeof amount === 'string' && name !== weapon && !findNamed(move.extras, name));
  const weapons = weapon ? line.names([...new Map(kept.map((one) => [one.name, one])).values()], shortNames, true) : [];
  const dice = needs.resists ? [] : besidesD20(line);
  const foes = needs.aimed ? fighter(line) : [];
  const aimedAt = doubted(line.after([...line.versus, ...line.said('on')], foes), -0.02);
  return phrase(
    {
      who: maybe(placed(fighters(line))),
      said: any<unknown>(line.names([move], namesOf, Boolean(move.after)), isUsualAttack ? ATTACKS : []),
      filler: any(
        'need, must, use, должен, нужен',
        needs.aimed ? 'arrow, opportunity, again, back, стрела, снова' : [],
      ),
      stats: any(asTerms([...named, ...doubted(line.after(line.versus, named), 0.1)])),
      terms: any<Term>(
        ruleTerms(line, move),
        mapped(weapons, ({ name }) => ({ name: `${weapon ?? ''} ${name}` })),
        mapped(dice, (dice) => ({ name: weapon ?? '', dice })),
        mapped(line.dice('+'), (dice) => ({ name: '', dice })),
        people.some((who) => keepsOwnNumbers(who, move.game)) ? calledOut(line, move) : [],
        line.bonus,
        line.joined(line.dice('+'), doubted(line.text(1), -1), (dice, name) => ({ name, dice })),
      ),
      against: maybe(needs.target ? line.target : []),
      foe: maybe([...placed(foes), ...mapped(aimedAt, (foe) => ({ ...foe, at: Infinity }))]),
      label: maybe(line.text(), line.after(line.versus, line.text())),
    },
    ({ who, said: [said], stats: own, terms, against, foe, label }) => {
      const [first, another] = who?.characters ?? [];
      const isFriendly = !said && foe?.role === first?.role;
      if (foe && (!who || against !== undefined || isFriendly || who.at > foe.at)) return undefined;
      // A line with a word such as `dc` is surely a roll. Who rolls is asked, and with no stat each one is listed.
      const isRoll = against !== undefined && needs.stat && line.has(WORDS.difficulty);
      if (!who && !(isRoll && (own.length || label))) return undefined;
      // A line with damage but no total to hit means damage that was dealt, and not a roll of this move.
      if (terms.some(({ name, value }) => name === 'damage' && value !== undefined) && !terms.some(isCalled))
        return undefined;
      if (!said && !foe && (!(own.length || isRoll) || needs.aimed)) return undefined;
      // A reading with a label is dropped where the label could be an unknown stat, or say what some dice are for.
      if (label && (!(own.length || isRoll || (said && foe && terms.length)) || line.dice().length)) return undefined;
      // Someone who attacks only with their sheet's actions is not offered the bare move, which would ask for a weapon.
      const isUnarmed = !own.length && !terms.some(({ name }) => name.startsWith(weapon ?? ''));
      if (first && foe && isUnarmed && attackActions(first, world).all.length && !isArmedFor(first, move))
        return undefined;
      const usual = first && foe && !own.length && !another ? usualStat(first, move, world) : undefined;
      const targets = foe ? [{ name: foe.name }] : [];
      const roll = (...used: Term[]) => {
        const all = [{ name: fullName(move, world.campaign.setting) }, ...used, ...terms];
        return action<RollAction>('roll', { who: sharing(who?.names ?? [''], ...all), targets, against, label });
      };
      if (isRoll && !own.length && (label ?? !said)) return [...stats.keys()].map((name) => offered(roll({ name })));
      return unlikely(
        roll(...(usual ? [{ name: usual }] : own)),
        (said ? 0 : 0.7 + place / 100) + (needs.aimed && !foe ? 0.3 : 0),
      );
    },
  );
}
