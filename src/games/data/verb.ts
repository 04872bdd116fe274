import { dicePieces, isDiceTerm, type DicePiece } from '../../core/1-languages/formulas/dice-text';
import { groupBy } from '../../core/1-languages/groups';
import { msg, word, type Message } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { unlessRefused } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { isCast, namesText } from '../../core/2-model/cards/phrases';
import { SUM } from '../../core/2-model/module/line';
import { verbStory, type Story } from '../../core/2-model/module/story';
import type { Verb } from '../../core/2-model/module/verb';
import type { World } from '../../core/2-model/module/world';
import { actorWith, type Action } from '../../core/2-model/prompts/action';
import { isChange } from '../../core/2-model/records/change';
import type { Entry, Event } from '../../core/2-model/records/event';
import { findCharacter, isParty } from '../../core/3-play/scene/cast';
import { findValue } from '../../core/3-play/scene/values';
import { eventText } from '../../core/5-show/wording/records';
import { sideBySide, together } from '../../core/5-show/wording/sentence';
import { isCalled } from '../../tools/dice/called';
import { opensWithDice, ROLL_FORM, withSharedTerms, type RollAction } from '../../tools/dice/form';
import { askingForValues } from '../../tools/dice/missing';
import { diceTextOf, rollTitle, rollVerb } from '../../tools/dice/roll';
import { diceLead, resultsIn } from '../../tools/dice/story';
import { EFFECT_FIELD } from '../../tools/effects/sheet';
import { DEFENCE, DOWN, HIT } from '../../tools/health/lines';
import { isHealth } from './game';
import { subjectSuggestions, termSuggestions } from './help';
import { actionIn } from './intent';
import { metersOf, USE_FIELD } from './meters';
import { apart, findMove, movesNamed, movesOf } from './moves';
import { planMove } from './plan';
import { moveQuestion } from './questions';
import { numberFor } from './values';

/** `roll: Oda (Face Danger, edge)`: the one verb for every game's moves. */
export const moveVerb: Verb<RollAction> = {
  word: 'roll',
  takes: (action) =>
    action.subject === undefined
      ? action.who.length > 0 && (!opensWithDice(action) || AFTER_GAME.test(firstTerm(action)?.dice ?? ''))
      : /^\p{L}[^\d%(]*$/u.test(action.subject) && !dicePieces(action.subject, true).some(isDiceTerm),
  form: ROLL_FORM,
  about: msg('a move'),
  commands: [{ name: 'rollMove', title: msg('Roll Move…'), start: { who: [{ name: '', terms: [] }] } }],
  isOffered: ({ setting }) => movesOf(setting).length > 0,
  title(action) {
    const first = firstTerm(action);
    const name = action.subject ?? (first?.name || first?.dice);
    return rollTitle(action, name ? word(name) : msg('Roll a move'));
  },
  isWhole: (events) => events.length > 0,
  joinsOngoing: true,
  tell: tellEach,
  ask(typed, world) {
    const action = asMove(typed, world);
    if (!action) return rollVerb.ask?.(typed, world);
    const question = askingForValues(world, () => moveQuestion(action, world));
    return question && (action === typed ? question : { ...question, start: () => action });
  },
  plan(typed, world) {
    const action = asMove(typed, world);
    return action ? askingForValues(world, () => planMove(action, world)) : rollVerb.plan(typed, world);
  },
  suggest: { subject: subjectSuggestions, terms: termSuggestions },
};

/** Matches a move after its game's name, so that `d20/Attack` is read as a division only if no such move exists. */
const AFTER_GAME = /^\w+\s*\/\s*\p{L}{2}\D*$/u;

const firstTerm = ({ who }: Action) => withSharedTerms(who)[0]?.terms?.[0];

/** Reads `roll: Oda` and `roll: Face Danger` as unfinished moves. Gives nothing for plain dice, as in `Oda (sword + 1)`. */
function asMove(action: RollAction, world: World): RollAction | undefined {
  const { setting, party } = world.campaign;
  const someone = (name: string) => (isParty(world.campaign, name) ? party[0] : findCharacter(world, name));
  const { subject, ...rest } = action;
  if (subject !== undefined) {
    if (movesNamed(setting, subject).length) return { ...rest, who: [actorWith('', subject)] };
    return movesOf(setting).length && someone(subject) ? { ...rest, who: [{ name: subject }] } : undefined;
  }
  const [{ name = '', terms = [] } = {}] = withSharedTerms(action.who);
  if (!terms.length) return action;
  const who = someone(name);
  if (actionIn(who, terms) ?? findMove(setting, apart(setting, terms)).move) return action;
  const isDice = (piece: DicePiece) =>
    typeof piece === 'object' &&
    (isDiceTerm(piece) || (who && typeof unlessRefused(() => findValue(who, piece.name)) === 'string'));
  return terms.every(isCalled) || dicePieces(diceTextOf(terms.slice(0, 1)), true).some(isDice) ? undefined : action;
}

/** Where several roll and are hurt, each is named once: “Husk 1: Failure, takes 24, down”. */
function tellEach({ rules }: Entry, lines: readonly Event[]): { result: Message[] } | undefined {
  const rollers = resultsIn(lines).map(({ who }) => who);
  if (rollers.length < 2 || !HIT.first(lines) || new Set(rollers).size < rollers.length) return undefined;
  const brief = (event: Event): Message | never[] => {
    if (HIT.is(event)) return msg('takes {amount}', { amount: event.amount });
    if (DOWN.is(event)) return event.state === 'is dead' ? msg('dead') : msg('down');
    if (DEFENCE.is(event)) return word(event.source);
    if (isChange(event) && event.field === EFFECT_FIELD.word && event.before === null) return word(event.key);
    if (isChange(event) && event.field === USE_FIELD.word) return [];
    const [rolled] = resultsIn([event]);
    return rolled ? word(rolled.result ?? String(rolled.total)) : (eventText(event, rules) ?? []);
  };
  const byPerson = groupBy(lines, ({ who }) => (who === undefined ? [] : [who]));
  const each = [...byPerson].map(([who, own]) => ({ who, what: own.flatMap(brief) }));
  return { result: each.filter(({ what }) => what.length).map((told) => msg('{who}: {what}', told)) };
}

export const GAME_STORY: Story = {
  verbs: [verbStory(moveVerb, { lead: moveLead, seen: 'recap' })],
  gauges: ({ setting }) =>
    metersOf(setting).flatMap(({ game, name, max }) =>
      max && !isHealth(name)
        ? [{ name: word(name), key: name, max: (hero: Character) => unlessRefused(() => numberFor(hero, game, max)) }]
        : [],
    ),
};

/** Tells a move from its record alone, since the game's file may have changed. A record's first term is its move. */
function moveLead(action: Action, lines: readonly Event[]): Message | undefined {
  const { name: typed = '', dice = '' } = action.who[0]?.terms?.[0] ?? {};
  if (isCalled({ name: typed })) return diceLead(action, lines);
  const [name, move] = [namesText(action.who), word(`${dice} ${typed}`.replace(/^.*\//, '').trim())];
  const stat = statIn(action);
  const rolled = stat ? msg('{move} ({terms})', { move, terms: word(stat) }) : move;
  const what = action.targets.length ? msg('{move} against {foe}', { move, foe: namesText(action.targets) }) : rolled;
  const results = resultsIn(lines).flatMap(({ who, result }) => (result === undefined ? [] : { who, result }));
  const [first] = results;
  if (!first)
    return resultsIn(lines).length || SUM.first(lines) ? undefined : msg('{name} uses {what}', { name, what: move });
  if (!isCast(action)) return msg('{move} gives “{result}”', { move, result: word(first.result) });
  if (first.who === undefined)
    return msg('{name} rolls {what} and {result}', { name, what, result: resultText(first.result, 1) });
  const each = [...groupBy(results, ({ result }) => [result])].map(([result, own]) =>
    msg('{name} {value}', {
      name: together(own.flatMap(({ who }) => who ?? [])),
      value: resultText(result, own.length),
    }),
  );
  const isOfOthers = results.some(({ who }) => who !== undefined && !action.who.some((one) => one.name === who));
  const whose = isOfOthers ? msg('{name}’s {what}', { name, what: move }) : what;
  return msg('On {what}, {results}', { what: whose, results: sideBySide(each) });
}

/** The stat that everyone in a record rolled with, if they all used the same one. It is the term after the move. */
function statIn({ who }: Action): string | undefined {
  const [first, ...others] = who.map(({ terms = [] }) => {
    const { name = '', signed, value, dice } = terms[1] ?? {};
    return !isCalled({ name }) && (signed || ((value ?? dice) === undefined && terms.some(isCalled))) ? name : '';
  });
  return others.every((name) => name === first) ? first : undefined;
}

function resultText(result: string, count: number): Message {
  if (sameName(result, 'success')) return msg('{count:succeeds|succeed}', { count });
  if (sameName(result, 'failure')) return msg('{count:fails|fail}', { count });
  if (sameName(result, 'hit')) return msg('{count:hits|hit}', { count });
  if (sameName(result, 'miss')) return msg('{count:misses|miss}', { count });
  return msg('{count:gets|get} “{result}”', { count, result: word(result) });
}
