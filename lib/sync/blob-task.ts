import { LRUCache } from 'lru-cache';
import { decodeText } from '../base/decode';
import type { Parsed } from '../snapshot/assemble';
import { boundedBlockCache } from '../snapshot/block-cache';
import { blockParser } from '../snapshot/block-parser';
import { type Scan, scanFile, tooLarge } from '../snapshot/scan';
import { ObjectReader } from '../sources/git/objects';
import { type Chunk, type Packed, pack } from '../store/chunks';

/** What each way of reading a blob gives. Manifests and texts are stored, and given by their address. */
export interface BlobResults {
  scan: Scan;
  parse: Parsed<string>;
  text: string;
}

export interface BlobTask {
  /** The repository's folder. */
  folder: string;
  kind: keyof BlobResults;
  blobs: { id: string; isTemplate: boolean }[];
}

export interface BlobTaskResult {
  /** In the order of the blobs, with null for one that the repository lacks. */
  results: (BlobResults[keyof BlobResults] | null)[];
  /** The chunks that the results point to, less those that an earlier task of this runner gave. */
  chunks: Chunk[];
}

export interface BlobRunner {
  run(task: BlobTask): Promise<BlobTaskResult>;
  close(): Promise<void> | void;
}

/** Does tasks on the calling thread, for one ingest of one repository. */
export function inlineRunner(): BlobRunner {
  const given = new LRUCache<string, true>({ max: 50_000 });
  const parseFile = blockParser(boundedBlockCache());
  const packed: Packed = new WeakMap();
  let objects: ObjectReader | undefined;

  async function run({ folder, kind, blobs }: BlobTask): Promise<BlobTaskResult> {
    objects ??= new ObjectReader(folder);
    const reader = objects;
    const bodies = new Map<string, Uint8Array>();
    const store = (value: unknown): string =>
      pack(value, (hash, body) => given.get(hash) || bodies.has(hash) || bodies.set(hash, body()), packed);
    const read = async ({ id, isTemplate }: BlobTask['blobs'][number]): Promise<BlobTaskResult['results'][number]> => {
      const bytes = await reader.read(id);
      if (bytes === 'missing') return null;
      if (kind === 'scan') return bytes === 'too-large' ? tooLarge() : scanFile(bytes, isTemplate);
      const content = bytes === 'too-large' ? Buffer.alloc(0) : bytes;
      if (kind === 'text') return store(decodeText(content));
      const { definitions, errors } = parseFile(content, isTemplate);
      return { errors, definitions: definitions.map((found) => ({ ...found, manifest: store(found.manifest) })) };
    };
    const results = await Promise.all(blobs.map(read));
    for (const hash of bodies.keys()) given.set(hash, true);
    // Copied, since a slice of Node's shared buffer would take all of it along to another thread.
    return { results, chunks: [...bodies].map(([hash, body]) => ({ hash, body: new Uint8Array(body) })) };
  }

  return { run, close: () => objects?.close() };
}
