import { MILLISECOND, parseGoDuration, SECOND } from '../admission/syntax/time';
import { isObject, type Json, jsonEqual } from '../base/json';

/** The conversions that need nothing but their name. */
export const NAMED_CONVERSIONS = [
  'api-version-to-group',
  'duration-to-seconds',
  'duration-to-milliseconds',
  'seconds-to-milliseconds',
  'seconds-to-duration',
  'scalar-to-list',
  'list-to-item',
  'map-to-list',
  'map-to-key-value-list',
  'map-to-match-labels',
] as const;
export type NamedConversion = (typeof NAMED_CONVERSIONS)[number];

/** How a value changes form on its way to its successor. */
export type Conversion =
  | { kind: NamedConversion }
  /** Some values have a new spelling. The others stay as they are. */
  | { kind: 'values'; values: { from: Json; to: Json }[] }
  /** The form changes in a way that crdlog cannot work out, so a person has to rewrite the value. */
  | { kind: 'manual' };

function durationIn(unit: bigint, value: Json): Json | undefined {
  const duration = typeof value === 'string' ? parseGoDuration(value) : undefined;
  return duration !== undefined && duration % unit === 0n ? Number(duration / unit) : undefined;
}

function groupOf(value: Json): Json | undefined {
  if (typeof value !== 'string') return undefined;
  // The core group has no name: its apiVersion is the bare version.
  return /^(?:([^/]+)\/)?v\d+(?:(?:alpha|beta)\d+)?$/.test(value) ? value.replace(/\/?[^/]+$/, '') : undefined;
}

const CONVERTERS: Record<NamedConversion, (value: Json) => Json | undefined> = {
  'api-version-to-group': groupOf,
  'duration-to-seconds': (value) => durationIn(SECOND, value),
  'duration-to-milliseconds': (value) => durationIn(MILLISECOND, value),
  'seconds-to-milliseconds': (value) =>
    Number.isInteger(value) && Number.isSafeInteger(Number(value) * 1000) ? Number(value) * 1000 : undefined,
  'seconds-to-duration': (value) => (Number.isSafeInteger(value) ? `${value}s` : undefined),
  'scalar-to-list': (value) => (Array.isArray(value) || value === null ? undefined : [value]),
  'list-to-item': (list) => (Array.isArray(list) && list.length === 1 ? list[0] : undefined),
  'map-to-key-value-list': (map) =>
    isObject(map) ? Object.entries(map).map(([key, value]) => ({ key, value })) : undefined,
  'map-to-list': (map) => (isObject(map) ? Object.entries(map).map(([name, value]) => ({ name, value })) : undefined),
  'map-to-match-labels': (map) =>
    isObject(map) && Object.values(map).every((label) => typeof label === 'string') ? { matchLabels: map } : undefined,
};

/** The value in its new form. Undefined where that would not be exact, as for `1500ms` in whole seconds. */
export function convertValue(value: Json, conversion: Conversion | undefined): Json | undefined {
  if (!conversion) return value;
  if (conversion.kind === 'manual') return undefined;
  if (conversion.kind !== 'values') return CONVERTERS[conversion.kind](value);
  // In a configuration the old values are keys, so `true` and `1` come as text.
  const text = typeof value === 'object' ? undefined : String(value);
  return conversion.values.find(({ from }) => from === text || jsonEqual(from, value))?.to ?? value;
}
