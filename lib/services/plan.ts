import type { Progress } from '../history/job';
import { type PlanRequest, planUpgrade } from '../history/plan/plan';
import { rangeReport } from '../history/range';
import { findRelease } from '../history/tags';
import type { ReadOptions } from '../history/types';
import type { Plan } from '../migrate/plan/types';
import { readCluster } from '../sources/cluster/cluster';
import { openServices } from './context';
import { openRepository } from './histories';

export interface PlanOptions extends Omit<PlanRequest, 'from' | 'report'> {
  repo: string;
  /** Without it, the cluster is asked. */
  from?: string;
  globs?: Partial<ReadOptions>;
  onProgress?: (progress: Progress) => void;
}

/** Only the command line calls this: a server never reaches into a cluster. */
export async function plan({ repo, from, globs, onProgress, ...request }: PlanOptions): Promise<Plan> {
  const history = await openRepository(await openServices(), repo, globs, onProgress);
  const to = findRelease(history, request.to).tag;
  const groups = new Set(history.releases.flatMap(({ definitions }) => definitions.map(({ group }) => group)));
  return planUpgrade(history, {
    ...request,
    to,
    from: from ?? (await readCluster(groups, request.context)),
    report: (old, next, kubernetes) =>
      rangeReport(history, old, next, { proofs: false, kubernetes, renames: request.renames }),
  });
}
