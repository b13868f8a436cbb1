import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { Link } from '@/components/site/link';
import { SEVERITY_LOOK } from '@/components/ui/severity';
import { type Cell, type Column, cellOf, columnName, versionRuns } from '@/lib/history/columns';
import { links } from '@/lib/history/links';
import type { Track } from '@/lib/history/timeline';
import { SEVERITIES, worstOf } from '@/lib/rules/finding';
import { GAP_LOOK, Mark, STAGES, stageOf } from './marks';

export const LABEL_LOOK = 'sticky left-0 z-10 border-r bg-canvas px-3 text-left';

interface CellProps {
  project: string;
  crd: string;
  kind: string;
  column: Column;
  cell: Cell;
}

function describe({ summary, event }: Cell): string {
  const counts = SEVERITIES.filter((severity) => summary[severity]).map(
    (severity) => `${summary[severity]} ${severity}`,
  );
  return event ?? (counts.join(', ') || 'no changes');
}

function GridCell({ project, crd, kind, column, cell }: CellProps): ReactNode {
  const { versions, range, event } = cell;
  const worst = worstOf(cell.summary);
  if (column.type === 'gap') return <td className={GAP_LOOK} title={column.last.gap} />;
  const type = event ?? worst;
  // Most cells are like this, so they cost no more than a class.
  if (!type) return <td className={versions && column.type === 'release' ? 'quiet-cell' : undefined} />;

  const label = `${kind} in ${columnName(column)}: ${range ? describe(cell) : 'first release'}`;
  return (
    <td className="p-0">
      <Link
        href={range ? links.compare(project, range.from, range.to, { crd }) : links.release(project, cell.tag, { crd })}
        aria-label={label}
        title={label}
        tabIndex={type === 'docs' ? -1 : undefined}
        className="grid-link"
      >
        {column.type === 'release' || event || !worst ? (
          <Mark type={type} />
        ) : (
          <span className={clsx('size-1.5 rounded-full', SEVERITY_LOOK[worst].fill)} />
        )}
      </Link>
    </td>
  );
}

/** With fewer, the end of the bar is in sight and the note would not fit. */
const GONE_NOTE_COLUMNS = 6;

function VersionRow({ name, columns, cells }: { name: string; columns: Column[]; cells: Cell[] }): ReactNode {
  return (
    <tr>
      <th
        scope="row"
        className={clsx(LABEL_LOOK, 'h-4.5 truncate py-0 pl-6 font-mono font-normal text-[11px] text-muted leading-4')}
      >
        {name}
      </th>
      {versionRuns(columns, cells, name).map(({ start, length, version, gap, label }) => {
        const stage = version && stageOf(version);
        const isGone = !version && !gap && start + length === columns.length && length >= GONE_NOTE_COLUMNS;
        const text =
          version && `${name}: ${stage}${version.storage && stage !== 'storage' ? ', storage' : ''}, ${label}`;
        return (
          <td key={start} colSpan={length} title={text} className={clsx('relative px-px py-0', gap && GAP_LOOK)}>
            {stage && <div className={clsx('rounded-full', STAGES[stage])} />}
            {isGone && (
              <div className="truncate pr-2 text-right text-[11px] text-muted leading-4">
                gone after {cells[start - 1]?.tag}
              </div>
            )}
            {text && <span className="sr-only">{text}</span>}
          </td>
        );
      })}
    </tr>
  );
}

interface RowsProps {
  project: string;
  track: Track;
  columns: Column[];
  positions: ReadonlyMap<string, number>;
}

/** One definition: its changes, and under them the life of each of its API versions. */
export const DefinitionRows = memo(function DefinitionRows({
  project,
  track,
  columns,
  positions,
}: RowsProps): ReactNode {
  const { name: crd, kind } = track;
  const cells = columns.map((column) => cellOf(column, track, positions));
  const versions = new Set(cells.flatMap((cell) => cell.versions?.map(({ name }) => name) ?? []));
  // One that only a folded pre-release had is in no cell.
  const lastSeen = cells.findLast((cell) => cell.versions);
  return (
    <tbody className="grid-track">
      <tr>
        <th scope="row" className={clsx(LABEL_LOOK, 'truncate font-medium text-[13px] max-sm:text-xs')}>
          {lastSeen ? (
            <Link href={links.release(project, lastSeen.tag, { crd })} title={crd} className="hover:underline">
              {kind}
            </Link>
          ) : (
            <span title={`${crd} is only in folded releases`} className="text-muted">
              {kind}
            </span>
          )}
        </th>
        {cells.map((cell, index) => {
          const column = columns[index];
          return column && <GridCell key={column.last.tag} {...{ project, crd, kind, column, cell }} />;
        })}
      </tr>
      {[...versions].map((name) => (
        <VersionRow key={name} name={name} columns={columns} cells={cells} />
      ))}
    </tbody>
  );
});
