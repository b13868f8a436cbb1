import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Kubernetes } from '@/lib/admission/kubernetes';
import { groupBy } from '@/lib/base/group';
import { counted } from '@/lib/base/prose';
import { lintVerdict } from '@/lib/formats/lint-verdict';
import type { Backend } from '@/lib/history/backend';
import type { LintReport, LintResult } from '@/lib/report/lint';
import type { Finding } from '@/lib/rules/finding';
import { Loaded } from '../site/loaded';
import { read } from '../site/queries';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { CodeBlock } from '../ui/code-block';
import { Prose } from '../ui/prose';
import { SeverityMark } from '../ui/severity';
import { Notice } from '../ui/states';
import { FaultPlace } from './fault-place';

interface InstallViewProps {
  backend: Pick<Backend, 'lint'>;
  project: string;
  tag: string;
  kubernetes?: Kubernetes;
  /** The address of a line in the repository, where it has one. */
  urlOf?(file: string, line?: number): string | undefined;
  /** Stands beside the verdict. */
  children?: ReactNode;
}

const VERDICTS: Record<LintResult['verdict'], { label: string; tone: Tone }> = {
  rejected: { label: 'refused', tone: 'breaking' },
  unchecked: { label: 'not judged in full', tone: 'caution' },
  ok: { label: 'installs', tone: 'safe' },
};

/** A provider can have a thousand definitions. */
const FIRST_SHOWN = 50;

function Fault({ finding, url }: { finding: Finding; url?: string }): ReactNode {
  const { severity, version, path, message, remedy = '', error } = finding;
  return (
    <li className="flex gap-2">
      <SeverityMark severity={severity} className="mt-0.5" />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p>
          {path && version && <Badge className="mr-1.5">{version}</Badge>}
          <Prose text={message} />
        </p>
        <p className="text-muted">
          <Prose text={remedy} />
        </p>
        <FaultPlace finding={finding} url={url} />
        {error && (
          <details>
            <summary className="text-muted text-xs">The server's message</summary>
            <CodeBlock code={error} />
          </details>
        )}
      </div>
    </li>
  );
}

function Results({ report, urlOf }: { report: LintReport } & Pick<InstallViewProps, 'urlOf'>): ReactNode {
  const [all, setAll] = useState(false);
  const byName = groupBy(report.findings, ({ crd }) => crd);
  const rank = ({ name, verdict }: LintResult): number =>
    verdict === 'rejected' ? 0 : byName.has(name) || verdict === 'unchecked' ? 1 : 2;
  const results = report.results.toSorted((a, b) => rank(a) - rank(b));
  return (
    <ul aria-label="Definitions" className="card divide-y divide-line-soft">
      {results
        .slice(0, all ? undefined : FIRST_SHOWN)
        .map(({ name, verdict, doubt, kubernetes: { lowest, highest } }) => (
          <li key={name} className="space-y-2 px-3 py-2">
            <p className="flex flex-wrap items-center gap-x-2">
              <span className="font-medium wrap-anywhere">{name}</span>
              <Badge tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].label}</Badge>
              <span className="ml-auto text-muted text-xs">
                {lowest ? `needs ${lowest} or later` : highest && `up to ${highest}`}
              </span>
            </p>
            {doubt && (
              <p className="text-muted">
                <Prose text={doubt} />
              </p>
            )}
            {byName.has(name) && (
              <ul className="space-y-3 pb-1">
                {byName.get(name)?.map((finding) => (
                  <Fault key={finding.id} finding={finding} url={urlOf?.(finding.file ?? '', finding.line)} />
                ))}
              </ul>
            )}
          </li>
        ))}
      {!all && results.length > FIRST_SHOWN && (
        <li className="p-2">
          <Button onClick={() => setAll(true)}>Show {counted(results.length - FIRST_SHOWN, 'more definition')}</Button>
        </li>
      )}
    </ul>
  );
}

/** What `crdlog lint` says of one release or pasted file. */
export function InstallView({ backend, project, tag, kubernetes, urlOf, children }: InstallViewProps): ReactNode {
  const query = useQuery(read(backend, 'lint', project, tag, kubernetes));
  return (
    <Loaded query={query} what="the API server's verdict">
      {(report) => (
        <section aria-label="Install" className="space-y-3 pb-6">
          <div className="relative flex items-center gap-3 max-sm:flex-wrap">
            <div className="min-w-0 flex-1 max-sm:basis-full">
              <Notice tone={report.summary.rejected ? 'breaking' : report.findings.length ? 'caution' : 'info'}>
                <span className="font-medium">{tag}:</span> <Prose text={lintVerdict(report)} />
              </Notice>
            </div>
            {children}
          </div>
          {report.results.length > 0 && <Results report={report} urlOf={urlOf} />}
        </section>
      )}
    </Loaded>
  );
}
