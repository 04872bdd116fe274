import { visible } from '../../1-languages/markdown/markup';
import type { Translate } from '../../1-languages/message';
import { shorten } from '../../1-languages/text';
import type { Tone } from '../../2-model/cards/parts';
import { ENDED } from '../../2-model/module/line';
import { kindOfThread } from '../../2-model/module/thread-kind';
import { titleOf, verbFor } from '../../2-model/module/verb';
import type { Scene, World } from '../../2-model/module/world';
import type { Action } from '../../2-model/prompts/action';
import type { Entry } from '../../2-model/records/event';
import type { Rules } from '../../2-model/rules';
import type { Prepared } from '../../3-play/actions/play';
import { withOdds } from '../wording/odds';
import { recordView } from '../wording/records';

/** The editor draws `$(name)` as an icon, which a GM's own words must never turn into. */
export function withoutIcons(text: string): string {
  return visible(text).replaceAll('$(', '\\$(');
}

/** A title with an icon. The space between them is a hard one, since the editor drops a plain one. */
export function iconed(icon: string, text: string): string {
  return `$(${icon})\u00A0${withoutIcons(text)}`;
}

/** Whether a prompt could be nothing else. Only such prompts get a lens outside a campaign. */
export function isUnmistakable(action: Action, rules: Rules): boolean {
  return verbFor(action, rules).isUnmistakable?.(action) ?? false;
}

/** A label that tells apart the lenses of prompts on one line. */
export const prefix = (label: string | undefined) => (label ? `${shorten(label, 30)}: ` : '');

/** The title of a prompt's lens before it is rolled. `label` is given where several prompts share a line. */
export function promptTitle(action: Action, prepared: Prepared, world: World, t: Translate, label?: string): string {
  if (prepared.kind === 'problem') return problemTitle(t(prepared.problem.message));
  const verb = verbFor(action, world.campaign.rules);
  if (prepared.kind === 'question') {
    const odds = verb.oddsSoFar?.(action, world);
    return iconed('play', `${prefix(label)}${t(verb.title(action))}…${odds ? ` · ${t(odds)}` : ''}`);
  }
  const { title = titleOf(prepared.plan.action, world.campaign.rules) } = prepared.plan;
  return iconed('play', prefix(verb.namesItself ? undefined : label) + t(withOdds(title, prepared)));
}

export function problemTitle(message: string): string {
  return iconed('warning', shorten(message, 90));
}

const ICONS: Readonly<Record<Tone, string>> = {
  good: 'pass',
  bad: 'error',
  mixed: 'circle-large',
  plain: 'circle-small-filled',
};

/** The last of the records that says more than “ended”. */
export function lastTold(entries: readonly Entry[] = []): Entry | undefined {
  return entries.findLast(({ events }) => events.some((event) => !ENDED.is(event)));
}

/** A record's result in words. For a record that opened a task or a fight, it gives that thread's present state. */
export function standingOf(
  entry: Entry,
  scene: Scene,
  t: Translate,
  room = Infinity,
): { text: string; sentence: string; tone: Tone } {
  const thread = entry.ref === undefined ? scene.threadOf.get(entry.number) : undefined;
  const status = thread && kindOfThread(thread)?.status?.(thread);
  const latest = status ? undefined : lastTold(thread?.entries);
  const { title, result, sentence, tone } = recordView(latest ?? entry, t);
  // A result that is too long gives way to the sentence, since cutting it short could lose the outcome at its end.
  const told = result.length > room && result.includes(' · ') ? sentence : result || title;
  return { text: shorten(status ? t(status) : told, room), sentence: status ? t(status) : sentence, tone };
}

/** A rolled prompt's lens title: the record's sentence, or its result alone where a label or a table gives the context. */
export function resultTitle(entry: Entry, scene: Scene, t: Translate, label?: string): string {
  const { text, sentence, tone } = standingOf(entry, scene, t);
  const told = label !== undefined || entry.action?.table ? text : sentence.replace(/(?<!\.)\.$/, '');
  return iconed(ICONS[tone], `${prefix(label)}${shorten(told, 90)} (#${entry.number})`);
}
