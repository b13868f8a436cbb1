import { refusalsOf } from '../admission/install/refusals';
import { type Kubernetes, ratchets } from '../admission/kubernetes';
import { code, listOf } from '../base/prose';
import { definitionFormat } from '../crd/definition';
import type { SnapshotDefinition } from '../crd/snapshot';
import type { Finding } from '../rules/finding';
import type { Harm } from '../rules/harm';

/** The harms in which the new schema does not refuse a value that is stored. */
const SPARES_STORED: ReadonlySet<Harm | undefined> = new Set(['field-gone', 'keys-dropped', 'updates-refused']);

function ratchetingNotice(kubernetes: Kubernetes): string {
  return ratchets(kubernetes)
    ? `Kubernetes ${kubernetes} ratchets validation: a stored value that the new schema refuses stays, and blocks no update that leaves it unchanged.`
    : `Kubernetes ${kubernetes} does not ratchet validation: a stored object with a value that the new schema refuses cannot be updated, not even to remove a finalizer, until that value is corrected.`;
}

/** What someone who named their version must know besides the findings, which tell only what the new side brings. */
export function kubernetesNotices(
  kubernetes: Kubernetes,
  shared: readonly [SnapshotDefinition, SnapshotDefinition][],
  findings: readonly Finding[],
): string[] {
  const isRefused = (side: SnapshotDefinition): boolean =>
    definitionFormat(side.manifest) !== 'xrd' && refusalsOf(side, kubernetes).faults.length > 0;
  const standing = shared.filter(([old, next]) => isRefused(next) && isRefused(old)).map(([, { name }]) => code(name));
  const tightens = findings.some(
    ({ severity, affects, path, harm }) =>
      severity === 'breaking' && affects === 'manifests' && path !== null && !SPARES_STORED.has(harm),
  );
  return [
    ...(standing.length
      ? [
          `Kubernetes ${kubernetes} refuses ${listOf(standing)} on both sides. ${code(`crdlog lint --kubernetes ${kubernetes}`)} says why.`,
        ]
      : []),
    ...(tightens ? [ratchetingNotice(kubernetes)] : []),
  ];
}
