import { useState } from 'preact/hooks';
import { msg } from '../../src/core/1-languages/message';
import type { Meter } from '../../src/core/2-model/cards/parts';
import type { Action } from '../../src/core/2-model/prompts/action';
import { once, t } from '../host';
import { IconButton, Inner, Panel } from './controls';
import { useAct } from './requests';

const counting = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

const KEYS: Readonly<Record<string, 'more' | 'less' | undefined>> = {
  ArrowRight: 'more',
  ArrowUp: 'more',
  ArrowLeft: 'less',
  ArrowDown: 'less',
};

export function MeterView({ meter }: { meter: Meter }) {
  if (meter.look === 'number') return <Counter meter={meter} />;
  return (
    <span class={`gauge ${meter.look} ${meter.tone ?? ''}`}>
      {meter.label && <span class="name">{t(meter.label)}</span>}
      <Cells meter={meter} />
    </span>
  );
}

function wedge(index: number, count: number): string {
  const point = (at: number) => `${Math.sin((2 * Math.PI * at) / count)} ${-Math.cos((2 * Math.PI * at) / count)}`;
  // An arc cannot end where it starts, so each is drawn in two halves.
  const arcs = `${point(index - 1)} A1 1 0 0 1 ${point(index - 0.5)} A1 1 0 0 1 ${point(index)}`;
  return count > 1 ? `M0 0 L${arcs} Z` : `M${arcs} Z`;
}

/** A click fills the meter up to that cell, or empties the last full cell. The meter is one tab stop, set by the arrows. */
function Cells({ meter }: { meter: Meter }) {
  const { look, value, max = 0, per = 1, set } = meter;
  const act = useAct();
  const play = (action: Action | undefined) => action && void act({ action });
  const cell = (at: number) => ({
    class: at <= value ? 'cell full' : 'cell',
    onClick: set && once(() => play(set[at === value ? at - 1 : at])),
  });
  const onKeyDown = (event: KeyboardEvent) => {
    const step = KEYS[event.key];
    if (step) event.preventDefault();
    if (step && !event.repeat && value !== (step === 'more' ? max : 0)) play(meter[step]);
  };
  const [name, text] = [
    t(meter.name),
    t(msg('{value} of {max}', { value: +(value / per).toFixed(2), max: max / per })),
  ];
  const slider = { role: 'slider', tabIndex: 0, 'aria-label': name, 'aria-valuemin': 0, 'aria-valuemax': max } as const;
  const roles = set
    ? { ...slider, 'aria-valuenow': value, 'aria-valuetext': text, title: `${name}: ${text}`, onKeyDown }
    : ({ role: 'img', 'aria-label': `${name}: ${text}` } as const);
  return (
    <span class="meter" {...roles}>
      {look === 'pips' && counting(max).map((at) => <span {...cell(at)} />)}
      {look === 'boxes' &&
        counting(max / per).map((box) => (
          <span class="box">
            {counting(per).map((part) => (
              <span {...cell((box - 1) * per + part)} />
            ))}
          </span>
        ))}
      {look === 'clock' && (
        <svg viewBox="-1.06 -1.06 2.12 2.12" aria-hidden="true">
          {counting(max).map((at) => (
            <path d={wedge(at, max)} {...cell(at)} />
          ))}
        </svg>
      )}
    </span>
  );
}

function Counter({ meter: { name, label, value, max, tone, less, more, opens } }: { meter: Meter }) {
  const act = useAct();
  const [open, setOpen] = useState(false);
  const figure = max === undefined ? value : `${value}/${max}`;
  const step = (icon: string, sign: string, action: Action | undefined) =>
    action && <IconButton icon={icon} label={`${t(name)} ${sign}1`} repeats onClick={() => void act({ action })} />;
  return (
    <>
      <span
        class={`gauge counter ${tone ?? ''}`}
        role="group"
        aria-label={t(name)}
        style={tone && max ? { '--full': `${(100 * value) / max}%` } : undefined}
      >
        {label && <span class="name">{t(label)}</span>}
        {step('remove', '−', less)}
        {opens ? (
          <button type="button" class="link figure" title={t(name)} aria-expanded={open} onClick={() => setOpen(!open)}>
            {figure}
          </button>
        ) : (
          <span class="figure">{figure}</span>
        )}
        {step('add', '+', more) ?? (less && <span class="icon" />)}
      </span>
      {open && (
        <Panel name={t(name)} close={() => setOpen(false)}>
          <Inner parts={opens} />
        </Panel>
      )}
    </>
  );
}
