import { joined } from '../../2-model/cards/build';
import type { Card } from '../../2-model/cards/parts';
import type { PlayerSnapshot } from '../../2-model/cards/snapshot';
import { PLAYER_CARDS } from '../../2-model/module/views';
import type { World } from '../../2-model/module/world';
import { liveThreads, MOST_SHOWN } from '../dashboard/dashboard';

/** What the modules show the players. The world passed in must hold nothing secret. */
export function playerParts(world: World): Pick<PlayerSnapshot, 'status' | 'cards' | 'party'> {
  const all = PLAYER_CARDS.played(world.campaign);
  const threads = liveThreads(world.scene)
    .filter(({ waitsFor }) => waitsFor === undefined)
    .flatMap((thread): Card[] => {
      const card = PLAYER_CARDS.all(thread.rules)
        .map((cards) => cards.thread?.(thread, world))
        .find(Boolean);
      return card && card.rank !== 'past' ? [{ kind: thread.kind, ...card }] : [];
    });
  return {
    status: all.flatMap((cards) => cards.status?.(world) ?? []),
    cards: [
      ...threads.filter((card) => card === threads.find(({ kind }) => kind === card.kind)),
      ...all.flatMap((cards) => cards.cards?.(world) ?? []),
    ],
    party: world.campaign.party
      .slice(0, MOST_SHOWN.party)
      .map((who) => ({ name: who.name, ...joined(all.map((cards) => cards.hero?.(who, world))) })),
  };
}
