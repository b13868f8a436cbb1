import { CircleCheck, CircleHelp, OctagonX, Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import { code, counted, listOf } from '@/lib/base/prose';
import { WORST_FIRST } from '@/lib/migrate/summary';
import type { CheckOutcome, CheckResult, Verdict } from '@/lib/migrate/types';
import type { Report } from '@/lib/report/types';
import { useComparison } from '../compare/context';
import { landingOn } from '../compare/selection';
import { Link } from '../site/link';
import { Badge, type Tone } from '../ui/badge';
import { Prose } from '../ui/prose';
import { Notice } from '../ui/states';
import { type Remark, remarksOf } from './remarks';

const VERDICTS: Record<Verdict, { tone: Tone; icon: ReactNode }> = {
  rejected: { tone: 'breaking', icon: <OctagonX /> },
  pruned: { tone: 'breaking', icon: <Scissors /> },
  unchecked: { tone: 'caution', icon: <CircleHelp /> },
  ok: { tone: 'safe', icon: <CircleCheck /> },
};

/** The editor's markers go on past these. */
const MAX_LISTED = 100;

type GoToLine = (line: number) => void;

function VerdictBadge({ verdict, count }: { verdict: Verdict; count?: number }): ReactNode {
  return (
    <Badge tone={VERDICTS[verdict].tone}>
      {VERDICTS[verdict].icon}
      {count} {verdict}
    </Badge>
  );
}

function LineButton({ line, onLine }: { line: number; onLine: GoToLine }): ReactNode {
  return (
    <button
      type="button"
      onClick={() => onLine(line)}
      className="link h-6 shrink-0 whitespace-nowrap text-left text-xs tabular-nums"
    >
      Line {line}
    </button>
  );
}

interface Shared {
  report: Report;
  onLine: GoToLine;
}

function RemarkItem({ remark, report, onLine }: Shared & { remark: Remark }): ReactNode {
  const { hrefWith } = useComparison();
  const finding = report.findings.find(({ id }) => id === remark.finding);
  return (
    <li className="grid grid-cols-[3.5rem_minmax(0,1fr)] gap-x-1">
      <LineButton line={remark.line} onLine={onLine} />
      <div className="space-y-1 pt-0.5 wrap-anywhere">
        {remark.message && <p className="font-mono text-xs leading-5">{remark.message}</p>}
        {remark.detail && (
          <p>
            <Prose text={remark.detail} />
          </p>
        )}
        <p className="flex flex-wrap items-center gap-2 text-xs empty:hidden">
          {remark.cause === 'upgrade' && <Badge tone="accent">caused by this upgrade</Badge>}
          {remark.cause === 'existing' && <Badge>already so in {report.from}</Badge>}
          {finding && (
            <Link href={hrefWith(landingOn(finding))} className="link py-1">
              See the change
            </Link>
          )}
        </p>
      </div>
    </li>
  );
}

function ResultItem({ result, ...shared }: Shared & { result: CheckResult }): ReactNode {
  return (
    <li className="space-y-2 px-3 py-2.5">
      <p className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
        <VerdictBadge verdict={result.verdict} />
        <span className="font-semibold">{result.kind}</span>
        <span className="font-mono text-muted text-xs">{[result.namespace ?? [], result.name].flat().join('/')}</span>
      </p>
      <ul className="space-y-2 empty:hidden">
        {Array.from(remarksOf(result).slice(0, MAX_LISTED).entries(), ([index, remark]) => (
          <RemarkItem key={index} remark={remark} {...shared} />
        ))}
      </ul>
    </li>
  );
}

function headlineOf({ summary, results, problems }: CheckOutcome, to: string): string {
  const failing = summary.rejected + summary.pruned;
  if (failing)
    return `${failing} of ${counted(results.length, 'manifest')} ${failing === 1 ? 'breaks' : 'break'} at ${to}`;
  if (problems.length || summary.unchecked) return 'Not everything could be checked';
  return results.length ? `Nothing breaks at ${to}` : 'None of these kinds is defined here';
}

export function Results({ outcome, report, onLine }: Shared & { outcome: CheckOutcome }): ReactNode {
  const { summary, results, problems, passedOver } = outcome;
  const worstFirst = results.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const others = passedOver.map(({ kind, count }) => `${count} ${code(kind)}`);
  return (
    <>
      <div className="card-header gap-x-1.5">
        <h2 aria-live="polite" className="mr-auto font-semibold">
          {headlineOf(outcome, report.to)}
        </h2>
        {results.length > 1 &&
          WORST_FIRST.filter((verdict) => summary[verdict]).map((verdict) => (
            <VerdictBadge key={verdict} verdict={verdict} count={summary[verdict]} />
          ))}
      </div>
      <ul className="divide-y divide-line-soft overflow-y-auto">
        {problems.slice(0, MAX_LISTED).map(({ line = 1, message }) => (
          <li key={`${line} ${message}`} className="p-3">
            <Notice tone="breaking">
              <LineButton line={line} onLine={onLine} /> <Prose text={message} />
            </Notice>
          </li>
        ))}
        {Array.from(worstFirst.slice(0, MAX_LISTED).entries(), ([index, result]) => (
          <ResultItem key={index} result={result} report={report} onLine={onLine} />
        ))}
        {results.length > MAX_LISTED && (
          <li className="p-3 text-muted">
            <Prose text={`These are the worst ${MAX_LISTED}. The editor marks all, and \`crdlog check\` lists all.`} />
          </li>
        )}
        {others.length > 0 && (
          <li className="p-3 text-muted">
            <Prose text={`Passed over, since they are of other kinds: ${listOf(others)}.`} />
          </li>
        )}
      </ul>
    </>
  );
}
