import type { ApiVersion } from '../../crd/definition';
import { crdExample, widgetVersion } from '../example';
import { crdsOf, fullVersion } from '../procedures/choose';
import { procedure } from '../procedures/registry';
import { type DefinitionContext, type Rule, type Ruling, versioningDocs } from '../rule';
import { leaving, STORED_V1, splitVersions, storedRemovals } from './versions';

function removal(version: ApiVersion, context: DefinitionContext): Ruling {
  const { old, next, hasHistory } = context;
  // A migration of the stored objects, which has a finding of its own, does all that is asked for here.
  const isSettled = old.name !== next.name || storedRemovals(context).length > 0;
  const [crds, to] = [crdsOf(old), fullVersion(old)];
  const check = isSettled || hasHistory ? undefined : procedure('check-not-stored', { crds, version: version.name });
  const kept = next.versions.map(({ name }) => name);
  const relabel = isSettled || !to ? undefined : procedure('relabel-owners', { crds, to, kept });
  if (version.served) return { change: 'was removed', ...leaving(version, next), procedures: [check, relabel] };
  const unserved = { version: version.name, change: 'was removed' };
  if (isSettled || hasHistory) return { ...unserved, severity: 'safe', consequence: 'It was not served.' };
  return {
    ...unserved,
    severity: 'caution',
    consequence:
      'It was not served, but a cluster that ever stored objects in it refuses the new CRD, and there is no history to rule that out.',
    remedy: 'Check that `status.storedVersions` does not list it.',
    procedures: [check, relabel],
  };
}

export const versionRemoved: Rule = {
  id: 'version-removed',
  title: 'API version removed',
  severity: 'breaking',
  explanation: 'Manifests, clients and Helm release records that name the version stop working.',
  remedy: 'Move manifests and clients to a version that is still served, before you upgrade if both releases serve it.',
  reference: versioningDocs('upgrade-existing-objects-to-a-new-stored-version'),
  examples: [
    crdExample('breaking', 'A served version goes', { versions: [widgetVersion('v1beta1'), STORED_V1] }, {}),
    crdExample(
      'caution',
      'It was no longer served, and its past is unknown',
      { versions: [widgetVersion('v1beta1', { served: false }), STORED_V1] },
      {},
    ),
  ],
  definition: (context) => splitVersions(context).removed.map((version) => removal(version, context)),
};
