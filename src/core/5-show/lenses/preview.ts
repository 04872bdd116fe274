import type MarkdownIt from 'markdown-it';
import type { Translate } from '../../1-languages/message';
import { readSpan } from '../../2-model/notes/inline';
import { FENCE, readBlock } from '../../2-model/notes/record';
import type { Rules } from '../../2-model/rules';
import { chipHtml, recordsHtml } from '../wording/html';
import { isUnmistakable } from './lenses';

/** Draws prompts and records in the Markdown preview, which can show them but cannot roll. */
export function extendPreview(markdown: MarkdownIt, inCampaign: () => boolean, t: Translate, rules: Rules): void {
  const renderers = markdown.renderer.rules;
  const { code_inline: plainCode, fence: plainFence } = renderers;

  renderers.code_inline = (tokens, index, ...rest) => {
    const text = tokens[index]?.content ?? '';
    const { action } = readSpan(text, rules) ?? {};
    const isPrompt = action && (isUnmistakable(action, rules) || inCampaign());
    return isPrompt ? chipHtml(text) : (plainCode?.(tokens, index, ...rest) ?? '');
  };

  renderers.fence = (tokens, index, ...rest) => {
    const token = tokens[index];
    if (token?.info.trim().split(/\s/)[0]?.toLowerCase() !== FENCE) return plainFence?.(tokens, index, ...rest) ?? '';
    const { content } = token;
    // The line number keeps the preview scrolling with the editor.
    return `<div class="rollbook-records code-line" data-line="${token.map?.[0] ?? 0}">${recordsHtml(readBlock(content, rules), content, t)}</div>\n`;
  };
}
