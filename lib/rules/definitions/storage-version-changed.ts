import { code } from '../../base/prose';
import { storageVersion } from '../../crd/definition';
import { crdExample, widgetVersion } from '../example';
import { type Rule, versioningDocs } from '../rule';
import { STORED_V1 } from './versions';

export const storageVersionChanged: Rule = {
  id: 'storage-version-changed',
  title: 'Storage version changed',
  severity: 'caution',
  explanation:
    'Objects are stored in the new version from their next write on, and the old one stays in `status.storedVersions` until they are migrated. For an XRD this is the `referenceable` version, which Compositions must name.',
  remedy: 'Nothing is needed now. Rewrite the stored objects before a later release removes the old version.',
  reference: versioningDocs('writing-reading-and-updating-versioned-customresourcedefinition-objects'),
  examples: [
    crdExample(
      'caution',
      'Storage moves on',
      { versions: [STORED_V1, widgetVersion('v2')] },
      { versions: [widgetVersion('v1'), widgetVersion('v2', { storage: true })] },
    ),
  ],
  affects: 'cluster',
  definition({ old, next }) {
    const [was, is] = [storageVersion(old)?.name, storageVersion(next)?.name];
    if (!was || !is || was === is || old.name !== next.name) return undefined;
    const change = `was stored as ${code(was)} and is now stored as ${code(is)}`;
    if (next.format === 'xrd')
      return {
        change,
        consequence: 'Compositions must name the new version.',
        remedy: `Set \`compositeTypeRef.apiVersion\` to ${code(`${next.group}/${is}`)} in its Compositions.`,
      };
    const stays = next.versions.some(({ name }) => name === was);
    return {
      change,
      consequence: 'Once an object is written, a rollback to a release without that version is refused.',
      remedy: stays ? undefined : 'Migrate the stored objects as part of the upgrade.',
    };
  },
};
