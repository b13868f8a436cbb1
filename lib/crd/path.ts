/** Every item of a list. */
export const ITEM = { each: 'item' } as const;
/** Every value of a map. */
export const VALUE = { each: 'value' } as const;

export type PathStep = string | typeof ITEM | typeof VALUE;

/** A place in a schema. The root is the empty path. */
export type FieldPath = readonly PathStep[];

/** A place in one object: keys and list indexes. */
export type ValuePath = readonly (string | number)[];

const PLAIN_KEY = /^[A-Za-z0-9_$@-]+$/;

/** Extends a formatted path by one step. */
export function appendStep(path: string, step: PathStep | number): string {
  if (typeof step === 'number') return `${path}[${step}]`;
  if (typeof step !== 'string') return step.each === 'item' ? `${path}[]` : path ? `${path}.*` : '*';
  if (!PLAIN_KEY.test(step)) return `${path}[${JSON.stringify(step)}]`;
  return path ? `${path}.${step}` : step;
}

/** `spec.rules[].backend`, `spec.labels.*`, `spec["a.b"]`, and `spec.rules[0]` for a place in an object. */
export const formatPath = (path: FieldPath | ValuePath): string =>
  (path as readonly (PathStep | number)[]).reduce<string>(appendStep, '');

const STEP = /\[("(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")\]|(\[\d*\])|([^.[\]]+)/g;

/** The inverse of `formatPath`. A list index reads as any item, so paths from error messages work too. */
export const parsePath = (text: string): FieldPath =>
  [...text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1)).matchAll(STEP)].map(
    ([, quoted, index, key = '']) =>
      quoted ? (JSON.parse(quoted) as string) : index ? ITEM : key === '*' ? VALUE : key,
  );

/** Whether a formatted path is `ancestor` itself or lies under it. */
export const isWithin = (path: string, ancestor: string): boolean =>
  ancestor === '' || (path.startsWith(ancestor) && '.['.includes(path.charAt(ancestor.length)));

/** The same for two places in an object. */
export const startsWith = (path: ValuePath, start: ValuePath): boolean =>
  start.every((step, index) => path[index] === step);

/** The last named field of a path. */
export const fieldName = (path: FieldPath): string | undefined => path.findLast((step) => typeof step === 'string');
