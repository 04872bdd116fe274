import * as z from 'zod/mini';
import { cached } from '../../1-languages/cached';
import { msg, type Message } from '../../1-languages/message';
import { fold } from '../../1-languages/names';
import { errorAt, type Fault, type Problem, type Span } from '../../1-languages/problem';
import { key, nameText, whole } from '../../1-languages/schema';
import { lineNumber, plainLines } from '../../1-languages/text';
import { readYaml, type YamlReading } from '../../1-languages/yaml/reader';
import type { Item } from '../../1-languages/yaml/tree';
import { Hook, type Rules } from '../rules';

export interface YamlFile<T = unknown> extends YamlReading<T> {
  readonly kind: string;
  /** From the campaign's folder, with forward slashes. It is empty for a built-in file. */
  readonly path: string;
  readonly text: string;
}

/** A campaign's files other than its sheets. A module works out what it needs from them once, with `cached`. */
export interface Setting {
  readonly files: readonly YamlFile[];
  readonly rules: Rules;
}

export interface FileKind<T> {
  readonly name: string;
  /** Regular expressions for the paths of such files, surest first. `inFolderOrNamed` gives the usual two. */
  readonly patterns: readonly string[];
  /** The usual path of a file that play changes like a sheet. Such a file is not in the `Setting`. */
  readonly playedAt?: string;
  schema(rules: Rules): z.ZodMiniType<T>;
  /** The schema for completion and the JSON Schema, where modules read more of the file than `schema` does. */
  wholeSchema?(rules: Rules): z.ZodMiniType;
  /** What one file can get wrong beyond its schema. An error leaves the file without a value. */
  check?(file: YamlFile<T>, rules: Rules): Fault[];
  /** Faults that show only beside the campaign's other files. The file stays usable despite them. */
  checkAmong?(file: YamlFile<T>, setting: Setting, people: readonly { readonly root: Item }[]): Fault[];
}

export const FILE_KINDS = new Hook<FileKind<unknown>>();

/** The usual patterns of a kind of file, such as `*.track.yaml` anywhere and any YAML under `tracks/`. */
export function inFolderOrNamed(folder: string, suffix: string): string[] {
  return [String.raw`\.${suffix}\.ya?ml$`, String.raw`^${folder}/.+\.ya?ml$`];
}

export function isKind<T>(kind: FileKind<T>, file: YamlFile | undefined): file is YamlFile<T> {
  return file?.kind === kind.name;
}

export function readFile<T>(kind: FileKind<T>, path: string, saved: string, rules: Rules): YamlFile<T> {
  const text = plainLines(saved);
  const file = { kind: kind.name, path, text, ...readYaml(text, kind.schema(rules)) };
  file.faults.push(...(kind.check?.(file, rules) ?? []));
  return file.faults.some(({ severity }) => severity === 'error') ? { ...file, value: undefined } : file;
}

/** Stands for a file that could not be read, or is too large to be worth reading. */
export function unreadFile(kind: FileKind<unknown>, path: string, message: Message, rules: Rules): YamlFile {
  return { ...readFile(kind, path, '', rules), value: undefined, faults: [errorAt({ from: 0, to: 0 }, message)] };
}

/** A note's second and later characters go by its path, a `#` and a number. This gives the file's own path. */
export function fileOf(path: string): string {
  return path.replace(/(?<=\.(?:md|markdown))#\d+$/i, '');
}

export function problemIn(file: Pick<YamlFile, 'path' | 'text'>, fault: Fault): Problem {
  const [path, line] = [fileOf(file.path), lineNumber(file.text, fault.from)];
  const message = msg('{path}, line {line}: {cause}', { path, line, cause: fault.message });
  return { code: 'bad-file', message, file: { path, line } };
}

export function firstProblem(file: YamlFile): Problem | undefined {
  const fault = file.faults.find(({ severity }) => severity === 'error');
  return fault && problemIn(file, fault);
}

/** The fault of a file that goes by a name which another has too. */
export function namesakeFault(at: Span, name: string, path: string): Fault {
  return errorAt(at, msg('{path} also goes by “{name}”.', { path, name }));
}

const MOST_GUESSES = 50;

/** The names that a broken file probably goes by, likeliest first. It may hold several characters. */
export function guessNames({ path, text }: Pick<YamlFile, 'path' | 'text'>): [string, ...string[]] {
  const found = (pattern: RegExp) => [...text.matchAll(pattern)].slice(0, MOST_GUESSES).map(([, value = '']) => value);
  const bare = (value: string) => value.replace(/["[\]]|^\s*'|'\s*$/g, '').trim();
  const written = found(/(?:^[ \t-]*|[{,][ \t]*)name[ \t]*:[ \t]*([^#\n,}]{1,200})/gim);
  const listed = found(/^aliases\s*:.*\n((?:[ \t]*-.{1,200}(?:\n|$)){1,50})/gim).flatMap((list) => list.split('\n'));
  const stem = path.replace(/^.*\/|(?:\.\w+)?\.ya?ml$/gi, '').replace(/[-_]+/g, ' ');
  const [first = stem, ...rest] = [
    ...found(/^name[ \t]*:[ \t]*([^#\n]{1,200})/gim).map(bare),
    stem,
    // A name such as `"Red" Ann` is listed both whole and without its nickname.
    ...written.flatMap((name) => [bare(name), name.trim(), name.replace(/"[^"]*"/g, '').trim()]),
    ...found(/^aliases\s*:[ \t]*([^#\n]{1,200})/gim).flatMap((list) => bare(list).split(',')),
    ...listed.map((item) => bare(item.replace(/^\s*-\s*|#.*/g, ''))),
    // With no `name` at the top, the file's top keys may be the names.
    ...(/^name\s*:/im.test(text) ? [] : found(/^([^\s#:-][^:\n]{0,199}):[ \t]*(?:\{|$)/gm).map(bare)),
  ].filter((name) => name.trim());
  return [first, ...rest];
}

/** A suffix outranks a folder, so every kind's first pattern is tried before any kind's second. */
const patterns = FILE_KINDS.derive((kinds) =>
  [0, 1].flatMap((rank) =>
    kinds.flatMap((kind) =>
      kind.patterns.slice(rank, rank ? undefined : 1).map((source) => ({ kind, pattern: new RegExp(source, 'i') })),
    ),
  ),
);

/** Which kind of YAML file a path is, counted from the campaign's folder. */
export function kindOf(path: string, rules: Rules): FileKind<unknown> | undefined {
  return patterns(rules).find(({ pattern }) => pattern.test(path))?.kind;
}

export function schemaOf(kind: FileKind<unknown>, rules: Rules) {
  return kind.wholeSchema?.(rules) ?? kind.schema(rules);
}

export const FORMAT = 2;

export interface Options<T> {
  readonly shape: z.core.$ZodShape;
  /** The options as written, with no defaults. The result is empty while the file is unreadable. */
  of(setting: Setting): Partial<T>;
  /** Faults in these keys that show only beside the campaign's other files. The keys stay usable despite them. */
  check?(file: YamlFile, setting: Setting): Fault[];
}

export function options<S extends z.core.$ZodShape>(shape: S): Options<z.infer<z.ZodMiniObject<S>>> {
  return { shape, of: (setting) => (filesOf(CAMPAIGN_FILE, setting)[0]?.value ?? {}) as never };
}

/** Declares a game's options under its own key. A game that is only listed under `games` gets empty options. */
export function gameOptions<S extends z.core.$ZodShape>(shape: S): Options<z.infer<z.ZodMiniObject<S>>> {
  const of = (setting: Setting) => {
    const written = filesOf(CAMPAIGN_FILE, setting)[0]?.value;
    const listed = Object.keys(shape).filter((name) => written?.games?.some((game) => gameKey(game) === name));
    return { ...Object.fromEntries(listed.map((name) => [name, {}])), ...written } as never;
  };
  return { shape, of: cached(of) };
}

/** The key of a game's options is the first word of its name. */
export const gameKey = (name: string) => fold(name).replace(/ .*/, '');

export const OPTIONS = new Hook<Options<unknown>>();

const OWN = {
  format: key(whole(1), msg('The version of Rollbook’s file formats.')),
  name: key(z.string(), msg('The campaign’s title.')),
  games: key(z.array(nameText), msg('The built-in games that the campaign plays.')),
  session: key(z.string(), msg('The note of the session in play. Next Session and Pin write it.')),
  toldAs: key(
    z.record(z.string(), z.array(z.string())),
    msg('What the players are told of records from format 1. The upgrade writes it.'),
  ),
};

export const CAMPAIGN_FILE: FileKind<z.infer<z.ZodMiniObject<typeof OWN>>> = {
  name: 'campaign',
  patterns: [String.raw`^rollbook\.ya?ml$`],
  schema: OPTIONS.derive((all) => z.object(all.reduce((shape, more) => ({ ...shape, ...more.shape }), OWN))),
};

export function filesOf<T>(kind: FileKind<T>, { files }: Setting): YamlFile<T>[] {
  return files.filter((file) => isKind(kind, file));
}
