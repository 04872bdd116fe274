import { useState } from 'preact/hooks';
import { ENGLISH, translator } from '../src/core/1-languages/message';
import type { Wording } from '../src/core/2-model/cards/parts';
import type { FromPage, ToPage } from '../src/core/2-model/cards/protocol';

/** The page's side of the protocol. */

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage & { note?: string }): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: Record<string, unknown>): void;
};

const host = acquireVsCodeApi();
let translate = translator(ENGLISH);

export const t = (wording: Wording): string => (typeof wording === 'string' ? wording : translate(wording));

/** The note that the page was last drawn for. Every message names it, so that a click never acts on another note. */
let note: string | undefined;

export function post(message: FromPage): void {
  host.postMessage({ ...message, note });
}

export function listen(listener: (message: ToPage) => void): () => void {
  const receive = ({ data }: MessageEvent<ToPage>) => listener(data);
  window.addEventListener('message', receive);
  return () => window.removeEventListener('message', receive);
}

listen((message) => {
  if (message.type === 'snapshot') note = 'noteKey' in message.snapshot ? message.snapshot.noteKey : undefined;
  if (message.type !== 'language') return;
  translate = translator(message.language);
  document.documentElement.lang = message.language.locale;
});

/** A click handler that ignores the second half of a double click, which may land on the button that took this one's place. */
export function once(run: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) run();
  };
}

const MOST_SAVED = 200;

export function saved(key: string): unknown {
  return host.getState()?.[key];
}

/** State that outlives the page, which is thrown away whenever the view is hidden. */
export function useSaved<T>(key: string, initial: T): [T, (value: T) => void] {
  const [, redraw] = useState(0);
  const set = (value: T) => {
    const others = Object.entries(host.getState() ?? {}).filter(([other]) => other !== key);
    host.setState({ ...Object.fromEntries(others.slice(-MOST_SAVED)), [key]: value });
    redraw((count) => count + 1);
  };
  return [(saved(key) as T | undefined) ?? initial, set];
}

/** Which of several panels is open. `close` takes a name because another may have been opened while a roll was recorded. */
export function useOpened(key: string): [opened: string, open: (name: string) => void, close: (name: string) => void] {
  const [opened, open] = useSaved(key, '');
  const close = (name: string) => {
    if (saved(key) === name) open('');
  };
  return [opened, open, close];
}
