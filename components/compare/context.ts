import { createContext, useContext } from 'react';
import type { Opening } from '@/lib/formats/page/opening';
import type { Affecting } from '@/lib/formats/page/selection';
import type { Backend, ComparisonQuery } from '@/lib/history/backend';
import type { CompareParams } from '@/lib/history/links';
import type { Overview } from '@/lib/report/overview';
import type { PageParams } from '../site/params';

/** Two releases or two pasted files, and the way to read about them. */
export interface ComparisonSource {
  backend: Pick<
    Backend,
    'overview' | 'definitionReport' | 'report' | 'versionReport' | 'definition' | 'snapshot' | 'lint'
  >;
  project: string;
  from: string;
  to: string;
  /** Set for pasted files, which have no history. `linked` says whether the address carries them. */
  pasted?: { linked: boolean };
}

export interface Comparison extends ComparisonSource, PageParams<CompareParams> {
  /** Names the one report that every part of the page tells. */
  query: ComparisonQuery;
  overview: Overview;
  /** What the server sent with the page, for as long as the address is the one that it was made for. */
  opening?: Opening;
  /** Counts the links to a place that were followed. */
  visit: number;
  onVisit(): void;
  affecting?: Affecting;
  setAffecting(affecting: Affecting | undefined): void;
}

export const ComparisonContext = createContext<Comparison | undefined>(undefined);

export function useComparison(): Comparison {
  const comparison = useContext(ComparisonContext);
  if (!comparison) throw new Error('useComparison needs a ComparisonView above it.');
  return comparison;
}
