import { asKeyword } from '../../core/1-languages/keywords';
import { withinLimit } from '../../core/1-languages/limits';
import { msg, word } from '../../core/1-languages/message';
import { unlessRefused } from '../../core/1-languages/problem';
import type { Character } from '../../core/2-model/campaign/campaign';
import { option } from '../../core/2-model/module/verb';
import type { Term } from '../../core/2-model/prompts/action';
import { withTerms } from '../../core/3-play/scene/questions';
import { sheetValue } from '../../core/3-play/scene/values';
import { oneOfWords } from '../../tools/effects/status';
import { namesOwnGame } from '../../tools/health/sheet';
import { meterAt, type Edit, type Settable } from '../../tools/set/meter';
import { ARMOR_SLOT, ARMOR_STATES, COATING_SLOT, COUNTER_FIELD, COUNTER_NAMES, earn, statSlot } from './fields';
import { caltropOptions, pastMaxStat, statNamed } from './options';
import { rulebookOf } from './rulebook';
import { heroOf, isCaltropSheet, KIT, statsOf } from './sheet';

/** `set:` for stats, doses, XP and level, and for the words `armor intact` and `coating none`. */
export const SET_CALTROP: Settable = {
  edit: (term, who) => (term.value === undefined ? wordedEdit(term, who) : undefined),
  meter(term, who) {
    if (term.value === undefined) return undefined;
    const [stat, counter] = [statNamed(term.name, who), asKeyword(term.name, COUNTER_NAMES)];
    const slot = stat ? statSlot(stat) : counter && { field: COUNTER_FIELD, key: counter };
    if (!slot) return undefined;
    // A value that Caltrop cannot read on another game's sheet, such as `level: 0`, is left to be a plain number.
    if (!isCaltropSheet(who) && unlessRefused(() => slot.field.get(who, slot.key)) === undefined) return undefined;
    // A background or a skill called `charm` is not the stat Charming.
    if (stat && !isCaltropSheet(who) && (namesOwnGame(who.setting) || sheetValue(who, term.name))) return undefined;
    const max = caltropOptions(who).maxStat;
    if (stat) {
      const objection = (wanted: number) =>
        withinLimit('pool', wanted) > max ? pastMaxStat(who, stat, wanted) : undefined;
      return meterAt(who, slot, { min: 1, max, overrulable: 'max', objection });
    }
    const meter = meterAt(who, slot);
    const isEarned = counter === 'xp' && who.role === 'player';
    return isEarned ? { ...meter, write: (recorder, to) => earn(recorder, who, to - meter.value) } : meter;
  },
  offers: (who) => [
    ...statsOf(who).map(({ name, value }) => ({ name, detail: word(String(value)) })),
    ...COUNTER_NAMES.map((name) => ({ name })),
  ],
  words: ['armor intact', 'coating none'],
  options: (who) =>
    who && heroOf(who).armor === 'damaged'
      ? [option(msg('Replace the armor'), withTerms('who', { name: 'armor intact' }))]
      : [],
};

function wordedEdit({ name }: Term, who: Character): Edit | undefined {
  const [, first = '', text = ''] = /^(\S+) (.+)$/.exec(name) ?? [];
  const what = asKeyword(first, ['armor', 'coating']);
  if (!what) return undefined;
  const words =
    what === 'armor' ? ARMOR_STATES : ['none', ...rulebookOf(who.setting).recipes.all.map((recipe) => recipe.name)];
  const value = oneOfWords(text, words);
  KIT.need(who, what);
  return (recorder) => recorder.set(who, what === 'armor' ? ARMOR_SLOT : COATING_SLOT, value === 'none' ? null : value);
}
