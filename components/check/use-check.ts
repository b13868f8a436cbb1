import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useId } from 'react';
import type { JsonObject } from '@/lib/base/json';
import type { Report } from '@/lib/report/types';
import { affectingOf, useComparison } from '../compare/context';
import { useSettled } from '../site/use-settled';
import { pastOf, useAnalyse } from './analysis';
import type { Checked } from './operations';
import { useManifests } from './use-manifests';

const TYPING_PAUSE_MS = 250;

export interface Check {
  /** For completion and hover. */
  schema?: JsonObject;
  /** The last finished check, which may be of an earlier text while the reader types. */
  checked?: Checked;
  error: Error | null;
  retry(): void;
}

/** Checks the manifests in the worker as they are typed. */
export function useCheck(report: Report): Check {
  const { backend, project, setAffecting } = useComparison();
  const typed = useManifests().text;
  const analyse = useAnalyse();
  // The worker holds one target at a time, so each visit to the tab sends its own.
  const visit = useId();
  const target = useQuery({
    queryKey: ['check-target', visit],
    queryFn: async ({ signal }) => {
      const [from, to] = await Promise.all([
        backend.snapshot(project, report.from),
        backend.snapshot(project, report.to),
      ]);
      signal.throwIfAborted();
      return analyse('aimAt', { from, to, report }, pastOf(backend, project));
    },
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
  });
  const text = useSettled(typed, TYPING_PAUSE_MS);
  const blank = !typed.trim();
  const check = useQuery({
    queryKey: ['check', visit, text],
    queryFn: target.data && text.trim() ? () => analyse('check', { files: [{ file: 'manifests', text }] }) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
  });
  const checked = blank || check.error ? undefined : check.data;
  useEffect(() => {
    if (checked || blank) setAffecting(checked && affectingOf(report, checked.findings));
  }, [checked, blank, report, setAffecting]);
  return {
    schema: target.data,
    checked,
    error: target.error ?? check.error,
    retry: target.error ? target.refetch : check.refetch,
  };
}
