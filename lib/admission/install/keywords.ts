import { asList, asString, asStrings, dig, isObject, type Json, type JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import type { ValuePath } from '../../crd/path';
import { NEWEST_MINOR } from '../kubernetes';
import { patternError } from '../syntax/regex';
import { stringsIn } from './decode';
import {
  chooseFrom,
  type Fault,
  fault,
  forbidden,
  invalid,
  invalidWhole,
  remove,
  required,
  unsupported,
} from './fault';
import { isSet, keywordsOf } from './structs';
import { PRESERVE, wrongType } from './structure';

const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string'];
const LIST_TYPE = 'x-kubernetes-list-type';
const MAP_TYPE = 'x-kubernetes-map-type';
const KEYS = 'x-kubernetes-list-map-keys';

const refused = (at: ValuePath, detail: string, remedy: string): Fault => fault('keyword', at, detail, remedy);

/** A keyword that also keeps the server from looking at the schema's structure. */
const unread = (key: string, detail: string, remedy = remove(key)): Fault[] => [
  fault('unsupported', [key], detail, remedy),
];
const notSupported = (key: string, remedy?: string): Fault[] =>
  unread(key, forbidden(`${key} is not supported`), remedy);

function typeFaults(type: Json): Fault[] {
  if (TYPES.includes(type as string)) return [];
  const unknown: Fault = { ...refused(['type'], unsupported(type, TYPES), chooseFrom(TYPES)), demand: 'knownTypes' };
  if (type !== 'null') return [unknown];
  return [
    refused(
      ['type'],
      forbidden('type cannot be set to null, use nullable as an alternative'),
      'Give it its other type, and `nullable: true`.',
    ),
  ];
}

/** Go reads `(?<name>…)` from 1.22, with which Kubernetes is built from 1.30. */
const hasShortGroupName = (pattern: string): boolean => pattern.includes('(?<') && /(?<!\\)\(\?<\w+>/.test(pattern);

function shortGroupName(pattern: string): Fault {
  const reason =
    "must be a valid regular expression, but isn't: error parsing regexp: invalid or unsupported Perl syntax: `(?<`";
  return { ...fault('structure', ['pattern'], invalid(pattern, reason), 'Write `(?P<` for `(?<`.'), minors: [0, 29] };
}

function patternFaults(pattern: Json): Fault[] {
  const error = typeof pattern === 'string' && patternError(pattern);
  if (!error) return typeof pattern === 'string' && hasShortGroupName(pattern) ? [shortGroupName(pattern)] : [];
  const remedy =
    'Rewrite it in RE2 syntax, which has no lookaround, no backreference and no count over 1000, or check the value with a CEL rule.';
  return [
    fault(
      'structure',
      ['pattern'],
      invalid(pattern, `must be a valid regular expression, but isn't: ${error}`),
      remedy,
    ),
  ];
}

/** A keyword that belongs to one type, and takes one of a few values. */
function topologyFaults(node: JsonObject, key: string, type: string, choices: string[]): Fault[] {
  const faults = choices.includes(node[key] as string)
    ? []
    : [refused([key], unsupported(node[key] ?? '', choices), chooseFrom(choices))];
  if (node.type !== type)
    faults.push(refused(['type'], wrongType(node.type, `must be ${type} if ${key} is specified`), remove(key)));
  return faults;
}

function setFaults(items: JsonObject): Fault[] {
  const key = items.type === 'array' ? LIST_TYPE : MAP_TYPE;
  const atomic =
    items.type === 'array' ? (items[key] ?? 'atomic') === 'atomic' : items.type !== 'object' || items[key] === 'atomic';
  if (atomic) return [];
  const detail = invalid(items[LIST_TYPE] ?? null, `must be atomic as item of a list with ${LIST_TYPE}=set`);
  const remedy = `Give the items ${code(`${key}: atomic`)}, or make the list \`atomic\`.`;
  return [{ ...refused(['items', key], detail, remedy), demand: 'atomicSets' }];
}

const keyDemand = (found: Fault): Fault => ({ ...found, demand: 'mapKeys', minors: [18, NEWEST_MINOR] });

function keyFaults(items: JsonObject, keys: string[], name: string): Fault[] {
  const written = dig(items, 'properties', name);
  const key = written === null ? {} : written;
  const at = ['items', 'properties', name];
  if (!isObject(key))
    return [
      refused(
        [KEYS],
        invalid(keys, 'entries must all be names of item properties'),
        `Declare ${code(name)} in the items, or take it out of the keys.`,
      ),
    ];
  const faults: Fault[] = [];
  const isKey = `this property is in ${KEYS}, so it`;
  if (key.type === 'array' || key.type === 'object')
    faults.push(
      refused(
        [...at, 'type'],
        invalid('object', `must be a scalar type if parent array's ${LIST_TYPE} is map`),
        'Key the list by a string, number or boolean.',
      ),
    );
  if (!asStrings(items.required).includes(name) && !isSet(key, 'default')) {
    const remedy = `Give ${code(name)} a default, or add it to the items' \`required\`.`;
    faults.push(
      keyDemand(
        refused([...at, 'default'], required(`${isKey} must have a default or be a required property`), remedy),
      ),
    );
  }
  if (key.nullable)
    faults.push(keyDemand(refused([...at, 'nullable'], forbidden(`${isKey} cannot be nullable`), remove('nullable'))));
  return faults;
}

function mapListFaults(node: JsonObject): Fault[] {
  const { items } = node;
  const keys = stringsIn(node[KEYS]);
  const faults: Fault[] = [];
  if (!isSet(node, KEYS))
    faults.push(
      refused(
        [KEYS],
        required(`must not be empty if ${LIST_TYPE} is map`),
        `Name the fields that identify an item in ${code(KEYS)}.`,
      ),
    );
  if (!isSet(node, 'items'))
    faults.push(refused(['items'], required(`must have a schema if ${LIST_TYPE} is map`), 'Add `items`.'));
  if (!isObject(items)) return faults;
  if (items.type !== 'object') {
    const detail = invalid(items.type ?? '', `must be object if parent array's ${LIST_TYPE} is map`);
    return [...faults, refused(['items', 'type'], detail, 'Make the list a `set` or `atomic`, without keys.')];
  }
  if (new Set(keys).size < keys.length)
    faults.push(refused([KEYS], invalid(keys, 'must not contain duplicate entries'), 'Name each key once.'));
  return [...faults, ...keys.flatMap((name) => keyFaults(items, keys, name))];
}

function listFaults(type: Json, node: JsonObject): Fault[] {
  const { items } = node;
  const faults = topologyFaults(node, LIST_TYPE, 'array', ['atomic', 'set', 'map']);
  if (type === 'map') faults.push(...mapListFaults(node));
  if (type === 'set' && node.type === 'array' && isObject(items)) faults.push(...setFaults(items));
  if ((type === 'map' || type === 'set') && dig(items, 'nullable'))
    faults.push(
      keyDemand(
        refused(
          ['items', 'nullable'],
          forbidden(`cannot be nullable when ${LIST_TYPE} is ${type}`),
          remove('nullable'),
        ),
      ),
    );
  return faults;
}

const INLINE = 'Write out the schema that it refers to, in its place.';

/** The check of each keyword that is set. */
const CHECKS = new Map<string, (value: Json, node: JsonObject) => Fault[]>(
  Object.entries({
    type: typeFaults,
    pattern: patternFaults,
    id: () => notSupported('id'),
    additionalItems: () => notSupported('additionalItems'),
    dependencies: () => notSupported('dependencies', 'Say it with a CEL rule instead.'),
    definitions: () => notSupported('definitions', 'Write out each schema where it is used.'),
    patternProperties: () =>
      notSupported('patternProperties', 'Use `additionalProperties`, and a CEL rule for the keys.'),
    $ref: () => notSupported('$ref', INLINE),
    [PRESERVE]: (value: Json) => (value ? [] : unread(PRESERVE, invalid(false, 'must be true or undefined'))),
    items: (value: Json) =>
      asList(value).length
        ? unread(
            'items',
            forbidden('items must be a schema object and not an array'),
            'Give `items` one schema, not a list of them.',
          )
        : [],
    uniqueItems: () => [
      refused(
        ['uniqueItems'],
        forbidden('uniqueItems cannot be set to true since the runtime complexity becomes quadratic'),
        `Remove \`uniqueItems\`. For a list of scalars, ${code(`${LIST_TYPE}: set`)} does the same.`,
      ),
    ],
    additionalProperties: (value: Json, node: JsonObject) =>
      value !== true && isSet(node, 'properties')
        ? [
            refused(
              ['additionalProperties'],
              forbidden('additionalProperties and properties are mutual exclusive'),
              value ? 'Keep only one of `properties` and `additionalProperties`.' : remove('additionalProperties'),
            ),
          ]
        : [],
    [MAP_TYPE]: (_: Json, node: JsonObject) => topologyFaults(node, MAP_TYPE, 'object', ['atomic', 'granular']),
    [LIST_TYPE]: listFaults,
    [KEYS]: (_: Json, node: JsonObject) =>
      node[LIST_TYPE] === 'map'
        ? []
        : [
            refused(
              [LIST_TYPE],
              wrongType(node[LIST_TYPE], `must be map if ${KEYS} is non-empty`),
              `Set ${code(`${LIST_TYPE}: map`)}, or remove the keys.`,
            ),
          ],
  }),
);

/** What is wrong with the keywords of one node, wherever it lies. */
export function addKeywordFaults(node: JsonObject, faults: Fault[]): void {
  for (const key in node) {
    const check = CHECKS.get(key);
    if (check && isSet(node, key)) faults.push(...check(node[key] ?? null, node));
  }
}

const AT_ROOT_WITH_STATUS =
  'description type format title maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern maxItems minItems uniqueItems multipleOf required items properties externalDocs example x-kubernetes-preserve-unknown-fields x-kubernetes-validations'.split(
    ' ',
  );

export function rootKeywordFaults(root: JsonObject, hasStatus: boolean): Fault[] {
  const faults = root.nullable
    ? [refused(['nullable'], forbidden('nullable cannot be true at the root'), remove('nullable'))]
    : [];
  if (!hasStatus) return faults;
  const rule = 'at the root of the schema if the status subresource is enabled';
  const type = asString(root.type);
  const extra = keywordsOf(root).find((key) => !AT_ROOT_WITH_STATUS.includes(key));
  if (type && type !== 'object')
    faults.push(
      refused(['type'], invalid(type, `only "object" is allowed as the type ${rule}`), 'Set `type: object`.'),
    );
  else if (extra)
    faults.push(
      refused(
        [],
        invalidWhole(`only … fields are allowed ${rule}`),
        `Move ${code(extra)} from the root to \`spec\`, or say it with a CEL rule.`,
      ),
    );
  return faults;
}
