import { ANY_VALUE, FIELDS, type Field } from '../campaign/field';
import { CAMPAIGN_FILE, FILE_KINDS, OPTIONS, type FileKind, type Options, type Setting } from '../campaign/files';
import { CREATORS, GAMES, type Creator, type Game } from '../campaign/game';
import { SEEN, SEEN_PART } from '../campaign/seen';
import { IDENTITY, PORTRAIT, SHEET_FILE, SHEET_PARTS, type SheetPart } from '../campaign/sheet';
import { FOLDER_OPTIONS } from '../campaign/sheet-folders';
import { FORMS, type PromptOption } from '../prompts/form';
import { Rules, type Addition, type Hook } from '../rules';
import { LINES, SHARED_LINES, type Line } from './line';
import { CARRY_OVER, THREAD_KINDS, type Carried, type ThreadKind } from './thread-kind';
import { VERBS, type Verb } from './verb';
import { HELP, type Help } from './views';
import type { Scene } from './world';

/**
 * A game or a tool. Every part is optional, and `src/modules.ts` lists the modules.
 *
 * A module may use the languages and the model, `3-play/scene` to find people, values and threads and to ask who
 * acts, and the wording, help and dashboard helpers of `5-show`.
 * It never touches the store, and changes a sheet only through the `Recorder` that its plan is given.
 */
export interface Module {
  readonly verbs?: readonly Verb[];
  /** Prompt options for other modules' verbs, by verb. */
  readonly promptOptions?: Readonly<Record<string, readonly PromptOption[]>>;
  /** The kinds of indented line in the module's records. They are read whichever games a campaign plays. */
  readonly lines?: readonly Line[];
  /** Things that stay open over several records. `end`, `adjust` and Next Session work on all of them. */
  readonly threads?: readonly ThreadKind[];
  /** The module's keys on a sheet. A new key is written into a file in this order. */
  readonly sheet?: readonly SheetPart<unknown>[];
  /** The values on a sheet that the module's records change, and where each stands in the YAML. */
  readonly fields?: readonly Field[];
  /** The module's keys in `rollbook.yaml`. */
  readonly options?: Options<unknown>;
  /** Kinds of YAML file that the module reads, such as tracks. */
  readonly files?: readonly FileKind<unknown>[];
  /** The games that the module brings. A tool has none, and so is played in every campaign. */
  readonly games?: (setting: Setting) => readonly Game[];
  /** Commands that ask a few questions and write a new file. */
  readonly creators?: readonly Creator[];
  /** Records for Next Session that restate what holds outside any thread, such as the drawn cards. */
  readonly carryOver?: (scene: Scene) => readonly Carried[];
  /** Hovers, navigation and YAML completion for the module's words. */
  readonly help?: Help;
  /**
   * Anything else, as `HOOK.with(item)`. The usual hooks are `CARDS` for the dashboard, `PLAYER_CARDS` for the
   * players' screen, `STORIES` for sentences and the recap, `FRAGMENTS` for Quick Roll, `PHRASES` for printed rolls
   * and `OUTLINE` for the Campaign view. Tools offer `SETTABLE`, `HEALTH_RULES`, `COMBAT_RULES` and `ON_TIME`.
   */
  readonly hooks?: readonly Addition[];
}

const CORE: Module = {
  lines: SHARED_LINES,
  fields: [ANY_VALUE, SEEN],
  options: FOLDER_OPTIONS,
  sheet: [IDENTITY, PORTRAIT],
  files: [CAMPAIGN_FILE, SHEET_FILE],
};

/** Where several modules could take a prompt or a name, the first one does. */
export function rulesOf(modules: readonly Module[]): Rules {
  // `playersSee` is listed last, so that it is written at the end of a sheet.
  return new Rules([CORE, ...modules, { sheet: [SEEN_PART] }].map(additionsOf));
}

function additionsOf({ verbs = [], promptOptions = {}, hooks = [], ...module }: Module): Addition[] {
  const added = <T>(hook: Hook<T>, items: T | readonly T[] = []) => hook.with(...([items].flat() as T[]));
  return [
    VERBS.with(...verbs),
    FORMS.with(...verbs.map(({ word, form }) => [word, form] as const)),
    FORMS.with(...Object.entries(promptOptions).map(([word, options]) => [word, { options }] as const)),
    added(FIELDS, module.fields),
    added(LINES, module.lines),
    added(THREAD_KINDS, module.threads),
    added(SHEET_PARTS, module.sheet),
    added(FILE_KINDS, module.files),
    added(CREATORS, module.creators),
    added(OPTIONS, module.options),
    added(GAMES, module.games),
    added(CARRY_OVER, module.carryOver),
    added(HELP, module.help),
    ...hooks,
  ];
}
