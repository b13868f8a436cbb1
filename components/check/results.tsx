import { CircleCheck, CircleHelp, OctagonX, Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import { code, counted, listOf } from '@/lib/base/prose';
import type { Problem } from '@/lib/crd/snapshot';
import { landingIn } from '@/lib/formats/page/selection';
import { highestNotes, versionNotes, WORST_FIRST } from '@/lib/migrate/summary';
import type { CheckOutcome, CheckResult, Verdict } from '@/lib/migrate/types';
import type { Report } from '@/lib/report/types';
import { PlaceLink } from '../compare/place-link';
import { Badge, type Tone } from '../ui/badge';
import { Prose } from '../ui/prose';
import { Notice } from '../ui/states';
import { LongList } from './long-list';
import { type Remark, remarksOf } from './remarks';

const VERDICTS: Record<Verdict, { tone: Tone; icon: ReactNode }> = {
  rejected: { tone: 'breaking', icon: <OctagonX /> },
  pruned: { tone: 'breaking', icon: <Scissors /> },
  unchecked: { tone: 'caution', icon: <CircleHelp /> },
  ok: { tone: 'safe', icon: <CircleCheck /> },
};

const FIRST_LISTED = 100;

/** The way from a result to its text. */
interface Places {
  /** Whether files were opened, so that a line needs its file's name. */
  named: boolean;
  goTo(file: string, line: number): void;
}

function VerdictBadge({ verdict, count }: { verdict: Verdict; count?: number }): ReactNode {
  return (
    <Badge tone={VERDICTS[verdict].tone}>
      {VERDICTS[verdict].icon}
      {count} {verdict}
    </Badge>
  );
}

function LineButton({ file, line, places }: { file: string; line: number; places: Places }): ReactNode {
  return (
    <button
      type="button"
      onClick={() => places.goTo(file, line)}
      className="link h-6 shrink-0 whitespace-nowrap text-left text-xs tabular-nums"
    >
      Line {line}
    </button>
  );
}

interface Shared {
  report: Report;
  places: Places;
}

function RemarkItem({ remark, file, report, places }: Shared & { remark: Remark; file: string }): ReactNode {
  const finding = [report, ...report.migrations]
    .map(({ findings }) => findings.find(({ id }) => id === remark.finding))
    .find(Boolean);
  const versions = report.apiVersions;
  return (
    <li className="grid grid-cols-[3.5rem_minmax(0,1fr)] gap-x-1">
      <LineButton file={file} line={remark.line} places={places} />
      <div className="space-y-1 pt-0.5 wrap-anywhere">
        {remark.message && <p className="font-mono text-xs leading-5">{remark.message}</p>}
        {remark.detail && (
          <p>
            <Prose text={remark.detail} />
          </p>
        )}
        <p className="flex flex-wrap items-center gap-2 text-xs empty:hidden">
          {remark.cause === 'upgrade' && (
            <Badge tone="accent">caused by {versions ? `the change to ${versions.to}` : 'this upgrade'}</Badge>
          )}
          {remark.cause === 'existing' && <Badge>already so in {(versions ?? report).from}</Badge>}
          {finding && (
            <PlaceLink to={landingIn(report, finding)} className="link py-1">
              See the change
            </PlaceLink>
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
        {shared.places.named && <span className="ml-auto font-mono text-muted text-xs">{result.file}</span>}
      </p>
      <ul className="space-y-2 empty:hidden">
        <LongList items={remarksOf(result)} first={FIRST_LISTED}>
          {(remark) => <RemarkItem remark={remark} file={result.file} {...shared} />}
        </LongList>
      </ul>
    </li>
  );
}

function ProblemItems({
  items,
  tone,
  places,
}: {
  items: Problem[];
  tone: 'breaking' | 'caution';
  places: Places;
}): ReactNode {
  return (
    <LongList items={items} first={FIRST_LISTED}>
      {({ file, line = 1, message }) => (
        <li className="p-3">
          <Notice tone={tone}>
            <LineButton file={file} line={line} places={places} />{' '}
            <Prose text={places.named ? `of ${code(file)}: ${message}` : message} />
          </Notice>
        </li>
      )}
    </LongList>
  );
}

function headlineOf({ summary, results, problems }: CheckOutcome, { to, apiVersions }: Report): string {
  const failing = summary.rejected + summary.pruned;
  const where = apiVersions ? `as ${apiVersions.to}` : `at ${to}`;
  if (failing)
    return `${failing} of ${counted(results.length, 'manifest')} ${failing === 1 ? 'breaks' : 'break'} ${where}`;
  if (problems.length || summary.unchecked) return 'Not everything could be checked';
  return results.length ? `Nothing breaks ${where}` : 'None of these kinds is defined here';
}

/** Prose about the whole run. */
function footnotes(outcome: CheckOutcome, { apiVersions }: Report, highest: string | null | undefined): string[] {
  const others = outcome.passedOver.map(({ kind, count }) => `${count} ${code(kind)}`);
  return [
    ...(apiVersions
      ? [
          `Manifests in ${code(apiVersions.from)} are checked as if only their \`apiVersion\` became ${code(apiVersions.to)}.`,
        ]
      : []),
    ...versionNotes(outcome),
    ...highestNotes(highest),
    ...(others.length ? [`Passed over, since they are of other kinds: ${listOf(others, others.length)}.`] : []),
  ];
}

interface ResultsProps extends Shared {
  outcome: CheckOutcome;
  highest?: string | null;
}

export function Results({ outcome, highest, report, places }: ResultsProps): ReactNode {
  const { summary, results, problems, warnings } = outcome;
  const worstFirst = results.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const notes = footnotes(outcome, report, highest);
  return (
    <>
      <div className="card-header gap-x-1.5">
        <h2 aria-live="polite" className="mr-auto font-semibold">
          {headlineOf(outcome, report)}
        </h2>
        {results.length + problems.length > 1 &&
          WORST_FIRST.filter((verdict) => summary[verdict]).map((verdict) => (
            <VerdictBadge key={verdict} verdict={verdict} count={summary[verdict]} />
          ))}
        {problems.length > 0 && <Badge tone="breaking">{problems.length} unreadable</Badge>}
      </div>
      <ul className="divide-y divide-line-soft overflow-y-auto">
        <ProblemItems items={problems} tone="breaking" places={places} />
        <ProblemItems items={warnings} tone="caution" places={places} />
        <LongList items={worstFirst} first={FIRST_LISTED}>
          {(result) => <ResultItem result={result} report={report} places={places} />}
        </LongList>
      </ul>
      {notes.length > 0 && (
        <p className="mt-auto border-t px-3 py-2 text-muted text-xs leading-5 wrap-anywhere">
          <Prose text={notes.join(' ')} />
        </p>
      )}
    </>
  );
}
