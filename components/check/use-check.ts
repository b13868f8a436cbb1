import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useId } from 'react';
import type { JsonObject } from '@/lib/base/json';
import type { SampleFile } from '@/lib/crd/snapshot';
import { affectingOf } from '@/lib/formats/page/selection';
import type { Report } from '@/lib/report/types';
import { useComparison } from '../compare/context';
import { useSettled } from '../site/use-settled';
import { pastOf, useAnalyse } from './analysis';
import type { Checked } from './operations';

const TYPING_PAUSE_MS = 250;

export const isBlank = (files: readonly SampleFile[]): boolean => files.every(({ text }) => !text.trim());

export interface Check {
  /** For completion and hover. */
  schema?: JsonObject;
  /** The last finished check, which may be of an earlier text while the reader types. */
  checked?: Checked;
  /** The highest release that takes the manifests as they are. Null if none does, and undefined while unknown. */
  highest?: string | null;
  error: Error | null;
  retry(): void;
}

/** Checks the manifests in the worker as they are typed. */
export function useCheck(report: Report, typed: SampleFile[]): Check {
  const {
    backend,
    project,
    params: { migrate },
    setAffecting,
  } = useComparison();
  const analyse = useAnalyse();
  // The worker holds one target at a time, so each visit to the tab sends its own.
  const visit = useId();
  const target = useQuery({
    queryKey: ['check-target', visit, report.from, report.to, report.apiVersions, report.judgedAs],
    queryFn: async ({ signal }) => {
      const [from, to] = await Promise.all([
        backend.snapshot(project, report.from),
        backend.snapshot(project, report.to),
      ]);
      signal.throwIfAborted();
      return analyse('aimAt', { from, to, report, kubernetes: report.judgedAs }, pastOf(backend, project));
    },
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
  });
  const files = useSettled(typed, TYPING_PAUSE_MS);
  const blank = isBlank(typed);
  const ready = target.data !== undefined && !isBlank(files);
  const once = { gcTime: 0, staleTime: Number.POSITIVE_INFINITY, retry: false };
  const check = useQuery({
    queryKey: ['check', visit, target.dataUpdatedAt, files, migrate],
    queryFn: ready ? () => analyse('check', { files, migrate }) : skipToken,
    placeholderData: keepPreviousData,
    ...once,
  });
  // It may fetch many releases, so it waits for the check, and a failure only leaves the line out.
  const asksHighest = ready && check.isSuccess && !check.isPlaceholderData && !report.apiVersions;
  const highest = useQuery({
    queryKey: ['check-highest', visit, files],
    queryFn: asksHighest ? async () => ({ tag: await analyse('highestRelease', files) }) : skipToken,
    ...once,
  });
  const checked = blank || check.error ? undefined : check.data;
  useEffect(() => {
    if (checked || blank) setAffecting(checked && affectingOf(report, checked.findings));
  }, [checked, blank, report, setAffecting]);
  return {
    schema: target.data,
    checked,
    highest: highest.data?.tag,
    error: target.error ?? check.error,
    retry: target.error ? target.refetch : check.refetch,
  };
}
