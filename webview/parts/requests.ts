import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Drafted } from '../../src/core/2-model/cards/draft';
import type { Button } from '../../src/core/2-model/cards/parts';
import type { FromPage } from '../../src/core/2-model/cards/protocol';
import type { OddsView } from '../../src/core/2-model/cards/snapshot';
import { flagged } from '../../src/core/2-model/prompts/action';
import { listen, post, saved } from '../host';
import { holdFocus, usingKeys } from './focus';

/** What parts ask of the extension. */

interface Surroundings {
  /** Names the place on the page, under which drafts are saved. */
  readonly key: string;
  /** Odds are asked for again whenever this changes. */
  readonly snapshot?: object;
  /** Closes the panels around this place. It is called after an action is recorded. */
  readonly close?: () => void;
}

export const Around = createContext<Surroundings>({ key: '' });

let asked = 0;
let latest = 0;

type Request = Extract<FromPage, { type: 'act' | 'undo' | 'correct' }>;
type Unnumbered<T> = T extends unknown ? Omit<T, 'id'> : never;

/** Sends a request. It resolves to whether the request was carried out, once the page shows the outcome. */
export function request(message: Unnumbered<Request>): Promise<boolean> {
  const id = ++asked;
  const resumeFocus = usingKeys() ? holdFocus() : undefined;
  latest = id;
  post({ ...message, id });
  return new Promise((resolve) => {
    const stop = listen((answer) => {
      if (answer.type !== 'done' || answer.id !== id) return;
      stop();
      resolve(answer.ok);
      // Only the latest request moves the focus, or it could be taken from a later request's dice box.
      if (id === latest) resumeFocus?.(answer.ok);
    });
  });
}

export function useAct(): (what: Drafted, step?: Pick<Button, 'follows' | 'details'>) => Promise<boolean> {
  const { close } = useContext(Around);
  return async ({ action, text }, { follows, details } = {}) => {
    const played = saved('secret') && follows === undefined ? flagged(action, 'secret') : action;
    const ok = await request({ type: 'act', action: played, text, follows, details });
    if (ok) close?.();
    return ok;
  };
}

export function useOdds(of: Drafted | undefined): OddsView | undefined {
  const { snapshot } = useContext(Around);
  const [odds, setOdds] = useState<OddsView>();
  useEffect(() => {
    if (!of) return setOdds(undefined);
    const id = ++asked;
    post({ type: 'odds', id, ...of });
    return listen((message) => message.type === 'odds' && message.id === id && setOdds(message.odds));
  }, [JSON.stringify(of), snapshot]);
  return odds;
}
