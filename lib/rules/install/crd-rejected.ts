import { bundleFaults } from '../../admission/install/conversion';
import { type Fault, serverField, serverMessage } from '../../admission/install/fault';
import { floorOf } from '../../admission/install/floors';
import { valueAt } from '../../admission/install/older';
import { ownerOf, type Refusals, refusalsOf } from '../../admission/install/refusals';
import { validateCrd } from '../../admission/install/validate';
import { minorOf } from '../../admission/kubernetes';
import { code, codeValue, shorten } from '../../base/prose';
import { toDefinition } from '../../crd/definition';
import { fieldExample, INTEGER, object, STRING, specExample } from '../example';
import { crdDocs, type InstallContext, type Rule, type Ruling } from '../rule';
import { costRemedy, followsFromRules, overrunOf, timesText } from './cost-advice';
import { brought, placedAt } from './faults';

function costRuling(
  found: Fault,
  refusals: Refusals,
  { next }: InstallContext,
): Pick<Ruling, 'change' | 'remedy' | 'overrun'> {
  const overrun = overrunOf(refusals, found);
  const text = valueAt(next.manifest, found.at);
  const times = timesText(overrun.factor);
  const floor = floorOf(toDefinition(next.manifest));
  return {
    change:
      typeof text === 'string'
        ? `has a rule whose estimated cost is ${times} the API server's limit: ${codeValue(text)}`
        : `has rules whose estimated costs add up to ${times} the API server's limit`,
    remedy: costRemedy(overrun) + (floor > refusals.minor ? ` Or use Kubernetes 1.${floor} or later.` : ''),
    overrun,
  };
}

function plainRuling({ at, detail, remedy }: Fault, { next }: InstallContext): Pick<Ruling, 'change' | 'remedy'> {
  const { version, depths } = ownerOf(next.manifest, at);
  const key = serverField(at.slice(depths?.node ?? (version === undefined ? 0 : 3)));
  const reason = code(shorten(detail.replace('Invalid value: …: ', ''), 300));
  return { change: `is refused by the API server${key && ` for its ${code(key)}`}: ${reason}`, remedy };
}

function consequenceOf({ old, next, kubernetes }: InstallContext, minor: number): string {
  const where = kubernetes || next.manifest.apiVersion !== 'apiextensions.k8s.io/v1' ? ` on Kubernetes 1.${minor}` : '';
  // The server lets an update repeat some faults of the CRD that it replaces.
  const updates =
    old?.name === next.name && validateCrd(next.manifest, { kubernetes, previous: old.manifest }).faults.length === 0;
  return updates
    ? `A new install fails${where}, though an update of the old CRD goes through.`
    : `The CRD cannot be installed${where}.`;
}

function rulings(context: InstallContext): Ruling[] {
  const { old, next, kubernetes } = context;
  const faults = brought(context, (found) => found.faults.filter((one) => !followsFromRules(found, one)));
  const onUpdate = old && !next.unsettled ? bundleFaults(next.manifest, old.manifest, minorOf(kubernetes)) : [];
  if (faults.length + onUpdate.length === 0) return [];
  const refusals = refusalsOf(next, kubernetes);
  const consequence = consequenceOf(context, refusals.minor);
  return [...faults, ...onUpdate].map((found) => ({
    ...placedAt(next, found.at),
    ...(found.stage === 'cost' ? costRuling(found, refusals, context) : plainRuling(found, context)),
    consequence: found.stage === 'update' ? 'An update of the old CRD fails.' : consequence,
    error:
      found.stage === 'decoding'
        ? serverMessage(found)
        : `The CustomResourceDefinition ${JSON.stringify(next.name)} is invalid: ${serverMessage(found)}`,
  }));
}

const words = { type: 'array', items: STRING };

export const crdRejected: Rule = {
  id: 'crd-rejected',
  title: 'The API server refuses the CRD',
  severity: 'breaking',
  explanation:
    'The API server validates a CRD before it stores it: its names, versions, columns and conversion, that each schema is structural, that each default fits, and that each CEL rule compiles and has an estimated cost within the limit. One fault refuses the whole CRD. It is reported for the release that brings it.',
  remedy: 'Correct the CRD. Until a release does, stay on the old one.',
  reference: crdDocs('specifying-a-structural-schema'),
  examples: [
    specExample('breaking', 'A new field has no type', object({}), object({ size: { minimum: 0 } })),
    specExample(
      'breaking',
      'A rule is over its cost budget',
      object({}),
      object({ tags: { ...words, 'x-kubernetes-validations': [{ rule: "self.all(tag, tag.matches('^[a-z]+$'))" }] } }),
    ),
    fieldExample(
      'breaking',
      'A default is below the minimum',
      ['size', { ...INTEGER, minimum: 1 }],
      {},
      { default: 0 },
    ),
  ],
  affects: 'cluster',
  install: rulings,
};
