import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { counted } from '@/lib/base/prose';
import { formatPath, parsePath } from '@/lib/crd/path';
import { type Listed, paramsFor } from '@/lib/formats/page/selection';
import { plainText } from '@/lib/history/describe';
import type { ChangeSection, DefinitionReport, OwnChange } from '@/lib/report/definition-report';
import type { Finding, Severity } from '@/lib/rules/finding';
import { SeverityMark } from '../../ui/severity';
import { useComparison } from '../context';
import { PlaceLink } from '../place-link';
import { FoldButton, ITEM_CLASS } from './fold-button';
import { changeItems } from './items';
import { WindowedList } from './windowed-list';

const TITLES: Record<Severity, string> = { breaking: 'Breaking', caution: 'Cautions', safe: 'Safe', docs: 'Docs only' };

function SectionTitle({
  section: { severity = 'safe', impact, migration, count },
}: {
  section: ChangeSection;
}): ReactNode {
  const remark = migration ? migration.forced && 'required' : impact && `${impact} impact`;
  return (
    <>
      <span className="truncate font-semibold">
        {migration ? `Moving from ${migration.from} to ${migration.to}` : TITLES[severity]}
      </span>{' '}
      <span className="mr-auto text-muted">{remark}</span>{' '}
      <span className="rounded-full bg-inset px-1.5 text-muted tabular-nums">{count}</span>
    </>
  );
}

/** A path whose parents are cut short before its last name is. */
function FieldName({ path }: { path: string }): ReactNode {
  const steps = parsePath(path);
  const last = steps.findLastIndex((step) => typeof step === 'string');
  const parents = formatPath(steps.slice(0, Math.max(0, last)));
  return (
    <span className="flex font-mono text-xs leading-5">
      <span className="truncate text-muted">{parents}</span>
      <span className="max-w-full shrink-0 truncate font-medium">{path.slice(parents.length)}</span>
    </span>
  );
}

const SPELLINGS: Record<string, string> = { cel: 'CEL', crd: 'CRD', helm: 'Helm', kubernetes: 'Kubernetes' };

/** What happened, in a few words. A rule's id is its subject and its event. */
function eventOf({ rule, path, successors = [] }: Finding): string {
  const move = successors.find(({ from, to, certain }) => certain && from === path && to !== path);
  return move
    ? `moved to ${move.to}`
    : rule
        .split('-')
        .map((word) => SPELLINGS[word] ?? word)
        .join(' ');
}

function placesOf({ findings, others }: OwnChange): string {
  if (others) return counted(others + 1, 'kind');
  return findings.length > 1 ? counted(findings.length, 'place') : '';
}

interface ChangeLinkProps {
  report: DefinitionReport;
  listed: Listed;
  current: boolean;
  tabIndex: number;
}

function ChangeLink({ report, listed, current, tabIndex }: ChangeLinkProps): ReactNode {
  const { finding, change } = listed;
  const message = plainText(finding.message);
  const event = eventOf(finding);
  return (
    <PlaceLink
      to={paramsFor(report, listed)}
      title={message}
      tabIndex={tabIndex}
      aria-current={current || undefined}
      className={clsx(ITEM_CLASS, 'py-0.5')}
    >
      <SeverityMark severity={change.severity} className="mt-1 size-3.5" />
      <span className="min-w-0 flex-1">
        {finding.path ? (
          <FieldName path={finding.path} />
        ) : (
          <span className="block truncate font-medium text-[0.8125rem] leading-5 first-letter:uppercase">{event}</span>
        )}
        <span className="flex justify-between gap-2 text-muted text-xs">
          <span className="truncate">
            {finding.path ? event : message.replace(finding.crd, () => report.pair.kind)}
          </span>
          <span className="shrink-0">{placesOf(change)}</span>
        </span>
      </span>
    </PlaceLink>
  );
}

interface ChangeListProps {
  report: DefinitionReport;
  open: Listed | undefined;
  complete: boolean;
  className?: string;
}

/** One definition's changes, by severity and impact. */
export function ChangeList({ report, open, ...list }: ChangeListProps): ReactNode {
  const { toggle } = useComparison().params;
  const items = useMemo(() => changeItems(report, open?.change, toggle), [report, open?.change, toggle]);
  const current = items.findIndex((item) => item.type === 'change' && item.change === open?.change);
  if (items.length === 0) return <p className="px-2 text-muted text-xs">There are none to show.</p>;
  return (
    <WindowedList label="Changes" items={items} current={current} {...list}>
      {(item, tabIndex) =>
        item.type === 'section' ? (
          <FoldButton fold={item.key} open={item.open} tabIndex={tabIndex}>
            <SectionTitle section={item.section} />
          </FoldButton>
        ) : (
          <ChangeLink
            report={report}
            listed={{ finding: item.change.findings[0], change: item.change, section: item.section }}
            current={item.change === open?.change}
            tabIndex={tabIndex}
          />
        )
      }
    </WindowedList>
  );
}
