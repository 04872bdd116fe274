import type * as z from 'zod/mini';
import { msg } from '../../core/1-languages/message';
import { itemAt, pairsIn } from '../../core/1-languages/yaml/tree';
import { sheetPart } from '../../core/2-model/campaign/sheet';
import { gamesOf } from './files';
import { findNamed } from './game';
import { actionFaults } from './intent';
import { useFaults } from './uses';
import { isHealth } from './values';
import { statAmount, statFault, statsOf, writtenOn } from './written';

/** Marks on a sheet what would stop a roll of its stats or actions, and a meter that stands among its stats. */
export const GAME_STATS = sheetPart<z.core.$ZodShape, void>({
  shape: {},
  read(_written, { who, report }) {
    const games = gamesOf(who.setting);
    const faults = games.flatMap((game) =>
      statsOf(game).flatMap((stat) => {
        const written = writtenOn(who, stat);
        const read = written ? written.amount && statAmount(who, game, written) : statFault(who, game, stat);
        return typeof read === 'object' ? read : [];
      }),
    );
    for (const fault of new Map(faults.map((one) => [one.from, one])).values()) report('stats', fault);
    if (games.length) for (const fault of [...actionFaults(who), ...useFaults(who)]) report('actions', fault);
    const stats = itemAt(who.root, ['stats']);
    for (const { key, from, to } of (stats && pairsIn(stats)) ?? []) {
      const message = msg('“{key}” is a meter. Put it at the top of the sheet.', { key });
      if (!isHealth(key) && games.some(({ values }) => findNamed(values, key)?.kind === 'meter'))
        report('stats', { from, to, severity: 'warning', message });
    }
  },
});
