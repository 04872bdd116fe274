/** Running text as the tokens that phrases are matched against. */

/** A word, a number, dice or a sign. */
export interface Token {
  /**
   * The token in lower case, or dice as a prompt spells them. Any pause is `,` and any end of a sentence is `.`.
   * Anything that is not prose, such as code, an address or the edge of a table's cell, is `|`.
   */
  readonly text: string;
  /** The numbers of the patterns that the token fits. */
  readonly fits: readonly number[];
  /** A number that is shared by all tokens that fit the same patterns. It is 0 for a word that no phrase uses. */
  readonly kind: number;
}

/** It stands for markup that a reader does not see. */
const MARKUP: Token = { text: '', fits: [-1], kind: 0 };
const COMMA: Token = { text: ',', fits: [1], kind: 1 };

/** Lower case of the same length, so that offsets carry over. */
export function lowered(text: string): string {
  if (!/[İёЁ’\u00A0]/.test(text)) return text.toLowerCase();
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ё', 'е').replaceAll('’', "'").replaceAll('\u00A0', ' ');
}

const DICE = String.raw`(?:\d+\s?\+\s?)?\d*[dкд]\d+(?:\s{0,16}\\?[+−–-]\s{0,16}\d+(?:[dкд]\d+)?){0,9}(?:\s?[x×х]\s?\d+(?:,000)?)?(?![\p{L}\d])`;
/** The commands that other tools leave in a text. Foundry's show the label that follows them, or else their own words. */
const COMMAND = String.raw`\x60dice:[^\x60]*\x60|\[\[/[^[\]]*\]\]\{|\[\[/(?:r|roll|damage) |@\w+\[[^[\]]*\]|\{@(?:dice|damage|skill) `;
/** A comment, a link's address, a wikilink's target, inline HTML or an entity. */
const UNSEEN = String.raw`${COMMAND}|<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$)|\]\((?:[^()\n]|\([^()\n]*\)){0,400}\)|\[\[[^[\]|\n]*\||<\/?(?:[abisu]|em|strong|span|mark|font|small|nobr)(?:\s[^<>]*)?>|&#?\w+;`;
/** Some books set each number or DC in backticks. Such a span is prose, so its backticks are skipped. */
const TICKS = String.raw`\x60(?=(?:DC ?)?\d+(?:d\d+(?: ?[+-] ?\d+)?)?\x60)|(?<=\x60(?:DC ?)?\d+(?:d\d+(?: ?[+-] ?\d+)?)?)\x60`;
const NO_PROSE = String.raw`~~[^~]{1,400}~~|\x60\x60[^]{0,400}?\x60\x60|\x60[^\x60]*\x60|<(?:code|pre|script|style)[\s>][^<]*|(?:https?:|www\.)[^\s<>]*|\^[\w-]+|!\[\[?[^[\]\n]*|\||<\/?t[dhr]\b[^<>]*>`;
const STOP = String.raw`[.;!?…]+|<\/?[a-z][^<>]*>`;
const PAUSE = String.raw`[,:—]|(?<!\S)[-–](?![^ ])|  \n|\\\n`;
/** A range, a fraction or a decimal; a room such as B2; a number; a word; a sign. */
const WORD = String.raw`\d+(?:[-–/.,]\d+)+|\d*\p{L}\d[\p{L}\d]*|\d+|\p{L}+(?:['’]\p{L}+|(?<=s)['’])?|[+%]`;

const TOKEN = new RegExp([TICKS, UNSEEN, NO_PROSE, STOP, PAUSE, DICE, WORD].join('|'), 'iuy');
const SORT = new RegExp(`^(?:(\x60$|${UNSEEN})|(${NO_PROSE})|(${STOP})|(${PAUSE})|(${DICE}$))`, 'iu');

const [LONGEST_ENDING, LONGEST_WORD, SHORTEST_SLICE] = [3, 200, 13];
const patterns = new Map(['.', ',', '|', '+'].map((sign, number) => [sign, number]));
const endings: string[] = [];
/** The first letters of the patterns that are stems. */
const initials = new Set<string>();
const kinds = new Map([[COMMA.fits.join(), COMMA.kind]]);

/** A cache of recent tokens. One hash of a token's characters gives its index, and a second hash confirms it. */
const recent = new Array<Token>(1 << 16).fill(MARKUP);
const checks = new Int32Array(recent.length);
let checkedWith = 0;

/** The number of a pattern: a word, `stem*`, `*ending`, `<number>` or `<dice>`. */
export function patternNumber(pattern: string): number {
  if (pattern.startsWith('*') && !patterns.has(pattern)) endings.push(pattern);
  if (pattern.endsWith('*')) initials.add(pattern.charAt(0));
  const number = patterns.get(pattern) ?? patterns.size;
  patterns.set(pattern, number);
  return number;
}

/** What one token's characters read as. */
export function textOf(written: string): string {
  if (/^[a-zа-я]+$/i.test(written)) return written.toLowerCase();
  const [, unseen, noProse, stop, pause, dice] = SORT.exec(written) ?? [];
  // `D4`, with a capital and no count, is taken for a room's number and not for dice.
  if (noProse || (dice && /^\p{Lu}\d{1,3}$/u.test(dice))) return '|';
  if (!dice) return unseen ? '' : stop ? '.' : pause ? ',' : lowered(written);
  return lowered(dice)
    .replace(/[\s\\,]/g, '')
    .replace(/[кд]/g, 'd')
    .replace(/[−–]/g, '-')
    .replace(/^(.*[+-].*)(?=[x×х])/, '($1)')
    .replace(/[x×х]/, '*');
}

function tokenOf(text: string): Token {
  if (!text || text === ',') return text ? COMMA : MARKUP;
  if (text.length > LONGEST_WORD) return tokenOf('|');
  const all = [text];
  if (/^[1-9]\d{0,2}$/.test(text)) all.push('<number>');
  else if (/^(?!0)[\d(+]*d[1-9](?!.*d0)[\dd()*+-]*$/.test(text)) all.push('<dice>');
  if (initials.has(text.charAt(0)))
    for (let cut = 0; cut <= LONGEST_ENDING && cut < text.length; cut++)
      all.push(`${text.slice(0, text.length - cut)}*`);
  for (const ending of endings) if (text.endsWith(ending.slice(1)) && !/\d/.test(text)) all.push(ending);
  const fits: number[] = [];
  for (const pattern of all) if (patterns.has(pattern)) fits.push(patternNumber(pattern));
  // A slice of a note would keep the whole note in memory, so the text is copied.
  const own = text.length < SHORTEST_SLICE ? text : [...text].join('');
  if (!fits.length) return { text: own, fits: MARKUP.fits, kind: 0 };
  const kind = kinds.get(fits.join()) ?? kinds.size + 1;
  kinds.set(fits.join(), kind);
  return { text: own, fits, kind };
}

const [LETTER, MARK, SKIPPED, END, SPACE] = [1, 2, 3, 10, 32];
const LETTERS = 'abcdefghijklmnopqrstuvwxyzабвгдеёжзийклмнопрстуфхцчшщъыьэюя';
const CHARACTERS = new Uint8Array(1 << 16);
for (const [at, all] of [LETTERS + LETTERS.toUpperCase(), ',.:;|', ' \n*_()#>"“”«»'].entries())
  for (const one of all) CHARACTERS[one.charCodeAt(0)] = at + 1;

/** Buffers that every call reuses, since new lists for each paragraph would cost as much as reading it. */
const [scanned, shortBounds] = [[MARKUP], new Int32Array(1 << 14)];

/**
 * A text's tokens. `bounds` has the start and the end of each, until the next call. It reads through emphasis, brackets,
 * links and simple HTML. Most of a book is plain words and marks between spaces, and only the rest needs the
 * regular expression.
 */
export function proseTokens(markdown: string): { tokens: Token[]; bounds: Int32Array } {
  // Cached tokens are dropped when a pattern is added, since they may fit the new pattern too.
  if (checkedWith !== patterns.size) checks.fill(0);
  checkedWith = patterns.size;
  let count = 0;
  const { length } = markdown;
  const bounds = 2 * length > shortBounds.length ? new Int32Array(2 * length) : shortBounds;
  for (let from = 0, to = 0, last = MARKUP; from < length; from = to) {
    let code = markdown.charCodeAt(to++);
    const first = CHARACTERS[code];
    let place = code;
    let check = code;
    code = to < length ? markdown.charCodeAt(to) : END;
    // A single space is skipped. Two spaces are read, since they may be a Markdown line break.
    if (first === SKIPPED && (place !== SPACE || code !== SPACE)) continue;
    if (first === LETTER)
      for (; CHARACTERS[code] === LETTER; code = ++to < length ? markdown.charCodeAt(to) : END) {
        place = nextPlace(place, code);
        check = nextCheck(check, code);
      }
    if (first === LETTER && CHARACTERS[code] === MARK) code = to + 1 < length ? markdown.charCodeAt(to + 1) : END;
    if (CHARACTERS[code] !== SKIPPED || (first !== LETTER && first !== MARK)) {
      TOKEN.lastIndex = from;
      if (!TOKEN.test(markdown)) continue;
      // Only an address starts with this bracket. Few are alike, so they would only crowd the cache.
      if (markdown[from] === ']') {
        to = TOKEN.lastIndex;
        continue;
      }
      for (const end = TOKEN.lastIndex; to < end; to++) {
        place = nextPlace(place, markdown.charCodeAt(to));
        check = nextCheck(check, markdown.charCodeAt(to));
      }
    }
    place = Math.imul(place, 0x9e3779b1) >>> 16;
    if (checks[place] !== check) recent[place] = tokenOf(textOf(markdown.slice(from, to)));
    checks[place] = check;
    const token = recent[place] ?? MARKUP;
    // Pauses in a row, such as a colon and a line break, count as one token.
    if (token === MARKUP || (token === COMMA && last === COMMA)) continue;
    bounds[2 * count] = from;
    bounds[2 * count + 1] = to;
    scanned[count++] = last = token;
  }
  return { tokens: scanned.slice(0, count), bounds };
}

const nextPlace = (hash: number, code: number) => (Math.imul(hash, 1103) + code) | 0;
const nextCheck = (hash: number, code: number) => Math.imul(hash, 0x1000193) ^ code;
