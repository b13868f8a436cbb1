import { type Finding, isLoud, type Severity } from '../rules/finding';
import type { Impact } from '../rules/harm';
import { type Group, type ResolvedChange, resolveChanges } from './changes';
import { versionName } from './headline';
import type { Change, DefinitionPair, Report } from './types';

/** Where another definition has the same change. */
export type Elsewhere = Pick<Finding, 'crd' | 'version' | 'path'> & { kind: string };

/** A change, as far as it concerns one definition. */
export interface OwnChange extends Pick<Change, 'id' | 'severity' | 'impact' | 'why'> {
  /** Those in this definition. */
  findings: Group;
  /** One place in each of the first few other definitions that have it. */
  elsewhere: Elsewhere[];
  /** How many other definitions have it. */
  others: number;
}

/** The changes of one severity and impact, or those of one migration. */
export interface ChangeSection {
  /** Such as `breaking-high`, `docs` or `v1beta1-v1`. */
  id: string;
  /** Absent for a migration. */
  severity?: Severity;
  /** Only for breaking changes and cautions. */
  impact?: Impact;
  /** The API versions by name. */
  migration?: { from: string; to: string; forced: boolean };
  count: number;
  changes: OwnChange[];
}

/** One definition's part of a report. */
export interface DefinitionReport {
  pair: DefinitionPair;
  /** What breaks, the cautions, the migrations, then what is harmless. */
  sections: ChangeSection[];
}

const MOST_ELSEWHERE = 12;

function ownChanges(changes: ResolvedChange[], crd: string, kinds: Map<string, string>): OwnChange[] {
  return changes.flatMap(({ id, severity, impact, why, findings }): OwnChange[] => {
    const [first, ...rest] = findings.filter((finding) => finding.crd === crd);
    if (!first) return [];
    const others = new Map<string, Elsewhere>();
    for (const { crd: name, version, path } of findings)
      if (name !== crd && !others.has(name))
        others.set(name, { crd: name, kind: kinds.get(name) ?? name, version, path });
    const elsewhere = [...others.values()].slice(0, MOST_ELSEWHERE);
    return [{ id, severity, impact, why, findings: [first, ...rest], elsewhere, others: others.size }];
  });
}

function bySeverityAndImpact(changes: OwnChange[]): ChangeSection[] {
  const sections = new Map<string, ChangeSection>();
  for (const change of changes) {
    const { severity } = change;
    const impact = isLoud(change) ? change.impact : undefined;
    const id = impact ? `${severity}-${impact}` : severity;
    const section = sections.get(id) ?? { id, severity, impact, count: 0, changes: [] };
    section.count = section.changes.push(change);
    sections.set(id, section);
  }
  return [...sections.values()];
}

export function definitionReportOf(report: Report, pair: DefinitionPair): DefinitionReport {
  const kinds = new Map(report.definitions.map(({ name, kind }) => [name, kind]));
  const own = bySeverityAndImpact(ownChanges(resolveChanges(report), pair.name, kinds));
  const migrations = report.migrations
    .filter(({ crd }) => crd === pair.name)
    .map((migration): ChangeSection => {
      const [from, to] = [versionName(migration.from), versionName(migration.to)];
      const changes = ownChanges(resolveChanges(migration), pair.name, kinds);
      return { id: `${from}-${to}`, migration: { from, to, forced: migration.forced }, count: changes.length, changes };
    });
  return {
    pair,
    sections: [...own.filter(({ impact }) => impact), ...migrations, ...own.filter(({ impact }) => !impact)],
  };
}
