import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { ROOT } from '@/lib/formats/page/marks';
import { landingOn } from '@/lib/formats/page/selection';
import { alignVersions, fieldsToShow, marksOf, sidesOf } from '@/lib/formats/page/tree';
import { TreeToolbar } from '../../tree/tree-toolbar';
import { useFolding } from '../../tree/use-folding';
import { Failed, Loading } from '../../ui/states';
import { useComparison } from '../context';
import type { PanelProps } from '../definition-layout';
import { DefinitionTitle } from '../definition-title';
import { useLayout } from '../layout-switch';
import { useDefinitions } from '../use-definitions';
import { gutterClass, SceneContext, sidesClass, type TreeScene, useScene } from './context';
import { DiffTree } from './diff-tree';
import { FirstRowsView } from './first-rows';
import { TreeControls } from './tree-controls';
import { VersionPicker } from './version-picker';

function ColumnHeads({ hasMoves }: { hasMoves: boolean }): ReactNode {
  const { columns, layout } = useScene();
  const split = layout === 'split';
  return (
    <div className={clsx('border-b text-xs', split ? [sidesClass(layout), gutterClass(hasMoves)] : 'flex flex-wrap')}>
      {(['old', 'next'] as const).map((side) => {
        const { tag, version, exists } = columns[side];
        return (
          <p key={side} className={clsx('truncate px-3 py-1.5 font-mono text-muted', side === 'next' && 'col-start-3')}>
            {side === 'old' ? '−' : '+'} <span className="font-semibold text-fg">{tag}</span>{' '}
            {exists ? version : `has no ${version}`}
          </p>
        );
      })}
    </div>
  );
}

/** The rows that came with the page, until the schemas and all the findings have loaded, and then the tree. */
function Schemas({ id, complete }: { id: string; complete: boolean }): ReactNode {
  const { params, update, opening, visit } = useComparison();
  const { columns, selection } = useScene();
  const { data, error, retry } = useDefinitions(columns);
  const root = useMemo(
    () => data && complete && alignVersions(data, columns.old.version, columns.next.version),
    [data, complete, columns.old.version, columns.next.version],
  );
  const marks = useMemo(() => root && marksOf(root, selection.listed), [root, selection.listed]);
  const search = params.q ?? '';
  const [folding, { toggle, reset }] = useFolding({
    id,
    shown: marks ? fieldsToShow(marks, selection.row) : [],
    search,
    visit,
  });
  return (
    <>
      <TreeToolbar search={search} onSearch={(q) => update({ q }, { replace: true })} reset={reset}>
        <TreeControls />
      </TreeToolbar>
      <ColumnHeads hasMoves={marks ? marks.arrivals.size > 0 : Boolean(opening?.rows?.hasMoves)} />
      {root && marks ? (
        <DiffTree root={root} marks={marks} folding={folding} onToggle={toggle} />
      ) : error ? (
        <Failed title="The schemas could not be loaded" error={error} retry={retry} />
      ) : opening?.rows ? (
        <FirstRowsView rows={opening.rows} />
      ) : (
        <Loading>Loading the schemas…</Loading>
      )}
    </>
  );
}

/** One definition's two schemas: one API version in both releases, or two API versions. */
export function SchemaPanel(props: PanelProps): ReactNode {
  const { report, selection, complete } = props;
  const { overview, project } = useComparison();
  const layout = useLayout();
  const scene = useMemo<TreeScene>(() => {
    const { version, into, listed } = selection;
    return {
      report,
      selection,
      layout,
      columns: sidesOf(overview, report.pair, selection),
      listed: new Map(listed.map((item) => [item.finding.id, item])),
      placeAt: (path) => ({ ...landingOn({ crd: report.pair.name, version, path: path || ROOT }), into }),
    };
  }, [overview, report, selection, layout]);
  const id = JSON.stringify([project, scene.columns]);
  return (
    <SceneContext value={scene}>
      <div className="card-header relative gap-x-1! py-1.5!">
        <DefinitionTitle pair={report.pair} />
        <VersionPicker {...props} />
      </div>
      <Schemas key={id} id={id} complete={complete} />
    </SceneContext>
  );
}
