import { parsePath } from '@/lib/crd/path';
import type { CompareParams, PageSelection } from '@/lib/history/links';
import type { DefinitionPair, Report } from '@/lib/report/types';
import { type Finding, SEVERITIES, type Summary, worstOf } from '@/lib/rules/finding';
import { ROOT, rowOf } from '../tree/marks';

const rankOf = (summary: Summary): number => SEVERITIES.indexOf(worstOf(summary) ?? 'docs') + Number(!worstOf(summary));

/** Worst first, then by the number of breaks, then by kind. */
export const orderDefinitions = (pairs: readonly DefinitionPair[]): DefinitionPair[] =>
  pairs.toSorted(
    (a, b) =>
      rankOf(a.summary) - rankOf(b.summary) ||
      b.summary.breaking - a.summary.breaking ||
      a.kind.localeCompare(b.kind, 'en'),
  );

export const versionNames = ({ old, next }: DefinitionPair): string[] => [
  ...new Set([...(old?.versions ?? []), ...(next?.versions ?? [])].map((version) => version.name)),
];

/** The definition that a URL names, by either of its names. Where it names none, the one that matters most. */
export function chosenDefinition(report: Report, { crd, path, finding }: CompareParams): DefinitionPair | undefined {
  const name = crd ?? report.findings.find((found) => found.id === finding || found.path === rowOf(path))?.crd;
  if (!name) return orderDefinitions(report.definitions)[0];
  return (
    report.definitions.find((pair) => pair.name === name) ??
    report.definitions.find((pair) => pair.next?.name === name || pair.kind === name)
  );
}

/** The API version that a URL names. Where it names none, the one with the field's finding, or with the worst. */
export function chosenVersion(report: Report, pair: DefinitionPair, { version, path }: PageSelection): string {
  const names = versionNames(pair);
  if (version && names.includes(version)) return version;
  const onFields = report.findings.filter((finding) => finding.crd === pair.name && finding.path && finding.version);
  const telling = onFields.find((finding) => finding.path === rowOf(path)) ?? onFields[0];
  return telling?.version ?? (pair.next ?? pair.old)?.versions.find(({ storage }) => storage)?.name ?? names[0] ?? '';
}

/** The parameters that land on a finding's row, whatever was chosen before. */
export const landingOn = ({ crd, version, path }: Pick<Finding, 'crd' | 'version' | 'path'>): CompareParams => ({
  crd,
  version: version ?? undefined,
  path: path ?? ROOT,
  against: undefined,
  side: undefined,
  view: undefined,
  q: undefined,
  finding: undefined,
});

/** Sorts as the rows of the tree do: fields by name, then list items and map values. */
const treeOrder = (path: string): string =>
  parsePath(path)
    .map((step) => (typeof step === 'string' ? step : `\uffff${step.each}`))
    .join('\0');

/** The next or previous row that has a finding, through all definitions and versions, wrapping round at the ends. */
export function stepFrom(
  report: Report,
  findings: readonly Finding[],
  here: PageSelection,
  step: 1 | -1,
): PageSelection | undefined {
  const stops = orderDefinitions(report.definitions).flatMap((pair) => {
    const own = findings.filter((finding) => finding.crd === pair.name);
    const main = chosenVersion(report, pair, {});
    return versionNames(pair).flatMap((version) => {
      const paths = new Set(own.filter((found) => (found.version ?? main) === version).map(({ path }) => path ?? ''));
      const current = pair.name === here.crd && version === here.version;
      const start = current ? rowOf(here.path) : undefined;
      const rows = [...new Set([...paths, start ?? []].flat())]
        .map((path) => ({
          place: { crd: pair.name, version, path: path || ROOT },
          order: treeOrder(path),
          isStart: path === start,
        }))
        .sort((a, b) => (a.order < b.order ? -1 : 1));
      // With no row selected, the search starts above the first.
      return current && start === undefined ? [{ place: undefined, isStart: true }, ...rows] : rows;
    });
  });
  const start = stops.findIndex((stop) => stop.isStart);
  return findings.length ? stops.at((start + step) % stops.length)?.place : undefined;
}

export interface VersionChoice {
  version: string;
  against: string;
  side?: 'from' | 'to';
}

/** Every pair of two different API versions that has `version` in it: across the two releases, and within each. */
export function versionChoices({ old, next }: DefinitionPair, version: string): VersionChoice[] {
  const sides = [
    [undefined, old, next],
    ['to', next, next],
    ['from', old, old],
  ] as const;
  return sides
    .flatMap(([side, left, right]) =>
      (left?.versions ?? []).flatMap((a) =>
        (right?.versions ?? []).map((b) => ({ version: a.name, against: b.name, side })),
      ),
    )
    .filter((choice) => choice.version !== choice.against && [choice.version, choice.against].includes(version));
}
