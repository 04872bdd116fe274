import { cached } from '../../1-languages/cached';
import { tidyNotation } from '../../1-languages/dice/notation';
import { groupBy } from '../../1-languages/groups';
import { fold, singularsOf } from '../../1-languages/names';
import { splitLink } from '../../1-languages/tables/table';
import type { Campaign } from '../campaign/campaign';
import { verbFor } from '../module/verb';
import { PARTY, typedLabel, type Action } from '../prompts/action';
import { formOf } from '../prompts/form';
import { clauseText } from '../prompts/print';
import type { Entry } from '../records/event';
import type { Rules } from '../rules';
import { Leaf, type LabelledPrompt } from './leaf';
import { withBlockId, type Note, type PlacedLeaf, type PlacedPrompt } from './note';
import type { RecordBlock } from './record';

/** Which records answer which prompts. Only their text links them, so the link survives any edit or copy. */

const MANY_PROMPTS = 40;

/** The prompt's action, labelled by the words before it unless it has a label of its own. */
export function actionOf({ found }: Pick<PlacedPrompt, 'found'>): Action | undefined {
  return labelledAction(found);
}

const labelledAction = cached(({ prompt: { action }, words, rules }: LabelledPrompt) =>
  !action || !words || action.label === words || formOf(action.verb, rules)?.motives === 'only'
    ? action
    : { ...action, label: words, ...(!action.label && { prose: words }) },
);

/** Something that can be rolled where it stands in a note. */
export interface Spot {
  readonly from: number;
  readonly action: Action;
  /** Whether the roll's label was written for it, and not taken from the words before it. */
  readonly hasOwnLabel?: boolean;
}

/** The prompts that can be played, each as the `item` of a spot. */
export function spotsOf<P extends Pick<PlacedPrompt, 'from' | 'found'>>(prompts: readonly P[]): (Spot & { item: P })[] {
  return prompts.flatMap((item) => {
    const action = actionOf(item);
    return action ? { from: item.from, action, hasOwnLabel: item.found.prompt.action?.label !== undefined, item } : [];
  });
}

/** Whether the record could have come from the prompt, once what the prompt leaves out was filled in. */
export function couldAnswer(prompt: Action, record: Action, rules: Rules): boolean {
  if (prompt.verb !== record.verb || (prompt.ref !== undefined && prompt.ref !== record.ref)) return false;
  if (prompt.table || record.table) {
    const anchor = ({ table }: Action) =>
      table && fold(`${splitLink(table.link).anchor.replace(/^.*#/, '')}|${table.column ?? ''}`);
    const isApart = ({ flags }: Action) => flags.includes('each column');
    return anchor(prompt) === anchor(record) && isApart(prompt) === isApart(record);
  }
  const target = clauseText(prompt, 'target', rules);
  if (target !== undefined && target !== clauseText(record, 'target', rules)) return false;
  if (prompt.verb !== 'roll' || prompt.subject === undefined) return true;
  // A record holds numbers where its prompt has `@name` values, so their dice cannot be compared.
  if (prompt.subject.includes('@')) return !verbFor(record, rules).takes;
  // A verb with its own `takes` may respell the subject, so it is enough that the same verb takes both.
  const verb = verbFor(prompt, rules);
  if (verb.takes) return verb === verbFor(record, rules);
  return tidyNotation(prompt.subject) === tidyNotation(record.subject ?? '');
}

/** Whether the record names all whom the prompt names: by an alias, by one word of a name, or in the singular. */
function namesSamePeople(prompt: Action, record: Action, campaign: Campaign): boolean {
  const recorded = [...record.who, ...record.targets].map(({ name }) => ` ${fold(name)}`);
  return [...prompt.who, ...prompt.targets].every(({ name }) => {
    const sheets = campaign.sheets.find(name.replace(/\|.*/, ''));
    const spellings = [name, ...singularsOf(name), ...sheets.map((sheet) => sheet.name)];
    const isParty = fold(name) === PARTY && record.who.length >= Math.min(2, campaign.party.length);
    return !name || isParty || spellings.some((one) => recorded.some((other) => other.includes(` ${fold(one)}`)));
  });
}

/** Scores a record against a prompt: +1 for each of the prompt's names and terms that it has, and -1 for each other. */
function likeness(prompt: Action, record: Action): number {
  const names = ({ who, targets }: Action) =>
    [...who, ...targets].flatMap(({ name, terms = [] }) => [name, ...terms.map((term) => term.name)]).map(fold);
  const recorded = names(record);
  return names(prompt).reduce((score, name) => score + (recorded.some((other) => other.startsWith(name)) ? 1 : -1), 0);
}

/** The fence that holds the records of a paragraph's prompts. */
export function fenceBelow(note: Note, home: PlacedLeaf): RecordBlock | undefined {
  return note.leaves[withBlockId(note, home).index + 1]?.leaf.fence;
}

/** A cache of which record in a fence belongs to which prompt above it. `campaign` is set where names mattered. */
const knownAnswers = new WeakMap<
  RecordBlock,
  { above: Leaf; campaign?: Campaign; answers: Map<LabelledPrompt, Entry> }
>();

/** A prompt's newest record in the fence after its paragraph. */
export function answerTo({ found, home }: PlacedPrompt, note: Note, campaign: Campaign): Entry | undefined {
  const [above, below] = [home.leaf, fenceBelow(note, home)];
  if (!below) return undefined;
  const known = knownAnswers.get(below);
  if (known?.above === above && (known.campaign ?? campaign) === campaign) return known.answers.get(found);

  const { searches } = campaign.sheets;
  const answers = new Map<LabelledPrompt, Entry>();
  const spots = spotsOf((above.prompts ?? []).map((one) => ({ from: one.from, found: one })));
  const byLabel = groupBy(spots, ({ action }) => [action.label]);
  for (const { entry, origin } of below.records) {
    const { action } = entry;
    if (!action || origin) continue;
    // A record whose label matches no prompt is compared with them all, unless the paragraph has very many.
    const mayBeEdited = action.label !== undefined && spots.length <= MANY_PROMPTS;
    const asker = (
      askersOf(action, byLabel.get(action.label) ?? [], campaign)[0] ??
      (mayBeEdited ? askersOf(action, spots, campaign)[0] : undefined)
    )?.item.found;
    if (asker && entry.number > (answers.get(asker)?.number ?? -1)) answers.set(asker, entry);
  }
  knownAnswers.set(below, { above, answers, campaign: campaign.sheets.searches > searches ? campaign : undefined });
  return answers.get(found);
}

/** The places in a note that a record could have come from, the likeliest first. */
export function askersOf<S extends Spot>(record: Action, spots: readonly S[], campaign: Campaign): S[] {
  const wordsIn = ({ label = '' }: Action) => fold(label).split(' ');
  const scored: { spot: S; score: number }[] = [];
  for (const spot of spots) {
    const { action, hasOwnLabel } = spot;
    if (!couldAnswer(action, record, campaign.rules)) continue;
    const same = action.label === record.label;
    // The same label ties a record to its prompt, even after Correct has changed who rolled.
    if (!(same && record.label) && !namesSamePeople(action, record, campaign)) continue;
    if (same && spots.length === 1) return [spot];
    // Labels differ when the GM has edited the prompt's label or the words before it. But a record with no label, or a
    // typed one that this prompt lacks, came from the palette or the dashboard.
    if (!same && (!record.label || (hasOwnLabel ? likeness(action, record) <= 0 : typedLabel(record)))) continue;
    const shared = wordsIn(action).filter((word) => wordsIn(record).includes(word)).length;
    const score = (same ? 1000 : shared * 10) + likeness(action, record);
    scored.push({ spot, score });
  }
  return scored.sort((a, b) => b.score - a.score).map(({ spot }) => spot);
}
