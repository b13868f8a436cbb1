import { crdField, forEach, type Resource } from './shell';
import type { Instructions, Step } from './types';

export type Crds = { crds: string[] };

/** A link to the latest complete backup. Earlier ones stay beside it, so that a second run overwrites nothing. */
export const backupFolder = (crd: string): string => `crdlog-backup/${crd}`;

/** Every served version is saved, since each may have fields that the others lack. */
const backupOf = ({ crd, at }: Resource): string[] => [
  'mkdir -p crdlog-backup',
  `dir=$(mktemp -d ${backupFolder(crd)}.XXXXXX)`,
  `kubectl get crd ${crd} -o yaml > $dir/crd.yaml`,
  `versions=$(${crdField(crd, '{.spec.versions[?(@.served==true)].name}')})`,
  `for v in $versions; do kubectl get ${at('$v')} -A -o yaml > $dir/$v.yaml; done`,
  `ln -sfn \${dir#*/} ${backupFolder(crd)}`,
];

export const backupStep = (crds: readonly string[]): Step => ({
  title: 'Back up the objects to `crdlog-backup/`.',
  commands: forEach(crds, backupOf),
});

export const backUp = ({ crds }: Crds): Instructions => ({ title: 'Back up the objects.', steps: [backupStep(crds)] });
