import { Composer, isAlias, isCollection, isMap, isScalar, Lexer, Parser, visit } from 'yaml';
import type { Document, ErrorCode, Pair, ParsedNode, YAMLError } from 'yaml';
import { keyword } from '../keywords';
import { LIMITS, pastLimit, withinLimit } from '../limits';
import { msg, word, type Message } from '../message';
import { errorAt, orRefusal, Refusal, type Fault, type Span } from '../problem';
import { RecentlyUsed } from '../recent';
import { lineEnd, oneLine, plainSpaces, shifted } from '../text';
import { isBlank, pairsIn, type Item, type KeyValue } from './tree';

export type YamlNode = ParsedNode | null;
export type YamlPair = Pair<ParsedNode, YamlNode>;

export interface Tree {
  readonly root: Item;
  readonly fault?: Fault;
}

interface Parsed {
  readonly root: YamlNode;
  readonly fault?: Fault;
  /** The tree is kept, since an edit is read once to check it and again when it is applied. */
  tree?: Tree;
}

/** The last two parses are cached, since one change reads the old text and the new several times each. */
const recent = new RecentlyUsed<Parsed>(2);

/** Every scalar stays text here: only the schema knows whether `007` is a number or a name. */
export function parseYaml(text: string): Parsed {
  const document = recent.peek(text) ?? parsed(text);
  recent.set(text, document);
  recent.trim();
  return document;
}

function parsed(text: string): Parsed {
  const failed = (message: Message, from = 0) => ({
    root: null,
    fault: errorAt({ from, to: lineEnd(text, from) }, message),
  });
  if (text.length > LIMITS.yamlSize) return failed(pastLimit('yamlSize'));
  const marker = /^(?:<{7}|>{7})/m.exec(text);
  if (marker) return failed(msg('The file holds an unresolved merge conflict.'), marker.index);
  if (/^\s*`{3}/.test(text))
    return failed(msg('The file starts with a Markdown code fence. Remove the lines of backticks.'));

  const parser = new Parser();
  const tokens = [];
  for (const lexeme of new Lexer().lex(plainSpaces(text))) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The 2 allows for the document and the current scalar, which the parser's stack holds too.
    if (parser.stack.length > LIMITS.yamlDepth + 2) return failed(pastLimit('yamlDepth'), parser.offset);
  }
  tokens.push(...parser.end());
  const documents = [...new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens)];
  const broken = documents.find(({ errors }) => errors.length);
  if (broken?.errors[0]) {
    const { at, cause } = slipBehind(broken.errors[0], broken, text);
    return failed(msg('This is not valid YAML: {cause}.', { cause }), at);
  }
  const [document, second] = documents.filter(({ contents }) => !isEmpty(contents));
  if (second) return failed(msg('A second YAML document starts here. Give it a file of its own.'), second.range[0]);
  return { root: document?.contents ?? null };
}

export function isEmpty(node: YamlNode): boolean {
  if (!isScalar(node)) return node === null;
  const text = scalarText(node);
  return text === '' || (node.type === 'PLAIN' && /^(?:~|null)$/i.test(text));
}

export function scalarText(node: YamlNode): string {
  return isScalar(node) && typeof node.value === 'string' ? node.value.trim() : '';
}

/** The library names a YAML error in the terms of its grammar. These messages say what a GM is likely to have done. */
const CAUSES: Partial<Record<ErrorCode, Message>> = {
  TAB_AS_INDENT: msg('the line is indented with a tab, where it needs spaces'),
  BAD_INDENT: msg('the line does not line up with the others of its group'),
  BLOCK_AS_IMPLICIT_KEY: msg('text that holds a colon needs quotes, or else the next line is indented too far'),
  MULTILINE_IMPLICIT_KEY: msg('the line needs a colon and a space after its key, or an indent if it continues text'),
  BLOCK_IN_FLOW: msg('a comma is missing between two items in brackets'),
  BAD_SCALAR_START: msg('text that starts with this sign needs quotes'),
  BAD_DQ_ESCAPE: msg('text that holds a backslash needs single quotes'),
  UNEXPECTED_TOKEN: msg('something here is out of place; if it is text, put the whole of it in quotes'),
};

const CLOSERS: Readonly<Record<string, string>> = { '"': '"', "'": "'", '[': ']', '{': '}' };

/** The place and cause of a YAML error. The library reports an unclosed quote or bracket only where it gives up. */
function slipBehind(error: YAMLError, document: Document.Parsed, text: string): { at: number; cause: Message } {
  let open: number | undefined;
  visit(document, {
    Node(_key, node) {
      const [from = 0, to = 0] = node.range ?? [];
      const wrapped = isCollection(node) ? node.flow : isScalar(node) && node.type?.startsWith('QUOTE');
      const closer = wrapped ? CLOSERS[text.charAt(from)] : undefined;
      if (closer && from <= error.pos[0] && !text.slice(from + 1, to).endsWith(closer)) open = from;
    },
  });
  if (open !== undefined) return { at: open, cause: msg('this {mark} is never closed', { mark: text.charAt(open) }) };
  return {
    at: Math.min(error.pos[0], text.trimEnd().length),
    cause: CAUSES[error.code] ?? word(error.message.replace(/\.$/, '')),
  };
}

/** Reads text into items. With a fault, the root is blank. `base` is where the text starts in its file. */
export function readTree(text: string, base = 0): Tree {
  const document = parseYaml(text);
  return base ? treeOf(document, text, base) : (document.tree ??= treeOf(document, text, 0));
}

function treeOf({ root, fault }: Parsed, text: string, base: number): Tree {
  /** What each anchor stands for. Its item is missing until it has been read to its end. */
  const anchors = new Map<string, { item?: Item; size: number }>();
  /** YAML aliases can make a small file expand hugely, so each counts at its expanded size. */
  let size = 0;

  /** Converts one node. An empty value has no place of its own, so it is given the span `near`. */
  function itemFor(node: YamlNode, near: Span): Item {
    const [from, to] = node ? [base + node.range[0], base + node.range[1]] : [0, 0];
    if (isAlias(node)) {
      const known = anchors.get(node.source);
      size = withinLimit('yamlSize', size + (known?.size ?? 1));
      return { ...known?.item, from, to, dangling: !known?.item || isBlank(known.item) };
    }
    const start = size++;
    const anchor = node?.anchor && anchors.set(node.anchor, { size: 1 }).get(node.anchor);
    let item: Item;
    if (!node || isEmpty(node)) item = { from: near.from, to: near.to };
    else if (isScalar(node)) item = { from, to, text: scalarText(node), quoted: node.type !== 'PLAIN' };
    else if (isMap(node)) item = { from, to, pairs: merged(node.items.map((pair) => pairFor(pair, { from, to }))) };
    else item = { from, to, items: node.items.map((one) => itemFor(one, { from, to })) };
    if (anchor) Object.assign(anchor, { item, size: size - start });
    return item;
  }

  function pairFor({ key, value }: YamlPair, near: Span): KeyValue {
    const { from, to, text: name = scalarText(key) } = itemFor(key, near);
    return { from, to, key: oneLine(name), value: itemFor(value, { from, to }) };
  }

  const firstLine = { from: base, to: base + lineEnd(text, 0) };
  const item = orRefusal(() => itemFor(root, firstLine));
  return item instanceof Refusal
    ? { root: firstLine, fault: errorAt(firstLine, item.problem.message) }
    : { root: item, fault: fault && { ...fault, ...shifted(fault, base) } };
}

/** A map's own pairs, then those that its `<<` keys merge in. The first to give a key wins. */
function merged(all: KeyValue[]): KeyValue[] {
  const pairs = all.filter(({ key }) => key !== '<<');
  if (pairs.length === all.length) return all;
  const taken = new Set(pairs.map(({ key }) => keyword(key)));
  for (const { value } of all.filter(({ key }) => key === '<<')) {
    for (const pair of pairsIn(value) ?? []) {
      if (!taken.has(keyword(pair.key))) pairs.push(pair);
      taken.add(keyword(pair.key));
    }
  }
  return pairs;
}
