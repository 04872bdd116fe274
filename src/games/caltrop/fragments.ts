import type { Character } from '../../core/2-model/campaign/campaign';
import { setAction } from '../../core/2-model/cards/build';
import { action, actorWith, PARTY, wholeName, type Term } from '../../core/2-model/prompts/action';
import { choiceSteps } from '../../core/3-play/scene/threads';
import {
  any,
  bare,
  maybe,
  offered,
  one,
  phrase,
  sharing,
  some,
  unlikely,
  type Phrase,
} from '../../core/5-show/help/fragments';
import { asTerms, type Line } from '../../core/5-show/help/line';
import { doubted, mapped, meaning, placed, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { calledGuesses, calledTerm, CALLS_OUT } from '../../tools/dice/called';
import { ATTACKS, fighter, fighters, SHOOTS } from '../../tools/health/fragments';
import { isActive } from './ability';
import { likelyStats } from './fight';
import { statNames } from './options';
import { COAT } from './poison';
import { heroOf, statsOf } from './sheet';
import { usable } from './verbs/use';

const OTHER_NAMES: Record<string, string> = {
  Forceful: 'force, strength, str',
  Agile: 'agility, dexterity, dex, ловк*',
  Insightful: 'insight, проницат*',
  Charming: 'charm, charisma, харизма',
  Heal: `${WORDS.heals}, cure`,
  Enhance: 'buff, boost, усил*, бафф*',
  Coat: 'apothecary, oil, oil of noric, смаз*, масло, масл* норика, аптекар*',
  'Street Smart': 'streetwise, streetsmart, улич* смекал*, улич* хитр*, улич* чуть*, смекалка, знан* улиц',
  'Find The Path': 'pathfind*, find* path, find* a path, find* the way, ~иск* пут*, ищет путь, найти путь, наход* путь',
  'Turn Undead': 'turn* the undead, изгон* нежит*, изгна* нежит*, отпуг* нежит*',
  'Mage Armor': 'mage armour, маг* брон*, маг* доспех*, брон* маг*, доспех* маг*',
  'Elemental Bolt': 'firebolt, стихийн* стрел*, стихийн* снаряд*, стихийн* заряд*, огненн* стрел*, снаряд*',
  'Elemental Defense': 'elemental defence, elemental shield, стихийн* защит*, защит* стихи*',
};

const ELEMENTS =
  'fire, flame, ice, frost, cold, water, air, wind, earth, stone, lightning, огонь, огненн*, лед, ледян*, вода, молния';
const WEAPONS =
  'weapon, blade, dagger, knife, sword, axe, spear, arrow, оружие, клинок, кинжал, нож, меч, топор, копье';
const CREATES = 'conjure, summon, create, put, activate, blast, zap, launch, твори*, созда*, став*, ~пуска*';

/** Finds extra or fewer dice in a Quick Roll line: `two extra dice`, `a die less`, `+1d4`. */
function extraDice(line: Line, die: Matches<string>): Matches<Term> {
  const more = line.said(`${WORDS.more}, bonus, add, give, больше, plus, плюс, доп*, бонусн*, добав*, дай`);
  const less = line.said(
    'less, fewer, penalty, lose, drop, remove, take away, off, меньше, minus, минус, без, штрафн*, убери',
  );
  const signs = [...meaning(more, 1), ...meaning(less, -1)];
  const product = (a: Matches<number>, b: Matches<number>) => line.joined(a, b, (x, y) => x * y);
  const dice = [...meaning(die, 1), ...line.before(line.numbers, die)];
  const typed = mapped(line.like(/^[+-]\d?[dкд]4$/), (text) => parseInt(text.replace(/^.(?=\D)/, '$&1')));
  const counts = [...product([...signs, ...product(line.numbers, signs)], dice), ...product(dice, signs), ...typed];
  return mapped(counts, (value) => ({ name: '', value, signed: true }));
}

/** Finds the faces that a player calls out, and turns `rolled 4 1 4` into the term `rolled 414`. */
function calledFaces(line: Line): Matches<Term> {
  const face = line.like(/^[1-4]$/);
  const longer = (faces: Matches<string>): Matches<string> => {
    const more = line.touching(faces, face, (a, b) => a + b);
    return more.length ? [...more, ...longer(more)] : [];
  };
  return mapped(line.after(line.said(CALLS_OUT), longer(face)), (faces) => calledTerm(Number(faces)));
}

const bestStats = (who: Character) => statsOf(who).sort((a, b) => b.value - a.value);

/** Caltrop's Quick Roll phrases: `brand agile`, `brand skel 2`, `harran heal brand`, `brand level up agile`. */
export function caltropFragments(line: Line): Phrase[] {
  const { world, people } = line;
  const named = (names: string[]) => {
    const others = line.keyed(Object.fromEntries(names.map((name) => [name, OTHER_NAMES[name] ?? name])));
    line.breaks.push(...others);
    return [...line.names([...new Set(names)]), ...others];
  };
  const stat = named(statNames(world.campaign));
  const claimed = named(
    people.flatMap((who) => heroOf(who).abilities.flatMap((ability) => (isActive(ability) ? [] : ability.name))),
  );
  const die = line.rule('die, dice, d, куб*, кость, кости');
  const terms = {
    label: maybe(line.label),
    stats: any(asTerms(stat)),
    more: any(asTerms(claimed), line.bonus, calledGuesses(line), calledFaces(line), extraDice(line, die)),
    filler: any(line.signed.length ? die : [], WORDS.uses, 'plus, both, together, combined, плюс, вместе'),
  };
  const heroes = placed(line.person.filter(({ value }) => value.role !== 'foe'));
  const targets = placed([...fighters(line), ...line.after(line.versus, fighters(line))]);
  const foes = placed(fighter(line).filter(({ value }) => value.role === 'foe'));
  const poisons = line.has(WEAPONS) ? meaning(line.said('poisons, envenom, отравляет'), COAT) : [];
  const pool = line.rule('pool, пул');
  const choices = world.scene.choices.flatMap((open) =>
    choiceSteps(open, world).map(({ action: step }) => ({ step, by: open.choice.who })),
  );
  const choiceName = ({ step }: (typeof choices)[number]) => (step.who[0]?.terms ?? []).map(wholeName).join(' ');
  return [
    phrase(
      { who: some(placed(line.anyone)), ...terms, said: maybe(pool, 'check, test, проверка') },
      ({ who, stats, more, said, label }) => {
        const each = (own: Term[]) =>
          action('pool', { who: who.flatMap(({ name }) => sharing([name], ...own)), label: label?.text });
        const [only, other] = who.flatMap(({ characters }) => characters);
        if (other && who.some(({ characters, at }) => characters[0]?.role === 'foe' || (label && at > label.at)))
          return undefined;
        if (stats.length) return each([...stats, ...more]);
        // An action with no stat, as in `nix sneaks`, is listed once with each stat.
        if (label && !said && !line.unknown.length) return undefined;
        const offers = only && !other ? bestStats(only).map(({ name }) => offered(each([{ name }, ...more]))) : [];
        return more.length || (label && !said) ? offers : [bare(each([]), 2.5), ...offers];
      },
    ),
    phrase({ said: one(pool), size: one(line.numbers) }, ({ size }) => action('pool', { subject: String(size) })),
    phrase(
      { who: one(heroes), foe: maybe(targets), ...terms, said: maybe(ATTACKS), flags: any(line.flags('attack')) },
      ({ who, foe, stats: typed, more, said, flags, label }) => {
        const stats = !typed.length && said && line.has(SHOOTS) ? [{ name: 'Agile' }] : typed;
        const [opponent] = foe?.characters ?? [];
        const isAfter = (at: number) => at > who.at || line.said(ATTACKS).some(({ from }) => from < at);
        const isAimed =
          foe && isAfter(foe.at) && (said ?? (opponent?.role !== 'player' && !(label && label.at < foe.at)));
        if (foe ? !isAimed : !said || label) return undefined;
        const attack = (own: Term[]) =>
          action('attack', {
            who: [actorWith(who.name, ...own, ...more)],
            targets: sharing(foe?.names ?? []),
            flags,
            label: label?.text,
          });
        if (stats.length) return attack(stats);
        return [attack(likelyStats(world, who)), ...bestStats(who).map(({ name }) => offered(attack([{ name }])))];
      },
    ),
    // Foes never roll in Caltrop Core, so a foe's attack becomes a `damage:` whose amount the GM is asked for.
    phrase(
      { foe: one(foes), who: maybe(heroes), said: one(ATTACKS) },
      ({ foe, who }) =>
        foe.at < (who?.at ?? Infinity) &&
        action('damage', { who: who ? [{ name: who.name }] : [], targets: [{ name: foe.name }] }),
    ),
    phrase(
      {
        who: one(heroes),
        said: some('repair, mend, fix, replace, new, ~чин*, замен*, нов*'),
        armor: one('armor, armour, броня, доспех'),
      },
      ({ who }) => setAction(who, { name: 'armor intact' }),
    ),
    phrase(
      {
        who: one(heroes),
        name: one(named(people.flatMap((who) => usable(who).map(({ name }) => name))), poisons),
        weapon: maybe(poisons.length ? WEAPONS : []),
        on: any(targets),
        self: maybe('self, himself, herself, себя'),
        ...terms,
        element: maybe(ELEMENTS),
        said: any(CREATES, ATTACKS),
      },
      ({ who, name, on, self, stats, more, label, element }) =>
        usable(who).some((own) => own.name === name) &&
        unlikely(
          action('use', {
            who: [actorWith(who.name, name, ...stats, ...more)],
            targets: sharing([...on.flatMap(({ names }) => names), ...(self ? [who.name] : [])]),
            label: [element, label?.text].filter(Boolean).join(' ') || undefined,
          }),
          (on.some(({ at }) => at < who.at) ? 0.2 : 0) - (label?.at ?? 0) / 100,
        ),
    ),
    phrase(
      {
        choice: one(doubted(line.names(choices, choiceName, true), -0.3)),
        who: maybe(line.person),
        said: any('choose, pick, take, выбира*, выбор'),
      },
      ({ choice: { step, by }, who }) => (!who || who.name === by) && step,
    ),
    phrase(
      {
        who: maybe(line.anyone),
        said: one(line.rule('level, lvl, level up, levelup, уровень, новый уровень')),
        reward: maybe(stat, line.keyed({ health: WORDS.health })),
      },
      // Each hero picks their own reward, so `party` becomes a bare `level:`, which asks who goes first.
      ({ who: { name = PARTY } = {}, reward }) =>
        name === PARTY
          ? !reward && action('level')
          : action('level', { who: [reward ? actorWith(name, reward) : { name }] }),
    ),
  ];
}
