import { msg, type Message, type Translate } from '../../1-languages/message';
import { fold } from '../../1-languages/names';
import { unlessRefused } from '../../1-languages/problem';
import { tableFaults } from '../../1-languages/tables/faults';
import { dieText } from '../../1-languages/tables/table';
import { lineStart, shorten } from '../../1-languages/text';
import { isOpen } from '../../2-model/module/thread-kind';
import { RESUME, verbFor } from '../../2-model/module/verb';
import { AMENDMENTS, FOLLOW_UPS, latestMeaning, TABLE_STEPS } from '../../2-model/module/views';
import { lastOf, type World } from '../../2-model/module/world';
import { actionOf } from '../../2-model/notes/answers';
import { recordNumbered, type Note, type PlacedPrompt } from '../../2-model/notes/note';
import { foundTable, isNoteLink } from '../../2-model/notes/table-lookup';
import type { Action, NextStep } from '../../2-model/prompts/action';
import { printPrompt } from '../../2-model/prompts/print';
import type { Entry } from '../../2-model/records/event';
import { prepare } from '../../3-play/actions/play';
import {
  promptAnswers,
  tableAnswers,
  targetsOf,
  type Destination,
  type Destinations,
  type Target,
} from '../../3-play/actions/targets';
import { choiceSteps, nextSteps } from '../../3-play/scene/threads';
import { withOdds } from '../wording/odds';
import {
  iconed,
  isUnmistakable,
  lastTold,
  prefix,
  problemTitle,
  promptTitle,
  resultTitle,
  withoutIcons,
} from './lenses';
import { revealLens, showLenses } from './story-lenses';

export interface StepArguments extends Omit<NextStep, 'label' | 'primary'> {
  readonly uri: string;
}

/** A record, with the note that it stands in. */
export interface PlayedAnswer {
  readonly entry: Entry;
  readonly destination: Destination;
  /** The record's fence in the same note already shows the result, so no lens repeats it. */
  readonly isSaid?: boolean;
}

/** What a lens shows and runs. */
export interface Lens {
  readonly title: string;
  readonly command: string;
  readonly arguments?: unknown[];
  readonly tooltip?: string;
  /** The record that the lens shows, if the lens is a result. */
  readonly answer?: PlayedAnswer;
}

type Commands = readonly Lens[];

function stepCommands(steps: readonly NextStep[], { uri, world, t }: Destination): Commands {
  return steps.map((step) => {
    const argument: StepArguments = { uri, action: step.action, follows: step.follows, details: step.details };
    return {
      title: step.primary
        ? iconed('play', t(withOdds(step.label, prepare(step.action, world))))
        : withoutIcons(t(step.label)),
      command: 'rollbook.lens.step',
      arguments: [argument],
    };
  });
}

const knownSteps = new WeakMap<Destination, Map<number, Commands>>();

/** The next steps that belong over each record, by its number. */
function stepsByRecord(destination: Destination): Map<number, Commands> {
  const { world } = destination;
  let steps = knownSteps.get(destination);
  if (steps) return steps;
  knownSteps.set(destination, (steps = new Map<number, Commands>()));
  if (destination.isHistory) return steps;
  const newest = world.scene.entries.at(-1)?.number;
  for (const open of world.scene.choices)
    if (!steps.has(open.number)) steps.set(open.number, stepCommands(choiceSteps(open, world), destination));
  for (const thread of world.scene.threads) {
    const last = lastOf(thread);
    if ((isOpen(thread) || last === newest) && !steps.has(last))
      steps.set(last, stepCommands(nextSteps(thread, world), destination));
  }
  return steps;
}

/** The lenses that the source shows. The page marks a result that is said below with a sign alone. */
export function inSource(lenses: readonly Lens[]): Lens[] {
  return lenses.filter(({ answer }) => !answer?.isSaid);
}

/** A record of this very note counts as shown if its fence tells it, or tells a later step of its thread. */
export function answerIn(note: Note, own: Destination, entry: Entry, destination = own): PlayedAnswer {
  const fence = destination.uri === own.uri ? recordNumbered(note, entry.number)?.home.leaf.fence : undefined;
  const told = lastTold(fence?.records.map((record) => record.entry))?.number;
  const thread = destination.world.scene.threadOf.get(entry.number)?.entries ?? [entry];
  return { entry, destination, isSaid: thread.some(({ number }) => number === told) };
}

/** A record's result, and then the choice that it left open or the main next step of what it began. */
export function answerCommands(answer: PlayedAnswer, label?: string): Commands {
  const { entry, destination } = answer;
  const { uri, world, t } = destination;
  const thread = world.scene.threadOf.get(entry.number);
  const choosing = world.scene.choices.some(({ number }) => number === entry.number);
  const steps = stepsByRecord(destination).get(thread && !choosing ? lastOf(thread) : entry.number) ?? [];
  const result = {
    title: resultTitle(entry, world.scene, t, label),
    command: 'rollbook.lens.reveal',
    arguments: [{ uri, number: entry.number }],
    tooltip: t(msg('Show the record')),
    answer,
  };
  // The next steps already stand over the record's fence in this note.
  if (answer.isSaid) return [result];
  // A roll that only joined a fight does not repeat the fight's step.
  if (!choosing && entry.action && verbFor(entry.action, entry.rules).joinsOngoing) return [result];
  return [result, ...(choosing ? steps : steps.filter(({ title }) => title.startsWith('$(play)')))];
}

/** The lenses over one prompt, table or record, named by its place in the note's list of those. */
export interface LensGroup {
  readonly of: 'prompts' | 'tables' | 'records' | 'passages';
  readonly index: number;
  readonly commands: Commands;
  /** For the newest record, a line on what it means at the table. */
  readonly meaning?: string;
}

const roll = (title: string, target: Target, seen?: Entry, apart?: boolean) => ({
  title,
  command: 'rollbook.lens.roll',
  arguments: [{ ...target, seen: seen?.number, apart }],
});

export function buildGroups(note: Note, destinations: Destinations): LensGroup[] {
  const targets = targetsOf(destinations.own.uri, note);
  const groups = (of: LensGroup['of'], commands: readonly Commands[]) =>
    commands.flatMap((own, index) => (own.length ? [{ of, index, commands: own }] : []));
  return [
    ...groups('prompts', promptCommands(note, destinations, targets)),
    ...groups('tables', tableCommands(note, destinations, targets)),
    ...groups('records', recordCommands(note, destinations.own)).map((group) =>
      withMeaning(group, note, destinations.own),
    ),
    ...groups('passages', showLenses(note, destinations.own)),
  ];
}

function withMeaning(group: LensGroup, note: Note, { world, isHistory, t }: Destination): LensGroup {
  const isNewest = !isHistory && note.records[group.index]?.written.entry === note.entries.at(-1);
  const meaning = isNewest && latestMeaning(world);
  return meaning ? { ...group, meaning: t(meaning) } : group;
}

type Targets = ReturnType<typeof targetsOf>;

/** The newest record of each prompt that has one, in this note or in the one that its lens records in. */
function playedAnswers(note: Note, { own, session }: Destinations): Map<PlacedPrompt, PlayedAnswer> {
  const played = new Map<PlacedPrompt, PlayedAnswer>();
  for (const [prompt, { entry, isAway }] of promptAnswers(note, session?.note, own.world))
    played.set(prompt, answerIn(note, own, entry, (isAway && session) || own));
  return played;
}

function promptCommands(note: Note, destinations: Destinations, targets: Targets): Commands[] {
  const { own, session: destination = own } = destinations;
  const { t } = own;
  const answers = playedAnswers(note, destinations);
  const lines = note.prompts.map(({ from }) => lineStart(note.text, from));
  const again = (label?: string) => iconed('refresh', prefix(label) + t(msg('Again')));
  const { exists } = own.world.campaign;

  return note.prompts.map((prompt, index) => {
    const [action, target, answer] = [actionOf(prompt), targets.get(prompt), answers.get(prompt)];
    const { problem, foreign } = prompt.found.prompt;
    if (!target || !(exists || foreign || (action && isUnmistakable(action, note.rules)))) return [];
    if (isNoteLink(prompt, own.world.tables, own.world.path)) return [];
    const label = lines[index - 1] === lines[index] || lines[index + 1] === lines[index] ? action?.label : undefined;
    const besides = action ? stepCommands(stepsBeside(action, destination.world), destination) : [];
    if (answer)
      return [
        ...answerCommands(answer, label),
        roll(again(answer.isSaid ? label : undefined), target, answer.entry),
        ...besides,
      ];
    if (!action) return problem ? [roll(problemTitle(t(problem.message)), target)] : [];
    const prepared = prepare(action, destination.world);
    const quiet =
      prepared.kind === 'problem' && !exists && !foreign && !action.table && prepared.problem.code !== 'limit';
    return quiet ? [] : [roll(promptTitle(action, prepared, destination.world, t, label), target), ...besides];
  });
}

function stepsBeside(action: Action, world: World): NextStep[] {
  return unlessRefused(() => verbFor(action, world.campaign.rules).besides?.(action, world)) ?? [];
}

function tableCommands(note: Note, { own, session }: Destinations, targets: Targets): Commands[] {
  const tables = session ?? own;
  const { t } = own;
  const rolled = tableAnswers(tables.world.scene.entries);
  return note.tables.map((placed) => {
    const [target, { table }] = [targets.get(placed), placed];
    if (!target) return [];
    const found = foundTable(note, own.world.path, placed);
    const entry = rolled.get(fold(found.link));
    const dice = table.part ? `${dieText(table)} (${shorten(table.part.name, 30)})` : dieText(table);
    return [
      roll(iconed('play', t(msg('Roll {dice}', { dice }))), target, entry),
      ...(table.columns.length > 1 ? [roll(t(msg('Each column apart')), target, entry, true)] : []),
      ...stepCommands(
        TABLE_STEPS.played(tables.world.campaign).flatMap((steps) => steps(found, tables.world)),
        tables,
      ),
      ...(entry ? answerCommands(answerIn(note, own, entry, tables)) : []),
      // Outside a campaign nothing gets a diagnostic, so the lens is the only place to say it.
      ...(own.world.campaign.exists
        ? []
        : tableFaults(table)
            .slice(0, 1)
            .map(({ message }) => roll(problemTitle(t(message)), target, entry))),
    ];
  });
}

function recordCommands(note: Note, own: Destination): Commands[] {
  const steps = stepsByRecord(own);
  return note.records.map(({ written: { entry } }) => {
    const commands = [...(steps.get(entry.number) ?? []), ...revealLens(entry, own.uri, own.t)];
    if (entry !== note.entries.at(-1)) return commands;
    const followUps = own.isHistory ? [] : FOLLOW_UPS.played(own.world.campaign).flatMap((offer) => offer(own.world));
    return [
      ...commands,
      ...stepCommands(followUps, own),
      ...amendCommands(entry, own),
      ...mendCommands(entry, own.uri, own.t),
    ];
  });
}

/** A lens has room for one person's amendments. The dashboard has those of several. */
function amendCommands({ number }: Entry, { world, uri: note, isHistory, t }: Destination): Lens[] {
  const all = isHistory ? [] : AMENDMENTS.played(world.campaign).flatMap((offer) => offer(world));
  if (all.some(({ about }) => about !== all[0]?.about)) return [];
  return all.map(({ label, action }) => ({
    title: t(label),
    command: 'rollbook.correct',
    arguments: [{ note, number, text: printPrompt(action, world.campaign.rules) }],
  }));
}

/** Undo and Correct for one record of a note. */
export function mendCommands({ number, action }: Entry, note: string, t: Translate): Lens[] {
  const lens = (title: Message, command: string) => ({ title: t(title), command, arguments: [{ note, number }] });
  const undo = lens(msg('Undo'), 'rollbook.undoRecord');
  return !action || action.verb === RESUME ? [undo] : [undo, lens(msg('Correct…'), 'rollbook.correct')];
}
