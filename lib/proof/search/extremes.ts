import { valueAt } from '../../admission/admit';
import { isObject, type Json } from '../../base/json';
import type { ValuePath } from '../../crd/path';
import { replaceAt } from './embed';

const MOST_PLACES = 8;
const FARTHEST = { number: 2 ** 31, string: 1024, object: 64 };

type Measurable = number | string | Json[];

/** Inner places come first, so that a list is lengthened with copies of an item that is already at its edge. */
function measurablePlaces(value: Json, path: ValuePath = []): ValuePath[] {
  if (Array.isArray(value))
    return value.length ? [...measurablePlaces(value.at(-1) ?? null, [...path, value.length - 1]), path] : [];
  if (isObject(value)) return Object.entries(value).flatMap(([key, field]) => measurablePlaces(field, [...path, key]));
  return typeof value === 'string' || Number.isInteger(value) ? [path] : [];
}

function grown(start: Measurable, by: number): Json {
  if (typeof start === 'number') return start + by;
  return typeof start === 'string'
    ? start + (start.at(-1) ?? 'a').repeat(by)
    : [...start, ...Array(by).fill(start.at(-1))];
}

/** `whole` with the number at `place` moved, or the text or list there lengthened, as far as it is still accepted. */
function pushed(whole: Json, place: ValuePath, direction: 1 | -1, accepts: (value: Json) => boolean): Json {
  const start = valueAt(whole, place) as Measurable;
  if (typeof start !== 'number' && direction < 0) return whole;
  const moved = (distance: number): Json => replaceAt(whole, place, grown(start, direction * distance));
  const farthest = FARTHEST[typeof start as keyof typeof FARTHEST];
  let [reached, step] = [0, 1];
  for (; step <= farthest && accepts(moved(reached + step)); step *= 2) reached += step;
  for (step /= 2; step >= 1; step /= 2) if (accepts(moved(reached + step))) reached += step;
  return moved(reached);
}

/** Values on the edge of what is accepted. A tightened sum or product fails there, and hardly anywhere else. */
export function* extremesOf(value: Json, accepts: (value: Json) => boolean): Generator<Json> {
  const places = measurablePlaces(value).slice(0, MOST_PLACES);
  for (const direction of [1, -1] as const) {
    let all = value;
    for (const place of places) {
      all = pushed(all, place, direction, accepts);
      yield* [pushed(value, place, direction, accepts), all];
    }
  }
}
