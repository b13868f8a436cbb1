import { FEATURES, type Lack } from '../../admission/features';
import { floorOf, type Requirement, requirementsOf } from '../../admission/install/floors';
import { minorOf } from '../../admission/kubernetes';
import { listOf } from '../../base/prose';
import { toDefinition } from '../../crd/definition';
import { fieldExample, legacyWidget, STRING, widget } from '../example';
import { procedure } from '../procedures/registry';
import type { InstallContext, Rule, Ruling } from '../rule';

const withRule = (rule: string): { 'x-kubernetes-validations': { rule: string }[] } => ({
  'x-kubernetes-validations': [{ rule }],
});

/** What an older cluster does with a feature that it lacks. */
const SYMPTOMS: Record<Lack, { consequence: string; error: string }> = {
  unserved: {
    consequence: 'Older clusters refuse it.',
    error: 'no matches for kind "CustomResourceDefinition" in version "apiextensions.k8s.io/v1"',
  },
  ignored: {
    consequence: 'Older clusters refuse it or leave that part out.',
    error: 'strict decoding error: unknown field "spec.versions[0].…"',
  },
  uncompiled: {
    consequence: 'Older clusters refuse it.',
    error: 'x-kubernetes-validations[0].rule: Invalid value: …: compilation failed: ERROR: …',
  },
  'over-budget': {
    consequence: 'Older clusters refuse it.',
    error: 'x-kubernetes-validations[0].rule: Forbidden: estimated rule cost exceeds budget by factor of …',
  },
};

const labelsOf = (requirements: Requirement[]): string =>
  listOf(
    requirements.map(({ feature }) => (feature === 'cost' ? 'the cost of its CEL rules' : FEATURES[feature].label)),
  );

const upgradeTo = (minor: number, crd: string): Pick<Ruling, 'remedy' | 'procedures'> => ({
  remedy: `Upgrade the cluster to 1.${minor} or later first.`,
  procedures: [procedure('check-kubernetes', { crds: [crd], minor })],
});

/** The floor has risen above that of the old definition, or for a new one above those of all the others. */
function rise({ old, next, others = [] }: InstallContext): Ruling | undefined {
  const earlier = old ? [old] : others;
  if (earlier.length === 0 || old?.manifest === next.manifest) return undefined;
  const definition = toDefinition(next.manifest);
  const floor = floorOf(definition);
  const highest = requirementsOf(definition).filter(({ since }) => since === floor);
  const worst = highest.find(({ lack }) => lack !== 'ignored') ?? highest[0];
  if (!worst || earlier.some(({ manifest }) => floor <= floorOf(toDefinition(manifest)))) return undefined;
  return {
    change: `now needs Kubernetes 1.${floor} or later, for ${labelsOf(highest)}`,
    ...upgradeTo(floor, next.name),
    ...SYMPTOMS[worst.lack],
  };
}

/** What the named version leaves out. What it refuses is for `crd-rejected` to tell. */
function ignoredBy(minor: number, { old, next }: InstallContext): Ruling | undefined {
  const known = new Set(old && requirementsOf(toDefinition(old.manifest)).map(({ feature }) => feature));
  const ignored = requirementsOf(toDefinition(next.manifest)).filter(
    ({ feature, since, lack }) => lack === 'ignored' && since > minor && !known.has(feature),
  );
  const floor = ignored.at(-1)?.since;
  if (!floor) return undefined;
  return {
    change: `needs Kubernetes 1.${floor} or later, for ${labelsOf(ignored)}`,
    consequence: `Kubernetes 1.${minor} leaves that part out, and \`kubectl apply\` may refuse the CRD for it.`,
    ...upgradeTo(floor, next.name),
  };
}

export const needsNewerKubernetes: Rule = {
  id: 'needs-newer-kubernetes',
  title: 'Needs a newer Kubernetes',
  severity: 'caution',
  explanation:
    'With default feature gates, `apiextensions.k8s.io/v1` needs Kubernetes 1.16, CEL rules 1.25, `messageExpression` 1.27, `reason` and `fieldPath` 1.28, `optionalOldSelf` 1.30 and `selectableFields` 1.31. Each CEL library can be used in new rules from the release after the one that introduced it, and older servers estimate some rules at more than their cost limit.',
  remedy: 'Upgrade the cluster first.',
  reference: 'https://kubernetes.io/docs/reference/using-api/cel/',
  examples: [
    {
      title: 'A new CRD is the first in v1',
      severity: 'caution',
      old: [legacyWidget()],
      next: [legacyWidget(), widget(undefined, { names: { kind: 'Gadget', plural: 'gadgets' } })],
    },
    { title: 'From v1beta1 to v1', severity: 'caution', old: [legacyWidget()], next: [widget()] },
    fieldExample(
      'caution',
      'A rule calls `isIP`',
      ['address', { ...STRING, maxLength: 45 }],
      withRule("self == ''"),
      withRule("self == '' || isIP(self)"),
    ),
  ],
  affects: 'cluster',
  install: (context) => (context.kubernetes ? ignoredBy(minorOf(context.kubernetes), context) : rise(context)),
};
