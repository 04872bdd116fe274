import { readFileSync } from 'node:fs';
import { assert } from 'chai';
import russian from '../../l10n/bundle.l10n.ru.json';
import manifestEnglish from '../../package.nls.json';
import manifestRussian from '../../package.nls.ru.json';
import { msg, translator } from '../../src/core/1-languages/message';
import { action } from '../../src/core/2-model/prompts/action';
import { prepare } from '../../src/core/3-play/actions/play';
import { dashboardSnapshot } from '../../src/core/5-show/dashboard/dashboard';
import { mentionsIn } from '../../src/core/5-show/help/mentions';
import { promptTitle, resultTitle } from '../../src/core/5-show/lenses/lenses';
import { recapOf } from '../../src/core/5-show/recap/recap';
import { oddsView } from '../../src/core/5-show/wording/odds';
import { recordView } from '../../src/core/5-show/wording/records';
import { BUILT_IN } from '../../src/games/data/files';
import { movesOf } from '../../src/games/data/moves';
import { diceFrom, freshGame, seeded, takeStep } from '../support/evenings';
import { t as english, NOTE } from '../support/game';
import { builtInTable } from '../support/moves';
import { hasWords, isUsed, sources, spelledOut, written } from '../support/translations';

/** Plays some evenings, and gives the key of every message that a GM would have been shown. */
function keysShown() {
  const keys = new Set();
  // A page gets messages inside its snapshot, and a message holds others as arguments.
  const collect = (value) => {
    if (!value || typeof value !== 'object') return;
    if (typeof value.key === 'string' && Object.keys(value).every((name) => ['key', 'args'].includes(name)))
      keys.add(value.key);
    Object.values(value).forEach(collect);
  };
  const t = (message) => (collect(message), english(message));
  const look = ({ world, note }) => {
    collect(dashboardSnapshot(world, { problems: [] }, t));
    for (const entry of note.entries) {
      const prepared = prepare(entry.action, world);
      recordView(entry, t, entry.events);
      resultTitle(entry, world.scene, t);
      promptTitle(entry.action, prepared, world, t);
      oddsView(prepared, t);
    }
    for (const { topic } of mentionsIn(note, world)) collect(topic.summary?.());
    recapOf({ campaign: world.campaign, notes: [{ path: NOTE, note }] }, t).markdown();
  };

  for (let evening = 1; evening <= 5; evening++) {
    const [g, below] = [freshGame(), seeded(evening)];
    for (let step = 0; step < 50; step++) takeStep(g, below(2 ** 30) + 1);
    look(g);
    g.nextSession();
    look(g);
  }
  for (const { name } of BUILT_IN) {
    const [g, below] = [builtInTable(name), seeded(2026)];
    for (const move of movesOf(g.world.campaign.setting)) {
      let made = action('roll', { who: [{ name: 'Oda', terms: [{ name: move.name }] }] });
      for (let prepared; (prepared = prepare(made, g.world)).kind === 'question';) {
        const { title, options, typed } = prepared.question;
        collect([title, options()]);
        made = (options()[0]?.apply ?? typed.read('3'))(made);
      }
      assert.isUndefined(g.try(made, diceFrom(below)).error);
    }
    look(g);
  }
  return keys;
}

describe('Russian', () => {
  let shown;
  before(() => (shown = keysShown()));
  const untranslated = (keys) => [...keys].filter((key) => !russian[key]);

  it('has every message, and all the text of the built-in rules', () => {
    assert.deepEqual(untranslated(written), []);
  });

  it('has every built-in word that play shows', () => {
    // Any other word is the GM's own.
    const builtIn = [...shown].filter(
      (key) => hasWords(key) && (spelledOut.has(key) || spelledOut.has(key.toLowerCase())) && !written.has(key),
    );
    assert.isAbove(builtIn.length, 20);
    assert.deepEqual(untranslated(builtIn), []);
  });

  it('has nothing that is unused', () => {
    // A button may show a word with a capital, and these evenings may never reach it.
    const isCapitalised = (key) => russian[key.toLowerCase()] && isUsed(key.toLowerCase());
    assert.deepEqual(
      Object.keys(russian).filter((key) => !isUsed(key) && !shown.has(key) && !isCapitalised(key)),
      [],
    );
  });

  it('has every string of the manifest', () => {
    assert.sameMembers(Object.keys(manifestRussian), Object.keys(manifestEnglish));
    assert.sameMembers(
      [...new Set(readFileSync('package.json', 'utf8').match(/(?<="%)[\w.]+(?=%")/g))],
      Object.keys(manifestEnglish),
    );
    assert.deepEqual(
      Object.values(manifestRussian).filter((text) => !/\p{Script=Cyrillic}/u.test(text)),
      [],
    );
  });

  it('lists the d20 check above Check Campaign, as the palette sorts them', () => {
    for (const titles of [manifestEnglish, manifestRussian])
      assert.isBelow(titles['module.check'].localeCompare(titles['command.checkCampaign']), 0);
  });

  it('is given only keys that this test can see', () => {
    assert.deepEqual(
      sources.flatMap((source) => source.match(/(?<!function )\bmsg\((?!\s*').{0,40}/g) ?? []),
      [],
    );
  });

  it('keeps every argument, and gives plurals three forms', () => {
    const names = (text) => [...new Set(text.match(/(?<=\{)\w+/g))].sort();
    for (const [key, text] of Object.entries(russian)) {
      assert.deepEqual(names(text), names(key), key);
      for (const [, forms] of text.matchAll(/\{\w+:([^}]+)\}/g)) assert.lengthOf(forms.split('|'), 3, key);
    }
  });

  it('picks the right plural', () => {
    const t = translator({ locale: 'ru', strings: russian });
    assert.deepEqual(
      [1, 2, 5, 11, 21, 22].map((count) => t(msg('{count} {count:round|rounds}', { count }))),
      ['1 раунд', '2 раунда', '5 раундов', '11 раундов', '21 раунд', '22 раунда'],
    );
  });
});
