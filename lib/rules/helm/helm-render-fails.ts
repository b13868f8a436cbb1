import { code } from '../../base/prose';
import type { Rule } from '../rule';
import { chartExample, IN_TEMPLATES } from './example';
import { describeLine, underValues, upgradesLedBy } from './upgrades';

export const helmRenderFails: Rule = {
  id: 'helm-render-fails',
  title: 'Chart no longer renders',
  severity: 'breaking',
  explanation:
    'A template can stop Helm with `fail` or `required`, or by reading under a value that is not there. Charts do so when a switch for their CRDs has been renamed. Helm then changes nothing in the cluster.',
  remedy: 'Read that line of the chart, and change your values as it asks.',
  reference: 'https://helm.sh/docs/howto/charts_tips_and_tricks/#using-the-required-function',
  examples: [
    chartExample(
      'breaking',
      'A template asks for a value that has no default',
      [IN_TEMPLATES],
      [IN_TEMPLATES, { failure: { file: 'templates/widgets.yaml', line: 1, action: 'if .Values.crds.enabled' } }],
    ),
  ],
  affects: 'cluster',
  definition: ({ old: { name }, snapshots }) =>
    upgradesLedBy(name, snapshots).flatMap(({ old, next: { chart } }) => {
      // Where the old chart fails too, or could not be read in full, people install it with values that we lack.
      if (!chart.failure || old.chart.failure || old.chart.unread || !snapshots.old.charts) return [];
      return {
        detail: chart.name,
        change: `comes with the chart ${code(chart.name)}, which no longer renders ${underValues(chart)}`,
        consequence: `\`helm upgrade\` stops at ${describeLine(chart.failure)}.`,
      };
    }),
};
