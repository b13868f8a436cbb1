import { FileCode, ListTree, NotebookText, PackageCheck, Route, ShieldCheck } from 'lucide-react';
import { type ComponentType, lazy, type ReactNode } from 'react';
import type { CompareView } from '@/lib/history/links';
import type { Report } from '@/lib/report/types';
import { Loaded } from '../site/loaded';
import { Deferred } from '../ui/deferred';
import { useComparison } from './context';
import { DefinitionLayout } from './definition-layout';
import { SchemaPanel } from './schemas/schema-panel';
import { useWholeReport } from './use-report';

interface View {
  label: string;
  icon: ReactNode;
  content: ReactNode;
  /** On a wide screen it takes the window's height, and its parts scroll by themselves. */
  fills?: true;
}

const YamlView = lazy(() => import('./yaml-view'));
const NotesView = lazy(() => import('./notes/notes-view'));
const InstallTab = lazy(() => import('./install-tab'));
const CheckView = lazy(() => import('../check/check-view'));
const PlanView = lazy(() => import('../plan/plan-view'));

/** For a view that needs every finding. The others read one definition at a time. */
function WithReport({ what, View }: { what: string; View: ComponentType<{ report: Report }> }): ReactNode {
  return (
    <Deferred what={what}>
      <Loaded query={useWholeReport()} what="the report">
        {(report) => <View report={report} />}
      </Loaded>
    </Deferred>
  );
}

export const VIEWS: Record<CompareView, View> = {
  // Not deferred: React sends what is large and inside Suspense apart, and holds it back until after the first paint.
  tree: { label: 'Changes', icon: <ListTree />, fills: true, content: <DefinitionLayout Panel={SchemaPanel} /> },
  yaml: {
    label: 'YAML',
    icon: <FileCode />,
    fills: true,
    content: (
      <Deferred what="the YAML">
        <YamlView />
      </Deferred>
    ),
  },
  notes: { label: 'Notes', icon: <NotebookText />, content: <WithReport what="the notes" View={NotesView} /> },
  check: { label: 'Check', icon: <ShieldCheck />, content: <WithReport what="the check" View={CheckView} /> },
  plan: {
    label: 'Plan',
    icon: <Route />,
    content: (
      <Deferred what="the plan">
        <PlanView />
      </Deferred>
    ),
  },
  install: {
    label: 'Install',
    icon: <PackageCheck />,
    content: (
      <Deferred what="the API server's verdict">
        <InstallTab />
      </Deferred>
    ),
  },
};

export function CurrentView(): ReactNode {
  const { view = 'tree' } = useComparison().params;
  // The key keeps one view's failure from showing in the next.
  return (
    <div key={view} className="flex min-h-0 flex-1 flex-col">
      {VIEWS[view].content}
    </div>
  );
}
