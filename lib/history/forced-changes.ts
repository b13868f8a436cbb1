import type { Json } from '../base/json';
import { installedDefinition, type Snapshot } from '../crd/snapshot';
import { kindsAround } from '../diff/successors/surroundings';
import type { KnownChange } from '../migrate/types';
import { migrationsOf } from '../report/migrations';
import { pairDefinitions } from '../report/pairs';

/** What manifests of these kinds meet on the way off the API versions that `next` no longer serves. */
export function forcedChanges(old: Snapshot, next: Snapshot, kinds: ReadonlySet<Json | undefined>): KnownChange[] {
  const around = kindsAround(old.definitions, next.definitions);
  return pairDefinitions(old, next, [])
    .shared.map(([before, after]) => [installedDefinition(before), installedDefinition(after)] as const)
    .filter(([{ kind, claim }]) => kinds.has(kind) || (claim && kinds.has(claim.kind)))
    .flatMap(([before, after]) => migrationsOf(before, after, { kinds: around }))
    .flatMap(({ forced, findings }) => (forced ? findings : []));
}
