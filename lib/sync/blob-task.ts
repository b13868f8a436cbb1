import { decodeText } from '../base/decode';
import { boundedCache } from '../base/memo';
import { boundedBlockCache } from '../snapshot/block-cache';
import { blockParser } from '../snapshot/block-parser';
import type { Parsed } from '../snapshot/parse-file';
import { type Scan, scanFile } from '../snapshot/scan';
import { type Chunk, type Packed, pack } from '../store/chunks';

/** What each way of reading a file's bytes gives. Manifests and texts are stored, and given by their address. */
export interface BlobResults {
  scan: Scan;
  parse: Parsed<string>;
  text: { address?: string };
}

export interface BlobTask<Content = Uint8Array> {
  kind: keyof BlobResults;
  /** `alsoScan` is for a file that is parsed before it was scanned. */
  blobs: { content: Content; isTemplate: boolean; alsoScan?: boolean }[];
}

export interface BlobTaskResult {
  /** In the order of the blobs. */
  results: BlobResults[keyof BlobResults][];
  /** Likewise, of the blobs with `alsoScan`. */
  scans: (Scan | undefined)[];
  /** The chunks that the results point to, less those that an earlier task of this runner gave. */
  chunks: Chunk[];
}

/** Does the tasks of one ingest on the calling thread. */
export function blobRunner(): (task: BlobTask) => BlobTaskResult {
  const given = boundedCache<true>({ max: 50_000 });
  const parseFile = blockParser(boundedBlockCache());
  const packed: Packed = new WeakMap();

  return ({ kind, blobs }) => {
    const chunks: Chunk[] = [];
    function keep(hash: string, body: () => Uint8Array): void {
      // Copied, since a slice of Node's shared buffer would take all of it along to another thread.
      if (!given.get(hash)) chunks.push({ hash, body: new Uint8Array(body()) });
      given.set(hash, true);
    }
    const results = blobs.map(({ content: bytes, isTemplate }) => {
      if (kind === 'scan') return scanFile(bytes, isTemplate);
      if (kind === 'text') return { address: pack(decodeText(bytes), keep) };
      const { definitions, errors } = parseFile(bytes, isTemplate);
      return {
        errors,
        definitions: definitions.map((one) => ({ ...one, manifest: pack(one.manifest, keep, packed) })),
      };
    });
    const scans = blobs.map(({ content, isTemplate, alsoScan }) =>
      alsoScan ? scanFile(content, isTemplate) : undefined,
    );
    return { results, scans, chunks };
  };
}
