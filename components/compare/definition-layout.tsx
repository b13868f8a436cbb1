import { type ReactNode, useMemo } from 'react';
import { type Selection, select } from '@/lib/formats/page/selection';
import type { DefinitionReport } from '@/lib/report/definition-report';
import { Failed, Loading } from '../ui/states';
import { useComparison } from './context';
import { Navigator } from './navigator/navigator';
import { useChosenDefinition } from './use-report';

export interface PanelProps {
  report: DefinitionReport;
  selection: Selection;
  /** False while `report` is only the part that came with the page. */
  complete: boolean;
}

/** The navigator, beside a card that shows the chosen definition. On a wide screen they fill what the page leaves. */
export function DefinitionLayout({ Panel }: { Panel: (props: PanelProps) => ReactNode }): ReactNode {
  const { params, overview } = useComparison();
  const { report, complete, error, retry } = useChosenDefinition();
  const selection = useMemo(
    () => report && select(report, params, overview.apiVersions),
    [report, params, overview.apiVersions],
  );
  return (
    <div className="grid min-h-0 flex-1 grid-cols-[minmax(0,1fr)] gap-x-4 gap-y-3 lg:grid-cols-[18rem_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)] xl:grid-cols-[20rem_minmax(0,1fr)]">
      <Navigator report={report} selection={selection} complete={complete} />
      <section aria-label="Definition" className="card flex scroll-my-3 flex-col">
        {error ? (
          <Failed title="This definition could not be shown" error={error} retry={retry} />
        ) : report && selection ? (
          <Panel report={report} selection={selection} complete={complete} />
        ) : (
          <Loading>Loading the changes…</Loading>
        )}
      </section>
    </div>
  );
}
