import { msg, word, type Message } from '../../core/1-languages/message';
import { sameName } from '../../core/1-languages/names';
import { unlessRefused } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { namesText } from '../../core/2-model/cards/phrases';
import { SUM } from '../../core/2-model/module/line';
import { verbStory, type Story } from '../../core/2-model/module/story';
import type { Action } from '../../core/2-model/prompts/action';
import type { Event } from '../../core/2-model/records/event';
import { sideBySide, together } from '../../core/5-show/wording/sentence';
import { isCalled } from '../../tools/dice/called';
import { diceLead, resultsIn } from '../../tools/dice/story';
import { metersOf } from './meters';
import { isHealth, numberFor } from './values';
import { moveVerb } from './verb';

export const GAME_STORY: Story = {
  verbs: [verbStory(moveVerb, { lead: moveLead, seen: 'recap' })],
  gauges: ({ setting }) =>
    metersOf(setting).flatMap(({ game, value: { name, max } }) =>
      max && !isHealth(name)
        ? [{ name: word(name), key: name, max: (hero: Character) => unlessRefused(() => numberFor(hero, game, max)) }]
        : [],
    ),
};

/** From the record alone, since the game's file may have changed. A record's first term is its move. */
function moveLead(action: Action, lines: readonly Event[]): Message | undefined {
  const { who, targets } = action;
  const results = resultsIn(lines).flatMap(({ who: name, result }) => (result === undefined ? [] : { name, result }));
  const [first] = results;
  const { name: typed = '', dice = '' } = who[0]?.terms?.[0] ?? {};
  if (isCalled({ name: typed })) return diceLead(action, lines);
  const move = word(`${dice} ${typed}`.replace(/^.*\//, '').trim());
  const what = targets.length ? msg('{move} against {foe}', { move, foe: namesText(targets) }) : move;
  const isOfOthers = results.some(({ name }) => name !== undefined && !who.some((one) => one.name === name));
  if (!first)
    return resultsIn(lines).length || SUM.first(lines)
      ? undefined
      : msg('{name} uses {what}', { name: namesText(who), what: move });
  if (first.name === undefined)
    return msg('{name} rolls {what} and {result}', { name: namesText(who), what, result: resultText(first.result, 1) });
  const each = [...new Set(results.map(({ result }) => result))].map((result) => {
    const names = results.flatMap((one) => (one.result === result ? (one.name ?? []) : []));
    return msg('{name} {value}', { name: together(names), value: resultText(result, names.length) });
  });
  return msg('On {what}, {results}', {
    what: isOfOthers ? msg('{name}’s {what}', { name: namesText(who), what: move }) : what,
    results: sideBySide(each),
  });
}

function resultText(result: string, count: number): Message {
  if (sameName(result, 'success')) return msg('{count:succeeds|succeed}', { count });
  if (sameName(result, 'failure')) return msg('{count:fails|fail}', { count });
  return msg('{count:gets|get} “{result}”', { count, result: word(result) });
}
