import { formatPath } from '../crd/path';
import { type Schema, typeLabel, walkSchema } from '../crd/schema';

/** The share of two sets that both have. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared && shared / (a.size + b.size - shared);
}

export const wordsOf = (text: string): string[] =>
  (text.match(/[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());

const shapes = new WeakMap<Schema, Set<string>>();

/** The fields under a node, each with its type. */
export function shapeOf(schema: Schema): Set<string> {
  const known = shapes.get(schema);
  if (known) return known;
  const shape = new Set<string>();
  walkSchema(schema, (node, path) => {
    if (typeof path.at(-1) === 'string') shape.add(`${formatPath(path).toLowerCase()} ${typeLabel(node)}`);
  });
  shapes.set(schema, shape);
  return shape;
}

/** 1 for the same name in another spelling, else the share of words that both have. */
export function nameLikeness(a: string, b: string): number {
  const stems = (name: string): string[] => wordsOf(name).map((word) => word.replace(/s$/, ''));
  return stems(a).join('') === stems(b).join('') ? 1 : Math.min(0.9, overlap(new Set(stems(a)), new Set(stems(b))));
}
