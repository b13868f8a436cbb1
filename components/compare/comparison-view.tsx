'use client';

import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { type ReactNode, useMemo, useReducer, useState } from 'react';
import type { Opening } from '@/lib/formats/page/opening';
import { type Affecting, queryOf, WHOLE_COMPARISON } from '@/lib/formats/page/selection';
import { COMPARE_VIEWS, type CompareParams, queryString, readCompareParams } from '@/lib/history/links';
import { Link } from '../site/link';
import { type PageParams, usePageParams } from '../site/params';
import { read } from '../site/queries';
import { buttonClass } from '../ui/button';
import { Failed, Loading } from '../ui/states';
import { Tabs, tabClass } from '../ui/tabs';
import { ComparisonContext, type ComparisonSource } from './context';
import { VerdictLine } from './verdict-line';
import { CurrentView, VIEWS } from './views';

interface ComparisonViewProps {
  source: ComparisonSource;
  opening?: Opening;
  /** Says what is compared, beside the tabs. */
  children: ReactNode;
}

function ViewTabs({ params, hrefWith }: PageParams<CompareParams>): ReactNode {
  return (
    <Tabs label="Views" className="self-end shadow-none! max-md:w-full">
      {COMPARE_VIEWS.map((view) => (
        <Link
          key={view}
          href={hrefWith({ view: view === 'tree' ? undefined : view })}
          aria-current={view === (params.view ?? 'tree') ? 'page' : undefined}
          className={clsx(tabClass, 'md:h-13 max-sm:[&>svg]:hidden')}
        >
          {VIEWS[view].icon}
          {VIEWS[view].label}
        </Link>
      ))}
    </Tabs>
  );
}

/** The window's height, less the site's header. The footer would only make the page scroll. */
const FILLING = 'lg:h-[calc(100dvh-3.25rem-1px)] lg:min-h-[34rem] lg:pb-4 lg:[main:has(&)+footer]:hidden';

/** One report in all its views, whether it comes from two releases or from two pasted files. */
export function ComparisonView({ source, opening, children }: ComparisonViewProps): ReactNode {
  const page = usePageParams(readCompareParams);
  const { backend, project, from, to } = source;
  const { params } = page;
  const query = useMemo(() => queryOf(from, to, params), [from, to, params]);
  const { data, error, refetch } = useQuery(read(backend, 'overview', project, query));
  const overview = data ?? (opening?.query === queryString(query) ? opening.overview : undefined);
  const sent = opening?.address === queryString(params) ? opening : undefined;
  const [visit, onVisit] = useReducer((count: number) => count + 1, 0);
  const [affecting, setAffecting] = useState<Affecting>();
  return (
    <div className={clsx('page flex flex-col', VIEWS[params.view ?? 'tree'].fills && FILLING)}>
      <div className="flex flex-wrap items-center justify-between gap-x-6 shadow-[inset_0_-1px_var(--color-line)]">
        <div className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-2 pt-2.5 md:pb-2.5">{children}</div>
        <ViewTabs {...page} />
      </div>
      {overview && !error ? (
        <ComparisonContext
          value={{ ...source, ...page, query, overview, opening: sent, visit, onVisit, affecting, setAffecting }}
        >
          <VerdictLine />
          <CurrentView />
        </ComparisonContext>
      ) : error ? (
        <>
          <Failed title="The comparison could not be made" error={error} retry={refetch} />
          {params.against && (
            <Link href={page.hrefWith(WHOLE_COMPARISON)} className={clsx(buttonClass(), 'self-center')}>
              Back to the whole comparison
            </Link>
          )}
        </>
      ) : (
        <Loading>Comparing {params.against ? 'the two API versions' : `${from} with ${to}`}…</Loading>
      )}
    </div>
  );
}
