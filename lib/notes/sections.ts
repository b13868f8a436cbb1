import { groupFindings } from '../report/groups';
import type { Finding } from '../rules/finding';

/** The places of one change. */
export type Change = [Finding, ...Finding[]];

export type SectionName =
  'steps' | 'breaking' | 'accepted' | 'cautions' | 'deprecations' | 'additions' | 'status' | 'compatible' | 'docs';

export type Sections = Record<SectionName, Change[]>;

export const isLoud = ({ severity }: Pick<Finding, 'severity'>): boolean =>
  severity === 'breaking' || severity === 'caution';

function sectionOf(finding: Finding): SectionName {
  const { rule, severity, affects, accepted } = finding;
  if (severity === 'docs' && !rule.endsWith('-deprecated')) return 'docs';
  if (affects === 'status' && !(accepted && isLoud(finding))) return 'status';
  if (rule.endsWith('-deprecated') && severity !== 'breaking') return 'deprecations';
  if (!isLoud(finding)) return /^(field|crd|version)-added$/.test(rule) ? 'additions' : 'compatible';
  // An accepted hazard still has to be dealt with before the upgrade.
  if (affects === 'cluster' && (severity === 'breaking' || finding.commands)) return 'steps';
  if (accepted) return 'accepted';
  return severity === 'breaking' ? 'breaking' : 'cautions';
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

/** Each change once. Places that were accepted for different reasons, or not at all, stay apart. */
export const changesOf = (findings: readonly Finding[]): Change[] =>
  groupFindings(findings).flatMap((group) => [...groupBy(group, ({ accepted }) => accepted ?? '').values()]);

/** Files every finding under the one section that tells it. */
export function sectionsOf(findings: readonly Finding[]): Sections {
  const filed = groupBy(findings, sectionOf);
  const changes = (name: SectionName): Change[] => changesOf(filed.get(name) ?? []);
  return {
    steps: changes('steps'),
    breaking: changes('breaking'),
    accepted: changes('accepted'),
    cautions: changes('cautions'),
    deprecations: changes('deprecations'),
    additions: changes('additions'),
    status: changes('status'),
    compatible: changes('compatible'),
    docs: changes('docs'),
  };
}
