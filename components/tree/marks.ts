import { appendStep, parsePath } from '@/lib/crd/path';
import { type Finding, type Summary, summarise } from '@/lib/rules/finding';

/** A schema's findings, looked up by the path of a row. */
export interface Marks {
  at: Map<string, Finding[]>;
  /** Counts the findings at a path and under it. */
  within: Map<string, Summary>;
  /** The moves that end at a path. */
  arrivals: Map<string, Finding[]>;
}

/** The formatted paths from the root ('') down to `path` itself. */
export function lineageOf(path: string): string[] {
  const lineage = [''];
  for (const step of parsePath(path)) lineage.push(appendStep(lineage.at(-1) ?? '', step));
  return lineage;
}

export function markFindings(findings: readonly Finding[]): Marks {
  const marks: Marks = { at: new Map(), within: new Map(), arrivals: new Map() };
  const append = (map: Map<string, Finding[]>, path: string, finding: Finding): void => {
    map.set(path, [...(map.get(path) ?? []), finding]);
  };
  for (const finding of findings) {
    if (finding.path === null) continue;
    append(marks.at, finding.path, finding);
    if (finding.movedTo) append(marks.arrivals, finding.movedTo, finding);
    for (const path of lineageOf(finding.path)) {
      const summary = marks.within.get(path) ?? summarise([]);
      summary[finding.severity]++;
      marks.within.set(path, summary);
    }
  }
  return marks;
}
