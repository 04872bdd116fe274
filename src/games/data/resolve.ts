import { evaluate, type Shown } from '../../core/1-languages/dice/expression';
import { readNotation } from '../../core/1-languages/dice/notation';
import type { Roll } from '../../core/1-languages/dice/roll';
import { roundedDown } from '../../core/1-languages/formulas/compile';
import { nodesOf } from '../../core/1-languages/formulas/formula';
import { groupBy } from '../../core/1-languages/groups';
import { literal, word } from '../../core/1-languages/message';
import { oneLine, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { rolledLine, SAY } from '../../core/2-model/module/line';
import { callFor, type Recorder } from '../../core/2-model/module/verb';
import { AMOUNT, resultLine, thrownOf, UNWRITTEN } from '../../tools/dice/lines';
import { dealDamage, heal } from '../../tools/health/harm';
import { shiftMeter } from '../../tools/set/meter';
import { MoveAttempt, recordable, type NamedRoll } from './attempt';
import { meetsImmunity } from './damage';
import { needsOf, termText } from './game';
import type { DamagePart, Intent } from './intent';
import { changeBy } from './meters';
import { changeStatuses, endSustained, INFLUENCED, statusEdit, sustainerText } from './statuses';
import { useMeter } from './uses';
import { isDead } from './values';

/** Rolls the dice of a plan, and carries out what each result does. */
export class MoveResolver {
  /** Damage that several withstand or simply take is rolled once for them all. */
  private readonly rolledParts = new Map<string, DamagePart[]>();

  constructor(
    private readonly recorder: Recorder,
    private readonly isGroup: boolean,
  ) {}

  /** Spends an action's uses, and puts its own statuses on its user. */
  pay({ user, spends, own }: Intent): void {
    const { recorder } = this;
    for (const { name, count } of spends) shiftMeter(recorder, useMeter(recorder.now(user), name), -count);
    for (const { status, text } of own) {
      endSustained(recorder, user, status);
      statusEdit(text, user)(recorder);
    }
  }

  roll(attempt: MoveAttempt, intent: Intent): void {
    const { recorder } = this;
    const { who, foe, request } = attempt;
    const { game } = request.move;
    const shared = needsOf(request.rules).resists ? this.rolledOnce(attempt.damageOf(intent), intent) : undefined;
    for (const { who, status, term } of request.influences)
      recorder.note(INFLUENCED.of({ who, status, gives: termText(term) }));
    const shown: Shown = new Map();
    const rolled = (rolls: readonly NamedRoll[], why: string) =>
      rolls.map(({ roll, name }) => {
        // A target's dice are thrown by the other side, though they stand in the roller's line.
        const ofFoe = name === 'target' && foe && { player: foe.role === 'player', why: literal(foe.name) };
        return { roll, name, event: rolledLine(roll, recorder.dice, ofFoe || callFor(who, word(name ?? why)), shown) };
      });
    const dice = rolled(attempt.rolls, request.move.name);
    const result = attempt.results[evaluate(attempt.index, shown)];
    const outcome = {
      who: this.isGroup || intent.isForced ? who.name : undefined,
      total: evaluate(attempt.total, shown),
      target: attempt.target === undefined ? undefined : recordable(evaluate(attempt.target, shown)),
      result: result?.name,
      tone: result?.tone,
    };
    recorder.note(resultLine(dice, shown, outcome, attempt.extra, attempt.isUnjudged));
    if (result?.say) recorder.note(SAY.of({ text: oneLine(result.say) }));
    for (const { rule, name, whose, ...due } of attempt.consequences(
      result,
      () => shared ?? attempt.damageOf(intent),
    )) {
      const rolls = thrownOf(rolled(due.rolls, name), shown);
      const parts = [...groupBy(due.parts, ({ type }) => [type])].map(([type, own]) => ({
        name: type,
        value: sum(own.map(({ amount }) => roundedDown(recordable(evaluate(amount, shown))))),
      }));
      const isChange = rule.key === 'change';
      const amount = Math.max(isChange ? -Infinity : 0, sum(parts.map(({ value }) => value)));
      const isKept = whose && (!isChange || recorder.keepsValues(whose));
      if (rolls.length) recorder.note(AMOUNT.of({ who: outcome.who, name, amount, rolls }));
      else if (amount && !isKept) recorder.note(UNWRITTEN.of({ who: outcome.who, name, amount }));
      if (!isKept) continue;
      const from = whose.name !== who.name ? who : rule.key === 'takes' && intent.isForced ? intent.user : undefined;
      const isCritical = nodesOf(rule.tree).some((node) => 'call' in node && node.call === 'again');
      if (isChange) changeBy(recorder, whose, name, game, amount, from);
      else dealDamage(recorder, { victim: whose, parts, from, isCritical, game: game.name });
    }
    const bearer = result?.deals ? foe : result?.takes && result.tone === 'bad' ? who : undefined;
    if (bearer) this.giveStatuses(bearer, intent);
    if (result) changeStatuses(recorder, who, game, result);
  }

  /** An action with no move simply takes effect. */
  affect(victim: Character, intent: Intent): void {
    const { recorder } = this;
    const { user, damage = [], extras, heal: amount } = intent;
    const rolled = this.rolledOnce([...damage, ...extras], intent);
    const parts = rolled.map(({ type = '', amount }) => ({ name: type, value: Number(amount) }));
    if (parts.length) dealDamage(recorder, { victim, parts, from: victim.name === user.name ? undefined : user });
    if (amount !== undefined && !isDead(recorder.now(victim)))
      heal(recorder, victim, Number(this.rolledOnce([{ amount, source: 'healing' }], intent)[0]?.amount));
    this.giveStatuses(victim, intent);
  }

  private giveStatuses(victim: Character, { user, statuses, own: [own] }: Intent): void {
    for (const text of statuses)
      if (!meetsImmunity(this.recorder, victim, text))
        statusEdit(text, victim, own && sustainerText(user, own.status))(this.recorder);
  }

  private rolledOnce(parts: readonly DamagePart[], { user, isForced, move }: Intent): DamagePart[] {
    const isUsers = isForced || !move;
    const key = JSON.stringify([parts, isUsers && user.name]);
    const rollPart = (part: DamagePart) => {
      const [roll, shown]: [Roll, Shown] = [readNotation(String(part.amount)), new Map()];
      // The line names no roller, so Correct could not hand these dice back to a named roller.
      const call = { player: isUsers && user.role === 'player', why: word(part.source) };
      const event = rolledLine(roll, this.recorder.dice, call, shown);
      const [rolls, amount] = [thrownOf([{ roll, event }], shown), Math.max(0, roundedDown(recordable(event.total)))];
      if (rolls.length) this.recorder.note(AMOUNT.of({ rolls, name: part.source, amount }));
      return { ...part, amount };
    };
    const rolled = this.rolledParts.get(key) ?? parts.map(rollPart);
    this.rolledParts.set(key, rolled);
    return rolled;
  }
}
