import { asList, asString, dig, isObject, type Json, type JsonObject, jsonEqual } from '../../base/json';
import { code } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { utf8 } from '../syntax/text';
import { showValue } from '../wording';
import {
  chooseFrom,
  type Fault,
  fault,
  forbidden,
  invalid,
  invalidWhole,
  remove,
  required,
  serverField,
  under,
} from './fault';
import { labelFaults } from './names';
import { followFieldPath } from './rule-fields';
import { sameSchema } from './structs';

const refused = (at: ValuePath, detail: string, remedy: string): Fault => fault('keyword', at, detail, remedy);

/** Something that each version can have, or that all have alike. */
export interface VersionPart {
  value: Json;
  /** Where it is written: once, or in each version. */
  places: ValuePath[];
  /** Where the server says it is. */
  field: ValuePath;
  /** The versions that it holds for. */
  versions: JsonObject[];
}

/** A v1beta1 CRD may name its only version in `spec.version`. */
export function versionsOf({ spec }: JsonObject, legacy: boolean): JsonObject[] {
  const listed = asList(dig(spec, 'versions')).map((version) => (isObject(version) ? version : {}));
  const name = dig(spec, 'version');
  return legacy && name && !listed.length ? [{ name, served: true, storage: true }] : listed;
}

const isGiven = (value: Json | undefined): value is Json => isObject(value) || asList(value).length > 0;
const sharedKey = (key: string): string => (key === 'schema' ? 'validation' : key);
const same = (key: string, a: Json | undefined, b: Json | undefined): boolean =>
  key === 'schema' ? isObject(b) && sameSchema(dig(a, 'openAPIV3Schema'), b.openAPIV3Schema) : jsonEqual(a, b);
const allAlike = ([first, ...others]: JsonObject[], key: string): boolean =>
  isGiven(first?.[key]) && others.every((version) => same(key, first?.[key], version[key]));

/** The server takes what all versions of a v1 CRD have alike as said once, the way that v1beta1 writes it. */
export function partsOf(manifest: JsonObject, legacy: boolean, key: string): VersionPart[] {
  const versions = versionsOf(manifest, legacy);
  const field = ['spec', sharedKey(key)];
  const shared = legacy ? dig(manifest, ...field) : undefined;
  const own = versions.flatMap((version, index): VersionPart[] => {
    const at = ['spec', 'versions', index, key];
    return isGiven(version[key]) ? [{ value: version[key], places: [at], field: at, versions: [version] }] : [];
  });
  if (!legacy && own[0] && allAlike(versions, key))
    return [{ ...own[0], places: own.flatMap(({ places }) => places), field, versions }];
  return isGiven(shared) ? [{ value: shared, places: [field], field, versions }, ...own] : own;
}

/** The faults of a part as seen from the document, once for each place where it is written. */
export const placed = ({ places, field }: VersionPart, faults: Fault[]): Fault[] =>
  faults.flatMap((found) => {
    const inside = found.field ?? serverField(found.at);
    const named = serverField(field) + (/^[\w$]/.test(inside) ? '.' : '') + inside;
    return places.map((at) => ({ ...found, at: [...at, ...found.at], field: named }));
  });

const COLUMN_TYPES = ['boolean', 'date', 'integer', 'number', 'string'];
const COLUMN_FORMATS = ['byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password'];

function pathFault(key: string, path: Json | undefined, example: string): Fault | undefined {
  if (asString(path)?.startsWith('.')) return undefined;
  return refused([key], path ? invalid(path, 'must be a simple json path starting with .') : required(), example);
}

function columnFaults(column: Json, legacy: boolean): Fault[] {
  const key = legacy ? 'JSONPath' : 'jsonPath';
  const [name, type = '', format, path] = ['name', 'type', 'format', key].map((one) => asString(dig(column, one)));
  const types = `must be one of ${COLUMN_TYPES}`;
  return [
    !name && refused(['name'], required(), 'Give the column a `name`.'),
    !COLUMN_TYPES.includes(type) &&
      refused(['type'], type ? invalid(type, types) : required(types), chooseFrom(COLUMN_TYPES)),
    format &&
      !COLUMN_FORMATS.includes(format) &&
      refused(['format'], invalid(format, `must be one of ${COLUMN_FORMATS}`), chooseFrom(COLUMN_FORMATS)),
    pathFault('JSONPath', path, `Give the column a ${code(key)} that starts with a dot, such as \`.spec.size\`.`),
  ].filter((found) => typeof found === 'object');
}

const SCALE_PATHS = {
  specReplicasPath: ['.spec'],
  statusReplicasPath: ['.status'],
  labelSelectorPath: ['.spec', '.status'],
};

function scaleFaults(scale: Json | undefined): Fault[] {
  if (!isObject(scale)) return [];
  return Object.entries(SCALE_PATHS).flatMap(([key, roots]) => {
    const path = asString(scale[key]) ?? '';
    if ((!path && roots.length > 1) || roots.some((root) => path.startsWith(`${root}.`))) return [];
    const remedy = `Set ${code(key)} to a path under ${roots.map(code).join(' or ')}.`;
    const reason = `should be a json path under ${roots.length > 1 ? 'either ' : ''}${roots.join(' or ')}`;
    return pathFault(key, path, remedy) ?? refused([key], invalid(path, reason), remedy);
  });
}

const MOST_SELECTABLE = 8;

function selectableFaults(fields: Json[], schema: JsonObject): Fault[] {
  const seen = new Set<string>();
  const faults = fields.flatMap((field, index) => {
    const path = asString(dig(field, 'jsonPath')) ?? '';
    const wrong = (
      detail: string,
      remedy = 'Name a declared string, integer or boolean outside `metadata` and lists, such as `.spec.size`.',
    ): Fault => refused([index, 'jsonPath'], detail, remedy);
    const end = followFieldPath(path, schema, false);
    if (!path) return wrong(required());
    if ('error' in end) return wrong(invalid(path, `is an invalid path: ${end.error}`));
    if (seen.size === seen.add(path).size) return wrong(`Duplicate value: ${showValue(path)}`, 'List it once.');
    if (/^\.metadata(\.|$)/.test(path)) return wrong(invalid(path, 'must not point to fields in metadata'));
    if (/^(string|boolean|integer)$/.test(asString(dig(end.node, 'type')) ?? '')) return [];
    return wrong(
      invalid(
        path,
        'must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.',
      ),
    );
  });
  if (seen.size > MOST_SELECTABLE)
    faults.push(
      refused(
        [],
        `Too many: ${seen.size}: must have at most ${MOST_SELECTABLE} items`,
        `Keep ${MOST_SELECTABLE} of them.`,
      ),
    );
  return faults;
}

function warningFaults({ deprecated, deprecationWarning: text }: JsonObject): Fault[] {
  if (typeof text !== 'string') return [];
  const wrong = (reason: string, remedy: string): Fault[] => [
    refused(['deprecationWarning'], invalid(text, reason), remedy),
  ];
  if (!deprecated)
    return wrong('can only be set for deprecated versions', 'Set `deprecated: true`, or remove the warning.');
  if (!text) return wrong('must not be an empty string', remove('deprecationWarning'));
  if (utf8(text).length > 256) return wrong('must be <= 256 characters long', 'Cut it to 256 bytes.');
  const unprintable = text.search(/(?! )[\p{Cc}\p{Cf}\p{Z}]/u);
  if (unprintable < 0) return [];
  const reason = `must only contain printable UTF-8 characters; non-printable character found at index ${utf8(text.slice(0, unprintable)).length}`;
  return wrong(reason, 'Put it on one line, with no line break at its end.');
}

const SAID_ONCE = {
  schema: 'schemas',
  subresources: 'subresources',
  additionalPrinterColumns: 'additionalPrinterColumns',
};

function legacyFaults({ spec }: JsonObject, versions: JsonObject[]): Fault[] {
  const faults = Object.entries(SAID_ONCE).flatMap(([key, noun]) => {
    const top = sharedKey(key);
    if (isGiven(dig(spec, top)) && versions.some((version) => isGiven(version[key])))
      return refused(
        ['spec', top],
        forbidden(`top-level and per-version ${noun} are mutually exclusive`),
        `Keep either ${code(`spec.${top}`)} or those of the versions.`,
      );
    const reason = `per-version ${noun} may not all be set to identical values (top-level ${top} should be used instead)`;
    return allAlike(versions, key)
      ? refused(['spec', 'versions'], invalidWhole(reason), `Say it once, in ${code(`spec.${top}`)}.`)
      : [];
  });
  const version = dig(spec, 'version');
  if (version && version !== versions[0]?.name)
    faults.push(
      refused(
        ['spec', 'version'],
        invalid(version, 'must match the first version in spec.versions'),
        remove('spec.version'),
      ),
    );
  return faults;
}

function storageRemedy({ spec }: JsonObject, versions: JsonObject[]): string {
  if (versions.length) return 'Set `storage: true` on exactly one version.';
  const listed = 'List the version in `spec.versions`, with `served: true`, `storage: true` and its `schema`.';
  return dig(spec, 'version') ? `The header says v1, but the body is that of v1beta1. ${listed}` : listed;
}

/** The faults in a CRD's versions and in what they serve, schemas aside. */
export function versionFaults(manifest: JsonObject, legacy: boolean): Fault[] {
  const versions = versionsOf(manifest, legacy);
  const names = versions.map(({ name }) => asString(name) ?? '');
  const inParts = (key: string, check: (part: VersionPart) => Fault[]): Fault[] =>
    partsOf(manifest, legacy, key).flatMap((part) => placed(part, check(part)));
  const faults = [
    ...versions.flatMap((version, index) =>
      under(['spec', 'versions', index], [...labelFaults(['name'], names[index] ?? ''), ...warningFaults(version)]),
    ),
    ...(legacy ? legacyFaults(manifest, versions) : []),
    ...inParts('subresources', ({ value }) => under(['scale'], scaleFaults(dig(value, 'scale')))),
    ...inParts('additionalPrinterColumns', ({ value }) =>
      asList(value).flatMap((column, index) => under([index], columnFaults(column, legacy))),
    ),
    ...inParts('selectableFields', (part) => {
      // The server looks for the schema on the level where it has put the fields: in the version, or above all versions.
      const schema = dig(
        partsOf(manifest, legacy, 'schema').find(({ field }) => jsonEqual(field.slice(0, -1), part.field.slice(0, -1)))
          ?.value,
        'openAPIV3Schema',
      );
      if (isObject(schema)) return selectableFaults(asList(part.value), schema);
      return part.field.length > 2
        ? [
            refused(
              [],
              invalid('', 'may only be set when `version.schema.openAPIV3Schema` is not included'),
              'Give versions that all have the same schema the same `selectableFields`.',
            ),
          ]
        : [
            refused(
              [],
              invalid('', 'may only be set when validations.schema is included'),
              'Where versions have different schemas, give them different `selectableFields`, if only in order.',
            ),
          ];
    }),
  ];
  const whole = (reason: string, remedy: string): number =>
    faults.push(refused(['spec', 'versions'], invalidWhole(reason), remedy));
  if (new Set(names).size < names.length) whole('must contain unique version names', 'List each version once.');
  if (versions.filter(({ storage }) => storage).length !== 1)
    whole('must have exactly one version marked as storage version', storageRemedy(manifest, versions));
  return faults;
}

/** A server that drops rules after it has compared the versions then finds those alike that differed in rules alone. */
export function droppedRuleFaults(decoded: JsonObject, kept: JsonObject): Fault[] {
  const alike = (manifest: JsonObject): boolean => allAlike(versionsOf(manifest, false), 'schema');
  if (decoded === kept || alike(decoded) || !alike(kept)) return [];
  const reason =
    'per-version schemas may not all be set to identical values (top-level validation should be used instead)';
  return [
    refused(
      ['spec', 'versions'],
      invalidWhole(reason),
      'Give the versions the same rules, or use Kubernetes 1.25 or later.',
    ),
  ];
}
