import { post } from '../host';

/** Moves the focus to where play goes on after an action, since the control in use may vanish with its card. */

let byKey = false;
/** The control that last had the focus, followed by its ancestors. */
let trail: readonly EventTarget[] = [];

addEventListener('keydown', () => (byKey = true), true);
addEventListener('pointerdown', () => (byKey = false), true);
addEventListener('focusin', (event) => (trail = event.composedPath()));

export const usingKeys = (): boolean => byKey;

const CONTROLS = 'button:enabled, vscode-button, input, select, [tabindex="0"]';
export const PRIMARY = 'vscode-button.primary';

export function focusFirst(within: ParentNode | null | undefined, ...selectors: string[]): boolean {
  const found = [...selectors, CONTROLS].map((selector) => within?.querySelector<HTMLElement>(selector)).find(Boolean);
  found?.focus();
  return Boolean(found);
}

const dueChoice = () => document.querySelector('.due');

const focusStep = (card: Element | null) => focusFirst(card, '.fighter.next', PRIMARY, '.chip', 'vscode-button');

/** The card of the thread that the latest record belongs to. */
export function latestCard(): Element | null {
  const number = document.querySelector<HTMLElement>('.head .record')?.dataset.number;
  return document.querySelector(`.now .card[data-last="${number}"]:has(.chip, vscode-button)`);
}

const nextStep = () => document.querySelector(`.offers:has(${PRIMARY})`) ?? latestCard();

/** Focuses what follows from the latest result. It gives false when nothing does. */
export const focusNextStep = (): boolean => focusStep(dueChoice() ?? nextStep());

function settle(isDone: boolean, dueBefore: Element | null): void {
  const around = trail.filter((one): one is HTMLElement => one instanceof HTMLElement && one.isConnected);
  const used = trail[0] === around[0] ? around[0] : undefined;
  if (!isDone && used) return used.focus();
  // Only a newly due choice takes the focus. The GM has passed over an older one, and a key could answer it by mistake.
  const due = dueChoice();
  if (due && due !== dueBefore) return void focusStep(due);
  // A meter or field keeps the focus. A step's button does not, since it is redrawn as another step, perhaps End.
  if (used && !around.some((one) => one.matches('.fighter, .glance, .now vscode-button'))) return used.focus();
  if (!focusStep(nextStep()))
    focusFirst(
      around.find((one) => one.matches('li, .card, .starts, .log, .dashboard')),
      '.fighter',
      PRIMARY,
      '.chip',
    );
}

/**
 * Call this before an action that was started by a key, and call what it gives once the action is done. A box that
 * asks for dice leaves the focus in the editor, so the page has to take it back.
 */
export function holdFocus(): (isDone: boolean) => void {
  const dueBefore = dueChoice();
  // The timeout lets the page redraw first, without the panel that the action closed.
  return (isDone) =>
    void setTimeout(() => {
      settle(isDone, dueBefore);
      // The extension is asked only if the page could not take the focus, because keys are lost during that handover.
      if (!document.hasFocus()) post({ type: 'focus' });
    });
}

const STEPS: Readonly<Record<string, 1 | -1 | undefined>> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Gives a key handler that lets the arrow keys move the focus among the controls that match `selector`. */
export function arrowsAmong(selector: string): (event: KeyboardEvent) => void {
  return (event) => {
    const { key, target, currentTarget } = event;
    const all = currentTarget instanceof Element ? [...currentTarget.querySelectorAll<HTMLElement>(selector)] : [];
    const [step, index] = [STEPS[key], all.findIndex((one) => one === target)];
    if (!step || index < 0 || event.defaultPrevented) return;
    event.preventDefault();
    all.at((index + step) % all.length)?.focus();
  };
}
