import { createContext, type ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { CardPart, Wording } from '../../src/core/2-model/cards/parts';
import type { FromPage } from '../../src/core/2-model/cards/protocol';
import { once, post, t, useSaved } from '../host';
import { focusFirst, usingKeys } from './focus';
import { Around } from './requests';

/** The function that draws any part. Parts that hold other parts get it from this context, which avoids an import cycle. */
export const Drawing = createContext<(part: CardPart) => ComponentChildren>(() => null);

export function Inner({ parts = [] }: { parts?: readonly CardPart[] }) {
  return <>{parts.map(useContext(Drawing))}</>;
}

export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ControlProps {
  /** Whether a toggle is on. It is missing on other controls. */
  readonly pressed?: boolean;
  /** Whether the panel that this control opens is open. It is missing on other controls. */
  readonly expanded?: boolean;
  readonly onClick: () => void;
}

interface IconProps extends ControlProps {
  readonly icon: string;
  readonly label: string;
  /** The button acts on both clicks of a double click, as + and − must. */
  readonly repeats?: boolean;
}

export function IconButton({ icon, label, onClick, repeats, pressed, expanded }: IconProps) {
  return (
    <button
      type="button"
      class="icon"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={repeats ? onClick : once(onClick)}
    >
      <Icon name={icon} />
    </button>
  );
}

interface LinkProps {
  readonly class?: string;
  readonly title?: Wording;
  /** What a click sends to the extension. */
  readonly posts: FromPage;
  readonly children: ComponentChildren;
}

export function Link({ class: look = '', title, posts, children }: LinkProps) {
  return (
    <button type="button" class={`link ${look}`} title={title && t(title)} onClick={() => post(posts)}>
      {children}
    </button>
  );
}

interface ChipProps extends ControlProps {
  readonly hint?: string;
  readonly onPoint?: () => void;
  readonly children: ComponentChildren;
}

export function Chip({ pressed, expanded, hint, onClick, onPoint, children }: ChipProps) {
  return (
    <button
      type="button"
      class="chip"
      aria-pressed={pressed}
      aria-expanded={expanded}
      title={hint}
      onClick={pressed === undefined ? once(onClick) : onClick}
      onMouseEnter={onPoint}
      onFocus={onPoint}
    >
      {children}
    </button>
  );
}

interface FoldProps {
  readonly id: string;
  readonly title: string;
  readonly closed?: boolean;
  readonly children: ComponentChildren;
}

export function Fold({ id, title, closed, children }: FoldProps) {
  const [open, setOpen] = useSaved(`fold ${id}`, !closed);
  return (
    <details
      class={`fold ${id}`}
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open !== open && setOpen(currentTarget.open)}
    >
      <summary>
        <Icon name={open ? 'chevron-down' : 'chevron-right'} />
        {title}
      </summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

/** Gives the forms inside it their own saved drafts, apart from forms of the same id elsewhere on the page. */
export function Within({ name, children, ...rest }: { name: string; children: ComponentChildren; close?: () => void }) {
  const around = useContext(Around);
  return <Around.Provider value={{ ...around, ...rest, key: `${around.key}/${name}` }}>{children}</Around.Provider>;
}

interface PanelProps {
  readonly name: string;
  readonly close: () => void;
  /** The panel stays open after an action. */
  readonly stays?: boolean;
  readonly children: ComponentChildren;
}

/** The panel that a button opens. It scrolls into sight, its required field takes the focus, and Escape closes it. */
export function Panel({ name, close, stays, children }: PanelProps) {
  const own = useRef<HTMLDivElement>(null);
  const opener = useRef(document.activeElement);
  const outer = useContext(Around).close;
  useLayoutEffect(() => {
    if (!document.hasFocus() || opener.current?.matches('body')) return;
    own.current?.scrollIntoView({ block: 'nearest' });
    const field = own.current?.querySelector<HTMLInputElement>('input[required]');
    if (field) field.select();
    else if (usingKeys()) focusFirst(own.current);
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    if (opener.current instanceof HTMLElement) opener.current.focus();
    close();
  };
  const closeAll = () => {
    close();
    outer?.();
  };
  return (
    <div ref={own} class="panel stack" role="group" aria-label={name} onKeyDown={onKeyDown}>
      <Within name={name} close={stays ? undefined : closeAll}>
        {children}
      </Within>
    </div>
  );
}
