import { code, listOf } from '../../base/prose';
import { split } from '../../diff/split';
import { crdExample } from '../example';
import { crdDocs, type Rule, type Ruling } from '../rule';

const NAMES = { kind: 'Widget', plural: 'widgets' };
const LISTS = { shortNames: 'short name', categories: 'category' } as const;
const SINGLES = { singular: 'singular name', listKind: 'list kind' } as const;

export const namesChanged: Rule = {
  id: 'names-changed',
  title: 'Names changed',
  severity: 'caution',
  explanation:
    'Short names, categories and the singular name matter to kubectl commands, and the list kind to typed clients. Manifests use none of them.',
  remedy: 'Update scripts that use the old name.',
  reference: crdDocs('categories'),
  examples: [
    crdExample('caution', 'A short name goes', { names: { ...NAMES, shortNames: ['wd'] } }, {}),
    crdExample('safe', 'A category arrives', {}, { names: { ...NAMES, categories: ['all'] } }),
  ],
  affects: 'cluster',
  definition({ old, next }) {
    // An XRD's names are immutable, which is another rule's matter.
    if (old.format === 'xrd' && next.format === 'xrd' && old.name === next.name) return undefined;
    const lists = (['shortNames', 'categories'] as const).flatMap((key): Ruling[] => {
      const { removed, added } = split(old[key], next[key], String);
      if (removed.length)
        return [
          {
            detail: key,
            change: `no longer has the ${LISTS[key]} ${listOf(removed.map(code))}`,
            consequence: 'Commands that use it no longer find these objects.',
          },
        ];
      return added.length
        ? [{ detail: key, severity: 'safe', change: `now has the ${LISTS[key]} ${listOf(added.map(code))}` }]
        : [];
    });
    const singles = (['singular', 'listKind'] as const)
      .filter((key) => old[key] !== next[key] && old.kind === next.kind)
      .map(
        (key): Ruling => ({
          detail: key,
          change: `had the ${SINGLES[key]} ${code(old[key])} and now has ${code(next[key])}`,
        }),
      );
    return [...lists, ...singles];
  },
};
