import { unmarked, type Line } from '../../1-languages/markdown/lines';
import type { Span } from '../../1-languages/problem';
import type { Item, KeyValue } from '../../1-languages/yaml/tree';
import { NEAR, type FoundBlock } from './block-finder';
import {
  ATTACKS,
  COUNTS_DOWN,
  GOES_ON,
  HEALTH,
  HIT_DICE,
  isNumeric,
  SAVES,
  scoresOf,
  SECTION,
  type Field,
  type Label,
} from './block-labels';
import { nameIn, namesNobody } from './block-names';
import { BARE_SCORES, BlockPage, isFence, isRule, type LineValues } from './block-page';

/** Reads a printed block into the values that a `statblock` fence would give. What is not understood stays as text. */

/** The key that marks a printed block's values. A stat that it does not print is unknown, whatever the game's default. */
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
const NUMBER =
  /^([+-]?\d+(?:,\d{3})*)(?![\d]|\.\d| ?(?:[-+*×/] ?\d+(?![\ddкд])|[+×]|[dкд]\d|x |(?:plus|times|per|плюс)(?!\p{L})))(.*)$/u;
const HEALTH_DICE = /^\(?(\d*[dкд]\d+(?: ?[+-] ?\d+)?)\)?(?: ?[(=] ?(\d+)(?: \p{L}+)?\)?)?$/u;
/** An attack in few words: a bonus and then dice, or dice in brackets. */
const SHORT_ATTACK = /(?<![\d(] ?)[+-]\d+(?!\d|[dкд]\d).{0,60}[dкд]\d|\([^()]*[dкд]\d/u;
/** A further paragraph of an action has a roll or a rule's words in it, or opens with a condition. Lore does not. */
const RULE_TEXT =
  /\d[dк]\d|\+\d|DC|Сл|saving throw|target|damage|action|hit points|\bturn|спасброс|урон|цель|действи|^(?:If|While|When|Unless|Once|Если|Пока|Когда)/;
/** The name that opens an entry with no bold, up to its full stop, colon or dash. */
const PLAIN_LEAD = /^(\p{Lu}[^\s.:(|+]*(?: [^\s.:(|+]+){0,3}?(?: \([^()+]*\))?)(?:[.:]| -| ?\|) \S/u;

export function blockValues(block: FoundBlock): BlockValues {
  const { page, name, top, anchor, kind, isFront } = block;
  const { labels, lines } = page;
  const reader = new BlockReader(page);
  const [title = { from: 0, to: 0, level: 0, depth: 0, indent: 0 }] = lines.slice(top, top + 1);
  if (kind) reader.put('type', kind, kind.text);
  // A title that is no heading lies in the section of the heading above it.
  const topLevel =
    title.level || (lines.slice(Math.max(0, top - MOST_LINES), top).findLast(({ level }) => level)?.level ?? 0);
  // The reading pauses where the block seems to end, and goes on at a heading such as “Actions”.
  let [isPaused, pausedLevel] = [false, Infinity];
  for (let at = top, line; at < Math.min(block.end, anchor + MOST_LINES) && (line = page.line(at)); at++) {
    const { text } = line;
    const [values, label] = [page.valuesAt(at), labels.named(text)];
    const hasScores = values?.scores.some((one) => typeof one === 'string' || one.kind === 'stat');
    const level = hasScores ? 0 : line.level;
    const isTitle =
      at > top &&
      !hasScores &&
      (level > 0 || line.lead === text || line.lead === text.replace(/:$/, '') || label !== undefined);
    if (!text || line === kind || (isTitle && name && nameIn(text, labels) === name)) continue;
    if (at < anchor + NEAR) reader.expect(line);
    if (at <= anchor) {
      if (values && (at === top || at === anchor || namesNobody(values.before))) reader.values(values, line);
    } else if (level && level < topLevel && label?.key !== SECTION && !isFront) break;
    else if (
      isTitle &&
      (label?.key === SECTION || label?.key === ATTACKS || (namesNobody(text) && (level || !label)))
    ) {
      // A section under another title of the block's own level belongs to that title.
      if ((level || 7) > pausedLevel) continue;
      [isPaused, pausedLevel] = [false, Infinity];
      reader.open(label?.key === SECTION || label?.key === ATTACKS ? text : 'traits', label);
    } else if (level) {
      if (level <= topLevel && !isFront) pausedLevel = level;
      // Each trait or action may have a lesser heading of its own, but so may the creature's lore.
      const isRuled = [0, 1, 2, 3].some(
        (step) => RULE_TEXT.test(lines[at + step]?.text ?? '') || (step && lines[at + step]?.lead),
      );
      isPaused = pausedLevel < Infinity || label?.kind === 'map' || !isRuled;
      if (!isPaused) reader.entry(line, text, '');
    } else if (isRule(line)) reader.isAfterRule = true;
    else if (isFence(line) || (line.depth < title.depth && !line.isJoined)) isPaused = true;
    // A block that is one item of a list ends at the next item, unless that is an attack.
    else if (name && top === anchor && title.indent && line.indent <= title.indent && !SHORT_ATTACK.test(text)) break;
    else if (isPaused) continue;
    else if (values && namesNobody(values.before) && reader.takes(values, line)) reader.values(values, line);
    else isPaused = !reader.prose(line);
  }
  return reader.finish(title);
}

class BlockReader {
  isAfterRule = false;
  private section = 'traits';
  private readonly pairs = new Map<string, KeyValue>();
  private readonly maps = new Map<string, Map<string, KeyValue>>();
  private readonly sections = new Map<string, Entry[]>();
  private readonly cells: (Label | string)[] = [];
  private readonly table: Line[] = [];
  private readonly unread: string[] = [];
  private readonly expected = new Set<string>();
  private isOldSchool = false;
  private last?: Entry;
  private previous?: Line;

  constructor(private readonly page: BlockPage) {}

  open(title: string, label?: Label): void {
    this.section = label?.key === ATTACKS ? 'actions' : title.replace(/ ?[(:].*|\.$/, '').toLowerCase();
    this.last = undefined;
    this.isAfterRule = false;
  }

  /** Notes the stat or armour that a line seems to give, so that Check Campaign can say if it was not read. */
  expect({ text }: Line): void {
    const label = this.page.labels.named(
      /^\P{L}*(\p{L}[\p{L} ]*)(?=[^\p{L} ].*\d|\d)/u.exec(text.slice(0, 80))?.[1] ?? '',
    );
    if (label?.kind === 'stat' || label?.kind === 'number') this.expected.add(label.key);
  }

  /** Whether a line holds the block's values. Among traits and actions, that takes a bold label or several labels. */
  takes({ fields }: LineValues, line: Line): boolean {
    const [first] = fields;
    if (!first) return true;
    if (this.last && this.page.labels.named(line.text.split(':', 1)[0] ?? '')?.key === GOES_ON) return false;
    // “Attack: +4” under an action's name is a part of that action, and an action may itself be called “Attack”.
    if (first.label.key === ATTACKS)
      return (
        !/^\S+\./.test(line.text) && !(this.last && /^[+-]?\d|:/.test(first.value) && !/\d[dкд]\d/.test(this.last.text))
      );
    if (this.section !== 'traits' && !isNumeric(first.label)) return false;
    return (
      !this.last || fields.length > 1 || Boolean(this.page.labels.named(line.lead)) || /^[^.]{2,22}[:|]/.test(line.text)
    );
  }

  put(key: string, { from, to }: Span, text: string, map?: string): void {
    const pair = { key, from, to, value: { from, to, text, quoted: true } };
    const all = map ? (this.maps.get(map) ?? new Map<string, KeyValue>()) : this.pairs;
    if (map) this.maps.set(map, all);
    if (!all.has(key)) all.set(key, pair);
  }

  values({ fields, scores }: LineValues, line: Line): void {
    const { stats } = this.page.labels;
    const bare =
      BARE_SCORES.exec(line.text)?.[1]?.split(/, ?/) ??
      (this.table.length ? [] : scores.filter((one) => typeof one === 'string'));
    const isBare =
      bare.length === stats.length &&
      !scores.some((one) => stats.some(({ key }) => typeof one === 'object' && key === one.key));
    const cells = isBare ? [...stats, ...bare] : scores;
    // Numbers with no stat in their line count only right under the table's other lines.
    const isApart =
      cells.some((one) => typeof one === 'string') &&
      !cells.some((one) => typeof one === 'object' && one.kind === 'stat');
    if (cells.length && (!isApart || this.previous === this.table.at(-1))) {
      this.cells.push(...cells);
      this.table.push(line);
    }
    for (const field of fields) this.field(field, line);
    [this.isAfterRule, this.previous] = [false, line];
  }

  /** Adds to a value that several lines may give. */
  private add(key: string, at: Span, text: string): void {
    const earlier = this.pairs.get(key);
    this.pairs.delete(key);
    this.put(key, earlier ?? at, earlier ? `${earlier.value.text}; ${text}` : text);
  }

  private field(field: Field, at: Span): void {
    const { label, printed } = field;
    const { key, kind } = label;
    // A one-line block lists its attacks after any of its values.
    const [, own = '', tail = ''] =
      /^((?:[^,;|.(]|\([^()]*\)|[,.]\d)*)[,;|.]+ *(?:\[[^\]]*\],? )?(.*)$/.exec(field.value) ?? [];
    const hasAttacks = key !== ATTACKS && kind !== 'map' && SHORT_ATTACK.test(tail);
    const value = hasAttacks || (isNumeric(label) && own) ? own : field.value;
    if (hasAttacks) this.add(ATTACKS, at, tail);
    else if (tail && isNumeric(label)) this.aside(at, '', tail);
    if (!/[\p{L}\d]/u.test(value)) return;
    if (key === HIT_DICE || key.endsWith(COUNTS_DOWN)) this.isOldSchool = true;
    if (kind === 'list' || key === ATTACKS) this.add(key, at, value);
    else if (kind === 'map') {
      const pairs = [...value.matchAll(/(\p{L}[\p{L} ]*?)[ .:]*([+-]) ?(\d+)/gu)];
      for (const [, name = '', sign, number] of pairs) this.put(name, at, `${sign}${number}`, key);
      if (!pairs.length) this.aside(at, printed, value);
    } else if (kind === 'text') this.put(printed, at, value);
    else this.number(label, printed, value, at);
    if (key !== ATTACKS) for (const inner of this.page.bracketed(field)) this.field(inner, at);
  }

  private number({ key, kind }: Label, printed: string, value: string, at: Span): void {
    const [, dice, average] = (key === HEALTH && HEALTH_DICE.exec(value.trim())) || [];
    const [, number, rest = ''] = NUMBER.exec(value.replace(/^(\d+) ?\/ ?\1\b|^\((\d+)\)/, '$1$2')) ?? [];
    // Old-school books print “7 [12]”, of which the higher number is the one that a d20 must reach.
    const [, other] = /^ ?\[(\d+)\]/.exec(rest) ?? [];
    const rising = other && String(Math.max(Number(number), Number(other)));
    const remark = kind === 'stat' ? /^ ?\(?([+-]\d+)/.exec(rest)?.[1] : rest.trim().replace(/^\((.*)\)$/, '$1');
    const isWounded = key === HEALTH && /^\d+ ?\/ ?\d+(?= ?(?:$|\())/.exec(value)?.[0];
    const read =
      isWounded && !number
        ? isWounded
        : dice
          ? (average ?? dice)
          : (rising ?? (number && number.replaceAll(',', '') + (remark ? ` (${remark})` : '')));
    if (read) return this.put(key, at, read, kind === 'stat' ? 'stats' : undefined);
    if (!this.pairs.has(key)) this.unread.push(printed);
    this.aside(at, printed, value);
  }

  private aside({ from, to }: Span, name: string, text: string): Entry {
    const entry = { from, to, name, text };
    this.sections.set(this.section, [...(this.sections.get(this.section) ?? []), entry]);
    return entry;
  }

  entry(at: Span, name: string, text: string): void {
    this.last = this.aside(at, name.replace(/[ .:]+$/, ''), text.replace(/^[ .:|-]+(?!\d)/, ''));
    this.isAfterRule = false;
  }

  /** Reads a trait, an action, or more of the previous entry. Gives false once the line is past the stat block. */
  prose(line: Line): boolean {
    const { lead, text, marked, isJoined, indent } = line;
    const { last, previous } = this;
    this.previous = line;
    const isWrapped =
      isJoined && last && !/[.!:)]$/.test(last.text) && !/^(?:[-*+] |\|)/.test(line.source) && !line.head;
    const plain = (!isWrapped || /[+-]\d.*\d[dкд]\d/.test(last.text)) && PLAIN_LEAD.exec(text)?.[1];
    const name = lead || plain || '';
    const rest = lead ? unmarked(marked.slice(marked.indexOf(lead) + lead.length)) : text.slice(name.length);
    const { key } = this.page.labels.named(name) ?? {};
    const goesOn =
      last &&
      (key === GOES_ON ||
        (key === ATTACKS && !name.endsWith('.') && !/\d[dкд]\d/.test(last.text)) ||
        (!/\d/.test(last.text) && indent > (previous?.indent ?? 0) && /^[ :]*[+-]\d/.test(rest)));
    if (/^name:?$/i.test(name)) this.entry(line, rest.replace(/^[ :"]+|"$/g, ''), '');
    else if (goesOn) last.text += ` ${text.replace(/^desc\w*: /, '')}`;
    else if (
      key === SECTION || key === GOES_ON
        ? SHORT_ATTACK.test(rest)
        : !name &&
          (!last || /\d[dкд]\d/.test(last.text)) &&
          /^[^.]{0,40}[+-]\d+(?!\d|[dкд]\d).{0,60}\d[dкд]\d/u.test(text)
    )
      this.add(ATTACKS, line, key === SECTION ? rest.replace(/^[ :]+/, '') : text);
    else if (name) this.entry(line, name, rest);
    else if (this.isAfterRule && last) return false;
    else if (last && (last.name || isWrapped)) last.text += (isWrapped || !last.text ? ' ' : '\n') + text;
    else this.entry(line, '', text);
    return true;
  }

  finish({ from, to }: Span): BlockValues {
    const [at = { from, to }] = this.table;
    const scores = scoresOf(this.cells);
    // A table of scores outranks a stat that is labelled elsewhere, which may be a save or another creature's.
    if (scores.length > 2) for (const { key } of scores) this.maps.get('stats')?.delete(key);
    for (const { key, score, save } of scores) {
      this.put(key, at, score, 'stats');
      if (save !== undefined && !score.includes(save)) this.put(key, at, save, SAVES);
    }
    const lost = this.cells.flatMap((cell) =>
      typeof cell === 'object' && cell.kind === 'stat' && !this.maps.get('stats')?.has(cell.key) ? cell.key : [],
    );
    const { last } = this;
    const paragraphs = last && this.section !== 'traits' && !last.text.includes(':\n') ? last.text.split('\n') : [];
    const lore = paragraphs.splice(
      Math.max(
        0,
        paragraphs.findLastIndex((one) => RULE_TEXT.test(one)),
      ) + 1,
    );
    this.section = 'notes';
    if (last && lore.length) {
      last.text = paragraphs.join('\n');
      this.aside(last, '', lore.join('\n'));
    }
    // An armour class that counts down cannot be converted from the block alone, so it is left unknown.
    for (const label of this.isOldSchool && !this.maps.has('stats') ? this.page.labels.all : []) {
      const key = label.key.replace(COUNTS_DOWN, '');
      const pair = key === label.key ? undefined : this.pairs.get(key);
      if (!pair || !(parseInt(pair.value.text ?? '') < 10)) continue;
      this.pairs.delete(key);
      this.unread.push(this.aside(pair, key.toUpperCase(), pair.value.text ?? '').name);
    }
    const isMissing = (key: string) => !this.pairs.has(key) && !this.maps.get('stats')?.has(key);
    if (!this.unread.length) this.unread.push(...[HEALTH, ...this.expected].filter(isMissing));
    if (lost.length) for (const line of this.table) this.aside(line, '', line.text);
    const textAt = (span: Span, key: string, text: string) => ({ ...span, key, value: { ...span, text: text.trim() } });
    const items = (entries: readonly Entry[]) =>
      entries.map(({ name, text, ...span }) => ({
        ...span,
        pairs: [textAt(span, 'name', name), textAt(span, 'desc', text)],
      }));
    const pairs = [
      textAt({ from, to }, PRINTED, 'true'),
      ...this.pairs.values(),
      ...[...this.maps].map(([key, inner]) => ({ from, to, key, value: { from, to, pairs: [...inner.values()] } })),
      ...[...this.sections].map(([key, entries]) => ({ from, to, key, value: { from, to, items: items(entries) } })),
    ];
    return { root: { from, to, pairs }, unread: [...new Set([...this.unread, ...lost])] };
  }
}
