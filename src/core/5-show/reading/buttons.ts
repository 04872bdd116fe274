import { escapeHtml } from '../../1-languages/markdown/markup';
import { msg, type Translate } from '../../1-languages/message';
import type { Lens } from '../lenses/lens-groups';
import { standingOf } from '../lenses/lenses';
import type { ShownPrinted } from '../lenses/printed';

/** A longer result is cut short when its record, which shows all of it, is on the same page. */
const LONGEST_RESULT = 44;

const ICON = /^\$\(([\w-]+)\)\s/;

function iconHtml(icon: string | undefined): string {
  return icon ? `<span class="codicon codicon-${icon}" aria-hidden="true"></span>` : '';
}

/** Draws the buttons of one block, and keeps their lenses in the order that the page numbers them. */
export class BlockButtons {
  readonly lenses: Lens[] = [];

  constructor(
    private readonly uri: string,
    private readonly t: Translate,
  ) {}

  inLine(lenses: readonly Lens[], isSecret = false): string {
    const secret = escapeHtml(this.t(msg('Secret')));
    const mark = `<span class="codicon codicon-eye-closed" role="img" aria-label="${secret}" title="${secret}"></span> `;
    const drawn = lenses.map((lens, at) => this.one(lens, isSecret && !at ? mark : ''));
    // The last button, Again, is only an icon, so it is kept on one line with the button before it.
    if (drawn.length > 1) drawn.push(`<span class="together">${drawn.splice(-2).join(' ')}</span>`);
    return `<span class="prompt">${drawn.join(' ')}</span>`;
  }

  /** A printed roll is a button made of its own words, with its result and next step after it. */
  printed({ roll, lens, after }: ShownPrinted): string {
    const hint = escapeHtml(lens.tooltip ?? '');
    const own = `<button type="button" class="printed" data-button="${this.lenses.push(lens) - 1}" title="${hint}">${escapeHtml(roll.words)}</button>`;
    return [own, ...after.map((one) => this.one(one))].join(' ');
  }

  bar(lenses: readonly Lens[]): string {
    return lenses.length ? `<div class="bar">${lenses.map((lens) => this.one(lens)).join('')}</div>` : '';
  }

  private one(lens: Lens, mark = ''): string {
    const [start = '', icon] = ICON.exec(lens.title) ?? [];
    const words = escapeHtml(lens.title.slice(start.length).replaceAll('\\$(', '$('));
    const button = (look: string, content: string, hint = '') =>
      `<button type="button" class="${look}" data-button="${this.lenses.push(lens) - 1}"${hint}>${mark}${content}</button>`;
    if (lens.answer) {
      const { entry, destination, isSaid } = lens.answer;
      const room = destination.uri === this.uri ? LONGEST_RESULT : undefined;
      const { text, tone } = standingOf(entry, destination.world.scene, this.t, room);
      const said = escapeHtml(text);
      return isSaid
        ? button(`result ${tone}`, iconHtml(icon), ` title="${said}" aria-label="${said}"`)
        : button(`result ${tone}`, `${iconHtml(icon)} ${said}`);
    }
    if (icon === 'refresh') return button('quiet', iconHtml(icon), ` title="${words}" aria-label="${words}"`);
    return button(icon === 'warning' ? 'warning' : icon === 'play' ? 'main' : 'quiet', `${iconHtml(icon)} ${words}`);
  }
}
