import { LIMITS } from '../../1-languages/limits';
import { BOLD, unmarked, type Line } from '../../1-languages/markdown/lines';
import { capitalised } from '../../1-languages/text';
import { KIND, SECTION, type Labels } from './block-labels';
import { isFence, isRule, NAME_LABEL, type BlockPage } from './block-page';

/** Finds the name of a printed stat block where a reader would look for it. */

export interface Title {
  readonly name?: string;
  /** The index of the line that gives the name. */
  readonly top?: number;
  /** The line that gives the creature's kind. */
  readonly kind?: Line;
  /** The nameless block must not take its note's name, since it stands far down the note or among other foes. */
  readonly isStray?: boolean;
}

/** The most lines from a heading, a bold name or the note's top down to a block's values. */
const MOST_LINES = { toHeading: 60, toHigherHeading: 400, toBoldName: 8, toNoteName: 12 };

const anyOf = (words: string) => `(?<![\\p{L}\\d])(?:${words.trim().replace(/\s+/g, '|')})(?![\\p{L}\\d])`;
const STATS =
  'stat[-\\x20]?blocks? stats? statistics? статбл\\p{L}+ характеристики параметры статистика статы (?:spiel|kampf)?werte statistiques caractéristiques estadísticas estatísticas statistiche';
/** The words of a title that says what follows, and not whose it is. */
const NOBODY = new RegExp(
  anyOf(`${STATS} blocks? sheet snapshot combat battle fight encounter mechanic(?:s|al) info(?:rmation)? details? overview
    summary basics? core main quick key game(?:play)? ref(?:erence)? profile attributes? abilit(?:y|ies) scores? vitals?
    defen[cs](?:es?|ive) offen[cs]e general description appearance use current max(?:imum)? total base other custom
    suggested full rules data notes? tactics traits features special values? proficiencies glance character npc monster
    creature enemy boss example scene option dm gm dnd a?d&d 5e approximation conversion equivalent version and at an? the for of in \\d+ [b-z]
    name player связи тактика внешность
    race size class level alignment type amount remaining only physical portrait image last known val plot hooks relationships equipment inventory loot treasure lore role card object optional personality backstory background history goals? motivations? secrets? who what he she it is they are
    общая основн\\p{L}+ боев\\p{L}+ игров\\p{L}+ информация показатели механика описание блок бой босс нпс враг и`),
  'giu',
);
const STATS_OF = new RegExp(
  `^(?:the )?${anyOf(STATS)}(?: for| of)? |(?:'s)?(?: combat| game| full)? ${anyOf(STATS)}(?= \\(|$)| (?:cr|creature|hazard|lvl|level) -?[\\d/]+$|'s traits$`,
  'giu',
);
/** In “Stats - Wizard 11”, what follows the dash is a class and a level. */
const CLASS_AND_LEVEL = new RegExp(`^(?:\\p{L}+ )?${anyOf(STATS)} ?[-:] \\p{L}+ \\d+(?:,|$)`, 'iu');
/** What a template leaves where the name is to go. The note's own name then stands in. */
export const UNFILLED = /^(?:= ?)?this\.\w|<%|\{\{|^\[?insert /i;
const IS_STATS = new RegExp(anyOf(STATS), 'iu');
const GROUP = new RegExp(
  `^\\P{L}*${anyOf('enemies foes opponents adversaries monsters creatures combatants npcs противники враги монстры существа')}\\P{L}*$`,
  'iu',
);

/** Whether a title such as “Combat Stats (if needed)” names nobody. */
export const namesNobody = (title: string) => !/\p{L}/u.test(title.replace(/\(.*/, '').replace(NOBODY, ''));

/** Whether the text gives a creature's kind, as “Small humanoid, neutral evil” does. */
function isKind(text: string, labels: Labels): boolean {
  return (
    labels.named(/^(?:[A-Z]{1,2} )?(\p{L}+)/u.exec(text)?.[1] ?? '')?.key === KIND &&
    /,|-.*-|^\S+(?: \p{Ll}|$)/u.test(text)
  );
}

/** A title without its number, count, rating or “stat block”. */
export function nameIn(title: string, labels: Labels): string | undefined {
  if (UNFILLED.test(title) || CLASS_AND_LEVEL.test(title)) return undefined;
  const name = title
    .replace(/[[(]([^()[\]]*)[)\]]/g, (_all, inner: string) => (/\p{N}/u.test(inner) ? '' : `(${inner})`))
    .replace(
      /^[^\p{L}\d"]+|^[\d.]+[.)] |(?<=^|: )\d+(?:d\d+|-\d+| or more)? ?[x×·]? |\{[#:].*|#+$| [x×] ?\d+\b| \d+[x×]$|\([^)]*$/gu,
      '',
    )
    .split(/(?:: | [-·•]+ |\|)(?![^()]*\))/)
    .map((part) => part.replace(/^[ "]+(?=[^"]*"?$)|[ .,:;(-]+$/g, '').replace(/^([^"]*)"$/, '$1'))
    .map((part) => part.trim())
    .filter(
      (part, at) =>
        !namesNobody(part) &&
        !/\?$|^use /i.test(part) &&
        !GROUP.test(part) &&
        ![SECTION, KIND].includes(labels.named(part)?.key ?? '') &&
        !(at && isKind(part, labels)) &&
        !labels.fieldsIn(part).fields.some(({ value }) => /\p{N}/u.test(value)),
    )
    .map((part) => part.replace(STATS_OF, '').replace(/: |\|/g, ' - '))
    .map((part) => (/\p{Ll}/u.test(part) || (/^\S{1,4}$/.test(part) && part !== title) ? part : titleCased(part)))
    .join(' - ');
  return /\p{L}{2}/u.test(name) && name.length <= LIMITS.nameLength / 2 ? capitalised(name) : undefined;
}

const titleCased = (text: string) =>
  text.toLowerCase().replace(/(?<![\p{L}'])(?:[ivx]+(?!\p{L})|\p{L})/gu, (first) => first.toUpperCase());

const COUNT = String.raw`(?:\d+(?:d\d+)? ?[x×]?|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix|[Дд]в[ае]|[Тт]ри|[Чч]етыре)`;
const COUNT_FIRST = new RegExp(`^${COUNT} `, 'u');
/** A value under a label that the game lacks, such as “**Poise:** 13”. */
const OTHER_VALUE = /^\uE000[^\uE000\d]+\uE000:? ?\d+(?: \([^()]*\))?[ ,;|\uE000]*$/;
const NAME_AT_END = /(?<=[\p{Ll}\d.,:&)-] )\p{Lu}[\p{L}'-]+(?: (?:of (?:the )?)?\p{Lu}[\p{L}'-]+)*$/u;
const COUNTED_AT_END = new RegExp(
  `${NAME_AT_END.source}|(?<=(?:^| )${COUNT} )\\p{L}[\\p{L}'-]+(?: [\\p{L}'-]+)?$`,
  'u',
);

/**
 * The words in the line `at` that may name the block whose values follow them: words in bold, a row's first cell, a few
 * words alone, or capitalised words. They are empty where the name is to be looked for above, and there are none where
 * the values are a remark in a sentence.
 */
export function wordsBefore(page: BlockPage, at: number): string | undefined {
  const all = page.valuesAt(at)?.before;
  if (!all) return '';
  const cells = all.split(page.lines[at]?.head ? '|' : '\n').filter((cell) => /\p{L}/u.test(cell));
  const before = cells.at(-1)?.trimStart() ?? '';
  if (cells[1] && (page.line(at) !== page.lines[at] || !/\([ \uE000]*$/.test(before))) return unmarked(cells[0] ?? '');
  const text = before.replace(/[ ([:,.|\uE000-]+$/, '').replace(/(?: ?\([^()]*\)| [x×] ?\d+|[ :,\uE000])+$/, '');
  const [parts, isRemark] = [text.split(BOLD), /\([ \uE000]*$/.test(before)];
  const words = unmarked(text).replace(/^[ ,;.|]*(?:(?:and|or|plus|with|и) )?(?:an? )?/, '');
  const [, label] = /^([^:|]*):/.exec(unmarked(before)) ?? [];
  // In “Stats: Human Fighter 14; AC 17” and in “Use a Veteran, with HP 70”, the words only describe the creature.
  if (label !== undefined && IS_STATS.test(label) && namesNobody(label)) return '';
  if (/^use |^[^(]*\)/i.test(words) || OTHER_VALUE.test(before) || isKind(words, page.labels)) return '';
  // Right under a title, “Human, leader.” and “Large Object” only say what the creature is.
  const above = page.lines[at - 1];
  const isUnderTitle = above && !isRemark && !parts[2] && isTitle(above, page.lines[at]);
  if (isUnderTitle && (/\.[ \uE000]*$/.test(before) || (!before.includes(':') && isKind(`${words},`, page.labels))))
    return '';
  const bold = parts.length % 2 ? undefined : parts.at(-1);
  if (bold !== undefined) return /^ ?\p{Ll}/u.test(bold) && parts[0] && !/\d $/.test(parts[0]) ? undefined : bold;
  const [first, lead, ...rest] = parts;
  // What follows a bold name only describes it, but values in brackets belong to the words just before them.
  const isDescribed = !first && lead && !isRemark && !/[.!?] \S|.{80}/.test(lead + rest.join(''));
  if (isDescribed && !namesNobody(lead) && !GROUP.test(lead)) return lead;
  if (words.split(' ').length < (isRemark ? 4 : 6) && !/[.!?] /.test(words))
    return isRemark ? words.replace(COUNT_FIRST, '') : words;
  // Labels in bold are a block's even where they follow a sentence.
  return (
    (isRemark ? COUNTED_AT_END : NAME_AT_END).exec(words.slice(-100))?.[0] ??
    (!isRemark && before.endsWith(BOLD) ? '' : undefined)
  );
}

/** The name in a line such as “Name: Heron”. */
export function givenName({ text }: Line, labels: Labels): string | undefined {
  const [, label = '', name = ''] = /^\|? ?([^:|]{1,20}?) ?[:|]+ ?(.+)/.exec(text) ?? [];
  return NAME_LABEL.test(label) || /^title$/i.test(label) ? nameIn(name, labels) : undefined;
}

const PLAIN_NAME = /^\p{Lu}[^.:!?+]*$/u;

/** Whether a line is set as a title: a heading, a callout's title, a summary, a caption or the head of a frame. */
function isTitle({ level, source, text, isJoined }: Line, next: Line | undefined): boolean {
  const isUnderlined = next?.isJoined && /^(?:=+|-+)$/.test(next.source) && PLAIN_NAME.test(text);
  return (
    level > 0 ||
    /^(?:\[!|<(?:summary|caption))/i.test(source) ||
    (!isJoined && (isUnderlined === true || /^\|[^|]*\|[ |]*$/.test(source)))
  );
}

/** Whether a line gives the creature's kind. Unless it is set as a title, “Large Beast” does so even with no comma. */
function isKindLine(line: Line | undefined, labels: Labels): boolean {
  const { text = '', level, lead, source = '' } = line ?? {};
  if (level) return /,|-.*-/.test(text) && isKind(text, labels);
  return isKind(lead || source.startsWith('[!') ? text : `${text.replace(/^[ |]+/, '')},`, labels);
}

/** Whether a line opens with a name in bold. “**Habitat**: marshes” is only a label, unless values are listed under it. */
function hasBoldName({ lead, text, source, isItem }: Line, isParent: boolean): boolean {
  const after = text.slice(lead.length);
  const isLabel = lead.endsWith(':') ? /\p{L}/u.test(after) : /^ ?:/.test(after);
  // A name with a full stop is told from a trait's by the italics of the few words after it.
  if (lead.endsWith('.') && after) return /(?:\*\*|<\/strong>) (?:[*_]|<em>)/.test(source) && !/\d/.test(after);
  const isRemark = isItem && /^ ?- \p{Ll}/u.test(after);
  return lead !== '' && (isLabel || isRemark ? isParent && after.length < 60 : /^ ?(?:$|[(,|[x×-])/.test(after));
}

/** The title above the values at line `start`, no higher than `floor`. */
export function titleAbove(page: BlockPage, start: number, floor: number): Title {
  const { labels, lines } = page;
  let kind: Line | undefined;
  // A line with no emphasis gives the name only where no title is near.
  let weak: Title = {};
  // Under a heading such as “Stat Block”, only a heading of a higher level can give the name, however far up it is.
  let [within, withinAt] = [Infinity, start];
  let [passed, indent] = [0, lines[start]?.indent ?? 0];
  const isApart = (top = start) => !lines[top]?.isJoined || lines[top]?.isItem || lines[top]?.text.endsWith(':');
  const isTooFar = (top: number) =>
    start - top > (within < Infinity ? MOST_LINES.toHigherHeading : MOST_LINES.toHeading);
  for (let top = start - 1, line; top >= floor && !isTooFar(top) && (line = page.line(top)); top--) {
    const { text, source, level, lead } = line;
    if (level ? level > within : within < Infinity || passed > MOST_LINES.toBoldName) {
      passed++;
      continue;
    }
    const given = givenName(line, labels);
    if (given) return { name: given, top, kind };
    const before = level ? undefined : page.valuesAt(top)?.before;
    if (!text || isFence(line) || isRule(line) || (before !== undefined && namesNobody(unmarked(before)))) continue;
    // A title such as “Enemies” heads several blocks, so neither it nor any heading above it is this block's name.
    if (GROUP.test(text)) return { ...weak, kind, isStray: true };
    if (!kind && isKindLine(line, labels)) {
      [kind, weak, passed] = [line, {}, 0];
      continue;
    }
    const [isSet, isParent] = [isTitle(line, lines[top + 1]), line.indent < indent];
    // An item that the values are listed under may have the name in bold anywhere in its words.
    const [, inner = '', ...more] = isParent && line.isItem && !lead ? line.marked.split(BOLD) : [];
    const listed = more.length === 1 && /^\p{Lu}/u.test(inner) && nameIn(inner, labels);
    if (listed) return { name: listed, top, kind };
    // The name stands above the creature's kind, so a bold line below that is only an epithet. One over a list heads that list.
    const isBold =
      !isSet &&
      !(line.head && line !== lines[top]) &&
      line.indent <= indent &&
      hasBoldName(line, isParent && !passed && !lines[top - 1]?.level) &&
      (kind ?? !isKindLine(lines[top - 1], labels)) &&
      !(passed && (lines[top + 1]?.indent ?? 0) > (lines[start]?.indent ?? 0));
    // Text that was copied from a PDF runs the name on from the page before.
    const own = isBold ? lead : kind && !isSet ? text.replace(/^.*[.\d)](?=\p{Lu}\p{Ll})/u, '') : text;
    const name = nameIn(own, labels);
    if (level === within) {
      // In some books all headings have one level. In a note about one creature, the others are only its sections.
      if (name && !weak.name && (withinAt - top < 3 || kind?.level)) weak = { name, top };
    } else if (
      name &&
      (isSet || (isBold && /^\p{Lu}|^\d/u.test(lead.replace(/^[^\p{L}\d]+/u, '')) && (!lead.endsWith('.') || !passed)))
    )
      return { name, top, kind, ...(passed > 2 && within === Infinity && isApart(weak.top) && weak) };
    // Under a heading such as “Encounter”, a plain line on top of the values names one of several foes.
    else if (level && weak.name && within === Infinity && /encounter|fight|battle|бой/i.test(text)) break;
    else if (level > 1) [within, withinAt] = [level, top];
    else if (name && !passed && (isParent || !line.isItem) && isPlainName(name, own, source, isParent)) {
      weak = { name, top };
      if (kind ? !lines[top - (page.valuesAt(top - 1) ? 2 : 1)]?.level : isParent && line.indent) break;
    }
    if (name) passed++;
    indent = Math.min(indent, line.indent);
  }
  return { ...weak, kind, isStray: passed > MOST_LINES.toNoteName && within === Infinity };
}

/** Whether a line with no emphasis may be a name: a few capitalised words that are no sentence, remark or table's row. */
const isPlainName = (name: string, text: string, source: string, isParent: boolean) =>
  PLAIN_NAME.test(name) &&
  name.split(' ').length < (isParent ? 8 : 5) &&
  !/[.:] \S|[.!?"]$|[dк]\d/.test(text) &&
  !/^(?:[*_][^*_ ]|<(?:em|i)>|\|.*\w.*\|.*\w)/.test(source);
