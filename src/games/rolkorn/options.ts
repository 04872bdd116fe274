import * as z from 'zod/mini';
import { LIMITS } from '../../core/1-languages/limits';
import { msg } from '../../core/1-languages/message';
import { key, whole } from '../../core/1-languages/schema';
import { gameOptions } from '../../core/2-model/campaign/files';
import type { World } from '../../core/2-model/module/world';

const roundCount = whole(1, LIMITS.rounds);

const optionsSchema = z.object({
  tensionRounds: key(roundCount, msg('The rounds that a hero has under Tension.')),
  tensionCost: key(z.enum(['table', 'flat']), msg('Rounds lost: as the table says, or always one.')),
  conflictRounds: key(roundCount, msg('The usual length of a conflict.')),
  conflictModifiers: key(z.enum(['sum', 'next']), msg('Whether Tension modifiers add up or last for one roll.')),
  conflictTies: key(z.enum(['reroll', 'stalemate']), msg('Whether a tie is rolled again or spends the round.')),
});

export type RolkornOptions = Required<z.infer<typeof optionsSchema>>;

export const ROLKORN_OPTIONS = gameOptions({ rolkorn: key(optionsSchema, msg('Options for Rolkorn.')) });

export const ROLKORN_DEFAULTS: RolkornOptions = {
  tensionRounds: 3,
  tensionCost: 'table',
  conflictRounds: 3,
  conflictModifiers: 'sum',
  conflictTies: 'reroll',
};

export function rolkornOptions({ campaign }: World): RolkornOptions {
  return { ...ROLKORN_DEFAULTS, ...ROLKORN_OPTIONS.of(campaign.setting).rolkorn };
}
