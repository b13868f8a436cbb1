import type { Crds } from './backup';
import { SERVER_SIDE_APPLY } from './install';
import { exported, forEach } from './shell';
import type { Instructions } from './types';

export const keepFromHelm = ({ crds }: Crds): Instructions => ({
  title: 'Keep Helm from deleting the CRDs.',
  steps: [
    {
      title: 'Annotate the live CRDs.',
      commands: forEach(crds, ({ crd }) => [`kubectl annotate --overwrite crd ${crd} helm.sh/resource-policy=keep`]),
    },
  ],
});

const OWNER = `meta.helm.sh/release-name=${exported('RELEASE')} meta.helm.sh/release-namespace=${exported('RELEASE_NAMESPACE')}`;

export const adoptIntoHelm = ({ crds }: Crds): Instructions => ({
  title: 'Hand the CRDs to the Helm release that now renders them.',
  steps: [
    {
      title: 'Mark the live CRDs as belonging to the release.',
      detail:
        'Export `RELEASE` and `RELEASE_NAMESPACE` as its name and namespace. If Helm 4 then reports a conflict with another field manager, upgrade with `--force-conflicts`.',
      commands: forEach(crds, ({ crd }) => [
        `kubectl annotate --overwrite crd ${crd} ${OWNER}`,
        `kubectl label --overwrite crd ${crd} app.kubernetes.io/managed-by=Helm`,
      ]),
    },
  ],
});

/** Each entry of `subcharts` leads from the chart to one that has a `crds/`. The empty one is the chart itself. */
export function applyChartCrds({ subcharts }: Crds & { subcharts: string[][] }): Instructions {
  const folders = subcharts.map((names) => `"$dir"/*/${names.map((name) => `charts/${name}/`).join('')}crds`);
  return {
    title: "Apply the chart's `crds/`, which Helm never upgrades.",
    steps: [
      {
        title: 'Fetch the new chart, and apply its CRDs.',
        detail: 'Export `CHART` as you give it to `helm upgrade`, and `CHART_VERSION` as its new version.',
        // Helm 3's `show crds` joins files without a separator, and every Helm's includes subcharts that are off.
        commands: [
          [
            'dir=$(mktemp -d)',
            `helm pull ${exported('CHART')} --version ${exported('CHART_VERSION')} --untar --untardir "$dir"`,
            `${SERVER_SIDE_APPLY} ${folders.join(' -f ')} -R`,
          ].join('; '),
        ],
      },
    ],
  };
}
