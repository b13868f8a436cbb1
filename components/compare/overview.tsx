import clsx from 'clsx';
import { MessageSquareText } from 'lucide-react';
import type { ReactNode } from 'react';
import { code, counted } from '@/lib/base/prose';
import type { Problem } from '@/lib/crd/snapshot';
import { headlineOf } from '@/lib/history/describe';
import { links } from '@/lib/history/links';
import { worstOf } from '@/lib/rules/finding';
import { useSite } from '../site/context';
import { CopyButton } from '../ui/copy-button';
import { Prose } from '../ui/prose';
import { SEVERITY_LOOK } from '../ui/severity';
import { Notice } from '../ui/states';
import { useComparison } from './context';
import { useFindingLink } from './use-findings';
import { clustersOf, reachOf } from './verdict';

/** A few lines in sight, or a count that opens to many. */
function Remarks({ lines, title, tone }: { lines: string[]; title: string; tone: 'info' | 'caution' }): ReactNode {
  const items = [...new Set(lines)].map((line) => (
    <li key={line}>
      <Prose text={line} />
    </li>
  ));
  if (items.length === 0) return null;
  return (
    <Notice tone={tone}>
      {items.length <= 2 ? (
        <ul className="space-y-1">{items}</ul>
      ) : (
        <details>
          <summary>{title}</summary>
          <ul className="mt-2 list-disc space-y-1 pl-5">{items}</ul>
        </details>
      )}
    </Notice>
  );
}

const problemText = ({ file, line, message }: Problem): string =>
  `${code(line ? `${file}:${line}` : file)}: ${message}`;

function CopyReport(): ReactNode {
  const { absolute } = useSite();
  const { report, project } = useComparison();
  const link = useFindingLink();
  async function markdown(): Promise<string> {
    const { renderNotes } = await import('@/lib/formats/notes/markdown');
    const source = link ? `\n[Full comparison](<${absolute(links.compare(project, report.from, report.to))}>)\n` : '';
    return renderNotes(report, { link, short: true }) + source;
  }
  return <CopyButton label="Copy for an issue" icon={<MessageSquareText />} text={markdown} className="max-sm:ml-13" />;
}

/** The answer, before anything else. */
export function Overview(): ReactNode {
  const { report, shareable } = useComparison();
  const { icon: Icon, text, tint } = SEVERITY_LOOK[worstOf(report.summary) ?? 'safe'];
  const Heading = shareable ? 'h1' : 'h2';
  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-start gap-3">
        <span className={clsx('mt-1 flex size-10 items-center justify-center rounded-full', tint, text)}>
          <Icon className="size-5.5" />
        </span>
        <div className="min-w-60 flex-1">
          <Heading className="font-semibold text-xl tracking-tight sm:text-2xl">{headlineOf(report.summary)}</Heading>
          <p className="text-muted">
            {reachOf(report)} {report.definitions.some((pair) => pair.next) && clustersOf(report)}
          </p>
        </div>
        <CopyReport />
      </div>
      <Remarks
        tone="caution"
        lines={report.problems.map(problemText)}
        title={`${counted(report.problems.length, 'problem')} in reading the files, so the comparison may be incomplete`}
      />
      <Remarks
        tone="info"
        lines={report.notices}
        title={`${counted(report.notices.length, 'remark')} on what was compared`}
      />
    </div>
  );
}
