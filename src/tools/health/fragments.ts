import { action, actorWith } from '../../core/2-model/prompts/action';
import { any, bare, maybe, one, phrase, sharing, unlikely, type Phrase } from '../../core/5-show/help/fragments';
import { groupOf, type Group, type Line } from '../../core/5-show/help/line';
import { doubted, each, mapped, meaning, type Match, type Matches } from '../../core/5-show/help/matches';
import { WORDS } from '../../core/5-show/help/word-forms';
import { amounts, amountSlots, changeOf, doneBy, forEach, isLoss } from '../set/fragments';
import { healthOf, isDown } from './sheet';

/** The people whom the line names. Of several foes with one name, those who are down are left out. */
export function fighters(line: Line): Matches<Group> {
  return line.group.map((match) => {
    const standing = match.value.characters.filter((who) => who.role === 'player' || !isDown(who));
    if (!standing.length) return { ...match, doubt: match.doubt + 0.15 };
    return standing.length < match.value.names.length ? { ...match, value: groupOf(standing) } : match;
  });
}

/** Whom the line names, where that must be a single person. */
export const fighter = (line: Line) =>
  each(mapped(fighters(line), ({ characters }) => (characters.length === 1 ? characters : [])));

export const SHOOTS = 'shoot, shot, snipe, fires, loose, ~стрел*';
export const ATTACKS = `${SHOOTS}, attack, atk, att, hit, strike, stab, swing, slashes, bite, smash, charge, punch, claw, whack, bash, club, maul, cleave, hack,
  chop, cut, slice, slam, smack, kick, jab, thrust, lunge, swipe, skewer, backstab, clobber, pummel, bonk, wallop, gore, pounce, lashes, engage, targets, throw, hurl, fling, smites, мета*,
  go* after, go* at, атак*, ~бьет, бьют, бить, удар*, ~руби*, ~куса*, укуси*, колет, режет, луп*, тычет, тыка*, пыря*, пырн*, замах*, напада*, мочит, вреза*, цели*`;

const KINDS = `fire, cold, acid, poison, lightning, thunder, necrotic, radiant, psychic, force, slashing, piercing, bludgeoning, falling,
  огонь, холод, кислота, яд, ядом, яда, молния, рубящий, колющий, дробящий, некрот*, электрич*, излучение, психич*`;

const HITS =
  'hit, deal, dealt, wound, hurt, damage, inflict, does, crush, land* on, fall* on, нанос*, нанес*, бьет, ранит, попал*, попада*';
const SUFFERS = `take, took, suffer, lose, lost, eats, burns, bleeds, injured, knock, shave,
  ~теря*, сним*, снять, ранен, огреба*, ловит, влеп*, отним*`;
const MENDS =
  'regain, restore, recover, cure, regen*, patch, mend, bandages, stitch, восстан*, реген*, перевяз*, ~лата*, верни';
const KILLS = 'kill, slay, slew, finishes, finishes off, убива*, убил*, добива*';
const FULL =
  'full, fully, max, completely, top* up, top* off, all hp, all health, полн*, максимум, фулл, все хп, все хиты, все здоровье';

/** Quick Roll's phrases for health: `skel 2 -3`, `oda takes d6 fire`, `oda hits wight for 5`, `oda heal 5`. */
export function healthFragments(line: Line): Phrase[] {
  const [named, single] = [fighters(line), fighter(line)];
  const who = one(named);
  const [health, damage, hits] = [line.rule(WORDS.health), line.rule(WORDS.damage), line.said(HITS)];
  const heals = [...line.rule(WORDS.heals), ...line.said(MENDS)];
  const doer = (does: Matches<unknown>) => line.touching(single, doubted(does, -0.02), (name) => name);
  const forAmount = line.after(line.said('for, на'), amounts(line));
  // In a line that names both a hero and a foe, any verb with an amount is read as damage.
  const isFight = new Set(single.filter(({ doubt }) => doubt < 0.5).map(({ value }) => value.role)).size > 1;
  const isWound = damage.length + hits.length > 0;
  // A name right before a verb such as `hits` deals the damage, and so is not the one who is hurt.
  const hurt = named.filter(
    ({ to }) => !line.is(to, /^(?:hits|deals|does|inflicts|wounds|hurts|нан[ое]с.*|бьет|ранит|попа[лд].*)$/),
  );
  // In `5 to the ogre`, the word after the amount says that it is damage.
  const leadsOn = ({ from }: Match<string>) =>
    amounts(line).some(({ to }) => to <= from) && !line.person.some((one) => one.from < from);
  const gets = line.world.scene.ongoing?.cast && !health.length ? doubted(line.said('получ*'), 0.1) : [];
  line.breaks.push(...hits);
  const causes = line
    .text(2)
    .filter(({ to }) => line.dice().length || (isWound && named.some(({ from }) => from >= to)));
  const falls = [
    ...line.rule('dead, dies, died, killed, slain, мертв, убит, умер*, умира*, погиб*'),
    ...line.said('down, kill, ko, повержен, убей, вне боя'),
  ];
  return [
    phrase(
      {
        who: one(hurt),
        from: maybe(
          line.after(line.said('from, by, от'), single),
          doer(hits),
          doer(forAmount.length ? [...line.said(ATTACKS), ...(isFight ? line.text(1) : [])] : []),
        ),
        said: any(damage, hits, gets, SUFFERS, line.said('to, on, off, по').filter(leadsOn)),
        filler: any(
          health,
          WORDS.more,
          'get, got, each, point, pts, off, from, crit, critical, получ*, единиц*, очк*, крит',
        ),
        amount: maybe(amounts(line), doubted(forAmount, -1)),
        kind: maybe(doubted(line.said(KINDS), 0.1), damage.length ? doubted(line.text(2), -0.1) : []),
        label: maybe(causes),
      },
      ({ who: { names, characters }, from, said, amount, kind = '', label }) => {
        // Dice beside an unknown word, such as a spell's name, may be a cure, so they count as damage only to foes.
        if (label && (!amount || !said.length || (!isWound && characters.some(({ role }) => role !== 'foe'))))
          return undefined;
        const { value, dice, signed } = amount ?? {};
        const isSaid = said.length > 0 || from !== undefined;
        if (signed ? !isLoss({ value, dice }) : amount ? !isSaid && !kind : !isSaid || kind) return undefined;
        const term = { name: kind, value: value && Math.abs(value), dice: dice?.replace(/^-/, '') };
        const targets = from ? [{ name: from.name }] : [];
        // The reading ranks below a game's own roll if it has no word or sign for damage, or has dice and an attacker.
        const doubt = !amount || !(isSaid || signed) ? 3 : dice && from ? 1 : 0;
        return unlikely(
          action('damage', { who: amount ? sharing(names, term) : sharing(names), targets, label }),
          doubt,
        );
      },
    ),
    phrase(
      {
        ...amountSlots(line),
        who,
        // A name after a comma is not a healer: in `tam prays, ruth heals 2`, Ruth is not healing Tam.
        healer: maybe(doer(heals).filter(({ from }) => !line.is(from - 1, /^,$/))),
        heals: maybe(heals),
        health: maybe(health),
        label: maybe(heals.length && line.dice().length ? doubted(line.text(2), 0.5) : []),
        back: maybe('back, up, обратно'),
      },
      ({ who: all, how, amount, healer, heals: word, health: isNamed, back, label }) => {
        const cures = healer ?? word;
        // With no word for health, only a bare number or one with `back` is healing: `ruth +2`, `ruth gets 2 back`.
        const isHealth =
          cures ?? isNamed ?? (back ? amount?.signed !== undefined || (how === 'gains' && back === 'back') : !how);
        const way = cures && how !== 'sets' ? 'gains' : (how ?? (isNamed && !back ? 'sets' : undefined));
        const term = amount && isHealth && way !== 'takes' && changeOf('health', way, amount);
        return term
          ? ((how ?? cures ?? amount.signed) ? unlikely : bare)(
              doneBy(healer, { ...forEach('set', all, term), label }),
              0.3,
            )
          : undefined;
      },
    ),
    phrase({ who, full: one(FULL), filler: any(heals, health, 'back, up, до, здоров*') }, ({ who: { characters } }) =>
      action('set', {
        who: characters.map((one) => actorWith(one.name, { name: 'health', value: healthOf(one).max })),
      }),
    ),
    phrase(
      {
        who: one(named.filter(({ to }) => !line.is(to, /^kills$/))),
        killer: one(meaning(falls, undefined), doer(line.said(KILLS))),
      },
      ({ who: all, killer }) => doneBy(killer, forEach('set', all, { name: 'down' })),
    ),
    phrase({ who, said: one('up, get* up, back up, wake* up, встает, очнул*') }, ({ who: all }) =>
      all.characters.every(isDown) ? forEach('set', all, { name: 'up' }) : undefined,
    ),
  ];
}
