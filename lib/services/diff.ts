import { UserError } from '../base/error';
import type { Progress } from '../history/job';
import type { Globs } from '../history/types';
import { compareSnapshots } from '../report/compare';
import { applyConfig } from '../report/config/gate';
import type { Config } from '../report/config/types';
import type { CompareOptions, Report } from '../report/types';
import { compareApiVersions, narrowReport, type VersionChoice } from './diff-choice';
import { type Source, snapshotOfPath } from './paths';

export interface DiffRequest {
  /** Paths, or with `repo` git refs. */
  from: string;
  /** Without it: the working tree, or with `versions` the same place as `from`. */
  to?: string;
  repo?: string;
  globs?: Globs;
  /** One definition, by name, kind or plural. */
  crd?: string;
  versions?: VersionChoice;
  config: Config;
  proofs: boolean;
  onProgress?: (progress: Progress) => void;
}

export type Side = Source & { label: string };

/** The two things to compare, and how. */
export interface Sides {
  old: Side;
  next: Side;
  /** Set when both are releases of this project, which gives the comparison a page. */
  project?: string;
  compare(options: Pick<CompareOptions, 'proofs' | 'renames'>): Report | Promise<Report>;
}

export interface Comparison extends Omit<Sides, 'compare'> {
  report: Report;
}

const labelOf = (path: string): string => (path === '-' ? 'standard input' : path);

async function sidesOfPaths({ from, to, globs, versions }: DiffRequest): Promise<Sides> {
  if (to === undefined && !versions)
    throw new UserError('Give two files or folders, OLD and NEW. To compare git refs, add --repo REPO.');
  if (from === '-' && to === '-') throw new UserError('Only one side can come from standard input.');
  const old = { ...(await snapshotOfPath(from, { globs })), label: labelOf(from) };
  const next = to === undefined ? old : { ...(await snapshotOfPath(to, { globs, previous: old })), label: labelOf(to) };
  return {
    old,
    next,
    compare: (options) =>
      compareSnapshots(old.snapshot, next.snapshot, { from: old.label, to: next.label, ...options }),
  };
}

/** A report between releases has them already. Only a break can make a sample stale. */
async function withStaleExamples(report: Report, old: Side, next: Side): Promise<Report> {
  const samples = report.staleExamples || report.summary.breaking === 0 ? [] : await next.samples();
  if (samples.length === 0) return report;
  const { newlyStale } = await import('../migrate/stale');
  return { ...report, staleExamples: newlyStale(samples, old.snapshot, next.snapshot) };
}

/** Compares two files, folders or git refs. Only refs load the store. */
export async function diff(request: DiffRequest): Promise<Comparison> {
  const { repo, crd, versions, config, proofs } = request;
  const { compare, ...sides } =
    repo === undefined ? await sidesOfPaths(request) : await (await import('./diff-refs')).sidesOfRefs(repo, request);
  const whole = versions
    ? compareApiVersions(sides.old, sides.next, versions, crd)
    : await withStaleExamples(await compare({ proofs, renames: config.renames }), sides.old, sides.next);
  const report = crd && !versions ? narrowReport(whole, [sides.old, sides.next], crd) : whole;
  return { ...sides, report: applyConfig(report, config) };
}
