import { listOf } from '../../base/prose';
import type { Definition } from '../../crd/definition';
import { highestRequirements } from '../cluster-version';
import { fieldExample, legacyWidget, STRING, widget } from '../example';
import { procedure } from '../procedures/registry';
import type { Rule, Ruling } from '../rule';

const withRule = (rule: string): { 'x-kubernetes-validations': { rule: string }[] } => ({
  'x-kubernetes-validations': [{ rule }],
});

/** What an older cluster does with a feature that it lacks. */
function symptomOf(feature: string): { consequence: string; error?: string } {
  if (feature.includes('apiextensions'))
    return {
      consequence: 'Older clusters refuse it.',
      error: 'no matches for kind "CustomResourceDefinition" in version "apiextensions.k8s.io/v1"',
    };
  if (feature.startsWith('`') || feature.endsWith('validation rules'))
    return {
      consequence: 'Older clusters refuse it or leave that part out.',
      error: 'strict decoding error: unknown field "spec.versions[0].…"',
    };
  return {
    consequence: 'Older clusters refuse it.',
    error: 'x-kubernetes-validations[0].rule: Invalid value: …: compilation failed: ERROR: …',
  };
}

function rise(earlier: Definition[], next: Definition): Ruling | undefined {
  const requirements = highestRequirements(next);
  const [first] = requirements;
  if (!first || earlier.some((old) => first.minor <= (highestRequirements(old)[0]?.minor ?? 0))) return undefined;
  return {
    change: `now needs Kubernetes 1.${first.minor} or later, for ${listOf(requirements.map(({ feature }) => feature))}`,
    remedy: `Upgrade the cluster to 1.${first.minor} or later first.`,
    procedures: [procedure('check-kubernetes', { crds: [next.name], minor: first.minor })],
    ...symptomOf(first.feature),
  };
}

export const needsNewerKubernetes: Rule = {
  id: 'needs-newer-kubernetes',
  title: 'Needs a newer Kubernetes',
  severity: 'caution',
  explanation:
    'With default feature gates, `apiextensions.k8s.io/v1` needs Kubernetes 1.16, CEL rules 1.25, `optionalOldSelf` 1.30 and `selectableFields` 1.31. Each CEL library can be used in new rules from the release after the one that introduced it.',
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
  definition: ({ old, next }) => rise([old], next),
  added: (definition, earlier) => (earlier.length ? rise(earlier, definition) : undefined),
};
