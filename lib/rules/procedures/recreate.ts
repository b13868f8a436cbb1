import type { JsonObject } from '../../base/json';
import { code } from '../../base/prose';
import { backupFolder, backupStep, type Crds } from './backup';
import { crdField, established, forEach, insist, type Resource } from './shell';
import type { Instructions, Step } from './types';

/** Where the objects come from and go to. What is left out stays as it is. */
export type CopyInput = Crds & { from: string; to: string; group?: string; plural?: string; kind?: string };
/** `was` is the old CRD's scope and kind, by which the deletion knows that it has the old one before it. */
export type ReplaceInput = CopyInput & { was: { scope: string; kind: string }; scope: string };

/** An owner reference to an object that is gone would have the copy garbage-collected. */
const AS_NEW = {
  metadata: { uid: null, resourceVersion: null, ownerReferences: null, finalizers: null },
  status: null,
};

const savedFile = ({ crd }: Resource, version: string): string => `${backupFolder(crd)}/${version}.yaml`;

const readSaved = (file: string, patch: JsonObject, output: string): string =>
  `kubectl patch --local -f ${file} --type=merge -p '${JSON.stringify(patch)}' -o ${output}`;

const isEmpty = (file: string): string => `grep -qx 'items: \\[\\]' ${file}`;

const createFrom = (file: string, patch: JsonObject): string =>
  `${isEmpty(file)} || ${readSaved(file, { ...patch, ...AS_NEW }, 'json')} | kubectl create --validate=warn -f -`;

/** kubectl remembers a kind's scope for hours. Listing the kinds makes it ask again, even if some other API is down. */
const REDISCOVER = 'kubectl api-resources > /dev/null || true';

function copyStep({ crds, from, to, group, plural, kind }: CopyInput): Step {
  return {
    title: 'Create the objects again from the backup.',
    detail:
      'The copies have new UIDs, no status and no owner references. kubectl warns of each field that the new schema drops.',
    commands: forEach(crds, (resource) => [
      established(`${plural ?? resource.plural}.${group ?? resource.group}`),
      REDISCOVER,
      createFrom(savedFile(resource, from), { apiVersion: `${group ?? resource.group}/${to}`, ...(kind && { kind }) }),
    ]),
  };
}

export const copyObjects = (input: CopyInput): Instructions => ({
  title: 'Copy the objects to the new name.',
  steps: [
    backupStep(input.crds),
    { title: 'Install the new CRDs, and leave the old ones in place.', commands: [] },
    copyStep(input),
  ],
});

/** Reads the backup back, and refuses whatever the deletion could not be undone for. */
function verify(resource: Resource, { from, was, scope }: ReplaceInput): string[] {
  const live = (fields: string): string =>
    `kubectl get ${resource.at(from)} -A -o jsonpath='{range .items[*]}${fields}{end}'`;
  const [file, stamp] = [savedFile(resource, from), '{.metadata.uid}/{.metadata.generation} '];
  const names = [
    `twins=$(${live('{.metadata.name}{"\\n"}')} | sort | uniq -d)`,
    insist('[ -z "$twins" ]', 'Several namespaces use these names: $twins'),
  ];
  return [
    `live=$(${live(stamp)})`,
    `saved=$(${isEmpty(file)} || ${readSaved(file, {}, `jsonpath='${stamp}'`)})`,
    insist('[ "$live" = "$saved" ]', `The backup of ${resource.crd} does not match the cluster`),
    `finalizers=$(${live('{.metadata.finalizers}')})`,
    insist('[ -z "$finalizers" ]', 'Objects have finalizers, which would tear down what they stand for'),
    ...(was.scope === 'Namespaced' && scope !== 'Namespaced' ? names : []),
  ];
}

const isOld = ({ crd }: Resource, { was, from }: ReplaceInput): string =>
  insist(
    `[ "$(${crdField(crd, '{.spec.scope}/{.spec.names.kind}/{.spec.versions[?(@.storage==true)].name}{.metadata.deletionTimestamp}')})" = ${was.scope}/${was.kind}/${from} ]`,
    `${crd} is not the old CRD`,
  );

export function replaceCrd(input: ReplaceInput): Instructions {
  const { crds, from, was, scope } = input;
  const copy = copyStep(input);
  const namespace = scope === 'Namespaced' && was.scope !== scope ? " They go to your context's namespace." : '';
  return {
    title: 'Replace the CRD.',
    steps: [
      {
        title: 'Check that the old CRD is installed.',
        commands: forEach(crds, (resource) => [isOld(resource, input)]),
      },
      backupStep(crds),
      { title: 'Verify the backup.', commands: forEach(crds, (resource) => verify(resource, input)) },
      {
        title: 'Delete the CRD.',
        detail: `This deletes every ${code(was.kind)} in the cluster, and whatever they own, such as pods and volume claims. It stops before that if the backup does not match the cluster, or an object has finalizers.`,
        commands: forEach(crds, ({ crd }) => [`kubectl delete crd ${crd}`]),
      },
      { title: 'Install the new CRDs.', commands: [] },
      { ...copy, detail: `${copy.detail}${namespace}` },
    ],
    wayBack: {
      title: 'Put the old CRD and its objects back.',
      detail: 'This deletes the new CRD and its objects.',
      commands: forEach(crds, (resource) => [
        insist(`[ -s ${savedFile(resource, from)} ]`, `There is no backup of ${resource.crd}`),
        `kubectl delete crd ${resource.crd} --ignore-not-found`,
        `kubectl create -f ${backupFolder(resource.crd)}/crd.yaml`,
        established(resource.crd),
        REDISCOVER,
        createFrom(savedFile(resource, from), {}),
      ]),
    },
  };
}
