import { canonicalJson } from '../../base/json';
import { type Schema, valuesOf } from '../../crd/schema';
import type { Conversion, NamedConversion } from '../conversion';
import { kindsOf, lostKinds } from '../kinds';
import type { Name } from './names';
import { shapeLikeness } from './traits';
import { type Respelling, respellings, switchValues } from './values';

/** How the values of one field would be written in another. */
export interface Form {
  conversion?: Conversion;
  /** Whether the schemas leave no doubt that this keeps the meaning. */
  exact: boolean;
}

export interface Described {
  name: Name;
  schema: Schema;
}

const SAME: Form = { exact: true };
const MANUAL: Form = { conversion: { kind: 'manual' }, exact: false };
const by = (kind: NamedConversion, exact = true): Form => ({ conversion: { kind }, exact });

export const isManual = ({ conversion }: Form): boolean => conversion?.kind === 'manual';

export const byValues = (found: readonly Respelling[]): Form => ({
  conversion: { kind: 'values', values: found.map(({ from, to }) => ({ from, to })) },
  exact: found.every(({ certain }) => certain),
});

const isNumeric = ({ type }: Schema): boolean => type === 'integer' || type === 'number';
const isScalar = (schema: Schema): boolean => !kindsOf(schema).some((kind) => kind === 'object' || kind === 'array');

const isDuration = ({ name, schema }: Described): boolean =>
  schema.format === 'duration' ||
  /duration|\b\d+(?:ms|s|m|h)\b/i.test(schema.description ?? '') ||
  /(?:timeout|interval|period|duration|ttl|delay)$/.test(name.flat);

const statesUnit = ({ description = '' }: Schema, unit: string): boolean =>
  new RegExp(`\\b${unit}\\b`, 'i').test(description);

function unitForm(old: Described, next: Described): Form {
  const [from, to] = [old.name.unit, next.name.unit];
  if (isNumeric(old.schema) && isNumeric(next.schema)) {
    if (from && to) return from === 'seconds' && to === 'milliseconds' ? by('seconds-to-milliseconds') : MANUAL;
    // Only one name has the unit, and the other field's description may state it.
    return { exact: statesUnit(from ? next.schema : old.schema, from ?? to ?? '') };
  }
  if (!from && old.schema.type === 'string' && isNumeric(next.schema)) {
    if (to === 'seconds') return by('duration-to-seconds');
    if (to === 'milliseconds') return by('duration-to-milliseconds');
  }
  const toDuration = from === 'seconds' && !to && isNumeric(old.schema) && next.schema.type === 'string';
  return toDuration ? by('seconds-to-duration', isDuration(next)) : MANUAL;
}

function enumForm(old: Schema, next: Schema): Form {
  const found = respellings(old, next);
  const sure = found.filter(({ certain }) => certain);
  if (found.length) return byValues(sure.length ? sure : found);
  const allowed = new Set(next.enum?.map(canonicalJson));
  return !old.enum || !next.enum || old.enum.some((value) => allowed.has(canonicalJson(value))) ? SAME : MANUAL;
}

function scalarForm(old: Described, next: Described): Form {
  if (old.name.unit !== next.name.unit) return unitForm(old, next);
  if (old.schema.type === 'boolean' && next.schema.type === 'string') {
    const found = switchValues(old.name, next.schema);
    return found.length ? byValues(found) : MANUAL;
  }
  if (lostKinds(old.schema, next.schema).length === kindsOf(old.schema).length) return MANUAL;
  if (old.schema.type === 'boolean' && old.name.negative !== next.name.negative)
    return byValues([true, false].map((from) => ({ from, to: !from, certain: true })));
  if (old.name.flat === 'apiversion' && /^(?:api)?group$/.test(next.name.flat)) return by('api-version-to-group');
  return enumForm(old.schema, next.schema);
}

/** One string can hold a whole list, as `a,b` does. */
const mayBeDelimited = ({ name, schema }: Described): boolean =>
  schema.type === 'string' &&
  (/[^su]s$|any$/.test(name.flat) || /comma|separated|delimited|\blist\b/i.test(schema.description ?? ''));

function mapToListForm(values: Schema, item: Schema): Form {
  const key = ['name', 'key'].find((name) => item.properties?.has(name));
  const value = item.properties?.get('value');
  const fits = key && value && lostKinds(values, value).length === 0 && isScalar(values);
  const complete = item.required?.every((name) => name === key || name === 'value') ?? true;
  return fits && complete ? by(key === 'name' ? 'map-to-list' : 'map-to-key-value-list') : MANUAL;
}

/** Between a list and one of its items. */
function listForm(kind: NamedConversion, old: Described, next: Described): Form {
  const inner = formOf(old, next);
  const shape = shapeLikeness(old.schema, next.schema) ?? 1;
  if (isManual(inner) || (kind === 'scalar-to-list' ? shape < 0.4 || mayBeDelimited(old) : shape < 0.65)) return MANUAL;
  return by(kind, inner.exact && !inner.conversion && shape >= 0.8);
}

export function formOf(old: Described, next: Described): Form {
  const [before, after] = [old.schema, next.schema];
  const [values, nextValues] = [valuesOf(before), valuesOf(after)];
  if (isScalar(before) && isScalar(after)) return scalarForm(old, next);
  const inner = (a: Schema, b: Schema): [Described, Described] => [
    { ...old, schema: a },
    { ...next, schema: b },
  ];
  // A change inside the items or values is theirs, and is found when the two fields are lined up.
  const holding = (a: Schema, b: Schema): Form => (isManual(formOf(...inner(a, b))) ? MANUAL : SAME);
  if (before.items && after.items) return holding(before.items, after.items);
  if (values && nextValues) return holding(values, nextValues);
  if (values && after.items) return mapToListForm(values, after.items);
  if (after.items) return listForm('scalar-to-list', ...inner(before, after.items));
  if (before.items && after.type) return listForm('list-to-item', ...inner(before.items, after));
  if (values && after.properties) return after.properties.has('matchLabels') ? by('map-to-match-labels') : MANUAL;
  if (nextValues && before.properties) return MANUAL;
  return lostKinds(before, after).length === kindsOf(before).length ? MANUAL : SAME;
}
