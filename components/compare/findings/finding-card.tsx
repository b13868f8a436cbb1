import clsx from 'clsx';
import { lazy, type ReactNode } from 'react';
import { type Listed, paramsFor } from '@/lib/formats/page/selection';
import { type Finding, isLoud } from '@/lib/rules/finding';
import { Link } from '../../site/link';
import { Badge } from '../../ui/badge';
import { Deferred } from '../../ui/deferred';
import { Prose } from '../../ui/prose';
import { SeverityMark } from '../../ui/severity';
import { useComparison } from '../context';
import { useScene } from '../schemas/context';

/** Loaded apart from the page, since it needs a YAML writer. */
const FindingDetails = lazy(() => import('./finding-details'));

const EDGES = {
  breaking: 'border-l-breaking',
  caution: 'border-l-caution',
  safe: 'border-l-safe',
  docs: 'border-l-line-strong',
};

const HEADER = 'flex cursor-pointer items-start gap-x-2 px-2.5 py-1.5 hover:bg-subtle max-md:flex-wrap';

function Header({ finding }: { finding: Finding }): ReactNode {
  const { to } = useComparison().overview;
  const { severity, message, since, alpha, accepted } = finding;
  return (
    <>
      <SeverityMark severity={severity} className="mt-0.5" />
      <span className="min-w-0 flex-1 wrap-anywhere max-md:basis-4/5">
        <Prose text={message} />
      </span>
      <span className="flex h-5 items-center gap-2 empty:hidden max-md:pl-6">
        {since && since !== to && <span className="whitespace-nowrap text-muted text-xs">since {since}</span>}
        {alpha && <Badge title="An alpha API version, which may change without notice">alpha</Badge>}
        {accepted && <Badge tone="accent">accepted</Badge>}
      </span>
    </>
  );
}

function Remark({ title, text }: { title: string; text: string | undefined }): ReactNode {
  if (!text) return null;
  return (
    <p className="wrap-anywhere">
      <strong className="font-semibold">{title}.</strong> <Prose text={text} />
    </p>
  );
}

const IMPACTS = { high: 'High impact', medium: 'Medium impact', low: 'Low impact' };

function Advice({ listed: { finding, change } }: { listed: Listed }): ReactNode {
  return (
    <div className="space-y-1.5 empty:hidden">
      <Remark title="Accepted" text={finding.accepted} />
      <Remark title="What to do" text={finding.remedy} />
      <Remark title="Hint" text={finding.hint} />
      {isLoud(finding) && <Remark title={IMPACTS[change.impact]} text={change.why} />}
    </div>
  );
}

/** A finding under its row. When it is open, it has the remedy and the evidence. */
export function FindingCard({ listed, open }: { listed: Listed; open: boolean }): ReactNode {
  const { hrefWith, params } = useComparison();
  const { report } = useScene();
  const { finding } = listed;
  return (
    <div
      className={clsx(
        'relative z-2 rounded-md border border-l-3 bg-canvas text-[0.8125rem] leading-5 md:ml-6',
        EDGES[finding.severity],
      )}
    >
      {open ? (
        <>
          <div className={clsx(HEADER, 'font-medium')}>
            <Header finding={finding} />
          </div>
          <div data-details className="space-y-2 border-line-soft border-t px-2.5 pt-2 pb-1 md:pl-8.5">
            <Advice listed={listed} />
            <Deferred what="the details">
              <FindingDetails listed={listed} />
            </Deferred>
          </div>
        </>
      ) : (
        <Link href={hrefWith({ ...paramsFor(report, listed), q: params.q })} tabIndex={-1} className={HEADER}>
          <Header finding={finding} />
        </Link>
      )}
    </div>
  );
}
