'use client';

import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSite } from '@/components/site/context';
import { Day } from '@/components/site/day';
import { Link } from '@/components/site/link';
import { read } from '@/components/site/queries';
import { Badge } from '@/components/ui/badge';
import { Prose } from '@/components/ui/prose';
import { SeverityCounts, SeverityMark } from '@/components/ui/severity';
import { code, counted, listOf } from '@/lib/base/prose';
import type { FieldEvent, FieldHistory } from '@/lib/history/backend';
import { links } from '@/lib/history/links';
import { summarise } from '@/lib/rules/finding';

interface HistoryProps {
  project: string;
  /** The release that the reader is looking at. */
  tag: string;
  crd: string;
  path: string;
}

function EventLine({ event }: { event: FieldEvent }): ReactNode {
  return (
    <li className="flex gap-2">
      <SeverityMark severity={event.severity} className="mt-0.5" />
      <span className="min-w-0">
        <Prose text={event.message} /> <span className="font-mono text-muted text-xs">{event.versions.join(', ')}</span>
      </span>
    </li>
  );
}

const linesOf = (events: FieldEvent[]): ReactNode => (
  <ul className="space-y-1">
    {events.map((event) => (
      <EventLine key={event.message} event={event} />
    ))}
  </ul>
);

/** Changes inside the field fold away once there are more than these. */
const INSIDE_SHOWN = 2;

function ReleaseEntry({
  release,
  project,
  tag,
  crd,
  path,
}: HistoryProps & { release: FieldHistory['releases'][number] }): ReactNode {
  const inside = release.events.filter(({ scope }) => scope === 'inside');
  const folded = inside.length > INSIDE_SHOWN;
  const [first] = release.events;
  const place = {
    crd: first?.crd ?? crd,
    version: first?.versions[0],
    path: first?.scope === 'field' ? (first.path ?? path) : path,
  };
  return (
    <li className="grid gap-x-4 gap-y-1 px-3 py-2 md:grid-cols-[9.5rem_minmax(0,1fr)]">
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs leading-5 md:flex-col">
        <Link
          href={
            release.baseline
              ? links.compare(project, release.baseline, release.tag, place)
              : links.release(project, release.tag, place)
          }
          className="link font-medium font-mono wrap-anywhere"
        >
          {release.tag}
        </Link>
        <span className="text-muted">{release.tag === tag ? 'this release' : <Day iso={release.date} />}</span>
      </div>
      <div className="space-y-1">
        {linesOf(folded ? release.events.filter(({ scope }) => scope !== 'inside') : release.events)}
        {folded && (
          <details>
            <summary className="w-fit text-muted">
              {counted(inside.length, 'change')} inside it{' '}
              <SeverityCounts summary={summarise(inside)} className="ml-2 align-middle" />
            </summary>
            <div className="mt-1">{linesOf(inside)}</div>
          </details>
        )}
      </div>
    </li>
  );
}

/** Every change to one field, newest first. */
export function FieldHistoryPanel(props: HistoryProps): ReactNode {
  const { project, crd, path } = props;
  const { data, error } = useQuery(read(useSite().backend, 'fieldHistory', project, crd, path));
  return (
    <section aria-label={`History of ${path}`} className="card max-w-5xl text-sm leading-5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-2 text-xs">
        <History className="text-muted" />
        <h3 className="font-semibold wrap-anywhere">
          History of <span className="font-mono">{path}</span>
        </h3>
        {data && !data.exists && (
          <Link href={links.release(project, data.lastSeen.tag, { crd, version: data.lastSeen.versions.at(-1), path })}>
            <Badge tone="breaking">last seen in {data.lastSeen.tag}</Badge>
          </Link>
        )}
        {data && data.aliases.length > 0 && (
          <span className="text-muted">
            <Prose text={`Also known as ${listOf(data.aliases.map(code))}`} />
          </span>
        )}
      </div>
      {data ? (
        <ol className="max-h-[28rem] divide-y divide-line-soft overflow-auto">
          {data.releases.toReversed().map((release) => (
            <ReleaseEntry key={release.tag} release={release} {...props} />
          ))}
        </ol>
      ) : (
        <p role="status" className="px-3 py-2 text-muted">
          <Prose text={error?.message ?? 'Reading the releases…'} />
        </p>
      )}
    </section>
  );
}
