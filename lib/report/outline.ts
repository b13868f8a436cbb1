import { floorOf } from '../admission/install/floors';
import { LAST_V1BETA1_MINOR, minorOf } from '../admission/kubernetes';
import { applySize } from '../crd/apply-size';
import { toDefinition } from '../crd/definition';
import type { SnapshotDefinition } from '../crd/snapshot';
import type { DefinitionOutline, KubernetesRange } from './types';

export { APPLY_LIMIT } from '../crd/apply-size';

export function outlineOf({ name, file, manifest }: SnapshotDefinition): DefinitionOutline {
  const definition = toDefinition(manifest);
  const floor = floorOf(definition);
  return {
    name,
    kind: definition.kind,
    ...(definition.claim && { claimKind: definition.claim.kind }),
    group: definition.group,
    file,
    versions: definition.versions.map(({ name, served, storage, deprecated }) => ({
      name,
      served,
      storage,
      deprecated,
    })),
    applySize: applySize(definition),
    kubernetes: {
      lowest: floor ? `1.${floor}` : null,
      highest: definition.format === 'crd-v1beta1' ? `1.${LAST_V1BETA1_MINOR}` : null,
    },
  };
}

/** The cluster versions that can install all of a release's definitions. */
export function kubernetesRange(definitions: readonly Pick<DefinitionOutline, 'kubernetes'>[]): KubernetesRange {
  const sorted = (end: keyof KubernetesRange): string[] =>
    definitions.flatMap(({ kubernetes }) => kubernetes[end] ?? []).sort((a, b) => minorOf(a) - minorOf(b));
  return { lowest: sorted('lowest').at(-1) ?? null, highest: sorted('highest')[0] ?? null };
}
