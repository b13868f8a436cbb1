import { code, codeValue } from '../../base/prose';
import { versionExample } from '../example';
import { type Rule, versioningDocs } from '../rule';
import { preferredVersion } from './versions';

export const versionDeprecated: Rule = {
  id: 'version-deprecated',
  title: 'API version deprecated',
  severity: 'caution',
  explanation:
    'The version still works, but each request that uses it gets a warning, and a later release is likely to remove it.',
  remedy: 'Plan to move your manifests to a newer version.',
  reference: versioningDocs('version-deprecation'),
  examples: [versionExample('caution', 'A version is deprecated', {}, { deprecated: true })],
  version({ next, oldVersion, nextVersion }) {
    const { deprecated, deprecationWarning } = nextVersion;
    if (oldVersion.deprecated === deprecated)
      return oldVersion.deprecationWarning === deprecationWarning
        ? undefined
        : { severity: 'docs', change: 'has a different deprecation warning' };
    if (!deprecated) return { severity: 'safe', change: 'is no longer deprecated' };
    const successor = preferredVersion(next);
    return {
      change: 'is now deprecated',
      consequence: `Requests that use it get ${deprecationWarning ? `the warning ${codeValue(deprecationWarning)}` : 'a warning'}.`,
      remedy:
        successor && !successor.deprecated
          ? `Plan to move your manifests to ${code(`${next.group}/${successor.name}`)}.`
          : undefined,
    };
  },
};
