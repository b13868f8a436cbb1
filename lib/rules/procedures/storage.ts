import { code } from '../../base/prose';
import { backupStep, type Crds } from './backup';
import { crdField, forEach, ifAnyObjects, insist, loop, type Resource } from './shell';
import type { Instructions, Step } from './types';

/** How the version to store in becomes the storage version. */
export type Switch =
  /** The installed release already stores in it. */
  | 'done'
  /** The installed release serves it, and the live CRD is patched. */
  | 'patch'
  /** No release has both versions, so it is first added to the live CRD. */
  | 'add'
  /** Crossplane would undo a patch, so the reader edits the XRD. */
  | 'xrd';

export type StorageInput = Crds & { to: string; switch: Switch };
/** `kept` are the versions that outlive the upgrade. */
export type OwnersInput = Crds & { to: string; kept: string[] };

/** An API server takes up a new schema or storage version a moment after it accepts the CRD. */
export const SETTLE = 'sleep 5';

const OPEN_SCHEMA = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };

/** A JSON patch that a template writes from the live CRD. Its first operation fails if the CRD changed meanwhile. */
const patchFromTemplate = (crd: string, operations: string): string[] => [
  `patch=$(kubectl get crd ${crd} -o go-template='[{"op":"test","path":"/metadata/generation","value":{{.metadata.generation}}}${operations}]')`,
  `kubectl patch crd ${crd} --field-manager=crdlog --type=json -p "$patch"`,
];

function addVersion({ crd }: Resource, name: string): string[] {
  const value = { name, served: true, storage: false, schema: OPEN_SCHEMA };
  const add = JSON.stringify({ op: 'add', path: '/spec/versions/-', value });
  const serve = '{"op":"add","path":"/spec/versions/{{$i}}/served","value":true}';
  return patchFromTemplate(
    crd,
    `{{$has := false}}{{range $i, $v := .spec.versions}}{{if eq $v.name "${name}"}}{{$has = true}},${serve}{{end}}{{end}}{{if not $has}},${add}{{end}}`,
  );
}

const switchStorage = ({ crd }: Resource, to: string): string[] =>
  patchFromTemplate(
    crd,
    `{{range $i, $v := .spec.versions}},{"op":"add","path":"/spec/versions/{{$i}}/storage","value":{{eq $v.name "${to}"}}}{{end}}`,
  );

/** A patch takes `spec.versions` from whoever installed the CRD, whose next server-side apply would then conflict. */
export const giveBack = ({ crd }: Resource): string[] =>
  patchFromTemplate(
    crd,
    '{{range $i, $m := .metadata.managedFields}}{{if eq $m.manager "crdlog"}},{"op":"remove","path":"/metadata/managedFields/{{$i}}"}{{end}}{{end}}',
  );

const storesIn = ({ crd }: Resource, to: string): string =>
  insist(
    `[ "$(${crdField(crd, '{.spec.versions[?(@.storage==true)].name}')})" = ${to} ]`,
    `${crd} is not stored as ${to}`,
  );

/** An empty patch stores an object anew. `kubectl replace` would break the next client-side apply. */
const rewrite = (name: string, flags = ''): string[] =>
  ifAnyObjects(name, `kubectl get ${name} -A -o json | kubectl patch -f - --type=merge -p '{}'${flags}`);

/** Once storage is switched, the new version's schema prunes what is read, so a refusal has to come before that. */
const trialStep = (crds: string[], to: string): Step => ({
  title: `Stop if ${code(to)} refuses an object.`,
  commands: forEach(crds, ({ at }) => rewrite(at(to), ' --dry-run=server > /dev/null')),
});

function switchSteps({ crds, to, switch: how }: StorageInput): Step[] {
  if (how === 'done' || how === 'xrd')
    return [
      {
        title: `Check that ${code(to)} is the storage version.`,
        commands: [...forEach(crds, (resource) => [storesIn(resource, to)]), SETTLE],
      },
    ];
  const bridge =
    how === 'add' ? `${code(to)} is added to the live CRD with an open schema, which the upgrade replaces. ` : '';
  return [
    ...(how === 'patch' ? [trialStep(crds, to)] : []),
    {
      title: `Make ${code(to)} the storage version.`,
      detail: `${bridge}This edits the live CRD, so first suspend any GitOps tool that would undo the edit.`,
      commands: [
        ...forEach(crds, (resource) => [
          ...(how === 'add' ? addVersion(resource, to) : []),
          ...switchStorage(resource, to),
          ...giveBack(resource),
        ]),
        SETTLE,
      ],
    },
  ];
}

const rewriteStep = ({ crds, to }: StorageInput): Step => ({
  title: `Rewrite every object as ${code(to)}.`,
  detail: `Values that ${code(to)} has no field for are lost on the way, so move them first.`,
  commands: forEach(crds, ({ at }) => rewrite(at(to))),
});

/**
 * One kubectl patches all the objects that have the same stale entries, such as `_0_2`. An object's entries change in
 * one request, since a server that meets a version which is gone drops them all.
 */
function relabel({ at, group }: Resource, { to, kept }: OwnersInput): string[] {
  const isKept = `eq $m.apiVersion ${[...new Set([to, ...kept])].map((name) => `"${group}/${name}"`).join(' ')}`;
  const object =
    '{"apiVersion":"{{.apiVersion}}","kind":"{{.kind}}","metadata":{"name":"{{.metadata.name}}","namespace":"{{or .metadata.namespace ""}}"}}';
  const template = `{{range .items}}{{range $i, $m := .metadata.managedFields}}{{if not (${isKept})}}_{{$i}}{{end}}{{end}} ${object}{{"\\n"}}{{end}}`;
  const operation = `{"op":"replace","path":"/metadata/managedFields/%s/apiVersion","value":"${group}/${to}"}`;
  const patch = `patch=$(printf ',${operation}' \${entries//_/ })`;
  return [
    `stale=$(kubectl get ${at(to)} -A -o go-template='${template}')`,
    loop(`entries in $(echo "$stale" | cut -d' ' -f1 | sort -u)`, [
      patch,
      `echo "$stale" | sed -n "s/^$entries //p" | kubectl patch -f - --type=json -p "[\${patch#,}]"`,
    ]),
  ];
}

const ownersStep = (input: OwnersInput): Step => ({
  title: 'Take the old versions out of `managedFields`, where they would make server-side apply fail.',
  commands: forEach(input.crds, (resource) => relabel(resource, input)),
});

const trimStep = ({ crds, to }: StorageInput): Step => ({
  title: `Record that only ${code(to)} is stored.`,
  commands: forEach(crds, ({ crd }) => [
    `kubectl patch crd ${crd} --subresource=status --type=merge -p '{"status":{"storedVersions":["${to}"]}}'`,
  ]),
});

export function migrateStorage(input: StorageInput & OwnersInput): Instructions {
  const { crds, to } = input;
  const editXrd: Step = {
    title: `Make ${code(to)} the \`referenceable\` version of the XRD, with Compositions that name it.`,
    commands: [],
  };
  return {
    title: `Migrate the stored objects to ${code(to)}.`,
    steps: [
      ...(input.switch === 'xrd' ? [editXrd] : []),
      backupStep(crds),
      ...switchSteps(input),
      rewriteStep(input),
      ownersStep(input),
      trimStep(input),
    ],
  };
}

export const relabelOwners = (input: OwnersInput): Instructions => ({
  title: 'Keep server-side apply working.',
  steps: [ownersStep(input)],
});
