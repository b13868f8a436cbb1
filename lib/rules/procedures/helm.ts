import type { Crds } from './backup';
import { forEach } from './shell';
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
