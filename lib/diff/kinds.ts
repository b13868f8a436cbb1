import type { Schema } from '../crd/schema';

/** The kinds of JSON value that a type tells apart. `fraction` is a number that is no integer. */
export const KINDS = ['string', 'integer', 'fraction', 'boolean', 'object', 'array'] as const;
export type Kind = (typeof KINDS)[number];

const KINDS_BY_TYPE = new Map<string, readonly Kind[]>([
  ['string', ['string']],
  ['integer', ['integer']],
  ['number', ['integer', 'fraction']],
  ['boolean', ['boolean']],
  ['object', ['object']],
  ['array', ['array']],
]);

export function kindsOf(schema: Schema): readonly Kind[] {
  if (schema.intOrString) return ['string', 'integer'];
  if (schema.type) return KINDS_BY_TYPE.get(schema.type) ?? [];
  // v1beta1 has no int-or-string, and spells it as a choice of types.
  const branches = schema.anyOf ?? schema.oneOf;
  return branches ? KINDS.filter((kind) => branches.some((branch) => kindsOf(branch).includes(kind))) : KINDS;
}

export function sharedKinds(old: Schema, next: Schema): readonly Kind[] {
  const before = kindsOf(old);
  const after = kindsOf(next);
  return before === after ? before : before.filter((kind) => after.includes(kind));
}

export const lostKinds = (old: Schema, next: Schema): Kind[] =>
  kindsOf(old).filter((kind) => !kindsOf(next).includes(kind));
