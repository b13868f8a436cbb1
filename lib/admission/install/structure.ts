import { asList, asString, dig, isObject, type Json, type JsonObject } from '../../base/json';
import { code, listOf } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { NEWEST_MINOR } from '../kubernetes';
import { type Fault, fault, forbidden, invalid, remove, required, serverField } from './fault';
import { isSet, keywordsOf } from './structs';

export const EMBEDDED = 'x-kubernetes-embedded-resource';
export const INT_OR_STRING = 'x-kubernetes-int-or-string';
export const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
export const JUNCTORS = ['allOf', 'anyOf', 'oneOf'] as const;

const broken = (at: ValuePath, detail: string, remedy: string): Fault => fault('structure', at, detail, remedy);

/** The server's word on a `type` that must be `wanted` and is not. */
export const wrongType = (type: Json | undefined, reason: string): string =>
  type ? invalid(type, reason) : required(reason);

function likelyType(node: JsonObject): string | undefined {
  if (node.items) return 'array';
  return node.properties || node.additionalProperties ? 'object' : undefined;
}

/** `role` ends the server's sentence: "must not be empty …". */
export function untyped(node: JsonObject, role: string): Fault | undefined {
  if (node.type || node[INT_OR_STRING] || node[PRESERVE] || node[EMBEDDED]) return undefined;
  const type = likelyType(node);
  const remedy = type
    ? `Add ${code(`type: ${type}`)}.`
    : `Give it a \`type\`, or ${code(`${PRESERVE}: true`)} if it may hold anything.`;
  return broken(['type'], required(`must not be empty ${role}`), remedy);
}

function resourceFaults(node: JsonObject): Fault[] {
  return Object.entries({ apiVersion: 'string', kind: 'string', metadata: 'object' }).flatMap(([name, wanted]) => {
    const field = dig(node, 'properties', name);
    const type = asString(dig(field, 'type')) ?? '';
    if (field === undefined || type === wanted) return [];
    return broken(
      ['properties', name, 'type'],
      invalid(type, `must be ${wanted}`),
      `Give ${code(name)} ${code(`type: ${wanted}`)}.`,
    );
  });
}

function embeddedFaults(node: JsonObject): Fault[] {
  const faults = resourceFaults(node);
  if (node.type !== 'object')
    faults.push(broken(['type'], wrongType(node.type, `must be object if ${EMBEDDED} is true`), 'Set `type: object`.'));
  if (isSet(node, 'additionalProperties'))
    faults.push(
      broken(
        ['additionalProperties'],
        forbidden(`must not be used if ${EMBEDDED} is set`),
        remove('additionalProperties'),
      ),
    );
  if (!node[PRESERVE] && !isSet(node, 'properties')) {
    const reason = `must not be empty if ${EMBEDDED} is true without ${PRESERVE}`;
    faults.push(broken(['properties'], required(reason), `Add ${code(`${PRESERVE}: true`)}.`));
  }
  return faults;
}

/** What makes one node outside `allOf`, `anyOf`, `oneOf` and `not` other than structural. */
export function addStructureFaults(node: JsonObject, faults: Fault[]): void {
  if (node.type === 'array' && !isObject(node.items))
    faults.push(broken(['items'], required('must be specified'), 'Add `items`, with the schema of one item.'));
  if (node[INT_OR_STRING])
    for (const key of [PRESERVE, EMBEDDED])
      if (node[key])
        faults.push(broken([key], invalid(true, `must be false if ${INT_OR_STRING} is true`), remove(key)));
  if (node[EMBEDDED]) faults.push(...embeddedFaults(node));
}

/** What a branch may not say, and what the server asks it to be. */
const NOT_IN_BRANCHES: Record<string, string> = {
  type: 'empty',
  title: 'empty',
  description: 'empty',
  default: 'undefined',
  additionalProperties: 'undefined',
  nullable: 'false',
  [PRESERVE]: 'false',
  [EMBEDDED]: 'false',
  [INT_OR_STRING]: 'false',
  'x-kubernetes-list-map-keys': 'empty',
  'x-kubernetes-list-type': 'undefined',
  'x-kubernetes-map-type': 'undefined',
  'x-kubernetes-validations': 'empty',
};

/** The same for a node inside them, which may only narrow values. */
export function addBranchFaults(node: JsonObject, faults: Fault[]): void {
  const outside = (key: string): string => `Move ${code(key)} out of the branch, to the field itself, or remove it.`;
  for (const key of keywordsOf(node)) {
    const wanted = NOT_IN_BRANCHES[key];
    if (!wanted) continue;
    const found = broken([key], forbidden(`must be ${wanted} to be structural`), outside(key));
    faults.push({ ...found, minors: [0, key === 'additionalProperties' && node[key] === false ? 30 : NEWEST_MINOR] });
  }
  if (dig(node, 'properties', 'metadata') !== undefined)
    faults.push(
      broken(['properties', 'metadata'], forbidden('must not be specified in a nested context'), outside('metadata')),
    );
}

const DOCUMENTATION = ['example', 'externalDocs'];
const meaningfulKeys = (node: JsonObject): string[] => keywordsOf(node).filter((key) => !DOCUMENTATION.includes(key));

/** The one `anyOf` whose branches may have a type. */
export const spellsIntOrString = (branches: Json | undefined): boolean =>
  asList(branches)
    .map((branch) => (isObject(branch) && meaningfulKeys(branch).length === 1 ? branch.type : ''))
    .join() === 'integer,string';

export function branchesOf(node: JsonObject): [ValuePath, JsonObject][] {
  const listed = JUNCTORS.flatMap((key) =>
    asList(node[key]).map((branch, index): [ValuePath, JsonObject] => [[key, index], isObject(branch) ? branch : {}]),
  );
  return isObject(node.not) ? [...listed, [['not'], node.not]] : listed;
}

/** Whatever a branch of the root names must be declared outside the branches too. */
function undeclaredIn(branch: JsonObject, from: ValuePath, declared: Json | undefined, at: ValuePath): Fault[] {
  if (declared === undefined)
    return [
      broken(
        at,
        required(`because it is defined in …${serverField(from)}`),
        'Declare it outside the branch too, with its type.',
      ),
    ];
  const inner = Object.keys(isObject(branch.properties) ? branch.properties : {}).map((name) => ['properties', name]);
  return [
    ...branchesOf(branch).flatMap(([steps, nested]) => undeclaredIn(nested, [...from, ...steps], declared, at)),
    ...(isObject(branch.items) ? [...inner, ['items']] : inner).flatMap((steps) => {
      const child = dig(branch, ...steps);
      return undeclaredIn(isObject(child) ? child : {}, [...from, ...steps], dig(declared, ...steps), [
        ...at,
        ...steps,
      ]);
    }),
  ];
}

function metadataFaults(metadata: Json | undefined): Fault[] {
  if (!isObject(metadata)) return [];
  const fields = Object.keys(isObject(metadata.properties) ? metadata.properties : {});
  const extra = [
    ...meaningfulKeys(metadata).filter((key) => !['type', 'default', 'properties'].includes(key)),
    ...fields.filter((name) => name !== 'name' && name !== 'generateName'),
  ];
  if (extra.length === 0) return [];
  const reason = 'must not specify anything other than name and generateName, but metadata is implicitly specified';
  return [
    broken(
      ['properties', 'metadata'],
      forbidden(reason),
      `Remove ${listOf(extra.map(code))} from the schema of \`metadata\`.`,
    ),
  ];
}

/** What only the root of a structural schema must meet. */
export function rootStructureFaults(root: JsonObject): Fault[] {
  const faults = [
    ...(root[EMBEDDED] ? [] : resourceFaults(root)),
    ...metadataFaults(dig(root, 'properties', 'metadata')),
    ...branchesOf(root).flatMap(([steps, branch]) => undeclaredIn(branch, steps, root, [])),
  ];
  const missing = untyped(root, 'at the root');
  if (missing) faults.push({ ...missing, remedy: 'Add `type: object`.' });
  if (root.type && root.type !== 'object')
    faults.push(broken(['type'], invalid(root.type, 'must be object at the root'), 'Set `type: object`.'));
  if (isSet(root, 'additionalProperties'))
    faults.push(
      broken(['additionalProperties'], forbidden('must not be used at the root'), remove('additionalProperties')),
    );
  return faults;
}
