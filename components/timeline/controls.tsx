'use client';

import { ArrowRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from '@/components/site/link';
import type { PageParams } from '@/components/site/params';
import { buttonClass } from '@/components/ui/button';
import { ReleasePicker } from '@/components/ui/release-picker';
import { countFoldable, suggestedStart } from '@/lib/history/columns';
import { FOLDS, type Fold, links, type TimelineParams } from '@/lib/history/links';
import type { TimelineWindow } from '@/lib/history/timeline';
import type { ReleaseSummary } from '@/lib/history/types';

interface ControlProps {
  timeline: TimelineWindow;
  page: PageParams<TimelineParams>;
}

export function CompareBar({
  timeline: { project, releases },
  page,
  latest,
}: ControlProps & { latest: ReleaseSummary }): ReactNode {
  const from = page.params.pick ?? suggestedStart(releases, latest);
  const to = page.params.to ?? latest.tag;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <div className="flex min-w-0 items-center gap-2">
        <ReleasePicker
          label="From"
          releases={releases}
          value={from}
          onChange={(pick) => page.update({ pick }, { replace: true })}
        />
        <ArrowRight className="text-muted" />
        <ReleasePicker
          label="To"
          releases={releases}
          value={to}
          onChange={(tag) => page.update({ to: tag }, { replace: true })}
        />
      </div>
      <Link href={links.compare(project.name, from, to)} className={buttonClass({ variant: 'primary' })}>
        <GitCompareArrows />
        Compare
      </Link>
    </div>
  );
}

const FOLD_LABELS: Record<Fold, string> = {
  quiet: 'Quiet releases',
  patches: 'Patch releases',
  prereleases: 'Pre-releases',
};

export function FoldToggles({ timeline, page }: ControlProps): ReactNode {
  const { show = [] } = page.params;
  const toggle = (fold: Fold): void =>
    page.update({ show: FOLDS.filter((other) => show.includes(other) !== (other === fold)), open: undefined });
  return (
    <fieldset aria-label="Unfold" className="flex flex-wrap gap-x-4 text-xs">
      {FOLDS.map((fold) => {
        const count = countFoldable(timeline.releases, fold);
        return (
          count > 0 && (
            <label key={fold} className="flex h-6 cursor-pointer items-center gap-1.5">
              <input
                type="checkbox"
                checked={show.includes(fold)}
                onChange={() => toggle(fold)}
                className="accent-primary"
              />
              {FOLD_LABELS[fold]} <span className="text-muted tabular-nums">{count}</span>
            </label>
          )
        );
      })}
    </fieldset>
  );
}
