import { jsonEqual } from '../../base/json';
import { versionExample } from '../example';
import { procedure } from '../procedures/registry';
import { crdDocs, type Rule, type Ruling, type VersionContext } from '../rule';

const STATUS = { subresources: { status: {} } };
const SCALE = { subresources: { scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' } } };

function status({ next, oldVersion, nextVersion }: VersionContext): Ruling[] {
  if (oldVersion.statusSubresource === nextVersion.statusSubresource) return [];
  if (nextVersion.statusSubresource)
    return [
      {
        detail: 'status',
        change: 'now has a status subresource',
        consequence: 'Creates and updates ignore `status`, which is written through `/status` alone.',
        remedy: 'Have whatever writes `status` use the subresource, and allow that in its RBAC role.',
        procedures: [procedure('check-status-rights', { crds: [next.name] })],
      },
    ];
  return [
    {
      detail: 'status',
      severity: 'breaking',
      change: 'no longer has a status subresource',
      consequence: 'Writes to `/status` fail, and any update can overwrite `status`.',
      remedy: 'Have whatever writes `status` update the whole object, and upgrade it together with the CRD.',
      error: 'the server could not find the requested resource',
    },
  ];
}

function scale({
  oldVersion: { scaleSubresource: was },
  nextVersion: { scaleSubresource: is },
}: VersionContext): Ruling[] {
  if (jsonEqual(was, is)) return [];
  if (!was) return [{ detail: 'scale', severity: 'safe', change: 'now has a scale subresource' }];
  const remedy = 'Check the autoscalers and scripts that scale these objects.';
  if (is) return [{ detail: 'scale', change: 'has a scale subresource that reads other fields', remedy }];
  return [
    {
      detail: 'scale',
      severity: 'breaking',
      change: 'no longer has a scale subresource',
      consequence: '`kubectl scale` and autoscalers stop working.',
      remedy,
    },
  ];
}

export const subresourceChanged: Rule = {
  id: 'subresource-changed',
  title: 'Subresource changed',
  severity: 'caution',
  explanation:
    'With a status subresource, `status` is written through its own endpoint and ignored elsewhere. The scale subresource is what `kubectl scale` and autoscalers use.',
  remedy: 'Update the controllers, RBAC roles and autoscalers that use the subresource.',
  reference: crdDocs('subresources'),
  examples: [
    versionExample('caution', 'A status subresource arrives', {}, STATUS),
    versionExample('breaking', 'The status subresource goes', STATUS, {}),
    versionExample('breaking', 'The scale subresource goes', SCALE, {}),
  ],
  affects: 'cluster',
  version: (context) => [...status(context), ...scale(context)],
};
