import { useMemo } from 'react';
import { links } from '@/lib/history/links';
import type { Finding } from '@/lib/rules/finding';
import { useSite } from '../site/context';
import { useComparison } from './context';
import { landingOn } from './selection';

/** The findings that pass the reader's filters. */
export function useFiltered(findings: readonly Finding[]): readonly Finding[] {
  const { params, drafts } = useComparison();
  const severities = params.severity?.join();
  const only = drafts.narrowed ? drafts.affecting : undefined;
  return useMemo(
    () => findings.filter(({ id, severity }) => (severities?.includes(severity) ?? true) && (only?.has(id) ?? true)),
    [findings, severities, only],
  );
}

/** Makes the whole URL of a finding's row. Undefined where the comparison cannot be shared. */
export function useFindingLink(): ((finding: Finding) => string) | undefined {
  const { absolute } = useSite();
  const { project, report, shareable } = useComparison();
  return useMemo(
    () =>
      shareable ? (finding) => absolute(links.compare(project, report.from, report.to, landingOn(finding))) : undefined,
    [absolute, project, report, shareable],
  );
}
