import { code, listOf } from '../../base/prose';
import { split } from '../../diff/split';
import { versionExample } from '../example';
import { crdDocs, type Rule } from '../rule';

const SELECTABLE = { selectableFields: [{ jsonPath: '.spec.size' }] };

export const selectableFieldsChanged: Rule = {
  id: 'selectable-fields-changed',
  title: 'Selectable fields changed',
  severity: 'breaking',
  explanation: 'The API server refuses a list or watch whose field selector names a field that is not selectable.',
  remedy: 'Select by label, or filter in the client.',
  reference: crdDocs('crd-selectable-fields'),
  examples: [
    versionExample('breaking', 'A field is no longer selectable', SELECTABLE, {}),
    versionExample('safe', 'A field becomes selectable', {}, SELECTABLE),
  ],
  affects: 'cluster',
  version({ oldVersion, nextVersion }) {
    const { added, removed } = split(oldVersion.selectableFields, nextVersion.selectableFields, String);
    if (removed.length)
      return {
        change: `can no longer be selected by ${listOf(removed.map(code))}`,
        consequence: 'Lists and watches with such a field selector fail.',
      };
    return added.length ? { severity: 'safe', change: `can now be selected by ${listOf(added.map(code))}` } : undefined;
  },
};
