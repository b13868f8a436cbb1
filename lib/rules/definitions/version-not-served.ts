import { crdExample, widgetVersion } from '../example';
import { type Rule, versioningDocs } from '../rule';
import { leaving, STORED_V1, splitVersions } from './versions';

export const versionNotServed: Rule = {
  id: 'version-not-served',
  title: 'API version no longer served',
  severity: 'breaking',
  explanation:
    'The version stays in the CRD so that stored objects can be read, but requests that name it are refused.',
  remedy: 'Move manifests and clients to a version that is still served.',
  reference: versioningDocs('version-removal'),
  examples: [
    crdExample(
      'breaking',
      'Serving stops',
      { versions: [widgetVersion('v1beta1'), STORED_V1] },
      { versions: [widgetVersion('v1beta1', { served: false }), STORED_V1] },
    ),
  ],
  definition: (context) =>
    splitVersions(context)
      .shared.filter(([old, next]) => old.served && !next.served)
      .map(([version]) => ({ change: 'is no longer served', ...leaving(version, context.next) })),
};
