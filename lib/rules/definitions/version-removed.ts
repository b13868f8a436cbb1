import { crdExample, widgetVersion } from '../example';
import { type Rule, type Ruling, versioningDocs } from '../rule';
import { leaving, STORED_V1, splitVersions } from './versions';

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
      'safe',
      'It was no longer served',
      { versions: [widgetVersion('v1beta1', { served: false }), STORED_V1] },
      {},
    ),
  ],
  definition: (context) =>
    splitVersions(context).removed.map(
      (version): Ruling =>
        version.served
          ? { change: 'was removed', ...leaving(version, context.next) }
          : { version: version.name, severity: 'safe', change: 'was removed', consequence: 'It was not served.' },
    ),
};
