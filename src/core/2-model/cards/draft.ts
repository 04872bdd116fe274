import { plainMarks } from '../../1-languages/text';
import type { Action, Actor, Term } from '../prompts/action';
import { addsTerms } from './build';
import type { Addition, CardField, CardForm, CardOption, CardOptions, CardPart } from './parts';

/** How a form, with what the GM has picked and typed, becomes an action. */

/** What the GM has entered in a form so far. It maps a part's id to the text typed, or to the keys of the options picked. */
export type Draft = Readonly<Record<string, string | readonly string[] | undefined>>;

/** What a form sends. With `text`, the extension reads that as a prompt and adds `action` to it. */
export interface Drafted {
  readonly action: Action;
  readonly text?: string;
}

function withActor(actors: readonly Actor[], added: Actor): Actor[] {
  const index = added.name ? actors.findIndex(({ name }) => name === added.name || !name) : 0;
  const old = actors[index];
  if (!old) return [...actors, added];
  const terms = old.terms || added.terms ? { terms: [...(old.terms ?? []), ...(added.terms ?? [])] } : {};
  return actors.map((actor, at) =>
    at === index ? { ...old, ...added, name: added.name || old.name, ...terms } : actor,
  );
}

export const isActor = (value: unknown): value is Actor =>
  typeof value === 'object' && value !== null && 'name' in value;

export function withAddition(base: Action, { who = [], targets = [], flags = [], ...rest }: Addition = {}): Action {
  const own: Addition = { ...base };
  const fields = Object.entries(rest).map(([field, value]): [string, unknown] => {
    const old = own[field];
    return [field, isActor(old) && isActor(value) ? withActor([old], value).at(-1) : value];
  });
  return {
    ...base,
    ...Object.fromEntries(fields),
    who: who.reduce(withActor, base.who),
    targets: targets.reduce(withActor, base.targets),
    flags: [...new Set([...base.flags, ...flags])],
  };
}

/** Adds an actor to the field that `of` names. `who` and `targets` are lists, and a verb's own field holds one actor. */
export function addsActor(of: string, actor: Actor): Addition {
  return { [of]: of === 'who' || of === 'targets' ? [actor] : actor };
}

/** An option is identified by its label and not its position, so a pick survives an edit to the sheet. */
export function optionKey({ label }: CardOption): string {
  return typeof label === 'string' ? label : JSON.stringify(label);
}

/** The picked options, in the form's order. An option that was picked twice is listed twice. */
export function pickedIn({ id, options, list }: CardOptions, draft: Draft): CardOption[] {
  const keys = draft[id];
  const picked =
    typeof keys === 'object'
      ? options.flatMap((option) => keys.filter((key) => key === optionKey(option)).map(() => option))
      : options.filter(({ on }) => on);
  return list && !picked.length ? options.slice(0, 1) : picked;
}

/** The draft after a click on an option. A second click on a plain toggle switches it off. */
export function withPick(part: CardOptions, option: CardOption, draft: Draft): Draft {
  const [keys, key] = [pickedIn(part, draft).map(optionKey), optionKey(option)];
  const others = part.pick === 'one' ? [] : keys.filter((other) => part.repeats || other !== key);
  const takesBack = keys.includes(key) && !part.repeats && !part.list && !part.needed && !option.plays;
  return { ...draft, [part.id]: takesBack ? others : [...others, key] };
}

export function typedIn({ id, value }: CardField, draft: Draft): string {
  const text = draft[id];
  return typeof text === 'string' ? text : (value ?? '');
}

export function takesNumber({ into }: CardField): boolean {
  return 'number' in into || 'term' in into;
}

/** The options and fields on show, including those that a picked option brings with it. */
function inputsIn(parts: readonly CardPart[], draft: Draft): (CardOptions | CardField)[] {
  return parts.flatMap((part) => {
    if (part.kind === 'group') return inputsIn(part.parts, draft);
    if (part.kind !== 'options') return part.kind === 'field' ? [part] : [];
    return [part, ...pickedIn(part, draft).flatMap((option) => inputsIn(option.parts ?? [], draft))];
  });
}

function additionsOf(part: CardOptions, draft: Draft): Addition[] {
  const picked = pickedIn(part, draft);
  return [...new Set(picked)].map((option) => {
    const [times, adds = {}] = [picked.filter((other) => other === option).length, option.adds];
    const counted = ({ terms, ...actor }: Actor): Actor => ({
      ...actor,
      terms: terms?.map(({ name, value }) => ({ name: `${name}${value === undefined ? '' : ` ${value}`} x${times}` })),
    });
    return times > 1 ? { ...adds, who: adds.who?.map(counted) } : adds;
  });
}

const AMOUNT = /^([-+]?)\s*(?:(\d+)|(\d*[dкд]\d[^,()"]*))$/i;

function changeTerm({ change: name, sign }: { change: string; sign: string }, text: string): Term | undefined {
  const [, typedSign, digits, dice] = AMOUNT.exec(plainMarks(text)) ?? [];
  const direction = typedSign === '-' ? typedSign : sign;
  if (digits) return { name, value: Number(direction + digits), signed: true };
  // A minus applies to the whole of `2d4 + 2`, so such dice are put in brackets.
  return dice ? { name, dice: direction === '-' && /[-+]/.test(dice) ? `-(${dice})` : direction + dice } : undefined;
}

/** What a field's text adds to the action, or nothing if the field needs a number and the text is not one. */
function additionOf(field: CardField, text: string, { who }: Action): Addition | undefined {
  const { into } = field;
  if ('change' in into) {
    const term = changeTerm(into, text);
    return term && addsTerms(term);
  }
  if ('keyword' in into) {
    const names = (into.list ? text.split(',') : [text]).map((name) => name.trim()).filter(Boolean);
    return names.length ? addsTerms(...names.map((name) => `${into.keyword} ${name}`)) : undefined;
  }
  const value = Number(plainMarks(text));
  if (takesNumber(field) && !Number.isSafeInteger(value)) return undefined;
  if ('number' in into) return { [into.number]: value };
  if ('text' in into) return { [into.text]: text };
  if ('prompt' in into) return {};
  if ('term' in into && into.signed && !value) return {};
  const actor: Actor =
    'term' in into
      ? { name: '', terms: [{ name: into.term, value, signed: into.signed }] }
      : { name: '', [into.as]: text };
  return 'each' in into ? { who: who.map(({ name }) => ({ ...actor, name })) } : addsActor(into.of, actor);
}

/** The action that a form stands for. There is none while a needed field is empty or a number field holds other text. */
export function drafted(form: CardForm, draft: Draft, last?: Addition): Drafted | undefined {
  let [action, text]: [Action, string?] = [form.action];
  // Options go first, since they name the people whom fields add to. The chip that plays the form goes last, so that a
  // clicked difficulty replaces a typed one.
  const turn = (part: CardOptions | CardField) =>
    part.kind === 'field' ? 1 : pickedIn(part, draft).some(({ plays }) => plays) ? 2 : 0;
  for (const part of inputsIn(form.parts, draft).sort((a, b) => turn(a) - turn(b))) {
    if (part.kind === 'options') {
      action = additionsOf(part, draft).reduce(withAddition, action);
      continue;
    }
    const typed = typedIn(part, draft).trim();
    if (!typed && !part.needed) continue;
    const adds = typed ? additionOf(part, typed, action) : undefined;
    if (!adds) return undefined;
    action = withAddition(action, adds);
    if ('prompt' in part.into) text = part.into.prompt.join(typed);
  }
  return { action: withAddition(action, last), text };
}

/** The draft to start from after a roll. Only the parts marked `kept` remain, so a one-off bonus is spent. */
export function keptOf(form: CardForm, draft: Draft): Draft {
  return Object.fromEntries(
    inputsIn(form.parts, draft).flatMap(({ id, kept }) => (kept && draft[id] ? [[id, draft[id]]] : [])),
  );
}
