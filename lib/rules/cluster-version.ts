import { asList, dig, isObject, type Json, type JsonObject } from '../base/json';
import type { Definition } from '../crd/definition';

/** The lowest minor version of Kubernetes 1.x on which a feature works with default feature gates. */
export interface Requirement {
  minor: number;
  feature: string;
}

export const LAST_V1BETA1_MINOR = 21;

/**
 * From `baseOpts` in k8s.io/apiserver/pkg/cel/environment. A server compiles new rules as its predecessor would,
 * so each library can be used one release after the one that introduced it.
 */
const CEL_LIBRARIES: (Requirement & { use: RegExp })[] = [
  { minor: 29, feature: 'CEL optional values', use: /\.\?|\[\s*\?|\boptional\.(of|none|ofNonZeroValue)\(/ },
  { minor: 29, feature: 'the CEL quantity library', use: /(?<![.\w])(quantity|isQuantity)\(/ },
  { minor: 30, feature: 'the CEL sets library', use: /(?<![.\w])sets\.\w+\(/ },
  { minor: 30, feature: 'CEL string formatting', use: /(?<![.\w])strings\.quote\(|\.format\(/ },
  { minor: 31, feature: 'the CEL IP and CIDR library', use: /(?<![.\w])(ip|isIP|ip\.isCanonical|cidr|isCIDR)\(/ },
  { minor: 32, feature: 'the CEL format library', use: /(?<![.\w])format\.\w+\(/ },
  {
    minor: 33,
    feature: 'two-variable CEL comprehensions',
    use: /\.(all|exists|exists_one|existsOne|transform\w+)\(\s*\w+\s*,\s*\w+\s*,/,
  },
  { minor: 34, feature: 'the CEL semver library', use: /(?<![.\w])(semver|isSemver)\(/ },
  {
    minor: 35,
    feature: 'the extended CEL list library',
    use: /\.(slice|flatten|sort|sortBy|distinct)\(|(?<![.\w])lists\.range\(/,
  },
];

const STRING_LITERAL = /[rR]"[^"]*"|[rR]'[^']*'|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;

function ruleRequirements(rule: JsonObject): Requirement[] {
  const source = `${rule.rule ?? ''} ${rule.messageExpression ?? ''}`.replace(STRING_LITERAL, "''");
  return [
    { minor: 25, feature: 'CEL validation rules' },
    ...(rule.optionalOldSelf === true ? [{ minor: 30, feature: '`optionalOldSelf`' }] : []),
    ...CEL_LIBRARIES.filter(({ use }) => use.test(source)).map(({ minor, feature }) => ({ minor, feature })),
  ];
}

const byBranch = new WeakMap<JsonObject, Requirement[]>();

/** Walks the schema as written, which is much cheaper than normalising one that nobody compares. */
function schemaRequirements(schema: Json | undefined): Requirement[] {
  if (!isObject(schema)) return [];
  const { properties, items, additionalProperties, 'x-kubernetes-validations': rules } = schema;
  const known = properties ? byBranch.get(schema) : undefined;
  if (known) return known;
  const found = rules ? asList(rules).filter(isObject).flatMap(ruleRequirements) : [];
  for (const child of isObject(properties) ? Object.values(properties) : []) found.push(...schemaRequirements(child));
  if (items || additionalProperties) found.push(...schemaRequirements(items ?? additionalProperties));
  if (properties) byBranch.set(schema, found);
  return found;
}

/** The features that set a definition's lowest cluster version. Empty where any cluster with CRDs will do. */
export function highestRequirements(definition: Definition): Requirement[] {
  const all = definition.versions.flatMap(({ schemaSource, selectableFields }) => [
    ...schemaRequirements(schemaSource),
    ...(selectableFields.length ? [{ minor: 31, feature: '`selectableFields`' }] : []),
  ]);
  if (dig(definition.manifest, 'apiVersion') === 'apiextensions.k8s.io/v1')
    all.push({ minor: 16, feature: '`apiextensions.k8s.io/v1`' });
  const highest = all.reduce((most, { minor }) => Math.max(most, minor), 0);
  return [...new Map(all.filter(({ minor }) => minor === highest).map((found) => [found.feature, found])).values()];
}
