import { fold } from '../../1-languages/names';
import { isBlankCell } from '../../1-languages/tables/rows';
import { TRAILING_ID, type Cell, type Table } from '../../1-languages/tables/table';
import { lineStart, oneLine } from '../../1-languages/text';
import type { Note } from './note';

/** A whole note as a table, as Dice Roller rolls on it: its lines, or its blocks of some kinds. */

const KINDS: Readonly<Record<string, RegExp>> = {
  section: /^(?!HorizontalRule|ObsidianComment)/,
  paragraph: /^Paragraph/,
  heading: /Heading/,
  list: /List$/,
  blockquote: /^Blockquote/,
  table: /^Table/,
  code: /Code/,
};

function textsOf(note: Note, kind: string): string[] | undefined {
  const text = note.uncommented;
  if (kind === 'line') return text.slice(note.start).split('\n');
  if (kind === 'listitem')
    return note.leaves
      .filter(({ from }) => /(?:[-*+]|\d[.)])\s+$/.test(text.slice(lineStart(text, from), from)))
      .map(({ from, to }) => text.slice(from, to));
  const level = /^heading-([1-6])$/.exec(kind)?.[1];
  const pattern = level ? new RegExp(`Heading${level}`) : Object.hasOwn(KINDS, kind) ? KINDS[kind] : undefined;
  const isWanted = ({ kind, leaves: [first] }: Note['blocks'][number]) =>
    !first?.fence && !first?.id && pattern?.test(kind === 'Paragraph' && first?.tables?.length ? 'Table' : kind);
  return pattern && note.blocks.filter(isWanted).map(({ from, to }) => text.slice(from, to));
}

/** A table of a note's pieces of these kinds, such as `line` or `heading-2,list`. An unknown kind gives undefined. */
export function piecesOf(note: Note, kinds: string): Table | undefined {
  const found = kinds.split(/[,+]/).map((kind) => textsOf(note, fold(kind)));
  if (found.includes(undefined)) return undefined;
  const bare = (text = '') => oneLine(text.replace(/^[ \t>]*(?:#+ |[-*+] |\d+[.)] )?/gm, '').replace(TRAILING_ID, ''));
  return tableOf(found.flat().map(bare).filter(Boolean));
}

/** A table of every cell but those of the first column, which only names the rows. */
export function cellsAsRows({ rows, columns, keyed }: Table): Table {
  const cellsIn = (column: number) => (keyed || column ? rows.map(({ cells }) => cells[column] ?? '') : []);
  return tableOf([...columns.keys()].flatMap(cellsIn));
}

export function tableOf(cells: readonly Cell[]): Table {
  const rows = cells.filter((cell) => !isBlankCell(cell)).map((cell) => ({ from: 0, to: 0, keys: [], cells: [cell] }));
  return { from: 0, to: 0, columns: [''], rows };
}

/** A note's tags, folded for comparing: those of its front matter, and each `#tag` in its prose. */
export function tagsOf({ text, uncommented, start, leaves }: Note): string[] {
  const listed = /^tags?:(.*(?:\n[ \t]*- .*)*)/im.exec(text.slice(0, start))?.[1] ?? '';
  const prose = leaves.flatMap(({ from, to, leaf }) =>
    leaf.prompts ? uncommented.slice(from, to).replace(/`[^`]*`|%%.*?%%/g, '') : [],
  );
  const written = prose.join('\n').match(/(?<=(?:^|\s)#)[\p{L}\d_/-]+/gu) ?? [];
  return [...new Set([...(listed.match(/[\p{L}\d_][\p{L}\d_/-]*/gu) ?? []), ...written].map(fold))];
}
