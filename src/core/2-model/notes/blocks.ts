import { NodeType, Tree } from '@lezer/common';
import { parser as commonMark, type BlockParser, type LeafBlockParser } from '@lezer/markdown';
import { once } from '../../1-languages/cached';
import { compact, NONE } from '../../1-languages/groups';
import type { Span } from '../../1-languages/problem';
import { ListTable, type ListItem } from '../../1-languages/tables/list';
import { lineEnd, lineStart } from '../../1-languages/text';
import type { Rules } from '../rules';
import { Leaf } from './leaf';

/** A top-level block of a note, such as a paragraph, a whole list or a fence. */
export interface Block extends Span {
  readonly kind: string;
  readonly leaves: readonly Leaf[];
}

interface Node extends Span {
  readonly kind: string;
  /** Missing for a block that was kept out of Lezer's tree. */
  readonly tree?: Tree;
  readonly isOpenFence: boolean;
}

/** Building a tree is half of Lezer's time, so the commonest top-level blocks are listed here as it passes them. */
let listed: Node[] = [];

const HEADINGS = [0, 1, 2, 3, 4, 5, 6].map((level) => `ATXHeading${level}`);
const OPENER = /^(?:#{1,6}(?= )|```(?=[^`]*$)|%%)/;

/** Takes a heading, a fence or a `%%` comment that starts its line. `blankComments` handles the other comments. */
const topLevel: BlockParser = {
  name: 'TopLevel',
  before: 'IndentedCode',
  parse(context, line) {
    const mark = context.depth === 1 && OPENER.exec(line.text)?.[0];
    const isClosedComment = mark === '%%' && line.text.includes('%%', 2);
    if (!mark || (isClosedComment && !/^%% *%%\s*$/.test(line.text))) return false;
    const from = context.lineStart;
    const kind = mark === '```' ? 'FencedCode' : mark === '%%' ? 'ObsidianComment' : (HEADINGS[mark.length] ?? '');
    const closer = mark === '```' ? /^ {0,3}`{3,}[ \t]*$/ : /%%/;
    let isOpen = !mark.startsWith('#') && !isClosedComment;
    while (isOpen && context.nextLine()) isOpen = !closer.test(line.text);
    context.nextLine();
    listed.push({ from, to: context.prevLineEnd(), kind, tree: undefined, isOpenFence: isOpen && mark === '```' });
    return true;
  },
};

const PARAGRAPH = commonMark.nodeSet.types.find(({ name }) => name === 'Paragraph') ?? NodeType.none;

/** Closes a paragraph without looking inside it. */
const bareParagraph: LeafBlockParser = {
  nextLine: () => false,
  finish(context, { start: from, content: { length } }) {
    if (context.depth > 1) context.addElement(context.elt(new Tree(PARAGRAPH, NONE, NONE, length), from));
    else listed.push({ from, to: from + length, kind: 'Paragraph', tree: undefined, isOpenFence: false });
    return true;
  },
};

/**
 * Lezer gives the block structure alone. Tables and spans are read apart from it, because real notes bend GFM's
 * rules (bare pipes in spans, spaces after the delimiter row, block ids), and emphasis and links are never needed.
 */
const parser = once(() =>
  commonMark.configure({
    remove: 'LinkReference Escape Entity InlineCode HTMLTag Emphasis HardBreak Link Image LinkEnd'.split(' '),
    parseBlock: [topLevel, { name: 'BareParagraph', after: 'SetextHeading', leaf: () => bareParagraph }],
  }),
);

/** The top-level blocks of a text, in order. */
function parse(text: string): Node[] {
  listed = [];
  return childrenOf(parser().parse(text), 0, listed).sort((a, b) => a.from - b.from);
}

/** Reads the tree's own arrays, which is several times faster than a cursor. Lezer groups long runs in unnamed nodes. */
function childrenOf({ children, positions }: Tree, base: number, nodes: Node[] = []): Node[] {
  for (let index = 0; index < children.length; index++) {
    const tree = children[index] as Tree;
    const from = base + (positions[index] as number);
    const { name: kind, isAnonymous } = tree.type;
    if (isAnonymous) childrenOf(tree, from, nodes);
    else
      nodes.push({ from, to: from + tree.length, kind, tree, isOpenFence: kind === 'FencedCode' && !hasCloser(tree) });
  }
  return nodes;
}

/** A note is parsed in pieces of this many characters, so that each piece's tree is garbage before it can be kept. */
const PIECE = 16_000;

/** A block whose text is in `known` keeps those leaves, and with them all that was worked out from them. */
export function readBlocks(
  text: string,
  { from, to }: Span,
  rules: Rules,
  known?: ReadonlyMap<string, readonly Leaf[]>,
): Block[] {
  const blocks: Block[] = [];
  for (let at = from, size = PIECE; at < to;) {
    const end = Math.min(to, lineEnd(text, at + size));
    const piece = text.slice(at, end);
    const nodes = parse(piece);
    // The last block may go on past the piece, so the next piece starts with it.
    const cut = end < to ? nodes.pop() : undefined;
    for (const node of nodes) {
      const start = lineStart(piece, node.from);
      const slice = piece.slice(start, node.to);
      // A slice keeps its whole version of the note alive. Only the first version may stay, so later blocks are copied.
      const leaves = known?.get(slice) ?? leavesOf(node, known ? ` ${slice}`.slice(1) : slice, start, rules);
      blocks.push({ from: at + start, to: at + node.to, kind: node.kind, leaves });
    }
    at = cut ? at + lineStart(piece, cut.from) : end;
    size = nodes.length ? PIECE : to;
  }
  return blocks;
}

const CONTAINERS = new Set(['Blockquote', 'BulletList', 'OrderedList', 'ListItem']);

/** `text` is that of the top-level block, which starts at `base` among the nodes' offsets. */
function leavesOf(top: Node, text: string, base: number, rules: Rules): readonly Leaf[] {
  if (!CONTAINERS.has(top.kind))
    return [new Leaf(text, top.from - base, top.to - base, top.kind, false, top.isOpenFence, rules)];
  const leaves: Leaf[] = [];
  addLeaves(top, top.from - base, { text, rules, leaves });
  return compact(leaves);
}

/** Adds the leaves of a list or a quote that starts at `start`. `outer` gathers the items of the list around it. */
function addLeaves(
  { kind, tree = Tree.empty }: Node,
  start: number,
  block: { text: string; rules: Rules; leaves: Leaf[] },
  outer?: ListItem[],
): void {
  const { text, rules, leaves } = block;
  const items = kind.endsWith('List') ? [] : outer;
  let mark: Node | undefined;
  for (const node of childrenOf(tree, start)) {
    const { from, to } = node;
    if (CONTAINERS.has(node.kind)) addLeaves(node, from, block, items);
    else if (!node.kind.endsWith('Mark'))
      leaves.push(new Leaf(text, from, to, node.kind, items !== undefined, node.isOpenFence, rules));
    if (mark && node.kind === 'Paragraph') {
      const digits = text.slice(mark.from, mark.to - 1);
      items?.push({ from, text: text.slice(from, to), number: digits ? Number(digits) : undefined });
    }
    mark = node.kind === 'ListMark' ? node : undefined;
  }
  const last = leaves.at(-1);
  if (last && items?.length && !outer) last.list = new ListTable(compact(items), start, last.to);
}

function hasCloser(fence: Tree): boolean {
  const last = fence.topNode.lastChild;
  return last?.name === 'CodeMark' && last.from > 0;
}
