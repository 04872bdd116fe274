/** Running text as the tokens that phrases are matched against. */

/** A word, a number, dice or a sign. Wherever a text repeats it, the same object stands for it. */
export interface Token {
  /** How many characters it takes up in the text. */
  readonly length: number;
  /** A second hash of those characters, which tells it from other tokens that are kept at the same place. */
  readonly check: number;
  /**
   * Its lower case, or dice as a prompt spells them. Every pause is `,` and every end of a sentence is `.`. What is no
   * prose, such as code, an address or the edge of a table's cell, is `|`. Markup that a reader does not see is empty.
   */
  readonly text: string;
  /** The numbers of the patterns that it fits. */
  readonly fits: readonly number[];
  /** Tokens that fit the same patterns are of one kind. Most fit none, and are of kind 0. */
  readonly kind: number;
}

/** Lower case of the same length, so that offsets carry over. */
export function lowered(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ё', 'е').replaceAll('’', "'").replaceAll('\u00A0', ' ');
}

const DICE = String.raw`(?:\d+\s?\+\s?)?\d*[dкд]\d+(?:\s?\\?[+−–-]\s?\d+(?:[dкд]\d+)?){0,9}(?:\s?[x×х]\s?\d+(?:,000)?)?(?![\p{L}\d])`;
/** A comment, a link's address, a wikilink's target, inline HTML or an entity. */
const UNSEEN = String.raw`<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$)|\]\((?:[^()\n]|\([^()\n]*\)){0,400}\)|\[\[[^[\]|\n]*\||<\/?(?:[abisu]|em|strong|span|mark|font|small|nobr)(?:\s[^<>]*)?>|&#?\w+;`;
const NO_PROSE = String.raw`\x60\x60[^]{0,400}?\x60\x60|\x60[^\x60]*\x60|<(?:code|pre|script|style)[\s>][^<]*|(?:https?:|www\.)[^\s<>]*|\^[\w-]+|!\[\[?[^[\]\n]*|\||<\/?t[dhr]\b[^<>]*>`;
const STOP = String.raw`[.;!?…]+|<\/?[a-z][^<>]*>`;
const PAUSE = String.raw`[,:—]|(?<!\S)[-–](?![^ ])|  \n|\\\n`;
/** A range, a fraction or a decimal; a room such as B2; a number; a word; a sign. */
const WORD = String.raw`\d+(?:[-–/.,]\d+)+|\p{L}\d+\p{L}*|\d+|\p{L}+(?:['’]\p{L}+|(?<=s)['’])?|[+%]`;

const TOKEN = new RegExp([UNSEEN, NO_PROSE, STOP, PAUSE, DICE, WORD].join('|'), 'iuy');
const KIND = new RegExp(`^(?:(${UNSEEN})|(${NO_PROSE})|(${STOP})|(${PAUSE})|(${DICE}$))`, 'iu');

const patterns = new Map<string, number>();
const endings: string[] = [];
const kinds = new Map([['', 0]]);
/** The tokens that were met lately, each at a hash of its letters. */
let recent: (Token | undefined)[] | undefined;
const [RECENT, LONGEST_WORD, LONGEST_ENDING] = [1 << 16, 40, 3];

/** The number of a pattern: a word, `stem*`, `*ending`, `<number>` or `<dice>`. */
export function patternNumber(pattern: string): number {
  if (!patterns.has(pattern)) {
    patterns.set(pattern, patterns.size);
    if (pattern.startsWith('*')) endings.push(pattern);
    // The tokens that are kept may fit the new pattern too.
    recent = undefined;
  }
  return patterns.get(pattern) ?? 0;
}

function tokenOf(written: string, check: number): Token {
  const [, unseen, noProse, stop, pause, dice] = KIND.exec(written) ?? [];
  // With a capital and no count, D4 is a room.
  const isRoom = dice && /^\p{Lu}\d{1,3}$/u.test(dice);
  let text = unseen ? '' : noProse || isRoom ? '|' : stop ? '.' : pause ? ',' : lowered(written);
  const all = [text];
  if (dice && !isRoom && !/(?:^|[dкд])0/.test(text)) [text, all[1]] = [spelled(text), '<dice>'];
  else if (/^[1-9]\d{0,2}$/.test(text)) all.push('<number>');
  else if (text.length < LONGEST_WORD) {
    for (let cut = 0; cut <= LONGEST_ENDING && cut < text.length; cut++) all.push(`${text.slice(0, text.length - cut)}*`);
    if (/^[\p{L}']+$/u.test(text)) all.push(...endings.filter((one) => text.endsWith(one.slice(1))));
  }
  const fits = all.map((one) => patterns.get(one)).filter((one) => one !== undefined);
  const kind = kinds.get(fits.join()) ?? kinds.size;
  kinds.set(fits.join(), kind);
  // A slice of a note would keep the whole note in memory, so the text is copied.
  return { length: written.length, check, text: text.length > 12 ? ` ${text}`.slice(1) : text, fits, kind };
}

const spelled = (dice: string) =>
  dice
    .replace(/[\s\\,]/g, '')
    .replace(/[кд]/g, 'd')
    .replace(/[−–]/g, '-')
    .replace(/^(.*[+-].*)(?=[x×х])/, '($1)')
    .replace(/[x×х]/, '*');

const [LETTER, MARK, SKIPPED] = [1, 2, 3];
const CHARACTERS = new Uint8Array(1 << 16);
for (const [kind, all] of ['abcdefghijklmnopqrstuvwxyzабвгдеёжзийклмнопрстуфхцчшщъыьэюя', ',.:', ' \n*_()#>"“”«»'].entries())
  for (const one of all + all.toUpperCase()) CHARACTERS[one.charCodeAt(0)] = kind + 1;
const SPACE = 32;

/** A text's tokens, and where each starts. It reads through emphasis, brackets, links and simple HTML. */
export function proseTokens(markdown: string): { tokens: Token[]; starts: number[] } {
  const tokens: Token[] = [];
  const starts: number[] = [];
  const known = (recent ??= new Array<undefined>(RECENT));
  const { length } = markdown;
  // Most of a book is plain words and marks between spaces. Only what else it holds needs the regular expression.
  for (let from = 0, to = 0, end = 0; from < length; from = to) {
    let code = markdown.charCodeAt(from);
    const first = CHARACTERS[code];
    let place = 0;
    let check = 0;
    to = from;
    do {
      place = (Math.imul(place, 0x9e3779b1) + code) | 0;
      check = Math.imul(check ^ code, 0x1000193);
      code = ++to < length ? markdown.charCodeAt(to) : SPACE;
    } while (end > from ? to < end : first === LETTER && CHARACTERS[code] === LETTER);
    if (end <= from) {
      if (first === SKIPPED && (code !== SPACE || place !== SPACE)) continue;
      if (first === LETTER && CHARACTERS[code] === MARK) code = to + 1 < length ? markdown.charCodeAt(to + 1) : SPACE;
      if (CHARACTERS[code] !== SKIPPED || (first !== LETTER && first !== MARK)) {
        TOKEN.lastIndex = from;
        if (TOKEN.test(markdown)) [to, end] = [from, TOKEN.lastIndex];
        continue;
      }
    }
    place = Math.imul(place, 0x9e3779b1) >>> 16;
    let token = known[place];
    if (token?.check !== check >> 2 || token.length !== to - from)
      token = known[place] = tokenOf(markdown.slice(from, to), check >> 2);
    if (!token.text) continue;
    tokens.push(token);
    starts.push(from);
  }
  return { tokens, starts };
}
