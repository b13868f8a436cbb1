import { memoiseObject } from '../../base/memo';
import type { ComparisonQuery } from '../../history/backend';
import type { CompareParams } from '../../history/links';
import type { ChangeSection, DefinitionReport, OwnChange } from '../../report/definition-report';
import { versionName } from '../../report/headline';
import type { DefinitionEntry } from '../../report/overview';
import type { DefinitionPair, Report, VersionChoice } from '../../report/types';
import type { Finding, Severity } from '../../rules/finding';
import { ROOT, rowOf } from './marks';

/** A finding, with the change and the section of the navigator that it belongs to. */
export interface Listed {
  finding: Finding;
  change: OwnChange;
  section: ChangeSection;
}

/** The two schemas of a tree: one API version in both releases, or the two ends of a migration. */
export interface TreeChoice {
  version: string;
  into?: string;
}

/** What the page shows of a definition. */
export interface Selection extends TreeChoice {
  /** The findings that belong in this tree. */
  listed: Listed[];
  /** The selected row. The root is ''. */
  row?: string;
  /** The finding that is open under it. */
  open?: Listed;
  /** The address names no row, so the tree opens at its worst change. */
  unasked: boolean;
  /** The reader has closed the selected row's details. */
  closed: boolean;
}

/** In place of a finding's id: the row is selected, and none of its findings is open. */
export const CLOSED = 'none';

/** The report that an address stands for. Only with `against` does it depend on the definition and version. */
export const queryOf = (
  from: string,
  to: string,
  { crd, version, against, side, kubernetes }: CompareParams,
): ComparisonQuery => ({
  from,
  to,
  ...(against && { crd, version, against, side }),
  ...(kubernetes && { kubernetes }),
});

export const versionNames = ({ old, next }: DefinitionPair): string[] => [
  ...new Set([...(old?.versions ?? []), ...(next?.versions ?? [])].map((version) => version.name)),
];

export const listedIn = memoiseObject(({ sections }: DefinitionReport): Listed[] =>
  sections.flatMap((section) =>
    section.changes.flatMap((change) => change.findings.map((finding) => ({ finding, change, section }))),
  ),
);

/** What the reader's checked manifests meet. */
export interface Affecting {
  findings: ReadonlySet<string>;
  definitions: ReadonlySet<string>;
}

export function affectingOf(report: Report, ids: readonly string[]): Affecting {
  const findings = new Set(ids);
  const all = [report, ...report.migrations].flatMap((holder) => holder.findings);
  return { findings, definitions: new Set(all.flatMap(({ id, crd }) => (findings.has(id) ? crd : []))) };
}

export interface Filter {
  severity?: Severity[];
  affecting?: Affecting;
}

export const passes = ({ name, counts, migration }: DefinitionEntry, { severity, affecting }: Filter): boolean =>
  (severity?.some((wanted) => counts[wanted] || (wanted === 'breaking' && migration)) ?? true) &&
  (affecting?.definitions.has(name) ?? true);

/** Names the definition to show: that of the address, of its finding, or else the worst that passes the filter. */
export function definitionQueryOf(
  query: ComparisonQuery,
  { crd, path, finding }: CompareParams,
  passing: DefinitionEntry[],
): ComparisonQuery {
  if (query.against) return query;
  return crd || !(path || finding) ? { ...query, crd: crd ?? passing[0]?.name } : { ...query, path, finding };
}

export function filtered(report: DefinitionReport, { severity, affecting }: Filter): DefinitionReport {
  const sections = report.sections.flatMap((section) => {
    const changes = section.changes.flatMap((change): OwnChange[] => {
      const [first, ...rest] = change.findings.filter(({ id }) => affecting?.findings.has(id) ?? true);
      return first && (severity?.includes(change.severity) ?? true) ? [{ ...change, findings: [first, ...rest] }] : [];
    });
    return changes.length || section.migration ? { ...section, count: changes.length, changes } : [];
  });
  return { ...report, sections };
}

/** What breaks now comes first, then what a move to a new API version takes. */
const worstIn = (all: Listed[]): Listed | undefined =>
  all.find(({ section }) => section.severity === 'breaking') ?? all.find(({ section }) => section.migration) ?? all[0];

/** The tree that shows a finding best. One about a whole version or definition goes where the fields change. */
function treeFor(report: DefinitionReport, listed: Listed | undefined): TreeChoice {
  const version = listed?.finding.version;
  if (listed?.section.migration) return { version: listed.section.migration.from, into: listed.section.migration.to };
  if (version && listed.finding.path) return { version };
  const migrations = report.sections.flatMap(({ migration }) => migration ?? []);
  const migration = migrations.find(({ from, to }) => !version || from === version || to === version);
  if (migration) return { version: migration.from, into: migration.to };
  const { pair } = report;
  const onField = listedIn(report).find(({ finding }) => finding.path)?.finding.version;
  const stored = (pair.next ?? pair.old)?.versions.find(({ storage }) => storage)?.name;
  return { version: version ?? onField ?? stored ?? versionNames(pair)[0] ?? '' };
}

export function belongsIn({ version, into }: TreeChoice, { finding, section: { migration } }: Listed): boolean {
  if (migration) return migration.from === version && migration.to === into;
  if (into) return finding.path === null && [null, version, into].includes(finding.version);
  return finding.version === null || finding.version === version;
}

/** `apiVersions` is set for a report on two API versions, which has one tree. */
export function select(report: DefinitionReport, params: CompareParams, apiVersions?: VersionChoice): Selection {
  const all = listedIn(report);
  const version = apiVersions?.from ?? versionNames(report.pair).find((name) => name === params.version);
  const into = report.sections.find(({ migration }) => migration?.from === version && migration?.to === params.into)
    ?.migration?.to;
  const asked = rowOf(params.path);
  const unasked = params.path === undefined && !params.finding;
  const findIn = (some: Listed[]): Listed | undefined =>
    some.find(({ finding }) => finding.id === params.finding) ??
    some.find(({ finding }) => (finding.path ?? '') === asked);
  const tree = version ? { version, into } : treeFor(report, findIn(all) ?? worstIn(all));
  const listed = all.filter((item) => belongsIn(tree, item));
  const closed = params.finding === CLOSED;
  const open = unasked ? worstIn(listed) : findIn(listed);
  return { ...tree, listed, open, unasked, closed, row: asked ?? (open && (open.finding.path ?? '')) };
}

/** The parameters that land on a row, whatever was chosen before. */
export const landingOn = ({ crd, version, path }: Pick<Finding, 'crd' | 'version' | 'path'>): CompareParams => ({
  crd,
  version: version ?? undefined,
  path: path ?? ROOT,
  into: undefined,
  view: undefined,
  q: undefined,
  finding: undefined,
});

/** The parameters that open a finding. They name it only where its row has another before it. */
export function paramsFor(report: DefinitionReport, listed: Listed): CompareParams {
  const tree = treeFor(report, listed);
  const params = { ...landingOn(listed.finding), ...tree };
  const first = listedIn(report).find((other) => other.finding.path === listed.finding.path && belongsIn(tree, other));
  return first?.finding === listed.finding ? params : { ...params, finding: listed.finding.id };
}

/** The same for a finding of a whole report, which may be one of a migration's. */
export function landingIn(report: Report, finding: Finding): CompareParams {
  const migration = report.migrations.find(({ crd, findings }) => crd === finding.crd && findings.includes(finding));
  return { ...landingOn(finding), into: migration && versionName(migration.to) };
}

/** Leaves a report on two API versions, and whatever was selected in a definition. */
export const WHOLE_COMPARISON: CompareParams = {
  version: undefined,
  against: undefined,
  side: undefined,
  into: undefined,
  path: undefined,
  q: undefined,
  finding: undefined,
};

export const choosing = (crd: string): CompareParams => ({ ...WHOLE_COMPARISON, crd });

/** The change after or before the open one. Past either end lies the neighbour among the `definitions`. */
export function stepFrom(
  report: DefinitionReport,
  here: CompareParams,
  direction: 1 | -1,
  definitions: string[],
  apiVersions?: VersionChoice,
): CompareParams | undefined {
  const stops = listedIn(report).filter(({ finding, change }) => finding === change.findings[0]);
  const open = select(report, here, apiVersions).open?.change;
  const index = stops.findIndex(({ change }) => change === open);
  const target = index < 0 ? 0 : index + direction;
  const neighbour = definitions.at((definitions.indexOf(report.pair.name) + direction) % definitions.length);
  if (!stops[target] && neighbour && neighbour !== report.pair.name) return choosing(neighbour);
  const stop = stops.at(target % stops.length);
  return stop && paramsFor(report, stop);
}
