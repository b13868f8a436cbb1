import type { Definition } from '../../crd/definition';
import { isTemplatePath } from '../../crd/read';
import type { Snapshot } from '../../crd/snapshot';
import { widget } from '../example';
import { chartCopiesOf } from '../helm/upgrades';
import type { Rule } from '../rule';

const KEPT = {
  ...widget(),
  metadata: { name: 'widgets.example.com', annotations: { 'helm.sh/resource-policy': 'keep' } },
};

/** What a chart renders counts before what the chosen file says. Undefined where no rendering tells. */
function isKept({ name, keepPolicy }: Definition, snapshot: Snapshot): boolean | undefined {
  const copies = chartCopiesOf(snapshot, name);
  // Some projects write Chart.yaml only when they package, so their templates cannot be rendered.
  const mayBeInTemplate = snapshot.skipped.some(({ file, spare }) => spare && isTemplatePath(file));
  if (copies.length === 0) return keepPolicy || (mayBeInTemplate ? undefined : false);
  const owned = copies.filter(({ inTemplates }) => inTemplates);
  return owned.length > 0 ? owned.every((copy) => copy.keepPolicy) : undefined;
}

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
  definition({ old, next, snapshots }) {
    const [had, has] = [isKept(old, snapshots.old), isKept(next, snapshots.next)];
    if (had === has || had === undefined || has === undefined) return undefined;
    if (has) return { severity: 'safe', change: "now has Helm's keep policy" };
    return {
      change: "no longer has Helm's keep policy",
      consequence: '`helm uninstall` deletes it and all its objects.',
    };
  },
};
