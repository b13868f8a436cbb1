import type { ChartCopy, ChartOutline } from '../../crd/chart';
import { widget } from '../example';
import type { Severity } from '../finding';
import type { ExampleCharts, RuleExample } from '../rule';

type Side = [copy: Partial<ChartCopy>, chart?: Partial<ChartOutline>];

export const IN_TEMPLATES: Partial<ChartCopy> = {};
export const IN_CRDS: Partial<ChartCopy> = { file: 'crds/widgets.yaml', inTemplates: false, unowned: 'crds' };

const chartsOf = ([copy, chart]: Side): ExampleCharts => ({
  charts: [{ name: 'widgets', folder: '.', ...chart }],
  chartCopies: [
    {
      name: 'widgets.example.com',
      chart: 'widgets',
      folder: '.',
      file: 'templates/widgets.yaml',
      inTemplates: true,
      keepPolicy: false,
      ...copy,
    },
  ],
});

/** An edit to the chart around a CRD that stays as it is. */
export const chartExample = (severity: Severity, title: string, old: Side, next: Side): RuleExample => ({
  title,
  severity,
  old: [widget()],
  next: [widget()],
  charts: { old: chartsOf(old), next: chartsOf(next) },
});
