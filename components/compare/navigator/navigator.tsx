import clsx from 'clsx';
import { ChevronDown, ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '@/lib/base/prose';
import type { Selection } from '@/lib/formats/page/selection';
import type { DefinitionReport } from '@/lib/report/definition-report';
import { Button } from '../../ui/button';
import { useComparison } from '../context';
import { ChangeList } from './change-list';
import { DefinitionList } from './definition-list';
import { SeverityFilter } from './severity-filter';

interface NavigatorProps {
  /** Undefined while it loads. */
  report?: DefinitionReport;
  selection?: Selection;
  complete: boolean;
}

/** The definitions, and under them the changes of the chosen one. On a narrow screen it waits behind a button. */
export function Navigator({ report, selection, complete }: NavigatorProps): ReactNode {
  const { overview, params, visit } = useComparison();
  // Following a change closes it, so that the tree is in sight.
  const [openedAt, setOpenedAt] = useState<number>();
  const open = openedAt === visit;
  const many = overview.compared > 1 || !report;
  return (
    <nav aria-label="Navigator" className="flex min-h-0 flex-col gap-2">
      <Button aria-expanded={open} onClick={() => setOpenedAt(open ? undefined : visit)} className="lg:hidden">
        <ListFilter className="text-muted" />
        <span className="mr-auto">
          {overview.compared > 1
            ? `Browse ${counted(overview.compared, 'definition')} and their changes`
            : 'Browse the changes'}
        </span>
        <ChevronDown className={clsx('text-muted', open && 'rotate-180')} />
      </Button>
      <div className={clsx('flex min-h-0 flex-1 flex-col gap-2', !open && 'max-lg:hidden')}>
        <SeverityFilter />
        {many && (
          <DefinitionList chosen={report?.pair.name ?? params.crd} className="max-h-56 shrink-0 lg:max-h-[34%]" />
        )}
        {report && (
          <div className={clsx('flex min-h-0 flex-1 flex-col', many && 'border-t pt-2')}>
            <h2 className="shrink-0 truncate px-2 pb-1 text-muted text-xs">
              Changes to <span className="font-semibold text-fg">{report.pair.kind}</span>
            </h2>
            <ChangeList
              key={report.pair.name}
              report={report}
              open={selection?.open}
              complete={complete}
              className="max-lg:max-h-80"
            />
          </div>
        )}
      </div>
    </nav>
  );
}
