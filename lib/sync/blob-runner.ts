import { decodeText } from '../base/decode';
import { boundedCache } from '../base/memo';
import { boundedBlockCache } from '../snapshot/block-cache';
import { blockParser } from '../snapshot/block-parser';
import type { BlobAddress } from '../snapshot/files';
import type { Parsed } from '../snapshot/parse-file';
import { type Scan, scanFile } from '../snapshot/scan';
import { ObjectReader } from '../sources/git/objects';
import { type Chunk, type Packed, pack } from '../store/chunks';
import type { Contents } from '../store/contents';

/** What each way of reading a file's bytes gives. Manifests and texts are stored, and given by their address. */
export interface BlobResults {
  scan: Scan;
  parse: Parsed<string>;
  text: { address?: string };
}

export interface BlobRequest {
  kind: keyof BlobResults;
  content: Uint8Array | BlobAddress;
  isTemplate: boolean;
  /** For a file that is parsed before it was scanned. */
  alsoScan: boolean;
}

export interface BlobOutcome {
  result: BlobResults[keyof BlobResults];
  scan?: Scan;
  /** The chunks that the result points to, less those that an earlier outcome of this runner gave. */
  chunks: Chunk[];
}

/** Reads the files of one ingest. */
export interface BlobRunner {
  /** Undefined for an address that gave no bytes. The source itself then fetches them, or tells why it cannot. */
  run(requests: BlobRequest[]): Promise<(BlobOutcome | undefined)[]>;
  close(): Promise<void>;
}

// Copied, since a slice of Node's shared buffer would take all of it along to another thread.
const chunkOf = (hash: string, body: () => Uint8Array): Chunk => ({ hash, body: new Uint8Array(body()) });

/** Works on the calling thread. `contents` is shown each manifest, which it then need not unpack. */
export function localRunner(contents?: Pick<Contents, 'remember'>): BlobRunner {
  const given = boundedCache<true>({ max: 50_000 });
  const parseFile = blockParser(boundedBlockCache());
  const packed: Packed = new WeakMap();
  const repositories = new Map<string, ObjectReader>();

  function outcomeOf({ kind, isTemplate, alsoScan }: BlobRequest, bytes: Uint8Array): BlobOutcome {
    const chunks: Chunk[] = [];
    if (kind === 'scan') return { result: scanFile(bytes, isTemplate), chunks };
    if (kind === 'text')
      return { result: { address: pack(decodeText(bytes), (hash, body) => chunks.push(chunkOf(hash, body))) }, chunks };
    function keepNew(hash: string, body: () => Uint8Array): void {
      if (!given.get(hash)) chunks.push(chunkOf(hash, body));
      given.set(hash, true);
    }
    const { definitions, errors } = parseFile(bytes, isTemplate);
    const stored = definitions.map((definition) => {
      const address = pack(definition.manifest, keepNew, packed);
      contents?.remember(address, definition.manifest, Math.ceil(bytes.length / definitions.length));
      return { ...definition, manifest: address };
    });
    return {
      result: { errors, definitions: stored },
      scan: alsoScan ? scanFile(bytes, isTemplate) : undefined,
      chunks,
    };
  }

  async function runOne(request: BlobRequest): Promise<BlobOutcome | undefined> {
    const { content } = request;
    if (content instanceof Uint8Array) return outcomeOf(request, content);
    const objects = repositories.get(content.repository) ?? new ObjectReader(content.repository);
    repositories.set(content.repository, objects);
    return objects
      .borrow(content.id, (bytes) => (typeof bytes === 'string' ? undefined : outcomeOf(request, bytes)))
      .catch(() => undefined);
  }

  return {
    run: (requests) => Promise.all(requests.map(runOne)),
    async close() {
      for (const objects of repositories.values()) objects.close();
      // A thread that ends without waiting for its git leaves a zombie behind.
      await Promise.all([...repositories.values()].map(({ ended }) => ended));
    },
  };
}
