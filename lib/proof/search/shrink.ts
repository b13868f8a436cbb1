import { isObject, type Json } from '../../base/json';

/** Every value that is `value` less one key or one item, outermost first. */
function* smaller(value: Json): Generator<Json> {
  if (Array.isArray(value)) {
    if (value.length > 8) return;
    for (let i = value.length - 1; i >= 0; i--) yield value.toSpliced(i, 1);
    for (const [i, item] of value.entries()) for (const less of smaller(item)) yield value.with(i, less);
  } else if (isObject(value)) {
    const entries = Object.entries(value);
    if (entries.length > 30) return;
    for (let i = entries.length - 1; i >= 0; i--) yield Object.fromEntries(entries.toSpliced(i, 1));
    for (const [key, field] of entries) for (const less of smaller(field)) yield { ...value, [key]: less };
  }
}

/** Drops whatever a value can do without while it still `serves`. */
export function shrink(value: Json, serves: (candidate: Json) => boolean): Json {
  for (const candidate of smaller(value)) if (serves(candidate)) return shrink(candidate, serves);
  return value;
}
