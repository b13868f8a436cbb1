import type { ReactNode } from 'react';
import { belongsIn, choosing, listedIn, type TreeChoice } from '@/lib/formats/page/selection';
import type { CompareParams } from '@/lib/history/links';
import { countChanges } from '@/lib/report/changes';
import type { DefinitionPair } from '@/lib/report/types';
import { Link } from '../../site/link';
import { Dropdown } from '../../ui/dropdown';
import { SeverityCounts } from '../../ui/severity';
import { useComparison } from '../context';
import type { PanelProps } from '../definition-layout';
import { treesOf, versionPairs } from './versions';

function stateOf(pair: DefinitionPair, name: string): string | undefined {
  const [old, next] = [pair.old, pair.next].map((side) => side?.versions.find((version) => version.name === name));
  if (!pair.old || !pair.next) return undefined;
  if (!next) return 'removed';
  if (!old) return 'new';
  if (!next.served) return 'not served';
  return next.deprecated ? 'deprecated' : next.storage && pair.next.versions.length > 1 ? 'storage' : undefined;
}

const TAB =
  'flex h-7 items-center gap-1.5 whitespace-nowrap rounded-md border border-transparent px-2 text-muted text-xs hover:text-fg aria-[current]:border-line aria-[current]:bg-canvas aria-[current]:text-fg';

function TreeLink({ report, selection, complete, tree }: PanelProps & { tree: TreeChoice }): ReactNode {
  const { hrefWith } = useComparison();
  const { version, into } = tree;
  // Counts tell trees apart, and only a whole report gives the right ones.
  const isCounted = complete && treesOf(report, selection).length > 1;
  const own = listedIn(report).filter((listed) => isCounted && listed.finding.path && belongsIn(tree, listed));
  return (
    <Link
      href={hrefWith({ ...choosing(report.pair.name), version, into })}
      aria-current={(version === selection.version && into === selection.into) || undefined}
      className={TAB}
    >
      <span className="font-medium font-mono">{into ? `${version} → ${into}` : version}</span>
      <span className="text-muted empty:hidden">{!into && stateOf(report.pair, version)}</span>
      <SeverityCounts limit={1} className="empty:hidden" summary={countChanges(own.map(({ finding }) => finding))} />
    </Link>
  );
}

/** Links, not a select, since a select would go to each pair that the arrow keys pass. */
function PairMenu({ pair }: { pair: DefinitionPair }): ReactNode {
  const { hrefWith, from, to } = useComparison();
  const pairs = versionPairs(pair);
  const placeOf = (side: CompareParams['side']): string => (side ? `in ${{ from, to }[side]}` : `${from} to ${to}`);
  if (pairs.length === 0) return null;
  return (
    <Dropdown label="Compare two" className="p-1 sm:right-0">
      <ul aria-label="Pairs of API versions">
        {pairs.map(({ version, against, side }) => (
          <li key={`${version} ${against}`}>
            <Link
              href={hrefWith({ ...choosing(pair.name), version, against, side: from === to ? undefined : side })}
              className="flex h-8 items-center justify-between gap-6 whitespace-nowrap rounded-md px-2 text-xs -outline-offset-2 hover:bg-inset"
            >
              <span className="font-mono">
                {version} → {against}
              </span>{' '}
              <span className="text-muted">{placeOf(side)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </Dropdown>
  );
}

/** Chooses the tree: one API version in both releases, a migration, or any two API versions. */
export function VersionPicker(props: PanelProps): ReactNode {
  const { apiVersions } = useComparison().overview;
  return (
    <div className="flex flex-wrap gap-1">
      <nav aria-label="API versions" className="flex flex-wrap rounded-md bg-inset">
        {apiVersions ? (
          <span aria-current className={`${TAB} font-medium font-mono`}>
            {apiVersions.from} → {apiVersions.to}
          </span>
        ) : (
          treesOf(props.report, props.selection).map((tree) => (
            <TreeLink key={`${tree.version} ${tree.into}`} {...props} tree={tree} />
          ))
        )}
      </nav>
      <PairMenu pair={props.report.pair} />
    </div>
  );
}
