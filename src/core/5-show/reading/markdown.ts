import MarkdownIt, { type StateCore, type StateInline, type Token } from 'markdown-it';
import { escapeHtml } from '../../1-languages/markdown/markup';
import { sum } from '../../1-languages/text';
import type { Insert, PageBlock } from './protocol';
import { matchAt, vaultSyntax } from './vault-syntax';

/** One block of a note as HTML. Which spans are prompts, tables and records was settled by the core's scanner. */

interface Env {
  readonly prompts: readonly string[];
  /** The inserts other than prompts and printed rolls, each with its line in the block. */
  readonly onLines: readonly (Insert & { line: number })[];
  readonly drawn: Set<number>;
}

/** Marks a prompt's place. It follows a brace, because markdown-it looks for inline rules only at punctuation. */
const MARK = '\uE000';
const SLOT = /\{\uE000(\d+)\}/y;

function slot(state: StateInline, silent: boolean): boolean {
  const [whole, index] = matchAt(SLOT, state) ?? [];
  if (!whole) return false;
  if (!silent) state.push('prompt', '', 0).meta = Number(index);
  state.pos += whole.length;
  return true;
}

const ROWS = new Set(['tr_open', 'list_item_open']);

/** Gives each element its source line, marks rolled rows, and puts each bar above the first element at its line. */
function placeInserts(state: StateCore): void {
  const { onLines } = state.env as Env;
  const bars = onLines.flatMap((insert) => (insert.kind === 'bar' ? [insert] : []));
  const barsUpTo = (line: number): Token[] =>
    bars
      .splice(0, bars.findLastIndex((bar) => bar.line <= line) + 1)
      .map(({ html }) => Object.assign(new state.Token('html_block', '', 0), { content: html }));
  state.tokens = state.tokens.flatMap((token) => {
    // The page's policy allows no style attribute.
    const align = token.attrGet('style')?.replace('text-align:', '');
    if (align) token.attrs = [['class', align]];
    if (!token.map || token.type === 'inline') return [token];
    const [line] = token.map;
    token.attrSet('data-line', String(line));
    if (ROWS.has(token.type) && onLines.some((insert) => insert.kind === 'rolled row' && insert.line === line))
      token.attrSet('aria-current', 'true');
    // Buttons cannot go between a table's rows or a list's items, and a callout's belong inside its box.
    const fits = !/^(?:t(?:head|body|r|h|d)|list_item|blockquote)_open$/.test(token.type);
    return fits ? [...barsUpTo(line), token] : [token];
  });
  state.tokens.push(...barsUpTo(Infinity));
}

const markdown = new MarkdownIt({ html: false, linkify: true }).use(vaultSyntax);
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
markdown.inline.ruler.push('prompt', slot);
markdown.core.ruler.push('inserts', placeInserts);

const { rules } = markdown.renderer;
const plainFence = rules.fence;

rules.prompt = (tokens, index, _options, { prompts, drawn }: Env) => {
  const at = tokens[index]?.meta as number;
  drawn.add(at);
  return prompts[at] ?? '';
};

rules.fence = (tokens, index, options, env: Env, renderer) => {
  const line = tokens[index]?.map?.[0];
  const records = env.onLines.find((insert) => insert.kind === 'records' && insert.line === line);
  return records?.kind === 'records'
    ? `<div data-line="${line}">${records.html}</div>`
    : (plainFence?.(tokens, index, options, env, renderer) ?? '');
};

// Links and pictures get no address. The extension decides what a link opens, and which pictures may load.
rules.link_open = (tokens, index) => {
  const link = escapeHtml(tokens[index]?.attrGet('href') ?? '');
  return `<a role="link" tabindex="0" data-link="${link}" title="${escapeHtml(markdown.normalizeLinkText(tokens[index]?.attrGet('href') ?? ''))}">`;
};

rules.image = (tokens, index) => {
  const link = tokens[index]?.attrGet('src') ?? '';
  const [, words = '', width] = /^(.*?)(?:(?:^|\|)(\d+)(?:x\d+)?)?$/s.exec(tokens[index]?.content ?? '') ?? [];
  const alt = words || markdown.normalizeLinkText(link);
  return `<img data-picture="${escapeHtml(link)}" alt="${escapeHtml(alt)}"${width ? ` width="${width}"` : ''}>`;
};

/** These characters stand around a printed roll's words, and pass through markdown-it as letters. */
const [OPEN, CLOSE] = ['\uE001', '\uE002'];
const PRINTED = /\uE001(\d+)\uE001([^\uE001\uE002]*)\uE002/g;
const LEFT_OVER = /\uE001\d+\uE001|%EE%80%81\d+%EE%80%81|\uE002|%EE%80%82/g;

/** Puts each printed roll's button in the place of its words. Tags among those stay, since they may close further on. */
function withPrinted(html: string, buttons: readonly string[]): string {
  return html
    .replace(/<[^<>]*>/g, (tag) => tag.replace(LEFT_OVER, ''))
    .replace(
      PRINTED,
      (_all, index: string, words: string) =>
        (buttons[Number(index)] ?? '') + (words.match(/<(?!br)[^<>]*>/g) ?? []).join(''),
    )
    .replace(LEFT_OVER, '')
    .replace(/<a [^<>]*><\/a>|<code><\/code>/g, '');
}

export function blockHtml({ text, inserts }: PageBlock): string {
  const prompts = inserts.flatMap((insert) => (insert.kind === 'prompt' ? [insert] : []));
  const printed = inserts.flatMap((insert) => (insert.kind === 'printed' ? [insert] : []));
  const marks = [
    ...prompts.map(({ from, to }, index) => ({ from, to, mark: `{${MARK}${index}}` })),
    ...printed.flatMap(({ from, to }, index) => [
      { from, to: from, mark: `${OPEN}${index}${OPEN}` },
      { from: to, to, mark: CLOSE },
    ]),
  ].sort((a, b) => a.from - b.from || a.to - b.to);
  const plain = (from: number, to?: number) => text.slice(from, to).replace(/[\uE000-\uE002]/g, '\uFFFD');
  const source =
    marks.map(({ from, mark }, index) => plain(marks[index - 1]?.to ?? 0, from) + mark).join('') +
    plain(marks.at(-1)?.to ?? 0);
  // A prompt is replaced by a mark, so any line breaks inside it do not count.
  const breaks = (from: number, to: number) => text.slice(from, to).split('\n').length - 1;
  const lineOf = (offset: number) =>
    breaks(0, offset) - sum(prompts.map(({ from, to }) => (to <= offset ? breaks(from, to) : 0)));
  const env: Env = {
    prompts: prompts.map(({ html }) => html),
    onLines: inserts
      .flatMap((insert) => ('to' in insert ? [] : [{ ...insert, line: lineOf(insert.from) }]))
      .sort((a, b) => a.line - b.line),
    drawn: new Set(),
  };
  const drawn = markdown.render(source, env).replace(/\{(?:\uE000|%EE%80%80)\d+\}/g, '');
  const html = printed.length
    ? withPrinted(
        drawn,
        printed.map((one) => one.html),
      )
    : drawn;
  // markdown-it drops some text that the scanner reads, such as a cell beyond a table's last column.
  return html + env.prompts.filter((_html, index) => !env.drawn.has(index)).join(' ');
}
