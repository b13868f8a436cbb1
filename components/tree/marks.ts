import { appendStep, formatPath, parsePath } from '@/lib/crd/path';
import { type Finding, type Summary, summarise } from '@/lib/rules/finding';

/** A schema's findings, looked up by the path of a row. */
export interface Marks {
  at: Map<string, Finding[]>;
  /** Counts the findings at a path and under it. */
  within: Map<string, Summary>;
  /** The moves that end at a path. */
  arrivals: Map<string, Finding[]>;
}

/** The root's path in a URL, where an empty value would be lost. */
export const ROOT = '.';

/** The row that a path from a URL names. List indexes are allowed in it. */
export const rowOf = (path: string | undefined): string | undefined => path && formatPath(parsePath(path));

export const totalOf = (summary: Summary): number => Object.values(summary).reduce((sum, count) => sum + count);

/** The formatted paths from the root ('') down to `path` itself. */
export function lineageOf(path: string): string[] {
  const lineage = [''];
  for (const step of parsePath(path)) lineage.push(appendStep(lineage.at(-1) ?? '', step));
  return lineage;
}

/** A finding that concerns no field, or one that `exists` does not know, goes to the root. */
export function markFindings(findings: readonly Finding[], exists: (path: string) => boolean = () => true): Marks {
  const marks: Marks = { at: new Map(), within: new Map(), arrivals: new Map() };
  const append = (map: Map<string, Finding[]>, path: string, finding: Finding): void => {
    map.set(path, [...(map.get(path) ?? []), finding]);
  };
  for (const finding of findings) {
    const place = finding.path && exists(finding.path) ? finding.path : '';
    append(marks.at, place, finding);
    if (place && finding.movedTo) append(marks.arrivals, finding.movedTo, finding);
    for (const path of lineageOf(place)) {
      const summary = marks.within.get(path) ?? summarise([]);
      summary[finding.severity]++;
      marks.within.set(path, summary);
    }
  }
  return marks;
}
