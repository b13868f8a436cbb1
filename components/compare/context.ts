import { createContext, useContext } from 'react';
import type { Backend } from '@/lib/history/backend';
import type { CompareParams } from '@/lib/history/links';
import type { Report } from '@/lib/report/types';
import type { PageParams } from '../site/params';

/** A report, and the way to the definitions behind it. */
export interface ComparisonSource {
  report: Report;
  backend: Pick<Backend, 'definition' | 'snapshot' | 'versionReport'>;
  project: string;
  /** False for pasted files, which no link can show to anyone else. */
  shareable: boolean;
}

/** What the reader has typed. It outlasts a change of tab, and never goes into the URL. */
export interface Drafts {
  manifests: string;
  notes?: string;
  /** The ids of the findings that affect `manifests`, once those are checked. */
  affecting?: ReadonlySet<string>;
  /** Whether the findings are narrowed to `affecting`. */
  narrowed?: boolean;
}

export interface Comparison extends ComparisonSource, PageParams<CompareParams> {
  drafts: Drafts;
  setDrafts(patch: Partial<Drafts>): void;
}

export const ComparisonContext = createContext<Comparison | undefined>(undefined);

export function useComparison(): Comparison {
  const comparison = useContext(ComparisonContext);
  if (!comparison) throw new Error('useComparison needs a ComparisonView above it.');
  return comparison;
}
