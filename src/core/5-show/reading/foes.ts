import { cached } from '../../1-languages/cached';
import { escapeHtml } from '../../1-languages/markdown/markup';
import type { Translate } from '../../1-languages/message';
import type { Span } from '../../1-languages/problem';
import { shifted } from '../../1-languages/text';
import type { Campaign } from '../../2-model/campaign/campaign';
import type { CardPart, Wording } from '../../2-model/cards/parts';
import type { World } from '../../2-model/module/world';
import { Leaf } from '../../2-model/notes/leaf';
import { Note, type PlacedLeaf } from '../../2-model/notes/note';
import { sheetNamed } from '../../3-play/scene/cast';
import { namesInLeaves } from '../help/prose';
import { fightWith } from '../lenses/printed';
import { statBlock } from '../wording/sheet-text';
import type { NoteBlock } from './page';

/** On the page, a known monster's name shows its stat block. */

const namesByLeaf = cached<Campaign['bestiary'], WeakMap<Leaf, (Span & { name: string })[]>>(() => new WeakMap());

/** Makes a button of each monster's first mention in a paragraph or heading, unless those words are already a roll. */
export function withFoes(blocks: readonly NoteBlock[], note: Note, { bestiary }: Campaign): readonly NoteBlock[] {
  if (!bestiary.all.length) return blocks;
  const known = namesByLeaf(bestiary);
  const namesIn = (placed: PlacedLeaf) => {
    const found =
      known.get(placed.leaf) ??
      namesInLeaves(note, [placed], [bestiary])
        .filter(({ who }, at, all) => all.findIndex((other) => other.who === who) === at)
        .map(({ who, ...span }) => ({ ...shifted(span, -placed.from), name: who.name }));
    known.set(placed.leaf, found);
    return found.map(({ name, ...span }) => ({ ...shifted(span, placed.from), name }));
  };
  const [start, end] = [blocks[0]?.from ?? 0, note.blocks[blocks.at(-1)?.index ?? 0]?.to ?? 0];
  const paragraphs = note.leaves.filter(({ from, leaf }) => from >= start && from < end && leaf.prompts);
  const names = paragraphs.flatMap(namesIn);
  let next = 0;
  return blocks.map((block, index) => {
    const inserts = [...block.inserts];
    for (let one; (one = names[next]) && one.from < (blocks[index + 1]?.from ?? Infinity); next++) {
      const { from, to } = shifted(one, -block.from);
      const words = block.text.slice(from, to);
      // A name gets no button inside a link, which has its own click, or where markup splits its words.
      const isLink = /^[^[\]\n]*\]/.test(block.text.slice(to));
      if (
        isLink ||
        /[^\p{L}\d ,'’-]/u.test(words) ||
        inserts.some((other) => 'to' in other && other.from < to && from < other.to)
      )
        continue;
      const html = `<button type="button" class="foe" data-foe="${escapeHtml(one.name)}">${escapeHtml(words)}</button>`;
      inserts.push({ kind: 'printed', from, to, html });
    }
    return inserts.length > block.inserts.length ? { ...block, inserts } : block;
  });
}

function partHtml(part: CardPart, t: Translate): string {
  const said = (words: Wording) => escapeHtml(typeof words === 'string' ? words : t(words));
  if (part.kind === 'group')
    return `<div class="${part.layout}">${part.parts.map((one) => partHtml(one, t)).join('')}</div>`;
  if (part.kind !== 'words') return '';
  return `<p class="${part.look ?? ''}">${part.lead ? `<b>${said(part.lead)}</b> ` : ''}${said(part.text)}</p>`;
}

/** The HTML of the stat block of that name which is nearest to the world's note. */
export function foeHtml(name: string, world: World, t: Translate): string {
  const who = sheetNamed(world.campaign, name, true, world.path);
  const parts = who ? statBlock(who, [], world) : [];
  const label = escapeHtml(t(fightWith(name, world).label));
  const button = `<button type="button" class="main" data-fight="${escapeHtml(name)}">${label}</button>`;
  return `<h3>${escapeHtml(name)} ${button}</h3>${parts.map((part) => partHtml(part, t)).join('')}`;
}
