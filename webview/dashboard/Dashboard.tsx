import { useLayoutEffect, useRef } from 'preact/hooks';
import { msg } from '../../src/core/1-languages/message';
import { chips } from '../../src/core/2-model/cards/build';
import type { FromPage } from '../../src/core/2-model/cards/protocol';
import type { Snapshot } from '../../src/core/2-model/cards/snapshot';
import { post, t, useSaved } from '../host';
import { latestCard } from '../parts/focus';
import { Parts } from '../parts/Parts';
import { cardKey } from '../parts/cards';
import { Icon, IconButton } from '../parts/controls';
import { Announcer } from '../parts/dice';
import { Around } from '../parts/requests';
import { PushButton } from '../toolkit';
import { Log, RecordRow } from './Log';
import { LiveCard, Now } from './Now';

type Command = (name: Extract<FromPage, { type: 'command' }>['name']) => () => void;

export function Dashboard({ snapshot }: { snapshot: Snapshot }) {
  const { noteKey: note, campaign, cards, party, starts, log, problems } = snapshot;
  const [secret, setSecret] = useSaved('secret', false);
  const command: Command = (name) => () => post({ type: 'command', note, name });
  return (
    <Around.Provider value={{ note, key: note ?? '', secret, snapshot }}>
      <Head snapshot={snapshot} command={command} secret={secret} onSecret={() => setSecret(!secret)} />
      <div class="body stack">
        {problems.map(({ text, path, line }) => (
          <button type="button" class="link notice" onClick={() => post({ type: 'open', note, path, line })}>
            <Icon name="warning" />
            <span>{text}</span>
          </button>
        ))}
        {!campaign && <Welcome command={command} />}
        <Now cards={cards} />
        {party.length > 0 && <Parts key="party" parts={[{ kind: 'roster', fighters: party }]} />}
        {campaign && !(party.length ? log.length : cards.length) && (
          <PushButton primary={!party.length} onClick={command('newCharacter')}>
            {t(msg('New character…'))}
          </PushButton>
        )}
        <section key="starts" class="starts stack" aria-label={t(msg('Start'))}>
          <Parts parts={chips(starts)} />
        </section>
        <Log records={log.slice(1)} />
      </div>
      <Announcer record={log[0]} />
    </Around.Provider>
  );
}

interface HeadProps {
  readonly snapshot: Snapshot;
  readonly command: Command;
  readonly secret: boolean;
  readonly onSecret: () => void;
}

/** The fixed top of the page. It shows where records go, the latest result, and any choice that is due. */
function Head({ snapshot, command, secret, onSecret }: HeadProps) {
  const { noteKey, note, heading, status, meaning, offers, cards, log } = snapshot;
  const own = useRef<HTMLElement>(null);
  // Anything that is scrolled into sight must stop below the head, not behind it.
  useLayoutEffect(() => void (document.documentElement.style.scrollPaddingTop = `${own.current?.offsetHeight}px`));
  // A new result is read from its start, and its card comes into sight. A fight stays put under the pointer.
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
            <button
              type="button"
              class="link"
              title={t(msg('Open the session note'))}
              onClick={() => post({ type: 'open', note: noteKey })}
            >
              {note}
            </button>
          )}
        </h1>
        {note !== undefined && (
          <button
            type="button"
            class="link heading"
            title={t(msg('The next record goes here. Click to change that.'))}
            onClick={command('chooseScene')}
          >
            <Icon name="chevron-right" />
            {heading ?? t(msg('the end'))}
          </button>
        )}
        <IconButton
          icon={secret ? 'eye-closed' : 'eye'}
          label={t(msg('Roll in secret'))}
          pressed={secret}
          onClick={onSecret}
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

function Welcome({ command }: { command: Command }) {
  return (
    <div class="stack">
      <p>
        {t(
          msg(
            'There is no campaign here yet. Plain dice work anywhere, and a campaign adds characters, tracks and rules.',
          ),
        )}
      </p>
      <PushButton primary onClick={command('openExample')}>
        {t(msg('Open the example'))}
      </PushButton>
      <PushButton onClick={command('playAdventure')}>{t(msg('Play this adventure…'))}</PushButton>
      <PushButton onClick={command('newCampaign')}>{t(msg('New campaign…'))}</PushButton>
    </div>
  );
}
