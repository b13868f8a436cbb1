import { UserError } from '../base/error';
import { type ApiVersion, type Definition, versionOf } from '../crd/definition';
import { installedDefinition, type SnapshotDefinition } from '../crd/snapshot';
import { summarise } from '../rules/finding';
import { inReportOrder } from './findings';
import { outlineOf } from './outline';
import { schemaFindings } from './schema-findings';
import type { Report } from './types';

export interface VersionSide {
  definition: SnapshotDefinition;
  version: string;
}

/** A definition with that version alone, so that it is judged by its own schema and not by the storage version's. */
function alone({ definition, version }: VersionSide): [Definition, ApiVersion] {
  const whole = installedDefinition(definition);
  const found = versionOf(whole, version);
  if (!found) {
    const names = whole.versions.map(({ name }) => name).join(', ');
    throw new UserError(`${whole.name} has no API version ${version}. It has ${names}.`, 'not-found');
  }
  const only = { ...found, served: true, storage: true };
  return [{ ...whole, versions: [only] }, only];
}

/** What a manifest meets when its `apiVersion` is changed from one version to another. */
export function compareVersions(before: VersionSide, after: VersionSide, labels: { from: string; to: string }): Report {
  const [[old, oldVersion], [next, nextVersion]] = [alone(before), alone(after)];
  const findings = inReportOrder(schemaFindings({ old, next, oldVersion, nextVersion, proofs: true }));
  const summary = summarise(findings);
  const pair = {
    name: old.name,
    kind: next.kind,
    old: outlineOf(before.definition),
    next: outlineOf(after.definition),
    summary,
  };
  return {
    schemaVersion: 1,
    from: labels.from,
    to: labels.to,
    summary,
    findings,
    problems: [],
    definitions: [pair],
    migrations: [],
    kubernetes: { from: pair.old.kubernetes, to: pair.next.kubernetes },
    notices: [],
  };
}
