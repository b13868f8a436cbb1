import type { Kubernetes } from '../admission/kubernetes';
import type { JsonObject } from '../base/json';
import type { SnapshotDefinition } from '../crd/snapshot';
import { Target } from './target';

export interface CandidateRelease {
  tag: string;
  /** At least those that the objects belong to. */
  definitions(): Promise<SnapshotDefinition[]>;
}

/** The highest of `releases`, which come lowest first, under which every object is ok. A break may be undone later. */
export async function highestRelease(
  releases: readonly CandidateRelease[],
  objects: readonly JsonObject[],
  kubernetes?: Kubernetes,
): Promise<string | null> {
  // What one release refuses, its neighbour usually refuses too.
  const refused: JsonObject[] = [];
  for (const release of releases.toReversed()) {
    const target = new Target({ definitions: await release.definitions() }, kubernetes);
    const fails = (object: JsonObject): boolean => target.judge(object).verdict !== 'ok';
    if (refused.some(fails)) continue;
    const failing = objects.find(fails);
    if (!failing) return release.tag;
    refused.unshift(failing);
  }
  return null;
}
