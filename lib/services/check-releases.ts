import { pastChanges } from '../history/past';
import { rangeReport } from '../history/range';
import { compareSnapshots } from '../report/compare';
import type { CheckInputs, CheckRequest } from './check';
import { effectiveGlobs } from './config';
import { openServices } from './context';
import { requireDefinitions } from './paths';
import { snapshotOfRef } from './sources';

/** A repository's release or other ref as the target, with what its history knows. */
export async function inputsOfRefs(
  { repo, to: ref }: { repo: string; to: string },
  { from: fromRef, config, globs, onProgress }: CheckRequest,
): Promise<CheckInputs> {
  const services = await openServices();
  const reading = { globs: effectiveGlobs(config, globs), onProgress };
  const old = fromRef === undefined ? undefined : await snapshotOfRef(services, repo, fromRef, reading);
  const next = await snapshotOfRef(services, repo, ref, { ...reading, previous: old });
  requireDefinitions(next, `${repo} at ${next.label}`);
  const { history } = next;

  const how = { proofs: false, renames: config.renames };
  const report =
    history && old?.release && next.release
      ? await rangeReport(history, old.label, next.label, how)
      : old && compareSnapshots(old.snapshot, next.snapshot, { from: old.label, to: next.label, ...how });
  const installed = (old ?? next).release?.tag;
  const past = history && { ...history, changes: installed ? await pastChanges(history, installed) : [] };
  return { from: old?.label ?? null, to: next.label, basis: { to: next.snapshot, from: old?.snapshot, report, past } };
}
