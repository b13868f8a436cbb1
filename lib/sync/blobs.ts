import pLimit from 'p-limit';
import { boundedCache } from '../base/memo';
import { isTemplatePath } from '../crd/read';
import type { Files, Unread } from '../snapshot/files';
import type { Parsed } from '../snapshot/parse-file';
import type { Reader } from '../snapshot/reader';
import { READER_REVISION } from '../snapshot/revision';
import type { Scan } from '../snapshot/scan';
import type { Contents } from '../store/contents';
import { batchesOf } from '../store/database';
import { type BlobRequest, type BlobResults, type BlobRunner, localRunner } from './blob-runner';
import { BlobThreads, TASKS_PER_THREAD } from './blob-threads';
import { threadCount } from './workers';

type Kind = keyof BlobResults;
type Result<K extends Kind> = Partial<BlobResults[K]> & { unread?: Unread };
type Located = [path: string, content: BlobRequest['content']];

/** Parsing is slow enough to be worth spreading file by file. */
const BLOBS_PER_TASK: Record<Kind, number> = { scan: 8, parse: 1, text: 32 };

const keyOf = (kind: Kind, files: Files, path: string): string =>
  `${kind}${READER_REVISION}${isTemplatePath(path) ? 't' : ''}:${files.idOf?.(path)}`;

/** Reads each distinct file content once: results are remembered, and stored for later syncs. */
export class Blobs implements Reader<string> {
  /** Each key to the batch that answers it. */
  private readonly batches = boundedCache<Promise<Map<string, unknown>>>({ max: 50_000 });
  private readonly limit = pLimit(threadCount() * TASKS_PER_THREAD);
  private readonly here: BlobRunner;
  private readonly closing = new AbortController();
  private threads?: BlobThreads;

  constructor(private readonly contents: Contents) {
    this.here = localRunner(contents);
  }

  /** From now on, tasks are spread over threads. */
  startThreads(): void {
    this.threads ??= new BlobThreads();
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.limit.clearQueue();
    await Promise.all([this.here.close(), this.threads?.close()]);
  }

  scan(files: Files, paths: string[]): Promise<Scan[]> {
    return this.read('scan', files, paths);
  }

  async parse(files: Files, path: string): Promise<Parsed<string>> {
    return { definitions: [], ...(await this.read('parse', files, [path]))[0] };
  }

  /** In the order of `paths`. */
  async read<K extends Kind>(kind: K, files: Files, paths: string[]): Promise<Result<K>[]> {
    const keys = paths.map((path) => keyOf(kind, files, path));
    const known = keys.map((key) => this.batches.get(key));
    const unknown = new Map(keys.flatMap((key, i) => (known[i] ? [] : [[key, paths[i] ?? ''] as const])));
    const batch = this.load(kind, files, unknown);
    for (const key of unknown.keys()) this.batches.set(key, batch);
    const distinct = [...new Set([batch, ...known])];
    const answers = new Map((await Promise.all(distinct)).map((answer, i) => [distinct[i], answer]));
    return keys.map((key, i) => answers.get(known[i] ?? batch)?.get(key) as Result<K>);
  }

  /** `wanted` maps keys to paths. */
  private async load(kind: Kind, files: Files, wanted: Map<string, string>): Promise<Map<string, unknown>> {
    const results = wanted.size ? await this.contents.blobResultsOf([...wanted.keys()]) : new Map<string, unknown>();
    const unread = [...wanted].flatMap(([key, path]) => (results.has(key) ? [] : path));
    const tasks = batchesOf(unread, BLOBS_PER_TASK[kind]);
    await Promise.all(tasks.map((paths) => this.limit(() => this.run(kind, files, paths, results))));
    return results;
  }

  /** By address where the source gives one, which saves copying the bytes. Files that cannot be read are not stored. */
  private async run(kind: Kind, files: Files, paths: string[], results: Map<string, unknown>): Promise<void> {
    const addressed = paths.flatMap((path): Located[] => {
      const address = files.addressOf?.(path);
      return address ? [[path, address]] : [];
    });
    await this.attempt(kind, files, addressed, results);
    const left = paths.filter((path) => !results.has(keyOf(kind, files, path)));
    const readable: Located[] = [];
    for (const [path, bytes] of await Promise.all(left.map(async (path) => [path, await files.read(path)] as const)))
      if (typeof bytes === 'string') results.set(keyOf(kind, files, path), { unread: bytes });
      else readable.push([path, bytes]);
    await this.attempt(kind, files, readable, results);
  }

  /** Adds to `results`, and stores, what a runner could make of these files. */
  private async attempt(kind: Kind, files: Files, located: Located[], results: Map<string, unknown>): Promise<void> {
    if (located.length === 0) return;
    const requests = located.map(([path, content]) => {
      const alsoScan = kind === 'parse' && !this.batches.has(keyOf('scan', files, path));
      return { kind, content, isTemplate: isTemplatePath(path), alsoScan };
    });
    // Samples are small and waited for, so they do not queue behind what is read ahead.
    const runner = kind === 'text' ? this.here : (this.threads ?? this.here);
    // What was read ahead may go on after a failure. It must start no git or thread, or the process would never end.
    this.closing.signal.throwIfAborted();
    const outcomes = await runner.run(requests);
    this.closing.signal.throwIfAborted();
    for (const [i, [path]] of located.entries()) {
      const outcome = outcomes[i];
      if (!outcome) continue;
      const key = keyOf(kind, files, path);
      results.set(key, outcome.result);
      this.contents.putChunks(outcome.chunks);
      this.contents.putBlobResult(key, outcome.result);
      if (outcome.scan) this.learn(keyOf('scan', files, path), outcome.scan);
    }
  }

  private learn(key: string, result: unknown): void {
    if (this.batches.has(key)) return;
    this.batches.set(key, Promise.resolve(new Map([[key, result]])));
    this.contents.putBlobResult(key, result);
  }
}
