import { canonicalJson, jsonEqual } from '../../base/json';
import { type ApiVersion, type Definition, versionOf } from '../../crd/definition';
import { childOf, childrenOf, type Schema, valuesOf } from '../../crd/schema';
import { type Keyword, sameKeyword } from '../../diff/equal';

/** How many things two copies of a definition say differently. */
export interface Distance {
  substance: number;
  /** In descriptions, which some installers leave out. */
  docs: number;
}

const DOCS: ReadonlySet<Keyword> = new Set(['description', 'title', 'example', 'externalDocs']);
/** A server drops the keywords that it does not know, and children are counted one by one. */
const PASSED_OVER: ReadonlySet<Keyword> = new Set(['other', 'properties', 'items']);

function addSchemas(a: Schema | undefined, b: Schema | undefined, distance: Distance): void {
  if (a === b) return;
  if (!a || !b) distance.substance++;
  else
    for (const keyword of Object.keys({ ...a, ...b }) as Keyword[]) {
      const isChild = keyword === 'additionalProperties' && (valuesOf(a) || valuesOf(b));
      if (isChild || PASSED_OVER.has(keyword) || sameKeyword(keyword, a[keyword], b[keyword])) continue;
      distance[DOCS.has(keyword) ? 'docs' : 'substance']++;
    }
  for (const [step, child] of childrenOf(a)) addSchemas(child, childOf(b, step), distance);
  for (const [step, child] of childrenOf(b)) if (!childOf(a, step)) addSchemas(undefined, child, distance);
}

const factsOf = (version: ApiVersion): string =>
  canonicalJson([
    version.served,
    version.storage,
    version.deprecated,
    version.statusSubresource,
    version.scaleSubresource,
    version.selectableFields,
    version.printerColumns.map(({ name, jsonPath }) => [name, jsonPath]),
  ]);

/** Conversion is left out, since installers add a webhook and fill in its address. */
export function distanceOf(a: Definition, b: Definition): Distance {
  const names = ({ kind, scope, shortNames, categories }: Definition): string[] => [
    kind,
    scope,
    ...shortNames,
    ...categories,
  ];
  const distance = { substance: jsonEqual(names(a), names(b)) ? 0 : 1, docs: 0 };
  for (const name of new Set([...a.versions, ...b.versions].map((version) => version.name))) {
    const [one, other] = [versionOf(a, name), versionOf(b, name)];
    if (!one || !other || factsOf(one) !== factsOf(other)) distance.substance++;
    addSchemas(one?.schema, other?.schema, distance);
  }
  return distance;
}
