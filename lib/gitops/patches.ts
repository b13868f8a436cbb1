import { compilePattern } from '../admission/pattern';
import { asList, asString, dig, isObject, type Json, type JsonObject, setOwn } from '../base/json';
import type { ValuePath } from '../crd/path';
import { parseDocuments } from '../crd/yaml';
import { lineOf, parseNodes } from '../crd/yaml-nodes';
import { type Manifest, nameOf } from '../migrate/manifests';
import { layered } from '../snapshot/charts/layers';
import type { Spot } from './pin';
import { spotIn } from './tree';

/** An object as it reaches a cluster. */
export interface Resource {
  object: JsonObject;
  /** The file that defines it. */
  file: string;
  /** The outermost kustomization that includes it, or else its own file. */
  root: string;
  /** Where a value is written, which may be in a patch. */
  spotOf(path: ValuePath): Spot;
}

export interface Patch {
  /** A strategic merge, or a list of JSON Patch operations. */
  body: Json;
  target?: Json;
  spotOf(path: ValuePath): Spot;
}

export const resourceOf = (manifest: Manifest): Resource => ({
  object: manifest.object,
  file: manifest.file,
  root: manifest.file,
  spotOf: (path) => spotIn(manifest, path),
});

export const valueAt = (value: Json | undefined, path: ValuePath): Json | undefined =>
  path.reduce<Json | undefined>(
    (here, step) => (Array.isArray(here) ? here[Number(step)] : dig(here, String(step))),
    value,
  );

/** Where a patch sets the value at `path`: at that path, or in the last operation that leads there. */
function placeIn(body: Json, path: ValuePath): ValuePath {
  if (!Array.isArray(body)) return path;
  const leadsThere = (operation: Json): boolean => `/${path.join('/')}/`.startsWith(`${dig(operation, 'path')}/`);
  return [body.findLastIndex(leadsThere), 'value'];
}

/** The patches in a text, which starts on the line after `start`. */
export const inlinePatches = (text: string, target: Json | undefined, start: () => Spot): Patch[] =>
  parseDocuments(text).documents.map(({ value: body, line: first }) => ({
    body,
    target,
    spotOf(path) {
      const { file, line } = start();
      const { documents, lines } = parseNodes(text);
      const document = documents.findLast((one) => lineOf(lines, one, []) <= first);
      return { file, line: line + (document ? lineOf(lines, document, placeIn(body, path)) : first) };
    },
  }));

function isAimedAt({ body, target }: Patch, object: JsonObject): boolean {
  if (!target) return isObject(body) && body.kind === object.kind && nameOf(body) === nameOf(object);
  const fits = (key: string, actual: Json | undefined): boolean => {
    const wanted = asString(dig(target, key));
    return !wanted || actual === undefined || Boolean(compilePattern(`^(?:${wanted})$`)?.(String(actual)));
  };
  const labels = (asString(dig(target, 'labelSelector')) ?? '').split(',').map((term) => term.trim().split(/==?/));
  return (
    fits('kind', object.kind) &&
    fits('name', nameOf(object)) &&
    fits('namespace', dig(object, 'metadata', 'namespace')) &&
    labels.every(([key = '', value]) => !value || /[! ]/.test(key) || dig(object, 'metadata', 'labels', key) === value)
  );
}

/** Follows `add`, `replace` and `remove`, which are what overlays use. */
function operate(object: JsonObject, operation: Json): void {
  const steps = (asString(dig(operation, 'path')) ?? '').split('/').slice(1);
  const path = steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const [op, value, key = ''] = [dig(operation, 'op'), structuredClone(dig(operation, 'value')), path.pop()];
  const parent = valueAt(object, path);
  const added = op === 'add' || op === 'replace' ? [value ?? null] : op === 'remove' ? [] : undefined;
  if (!added) return;
  if (Array.isArray(parent)) parent.splice(key === '-' ? parent.length : Number(key), op === 'add' ? 0 : 1, ...added);
  else if (isObject(parent) && added.length > 0) setOwn(parent, key, value ?? null);
  else if (isObject(parent)) delete parent[key];
}

/** Undefined where the patch deletes it. */
function patched(resource: Resource, patch: Patch): Resource | undefined {
  const { body } = patch;
  if (!isAimedAt(patch, resource.object)) return resource;
  if (dig(body, '$patch') === 'delete') return undefined;
  const { apiVersion = null, kind = null, metadata = null } = resource.object;
  const object = isObject(body)
    ? { ...layered([resource.object, body]), apiVersion, kind, metadata }
    : structuredClone(resource.object);
  for (const operation of asList(body)) operate(object, operation);
  const sets = (path: ValuePath): boolean =>
    isObject(body) ? valueAt(body, path) !== undefined : valueAt(object, path) !== valueAt(resource.object, path);
  return { ...resource, object, spotOf: (path) => (sets(path) ? patch : resource).spotOf(path) };
}

export const applyPatches = (resources: Resource[], patches: Patch[]): Resource[] =>
  patches.reduce((all, patch) => all.flatMap((resource) => patched(resource, patch) ?? []), resources);

export const namespaceOf = ({ object }: Resource): string | undefined => asString(dig(object, 'metadata', 'namespace'));
