import { msg } from '../../src/core/1-languages/message';
import type { Wording } from '../../src/core/2-model/cards/parts';
import type { RecordView } from '../../src/core/2-model/cards/snapshot';
import { post, t } from '../host';
import { SecretMark } from '../parts/Parts';
import { IconButton } from '../parts/controls';
import { DiceRow } from '../parts/dice';
import { focusNextStep } from '../parts/focus';
import { request } from '../parts/requests';

interface Props {
  readonly record: RecordView;
  /** The latest record shows its dice and its result in bold. An earlier record is a plain sentence. */
  readonly isLatest?: boolean;
  readonly meaning?: Wording;
}

export function RecordRow({ record, isLatest, meaning }: Props) {
  const { number, title, label, sentence, result, tone, secret, extras = [] } = record;
  const send = (type: 'undo' | 'correct') => () => void request({ type, number });
  const reveal = () => post({ type: 'reveal', number });
  // Tab goes from the latest result straight to its next step. Shift+Tab still reaches everything between.
  const onKeyDown = (event: KeyboardEvent) => {
    if (isLatest && event.key === 'Tab' && !event.shiftKey && focusNextStep()) event.preventDefault();
  };
  return (
    <div class={`record ${tone}`} data-number={number}>
      <span class="icons">
        {extras.map((name) => (
          <IconButton
            icon="person-add"
            label={t(msg('Keep {name} as an NPC', { name }))}
            onClick={() => post({ type: 'keep', name })}
          />
        ))}
        {secret && <IconButton icon="eye" label={t(msg('Reveal #{number}', { number }))} onClick={reveal} />}
        <IconButton icon="edit" label={t(msg('Correct #{number}', { number }))} onClick={send('correct')} />
        <IconButton icon="discard" label={t(msg('Undo #{number}', { number }))} onClick={send('undo')} />
      </span>
      <button
        type="button"
        class="told"
        title={`${sentence}\n${t(msg('Show the record'))}`}
        style={{ '--icons': 2 + extras.length + Number(Boolean(secret)) }}
        onClick={() => post({ type: 'show', number })}
        onKeyDown={onKeyDown}
      >
        <span class="title">
          <span class="dim">#{number}</span> {secret && <SecretMark />} {label && <i>{label} ·</i>}{' '}
          {isLatest ? title : sentence}
        </span>
        {isLatest && (
          <span class="outcome">
            {record.dice.length > 0 && <DiceRow {...record} />}
            <span class="result">
              {result.split(' · ').map((part, at) => (
                <span>
                  {at > 0 && <span class="between"> · </span>}
                  {part}
                </span>
              ))}
            </span>
          </span>
        )}
      </button>
      {meaning && <p class="meaning cue">{t(meaning)}</p>}
    </div>
  );
}
