import clsx from 'clsx';
import { Info, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { code, counted } from '@/lib/base/prose';
import type { Problem } from '@/lib/crd/snapshot';
import { WHOLE_COMPARISON } from '@/lib/formats/page/selection';
import { headlineText } from '@/lib/report/headline';
import { KubernetesChoice } from '../install/kubernetes-choice';
import { Link } from '../site/link';
import { buttonClass } from '../ui/button';
import { Dropdown } from '../ui/dropdown';
import { Prose } from '../ui/prose';
import { SEVERITY_LOOK } from '../ui/severity';
import { Notice } from '../ui/states';
import { useComparison } from './context';
import { CopyReport } from './notes/copy-report';
import { clustersOf, reachOf, scopeOf } from './verdict';

function Lines({ lines, className }: { lines: string[]; className?: string }): ReactNode {
  return (
    <ul className={clsx('space-y-1.5 wrap-anywhere', className)}>
      {[...new Set(lines)].map((line) => (
        <li key={line}>
          <Prose text={line} />
        </li>
      ))}
    </ul>
  );
}

const problemText = ({ file, line, message }: Problem): string =>
  `${code(line ? `${file}:${line}` : file)}: ${message}`;

function Problems({ problems }: { problems: Problem[] }): ReactNode {
  const lines = problems.map(problemText);
  return (
    <div className="pb-3">
      <Notice tone="caution">
        {lines.length === 1 ? (
          <Lines lines={lines} />
        ) : (
          <details>
            <summary>Some files could not be read, so the comparison may be incomplete</summary>
            <Lines lines={lines} className="mt-2 max-h-40 list-disc overflow-y-auto pl-5" />
          </details>
        )}
      </Notice>
    </div>
  );
}

/** The answer, before anything else. */
export function VerdictLine(): ReactNode {
  const { overview, pasted, params, hrefWith } = useComparison();
  const { headline, apiVersions, problems, notices } = overview;
  const { icon: Icon, text } = SEVERITY_LOOK[headline.tone === 'unchanged' ? 'safe' : headline.tone];
  const Heading = pasted ? 'h2' : 'h1';
  return (
    <>
      <div className="relative flex items-start gap-x-3 gap-y-1 py-3 max-md:flex-wrap">
        <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3 max-md:basis-full">
          <Heading className="flex gap-2 font-semibold text-lg tracking-tight">
            <Icon className={clsx('mt-1 size-5!', text)} />
            <span className="self-baseline">{headlineText(headline)}</span>
          </Heading>
          <p className="text-[0.8125rem] text-muted">
            {apiVersions ? scopeOf(overview) : `${reachOf(overview)} ${clustersOf(overview)}`}
          </p>
        </div>
        {apiVersions && (
          <Link href={hrefWith(WHOLE_COMPARISON)} className={buttonClass({ size: 'small' })}>
            <Undo2 className="size-3.5" />
            Whole comparison
          </Link>
        )}
        {notices.length > 0 && (
          <Dropdown
            label={
              <>
                <Info className="size-3.5 text-accent" />
                {counted(notices.length, 'remark')}
              </>
            }
            className="p-3 sm:w-[32rem] md:right-0"
          >
            <Lines lines={notices} />
          </Dropdown>
        )}
        <KubernetesChoice chosen={params.kubernetes} hrefWith={hrefWith} />
        <CopyReport />
      </div>
      {problems.length > 0 && <Problems problems={problems} />}
    </>
  );
}
