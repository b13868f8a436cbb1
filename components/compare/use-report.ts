import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { definitionQueryOf, type Filter, filtered, landingIn, passes } from '@/lib/formats/page/selection';
import type { Backend, ComparisonQuery } from '@/lib/history/backend';
import { reportAt } from '@/lib/history/comparison';
import { type CompareParams, queryString } from '@/lib/history/links';
import type { DefinitionReport } from '@/lib/report/definition-report';
import type { DefinitionEntry } from '@/lib/report/overview';
import type { Report } from '@/lib/report/types';
import type { Finding } from '@/lib/rules/finding';
import { useLocation, useSite } from '../site/context';
import { read } from '../site/queries';
import { useComparison } from './context';

export function useFilter(): Filter {
  const { params, affecting } = useComparison();
  const { severity, mine } = params;
  return useMemo(() => ({ severity, affecting: mine ? affecting : undefined }), [severity, mine, affecting]);
}

/** The definitions that pass the reader's filters, worst first. */
export function usePassing(): DefinitionEntry[] {
  const { definitions } = useComparison().overview;
  const filter = useFilter();
  return useMemo(() => definitions.filter((entry) => passes(entry, filter)), [definitions, filter]);
}

export interface ChosenDefinition {
  /** Without what the reader has filtered out. */
  report?: DefinitionReport;
  /** False while `report` is only the part that came with the page. */
  complete: boolean;
  error: Error | null;
  retry(): void;
}

export function useChosenDefinition(): ChosenDefinition {
  const { backend, project, query, params, opening } = useComparison();
  const filter = useFilter();
  const wanted = definitionQueryOf(query, params, usePassing());
  const { data, error, refetch } = useQuery(read(backend, 'definitionReport', project, wanted));
  const report = useMemo(() => data && filtered(data, filter), [data, filter]);
  return { report: report ?? opening?.definition, complete: Boolean(report), error, retry: refetch };
}

export const wholeReport = (
  backend: Pick<Backend, 'report' | 'versionReport'>,
  project: string,
  query: ComparisonQuery,
): { queryKey: unknown[]; queryFn(): Promise<Report> } => ({
  queryKey: ['report', project, query],
  queryFn: () => reportAt(backend, project, query),
});

/** All of the report, which only the notes and the check need. */
export function useWholeReport(): UseQueryResult<Report> {
  const { backend, project, query } = useComparison();
  return useQuery(wholeReport(backend, project, query));
}

/** Makes the whole URL of a place in this report, without the reader's filters. Undefined where no URL can show it. */
export function useShareLink(): ((place: CompareParams) => string) | undefined {
  const { absolute } = useSite();
  const { pathname, hash } = useLocation();
  const { query, pasted } = useComparison();
  const { from, to, ...chosen } = query;
  if (pasted?.linked === false) return undefined;
  return (place) => absolute(pathname + queryString({ ...chosen, ...place }) + (pasted ? hash : ''));
}

/** The links for the notes. Undefined for pasted files, whose address is too long to repeat. */
export function useFindingLink(): ((report: Report) => (finding: Finding) => string) | undefined {
  const share = useShareLink();
  const { pasted } = useComparison();
  return share && !pasted ? (report) => (finding) => share(landingIn(report, finding)) : undefined;
}
