import MarkdownIt from 'markdown-it';
import { oddsOf } from '../../../src/core/3-play/actions/play';
import { Game } from '../../support/game';
import { readAction } from '../../support/rules';
import { ratio, sessionNote, sideBySide, timed } from '../work';

const POOLS = `moves:
  Three Pools:
    dice: { mind: 10d6, body: 10d6, pain: 10d6 }
    results:
      Rout: count(mind <= 3) + count(body <= 3) >= count(pain <= 3) and highest(mind) > highest(pain)
      Win: count(mind <= 3) + count(body <= 3) >= count(pain <= 3)
      Loss:
`;

/** Odds are remembered, so each round adds another number, and is worked out afresh. */
export async function measure() {
  const text = sessionNote(2000);
  const markdown = () => timed(() => new MarkdownIt().parse(text, {}));
  const rows = [];
  for (const dice of ['20d10>=8', '20d6kh3', '100d6', '10d6!', 'Oda (Three Pools)']) {
    const odds = (round) => {
      const { world } = new Game({
        'games/pools.yaml': POOLS.replaceAll('> highest(pain)', `> highest(pain) + ${round + 2} / 100`),
        'characters/oda.yaml': 'name: Oda',
      });
      return timed(() => oddsOf(readAction(`roll: ${dice}${dice.includes('(') ? '' : ` + ${round + 2}`}`), world));
    };
    const what = dice.includes('(') ? 'a move with three pools of ten d6' : `\`${dice}\``;
    rows.push(ratio(`Exact odds of ${what}, against markdown-it on the note`, await sideBySide(5, odds, markdown), 1));
  }
  return rows;
}
