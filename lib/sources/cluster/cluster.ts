import { readKubernetes } from '../../admission/kubernetes';
import { asString, dig, type JsonObject } from '../../base/json';
import { toDefinition } from '../../crd/definition';
import { liveDefinitions } from '../../migrate/plan/live';
import type { BlindSpot, ClusterState, Workload } from '../../migrate/plan/types';
import { Kubectl } from './kubectl';

const CRDS = { group: 'apiextensions.k8s.io', version: 'v1', plural: 'customresourcedefinitions' };
const XRDS = { group: 'apiextensions.crossplane.io', version: 'v1', plural: 'compositeresourcedefinitions' };
const DEPLOYMENTS = { group: 'apps', version: 'v1', plural: 'deployments' };
const CHART_LABEL = 'helm.sh/chart';

/** Helm keeps its releases in secrets. The labels of what it installed tell as much, and need no right to read those. */
async function workloadsOf(kubectl: Kubectl): Promise<Workload[] | undefined> {
  const workloads: Workload[] = [];
  const collect = (deployments: JsonObject[]): void => {
    for (const { metadata } of deployments)
      workloads.push({
        name: `${dig(metadata, 'namespace')}/${dig(metadata, 'name')}`,
        chart: String(dig(metadata, 'labels', CHART_LABEL)),
        appVersion: asString(dig(metadata, 'labels', 'app.kubernetes.io/version')),
      });
  };
  return (await kubectl.list(DEPLOYMENTS, collect, { labelSelector: CHART_LABEL })) ? undefined : workloads;
}

const isComposed = ({ metadata }: JsonObject): boolean =>
  [dig(metadata, 'ownerReferences')].flat().some((owner) => dig(owner, 'kind') === 'CompositeResourceDefinition');

/** Reads the definitions of some API groups. What cannot be read is noted in `unseen`, never thrown. */
export async function readCluster(groups: ReadonlySet<string>, context?: string): Promise<ClusterState> {
  const kubectl = new Kubectl(context);
  const manifests: JsonObject[] = [];
  // A list of built-in objects leaves out their kind.
  const collect = (page: JsonObject[]): void => {
    for (const item of page) {
      const manifest = { apiVersion: `${CRDS.group}/v1`, kind: 'CustomResourceDefinition', ...item };
      if (groups.has(toDefinition(manifest).group)) manifests.push(manifest);
    }
  };
  const failure =
    (await kubectl.list(CRDS, collect)) ?? (manifests.some(isComposed) ? await kubectl.list(XRDS, collect) : undefined);
  if (failure) return { definitions: [], unseen: [{ what: 'definitions', ...failure }] };
  const [version, workloads] = await Promise.all([kubectl.get('/version'), workloadsOf(kubectl)]);
  const unseen: BlindSpot[] = version.failure ? [{ what: 'kubernetes', ...version.failure }] : [];
  return {
    definitions: liveDefinitions(manifests),
    kubernetes: version.failure ? undefined : readKubernetes(asString(dig(version.body, 'gitVersion'))),
    workloads,
    unseen,
    list: (collection, onPage) => kubectl.list(collection, onPage),
  };
}
