'use client';

import { useQuery } from '@tanstack/react-query';
import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { counted } from '@/lib/base/prose';
import { parseJson } from '@/lib/crd/yaml-json';
import type { Opening } from '@/lib/formats/page/opening';
import type { ReleaseSummary } from '@/lib/history/backend';
import { links, readCompareParams } from '@/lib/history/links';
import { useSite } from '../site/context';
import { Link } from '../site/link';
import { usePageParams } from '../site/params';
import { read } from '../site/queries';
import { buttonClass } from '../ui/button';
import { ReleasePicker } from '../ui/release-picker';
import { ComparisonView } from './comparison-view';

interface RangeProps {
  project: string;
  from: string;
  to: string;
}

function Distance({ releases, from, to }: { releases: ReleaseSummary[]; from: string; to: string }): ReactNode {
  const [start = -1, end = -1] = [from, to].map((tag) => releases.findIndex((release) => release.tag === tag));
  if (start < 0 || end < 0 || start === end) return null;
  const steps = releases.slice(start + 1, end + 1).filter((release) => !release.prerelease || release.tag === to);
  const dates = [start, end].map((index) => releases[index]?.date.slice(0, 10)).join(' to ');
  return (
    <span className="text-muted text-xs max-xl:hidden">
      {start > end ? 'A downgrade' : counted(steps.length, 'release')} · {dates}
    </span>
  );
}

function RangeBar({ project, from, to }: RangeProps): ReactNode {
  const { backend, navigate } = useSite();
  const { params } = usePageParams(readCompareParams);
  const releases = useQuery(read(backend, 'releases', project)).data?.releases ?? [];
  // What is chosen within one report may not exist in another.
  const hrefOf = (low: string, high: string): string =>
    links.compare(project, low, high, { view: params.view, layout: params.layout, kubernetes: params.kubernetes });
  return (
    <>
      <Link href={links.timeline(project)} className="truncate font-semibold text-accent text-base hover:underline">
        {project}
      </Link>
      <div className="flex min-w-0 items-center gap-1">
        <ReleasePicker label="From" releases={releases} value={from} onChange={(tag) => navigate(hrefOf(tag, to))} />
        <Link
          href={hrefOf(to, from)}
          aria-label="Swap the releases"
          title="Swap the releases"
          className={buttonClass({ variant: 'ghost', size: 'icon' })}
        >
          <ArrowLeftRight />
        </Link>
        <ReleasePicker label="To" releases={releases} value={to} onChange={(tag) => navigate(hrefOf(from, tag))} />
      </div>
      <Distance releases={releases} from={from} to={to} />
    </>
  );
}

interface ComparePageProps extends RangeProps {
  /** An `Opening` as JSON. React passes one text to the browser much faster than thousands of objects. */
  sent?: string;
}

export function ComparePage({ sent, ...range }: ComparePageProps): ReactNode {
  const { backend } = useSite();
  const opening = useMemo(() => (sent ? (parseJson(sent) as unknown as Opening) : undefined), [sent]);
  return (
    <ComparisonView key={Object.values(range).join(' ')} source={{ backend, ...range }} opening={opening}>
      <RangeBar {...range} />
    </ComparisonView>
  );
}
