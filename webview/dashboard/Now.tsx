import { useContext } from 'preact/hooks';
import { msg } from '../../src/core/1-languages/message';
import { chips } from '../../src/core/2-model/cards/build';
import type { Card } from '../../src/core/2-model/cards/parts';
import { t, useSaved } from '../host';
import { cardKey, CardView, Parts, SecretMark } from '../parts/Parts';
import { Fold, IconButton, Link } from '../parts/controls';
import { focusFirst, usingKeys } from '../parts/focus';
import { Around } from '../parts/requests';

/** The open threads. The thread being played has a card, and every other is one line until it is clicked. */
export function Now({ cards }: { cards: readonly Card[] }) {
  const [opened, open] = useSaved(`${useContext(Around).key} opened card`, '');
  const ranked = (wanted: Card['rank']) => cards.filter(({ rank }) => rank === wanted);
  const draw = (card: Card) => {
    const key = cardKey(card);
    if (card.rank === 'always' || card.rank === 'playing') return <LiveCard key={key} card={card} />;
    if (key === opened) return <LiveCard key={key} card={card} onFold={() => open('')} />;
    return <Line key={key} card={card} onOpen={() => open(key)} />;
  };
  const past = ranked('past');
  return (
    <section class="now" aria-label={t(msg('Now'))}>
      {[...ranked('playing'), ...ranked('waiting'), ...ranked('always')].map(draw)}
      {past.length > 0 && (
        <Fold closed id="past" title={t(msg('{count} left behind', { count: past.length }))}>
          {past.map(draw)}
        </Fold>
      )}
    </section>
  );
}

export function LiveCard({ card, onFold }: { card: Card; onFold?: () => void }) {
  const { number } = card;
  return (
    <CardView card={card}>
      {number !== undefined && (
        <Link class="status" title={msg('Show the record')} posts={{ type: 'show', number }}>
          #{number}
        </Link>
      )}
      {onFold && <IconButton icon="chevron-up" label={t(msg('Show as one line'))} onClick={onFold} />}
    </CardView>
  );
}

function Line({ card, onOpen }: { card: Card; onOpen: () => void }) {
  const { kind, last, title, label, status, secret, step } = card;
  const whole = [t(title), label, status && t(status)].filter(Boolean).join(' · ');
  const onClick = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const list = currentTarget.closest('.now');
    onOpen();
    if (usingKeys())
      setTimeout(() => focusFirst(list?.querySelector('.card:has(.codicon-chevron-up)'), 'vscode-button'));
  };
  return (
    <div class={`card brief ${kind}`} data-last={last}>
      <button type="button" class="summary" aria-expanded={false} title={whole} onClick={onClick}>
        {secret && <SecretMark />} <b>{t(title)}</b> {label ? <i>{label}</i> : status && t(status)}
      </button>
      {step && <Parts parts={chips([step])} />}
    </div>
  );
}
