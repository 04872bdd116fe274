import type { Die, Tone } from '../../src/core/2-model/cards/parts';
import type { OddsView, RecordView } from '../../src/core/2-model/cards/snapshot';
import { Icon } from './controls';

const OUTLINES: Readonly<Record<number, string>> = {
  4: '16,1.5 31,29 1,29',
  8: '16,1 31,16 16,31 1,16',
  10: '16,1 30,14 27,25 16,31 5,25 2,14',
  12: '16,1.5 30.5,12 25,29.5 7,29.5 1.5,12',
  20: '16,1 29.5,8.5 29.5,23.5 16,31 2.5,23.5 2.5,8.5',
};

function DieFace({ die: { sides, face, spare, fudge }, tone }: { die: Die; tone: Tone }) {
  const outline = OUTLINES[sides];
  const [die, shown] = fudge ? ['dF', '−0+'.charAt(face - 1)] : [`d${sides}`, face];
  const size = face > 999 ? 8 : face > 99 ? 11 : 14.5;
  return (
    <svg class={`die ${spare ? 'spare' : tone}`} viewBox="0 0 32 32" role="img" aria-label={`${die}: ${shown}`}>
      <title>{die}</title>
      {outline ? (
        <polygon points={outline} />
      ) : (
        <rect x="3" y="3" width="26" height="26" rx={sides === 6 || fudge ? 4 : 13} />
      )}
      <text x="16" y={sides === 4 ? 25.5 : 16 + size * 0.36} font-size={size} text-anchor="middle">
        {shown}
      </text>
    </svg>
  );
}

export function DiceRow({ dice, moreDice, tone }: Pick<RecordView, 'dice' | 'moreDice' | 'tone'>) {
  return (
    <span class={dice.length > 4 ? 'dice many' : 'dice'}>
      {dice.map((die) => (
        <DieFace die={die} tone={die.tone ?? tone} />
      ))}
      {moreDice > 0 && <span class="dim">+{moreDice}</span>}
    </span>
  );
}

export function OddsLine({ odds }: { odds?: OddsView }) {
  if (!odds) return null;
  return (
    <div class={odds.problem ? 'odds problem' : 'odds'} title={odds.hint}>
      {odds.bar && (
        <div class="bar" role="img" aria-label={odds.bar.map(({ label }) => label).join(', ')}>
          {odds.bar.map(({ label, chance, tone }) => (
            <span class={tone} title={label} style={{ flexGrow: chance }} />
          ))}
        </div>
      )}
      <span>
        {odds.problem && <Icon name="warning" />} {odds.text}
      </span>
    </div>
  );
}
