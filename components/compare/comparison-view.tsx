'use client';

import { FileCode, ListTree, NotebookText, ShieldCheck } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useCallback, useState } from 'react';
import { COMPARE_VIEWS, type CompareView, readCompareParams } from '@/lib/history/links';
import { Link } from '../site/link';
import { usePageParams } from '../site/params';
import { Loading } from '../ui/states';
import { Tabs, tabClass } from '../ui/tabs';
import { ChangesView } from './changes-view';
import { ComparisonContext, type ComparisonSource, type Drafts } from './context';
import { Overview } from './overview';

const VIEWS: Record<CompareView, { label: string; icon: ReactNode; View: (props: object) => ReactNode }> = {
  tree: { label: 'Changes', icon: <ListTree />, View: ChangesView },
  yaml: { label: 'YAML', icon: <FileCode />, View: lazy(() => import('./yaml-view')) },
  notes: { label: 'Notes', icon: <NotebookText />, View: lazy(() => import('./notes-view')) },
  check: { label: 'Check', icon: <ShieldCheck />, View: lazy(() => import('../check/check-view')) },
};

/** A report in its four views, whether it comes from two releases or from two pasted files. */
export function ComparisonView(source: ComparisonSource): ReactNode {
  const page = usePageParams(readCompareParams);
  const [drafts, setAllDrafts] = useState<Drafts>({ manifests: '' });
  const setDrafts = useCallback((patch: Partial<Drafts>) => setAllDrafts((now) => ({ ...now, ...patch })), []);
  const current = page.params.view ?? 'tree';
  const { View, label } = VIEWS[current];
  return (
    <ComparisonContext value={{ ...source, ...page, drafts, setDrafts }}>
      <Overview />
      <Tabs label="Views" className="my-4">
        {COMPARE_VIEWS.map((view) => (
          <Link
            key={view}
            href={page.hrefWith({ view: view === 'tree' ? undefined : view })}
            aria-current={view === current ? 'page' : undefined}
            className={tabClass}
          >
            {VIEWS[view].icon}
            {VIEWS[view].label}
          </Link>
        ))}
      </Tabs>
      {/* React sends what is large and inside Suspense apart, and holds it back until after the first paint. */}
      {current === 'tree' ? (
        <View />
      ) : (
        <Suspense key={current} fallback={<Loading>Opening {label}…</Loading>}>
          <View />
        </Suspense>
      )}
    </ComparisonContext>
  );
}
