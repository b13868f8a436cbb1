import { code } from '../../base/prose';
import { legacyWidget, widget } from '../example';
import type { Rule } from '../rule';

export const crdFormatChanged: Rule = {
  id: 'crd-format-changed',
  title: 'CRD format changed',
  severity: 'safe',
  explanation:
    'The `apiVersion` of the definition itself changes no manifest. What comes with it, such as pruning or the cluster versions that can install it, is reported by other rules.',
  remedy:
    'Check that your cluster supports the new format. Kubernetes 1.22 and later do not serve `apiextensions.k8s.io/v1beta1`.',
  reference: 'https://kubernetes.io/docs/reference/using-api/deprecation-guide/#customresourcedefinition-v122',
  examples: [
    { title: 'From v1beta1 to v1', severity: 'safe', old: [legacyWidget()], next: [widget()] },
    { title: 'Back to v1beta1', severity: 'caution', old: [widget()], next: [legacyWidget()] },
  ],
  affects: 'cluster',
  definition({ old, next }) {
    if (old.apiVersion === next.apiVersion) return undefined;
    const change = `was written as ${code(old.apiVersion)} and is now ${code(next.apiVersion)}`;
    if (next.format === 'crd-v1beta1')
      return { severity: 'caution', change, consequence: 'Kubernetes 1.22 and later cannot install it.' };
    if (old.format !== 'xrd' && next.format !== 'xrd') return { change };
    return {
      severity: 'caution',
      change,
      consequence: 'Crossplane may treat it differently.',
      remedy: 'Check that your version of Crossplane supports it.',
    };
  },
};
