import { backupFolder, backupStep, type Crds } from './backup';
import { exported, forEach } from './shell';
import type { Instructions, Step } from './types';

/** It takes over fields that client-side apply, Helm or an earlier patch own. */
export const SERVER_SIDE_APPLY = 'kubectl apply --server-side --force-conflicts -f';

const NEW_CRDS = exported('NEW_CRDS');
const NAME_THEM = 'Export `NEW_CRDS` as the file or folder that holds the new CRDs and nothing else.';

const applyStep: Step = {
  title: 'Apply the new CRDs server-side.',
  detail: NAME_THEM,
  commands: [`${SERVER_SIDE_APPLY} ${NEW_CRDS}`],
};

export const applyServerSide = (_: Crds): Instructions => ({
  title: 'Apply the CRDs server-side.',
  steps: [applyStep],
});

/** An apply that does not mention `preserveUnknownFields` leaves a live `true` as it is. */
export const PRUNING_PATCH = `kubectl patch --local --type=merge -p '{"spec":{"preserveUnknownFields":false}}' -o json -f`;

export const startPruning = ({ crds, version }: Crds & { version: string }): Instructions => ({
  title: 'Start pruning without losing fields.',
  steps: [
    backupStep(crds),
    {
      title: 'Stop if the new schema would drop a value.',
      detail: NAME_THEM,
      commands: forEach(crds, ({ crd }) => {
        const file = `${backupFolder(crd)}/${version}.yaml`;
        return [`grep -qx 'items: \\[\\]' ${file} || crdlog check --crds ${NEW_CRDS} ${file}`];
      }),
    },
    {
      title: 'Patch `preserveUnknownFields` to false first, then apply the new CRDs.',
      detail:
        'The patch goes into the new CRDs: on the live one, `preserveUnknownFields: false` would prune by the old schema.',
      commands: [`${PRUNING_PATCH} ${NEW_CRDS} | ${SERVER_SIDE_APPLY} -`],
    },
  ],
});

export const retypeField = ({ crds }: Crds): Instructions => ({
  title: 'Change the CRD first, then the objects.',
  steps: [
    backupStep(crds),
    {
      ...applyStep,
      detail: `OLM blocks the upgrade while an object fails the new schema, so do this before you approve it. ${NAME_THEM}`,
    },
    {
      title: 'Apply the rewritten manifests client-side.',
      detail:
        'Export `MANIFESTS` as their file or folder. Server-side apply fails on an object until its stored value has the new type.',
      // The API server goes on validating by the old schema for a moment.
      commands: ['sleep 5', `kubectl apply -f ${exported('MANIFESTS')}`],
    },
  ],
});
