/** Turns real-looking inputs into nearly real ones. `below(n)` is a seeded source of whole numbers under n. */

const MARKS = [
  ...'()[]{}"“«`|,:;#^*_~=+-–−→%&@/\\<>!?. \t\n\u00A0\u2028\u202E\uD83D',
  ...[
    '[[',
    ']]',
    '**',
    '```',
    '%%',
    '<!--',
    '-->',
    '//',
    '\n\n',
    '\n> ',
    '\n- ',
    '\n1. ',
    '\n# ',
    '\r\n',
    '<td>',
    '<b>',
    '![',
    '](',
    '\\"',
  ],
  ...[
    ' vs ',
    ' and ',
    ' or ',
    ' x3',
    'd6',
    'к20',
    'd%',
    '1-',
    '+1',
    ', secret',
    'party',
    '__proto__',
    'constructor',
    'İ',
  ],
];
const NUMBERS = ['0', '00', '-1', '1', '66', '100', '999', '1000001', '1e9', '1.5', '9'.repeat(20), '9'.repeat(400)];

const pick = (items, below) => items[below(items.length)];

/** A few characters, a word or a line of the text, as the offsets of its start and end. */
function spanIn(text, below) {
  const parts = [...text.matchAll(pick([/[^]{1,4}/g, /[^]/g, /\S+\s*/g, /.+\n*/g], below))];
  const { index = 0, 0: part = '' } = pick(parts, below) ?? {};
  return [index, index + part.length];
}

const partOf = (text, below) => text.slice(...spanIn(text, below));

/** Each gives what replaces a part of the input. */
const CHANGES = [
  () => '',
  (part) => part + part,
  (part) => part.toUpperCase(),
  (part, below) => part.replace(/\d+/g, () => pick(NUMBERS, below)),
  (part, below) => part.replace(/\d+/g, () => below(25)),
  (part, below) => pick(MARKS, below) + part,
  (_part, below) => pick(MARKS, below),
  (part, below, samples) => partOf(pick(samples, below), below) + part,
  (_part, below, samples) => partOf(pick(samples, below), below),
];

/** The text with up to four changes, some of which bring in parts of other samples. */
export function mutated(text, below, samples) {
  for (let left = 1 + below(4); left--;) {
    const [from, to] = spanIn(text, below);
    text = text.slice(0, from) + pick(CHANGES, below)(text.slice(from, to), below, samples) + text.slice(to);
  }
  return text;
}

/** A sample that can be grown to any length, by repeating a mark, one of its parts or all of it in one place. */
export function growing(text, below) {
  const [from, to] = spanIn(text, below);
  const own = text.slice(from, to);
  const [at, unit] = pick(
    [
      [to, own],
      [to, own + pick(MARKS, below)],
      [to, pick(MARKS, below)],
      [to, pick(MARKS, below)],
      [0, `${text}\n\n`],
    ],
    below,
  );
  return { before: text.slice(0, at), unit, after: text.slice(at) };
}

export const grown = ({ before, unit, after }, length) => before + unit.repeat(Math.ceil(length / unit.length)) + after;
