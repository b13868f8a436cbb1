import { ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { groupFindings } from '@/lib/report/groups';
import type { VersionMigration } from '@/lib/report/types';
import { type Finding, SEVERITIES, summarise } from '@/lib/rules/finding';
import { Link } from '../site/link';
import { isSerious, SeverityCounts } from '../ui/severity';
import { useComparison } from './context';
import { scrollToDefinition } from './definition-list';
import { FindingItem } from './finding-item';
import { landingOn } from './selection';
import { SeverityFilter } from './severity-filter';
import { useFiltered } from './use-findings';

const FIRST_PAGE = 6;
const PAGE = 30;
const BAR =
  'flex min-h-9 w-full flex-wrap items-center gap-x-2 px-3 py-1.5 text-left text-xs -outline-offset-2 hover:bg-subtle';

/** Worst first, and what is stable before what is alpha. */
const byWeight = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || Number(a.alpha ?? 0) - Number(b.alpha ?? 0);

/** Findings with each repeated change told once. It starts with the serious ones, and the rest come on request. */
export function FindingGroups({ findings }: { findings: readonly Finding[] }): ReactNode {
  const { params } = useComparison();
  const groups = useMemo(() => groupFindings(findings.toSorted(byWeight)), [findings]);
  const [asked, setAsked] = useState(0);
  const serious = groups.filter(([first]) => first && isSerious(first.severity)).length;
  const count = Math.max(asked, Math.min(serious || FIRST_PAGE, FIRST_PAGE));
  const shown = groups.filter((group, index) => index < count || group.some(({ id }) => id === params.finding));
  const rest = groups.slice(count).filter((group) => !shown.includes(group));
  return (
    <>
      <ul className="divide-y divide-line-soft">
        {shown.map((group) => (
          <FindingItem key={group[0]?.id} group={group} />
        ))}
      </ul>
      {rest.length > 0 && (
        <button
          type="button"
          onClick={() => setAsked(count + PAGE)}
          className={`${BAR} border-line-soft border-t pl-9.5`}
        >
          <span className="font-medium text-accent">Show more</span>
          <SeverityCounts summary={summarise(rest.flat())} words />
        </button>
      )}
    </>
  );
}

function StatusFindings({ findings, alone }: { findings: readonly Finding[]; alone: boolean }): ReactNode {
  const { params } = useComparison();
  const [toggled, setToggled] = useState<boolean>();
  const open =
    toggled ?? (alone || findings.some(({ id, severity }) => severity === 'breaking' || id === params.finding));
  return (
    <div>
      <button type="button" aria-expanded={open} onClick={() => setToggled(!open)} className={`${BAR} bg-subtle`}>
        <ChevronRight className={`mr-0.5 text-muted ${open ? 'rotate-90' : ''}`} />
        <span className="font-semibold">Changes to status</span>
        <SeverityCounts summary={summarise(findings)} />
        <span className="text-muted max-sm:hidden">They affect controllers and readers, not manifests.</span>
      </button>
      {open && <FindingGroups findings={findings} />}
    </div>
  );
}

const versionIn = (apiVersion: string): string => apiVersion.slice(apiVersion.lastIndexOf('/') + 1);

function Migrations({ migrations }: { migrations: VersionMigration[] }): ReactNode {
  const { hrefWith } = useComparison();
  return (
    <div className="flex flex-wrap items-baseline gap-x-4 gap-y-1 px-3 py-2 text-xs">
      <span className="font-semibold">Moving to a new API version</span>
      {migrations.map(({ crd, kind, from, to, forced }) => (
        <Link
          key={`${crd} ${from} ${to}`}
          href={hrefWith({ ...landingOn({ crd, version: versionIn(from), path: '' }), against: versionIn(to) })}
          onClick={scrollToDefinition}
          className="link py-0.5"
        >
          {kind} {versionIn(from)} → {versionIn(to)}
          {forced && ' (required)'}
        </Link>
      ))}
    </div>
  );
}

export function FindingList(): ReactNode {
  const { report } = useComparison();
  const findings = useFiltered(report.findings);
  const [main, status] = useMemo(
    () => [
      findings.filter(({ affects }) => affects !== 'status'),
      findings.filter(({ affects }) => affects === 'status'),
    ],
    [findings],
  );
  if (report.findings.length === 0) return null;
  return (
    <section aria-label="Findings" className="card overflow-hidden">
      <div className="card-header justify-between">
        <h2 className="font-semibold">Findings</h2>
        <SeverityFilter />
      </div>
      <div className="divide-y">
        {main.length > 0 && (
          <div>
            <FindingGroups findings={main} />
          </div>
        )}
        {status.length > 0 && <StatusFindings findings={status} alone={main.length === 0} />}
        {findings.length === 0 && (
          <p className="p-6 text-center text-muted">No finding passes the filter. Choose All to see every one.</p>
        )}
        {report.migrations.length > 0 && <Migrations migrations={report.migrations} />}
      </div>
    </section>
  );
}
