import { code } from '../../base/prose';
import type { Definition } from '../../crd/definition';
import type { ChartCopy } from '../../crd/snapshot';
import { widget } from '../example';
import { procedure } from '../procedures/registry';
import type { RemovalContext, Rule, Ruling } from '../rule';

function departures(old: Definition, { oldChartCopies, nextChartCopies }: RemovalContext): Ruling[] {
  const charts = new Set(
    oldChartCopies.filter(({ inTemplates, keepPolicy }) => inTemplates && !keepPolicy).map(({ chart }) => chart),
  );
  // A chart that only changed its name still has the file.
  const isOfChart = (copy: ChartCopy, chart: string): boolean =>
    copy.chart === chart ||
    (!oldChartCopies.some((old) => old.chart === copy.chart) &&
      oldChartCopies.some((old) => old.chart === chart && old.file === copy.file));
  return [...charts]
    .filter((chart) => !nextChartCopies.some((copy) => copy.inTemplates && isOfChart(copy, chart)))
    .map(
      (chart): Ruling => ({
        detail: chart,
        change: `is no longer among the templates of the chart ${code(chart)}, and had no keep policy`,
        consequence: '`helm upgrade` deletes it and all its objects.',
        procedures: [procedure('keep-from-helm', { crds: [old.name] })],
      }),
    );
}

export const leftHelmTemplates: Rule = {
  id: 'left-helm-templates',
  title: "CRD left a chart's templates",
  severity: 'breaking',
  explanation:
    'Helm deletes what the last revision rendered and the new one does not, also when the file only moved to `crds/` or to another chart. Deleting a CRD deletes all its objects. The annotation `helm.sh/resource-policy: keep` on the live CRD prevents it.',
  remedy: 'Before `helm upgrade`, annotate the CRD so that Helm keeps it.',
  reference: 'https://helm.sh/docs/howto/charts_tips_and_tricks/#tell-helm-not-to-uninstall-a-resource',
  examples: [
    {
      title: 'A CRD moves from `templates/` to `crds/`',
      severity: 'breaking',
      old: [widget()],
      next: [widget()],
      oldChartCopies: [
        {
          name: 'widgets.example.com',
          chart: 'widgets',
          file: 'chart/templates/widgets.yaml',
          inTemplates: true,
          keepPolicy: false,
        },
      ],
    },
  ],
  affects: 'cluster',
  definition: (context) => departures(context.old, context),
  removed: departures,
};
