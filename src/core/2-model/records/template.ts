/** How one kind of value is written in a record's line. The pattern has no capturing groups. */
export interface Codec<T> {
  readonly pattern: string;
  readonly read: (text: string) => T;
  readonly print: (value: T) => string;
}

export type Codecs = Readonly<
  Record<string, { pattern: string; read: (text: string) => unknown; print: (value: never) => string }>
>;

export function codec<T>(pattern: string, read: (text: string) => T, print: (value: T) => string): Codec<T> {
  return { pattern, read, print: (value) => print(value) };
}

export function oneOf<T extends string>(words: readonly T[]): Codec<T> {
  return { pattern: words.join('|'), read: (text) => text as T, print: (value) => value };
}

type Piece = string | { readonly field: string } | Piece[];

/** A printer and a reader for one kind of line, made from one description so that the two cannot drift apart. */
export function template(source: string, codecs: Codecs) {
  const stack: Piece[][] = [[]];
  const fields: string[] = [];
  for (const [token, field] of source.matchAll(/\{(\w+)\}|[[\]]|[^{[\]]+/g)) {
    if (field) fields.push(field);
    if (token === '[') stack.push([]);
    else {
      const piece = token === ']' ? (stack.pop() ?? []) : field ? { field } : token;
      stack.at(-1)?.push(piece);
    }
  }
  const [pieces = []] = stack;

  const patternOf = (piece: Piece): string => {
    if (typeof piece === 'string') return piece.replace(/[()*+.?\\^$|]/g, '\\$&');
    return Array.isArray(piece) ? `(?:${piece.map(patternOf).join('')})?` : `(${codecs[piece.field]?.pattern ?? ''})`;
  };
  const fixed = pieces.filter((piece) => typeof piece === 'string');
  const readers = fields.map((field) => ({ field, read: codecs[field]?.read }));
  let pattern: RegExp | undefined;

  return {
    fixed,
    print(this: void, values: object): string {
      const valueOf = (field: string) => (values as Record<string, never>)[field];
      const filled = (piece: Piece): boolean =>
        Array.isArray(piece) ? piece.some(filled) : typeof piece !== 'string' && valueOf(piece.field) !== undefined;
      const show = (piece: Piece): string => {
        if (typeof piece === 'string') return piece;
        if (Array.isArray(piece)) return filled(piece) ? piece.map(show).join('') : '';
        return codecs[piece.field]?.print(valueOf(piece.field) as never) ?? '';
      };
      return pieces.map(show).join('');
    },
    /** The values of a text that is such a line, added to the object that `start` makes. */
    read(text: string, start: () => object): object | undefined {
      const match = (pattern ??= new RegExp(`^${pieces.map(patternOf).join('')}$`, 'u')).exec(text);
      if (!match) return undefined;
      const values = start() as Record<string, unknown>;
      readers.forEach(({ field, read }, index) => {
        const found = match[index + 1];
        if (found !== undefined) values[field] = read?.(found);
      });
      return values;
    },
  };
}
