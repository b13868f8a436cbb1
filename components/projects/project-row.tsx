import type { ReactNode } from 'react';
import { Day } from '@/components/site/day';
import { Link } from '@/components/site/link';
import { SeverityCounts } from '@/components/ui/severity';
import { counted, listOf } from '@/lib/base/prose';
import type { ProjectSummary, ReleaseSummary } from '@/lib/history/backend';
import { links } from '@/lib/history/links';
import { worstOf } from '@/lib/rules/finding';

const GROUPS_SHOWN = 2;

function Highlight({
  label,
  project,
  release,
}: {
  label: string;
  project: string;
  release: ReleaseSummary;
}): ReactNode {
  const { tag, baseline, headline, date } = release;
  const changed = baseline && worstOf(headline.counts);
  return (
    <Link
      href={changed ? links.compare(project, baseline, tag) : links.release(project, tag)}
      className="group min-w-0 space-y-0.5 text-xs"
    >
      <span className="block text-muted">
        {label} · <Day iso={date} />
      </span>
      <span className="flex flex-wrap items-center gap-x-2">
        <span className="truncate font-medium font-mono group-hover:underline">{tag}</span>
        {changed ? (
          <SeverityCounts summary={headline.counts} limit={1} words />
        ) : (
          <span className="text-muted">{baseline ? 'no changes' : 'the first release'}</span>
        )}
      </span>
    </Link>
  );
}

export function ProjectRow({ project }: { project: ProjectSummary }): ReactNode {
  const { name, releases, kinds, groups, latest, lastBreaking } = project;
  return (
    <li className="grid grid-cols-2 items-center gap-x-4 gap-y-2 px-4 py-3 md:grid-cols-[1fr_13rem_13rem]">
      <div className="min-w-0 max-md:col-span-2">
        <Link href={links.timeline(name)} className="font-semibold text-accent text-base wrap-anywhere hover:underline">
          {name}
        </Link>
        <p className="truncate text-muted text-xs leading-5">
          {[counted(releases, 'release'), listOf(kinds, 4)].filter(Boolean).join(' · ')}
        </p>
        <p className="flex gap-x-3 overflow-hidden font-mono text-muted text-xs leading-6">
          {groups.slice(0, GROUPS_SHOWN).map((group) => (
            <Link
              key={group}
              href={links.projects({ q: group })}
              title="Show the projects of this API group"
              className="truncate hover:underline"
            >
              {group}
            </Link>
          ))}
          {groups.length > GROUPS_SHOWN && <span>+{groups.length - GROUPS_SHOWN}</span>}
        </p>
      </div>
      {latest && <Highlight label="Latest" project={name} release={latest} />}
      {lastBreaking && lastBreaking.tag !== latest?.tag && (
        <Highlight label="Last break" project={name} release={lastBreaking} />
      )}
    </li>
  );
}
