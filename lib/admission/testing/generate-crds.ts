import fc from 'fast-check';
import { asList, dig, isObject, type JsonObject } from '../../base/json';
import { RULE_LIMIT } from '../install/costs';
import { validateCrd } from '../install/validate';
import type { Kubernetes } from '../kubernetes';
import { type Dice, dice } from './dice';
import { expression, ruledSchema } from './generate-rules';
import { specSchemas } from './generate-schemas';
import { mutated } from './mutations';

const TEXT = { type: 'string' };
const STATUS = {
  type: 'object',
  properties: { phase: TEXT, notes: { type: 'object', additionalProperties: TEXT } },
};

/** A CRD with a version for each schema of `spec`. */
export const crdOf = (...specs: JsonObject[]): JsonObject => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: specs.map((spec, index) => ({
      name: `v${index + 1}`,
      served: true,
      storage: index === 0,
      schema: { openAPIV3Schema: { type: 'object', properties: { spec, status: STATUS } } },
    })),
  },
});

/** The same CRD as `apiextensions.k8s.io/v1beta1` has it, with the first version's schema for all. */
function asLegacy(crd: JsonObject, prunes: boolean): JsonObject {
  const versions = asList(dig(crd, 'spec', 'versions')).filter(isObject);
  const spec = {
    ...(crd.spec as JsonObject),
    ...(prunes && { preserveUnknownFields: false }),
    validation: versions[0]?.schema ?? null,
    versions: versions.map(({ schema, ...version }) => version),
  };
  return { ...crd, apiVersion: 'apiextensions.k8s.io/v1beta1', spec };
}

/** Valid CRDs with up to two random edits. */
export const mutants = (legacy: boolean): fc.Arbitrary<JsonObject> =>
  fc.tuple(specSchemas, specSchemas, dice).map(([first, second, dice]) => {
    const valid = crdOf(...dice.pick([[first], [first], [first, first], [first, second]]));
    const crd = legacy && dice.oneIn(2) ? asLegacy(valid, dice.oneIn(3)) : valid;
    return Array.from({ length: dice.pick([0, 1, 1, 1, 1, 1, 2, 2]) }).reduce<JsonObject>(
      (one) => mutated(one, dice),
      crd,
    );
  });

/**
 * A CRD with one random rule. The rule lies in a list that is just short enough, or just too long, for the cost that
 * the model gives it, so the server's verdict and its six-digit factor test the estimate itself.
 */
function ruled(dice: Dice, kubernetes: Kubernetes): JsonObject {
  const entry: JsonObject = dice.oneIn(8)
    ? { rule: 'true', messageExpression: expression(dice, 'text', 2) }
    : { rule: expression(dice, 'bool', 1 + dice.below(3)) };
  const schema = ruledSchema(dice);
  const items = {
    ...schema,
    required: ['count'],
    'x-kubernetes-validations': [entry],
  };
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['count'] };
  const inList = (bound: JsonObject): JsonObject => crdOf({ type: 'array', items, ...keyed, ...bound });
  const cost = validateCrd(inList({ maxItems: 1 }), { kubernetes }).schemas[0]?.costed[0]?.cost;
  if (!cost || dice.oneIn(10)) return inList({});
  return inList({ maxItems: Math.max(1, Math.floor(RULE_LIMIT / cost) + dice.below(2)) });
}

export const ruledCrds = (kubernetes: Kubernetes): fc.Arbitrary<JsonObject> =>
  dice.map((one) => ruled(one, kubernetes));
