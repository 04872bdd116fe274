import { literal, msg, type Message } from '../../1-languages/message';
import { sameName } from '../../1-languages/names';
import { unlessRefused } from '../../1-languages/problem';
import { shifted, spliced } from '../../1-languages/text';
import { titleOf } from '../../2-model/module/verb';
import type { World } from '../../2-model/module/world';
import { readTyped } from '../../2-model/notes/inline';
import { PARTY } from '../../2-model/prompts/action';
import { printPrompt, printTermName } from '../../2-model/prompts/print';
import { parsePrompt, verbOf, type Prompt } from '../../2-model/prompts/prompt';
import { printName } from '../../2-model/prompts/syntax';
import type { Rules } from '../../2-model/rules';
import { prepare, type Prepared } from '../../3-play/actions/play';
import { findCharacter } from '../../3-play/scene/cast';
import { proseTyped, type ProseKind } from '../story/lines';
import { forecastOf } from '../wording/odds';
import { slipsIn } from './check-prompts';
import { MOST_WORDS, readingsOf, type Reading } from './fragments';
import type { Line } from './line';
import { OFFER } from './matches';
import { suggest } from './suggest';

/** One line of Quick Roll's list. */
export interface QuickLine {
  /** What Enter does: it plays a `roll`, writes prose, undoes, or completes the text. On a `problem` it does nothing. */
  readonly kind: 'roll' | ProseKind | 'undo' | 'completion' | 'problem';
  readonly text: string;
  readonly label: Message;
  readonly description?: Message;
  readonly detail?: readonly Message[];
  /** The line is a guess at what the typed text means. */
  readonly isGuess?: boolean;
}

const UNDO =
  /^\s*(?:(?:oops|whoops|no|nope|wait|sorry|wrong|my|bad|mistake|misclick|actually|hold on|ah|oh|ugh|argh|ok|please|that|was|that's|one|roll|guy|target|упс|ой|нет|не|то|тот|туда|так|стоп|стой|погоди|блин|ошиб\p{L}+|давай)\P{L}+)*(?:undo|revert|reverse|cancel|rewind|(?:scratch|strike|scrap|forget|ignore|delete|erase) (?:that|it|(?:the )?last)|never ?mind|nvm|go back|ctrl.z|(?:take|roll) ?(?:that |it )?back|отмен\p{L}+|откат\p{L}*|верни|вернуть|(?:шаг )?назад|(?:убери|удали|сотри) последн\p{L}+)(?:,? (?:the|my|last|that|this|it|roll|one|action|entry|thing|move|step|please|pls|sorry|oops|это|бросок|запись|всё|как было|назад|обратно|действие|пожалуйста|последн\p{L}+))*[\s.!]*$/iu;

const PROSE = { story: msg('Add Story Line'), scene: msg('Start a scene'), note: msg('Add a note for yourself alone') };

const FAR_LESS_LIKELY = 1.9;
const MOST_LISTED = 8;
const MOST_TRIED = 40;
const MOST_COMPLETIONS = 100;

/** What Quick Roll lists for the text in its box. Enter takes the first. */
export function quickLines(text: string, world: World): QuickLine[] {
  const prose = proseTyped(text);
  if (prose) {
    const { kind, words } = prose;
    const description = words ? literal(words) : msg('Type its words.');
    return [{ kind: words ? kind : 'problem', text: words || text, label: PROSE[kind], description }];
  }
  if (UNDO.test(text)) return [undoLine(text, world)];
  const completions = completionsOf(text, world);
  if (!text.trim()) return completions;
  // A verb that is followed by brackets gets its missing colon.
  const whole = text.replace(/^(\s*\p{L}+) (?=.*[([])/u, (start, verb: string) =>
    verbOf(`${verb}:`, world.campaign.rules) ? `${verb}: ` : start,
  );
  const { rules } = world.campaign;
  const prompt = readTyped(whole, rules);
  const prepared = prompt.action && prepare(prompt.action, world);
  const own = ownLine(whole, prompt, prepared, rules);
  const verb = verbOf(whole, rules);
  const mended = verb ? mendedLines(whole, prompt, prepared, world) : [];
  if (prepared?.kind === 'plan') return [...mended, own, ...completions];
  // In `check: mira 12`, "mira 12" is read as Quick Roll's shorthand, and not as an unknown name.
  const hasStranger = prompt.action?.who.some(
    ({ name }) => name.includes(' ') && !unlessRefused(() => findCharacter(world, name)),
  );
  // Completions are listed above corrections, since the word may simply be unfinished.
  if (verb && !hasStranger && (mended.length || own.kind === 'roll')) return [...completions, ...mended, own];
  const meant = fragmentLines(text, world, verb);
  const isUnderstood = meant[0]?.kind === 'roll';
  if (verb) return [...completions, ...(isUnderstood ? meant : mended), own];
  if (isUnderstood) return [...meant, ...completions];
  // For bare dice or a link, the prompt parser's own message says best what is missing or wrong.
  return own.kind === 'roll' || (!/\p{L}{3}|[xhg]p\b/u.test(text.replace(/\[.*/, '')) && prompt.action)
    ? [own, ...completions]
    : [...completions, ...meant];
}

const problem = (text: string, label: Message): QuickLine => ({ kind: 'problem', text, label });
const notUnderstood = (word: string) => msg('Rollbook does not understand “{word}” here.', { word });

const askedBy = (prepared: Prepared | undefined) =>
  prepared?.kind === 'question' ? prepared.question.title : undefined;

function undoLine(text: string, { scene, campaign }: World): QuickLine {
  const last = scene.entries.at(-1);
  if (!last) return problem(text, msg('This note has no record to undo.'));
  const description = last.action && literal(printPrompt(last.action, campaign.rules));
  return { kind: 'undo', text, label: msg('Undo #{number}', { number: last.number }), description };
}

function completionsOf(text: string, world: World): QuickLine[] {
  const { from, items } = suggest(text, world);
  const typed = text.slice(from).toLowerCase();
  return items
    .filter(({ label, insert }) => insert.toLowerCase() !== typed && `${label} ${insert}`.toLowerCase().includes(typed))
    .slice(0, MOST_COMPLETIONS)
    .map(({ label, insert, detail }) => ({
      kind: 'completion',
      text: text.slice(0, from) + insert,
      label: literal(label),
      description: detail,
    }));
}

function ownLine(
  text: string,
  { action: typed, problem: unread }: Prompt,
  prepared: Prepared | undefined,
  rules: Rules,
): QuickLine {
  const fault = prepared?.kind === 'problem' ? prepared.problem : unread;
  const played = prepared?.kind === 'plan' ? prepared.plan.action : typed;
  return {
    kind: !fault || fault.overrulable ? 'roll' : 'problem',
    text,
    label: fault?.message ?? (played ? titleOf(played, rules) : msg('Quick Roll')),
    description: askedBy(prepared),
    detail: forecastOf(prepared)?.lines(1),
  };
}

/** Lists a prompt with its mistyped name corrected, below a line that keeps Enter from taking the correction. */
function mendedLines(text: string, prompt: Prompt, prepared: Prepared | undefined, world: World): QuickLine[] {
  const { culprit = '', suggestions = [] } = prepared?.kind === 'problem' ? prepared.problem : {};
  const faulty = prompt.tokens
    .filter((token) => sameName(token.text, culprit))
    .map((token) => ({ token, suggestions }));
  const slips = [...(prompt.action ? slipsIn(prompt, prompt.action, world) : []), ...faulty];
  const start = text.length - text.trimStart().length;
  const lines = slips.flatMap(({ token, suggestions: names }) =>
    names.flatMap((name) => {
      const put = token.role === 'term' ? printTermName(name) : printName(name, world.campaign.rules);
      return lineOf(spliced(text, { ...shifted(token, start), text: put }), world) ?? [];
    }),
  );
  return lines.length
    ? [problem(text, notUnderstood(slips[0]?.token.text ?? '')), ...distinct(lines.filter(isRoll))]
    : [];
}

const isRoll = ({ kind }: QuickLine) => kind === 'roll';

function distinct(lines: readonly QuickLine[]): QuickLine[] {
  // Two prompts that can be overruled may have the same objection as their label, and differ in their description.
  const keys = lines.map((line) => JSON.stringify([line.label, isRoll(line) && line.description]));
  return lines.filter((_, index) => keys.indexOf(keys[index] ?? '') === index).slice(0, MOST_LISTED);
}

/** A prompt as Enter would play it, or why the rules refuse it. Gives nothing for one that names nothing real. */
function lineOf(text: string, world: World): QuickLine | undefined {
  const { rules } = world.campaign;
  const prompt = parsePrompt(text, rules);
  const prepared = prompt.action && prepare(prompt.action, world);
  if (!prepared) return undefined;
  if (prepared.kind === 'problem')
    return ['unknown-name', 'syntax'].includes(prepared.problem.code)
      ? undefined
      : { ...ownLine(text, prompt, prepared, rules), description: literal(text), isGuess: true };
  // `party` is not spelled out, since the odds already name each hero.
  const isFilled = prepared.kind === 'plan' && !prompt.action?.who.some(({ name }) => name === PARTY);
  const shown = isFilled ? printPrompt(prepared.plan.action, rules) : text + (prepared.kind === 'plan' ? '' : '…');
  const description = askedBy(prepared) ?? forecastOf(prepared)?.brief();
  return { kind: 'roll', text, label: literal(shown), description, isGuess: true };
}

interface Meant extends Reading {
  readonly listed: QuickLine;
}

function meaningsOf(text: string, world: World, verb?: string): { line: Line; meant: Meant[] } {
  const { line, readings } = readingsOf(text, world);
  const [tried, meant] = [new Set<string>(), [] as Meant[]];
  for (const reading of readings.filter(({ action }) => (verb ?? action.verb) === action.verb)) {
    const prompt = printPrompt(reading.action, world.campaign.rules);
    if (tried.size === MOST_TRIED || meant.length === MOST_LISTED) break;
    const listed = reading.refusal ? problem(text, reading.refusal) : !tried.has(prompt) && lineOf(prompt, world);
    if (listed) meant.push({ ...reading, listed });
    tried.add(prompt);
  }
  return { line, meant };
}

/** Whether Enter must not take a reading. The test is against half of `OFFER`, since likely words lower the doubt. */
const isOffer = ({ doubt }: Meant) => doubt > OFFER / 2;
const isTaken = (meant: Meant | undefined): meant is Meant => meant !== undefined && !isOffer(meant);

/** Lists a line's readings, likeliest first. With none, or a tie, the first entry names the word at fault. */
function fragmentLines(text: string, world: World, verb?: string): QuickLine[] {
  const { line, meant } = meaningsOf(text, world, verb);
  const [first] = meant;
  const isWorthListing = (one: Meant) => isOffer(one) || one.doubt < (first?.doubt ?? 0) + FAR_LESS_LIKELY;
  const others = meant.flatMap((one) => (isWorthListing(one) && isRoll(one.listed) ? one.listed : []));
  if (line.typed.length > MOST_WORDS)
    return [problem(text, msg('Quick Roll reads at most {count} words.', { count: MOST_WORDS }))];
  if (!isTaken(first)) {
    const { at, mended } = faultIn(line, (words) => meaningsOf(words.join(' '), world, verb).meant);
    return [problem(text, notUnderstood(line.typed[at] ?? text.trim())), ...distinct([...mended, ...others])];
  }
  const isRival = ({ doubt, listed }: Meant) =>
    doubt - first.doubt < 0.005 && distinct([first.listed, listed]).length > 1;
  const rival = meant.find(isRival);
  if (!rival) return distinct([first.listed, ...others]);
  const { from = 0, to } = first.matches.find((match) => !rival.matches.includes(match)) ?? {};
  const word = line.typed.slice(from, to).join(' ');
  return [
    problem(text, msg('“{word}” could mean more than one thing. Pick one below.', { word })),
    ...distinct(others),
  ];
}

/**
 * Finds the word at fault: a typo, or else a word without which the rest is understood. Someone's name is understood
 * wherever it stands, so it is blamed last. `mended` is what the line would mean without its typo.
 */
function faultIn(line: Line, read: (words: string[]) => Meant[]): { at: number; mended: QuickLine[] } {
  const { unknown, typed } = line;
  const typos = unknown.slice(0, 3).flatMap((at) =>
    line.slipsAt(at).flatMap((word) => {
      const [best] = read(typed.with(at, word));
      return isTaken(best) ? { at, listed: best.listed } : [];
    }),
  );
  const isName = (at: number) => line.anyone.some(({ from, to, doubt }) => from <= at && at < to && doubt < 0.5);
  const known = [...typed.keys()].filter((at) => !line.isFiller(at) && !unknown.includes(at) && !isName(at)).reverse();
  const isSpare = (at: number) => isTaken(read(typed.toSpliced(at, 1)).find(({ listed }) => isRoll(listed)));
  const suspects = [...unknown, ...known].slice(0, 8);
  // Where every word is known, the likeliest fault is the first word of the last clause, which says what is done.
  const deed = known.findLast((at) => at > typed.lastIndexOf(',') && !line.is(at, /\d/));
  const at = typos[0]?.at ?? suspects.find(isSpare) ?? unknown[0] ?? deed;
  return { at: at ?? known[0] ?? 0, mended: typos.map(({ listed }) => listed).filter(isRoll) };
}
