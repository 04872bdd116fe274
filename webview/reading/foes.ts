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
  const { bottom, left } = button.getBoundingClientRect();
  // The block opens under the name, and moves up as far as it must to be seen whole.
  Object.assign(card.style, {
    inset: `${bottom + 4}px auto auto clamp(0px, ${left}px, 100vw - var(--width) - 16px)`,
    translate: `0 min(0px, 100vh - 100% - ${bottom + 12}px)`,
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
