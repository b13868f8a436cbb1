import { groupBy } from '../base/group';
import { code, counted } from '../base/prose';
import type { Snapshot } from '../crd/snapshot';
import type { Finding } from '../rules/finding';
import { chartUpgrades, upgradedCopy } from '../rules/helm/upgrades';
import { procedure } from '../rules/procedures/registry';
import { standalone } from '../rules/procedures/script';
import type { SkippedCrds } from './types';

/** The changed definitions that `helm upgrade` leaves as they are, by chart. */
export function skippedCrds(findings: readonly Finding[], old: Snapshot, next: Snapshot): SkippedCrds[] {
  if (!next.chartCopies.some(({ unowned }) => unowned === 'crds')) return [];
  const edits = findings.filter(({ severity }) => severity !== 'docs');
  const names = new Set(edits.map(({ rule, crd, movedTo }) => (rule === 'crd-renamed' && movedTo) || crd));
  const copies = [...names].flatMap((name) =>
    chartUpgrades(name, { old, next }).flatMap((upgrade) =>
      upgrade.old && !upgradedCopy(upgrade.next)
        ? (upgrade.next?.copies.filter(({ unowned }) => unowned === 'crds') ?? [])
        : [],
    ),
  );
  return [...groupBy(copies, ({ chart }) => chart)].map(([chart, own]) => {
    const crds = [...new Set(own.map(({ name }) => name))].sort();
    const subcharts = [...new Map(own.map(({ subcharts: names = [] }) => [names.join('/'), names])).values()];
    return { chart, crds, procedure: procedure('apply-chart-crds', { crds, subcharts }) };
  });
}

export function skippedCrdsNotice({ chart, crds, procedure: apply }: SkippedCrds): string {
  const fact = `Helm never upgrades \`crds/\`, where the chart ${code(chart)} keeps ${counted(crds.length, 'changed definition')}. Apply that folder before \`helm upgrade\`.`;
  const [step] = apply?.steps ?? [];
  return step ? `${fact} ${step.detail} Then run ${step.commands.map(standalone).map(code).join(' and ')}.` : fact;
}
