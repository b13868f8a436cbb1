import type { Backend } from '../../history/backend';
import { type CompareParams, queryString } from '../../history/links';
import type { DefinitionReport, OwnChange } from '../../report/definition-report';
import type { Overview } from '../../report/overview';
import type { Finding } from '../../rules/finding';
import { inGroups } from './order';
import { definitionQueryOf, filtered, passes, queryOf, select } from './selection';
import { type FirstRows, firstRowsOf, sidesOf, treeOf } from './tree';

/** The first screen of a compare page, which the server sends with it. The browser fetches the rest. */
export interface Opening {
  /** The query string that it was made for. */
  address: string;
  /** The part of it that chooses the report, with the two tags. */
  query: string;
  overview: Overview;
  definition?: DefinitionReport;
  rows?: FirstRows;
}

/** Two tags, and all the parameters of their page. */
export type OpeningQuery = CompareParams & { from: string; to: string };

/** A little more than a tall screen shows. */
const FIRST = { definitions: 24, changes: 14, remarks: 20 };

function cutOverview(overview: Overview, chosen: string | undefined): Overview {
  const first = new Set(inGroups(overview.definitions).slice(0, FIRST.definitions));
  return {
    ...overview,
    definitions: overview.definitions.filter((entry) => first.has(entry) || entry.name === chosen),
    problems: overview.problems.slice(0, FIRST.remarks),
    notices: overview.notices.slice(0, FIRST.remarks),
  };
}

/** Keeps the first changes of the navigator and the findings on the first rows. Only the open one needs its details. */
function cutDefinition(report: DefinitionReport, shown: Set<string>, open: Finding | undefined): DefinitionReport {
  const brief = (finding: Finding): Finding =>
    finding === open
      ? finding
      : {
          ...finding,
          proof: undefined,
          example: undefined,
          rewrite: undefined,
          procedures: undefined,
          commands: undefined,
        };
  const cut = (change: OwnChange, index: number): OwnChange[] => {
    const [first, ...rest] = change.findings;
    if (index >= FIRST.changes && !change.findings.some(({ id }) => shown.has(id))) return [];
    const findings: OwnChange['findings'] = [brief(first), ...rest.filter(({ id }) => shown.has(id)).map(brief)];
    return [{ ...change, findings, elsewhere: open && change.findings.includes(open) ? change.elsewhere : [] }];
  };
  return {
    ...report,
    sections: report.sections.map((section) => ({ ...section, changes: section.changes.flatMap(cut) })),
  };
}

export async function openingOf(
  backend: Pick<Backend, 'overview' | 'definitionReport' | 'definition'>,
  project: string,
  { from, to, ...params }: OpeningQuery,
): Promise<Opening> {
  const query = queryOf(from, to, params);
  const made = { address: queryString(params), query: queryString(query) };
  const overview = await backend.overview(project, query);
  if ((params.view ?? 'tree') !== 'tree') return { ...made, overview: cutOverview(overview, params.crd) };

  const passing = overview.definitions.filter((entry) => passes(entry, params));
  const report = filtered(await backend.definitionReport(project, definitionQueryOf(query, params, passing)), params);
  const selection = select(report, params, overview.apiVersions);
  const sides = sidesOf(overview, report.pair, selection);
  const [old, next] = await Promise.all(
    [sides.old, sides.next].map(({ tag, name }) => (name ? backend.definition(project, tag, name) : undefined)),
  );
  const rows = firstRowsOf(treeOf(sides, { old, next }, selection), selection, params);
  const shown = new Set([...rows.before, ...rows.from].flatMap((row) => (row.kind === 'field' ? row.findings : [])));
  return {
    ...made,
    overview: cutOverview(overview, report.pair.name),
    definition: cutDefinition(report, shown, selection.open?.finding),
    rows,
  };
}
