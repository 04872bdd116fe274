import { stringify } from 'yaml';
import { LIMITS, pastLimit } from '../../1-languages/limits';
import { msg, type Message, type Translate } from '../../1-languages/message';
import { fold, sameName, type Directory } from '../../1-languages/names';
import { scalar } from '../../1-languages/yaml/splice';
import type { PlainMap } from '../../1-languages/yaml/tree';
import { namesOf, type Campaign, type Listed } from '../../2-model/campaign/campaign';
import { FORMAT } from '../../2-model/campaign/files';
import type { Game } from '../../2-model/campaign/game';
import { PARTY } from '../../2-model/prompts/action';

export function fileText(values: PlainMap): string {
  const given = Object.entries(values).filter(
    ([, item]) => item !== undefined && item !== '' && (typeof item !== 'object' || Object.keys(item).length),
  );
  return stringify(Object.fromEntries(given), { lineWidth: 0 });
}

export function campaignText(name: string, games: readonly Game[]): string {
  return [`format: ${FORMAT}`, `name: ${scalar(name)}`, ...games.flatMap(({ start }) => start.options), ''].join('\n');
}

/** The paragraphs of a new campaign's first note. */
export function firstNote([game]: readonly Game[], campaign: Campaign, t: Translate): string[] {
  return (game ? [game.start, ...(game.start.guide?.(campaign) ?? [])] : []).map(({ text, prompt }) =>
    prompt ? `${t(text)} \`${prompt}\`` : t(text),
  );
}

/** Why a name cannot be used: it is empty, too long, or one of `taken` has it. `own` is the file being named. */
export function nameFault(
  name: string,
  taken?: Pick<Directory<Listed<unknown>>, 'find'>,
  own?: string,
): Message | undefined {
  if (!name) return msg('Type a name.');
  if (name.length > LIMITS.nameLength) return pastLimit('nameLength');
  const other = taken?.find(name).find(({ path }) => path && path !== own);
  if (!other?.path) return undefined;
  return namesOf(other).some((known) => sameName(known, name))
    ? msg('{path} also goes by “{name}”.', { path: other.path, name })
    : msg('Prompts say “{name}” for {other}, and this would take them over.', { name, other: other.name });
}

export function characterNameFault(name: string, { sheets }: Campaign, own?: string): Message | undefined {
  return fold(name) === PARTY
    ? msg('Prompts say “{name}” for {other}, and this would take them over.', { name, other: msg('the party') })
    : nameFault(name, sheets, own);
}

/** A file name that is legal everywhere, in the name's own script. */
export function slugOf(name: string): string {
  const words = name.normalize('NFC').toLowerCase().replace(/['’]/g, '');
  const slug = [...words.replace(/[^\p{L}\p{M}\d]+/gu, '-')].slice(0, 60).join('').replace(/^-|-$/g, '');
  // Windows keeps these names for devices, whatever ending follows.
  return slug.replace(/^(?:con|prn|aux|nul|(?:com|lpt)\d)$/, '$&-1') || 'unnamed';
}
