import * as z from 'zod/mini';
import { cached } from '../cached';
import { keyword } from '../keywords';

/** The part of JSON Schema that Rollbook's files use. The reader and completion both follow it. */
export interface Shape {
  readonly type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  readonly description?: string;
  /** Other names that this key may be typed as. */
  readonly spellings?: readonly string[];
  readonly properties?: Readonly<Record<string, Shape>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Shape | false;
  readonly propertyNames?: Shape;
  readonly items?: Shape;
  readonly anyOf?: readonly Shape[];
  readonly enum?: readonly string[];
  readonly const?: string;
  readonly pattern?: string;
  readonly patternErrorMessage?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly maxLength?: number;
}

export const shapeOf = cached(
  (schema: z.ZodMiniType) => z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) as Shape,
);

const spellingsIn = cached(
  ({ properties = {} }: Shape) =>
    new Map(
      Object.entries(properties).flatMap(([name, { spellings = [] }]) =>
        [name, ...spellings].map((one) => [keyword(one), name] as const),
      ),
    ),
);

/** The schema's own name for a key, however it was typed. */
export function propertyNamed(shape: Shape, typed: string): string | undefined {
  return spellingsIn(shape).get(keyword(typed));
}

/** Picks, of several shapes of map, the first whose required keys are all among `keys`. */
export function objectShapeFor(options: readonly Shape[], keys: readonly string[]): Shape | undefined {
  const objects = options.filter(({ type }) => type === 'object');
  const fits = (shape: Shape) =>
    shape.required?.every((name) => keys.some((key) => propertyNamed(shape, key) === name));
  return objects.find(fits) ?? objects[0];
}

/** Where the cursor is in a YAML file that may be half typed, and so is read by its indentation alone. */
interface YamlCursor {
  /** The keys above the cursor, in the schema's spelling. */
  readonly path: readonly string[];
  readonly shapes: readonly Shape[];
  /** Whether a key is being typed, or else a value. */
  readonly onKey: boolean;
  /** Where the word being typed starts on the line. */
  readonly column: number;
}

const KEY = /^(\s*(?:-\s+)*)["']?([^\s#:"'{[][^#:{[]*?)["']?\s*:(?=\s|$)/;

/** Finds the cursor's place in the schema. `lines` run from the top of the file up to the cursor. */
export function cursorInYaml(schema: z.ZodMiniType, lines: readonly string[]): YamlCursor {
  const line = lines.at(-1) ?? '';
  const own = KEY.exec(line);
  const keys: string[] = [];
  const margin = /^\s*(?:-\s+)*/.exec(line)?.[0].length ?? 0;
  let indent = margin;
  for (const above of lines.slice(0, -1).reverse()) {
    const [, lead, key] = KEY.exec(above) ?? [];
    if (lead === undefined || key === undefined || lead.length >= indent) continue;
    keys.unshift(key);
    indent = lead.length;
  }

  const start = own?.[0].length ?? margin;
  let [column, pending, onKey] = [start, own?.[2], !own];
  const flow: { key?: string; map: boolean }[] = [];
  for (const mark of line.slice(column).matchAll(/[{[,}\]:]/g)) {
    const at = start + mark.index;
    if (mark[0] === ':') [pending, onKey] = [line.slice(column, at).trim(), false];
    else {
      if ('{['.includes(mark[0])) flow.push({ key: pending, map: mark[0] === '{' });
      else if (mark[0] !== ',') flow.pop();
      if (flow.length) [pending, onKey] = [undefined, flow.at(-1)?.map ?? false];
    }
    column = at + 1;
  }
  keys.push(...flow.flatMap(({ key }) => key ?? []), ...(pending === undefined ? [] : [pending]));

  const path: string[] = [];
  const spread = (shape: Shape): Shape[] =>
    shape.anyOf ? shape.anyOf.flatMap(spread) : shape.items ? spread(shape.items) : [shape];
  let shapes = [shapeOf(schema)];
  for (const key of keys) {
    const holder = shapes.find((shape) => propertyNamed(shape, key)) ?? objectShapeFor(shapes, []);
    const name = holder && propertyNamed(holder, key);
    const inner = name ? holder.properties?.[name] : holder?.additionalProperties;
    path.push(name ?? key);
    shapes = inner ? spread(inner) : [];
  }
  return {
    path,
    shapes,
    onKey: onKey && shapes.some(({ type }) => type === 'object'),
    column: column + (/^\s*/.exec(line.slice(column))?.[0].length ?? 0),
  };
}
