import { host } from './host';

/** A monster's stat block, which opens over the page beside its name. */

const card = Object.assign(document.createElement('aside'), { className: 'foe-block', popover: 'auto', tabIndex: 0 });
document.body.append(card);

card.addEventListener('click', ({ target }) => {
  const name = (target as HTMLElement).dataset.fight;
  if (name === undefined) return;
  card.hidePopover();
  host.postMessage({ type: 'fight', name });
});

export function askForFoe(button: HTMLElement): void {
  const { top, bottom, left } = button.getBoundingClientRect();
  const isAbove = top > window.innerHeight / 2;
  Object.assign(card.style, {
    inset: isAbove ? `auto auto ${window.innerHeight - top + 4}px` : `${bottom + 4}px auto auto`,
    left: `clamp(0px, ${left}px, 100vw - var(--width) - 16px)`,
    maxHeight: `${(isAbove ? top : window.innerHeight - bottom) - 12}px`,
  });
  host.postMessage({ type: 'foe', name: button.dataset.foe ?? '' });
}

export function showFoe(html: string): void {
  // This is safe, since the extension escaped the block's text.
  card.innerHTML = html;
  card.togglePopover(true);
  card.scrollTop = 0;
  card.focus();
}
