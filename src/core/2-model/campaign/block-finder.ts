import { LIMITS } from '../../1-languages/limits';
import { BOLD, linesIn, unmarked, type Line } from '../../1-languages/markdown/lines';
import type { Span } from '../../1-languages/problem';
import { frontMatterIn } from '../../1-languages/yaml/in-markdown';
import { HEALTH, KIND, ROW, SECTION, type Field, type Label, type Labels } from './block-labels';

/** Finds the stat blocks that a note prints: labelled health, with another of the game's values next to it. */

/** One of the lines at the top of a stat block, where its values are printed. */
export interface HeadLine extends Span {
  readonly fields: readonly Field[];
  readonly scores: readonly (Label | string)[];
  /** The words before the line's first label. */
  readonly before: string;
  /** How many lines of the note this spans: a table's head and the row below it are read together. */
  readonly size: number;
}

export interface FoundBlock {
  /** The block's name. Missing where nothing above the block gives a name. */
  readonly name?: string;
  /** The nameless block must not take its note's name, since it stands far down the note or among other foes. */
  readonly isStray?: boolean;
  readonly title?: Line;
  readonly kind?: Line;
  readonly labels: Labels;
  readonly lines: readonly Line[];
  /** The depth of nested block quotes that the stat block is in. */
  readonly depth: number;
  /** Indexes into `lines`: the block's first labelled line, and the next block's title. */
  readonly start: number;
  end: number;
}

/** Text that holds no printed stat block: comments, prompts, and fences other than plain text and callouts. */
const UNPRINTED =
  /^[ \t>]*(`{3,}|~{3,})(?![`~]|[ \t]*(?:ad-|text|txt|$))[^`\n]*$[^]*?(?:^[ \t>]*\1[`~ \t]*$|(?![^]))|<!--[^]*?(?:-->|(?![^]))|%%[^]*?%%|`(?!dice:)\p{L}+:[^`\n]*`/gmu;

/** The most lines from a heading, a bold name or the note's top to a block's first label, and from there to its health. */
const MOST_LINES = { toName: 40, toBoldName: 6, toNoteName: 12, ofHead: 40 };

export const isRule = ({ source }: Line) => /^([-_*=])(?: ?\1){2,}$/.test(source);
export const isFence = ({ source }: Line) => /^(?:```|~~~|\}\}$)/.test(source);

export function headLineAt(lines: readonly Line[], at: number, labels: Labels): HeadLine | undefined {
  const [line, next] = [lines[at], lines[at + 1]];
  if (!line || isFence(line)) return undefined;
  const { from, to, marked } = line;
  const scores = labels.scoresIn(marked);
  if (scores) return { from, to, fields: [], scores, before: '', size: 1 };
  const cellsOf = ({ text }: Line) => text.replace(/^\||\|$/g, '').split('|');
  const heads = next && marked.includes('|') && !/\d/.test(marked) ? cellsOf(line) : [];
  const values = next && heads.filter((head) => labels.named(head)).length > 1 ? cellsOf(next) : [];
  // A table with several rows of numbers lists many creatures, and so is not a stat block.
  const third = lines[at + 2];
  if (values.length && third?.isJoined && cellsOf(third).length === heads.length && /\d/.test(third.text))
    return undefined;
  const name = /^ ?(?:name|creature|monster|имя) ?$/i.test(heads[0] ?? '') && heads.shift() && values.shift();
  if (next && heads.length > 1 && values.length === heads.length && labels.named(heads[0] ?? '')) {
    const zipped = heads.map((head, place) => `${BOLD}${head.trim()}${BOLD} ${values[place]}`).join('| ');
    return { from, to: next.to, ...labels.fieldsIn(zipped), ...(name && { before: BOLD + name }), scores: [], size: 2 };
  }
  const { before, fields } = labels.fieldsIn(marked);
  return fields.length ? { from, to, before, fields, scores: [], size: 1 } : undefined;
}

export function findBlocks(note: string, labels: Labels): FoundBlock[] {
  if (note.search(labels.sign) < 0) return [];
  const start = frontMatterIn(note)?.to ?? 0;
  const text = ' '.repeat(start) + note.slice(start).replace(UNPRINTED, (hidden) => ' '.repeat(hidden.length));
  const signs = [...text.matchAll(labels.sign)].map(({ index }) => index);
  const [lines, blocks] = [signs.length ? linesIn(text) : [], [] as FoundBlock[]];
  let [at, floor] = [0, 0];
  for (const sign of signs) {
    if ((lines[at]?.from ?? Infinity) > sign) continue;
    while ((lines[at]?.to ?? Infinity) <= sign) at++;
    const found = blockAround(lines, at++, floor, labels);
    if (!found) continue;
    const last = blocks.at(-1);
    if (last) last.end = found.top;
    blocks.push(found.block);
    floor = at;
  }
  return blocks;
}

const hasHealth = ({ fields }: HeadLine, labels: Labels) =>
  fields.some(({ label, value }) => label.key === HEALTH || (label.kind === 'text' && healthWithin(value, labels)));

/** The health in “HD 2 (9 hp)”. */
export const healthWithin = (value: string, labels: Labels) =>
  value.includes('(')
    ? labels.fieldsIn(value.slice(value.indexOf('('))).fields.find(({ label }) => label.key === HEALTH)
    : undefined;

const hasValue = ({ fields, scores }: HeadLine) =>
  scores.some((one) => typeof one === 'object') ||
  fields.some(({ label: { kind }, value }, at) =>
    kind === 'map' && at < 2
      ? /^\p{L}[\p{L} ]*[+-]\d/u.test(value)
      : /stat|number/.test(kind) && /^[+-]?\d/.test(value),
  );

/** The stat block around the line `anchor`. It starts no higher than `floor`, where the previous block ends. */
function blockAround(lines: readonly Line[], anchor: number, floor: number, labels: Labels) {
  const own = headLineAt(lines, anchor, labels);
  if (!own || !hasHealth(own, labels)) return undefined;
  const isWhole = hasValue(own) && own.fields.length > 1;
  let [start, first, isBlock] = [anchor, own, hasValue(own)];
  // A one-line block looks back only one line, since the lines above it may belong to the previous block.
  for (let at = anchor - 1; at >= Math.max(floor, anchor - (isWhole ? 1 : MOST_LINES.ofHead)) && !first.before; at--) {
    const above = lines[at]?.level ? undefined : headLineAt(lines, at, labels);
    if (!above || (isWhole && !hasValue(above))) break;
    [start, first] = [at, above];
    isBlock ||= hasValue(above);
  }
  for (let at = anchor + own.size; !isBlock && at < anchor + MOST_LINES.ofHead; at++) {
    const line = lines[at];
    if (line && isRule(line)) continue;
    const below = headLineAt(lines, at, labels);
    if (!below || hasHealth(below, labels)) return undefined;
    isBlock = hasValue(below);
  }
  if (!isBlock) return undefined;
  const words = first === own || hasValue(first) ? nameAtEnd(first.before) : '';
  if (words === undefined) return undefined;
  const inLine = GROUP_TITLE.test(words) ? undefined : nameIn(words, labels);
  const { top = start, ...above } =
    inLine && !isKind(inLine, labels) ? { name: inLine } : titleAbove(lines, start, floor, labels);
  return { top, block: { ...above, labels, lines, depth: lines[anchor]?.depth ?? 0, start, end: lines.length } };
}

/** The name that ends the text before a one-line block: words in bold, a few words alone, or capitalised words. */
function nameAtEnd(before: string): string | undefined {
  const text = before.replace(/[ (:,.|\uE000-]+$/, '');
  const parts = text.split(BOLD);
  if (parts.length % 2 === 0) return parts.at(-1);
  const words = unmarked(text).replace(/ ?\([^()]*\)$/, '');
  if (words.split(' ').length < 5 && !/[.!?] /.test(words)) return words;
  return /(?<=[\p{Ll}\d.,] )\p{Lu}[\p{L}'-]+(?: \p{Lu}[\p{L}'-]+)*$/u.exec(words)?.[0];
}

/** Whether the text gives a creature's kind, as “Small humanoid, neutral evil” does. */
function isKind(text: string, labels: Labels): boolean {
  return labels.named(/^\p{L}+/u.exec(text)?.[0] ?? '')?.key === KIND && /,|^\S+ \p{Ll}/u.test(text);
}

const PLAIN_NAME = /^\p{Lu}[^.,:]*$/u;
const NAME_LABEL = /^(?:name|имя|название): *(.+)/i;
const GROUP_TITLE =
  /^\P{L}*(?:enemies|foes|opponents|adversaries|monsters|creatures|combatants|npcs|противники|враги|монстры|существа)\P{L}*$/iu;

/** Finds a block's title: the nearest heading, bold line or callout's title above it, or a plain line right on top. */
function titleAbove(lines: readonly Line[], start: number, floor: number, labels: Labels) {
  let kind: Line | undefined;
  // A heading such as “Stat Block” names nobody, so the name must come from a heading of a higher level.
  let within = Infinity;
  let plain: { name?: string; title?: Line; top?: number } = {};
  for (let top = start - 1, title; top >= Math.max(floor, start - MOST_LINES.toName) && (title = lines[top]); top--) {
    const { text, source, level, lead } = title;
    if (level ? level >= within : within < Infinity || top < start - MOST_LINES.toBoldName) continue;
    const given = NAME_LABEL.exec(text)?.[1];
    if (given) return { name: nameIn(given, labels), title, top, kind };
    if (isFence(title) || isRule(title) || (!level && headLineAt(lines, top, labels)?.before === '')) continue;
    // A title such as “Enemies” heads several blocks, so neither it nor any heading above it is this block's name.
    if (GROUP_TITLE.test(text)) return { ...plain, kind, isStray: true };
    // A bold label among other labelled lines, such as “**Habitat**: marshes”, is not the block's title.
    const isInRun =
      (title.isJoined && top > floor && lines[top - 1]?.lead) || (top < start - 1 && lines[top + 1]?.lead);
    if (!level && lead && isInRun && /: \S/.test(text)) continue;
    // Right under a name, “Large Beast” is the creature's kind even without the usual comma after it.
    const isUnderName = title.isJoined && !level && !lead && PLAIN_NAME.test(lines[top - 1]?.source ?? '');
    if (!kind && isKind(isUnderName ? `${text},` : text, labels) && (!level || text.includes(','))) {
      kind = title;
      continue;
    }
    const isTableHead = !title.isJoined && /^\|[^|]*\|$/.test(source);
    const isTitle = level > 0 || isTableHead || /^(?:title:|\[!|<(?:summary|caption))/i.test(source);
    const isBold =
      lead !== '' && !/[.:]$/.test(lead.slice(0, text.length - 1)) && /^ ?(?:$|[(,:|-])/.test(text.slice(lead.length));
    // Text that was copied from a PDF runs the name on from the page before.
    const own = kind && !isTitle ? text.replace(/^.*[.\d)](?=\p{Lu}\p{Ll})/u, '') : text;
    const name = nameIn(isTitle ? text.replace(/^title:/, '') : isBold ? lead : own, labels);
    const isUnderlined = /^(?:=+|-+)$/.test(lines[top + 1]?.source ?? '') && lines[top + 1]?.isJoined;
    if (name && (isTitle || isBold || isUnderlined)) return { name, title, top, kind, ...(top < start - 3 && plain) };
    if (level > 1) within = level;
    const isOnTop = lines[top + 1] === (kind ?? lines[start]) && PLAIN_NAME.test(own === text ? source : own);
    if (name && isOnTop && name.split(' ').length < 5) plain = { name, title, top };
    if (name && isOnTop && kind) break;
  }
  return { ...plain, kind, isStray: start > MOST_LINES.toNoteName };
}

/** A title without its number, count, rating or “stat block”. */
function nameIn(title: string, labels: Labels): string | undefined {
  const words = title
    .replace(/[[(]([^()[\]]*)[)\]]/g, (_all, inner: string) => (/\d/.test(inner) ? '' : `(${inner})`))
    .replace(/^[^\p{L}\d"]+|^[\d.]+[.)] |^\d+(?:d\d+)? ?[x×]? |\{#.*|#+$| [x×] ?\d+\b/gu, '')
    .split(/: | - |\|/)
    .map((part) =>
      part
        .replace(/[ .,:;(-]+$/, '')
        .trim()
        .replace(/(?:'s)? (?:stat ?block|stats|statistics)$|'s traits$/i, ''),
    )
    .filter(
      (part) =>
        /\p{L}{2}/u.test(part) &&
        ![SECTION, ROW].includes(labels.named(part.replace(/ \(.*/, ''))?.key ?? '') &&
        !labels.fieldsIn(part).fields.some(({ value }) => /\p{N}/u.test(value)),
    );
  const name = words.join(' - ');
  if (!name || name.length > LIMITS.nameLength / 2) return undefined;
  return /\p{Ll}/u.test(name)
    ? name
    : name.toLowerCase().replace(/(?<![\p{L}'])\p{L}/gu, (first) => first.toUpperCase());
}
