import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/site/link';
import { APPLY_LIMIT } from '@/lib/crd/apply-size';
import { links } from '@/lib/history/links';
import { sizeLine, type TimelineWindow } from '@/lib/history/timeline';

const kibibytes = (bytes: number): string => `${(bytes / 1024).toFixed(bytes < 10_240 ? 1 : 0)} KiB`;

/** Sizes over the releases, on a scale that always has the limit in sight. */
function Sparkline({ sizes }: { sizes: number[] }): ReactNode {
  const top = Math.max(APPLY_LIMIT, ...sizes) * 1.08;
  const y = (size: number): string => (100 - (100 * size) / top).toFixed(1);
  const steps = sizes.map((size, index) => (size === sizes[index - 1] ? '' : `H${index}V${y(size)}`)).join('');
  const outline = `M0 100${steps}H${sizes.length}`;
  return (
    <svg
      aria-hidden
      viewBox={`0 0 ${sizes.length} 100`}
      preserveAspectRatio="none"
      className="h-8 w-full overflow-visible *:[vector-effect:non-scaling-stroke]"
    >
      <path d={`${outline}V100z`} fill="currentColor" opacity={0.16} />
      <path d={outline} fill="none" stroke="currentColor" />
      <path d={`M0 ${y(APPLY_LIMIT)}H${sizes.length}`} strokeDasharray="3 3" className="stroke-line-strong" />
    </svg>
  );
}

/** The size of the largest definitions against the limit of client-side apply. */
export function Sizes({
  timeline: { project, releases, largest },
  latest,
}: {
  timeline: TimelineWindow;
  latest: string;
}): ReactNode {
  const line = sizeLine(releases);
  return (
    <section aria-labelledby="sizes" className="card min-w-0">
      <h2 id="sizes" className="card-header font-semibold">
        Largest, against the apply limit
      </h2>
      <ul className="divide-y divide-line-soft">
        {largest.map(({ name, kind, sizes }) => {
          const applySize = sizes.at(-1) ?? 0;
          const over = applySize > APPLY_LIMIT;
          const overSince = line[sizes.findLastIndex((size) => size <= APPLY_LIMIT) + 1]?.tag;
          return (
            <li key={name} className="grid grid-cols-[minmax(0,1fr)_38%] items-center gap-3 px-3 py-2">
              <div>
                <Link
                  href={links.release(project.name, latest, { crd: name })}
                  title={name}
                  className="block truncate font-medium hover:underline"
                >
                  {kind}
                </Link>
                <p
                  className={clsx('flex items-center gap-1 text-xs tabular-nums', over ? 'text-caution' : 'text-muted')}
                >
                  {over && <TriangleAlert className="size-3.5" />}
                  {kibibytes(applySize)},{' '}
                  {over ? `over since ${overSince}` : `${Math.ceil((100 * applySize) / APPLY_LIMIT)}% of the limit`}
                </p>
              </div>
              <span className={over ? 'text-caution' : 'text-accent'}>
                <Sparkline sizes={sizes} />
              </span>
            </li>
          );
        })}
      </ul>
      <p className="border-t px-3 py-2.5 text-muted text-xs leading-5">
        The dashed line is {kibibytes(APPLY_LIMIT)}. Past it, a definition needs{' '}
        <Link href={links.rule('too-large-for-apply')} className="link">
          server-side apply
        </Link>
        .
      </p>
    </section>
  );
}
