import { tidyNotation } from '../dice/notation';
import { oneLine, plainMarks } from '../text';

const LINK = /\[\[([^[\]]+)\]\]|\[[^[\]]*\]\(<?((?:[^()<>]|\([^()<>]*\))+)>?\)/g;
const DRAWS = /^[\s\da-zкд%×()+*/!<>=-]*$/i;
const AMOUNT = String.raw`(?:\d*[dкд])?\d+`;
const AFTER = new RegExp(
  String.raw`^\s*(?:\\?\|(.*?))?(?:(?:^|\s+)with\s+(\d*[dкд][\d%f]\S*))?((?:(?:^|\s+)[+-]\s?${AMOUNT}(?:[+-]${AMOUNT})*)*)\s*$`,
  'is',
);

/** `[[Note#^id]]`, `3[[Note^id]]|Column`, `[](Note.md#^id) +2`, or several of them to be joined. */
export function readTableRef(text: string): TableRef | undefined {
  const links = text.includes(']') ? [...text.matchAll(LINK)] : [];
  let draws = text.slice(0, links[0]?.index).trim();
  const refs: TableRef[] = [];
  for (const [at, { 0: whole, 1: wikilink, 2: address = '', index }] of links.entries()) {
    const next = links[at + 1];
    const between = text.slice(index + whole.length, next?.index);
    // A number or dice written right before the next link are that link's count of draws.
    const end = next ? between.search(/(?<!\S)[\ddкд+-]*$/i) : -1;
    const [fits, column, dice, modifier] = AFTER.exec(plainMarks(end < 0 ? between : between.slice(0, end))) ?? [];
    if (fits === undefined || !DRAWS.test(plainMarks(draws))) return undefined;
    const link = wikilink ?? urlDecoded(address).replace(/[[\]]/g, encodeURIComponent);
    refs.push({
      link: oneLine(link.replaceAll('\\|', '|')),
      ...(draws && { draws: tidyNotation(draws) }),
      ...(column?.trim() && { column: oneLine(column) }),
      ...(dice && { dice: tidyNotation(dice) }),
      ...(modifier && { modifier: tidyNotation(modifier) }),
    });
    draws = end < 0 ? '' : between.slice(end);
  }
  return joinedRefs(refs);
}

export function joinedRefs([first, ...more]: readonly TableRef[]): TableRef | undefined {
  return first && { ...first, ...(more.length > 0 && { more }) };
}

/** Splits a prompt's joined links into single ones. */
export function eachRef({ more = [], ...first }: TableRef): TableRef[] {
  return [first, ...more];
}

export function printTableRef(ref: TableRef): string {
  const print = ({ draws = '', link, column, dice, modifier }: TableRef) => [
    `${draws}[[${link}]]${column === undefined ? '' : `|${column}`}`,
    dice && `with ${dice}`,
    modifier,
  ];
  return eachRef(ref).flatMap(print).filter(Boolean).join(' ');
}

export function urlDecoded(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  );
}

/** `[[tag:npc]]` stands for the notes with that tag. No note's name has a colon. */
export function tagIn(link: string): string | undefined {
  return /^tag:\s*#?(\S+)$/i.exec(link)?.[1];
}

export interface TableRef {
  link: string;
  draws?: string;
  column?: string;
  /** Dice that are rolled in the place of the table's own die. */
  dice?: string;
  /** An amount that is added to the table's die, with its sign. */
  modifier?: string;
  /** Further tables, whose results are joined to this one's. */
  more?: TableRef[];
}
