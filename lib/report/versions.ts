import { definitionOn } from '../admission/install/older';
import type { Kubernetes } from '../admission/kubernetes';
import { UserError } from '../base/error';
import { type ApiVersion, type Definition, versionOf } from '../crd/definition';
import { installedDefinition, type Snapshot, type SnapshotDefinition } from '../crd/snapshot';
import { kindsAround } from '../diff/successors/surroundings';
import type { Finding } from '../rules/finding';
import { conclude } from './conclude';
import { inReportOrder } from './findings';
import { kubernetesRange, outlineOf } from './outline';
import { illustrate } from './rewrites/illustrate';
import { type SchemaOptions, schemaFindings } from './schema-findings';
import type { CompareOptions, Report } from './types';

interface VersionOptions extends Pick<CompareOptions, 'from' | 'to' | 'renames' | 'kubernetes'> {
  /** Every definition of each side, since a field may have left for a kind that is not compared. */
  around?: Record<'old' | 'next', Pick<Snapshot, 'definitions'>>;
}

export interface VersionSide {
  definition: SnapshotDefinition;
  version: string;
}

/** A definition with that version alone, so that it is judged by its own schema and not by the storage version's. */
function alone({ definition, version }: VersionSide, kubernetes?: Kubernetes): [Definition, ApiVersion] {
  const whole = definitionOn(installedDefinition(definition), kubernetes);
  const found = versionOf(whole, version);
  if (!found) {
    const names = whole.versions.map(({ name }) => name).join(', ');
    throw new UserError(`${whole.name} has no API version ${version}. It has ${names}.`, 'not-found');
  }
  const only = { ...found, served: true, storage: true };
  return [{ ...whole, versions: [only] }, only];
}

/** A definition on each side, and the API version of it that is compared. */
export type VersionSides = [before: VersionSide, after: VersionSide];

function findingsBetween([before, after]: VersionSides, options: SchemaOptions & VersionOptions): Finding[] {
  const [[old, oldVersion], [next, nextVersion]] = [
    alone(before, options.kubernetes),
    alone(after, options.kubernetes),
  ];
  return schemaFindings({ old, next, oldVersion, nextVersion, proofs: true }, options);
}

/** What the manifests of several kinds meet when their `apiVersion` is changed. All go between the same two versions. */
export function compareVersionsOf(pairs: [VersionSides, ...VersionSides[]], options: VersionOptions): Report {
  const definitions = pairs.map(([before, after]) => {
    const [old, next] = [outlineOf(before.definition), outlineOf(after.definition)];
    return { name: old.name, kind: next.kind, old, next };
  });
  const [[before, after]] = pairs;
  const kinds = options.around && kindsAround(options.around.old.definitions, options.around.next.definitions);
  const report = conclude({
    schemaVersion: 1,
    from: options.from,
    to: options.to,
    findings: inReportOrder(pairs.flatMap((pair) => findingsBetween(pair, { ...options, kinds }))),
    problems: [],
    definitions,
    migrations: [],
    kubernetes: {
      from: kubernetesRange(definitions.map(({ old }) => old)),
      to: kubernetesRange(definitions.map(({ next }) => next)),
    },
    ...(options.kubernetes && { judgedAs: options.kubernetes }),
    notices: [],
    apiVersions: { from: before.version, to: after.version },
  });
  const [old, next] = [pairs.map(([side]) => side.definition), pairs.map(([, side]) => side.definition)];
  return illustrate(report, { definitions: old }, { definitions: next });
}

/** The same for one kind. */
export const compareVersions = (before: VersionSide, after: VersionSide, options: VersionOptions): Report =>
  compareVersionsOf([[before, after]], options);
