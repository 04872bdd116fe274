import { useLayoutEffect, useRef } from 'preact/hooks';
import { msg } from '../../src/core/1-languages/message';
import { chips } from '../../src/core/2-model/cards/build';
import { PAGE_COMMANDS } from '../../src/core/2-model/cards/parts';
import type { Snapshot } from '../../src/core/2-model/cards/snapshot';
import { post, t, useSaved } from '../host';
import { cardKey, Parts } from '../parts/Parts';
import { Fold, Icon, IconButton, Link } from '../parts/controls';
import { latestCard } from '../parts/focus';
import { Around } from '../parts/requests';
import { PushButton } from '../toolkit';
import { RecordRow } from './Log';
import { LiveCard, Now } from './Now';

const command = (name: (typeof PAGE_COMMANDS)[number]) => () => post({ type: 'command', name });

export function Dashboard({ snapshot }: { snapshot: Snapshot }) {
  const { noteKey = '', campaign, cards, party, starts, log, problems } = snapshot;
  return (
    <Around.Provider value={{ key: noteKey, snapshot }}>
      <Head {...snapshot} />
      <div class="body stack">
        {problems.map(({ text, path, line }) => (
          <Link class="notice" posts={{ type: 'open', path, line }}>
            <Icon name="warning" />
            <span>{text}</span>
          </Link>
        ))}
        {!campaign && <Welcome />}
        <Now cards={cards} />
        {party.length > 0 && <Parts key="party" parts={[{ kind: 'roster', fighters: party }]} />}
        {/* The party is usually made before the first roll, so the button goes once play has begun. */}
        {campaign && !(party.length ? log.length : cards.length) && (
          <PushButton primary={!party.length} onClick={command('newCharacter')}>
            {t(msg('New character…'))}
          </PushButton>
        )}
        <section key="starts" class="starts stack" aria-label={t(msg('Start'))}>
          <Parts parts={chips(starts)} />
        </section>
        {log.length > 1 && (
          <Fold id="log" title={t(msg('Earlier'))}>
            {log.slice(1).map((record) => (
              <RecordRow key={record.number} record={record} />
            ))}
          </Fold>
        )}
      </div>
      <div class="unseen" role="status" aria-live="polite">
        {log[0] && `${log[0].number}. ${log[0].sentence}`}
      </div>
    </Around.Provider>
  );
}

const WHERE_IT_GOES = msg('The next record goes here. Click to change that.');

/** The fixed top of the page. It shows where records go, the latest result, and any choice that is due. */
function Head({ note, heading, status, meaning, offers, cards, log }: Snapshot) {
  const [secret, setSecret] = useSaved('secret', false);
  const own = useRef<HTMLElement>(null);
  // Anything that is scrolled into sight must stop below the head, not behind it.
  useLayoutEffect(() => void (document.documentElement.style.scrollPaddingTop = `${own.current?.offsetHeight}px`));
  // A new result scrolls the head to its top and its card into sight. A fight's card stays put under the pointer.
  useLayoutEffect(() => {
    own.current?.scrollTo(0, 0);
    const card = latestCard();
    if (!card?.querySelector('.roster')) card?.scrollIntoView({ block: 'nearest' });
  }, [log[0]?.number, log[0]?.result]);
  // While the pointer is on the page the head grows but never shrinks, so that Next turn stays under the pointer.
  const minHeight = document.body.matches(':hover') && !own.current?.querySelector('.due') && own.current?.offsetHeight;
  return (
    <header ref={own} style={{ minHeight: minHeight || undefined }} class={secret ? 'head secret' : 'head'}>
      <div class="place">
        <h1>
          {note === undefined ? (
            <span class="dim">{t(msg('No session note yet'))}</span>
          ) : (
            <Link title={msg('Open the session note')} posts={{ type: 'open' }}>
              {note}
            </Link>
          )}
        </h1>
        {note !== undefined && (
          <Link class="heading" title={WHERE_IT_GOES} posts={{ type: 'command', name: 'chooseScene' }}>
            <Icon name="chevron-right" />
            {heading ?? t(msg('the end'))}
          </Link>
        )}
        <IconButton
          icon={secret ? 'eye-closed' : 'eye'}
          label={t(msg('Roll in secret'))}
          pressed={secret}
          onClick={() => setSecret(!secret)}
        />
      </div>
      {status.length > 0 && (
        <div class="status row">
          <Parts parts={status} />
        </div>
      )}
      {log[0] ? (
        <RecordRow record={log[0]} meaning={meaning} isLatest />
      ) : (
        <p class="record dim">{t(meaning ?? msg('Rolls will appear here.'))}</p>
      )}
      {offers.length > 0 && (
        <div class="offers stack">
          <Parts parts={offers} />
        </div>
      )}
      {cards
        .filter(({ rank }) => rank === 'due')
        .map((card) => (
          <div key={cardKey(card)} class="due">
            <LiveCard card={card} />
          </div>
        ))}
    </header>
  );
}

function Welcome() {
  const welcome = msg(
    'There is no campaign here yet. Plain dice work anywhere, and a campaign adds characters, tracks and rules.',
  );
  return (
    <div class="stack">
      <p>{t(welcome)}</p>
      <PushButton primary onClick={command('openExample')}>
        {t(msg('Open the example'))}
      </PushButton>
      <PushButton onClick={command('playAdventure')}>{t(msg('Play this adventure…'))}</PushButton>
      <PushButton onClick={command('newCampaign')}>{t(msg('New campaign…'))}</PushButton>
    </div>
  );
}
