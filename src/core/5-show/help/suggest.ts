import { literal, msg, word } from '../../1-languages/message';
import { unlessRefused } from '../../1-languages/problem';
import type { Character } from '../../2-model/campaign/campaign';
import { offeredVerbs, verbsNamed } from '../../2-model/module/verb';
import { briefOf, suggestion, type Suggestion } from '../../2-model/module/views';
import type { World } from '../../2-model/module/world';
import { PARTY } from '../../2-model/prompts/action';
import { formOf, offeredOptions, verbWords } from '../../2-model/prompts/form';
import { parsePrompt, readTerms, verbOf } from '../../2-model/prompts/prompt';
import { BRACKETED, printName, QUOTED } from '../../2-model/prompts/syntax';
import { TABLE_CLAUSE } from '../../2-model/prompts/table-clause';
import { bestiary, everyone, findCharacter, isDescribed } from '../../3-play/scene/cast';
import { threadTitle } from '../../3-play/scene/questions';
import { fits, sideOf } from '../../3-play/scene/threads';

/** What could come next in a prompt of which `text` is typed so far, and where the word being typed starts. */
export function suggest(text: string, world: World): { from: number; items: Suggestion[] } {
  const verb = verbOf(text, world.campaign.rules);
  const form = verb === undefined ? undefined : formOf(verb, world.campaign.rules);
  if (verb === undefined || !form)
    return { from: text.length - text.trimStart().length, items: /^\s*[a-z]*$/i.test(text) ? verbs(world) : [] };
  const own = offeredVerbs(world.campaign).filter(({ word }) => word === verb);
  const helps = (own.length ? own : verbsNamed(verb, world.campaign.rules)).flatMap((one) => one.suggest ?? []);
  // Closed names and labels are masked, so that their commas and brackets do not count.
  const masked = text.replace(new RegExp(`${BRACKETED}|${QUOTED}`, 'g'), (closed) => '_'.repeat(closed.length));
  const link = /\[\[[^\]]*$/.exec(masked);
  if (link && form.clauses?.includes(TABLE_CLAUSE)) return { from: link.index, items: tables(world) };
  if (masked.includes('"')) return { from: text.length, items: [] };

  const open = masked.lastIndexOf('(') > masked.lastIndexOf(')') ? masked.lastIndexOf('(') : -1;
  const options = offeredOptions(verb, world.campaign);
  const words = [form.link ?? 'vs', ...options.flatMap(({ name, read, example }) => (read && !example ? name : []))];
  const breaks = [...masked.matchAll(new RegExp(String.raw`[:(,)]|\s(?:${words.join('|')})\s`, 'gi'))];
  const last = breaks.at(-1);
  const after = last?.[0].trim().toLowerCase() ?? ':';
  const start = (last?.index ?? 0) + (last?.[0].length ?? 0);
  const from = start + (text.slice(start).length - text.slice(start).trimStart().length);
  const linked = breaks.some(([mark]) => mark.trim().toLowerCase() === form.link);
  const result = (items: Suggestion[]) => ({ from, items });
  if (open >= 0) {
    const owner = ownerOf(text.slice(0, open), world, linked);
    const typed = unlessRefused(() => readTerms(text.slice(open + 1, start), form.dice)) ?? [];
    return result(helps.flatMap((help) => help.terms?.(owner, world, typed) ?? []));
  }

  const people = [...everyone(world), ...bestiary(world.campaign)].map((one) =>
    suggestion(
      'name',
      one.name,
      isDescribed(one, world.campaign) ? briefOf(one) : undefined,
      printName(one.name, world.campaign.rules),
    ),
  );
  const keyword = form.link && !linked ? [suggestion('keyword', form.link, undefined, `${form.link} `)] : [];
  const party = form.who === 'many' && !form.counts ? [suggestion('name', PARTY, msg('The whole party'))] : [];
  if (after === ')') return result(keyword);
  if (after === ',')
    return result([
      ...((linked ? form.targets : form.who) === 'many' ? people : []),
      ...options.map(({ name, example }) => suggestion('keyword', example ?? name)),
    ]);
  const targets =
    after === form.link ? helps.find((help) => help.target !== undefined)?.target?.(world, people) : undefined;
  if (after !== ':') return result(targets ?? (form.targets === 'terms' ? [] : people));
  const subjects = helps.flatMap((help) => help.subject?.(world) ?? []);
  const named = helps.find((help) => help.who !== undefined)?.who?.(world);
  if (named) return result(named);
  if (form.ref) return result([...refs(verb, world), ...subjects]);
  return result(form.subject ? subjects : [...party, ...people, ...keyword, ...subjects]);
}

function verbs({ campaign }: World): Suggestion[] {
  const all = offeredVerbs(campaign);
  return verbWords(campaign.rules).flatMap((word) => {
    const offered = all.filter((one) => one.word === word);
    const verb = offered.find((one) => !one.takes) ?? offered[0];
    return verb ? suggestion('verb', word, verb.about, `${word}: `) : [];
  });
}

/** Whose brackets are being typed: the last name before them, or the one that a step continues. */
function ownerOf(before: string, world: World, linked: boolean): Character | undefined {
  const { tokens } = parsePrompt(`${before}()`, world.campaign.rules);
  const ref = Number(tokens.find(({ role }) => role === 'ref')?.text.replace('#', ''));
  const implied = sideOf(world.scene.threadOf.get(ref) ?? world.scene.threads.at(-1), linked)?.name ?? '';
  return unlessRefused(() => findCharacter(world, tokens.findLast(({ role }) => role === 'name')?.text ?? implied));
}

function refs(verb: string, { scene, campaign: { rules } }: World): Suggestion[] {
  if (verbsNamed(verb, rules).some(({ settles }) => settles === 'one'))
    return scene.choices.map(({ number, choice }) => suggestion('value', `#${number}`, word(choice.who ?? '')));
  return scene.threads
    .filter((thread) => fits(verb, thread))
    .reverse()
    .map((thread) => suggestion('value', `#${thread.number}`, word(`${threadTitle(thread)} ${thread.label ?? ''}`)));
}

function tables(world: World): Suggestion[] {
  return world.tables.all().map(({ link, title }) => suggestion('value', `[[${link}]]`, literal(title)));
}
