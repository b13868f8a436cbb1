import { code } from '../../base/prose';
import { groupFindings } from '../../report/groups';
import type { Finding } from '../../rules/finding';
import { generalRemedy } from '../../rules/remedies';

/** Findings that are told as one, because the same thing happened to each. */
export type Change = [Finding, ...Finding[]];

export const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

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

/** What a message says of the field or definition that it opens with. Undefined when it opens otherwise. */
export function predicateOf({ message, path, crd }: Finding): string | undefined {
  const subject = `${code(path ?? crd)} `;
  return message.startsWith(subject) ? message.slice(subject.length) : undefined;
}

const wordingOf = (finding: Finding): string =>
  JSON.stringify([
    finding.rule,
    finding.severity,
    predicateOf(finding) ?? finding.message,
    // A move's remedy spells out its own paths, and the message says the rest.
    finding.path && finding.movedTo ? finding.group : generalRemedy(finding),
    finding.accepted,
  ]);

/** Gathers the findings that read alike but for their subject. */
export const mergeAlike = (findings: readonly Finding[]): Change[] => [...groupBy(findings, wordingOf).values()];

export interface KindChanges {
  /** The definitions that the changes concern. More than one only for what repeats across definitions. */
  crds: string[];
  changes: Change[];
}

/** What repeats across definitions, such as an edit to an embedded PodSpec, and then each definition's own changes. */
export function changesByKind(findings: readonly Finding[]): KindChanges[] {
  const repeats = groupFindings(findings).flatMap(mergeAlike);
  const homeOf = (change: Change): string => (change.every(({ crd }) => crd === change[0].crd) ? change[0].crd : '');
  return [...groupBy(repeats, homeOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => own.flat())
    .map((own) => ({ crds: distinct(own.map(({ crd }) => crd)), changes: mergeAlike(own) }));
}

export const changesOf = (findings: readonly Finding[]): Change[] =>
  changesByKind(findings).flatMap(({ changes }) => changes);
