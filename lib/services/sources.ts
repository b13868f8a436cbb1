import { UserError } from '../base/error';
import { findRelease } from '../history/tags';
import type { History, Release } from '../history/types';
import { momentsIn } from '../snapshot/moment';
import { inReleaseOrder } from '../snapshot/series';
import { parseVersion } from '../snapshot/version';
import { Repository, repositoryRoot } from '../sources/git/repository';
import { CommitReader } from '../sync/commit-reader';
import { loadSamples, loadSnapshot } from '../sync/stored';
import { exclusively, type Sync } from '../sync/sync';
import type { Services } from './context';
import { type OpenedRepository, openTarget } from './histories';
import { requireDefinitions, type Source, type SourceOptions, settingAfter, sourceOnDisk } from './paths';
import { type OnProgress, resolveTarget } from './repositories';

export interface RefSource extends Source {
  /** The release's tag, or the ref as it was given. */
  label: string;
  history?: History;
  /** Set when the ref is one of the history's releases. */
  release?: Release;
  /** The repository that it came from, so that the other side of a comparison need not sync it again. */
  opened: OpenedRepository;
}

export interface RefOptions extends SourceOptions {
  previous?: Source | RefSource;
  onProgress?: OnProgress;
}

async function withReader<T>(
  { store, series, repository }: Sync,
  work: (reader: CommitReader) => Promise<T>,
): Promise<T> {
  const reader = new CommitReader(repository, store.contents(series));
  return work(reader).finally(() => reader.close());
}

async function sourceOfRelease({ sync, history }: OpenedRepository, { tag }: Release): Promise<Source> {
  const numbers = parseVersion(tag)?.numbers;
  return {
    snapshot: await history.snapshot(tag),
    samples: () => history.samples(tag),
    moment: numbers && momentsIn(inReleaseOrder(history.releases))(numbers, true),
    async readFile(file) {
      const commit = await sync.repository.resolve(`refs/tags/${tag}`);
      return commit && withReader(sync, (reader) => reader.text(commit, file));
    },
  };
}

async function sourceOfCommit(sync: Sync, commit: string, previous: Source | undefined): Promise<Source> {
  const { store, series, repository } = sync;
  const contents = store.contents(series);
  const reader = new CommitReader(repository, contents);
  try {
    await reader.prefetch([commit], series.globs);
    const { snapshot, samples } = await reader.read(commit, settingAfter(previous, series.globs));
    return {
      snapshot: await loadSnapshot(contents, snapshot),
      samples: () => loadSamples(contents, samples),
      readFile: (file) => withReader(sync, (other) => other.text(commit, file)),
      moment: previous?.moment,
    };
  } finally {
    await reader.close();
  }
}

/** Branches are fetched only when one is asked for. */
async function commitOf(sync: Sync, ref: string): Promise<string | undefined> {
  await exclusively(sync, () => sync.repository.update(true));
  return sync.repository.resolve(ref);
}

/** A release, `latest`, or any other git ref. */
export async function snapshotOfRef(
  services: Services,
  repo: string,
  ref: string,
  options: RefOptions = {},
): Promise<RefSource> {
  const { globs, previous, onProgress } = options;
  const opened =
    previous && 'opened' in previous
      ? previous.opened
      : await openTarget(services, await resolveTarget(services, repo, globs), onProgress);
  const { sync, history, refusal } = opened;
  const isRelease = ref === 'latest' || history.releases.some(({ tag }) => tag === ref);
  const commit = isRelease ? undefined : await commitOf(sync, ref);
  if (commit) {
    const source = requireDefinitions(
      await sourceOfCommit(sync, commit, previous),
      `${history.project.name} at ${ref}`,
    );
    return { ...source, label: ref, history: refusal ? undefined : history, opened };
  }
  if (refusal) throw refusal;
  const release = findRelease(history, ref);
  const source = await sourceOfRelease(opened, release);
  // Before a project's first CRD there are rightly none, and what follows is all additions.
  if (previous && !release.gap) requireDefinitions(source, `${history.project.name} at ${release.tag}`);
  return { ...source, label: release.tag, history, release, opened };
}

/** The tracked and untracked files of a local repository, less the ignored ones. Their names are relative to `root`. */
export async function snapshotOfWorkingTree(
  services: Services,
  repo: string,
  options: SourceOptions = {},
): Promise<Source & { root: string }> {
  const { address, globs } = await resolveTarget(services, repo, options.globs);
  if (address.kind !== 'folder' || (await repositoryRoot(address.location)).bare)
    throw new UserError(`${address.source} has no working tree to compare with. Name a second tag or ref.`);
  const files = await new Repository(address, services.folder).workingFiles();
  const source = await sourceOnDisk(address.location, files, settingAfter(options.previous, globs));
  // Deleting definitions from a working tree is the very change that a gate must see, not a gap in the record.
  const { gap: _, ...snapshot } = source.snapshot;
  return {
    ...requireDefinitions({ ...source, snapshot }, `the working tree of ${address.source}`),
    root: address.location,
  };
}
