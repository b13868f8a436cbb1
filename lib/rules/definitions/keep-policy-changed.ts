import { widget } from '../example';
import type { Rule } from '../rule';

const KEPT = {
  ...widget(),
  metadata: { name: 'widgets.example.com', annotations: { 'helm.sh/resource-policy': 'keep' } },
};

export const keepPolicyChanged: Rule = {
  id: 'keep-policy-changed',
  title: "Helm's keep policy changed",
  severity: 'caution',
  explanation:
    'Without the annotation `helm.sh/resource-policy: keep`, uninstalling the chart that renders a CRD deletes it and all its objects.',
  remedy: 'Annotate the CRD yourself before you uninstall or replace the chart.',
  reference: 'https://helm.sh/docs/howto/charts_tips_and_tricks/#tell-helm-not-to-uninstall-a-resource',
  examples: [
    { title: 'The policy goes', severity: 'caution', old: [KEPT], next: [widget()] },
    { title: 'The policy arrives', severity: 'safe', old: [widget()], next: [KEPT] },
  ],
  affects: 'cluster',
  definition({ old, next, nextChartCopies }) {
    if (old.keepPolicy === next.keepPolicy) return undefined;
    if (next.keepPolicy) return { severity: 'safe', change: "now has Helm's keep policy" };
    if (nextChartCopies.some(({ keepPolicy }) => keepPolicy)) return undefined;
    return {
      change: "no longer has Helm's keep policy",
      consequence: '`helm uninstall` deletes it and all its objects.',
    };
  },
};
