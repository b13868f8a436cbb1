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

/** How alike two descriptions are. Go doc comments open with the field's own name, which is left out. */
export function descriptionLikeness(a: Schema, aName: string, b: Schema, bName: string): number {
  const words = ({ description = '' }: Schema, name: string): Set<string> =>
    new Set(
      description
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.filter((word) => word !== name.toLowerCase()),
    );
  const [first, second] = [words(a, aName), words(b, bName)];
  if (Math.min(first.size, second.size) < 3) return 0;
  return a.description === b.description ? 1 : overlap(first, second);
}

/** 1 for the same name in another spelling, else the share of words that both have. */
export function nameLikeness(a: string, b: string): number {
  const stems = (name: string): string[] => wordsOf(name).map((word) => word.replace(/s$/, ''));
  return stems(a).join('') === stems(b).join('') ? 1 : Math.min(0.9, overlap(new Set(stems(a)), new Set(stems(b))));
}
