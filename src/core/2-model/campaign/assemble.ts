import { cached } from '../../1-languages/cached';
import { msg } from '../../1-languages/message';
import { byName, Directory } from '../../1-languages/names';
import type { Fault } from '../../1-languages/problem';
import type { Rules } from '../rules';
import { listNotes, sortedNotes } from './bestiary';
import {
  holderAt,
  listPlayedFiles,
  namesOf,
  readable,
  type Campaign,
  type Character,
  type ListedSheet,
} from './campaign';
import {
  CAMPAIGN_FILE,
  FILE_KINDS,
  filesOf,
  firstProblem,
  FORMAT,
  isKind,
  namesakeFault,
  OPTIONS,
  problemIn,
  type Setting,
  type YamlFile,
} from './files';
import { gamesInUse, playing } from './game';
import { listSheet, SHEET_FILE, sheetFaults, type SheetFile } from './sheet';
import type { NoteSheet, SheetNote } from './sheet-notes';

export interface Assembled {
  readonly campaign: Campaign;
  /** Everything wrong with one file, alone or in conflict with the campaign's other files. */
  faultsIn(file: YamlFile): Fault[];
}

const listedIn = cached((setting: Setting) => cached((file: SheetFile) => listSheet(file, setting)));

/** Builds a campaign from its files. The setting is reused, so a change to one sheet works out only that sheet. */
export class Assembler {
  private setting: Setting;
  private books: readonly (readonly NoteSheet[])[] = [];

  constructor(private readonly rules: Rules) {
    this.setting = { files: [], rules };
  }

  assemble(files: readonly YamlFile[], notes: readonly SheetNote[] = []): Assembled {
    const played = [SHEET_FILE, ...FILE_KINDS.all(this.rules).filter(({ playedAt }) => playedAt)].map(
      ({ name }) => name,
    );
    const others = files.filter(({ kind }) => !played.includes(kind));
    const known = this.setting.files;
    if (known.length !== others.length || known.some((file, index) => file !== others[index]))
      this.setting = { files: others, rules: this.rules };
    const { setting } = this;
    const [options] = filesOf(CAMPAIGN_FILE, setting);
    const yaml = files.filter((file) => isKind(SHEET_FILE, file)).map(listedIn(setting));
    const { people, books } = sortedNotes(setting)(notes);
    // A change to a hero's note leaves the bestiary as it is.
    if (books.length !== this.books.length || books.some((one, at) => one !== this.books[at])) this.books = books;
    const { listed, bestiary } = listNotes(people, this.books, yaml);
    const cast = castFrom([...yaml, ...listed], bestiary);
    const characters = readable(cast.sheets);
    const newer = options && newerFormat(options);
    let games: string[] | undefined;
    const campaign: Campaign = {
      ...cast,
      playedFiles: listPlayedFiles(files, setting),
      name: options?.value?.name,
      format: options?.value?.format ?? 1,
      toldAs: options?.value?.toldAs,
      // Other projects have folders named like a module's, so such folders alone make no campaign.
      exists: Boolean(options) || characters.length > 0 || files.some(({ path }) => /\.character\.ya?ml$/i.test(path)),
      problem: options && (newer ? problemIn(options, newer) : firstProblem(options)),
      setting,
      rules: playing(setting, (): readonly string[] => campaign.games),
      // Finding the games looks at every sheet, so it is put off: a plain roll never needs them.
      get games() {
        return (games ??= gamesInUse(setting, characters).map(({ name }) => name));
      },
    };
    const amongOthers = (file: YamlFile): Fault[] => {
      if (file === options)
        return newer ? [newer] : OPTIONS.all(campaign.rules).flatMap((some) => some.check?.(file, setting) ?? []);
      if (!isKind(SHEET_FILE, file))
        return (
          FILE_KINDS.all(campaign.rules)
            .find(({ name }) => name === file.kind)
            ?.checkAmong?.(file, setting, characters) ?? []
        );
      const who = listedIn(setting)(file).value;
      return who ? [...sheetFaults(who, campaign), ...namesakes(file, cast.sheets)] : [];
    };
    return { campaign, faultsIn: cached((file) => [...file.faults, ...amongOthers(file)]) };
  }
}

function castFrom(listed: readonly ListedSheet[], bestiary: Campaign['bestiary']) {
  const sheets = new Directory(listed, namesOf, bestiary);
  return {
    sheets,
    bestiary,
    party: readable(sheets)
      .filter(({ role }) => role === 'player')
      .sort(byName),
  };
}

/** The campaign with other values on some sheets, by path. */
export function withCharacters(campaign: Campaign, changed: ReadonlyMap<string, Character>): Campaign {
  if (!changed.size) return campaign;
  const updated = (one: ListedSheet) => ({ ...one, value: changed.get(one.path) ?? one.value });
  const { sheets, bestiary, playedFiles } = campaign;
  // A stat block's front matter can be changed too.
  const listed = new Set([...sheets.all, ...[...changed.keys()].flatMap((path) => holderAt(campaign, path) ?? [])]);
  const cast = castFrom([...listed].filter((one) => !playedFiles.includes(one)).map(updated), bestiary);
  return { ...campaign, ...cast, playedFiles: playedFiles.map(updated) };
}

function newerFormat({ value, place }: YamlFile<{ format?: number }>): Fault | undefined {
  const format = value?.format ?? FORMAT;
  if (format <= FORMAT) return undefined;
  const message = msg('This campaign is in format {format}, which needs a newer Rollbook. Nothing is written to it.', {
    format,
  });
  return { ...place('format').value, severity: 'error', message };
}

function namesakes({ value, path, place }: SheetFile, sheets: Campaign['sheets']): Fault[] {
  return [value?.name ?? '', ...(value?.aliases ?? [])].flatMap((name, index) => {
    const other = sheets.exact(name).find((one) => one.path !== path && !one.value?.template);
    return other ? [namesakeFault((index ? place('aliases', index - 1) : place('name')).value, name, other.path)] : [];
  });
}
