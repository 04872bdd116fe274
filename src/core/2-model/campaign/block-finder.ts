import { linesIn, type Line } from '../../1-languages/markdown/lines';
import { frontMatterIn } from '../../1-languages/yaml/in-markdown';
import type { Labels } from './block-labels';
import { givenName, isAmongLabels, nameIn, namesNobody, titleAbove, wordsBefore, type Title } from './block-names';
import { BARE_SCORES, BlockPage, type LineValues } from './block-page';

/** Finds the stat blocks that a note prints: labelled health, with another of the game's values near it. */

export interface FoundBlock extends Title {
  readonly page: BlockPage;
  /** Indexes into the page's lines: the block's first line, the line of its health, and the next block's first line. */
  readonly top: number;
  readonly anchor: number;
  end: number;
  /** The block is in the front matter, and so the whole note is about it. */
  readonly isFront: boolean;
  readonly isHero: boolean;
}

/** Text that holds no printed stat block: comments, prompts, and fences other than plain text and callouts. */
const UNPRINTED =
  /^[ \t>]*(`{3,}|~{3,})(?![`~]|[ \t]*(?:ad-|text|txt|$))[^`\n]*$[^]*?(?:^[ \t>]*\1[`~ \t]*$|(?![^]))|<!--[^]*?(?:-->|(?![^]))|%%[^]*?%%|`(?!dice:)\p{L}+:[^`\n]*`/gmu;

/** The most lines from a block's health to another of its values. */
const NEAR = 12;

const HEROES = 'pcs?|party(?: members)?|players?(?:[ _-]?char(?:acter)?s?)?|heroes|pre-?gens?|игроки?|партия|герои';
/** A folder or a heading that holds the heroes. */
export const HERO_PLACE = new RegExp(`(?:^|/)\\P{L}*(?:the )?(?:(?:${HEROES})(?:/|$)|pc[ _-])`, 'iu');
/** A label that only a hero's sheet has. */
const HERO_LABEL =
  /(?:^|\|) ?(?:(?:player(?: ?name)?|played by|игрок) ?[:|]+ ?"?[\p{L}[]|(?:type|tags?):.*\b(?:pc|player)\b|death saves? ?[:|])/iu;

/** `from` is where to start looking, which is past a front matter that is read as YAML. */
export function findBlocks(note: string, labels: Labels, from: number): FoundBlock[] {
  if (note.search(labels.sign) < 0) return [];
  const text = ' '.repeat(from) + note.slice(from).replace(UNPRINTED, (hidden) => ' '.repeat(hidden.length));
  const signs = [...text.matchAll(labels.sign)].map(({ index }) => index);
  const lines = signs.length ? linesIn(text).flatMap((line) => apart(line, labels)) : [];
  const [page, frontEnd] = [new BlockPage(lines, labels), frontMatterIn(note)?.to ?? 0];
  const body = lines.findIndex((line) => line.from >= frontEnd);
  const blocks: FoundBlock[] = [];
  let at = 0;
  for (const sign of signs) {
    if ((lines[at]?.from ?? Infinity) > sign) continue;
    while ((lines[at]?.to ?? Infinity) <= sign) at++;
    // A label may stand above its value, or above a whole column of values.
    const label = page.line(at)?.text ? undefined : lines[at];
    do {
      const last = blocks.at(-1);
      const found = blocksAt(page, at++, last && !last.isFront ? last.anchor + 1 : body, body);
      if (!found[0] || (last && isRepeat(found[0], last))) continue;
      for (let index = blocks.length - 1, one; (one = blocks[index]) && one.anchor === last?.anchor; index--)
        one.end = found[0].top;
      blocks.push(...found);
    } while (
      lines[at]?.from === lines[at - 1]?.from
        ? at < lines.length
        : label && (lines[at - 1] === label || lines[at]?.head === label)
    );
  }
  return blocks;
}

/** Splits a line such as “two goblins (AC 15, HP 7) and a wolf (AC 13, HP 11)” into a line for each creature. */
function apart(line: Line, { sign }: Labels): Line[] {
  const hasHealth = (text = '') => text.search(sign) >= 0;
  if (
    line.head ??
    (line.source.indexOf(')') > line.source.lastIndexOf('(') || (line.source.match(sign)?.length ?? 0) < 2)
  )
    return [line];
  const parts: string[] = [];
  let [from, depth, open] = [0, 0, 0];
  for (const { 0: bracket, index } of line.marked.matchAll(/[()]/g))
    if (bracket === '(') open = depth++ ? open : index;
    else if (depth && !--depth && hasHealth(line.marked.slice(open, index + 1)))
      parts.push(line.marked.slice(from, (from = index + 1)));
  return parts.length > 1 && !hasHealth(parts[0]?.replace(/\(.*/, ''))
    ? parts.map((part) => line.saying(part))
    : [line];
}

/** A note may give a creature's values twice, as in an infobox and a block. */
function isRepeat(block: FoundBlock, last: FoundBlock): boolean {
  const healthOf = ({ page, anchor }: FoundBlock) => /\d+/.exec(page.healthAt(anchor) ?? '')?.[0];
  return !last.isFront && !block.name && healthOf(block) === healthOf(last);
}

const hasValue = (values: LineValues | undefined, { stats }: Labels) =>
  values?.fields.some(({ value }) => BARE_SCORES.test(value)) ||
  values?.scores.some((one) => typeof one === 'object' && one.kind === 'stat') ||
  values?.fields.some(({ label: { kind }, value }, at) =>
    kind === 'map' && at < 2 && !stats.length
      ? /^\p{L}[\p{L} ]*[+-]\d/u.test(value)
      : /stat|number/.test(kind) && /^[+-]?\d/.test(value),
  );

/** The stat block whose health is on the line `anchor`, or one for each column of a table of several creatures. */
function blocksAt(page: BlockPage, anchor: number, floor: number, body: number): FoundBlock[] {
  const { lines, labels } = page;
  const [own, line] = [page.valuesAt(anchor), lines[anchor]];
  if (!own || !line || page.healthAt(anchor) === undefined) return [];
  const words = wordsBefore(own.before);
  if (words === undefined) return [];
  const isWhole = hasValue(own, labels) && own.fields.length > 1;
  const label = own.before.split(':', 1)[0] ?? '';
  // In “Stats: Human Fighter 14; AC 17”, the words after a label that names nobody only describe the creature.
  const isLabel =
    own.before.includes(':') &&
    ((/stat/i.test(label) && namesNobody(label)) || (label.includes(words) && isAmongLabels(page, anchor)));
  const name = isLabel ? undefined : nameIn(words, labels);
  // Words before the only label of a line qualify it, as in “Temporary HP”.
  if (name && !isWhole && /^[\p{L} ]*$|\($/u.test(own.before)) return [];
  // A table with several rows is of stat blocks only where they are named and have attacks, and is else a mere list.
  const isListed =
    page.line(anchor) !== line &&
    [anchor - 1, anchor + 1].some((at) => line.head && lines[at]?.head === line.head && page.healthAt(at));
  if (isListed && !(name && /(?<!\d ?)[+-]\d+(?![dк\d]).*\d[dк]\d/.test(page.line(anchor)?.text ?? ''))) return [];
  const [isFront, front] = [anchor < body, lines.slice(0, body)];
  const above: Title =
    name && !isFront ? { name, top: anchor } : isFront ? { top: 0 } : titleAbove(page, anchor, floor);
  const isStray = above.isStray === true || floor > body;
  const [noteName] =
    (above.name ?? isStray) ? [] : front.flatMap((one) => (!one.indent && givenName(one, labels)) || []);
  const { top = firstLine(page, anchor, floor), ...title } = { ...above, name: above.name ?? noteName, isStray };
  let isBlock = isWhole;
  for (let at = Math.max(top, anchor - NEAR); !isBlock && at <= anchor + NEAR; at++) {
    const heading = at > anchor && page.line(at)?.level ? page.line(at)?.text : undefined;
    if (at > anchor && (page.healthAt(at) !== undefined || (heading && !namesNobody(heading)))) break;
    const values = page.valuesAt(at);
    isBlock = hasValue(values, labels) && (at === top || namesNobody(values?.before ?? ''));
  }
  // Health that is no number, such as “half its summoner's”, makes a block only under a creature's kind.
  if (!isBlock || !(title.kind ?? /^\(?\d*[dкд]?\d/.test(page.healthAt(anchor) ?? ''))) return [];
  const around = [...front, ...lines.slice(top, anchor + (name ? 1 : NEAR))];
  const heading = lines.slice(Math.max(0, top - NEAR), top + 1).findLast(({ level }) => level);
  // A front matter with a level and no more of a foe's values is how other tools keep a hero.
  const has = (key: RegExp) => front.some(({ text }) => key.test(text));
  const isHero =
    around.some(({ text }) => HERO_LABEL.test(text)) ||
    HERO_PLACE.test(heading?.text ?? '') ||
    (isFront && has(/^(?:level|class):/i) && !has(/^(?:cr|challenge|actions|attacks|type)/i));
  const block = { ...title, page, top, anchor, end: lines.length, isFront, isHero };
  const columns = creatureColumns(block, line);
  return columns.length > 1 ? columns : [block];
}

/** The first of the lines of values that run down to `anchor`. */
function firstLine(page: BlockPage, anchor: number, floor: number): number {
  let top = anchor;
  while (top > floor && page.valuesAt(top - 1)?.before === '') top--;
  return top;
}

function creatureColumns(block: FoundBlock, { head }: Line): FoundBlock[] {
  const { page, anchor } = block;
  if (!head || head.cells.length < 3 || page.line(anchor) !== page.lines[anchor]) return [];
  return head.cells.flatMap((cell, column) => {
    const [name, own] = [nameIn(cell, page.labels), new BlockPage(page.lines, page.labels, { head, column })];
    return column && name && /^\d/.test(own.healthAt(anchor) ?? '') ? { ...block, name, page: own } : [];
  });
}
