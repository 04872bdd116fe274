import {
  DICE_SPAN,
  diceSpanBody,
  diceSpanNotation,
  inEitherTool,
  translate,
  unlocked,
  VALUE_NAMES,
} from '../../1-languages/dice/dialects';
import { tidySpelling } from '../../1-languages/dice/notation';
import { withinLimit } from '../../1-languages/limits';
import { msg } from '../../1-languages/message';
import { orRefusal, Refusal, refuse } from '../../1-languages/problem';
import { readTableRef, type TableRef } from '../../1-languages/tables/links';
import { splitLink } from '../../1-languages/tables/table';
import { oneLine } from '../../1-languages/text';
import { action, type Action } from './action';
import type { Prompt } from './prompt';

/**
 * Other tools' inline rolls, turned into Rollbook's notation. The tools disagree about the same characters,
 * so each has its own list of what is known to carry over, and anything else is refused.
 */

function foreign(text: string, read: () => Action): Prompt {
  const result = orRefusal(() => (withinLimit('promptLength', text.length), read()));
  const outcome = result instanceof Refusal ? { problem: result.problem } : { action: result };
  return { tokens: [], foreign: true, ...outcome };
}

/** A code span of Obsidian's Dice Roller, or of its successor Randomness. */
export function readDiceSpan(text: string): Prompt | undefined {
  if (!DICE_SPAN.test(text)) return undefined;
  return foreign(text, () => {
    const flagged = unlocked(text.replace(DICE_SPAN, ''));
    const body = diceSpanBody(text);
    const [, count, tag, kinds] = /^(?:(\d+)d?)?\s*#([^\s|\\]+)(?:\\?\|-)?(?:\\?\|([\w,-]+))?$/i.exec(body) ?? [];
    if (tag) return tableRoll({ link: `tag:${tag}`, draws: count, column: kinds?.includes('link') ? 'link' : kinds });
    // Dice Roller rolls the formula after `|lookup=` in the place of the table's own die.
    const [, linked = body, lookup, rest = ''] = /^(.*?)\\?\|\s*lookup=([^|\\]+)(.*)$/i.exec(body) ?? [];
    const table = readTableRef(linked + rest);
    if (table) return tableRoll(table, lookup && translate(lookup, 'Dice Roller'));
    const subject = diceSpanNotation(text);
    return action('roll', { subject, flags: /\|\s*signed\b/i.test(flagged) ? ['signed'] : [] });
  });
}

/** In both of Obsidian's tools, a link with no block id rolls on the note's blocks, and `2d` before it draws twice. */
function tableRoll({ link, draws, column, ...rest }: TableRef, dice?: string): Action {
  if (Object.keys(rest).length) refuse('unsupported', msg('Only a “roll:” prompt joins tables or adds to their dice.'));
  const whole = !/[#^]/.test(link);
  const pick = column ?? (whole ? (splitLink(link).alias ?? 'section') : undefined);
  return action('roll', {
    table: {
      link: whole ? splitLink(link).note : link,
      ...(draws && { draws: translate(draws.replace(/^(\d+)d$/, '$1'), 'Dice Roller') }),
      ...(dice && { dice }),
      ...(pick && { column: pick.replaceAll(',', '+') }),
    },
  });
}

const RANDOMNESS_SPAN = /^\s*rdm\s*:\s*(?=\S)/i;

/** A code span in Randomness's own language, of which only the calls of one Markdown table carry over. */
export function readRandomnessSpan(text: string): Prompt | undefined {
  if (!RANDOMNESS_SPAN.test(text)) return undefined;
  return foreign(text, () => {
    const body = unlocked(text.replace(RANDOMNESS_SPAN, '')).replace(/^\{([^{}]*)\}(?=\[\[)/, '$1');
    const [, draws, id, column] = /^\[@(?:(\d+) +)?([\p{L}\d_-]+)(?:\.([^[\]{}>]+))?\]$/u.exec(body) ?? [];
    if (id) return tableRoll({ link: `#^${id}`, draws, column });
    const table = /^[\dd+-]*\[\[[^[\]]*\]\]$/.test(body) ? readTableRef(body) : undefined;
    if (table)
      return tableRoll({ ...table, link: table.link.replace(/\|.*/, ''), column: splitLink(table.link).alias });
    return refuse('unsupported', msg('Of Randomness’s rolls, only those that name one table in a note are supported.'));
  });
}

const COMMAND = /^\s*\/(r|roll|pr|publicroll|(gmr|gmroll|br|broll|blindroll|sr|selfroll))\s+/i;
const MODIFIERS = /(\d*d(?:\d+|F))(?:(?:k[hl]?|d[hl]?|r[ro]?|xo?|c[sf]|min|max|s[ad]?|ms|mt?|f|p)(?![a-z])|[!<>=\d])*/g;
/** A formula in which `§` stands for each term of dice. */
const ONLY_SUMS = /^(?:[§\d+\-*/(){},.]|floor|ceil|abs|round|(?<=\})[a-z<>=]+)*$/;
const ATTRIBUTE = /[@?%&]\{[^}]*\}|@[\w.]+/g;

/** Foundry's and Roll20's `[[…]]`. Gives nothing for an ordinary wikilink. */
export function readBrackets(inner: string, label?: string): Prompt | undefined {
  const command = COMMAND.exec(inner);
  const [formula = '', flavour] = command ? inner.slice(command[0].length).split(/#(.*)/s) : [inner];
  const bare = formula.replace(/\[[^[\]]*\]/g, '');
  if (!command) {
    const rest = tidySpelling(bare.replace(ATTRIBUTE, '1')).replace(MODIFIERS, '§');
    if (!ONLY_SUMS.test(rest) || !(rest.includes('§') || bare.includes('@{'))) return undefined;
  }
  return foreign(inner, () => {
    if (bare.replace(VALUE_NAMES.Roll20, '').includes('{') && bare.search(ATTRIBUTE) >= 0)
      refuse('unsupported', msg('Queries and macros in a roll are not supported. Write the number itself.'));
    if (formula.includes('[[')) refuse('unsupported', msg('A roll inside another roll is not supported.'));
    const name = oneLine(label ?? flavour ?? '');
    const subject = command ? translate(bare, bare.includes('@{') ? 'Roll20' : 'Foundry') : inEitherTool(bare);
    return action('roll', { subject, ...(name && { label: name }), flags: command?.[2] ? ['secret'] : [] });
  });
}
