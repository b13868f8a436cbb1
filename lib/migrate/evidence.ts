import { valueAt } from '../admission/admit';
import { groupAndVersion } from '../admission/served';
import { groupBy } from '../base/group';
import type { JsonObject } from '../base/json';
import { memoiseObject } from '../base/memo';
import { type FieldPath, startsWith, type ValuePath } from '../crd/path';
import type { SampleFile, Snapshot } from '../crd/snapshot';
import { conclude } from '../report/conclude';
import { versionName } from '../report/headline';
import { illustrate, type Sighter } from '../report/rewrites/illustrate';
import type { Api, Sighting } from '../report/rewrites/rewrite';
import type { Report } from '../report/types';
import type { Finding } from '../rules/finding';
import { type Fault, isCauseOf } from './explain';
import { lineIn, type Manifest, nameOf, readManifests } from './manifests';
import { placesOf } from './paths';
import { faultsUnder, newlyStale } from './stale';
import { Target } from './target';

/** One side of a comparison, with the project's own sample manifests as they were there. */
export interface Sampled {
  snapshot: Snapshot;
  samples: readonly SampleFile[];
}

interface Hit {
  manifest: Manifest;
  place: ValuePath;
}

/** A finding names so many of the samples that it hits. */
const MOST_NAMED = 10;

/** A side's samples by the name of their definition. */
class Samples {
  readonly target: Target;
  readonly #byDefinition: Map<string | undefined, Manifest[]>;
  readonly faultsOf = memoiseObject((manifest: Manifest) => faultsUnder(this.target, manifest.object));

  constructor(snapshot: Snapshot, manifests: readonly Manifest[]) {
    this.target = new Target(snapshot);
    this.#byDefinition = groupBy(manifests, ({ object }) => this.target.definitionOf(object)?.name);
  }

  of(crd: string, version: string | null): Manifest[] {
    const all = this.#byDefinition.get(crd) ?? [];
    return version === null ? all : all.filter(({ object }) => groupAndVersion(object).version === version);
  }
}

const sightingOf = ({ manifest, place }: Hit): Sighting => ({
  manifest: manifest.object,
  place,
  source: { file: manifest.file, line: lineIn(manifest, place) },
});

/** Finds the old samples that each finding rejects or prunes, once they are moved to `version` if one is given. */
function hitFinder(report: Report, old: Samples, next: Target, version?: string): (finding: Finding) => Hit[] {
  const pairs = new Map(report.definitions.map((pair) => [pair.name, pair.next]));
  const moved = ({ object }: Manifest): JsonObject => {
    const heir = pairs.get(old.target.definitionOf(object)?.name ?? '');
    return version && heir ? { ...object, apiVersion: `${heir.group}/${version}`, kind: heir.kind } : object;
  };
  const newFaults = memoiseObject((manifest: Manifest): Fault[] => {
    const earlier = old.faultsOf(manifest);
    return faultsUnder(next, moved(manifest)).filter(({ path }) => !earlier.some((had) => startsWith(path, had.path)));
  });
  return (finding) =>
    old.of(finding.crd, finding.version).flatMap((manifest) => {
      const fault = newFaults(manifest).find((candidate) => isCauseOf(finding, candidate));
      return fault ? [{ manifest, place: fault.path }] : [];
    });
}

/** Prefers a sample that sets the field at both releases, which shows how the maintainers themselves rewrote it. */
function sighter(hits: ReadonlyMap<Finding, Hit[]>, next: Samples): Sighter {
  const passing = ({ definition, version }: Api, to: FieldPath): Hit[] =>
    next.of(definition.name, version).flatMap((manifest) => {
      const isSound = (place: ValuePath): boolean =>
        valueAt(manifest.object, place) !== null &&
        !next.faultsOf(manifest).some(({ path }) => startsWith(path, place) || startsWith(place, path));
      const place = placesOf(manifest.object, to).find(isSound);
      return place ? [{ manifest, place }] : [];
    });
  return (finding, { from, to, next: api }) => {
    if (finding.severity !== 'breaking') return undefined;
    const befores = (hits.get(finding) ?? []).flatMap((hit) => {
      const own = placesOf(hit.manifest.object, from);
      const place = own.find((it) => startsWith(it, hit.place) || startsWith(hit.place, it));
      return place ? [{ ...hit, place }] : finding.harm === 'newly-required' ? [hit] : [];
    });
    const afters = to ? passing(api, to) : [];
    const byFile = groupBy(afters, ({ manifest }) => manifest.file);
    const before = befores.find(({ manifest }) => byFile.has(manifest.file)) ?? befores[0];
    const twins = (before && byFile.get(before.manifest.file)) ?? afters;
    const after =
      twins.find((it) => before && nameOf(it.manifest.object) === nameOf(before.manifest.object)) ?? twins[0];
    return (before || after) && { before: before && sightingOf(before), after: after && sightingOf(after) };
  };
}

/**
 * Adds what the project's own samples show: which changes hit the old ones, how the new ones are written instead, and
 * which of the new ones have gone stale.
 */
export function withEvidence(report: Report, old: Sampled, next: Sampled): Report {
  const later = readManifests(next.samples).manifests;
  const staleExamples = report.apiVersions ? undefined : newlyStale(later, old.snapshot, next.snapshot);
  const before = new Samples(old.snapshot, readManifests(old.samples).manifests);
  const after = new Samples(next.snapshot, later);

  const hits = new Map<Finding, Hit[]>();
  const marked = (findings: readonly Finding[], version?: string): Finding[] => {
    const hitsOf = hitFinder(report, before, after.target, version);
    return findings.map((finding) => {
      const own = finding.severity === 'breaking' && finding.affects !== 'status' ? hitsOf(finding) : [];
      if (own.length === 0) return finding;
      const proven = { ...finding, samples: own.slice(0, MOST_NAMED).map((hit) => sightingOf(hit).source) };
      hits.set(proven, own);
      return proven;
    });
  };
  const ranked = conclude({
    ...report,
    staleExamples,
    findings: marked(report.findings, report.apiVersions?.to),
    migrations: report.migrations.map((it) => ({ ...it, findings: marked(it.findings, versionName(it.to)) })),
  });
  return illustrate(ranked, old.snapshot, next.snapshot, sighter(hits, after));
}
