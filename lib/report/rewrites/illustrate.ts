import { groupBy } from '../../base/group';
import { type Definition, versionOf } from '../../crd/definition';
import { installedDefinition, type Snapshot } from '../../crd/snapshot';
import { preferredVersion } from '../../rules/definitions/versions';
import type { Finding, Rewrite } from '../../rules/finding';
import { resolveChanges } from '../changes';
import { versionName } from '../headline';
import type { Report } from '../types';
import { type Api, headRewrite, type Journey, journeyOf, rewriteOf, type Sightings } from './rewrite';

export type Definitions = Pick<Snapshot, 'definitions'>;

/** What the project's samples show of a finding. Undefined where they show nothing. */
export type Sighter = (finding: Finding, journey: Journey) => Sightings | undefined;

function servedApi(definition: Definition | undefined, wanted: string | null | undefined): Api | undefined {
  const own = versionOf(definition, wanted ?? '');
  const version = own?.served ? own : definition && preferredVersion(definition);
  return definition && version && { definition, version: version.name };
}

/** Gives each high-impact change a before and after: one for each definition that it is in, on its first finding there. */
export function illustrate(report: Report, old: Definitions, next: Definitions, sight?: Sighter): Report {
  const lookUpIn = ({ definitions }: Definitions): ((name?: string) => Definition | undefined) => {
    const byName = new Map(definitions.map((definition) => [definition.name, definition]));
    return (name = '') => {
      const found = byName.get(name);
      return found && installedDefinition(found);
    };
  };
  const [oldCalled, nextCalled] = [lookUpIn(old), lookUpIn(next)];
  const newNames = new Map(report.definitions.map((pair) => [pair.name, pair.next?.name]));

  function rewriteFor(finding: Finding, target: string | undefined): Rewrite | undefined {
    const { crd, version, path, harm, movedTo, affects } = finding;
    const definition = oldCalled(crd);
    const before = version && definition ? { definition, version } : servedApi(definition, version);
    const heirOf = (name = newNames.get(crd)): Api | undefined => servedApi(nextCalled(name), target ?? version);
    if (!before || affects === 'status') return undefined;
    if (path === null) {
      const heir = harm === 'api-gone' ? (heirOf() ?? heirOf(movedTo)) : undefined;
      return heir && headRewrite(before, heir);
    }
    const journey = journeyOf(finding, before, heirOf);
    const seen = journey && (sight?.(finding, journey) ?? (finding.rewrite ? undefined : {}));
    return journey && seen && rewriteOf(finding, journey, seen);
  }

  function illustrated(holder: Pick<Report, 'changes' | 'findings'>, target: string | undefined): Finding[] {
    const changes = holder.changes.filter(({ impact }) => impact === 'high');
    const chosen = new Set(
      resolveChanges({ ...holder, changes }).flatMap(({ findings }) =>
        Array.from(groupBy(findings, ({ crd }) => crd).values(), ([first]) => first),
      ),
    );
    return holder.findings.map((finding) => {
      const rewrite = chosen.has(finding) ? rewriteFor(finding, target) : undefined;
      return rewrite ? { ...finding, rewrite } : finding;
    });
  }

  return {
    ...report,
    findings: illustrated(report, report.apiVersions?.to),
    migrations: report.migrations.map((migration) => ({
      ...migration,
      findings: illustrated(migration, versionName(migration.to)),
    })),
  };
}
