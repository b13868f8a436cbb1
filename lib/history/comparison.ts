import { UserError } from '../base/error';
import { code } from '../base/prose';
import { formatPath, parsePath } from '../crd/path';
import { definitionReportOf } from '../report/definition-report';
import { overviewOf } from '../report/overview';
import type { DefinitionPair, Report } from '../report/types';
import type { Backend, ComparisonQuery } from './backend';
import { suggestion } from './names';

type Reports = Pick<Backend, 'report' | 'versionReport'>;

/** The definition that a query names, by either of its names or its kind. Else its finding's, or the worst. */
function definitionIn(report: Report, { crd, path, finding }: ComparisonQuery): DefinitionPair {
  const field = path && formatPath(parsePath(path));
  const name =
    crd ??
    report.findings.find((found) => found.id === finding || found.path === field)?.crd ??
    overviewOf(report).definitions[0]?.name;
  const pair =
    report.definitions.find((candidate) => candidate.name === name) ??
    report.definitions.find(({ next, kind }) => next?.name === name || kind === name);
  if (pair) return pair;
  const names = report.definitions.map((candidate) => candidate.name);
  const what = name ? `the definition ${code(name)}.${suggestion(name, names)}` : 'any definition.';
  throw new UserError(`Neither ${code(report.from)} nor ${code(report.to)} has ${what}`, 'not-found');
}

/** The report that a compare link stands for: that of two API versions with `against`, else that of the releases. */
export async function reportAt(reports: Reports, project: string, query: ComparisonQuery): Promise<Report> {
  const { against, side, kubernetes } = query;
  const whole = await reports.report(project, query.from, query.to, kubernetes);
  if (!against) return whole;
  const pair = definitionIn(whole, query);
  const start = (side === 'to' ? pair.next : pair.old) ?? pair.next;
  const others = start?.versions.filter(({ name }) => name !== against) ?? [];
  const version = query.version ?? (others.find(({ storage }) => storage) ?? others[0])?.name ?? against;
  const tags = { from: whole[side ?? 'from'], to: whole[side ?? 'to'] };
  return reports.versionReport(project, { ...tags, crd: start?.name ?? pair.name, version, against, kubernetes });
}

/** The parts of a report that the compare page reads, so that it never needs the whole. */
export const comparisonReads = (reports: Reports): Pick<Backend, 'overview' | 'definitionReport'> => ({
  overview: async (project, query) => overviewOf(await reportAt(reports, project, query)),
  async definitionReport(project, query) {
    const report = await reportAt(reports, project, query);
    // A report on two API versions has one definition, perhaps under its new name.
    return definitionReportOf(report, definitionIn(report, query.against ? { ...query, crd: undefined } : query));
  },
});
