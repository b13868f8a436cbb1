import { ChevronsUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Day } from '@/components/site/day';
import { Link } from '@/components/site/link';
import type { PageParams } from '@/components/site/params';
import { Badge } from '@/components/ui/badge';
import { Prose } from '@/components/ui/prose';
import { SeverityCounts } from '@/components/ui/severity';
import { counted } from '@/lib/base/prose';
import { type Column, columnName, taggedLate } from '@/lib/history/columns';
import { links, type TimelineParams } from '@/lib/history/links';
import { absenceOf } from '@/lib/history/tags';
import type { ReleaseSummary } from '@/lib/history/types';
import { worstOf } from '@/lib/rules/finding';

const ROWS_AT_FIRST = 24;
const QUIET_ROW = 'flex items-center gap-2 bg-subtle px-3 py-1 text-muted text-xs leading-5 hover:text-fg';

interface ReleaseRowProps {
  project: string;
  release: ReleaseSummary;
  latest: boolean;
  /** A higher release that was tagged before this one. */
  after: string | undefined;
}

function ReleaseRow({ project, release, latest, after }: ReleaseRowProps): ReactNode {
  const { tag, baseline, headline } = release;
  return (
    <div className="grid min-h-10 grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1 px-3 py-2 sm:grid-cols-[minmax(0,15rem)_1fr_auto]">
      <span className="flex min-w-0 items-center gap-2">
        <Link
          href={links.release(project, tag)}
          className="truncate font-medium font-mono text-[13px] text-accent hover:underline"
        >
          {tag}
        </Link>
        {latest && <Badge tone="accent">latest</Badge>}
        {release.prerelease && <Badge>pre-release</Badge>}
        {release.deleted && <Badge>{absenceOf(release)}</Badge>}
      </span>
      <span className="text-muted text-xs max-sm:order-last max-sm:col-span-2">
        {baseline && worstOf(headline.counts) ? (
          <Link
            href={links.compare(project, baseline, tag)}
            title={`Compare ${baseline} with ${tag}`}
            className="-m-1.5 flex w-fit rounded-md p-1.5 hover:bg-inset"
          >
            <SeverityCounts summary={headline.counts} words />
          </Link>
        ) : baseline ? (
          'No changes'
        ) : (
          'The first release'
        )}
      </span>
      <span className="text-right text-muted text-xs tabular-nums">
        <Day iso={release.date} />
        {after && <span className="block">tagged after {after}</span>}
      </span>
    </div>
  );
}

interface ListProps {
  project: string;
  columns: Column[];
  latest: ReleaseSummary | undefined;
  page: PageParams<TimelineParams>;
}

function Row({
  project,
  column,
  latest,
  page,
  after,
}: Omit<ListProps, 'columns'> & { column: Column; after?: string }): ReactNode {
  const { type, last, releases } = column;
  if (type === 'release') return <ReleaseRow project={project} release={last} latest={last === latest} after={after} />;
  if (type === 'gap')
    return (
      <Link href={links.release(project, last.tag, { view: 'sources' })} className={QUIET_ROW}>
        <Badge tone="caution">gap</Badge>
        <span className="min-w-0 py-1">
          <span className="font-mono">{columnName(column)}</span>: <Prose text={last.gap ?? ''} />
        </span>
      </Link>
    );
  return (
    <Link href={page.hrefWith({ open: [...(page.params.open ?? []), last.tag] })} replace className={QUIET_ROW}>
      <ChevronsUpDown className="size-3.5" />
      <span className="shrink-0">{releases.length} more</span>
      <span className="truncate font-mono">{columnName(column)}</span>
    </Link>
  );
}

/** The timeline's columns as a list, highest first. */
export function ReleaseList({ columns, ...props }: ListProps): ReactNode {
  const cut = props.page.params.all ? 0 : Math.max(columns.length - ROWS_AT_FIRST, 0);
  const older = columns.slice(0, cut).flatMap(({ releases }) => releases).length;
  const late = taggedLate(columns.flatMap(({ type, last }) => (type === 'release' ? last : [])));
  return (
    <section aria-labelledby="releases" className="card min-w-0 overflow-hidden">
      <div className="card-header">
        <h2 id="releases" className="font-semibold">
          Releases
        </h2>
        <p className="text-muted text-xs">By version, highest first</p>
      </div>
      <ul className="divide-y divide-line-soft">
        {columns
          .slice(cut)
          .reverse()
          .map((column) => (
            <li key={column.last.tag}>
              <Row column={column} after={late.get(column.last.tag)} {...props} />
            </li>
          ))}
      </ul>
      {older > 0 && (
        <Link
          href={props.page.hrefWith({ all: true })}
          replace
          className="block border-t p-2.5 text-center font-medium text-accent hover:bg-subtle"
        >
          Show {counted(older, 'older release')}
        </Link>
      )}
    </section>
  );
}
