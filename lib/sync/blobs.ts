import pLimit from 'p-limit';
import { boundedCache } from '../base/memo';
import { isTemplatePath } from '../crd/read';
import type { Files, Unread } from '../snapshot/files';
import type { Parsed } from '../snapshot/parse-file';
import type { Reader } from '../snapshot/reader';
import { READER_REVISION } from '../snapshot/revision';
import type { Scan } from '../snapshot/scan';
import type { Contents } from '../store/contents';
import { type BlobResults, type BlobTaskResult, blobRunner } from './blob-task';
import { BlobThreads, TASKS_PER_THREAD } from './blob-threads';
import { threadCount } from './workers';

type Kind = keyof BlobResults;
type Result<K extends Kind> = Partial<BlobResults[K]> & { unread?: Unread };
type Wanted = [key: string, path: string];

interface Outcome {
  /** Of `done.results`, in order. */
  keys: string[];
  done: BlobTaskResult;
}

/** Parsing is slow enough to be worth spreading file by file. */
const BLOBS_PER_TASK: Record<Kind, number> = { scan: 8, parse: 1, text: 32 };

const keyOf = (kind: Kind, files: Files, path: string): string =>
  `${kind}${READER_REVISION}${isTemplatePath(path) ? 't' : ''}:${files.idOf?.(path)}`;

/** Reads each distinct file content once: results are remembered, and stored for later syncs. */
export class Blobs implements Reader<string> {
  /** Each key to the batch that answers it. */
  private readonly batches = boundedCache<Promise<Map<string, unknown>>>({ max: 50_000 });
  private readonly limit = pLimit(threadCount() * TASKS_PER_THREAD);
  private readonly runHere = blobRunner();
  private threads?: BlobThreads;

  constructor(private readonly contents: Contents) {}

  /** From now on, tasks are spread over threads. */
  startThreads(): void {
    this.threads ??= new BlobThreads();
  }

  async close(): Promise<void> {
    this.limit.clearQueue();
    await this.threads?.close();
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
    const run = async (some: Wanted[]): Promise<void> => {
      const { keys, done } =
        (await this.runByAddress(kind, files, some)) ?? (await this.runOnBytes(kind, files, some, results));
      this.contents.putChunks(done.chunks);
      for (const [i, key] of keys.entries()) {
        results.set(key, done.results[i]);
        this.contents.putBlobResult(key, done.results[i]);
        if (done.scans[i]) this.learn(keyOf('scan', files, wanted.get(key) ?? ''), done.scans[i]);
      }
    };
    const unread = [...wanted].filter(([key]) => !results.has(key));
    const tasks: Promise<void>[] = [];
    while (unread.length > 0) tasks.push(this.limit(run, unread.splice(0, BLOBS_PER_TASK[kind])));
    await Promise.all(tasks);
    return results;
  }

  private optionsFor(kind: Kind, files: Files, path: string): { isTemplate: boolean; alsoScan: boolean } {
    const alsoScan = kind === 'parse' && !this.batches.has(keyOf('scan', files, path));
    return { isTemplate: isTemplatePath(path), alsoScan };
  }

  private learn(key: string, result: unknown): void {
    if (this.batches.has(key)) return;
    this.batches.set(key, Promise.resolve(new Map([[key, result]])));
    this.contents.putBlobResult(key, result);
  }

  private async runByAddress(kind: Kind, files: Files, wanted: Wanted[]): Promise<Outcome | undefined> {
    const blobs = wanted.flatMap(([, path]) => {
      const content = files.addressOf?.(path);
      return content ? { content, ...this.optionsFor(kind, files, path) } : [];
    });
    const done = blobs.length === wanted.length && (await this.threads?.runByAddress({ kind, blobs }));
    return done ? { keys: wanted.map(([key]) => key), done } : undefined;
  }

  /** The files that cannot be read go into `results`, and are not stored. */
  private async runOnBytes(
    kind: Kind,
    files: Files,
    wanted: Wanted[],
    results: Map<string, unknown>,
  ): Promise<Outcome> {
    const read = await Promise.all(wanted.map(async ([key, path]) => ({ key, path, bytes: await files.read(path) })));
    const blobs = read.flatMap(({ key, path, bytes }) => {
      if (typeof bytes !== 'string') return { key, content: bytes, ...this.optionsFor(kind, files, path) };
      results.set(key, { unread: bytes });
      return [];
    });
    const done = this.threads ? await this.threads.run({ kind, blobs }) : this.runHere({ kind, blobs });
    return { keys: blobs.map(({ key }) => key), done };
  }
}
