import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { Link } from '@/components/site/link';
import { SEVERITY_LOOK } from '@/components/ui/severity';
import { type Cell, type Column, cellOf, columnName, versionRuns } from '@/lib/history/columns';
import { links } from '@/lib/history/links';
import type { Release } from '@/lib/history/types';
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
  const { outline, range, event } = cell;
  const worst = worstOf(cell.summary);
  if (column.type === 'gap') return <td className={GAP_LOOK} title={column.last.gap} />;
  if (!outline && !event) return <td />;

  const type = event ?? worst;
  const label = `${kind} in ${columnName(column)}: ${range ? describe(cell) : 'first release'}`;
  const href =
    type && range ? links.compare(project, range.from, range.to, { crd }) : links.release(project, cell.tag, { crd });
  const dot = worst ? ['size-1.5', SEVERITY_LOOK[worst].fill] : column.type === 'release' && 'size-1 bg-line-strong/50';
  return (
    <td className="p-0">
      <Link
        href={href}
        aria-label={label}
        title={label}
        tabIndex={type && type !== 'docs' ? undefined : -1}
        className="flex h-7 items-center justify-center rounded -outline-offset-2 hover:bg-inset"
      >
        {type && (column.type === 'release' || event) ? (
          <Mark type={type} />
        ) : (
          <span className={clsx('rounded-full', dot)} />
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
  definition: Release['definitions'][number];
  /** The definition's name, where its kind alone would not tell it from another. */
  subtitle?: string;
  columns: Column[];
  byTag: ReadonlyMap<string, Release>;
}

/** One definition: its changes, and under them the life of each of its API versions. */
export const DefinitionRows = memo(function DefinitionRows({
  project,
  definition,
  subtitle,
  columns,
  byTag,
}: RowsProps): ReactNode {
  const { name: crd, kind } = definition;
  const cells = columns.map((column) => cellOf(column, crd, byTag));
  const versions = new Set(cells.flatMap(({ outline }) => outline?.versions.map(({ name }) => name) ?? []));
  const lastSeen = cells.findLast(({ outline }) => outline);
  if (!lastSeen) return null;
  return (
    <tbody className="[&>tr:first-child>*]:border-t [&>tr:first-child>*]:border-t-line-soft [&>tr:last-child>*]:pb-1">
      <tr>
        <th scope="row" className={clsx(LABEL_LOOK, 'truncate font-medium text-[13px] max-sm:text-xs')}>
          <Link href={links.release(project, lastSeen.tag, { crd })} title={crd} className="hover:underline">
            {kind} {subtitle && <span className="font-normal text-muted text-xs">{subtitle}</span>}
          </Link>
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
