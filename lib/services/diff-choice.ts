import { UserError } from '../base/error';
import { code, listOf } from '../base/prose';
import { toDefinition, versionOf } from '../crd/definition';
import type { Snapshot, SnapshotDefinition } from '../crd/snapshot';
import { conclude } from '../report/conclude';
import type { CompareOptions, Report, VersionChoice } from '../report/types';
import { compareVersionsOf, type VersionSides } from '../report/versions';

export type { VersionChoice };

interface Labelled {
  label: string;
  snapshot: Snapshot;
}

const namesOf = (definitions: readonly SnapshotDefinition[]): string =>
  listOf([...new Set(definitions.map(({ name }) => name))], 8);

/** The definitions that go by a name, kind or plural. Without one, all of them. */
function definitionsCalled(sides: readonly Labelled[], crd: string | undefined): SnapshotDefinition[] {
  const all = sides.flatMap(({ snapshot }) => snapshot.definitions);
  if (crd === undefined) return all;
  const called = all.filter(({ name, manifest }) => {
    const { kind, plural } = toDefinition(manifest);
    return [name, kind.toLowerCase(), plural].includes(crd.toLowerCase());
  });
  if (called.length > 0) return called;
  throw new UserError(`No definition is called ${code(crd)}. The definitions are ${namesOf(all)}.`, 'not-found');
}

/** The part of a report that concerns one definition. */
export function narrowReport(report: Report, sides: readonly Labelled[], crd: string): Report {
  const chosen = definitionsCalled(sides, crd).map(({ name }) => name);
  const definitions = report.definitions.filter(
    ({ name, next }) => chosen.includes(name) || chosen.includes(next?.name ?? name),
  );
  const isChosen = (item: { crd: string }): boolean => definitions.some(({ name }) => name === item.crd);
  const findings = report.findings.filter(isChosen);
  return conclude({
    ...report,
    findings,
    definitions,
    migrations: report.migrations.filter(isChosen),
    staleExamples: report.staleExamples?.filter((example) => definitions.some(({ kind }) => kind === example.kind)),
  });
}

function withVersion(side: Labelled, version: string, crd: string | undefined): SnapshotDefinition[] {
  const candidates = definitionsCalled([side], crd);
  const found = candidates.filter(({ manifest }) => versionOf(toDefinition(manifest), version));
  if (found.length > 0) return found;
  const versions = new Set(
    candidates.flatMap(({ manifest }) => toDefinition(manifest).versions.map(({ name }) => name)),
  );
  throw new UserError(
    `${side.label} has no API version ${code(version)}${crd ? ` of ${crd}` : ''}. It has ${listOf([...versions])}.`,
    'not-found',
  );
}

/** Compares one API version on the old side with another on the new side, which may be the same side. */
export function compareApiVersions(
  old: Labelled,
  next: Labelled,
  { from, to }: VersionChoice,
  crd?: string,
  how: Pick<CompareOptions, 'renames' | 'kubernetes'> = {},
): Report {
  const sources = withVersion(old, from, crd);
  const targets = withVersion(next, to, crd);
  const kindOf = ({ manifest }: SnapshotDefinition): string => toDefinition(manifest).kind;
  const pairs = sources.flatMap((source): VersionSides[] => {
    const target =
      targets.find(({ name }) => name === source.name) ?? targets.find((other) => kindOf(other) === kindOf(source));
    return target
      ? [
          [
            { definition: source, version: from },
            { definition: target, version: to },
          ],
        ]
      : [];
  });
  const [pair, ...others] = pairs;
  if (!pair) throw new UserError(`No definition has ${from} in ${old.label} and ${to} in ${next.label}.`, 'not-found');
  const labels = old === next ? { from, to } : { from: `${old.label} (${from})`, to: `${next.label} (${to})` };
  return compareVersionsOf([pair, ...others], {
    ...labels,
    ...how,
    around: { old: old.snapshot, next: next.snapshot },
  });
}
