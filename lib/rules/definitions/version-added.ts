import { crdExample, widgetVersion } from '../example';
import { type Rule, type Ruling, versioningDocs } from '../rule';
import { STORED_V1, splitVersions } from './versions';

export const versionAdded: Rule = {
  id: 'version-added',
  title: 'API version added',
  severity: 'safe',
  explanation:
    'Manifests in the old versions keep working. kubectl reads objects in the highest served version unless told otherwise.',
  remedy: 'Move manifests to it when it suits you.',
  reference: versioningDocs('specify-multiple-versions'),
  examples: [
    crdExample('safe', 'A second version with the same schema', {}, { versions: [STORED_V1, widgetVersion('v2')] }),
  ],
  definition(context) {
    const { added, shared } = splitVersions(context);
    return [
      ...added.map(
        ({ name, served }): Ruling => ({ version: name, change: served ? 'is new' : 'is new, and not served' }),
      ),
      ...shared
        .filter(([old, next]) => !old.served && next.served)
        .map(([{ name }]): Ruling => ({ version: name, change: 'is now served' })),
    ];
  },
};
