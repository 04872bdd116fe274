import type { Directory } from '../../1-languages/names';
import type { Fault, Problem } from '../../1-languages/problem';
import { itemOf, type Item, type PlainMap } from '../../1-languages/yaml/tree';
import type { Rules } from '../rules';
import { problemIn, type Setting } from './files';

/** A sheet or other file that prompts can name. A broken one stays listed, so it is never taken to be absent. */
export interface Listed<T> {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly path?: string;
  readonly value?: T;
  readonly problem?: Problem;
}

export interface ListedSheet extends Listed<Character> {
  readonly path: string;
  readonly player: boolean;
  /** Where a stat block starts in its note. */
  readonly from?: number;
  /** Where several stat blocks share a name, the longer name that means only this block. */
  readonly citedAs?: string;
}

export interface Campaign {
  readonly name?: string;
  /** Whether there are any campaign files. Without them, notes get no diagnostics. */
  readonly exists: boolean;
  /** `rollbook.yaml` is unreadable or of a newer format, so nothing may be written. */
  readonly problem?: Problem;
  /** The version of the stored files. Below 2, secrets are only in the notes and not yet on the sheets. */
  readonly format: number;
  /** The lines that records of format 1 lack to keep a secret, by each record's fingerprint. */
  readonly toldAs?: Readonly<Record<string, readonly string[]>>;
  /** The names of the games in use. They decide what is offered and checked, but any game's prompt still plays. */
  readonly games: readonly string[];
  /** The rules, which here also know which of the modules this campaign plays. */
  readonly rules: Rules;
  readonly setting: Setting;
  /** The characters' sheets. A name that none of them has is looked up in the bestiary. */
  readonly sheets: Directory<ListedSheet>;
  /** The stat blocks, which become characters only when a fight copies them. Each is read on first use. */
  readonly bestiary: Directory<ListedSheet>;
  /** The files other than sheets that play changes, such as the clocks. Each is handled like a sheet. */
  readonly playedFiles: readonly ListedSheet[];
  /** The readable player sheets, in name order. */
  readonly party: readonly Character[];
}

export function readable<T>(directory: { readonly all: readonly Listed<T>[] }): T[] {
  return directory.all.flatMap(({ value }) => (value ? [value] : []));
}

export function namesOf({ name, aliases = [] }: Listed<unknown>): string[] {
  return [name, ...aliases];
}

export type Role = 'player' | 'npc' | 'foe';

/** Someone with a sheet, a foe whose values are in the note, or an extra. Each module reads its own part of `root`. */
export interface Character {
  readonly name: string;
  /** The sheet's path. A character with no sheet has none. */
  readonly path?: string;
  /** For a copy in a fight, the path of the sheet that its text comes from. */
  readonly copiedFrom?: string;
  readonly role: Role;
  /** The character's values as written, and the text that their positions refer to. */
  readonly root: Item;
  readonly text: string;
  readonly setting: Setting;
  /** Set where the sheet is a Markdown note. Changes go in its front matter, and override what is `inherited`. */
  readonly inNote?: { readonly editable: boolean; readonly inherited?: Item };
  /** The character is a kind of foe, as a stat block is, so a fight always uses copies of it. */
  readonly template?: boolean;
}

/** A fault in someone's values, with the file and line where they are written. */
export function problemOn({ path, copiedFrom, name, text }: Character, fault: Fault): Problem {
  return problemIn({ path: path ?? copiedFrom ?? name, text }, fault);
}

/** Someone with no sheet. */
export function extra(name: string, setting: Setting, values: PlainMap = {}): Character {
  return { name, role: 'foe', root: itemOf(values), text: '', setting };
}

/** Finds the file that a record's change is made to: a sheet, or another file that play changes, such as the clocks. */
export function holdersNamed({ sheets, playedFiles }: Campaign, name: string): readonly ListedSheet[] {
  const files = playedFiles.filter((file) => file.name === name);
  return files.length ? files : sheets.exact(name);
}

export function holderAt({ sheets, playedFiles, bestiary }: Campaign, path: string): ListedSheet | undefined {
  const isIt = (one: ListedSheet) => one.path === path;
  return playedFiles.find(isIt) ?? sheets.all.find(isIt) ?? bestiary.all.find(isIt);
}
