import clsx from 'clsx';
import { ArrowRightLeft } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { counted } from '@/lib/base/prose';
import { choosing } from '@/lib/formats/page/selection';
import type { DefinitionEntry } from '@/lib/report/overview';
import { FilterInput } from '../../site/filter-input';
import { Link } from '../../site/link';
import { SeverityCounts } from '../../ui/severity';
import { useComparison } from '../context';
import { FateBadge } from '../definition-title';
import { usePassing } from '../use-report';
import { FoldButton, ITEM_CLASS } from './fold-button';
import { definitionItems, UNCHANGED } from './items';
import { WindowedList } from './windowed-list';

/** A list of up to this many is read faster than it is filtered. */
const FEW_DEFINITIONS = 8;

interface DefinitionLinkProps {
  entry: DefinitionEntry;
  chosen: boolean;
  tabIndex: number;
}

function DefinitionLink({ entry, chosen, tabIndex }: DefinitionLinkProps): ReactNode {
  const { hrefWith } = useComparison();
  const { name, kind, fate, counts, migration } = entry;
  return (
    <Link
      href={hrefWith(choosing(name))}
      title={name}
      tabIndex={tabIndex}
      aria-current={chosen || undefined}
      className={clsx(ITEM_CLASS, 'items-center')}
    >
      <span className={clsx('mr-auto truncate text-[0.8125rem]', chosen && 'font-semibold')}>{kind}</span>
      <FateBadge fate={fate} />
      {migration && (
        <span
          title={`${counted(migration, 'change')} on moving to another API version`}
          className="relative flex items-center gap-1 text-moved text-xs tabular-nums"
        >
          <ArrowRightLeft className="size-3.5" />
          {migration} <span className="sr-only">on moving to another API version</span>
        </span>
      )}
      {!fate && <SeverityCounts summary={counts} limit={migration ? 1 : 2} />}
      {fate === 'new' && counts.breaking > 0 && <SeverityCounts summary={counts} limit={1} />}
    </Link>
  );
}

/** The definitions by API group, worst first. */
export function DefinitionList({ chosen, className }: { chosen?: string; className?: string }): ReactNode {
  const { params, update, overview } = useComparison();
  const { filter, toggle } = params;
  const passing = usePassing();
  const items = useMemo(() => definitionItems(passing, { chosen, filter, toggle }), [passing, chosen, filter, toggle]);
  return (
    <>
      {(overview.compared > FEW_DEFINITIONS || filter) && (
        <FilterInput
          label={`Filter ${counted(overview.compared, 'definition')}`}
          value={filter}
          onChange={(text) => update({ filter: text }, { replace: true })}
          className="shrink-0"
        />
      )}
      {items.length === 0 && <p className="px-2 text-muted text-xs">No definition passes the filter.</p>}
      <WindowedList
        label="Definitions"
        items={items}
        current={items.findIndex(({ key }) => key === chosen)}
        first={1}
        complete={overview.definitions.length === overview.compared}
        className={className}
      >
        {(item, tabIndex) =>
          item.type === 'definition' ? (
            <DefinitionLink entry={item.entry} chosen={item.key === chosen} tabIndex={tabIndex} />
          ) : item.type === 'group' ? (
            <p className="truncate px-2 pt-1.5 font-mono text-muted text-xs">{item.group}</p>
          ) : (
            <FoldButton fold={UNCHANGED} open={item.open} tabIndex={tabIndex}>
              <span className="text-muted">{overview.compared - overview.changed} unchanged</span>
            </FoldButton>
          )
        }
      </WindowedList>
    </>
  );
}
