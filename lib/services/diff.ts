import type { Kubernetes } from '../admission/kubernetes';
import type { Progress } from '../history/job';
import type { ReadOptions } from '../history/types';
import { applyConfig } from '../report/config/gate';
import type { Config } from '../report/config/types';
import { hasHarm } from '../report/headline';
import type { Report } from '../report/types';
import { effectiveGlobs } from './config';
import { compareApiVersions, narrowReport, type VersionChoice } from './diff-choice';
import { openSide, openSides, type Side, type Sides } from './sides';

export interface DiffRequest {
  /** Paths, or with `repo` git refs. */
  from: string;
  /** Without it: the working tree, or with `versions` the same place as `from`. */
  to?: string;
  repo?: string;
  globs?: Partial<ReadOptions>;
  /** One definition, by name, kind or plural. */
  crd?: string;
  versions?: VersionChoice;
  kubernetes?: Kubernetes;
  config: Config;
  proofs: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface Comparison extends Omit<Sides, 'compare'> {
  report: Report;
}

/** A report between releases has been held against the samples already. */
async function withSamples(report: Report, old: Side, next: Side): Promise<Report> {
  if (report.staleExamples || !hasHarm(report)) return report;
  const [before, after] = await Promise.all([old.samples(), next.samples()]);
  if (before.length + after.length === 0) return report;
  const { withEvidence } = await import('../migrate/evidence');
  return withEvidence(report, { ...old, samples: before }, { ...next, samples: after });
}

async function withLines(report: Report, next: Side): Promise<Report> {
  if (!report.findings.some(({ at }) => at)) return report;
  return (await import('../formats/ci/fault-lines')).readFaultLines(report, next);
}

/** Compares two files, folders, archives or refs. */
export async function diff(request: DiffRequest): Promise<Comparison> {
  const { from, to, repo, crd, versions, kubernetes, config, proofs, onProgress } = request;
  const how = { renames: config.renames, kubernetes };
  const options = {
    repo,
    globs: repo === undefined ? request.globs : effectiveGlobs(config, request.globs),
    onProgress,
  };
  if (versions && to === undefined) {
    const side = await openSide(from, options);
    const between = compareApiVersions(side, side, versions, crd, how);
    const report = applyConfig(await withSamples(between, side, side), config);
    return { old: side, next: side, project: side.release && side.history?.project.name, report };
  }
  const { compare, ...sides } = await openSides(from, to, options);
  const compared = versions
    ? compareApiVersions(sides.old, sides.next, versions, crd, how)
    : await compare({ proofs, ...how });
  const whole = await withSamples(compared, sides.old, sides.next);
  const report = crd && !versions ? narrowReport(whole, [sides.old, sides.next], crd) : whole;
  return { ...sides, report: applyConfig(await withLines(report, sides.next), config) };
}
