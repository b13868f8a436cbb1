import { isObject, type Json, type JsonObject, own } from '../base/json';
import { memoiseObject } from '../base/memo';
import type { Definition } from './definition';

/** The most that an object's annotations, keys and values together, may hold. */
export const APPLY_LIMIT = 262_144;
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const encoder = new TextEncoder();
const utf8Length = (text: string): number => (/[^ -~]/.test(text) ? encoder.encode(text).length : text.length);

/** Go writes these as `\u00XX`, where JavaScript leaves them as they are. */
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;
/** Any character but those that take one byte, and the line feed, which takes two. */
const UNUSUAL = /[^\n !#-%'-;=?-[\]-~]/;

function stringSize(text: string): number {
  if (UNUSUAL.test(text)) return utf8Length(JSON.stringify(text).replace(ESCAPED_BY_GO, '\\u0000'));
  let size = text.length + 2;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) size++;
  return size;
}

function containerSize(value: Json[] | JsonObject): number {
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += jsonSize(item) + 1;
  else for (const key in value) size += stringSize(key) + jsonSize(value[key]) + 2;
  return Math.max(size, 2);
}

/** Branches of schemas are shared between releases, so their size is kept. */
const branchSize = memoiseObject(containerSize);

/** The bytes of a value as Go's encoding/json writes it. */
function jsonSize(value: Json | undefined): number {
  if (typeof value === 'string') return stringSize(value);
  if (typeof value !== 'object' || value === null) return String(value).length;
  return 'description' in value || 'properties' in value ? branchSize(value) : containerSize(value);
}

/** The bytes that a definition's annotations hold once client-side apply has recorded the whole document in one. */
export function applySize({ manifest }: Definition): number {
  const metadata = isObject(manifest.metadata) ? manifest.metadata : {};
  const written = own(metadata, 'annotations');
  const { [LAST_APPLIED]: _earlier, ...annotations } = isObject(written) ? written : {};
  const { namespace: _ignored, ...clusterScoped } = metadata;
  const recorded = jsonSize({ ...manifest, metadata: { ...clusterScoped, annotations } }) + '\n'.length;
  const others = Object.entries(annotations).reduce((sum, [key, value]) => sum + utf8Length(key + String(value)), 0);
  return LAST_APPLIED.length + recorded + others;
}
