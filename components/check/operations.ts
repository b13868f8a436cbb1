import type { Kubernetes } from '@/lib/admission/kubernetes';
import type { JsonObject } from '@/lib/base/json';
import { asyncMemo } from '@/lib/base/memo';
import { code } from '@/lib/base/prose';
import type { SampleFile, Snapshot, SnapshotDefinition } from '@/lib/crd/snapshot';
import { withFaultLines } from '@/lib/formats/ci/fault-lines';
import { type Check, type CheckBasis, openCheck, type Past } from '@/lib/history/check';
import type { CheckOutcome, FixOutcome } from '@/lib/migrate/types';
import { compareSnapshots } from '@/lib/report/compare';
import { type LintReport, lintSnapshot } from '@/lib/report/lint';
import type { Report } from '@/lib/report/types';
import { compareVersions } from '@/lib/report/versions';
import { snapshotOfFiles } from '@/lib/snapshot/read-snapshot';
import { planInBrowser } from '../plan/operation';
import { completionSchema } from './completion';

export interface Checked {
  outcome: CheckOutcome;
  /** Only where something fails, or an API version was chosen. */
  fix?: FixOutcome;
  /** The ids of the findings behind the issues and the changed defaults. */
  findings: string[];
  /** The API versions that they could be migrated to, and the one of them that `fix` goes to. */
  apiVersions: string[];
  apiVersion?: string;
}

/** The page's side of a `Past`. */
export interface PastSource extends Pick<Past, 'snapshot'> {
  releases(): Promise<Past['releases']>;
  changes(tag: string): Promise<Past['changes']>;
  definition(tag: string, name: string): Promise<SnapshotDefinition>;
}

/** Kept between checks, since the snapshots are too large to send with each keystroke. */
let basis: Promise<CheckBasis> | undefined;

async function loadPast(source: PastSource, installed: string): Promise<Past> {
  const [releases, changes] = await Promise.all([source.releases(), source.changes(installed)]);
  const [snapshots, definitions] = [asyncMemo<Snapshot>({ max: 16 }), asyncMemo<SnapshotDefinition>({ max: 256 })];
  return {
    releases,
    changes,
    snapshot: (tag) => snapshots(tag, () => source.snapshot(tag)),
    definition: (tag, name) => definitions(`${tag} ${name}`, () => source.definition(tag, name)),
  };
}

async function open(files: SampleFile[]): Promise<Check> {
  if (!basis) throw new Error('The worker was restarted and has lost the definitions. Open this tab again.');
  return openCheck(files, await basis);
}

function snapshotOf(file: SampleFile): Snapshot {
  const snapshot = snapshotOfFiles([file]);
  if (snapshot.definitions.length > 0) return snapshot;
  const problems = snapshot.problems.map(({ line, message }) => `${code(`${file.file}:${line ?? 1}`)}: ${message}`);
  throw new Error(
    problems.slice(0, 5).join('\n') ||
      `${code(file.file)} has no CustomResourceDefinition or CompositeResourceDefinition. Give the definitions here, and check manifests afterwards on the Check tab.`,
  );
}

/** What the page's worker can do. */
export const operations = {
  compare(
    files: { old: SampleFile; next: SampleFile },
    kubernetes?: Kubernetes,
  ): {
    report: Report;
    snapshots: { old: Snapshot; next: Snapshot };
  } {
    const [old, next] = [snapshotOf(files.old), snapshotOf(files.next)];
    const report = compareSnapshots(old, next, { from: files.old.file, to: files.next.file, kubernetes });
    return { report: withFaultLines(report, next, [files.next]), snapshots: { old, next } };
  },

  lint(file: SampleFile, kubernetes?: Kubernetes): LintReport {
    const snapshot = snapshotOf(file);
    return withFaultLines(lintSnapshot(snapshot, kubernetes), snapshot, [file]);
  },

  compareVersions: (sides: Parameters<typeof compareVersions>): Report => compareVersions(...sides),

  plan: planInBrowser,

  /** Chooses what `check` checks against, and answers with the schema for completion. */
  async aimAt(sides: Omit<CheckBasis, 'past'> & { report: Report }, source?: PastSource): Promise<JsonObject> {
    basis = source ? loadPast(source, sides.report.from).then((past) => ({ ...sides, past })) : Promise.resolve(sides);
    return completionSchema((await basis).to);
  },

  async check({ files, migrate }: { files: SampleFile[]; migrate?: string }): Promise<Checked> {
    const check = await open(files);
    const relabel = (await basis)?.report?.apiVersions;
    const outcome = check.outcome(relabel);
    const findings = outcome.results.flatMap(({ issues, defaults }) => [
      ...issues.flatMap((issue) => issue.finding?.id ?? []),
      ...defaults.flatMap((change) => change.finding ?? []),
    ]);
    const apiVersions = check.apiVersions();
    const apiVersion = apiVersions.find((name) => name === (migrate ?? relabel?.to));
    const fails = outcome.summary.rejected + outcome.summary.pruned > 0;
    const fix = fails || apiVersion ? check.fix(apiVersion) : undefined;
    return { outcome, findings, fix, apiVersions, apiVersion };
  },

  /** Apart from `check`, since it may have to fetch the definitions of many releases. */
  highestRelease: async (files: SampleFile[]): Promise<string | null | undefined> =>
    (await open(files)).highestRelease(),
};

export type Operations = typeof operations;
