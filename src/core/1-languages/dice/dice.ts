import { withinLimit } from '../limits';
import { msg, type Message } from '../message';
import { Refusal, refuse } from '../problem';
import { plainMarks } from '../text';

/** Whose dice these are and what they are for, in case they are real ones that must be asked for. */
export interface Call {
  readonly who?: string;
  readonly player?: boolean;
  readonly why?: Message;
  /** The dice set a difficulty, and are not anyone's attempt. */
  readonly difficulty?: boolean;
  /** More dice of this size follow at once, so that one question can cover them all. */
  readonly ahead?: number;
  /** Fate dice, which show a plus, a minus or a blank. The lowest face is the minus and the highest the plus. */
  readonly fudge?: boolean;
}

/** The source of every die's face: random, typed by the GM, or given by a macro. */
export type Dice = (count: number, sides: number, call?: Call) => number[];

export function rollOne(dice: Dice, sides: number, call?: Call): number {
  return Number(dice(1, sides, call)[0]);
}

/** Dice of one size, in the order drawn. */
export interface Draw {
  readonly sides: number;
  readonly faces: readonly number[];
  /** Fate dice, whose faces 1 to 3 are a minus, a blank and a plus. */
  readonly fudge?: boolean;
}

/** One term of a plain roll: dice, or else a number. Two d6 under `d66` are read as tens and units. */
export interface Addend {
  readonly sign: 1 | -1;
  readonly draw?: Draw;
  readonly d66?: boolean;
  readonly value?: number;
}

export function addendValue({ sign, draw, d66, value = 0 }: Addend): number {
  if (!draw) return sign * value;
  return sign * draw.faces.reduce((total, face, index) => total + (d66 && index % 2 === 0 ? face * 10 : face), 0);
}

/** The result of dice that are only added and subtracted. */
export interface RolledSum {
  readonly addends: readonly Addend[];
  readonly total: number;
}

/** The result of any other notation, with the dice library's account of it. */
export interface RolledDice {
  readonly draws: readonly Draw[];
  readonly working: string;
  readonly total: number;
}

/** The row of a four-row table that a d4 picks. */
export function onD4<T>(rows: readonly [T, T, T, T], face: number): T {
  return rows[face - 1] ?? rows[3];
}

const WORDS = 2 ** 32;

/**
 * Makes a face from random 32-bit words. Words past the last multiple of `sides` would favour low faces, and are
 * redrawn.
 */
export function fairFace(sides: number, nextWord: () => number): number {
  const fair = WORDS - (WORDS % sides);
  for (;;) {
    const drawn = nextWord();
    if (drawn < fair) return (drawn % sides) + 1;
  }
}

export const randomDice: Dice = (count, sides) =>
  Array.from({ length: count }, () => fairFace(sides, () => Number(crypto.getRandomValues(new Uint32Array(1))[0])));

/** Thrown when a macro's faces run out exactly before a roll. A roll that is optional catches it, and is skipped. */
export class NoFacesLeft extends Refusal {}

/** Faces that a macro or a test gave, in the order drawn. `finish` refuses any that are left over. */
export function givenDice(faces: readonly number[]): Dice & { finish(): void } {
  let used = 0;
  const dice: Dice = (count, sides) => {
    const taken = faces.slice(used, (used += count));
    if (taken.length < count) {
      const message = msg('Too few faces: {given} given, and a d{sides} is still to roll.', {
        given: faces.length,
        sides,
      });
      throw new (taken.length ? Refusal : NoFacesLeft)({ code: 'dice', message });
    }
    return checkedFaces(taken, sides);
  };
  const finish = () => {
    if (used < faces.length)
      refuse('dice', msg('Too many faces: {given} given, {used} used.', { given: faces.length, used }));
  };
  return Object.assign(dice, { finish });
}

function checkedFaces(faces: number[], sides: number): number[] {
  const face = faces.find((value) => !Number.isInteger(value) || value < 1 || value > sides);
  if (face !== undefined) refuse('dice', msg('A d{sides} cannot show {face}.', { sides, face }));
  return faces;
}

/** Reads `4 2 1`, or `421` where every face is one digit. A d10's `0` and a d100's `00` are their highest. */
export function typedFaces(text: string, count: number, sides: number, { fudge }: Call = {}): number[] {
  if (fudge) return typedSigns(text, count, sides);
  const words = text.split(/[\s,;+]+/).filter(Boolean);
  const split = words.length === 1 && count > 1 && sides < 10 ? [...words.join('')] : words;
  if (split.length !== count || split.some((item) => !/^\d+$/.test(item))) {
    refuse('dice', msg('Type {count} {count:number|numbers} from 1 to {sides}.', { count, sides }));
  }
  return checkedFaces(
    split.map((item) => (`1${item}` === String(sides) && Number(item) === 0 ? sides : Number(item))),
    sides,
  );
}

/** Reads `+ - 0 +`, `+-0+` or `+1 -1 0 1`. */
function typedSigns(text: string, count: number, sides: number): number[] {
  const signs = plainMarks(text).match(/[+-]1?|[^\s,;]/g) ?? [];
  if (signs.length !== count || signs.some((sign) => !/^[-+01]/.test(sign)))
    refuse('dice', msg('Type {count} of +, - and 0.', { count }));
  return signs.map((sign) => (sign.startsWith('-') ? 1 : sign === '0' ? 2 : sides));
}

/** Thrown when real dice are needed. The editor asks the GM for their faces, and plays the action again. */
export class FacesNeeded extends Error {
  constructor(
    readonly count: number,
    readonly sides: number,
    readonly call: Call,
  ) {
    super(`${count}d${sides}`);
  }
}

/** Keeps every face of an action, so that planning it again never rolls a die twice. */
export class KeptFaces {
  private readonly kept = new Map<number, number[]>();

  constructor(private readonly fresh: Dice) {}

  get draws(): Draw[] {
    return [...this.kept].flatMap(([sides, faces]) => (faces.length ? [{ sides, faces }] : []));
  }

  keep({ sides, faces }: Draw): void {
    this.facesOf(sides).push(...faces);
  }

  /** Dice that give the kept faces from the start, and fresh ones after them. */
  fromStart(): Dice {
    const used = new Map<number, number>();
    let total = 0;
    return (count, sides, call) => {
      withinLimit('draws', (total += count));
      const faces = this.facesOf(sides);
      const start = used.get(sides) ?? 0;
      if (start + count > faces.length) faces.push(...this.fresh(start + count - faces.length, sides, call));
      used.set(sides, start + count);
      return faces.slice(start, start + count);
    };
  }

  private facesOf(sides: number): number[] {
    const faces = this.kept.get(sides) ?? [];
    this.kept.set(sides, faces);
    return faces;
  }
}
