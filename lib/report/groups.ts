import type { Finding } from '../rules/finding';

/** Gathers the places of each repeated change, in the order of first appearance. */
export function groupFindings<T extends Pick<Finding, 'group' | 'severity'>>(findings: readonly T[]): T[][] {
  const groups = new Map<string, T[]>();
  for (const finding of findings) {
    const key = `${finding.severity} ${finding.group}`;
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return [...groups.values()];
}
