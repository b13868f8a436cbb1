import type { Kubernetes } from '../admission/kubernetes';
import type { JsonObject } from '../base/json';
import type { SnapshotDefinition } from '../crd/snapshot';
import { Target } from './target';

export interface CandidateRelease {
  tag: string;
  /** At least those that the objects belong to. */
  definitionsOf(objects: readonly JsonObject[]): Promise<SnapshotDefinition[]>;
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
    const firstRefused = async (tried: readonly JsonObject[]): Promise<JsonObject | undefined> => {
      const target = new Target({ definitions: await release.definitionsOf(tried) }, kubernetes);
      return tried.find((object) => target.judge(object).verdict !== 'ok');
    };
    if (await firstRefused(refused)) continue;
    const failing = await firstRefused(objects);
    if (!failing) return release.tag;
    refused.unshift(failing);
  }
  return null;
}
