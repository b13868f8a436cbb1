'use client';

import clsx from 'clsx';
import { Fragment, type ReactNode, useMemo } from 'react';
import { Link } from '@/components/site/link';
import type { PageParams } from '@/components/site/params';
import { counted } from '@/lib/base/prose';
import { type Column, columnName } from '@/lib/history/columns';
import { links, type TimelineParams } from '@/lib/history/links';
import { absenceOf } from '@/lib/history/tags';
import type { TimelineWindow } from '@/lib/history/timeline';
import { DefinitionRows, LABEL_LOOK } from './grid-rows';
import { GAP_LOOK } from './marks';

interface GridProps {
  timeline: TimelineWindow;
  columns: Column[];
  page: PageParams<TimelineParams>;
}

const COLUMN_REM = 1.5;
/** Up to this many columns, a wide screen has room for tags that lie flat. */
const FEW_COLUMNS = 10;

const HEADING = clsx(
  'block rotate-180 rounded px-0.5 py-1.5 font-mono text-[11px] leading-5 [writing-mode:vertical-rl]',
  'xl:in-data-few:rotate-0 xl:in-data-few:px-2 xl:in-data-few:py-1 xl:in-data-few:text-xs xl:in-data-few:[writing-mode:initial]',
);

function ColumnHeading({ timeline, column, page }: Omit<GridProps, 'columns'> & { column: Column }): ReactNode {
  const { tag, date, summary, prerelease } = column.last;
  const absence = absenceOf(column.last);
  const { pick, open = [] } = page.params;
  if (column.type === 'gap')
    return (
      <Link
        href={links.release(timeline.project.name, tag, { view: 'sources' })}
        title={column.last.gap}
        className={clsx(HEADING, 'bg-canvas text-muted')}
      >
        gap<span className="sr-only"> in the record: {columnName(column)}</span>
      </Link>
    );
  if (column.type === 'fold') {
    const label = `Unfold ${counted(column.releases.length, 'release')}: ${columnName(column)}`;
    return (
      <Link
        href={page.hrefWith({ open: [...open, tag] })}
        replace
        title={label}
        aria-label={label}
        className="flex h-7 w-full items-center justify-center rounded text-[10px] text-muted hover:bg-inset"
      >
        +{column.releases.length}
      </Link>
    );
  }
  const [from, to] = timeline.releases.filter((release) => release.tag === tag || release.tag === pick);
  const href =
    from && to
      ? links.compare(timeline.project.name, from.tag, to.tag)
      : page.hrefWith({ pick: pick === tag ? undefined : tag });
  const look = summary.breaking ? 'font-semibold text-breaking' : prerelease ? 'text-muted italic' : 'text-fg';
  return (
    <Link
      href={href}
      replace={!to}
      aria-current={pick === tag || undefined}
      title={`${tag}, ${absence ?? date.slice(0, 10)}. ${to ? `Compare with ${pick}` : 'Choose it for a comparison'}`}
      className={clsx(
        HEADING,
        look,
        absence && 'line-through',
        'max-h-40 truncate hover:bg-inset aria-[current]:bg-primary aria-[current]:text-on-primary',
      )}
    >
      {tag}
    </Link>
  );
}

/** Definitions by release. It opens at its newest end. */
export function Grid({ timeline, columns, page }: GridProps): ReactNode {
  const { project, releases, tracks, groups } = timeline;
  const positions = useMemo(() => new Map(releases.map(({ tag }, position) => [tag, position])), [releases]);

  return (
    // Right-to-left makes the browser start at the right end, before any script runs.
    <div dir="rtl" className="relative max-h-[78vh] overflow-auto [--label:8.5rem] sm:[--label:14rem]">
      <table
        dir="ltr"
        aria-label="Changes by definition and release"
        data-few={columns.length <= FEW_COLUMNS || undefined}
        style={{ width: `calc(var(--label) + ${columns.length * COLUMN_REM}rem)` }}
        className="min-w-full table-fixed border-separate border-spacing-0"
      >
        <thead className="sticky top-0 z-20 bg-canvas">
          <tr>
            <th
              scope="col"
              className={clsx(LABEL_LOOK, 'w-(--label) border-b pb-2 align-bottom font-normal text-muted text-xs')}
            >
              <span className="sr-only">Kind and API versions</span>
              {columns.length > FEW_COLUMNS && <span aria-hidden>← Older releases</span>}
            </th>
            {columns.map((column) => (
              <th
                key={column.last.tag}
                scope="col"
                style={column.type === 'release' ? undefined : { width: `${COLUMN_REM}rem` }}
                className={clsx('border-b px-0 py-1 align-bottom font-normal', column.type === 'gap' && GAP_LOOK)}
              >
                <div className="flex justify-center">
                  <ColumnHeading timeline={timeline} column={column} page={page} />
                </div>
              </th>
            ))}
          </tr>
        </thead>
        {tracks.map((track, index) => (
          <Fragment key={track.name}>
            {groups.length > 1 && track.group !== tracks[index - 1]?.group && (
              <tbody>
                <tr>
                  <th scope="rowgroup" colSpan={columns.length + 1} className="border-t bg-subtle p-0 text-left">
                    <span className="sticky left-0 inline-block px-3 py-1 font-mono font-normal text-muted text-xs">
                      {track.group}
                    </span>
                  </th>
                </tr>
              </tbody>
            )}
            <DefinitionRows project={project.name} track={track} columns={columns} positions={positions} />
          </Fragment>
        ))}
      </table>
    </div>
  );
}
