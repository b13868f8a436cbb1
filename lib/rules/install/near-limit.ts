import { placeOf, RULE_LIMIT, SCHEMA_LIMIT, totalCost } from '../../admission/install/costs';
import type { JudgedSchema } from '../../admission/install/validate';
import { codeValue, counted } from '../../base/prose';
import { APPLY_LIMIT, applySize } from '../../crd/apply-size';
import { toDefinition } from '../../crd/definition';
import type { SnapshotDefinition } from '../../crd/snapshot';
import { crdDocs, type Rule, type Ruling } from '../rule';
import { newRefusals, placedAt } from './faults';

/** The share of a limit from which `lint` warns. */
const NEAR = 0.8;
/** The most that etcd takes in one write, unless it is configured otherwise. */
const ETCD_LIMIT = 1.5 * 1024 * 1024;

const isNear = (amount: number, limit: number): boolean => amount >= limit * NEAR && amount <= limit;
const share = (amount: number, limit: number): string => `${Math.floor((amount / limit) * 100)}%`;

function nearCosts(source: SnapshotDefinition, { places, costed }: JudgedSchema): Ruling[] {
  const total = totalCost(costed);
  return places.flatMap((at) => [
    ...costed
      .filter(({ cost }) => isNear(cost, RULE_LIMIT))
      .map((one) => ({
        ...placedAt(source, [...at, ...placeOf(one)]),
        change: `has a rule whose estimated cost is ${share(one.cost, RULE_LIMIT)} of the API server's limit: ${codeValue(one.expression.text)}`,
      })),
    ...(isNear(total, SCHEMA_LIMIT)
      ? [
          {
            ...placedAt(source, at),
            change: `has rules whose estimated costs add up to ${share(total, SCHEMA_LIMIT)} of the API server's limit`,
          },
        ]
      : []),
  ]);
}

function nearSizes(source: SnapshotDefinition, schemas: JudgedSchema[]): Ruling[] {
  const size = applySize(toDefinition(source.manifest));
  // The server stores a schema that all versions share only once.
  const stored = Math.round(size / (schemas.length === 1 ? (schemas[0]?.places.length ?? 1) : 1));
  const place = placedAt(source, ['metadata', 'name']);
  if (stored >= ETCD_LIMIT * NEAR)
    return [
      {
        ...place,
        change: `takes about ${counted(stored, 'byte')} to store, ${share(stored, ETCD_LIMIT)} of what etcd takes by default`,
        consequence: 'Past that limit the CRD cannot be installed.',
      },
    ];
  if (!isNear(size, APPLY_LIMIT)) return [];
  const change = `takes ${counted(size, 'byte')} to record, ${share(size, APPLY_LIMIT)} of the limit for client-side \`kubectl apply\``;
  return [{ ...place, change }];
}

/** These are for `lint` alone. Nothing breaks yet, so a comparison does not report them. */
export const costNearLimit: Rule = {
  id: 'cost-near-limit',
  title: 'A rule is near its cost limit',
  severity: 'caution',
  explanation:
    'The API server refuses a CRD if it estimates one rule at more than 10,000,000, or the rules of one schema at more than 100,000,000. The estimate grows with `maxItems`, `maxProperties` and `maxLength`, and differs between Kubernetes versions.',
  remedy: 'Lower the bounds of the lists, maps and strings that the rule reads or lies in, before it grows.',
  reference: crdDocs('resource-use-by-validation-functions'),
  examples: [],
  affects: 'cluster',
  install: (context) => newRefusals(context)?.schemas.flatMap((schema) => nearCosts(context.next, schema)),
};

export const sizeNearLimit: Rule = {
  id: 'size-near-limit',
  title: 'The CRD is near a size limit',
  severity: 'caution',
  explanation:
    'Client-side `kubectl apply` fails on a CRD of more than 262,144 bytes as JSON, and etcd by default refuses one of more than 1.5 MiB.',
  remedy:
    'Shorten the descriptions, as with `crd:maxDescLen` in controller-gen, or drop versions that are no longer served.',
  reference: 'https://kubernetes.io/docs/reference/using-api/server-side-apply/',
  examples: [],
  affects: 'cluster',
  install: (context) => nearSizes(context.next, newRefusals(context)?.schemas ?? []),
};
