import { linesIn, type Line } from '../../1-languages/markdown/lines';
import { frontMatterIn } from '../../1-languages/yaml/in-markdown';
import { HIT_DICE, isStat, type Field, type Labels } from './block-labels';
import { givenName, nameIn, namesNobody, titleAbove, wordsBefore, type Title } from './block-names';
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
  /** How many lines of front matter are about this creature, and may give scores that the block lacks. */
  readonly frontLines: number;
}

/** Text that holds no printed stat block: comments, prompts, and fences other than plain text, YAML, `Monster` and callouts. */
const UNPRINTED =
  /^[ \t>]*(`{3,}|~{3,})(?![`~]|[ \t]*(?:ad-|text|txt|ya?ml|[Mm]onster|$))[^`\n]*$[^]*?(?:^[ \t>]*\1[`~ \t]*$|(?![^]))|<!--[^]*?(?:-->|(?![^]))|%%[^]*?%%|`(?!dice:)\p{L}+:[^`\n]*`/gmu;

/** The most lines from a block's health to another of its values. */
export const NEAR = 12;
const MOST_COLUMNS = 20;
const ATTACK = /(?<!\d ?)\+\d+(?![dк\d]).{0,80}\d[dк]\d/;

const HEROES =
  'pcs?|party(?: members)?|players?(?:[ _-]?(?:char(?:acter)?s?|lore))?|heroes|pre-?gens?|игроки?|партия|герои';
/** A folder or a heading that holds the heroes. */
const HERO_PLACE = new RegExp(`(?:^|/)\\P{L}*(?:the |adventuring ?)?(?:(?:${HEROES})(?:/|$|\\.md$)|pc[ _-])`, 'iu');
/** A label that only a hero's sheet has. */
const HERO_LABEL =
  /(?:^|[|·]|life )[ \t>*_-]*(?:(?:player(?: ?name)?|played by|игрок)[ *_]*[:|][ :|*_"]*(?!false|no\b)[\p{L}[]|(?:type|tags?)[*_]*:.*\b(?:pc|player)\b|death saves?[ *_]*[:|])/imu;
const hasHeroLabel = (text: string) => /play|pc|игрок|death/i.test(text) && HERO_LABEL.test(text);
/** What a hero's sheet keeps, and a stat block does not. */
const HERO_SIGN = /character[ _-]sheet|^[ >|*_-]*(?:experience|inspiration|temp\w*[ _]h|hit die\b)[\w *]{0,16}[:|]/im;
const HERO_CLASS = /^[ >|*_-]*(?:class|background)/im;
const OF_FOES =
  /npc|нпс|\bcr\b|challenge|опасност|monster|enem[yi]|villain|\bboss|bestiary|^(?:actions|attacks|source|type):/im;

/** Whether a whole note is a hero's sheet. An initiative tracker marks a hero by `modifier` in the front matter. */
function isHeroSheet(path: string, note: string, front: string, blocks: number): boolean {
  if (HERO_PLACE.test(path) || hasHeroLabel(front)) return true;
  if (blocks > 2 || OF_FOES.test(path) || OF_FOES.test(note)) return false;
  if (/^(?:modifier|pasperc): [+\d-]/m.test(front)) return true;
  return hasHeroLabel(note) || (HERO_CLASS.test(note) && HERO_SIGN.test(`${path}\n${note}`));
}

/** `from` is where to start looking, which is past a front matter that is read as YAML. */
export function findBlocks(path: string, note: string, labels: Labels, from: number): FoundBlock[] {
  if (note.search(labels.sign) < 0) return [];
  const text = ' '.repeat(from) + note.slice(from).replace(UNPRINTED, (hidden) => ' '.repeat(hidden.length));
  const lines: Line[] = [];
  for (const line of linesIn(text)) lines.push(...apart(line, labels));
  const [page, frontEnd] = [new BlockPage(lines, labels), frontMatterIn(note)?.to ?? 0];
  const front = lines.filter((line) => line.from < frontEnd);
  const [frontName] = front.flatMap((line) => (!line.indent && givenName(line, labels)) || []);
  const blocks: FoundBlock[] = [];
  let last: FoundBlock[] = [];
  const named = new Map<string | undefined, FoundBlock | undefined>();
  for (const anchor of signedLines(page, text)) {
    const [isFront, before] = [anchor < front.length, last[0]];
    const floor = isFront || !before || before.isFront ? front.length : before.anchor + 1;
    const title = isFront && before ? undefined : titleAt(page, anchor, isFront ? 0 : floor, isFront);
    if (!title) continue;
    // A note may give one creature's values twice: in an infobox and a block, or in a block and a line with its scores.
    const isSummary = title.top === anchor && page.valuesAt(anchor)?.fields.some(({ label }) => isStat(label));
    const earlier = title.name ? isSummary && named.get(title.name) : !before?.isFront && before;
    const isRepeat = earlier && parseInt(page.healthAt(anchor) ?? '') === parseInt(page.healthAt(earlier.anchor) ?? '');
    if (isRepeat && !title.name) continue;
    // The text may only show the front matter's values, as Dataview's `= this.hp` does.
    if (before?.isFront && !/^\(?\d/.test(page.healthAt(anchor) ?? '')) continue;
    const isStray = title.isStray === true || floor > front.length;
    const { top = firstLine(page, anchor, floor), name = isStray ? undefined : frontName } = title;
    const heading = lines.slice(Math.max(0, top - NEAR), top + 1).findLast(({ level }) => level);
    const own = text.slice(lines[top]?.from, lines[top === anchor ? top + 1 : anchor + NEAR]?.from);
    const isHero = HERO_PLACE.test(heading?.text ?? '') || hasHeroLabel(own);
    for (const one of last) one.end = top;
    const frontLines = !isStray && !isFront && (name === frontName || lines[top]?.level === 1) ? front.length : 0;
    const [kind, end] = [title.kind, lines.length];
    last = creatureColumns({ kind, name, page, top, anchor, end, isFront, isStray, isHero, frontLines });
    if (isRepeat) continue;
    if (top < anchor) named.set(name, last[0]);
    blocks.push(...last);
  }
  // A note that its front matter marks as one monster's is named by its title, whatever headings its lore has.
  const isOne = blocks.length === 1 && /[/-]monster\b/.test(note.slice(0, frontEnd)) && !blocks[0]?.isFront;
  const name = isOne && nameIn(lines.find(({ level }) => level === 1)?.text ?? '', labels);
  if (name && blocks[0] && lines[blocks[0].top]?.level) blocks[0] = { ...blocks[0], name };
  const isHeroes = blocks[0] && isHeroSheet(path, note, note.slice(0, frontEnd), blocks.length);
  return isHeroes ? blocks.map((block) => ({ ...block, isHero: true })) : blocks;
}

/** The lines that may give health, in order. Only these are read closely, which keeps a long book fast. */
function* signedLines(page: BlockPage, text: string): Generator<number> {
  const { lines } = page;
  let at = 0;
  for (const { index } of text.matchAll(page.labels.sign)) {
    if ((lines[at]?.from ?? Infinity) > index) continue;
    while ((lines[at]?.to ?? Infinity) <= index) at++;
    const [first, isLabel] = [lines[at], !page.line(at)?.text];
    // A label may stand above its value, or above a whole column of values.
    const isUnder = (line: Line) => isLabel && (lines[at - 1] === first || line.head === first);
    for (let line; (line = lines[at]) && (line.from === first?.from || isUnder(line)); at++) yield at;
  }
}

/** Splits a line such as “two goblins (AC 15, HP 7) and a wolf (AC 13, HP 11)” into a line for each creature. */
function apart(line: Line, { sign }: Labels): Line[] {
  const hasHealth = (text = '') => text.search(sign) >= 0;
  const { source, head } = line;
  if (head ?? (source.indexOf(')') >= source.lastIndexOf('(') || (source.match(sign)?.length ?? 0) < 2)) return [line];
  const parts: string[] = [];
  let [from, depth, open] = [0, 0, 0];
  for (const { 0: bracket, index } of line.marked.matchAll(/[()]/g))
    if (bracket === '(') open = depth++ ? open : index;
    else if (depth && !--depth && hasHealth(line.marked.slice(open, index + 1)))
      parts.push(line.marked.slice(from, (from = index + 1)));
  const isSeveral = parts.length > 1 && !hasHealth(parts[0]?.replace(/\(.*/, ''));
  return isSeveral ? parts.map((part) => line.saying(part)) : [line];
}

/** Whether a line gives a stat or a number such as armour. In a game with no stats, a list such as backgrounds counts. */
function hasValue({ fields, scores }: LineValues, { stats }: Labels): boolean {
  const isValue = ({ label: { kind }, value }: Field, at: number) =>
    kind === 'map' && at < 2 && !stats.length
      ? /^\p{L}[\p{L} ]*[+-]\d/u.test(value)
      : /stat|number/.test(kind) && /^[+-]?\d+(?!\d| ?\+ ?\d+\/)/.test(value);
  return scores.some(isStat) || fields.some((one, at) => BARE_SCORES.test(one.value) || isValue(one, at));
}

/** The nearest line above or below `anchor` with another of the game's values, if no other creature is in between. */
function valueNear(page: BlockPage, anchor: number, step: number, most = NEAR): number | undefined {
  for (let at = anchor + step, line; Math.abs(at - anchor) <= most && (line = page.line(at)); at += step) {
    if (page.healthAt(at) !== undefined) break;
    const values = page.valuesAt(at);
    if (values && hasValue(values, page.labels) && (namesNobody(values.before) || at === anchor - 1)) return at;
    if (line.level && !namesNobody(line.text)) break;
  }
  return undefined;
}

/** The title of the stat block whose health is on the line `anchor`, or nothing if that is no stat block. */
function titleAt(page: BlockPage, anchor: number, floor: number, isFront: boolean): Title | undefined {
  const { lines, labels } = page;
  const [own, line] = [page.valuesAt(anchor), page.line(anchor)];
  if (!own || !line) return undefined;
  const isWhole = own.fields.length > 1 && hasValue(own, labels);
  // Many old-school blocks give Hit Dice and no health, which is then unknown.
  const isByDice =
    isWhole &&
    own.fields.some(({ label }) => label.kind === 'number') &&
    own.fields.some(({ label, value }) => label.key === HIT_DICE && /^\d/.test(value)) &&
    [-2, -1, 0, 1, 2].every((step) => page.healthAt(anchor + step) === undefined);
  const health = isByDice ? '0' : page.healthAt(anchor);
  const words = health === undefined ? undefined : wordsBefore(page, anchor);
  if (words === undefined) return undefined;
  const name = words ? nameIn(words, labels) : undefined;
  // Values in brackets after words that are no name, as in a list of turns, belong to no title above.
  if (!name && /\d.*\($/.test(own.before) && words) return undefined;
  // Words before the only label of a line qualify it, as in “Temporary HP”.
  if (name && !isWhole && /^[\p{L} ]*$|\($/u.test(own.before)) return undefined;
  // A table with several rows is of stat blocks only where they are named and have attacks, and is else a mere list.
  const isAlike = (at: number) =>
    lines[at]?.head === line.head && page.valuesAt(at)?.fields.some((one) => one.label === own.fields[0]?.label);
  const isListed = isWhole && line.head && line !== lines[anchor] && [-2, -1, 1, 2].some((by) => isAlike(anchor + by));
  if (isListed && !(name && ATTACK.test(line.text))) return undefined;
  const above = isWhole ? anchor : valueNear(page, anchor, -1);
  const hasBelow = () => valueNear(page, anchor, 1, own.before ? 1 : NEAR) !== undefined;
  if (above === undefined && !hasBelow()) return undefined;
  let title: Title = isFront ? { top: 0 } : name ? { name, top: anchor } : titleAbove(page, anchor, floor);
  // A value that stands above the title is the previous creature's.
  const isFirst = page.healthAt(floor - 1) === undefined;
  if (title.top === undefined && isFirst && above !== undefined && above >= floor && !isWhole)
    title = { ...title, top: firstLine(page, above, floor) };
  const top = title.top ?? Math.max(floor, firstLine(page, anchor, floor) - 1);
  if ((above ?? top) < top && !hasBelow()) return undefined;
  // Health that is no number, such as “half its summoner's”, makes a block only under a creature's kind.
  return (title.kind ?? /^\(?\d*[dкд]?\d/.test(health ?? '')) ? title : undefined;
}

/** The first of the lines of values that run down to `anchor`. */
function firstLine(page: BlockPage, anchor: number, floor: number): number {
  let top = anchor;
  while (top > Math.max(floor, anchor - NEAR) && page.valuesAt(top - 1)?.before === '') top--;
  return top;
}

/** The block itself, or a block for each column where it is a table of several creatures. */
function creatureColumns(block: FoundBlock): FoundBlock[] {
  const { page, anchor } = block;
  const isOneValue = page.line(anchor) === page.lines[anchor] && page.valuesAt(anchor)?.fields.length === 1;
  const head = isOneValue ? page.lines[anchor]?.head : undefined;
  const columns = head?.cells.slice(0, MOST_COLUMNS).flatMap((cell, column) => {
    const [name, own] = [nameIn(cell, page.labels), new BlockPage(page.lines, page.labels, { head, column })];
    return column && name && /^\d/.test(own.healthAt(anchor) ?? '') ? { ...block, name, page: own } : [];
  });
  return columns?.[1] ? columns : [block];
}
