import { valueAt } from '../../admission/admit';
import { isObject, type Json } from '../../crd/json';
import type { ValuePath } from '../../crd/path';
import { replaceAt } from './embed';

const MOST_PLACES = 6;
const FARTHEST = { number: 2 ** 31, text: 1024 };

function measurablePlaces(value: Json, path: ValuePath = []): ValuePath[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => measurablePlaces(item, [...path, index]));
  if (isObject(value)) return Object.entries(value).flatMap(([key, field]) => measurablePlaces(field, [...path, key]));
  return typeof value === 'string' || Number.isInteger(value) ? [path] : [];
}

/** `whole` with the number at `place` moved, or the text there lengthened, as far as it is still accepted. */
function pushed(whole: Json, place: ValuePath, direction: 1 | -1, accepts: (value: Json) => boolean): Json {
  const start = valueAt(whole, place);
  const isText = typeof start === 'string';
  if (isText && direction < 0) return whole;
  const moved = (distance: number): Json =>
    replaceAt(
      whole,
      place,
      isText ? start + (start.at(-1) ?? 'a').repeat(distance) : Number(start) + direction * distance,
    );
  let [reached, step] = [0, 1];
  for (; step <= FARTHEST[isText ? 'text' : 'number'] && accepts(moved(reached + step)); step *= 2) reached += step;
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
