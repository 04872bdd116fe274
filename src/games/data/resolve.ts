import { evaluate, type Shown } from '../../core/1-languages/dice/expression';
import { readNotation } from '../../core/1-languages/dice/notation';
import type { Expression } from '../../core/1-languages/dice/term';
import { roundedDown } from '../../core/1-languages/formulas/compile';
import { nodesOf } from '../../core/1-languages/formulas/formula';
import { groupBy } from '../../core/1-languages/groups';
import { literal, word } from '../../core/1-languages/message';
import { oneLine, sum } from '../../core/1-languages/text';
import type { Character } from '../../core/2-model/campaign/campaign';
import { rolledLine, SAY } from '../../core/2-model/module/line';
import { callFor, type Recorder } from '../../core/2-model/module/verb';
import { AMOUNT, resultLine, thrownOf, toneOfName, UNWRITTEN } from '../../tools/dice/lines';
import { dealDamage, heal } from '../../tools/health/harm';
import { MoveAttempt, recordable, type NamedRoll } from './attempt';
import { meetsImmunity } from './damage';
import { needsOf, type Rule } from './game';
import type { Intent } from './intent';
import { INFLUENCED } from './lines';
import { changeBy } from './meters';
import { changeStatuses, statusEdit } from './outcomes';
import { termText, type DamagePart } from './payload';
import { isDead } from './values';

/** Rolls the dice of a plan, and carries out what each result does. */
export class MoveResolver {
  /** Damage that several withstand or simply take is rolled once for them all. */
  private readonly rolledParts = new Map<string, DamagePart[]>();

  constructor(
    private readonly recorder: Recorder,
    private readonly isGroup: boolean,
  ) {}

  roll(attempt: MoveAttempt, intent: Intent): void {
    const { recorder } = this;
    const { who, request, opposition } = attempt;
    const shared = needsOf(request.rules).resists
      ? this.rolledOnce(attempt.damageOf(intent.payload), intent)
      : undefined;
    for (const { bearer, status, term } of request.influences)
      recorder.note(INFLUENCED.of({ who: bearer.name, status, gives: termText(term) }));
    const shown: Shown = new Map();
    const rolled = (rolls: readonly NamedRoll[], why: string) =>
      rolls.map(({ roll, name }) => {
        // A target's dice are thrown by the other side, though they stand in the roller's line.
        const foe = name === 'target' ? opposition.foe : undefined;
        const call = foe ? { player: foe.role === 'player', why: literal(foe.name) } : callFor(who, word(name ?? why));
        return { roll, name, event: rolledLine(roll, recorder.dice, call, shown) };
      });
    const wholeOf = (amount: Expression) => roundedDown(recordable(evaluate(amount, shown)));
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
    for (const { whose, name, amount, rolls } of attempt.changes(result)) {
      const thrown = thrownOf(rolled(rolls, name), shown);
      const change = { who: outcome.who, name, amount: wholeOf(amount) };
      const kept = whose && recorder.keepsValues(whose);
      if (thrown.length) recorder.note(AMOUNT.of({ ...change, rolls: thrown }));
      else if (change.amount && !kept) recorder.note(UNWRITTEN.of(change));
      if (kept) changeBy(recorder, whose, name, request.game, change.amount, whose.name === who.name ? undefined : who);
    }
    if (!result) return;
    const harm = (rule: Rule, victim: Character | undefined, from: Character | undefined) => {
      const planned = attempt.damageBy(rule, () => shared ?? attempt.damageOf(intent.payload));
      const thrown = thrownOf(
        planned.flatMap(({ rolls }) => rolled(rolls, 'damage')),
        shown,
      );
      const byType = groupBy(planned, ({ type }) => [type]);
      const parts = [...byType].map(([name, own]) => ({ name, value: sum(own.map(({ amount }) => wholeOf(amount))) }));
      const change = { who: outcome.who, name: 'damage', amount: Math.max(0, sum(parts.map(({ value }) => value))) };
      if (thrown.length) recorder.note(AMOUNT.of({ ...change, rolls: thrown }));
      else if (change.amount && !victim) recorder.note(UNWRITTEN.of(change));
      const isCritical = nodesOf(rule.tree).some((node) => 'call' in node && node.call === 'again');
      if (victim && parts.length) dealDamage(recorder, { victim, parts, from, isCritical, game: request.game.name });
    };
    if (result.deals) harm(result.deals, opposition.foe, who);
    if (result.takes) harm(result.takes, who, intent.isForced ? intent.user : undefined);
    const hasFailed = result.takes && (result.tone ?? toneOfName(result.name)) === 'bad';
    const bearer = result.deals ? opposition.foe : hasFailed ? who : undefined;
    if (bearer) this.giveStatuses(bearer, intent);
    changeStatuses(recorder, who, request.game, result);
  }

  /** An action with no move simply takes effect. */
  affect(victim: Character, intent: Intent): void {
    const { recorder } = this;
    const { damage = [], extras, heal: dice } = intent.payload;
    const parts = this.rolledOnce([...damage, ...extras], intent).map(({ type = '', amount }) => ({
      name: type,
      value: Number(amount),
    }));
    if (parts.length)
      dealDamage(recorder, { victim, parts, from: victim.name === intent.user.name ? undefined : intent.user });
    const [healed] =
      dice === undefined || isDead(recorder.now(victim))
        ? []
        : this.rolledOnce([{ amount: dice, source: 'healing' }], intent);
    if (healed) heal(recorder, victim, Number(healed.amount));
    this.giveStatuses(victim, intent);
  }

  private giveStatuses(victim: Character, { payload }: Intent): void {
    const { recorder } = this;
    for (const text of payload.statuses)
      if (!meetsImmunity(recorder, victim, text)) statusEdit(text, recorder.now(victim), recorder.world)(recorder);
  }

  private rolledOnce(parts: readonly DamagePart[], { user, isForced, found }: Intent): DamagePart[] {
    const isUsers = isForced || !found;
    const key = JSON.stringify([parts, isUsers && user.name]);
    const rolled =
      this.rolledParts.get(key) ??
      parts.map((part) => {
        const roll = readNotation(String(part.amount));
        const shown: Shown = new Map();
        // The line names no roller, so Correct could not hand these dice back to a named roller.
        const event = rolledLine(
          roll,
          this.recorder.dice,
          { player: isUsers && user.role === 'player', why: word(part.source) },
          shown,
        );
        const [rolls, amount] = [thrownOf([{ roll, event }], shown), Math.max(0, roundedDown(recordable(event.total)))];
        if (rolls.length) this.recorder.note(AMOUNT.of({ rolls, name: part.source, amount }));
        return { ...part, amount };
      });
    this.rolledParts.set(key, rolled);
    return rolled;
  }
}
