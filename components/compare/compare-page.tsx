'use client';

import { useQuery } from '@tanstack/react-query';
import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { parseJson } from '@/lib/crd/yaml-json';
import type { Opening } from '@/lib/formats/page/opening';
import { links, readCompareParams } from '@/lib/history/links';
import { useSite } from '../site/context';
import { Link } from '../site/link';
import { usePageParams } from '../site/params';
import { read } from '../site/queries';
import { buttonClass } from '../ui/button';
import { ReleasePicker } from '../ui/release-picker';
import { ComparisonView } from './comparison-view';
import { distanceOf } from './verdict';

interface RangeProps {
  project: string;
  from: string;
  to: string;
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
      <span className="text-muted text-xs empty:hidden max-xl:hidden">{distanceOf(releases, from, to)}</span>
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
