import type { Crds } from './backup';
import { readEveryVersion } from './inspect';
import { PRUNING_PATCH } from './install';
import { crdField, established, forEach, insist, shellWord } from './shell';
import { giveBack, SETTLE } from './storage';
import type { Instructions } from './types';

export type ReleaseInput = Crds & {
  /** The arguments with which `crdlog show` finds the release. They are the only input that is quoted. */
  words: string[];
  /** A live CRD still has `preserveUnknownFields: true`. */
  startsPruning: boolean;
  /** The CRDs whose conversion webhook the release drops. */
  unhooked: string[];
};

const NO_WEBHOOK = '{"spec":{"conversion":{"strategy":"None","webhook":null}}}';

/** Under a field manager of its own, the apply leaves alone what others added, such as a webhook's certificate. */
export function installRelease({ crds, words, startsPruning, unhooked }: ReleaseInput): Instructions {
  const pipeline = [
    `crdlog show --format=kubectl ${words.map(shellWord).join(' ')}`,
    ...(startsPruning ? [`${PRUNING_PATCH} -`] : []),
    'kubectl apply --server-side --force-conflicts --field-manager=crdlog -f -',
  ];
  const commands = [
    pipeline.join(' | '),
    SETTLE,
    ...forEach(crds, (resource) => [established(resource.crd), ...giveBack(resource)]),
    ...forEach(unhooked, (resource) => [
      `kubectl patch crd ${resource.crd} --field-manager=crdlog --type=merge -p '${NO_WEBHOOK}'`,
      ...giveBack(resource),
    ]),
  ];
  return {
    title: "Install the release's CRDs.",
    steps: [{ title: 'Apply the CRDs, and leave no owner that a later apply would conflict with.', commands }],
  };
}

export const verifyRelease = ({ crds, versions }: Crds & { versions: string[] }): Instructions => ({
  title: 'Verify the upgrade.',
  steps: [
    {
      title: 'Check the API versions, and read the objects in each.',
      commands: forEach(crds, (resource) => [
        insist(
          `[ "$(${crdField(resource.crd, '{.spec.versions[*].name}')})" = '${versions.join(' ')}' ]`,
          `${resource.crd} should have the versions ${versions.join(' ')}`,
        ),
        ...readEveryVersion(resource),
      ]),
    },
  ],
});
