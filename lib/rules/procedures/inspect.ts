import { code } from '../../base/prose';
import type { Crds } from './backup';
import { crdField, exported, forEach, insist, type Resource } from './shell';
import type { Instructions, Step } from './types';

const only = (step: Step): Instructions => ({ title: step.title, steps: [step] });

export const checkNotStored = ({ crds, version }: Crds & { version: string }): Instructions =>
  only({
    title: `Check that \`status.storedVersions\` does not list ${code(version)}.`,
    commands: forEach(crds, ({ crd }) => [
      `stored=$(${crdField(crd, '{.status.storedVersions}')})`,
      insist(`[[ $stored != *'"${version}"'* ]]`, `${crd} still lists ${version}: crdlog plan gives the steps`),
    ]),
  });

/** The server calls the webhook only for an object that it reads in another version than it is stored in. */
export const readEveryVersion = ({ crd, at }: Resource): string[] => [
  `versions=$(${crdField(crd, '{.spec.versions[?(@.served==true)].name}')})`,
  `for v in $versions; do kubectl get ${at('$v')} -A -o name > /dev/null; done`,
];

export const checkConversion = ({ crds }: Crds): Instructions =>
  only({
    title: 'Check that the objects can be read in every version.',
    detail: 'Run this once the new release is installed.',
    commands: forEach(crds, readEveryVersion),
  });

export const checkStatusRights = ({ crds }: Crds): Instructions =>
  only({
    title: 'Check that the controller may write the status.',
    detail: 'Export `CONTROLLER` as its user, such as `system:serviceaccount:NAMESPACE:NAME`.',
    commands: forEach(crds, ({ crd }) => [
      `kubectl auth can-i update ${crd} --subresource=status -A --as=${exported('CONTROLLER')}`,
    ]),
  });

export const checkKubernetes = ({ minor }: Crds & { minor: number }): Instructions =>
  only({
    title: `Check that the cluster runs Kubernetes 1.${minor} or later.`,
    commands: [
      [
        `minor=$(kubectl get --raw /version | sed -n 's/.*"minor": *"\\([0-9]*\\).*/\\1/p')`,
        insist(`[ "$minor" -ge ${minor} ]`, 'The cluster runs Kubernetes 1.$minor'),
      ].join('; '),
    ],
  });
