import { page } from './blocks';

/** Gives the focus back to the page's last used control, after a question took it or its block was redrawn. */

const STOPS = '.prompt, .printed, .bar, summary';

let last: HTMLElement | undefined;

function restore(): void {
  if (document.hasFocus() && document.activeElement === document.body) last?.focus({ preventScroll: true });
}

export function watchFocus(): void {
  page.addEventListener('focusin', ({ target }) => (last = target as HTMLElement));
  page.addEventListener('mousedown', () => (last = undefined));
  // Tab goes from a result to its next step, which stands below the record in the next block.
  page.addEventListener('keydown', (event) => {
    const from = event.key === 'Tab' && !event.shiftKey && last?.matches('.result[aria-label]') ? last : undefined;
    const step = from?.closest('section')?.nextElementSibling?.querySelector<HTMLElement>('.rollbook-records .main');
    if (!step) return;
    event.preventDefault();
    step.focus();
  });
  window.addEventListener('focus', () => setTimeout(restore));
}

/** Runs `redraw`. If that removes the focused control, the control that now stands in its place takes the focus. */
export function keepingFocus<T>(redraw: () => T): T {
  const section = last?.closest('section');
  if (!last || !section) return redraw();
  const index = [...page.children].indexOf(section);
  const control = last.closest('details')?.querySelector('summary') ?? last;
  const stop = stopsIn(section).findIndex((one) => one.contains(control));
  const result = redraw();
  if (section.isConnected) return result;
  const stops = stopsIn(page.children[index]);
  const found = stops[stop] ?? stops.at(-1) ?? stopsIn(page.children[index - 1]).at(-1);
  last = found?.querySelector('button') ?? found;
  restore();
  return result;
}

function stopsIn(section: Element | undefined): HTMLElement[] {
  return [...(section?.querySelectorAll<HTMLElement>(STOPS) ?? [])].filter((stop) => !stop.closest('.rollbook-lines'));
}
