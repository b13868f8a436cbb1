import { rangeReport, releasesAround } from '../history/range';
import { compareSnapshots } from '../report/compare';
import { effectiveGlobs } from './config';
import { openServices } from './context';
import type { DiffRequest, Side, Sides } from './diff';
import { preferEditedCopies } from './edited-copies';
import { snapshotOfRef, snapshotOfWorkingTree } from './sources';

/** Two releases bring their history to the comparison. Other refs and the working tree bring what lies before them. */
export async function sidesOfRefs(repo: string, request: DiffRequest): Promise<Sides> {
  const { from, to, versions, config, onProgress } = request;
  const globs = effectiveGlobs(config, request.globs);
  const services = await openServices();
  const old = await snapshotOfRef(services, repo, from, { globs, onProgress });
  const options = { globs, previous: old, onProgress };
  const ref = to !== undefined ? await snapshotOfRef(services, repo, to, options) : versions && old;
  const next: Side = ref ?? { ...(await snapshotOfWorkingTree(services, repo, options)), label: 'the working tree' };

  const { history } = old;
  if (history && old.release && ref?.release)
    return {
      old,
      next,
      project: history.project.name,
      compare: (how) => rangeReport(history, old.label, next.label, how),
    };
  const { earlier, between } = history ? releasesAround(history, old.label) : {};
  const around = { from: old.label, to: next.label, earlier, between: ref ? undefined : between };
  const changedFiles = ref ? new Set<string>() : await old.opened.sync.repository.changedSince(old.label);
  const { notices, ...sides } = await preferEditedCopies(old, next, changedFiles);
  return {
    ...sides,
    compare(how) {
      const report = compareSnapshots(sides.old.snapshot, sides.next.snapshot, { ...around, ...how });
      return { ...report, notices: [...notices, ...report.notices] };
    },
  };
}
