import { msg } from '../message';
import { orRefusal, Refusal, refuse } from '../problem';
import { D66_FACES, tidySpelling } from './notation';

type Rewrite = readonly [RegExp, string];

const KEEP: readonly Rewrite[] = [
  [/^kh?(\d*)$/, 'kh$1'],
  [/^(kl|dh)(\d*)$/, '$1$2'],
  [/^dl?(\d*)$/, 'dl$1'],
];

const DIALECTS = {
  'Dice Roller': [
    // In Dice Roller, a die explodes or is rolled again only once, unless an `i` follows the modifier.
    [/^(!!?|r)i((?:[<>]=?|=)\d+)?$/, '$1$2'],
    [/^([r!])1?((?:[<>]=?|=)\d+)?$/, '$1o$2'],
    [/^([<>]=?|=)(\d+)$/, '$1$2'],
    [/^([<>]=?|=)(\d+)failure(\d+)$/, '$1$2f=$3'],
    [/^s[ad]?$/, ''],
  ],
  Foundry: [
    [/^r=?(\d+)$/, 'ro=$1'],
    [/^r([<>]=?\d+)$/, 'ro$1'],
    [/^r$/, 'ro'],
    [/^rr=?(\d+)$/, 'r=$1'],
    [/^rr([<>]=?\d+)?$/, 'r$1'],
    [/^x=?(\d+)$/, '!=$1'],
    [/^x([<>]=?\d+)?$/, '!$1'],
    [/^cs=?(\d+)$/, '=$1'],
    [/^cs([<>]=?\d+)$/, '$1'],
    [/^(min|max)(\d+)$/, '$1$2'],
  ],
  Roll20: [
    [/^(ro?|!!?|!p)=?(\d+)$/, '$1=$2'],
    [/^(ro?|!!?|!p)([<>])(\d+)$/, '$1$2=$3'],
    [/^(ro?|!!?|!p)$/, '$1'],
    [/^([<>])(\d+)$/, '$1=$2'],
    [/^=(\d+)$/, '=$1'],
    // These modifiers only colour or sort the faces.
    [/^(?:c[sf][<>=]?\d+)+$|^s[ad]?$/, ''],
  ],
} as const satisfies Record<string, readonly Rewrite[]>;

type Dialect = keyof typeof DIALECTS;

const DIE = /(\d*)d(\d+|F)([a-z!<>=%][a-z!<>=%\d]*)?/g;

/** How each tool names a value of a note or a sheet. The name becomes `@name`, and is looked up at the roll. */
export const VALUE_NAMES: Record<Dialect, RegExp> = {
  'Dice Roller':
    /(?<=(?:^|[-+*/(])\s{0,9})(?![dкд](?:\d|f\b))([\p{L}_][\p{L}\p{N}_]+|(?![dкд])\p{L})(?=\s*(?:$|[-+*/)]))/giu,
  Foundry: /@([\p{L}_][\p{L}\p{N}_.]*)/gu,
  Roll20: /@\{(?:selected\|)?(\w+)\}/g,
};

export function translate(typed: string, dialect: Dialect): string {
  const message = msg('Rollbook cannot roll “{text}” exactly as {tool} would. Write it as a “roll:” prompt.', {
    text: typed,
    tool: dialect,
  });
  const unsupported = () => refuse('unsupported', message);
  const names: string[] = [];
  const spelled = tidySpelling(typed.replace(VALUE_NAMES[dialect], (_all, name: string) => (names.push(name), '@')));
  // Dice Roller's `-=1` takes a success away for each 1, and is no subtraction.
  const notation = dialect === 'Dice Roller' ? spelled.replace(/-=|=-/g, 'failure') : spelled;
  const numbers = notation.replace(DIE, '1').replace(/(?<![^-+*/(])@(?![^-+*/)])/g, '1');
  const isArithmetic = /^(?:[\d+\-*/()]|floor|ceil|abs)*$/.test(numbers) && !notation.includes('**');
  if (!isArithmetic || notation.split('@').length !== names.length + 1) unsupported();
  const translated = notation.replace(DIE, (_all, count: string, sides: string, modifiers = '') => {
    if (dialect === 'Dice Roller' && sides === '66' && modifiers === '%') return `${count}d66`;
    const die = count + (sides === '66' ? D66_FACES : `d${sides}`);
    // Tools apply modifiers in different orders, so only a reroll or the like followed by a keep is translated.
    const [, first = '', keep = ''] = /^(.*?)((?:k[hl]?|d[hl]?)\d*)?$/.exec(String(modifiers)) ?? [];
    const rewrite = (text: string, rules: readonly Rewrite[]) => {
      const rule = rules.find(([pattern]) => pattern.test(text));
      return !text ? '' : rule ? text.replace(...rule) : unsupported();
    };
    const rewritten = rewrite(first, DIALECTS[dialect]);
    if (keep && /^[<>=]/.test(rewritten)) unsupported();
    return die + rewritten + rewrite(keep, KEEP);
  });
  return translated.replace(/@/g, () => `@${names.shift()}`);
}

const DISPLAY_FLAG =
  /\s*\\?\|\s*(?:nodice|dice|(?:no)?(?:form|render|parens?|round)|floor|ceil|signed|avg|none|exp|text\([^)]*\))(?=\s*(?:\\?\||$))/gi;

export const DICE_SPAN = /^\s*dice(?:[+-]|-mod)?\s*:\s*(?=\S)/i;

export const unlocked = (text: string) => text.replace(/⟹.*$/s, '').trim();

/** Bare `[[…]]` may be Foundry's or Roll20's, so it rolls only if the two agree or just one can read it. */
export function inEitherTool(formula: string): string {
  const foundry = orRefusal(() => translate(formula, 'Foundry'));
  const roll20 = orRefusal(() => translate(formula, 'Roll20'));
  if (foundry instanceof Refusal) return translate(formula, 'Roll20');
  if (roll20 instanceof Refusal || foundry === roll20) return foundry;
  const values = { text: formula, foundry, roll20 };
  const message = msg(
    'Foundry and Roll20 roll “{text}” differently. Write “roll: {foundry}” or “roll: {roll20}”.',
    values,
  );
  return refuse('unsupported', message);
}

/** What a Dice Roller span rolls, without the flags that only say how to show it. */
export function diceSpanBody(span: string): string {
  return unlocked(span.replace(DICE_SPAN, '')).replace(DISPLAY_FLAG, '');
}

/** The notation for a Dice Roller span that holds dice, with the rounding that its flags ask for. */
export function diceSpanNotation(span: string): string {
  const rounding = /\|\s*(round|floor|ceil)\s*(?:\\?\||$)/i.exec(unlocked(span))?.[1]?.toLowerCase();
  const notation = translate(diceSpanBody(span), 'Dice Roller');
  return rounding && notation.includes('/') ? `${rounding}(${notation})` : notation;
}
