import { type TreeChoice, versionNames } from '@/lib/formats/page/selection';
import type { CompareParams } from '@/lib/history/links';
import type { DefinitionReport } from '@/lib/report/definition-report';
import type { DefinitionOutline, DefinitionPair } from '@/lib/report/types';

const has = (outline: DefinitionOutline | undefined, version: string): boolean =>
  Boolean(outline?.versions.some(({ name }) => name === version));

/** The trees on offer. A version that is gone is shown by its migration, where it has one. */
export function treesOf({ pair, sections }: DefinitionReport, current: TreeChoice): TreeChoice[] {
  return versionNames(pair).flatMap((version) => {
    const migrations = sections.flatMap(({ migration }) =>
      migration?.from === version ? { version, into: migration.to } : [],
    );
    const isOffered =
      migrations.length === 0 || has(pair.next, version) || (current.version === version && !current.into);
    return isOffered ? [{ version }, ...migrations] : migrations;
  });
}

type PairParams = Pick<CompareParams, 'version' | 'against' | 'side'>;

/** Each pair of API versions once: within the newer release where it has both, else across, else within the older. */
export function versionPairs(pair: DefinitionPair): PairParams[] {
  const names = versionNames(pair);
  return names.flatMap((version) =>
    names.flatMap((against): PairParams[] => {
      if (against === version) return [];
      if (has(pair.next, version)) {
        if (has(pair.next, against)) return [{ version, against, side: 'to' }];
      } else if (has(pair.next, against)) return [{ version, against }];
      return has(pair.old, version) && has(pair.old, against) ? [{ version, against, side: 'from' }] : [];
    }),
  );
}
