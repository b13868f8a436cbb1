import { code } from '../../base/prose';
import { type ChartOutline, RELEASE_LIMIT } from '../../crd/chart';
import type { Rule, Ruling } from '../rule';
import { chartExample, IN_TEMPLATES } from './example';
import { underValues, upgradesLedBy } from './upgrades';

/** Shares of the limit. The size is an estimate, so a release counts as over it only by a margin. */
const [NEAR, OVER] = [0.9, 1.03];

const shareOf = ({ storedBytes = 0 }: ChartOutline): number => storedBytes / RELEASE_LIMIT;

function growth(old: ChartOutline, next: ChartOutline): Ruling | undefined {
  const crosses = (mark: number): boolean => shareOf(old) < mark && shareOf(next) >= mark;
  if (![NEAR, 1, OVER].some(crosses)) return undefined;
  const share = `about ${Math.round(shareOf(next) * 100)}% of the 1 MiB that Helm's Secret can hold`;
  return {
    severity: crosses(OVER) ? 'breaking' : 'caution',
    detail: next.name,
    change: `comes with the chart ${code(next.name)}, whose release ${underValues(next)} now takes ${share}`,
    consequence: crosses(OVER)
      ? '`helm install` and `helm upgrade` fail.'
      : 'Once it is over, `helm install` and `helm upgrade` fail.',
    error: `is invalid: data: Too long: may not be more than ${RELEASE_LIMIT} bytes`,
  };
}

export const tooLargeForHelm: Rule = {
  id: 'too-large-for-helm',
  title: "Too large for Helm's release Secret",
  severity: 'breaking',
  explanation:
    "Helm stores each revision of a release, compressed, in one Secret of at most 1 MiB. It holds the rendered manifests and the chart's own files, so a CRD under `templates/` counts twice. The files of subcharts are left out.",
  remedy:
    "Install the CRDs apart from the release, and give them the keep policy before you switch them off. The chart's maintainers can move them into a subchart, whose files Helm does not store.",
  reference: 'https://helm.sh/docs/topics/advanced/#storage-backends',
  examples: [
    chartExample(
      'breaking',
      'A release outgrows the Secret',
      [IN_TEMPLATES],
      [IN_TEMPLATES, { storedBytes: 1_200_000 }],
    ),
    chartExample('caution', 'A release comes near the limit', [IN_TEMPLATES], [IN_TEMPLATES, { storedBytes: 990_000 }]),
  ],
  affects: 'cluster',
  definition: ({ old: { name }, snapshots }) =>
    upgradesLedBy(name, snapshots).flatMap(({ old, next }) => growth(old.chart, next.chart) ?? []),
};
