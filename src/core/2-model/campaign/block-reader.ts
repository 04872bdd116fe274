import { unmarked, type Line } from '../../1-languages/markdown/lines';
import type { Span } from '../../1-languages/problem';
import type { Item, KeyValue } from '../../1-languages/yaml/tree';
import { headLineAt, healthWithin, isFence, isRule, type FoundBlock } from './block-finder';
import {
  ATTACKS,
  COUNTS_DOWN,
  GOES_ON,
  HEALTH,
  ROW,
  SAVES,
  scoresOf,
  SECTION,
  type Field,
  type Label,
  type Labels,
} from './block-labels';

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

const MOST_LINES = 150;
const NUMBER =
  /^([+-]?\d+(?:,\d{3})*)(?![\d]|\.\d| ?(?:[-+*×/] ?\d|[+×]|[dкд]\d|x |(?:plus|times|per|плюс)(?!\p{L})))(.*)$/u;
const HEALTH_DICE = /^(\d*[dкд]\d+(?: ?[+-] ?\d+)?)(?: ?\((\d+)\))?$/;
/** An attack with no more than its name, bonus and dice, as in “Claw: +5 2d4+3 slashing”. */
const BARE_ATTACK = /(?<=^|[,\]] ?)\p{L}[\p{L} /-]{0,30}(?:\([^()]*\))?:? [+-]\d+,? \d*[dк]\d[^,]*/giu;
const BARE_SCORES = /\[(\d+(?:, ?\d+)+)\]/;
const SHORT_ATTACK = /\([^()]*[dкд]\d/;
/** A further paragraph of an action has a roll or a rule's words in it, or opens with a condition. Lore does not. */
const RULE_TEXT =
  /\d[dк]\d|\+\d|DC|Сл|saving throw|target|damage|action|hit points|\bturn|спасброс|урон|цель|действи|^(?:[-*+•\d]|If|While|When|Unless|Once|Если|Пока|Когда)/;

export function blockValues(block: FoundBlock): BlockValues {
  const { labels, lines, depth, start, title, kind } = block;
  const reader = new BlockReader(labels);
  if (kind) reader.put('type', kind, kind.text);
  const end = Math.min(block.end, start + MOST_LINES);
  let sectionLevel = 0;
  for (let at = start, line; at < end && (line = lines[at]); at++) {
    if (isFence(line) || (line.depth < depth && !line.isJoined)) break;
    const { level, text } = line;
    const named = labels.named(text.replace(/ ?\(.*/, ''))?.key;
    if (named === ROW && !reader.hasEntries) continue;
    const isSection = named === SECTION;
    const head = isSection || level ? undefined : headLineAt(lines, at, labels);
    if (isSection) {
      reader.section = text.replace(/ ?[(:].*|\.$/, '').toLowerCase();
      sectionLevel = level;
    } else if (level && at > start) {
      // Under a heading such as “Actions”, each action may have a lesser heading of its own.
      if (sectionLevel && level > sectionLevel) reader.entry(line, text, '');
      else if (title?.level && level > title.level && (!reader.hasEntries || lines[at + 1]?.lead))
        reader.section = text.toLowerCase();
      else break;
    } else if (isRule(line)) reader.isAfterRule = true;
    else if (level || (head && (at === start || !head.before) && reader.takes(head.fields, line))) {
      const own = head ?? headLineAt(lines, at, labels);
      for (const field of own?.fields ?? []) reader.field(field, line);
      if (own?.scores.length) reader.scores(own.scores, line);
      reader.bare(line);
      at += (own?.size ?? 1) - 1;
    } else if (!(text.search(BARE_ATTACK) === 0 && !line.lead ? reader.bare(line) : reader.prose(line))) break;
  }
  return reader.finish(title ?? lines[start] ?? { from: 0, to: 0 });
}

class BlockReader {
  section = 'traits';
  isAfterRule = false;
  private readonly values = new Map<string, KeyValue>();
  private readonly maps = new Map<string, KeyValue[]>();
  private readonly sections = new Map<string, Entry[]>();
  private readonly cells: (Label | string)[] = [];
  private readonly table: Line[] = [];
  private readonly unread: string[] = [];
  private readonly falling = new Set<string>();
  private readonly attacks: string[] = [];
  private last?: Entry;

  constructor(private readonly labels: Labels) {}

  get hasEntries(): boolean {
    return this.last !== undefined;
  }

  /** Whether a line holds the block's values. Below the first trait, that takes a bold label or several labels. */
  takes(fields: readonly Field[], line: Line): boolean {
    if (!fields.length) return !this.last || !this.maps.has('stats');
    // An action may be called “Attack”, and must not be taken for the label of a list of attacks.
    if (fields[0]?.label.key === ATTACKS && (this.section !== 'traits' || /^\S+\./.test(line.text))) return false;
    return !this.last || (this.section === 'traits' && (fields.length > 1 || Boolean(this.labels.named(line.lead))));
  }

  put(key: string, { from, to }: Span, text: string, map?: string): void {
    const pair = { key, from, to, value: { from, to, text, quoted: true } };
    if (map) this.maps.set(map, [...(this.maps.get(map) ?? []), pair]);
    else if (!this.values.has(key)) this.values.set(key, pair);
  }

  scores(cells: readonly (Label | string)[], line: Line): void {
    this.cells.push(...cells);
    this.table.push(line);
    this.isAfterRule = false;
  }

  /** Reads what a terse block prints with no label: its scores in the game's order, and its attacks. */
  bare(line: Line): true {
    const numbers = BARE_SCORES.exec(line.text)?.[1]?.split(/, ?/) ?? [];
    const stats = [
      ...new Map(this.labels.all.filter(({ kind }) => kind === 'stat').map((one) => [one.key, one])).values(),
    ];
    if (numbers.length && numbers.length === stats.length) this.scores([...stats, ...numbers], line);
    this.attacks.push(...(line.text.match(BARE_ATTACK) ?? []).map((one) => one.replace(/:|,/g, '')));
    return true;
  }

  field({ label, printed, value }: Field, at: Span): void {
    const { key, kind } = label;
    this.isAfterRule = false;
    if (!/[\p{L}\d]/u.test(value)) return;
    if (key.endsWith(COUNTS_DOWN)) this.falling.add(key.replace(COUNTS_DOWN, ''));
    if (kind === 'list') {
      const earlier = this.values.get(key)?.value.text;
      this.values.delete(key);
      this.put(key, at, earlier ? `${earlier}; ${value}` : value);
    } else if (kind === 'map') {
      const pairs = [...value.matchAll(/(\p{L}[\p{L} ]*?)[ .:]*([+-]) ?(\d+)/gu)];
      for (const [, name = '', sign, number] of pairs) this.put(name, at, `${sign}${number}`, key);
      if (!pairs.length) this.aside(at, printed, value);
    } else if (kind === 'text') this.put(key === ATTACKS ? key : printed, at, value);
    else this.number(label, printed, value, at);
    // “CR 2 (450 XP)” and “HD 2 (9 hp)” give a meter in their brackets.
    for (const inner of kind === 'text' && key !== ATTACKS ? this.within(value) : []) this.field(inner, at);
  }

  private within(value: string): Field[] {
    const brackets = /\(.*/.exec(value.replace(/(?<=\d)[, ](?=\d{3})/g, ''))?.[0] ?? '';
    return [...this.labels.fieldsIn(brackets).fields, healthWithin(value, this.labels) ?? []]
      .flat()
      .filter(({ label }) => label.kind === 'meter')
      .map((field) => ({ ...field, value: /^\d*/.exec(field.value)?.[0] ?? '' }));
  }

  private number({ key, kind }: Label, printed: string, whole: string, at: Span): void {
    // A one-line block lists its attacks after its last value.
    const [, value = whole, tail = ''] = /^((?:[^,;|.(]|\([^()]*\)|[,.]\d)*)[,;|.] *(.*)$/.exec(whole) ?? [];
    const [, dice, average] = (key === HEALTH && HEALTH_DICE.exec(value.trim())) || [];
    const [, number, rest = ''] = NUMBER.exec(value.replace(/^(\d+) ?\/ ?\1\b/, '$1')) ?? [];
    // Old-school books print “7 [12]”, of which the higher number is the one that a d20 must reach.
    const [, other] = /^ ?\[(\d+)\]/.exec(rest) ?? [];
    const rising = other && String(Math.max(Number(number), Number(other)));
    const remark = rest.trim().replace(/^\((.*)\)$/, '$1');
    const read = dice
      ? (average ?? dice)
      : (rising ?? (number && number.replaceAll(',', '') + (remark && ` (${remark})`)));
    if (read) this.put(key, at, read, kind === 'stat' ? 'stats' : undefined);
    else this.unread.push(printed);
    if (!read) this.aside(at, printed, whole);
    else if (SHORT_ATTACK.test(tail)) this.put(ATTACKS, at, tail);
    else if (tail) this.aside(at, '', tail);
  }

  private aside({ from, to }: Span, name: string, text: string): Entry {
    const entry = { from, to, name, text };
    this.sections.set(this.section, [...(this.sections.get(this.section) ?? []), entry]);
    return entry;
  }

  entry(at: Span, name: string, text: string): void {
    this.last = this.aside(at, name.replace(/[ .:]+$/, ''), text.replace(/^[ .:-]+(?!\d)/, ''));
    this.isAfterRule = false;
  }

  /** Reads a trait, an action, or more of the previous entry. Gives false once the line is past the stat block. */
  prose(line: Line): boolean {
    const { lead, text, marked, isJoined } = line;
    const { last } = this;
    const isWrapped = isJoined && last && !/[.!:)]$/.test(last.text) && !/^[-*+] /.test(line.source);
    const [, plain = ''] =
      (!isWrapped && /^(\p{Lu}[^\s.:(]*(?: [^\s.:(]+){0,3}(?: \([^()]*\))?)[.:] \S/u.exec(text)) || [];
    const name = lead || plain;
    const isInSection = last && this.sections.get(this.section)?.includes(last);
    if (name && !(isInSection && this.labels.named(name)?.key === GOES_ON))
      this.entry(
        line,
        name,
        lead ? unmarked(marked.slice(marked.indexOf(lead) + lead.length)) : text.slice(name.length),
      );
    else if (this.isAfterRule && last) return false;
    else if (isInSection && (last.name || isWrapped))
      last.text += (isWrapped || name || !last.text ? ' ' : '\n') + text;
    else this.entry(line, '', text);
    return true;
  }

  finish({ from, to }: Span): BlockValues {
    const [at = { from, to }] = this.table;
    const scores = scoresOf(this.cells);
    if (this.attacks.length) this.put(ATTACKS, at, this.attacks.join(', '));
    for (const { key, score, save } of scores) {
      this.put(key, at, score, 'stats');
      if (save !== undefined && !score.includes(save)) this.put(key, at, save, SAVES);
    }
    const lost = this.cells.flatMap((cell) =>
      typeof cell === 'object' && cell.kind === 'stat' && !scores.some(({ key }) => key === cell.key) ? cell.key : [],
    );
    const { last } = this;
    const paragraphs = last && this.section !== 'traits' && !last.text.includes(':\n') ? last.text.split('\n') : [];
    const lore = paragraphs.splice(
      Math.max(
        0,
        paragraphs.findLastIndex((one) => RULE_TEXT.test(one)),
      ) + 1,
    );
    this.section = 'traits';
    if (last && lore.length) {
      last.text = paragraphs.join('\n');
      this.aside(last, '', lore.join('\n'));
    }
    // An armour class that counts down cannot be converted from the block alone, so it is left unknown.
    for (const key of this.maps.has('stats') ? [] : this.falling) {
      const pair = this.values.get(key);
      if (!pair || !(parseInt(pair.value.text ?? '') < 10)) continue;
      this.values.delete(key);
      this.unread.push(this.aside(pair, key.toUpperCase(), pair.value.text ?? '').name);
    }
    if (lost.length) for (const line of this.table) this.aside(line, '', line.text);
    const textAt = (span: Span, key: string, text: string) => ({ ...span, key, value: { ...span, text: text.trim() } });
    const items = (entries: readonly Entry[]) =>
      entries.map(({ name, text, ...span }) => ({
        ...span,
        pairs: [textAt(span, 'name', name), textAt(span, 'desc', text)],
      }));
    const pairs = [
      textAt({ from, to }, PRINTED, 'true'),
      ...this.values.values(),
      ...[...this.maps].map(([key, inner]) => ({ from, to, key, value: { from, to, pairs: inner } })),
      ...[...this.sections].map(([key, entries]) => ({ from, to, key, value: { from, to, items: items(entries) } })),
    ];
    return { root: { from, to, pairs }, unread: [...this.unread, ...lost] };
  }
}
