import * as z from 'zod/mini';
import { cached } from '../../1-languages/cached';
import { asKeyword, keyword } from '../../1-languages/keywords';
import { msg } from '../../1-languages/message';
import { Refusal, warningAt, type Fault, type Problem } from '../../1-languages/problem';
import { key, nameText } from '../../1-languages/schema';
import { keyReader, likelyTypo } from '../../1-languages/yaml/reader';
import { editFor, setValue } from '../../1-languages/yaml/splice';
import { itemAt, pairsIn, placeIn, type Path, type YamlPlace } from '../../1-languages/yaml/tree';
import { Hook, type Rules } from '../rules';
import { problemOn, type Campaign, type Character, type ListedSheet, type Role } from './campaign';
import { firstProblem, guessNames, inFolderOrNamed, type FileKind, type Setting, type YamlFile } from './files';

/** What the reader of a sheet's part gets: whose sheet it is, where its values stand, and a way to report faults. */
interface PartContext<W> {
  readonly who: Character;
  readonly place: (...path: Path) => YamlPlace;
  /** Whether that key is on the sheet but could not be read. */
  readonly isFaulty: (key: keyof W & string) => boolean;
  /** Reports a fault. An error stops the rolls that need `key`, with `cause` if the real cause is in another file. */
  readonly report: (key: keyof W & string, fault: Fault, cause?: Problem) => void;
}

interface PartForm<S extends z.core.$ZodShape, V> {
  /** Top-level keys. Each is read by itself: one with an error is left out, and the rest stand. */
  readonly shape: S | ((rules: Rules) => S);
  read(written: Partial<z.infer<z.ZodMiniObject<S>>>, context: PartContext<S>): V;
  /** Whether the part's faults are shown in this campaign. By default they are. */
  isChecked?(campaign: Campaign): boolean;
}

/** A module's own keys on a sheet. A value that it cannot use stops only the rolls that need it. */
export interface SheetPart<V, K extends string = string> {
  shape(rules: Rules): z.core.$ZodShape;
  /** The part's values with their defaults, for showing. A faulty key counts as missing. */
  of(who: Character): V;
  /** The part's values for a roll, which is refused with the file, line and cause if one of `keys` is faulty. */
  need(who: Character, ...keys: K[]): V;
  faults(who: Character): readonly Fault[];
  isChecked(campaign: Campaign): boolean;
}

export const SHEET_PARTS = new Hook<SheetPart<unknown>>();

export function sheetPart<S extends z.core.$ZodShape, V>(form: PartForm<S, V>): SheetPart<V, keyof S & string> {
  const shape = (rules: Rules) => (typeof form.shape === 'function' ? form.shape(rules) : form.shape);
  const readerOf = cached((keys: S) => keyReader(keys));
  const read = cached((who: Character) => {
    const { values, faults: found, place } = readerOf(shape(who.setting.rules))(who.root, who.text);
    const faults: Fault[] = [];
    const problems = new Map<string, Problem>();
    const report = (key: string, fault: Fault, cause?: Problem) => {
      faults.push(fault);
      if (fault.severity === 'error' && !problems.has(key)) problems.set(key, cause ?? problemOn(who, fault));
    };
    for (const [key, fault] of found) report(key, fault);
    return { value: form.read(values, { who, place, report, isFaulty: (key) => problems.has(key) }), faults, problems };
  });
  return {
    shape,
    isChecked: (campaign) => form.isChecked?.(campaign) ?? true,
    of: (who) => read(who).value,
    faults: (who) => read(who).faults,
    need(who, ...keys) {
      const { value, problems } = read(who);
      const problem = keys.map((key) => problems.get(key)).find(Boolean);
      if (problem) throw new Refusal({ ...problem, culprit: who.name });
      return value;
    },
  };
}

/** The keys that every sheet has, whatever the game. */
const NAMES = { name: nameText, aliases: key(z.array(nameText), msg('Other and former names.')) };
const namesSchema = z.looseObject(NAMES);
export const ROLES = ['player', 'npc', 'foe'] as const;

const wholeSchema = SHEET_PARTS.derive((parts, rules) =>
  z.object(parts.reduce<z.core.$ZodShape>((shape, part) => ({ ...shape, ...part.shape(rules) }), NAMES)),
);

/** Only a fault in its names, or YAML that cannot be parsed, breaks a whole sheet. */
export const SHEET_FILE: FileKind<z.infer<typeof namesSchema>> = {
  name: 'sheet',
  patterns: inFolderOrNamed('characters', 'character'),
  schema: () => namesSchema,
  wholeSchema,
};

export type SheetFile = YamlFile<z.infer<typeof namesSchema>>;

export const IDENTITY = sheetPart({
  shape: {
    role: key(z.enum(ROLES), msg('Players make up the party.')),
    backstory: key(z.string(), msg('Who they are, in words.')),
  },
  read: ({ backstory }) => ({ backstory }),
});

/** Where a new key goes among a sheet's others. */
export const sheetOrder = SHEET_PARTS.derive((_parts, rules) => Object.keys(wholeSchema(rules).shape).map(keyword));

/** A sheet with no role is a player's. An unknown role, such as `innkeeper`, makes an NPC. */
function roleOf(written: string | undefined): Role {
  return written ? (asKeyword(written, ROLES) ?? 'npc') : 'player';
}

export function listSheet(file: SheetFile, setting: Setting): ListedSheet {
  const { value, path, root, text } = file;
  if (!value) {
    const [name, ...aliases] = guessNames(file);
    const player = roleOf(/^role\s*:[ \t]*["']?(\p{L}+)/imu.exec(text)?.[1]) === 'player';
    return { name, aliases, path, player, problem: firstProblem(file) };
  }
  const { name, aliases } = value;
  const role = roleOf(itemAt(root, ['role'])?.text);
  return { name, aliases, path, player: role === 'player', value: { name, path, role, root, text, setting } };
}

/** What is wrong in the parts of a readable sheet that this campaign checks. */
export function sheetFaults(who: Character, campaign: Campaign): Fault[] {
  const parts = SHEET_PARTS.played(campaign).filter((part) => part !== IDENTITY && part.isChecked(campaign));
  const keys = [NAMES, ...[IDENTITY, ...parts].map(({ shape }) => shape(campaign.rules))].flatMap(Object.keys);
  const unknown = (pairsIn(who.root) ?? []).filter((pair) => !sheetOrder(campaign.rules).includes(keyword(pair.key)));
  return [
    // No roll needs the keys that say who a character is, so their faults stop no roll.
    ...IDENTITY.faults(who).map((fault) => ({ ...fault, severity: 'warning' as const })),
    ...parts.flatMap((part) => part.faults(who)),
    ...unknown.flatMap((pair) => likelyTypo(pair, keys)),
    ...unstatedRole(who),
  ];
}

/** The first fault that stops some of a character's rolls. */
export function sheetProblem(who: Character, campaign: Campaign): Problem | undefined {
  const fault = sheetFaults(who, campaign).find(({ severity }) => severity === 'error');
  return fault && problemOn(who, fault);
}

const ROLE_WORDS = [
  ['npc', /^npcs?$/i],
  ['foe', /^(?:foes?|enem(?:y|ies)|monsters?|bestiary|villains?)$/i],
] as const;

/** Warns where a sheet's folder or `type` says NPC, but it has no `role` and so counts as one of the party. */
function unstatedRole({ name, root, text, setting: { rules }, path = '' }: Character): Fault[] {
  if (itemAt(root, ['role'])) return [];
  const roleIn = (words = '') => ROLE_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
  const typed = pairsIn(root)?.find(({ key, value }) => /^(?:type|kind)$/i.test(key) && roleIn(value.text));
  const role = [typed?.value.text, ...path.split('/').slice(0, -1)].map(roleIn).find(Boolean);
  if (!role) return [];
  const title = msg('Add “{name}: {value}” to the sheet', { name: 'role', value: role });
  const edits = editFor(title, text, () => setValue(text, ['role'], () => role, sheetOrder(rules)));
  const message = msg('{name} counts as one of the party. Only “role” says otherwise.', { name });
  return [{ ...warningAt(typed ?? placeIn(root, text, ['name']).key, message), edits }];
}

/** The portrait is never checked, since a GM may already use the key `portrait` for something else. */
export const PORTRAIT = sheetPart({
  shape: { portrait: key(z.string(), msg('A picture in the campaign, for the players’ screen.')) },
  read: ({ portrait }) => portrait,
  isChecked: () => false,
});

/** To YAML, a `[[wikilink]]` without quotes is a list in a list. */
export function portraitOf(who: Character): string | undefined {
  return PORTRAIT.of(who) ?? itemAt(who.root, ['portrait'])?.items?.[0]?.items?.[0]?.text;
}
