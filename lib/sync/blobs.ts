import { LRUCache } from 'lru-cache';
import { READER_REVISION } from '../snapshot/scan';
import type { Contents } from '../store/contents';
import type { BlobResults, BlobRunner, BlobTask } from './blob-task';

type Kind = keyof BlobResults;
type Blob = BlobTask['blobs'][number];

/** Parsing is slow enough to be worth spreading file by file. */
const BLOBS_PER_TASK: Record<Kind, number> = { scan: 16, parse: 1, text: 32 };

const keyOf = (kind: Kind, { id, isTemplate }: Blob): string =>
  `${kind}${READER_REVISION}${isTemplate ? 't' : ''}:${id}`;

/** Reads each distinct blob once: results are remembered, and stored for later syncs. */
export class Blobs {
  /** Each key to the batch that answers it. */
  private readonly batches = new LRUCache<string, Promise<Map<string, unknown>>>({ max: 50_000 });

  constructor(
    private readonly folder: string,
    private readonly runner: BlobRunner,
    private readonly contents: Contents,
  ) {}

  /** In the order of `blobs`, with null for one that the repository lacks. */
  async read<K extends Kind>(kind: K, blobs: Blob[]): Promise<(BlobResults[K] | null)[]> {
    const keys = blobs.map((blob) => keyOf(kind, blob));
    const known = keys.map((key) => this.batches.get(key));
    const unknown = new Map(blobs.flatMap((blob, i) => (known[i] ? [] : [[keyOf(kind, blob), blob] as const])));
    const batch = this.load(kind, unknown);
    for (const key of unknown.keys()) this.batches.set(key, batch);
    const distinct = [...new Set([batch, ...known])];
    const answers = new Map((await Promise.all(distinct)).map((answer, i) => [distinct[i], answer]));
    return keys.map((key, i) => (answers.get(known[i] ?? batch)?.get(key) ?? null) as BlobResults[K] | null);
  }

  private async load(kind: Kind, wanted: Map<string, Blob>): Promise<Map<string, unknown>> {
    const results = wanted.size ? await this.contents.blobResultsOf([...wanted.keys()]) : new Map<string, unknown>();
    const unread = [...wanted].filter(([key]) => !results.has(key)).map(([, blob]) => blob);
    const size = BLOBS_PER_TASK[kind];
    const tasks = Array.from({ length: Math.ceil(unread.length / size) }, (_, i) =>
      unread.slice(i * size, (i + 1) * size),
    );
    const run = async (blobs: Blob[]): Promise<void> => {
      const done = await this.runner.run({ folder: this.folder, kind, blobs });
      this.contents.putChunks(done.chunks);
      blobs.forEach((blob, i) => {
        const result = done.results[i];
        if (!result) return;
        results.set(keyOf(kind, blob), result);
        this.contents.putBlobResult(keyOf(kind, blob), result);
      });
    };
    await Promise.all(tasks.map(run));
    return results;
  }
}
