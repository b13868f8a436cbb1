import type { JsonObject } from '@/lib/base/json';
import { code } from '@/lib/base/prose';
import type { SampleFile, Snapshot } from '@/lib/crd/snapshot';
import { checkManifests } from '@/lib/migrate/check';
import { fixManifests } from '@/lib/migrate/fix';
import type { CheckOptions, CheckOutcome, FixOutcome } from '@/lib/migrate/types';
import { compareSnapshots } from '@/lib/report/compare';
import type { Report } from '@/lib/report/types';
import { compareVersions } from '@/lib/report/versions';
import { snapshotOfFiles } from '@/lib/snapshot/read-snapshot';
import { completionSchema } from './completion';

export interface Checked {
  outcome: CheckOutcome;
  /** Only where something fails. */
  fix?: FixOutcome;
  /** The ids of the findings behind the issues and the changed defaults. */
  findings: string[];
}

/** Kept between checks, since the snapshots are too large to send with each keystroke. */
let target: CheckOptions | undefined;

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
  compare(files: { old: SampleFile; next: SampleFile }): {
    report: Report;
    snapshots: { old: Snapshot; next: Snapshot };
  } {
    const [old, next] = [snapshotOf(files.old), snapshotOf(files.next)];
    return {
      report: compareSnapshots(old, next, { from: files.old.file, to: files.next.file }),
      snapshots: { old, next },
    };
  },

  compareVersions: (sides: Parameters<typeof compareVersions>): Report => compareVersions(...sides),

  /** Chooses what `check` checks against, and answers with the schema for completion. */
  aimAt(options: CheckOptions): JsonObject {
    target = options;
    return completionSchema(options.to);
  },

  check(text: string): Checked {
    if (!target) throw new Error('The worker was restarted and has lost the definitions. Open this tab again.');
    const files = [{ file: 'manifests', text }];
    const outcome = checkManifests(files, target);
    const findings = outcome.results.flatMap(({ issues, defaults }) => [
      ...issues.flatMap((issue) => issue.finding?.id ?? []),
      ...defaults.flatMap((change) => change.finding ?? []),
    ]);
    const fails = outcome.summary.rejected + outcome.summary.pruned > 0;
    return { outcome, findings, fix: fails ? fixManifests(files, target) : undefined };
  },
};

export type Operations = typeof operations;
