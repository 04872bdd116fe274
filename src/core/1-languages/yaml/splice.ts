import { isAlias, isCollection, isMap, isScalar, isSeq, stringify, type ParsedNode } from 'yaml';
import { keyword } from '../keywords';
import { msg, type Message } from '../message';
import { fold } from '../names';
import { refuse, unlessRefused, type Fault } from '../problem';
import { difference, lineEnd, lineStart, spliced } from '../text';
import { isEmpty, parseYaml, scalarText, type YamlNode, type YamlPair } from './document';
import { isStep } from './tree';

/**
 * Sets, inserts and removes single values by splicing the source text.
 * The YAML library's own printer would re-indent, re-wrap and re-space the GM's file.
 */

type Keys = readonly string[];
type Collection = Extract<ParsedNode, { items: unknown }>;

/** Text as a YAML scalar that is safe in block and flow style alike. */
export function scalar(text: string): string {
  return /[,[\]{}\n]/.test(text) ? JSON.stringify(text) : stringify(text, { lineWidth: 0 }).trim();
}

/** The pairs of a map, or of a list of small maps, which is how many people type one. */
function pairsOf(node: YamlNode): YamlPair[] | undefined {
  if (isMap(node)) return node.items;
  if (!isSeq(node)) return undefined;
  const items = node.items.filter((item) => !isEmpty(item));
  return items.every(isMap) ? items.flatMap((item) => pairsOf(item) ?? []) : undefined;
}

const SHARED = msg('The value is shared through a YAML alias. Write it out in full.');

/** The pairs along a path, as far as they exist. */
function follow(text: string, path: Keys): { trail: YamlPair[]; root: YamlNode } {
  const { root } = parseYaml(text);
  const trail: YamlPair[] = [];
  for (let node = root; trail.length < path.length;) {
    if (isAlias(node)) refuse('write', SHARED);
    const pair = pairsOf(node)?.find(({ key }) => isStep(scalarText(key), path[trail.length] ?? '', trail.length));
    if (!pair) break;
    trail.push(pair);
    node = pair.value;
    const anchor = isAlias(node) ? undefined : node?.anchor;
    if (anchor && text.includes(`*${anchor}`)) refuse('write', SHARED);
  }
  return { trail, root };
}

function nodeAt(text: string, path: Keys): YamlNode | undefined {
  return follow(text, path).trail[path.length - 1]?.value;
}

/** `write` gets the value's present source, so that it can keep its style. `order` is the usual order of top keys. */
export function setValue(text: string, path: Keys, write: (old: string) => string, order: Keys = []): string {
  const { trail, root } = follow(text, path);
  const last = trail.at(-1);
  const missing = path.slice(trail.length);
  const parent = last ? last.value : root;
  const inFlow = [root, ...trail.slice(0, -1).map(({ value }) => value)].some(
    (node) => isCollection(node) && node.flow,
  );
  if (missing.length && isCollection(parent))
    return insertPair(text, parent, missing, write(''), last ? undefined : order);
  if (!last) return withFirstPair(text, blockPair(missing, write(''), '', '  '));
  if (!missing.length)
    return replaceValue(text, last, write(last.value ? text.slice(last.value.range[0], last.value.range[1]) : ''));
  if (inFlow || (last.value && last.value.range[1] > last.value.range[0]))
    return replaceValue(text, last, `{ ${flowPair(missing, write(''))} }`);
  const unit = indentUnit(text);
  const indent = columnOf(text, last.key) + unit;
  return inserted(text, lineEnd(text, last.key.range[1]), `\n${indent}${blockPair(missing, write(''), indent, unit)}`);
}

/** Adds the first pair to a file with no values, which may still hold comments, a `~` or document marks. */
function withFirstPair(text: string, pair: string): string {
  const end = text.search(/^\.{3}(?!\S)|$(?![^])/m);
  const above = text.slice(0, end).replace(/^(?:~|null)(?!\S)\n?/im, '');
  return (/[^\n]$/.test(above) ? `${above}\n${pair}` : `${above}${pair}\n`) + text.slice(end);
}

/** Removes a pair. With `prune`, each block map that this leaves empty is removed too. */
export function removeValue(text: string, path: Keys, prune: boolean): string {
  const { trail, root } = follow(text, path);
  const pair = trail[path.length - 1];
  const parent = path.length > 1 ? trail[path.length - 2]?.value : root;
  if (!pair || !isCollection(parent)) return text;
  const isLast = path.length > 1 && !parent.flow && pairsOf(parent)?.length === 1;
  if (isLast && !text.slice(trail.at(-2)?.key.range[1], endOf(text, pair)).includes('#') && prune)
    return removeValue(text, path.slice(0, -1), prune);
  const holder = isSeq(parent) ? parent.items.find((item) => isMap(item) && item.items.includes(pair)) : parent;
  if (isSeq(parent) && isMap(holder) && holder.items.length === 1)
    return removeItem(text, parent, parent.items.indexOf(holder));
  return isMap(holder) ? removeItem(text, holder, holder.items.indexOf(pair)) : text;
}

/** A fault's quick fix, which turns `text` into what `mended` gives. There is none if that edit is refused. */
export function editFor(title: Message, text: string, mended: () => string): Fault['edits'] {
  const after = unlessRefused(mended);
  return after === undefined ? [] : [{ title, splices: [difference(text, after)] }];
}

export function addToList(text: string, key: string, item: string, order: Keys): string {
  const list = nodeAt(text, [key]);
  if (isSeq(list)) return insertItem(text, list, list.items.length, scalar(item));
  const longer = (old: string) => (list && !isEmpty(list) ? `[${old}, ${scalar(item)}]` : `[${scalar(item)}]`);
  return setValue(text, [key], longer, order);
}

/** Removes an item from a list, or replaces it with `instead`. */
export function removeFromList(text: string, key: string, item: string, instead?: string): string {
  const list = nodeAt(text, [key]);
  if (!isSeq(list)) {
    const rest = scalarText(list ?? null)
      .split(',')
      .filter((part) => fold(part) !== fold(item));
    return rest.length ? setValue(text, [key], () => rest.join(',').trim()) : removeValue(text, [key], false);
  }
  const index = list.items.findLastIndex((node) => fold(scalarText(node)) === fold(item));
  const node = list.items[index];
  if (!node) return text;
  if (instead !== undefined) return spliced(text, { from: node.range[0], to: node.range[1], text: scalar(instead) });
  return list.items.length === 1 ? removeValue(text, [key], false) : removeItem(text, list, index);
}

const inserted = (text: string, at: number, added: string) => text.slice(0, at) + added + text.slice(at);

function replaceValue(text: string, { key, value }: YamlPair, source: string): string {
  const colon = text.indexOf(':', key.range[1]) + 1;
  if (!value) return inserted(text, key.range[1], `: ${source}`);
  if (value.range[0] === value.range[1]) return inserted(text, colon, ` ${source}`);
  const block = isCollection(value) ? !value.flow : isScalar(value) && value.type?.startsWith('BLOCK');
  const [from, to] = block ? [colon, endOf(text, value)] : value.range;
  return spliced(text, { from, to, text: block ? ` ${source}` : source });
}

/** Where an item's own text ends, before any comment or line break. */
function endOf(text: string, item: YamlPair | ParsedNode): number {
  if ('key' in item) {
    if (item.value && item.value.range[1] > item.value.range[0]) return endOf(text, item.value);
    return item.value ? text.indexOf(':', item.key.range[1]) + 1 : item.key.range[1];
  }
  const last = isCollection(item) && !item.flow ? item.items.at(-1) : undefined;
  return last ? endOf(text, last) : text.slice(0, item.range[1]).trimEnd().length;
}

function startOf(item: YamlPair | ParsedNode): number {
  return ('key' in item ? item.key : item).range[0];
}

function columnOf(text: string, node: ParsedNode): string {
  return text.slice(lineStart(text, node.range[0]), node.range[0]).replace(/\S/g, ' ');
}

function indentUnit(text: string): string {
  return /^\S.*:[ \t]*(?:#.*)?\n( +)\S/m.exec(text)?.[1] ?? '  ';
}

function flowPair([key = '', ...rest]: Keys, source: string): string {
  return `${scalar(key)}: ${rest.length ? `{ ${flowPair(rest, source)} }` : source}`;
}

function blockPair([key = '', ...rest]: Keys, source: string, indent: string, unit: string): string {
  return `${scalar(key)}:${rest.length ? `\n${indent}${unit}${blockPair(rest, source, indent + unit, unit)}` : ` ${source}`}`;
}

/** A new key goes to a fixed place among the others, so that removing it and putting it back moves nothing. */
function insertPair(text: string, parent: Collection, path: Keys, source: string, order?: Keys): string {
  const [key = ''] = path;
  const comesLater = (other: string) =>
    order
      ? order.includes(keyword(key)) && order.indexOf(keyword(other)) > order.indexOf(keyword(key))
      : fold(other) > fold(key);
  const keys = parent.items.map((item) => scalarText(('key' in item ? item : pairsOf(item)?.[0])?.key ?? null));
  const index = keys.findLastIndex((other) => !comesLater(other)) + 1;
  const indent = columnOf(text, parent) + (isSeq(parent) ? '  ' : '');
  const pair = parent.flow ? flowPair(path, source) : blockPair(path, source, indent, indentUnit(text));
  return insertItem(text, parent, index, pair);
}

function insertItem(text: string, parent: Collection, index: number, source: string): string {
  const [before, after] = [parent.items[index - 1], parent.items[index]];
  if (parent.flow) {
    if (before) return inserted(text, endOf(text, before), `, ${source}`);
    return after ? inserted(text, startOf(after), `${source}, `) : inserted(text, parent.range[0] + 1, source);
  }
  const line = `${columnOf(text, parent)}${isSeq(parent) ? '- ' : ''}${source}`;
  return before
    ? inserted(text, lineEnd(text, endOf(text, before)), `\n${line}`)
    : inserted(text, lineStart(text, parent.range[0]), `${line}\n`);
}

function removeItem(text: string, parent: Collection, index: number): string {
  const [before, item, after] = [parent.items[index - 1], parent.items[index], parent.items[index + 1]];
  if (!item) return text;
  const [start, end] = [startOf(item), endOf(text, item)];
  const cut = (from: number, to: number) => spliced(text, { from, to, text: '' });
  if (parent.flow) {
    const comma = end + (/^\s*,/.exec(text.slice(end))?.[0].length ?? 0);
    const [from, to] = before ? [endOf(text, before), end] : [start, after ? startOf(after) : comma];
    // The separator beside the item is removed with it, unless a comment stands there.
    return (text.slice(from, start) + text.slice(end, to)).includes('#') ? cut(start, comma) : cut(from, to);
  }
  // A comment on the line is the GM's, and stays.
  const comment = text.slice(end, lineEnd(text, end)).indexOf('#');
  const first = lineStart(text, start);
  if (comment >= 0) return cut(first + text.slice(first).search(/\S/), end + comment);
  return first ? cut(first - 1, lineEnd(text, end)) : cut(0, lineEnd(text, end) + 1);
}
