import type { Kubernetes } from '@/lib/admission/kubernetes';
import { UserError } from '@/lib/base/error';
import { FILE_TOO_LARGE, LIMITS } from '@/lib/base/limits';
import { readDefinitions } from '@/lib/crd/read';
import type { Backend } from '@/lib/history/backend';
import { planUpgrade } from '@/lib/history/plan/plan';
import { liveDefinitions } from '@/lib/migrate/plan/live';
import type { ClusterState, Plan } from '@/lib/migrate/plan/types';

/** What the worker may ask of the page's backend. */
export type PlanBackend = Pick<Backend, 'timeline' | 'snapshot' | 'definition' | 'report'>;

export interface PlanQuestion {
  project: string;
  from: string;
  to: string;
  kubernetes?: Kubernetes;
  /** The output of `kubectl get crd -o yaml`. It takes the place of `from`. */
  crds?: string;
}

/** A CRD that could not be read may be the one that needs a stop, so any problem ends the plan. */
function clusterOf(text: string): ClusterState {
  if (text.length > LIMITS.fileBytes) throw new UserError(FILE_TOO_LARGE);
  const { definitions, problems } = readDefinitions('CRDs', text);
  const [problem] = problems;
  if (problem) throw new UserError(`Line ${problem.line ?? 1}: ${problem.message}`);
  if (definitions.length === 0)
    throw new UserError('This text has no CRD. Paste the output of `kubectl get crd -o yaml`.');
  return { definitions: liveDefinitions(definitions.map(({ manifest }) => manifest)) };
}

/** Runs in the page's worker. */
export async function planInBrowser(
  { project, from, crds, ...rest }: PlanQuestion,
  backend: PlanBackend,
): Promise<Plan> {
  const start = crds === undefined ? from : clusterOf(crds);
  const history = {
    ...(await backend.timeline(project)),
    snapshot: (tag: string) => backend.snapshot(project, tag),
    definition: (tag: string, name: string) => backend.definition(project, tag, name),
  };
  return planUpgrade(history, { ...rest, from: start, report: (...range) => backend.report(project, ...range) });
}
