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
const MOST_LINES = { toHeading: 40, toBoldName: 8, toNoteName: 12 };

const anyOf = (words: string) => `(?<![\\p{L}\\d])(?:${words.trim().replace(/\s+/g, '|')})(?![\\p{L}\\d])`;
const STATS = 'stat[-\\x20]?blocks? stats? statistics? статбл\\p{L}+ характеристики параметры статистика статы';
/** The words of a title that says what follows, and not whose it is. */
const NOBODY = new RegExp(
  anyOf(`${STATS} blocks? sheet snapshot combat battle fight encounter mechanic(?:s|al) info(?:rmation)? details? overview
    summary basics? core main quick key game(?:play)? ref(?:erence)? profile attributes? abilit(?:y|ies) scores? vitals?
    defen[cs](?:es?|ive) offen[cs]e general description appearance use current max(?:imum)? total base other custom
    suggested full rules data notes? tactics traits features special values? proficiencies glance character npc monster
    creature enemy boss example scene option dm gm dnd a?d&d 5e approximation conversion equivalent version and at an? the for of in \\d+ [b-z]
    общая основн\\p{L}+ боев\\p{L}+ игров\\p{L}+ информация показатели механика описание блок бой босс нпс враг и`),
  'giu',
);
const STATS_OF = new RegExp(
  `^(?:the )?${anyOf(STATS)}(?: for| of)? |(?:'s)?(?: combat| game| full)? ${anyOf(STATS)}$|'s traits$`,
  'giu',
);
const GROUP = new RegExp(
  `^\\P{L}*${anyOf('enemies foes opponents adversaries monsters creatures combatants npcs противники враги монстры существа')}\\P{L}*$`,
  'iu',
);

/** Whether a title such as “Combat Stats (if needed)” names nobody. */
export const namesNobody = (title: string) => !/\p{L}/u.test(title.replace(/\(.*/, '').replace(NOBODY, ''));

/** Whether the text gives a creature's kind, as “Small humanoid, neutral evil” does. */
function isKind(text: string, labels: Labels): boolean {
  return labels.named(/^\p{L}+/u.exec(text)?.[0] ?? '')?.key === KIND && /,|^\S+(?: \p{Ll}|$)/u.test(text);
}

/** A title without its number, count, rating or “stat block”. */
export function nameIn(title: string, labels: Labels): string | undefined {
  const name = title
    .replace(/[[(]([^()[\]]*)[)\]]/g, (_all, inner: string) => (/\p{N}/u.test(inner) ? '' : `(${inner})`))
    .replace(/^[^\p{L}\d]+|^[\d.]+[.)] |^\d+(?:d\d+|-\d+)? ?[x×]? |\{[#:].*|#+$| [x×] ?\d+\b| \d+[x×]$|\([^)]*$/gu, '')
    .split(/: | -+ |\|/)
    .map((part) =>
      part
        .replace(/^[ "]+(?=[^"]*"?$)|[ .,:;(-]+$/g, '')
        .replace(/^([^"]*)"$/, '$1')
        .trim(),
    )
    .filter(
      (part, at) =>
        !namesNobody(part) &&
        !GROUP.test(part) &&
        ![SECTION, KIND].includes(labels.named(part)?.key ?? '') &&
        !(at && isKind(part, labels)) &&
        !labels.fieldsIn(part).fields.some(({ value }) => /\p{N}/u.test(value)),
    )
    .map((part) => part.replace(STATS_OF, ''))
    .map((part) => (/\p{Ll}/u.test(part) || (/^\S{1,4}$/.test(part) && part !== title) ? part : titleCased(part)))
    .join(' - ');
  return /\p{L}{2}/u.test(name) && name.length <= LIMITS.nameLength / 2 ? capitalised(name) : undefined;
}

const titleCased = (text: string) => text.toLowerCase().replace(/(?<![\p{L}'])\p{L}/gu, (first) => first.toUpperCase());

const COUNT = String.raw`(?:\d+(?:d\d+)? ?[x×]?|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix|[Дд]в[ае]|[Тт]ри|[Чч]етыре)`;
const NAME_AT_END = new RegExp(
  String.raw`(?<=[\p{Ll}\d.,:&] )\p{Lu}[\p{L}'-]+(?: (?:of (?:the )?)?\p{Lu}[\p{L}'-]+)*$|(?<=(?:^| )${COUNT} )\p{L}[\p{L}'-]+(?: [\p{L}'-]+)?$`,
  'u',
);

/**
 * The words that may name a block, from the text before its values in their line: words in bold, a few words alone, or
 * capitalised words. Gives nothing where the values are a remark in a sentence.
 */
export function wordsBefore(before: string): string | undefined {
  const text = before.replace(/[ ([:,.|\uE000-]+$/, '').replace(/(?: ?\([^()]*\)| [x×] ?\d+|[ :,\uE000])+$/, '');
  const parts = text.split(BOLD);
  if (parts.length % 2 === 0) return parts.at(-1);
  const [first, lead, ...rest] = parts;
  // What follows a bold name only describes it, but values in brackets belong to the words just before them.
  const isRemark = /\([ \uE000]*$/.test(before);
  if (
    !first &&
    lead &&
    !isRemark &&
    !namesNobody(lead) &&
    !GROUP.test(lead) &&
    !/[.!?] \S|.{80}/.test(lead + rest.join(''))
  )
    return lead;
  const words = unmarked(text).replace(/^[ ,;.]*(?:(?:and|or|plus|with|и) )?(?:an? )?/, '');
  const isShort = words.split(' ').length < (isRemark ? 4 : 6) && !/[.!?] /.test(words);
  return isShort ? words : NAME_AT_END.exec(words.slice(-100))?.[0];
}

/** Whether the words before a line's values only label that line, as in a list of “Looks:”, “Habitat:” and “In play:”. */
export function isAmongLabels(page: BlockPage, at: number): boolean {
  const isLabelled = (line: Line | undefined) =>
    line?.indent === page.lines[at]?.indent && /^[^:\d]{2,30}:/.test(line?.text ?? '');
  return (
    [at - 1, at].every((one) => isLabelled(page.lines[one])) && [at - 1, at + 1].every((one) => !page.healthAt(one))
  );
}

/** The name in a line such as “Name: Heron”. */
export function givenName({ text }: Line, labels: Labels): string | undefined {
  const [, label = '', name = ''] = /^\|? ?([^:|]{1,20}?) ?[:|]+ ?(.+)/.exec(text) ?? [];
  return NAME_LABEL.test(label) || /^title$/i.test(label) ? nameIn(name, labels) : undefined;
}

const PLAIN_NAME = /^\p{Lu}[^.:!?+]*$/u;
const isItalic = ({ source }: Line) => /^(?:\| *)?(?:[*_][^*_ ]|<(?:em|i)>)/.test(source);

/** The title above the values at line `start`, no higher than `floor`. */
export function titleAbove(page: BlockPage, start: number, floor: number): Title {
  const { labels, lines } = page;
  let kind: Line | undefined;
  let plain: Title = {};
  // Under a heading such as “Stat Block”, only a heading of a higher level can give the name, however far up it is.
  let within = Infinity;
  let [passed, below] = [0, page.lines[start]];
  for (let top = start - 1, line; top >= floor && (line = page.line(top)); top--) {
    const { text, source, level, lead } = line;
    if (level ? level >= within : within < Infinity || passed > MOST_LINES.toBoldName) passed++;
    else {
      const given = givenName(line, labels);
      if (given) return { name: given, top, kind };
      const values = page.valuesAt(top);
      const isValues = values && namesNobody(unmarked(values.before));
      if (!text || isFence(line) || isRule(line) || (isValues && !level)) continue;
      // A title such as “Enemies” heads several blocks, so neither it nor any heading above it is this block's name.
      if (GROUP.test(text)) return { ...plain, kind, isStray: true };
      // Unless it is set as a title, “Large Beast” is the creature's kind even without the usual comma after it.
      if (
        !kind &&
        isKind(level || lead || source.startsWith('[!') ? text : `${text.replace(/^[ |]+/, '')},`, labels) &&
        (!level || text.includes(','))
      ) {
        kind = line;
        continue;
      }
      const next = page.lines[top + 1];
      const isTitle =
        level > 0 ||
        /^(?:\[!|<(?:summary|caption))/i.test(source) ||
        (!line.isJoined && /^\|[^|]*\|[ |]*$/.test(source)) ||
        Boolean(next?.isJoined && /^(?:=+|-+)$/.test(next.source) && !line.isJoined && PLAIN_NAME.test(text));
      const isParent = !passed && line.indent < (below?.indent ?? 0);
      const after = text.slice(lead.length);
      // “**Habitat**: marshes” is one more labelled line, unless the values are listed under it.
      const isLabel = /:$/.test(lead) ? /\p{L}/u.test(after) : /^ ?:/.test(after);
      const isBold =
        lead !== '' &&
        (isLabel
          ? isParent && after.length < 60 && !lines[top - 1]?.level
          : !lead.endsWith('.') && /^ ?(?:$|[(,|[x×-])/.test(after));
      // Text that was copied from a PDF runs the name on from the page before.
      const own = kind && !isTitle ? text.replace(/^.*[.\d)](?=\p{Lu}\p{Ll})/u, '') : text;
      const name = nameIn(isBold && !isTitle ? lead : own, labels);
      if (name && (isTitle || isBold)) return { name, top, kind, ...(passed > 2 && plain) };
      if (level > 1) within = level;
      if (
        name &&
        !passed &&
        PLAIN_NAME.test(name) &&
        !/[.:] \S|[.!?"]$/.test(own) &&
        !isItalic(line) &&
        name.split(' ').length < (isParent ? 8 : 5)
      ) {
        plain = { name, top };
        if (kind ?? (isParent && line.indent)) break;
      }
      if (name) passed++;
      below = line;
    }
    if (passed > MOST_LINES.toHeading && within === Infinity) break;
  }
  return { ...plain, kind, isStray: passed > MOST_LINES.toNoteName && within === Infinity };
}
