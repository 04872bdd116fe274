/** Running text as the tokens that phrases are matched against. */

/** A word, a number, dice or a sign. Wherever a text repeats it, the same object stands for it. */
export interface Token {
  readonly written: string;
  /**
   * Its lower case, or dice as a prompt spells them. Every pause is `,` and every end of a sentence is `.`. What is no
   * prose, such as code, an address or the edge of a table's cell, is `|`. Markup that a reader does not see is empty.
   */
  readonly text: string;
  /** The numbers of the patterns that it fits. Tokens that fit the same patterns share one list. */
  readonly fits: readonly number[];
}

/** Lower case of the same length, so that offsets carry over. */
export function lowered(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ё', 'е').replaceAll('’', "'").replaceAll('\u00A0', ' ');
}

const DICE = String.raw`(?:\d+\s?\+\s?)?\d*[dкд]\d+(?:\s?\\?[+−–-]\s?\d+(?:[dкд]\d+)?){0,9}(?:\s?[x×х]\s?\d+(?:,000)?)?(?![\p{L}\d])`;
/** A comment, a link's address, a wikilink's target, inline HTML or an entity. */
const UNSEEN = String.raw`<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$)|\]\((?:[^()\n]|\([^()\n]*\)){0,400}\)|\[\[[^[\]|\n]*\||<\/?(?:[abisu]|em|strong|span|mark|font|small|nobr)(?:\s[^<>]*)?>|&#?\w+;`;
const NO_PROSE = String.raw`\x60\x60[^]{0,400}?\x60\x60|\x60[^\x60]*\x60|<(?:code|pre)[\s>][^<]*|(?:https?:|www\.)[^\s<>]*|\^[\w-]+|!\[\[?[^[\]\n]*|\||<\/?t[dhr]\b[^<>]*>`;
const STOP = String.raw`[.;!?…]+|<\/?[a-z][^<>]*>`;
const PAUSE = String.raw`[,:—]|(?<!\S)[-–](?![^ ])|  \n|\\\n`;
/** A range, a fraction or a decimal; a room such as B2; a number; a word; a sign. */
const WORD = String.raw`\d+(?:[-–/.,]\d+)+|\p{L}\d+\p{L}*|\d+|\p{L}+(?:['’]\p{L}+|(?<=s)['’])?|[+%]`;

const TOKEN = new RegExp([UNSEEN, NO_PROSE, STOP, PAUSE, DICE, WORD].join('|'), 'iuy');
const KIND = new RegExp(`^(?:(${UNSEEN})|(${NO_PROSE})|(${STOP})|(${PAUSE})|(${DICE}$))`, 'iu');

const patterns = new Map<string, number>();
const lists = new Map<string, readonly number[]>();
/** The tokens that were met lately, each at a hash of its letters. */
let recent: (Token | undefined)[] | undefined;
const [RECENT, LONGEST_KEPT, LONGEST_ENDING] = [1 << 16, 40, 3];

/** The number of a pattern: a word, `stem*`, `*ending`, `<number>` or `<dice>`. */
export function patternNumber(pattern: string): number {
  if (!patterns.has(pattern)) {
    patterns.set(pattern, patterns.size);
    // The tokens that are kept may fit the new pattern too.
    recent = undefined;
  }
  return patterns.get(pattern) ?? 0;
}

function tokenOf(written: string): Token {
  const [, unseen, noProse, stop, pause, dice] = /^\p{L}+$/u.test(written) ? [] : (KIND.exec(written) ?? []);
  // With a capital and no count, D4 is a room.
  const isRoom = dice && /^\p{Lu}\d{1,3}$/u.test(dice);
  let text = unseen ? '' : noProse || isRoom ? '|' : stop ? '.' : pause ? ',' : lowered(written);
  const all = [text];
  if (dice && !isRoom && !/(?:^|[dкд])0/.test(text)) [text, all[1]] = [spelled(text), '<dice>'];
  else if (/^[1-9]\d{0,2}$/.test(text)) all.push('<number>');
  else if (text.length < LONGEST_KEPT) {
    for (let cut = 0; cut <= LONGEST_ENDING && cut < text.length; cut++) all.push(`${text.slice(0, text.length - cut)}*`);
    if (/^[\p{L}']+$/u.test(text)) for (let at = 0; at < text.length; at++) all.push(`*${text.slice(at)}`);
  }
  const fits = all.map((one) => patterns.get(one)).filter((one) => one !== undefined);
  const key = fits.join();
  return { written, text, fits: lists.get(key) ?? (lists.set(key, fits), fits) };
}

const spelled = (dice: string) =>
  dice
    .replace(/[\s\\,]/g, '')
    .replace(/[кд]/g, 'd')
    .replace(/[−–]/g, '-')
    .replace(/^(.*[+-].*)(?=[x×х])/, '($1)')
    .replace(/[x×х]/, '*');

/** Most of a book is plain words, commas and full stops between spaces and emphasis, which need no regular expression. */
const [LETTER, MARK, SKIPPED] = [1, 2, 3];
const CHARACTERS = Uint8Array.from({ length: 0x460 }, (_, code) => {
  const one = String.fromCharCode(code);
  return /[a-zа-яё]/i.test(one) ? LETTER : /[,.|]/.test(one) ? MARK : /[ \n*_()#>"]/.test(one) ? SKIPPED : 0;
});
const [SPACE, COMMA] = [32, 44];

/** A text's tokens, and where each starts. It reads through emphasis, brackets, links and simple HTML. */
export function proseTokens(markdown: string): { tokens: Token[]; starts: number[] } {
  const [tokens, starts]: [Token[], number[]] = [[], []];
  const known = (recent ??= new Array<undefined>(RECENT));
  const { length } = markdown;
  const codeAt = (at: number) => (at < length ? markdown.charCodeAt(at) : SPACE);
  for (let from = 0, to; from < length; from = to) {
    let hash = codeAt(from);
    const first = CHARACTERS[hash];
    let next = codeAt((to = from + 1));
    if (first === SKIPPED && (hash !== SPACE || next !== SPACE)) continue;
    if (first === LETTER) for (; CHARACTERS[next] === LETTER; next = codeAt(++to)) hash = (hash * 31 + next) | 0;
    const isEnded =
      CHARACTERS[next] === SKIPPED ||
      (first === LETTER && (next === COMMA || (CHARACTERS[next] === MARK && CHARACTERS[codeAt(to + 1)] !== LETTER)));
    if (!isEnded || (first !== LETTER && first !== MARK)) {
      TOKEN.lastIndex = from;
      if (!TOKEN.test(markdown)) continue;
      for (to = from, hash = 0; to < TOKEN.lastIndex; to++) hash = (hash * 31 + codeAt(to)) | 0;
    }
    let token = known[hash & (RECENT - 1)];
    if (token?.written.length !== to - from || !markdown.startsWith(token.written, from)) {
      // A plain slice would keep its whole note in memory.
      token = tokenOf(` ${markdown.slice(from, to)}`.slice(1));
      if (to - from < LONGEST_KEPT) known[hash & (RECENT - 1)] = token;
    }
    if (!token.text) continue;
    tokens.push(token);
    starts.push(from);
  }
  return { tokens, starts };
}
