import { decodeText } from '../base/decode';
import { isTemplatePath } from '../crd/read';
import type { Globs } from '../history/types';
import { assemble, type FileSet, filesToScan, type SnapshotContext } from '../snapshot/assemble';
import { fileFilter } from '../snapshot/globs';
import { linkFollower, type Tree } from '../sources/git/links';
import { ObjectReader } from '../sources/git/objects';
import type { Repository } from '../sources/git/repository';
import { treeLister } from '../sources/git/trees';
import type { Contents } from '../store/contents';
import type { SnapshotRecord } from '../store/records';
import { poolRunner } from './blob-pool';
import { type BlobResults, type BlobRunner, inlineRunner } from './blob-task';
import { Blobs } from './blobs';

const BLOBS_PER_FETCH = 5000;
const MISSING = [{ line: 1, message: 'The repository lacks the content of this file. Repair it, and sync again.' }];

export interface CommitContent {
  snapshot: SnapshotRecord;
  /** `text` is an address. */
  samples: { file: string; text: string }[];
  /** False if git could not give every file. */
  complete: boolean;
}

/** Reads commits from git's objects, without a checkout. What it finds is put into `contents`. */
export class CommitReader {
  private readonly objects: ObjectReader;
  private readonly runner: BlobRunner;
  private readonly blobs: Blobs;
  private readonly list: (commit: string) => Promise<Tree>;

  constructor(
    private readonly repository: Repository,
    contents: Contents,
    inThreads = false,
  ) {
    this.objects = new ObjectReader(repository.folder);
    this.runner = inThreads ? poolRunner() : inlineRunner();
    this.blobs = new Blobs(repository.folder, this.runner, contents);
    const list = treeLister(this.objects);
    const follow = linkFollower(this.objects, (ids) => repository.fetchBlobs(ids));
    this.list = async (commit) => follow(await list(commit));
  }

  async close(): Promise<void> {
    this.objects.close();
    await this.runner.close();
  }

  /** For a blobless clone: fetches all that reading these commits will need, in a few large requests. */
  async prefetch(commits: string[], globs: Globs, onCommit?: (done: number) => void): Promise<void> {
    if (this.repository.address.kind !== 'remote') return;
    const filter = fileFilter(globs);
    const wanted = new Set<string>();
    for (const [done, commit] of commits.entries()) {
      onCommit?.(done);
      const { files } = await this.list(commit);
      for (const file of filesToScan([...files.keys()], filter)) wanted.add(files.get(file) ?? '');
      if (wanted.size < BLOBS_PER_FETCH && done < commits.length - 1) continue;
      await this.repository.fetchBlobs([...wanted]);
      wanted.clear();
    }
  }

  async text(commit: string, file: string): Promise<string | undefined> {
    return this.textOf((await this.list(commit)).files.get(file));
  }

  async read(commit: string, setting: SnapshotContext): Promise<CommitContent> {
    const { files: ids, links } = await this.list(commit);
    let complete = true;
    const read = async <K extends keyof BlobResults>(kind: K, files: string[]): Promise<(BlobResults[K] | null)[]> => {
      const blobs = files.map((file) => ({ id: ids.get(file) ?? '', isTemplate: isTemplatePath(file) }));
      const results = await this.blobs.read(kind, blobs);
      complete &&= !results.includes(null);
      return results;
    };
    const set: FileSet<string> = {
      files: [...ids.keys()].sort(),
      scan: async (files) => (await read('scan', files)).map((scan) => scan ?? { errors: MISSING }),
      parse: async (file) => (await read('parse', [file]))[0] ?? { definitions: [], errors: MISSING },
      text: (file) => this.textOf(ids.get(file)),
      isLink: (file) => links.has(file),
    };
    const { sampleFiles, ...snapshot } = await assemble(set, setting);
    const texts = await read('text', sampleFiles);
    const samples = sampleFiles.flatMap((file, i) => (texts[i] ? [{ file, text: texts[i] }] : []));
    return { snapshot, samples, complete };
  }

  private async textOf(id: string | undefined): Promise<string | undefined> {
    const bytes = id && (await this.objects.read(id));
    return typeof bytes === 'object' ? decodeText(bytes) : undefined;
  }
}
