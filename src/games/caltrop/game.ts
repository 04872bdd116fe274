import { cached } from '../../core/1-languages/cached';
import { namesSlot } from '../../core/1-languages/markdown/phrases';
import { msg, word, type Message } from '../../core/1-languages/message';
import { capitalised } from '../../core/1-languages/text';
import type { PlainMap } from '../../core/1-languages/yaml/tree';
import { HEALTH_LABEL } from '../../core/2-model/campaign/block-labels';
import type { Campaign } from '../../core/2-model/campaign/campaign';
import type { Setting } from '../../core/2-model/campaign/files';
import type { Asker, Game } from '../../core/2-model/campaign/game';
import { printTermName } from '../../core/2-model/prompts/print';
import { gamePhrases, lazyPhrases, withRussian } from '../../tools/books';
import { statsIn, type Ability } from './ability';
import { CALTROP_CORE, CALTROP_DEFAULTS, CALTROP_OPTIONS, caltropOptions, spellingsOf, statNamed } from './options';
import phrases from './phrases.yaml';
import { listedName, rulebookOf } from './rulebook';
import { isCaltropSheet } from './sheet';

const READY_MADE = [
  {
    name: 'Harran the Wise',
    upbringing: 'Uglolla',
    class: 'Spirit Shaman',
    stats: { forceful: 1, agile: 1, insightful: 2, charming: 2 },
  },
  {
    name: 'Corma the Long-Eared',
    upbringing: 'Hapid',
    class: 'Gladiator',
    stats: { forceful: 2, agile: 2, insightful: 1, charming: 1 },
  },
  {
    name: 'Vashi the Searcher',
    upbringing: 'Waverider',
    class: 'Stormrider',
    stats: { forceful: 2, agile: 1, insightful: 2, charming: 1 },
  },
];

const source = lazyPhrases(phrases);

const phrasesIn = cached((setting: Setting) => {
  const stats = caltropOptions({ setting }).stats.map(capitalised);
  const namesOf = (stat: string) => [...withRussian(stat), ...spellingsOf(stat.toLowerCase())];
  return gamePhrases({ ...source(), stat: namesSlot(stats.map((stat) => [printTermName(stat), namesOf(stat)])) });
});

export function caltropGame(setting: Setting): Game {
  return {
    name: CALTROP_CORE,
    about: msg('d4 pools, classes and combat'),
    isNamed: Boolean(CALTROP_OPTIONS.of(setting).caltrop),
    isSeenIn: isCaltropSheet,
    phrases: () => phrasesIn(setting),
    labels: () => [
      HEALTH_LABEL,
      ...caltropOptions({ setting }).stats.map((key) => ({
        key,
        kind: 'stat' as const,
        names: withRussian(capitalised(key)),
      })),
    ],
    start: {
      options: [
        'caltrop:',
        `  combat: ${CALTROP_DEFAULTS.combat} # tactical | fast`,
        `  advancement: ${CALTROP_DEFAULTS.advancement} # off | story | xp | fail-forward`,
      ],
      text: msg('Somebody takes a risk.'),
      prompt: 'pool:',
    },
    hero: {
      label: msg('A Caltrop Core hero'),
      description: msg('an upbringing, a class and stats'),
      ask: askHero,
      askOther: (_asker, campaign, role) => Promise.resolve(role === 'foe' ? startingHealth(campaign) : {}),
      readyMade: (campaign) =>
        READY_MADE.filter(
          ({ name, stats }) =>
            !campaign.sheets.exact(name).length && Object.keys(stats).every((stat) => statNamed(stat, campaign)),
        ).map((ready) => ({
          value: { ...ready, ...startingHealth(campaign) },
          label: word(ready.name),
          description: msg('ready-made {class}', { class: word(ready.class) }),
        })),
    },
  };
}

function startingHealth(campaign: Campaign): PlainMap {
  const { health } = caltropOptions(campaign);
  return { health, maxHealth: health };
}

async function askHero(asker: Asker, campaign: Campaign): Promise<PlainMap> {
  const { classes, abilities, recipes } = rulebookOf(campaign.setting);
  const { stats: all, maxStat } = caltropOptions(campaign);
  const stats = new Map(all.map((stat) => [stat, 1]));
  const valueOf = (stat: string) => stats.get(stat) ?? 1;
  const canBeRolled = ({ roll }: Ability) => statsIn(roll).every((stat) => statNamed(stat, campaign));
  const raise = async (title: Message, among: readonly string[]) => {
    const open = among.filter((stat) => valueOf(stat) < maxStat);
    const choices = open.map((stat) => ({
      value: stat,
      label: word(capitalised(stat)),
      description: word(`${valueOf(stat)} → ${valueOf(stat) + 1}`),
    }));
    const stat = open.length > 1 ? await asker.pickOne(title, choices) : open[0];
    if (stat) stats.set(stat, valueOf(stat) + 1);
  };
  const described = ({ name, text }: { name: string; text?: string }) => ({
    label: word(name),
    detail: word(text ?? ''),
  });

  const upbringing = await asker.input(
    msg('Upbringing (optional)'),
    msg('Dockside, temple school, a travelling circus'),
  );
  await raise(msg('Which stat does the upbringing raise?'), all);
  const heroClass = await asker.pickOne(msg('Class'), [
    ...classes.all
      .filter((one) => one.abilities.every(canBeRolled))
      .map((one) => ({
        value: one,
        ...described(one),
        description: msg('{items}', { items: one.abilities.map(({ name }) => word(name)) }),
      })),
    { value: null, label: msg('No class'), description: msg('pick abilities from a list') },
  ]);
  await raise(msg('Which stat does their training raise?'), heroClass?.stat.length ? heroClass.stat : all);
  const picked: Ability[] = heroClass
    ? []
    : await asker.pickMany(
        msg('Abilities (a class has two)'),
        abilities.all
          .filter(canBeRolled)
          .map((one) => ({ value: one, ...described(one), description: word(one.className ?? '') })),
      );
  const doses = [...(heroClass?.abilities ?? []), ...picked].find((ability) => ability.doses)?.doses;
  const recipe =
    doses && recipes.all.length
      ? await asker.pickOne(
          msg('Recipe'),
          recipes.all.map((one) => ({ value: one.name, ...described(one) })),
        )
      : undefined;
  return {
    upbringing,
    class: heroClass?.name,
    stats: Object.fromEntries(stats),
    ...startingHealth(campaign),
    abilities: picked.map((one) => listedName(one, campaign.setting)),
    recipe,
    doses,
  };
}
