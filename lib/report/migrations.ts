import { type Definition, versionOf } from '../crd/definition';
import { preferredVersion } from '../rules/definitions/versions';
import { isLoud } from '../rules/finding';
import type { Waypoint } from '../rules/rule';
import type { ReportDraft } from './conclude';
import { inReportOrder } from './findings';
import { type SchemaOptions, schemaFindings } from './schema-findings';

/** How to move manifests off each old version, where a release adds a version or stops serving that one. */
export function migrationsOf(
  old: Definition,
  next: Definition,
  options: SchemaOptions,
  between: readonly Waypoint[] = [],
): ReportDraft['migrations'] {
  const newlyServed = next.versions.filter(({ name, served }) => served && !versionOf(old, name)?.served);
  const preferred = preferredVersion(next);
  const main = preferredVersion(old);
  return old.versions.flatMap((oldVersion) => {
    const forced = !versionOf(next, oldVersion.name)?.served;
    const nextVersion = forced || (preferred && newlyServed.includes(preferred)) ? preferred : newlyServed.at(-1);
    if (!oldVersion.served || !nextVersion || (!forced && oldVersion !== main)) return [];
    const all = inReportOrder(schemaFindings({ old, next, oldVersion, nextVersion, proofs: false }, options)).filter(
      ({ affects }) => affects === 'manifests',
    );
    const findings = all.filter((finding) => isLoud(finding) || finding.rule === 'field-undeclared');
    const additions = all.filter(({ severity, rule }) => severity === 'safe' && rule === 'field-added');
    const [from, to] = [`${old.group}/${oldVersion.name}`, `${next.group}/${nextVersion.name}`];
    const bothServedAt = between.findLast(({ versions }) =>
      [oldVersion, nextVersion].every(({ name }) => versions.some((it) => it.served && it.name === name)),
    )?.tag;
    return [{ crd: old.name, kind: next.kind, from, to, forced, bothServedAt, findings, additions }];
  });
}
