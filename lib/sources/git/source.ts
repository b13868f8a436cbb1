import { isAbsolute, join } from 'pathe';
import { asyncMemo } from '../../base/memo';
import { type Absence, type Files, isAt } from '../../snapshot/files';
import type { Tag } from '../../snapshot/series';
import type { Address } from '../address';
import { withSubcharts } from '../archive/subcharts';
import type { Source, SourceOptions } from '../source';
import { type GitObject, ObjectReader } from './objects';
import { Repository } from './repository';
import { treeLister } from './trees';
import { workingTreeOf } from './working-tree';

const BLOBS_PER_FETCH = 5000;
const MAX_LINK_HOPS = 8;

/** A git repository, read from its objects without a checkout. */
export function gitSource(address: Address, options: SourceOptions): Required<Omit<Source, 'identify'>> {
  const repository = new Repository(address, options);
  const linkTargets = asyncMemo<string>({ max: 5000 });
  let objects: ObjectReader | undefined;

  function readObject(id: string): Promise<GitObject> {
    objects ??= new ObjectReader(repository.folder);
    return objects.read(id);
  }

  /** A blobless clone fetches here, one by one, whatever `prefetch` did not foresee. */
  async function readBlob(id: string | undefined): Promise<GitObject> {
    if (!id) return 'missing';
    const bytes = await readObject(id);
    if (bytes !== 'missing' || !repository.isBlobless) return bytes;
    await repository.fetchBlobs([id]);
    return readObject(id);
  }

  const list = treeLister(readObject);
  const fetchedLinks = new Set<string>();

  async function filesOf(commit: string): Promise<Files> {
    const entries = await list(commit);
    const idsOf = (wanted: string): Map<string, string> =>
      new Map(entries.filter(({ kind }) => kind === wanted).map(({ path, id }) => [path, id]));
    const [blobs, links, submodules] = [idsOf('file'), idsOf('link'), [...idsOf('submodule').keys()]];
    const absent = new Map<string, Absence>(submodules.map((path) => [path, 'submodule']));
    await repository.fetchBlobs([...links.values()].filter((id) => !fetchedLinks.has(id)));
    for (const [link, id] of links) {
      fetchedLinks.add(id);
      let path = link;
      for (let hops = 0, next = links.get(path); next && hops < MAX_LINK_HOPS; hops++, next = links.get(path)) {
        const target = await linkTargets(next, async () => String(await readBlob(next)).slice(0, 4096));
        path = isAbsolute(target) ? '' : join(path, '..', target);
      }
      const blob = blobs.get(path);
      if (blob) blobs.set(link, blob);
      else if (submodules.some((folder) => isAt(path, folder))) absent.set(link, 'submodule');
    }
    return {
      paths: [...blobs.keys()].sort(),
      absent,
      read: (path) => readBlob(blobs.get(path)),
      idOf: (path) => blobs.get(path),
      addressOf(path) {
        const id = blobs.get(path);
        return id ? { repository: repository.folder, id } : undefined;
      },
      isLink: (path) => links.has(path),
    };
  }

  return {
    origin: 'commit',
    async tags() {
      await repository.update();
      return repository.tags();
    },
    open: async ({ id }) => withSubcharts(await filesOf(id)),
    async prefetch(tags, wanted, onTag) {
      const ids = new Set<string>();
      for (const [done, tag] of repository.isBlobless ? tags.entries() : []) {
        onTag(done);
        const files = await filesOf(tag.id);
        for (const path of wanted(files.paths)) ids.add(files.idOf?.(path) ?? '');
        if (ids.size < BLOBS_PER_FETCH && done < tags.length - 1) continue;
        await repository.fetchBlobs([...ids]);
        ids.clear();
      }
    },
    async present(ids) {
      await repository.fetchBlobs(ids).catch(() => {});
      const missing = await repository.missingAmong(ids);
      return ids.filter((id) => !missing.includes(id));
    },
    explainNoTags: async () =>
      (await repository.isShallow())
        ? 'is a shallow clone without tags, so it has no releases. Run `git fetch --unshallow --tags`, or check out with `fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab.'
        : 'has no tags, and releases are read from tags. Tag a release or run `git fetch --tags`; on the command line, any two commits can be compared.',
    async resolve(ref): Promise<Tag | undefined> {
      await repository.update(true);
      const id = await repository.resolve(ref);
      return id ? { tag: ref, id, date: '' } : undefined;
    },
    workingTree: () => workingTreeOf(repository),
    close() {
      objects?.close();
      objects = undefined;
    },
  };
}
