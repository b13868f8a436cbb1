import { isUserError, UserError } from '../base/error';
import type { SampleFile } from '../crd/snapshot';
import { rangeReport, releasesAround } from '../history/range';
import { findRelease, unknownTag } from '../history/tags';
import { compareSnapshots } from '../report/compare';
import { textOf } from '../snapshot/files';
import { momentOf } from '../snapshot/moment';
import type { Tag } from '../snapshot/series';
import type { SnapshotRecord } from '../store/records';
import { exclusively, type Sync } from '../sync/series-sync';
import { loadSamples, loadSnapshot } from '../sync/stored';
import { openServices } from './context';
import { preferEditedCopies } from './edited-copies';
import { type Excerpt, openExcerpt } from './excerpts';
import { resolveTarget } from './repositories';
import {
  following,
  hasDroppedAll,
  requireDefinitions,
  type Side,
  type SideOptions,
  type Sides,
  sideOfFiles,
} from './side';

interface RefSide extends Side {
  ref: Tag;
}

async function open(repo: string, refs: (string | undefined)[], options: SideOptions): Promise<Excerpt> {
  const services = options.services ?? (await openServices());
  const target = await resolveTarget(services, repo, options.globs);
  return openExcerpt(services, target, options.wholeHistory ? undefined : refs, options.onProgress);
}

/** The text only adds line numbers, so a source that is out of reach gives none. */
async function readFile({ source }: Sync, ref: Tag, file: string): Promise<string | undefined> {
  try {
    return await textOf(await source.open(ref), file);
  } catch (error) {
    if (!isUserError(error)) throw error;
  } finally {
    source.close?.();
  }
}

async function sideOfRelease({ sync, history, refusal, tags }: Excerpt, typed: string): Promise<RefSide> {
  if (refusal) throw refusal;
  const names = tags.map(({ tag }) => tag);
  if (typed !== 'latest' && !names.includes(typed)) throw unknownTag(typed, history.project.name, names);
  const release = findRelease(history, typed);
  const ref = history.refOf(release.tag);
  return {
    label: ref.tag,
    ref,
    release,
    history,
    isPackage: sync.source.origin === 'package',
    moment: momentOf(tags)(ref.tag),
    snapshot: await history.snapshot(ref.tag),
    samples: () => history.samples(ref.tag),
    readFile: (file) => readFile(sync, ref, file),
  };
}

async function sideOfOtherRef({ sync, history, refusal }: Excerpt, ref: Tag, previous?: Side): Promise<RefSide> {
  const contents = sync.store.contents(sync.series);
  const reader = new (await import('../sync/release-reader')).ReleaseReader(sync, contents, []);
  const { precedent, moment } = following(previous);
  try {
    await reader.expect([ref]);
    const { snapshot, samples } = await reader.read(ref, precedent, moment);
    return {
      label: ref.tag,
      ref,
      history: refusal ? undefined : history,
      isPackage: sync.source.origin === 'package',
      moment: previous?.moment,
      snapshot: await loadSnapshot(contents, await contents.get<SnapshotRecord>(snapshot)),
      samples: async () => loadSamples(contents, await contents.get<SampleFile[]>(samples)),
      readFile: (file) => readFile(sync, ref, file),
    };
  } finally {
    await reader.close();
  }
}

/** A release, `latest`, or any other ref. Branches are fetched only when one is asked for. */
async function sideAt(opened: Excerpt, typed: string, previous?: Side): Promise<RefSide> {
  const { sync, history } = opened;
  const isRelease = typed === 'latest' || history.releases.some(({ tag }) => tag === typed);
  const ref = isRelease ? undefined : await exclusively(sync, async () => sync.source.resolve?.(typed));
  const isAlias = history.releases.some(({ tag }) => tag === ref?.tag);
  return ref && !isAlias ? sideOfOtherRef(opened, ref, previous) : sideOfRelease(opened, ref?.tag ?? typed);
}

const whereIs = ({ history }: Excerpt, { label }: Side): string => `${history.project.name} at ${label}`;

export async function sideOfRef(repo: string, typed: string, options: SideOptions): Promise<Side> {
  const opened = await open(repo, [typed], options);
  const side = await sideAt(opened, typed);
  return options.allowEmpty ? side : requireDefinitions(side, whereIs(opened, side));
}

async function againstWorkingTree({ sync, earlier }: Excerpt, old: RefSide): Promise<Sides> {
  const { address, globs } = sync.series;
  const tree = await sync.source.workingTree?.();
  if (!tree) throw new UserError(`${address.source} has no working tree to compare with. Name a second tag or ref.`);
  const read = await sideOfFiles('the working tree', tree, { origin: 'working-tree', globs, ...following(old) });
  if (!hasDroppedAll(read, old)) requireDefinitions(read, `the working tree of ${address.source}`);
  const { notices, ...sides } = await preferEditedCopies(old, read, await tree.changedSince(old.ref.id));
  const { history } = old;
  const around = { from: old.label, to: read.label, between: history && releasesAround(history, old.label).between };
  return {
    ...sides,
    history,
    async compare(how) {
      const [before, after] = [sides.old.snapshot, sides.next.snapshot];
      const report = compareSnapshots(before, after, {
        ...around,
        earlier: await earlier([old.label, before], after),
        ...how,
      });
      return { ...report, notices: [...notices, ...report.notices] };
    },
  };
}

/** Two releases bring their history to the comparison. Other refs and the working tree bring what lies before them. */
export async function sidesOfRefs(
  repo: string,
  from: string,
  to: string | undefined,
  options: SideOptions,
): Promise<Sides> {
  const opened = await open(repo, [from, to], options);
  const old = await sideAt(opened, from);
  // Before a project's first CRD there are rightly none, and what follows is all additions.
  if (!options.allowEmpty && (!old.release || (old.isPackage && old.snapshot.gap)))
    requireDefinitions(old, whereIs(opened, old));
  if (to === undefined) return againstWorkingTree(opened, old);
  const next = await sideAt(opened, to, old);
  if (!options.allowEmpty && (next.isPackage || !next.release?.gap) && !hasDroppedAll(next, old))
    requireDefinitions(next, whereIs(opened, next));
  const { history } = old;
  const earlier = (): ReturnType<Excerpt['earlier']> => opened.earlier([old.label, old.snapshot], next.snapshot);
  if (history && old.release && next.release) {
    const compare: Sides['compare'] = async (how) => {
      const options = { ...how, earlier: await earlier() };
      return rangeReport(history, old.label, next.label, options);
    };
    return { old, next, history, project: history.project.name, compare };
  }
  return {
    old,
    next,
    history,
    compare: async (how) =>
      compareSnapshots(old.snapshot, next.snapshot, {
        from: old.label,
        to: next.label,
        earlier: await earlier(),
        ...how,
      }),
  };
}
