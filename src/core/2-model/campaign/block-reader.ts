import { unmarked, type Line } from '../../1-languages/markdown/lines';
import type { Span } from '../../1-languages/problem';
import type { Item, KeyValue } from '../../1-languages/yaml/tree';
import { NEAR, type FoundBlock } from './block-finder';
import { ATTACKS, GOES_ON, isNumeric, isStat, Labels, SECTION } from './block-labels';
import { nameIn, namesNobody } from './block-names';
import { isFence, isRule, type LineValues } from './block-page';
import { PrintedValues, SHORT_ATTACK } from './block-values';

/** Reads a printed block into the values that a `statblock` fence would give. What is not understood stays as text. */

/** The key that marks a stat block's values. A stat that it does not print is unknown, whatever the game's default. */
export const PRINTED = 'statblock printed';

export interface BlockValues {
  readonly root: Item;
  /** The labels whose values were not understood. */
  readonly unread: readonly string[];
}

interface Entry extends Span {
  readonly name: string;
  text: string;
}

const MOST_LINES = 200;
const DICE = /\d[dкд]\d/;
/** A further paragraph of an action has a roll or a rule's words in it, or opens with a condition. Lore does not. */
const RULE_TEXT =
  /\d[dк]\d|\+\d|DC|Сл|saving throw|target|damage|action|hit points|\bturn|спасброс|урон|цель|действи|^(?:If|While|When|Unless|Once|Если|Пока|Когда)/;
/** The name that opens an entry with no bold, up to its full stop, colon or dash. */
const PLAIN_LEAD = /^(\p{Lu}[^\s.:(|+]*(?: [^\s.:(|+]+){0,3}?(?: \([^()+]*\))?)(?:[.:]| -| ?\|) \S/u;
/** An attack that says so in words, or a table's row with a bonus and then dice. */
const WORDED_ATTACK = /\+\d+ (?:to hit(?! with)|к попад)|Attack(?: Roll)?: ?\+\d|\| \+\d+ \| \d+[dк]\d/i;
/** A line such as “Claw +5, 2d4”, with the words before its bonus. */
const BARE_ATTACK = /^([^.+]{0,40}?) ?(?:[+-]\d+(?!\d|[dкд]\d).{0,60}\d[dкд]\d|\d+[dк]\d.{0,30}\+\d+ to hit)/u;

export function blockValues(block: FoundBlock): BlockValues {
  const { page, name, top, anchor, kind, isFront } = block;
  const { labels, lines } = page;
  const entries = new Entries(labels);
  const values = new PrintedValues(page, (at, label, text) => entries.keep(at, label, text));
  const [title = { from: 0, to: 0, level: 0, depth: 0, indent: 0 }] = lines.slice(top, top + 1);
  if (kind) values.put('type', kind, kind.text);
  // A title that is no heading lies in the section of the heading above it.
  const topLevel = lines.slice(Math.max(0, top - MOST_LINES), top + 1).findLast(({ level }) => level)?.level ?? 0;
  // The reading pauses where the block seems to end, and goes on at a heading such as “Actions”.
  let [isPaused, pausedLevel, depth, hasAttack] = [false, Infinity, title.depth, false];
  let previous: Line | undefined;
  // The attacks that lie past the point where the reading stopped, for Check Campaign to name.
  const skipped: string[] = [];
  const end = Math.min(block.end, anchor + MOST_LINES);
  for (let at = top, line; at < end && (line = page.line(at)); at++) {
    const { text, lead, indent } = line;
    const [own, label] = [page.valuesAt(at), labels.named(text)];
    const hasScores = own?.scores.some((one) => typeof one === 'string' || isStat(one));
    const level = hasScores ? 0 : line.level;
    const isTitle = at > top && !hasScores && Boolean(level || lead === text || `${lead}:` === text || label);
    const section = label?.key === ATTACKS ? 'actions' : label?.key === SECTION ? text : undefined;
    const isAside = isTitle && !section && text.endsWith(':') && isRule(lines[at - 1] ?? line);
    if (!text || line === kind || (isTitle && name && nameIn(text, labels) === name)) continue;
    if (at < anchor + NEAR && pausedLevel) values.expect(line);
    if (at <= anchor) {
      const isOwn = own && (at === top || at === anchor || namesNobody(own.before));
      if (isOwn) values.read(own, line, previous, at === anchor);
      else if (at > top && BARE_ATTACK.test(text)) values.add(ATTACKS, line, text);
    } else if (level && level < topLevel && !section && !isFront) [isPaused, pausedLevel] = [true, 0];
    // After the actions, a rule and a title such as “Setup:” begin the notes of the encounter.
    else if (isAside && entries.section !== 'traits') break;
    else if (isTitle && (section ?? (namesNobody(text) && (level || !label)))) {
      // A section under another title of the block's own level belongs to that title.
      if ((level || 7) > pausedLevel) continue;
      [isPaused, pausedLevel, depth] = [false, Infinity, Math.min(depth, line.depth)];
      entries.open(section ?? 'traits');
    } else if (level) {
      if (level <= topLevel && !isFront) pausedLevel = Math.min(level, pausedLevel);
      // Each trait or action may have a lesser heading of its own, but so may the creature's lore.
      const isRuled = lines.slice(at, at + 4).some((one, step) => RULE_TEXT.test(one.text) || (step && one.lead));
      isPaused = pausedLevel < Infinity || label?.kind === 'map' || !isRuled;
      if (!isPaused) entries.start(line, text, '');
    } else if (isRule(line)) continue;
    else if (isPaused || isFence(line) || (line.depth < depth && !line.isJoined)) isPaused = true;
    // A block that is one item of a list ends at the next item, unless that is an attack.
    else if (name && top === anchor && title.indent && indent <= title.indent && !SHORT_ATTACK.test(text)) break;
    // A second armour, apart from the other values, is that of the next creature, whose health is not printed.
    else if (own?.before === '' && !page.valuesAt(at - 1) && values.contradicts(own)) break;
    else if (own && namesNobody(own.before) && entries.yieldTo(own, line)) {
      // A one-line block may be wrapped in the middle of its attacks.
      if (SHORT_ATTACK.test(own.before)) values.add(ATTACKS, line, unmarked(own.before));
      values.read(own, line, previous);
    } else isPaused = !entries.read(line, lines[at - 1], (attacks) => values.add(ATTACKS, lines[at] ?? title, attacks));
    previous = line;
    if (/^to_?hit: "?\d/i.test(line.source.trim())) skipped.push(entries.last?.name || text);
    if (!WORDED_ATTACK.test(text)) continue;
    // Past the next heading, an attack is taken for this block's only if the block has no other.
    if (isPaused && (pausedLevel === Infinity || !hasAttack)) skipped.push(firstWords(text));
    hasAttack ||= !isPaused;
  }
  // A front matter may hold the scores, which the text then only shows, as Dataview's `= this.str` does.
  for (const [at, line] of lines.slice(0, block.frontLines).entries()) {
    const own = page.valuesAt(at);
    if (own) values.read({ ...own, fields: own.fields.filter(({ label }) => isStat(label)) }, line, lines[at - 1]);
  }
  const { pairs, unread } = values.finish(title);
  const all = [textAt(title, PRINTED, 'true'), ...pairs, ...entries.finish(title)];
  return { root: { from: title.from, to: title.to, pairs: all }, unread: [...unread, ...skipped] };
}

/** The first few words of an entry, by which Check Campaign names it. */
export const firstWords = (text: string) => /[^.:(| ][^.:(|]{0,29}/.exec(text)?.[0].trim() ?? '';

export function textAt({ from, to }: Span, key: string, text: string): KeyValue {
  return { from, to, key, value: { from, to, text: text.trim() } };
}

/** The traits and actions of a block, by section. */
class Entries {
  section = 'traits';
  private readonly sections = new Map<string, Entry[]>();
  last?: Entry;

  constructor(private readonly labels: Labels) {}

  open(title: string): void {
    this.section = title.replace(/ ?[(:].*|\.$/, '').toLowerCase();
    this.last = undefined;
  }

  keep({ from, to }: Span, name: string, text: string): Entry {
    const entry = { from, to, name, text };
    this.sections.set(this.section, [...(this.sections.get(this.section) ?? []), entry]);
    return entry;
  }

  /** Keeps an entry that the next lines may go on with. */
  start(at: Span, name: string, text: string): void {
    this.last = this.keep(at, name.replace(/[ .:]+$/, ''), text.replace(/^[ .:|-]+(?!\d)/, ''));
  }

  /** Whether a line holds the block's values. Among traits and actions, that takes a bold label or several labels. */
  yieldTo({ fields }: LineValues, { text, lead, isJoined }: Line): boolean {
    const [first, last] = [fields[0], this.last];
    if (!first) return true;
    if (last && this.labels.named(text.split(':', 1)[0] ?? '')?.key === GOES_ON) return false;
    // A wrapped sentence may go on with a word that is also a label, such as “attacks”.
    if (isJoined && /^\p{Ll}+[ .,](?![+\d])/u.test(text) && /\p{L}$/u.test(last?.text ?? '')) return false;
    // “Attack: +4” under an action's name is a part of that action, and an action may itself be called “Attack”.
    if (first.label.key === ATTACKS)
      return !/^\S+\./.test(text) && !(last && /^[+-]?\d|:/.test(first.value) && !DICE.test(last.text));
    if (this.section !== 'traits' && !isNumeric(first.label)) return false;
    return !last || fields.length > 1 || Boolean(this.labels.named(lead)) || /^[^.]{2,22}[:|]/.test(text);
  }

  /** Reads a trait, an action, more of the previous entry, or a list of attacks. Gives false if the line is past the block. */
  read(line: Line, above: Line | undefined, list: (attacks: string) => void): boolean {
    const { text, marked, source, indent } = line;
    // A whole attack may be in bold, and then only its first words are its name.
    const lead = /^[^(]*[:.,] \+\d.*\d[dк]\d/.test(line.lead) ? '' : line.lead;
    const { last, labels } = this;
    const hasDice = DICE.test(last?.text ?? '');
    const isWrapped =
      line.isJoined && last && !/[.!:)]$/.test(last.text) && !line.isItem && !source.startsWith('|') && !line.head;
    const [cell = ''] = line.head && source.startsWith('|') && !lead ? line.cells : [];
    const plain = /^\p{L}[^.:]{0,60}$/u.test(cell) ? cell : (!isWrapped || hasDice) && PLAIN_LEAD.exec(text)?.[1];
    const name = lead || plain || '';
    const words = lead ? marked : text;
    const rest = unmarked(words.slice(words.indexOf(name) + name.length));
    const [, bare] = name ? [] : (BARE_ATTACK.exec(text) ?? []);
    const key = labels.named(bare ?? name)?.key;
    const isNested = !/\d/.test(last?.text ?? '') && indent > (above?.indent ?? 0) && /^[ :]*[+-]\d/.test(rest);
    // YAML gives an entry as `name:` and `desc:`.
    const [, part, said = ''] = /^(name|desc\w*): "?(.*?)"?$/.exec(text) ?? [];
    if (part === 'name') this.start(line, said, '');
    else if (last && (part ?? (key === GOES_ON || (key === ATTACKS && !name.endsWith('.') && !hasDice) || isNested)))
      last.text += ` ${part ? said : text}`;
    else if ((key === SECTION || key === GOES_ON) && SHORT_ATTACK.test(rest))
      list(key === SECTION ? rest.replace(/^[ :]+/, '') : text);
    else if (bare !== undefined && (!last || hasDice || (/^\p{Lu}/u.test(bare) && /\d/.test(last.text)))) list(text);
    else if (name) this.start(line, name, rest);
    else if (!(isWrapped && last.text) && /^\p{Lu}\p{L}*(?: \p{L}+){0,2}$/u.test(text)) this.start(line, text, '');
    else if (last && above && isRule(above)) return false;
    else if (last && (last.name || isWrapped)) last.text += (isWrapped || !last.text ? ' ' : '\n') + text;
    else this.start(line, '', text);
    return true;
  }

  /** A key for each section. The lore that follows the last action comes last, apart from that action. */
  finish({ from, to }: Span): KeyValue[] {
    const { last } = this;
    const paragraphs = last && this.section !== 'traits' && !last.text.includes(':\n') ? last.text.split('\n') : [];
    const lore = paragraphs.splice(paragraphs.findLastIndex((one, at) => !at || RULE_TEXT.test(one)) + 1);
    this.section = 'notes';
    if (last && lore.length) {
      last.text = paragraphs.join('\n');
      this.keep(last, '', lore.join('\n'));
    }
    const itemOf = ({ name, text, ...at }: Entry) => ({
      ...at,
      pairs: [textAt(at, 'name', name), textAt(at, 'desc', text)],
    });
    return [...this.sections].map(([key, all]) => ({ from, to, key, value: { from, to, items: all.map(itemOf) } }));
  }
}
