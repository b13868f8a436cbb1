import { memoiseObject } from '../base/memo';
import { type Summary, worstOf } from '../rules/finding';
import { resolveChanges } from './changes';
import type { DefinitionPair, Report } from './types';

/** A definition as a list names it. */
export interface DefinitionEntry {
  /** As in `Finding.crd`. */
  name: string;
  kind: string;
  group: string;
  fate?: 'new' | 'removed' | 'renamed';
  /** Its changes by severity. */
  counts: Summary;
  /** How many changes its manifests meet on moving to another API version. */
  migration?: number;
}

/** A report without its findings: what it comes to, and where to look. */
export interface Overview
  extends Pick<Report, 'from' | 'to' | 'headline' | 'problems' | 'notices' | 'kubernetes' | 'bump' | 'apiVersions'> {
  compared: number;
  changed: number;
  /** Set where a field breaks under an unchanged apiVersion. `alpha` means that only alpha versions do. */
  breaksInPlace?: 'stable' | 'alpha';
  /** Worst first. */
  definitions: DefinitionEntry[];
}

export function fateOf({ old, next }: DefinitionPair): DefinitionEntry['fate'] {
  if (!old) return 'new';
  if (!next) return 'removed';
  return old.name === next.name ? undefined : 'renamed';
}

/** Those that break in the order of their worst change, then those with a migration to make, then the rest. */
function worstFirst(report: Report, entries: DefinitionEntry[]): DefinitionEntry[] {
  const hit = new Set(resolveChanges(report).flatMap(({ findings }) => findings.map(({ crd }) => crd)));
  const ranks = new Map(Array.from(hit, (name, rank) => [name, rank]));
  const tierOf = ({ counts, migration }: DefinitionEntry): number => (counts.breaking ? 0 : migration ? 1 : 2);
  const workOf = ({ counts, migration = 0 }: DefinitionEntry): number => (counts.breaking ? 0 : migration);
  const rankOf = ({ name }: DefinitionEntry): number => ranks.get(name) ?? ranks.size;
  return entries.toSorted((a, b) => tierOf(a) - tierOf(b) || workOf(b) - workOf(a) || rankOf(a) - rankOf(b));
}

function breaksInPlace({ findings, apiVersions }: Report): Overview['breaksInPlace'] {
  const breaks = findings.filter(({ severity, path, at }) => severity === 'breaking' && path !== null && !at);
  if (apiVersions || breaks.length === 0) return undefined;
  return breaks.every(({ alpha }) => alpha) ? 'alpha' : 'stable';
}

export const overviewOf = memoiseObject((report: Report): Overview => {
  const { from, to, headline, problems, notices, kubernetes, bump, apiVersions } = report;
  const migrations = new Map<string, number>();
  for (const { crd, changes } of report.migrations)
    migrations.set(crd, Math.max(migrations.get(crd) ?? 0, changes.length));
  const entries = report.definitions.map(
    (pair): DefinitionEntry => ({
      name: pair.name,
      kind: pair.kind,
      group: (pair.next ?? pair.old)?.group ?? '',
      fate: fateOf(pair),
      counts: pair.changeCounts,
      migration: migrations.get(pair.name) || undefined,
    }),
  );
  return {
    ...{ from, to, headline, problems, notices, kubernetes, bump, apiVersions },
    compared: entries.length,
    changed: entries.filter(({ counts }) => worstOf(counts)).length,
    breaksInPlace: breaksInPlace(report),
    definitions: worstFirst(report, entries),
  };
});
