import { isObject, type JsonObject, toJson } from '../../base/json';
import { type FieldPath, formatPath, ITEM, startsWith, VALUE, type ValuePath } from '../../crd/path';
import { isPlaceholder } from '../../crd/read';
import type { SnapshotDefinition } from '../../crd/snapshot';
import type { Kubernetes } from '../kubernetes';
import type { Fault } from './fault';
import { valueAt, withValue } from './older';
import { RULES } from './rule-fields';
import { type Installation, validateCrd } from './validate';

/** What a place in a CRD's document belongs to. */
export interface Owner {
  version?: string;
  /** The field whose schema it lies in. Empty for the root. */
  path?: string;
  /** How many of the place's keys lead to that schema, and to that field's node. */
  depths?: { schema: number; node: number };
}

/** The field that keys inside a schema lead to, and how many of them do. */
export function fieldAlong(steps: ValuePath): { path: FieldPath; depth: number } {
  const path: FieldPath[number][] = [];
  let depth = 0;
  for (; ; depth++) {
    const [keyword, name] = [steps[depth], steps[depth + 1]];
    // A keyword at the end is what is wrong, and no way on.
    if (name === undefined) break;
    if (keyword === 'properties') path.push(String(steps[++depth]));
    else if (keyword === 'items' || keyword === 'additionalProperties') path.push(keyword === 'items' ? ITEM : VALUE);
    else break;
  }
  return { path, depth };
}

export function ownerOf(manifest: JsonObject, at: ValuePath): Owner {
  const name = at[1] === 'versions' && at.length > 2 ? valueAt(manifest, [...at.slice(0, 3), 'name']) : undefined;
  const version = typeof name === 'string' ? name : undefined;
  const schema = at.indexOf('openAPIV3Schema') + 1;
  if (!schema || !isObject(valueAt(manifest, at.slice(0, schema)))) return { version };
  const { path, depth } = fieldAlong(at.slice(schema));
  return { version, path: formatPath(path), depths: { schema, node: schema + depth } };
}

/** The part of the document whose content can cause or cure a fault. */
function reachOf(manifest: JsonObject, { stage, at, demand }: Fault): ValuePath {
  const { depths } = ownerOf(manifest, at);
  if (!depths) return at.includes('selectableFields') ? at.slice(0, 3) : at;
  if (stage === 'cost') return at.slice(0, depths.schema);
  if (demand && at.includes('items')) return at.slice(0, at.lastIndexOf('items'));
  return stage === 'decoding' || stage === 'unknown' ? at : at.slice(0, depths.node);
}

const HELM_ACTION = /\{\{[^}]*\.(?:Values|Release|Chart)\b/;

/** A template can be valid YAML as it stands. Patterns, rules and descriptions have braces and dollars of their own. */
function holdsPlaceholder(manifest: JsonObject, { at, stage }: Fault): boolean {
  const value = valueAt(manifest, at);
  if (at[1] === 'conversion') return isPlaceholder(toJson(value));
  if (typeof value !== 'string') return false;
  return at.includes('openAPIV3Schema') && stage !== 'decoding' ? HELM_ACTION.test(value) : isPlaceholder(value);
}

/** Whether a template, a kustomization or a variable may yet change what a fault rests on. */
function isUnsettled({ manifest, unsettled = [] }: SnapshotDefinition, found: Fault): boolean {
  if (holdsPlaceholder(manifest, found)) return true;
  if (unsettled.length === 0) return false;
  const reach = reachOf(manifest, found);
  return unsettled.some((place) => place[0] === 'apiVersion' || startsWith(place, reach) || startsWith(reach, place));
}

export interface Refusals extends Installation {
  /** The faults left out of `faults`, as they lie in what is filled in before the CRD is installed. */
  excused: Fault[];
}

/** What the server holds against a definition as people install it. */
export function refusalsOf(source: SnapshotDefinition, kubernetes?: Kubernetes): Refusals {
  const counts = (found: Fault): boolean => !isUnsettled(source, found);
  const written = validateCrd(source.manifest, { kubernetes });
  // A value that cannot be read ends the server's validation, so the rest is judged without it.
  const unread = written.faults.filter((found) => found.stage === 'decoding' && found.at.length && !counts(found));
  const readable = unread.reduce((manifest, { at }) => withValue(manifest, at, null), source.manifest);
  const judged = unread.length ? validateCrd(readable, { kubernetes }) : written;
  return {
    ...judged,
    faults: judged.faults.filter(counts),
    unknown: judged.unknown.filter(counts),
    excused: [...unread, ...judged.faults.filter((found) => !counts(found))],
  };
}

/** A place in terms that stay when versions or rules are reordered. */
export function lastingPlace(manifest: JsonObject, at: ValuePath): string {
  const keys = at.map((step, depth) => {
    const key = depth === 2 && at[1] === 'versions' ? 'name' : at[depth - 1] === RULES && 'rule';
    return key ? (valueAt(manifest, [...at.slice(0, depth + 1), key]) ?? step) : step;
  });
  return keys.map(String).join(' ');
}
